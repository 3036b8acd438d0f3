//! The heaviest rows that the library accepts, standing on all 160 lines and then moving, with the mixer's eight channels
//! sounding at 32,768 Hz: the tune's four, and four sound effects.
//!
//! Held at boot, A chooses the DMA back end, and B leaves the engine out, for the sound to compare.
//! Select has sound effects on all eight, whose samples do not depend on lag. It also keeps rows
//! of more than 12 halfwords still: many of their claims ending on one line can
//! hold the mixer up. So can the multiplexer of every third frame, which it keeps to light rows.
//! L keeps to rows that let the game run, and puts its commits off until they only just meet VBlank.
#![no_std]
#![no_main]

extern crate alloc;

use core::ops::Range;

use agb::display::Priority;
use agb::display::tiled::{AffineBackground, AffineBackgroundSize, AffineBackgroundWrapBehaviour};
use agb::fixnum::num;
use agb::input::{Button, ButtonState};
use agb::sound::mixer::{Frequency, SoundChannel};
use agb::{include_wav, interrupt::VBlank};
use agb_tracker::{Track, Tracker, include_xm};
use rasterline::agb::{Frame, Mixer, Raster};
use rasterline::{
    ALL_LINES, Affine, Backend, Colour, ColourBlock, ErrorKind, Layer, Look, Multiplexer, Target,
};
use rasterline_test_roms::hw::{VCOUNT, spin_until};

static THEME: Track = include_xm!("../../sfx/theme.xm");

/// The bit of a frame's count that moves its claims.
const MOVING: u16 = 1024;
/// The bit that has its colours held in two bands, in place of streamed.
const HELD: u16 = 2048;

/// For each of the handler's ways to write a row: whether it has an affine layer, and its halfwords.
const ROWS: [(bool, u8); 4] = [(false, 16), (true, 12), (false, 7), (true, 5)];

#[agb::entry]
fn main(mut gba: agb::Gba) -> ! {
    let mut gfx = gba.graphics.get();
    let keys = ButtonState::current();
    let (size, wrap) = (AffineBackgroundSize::Background16x16, AffineBackgroundWrapBehaviour::Wrap);
    let plane = AffineBackground::new(Priority::P0, size, wrap);
    let mut raster = Raster::new();
    raster.set_backend(if keys.is_pressed(Button::A) { Backend::Dma } else { Backend::Interrupt });
    for (affine, halfwords) in [(false, 17), (true, 13)] {
        let mut frame = raster.frame(&mut gfx);
        fill(&mut frame, affine.then_some(&plane), halfwords, 0);
        assert_eq!(frame.commit().map_err(|error| error.kind()), Err(ErrorKind::LineTooHeavy));
    }

    // Each of the pad's 16 settings gives the mixer's interrupt another place in the frame.
    let pad =
        [Button::Right, Button::Left, Button::Up, Button::Down].map(|way| keys.is_pressed(way));
    spin_until(100);
    (0..pad.iter().fold(0, |sum, &down| 2 * sum + u32::from(down)) * 3)
        .for_each(|_| _ = VCOUNT.read());
    let mut mixer = Mixer::new(gba.mixer.mixer(Frequency::Hz32768));
    let mut tracker = Tracker::new(&THEME);
    let [spares_mixer, is_late] = [Button::Select, Button::L].map(|key| keys.is_pressed(key));
    raster.in_vblank(|| {
        for index in 0..if spares_mixer { 8 } else { 4 } {
            let mut channel = SoundChannel::new(include_wav!("../../sfx/warp.wav"));
            channel.should_loop().volume(num!(0.2)).panning(num!(0.1) * index as i16);
            channel.playback(num!(1) - num!(0.05) * index);
            mixer.play_sound(channel).expect("a channel is free");
        }
    });

    if keys.is_pressed(Button::B) {
        drop(raster);
        let vblank = VBlank::get();
        loop {
            vblank.wait_for_vblank();
            mixer.frame();
        }
    }
    let mut sprites = Multiplexer::<256>::new(&[Look::from_attributes([0; 3])]);
    let mut delay = 0i32;
    for count in 0u32.. {
        let mut frame = raster.frame(&mut gfx);
        let row = ROWS.get(count as usize / 256 % (ROWS.len() + 1));
        let has_sprites = count % 3 == 0 && (row.is_some() || !spares_mixer) && !is_late;
        match row {
            _ if is_late => fill_blocks(&mut frame, 64, false),
            // The multiplexer counts as six halfwords, and a sprite's x takes another's place.
            Some(&(affine, halfwords)) if has_sprites => {
                let halfwords = halfwords.saturating_sub(if spares_mixer { 11 } else { 7 }).max(2);
                fill(&mut frame, affine.then_some(&plane), halfwords, count as u16);
                let sprite = frame.sprite(Look::from_attributes([0, 0xC000, 0]), (8, 40));
                sprite.x().drive(&mut frame, ALL_LINES, |line| line & 7);
            }
            Some(&(affine, halfwords)) => {
                let still = if spares_mixer && halfwords > 12 { MOVING } else { 0 };
                fill(&mut frame, affine.then_some(&plane), halfwords, count as u16 & !still);
            }
            None => fill_blocks(&mut frame, count as u16, has_sprites),
        }
        if has_sprites {
            // In turn, the pages are on line after line, and spread down the screen.
            let (top, lines) = (count as i32 % 97 - 7, if count & 1 == 0 { 32 } else { 150 });
            sprites.add_all((0..256).map(move |n| (n / 2, top + ((n * lines) >> 8), 0)));
            sprites.show(&mut frame);
        }
        if !spares_mixer {
            tracker.step(&mut mixer);
        }
        mixer.frame();
        if is_late {
            spin_until(146);
            (0..delay).for_each(|_| _ = VCOUNT.read());
        }
        frame.commit().expect("the row fits");
        delay = if raster.elapsed() == 1 { delay + 1 } else { delay - 4 };
    }
    unreachable!()
}

