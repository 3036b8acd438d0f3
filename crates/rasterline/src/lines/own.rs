//! Running a game's own loop as ARM code from IWRAM.

/// Runs a closure as ARM code from IWRAM, where a loop is two to four times as fast.
///
/// What the compiler inlines into the closure goes with it, at 4 bytes of IWRAM an instruction. Any
/// other function is called where it is, and the runner's profile lists it: mark that `#[inline]`.
/// Make the closure `move`, so that its variables stay in registers. In a library, make each function
/// on the way to it generic or `#[inline]`, or a build without `lto` links it whether it is used or not.
///
/// ```
/// use rasterline::{Layer, LineTable, lines::in_iwram};
///
/// let (mut frame, scroll) = (LineTable::new(), Layer::new(0, (0, 0)).scroll_x());
/// scroll.write(&mut frame, 0..160, |mut cells| {
///     in_iwram(move || cells.fill_with(|line| line * line / 256));
/// });
/// assert_eq!(scroll.value(&frame, 32), Some(4));
/// ```
#[inline(always)]
pub fn in_iwram<R>(work: impl FnOnce() -> R) -> R {
    run::<Late, _, R>(work)
}

// Why `run` calls the closure in such a roundabout way: the closure is compiled as Thumb code, and
// LLVM inlines Thumb code into an ARM function only if it is marked `inline(always)`. It inlines
// such functions first of all, so everything that they call, even an iterator's `next`, would stay
// behind in the cartridge. `run` therefore calls `flattened` through a pointer whose value LLVM
// learns late, when it inlines `Late::point`. By then the closure and its callees have been inlined
// into `flattened`, and all move to IWRAM together. If a later compiler works differently, the
// closure still runs correctly, from the cartridge.

#[cfg_attr(target_os = "none", unsafe(link_section = ".iwram.rasterline.own_loops"))]
#[cfg_attr(target_os = "none", instruction_set(arm::a32))]
#[inline(never)]
fn run<P: Point, F: FnOnce() -> R, R>(work: F) -> R {
    let mut call: fn(F) -> R = |_| unreachable!();
    P::point(&mut call);
    call(work)
}

#[inline(always)]
fn flattened<F: FnOnce() -> R, R>(work: F) -> R {
    work()
}

/// Sets the pointer. It is a trait's method so that rustc's own inliner, which runs before LLVM's,
/// cannot see which function is called.
trait Point {
    fn point<F: FnOnce() -> R, R>(call: &mut fn(F) -> R);
}

struct Late;

impl Point for Late {
    #[cfg_attr(target_os = "none", instruction_set(arm::a32))]
    #[inline]
    fn point<F: FnOnce() -> R, R>(call: &mut fn(F) -> R) {
        *call = flattened;
    }
}
