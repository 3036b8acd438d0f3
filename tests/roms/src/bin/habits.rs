//! A still picture under every kind of claim, in a game that has a [`Habit`] whenever a test writes
//! one to `ORDER`.
//!
//! Held at boot, A chooses the interrupt back end, and B shows an affine layer for DMA to carry.
//! Select keeps only the effects of the `water` benchmark, and Start switches all effects off.
//! With Select, Up tints the sprite's palette below the water line.
#![no_std]
#![no_main]

use agb::display::object::{DynamicSprite16, Object, PaletteVramSingle, Size};
use agb::display::tiled::{
    AffineBackground, AffineBackgroundSize, AffineBackgroundWrapBehaviour, RegularBackground,
    RegularBackgroundSize, TileFormat,
};
use agb::display::{Palette16, Priority, Rgb15};
use agb::external::critical_section;
use agb::external::portable_atomic::{AtomicU32, Ordering::Relaxed};
use agb::input::{Button, ButtonState};
use agb::interrupt::{Interrupt, VBlank};
use agb::sound::mixer::Frequency;
use rasterline::agb::{Frame, Raster};
use rasterline::effects::PaletteTint;
use rasterline::{Backend, Colour, ColourBlock, Fade, Layer, Look, Multiplexer, Target};
use rasterline_test_roms::hw::{self, DISPSTAT, VCOUNT, spin_until};
use rasterline_test_roms::scenarios::habits::*;
use rasterline_test_roms::scenarios::shuffle;

#[unsafe(no_mangle)]
static ORDER: AtomicU32 = AtomicU32::new(0);
/// The sprites that the last frame has counted as left out.
#[unsafe(no_mangle)]
static LEFT_OUT: AtomicU32 = AtomicU32::new(0);
static CALLS: AtomicU32 = AtomicU32::new(0);

const SEA: PaletteTint = PaletteTint::new(Colour::rgb(0, 31, 31));
static UNDERWATER: [Colour; 96] = [Colour::hex(0x30_90_C8); 96];

fn object(colour: u16) -> Object {
    let palette = PaletteVramSingle::try_allocate_new(&Palette16::new([Rgb15(colour); 16]));
    Object::new(DynamicSprite16::new(Size::S8x8).to_vram(palette.expect("a palette is free")))
}

