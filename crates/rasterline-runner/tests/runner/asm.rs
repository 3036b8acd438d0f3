//! Just enough of an ARM assembler and linker. Its helpers use r0 and r1 as they please.

use rasterline_runner::{Emulator, Frame, Options, Rom};

pub const CARTRIDGE: u32 = 0x0800_0000;
pub const EWRAM: u32 = 0x0200_0000;
/// Code here takes one cycle a fetch, so that its timing can be worked out on paper.
pub const IWRAM: u32 = 0x0300_0000;
pub const DISPCNT: u32 = 0x0400_0000;
pub const DISPSTAT: u32 = 0x0400_0004;
pub const BG0HOFS: u32 = 0x0400_0010;
pub const KEYINPUT: u32 = 0x0400_0130;
pub const PALETTE: u32 = 0x0500_0000;
pub const VRAM: u32 = 0x0600_0000;
pub const OAM: u32 = 0x0700_0000;

/// DISPCNT's bit for the layer that has the [stripes](Asm::stripes).
pub const BG0: u32 = 0x100;
/// The cycle of a line on which a program that slept until then runs again.
pub const WAKE: u32 = 30;

pub const VBLANK: u32 = 1;
pub const HBLANK: u32 = 2;
const VCOUNT_MATCH: u32 = 4;
pub const FATAL: u32 = 0;
pub const ERROR: u32 = 1;
pub const INFO: u32 = 3;

pub struct Asm {
    base: u32,
    words: Vec<u32>,
    /// Each symbol's name, its address, and its ELF type and binding.
    symbols: Vec<(&'static str, u32, u32)>,
}

impl Asm {
    /// A program at `base`: a branch over an empty header, and then what is added.
    pub fn at(base: u32) -> Self {
        let mut words = vec![0; 48];
        words[0] = 0xEA00_002E;
        Self { base, words, symbols: Vec::new() }
    }

    pub fn here(&self) -> u32 {
        self.base + 4 * self.words.len() as u32
    }

    pub fn word(&mut self, word: u32) -> &mut Self {
        self.words.push(word);
        self
    }

    pub fn function(&mut self, name: &'static str) -> &mut Self {
        self.symbols.push((name, self.here(), 0x12));
        self
    }

    /// A variable of `size` bytes, which lasts until the next symbol.
    pub fn variable(&mut self, name: &'static str, size: u32) -> &mut Self {
        self.symbols.push((name, self.here(), 0x11));
        (0..size / 4).fold(self, |asm, _| asm.word(0))
    }

    /// One MOV and three ORRs.
    pub fn set(&mut self, register: u32, value: u32) -> &mut Self {
        self.word(0xE3A0_0000 | register << 12 | value & 0xFF);
        for byte in 1..4 {
            let operand = (16 - 4 * byte) << 8 | value >> (8 * byte) & 0xFF;
            self.word(0xE380_0000 | register << 16 | register << 12 | operand);
        }
        self
    }

    pub fn strh(&mut self, value: u32, address: u32) -> &mut Self {
        self.word(0xE1C0_00B0 | address << 16 | value << 12)
    }

    pub fn ldrh(&mut self, value: u32, address: u32) -> &mut Self {
        self.word(0xE1D0_00B0 | address << 16 | value << 12)
    }

    pub fn poke8(&mut self, address: u32, value: u32) -> &mut Self {
        self.set(0, address).set(1, value).word(0xE5C0_1000)
    }

    pub fn poke16(&mut self, address: u32, value: u32) -> &mut Self {
        self.set(0, address).set(1, value).strh(1, 0)
    }

    pub fn poke32(&mut self, address: u32, value: u32) -> &mut Self {
        self.set(0, address).set(1, value).word(0xE580_1000)
    }

    pub fn nops(&mut self, count: u32) -> &mut Self {
        (0..count).fold(self, |asm, _| asm.word(0xE1A0_0000))
    }

