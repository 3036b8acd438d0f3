// The example's pictures, which paint.c makes.
#ifndef ART_H
#define ART_H

#include "gba.h"

// Each picture's value for BGxCNT. The black one is in front of the others.
#define ART_LAKE (BG_CBB(0) | BG_SBB(26) | 1)
#define ART_HALL (BG_CBB(2) | BG_SBB(27) | BG_SIZE(1) | 1)
#define ART_FIELDS (BG_CBB(1) | BG_SBB(29) | BG_SIZE(1) | BG_WRAP | 1)
#define ART_DRUM (BG_CBB(0) | BG_SBB(30) | 1)
#define ART_BLACK (BG_CBB(0) | BG_SBB(31))

// The lake's first line of water, and its colours, which are the palette's from entry 1 on.
#define SHORE 96
#define LAKE_ENTRIES 12
// The hall's first row of floor, whose boards are three times as wide at the bottom. It is 512 pixels
// wide, with the vanishing point in the middle, and its wall repeats every 64.
#define HALL_FLOOR 96
// The drum's rows.
#define DRUM_ROWS 192

enum { ART_HALFWORDS = 0x8000, ART_COLOURS = 80 };
extern const uint16_t ART_VIDEO[ART_HALFWORDS], ART_PALETTE[ART_COLOURS];

#endif
