// The twin in C of `mode7-dma`: a plane on all 160 lines, under a camera that moves and turns.
#include "gba.h"
#include "rasterline.h"

int main(void) {
    video_init();
    irq_init();
    irq_add(II_VBLANK, 0);
    // Chequers.
    for (int index = 0; index < 0x200; index++) {
        vid_mem[index] = index < 32 ? 0 : 0x0101;
        vid_mem[0x400 + index] = index & 16 ? 0x0100 : 0x0001;
    }
    pal_bg_mem[0] = RGB15(0, 0, 0);
    pal_bg_mem[1] = RGB15(31, 31, 31);
    REG_BGCNT[2] = BG_SBB(1) | BG_SIZE(1) | BG_WRAP;
    VBlankIntrWait();
    REG_DISPCNT = 2 | DCNT_BG(2);

    RlCamera camera;
    rl_start();
    rl_camera_init(&camera);
    camera.pitch = 4760; // The horizon is just off the top, which is the dearest place for it.
    for (;;) {
        camera.yaw += RL_TURN / 500;
        rl_camera_travel(&camera, 1 << 8, 0);
        rl_begin();
        rl_transform(2, &RL_IDENTITY);
        rl_plane_show(&camera, 2);
        rl_commit();
        VBlankIntrWait();
    }
}
