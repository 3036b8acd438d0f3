//! The kart course, and what stands and drives on it.

use alloc::vec::Vec;

use agb::display::tiled::AffineBackgroundWrapBehaviour;
use agb::display::{Palette16, Priority};
use agb::fixnum::{Num, Vector2D, num};
use rasterline::agb::LoadedSprite;
use rasterline::effects::{Billboard, Scenery};

use super::art;
use super::kart::Kart;
use super::landscape::{Landscape, Place, Sizes, Steps, painted};
use super::laps::{Standings, places, racing_line};
use crate::scene::Colours;

pub const ISLAND: Place = Place {
    sky: &art::KART_SKY,
    air: &art::KART_AIR,
    hazes: &art::KART_HAZES,
    hazy_below: [80, 56, 42],
    heights: 14..=40,
    ..Place::PLAIN
};

/// The class of each kind of prop in the map, its sizes, and the map pixels to one of its own.
static PROPS: [(&str, Sizes, Num<i32, 8>); 3] = [
    ("palm", &art::PALM, Num::from_raw(150)),
    ("tyres", &art::TYRES, Num::from_raw(110)),
    ("flag", &art::FLAG, Num::from_raw(110)),
];
/// A kart from behind, then turned right by eighths.
static VIEWS: [Sizes; 5] =
    [&art::RIVAL_0, &art::RIVAL_1, &art::RIVAL_2, &art::RIVAL_3, &art::RIVAL_4];
const KART_PIXEL: Num<i32, 8> = Num::from_raw(86);
/// How near two things come before they bump, in pixels.
const ELBOW_ROOM: i32 = 7;

/// A kart in one livery, from each side.
pub struct Livery([Steps; 5]);

impl Livery {
    /// With no palette, it has the player's colours.
    pub fn load(palette: Option<&'static Palette16>) -> Self {
        Self(VIEWS.map(|steps| painted(steps, palette)))
    }

    pub fn add_to<'a>(&'a self, scenery: &mut Scenery<'a, LoadedSprite>, kart: &Kart) {
        let eighths = ((kart.yaw - scenery.camera().yaw()) * 8).round() as usize % 8;
        let view = Billboard::new(&self.0[eighths.min(8 - eighths)], KART_PIXEL);
        scenery.add(view.flipped(eighths > 4), kart.position, num!(0));
    }
}

pub struct Island {
    pub line: Vec<Vector2D<i32>>,
    props: [(Steps, Vec<Vector2D<i32>>); 3],
}

impl Island {
    pub fn colours(colours: &mut Colours) {
        ISLAND.colours(art::KART_GROUND.palette(), colours);
        art::LIVERIES.iter().for_each(|livery| colours.sprite_palette(livery));
        colours
            .sprites(PROPS.iter().map(|prop| prop.1).chain(VIEWS).map(|steps| steps[0].sprite()));
        Standings::colours(colours);
    }

    pub fn landscape(place: &'static Place, height: i32, pitch_degrees: i32) -> Landscape {
        let wrap = AffineBackgroundWrapBehaviour::NoWrap;
        let ground = art::KART_GROUND.affine_background(Priority::P3, wrap);
        Landscape::load(place, ground, height, pitch_degrees, (240, 1600))
    }

    /// It leaves out the sizes of props that are over `widest` pixels.
    pub fn load(place: &Place, widest: usize) -> Self {
        let props = PROPS.map(|(class, steps, _)| {
            let sizes =
                steps.partition_point(|step| step.sprite().size().to_width_height().0 <= widest);
            (place.prop(&steps[..sizes]), places(&art::COURSE, class))
        });
        Self { line: racing_line(&art::COURSE), props }
    }

    /// Stands the props, at `size` times their own.
    pub fn stand<'a>(&'a self, scenery: &mut Scenery<'a, LoadedSprite>, size: Num<i32, 8>) {
        for ((steps, places), (.., pixel)) in self.props.iter().zip(PROPS) {
            scenery.stand(Billboard::new(steps, pixel * size), places);
        }
    }

    /// Pushes a kart away from a prop or another kart that it touches, and says whether there was one.
    pub fn jostle(&self, kart: &mut Kart, others: &[Kart]) -> bool {
        let props = self.props.iter().flat_map(|(_, places)| places).copied();
        let at = kart.position.floor();
        let touches = |other: &Vector2D<i32>| {
            (other.x - at.x).abs() < ELBOW_ROOM && (other.y - at.y).abs() < ELBOW_ROOM
        };
        let other = props.chain(others.iter().map(|other| other.position.floor())).find(touches);
        other.inspect(|other| _ = kart.shift((kart.position - other.change_base()) / 4)).is_some()
    }
}
