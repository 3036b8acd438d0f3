//! Reads agb's allocators out of a running program, by the symbols of its ELF file.

use std::{iter, ops::Range};

use rasterline_runner::Emulator;

const TILE_MEMORY: Range<u32> = 0x0600_0000..0x0600_8000;
const FAST_HEAP: &str = "agb::agb_alloc::__IWRAM_ALLOC";
const SPRITES: &str = "agb::display::object::sprites::sprite_allocator";

/// What is free in video memory and in IWRAM. The heap in EWRAM is [`Blocks::of_heap`].
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Allocators {
    /// The memory for maps.
    pub maps: Blocks,
    /// The addresses of the free pairs of background tiles, in order.
    pub tiles: Vec<u32>,
    /// The memory for sprites.
    pub sprites: Blocks,
    /// A bit for each sprite palette that is in use.
    pub sprite_palettes: u16,
    /// The heap in IWRAM, if the program has one.
    pub fast_heap: Option<Blocks>,
}

/// The state of one of agb's block allocators.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Blocks {
    /// Where the memory that was never used begins, or 0 if none has been used.
    pub unused_from: u32,
    /// The address and size of each freed block.
    pub free: Vec<(u32, u32)>,
}

impl Allocators {
    /// Reads them as they are now.
    pub fn of(gba: &Emulator) -> Self {
        // A free tile begins with the address of the next.
        let lists = words(gba, "agb::display::tiled::vram_manager::VRAM_MANAGER");
        let list = |head| iter::successors(Some(head), |&tile| Some(gba.read_u32(tile)));
        let mut tiles: Vec<_> = lists
            .flat_map(|head| list(head).take_while(|tile| TILE_MEMORY.contains(tile)).take(512))
            .collect();
        tiles.sort_unstable();
        tiles.dedup();
        let palettes = place(gba, &format!("{SPRITES}::palette::PALETTE_ALLOCATOR"));
        Self {
            maps: Blocks::of(gba, "agb::display::tiled::SCREENBLOCK_ALLOCATOR"),
            tiles,
            sprites: Blocks::of(gba, &format!("{SPRITES}::sprite::SPRITE_ALLOCATOR")),
            sprite_palettes: gba.read_u16(palettes.start),
            fast_heap: gba.rom().symbol(FAST_HEAP).map(|_| Blocks::of(gba, FAST_HEAP)),
        }
    }
}

impl Blocks {
    /// Reads the heap in EWRAM.
    pub fn of_heap(gba: &Emulator) -> Self {
        Self::of(gba, "agb::agb_alloc::GLOBAL_ALLOC")
    }

    /// The compiler chooses the order of agb's fields, so they are told apart by their values.
    fn of(gba: &Emulator, name: &str) -> Self {
        // Beside two pointers to Thumb functions, which are odd, it has two into its memory.
        let pointers = Vec::from_iter(words(gba, name).filter(|word| word % 2 == 0));
        let [a, b] = pointers[..] else { panic!("{name} is not as agb 0.25 has it") };
        let (mut block, mut free) = (a.min(b), Vec::new());
        // The limit ends a list that the program was just changing.
        while block != 0 && free.len() < 4096 {
            let mut header = [gba.read_u32(block), gba.read_u32(block.wrapping_add(4))];
            header.sort_by_key(|word| !(1..=0x4_0000).contains(word));
            free.push((block, header[0]));
            block = header[1];
        }
        Self { unused_from: a.max(b), free }
    }

    /// The bytes of all freed blocks.
    pub fn total(&self) -> u32 {
        self.free.iter().map(|&(_, size)| size).sum()
    }

    /// The bytes of the largest freed block.
    pub fn largest(&self) -> u32 {
        self.free.iter().map(|&(_, size)| size).max().unwrap_or(0)
    }
}

fn place(gba: &Emulator, name: &str) -> Range<u32> {
    // The optimiser names a static after its field, if it has only one.
    let symbol = gba.rom().symbol(name).or(gba.rom().symbol(&format!("{name}.0")));
    let symbol = symbol.unwrap_or_else(|| panic!("the program has no {name}"));
    symbol.address..symbol.address + symbol.size
}

fn words<'a>(gba: &'a Emulator, name: &str) -> impl Iterator<Item = u32> + use<'a> {
    place(gba, name).step_by(4).map(|address| gba.read_u32(address))
}
