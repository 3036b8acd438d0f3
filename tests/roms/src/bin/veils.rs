//! Shows each case of `veils` without its transition, and then at each progress. It logs each
//! picture once it is on screen, and ends with the error for blending that is set too late.
#![no_std]
#![no_main]

use agb::display::object::{GraphicsMode, Object, Sprite};
use agb::display::tiled::{
    DynamicTile16, RegularBackground, RegularBackgroundSize, TileEffect, TileFormat,
};
use agb::display::{Layer as Side, Palette16, Priority, WinIn};
use agb::fixnum::rect;
use rasterline::{Field, Mode, agb::art, art::Aligned, prelude::*};
use rasterline_test_roms::scenarios::veils::{Case, GREEN, Game, PROGRESSES, cases};

static YELLOW: Palette16 = art::sprite_palette([0x13FF; 16]);
static SOLID: Aligned<[u8; 512]> = Aligned([0x11; 512]);
static BLOCK: Sprite = art::sprite(&YELLOW, &SOLID, 32, 32);

/// A background that has `colour` in every `nth` cell.
fn pattern(priority: Priority, colour: u8, nth: usize) -> RegularBackground {
    let size = RegularBackgroundSize::Background32x32;
    let mut background = RegularBackground::new(priority, size, TileFormat::FourBpp);
    let tile = DynamicTile16::new().fill_with(colour);
    for cell in (0..32 * 32).step_by(nth) {
        background.set_tile_dynamic16((cell % 32, cell / 32), &tile, TileEffect::default());
    }
    background
}

#[agb::entry]
fn main(mut gba: agb::Gba) -> ! {
    let mut gfx = gba.graphics.get();
    let colours = [Colour::rgb(9, 9, 30), GREEN, Colour::rgb(28, 12, 20), Colour::rgb(6, 26, 26)];
    for (entry, colour) in colours.into_iter().enumerate() {
        gfx.set_background_palette_colour_256(entry, colour.into());
    }
    let (cover, empty) = (pattern(Priority::P0, 1, 1), pattern(Priority::P0, 0, 1));
    let near = pattern(Priority::P1, 2, 3);
    let (sparse, solid) = (pattern(Priority::P2, 3, 5), pattern(Priority::P2, 3, 1));
    let mut sprite = Object::new(&BLOCK);
    sprite.set_priority(Priority::P1);
    let mut raster = Raster::new();

    for Case { game, mut transition, .. } in cases() {
        for progress in [None].into_iter().chain(PROGRESSES.map(Some)) {
            for _ in 0..2 {
                let mut frame = raster.frame(&mut gfx);
                let is_cover =
                    progress.is_some() && matches!(transition.cover, Cover::Background(_));
                let first = frame.background(if is_cover { &cover } else { &empty });
                let near = frame.background(&near);
                let far = frame.background(if game == Game::Blending { &solid } else { &sparse });
                Wave::new(3, 20).on(100..150).show(&mut frame, near.scroll_x());
                for place in [(-8, -8), (90, 50), (215, 135)] {
                    sprite.set_pos(place).set_graphics_mode(GraphicsMode::Normal).show(&mut frame);
                }
                set_up(&mut frame, game, [first, near, far]);
                sprite.set_pos((130, 80)).set_graphics_mode(GraphicsMode::AlphaBlending);
                sprite.show(&mut frame);
                if let Some(progress) = progress {
                    transition.progress = Num::from_raw(progress);
                    transition.show(&mut frame, &[near, far]);
                }
                frame.commit().expect("the case fits");
            }
            agb::println!("shown");
        }
    }

    let (mut frame, mut iris) = (raster.frame(&mut gfx), Transition::IRIS);
    iris.progress = num!(0.5);
    iris.show(&mut frame, &[]);
    frame.blend();
    agb::println!("{:?}", frame.commit());
    loop {
        agb::halt();
    }
}

fn set_up(frame: &mut Frame, game: Game, [first, near, far]: [Layer; 3]) {
    if game == Game::Fields {
        // Mode 1 would show the far background as an affine one, so this is the mode that it has.
        Field::mode().hold(frame, 20..60, Mode::Plain);
        near.priority().hold(frame, 40..110, 3);
    }
    let window = match game {
        Game::Plain | Game::Fields => {
            Target::backdrop().drive(frame, ALL_LINES, |line| Colour::rgb(4, line / 8 + 2, 28));
            frame.blend().object_transparency(num!(0.5), num!(0.5)).enable_background(far);
            return;
        }
        Game::Blending => {
            let mut blend = frame.blend().alpha(num!(0.5), num!(0.5));
            blend.enable_background(Side::Top, near).enable_background(Side::Bottom, far);
            return;
        }
        Game::Rectangle => {
            frame.windows().win_in(WinIn::Win1).set_pos(rect(vec2(30, 40), vec2(90, 80)))
        }
        Game::Spotlight => {
            Spotlight::new((70, 90), 50).show(frame, Window::W0);
            frame.windows().win_in(WinIn::Win0)
        }
    };
    window.enable_background(first).enable_background(near).enable_objects();
    frame.windows().win_out().enable_background(first).enable_background(far).enable_objects();
}
