//! Safe wrappers for `state.c`, which saves and loads the state of a core.

use super::{Core, Shim};

unsafe extern "C" {
    fn rl_state_size(shim: Shim) -> usize;
    fn rl_save_state(shim: Shim, state: *mut u64);
    fn rl_load_state(shim: Shim, state: *const u64) -> bool;
}

/// Words, and not bytes, so that it is aligned for the structures that it holds.
#[derive(Clone)]
pub struct CoreState(Vec<u64>);

impl Core {
    pub fn save_state(&self) -> CoreState {
        // SAFETY: the core is live, and the buffer has the size that the shim asks for.
        unsafe {
            let mut state = vec![0; rl_state_size(self.0).div_ceil(size_of::<u64>())];
            rl_save_state(self.0, state.as_mut_ptr());
            CoreState(state)
        }
    }

    /// Returns whether mGBA took the state.
    pub fn load_state(&mut self, state: &CoreState) -> bool {
        // SAFETY: the core is live, and only `save_state` makes a state. The shim keeps its own
        // pointers to the core, and every core has the same functions.
        unsafe { rl_load_state(self.0, state.0.as_ptr()) }
    }
}
