// Makes each kind of mistake, and prints the sentence for it. A wrong status prints the call.
#include "trial.h"

static void expect(RlStatus wanted, RlStatus status, const char *call) {
    if (status != wanted) {
        print("WRONG STATUS");
        print(call);
    } else if (status != RL_OK) {
        print(rl_error());
    }
}

#define EXPECT(status, call) expect(status, call, #call)
// The call fails by itself, and its frame with it.
#define REFUSED(status, call) (rl_begin(), EXPECT(status, call), EXPECT(status, rl_commit()))

static volatile RlStatus from_handler;

static void begin_in_handler(void) {
    from_handler = rl_begin();
}

static RlStatus two_holds(void) {
    rl_hold(&pal_bg_mem[3], 0, 80, 1);
    return rl_hold(&pal_bg_mem[3], 60, 160, 2);
}

static RlStatus many_holds(int count, int lines_apart) {
    RlStatus status = RL_OK;
    for (int index = 0; index < count; index++) {
        status = rl_hold(&pal_bg_mem[index], 10 + index * lines_apart, 160, 1);
    }
    return status;
}

void refusals(void) {
    static const uint16_t VALUES[161];
    static const RlStop BACKWARD[] = {{80, 0}, {80, 1}};
    RlWave wave;
    RlFloor floor;
    RlCamera camera;
    RlRowMap map;
    RlGradient gradient = {BACKWARD, 2, 0};
    RlTransition iris;
    int number = 0;

    EXPECT(RL_OK, rl_wave_init(&wave, 4, 32));
    EXPECT(RL_OK, rl_camera_init(&camera));
    EXPECT(RL_OK, rl_floor_init(&floor, 96, 160, 1024, 2048));
    EXPECT(RL_BAD_ORDER, rl_begin());
    EXPECT(RL_BAD_ORDER, rl_wave_show(&wave, &REG_BG0HOFS));
    EXPECT(RL_BAD_ORDER, rl_commit());
    EXPECT(RL_BAD_ORDER, rl_stop());
    EXPECT(RL_OK, rl_start());
    EXPECT(RL_OK, rl_start());
    EXPECT(RL_BAD_ORDER, rl_scroll(0, 0, 0));
    EXPECT(RL_BAD_ORDER, rl_commit());

    irq_init();
    irq_add(II_HBLANK, 0);
    REFUSED(RL_HBLANK_TAKEN, rl_begin());
    irq_init();
    REG_DISPSTAT = 0;
    irq_add(II_VBLANK, begin_in_handler);
    VBlankIntrWait();
    EXPECT(RL_BAD_ORDER, from_handler);
    from_handler = RL_OK;
    EXPECT(RL_OK, rl_begin());
    VBlankIntrWait();
    EXPECT(RL_BAD_ORDER, from_handler);
    irq_add(II_VBLANK, 0);
    rl_begin();
    irq_add(II_HBLANK, 0);
    EXPECT(RL_HBLANK_TAKEN, rl_commit());
    REG_DISPSTAT = 8;

    EXPECT(RL_BAD_POINTER, rl_wave_init(0, 4, 32));
    EXPECT(RL_BAD_POINTER, rl_wave_offset_at(&wave, 0, 0));
    EXPECT(RL_BAD_POINTER, rl_camera_horizon(0, &number));
    EXPECT(RL_BAD_RANGE, rl_wave_init(&wave, 4, 0));
    EXPECT(RL_BAD_RANGE, rl_wave_advance(&wave, -1));
    EXPECT(RL_BAD_RANGE, rl_set_backend(2));
    EXPECT(RL_BAD_RANGE, rl_camera_travel(&camera, 129 << 8, 0));
    EXPECT(RL_BAD_RANGE, rl_row_map_init(&map, RL_GLOBE + 1, 0, 64, 80, 64));
    EXPECT(RL_BAD_RANGE, rl_row_map_init(&map, RL_FLAT, 64, 64, 80, 64));
    REFUSED(RL_BAD_POINTER, rl_wave_show(0, &REG_BG0HOFS));
    REFUSED(RL_BAD_POINTER, rl_transform(2, 0));
    REFUSED(RL_BAD_POINTER, rl_hold(0, 0, 160, 0));
    REFUSED(RL_BAD_POINTER, rl_drive(&REG_BLDCNT, 0, 160, 0));
    REFUSED(RL_BAD_POINTER, rl_drive(&REG_BLDCNT, 0, 160, (const void *)((uintptr_t)VALUES + 1)));
    REFUSED(RL_BAD_RANGE, rl_hold(&REG_BLDCNT, 80, 40, 0));
    REFUSED(RL_BAD_RANGE, rl_scroll(4, 0, 0));
    REFUSED(RL_BAD_RANGE, rl_plane_show(&camera, 1));
    REFUSED(RL_BAD_RANGE, rl_hold_colours(&pal_bg_mem[500], 13, 80, VALUES));
    REFUSED(RL_BAD_RANGE, rl_drive_colours(&pal_bg_mem[0], 33, 0, 1, VALUES));
    REFUSED(RL_BAD_RANGE, rl_gradient_show(&gradient, &pal_bg_mem[0]));
    REFUSED(RL_BAD_RANGE, (floor.period = 48, rl_floor_show(&floor, 0)));
    REFUSED(RL_BAD_REGISTER, rl_hold(&REG_DISPSTAT, 0, 160, 0));
    REFUSED(RL_BAD_REGISTER, rl_hold(&REG(0x20), 0, 160, 0));
    REFUSED(RL_BAD_REGISTER, rl_wave_show(&wave, &REG_BLDY));
    REFUSED(RL_BAD_REGISTER, rl_set(&REG_BLDCNT, 0));
    REFUSED(RL_NOT_STATED, rl_hold(&REG_BLDY, 0, 160, 8));
    REFUSED(RL_NOT_STATED, rl_plane_show(&camera, 2));
    REFUSED(RL_CONFLICT, two_holds());
    REFUSED(RL_TABLE_FULL, many_holds(33, 1));
    rl_begin();
    EXPECT(RL_OK, many_holds(17, 0));
    EXPECT(RL_LINE_TOO_HEAVY, rl_commit());

    EXPECT(RL_BAD_POINTER, rl_transition_init(&iris, (const void *)&RL_IDENTITY));
    EXPECT(RL_OK, rl_transition_init(&iris, &RL_IRIS));
    iris.progress = RL_COVERED / 2;
    REFUSED(RL_CONFLICT, (rl_hold(&REG_BLDCNT, 0, 160, 0x41), rl_transition_show(&iris)));
    REG_DISPCNT = DCNT_BLANK | 0x2000;
    REFUSED(RL_NOT_STATED, rl_transition_show(&iris));

    // What one frame has stated, the next has not.
    rl_begin();
    rl_scroll(0, 7, 0);
    EXPECT(RL_OK, rl_wave_show(&wave, &REG_BG0HOFS));
    EXPECT(RL_OK, rl_scroll(0, 7, 0));
    EXPECT(RL_OK, rl_commit());
    REFUSED(RL_NOT_STATED, rl_wave_show(&wave, &REG_BG0HOFS));
    REFUSED(RL_BAD_ORDER, (rl_scroll(0, 1, 0), rl_hold(&REG_BG0HOFS, 0, 9, 0), rl_scroll(0, 2, 0)));
    VBlankIntrWait();
    REG_DISPCNT = 0;
}
