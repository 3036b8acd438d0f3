//! Projects the steps that are in view, and gives each line its part of them.

use super::{BEHIND, NEAR, Road};
use crate::art::RoadCourse;
use crate::fixnum::Num;
use crate::lines::{Cells, Ramp, in_iwram};
use crate::{Colour, HEIGHT, Layer, LineTable, Target, WIDTH};

const REACH: usize = Road::REACH as usize;
const LINES: usize = HEIGHT as usize;
/// Heights on the screen are counted in 32nds of a line.
const LINE: i32 = 32;
/// The hardware's priorities can tell this many crests apart.
const CRESTS: usize = 3;

/// The road's scale at each 64th of a step from the nearest place in view, with 14 bits of
/// fraction.
pub(super) static SCALES: [u16; 64 * (BEHIND + Road::REACH) as usize + 1] = {
    let (mut table, mut index) = ([0; _], 0);
    while index < table.len() {
        let distance = 64 * (NEAR - BEHIND) + index as i32;
        table[index] = ((((64 * NEAR) << 14) + distance / 2) / distance) as u16;
        index += 1;
    }
    table
};

/// 2¹⁶ ÷ each height that a step can have on the screen, which is under 48 lines.
static RECIPROCALS: [u16; 48 * LINE as usize] = {
    let (mut table, mut height) = ([u16::MAX; _], 2);
    while height < table.len() {
        table[height] = ((0x1_0000 + height / 2) / height) as u16;
        height += 1;
    }
    table
};

/// The middle of the road where a step ends, in 256ths of a pixel from the eye.
#[derive(Clone, Copy, Debug)]
pub(super) struct Point {
    pub(super) right: i32,
    pub(super) below: i32,
}

/// Where the road drops out of sight.
#[derive(Clone, Copy, Debug)]
pub(super) struct Crest {
    /// The index of the first point that lies more than a line below the crest.
    pub(super) point: u8,
    /// The line of the screen on which the crest lies.
    line: u8,
}

/// One frame's view of a [`Road`].
#[derive(Clone, Debug)]
#[repr(C)] // The most used fields come first, since Thumb code loads those fastest.
pub struct RoadView<'a> {
    pub(super) course: RoadCourse<'a>,
    /// The viewer's position within one lap, in 256ths of a step.
    pub(super) position: i32,
    pub(super) horizon: i32,
    /// The viewport's first line, and the one after its last.
    pub(super) start: i32,
    pub(super) end: i32,
    top: i32,
    crest_count: usize,
    crests: [Crest; CRESTS],
    /// The bottom of the screen, and then the end of each step.
    pub(super) points: [Point; REACH + 1],
    /// The horizontal and the vertical scroll of each line from `top` down.
    scrolls: [[i16; LINES]; 2],
}

impl<'a> RoadView<'a> {
    pub(super) const fn blank(course: RoadCourse<'a>) -> Self {
        Self {
            course,
            position: 0,
            horizon: 0,
            start: 0,
            end: HEIGHT,
            top: HEIGHT,
            crest_count: 0,
            crests: [Crest { point: 0, line: 0 }; _],
            points: [Point { right: 0, below: 0 }; _],
            scrolls: [[0; _]; _],
        }
    }

    /// Works out `points` by following the course away from the viewer, who is `across` 256ths of a
    /// pixel right of the road's middle.
    #[inline]
    pub(super) fn walk(&mut self, across: i32) {
        let (steps, first) = (self.course.steps(), self.position as usize >> 8);
        // The part of the first step that is still ahead, in 256ths.
        let part = 256 - (self.position & 255);
        let mut drift = (steps[first].curve().to_raw() * part + 128) >> 8;
        let [bottom, end, points @ ..] = &mut self.points;
        *bottom = Point { right: -across, below: (self.end - self.horizon) << 8 };
        let mut right = bottom.right + ((drift * part + 128) >> 8);
        let mut below = bottom.below - ((steps[first].slope().to_raw() * part) >> 8);
        *end = Point { right, below };
        let mut ahead = steps[first + 1..].iter();
        in_iwram(move || {
            for point in points {
                let step = ahead.next().unwrap_or_else(|| {
                    ahead = steps[1..].iter();
                    &steps[0]
                });
                drift += step.curve().to_raw();
                right += drift;
                below -= step.slope().to_raw();
                *point = Point { right, below };
            }
        });
    }