#[agb::entry]
fn main(mut gba: agb::Gba) -> ! {
    let (mut gfx, keys) = (gba.graphics.get(), ButtonState::current());
    let size = RegularBackgroundSize::Background32x32;
    let mut layers =
        [(); 2].map(|()| RegularBackground::new(Priority::P0, size, TileFormat::FourBpp));
    layers[1].set_scroll_pos((12, 0));
    let (size, wrap) = (AffineBackgroundSize::Background16x16, AffineBackgroundWrapBehaviour::Wrap);
    let plane = AffineBackground::new(Priority::P1, size, wrap);
    let (mut hero, mut objects) = (object(1), 0);
    let look = Look::from(&hero);
    let mut crowd = Multiplexer::<200>::new(&[Look::from_attributes([0, 0, 9])]);
    let mut raster = Raster::new();
    raster.set_backend(if keys.is_pressed(Button::A) { Backend::Interrupt } else { Backend::Dma });
    raster.set_effects(!keys.is_pressed(Button::Start));

    loop {
        if let Some((habit, line, number)) = Habit::from_order(ORDER.swap(0, Relaxed)) {
            if habit == Habit::Menu {
                (0..number).for_each(|_| spin_until(161));
            }
            spin_until(line.into());
            match habit {
                Habit::SetColour => {
                    gfx.set_background_palette_colour_256(
                        number.into(),
                        Rgb15(colour_for(number, line)),
                    );
                }
                Habit::NewPalette => hero = object(number),
                Habit::Menu => {
                    let mut frame = gfx.frame();
                    layers[0].set_scroll_pos((i32::from(MENU_SCROLL), 0)).show(&mut frame);
                    frame.commit();
                    layers[0].set_scroll_pos((0, 0));
                    (0..5).for_each(|_| VBlank::get().wait_for_vblank());
                }
                Habit::Objects => objects = i32::from(number),
                Habit::Fidget => (0..300 * u32::from(number)).for_each(|turn| {
                    core::hint::black_box(agb::rng::next_i32());
                    if turn % 3 == 0 {
                        drop(hw::count(Interrupt::Timer3, &CALLS));
                    }
                }),
                Habit::Mask => critical_section::with(|_| {
                    hw::count_in_palette(MASK_COUNTER);
                    (0..number * 11).for_each(|_| _ = core::hint::black_box(VCOUNT.read()));
                    hw::count_in_palette(MASK_COUNTER);
                }),
                Habit::RestartDma => critical_section::with(|_| {
                    hw::count_in_palette(MEDDLING_COUNTER);
                    hw::restart_dma0();
                }),
                Habit::ClearInterrupts => critical_section::with(|_| {
                    hw::count_in_palette(MEDDLING_COUNTER);
                    hw::IE.write(hw::IE.read() & !(number & 7));
                    DISPSTAT.write(DISPSTAT.read() & !(number & 0x38));
                }),
                Habit::UnknownMixer => core::mem::forget(gba.mixer.mixer(Frequency::Hz10512)),
            }
        }

        let mut frame = raster.frame(&mut gfx);
        let layers = layers.each_ref().map(|layer| frame.background(layer));
        for (layer, period) in layers.into_iter().zip([3, 5]) {
            layer.scroll_x().drive(&mut frame, SURFACE..160, |line| 1 + (line & period));
        }
        ColourBlock::new(16..112).from_line(&mut frame, SURFACE, &UNDERWATER);
        Target::background_colour(200)
            .drive(&mut frame, SKY_LINES, |line| Colour::from_bits(line as u16));
        hero.show(&mut frame);
        if !keys.is_pressed(Button::Select) {
            show_the_rest(&mut frame, layers[0]);
        }
        if keys.is_pressed(Button::B) {
            let turned = |line| shuffle::affine(9 * line);
            frame.affine_background(&plane).affine().drive(&mut frame, 52..140, turned);
        }
        if keys.is_pressed(Button::Up) {
            let block = ColourBlock::new(Look::from(&hero).colours());
            let twins = frame.colours::<16>(block).map(|colour| SEA.colour(colour));
            block.from_line(&mut frame, SURFACE, &twins);
        }
        let mut left_out = 0;
        if objects > 0 {
            (1..objects).for_each(|n| hero.set_pos((n, n)).show(&mut frame));
            hero.set_pos((0, 0));
            let swaying = frame.sprite(look, (200, 140));
            swaying.x().drive(&mut frame, swaying.lines(), |line| line & 3);
            crowd.add_all((0..200).map(|n| (n, n * 3 / 4, 0)));
            left_out = crowd.show(&mut frame);
            frame.sprite(look, (220, 140));
        }
        frame.commit().expect("the effects fit");
        LEFT_OUT.store((left_out + raster.sprites_left_out()) as u32, Relaxed);
    }
}

/// A claim of each kind that the water has not.
fn show_the_rest(frame: &mut Frame, layer: Layer) {
    ColourBlock::new(256..320).from_line(frame, SURFACE + 30, &UNDERWATER[..64]);
    ColourBlock::new(128..144).drive(frame, BLOCK_LINES, |line, colours| {
        colours.fill(Colour::from_bits(line as u16));
    });
    for entry in 160..170 {
        Target::background_colour(entry)
            .drive(frame, CROWDED_LINES, |line| Colour::from_bits(line as u16));
    }
    Target::backdrop().hold_each(frame, [(0..34, Colour::WHITE), (34..70, Colour::BLACK)]);
    layer.priority().hold(frame, 120..150, 2);
    Target::fade(Fade::NONE).write_varying(frame, 0..155, 125..135, |mut cells| {
        cells.fill_with(|line| Fade::new(line - 120));
    });
}
