// The little of the hardware that the example uses, under the names that libtonc gives it.
#ifndef GBA_H
#define GBA_H

#include <stdint.h>

#define REG(offset) (*(volatile uint16_t *)(0x04000000 + (offset)))
#define REG_DISPCNT REG(0x00)
#define REG_DISPSTAT REG(0x04)
#define REG_VCOUNT REG(0x06)
#define REG_BGCNT (&REG(0x08))
#define REG_BG0HOFS REG(0x10)
#define REG_BG0VOFS REG(0x12)
#define REG_BLDCNT REG(0x50)
#define REG_BLDY REG(0x54)
#define REG_KEYINPUT REG(0x130)
#define REG_IE REG(0x200)
#define REG_IF REG(0x202)
#define REG_IME REG(0x208)
#define REG_ISR_MAIN (*(void (*volatile *)(void))0x03007FFC)
#define REG_IFBIOS (*(volatile uint16_t *)0x03007FF8)

#define pal_bg_mem ((volatile uint16_t *)0x05000000)
#define vid_mem ((volatile uint16_t *)0x06000000)

#define DCNT_BG(bg) (0x100 << (bg))
#define DCNT_BLANK 0x80
#define BG_CBB(block) ((block) << 2)
#define BG_SBB(block) ((block) << 8)
#define BG_WRAP 0x2000
#define BG_SIZE(size) ((size) << 14)
#define BLD_BG0 1
#define BLD_BLACK 0xC0
#define RGB15(red, green, blue) ((red) | (green) << 5 | (blue) << 10)

enum { KEY_A = 1, KEY_RIGHT = 0x10, KEY_LEFT = 0x20 };
enum { II_VBLANK, II_HBLANK, II_VCOUNT, II_TIMER0, II_TIMER1, II_MAX = 14 };

// Blanks the screen, and clears what a flash cart's menu may have left in the video registers.
void video_init(void);
// Installs the dispatcher, with no handlers and every interrupt off.
void irq_init(void);
// Sets an interrupt's handler, which may be 0, and switches the interrupt on in IE and DISPSTAT.
void irq_add(int index, void (*handler)(void));
void VBlankIntrWait(void);
// Writes a line to mGBA's log.
void print(const char *text);

#endif
