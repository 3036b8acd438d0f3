//! The sprites of all that is on the road and by it, at any size.

use alloc::vec::Vec;
use core::ops::Range;

use agb::display::object::{
    AffineMatrixObject, AffineMode, Object, ObjectAffine, PaletteVramSingle, Sprite, SpriteVram,
};
use agb::display::{AffineMatrix, Palette16, Priority};
use agb::fixnum::{Num, Vector2D, vec2};
use rasterline::{HEIGHT, WIDTH, art::Scaled, effects::Sighting, lines::quotient};

use super::art;
use crate::scene::{Colours, Frame};
use crate::scenes::sprites::centred;

/// What the course places, in the order of the build script's names: the sprites, how many 4ths of
/// a pixel of the road each of theirs covers, and how near the car's middle may come.
static PROPS: [(&[Scaled<Sprite>], i32, i32); 6] = [
    (&art::PINE, 9, 44),
    (&art::MAPLE, 8, 44),
    (&art::CHALET, 11, 96),
    (&art::ROCK, 6, 64),
    (&art::SIGN, 8, 52),
    (&art::FLAG, 8, 0),
];
/// The kinds of object. These two are mirrored to point at the road.
const SIGN: u16 = 4;
pub const FLAG: u16 = 5;
/// A coupé and a van in each livery.
pub const VEHICLES: Range<u16> = 6..12;
pub const PLAYER: u16 = 12;

/// The largest scale for which there is a sprite of each size, in 256ths.
const PRESCALED: i32 = 68;
/// The hardware's affine matrices.
const MATRICES: u32 = 32;
/// Of a line's 1,210 cycles for sprites, those left by the car, its dust, the dashboard and the
/// entries that the line skips. They are counted for bands of 16 lines.
const LINE_BUDGET: i32 = 900;
const BAND: i32 = 16;

/// A sprite that stays in video memory.
struct Loaded {
    object: Object,
    sprite: SpriteVram,
    size: Vector2D<i32>,
}

pub struct Billboards {
    /// Each kind's sprites, and the 4ths of a pixel that one of theirs covers.
    kinds: Vec<(Vec<Scaled<Loaded>>, i32)>,
    /// The car, from straight to full lock.
    player: [Object; 3],
    /// What this frame has taken.
    matrices: u32,
    cycles: [i32; (HEIGHT / BAND) as usize],
}

/// How near the car's middle may come to a prop, in pixels.
pub fn girth(kind: u16) -> i32 {
    PROPS[usize::from(kind)].2
}

fn load(
    steps: &'static [Scaled<Sprite>],
    livery: Option<&'static Palette16>,
) -> Vec<Scaled<Loaded>> {
    let palette = livery.map(PaletteVramSingle::new);
    let loaded = steps.iter().map(|step| {
        let (width, height) = step.sprite().size().to_width_height();
        let mut sprite = SpriteVram::from(step.sprite());
        if let Some(palette) = &palette {
            sprite = sprite.with_palette(palette.clone());
        }
        let size = vec2(width as i32, height as i32);
        step.with_sprite(Loaded { object: Object::new(sprite.clone()), sprite, size })
    });
    loaded.collect()
}

impl Billboards {
    pub fn colours(colours: &mut Colours) {
        colours.sprites(PROPS.iter().map(|(steps, ..)| steps[0].sprite()));
        colours.sprites([art::COUPE[0].sprite(), art::VAN[0].sprite(), &art::PLAYER[0]]);
        art::LIVERIES.iter().for_each(|livery| colours.sprite_palette(livery));
    }

    pub fn load() -> Self {
        let props = PROPS.iter().map(|&(steps, size, _)| (load(steps, None), size));
        let vehicles = art::LIVERIES.iter().flat_map(|livery| {
            [&art::COUPE, &art::VAN].map(|steps| (load(steps, Some(livery)), 4))
        });
        Self {
            kinds: props.chain(vehicles).collect(),
            player: art::PLAYER.each_ref().map(|pose| centred(pose, vec2(0, 0))),
            matrices: 0,
            cycles: [0; _],
        }
    }

