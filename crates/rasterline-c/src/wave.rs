//! The wave.

use core::{
    ffi::{c_int, c_void},
    mem::MaybeUninit,
};

use rasterline::{effects::Wave, fixnum::Num};

use crate::{
    arguments::{self, given},
    engine::in_frame,
    status::{Outcome, RlStatus, call, fault},
};

/// A sine wave on a scroll register. A line's offset is amplitude * sin(phase + step * line).
#[repr(C)]
pub struct RlWave {
    /// The largest offset in pixels, 24.8. It acts in steps of a quarter.
    pub amplitude: c_int,
    /// The angle from one line to the next: RL_TURN / the wavelength.
    pub step: c_int,
    /// The angle at line 0.
    pub phase: c_int,
    /// What each frame adds to the phase. It starts as RL_TURN / 64.
    pub speed: c_int,
    /// Its first line. It starts as 0.
    pub top: c_int,
    /// The line after its last. It starts as 160.
    pub bottom: c_int,
    /// Unless this is 0, the wave is added to other effects on the same lines, and does not conflict.
    pub summed: c_int,
}

impl RlWave {
    #[inline]
    fn wave(&self) -> Outcome<Wave> {
        let mut wave = Wave::new(0, 1).on(arguments::lines(self.top, self.bottom)?);
        wave.amplitude = Num::from_raw(self.amplitude);
        [wave.step, wave.phase] = [self.step, self.phase].map(Num::from_raw);
        Ok(wave)
    }
}

/// Sets up a wave of `amplitude` whole pixels, up to 512 either way, that repeats every `wavelength` lines.
#[unsafe(no_mangle)]
pub extern "C" fn rl_wave_init(
    wave: Option<&mut MaybeUninit<RlWave>>,
    amplitude: c_int,
    wavelength: c_int,
) -> RlStatus {
    call(&"rl_wave_init", || {
        if !(-512..=512).contains(&amplitude) || wavelength < 1 {
            return Err(fault!(
                RlBadRange,
                "the amplitude must be within 512 pixels, and the wavelength 1 or more"
            ));
        }
        let Wave { amplitude, step, phase, speed, .. } = Wave::new(amplitude, wavelength);
        let [step, phase, speed] = [step, phase, speed].map(Num::to_raw);
        let amplitude = amplitude.to_raw();
        given(wave)?.write(RlWave {
            amplitude,
            step,
            phase,
            speed,
            top: 0,
            bottom: 160,
            summed: 0,
        });
        Ok(())
    })
}

/// Lets some frames pass.
#[unsafe(no_mangle)]
pub extern "C" fn rl_wave_advance(wave: Option<&mut RlWave>, frames: c_int) -> RlStatus {
    call(&"rl_wave_advance", || {
        let wave = given(wave)?;
        wave.phase = arguments::turned(wave.phase, wave.speed, frames)?;
        Ok(())
    })
}

/// Shows it on a scroll register, such as &REG_BG0HOFS, for this frame.
#[unsafe(no_mangle)]
pub extern "C" fn rl_wave_show(wave: Option<&RlWave>, reg: *const c_void) -> RlStatus {
    in_frame(&"rl_wave_show", |raster| {
        let (wave, scroll) = (given(wave)?, arguments::scroll(raster, reg)?);
        wave.wave()?.show(raster.table(), if wave.summed == 0 { scroll } else { scroll.summed() });
        Ok(())
    })
}

/// Gives the wave's offset on a line, or 0 outside its lines. A sprite follows by subtracting it.
#[unsafe(no_mangle)]
pub extern "C" fn rl_wave_offset_at(
    wave: Option<&RlWave>,
    line: c_int,
    offset: Option<&mut MaybeUninit<c_int>>,
) -> RlStatus {
    call(&"rl_wave_offset_at", || {
        given(offset)?.write(given(wave)?.wave()?.offset_at(line));
        Ok(())
    })
}
