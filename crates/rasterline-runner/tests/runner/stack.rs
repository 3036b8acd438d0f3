//! A stack that runs into IWRAM's code and statics, and stacks that only seem to.

use serde_json::Value;

use crate::{asm::*, workspace::Workspace};

const SP: u32 = 13;
/// Where the BIOS leaves the stack.
const TOP: u32 = 0x0300_7F00;
/// PUSH {r0, r1}
const PUSH: u32 = 0xE92D_0003;
/// STR r0, [sp, #-4]!
const PUSH_ONE: u32 = 0xE52D_0004;
/// The statics are `TABLE`, `TASK` and `LAST`, which ends here.
const END: u32 = IWRAM + 0x1804;
const TASK_END: u32 = END - 8;

/// Shows a picture, and in frame 1 pushes two words and runs `body`.
fn program(body: impl FnOnce(&mut Asm) -> &mut Asm) -> Asm {
    let mut asm = Asm::at(IWRAM);
    body(asm.function("main").display(0).word(PUSH)).stop();
    let size = TASK_END - 0x400 - asm.here();
    asm.variable("TABLE", size).variable("TASK", 0x400).variable("LAST", 8);
    asm
}

/// What `profile` says was left, in a run that ends with `code`.
#[track_caller]
fn left(file: &[u8], code: i32) -> Option<i64> {
    let json =
        Workspace::with_rom(file).run("profile game.gba --frames 9 --skip 1 --json", code, &[]);
    serde_json::from_str::<Value>(&json).unwrap().get("stack_left").unwrap().as_i64()
}

#[test]
fn an_overflow_fails_every_command_and_says_where() {
    let asm = program(|asm| asm.set(SP, END - 0x600).word(PUSH).set(SP, TOP));
    let folder = Workspace::with_rom(&asm.elf());
    folder.write("a.script", "wait 5");
    let texts = ["stack reached 0x030011fc in frame 1", "statics end at 0x03001804", "`Vec`"];
    let script = "test --scripts a.script --no-audit --no-complaints";
    for command in ["audit --skip 3", "profile", "shot", "record", "test", script] {
        let (name, flags) = command.split_at(command.find(' ').unwrap_or(command.len()));
        folder.run(&format!("{name} game.gba{flags}"), 1, &texts);
    }
}

#[test]
fn the_last_byte_may_be_used_and_no_more() {
    for (push, size) in [(PUSH, 8), (PUSH_ONE, 4)] {
        let reach = |end: u32| program(|asm| asm.set(SP, end + size).word(push)).elf();
        assert_eq!(left(&reach(END), 0), Some(0));
        assert_eq!(left(&reach(END - 4), 1), Some(-4));
    }
}

#[test]
fn a_frame_may_be_so_large_that_it_passes_all_of_iwram() {
    let asm = program(|asm| asm.set(SP, IWRAM - 0x1000).word(PUSH));
    assert_eq!(left(&asm.elf(), 1), Some(-0x280C));
}

#[test]
fn a_stack_that_creeps_into_a_large_static_is_not_taken_to_live_there() {
    let asm = program(|asm| {
        let top = asm.set(2, (TOP - END) / 8 + 8).here();
        // SUBS r2, r2, #1.
        asm.word(PUSH).word(0xE252_2001).branch(0x1, top)
    });
    assert_eq!(left(&asm.elf(), 1), Some(-68));
}

#[test]
fn the_locals_of_a_thumb_function_count_though_it_calls_nothing() {
    // ADD r2, pc, #1; BX r2; then in Thumb STR r0, [sp, #4] and a branch to itself.
    let leaf = [0xE28F_2001, 0xE12F_FF12, 0xE7FE_9001];
    let asm = program(|asm| leaf.into_iter().fold(asm.set(SP, END - 0x200), Asm::word));
    assert_eq!(left(&asm.elf(), 1), Some(-0x200));
}