/// The widest block that differs on each line, and one that is spread beside two to six halfwords.
fn fill_blocks(frame: &mut Frame, count: u16, has_sprites: bool) {
    static COLOURS: [Colour; 256] = [Colour::WHITE; 256];
    let line = i32::from(count & 127) - 8;
    if count & 128 == 0 {
        fill(frame, None, 2 + (count % 5) as u8, count);
        ColourBlock::new(256..512).from_line(frame, line, &COLOURS);
    } else {
        let widest = if has_sprites { 18 } else { ColourBlock::WIDEST };
        ColourBlock::new(256..256 + widest).drive(frame, line..line + 60, |line, colours| {
            colours.fill(Colour::from_bits(count.wrapping_add(line as u16)));
        });
    }
}

/// Two adjacent registers for DMA to take, and palette entries that are far apart.
fn fill(frame: &mut Frame, plane: Option<&AffineBackground>, halfwords: u8, count: u16) {
    // For every other 1,024 frames the claims move. Each has edges of its own, which make the handler
    // list the others anew on line after line, or all share theirs and it lists them from nothing.
    let lines = |claim: u8| {
        let spacing = i32::from(count >> 7 & 1) * i32::from(claim);
        let (top, bottom) = (i32::from(count & 63) - 20, 170 - i32::from(count >> 1 & 63));
        if count & MOVING == 0 { ALL_LINES } else { top + spacing..bottom - 2 * spacing }
    };
    if let Some(plane) = plane {
        frame.affine_background(plane).affine().drive(frame, lines(0), |_| Affine::IDENTITY);
    }
    let layer = Layer::new(0, (0, 0));
    layer.scroll_x().drive(frame, lines(0), |line| line);
    layer.scroll_y().drive(frame, lines(1), |line| -line);
    for entry in 2..halfwords {
        let target = Target::background_colour(15 * entry);
        let colour = |line: i32| Colour::from_bits(count.wrapping_add(line as u16));
        // Setting up takes longest where one claim follows another.
        let Range { start, end } = lines(entry);
        match count & HELD {
            0 if count & 16 == 0 => target.drive(frame, start..end, colour),
            0 => [start..70, 70..end]
                .into_iter()
                .for_each(|lines| target.drive(frame, lines, colour)),
            _ => target.hold_each(frame, [(start..70, colour(0)), (70..end, colour(1))]),
        }
    }
}
