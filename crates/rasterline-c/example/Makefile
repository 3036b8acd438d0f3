# Builds the example with arm-none-eabi-gcc and no C library. In a copy of this folder, run
# `make RASTERLINE=folder`, where that folder has librasterline.a and rasterline.h.
RASTERLINE ?= ../../../target/c
OUT ?= $(RASTERLINE)
NAME ?= example
GAME ?= main.c $(OUT)/example-art.c
HOST_CC ?= cc

CC = arm-none-eabi-gcc
WARNINGS = -std=c99 -Wall -Wextra -Wpedantic -Werror
CFLAGS = -mcpu=arm7tdmi -mthumb -O2 -ffreestanding $(WARNINGS) -I. -I$(RASTERLINE)
LDFLAGS = -nostdlib -T gba.ld -Wl,--gc-sections -L$(RASTERLINE)

.DELETE_ON_ERROR:
.PHONY: all elf
all: $(OUT)/$(NAME).gba
elf: $(OUT)/$(NAME).elf

$(OUT)/$(NAME).elf: start.s gba.c $(GAME) $(wildcard *.h) gba.ld $(RASTERLINE)/librasterline.a
	$(CC) $(CFLAGS) $(LDFLAGS) start.s gba.c $(GAME) -lrasterline -lgcc -o $@

$(OUT)/example-art.c: paint.c art.h
	$(HOST_CC) $(WARNINGS) paint.c -o $(OUT)/example-paint
	$(OUT)/example-paint > $@

# An emulator runs this as it is. A console needs the header that `gbafix` or `cargo xtask c` writes.
%.gba: %.elf
	arm-none-eabi-objcopy -O binary $< $@
