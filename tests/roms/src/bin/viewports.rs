//! Two cameras in one pose fly through objects that cross their viewports' edges. With A held at
//! power-on, one camera has the whole screen. With B held, the objects have 256 colours. Only the objects are red.
#![no_std]
#![no_main]

use agb::display::object::{PaletteMulti, Sprite};
use agb::display::tiled::{
    AffineBackground, AffineBackgroundSize, AffineBackgroundWrapBehaviour, DynamicTile256,
};
use agb::display::{Palette16, Priority, Rgb15};
use agb::fixnum::{Vector2D, num, vec2};
use agb::input::{Button, ButtonController};
use rasterline::agb::{LoadedSprite, Raster, art};
use rasterline::art::{Aligned, Scaled};
use rasterline::effects::{Billboard, Camera, Fog, Plane, Scenery};

static REDS: Palette16 =
    art::sprite_palette([0, 31, 29, 27, 25, 23, 21, 19, 17, 15, 13, 11, 9, 7, 5, 3]);
/// Each row of a tile has a colour of its own.
static STRIPES: Aligned<[u8; 256]> = Aligned({
    let (mut bytes, mut i) = ([0; 256], 0);
    while i < bytes.len() {
        bytes[i] = 0x11 * (1 + i / 4 % 15) as u8;
        i += 1;
    }
    bytes
});
static POST: [Scaled<Sprite>; 1] =
    [Scaled::new(art::sprite(&REDS, &STRIPES, 16, 32), 256, (8, 32))];
static BANKS: PaletteMulti = PaletteMulti::new(core::slice::from_ref(&REDS));
/// The same picture, on the last bank.
static DEEP_STRIPES: Aligned<[u8; 512]> = Aligned({
    let (mut bytes, mut i) = ([0; 512], 0);
    while i < bytes.len() {
        bytes[i] = 0xF0 | STRIPES.0[i / 2];
        i += 1;
    }
    bytes
});
static DEEP_POST: [Scaled<Sprite>; 1] =
    [Scaled::new(art::sprite256(&BANKS, &DEEP_STRIPES, 16, 32), 256, (8, 32))];

#[agb::entry]
fn main(mut gba: agb::Gba) -> ! {
    let mut gfx = gba.graphics.get();
    let (size, wrap) = (AffineBackgroundSize::Background16x16, AffineBackgroundWrapBehaviour::Wrap);
    let mut ground = AffineBackground::new(Priority::P3, size, wrap);
    for (square, green) in [(1, 0x03E0), (2, 0x7D00)] {
        gfx.set_background_palette_colour_256(square.into(), Rgb15(green));
        let tile = DynamicTile256::new_affine().fill_with(square);
        for x in 0..16 {
            ground.set_tile_dynamic256((x, x * i32::from(square)), &tile);
        }
    }
    let keys = ButtonController::new();
    let post = if keys.is_pressed(Button::B) { &DEEP_POST } else { &POST };
    let post = LoadedSprite::steps(post, Priority::P1);
    let places: [Vector2D<i32>; 6] = core::array::from_fn(|n| vec2(n as i32 * 43, n as i32 * 97));
    let is_whole = keys.is_pressed(Button::A);
    let viewports = if is_whole { [0..160, 0..0] } else { [0..80, 80..160] };

    let (mut raster, mut camera) = (Raster::new(), Camera::new());
    camera.set_height(num!(20));
    loop {
        camera.turn(num!(0.0007)).travel(num!(1.5));
        // Looking down brings the objects to the top edge, and looking level to the bottom.
        camera.set_pitch((rasterline::maths::sin(camera.yaw() * 9) + 1).change_base() / 64);
        let cameras = viewports.clone().map(|lines| camera.on(lines));

        let mut frame = raster.frame(&mut gfx);
        let layer = frame.affine_background(&ground);
        let mut scenery = Scenery::new(&cameras[0], 240);
        scenery.repeat_every(256);
        for camera in &cameras {
            Plane::new(camera).show(&mut frame, layer);
            Fog::new(60, 500).show(&mut frame, layer, camera);
            scenery.next_viewport(camera).stand(Billboard::new(&post, num!(0.75)), &places);
            scenery.show(&mut frame);
        }
        frame.commit().expect("the effects fit");
    }
}
