//! An ordinary game with two effects, which does a [`Deed`] whenever a test writes one to `ORDER`.
//!
//! Its background scrolls by a pixel a frame, and an effect adds each line's number, and 8.
//! Held at boot, A chooses the interrupt back end, and B leaves `clean_up` out.
#![no_std]
#![no_main]

use agb::display::tiled::{RegularBackground, RegularBackgroundSize, TileFormat};
use agb::display::{GraphicsFrame, Priority, Rgb15, WinIn};
use agb::external::portable_atomic::{AtomicU32, Ordering::Relaxed};
use agb::fixnum::{rect, vec2};
use agb::input::{Button, ButtonState};
use agb::interrupt::{Interrupt, InterruptHandler};
use agb::{dma::HBlankDma, timer::Divider};
use rasterline::agb::{Frame, Raster, clean_up};
use rasterline::{ALL_LINES, Backend, Blend, Colour, Fade, Layer, Layers, Mosaic, Span};
use rasterline::{Target, Window, effects::MosaicBand};
use rasterline_test_roms::hw::{DISPSTAT, VCOUNT, count, raise_vcount, spin_until};
use rasterline_test_roms::scenarios::game::{BLUE, Deed, SKY_LINES, VCOUNT_LINE, WHITE};

core::arch::global_asm!(include_str!("../bios.s"));

#[unsafe(no_mangle)]
static ORDER: AtomicU32 = AtomicU32::new(0);
/// How often its handlers have run.
#[unsafe(no_mangle)]
static CALLS: AtomicU32 = AtomicU32::new(0);

/// Five of these are a cycle short of a frame.
const DRIFTING_PERIOD: u16 = 56_179;

static LINE_NUMBERS: [u16; 160] = {
    let (mut numbers, mut line) = ([0; 160], 0);
    while line < 160 {
        numbers[line] = line as u16;
        line += 1;
    }
    numbers
};

#[agb::entry]
fn main(mut gba: agb::Gba) -> ! {
    let keys = ButtonState::current();
    if !keys.is_pressed(Button::B) {
        clean_up(&mut gba);
    }
    let (mut gfx, mut timer) = (gba.graphics.get(), gba.timers.timers().timer2);
    gfx.set_background_palette_colour_256(0, Rgb15(WHITE));
    let size = RegularBackgroundSize::Background32x32;
    let mut background = RegularBackground::new(Priority::P0, size, TileFormat::FourBpp);
    let second = RegularBackground::new(Priority::P1, size, TileFormat::FourBpp);
    let mut raster = Raster::new();
    raster.set_backend(if keys.is_pressed(Button::A) { Backend::Interrupt } else { Backend::Dma });

    let mut handlers = [None, None, None];
    let (mut has_vcount, mut has_dma, mut extra) = (false, false, None);
    for scroll in (0..256).cycle() {
        // The runner can hold the game up here.
        let _ = ButtonState::current();
        let order = Deed::from_order(ORDER.swap(0, Relaxed));
        if let Some((_, line)) = order {
            while VCOUNT.read() != line {}
        }
        let deed = order.map(|(deed, _)| deed);
        match deed {
            Some(Deed::BackdropAtOnce) => gfx.set_background_palette_colour_256(0, Rgb15(BLUE)),
            Some(Deed::HBlankHandler) => add_or_drop(&mut handlers[0], Interrupt::HBlank),
            Some(Deed::VCountHandler) => add_or_drop(&mut handlers[1], Interrupt::VCounter),
            Some(Deed::TimerHandler | Deed::DriftingTimer) => {
                add_or_drop(&mut handlers[2], timer.interrupt());
                timer.set_divider(Divider::Divider1).set_overflow_amount(DRIFTING_PERIOD);
                if deed == Some(Deed::DriftingTimer) {
                    spin_until(160 - 1);
                    while DISPSTAT.read() & 2 == 0 {}
                }
                timer.set_interrupt(true).set_enabled(handlers[2].is_some());
            }
            Some(Deed::VCount) => take_up_or_leave_vcount(&mut has_vcount),
            Some(Deed::VCountInVBlank) => {
                raster.in_vblank(|| take_up_or_leave_vcount(&mut has_vcount));
                spin_until(50);
            }
            Some(Deed::HBlankDma) => has_dma = !has_dma,
            Some(Deed::UnplacedWindow | Deed::PlacedWindow | Deed::Mosaic | Deed::SecondLayer) => {
                extra = deed
            }
            _ => {}
        }

        let mut frame = raster.frame(&mut gfx);
        match deed {
            Some(Deed::BackdropInHelper) => helper(&mut frame, 0),
            Some(Deed::OtherColourInHelper) => helper(&mut frame, 200),
            _ => {}
        }
        background.set_scroll_pos((
            scroll,
            if extra == Some(Deed::SecondLayer) { scroll + 3 } else { 0 },
        ));
        let layer = frame.background(&background);
        layer.scroll_x().drive(&mut frame, ALL_LINES, |line| line + 8);
        Target::backdrop().drive(&mut frame, SKY_LINES, |line| Colour::from_bits(line as u16));
        if has_dma {
            show_hblank_dma(&mut frame, layer);
        }
        match extra {
            Some(Deed::Mosaic) => {
                let mut band = MosaicBand::new(9, 16).on(80..88);
                band.resting = Mosaic::backgrounds(2, 3).with_sprites(4, 16);
                band.show(&mut frame, layer);
            }
            Some(Deed::SecondLayer) => {
                frame.background(&second).scroll_x().drive(&mut frame, ALL_LINES, |line| 2 * line);
            }
            Some(window) => show_triangle(&mut frame, window == Deed::PlacedWindow),
            None => {}
        }
        frame.commit().expect("the effects fit");
    }
    unreachable!()
}

fn helper(frame: &mut GraphicsFrame, entry: usize) {
    frame.set_background_palette_colour_256(entry, Rgb15(BLUE));
}

fn add_or_drop(handler: &mut Option<InterruptHandler>, interrupt: Interrupt) {
    if handler.take().is_none() {
        *handler = Some(count(interrupt, &CALLS));
    }
}

fn take_up_or_leave_vcount(has_vcount: &mut bool) {
    *has_vcount = !*has_vcount;
    if *has_vcount {
        raise_vcount(VCOUNT_LINE);
    } else {
        DISPSTAT.write(DISPSTAT.read() & !0x20);
    }
}

fn show_hblank_dma(frame: &mut Frame, layer: Layer) {
    let id: agb::display::tiled::BackgroundId = layer.into();
    // SAFETY: in this version of agb, both ids are a background's number.
    let id: agb::display::tiled::RegularBackgroundId = unsafe { core::mem::transmute(id) };
    HBlankDma::new(id.y_scroll_dma(), &LINE_NUMBERS).show(frame);
}

fn show_triangle(frame: &mut Frame, is_placed: bool) {
    let window = frame.windows().win_in(WinIn::Win1).enable_blending();
    if is_placed {
        window.set_pos(rect(vec2(0, 40), vec2(0, 40)));
    }
    Target::blend().hold(frame, ALL_LINES, Blend::darken(Layers::ALL));
    Target::fade(Fade::NONE).hold(frame, ALL_LINES, Fade::FULL);
    let columns = Target::window_columns(Window::W1, Span::EMPTY);
    columns.drive(frame, ALL_LINES, |line| Span::new(0, line + 1));
}
