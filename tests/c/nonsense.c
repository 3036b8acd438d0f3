// Calls every function in any order with any numbers. None may panic or hang.
#include "trial.h"

volatile int frames_shown;

static uint32_t seed = 1;
__attribute__((section(".sbss"))) static uint32_t anything[2600];

static int below(uint32_t limit) {
    seed = seed * 1664525 + 1013904223;
    return (seed >> 16) * limit >> 16;
}

static int number(void) {
    static const int EDGES[] = {INT32_MIN, INT32_MAX, -10000, 10000, -1, 160, 1024, 4096, 65536};
    switch (below(12)) {
    case 0: return EDGES[below(COUNT(EDGES))];
    case 1: return (int)seed >> below(24);
    case 2:
    case 3: return below(5);
    default: return below(180) - 10;
    }
}

static const volatile void *address(void) {
    return below(2) ? &REG(2 * below(44)) : below(3) ? &pal_bg_mem[below(520)] : &REG(0x10 + 2 * below(8));
}

// Changes one field of a struct of `int`s.
static void *spoilt(void *fields, unsigned bytes) {
    ((int *)fields)[below(bytes / sizeof(int))] = number();
    return below(50) ? fields : 0;
}

#define SPOILT(name) spoilt(&name, sizeof name)

static RlStatus any_call(void) {
    static const RlTransitionKind *const KINDS[] = {
        &RL_IRIS,   &RL_DIAMOND, &RL_BOX,  &RL_CLOCK,  &RL_WIPE,     &RL_WAVY_WIPE,  &RL_TOOTHED_WIPE,
        &RL_BLINDS, &RL_SLICES,  &RL_FADE, &RL_RIPPLE, &RL_PIXELATE, &RL_SWITCH_OFF,
    };
    static RlWave wave;
    static RlFloor floor;
    static RlCamera camera;
    static RlRowMap map;
    static RlProjection seen;
    static RlTransition transition;
    const void *array = anything;
    int a = number(), b = number(), c = number(), d = number(), bg = below(4), out = 0;
    // The arrays are as long as 160 lines need.
    int bottom = a < -10000 || a > 10000 ? b : a + below(160);
    RlStop stops[] = {{a, c}, {b, d}, {c, a}};
    RlGradient gradient = {stops, below(4), d};
    switch (below(32)) {
    case 0: return rl_set(address(), a);
    case 1: return rl_hold(address(), a, b, c);
    case 2: return rl_drive(address(), a, bottom, array);
    case 3: return rl_add(address(), a, bottom, array);
    case 4: return rl_drive_affine(bg, a, bottom, array);
    case 5: return rl_hold_colours(address(), b, a, array);
    case 6: return rl_drive_colours(address(), below(34), a, bottom, array);
    case 7: return rl_gradient_show(&gradient, address());
    case 8: return rl_wave_init(&wave, a, b);
    case 9: return rl_wave_advance(&wave, a);
    case 10: return rl_wave_show(SPOILT(wave), address());
    case 11: return rl_wave_offset_at(SPOILT(wave), a, &out);
    case 12: return rl_floor_init(&floor, a, b, c, d);
    case 13: return rl_floor_show(SPOILT(floor), bg);
    case 14: return rl_floor_project(SPOILT(floor), a, b, &out);
    case 15: return rl_camera_init(&camera);
    case 16: return rl_camera_travel(SPOILT(camera), a, b);
    case 17: return rl_camera_horizon(SPOILT(camera), &out);
    case 18: return rl_camera_project(SPOILT(camera), a, b, c, &seen);
    case 19: return rl_plane_show(SPOILT(camera), bg);
    case 20: return rl_fog_show(SPOILT(camera), bg, a, b);
    case 21: return rl_row_map_init(&map, below(6), a, b, c, d);
    case 22: return rl_row_map_advance(&map, a);
    case 23: return rl_row_map_show(SPOILT(map), bg);
    case 24: return rl_row_map_show_affine(SPOILT(map), bg);
    case 25: return rl_row_map_row_at(SPOILT(map), a, &out);
    case 26: return rl_widen_dma();
    case 27: return rl_transition_init(&transition, KINDS[below(COUNT(KINDS))]);
    case 28: return rl_transition_advance(&transition, a);
    case 29:
    case 30:
        spoilt(&transition.covering, sizeof transition - sizeof transition.kind);
        transition.progress = below(RL_COVERED);
        return rl_transition_show(&transition);
    default: return below(20) ? rl_set_backend(below(3)) : below(2) ? rl_stop() : rl_commit();
    }
}

void nonsense(void) {
    for (int index = 0; index < COUNT(anything); index++) {
        anything[index] = number() * 0x10001u;
    }
    for (int round = 0; round < 1500; round++) {
        rl_start();
        rl_begin();
        for (int bg = 0; bg < 4; bg++) {
            rl_scroll(bg, number(), number());
            rl_transform(bg | 2, (const void *)&anything[round]);
        }
        for (int calls = below(round % 4 ? 5 : 40); calls >= 0; calls--) {
            if (any_call() != RL_OK && round % 16 == 0 && *rl_error() == 0) {
                print("a failure has no sentence");
            }
        }
        frames_shown += rl_commit() == RL_OK;
    }
}
