// Runs on the computer that builds the example, in place of a converter: it works the pictures out,
// and prints video memory and the palette as C.
#include <stdio.h>

#include "art.h"

#define COUNT(array) (int)(sizeof(array) / sizeof *(array))

static uint16_t video[ART_HALFWORDS], palette[ART_COLOURS];

static int distance(int from, int to) {
    return from < to ? to - from : from - to;
}

// Rises from 0 to half the period, a power of two, and falls again.
static int zigzag(int x, int period) {
    return distance(x & (period - 1), period / 2);
}

// The same for a place every time: 0 to 255.
static int noise(int x, int y) {
    unsigned mixed = (unsigned)x * 0x9E3779B1u + (unsigned)y * 0x85EBCA77u;
    return (mixed ^ mixed >> 15) * 0x2C1B3C6Du >> 24;
}

static const uint16_t LAKE_COLOURS[] = {
    RGB15(31, 31, 22), RGB15(31, 28, 14), RGB15(31, 23, 10), RGB15(31, 17, 10), // the sun
    RGB15(22, 10, 17), RGB15(16, 8, 16),  RGB15(12, 6, 14),  RGB15(8, 4, 12),   // two ranges
    RGB15(3, 2, 7),    RGB15(27, 27, 31), RGB15(29, 14, 17), RGB15(20, 9, 18),  // pines, stars, clouds
};

static int lake(int x, int y) {
    int up = y < SHORE ? SHORE - y : (y - SHORE) * 5 / 4 + 1;
    int pines = distance(x, 120) / 6 - 3 - 2 * zigzag(x, 8) + noise((x + 8) >> 3 & 31, 0) / 40;
    int near = distance(x, 124) / 3 - 6 + zigzag(x + 9, 32) / 2 - zigzag(x, 64) / 3;
    int far = 6 + zigzag(x + 72, 128) / 2 + zigzag(x + 3, 32) / 2 + zigzag(x, 8) / 3;
    int cloud = zigzag(x + 52 * (up >> 3), 128) - 8 * distance(up & 7, 2) - (x & 1) * 3;
    if (up <= pines || up == 1) return 9;
    if (up <= near) return near - up < 2 + ((x ^ y) & 1) ? 7 : 8;
    if (up <= far) return far - up < 1 + zigzag(x, 16) / 2 + ((x ^ y) & 1) ? 5 : 6;
    if (up > 31 && up < 64 && cloud > 42) return (up & 7) < 2 ? 11 : 12;
    if ((x - 120) * (x - 120) + (up - 30) * (up - 30) < 28 * 28) {
        return up > 44 ? 1 : up < 16 ? 4 : 4 - (up - 6 + ((x ^ y) & 1) * 2) / 14;
    }
    return up > 66 && noise(x, up) == 0 ? 10 : 0;
}

static const uint16_t HALL_COLOURS[] = {
    RGB15(3, 3, 7),    RGB15(7, 7, 12),   RGB15(10, 10, 16), RGB15(14, 14, 19), // stone
    RGB15(19, 19, 22), RGB15(25, 24, 25), RGB15(12, 2, 5),   RGB15(20, 4, 6),   // carpet
    RGB15(29, 22, 7),  RGB15(5, 9, 13),   RGB15(8, 14, 18),  RGB15(17, 20, 22), // marble
    RGB15(24, 26, 26),
};

// One bay of the wall: an open arch between two halves of a pillar.
static int wall(int x, int y) {
    static const uint8_t PILLAR[12] = {1, 3, 5, 6, 6, 5, 5, 4, 4, 3, 2, 1};
    int across = distance(2 * x, 63), above = y < 40 ? 2 * (40 - y) : 0;
    int arch = across * across + above * above, pillar = (x + 6) & 63;
    if (y >= 88) return y == 88 ? 5 : y == 95 ? 1 : 3;
    if ((y >> 2 == 9 || y >> 2 == 21) && across > 47) return (y & 3) == 0 ? 6 : (y & 3) == 3 ? 1 : 4;
    if (y >= 40 && pillar < 12) return PILLAR[pillar];
    if (y < 72 && arch < 36 * 36) return 0;
    if (y < 75 && arch < 46 * 46) return y == 74 || arch > 43 * 43 ? 1 : y == 72 || x > 31 ? 5 : 4;
    int brick = x + (y & 8);
    if ((y & 7) == 7 || (brick & 15) == 15) return 1;
    return 2 + ((y & 7) == 0) + (noise((brick >> 4) & 3, y >> 3) > 150);
}

static int boards(int x, int y) {
    int step = (63 << 12) / (63 + 2 * y), depth = step >> 3;
    int across = ((2 * x - 511) * step) >> 13;
    if (y >= 18 && y < 42) {
        if (y < 20 || y >= 39) return y == 19 || y == 39 ? 9 : 7;
        return distance(zigzag(across, 32) + distance(y, 29), 8) < 1 + (y & 1) ? 9 : 8;
    }
    int is_light = ((across >> 4) ^ (depth >> 5) ^ 1) & 1;
    return 10 + 2 * is_light + (y > 5 + ((x ^ y) & 1) * 4);
}

static const uint16_t FIELD_COLOURS[] = {
    RGB15(3, 11, 5),  RGB15(6, 16, 6),  RGB15(9, 21, 7),   RGB15(13, 24, 9),  // hedges and grass
    RGB15(23, 19, 6), RGB15(28, 24, 9), RGB15(14, 9, 5),   RGB15(18, 13, 7),  // wheat and earth
    RGB15(7, 16, 26), RGB15(13, 22, 30),                                      // water
};