    /// Works out `scrolls` and the crests, from the bottom of the screen up. Each line shows the
    /// nearest step whose far end is above the line's middle. A step has the second stripe's
    /// colours if its number has the bit `stripe` set.
    #[inline]
    pub(super) fn scan(&mut self, stripe: usize) {
        let (first, lap) = (self.position as usize >> 8, self.course.steps().len());
        let scales = &SCALES[64 * BEHIND as usize - (self.position as usize >> 2 & 63)..];
        let scales: &[_; 64 * REACH + 1] = scales.first_chunk().expect("it reaches that far");
        let horizon = self.horizon * LINE;
        self.crest_count = 0;
        in_iwram(move || {
            // Heights count down from the horizon. `top` is the highest line filled so far, and
            // `middle` is the height of the middle of the line above it.
            let (mut top, mut middle) = (self.end as usize, self.end * LINE - LINE / 2 - horizon);
            let (mut near_y, mut near_scale) = (middle + LINE / 2, 1 << 14);
            let (mut index, mut crest_line) = (1, usize::MAX);
            while index <= REACH {
                let scale = scales[64 * index] as i32;
                let y = (self.points[index].below * scale + (1 << 16)) >> 17;
                if y <= middle {
                    // In 16ths of a pixel.
                    let x = ((self.points[index].right >> 3) * scale) >> 15;
                    let leftward = x - (((self.points[index - 1].right >> 3) * near_scale) >> 15);
                    let step = first + index - 1;
                    let step = if step < lap { step } else { step - lap };
                    let first_row = if step & stripe == 0 { 0 } else { Road::ROWS as i32 };

                    // `lean` and `growth` are how the column and the row change for each 32nd of a
                    // line down this step. They and the scrolls have 20 bits of fraction, and the
                    // scrolls have a half added for rounding.
                    let reciprocal = RECIPROCALS[(near_y - y) as usize] as i32;
                    let (lean, growth) =
                        (leftward * reciprocal, ((near_scale - scale) >> 3) * reciprocal);
                    let mut shift = (((256 << 4) + 8 - x) << 16) + lean * (middle - y);
                    let row = ((first_row - top as i32) << 20) + ((scale + 64) << 13);
                    let mut vertical = row + growth * (middle - y);
                    let count =
                        ((middle - y) as usize / LINE as usize + 1).min(top - self.start as usize);
                    let [columns, rows] = &mut self.scrolls;
                    let lines =
                        columns[top - count..top].iter_mut().zip(&mut rows[top - count..top]);
                    for (column, row) in lines.rev() {
                        // Past 256 px to either side, the picture would wrap back into view.
                        *column = ((shift as u32 >> 20).min(512) as i32 - 256) as i16;
                        *row = (vertical >> 20) as i16;
                        shift = shift.wrapping_sub(lean.wrapping_mul(LINE));
                        vertical += (1 << 20) - growth * LINE;
                    }
                    (top, middle) = (top - count, middle - count as i32 * LINE);
                    if top == self.start as usize {
                        // The viewport is full, so treat the remaining steps as hidden by a crest.
                        middle = i32::MIN;
                    }
                } else if y > middle + 2 * LINE && crest_line != top {
                    if self.crest_count < CRESTS {
                        self.crests[self.crest_count] =
                            Crest { point: index as u8, line: top as u8 };
                        self.crest_count += 1;
                    }
                    crest_line = top;
                }
                (index, near_y, near_scale) = (index + 1, y, scale);
            }
            self.top = top as i32;
        });
    }

    /// The highest line that shows the road. The layer is clear above it.
    pub fn top(&self) -> i32 {
        self.top
    }

    /// The column of the screen at the middle of the road, on a line that shows it. It is −136 where
    /// the road has bent over 256 px out, to either side.
    pub fn middle_at(&self, line: i32) -> Option<i32> {
        let scroll =
            (self.top..self.end).contains(&line).then(|| self.scrolls[0][line as usize])?;
        Some(WIDTH / 2 - i32::from(scroll))
    }

    /// Shows this view on `layer`, as [`Road::show`] does.
    #[track_caller]
    pub fn show(&self, frame: &mut impl AsMut<LineTable>, layer: Layer) {
        // The lines above the road get the empty rows at the bottom of the background.
        let (lines, game, [columns, rows]) = (self.start..self.end, layer.scroll(), &self.scrolls);
        layer.scroll_x().write(frame, lines.clone(), |cells| self.fill(cells, 0, columns, game.x));
        layer.scroll_y().write(frame, lines, |cells| self.fill(cells, -HEIGHT, rows, game.y));
    }

    #[inline]
    fn fill(&self, mut cells: Cells<'_, i32>, above: i32, scrolls: &[i16], game: i32) {
        cells.part(0..self.top).fill(above);
        cells.part(self.top..HEIGHT).copy(&scrolls[self.top as usize..]);
        if game != 0 {
            subtract(cells, game);
        }
    }

    /// Gives a palette entry a colour for each stripe and each of the picture's
    /// [rows](Road::ROWS), the furthest first, so that it can fade into a haze.
    #[track_caller]
    pub fn paint(
        &self,
        frame: &mut impl AsMut<LineTable>,
        entry: Target<Colour>,
        stripes: &[[Colour; Road::ROWS]; 2],
    ) {
        let (mut rows, top) = ([0; LINES], self.top as usize);
        let mut scratch = Cells::new(self.top, &mut rows[top..]);
        scratch.ramp(Ramp::<8>::new(0, Num::new(0), Num::new(1)));
        scratch.add(&self.scrolls[1][top..]);
        entry.write(frame, self.top..self.end, |mut cells| {
            cells.look_up(stripes.as_flattened(), &rows[top..]);
        });
    }

    /// Lets the crests of hills hide sprites. Above each crest, the road's layer moves back by one
    /// priority from the `priority` that the game gave it, as far as 3. Show each sprite at
    /// `priority` plus its [`crests`](super::Sighting::crests). Show the sky at priority 3, after
    /// the road.
    #[track_caller]
    pub fn show_crests(&self, frame: &mut impl AsMut<LineTable>, layer: Layer, priority: i32) {
        // A crest that is not in view still makes a claim, on no lines, so that `check_anywhere`
        // counts it.
        let mut end = self.start;
        for nearer in (0..CRESTS).rev() {
            let line = self.crests().get(nearer).map_or(end, |crest| crest.line.into());
            let start = core::mem::replace(&mut end, line);
            layer.priority().hold(frame, start..end, priority.saturating_add(nearer as i32 + 1));
        }
    }

    #[inline]
    pub(super) fn crests(&self) -> &[Crest] {
        &self.crests[..self.crest_count]
    }
}

#[cold]
#[inline(never)]
fn subtract(mut cells: Cells<'_, i32>, offset: i32) {
    cells.add(&[offset.wrapping_neg() as i16; LINES]);
}
