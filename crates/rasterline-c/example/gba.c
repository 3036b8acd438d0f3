// What a game gets from libtonc or libgba. None of it knows of Rasterline.
#include "gba.h"

#include <stddef.h>

static void (*volatile handlers[II_MAX])(void);

// The BIOS calls this in IRQ mode, as ARM code.
__attribute__((target("arm"), section(".iwram"))) static void dispatch(void) {
    unsigned pending = REG_IE & REG_IF;
    REG_IF = pending;
    REG_IFBIOS |= pending;
    for (int index = 0; pending != 0; index++, pending >>= 1) {
        if (pending & 1 && handlers[index]) {
            handlers[index]();
        }
    }
}

void video_init(void) {
    REG_DISPCNT = DCNT_BLANK;
    for (int offset = 0x02; offset < 0x56; offset += 2) {
        if (offset != 0x06 && offset != 0x4E) {
            REG(offset) = 0;
        }
    }
}

void irq_init(void) {
    REG_IME = 0;
    REG_IE = 0;
    for (int index = 0; index < II_MAX; index++) {
        handlers[index] = 0;
    }
    REG_ISR_MAIN = dispatch;
    REG_IME = 1;
}

void irq_add(int index, void (*handler)(void)) {
    REG_IME = 0;
    handlers[index] = handler;
    if (index <= II_VCOUNT) {
        REG_DISPSTAT |= 8 << index;
    }
    REG_IE |= 1 << index;
    REG_IME = 1;
}

void VBlankIntrWait(void) {
    __asm__ volatile("swi 5" ::: "r0", "r1", "r2", "r3", "memory");
}

void print(const char *text) {
    volatile char *line = (volatile char *)0x04FFF600;
    REG(0xFFF780) = 0xC0DE;
    for (int index = 0; index < 255 && text[index]; index++) {
        line[index] = text[index];
    }
    REG(0xFFF700) = 0x103;
}

// The compiler may call this to copy a struct.
void *memcpy(void *to, const void *from, size_t bytes) {
    while (bytes--) {
        ((volatile char *)to)[bytes] = ((const char *)from)[bytes];
    }
    return to;
}
