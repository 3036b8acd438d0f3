//! Gradients, and runs of palette entries.

use core::{
    ffi::{c_int, c_void},
    ops::Range,
};

use rasterline::{Colour, ColourBlock, HEIGHT, Target, lines::Rounding};

use crate::{
    arguments::{self, array, given},
    engine::in_frame,
    status::{Outcome, RlStatus, fault},
};

fn entries(first: *const c_void, count: c_int) -> Outcome<Range<usize>> {
    let first = arguments::palette_entry(first)?;
    match usize::try_from(count) {
        Ok(count) if first + count <= 512 => Ok(first..first + count),
        _ => Err(fault!(RlBadRange, "the run must end within the palette's 512 entries")),
    }
}

/// Gives `count` palette entries, from the one at `first` on, these colours from `line` to the bottom of
/// the screen: a water line. What does not fit one HBlank is spread over the next lines, at up to 32
/// colours a line. No other effect of the frame may have these entries.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn rl_hold_colours(
    first: *const c_void,
    count: c_int,
    line: c_int,
    colours: *const u16,
) -> RlStatus {
    in_frame(&"rl_hold_colours", |raster| {
        let (entries, line) = (entries(first, count)?, arguments::line(line)?);
        // SAFETY: the caller's promise.
        let colours = unsafe { array(colours, entries.len()) }?;
        // A block goes by pairs, whose bit 15 it sets, and would misread that bit in an odd end.
        let start = (entries.start % 2).min(colours.len());
        let end = start + (colours.len() - start) / 2 * 2;
        for index in (0..start).chain(end..colours.len()) {
            let target = arguments::target(raster, first.wrapping_byte_add(2 * index))?;
            raster.hold(target, line..HEIGHT, colours[index]);
        }
        // SAFETY: a `Colour` is a transparent `u16`.
        let pairs = unsafe { &*(&raw const colours[start..end] as *const [Colour]) };
        let block = ColourBlock::new(entries.start + start..entries.start + end);
        block.from_line(raster.table(), line, pairs);
        Ok(())
    })
}

/// Gives up to 32 palette entries other colours on each line. `colours` has `count` for `top`, then
/// `count` for the next line, and so on. No other effect of the frame may have these entries.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn rl_drive_colours(
    first: *const c_void,
    count: c_int,
    top: c_int,
    bottom: c_int,
    colours: *const u16,
) -> RlStatus {
    in_frame(&"rl_drive_colours", |raster| {
        let (entries, lines) = (entries(first, count)?, arguments::lines(top, bottom)?);
        let count = entries.len();
        if count > ColourBlock::WIDEST {
            return Err(fault!(RlBadRange, "at most 32 colours can differ on every line"));
        }
        // SAFETY: the caller's promise.
        let colours = unsafe { array(colours, count * lines.len()) }?;
        ColourBlock::new(entries).drive(raster.table(), lines, |line, row| {
            for (colour, &bits) in row.iter_mut().zip(&colours[(line - top) as usize * count..]) {
                *colour = Colour::from_bits(bits);
            }
        });
        Ok(())
    })
}

/// A gradient's colour on one line.
#[repr(C)]
pub struct RlStop {
    /// The line, which may be off the screen.
    pub line: c_int,
    /// The colour, as the palette has them.
    pub colour: u16,
}

/// A colour that changes down the screen, from the first stop's line to the last's, both included.
/// It has no `init` function: fill it in.
#[repr(C)]
pub struct RlGradient {
    /// The stops, each below the one before. They may change on every frame.
    pub stops: *const RlStop,
    /// How many there are, from 1 to 256.
    pub count: c_int,
    /// Unless this is 0, odd and even lines are rounded differently, which halves the steps.
    pub dithered: c_int,
}

/// Shows it on a palette entry, such as &pal_bg_mem[0], for this frame.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn rl_gradient_show(
    gradient: Option<&RlGradient>,
    entry: *const c_void,
) -> RlStatus {
    in_frame(&"rl_gradient_show", |raster| {
        let (&RlGradient { stops, count, dithered }, entry) =
            (given(gradient)?, arguments::palette_entry(entry)?);
        let bad_stops =
            fault!(RlBadRange, "a gradient needs 1 to 256 stops, each below the one before");
        // SAFETY: the caller's promise.
        let stops =
            unsafe { array(stops, if matches!(count, 1..=256) { count as usize } else { 0 }) }?;
        let (Some(first), Some(last)) = (stops.first(), stops.last()) else {
            return Err(bad_stops);
        };
        if !stops.is_sorted_by(|above, below| above.line < below.line) {
            return Err(bad_stops);
        }
        let end = arguments::lines(first.line, last.line)?.end + 1;
        let rounding = if dithered == 0 { Rounding::Nearest } else { Rounding::Dithered };
        let target = match u8::try_from(entry) {
            Ok(entry) => Target::background_colour(entry),
            Err(_) => Target::sprite_colour(entry as u8),
        };
        let pair = |stop: &RlStop| (stop.line, Colour::from_bits(stop.colour));
        target.write(raster.table(), first.line..end, |mut cells| {
            for [above, below] in stops.array_windows() {
                cells.shade(pair(above), pair(below), rounding);
            }
            cells.set(last.line, pair(last).1);
        });
        Ok(())
    })
}