// Four kinds of field, 16 pixels square, side by side. Below each is its edge.
static int field(int x, int y) {
    int kind = x >> 4, speck = noise(x, y);
    if (y >= 16 && ((y & 15) < 3 || (x & 15) < 3)) return speck < 110 ? 2 : 1;
    return 3 + 2 * kind + (kind == 0 ? speck > 170 : kind == 1 ? x >> 1 & 1 : kind == 2 ? y >> 1 & 1 : speck > 220);
}

static const uint16_t DRUM_COLOURS[] = {
    RGB15(6, 3, 10),  RGB15(31, 29, 24), RGB15(28, 5, 8),   RGB15(31, 14, 12),
    RGB15(4, 12, 27), RGB15(11, 21, 31), RGB15(24, 15, 3),  RGB15(31, 25, 7),
};

static int drum(int x, int y) {
    int diamond = zigzag(x, 32) + zigzag(y, 32), band = y & 32 ? 5 : 3;
    if ((y & 31) < 2 || (y & 31) == 31) return (y & 31) == 0 ? 8 : 7;
    return diamond < 4 ? 8 : diamond < 9 ? band + 1 : diamond < 13 ? band : diamond < 15 ? 1 : 2;
}

static int black(int x, int y) {
    (void)x, (void)y;
    return 1;
}

// Paints a picture of so many tiles across and down, from byte `start` of video memory on.
static void paint(int start, int bits, int across, int down, int bias, int (*pixel)(int, int)) {
    uint16_t *tiles = video + start / 2;
    int in_halfword = 16 / bits, in_row = bits / 2;
    for (int y = 0; y < 8 * down; y++) {
        for (int x = 0; x < 8 * across;) {
            uint16_t *row = tiles + (((y >> 3) * across + (x >> 3)) * 8 + (y & 7)) * in_row;
            for (int part = 0; part < in_row; part++) {
                unsigned packed = 0;
                for (int index = 0; index < in_halfword; index++) {
                    packed |= (unsigned)(bias + pixel(x++, y)) << (bits * index);
                }
                row[part] = packed;
            }
        }
    }
}

static void load(int first, const uint16_t *colours, int count) {
    for (int index = 0; index < count; index++) {
        palette[first + index] = colours[index];
    }
}

static uint16_t *map_of(int control) {
    return video + (control >> 8 & 31) * 0x400;
}

static void print_array(const char *name, const uint16_t *halfwords, int count) {
    printf("const uint16_t %s[] = {", name);
    for (int index = 0; index < count; index++) {
        printf("%s%d,", index % 16 ? "" : "\n", halfwords[index]);
    }
    puts("\n};");
}

int main(void) {
    // Tiles are numbered from their character block, in units of 32 bytes, or of 64 for the fields.
    enum { DRUM = 640, BLANK = DRUM + 32, BLACK, FIELDS = 224, BOARDS = 96 };
    paint(0, 4, 32, 20, 0, lake);
    paint(32 * DRUM, 4, 4, 8, 0, drum);
    paint(32 * BLANK, 4, 1, 1, -1, black);
    paint(32 * BLACK, 4, 1, 1, 0, black);
    paint(0x4000 + 64 * FIELDS, 8, 8, 4, 64, field);
    paint(0x8000, 4, 8, 12, 0, wall);
    paint(0x8000 + 32 * BOARDS, 4, 64, 8, 0, boards);
    load(1, LAKE_COLOURS, COUNT(LAKE_COLOURS));
    load(17, HALL_COLOURS, COUNT(HALL_COLOURS));
    load(33, DRUM_COLOURS, COUNT(DRUM_COLOURS));
    load(65, FIELD_COLOURS, COUNT(FIELD_COLOURS));
    palette[49] = RGB15(0, 0, 0);

    for (int cell = 0; cell < 32 * 32; cell++) {
        int x = cell & 31, y = cell >> 5;
        map_of(ART_LAKE)[cell] = y < 20 ? cell : BLANK;
        map_of(ART_DRUM)[cell] = y < DRUM_ROWS / 8 ? 0x2000 | (DRUM + (y & 7) * 4 + (x & 3)) : BLANK;
        map_of(ART_BLACK)[cell] = 0x3000 | BLACK;
        for (int half = 0; half < 2; half++) {
            int tile = y < 12 ? y * 8 + (x & 7) : BOARDS + ((y - 12) & 7) * 64 + 32 * half + x;
            map_of(ART_HALL)[0x400 * half + cell] = 0x1000 | tile;
        }
        // An affine map has a byte for each cell, and is written in pairs.
        if (x % 2 == 0) {
            int kind = noise(x >> 2, y >> 2) % 7 % 4;
            int left = FIELDS + 2 * kind + 8 * (y & 1);
            int is_top = (y & 3) == 0, is_side = (x & 3) == 0;
            int first = is_top && is_side ? left + 16 : is_top ? left + 17 : is_side ? (left | 8) + 16 : left;
            map_of(ART_FIELDS)[cell / 2] = first | (is_top ? left + 17 : left + 1) << 8;
        }
    }

    puts("#include \"art.h\"");
    print_array("ART_VIDEO", video, COUNT(video));
    print_array("ART_PALETTE", palette, COUNT(palette));
    return 0;
}
