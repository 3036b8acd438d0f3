//! Sprites as the scenes show them: beneath the panel.
#![allow(dead_code, reason = "a build with fewer scenes uses less of this")]

use alloc::vec::Vec;

use agb::display::Priority;
use agb::display::object::{Object, Sprite};
use agb::fixnum::{Vector2D, vec2};

use crate::scene::Frame;

/// A sprite with its middle at `place`. agb loads it if need be.
pub fn centred(sprite: &'static Sprite, place: Vector2D<i32>) -> Object {
    let mut object = Object::new(sprite);
    object.set_pos(place - middle(sprite)).set_priority(Priority::P1);
    object
}

fn middle(sprite: &Sprite) -> Vector2D<i32> {
    let (width, height) = sprite.size().to_width_height();
    vec2(width as i32 / 2, height as i32 / 2)
}

/// Small sprites that stay in video memory. Each then costs a quarter as much to show.
pub struct Sheet {
    objects: Vec<Object>,
    /// They are all of one size.
    middle: Vector2D<i32>,
}

impl Sheet {
    pub fn load(sprites: &'static [Sprite]) -> Self {
        let objects = sprites.iter().map(|sprite| centred(sprite, vec2(0, 0))).collect();
        Self { objects, middle: middle(&sprites[0]) }
    }

    /// One of them, with its middle at `place`. What else is set on it lasts.
    pub fn centred(&mut self, index: usize, place: Vector2D<i32>) -> &mut Object {
        self.objects[index].set_pos(place - self.middle)
    }

    pub fn show(&mut self, frame: &mut Frame, index: usize, corner: impl Into<Vector2D<i32>>) {
        self.objects[index].set_pos(corner).show(frame);
    }

    /// The same, mirrored or not. It stays so until the next call.
    pub fn show_flipped(
        &mut self,
        frame: &mut Frame,
        index: usize,
        corner: Vector2D<i32>,
        flipped: bool,
    ) {
        self.objects[index].set_pos(corner).set_hflip(flipped).show(frame);
    }

    /// With a sheet of digits, writes a number leftward from its last digit's corner.
    pub fn show_number(
        &mut self,
        frame: &mut Frame,
        mut number: u32,
        mut corner: Vector2D<i32>,
        pitch: i32,
    ) {
        loop {
            self.show(frame, number as usize % 10, corner);
            (number, corner.x) = (number / 10, corner.x - pitch);
            if number == 0 {
                break;
            }
        }
    }
}
