//! Where the things on and by a road appear.

use super::{BEHIND, Road, RoadView, view::SCALES};
use crate::fixnum::{Num, Vector2D, vec2};
use crate::{WIDTH, art::RoadObject, lines::quotient};

/// An object as a [`RoadView`] sees it. It may be off the side of the screen.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Sighting {
    /// What is seen.
    pub object: RoadObject,
    /// The point of the screen on which it stands.
    pub foot: Vector2D<i32>,
    /// Its size, which is 1 at the bottom of the screen. `to_raw` gives it as
    /// [`Scaled::nearest`](crate::art::Scaled::nearest) takes it.
    pub scale: Num<i32, 8>,
    /// How many crests lie before it, up to 3: see [`RoadView::show_crests`].
    pub crests: u8,
}

impl RoadView<'_> {
    /// Where an object appears, if it is within [reach](Road::REACH) ahead, or up to 2 steps
    /// behind, where its foot is below the screen and its scale reaches 2.
    ///
    /// ```
    /// use rasterline::art::{RoadCourse, RoadObject, RoadStep};
    /// use rasterline::{effects::Road, fixnum::{num, vec2}};
    ///
    /// let level = [RoadStep::default(); 100];
    /// let mut road = Road::new(RoadCourse::new(&level, &[]));
    /// let tree = road.view().sight(RoadObject::new(4, 200, 0)).unwrap();
    /// assert_eq!((tree.foot, tree.scale), (vec2(220, 112), num!(0.5)));
    /// ```
    #[inline]
    pub fn sight(&self, object: RoadObject) -> Option<Sighting> {
        self.sight_at(object, self.distance_to(&object))
    }

    /// The course's objects that are within reach, and those of `traffic`, nearest first. That is
    /// the order in which the hardware draws sprites in front. `traffic` is left sorted.
    ///
    /// ```
    /// use rasterline::art::{RoadCourse, RoadObject, RoadStep};
    /// use rasterline::effects::Road;
    ///
    /// let level = [RoadStep::default(); 200];
    /// let trees = [10, 30, 150].map(|step| RoadObject::new(step, 200, 0));
    /// let mut road = Road::new(RoadCourse::new(&level, &trees));
    /// let mut cars = [RoadObject::new(20, -40, 1)];
    /// assert!(road.view().objects(&mut cars).map(|seen| seen.object.kind).eq([0, 1, 0]));
    /// ```
    #[inline]
    pub fn objects<'s>(
        &'s self,
        traffic: &'s mut [RoadObject],
    ) -> impl Iterator<Item = Sighting> + 's {
        // An insertion sort, which is stable, and quick on a list that is nearly in order.
        for mut index in 1..traffic.len() {
            let distance = self.distance_to(&traffic[index]);
            while index > 0 && self.distance_to(&traffic[index - 1]) > distance {
                traffic.swap(index - 1, index);
                index -= 1;
            }
        }
        let all = self.course.objects();
        let nearest = self.course.wrap(Num::from_raw(self.position - (BEHIND << 8)));
        let passed = all.partition_point(|object| object.position < nearest);
        let mut fixed = all[passed..].iter().chain(&all[..passed]);
        let mut moving = traffic.iter();
        let mut next = [self.queued(fixed.next()), self.queued(moving.next())];
        core::iter::from_fn(move || {
            let (object, distance) = if next[0].1 <= next[1].1 {
                core::mem::replace(&mut next[0], self.queued(fixed.next()))
            } else {
                core::mem::replace(&mut next[1], self.queued(moving.next()))
            };
            self.sight_at(*object?, distance)
        })
    }

    /// Pairs the next object of a list with its distance. A list that has ended counts as
    /// infinitely far.
    #[inline]
    fn queued<'o>(&self, object: Option<&'o RoadObject>) -> (Option<&'o RoadObject>, i32) {
        (object, object.map_or(i32::MAX, |object| self.distance_to(object)))
    }

    /// How far an object is beyond the nearest place in view, in 256ths of a step. An object that
    /// has just been passed counts as nearly a lap ahead.
    #[inline]
    fn distance_to(&self, object: &RoadObject) -> i32 {
        let ahead = object.position.to_raw().saturating_sub(self.position - (BEHIND << 8));
        self.course.wrap(Num::from_raw(ahead)).to_raw()
    }

    #[inline]
    fn sight_at(&self, object: RoadObject, distance: i32) -> Option<Sighting> {
        let (ahead, gone) = (distance - (BEHIND << 8), self.position & 255);
        let index = (ahead + gone).max(0) as usize >> 8;
        if index >= Road::REACH as usize {
            return None;
        }
        // `part` is how far the object is between two points, in 256ths. The first two points are
        // less than a step apart, since the viewer is partway along that step. Below the screen,
        // the road counts as straight and level.
        let part = match index {
            0 => quotient(ahead.max(0) << 8, 256 - gone),
            _ => (ahead + gone) & 255,
        };
        let (near, far) = (&self.points[index], &self.points[index + 1]);
        let between = |near: i32, far: i32| near + (((far - near) * part) >> 8);
        let scale = i32::from(SCALES[(distance as usize + 2) >> 2]);
        let middle = ((between(near.right, far.right) >> 3) * scale) >> 5;
        let x = (middle + i32::from(object.x) * scale + (1 << 13)) >> 14;
        let y = (between(near.below, far.below) * scale + (1 << 21)) >> 22;
        let crests = self.crests().iter().filter(|crest| usize::from(crest.point) <= index + 1);
        Some(Sighting {
            object,
            foot: vec2(WIDTH / 2 + x, self.horizon + y),
            scale: Num::from_raw((scale + 32) >> 6),
            crests: crests.count() as u8,
        })
    }
}