    /// Starts a frame, whose objects then come nearest first.
    pub fn start(&mut self) {
        (self.matrices, self.cycles) = (0, [0; _]);
    }

    pub fn show_player(&mut self, frame: &mut Frame, foot: Vector2D<i32>, lock: i32, hop: i32) {
        let pose = (lock.unsigned_abs() as usize + 1) / 4;
        let corner = foot - vec2(32, 59 + hop);
        self.player[pose].set_pos(corner).set_hflip(lock < 0 && pose > 0).show(frame);
    }

    /// Shows an object, unless the hardware has no time or matrix left for it.
    pub fn show(&mut self, frame: &mut Frame, seen: &Sighting) {
        let Some(&priority) =
            [Priority::P1, Priority::P2, Priority::P3].get(usize::from(seen.crests))
        else {
            return;
        };
        let (steps, size) = &mut self.kinds[usize::from(seen.object.kind)];
        // The furthest grow out of the ground, so that none appears at once.
        let scale = seen.scale.to_raw();
        let scale = ((scale.min(4 * (scale - 18)) * *size) >> 2).min(512);
        let flipped = matches!(seen.object.kind, SIGN | FLAG) && seen.object.x > 0;
        let step = match &steps[..] {
            [small @ .., _, _] if scale <= PRESCALED => Scaled::nearest(small, scale),
            [.., half, _] if scale <= half.scale() => half,
            _ => &steps[steps.len() - 1],
        };
        let (Loaded { object, sprite, size }, (left, top)) = (step.sprite(), step.anchor());
        let anchor = vec2(if flipped { size.x - left } else { left }, top);
        if scale <= PRESCALED {
            let corner = seen.foot - anchor;
            if spend(&mut self.cycles, corner, *size, size.x) {
                object
                    .clone()
                    .set_pos(corner)
                    .set_hflip(flipped)
                    .set_priority(priority)
                    .show(frame);
            }
            return;
        }

        // The hardware scales about the sprite's middle. The last two steps are a half and a whole.
        let zoom = if step.scale() < 256 { 2 * scale } else { scale };
        let (mode, extent) = match zoom > 256 {
            true => (AffineMode::AffineDouble, *size * 2),
            false => (AffineMode::Affine, *size),
        };
        let offset = (*size / 2 - anchor) * zoom;
        let corner = seen.foot + vec2((offset.x + 128) >> 8, (offset.y + 128) >> 8) - extent / 2;
        if self.matrices < MATRICES && spend(&mut self.cycles, corner, extent, 10 + 2 * extent.x) {
            self.matrices += 1;
            let d = Num::<i32, 8>::from_raw(quotient(1 << 16, zoom));
            let matrix =
                AffineMatrix { a: if flipped { -d } else { d }, d, ..AffineMatrix::identity() };
            let mut object =
                ObjectAffine::new(sprite.clone(), AffineMatrixObject::new(matrix), mode);
            object.set_pos(corner).set_priority(priority).show(frame);
        }
    }
}

/// Charges a sprite to the bands that it crosses, if it is on the screen and they can afford it.
fn spend(spent: &mut [i32], corner: Vector2D<i32>, size: Vector2D<i32>, cycles: i32) -> bool {
    let end = corner + size;
    // Past line 256, a sprite would wrap round to the top.
    if end.x <= 0 || corner.x >= WIDTH || corner.y >= HEIGHT || !(1..=256).contains(&end.y) {
        return false;
    }
    let bands =
        &mut spent[(corner.y.max(0) / BAND) as usize..=((end.y.min(HEIGHT) - 1) / BAND) as usize];
    let is_affordable = bands.iter().all(|band| band + cycles <= LINE_BUDGET);
    if is_affordable {
        bands.iter_mut().for_each(|band| *band += cycles);
    }
    is_affordable
}
