//! The transition.

use core::{ffi::c_int, mem::MaybeUninit};

use rasterline::{
    Colour, Layer, Layers, Span, Target, Window,
    effects::{Cover, Transition},
    fixnum::{Num, vec2},
};

use crate::{
    arguments::{self, given},
    engine::in_frame,
    status::{Fault, Outcome, RlStatus, call, fault},
};

/// A transition's progress when the picture is wholly hidden.
pub const RL_COVERED: c_int = 0x10000;

/// A transition's cover: black. It takes BLDCNT and BLDY, so neither the game nor an effect may blend.
pub const RL_COVER_BLACK: c_int = 0;
/// A transition's cover: white, likewise.
pub const RL_COVER_WHITE: c_int = 1;
/// A transition's cover: the backdrop, which is given the colour `cover_with`. It cannot fade.
pub const RL_COVER_BACKDROP: c_int = 2;
/// A transition's cover: background `cover_with`, which the game has filled and switched on. It shows
/// only where the picture is covered, so show the transition in every frame.
pub const RL_COVER_BACKGROUND: c_int = 3;

/// One of the kinds of transition below. A game links only those that it names.
pub struct RlTransitionKind {
    /// By this a kind is told from what an uninitialised struct points at.
    seal: u32,
    preset: Transition,
}

const SEAL: u32 = 0x524C_544B;

const fn kind(preset: Transition) -> RlTransitionKind {
    RlTransitionKind { seal: SEAL, preset }
}

/// A circle shrinks to the centre.
#[unsafe(no_mangle)]
pub static RL_IRIS: RlTransitionKind = kind(Transition::IRIS);
/// A diamond shrinks to the centre.
#[unsafe(no_mangle)]
pub static RL_DIAMOND: RlTransitionKind = kind(Transition::DIAMOND);
/// The screen's rectangle shrinks to the centre.
#[unsafe(no_mangle)]
pub static RL_BOX: RlTransitionKind = kind(Transition::BOX);
/// A hand sweeps once round the centre. It takes both windows.
#[unsafe(no_mangle)]
pub static RL_CLOCK: RlTransitionKind = kind(Transition::CLOCK);
/// A straight edge crosses the screen at an `angle`.
#[unsafe(no_mangle)]
pub static RL_WIPE: RlTransitionKind = kind(Transition::WIPE);
/// A wipe whose edge is a sine wave.
#[unsafe(no_mangle)]
pub static RL_WAVY_WIPE: RlTransitionKind = kind(Transition::WAVY_WIPE);
/// A wipe whose edge has the teeth of a saw.
#[unsafe(no_mangle)]
pub static RL_TOOTHED_WIPE: RlTransitionKind = kind(Transition::TOOTHED_WIPE);
/// Every band closes from its top. With a `stagger` they close one after another.
#[unsafe(no_mangle)]
pub static RL_BLINDS: RlTransitionKind = kind(Transition::BLINDS);
/// Bands slide off to the left and the right in turn, and take the `moved` backgrounds with them.
#[unsafe(no_mangle)]
pub static RL_SLICES: RlTransitionKind = kind(Transition::SLICES);
/// The picture fades.
#[unsafe(no_mangle)]
pub static RL_FADE: RlTransitionKind = kind(Transition::FADE);
/// The picture fades, while a wave swells on the `moved` backgrounds.
#[unsafe(no_mangle)]
pub static RL_RIPPLE: RlTransitionKind = kind(Transition::RIPPLE);
/// The picture fades, while a mosaic grows on the `moved` backgrounds.
#[unsafe(no_mangle)]
pub static RL_PIXELATE: RlTransitionKind = kind(Transition::PIXELATE);
/// The `moved` backgrounds are squeezed to a line through the centre, which then shrinks to a dot.
#[unsafe(no_mangle)]
pub static RL_SWITCH_OFF: RlTransitionKind = kind(Transition::SWITCH_OFF);

/// Covers the whole picture, sprites included, and uncovers it again. The game's own effects keep running
/// beneath it, and it switches on the windows and blending that it needs.
#[repr(C)]
pub struct RlTransition {
    /// Its kind, such as &RL_IRIS.
    pub kind: *const RlTransitionKind,
    /// Set this to 1 to cover the picture, and to 0 to uncover it.
    pub covering: c_int,
    /// From 0, where the picture is untouched, to RL_COVERED, where the game can change it unseen.
    pub progress: c_int,
    /// The frames that it takes each way, clamped to 1 to 16,384. It starts as 32.
    pub duration: c_int,
    /// What hides the picture. It starts as RL_COVER_BLACK.
    pub cover: c_int,
    /// The cover's colour or background, if it has one.
    pub cover_with: c_int,
    /// The layers that stay in view over the cover: bits 0 to 3 for the backgrounds, and 4 for sprites.
    pub spared: c_int,
    /// The plain backgrounds that some kinds move, as bits 0 to 3. State their scrolls first.
    pub moved: c_int,
    /// The column of the point that a shape shrinks to. It starts as 120.
    pub centre_x: c_int,
    /// That point's line. It starts as 80.
    pub centre_y: c_int,
    /// The way that a wipe travels, clockwise from the right.
    pub angle: c_int,
    /// The lines in a blind, a slice, a tooth or a wave, clamped to 1 to 160.
    pub band: c_int,
    /// How many pixels a tooth or a wave reaches, or how wide the mosaic grows, clamped to 0 to 60.
    pub depth: c_int,
    /// How many lines each blind lags behind the one above it.
    pub stagger: c_int,
    /// Its first line, to spare a status bar. It starts as 0.
    pub top: c_int,
    /// The line after its last. It starts as 160.
    pub bottom: c_int,
}

