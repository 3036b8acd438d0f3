//! What the report says held a handler up.

use serde_json::{Value, json};

use crate::{asm::*, workspace::Workspace};

const IE: u32 = 0x0400_0200;
const IME: u32 = 0x0400_0208;

/// An HBlank handler scrolls the stripes after `nops`. On line 50, the function `culprit` runs.
fn game(nops: u32, culprit: impl FnOnce(&mut Asm) -> &mut Asm) -> Workspace {
    let (mut asm, handler) = (Asm::at(IWRAM), IWRAM + 0x800);
    asm.function("main").stripes().display(BG0).poke32(0x0300_7FFC, handler).enable(HBLANK, 0);
    asm.poke16(IME, 1).forever(|asm| culprit(asm.poll(49).poll(50).function("culprit")));
    // ADD r7, r7, #1; and at the end BX lr.
    asm.nops((handler - asm.here()) / 4).function("handler").nops(nops).word(0xE287_7001);
    asm.set(0, BG0HOFS).strh(7, 0).poke16(IE + 2, HBLANK).word(0xE12F_FF1E);
    Workspace::with_rom(&asm.elf())
}

fn holdup(folder: &Workspace) -> Value {
    let report = folder.run("audit game.gba --frames 4 --json", 1, &[]);
    let report: Value = serde_json::from_str(&report).unwrap();
    let write = &report["late_writes"]["findings"][0]["worst"];
    assert_eq!(write["function"], "handler");
    write["held_up_by"].clone()
}

#[test]
fn a_dma_copy_is_named_with_its_length_and_its_function() {
    let folder = game(0, |asm| asm.dma(3, IWRAM, IWRAM + 0x4000, 0x8400_0000 | 700));
    let found = holdup(&folder);
    assert_eq!(json!([found["what"], found["function"]]), json!(["a DMA3 copy", "culprit"]));
    assert!(found["cycles"].as_u64().unwrap().abs_diff(2 + 2 * 700) <= 2, "{found}");
    let texts =
        ["in handler\n  held up by a DMA3 copy of 140", " cycles, started at 0x030", "in culprit"];
    folder.run("audit game.gba --frames 4", 1, &texts);
}

#[test]
fn a_masked_section_is_named_however_it_masks() {
    for folder in [
        game(0, |asm| asm.poke16(IME, 0).work(350).poke16(IME, 1)),
        game(0, |asm| asm.poke16(IE, 0).work(350).poke16(IE, HBLANK)),
        // MSR cpsr_c, with and without the bit that masks interrupts.
        game(0, |asm| asm.word(0xE321_F09F).work(350).word(0xE321_F01F)),
    ] {
        let found = holdup(&folder);
        assert_eq!(
            json!([found["what"], found["function"]]),
            json!(["a masked section", "culprit"])
        );
        assert!((1400..1420).contains(&found["cycles"].as_u64().unwrap()), "{found}");
    }
}

#[test]
fn a_handler_that_is_slow_by_itself_has_nothing_to_blame() {
    let folder = game(300, |asm| asm.poke16(IME, 0).work(20).poke16(IME, 1));
    assert_eq!(holdup(&folder), Value::Null);
    assert!(!folder.run("audit game.gba --frames 4", 1, &[]).contains("held up"));
}
