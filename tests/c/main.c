#include "trial.h"

volatile struct Settings settings;

int main(void) {
    static void (*const SCENARIOS[])(void) = {refusals, effects, neighbours, nonsense};
    video_init();
    for (int index = 0; index < 512; index++) {
        pal_bg_mem[index] = index;
    }
    while (settings.scenario == 0) {
    }
    rl_set_backend(settings.backend);
    SCENARIOS[settings.scenario - 1]();
    print("done");
    for (;;) {
    }
}
