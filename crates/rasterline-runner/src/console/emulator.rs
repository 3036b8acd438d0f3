use super::{Options, junk, recorder::Recorder};
use crate::{
    frame::Frame,
    hardware::{FRAME_CYCLES, Keys, Screen},
    judge::Stack,
    mgba::{Core, flag},
    program::{Rom, Save},
};

const CYCLES_A_SECOND: u64 = 1 << 24;

/// A console running one program. The same calls always give the same frames.
pub struct Emulator {
    pub(super) core: Core,
    pub(super) rom: Rom,
    pub(super) recorder: Recorder,
    pub(super) keys: Keys,
}

impl Emulator {
    /// Powers on, at the program's first instruction.
    pub fn new(rom: &Rom, options: Options) -> Self {
        let mut core =
            Core::new(&rom.program.cartridge, rom.bios.as_ref().map_or(&[], |bios| &bios.0));
        if options.junk {
            junk::scatter(&mut core);
        }
        for (address, bytes) in &rom.program.ram {
            write(&mut core, *address, bytes);
        }
        if let Some(save) = &rom.save {
            core.load_save(save.bytes());
        }
        if let Some(statics) = &rom.program.statics {
            core.watch_stack(statics.end, statics.allocator.clone());
        }
        let stack = Stack::new(rom.program.statics.clone());
        let recorder = Recorder::new(options, core.start(rom.program.entry), stack);
        Self { core, rom: rom.clone(), recorder, keys: Keys::NONE }
    }

    /// Switches the console off and on. The cartridge keeps its save and its time, the buttons
    /// stay held, and frames go on being numbered from the first power-on.
    pub fn reset(&mut self) {
        let mut fresh = Self::new(&self.rom, self.recorder.options);
        fresh.core.copy_save(&self.core);
        fresh.recorder.follow(&self.recorder);
        *self = Self { keys: self.keys, ..fresh };
    }

    /// The program that it runs.
    pub fn rom(&self) -> &Rom {
        &self.rom
    }

    /// What the cartridge's save memory holds now. `None` if the program has not used any, and was
    /// not [started with a save](Rom::with_save).
    pub fn save(&self) -> Option<Save> {
        let loaded = self.rom.save.as_ref().map_or(0, |save| save.bytes().len());
        Save::from_bytes(self.core.save(loaded)).ok()
    }

    /// Holds exactly these buttons from now on.
    pub fn hold(&mut self, keys: Keys) {
        self.keys = keys;
    }

    /// Holds the program up for `cycles` when it next reads the buttons, as if its logic had been
    /// that much slower. Interrupts and DMA go on. This forces lag frames on any game.
    pub fn stall(&mut self, cycles: u32) {
        self.core.stall(cycles);
    }

    /// Runs one frame, and draws it.
    pub fn run_frame(&mut self) -> Frame {
        self.run(true)
    }

    /// Runs one frame faster, by leaving [`screen`](Self::screen) as it was. Its report is the same.
    pub fn run_frame_undrawn(&mut self) -> Frame {
        // `Frame::lines` has mGBA's affine origins, which it steps only as it draws.
        self.run(self.recorder.options.lines)
    }

    fn run(&mut self, draw: bool) -> Frame {
        let Options { slow_cart, audio, instructions, .. } = self.recorder.options;
        let flags = [
            (draw, flag::DRAW),
            (slow_cart, flag::SLOW),
            (audio, flag::AUDIO),
            (instructions, flag::STEPS),
        ];
        let flags = flags.iter().filter(|(on, _)| *on).map(|(_, flag)| flag).sum();
        let seconds = self.recorder.frame_number() * u64::from(FRAME_CYCLES) / CYCLES_A_SECOND;
        self.core.set_clock(self.rom.clock.saturating_add(seconds));
        self.recorder.begin_frame();
        self.core.run_frame(self.keys.bits(), flags, &mut self.recorder);
        self.recorder.end_frame()
    }

    /// The last picture drawn.
    pub fn screen(&self) -> Screen {
        Screen::from_rgb(self.core.pixels().iter().map(|pixel| {
            let [red, green, blue, _] = pixel.to_le_bytes();
            [red, green, blue]
        }))
    }

    /// Reads `length` bytes, without side effects. Write-only registers give their last value.
    pub fn read(&self, address: u32, length: usize) -> Vec<u8> {
        let byte = |address| self.core.read(address).to_le_bytes()[address as usize % 2];
        (0..length as u32).map(|offset| byte(address.wrapping_add(offset))).collect()
    }

    /// Reads a halfword.
    pub fn read_u16(&self, address: u32) -> u16 {
        let bytes = self.read(address, 2);
        u16::from_le_bytes([bytes[0], bytes[1]])
    }

    /// Reads a word.
    pub fn read_u32(&self, address: u32) -> u32 {
        u32::from(self.read_u16(address)) | u32::from(self.read_u16(address.wrapping_add(2))) << 16
    }

    /// Writes to RAM, video memory, registers or the cartridge. The audit does not see it.
    pub fn write(&mut self, address: u32, bytes: &[u8]) {
        write(&mut self.core, address, bytes);
    }

    /// Writes a word.
    pub fn write_u32(&mut self, address: u32, value: u32) {
        self.write(address, &value.to_le_bytes());
    }
}

/// Video memory takes only whole halfwords, so an odd byte at either end keeps its neighbour.
fn write(core: &mut Core, mut address: u32, mut bytes: &[u8]) {
    while !bytes.is_empty() {
        let skip = address as usize % 2;
        let (part, rest) = bytes.split_at(bytes.len().min(2 - skip));
        let mut halfword = core.read(address).to_le_bytes();
        halfword[skip..][..part.len()].copy_from_slice(part);
        core.write(address, u16::from_le_bytes(halfword));
        (address, bytes) = (address.wrapping_add(part.len() as u32), rest);
    }
}
