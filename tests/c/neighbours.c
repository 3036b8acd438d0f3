// A wave and a gradient beside a game's own interrupts, which are set up in each order.
#include "trial.h"

enum { NO_DISPATCHER, PLAIN, PICKY };
enum { GAME_FIRST, ENGINE_FIRST, AGAIN_AND_AGAIN, WITH_STOPS, WITHOUT_WAIT, LAGGING };

volatile struct {
    int vblanks, ticks, other_ticks, alarms, wrong_lines, one_shots, elapsed;
} counts;

void picky_dispatcher(void);
void (*picky_handlers[II_MAX])(void);

static void on_vblank(void) {
    counts.vblanks++;
}

static void on_tick(void) {
    counts.ticks++;
}

static void on_other_tick(void) {
    counts.other_ticks++;
}

static void on_alarm(void) {
    counts.alarms++;
    counts.wrong_lines += REG_VCOUNT != 80;
}

static void once(void) {
    REG_IE &= ~(1 << (II_TIMER0 + 2));
    counts.one_shots++;
}

static void add(int index, void (*handler)(void)) {
    picky_handlers[index] = handler;
    irq_add(index, handler);
}

static void set_up_interrupts(void) {
    if (settings.dispatcher == NO_DISPATCHER) {
        return;
    }
    irq_init();
    if (settings.dispatcher == PICKY) {
        REG_ISR_MAIN = picky_dispatcher;
        REG_DISPSTAT = (REG_DISPSTAT & 0xFF) | 80 << 8;
        add(II_VCOUNT, on_alarm);
    } else if (counts.one_shots == 0) {
        add(II_TIMER0 + 2, once);
    }
    add(II_VBLANK, on_vblank);
    add(II_TIMER0, on_tick);
    add(II_TIMER1, on_other_tick);
}

static void start_timers(void) {
    static const uint16_t PERIODS[] = {9001, 20011, 65000};
    for (int timer = 0; timer < COUNT(PERIODS) && settings.dispatcher != NO_DISPATCHER; timer++) {
        REG(0x100 + 4 * timer) = -PERIODS[timer];
        REG(0x102 + 4 * timer) = 0xC0;
    }
}

void neighbours(void) {
    static const RlStop STOPS[] = {{100, 0}, {131, 31}};
    RlGradient gradient = {STOPS, COUNT(STOPS), 0};
    RlWave wave;
    int order = settings.order;

    if (order != ENGINE_FIRST) {
        set_up_interrupts();
    }
    rl_start();
    if (order == ENGINE_FIRST) {
        rl_begin();
        set_up_interrupts();
    }
    start_timers();
    rl_wave_init(&wave, 9, 40);
    wave.top = 20;
    for (int round = 0;; round++) {
        rl_begin();
        rl_scroll(0, round, 0);
        rl_scroll(1, round, 0);
        rl_wave_show(&wave, &REG_BG0HOFS);
        rl_gradient_show(&gradient, &pal_bg_mem[0]);
        if (rl_commit() != RL_OK) {
            print(rl_error());
        }
        if (order != WITHOUT_WAIT || round == 0) {
            VBlankIntrWait();
            REG_DISPCNT = DCNT_BG(0);
        }
        counts.elapsed += order == WITH_STOPS ? 0 : rl_elapsed();
        if (order == LAGGING && round % 5 == 0) {
            while (REG_VCOUNT != 150) {
            }
            while (REG_VCOUNT != 40) {
            }
        } else if (order == AGAIN_AND_AGAIN && round % 3 == 0) {
            set_up_interrupts();
        } else if (order == WITH_STOPS && round % 10 == 9) {
            rl_stop();
            VBlankIntrWait();
            print("stopped");
            rl_start();
        }
    }
}