/// # Safety
/// `kind` must be null, or lead to readable memory.
unsafe fn preset(kind: *const RlTransitionKind) -> Outcome<Transition> {
    // SAFETY: the caller's promise, and then the seal's.
    unsafe {
        match !kind.is_null() && kind.is_aligned() && (&raw const (*kind).seal).read() == SEAL {
            true => Ok((*kind).preset),
            false => Err(fault!(RlBadPointer, "the kind is not one such as &RL_IRIS")),
        }
    }
}

impl RlTransition {
    fn keep_time(&self, transition: &mut Transition) {
        transition.progress = Num::from_raw(self.progress);
        transition.duration = self.duration.max(1) as u32;
        if self.covering != 0 {
            transition.cover();
        }
    }

    fn cover(&self) -> Outcome<Cover> {
        Ok(match self.cover {
            RL_COVER_BLACK => Cover::Black,
            RL_COVER_WHITE => Cover::White,
            RL_COVER_BACKDROP => Cover::Backdrop(Colour::from_bits(self.cover_with as u16)),
            RL_COVER_BACKGROUND => {
                Cover::Background(Layer::new(arguments::background(self.cover_with)?, (0, 0)))
            }
            _ => return Err(fault!(RlBadRange, "the cover is not one such as RL_COVER_BLACK")),
        })
    }

    fn spared(&self) -> Layers {
        let all = [Layers::BG0, Layers::BG1, Layers::BG2, Layers::BG3, Layers::SPRITES];
        let spared = all.into_iter().zip(0..).filter(|(_, bit)| self.spared >> bit & 1 != 0);
        spared.fold(Layers::NONE, |layers, (layer, _)| layers | layer)
    }
}

/// Sets up a transition that rests, and shows nothing, until `covering` is set.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn rl_transition_init(
    transition: Option<&mut MaybeUninit<RlTransition>>,
    kind: *const RlTransitionKind,
) -> RlStatus {
    call(&"rl_transition_init", || {
        // SAFETY: the caller's promise.
        let Transition { duration, centre, band, depth, stagger, .. } = unsafe { preset(kind) }?;
        given(transition)?.write(RlTransition {
            kind,
            covering: 0,
            progress: 0,
            duration: duration as c_int,
            cover: RL_COVER_BLACK,
            cover_with: 0,
            spared: 0,
            moved: 0,
            centre_x: centre.x,
            centre_y: centre.y,
            angle: 0,
            band,
            depth,
            stagger,
            top: 0,
            bottom: 160,
        });
        Ok(())
    })
}

/// Lets some frames pass.
#[unsafe(no_mangle)]
pub extern "C" fn rl_transition_advance(
    transition: Option<&mut RlTransition>,
    frames: c_int,
) -> RlStatus {
    call(&"rl_transition_advance", || {
        let (transition, mut clock) = (given(transition)?, Transition::new(|_, _| ()));
        transition.keep_time(&mut clock);
        clock.advance(arguments::frames(frames)?);
        transition.progress = clock.progress.to_raw();
        Ok(())
    })
}

/// Lays it over all that the frame shows so far, so call it last. The game may have one window of its own
/// on, whose WINxH and WINxV it must state. Afterwards those, MOSAIC and BLDY may be 0 unless stated.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn rl_transition_show(transition: Option<&RlTransition>) -> RlStatus {
    in_frame(&"rl_transition_show", |raster| {
        let it = given(transition)?;
        // SAFETY: the caller's promise.
        let mut shown = unsafe { preset(it.kind) }?.on(arguments::lines(it.top, it.bottom)?);
        it.keep_time(&mut shown);
        (shown.cover, shown.spared) = (it.cover()?, it.spared());
        (shown.centre, shown.angle) = (vec2(it.centre_x, it.centre_y), Num::from_raw(it.angle));
        (shown.band, shown.depth, shown.stagger) = (it.band, it.depth, it.stagger);

        let (mut layers, mut count) = ([Layer::new(0, (0, 0)); 4], 0);
        for bg in (0..4).filter(|bg| it.moved >> bg & 1 != 0) {
            layers[count] = arguments::layer(raster, bg)?;
            count += 1;
        }
        let (setup, was_refused) = (raster.setup(), raster.refusal().is_err());
        shown.show_over(raster.table(), &setup, &layers[..count]);
        let Some(error) = raster.refusal().err().filter(|_| !was_refused) else { return Ok(()) };
        let is_unknown = |window: Window| {
            error.register() == Target::window_columns(window, Span::EMPTY).register()
                && setup.windows[window as usize].is_some_and(|pane| pane.area.is_none())
        };
        Err(match Fault::from(error) {
            _ if is_unknown(Window::W0) || is_unknown(Window::W1) => fault!(
                RlNotStated,
                "the game has this window on, so state its WINxH and WINxV first, with rl_set"
            ),
            fault if fault.status() != RlStatus::RlConflict => fault,
            _ => fault!(
                RlConflict,
                "the game or an effect has it too. Beside blending or a coloured backdrop, use a shape \
                 with RL_COVER_BACKGROUND. Beside two windows, use RL_FADE"
            ),
        }
        .on(error.register()))
    })
}
