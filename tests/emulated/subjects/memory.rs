//! IWRAM: statics, then the mixer's heap, and the stack coming down from the top. Nothing on a
//! console stops the stack from running into the heap.

use rasterline_emulated::{CHANGE_FRAMES, Console, PLACES, roms};
use rasterline_runner::{Keys, Options};

const STACK_TOP: u32 = 0x0300_7F00;
const PAINT: u8 = 0xA5;
/// Room for a deeper call than this play reaches, with an interrupt on top of it.
const LEAST_FREE: usize = 512;

#[test]
fn the_stack_stays_clear_of_the_heap_in_every_scene() {
    let rom = roms::cartridge();
    let heap = rom.symbol("__iwram_end").expect("agb's linker script names it").address;
    let length = (STACK_TOP - heap) as usize;
    let mut console = Console::boot(&rom, Options::new());
    console.emulator().write(heap, &vec![PAINT; length]);
    console.wait(CHANGE_FRAMES);

    // The mixer fills all that it allocates. A stack frame has holes, so only this gap counts.
    let is_painted = |bytes: &[u8]| bytes.iter().all(|&byte| byte == PAINT);
    let gap = console.read(heap, length).windows(16).position(is_painted).expect("no room at boot");
    let free = |console: &Console| {
        console.read(heap, length)[gap..].iter().take_while(|&&byte| byte == PAINT).count()
    };

    for (scene, variants) in PLACES {
        for variant in 0..variants {
            console.hold(Keys::A | Keys::UP | Keys::RIGHT);
            console.wait(20);
            for keys in [Keys::SELECT, Keys::UP, Keys::RIGHT, Keys::SELECT] {
                console.press(keys);
                console.wait(12);
            }
            let free = free(&console);
            println!("up to {scene} {variant}: {free} bytes free");
            assert!(free >= LEAST_FREE, "{scene} {variant} leaves {free} bytes above the heap");
            console.change(if variant + 1 < variants { Keys::START } else { Keys::R });
        }
    }
}

/// The engine's tables are 31 KiB of zeros, and must not be stored in the cartridge.
#[test]
fn slow_the_engines_tables_take_no_room_in_the_cartridge() {
    let image = std::fs::read(roms::in_repository("target/bench/empty.gba")).unwrap();
    let zeros = image.split(|&byte| byte != 0).map(<[u8]>::len).max();
    assert!(zeros < Some(2 << 10) && image.len() < 40 << 10, "{zeros:?} of {} bytes", image.len());
}
