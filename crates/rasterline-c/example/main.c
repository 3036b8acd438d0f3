// Four scenes, and A goes to the next. The pad steers.
#include "art.h"
#include "gba.h"
#include "rasterline.h"

#define COUNT(array) (int)(sizeof(array) / sizeof *(array))

enum { RADIUS = 56 };

static RlWave ripple;
static RlFloor hall;
static RlCamera camera;
static RlRowMap drum;

// -1, 0 or 1, by which of two buttons is down.
static int pad(int less, int more) {
    return !(REG_KEYINPUT & more) - !(REG_KEYINPUT & less);
}

static void show_sky(const RlStop *stops, int count) {
    RlGradient sky = {stops, count, 1};
    rl_gradient_show(&sky, &pal_bg_mem[0]);
}

static void show_lake(void) {
    static const RlStop DUSK[] = {
        {0, RGB15(3, 2, 11)},     {36, RGB15(11, 5, 17)},    {64, RGB15(27, 10, 15)},
        {95, RGB15(31, 24, 12)},  {SHORE, RGB15(26, 19, 15)}, {122, RGB15(21, 9, 17)},
        {159, RGB15(4, 4, 14)},
    };
    static uint16_t water[LAKE_ENTRIES];
    for (int index = 0; index < COUNT(water); index++) {
        water[index] = (ART_PALETTE[1 + index] >> 2 & 0x1CE7) * 3 + RGB15(5, 3, 7);
    }
    rl_wave_advance(&ripple, rl_elapsed());
    rl_scroll(0, 0, 0);
    rl_wave_show(&ripple, &REG_BG0HOFS);
    rl_hold_colours(&pal_bg_mem[1], COUNT(water), SHORE, water);
    show_sky(DUSK, COUNT(DUSK));
}

static void show_hall(void) {
    static const RlStop DAWN[] = {{20, RGB15(6, 11, 25)}, {50, RGB15(20, 19, 27)}, {72, RGB15(31, 25, 18)}};
    hall.camera += (pad(KEY_LEFT, KEY_RIGHT) * 256 + 64) * rl_elapsed();
    rl_scroll(0, 136 + (hall.camera >> 8), 0);
    rl_floor_show(&hall, 0);
    show_sky(DAWN, COUNT(DAWN));
}

static void show_fields(void) {
    camera.yaw += pad(KEY_LEFT, KEY_RIGHT) * RL_TURN / 256;
    rl_camera_travel(&camera, 1 << 8, 0);
    rl_transform(2, &RL_IDENTITY);
    rl_plane_show(&camera, 2);
    rl_fog_show(&camera, 2, 100, 700);

    int horizon = 0;
    rl_camera_horizon(&camera, &horizon);
    RlStop day[] = {{0, RGB15(7, 14, 29)}, {horizon, RGB15(25, 28, 31)}, {159, RGB15(25, 28, 31)}};
    show_sky(day, COUNT(day));
}

static void show_drum(void) {
    static const RlStop STAGE[] = {{0, RGB15(2, 1, 8)}, {80, RGB15(16, 5, 18)}, {159, RGB15(2, 1, 8)}};
    rl_row_map_advance(&drum, rl_elapsed());
    rl_scroll(0, 0, 0);
    rl_row_map_show(&drum, 0);
    show_sky(STAGE, COUNT(STAGE));

    // Any register can be driven from an array. This darkens the drum as it curves away.
    static uint16_t shade[2 * RADIUS];
    for (int line = -RADIUS; line < RADIUS; line++) {
        shade[RADIUS + line] = 13 * line * line / (RADIUS * RADIUS);
    }
    rl_set(&REG_BLDY, 0);
    rl_drive(&REG_BLDY, 80 - RADIUS, 80 + RADIUS, shade);
    rl_hold(&REG_BLDCNT, 0, 160, BLD_BLACK | BLD_BG0);
}

static const struct Scene {
    int display, bg, control;
    void (*show)(void);
} SCENES[] = {
    {DCNT_BG(0), 0, ART_LAKE, show_lake},
    {DCNT_BG(0), 0, ART_HALL, show_hall},
    {1 | DCNT_BG(2), 2, ART_FIELDS, show_fields},
    {DCNT_BG(0), 0, ART_DRUM, show_drum},
};

int main(void) {
    video_init();
    for (int index = 0; index < ART_HALFWORDS; index++) {
        vid_mem[index] = ART_VIDEO[index];
    }
    for (int index = 0; index < ART_COLOURS; index++) {
        pal_bg_mem[index] = ART_PALETTE[index];
    }
    irq_init();
    irq_add(II_VBLANK, 0);

    rl_start();
    rl_wave_init(&ripple, 3, 12);
    ripple.top = SHORE + 1;
    rl_floor_init(&hall, HALL_FLOOR, 160, 1024, 3072);
    hall.period = 32;
    rl_camera_init(&camera);
    camera.pitch = RL_TURN / 32;
    rl_row_map_init(&drum, RL_CYLINDER, 0, DRUM_ROWS, 80, 2 * RADIUS);

    // Fog and the drum's shading take the hardware's blending, so the iris closes with a black layer.
    RlTransition iris;
    rl_transition_init(&iris, &RL_IRIS);
    iris.duration = 20;
    iris.cover = RL_COVER_BACKGROUND;
    iris.cover_with = 1;
    REG_BGCNT[1] = ART_BLACK;

    for (int index = 0;;) {
        if (iris.progress == 0 && !(REG_KEYINPUT & KEY_A)) {
            iris.covering = 1;
        }
        rl_transition_advance(&iris, rl_elapsed());
        if (iris.progress == RL_COVERED) {
            index = (index + 1) % COUNT(SCENES);
            iris.covering = 0;
        }

        const struct Scene *scene = &SCENES[index];
        rl_begin();
        scene->show();
        rl_transition_show(&iris);
        if (rl_commit() != RL_OK) {
            print(rl_error());
        }
        VBlankIntrWait();
        // The game writes the registers that can be read, as it always did.
        REG_BGCNT[scene->bg] = scene->control;
        REG_DISPCNT = scene->display | DCNT_BG(1);
    }
}