#[test]
fn other_stacks_and_other_uses_of_sp_are_no_overflow() {
    let untouched = Some(i64::from(TOP - 8 - END));
    // MSR cpsr_c, for FIQ mode.
    let fiq = program(|asm| asm.word(0xE321_F0D1).set(SP, END - 0x600).word(PUSH));
    let ewram = program(|asm| asm.set(SP, EWRAM + 0x1000).word(PUSH));
    // STMIA sp!, {r0, r1}; STR r0, [sp, #4].
    let pointer = program(|asm| asm.set(SP, END - 0x600).word(0xE8AD_0003).word(0xE58D_0004));
    let task = |depth| program(|asm| asm.set(SP, TASK_END).word(PUSH).set(SP, depth).word(PUSH));
    for asm in [fiq, ewram, pointer, task(TASK_END - 0x3F8)] {
        assert_eq!(left(&asm.elf(), 0), untouched);
    }
    // A task's stack can overflow too.
    left(&task(TASK_END - 0x600).elf(), 1);

    let mut moved_at_boot = Asm::at(IWRAM);
    moved_at_boot.set(SP, IWRAM + 0x80).word(PUSH).display(0).stop();
    assert_eq!(left(&moved_at_boot.elf(), 0), None);
}

#[test]
fn the_profile_gives_the_room_left_since_power_on_if_the_file_has_sections() {
    let mut asm = Asm::at(CARTRIDGE);
    asm.set(SP, IWRAM + 108).word(PUSH).set(SP, TOP).display(0).word(PUSH).stop();
    let folder = Workspace::with_rom(&asm.elf());
    folder.run("profile game.gba --frames 9 --skip 5", 0, &["stack: 100 bytes were left"]);
    assert_eq!(left(&asm.image(), 0), None);
}

#[test]
fn a_heap_above_the_statics_takes_its_share_and_can_be_overrun() {
    // A buffer of 4 KiB, which DMA fills with zeros from the program's header.
    let heap_end = END + 0x1000;
    let reach = |end: u32| {
        program(|asm| {
            asm.dma(3, IWRAM + 4, END, 0x8500_0400).nops(3).set(SP, end + 8).word(PUSH).set(SP, TOP)
        })
        .elf()
    };
    assert_eq!([left(&reach(heap_end + 100), 0), left(&reach(heap_end), 0)], [Some(100), Some(0)]);
    Workspace::with_rom(&reach(heap_end - 4)).run(
        "audit game.gba",
        1,
        &["heap of 4096 bytes", "ran 4 bytes"],
    );

    // A heap may grow into room that the stack has given back.
    let later = program(|asm| {
        asm.set(SP, END + 0x808).word(PUSH).set(SP, TOP).poke32(heap_end, 1).word(PUSH)
    });
    assert_eq!(left(&later.elf(), 0), Some(0x800));
}

#[test]
fn a_wipe_of_iwram_is_no_heap() {
    for (start, end) in [(END, TOP - 0x100), (END - 4, END + 0x4000)] {
        let wipe = program(|asm| {
            asm.dma(3, IWRAM + 4, start, 0x8500_0000 | ((end - start) / 4))
                .nops(3)
                .set(SP, END + 108)
                .word(PUSH)
        });
        assert_eq!(left(&wipe.elf(), 0), Some(100));
    }
}

#[test]
fn agbs_allocator_says_where_its_heap_ends_though_nothing_is_stored_there() {
    let (allocator, statics_end) = (IWRAM + 0x800, IWRAM + 0x810);
    let allocates = |end: u32| {
        let mut asm = Asm::at(IWRAM);
        asm.function("main").display(0).set(SP, TOP - 0x1000).word(PUSH);
        asm.poke32(allocator, CARTRIDGE).poke32(allocator + 8, end).poke32(EWRAM, 0).stop();
        asm.nops((allocator - asm.here()) / 4)
            .variable("_ZN3agb9agb_alloc13__IWRAM_ALLOC17h0123456789abcdefE", 16);
        asm.elf()
    };
    assert_eq!(left(&allocates(statics_end + 0x100), 0), Some((TOP - 0x1108 - statics_end).into()));
    assert_eq!(left(&allocates(TOP - 0x800), 1), Some(-0x808));
}
