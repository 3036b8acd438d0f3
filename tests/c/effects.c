// Shows one case after another, and prints each one's name. The host has what they should come to.
#include "trial.h"

__attribute__((section(".sbss"))) static uint16_t values[8 * 170];

static void registers(void) {
    int16_t offsets[60];
    for (int index = 0; index < COUNT(offsets); index++) {
        offsets[index] = -index;
    }
    rl_scroll(0, 100, 20);
    rl_add(&REG_BG0HOFS, 0, 30, offsets);
    rl_hold(&REG_BG0HOFS, 20, 60, 300);
    rl_add(&REG_BG0HOFS, 50, 110, offsets);
    rl_drive(&REG_BG0VOFS, -10, 100, values);
    rl_set(&REG_WIN0H, 0x1020);
    rl_drive(&REG_WIN0H, 150, 170, values);
    rl_hold(&REG_BLDCNT, 5, 6, 0x41);
    rl_drive(&pal_bg_mem[300], 40, 80, values);
}

static void colours(void) {
    static const RlStop STOPS[] = {{-20, RGB15(0, 31, 4)}, {50, RGB15(31, 0, 9)}, {99, 0xFFFF}};
    RlGradient gradient = {STOPS, COUNT(STOPS), 1};
    rl_gradient_show(&gradient, &pal_bg_mem[256]);
    rl_hold_colours(&pal_bg_mem[17], 6, 130, values);
    rl_drive_colours(&pal_bg_mem[33], 8, -2, 30, values);
}

static void waves(void) {
    RlWave wave;
    RlFloor floor;
    int offset = 0, place = 0;
    rl_widen_dma();
    rl_wave_init(&wave, 9, 40);
    rl_wave_advance(&wave, 5);
    wave.bottom = 120;
    rl_floor_init(&floor, 100, 170, 1024, 3000);
    floor.camera = 0x4380;
    floor.period = 64;
    rl_wave_offset_at(&wave, 7, &offset);
    rl_floor_project(&floor, 20 << 8, 150, &place);
    rl_scroll(0, offset, place);
    rl_scroll(1, 67, 10);
    rl_floor_show(&floor, 1);
    rl_wave_show(&wave, &REG_BG1VOFS);
    wave.summed = 1;
    rl_wave_show(&wave, &REG_BG1HOFS);
}

// Two cameras, so that each is worked out after the other.
static void planes(void) {
    RlCamera upper, lower;
    RlProjection seen;
    int horizon = 0;
    rl_camera_init(&upper);
    upper.bottom = 80;
    upper.yaw = RL_TURN / 4;
    lower = upper;
    rl_camera_travel(&upper, 100 << 8, 30 << 8);
    lower.top = 80;
    lower.bottom = 160;
    lower.yaw = 5000;
    lower.pitch = 1500;
    lower.height = 50 << 8;
    lower.field_of_view = RL_TURN / 4;
    rl_camera_horizon(&lower, &horizon);
    rl_camera_project(&upper, 300 << 8, 10 << 8, 4 << 8, &seen);
    rl_scroll(0, seen.x >> 8, seen.y >> 8);
    rl_scroll(1, horizon, seen.scale);
    rl_transform(2, &RL_IDENTITY);
    rl_plane_show(&upper, 2);
    rl_plane_show(&lower, 2);
    rl_fog_show(&upper, 2, 100, 900);
    rl_fog_show(&lower, 2, 0, 0);
}

static void row_maps(void) {
    static const RlAffine ROWS[] = {{1, 0, 3, 0, 5, 6}, {-7, 0, 9, 0, -11, 12}, {2, 0, 4, 0, 6, 8}};
    RlRowMap map;
    int row = 0;
    rl_row_map_init(&map, RL_FLIP, 8, 108, 70, 100);
    rl_row_map_advance(&map, 10);
    rl_row_map_row_at(&map, 50, &row);
    rl_scroll(0, row, 30);
    rl_row_map_show(&map, 0);
    rl_row_map_init(&map, RL_GLOBE, 0, 128, 90, 80);
    map.top = 10;
    rl_transform(2, &RL_IDENTITY);
    rl_drive_affine(2, -1, 2, ROWS);
    rl_row_map_show_affine(&map, 2);
}

// Over a window of the game's own, which `effects` switches on.
static void transition(void) {
    RlTransition slices;
    rl_transition_init(&slices, &RL_SLICES);
    slices.covering = 1;
    slices.duration = 10;
    slices.cover = RL_COVER_WHITE;
    slices.spared = 0x14;
    slices.moved = 2;
    slices.band = 12;
    slices.top = 16;
    rl_transition_advance(&slices, 3);
    rl_scroll(1, 40, 0);
    rl_set(&REG_WIN0H, 30 << 8 | 200);
    rl_set(&REG_WIN0V, 50 << 8 | 120);
    rl_transition_show(&slices);
}

static void nothing(void) {
    rl_scroll(0, 1, 2);
}

void effects(void) {
    static const struct {
        const char *name;
        void (*show)(void);
    } CASES[] = {
        {"registers", registers}, {"colours", colours},   {"waves", waves},
        {"planes", planes},       {"row maps", row_maps}, {"transition", transition},
        {"nothing", nothing},
    };
    // Every other value has bit 15, which a colour must ignore.
    for (int index = 0; index < COUNT(values); index++) {
        values[index] = 3 * index + (index << 15);
    }
    rl_start();
    for (int index = 0; index < COUNT(CASES); index++) {
        for (int frame = 0; frame < 4; frame++) {
            rl_begin();
            CASES[index].show();
            if (rl_commit() != RL_OK) {
                print(rl_error());
            }
            VBlankIntrWait();
            REG_DISPCNT = 1 | DCNT_BG(2) | (CASES[index].show == transition ? 0x2000 : 0);
            REG(0x48) = 0x03;
            REG(0x4A) = 0x05;
            if (frame == 2) {
                print(CASES[index].name);
            }
        }
    }
}