    /// A counted loop: four cycles a pass in IWRAM.
    pub fn work(&mut self, passes: u32) -> &mut Self {
        let top = self.set(0, passes).here();
        self.word(0xE250_0001).branch(0x1, top)
    }

    pub fn branch(&mut self, condition: u32, target: u32) -> &mut Self {
        let offset = target.wrapping_sub(self.here() + 8) >> 2 & 0xFF_FFFF;
        self.word(condition << 28 | 0x0A00_0000 | offset)
    }

    pub fn forever(&mut self, body: impl FnOnce(&mut Self) -> &mut Self) -> &mut Self {
        let top = self.here();
        body(self).branch(0xE, top)
    }

    pub fn stop(&mut self) -> &mut Self {
        self.forever(|asm| asm)
    }

    /// Spins until VCOUNT is `line`.
    pub fn poll(&mut self, line: u32) -> &mut Self {
        let top = self.set(0, DISPSTAT + 2).here();
        self.ldrh(1, 0).word(0xE351_0000 | line).branch(0x1, top)
    }

    /// Enables these video interrupts, and clears any that are pending.
    pub fn enable(&mut self, interrupts: u32, line: u32) -> &mut Self {
        self.poke16(DISPSTAT, line << 8 | interrupts << 3);
        self.poke32(0x0400_0200, 0xFFFF_0000 | interrupts)
    }

    /// Calls the BIOS's `Halt`. Only the BIOS can write to HALTCNT, on a console and in mGBA 0.10.4.
    pub fn halt(&mut self) -> &mut Self {
        self.word(0xEF02_0000)
    }

    /// Halts until `line` begins. The next instruction starts on cycle [`WAKE`].
    pub fn sleep_until(&mut self, line: u32) -> &mut Self {
        self.enable(VCOUNT_MATCH, line).halt()
    }

    /// Waits until a store that comes next would land on exactly this line and cycle. It needs code
    /// in IWRAM, where a store fetches for one cycle and writes on the next.
    pub fn before_store_on(&mut self, line: u32, cycle: u32) -> &mut Self {
        // `work` takes 2 cycles, and 4 for each pass.
        let delay = 1232 + cycle - 1 - WAKE - 2;
        self.sleep_until((line + 227) % 228).work(delay / 4).nops(delay % 4)
    }

    /// Stores a halfword on exactly this line and cycle, by way of r4 and r5.
    pub fn store_at(&mut self, line: u32, cycle: u32, address: u32, value: u32) -> &mut Self {
        self.set(4, address).set(5, value).before_store_on(line, cycle).strh(5, 4)
    }

    /// Fills BG0 with upright stripes: four pixels of colour 1, and four transparent ones.
    pub fn stripes(&mut self) -> &mut Self {
        self.poke16(DISPCNT + 8, 0x0800).poke16(PALETTE + 2, 0x03FF);
        (0..8).fold(self, |asm, row| asm.poke16(VRAM + 4 * row, 0x1111))
    }

    /// Ends forced blank, in VBlank.
    pub fn display(&mut self, control: u32) -> &mut Self {
        self.sleep_until(161).poke16(DISPCNT, control)
    }

    /// Starts DMA `channel`.
    pub fn dma(&mut self, channel: u32, source: u32, target: u32, control: u32) -> &mut Self {
        let registers = 0x0400_00B0 + 12 * channel;
        self.poke32(registers, source).poke32(registers + 4, target).poke32(registers + 8, control)
    }

    pub fn log(&mut self, level: u32, text: &str) -> &mut Self {
        self.poke16(0x04FF_F780, 0xC0DE);
        for (address, byte) in (0x04FF_F600..).zip(text.bytes()) {
            self.poke8(address, byte.into());
        }
        self.poke16(0x04FF_F700, 0x100 | level)
    }

    pub fn image(&self) -> Vec<u8> {
        bytes(&self.words)
    }

