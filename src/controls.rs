//! Turns each frame's buttons into commands, presses for the panel, and the scene's input.

use agb::input::{Button, ButtonController, ButtonState};

/// Frames that the pad is held before it repeats, and between repeats.
const REPEAT_DELAY: u32 = 20;
const REPEAT_PERIOD: u32 = 4;

const PAD: [Button; 4] = [Button::Up, Button::Down, Button::Left, Button::Right];
const SCENE_BUTTONS: [Button; 6] =
    [Button::Up, Button::Down, Button::Left, Button::Right, Button::A, Button::B];

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Event {
    Go(Command),
    Panel(Press),
}

/// A change of scene or variant.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Command {
    PreviousScene,
    NextScene,
    NextVariant,
    Restart,
}

/// A press of Select or the pad.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Press {
    pub button: Button,
    /// Whether it comes from holding the button down.
    pub repeated: bool,
}

pub struct Controls {
    buttons: ButtonController,
    held: ButtonState,
    /// Frames since `held` changed.
    held_for: u32,
    /// Every button that has been down since the scene last read its input.
    unread: ButtonState,
    /// From a restart until its buttons are all up again.
    restarting: bool,
    scene: ButtonController,
}

impl Controls {
    pub fn new() -> Self {
        let mut released = ButtonController::new();
        released.update_with_state(ButtonState::empty());
        Self {
            buttons: released.clone(),
            held: ButtonState::empty(),
            held_for: 0,
            unread: ButtonState::empty(),
            restarting: false,
            scene: released,
        }
    }

    /// Takes one video frame's buttons, and reports what they ask for.
    pub fn frame(&mut self, held: ButtonState, mut report: impl FnMut(Event)) {
        self.held_for = if held == self.held { self.held_for.saturating_add(1) } else { 0 };
        self.held = held;
        self.buttons.update_with_state(held);

        let restart = Button::A | Button::B | Button::Start | Button::Select;
        if held.all_pressed(restart) && !self.restarting {
            self.restarting = true;
            report(Event::Go(Command::Restart));
        }
        self.restarting &= held.any_pressed(restart);
        if self.restarting {
            return;
        }

        self.unread = self.unread | held;
        if self.held_for == 0 {
            self.report_presses(&mut report);
        } else if self.held_for >= REPEAT_DELAY && self.held_for.is_multiple_of(REPEAT_PERIOD) {
            for button in PAD.into_iter().filter(|&button| held.is_pressed(button)) {
                report(Event::Panel(Press { button, repeated: true }));
            }
        }
    }

    fn report_presses(&self, report: &mut impl FnMut(Event)) {
        let commands = [
            (Button::L, Command::PreviousScene),
            (Button::R, Command::NextScene),
            (Button::Start, Command::NextVariant),
        ];
        for (button, command) in commands {
            if self.buttons.is_just_pressed(button) {
                report(Event::Go(command));
            }
        }
        for &button in [Button::Select].iter().chain(&PAD) {
            if self.buttons.is_just_pressed(button) {
                report(Event::Panel(Press { button, repeated: false }));
            }
        }
    }

    /// Forgets the taps that no scene has read, so that the next scene starts without them.
    pub fn forget_taps(&mut self) {
        self.unread = if self.restarting { ButtonState::empty() } else { self.held };
    }

    /// The scene's input for its next update. It includes a tap that began and ended within a lag.
    pub fn scene_input(&mut self, scene_has_buttons: bool) -> &ButtonController {
        let unread = core::mem::replace(&mut self.unread, ButtonState::empty());
        let mut down = ButtonState::empty();
        if scene_has_buttons {
            for &button in SCENE_BUTTONS.iter().filter(|&&button| unread.is_pressed(button)) {
                down = down | button;
            }
        }
        self.scene.update_with_state(down);
        &self.scene
    }
}

#[cfg(test)]
mod tests {
    use alloc::vec::Vec;

    use agb::Gba;

    use super::*;

    fn hold(controls: &mut Controls, buttons: impl Into<ButtonState>, frames: u32) -> Vec<Event> {
        let (buttons, mut events) = (buttons.into(), Vec::new());
        for _ in 0..frames {
            controls.frame(buttons, |event| events.push(event));
        }
        events
    }

    #[test_case]
    fn a_held_shoulder_button_takes_one_step(_: &mut Gba) {
        assert_eq!(hold(&mut Controls::new(), Button::R, 200), [Event::Go(Command::NextScene)]);
    }

    #[test_case]
    fn the_pad_repeats_after_a_delay(_: &mut Gba) {
        let press = |repeated| Event::Panel(Press { button: Button::Left, repeated });
        let mut controls = Controls::new();
        assert_eq!(hold(&mut controls, Button::Left, REPEAT_DELAY), [press(false)]);
        assert_eq!(hold(&mut controls, Button::Left, 3 * REPEAT_PERIOD), [press(true); 3]);
    }

    #[test_case]
    fn a_restart_swallows_its_buttons(_: &mut Gba) {
        let mut controls = Controls::new();
        let all = Button::A | Button::B | Button::Start | Button::Select;
        assert_eq!(hold(&mut controls, all, 60), [Event::Go(Command::Restart)]);
        assert_eq!(hold(&mut controls, Button::A | Button::Start, 1), []);
        assert!(!controls.scene_input(true).is_pressed(Button::A));
    }

    #[test_case]
    fn a_tap_within_a_lag_reaches_the_scene(_: &mut Gba) {
        let mut controls = Controls::new();
        hold(&mut controls, Button::B | Button::L, 1);
        hold(&mut controls, ButtonState::empty(), 1);
        let input = controls.scene_input(true);
        assert!(input.is_just_pressed(Button::B) && !input.is_pressed(Button::L));
    }
}
