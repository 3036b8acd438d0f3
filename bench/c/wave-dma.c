// The twin in C of `wave-dma`: a moving sine wave on one scroll register, on 160 lines.
#include "gba.h"
#include "rasterline.h"

int main(void) {
    video_init();
    irq_init();
    irq_add(II_VBLANK, 0);
    // Upright bars, which show a wave plainly.
    for (int index = 0; index < 0x400; index++) {
        vid_mem[index] = index < 16 ? 0 : 0x1111;
        vid_mem[0x400 + index] = index % 4 == 0;
    }
    pal_bg_mem[0] = RGB15(0, 0, 0);
    pal_bg_mem[1] = RGB15(31, 31, 31);
    REG_BGCNT[0] = BG_SBB(1);
    VBlankIntrWait();
    REG_DISPCNT = DCNT_BG(0);

    RlWave wave;
    rl_start();
    rl_wave_init(&wave, 12, 64);
    for (;;) {
        rl_begin();
        rl_scroll(0, 0, 0);
        rl_wave_show(&wave, &REG_BG0HOFS);
        rl_commit();
        VBlankIntrWait();
        rl_wave_advance(&wave, 1);
    }
}