    /// An ELF file with one segment, one section of code, and its symbols.
    pub fn elf(&self) -> Vec<u8> {
        let (mut symbols, mut names) = (vec![0; 4], vec![0]);
        let ends = self.symbols.iter().skip(1).map(|next| next.1).chain([self.here()]);
        for (&(name, start, kind), end) in self.symbols.iter().zip(ends) {
            symbols.extend([names.len() as u32, start, end - start, 1 << 16 | kind]);
            names.extend(name.bytes().chain([0]));
        }
        let (base, size) = (self.base, self.here() - self.base);
        let (symbols_size, names_size) = (4 * symbols.len() as u32, names.len() as u32);
        let (code, sections) = (52 + 32 + 4 * 40, 52 + 32);
        let headers: [&[u32]; 7] = [
            &[0x464C_457F, 0x01_0101, 0, 0, 40 << 16 | 2, 1, base, 52, sections, 0],
            &[32 << 16 | 52, 40 << 16 | 1, 4],
            &[1, code, base, base, size, size, 5, 4],
            &[0; 10],
            &[0, 1, 6, base, code, size, 0, 0, 4, 0],
            &[0, 2, 0, 0, code + size, symbols_size, 3, 1, 4, 16],
            &[0, 3, 0, 0, code + size + symbols_size, names_size, 0, 0, 1, 0],
        ];
        [bytes(&headers.concat()), self.image(), bytes(&symbols), names].concat()
    }

    pub fn boot(&self, options: Options) -> Emulator {
        Emulator::new(&open(&self.elf()).unwrap(), options)
    }

    /// The report of frame `number`, with its writes.
    pub fn frame(&self, number: usize) -> Frame {
        frames(&mut self.boot(Options::new().writes(true)), number + 1).remove(number)
    }
}

fn bytes(words: &[u32]) -> Vec<u8> {
    words.iter().flat_map(|word| word.to_le_bytes()).collect()
}

pub fn open(bytes: &[u8]) -> Result<Rom, rasterline_runner::Error> {
    let file = tempfile::NamedTempFile::new().unwrap();
    std::fs::write(&file, bytes).unwrap();
    Rom::open(&file)
}

pub fn frames(gba: &mut Emulator, count: usize) -> Vec<Frame> {
    (0..count).map(|_| gba.run_frame()).collect()
}

/// Logs `Scene: One`, then shows the buttons: the backdrop's colour is KEYINPUT.
pub fn key_display() -> Asm {
    let mut asm = Asm::at(CARTRIDGE);
    asm.log(INFO, "Scene: One").display(0).set(4, KEYINPUT).set(5, PALETTE);
    asm.forever(|asm| asm.ldrh(6, 4).strh(6, 5).sleep_until(161));
    asm
}

/// Writes BG0HOFS early in line 50 of every frame, from the function `game::tear`.
pub fn tearing() -> Asm {
    let mut asm = Asm::at(IWRAM);
    asm.function("main").stripes().display(BG0).set(4, BG0HOFS).set(5, 9);
    asm.forever(|asm| {
        asm.sleep_until(50);
        // ADD r5, r5, #1: each write moves the stripes.
        asm.function("_ZN4game4tear17h0123456789abcdefE").strh(5, 4).word(0xE285_5001)
    });
    asm
}

/// A BIOS whose every call sets r7 to 1.
pub fn bios() -> Vec<u8> {
    // At 0x08: MOV r7, #1; MOVS pc, lr. At 0x18: SUBS pc, lr, #4.
    bytes(&[0, 0, 0xE3A0_7001, 0xE1B0_F00E, 0, 0, 0xE25E_F004])
}

/// Calls the BIOS, and logs `ours` if that is [`bios`].
pub fn logs_on_our_bios() -> Asm {
    let mut asm = Asm::at(CARTRIDGE);
    // SWI Sqrt; CMP r7, #1.
    let wait = asm.poke16(DISPCNT, 0).word(0xEF08_0000).word(0xE357_0001).here();
    asm.branch(0x1, wait).log(INFO, "ours").stop();
    asm
}
