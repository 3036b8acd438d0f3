// The test ROM in C. The host writes `settings`, whose last word starts it.
#ifndef TRIAL_H
#define TRIAL_H

#include "gba.h"
#include "rasterline.h"

#define COUNT(array) (int)(sizeof(array) / sizeof *(array))
#define REG_BG1HOFS REG(0x14)
#define REG_BG1VOFS REG(0x16)
#define REG_WIN0H REG(0x40)
#define REG_WIN0V REG(0x44)

struct Settings {
    int backend, dispatcher, order, scenario;
};
extern volatile struct Settings settings;

void refusals(void);
void effects(void);
void neighbours(void);
void nonsense(void);

#endif
