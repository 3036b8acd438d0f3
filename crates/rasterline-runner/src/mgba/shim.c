// Hooks into mGBA's core and reports what happens, with the cycle on which it happens. It judges
// nothing: that is done in Rust. `mod.rs` mirrors the types and declares the functions.

#include <mgba/flags.h> // First: the layout of mGBA's structures depends on it.

#include <mgba-util/vfs.h>
#include <mgba/core/core.h>
#include <mgba/core/log.h>
#include <mgba/gba/core.h>
#include <mgba/internal/arm/isa-inlines.h>
#include <mgba/internal/gba/gba.h>
#include <mgba/internal/gba/io.h>
#include <mgba/internal/gba/renderers/video-software.h>

// mGBA 0.11 renames these. `GBA_REG` came with the new names.
#ifndef GBA_REG
#define GBA_REGION_IO REGION_IO
#define GBA_REGION_PALETTE_RAM REGION_PALETTE_RAM
#define GBA_REGION_VRAM REGION_VRAM
#define GBA_REGION_OAM REGION_OAM
#define GBA_REGION_ROM0 REGION_CART0
#define GBA_REG_DISPCNT REG_DISPCNT
#define GBA_REG_BLDY REG_BLDY
#define GBA_REG_WAITCNT REG_WAITCNT
#define GBA_REG_DMA0CNT_HI REG_DMA0CNT_HI
#define GBA_REG_IE REG_IE
#define GBA_REG_IF REG_IF
#define GBA_REG_IME REG_IME
#define GBA_REGION_SRAM REGION_CART_SRAM
#define GBA_SAVEDATA_AUTODETECT SAVEDATA_AUTODETECT
typedef color_t mColor;
#endif

enum Kind { STORE, DMA, HALT, RUN, SPIN, CLOCK, SAMPLE, STEP, STACK, HEAP_END, BELOW_STACK, MASK, INTERRUPT, BUTTONS };
enum Flag { DRAW = 1, SLOW = 2, AUDIO = 4, STEPS = 8 };
// agb's test harness writes here to start and stop its cycle clock.
enum { AGB_CLOCK = 0x04FFF800 };
// From this line to the picture's end we look for a loop that only waits, of up to so many steps.
enum { PROBE_LINE = 152, PROBE_STEPS = 24 };
// The cycles that a return from an interrupt takes.
enum { RETURN_CYCLES = 3 };
enum { SAMPLE_EVENT_CYCLES = 1024, HANDLER_VECTOR = 0x03007FFC, DMA_REGISTERS_SIZE = 12 };

struct Event {
	uint32_t kind, time;
	uint32_t address, value; // `Kind` in `mod.rs` says what each kind keeps in these.
	uint32_t pc;
	int16_t channel; // The DMA channel or sound FIFO; -1 for the CPU.
	uint16_t flipped; // The bits that a STORE changed, of those that the hardware has.
	uint16_t display; // DISPCNT before a STORE.
	uint8_t size, trigger;
};

// The video hardware just before a store.
struct Before {
	uint16_t display;
	int count;
	const uint16_t* cells[32];
	uint16_t halfwords[32];
};

struct Line {
	const uint16_t *registers, *palette, *oam, *vram;
	int32_t origins[2][2];
	uint32_t number;
};

struct Listener {
	void* user;
	void (*event)(void*, const struct Event*);
	void (*line)(void*, const struct Line*);
	void (*log)(void*, uint32_t time, int level, bool fromRom, const char* text);
};

typedef void (*Callback)(struct mTiming*, void*, uint32_t);

struct Shim {
	struct mCore* core;
	struct GBA* gba;
	const struct Listener* listener;
	uint32_t flags, frames, stores;
	bool interrupted;     // Whether a handler has been entered and not yet left.
	int32_t irqStack;     // IRQ mode's stack pointer as the outermost handler was entered.
	uint32_t stall;       // Cycles that the next read of the keys will cost.
	uint32_t owed;        // The part of that cost which is still to be paid.
	bool keysReported;    // Whether this frame has had its BUTTONS event.
	uint16_t unmasked;    // The interrupts that the CPU could take, as last reported.
	uint32_t dmaStarters[4]; // The instruction that last enabled each channel.
	uint64_t clock;       // What the cartridge's clock reads, in seconds since 1970.
	uint32_t beamEvent;   // When the video's next event was due, as last seen.
	uint32_t slip;        // The cycles by which mGBA's beam has fallen behind its clock.
	uint32_t stackMark;   // The stack is reported when it goes below this address.
	uint32_t stackFloor;  // The mark follows the stack down, but no further than this address.
	uint32_t allocator, allocatorEnd; // Where agb's allocator for IWRAM keeps its state, if anywhere.
	bool allocatorChanged; // Whether that state has been stored to since it was last read.
	// The fields from here to `timers` are mGBA's own functions, which our hooks replace and call.
	struct ARMMemory memory;
	void (*drawScanline)(struct GBAVideoRenderer*, int);
	void (*statusChanged)(struct ARMCore*);
	Callback dma, irq, timers[2];
	mColor pixels[GBA_VIDEO_HORIZONTAL_PIXELS * GBA_VIDEO_VERTICAL_PIXELS];
};

// mGBA's hooks carry no pointer of ours. This is set only while `rl_run_frame` runs.
static _Thread_local struct Shim* shim;

static uint32_t now(void) { return shim->gba->timing.masterCycles + shim->gba->cpu->cycles; }

// Converts a time on mGBA's clock to a clock on which every line is 1,232 cycles. mGBA's own line is a few
// cycles longer when an interrupt is taken on the very cycle that it or its HBlank begins, and over
// a long run those would add up and move every write.
static inline uint32_t beamTime(uint32_t time) {
	uint32_t due = shim->gba->video.event.when;
	if (due == shim->beamEvent) {
		return time - shim->slip;
	}
	uint32_t part = (due - shim->beamEvent) % VIDEO_HORIZONTAL_LENGTH;
	if (part >= VIDEO_HDRAW_LENGTH) {
		part -= VIDEO_HDRAW_LENGTH;
	} else if (part >= VIDEO_HBLANK_LENGTH) {
		part -= VIDEO_HBLANK_LENGTH;
	}
	shim->beamEvent = due;
	shim->slip += part;
	return time - shim->slip;
}

static inline void emit(struct Event event) {
	event.time = beamTime(event.time);
	shim->listener->event(shim->listener->user, &event);
}

static uint32_t instructionWidth(const struct ARMCore* cpu) {
	return cpu->executionMode == MODE_THUMB ? WORD_SIZE_THUMB : WORD_SIZE_ARM;
}

// When the store in progress ends. mGBA adds an instruction's cycles to its clock afterwards.
static uint32_t storeEnd(const struct ARMCore* cpu, const int* cycles) {
	if (shim->gba->performingDMA) {
		return shim->gba->memory.dma[shim->gba->performingDMA >> 1].when;
	}
	if (!cycles) { // A BIOS call that mGBA carries out in one go.
		return now() + 1;
	}
	const struct ARMMemory* bus = &cpu->memory;
	bool thumb = cpu->executionMode == MODE_THUMB;
	return now() + *cycles +
	       (thumb ? bus->activeNonseqCycles16 - bus->activeSeqCycles16
	              : bus->activeNonseqCycles32 - bus->activeSeqCycles32);
}

static bool watched(uint32_t address) {
	uint32_t region = address >> BASE_OFFSET;
	++shim->stores;
	return region >= GBA_REGION_IO && region <= GBA_REGION_OAM;
}

// Where mGBA keeps a video register or a halfword of video memory. Any other address holds 0.
static inline const uint16_t* cell(uint32_t address) {
	static const uint16_t nothing = 0;
	const struct GBA* gba = shim->gba;
	uint32_t offset = address & OFFSET_MASK;
	switch (address >> BASE_OFFSET) {
	case GBA_REGION_IO:
		return offset <= GBA_REG_BLDY ? &gba->memory.io[offset >> 1] : &nothing;
	case GBA_REGION_PALETTE_RAM:
		return &gba->video.palette[offset >> 1 & 511];
	case GBA_REGION_VRAM: // Of each 128 KiB, the last 32 repeat the 32 before.
		return &gba->video.vram[(offset & (offset & 0x10000 ? 0x17FFF : 0xFFFF)) >> 1];
	case GBA_REGION_OAM:
		return &gba->video.oam.raw[offset >> 1 & 511];
	default:
		return &nothing;
	}
}

// Most stores that are watched are to the sound and interrupt registers.
static bool isOtherRegister(uint32_t address) {
	return address >> BASE_OFFSET == GBA_REGION_IO && (address & OFFSET_MASK) > GBA_REG_BLDY && address != AGB_CLOCK;
}

static inline void remember(struct Before* before, uint32_t address, int count) {
	before->count = isOtherRegister(address) ? 0 : count;
	before->display = shim->gba->memory.io[GBA_REG_DISPCNT >> 1];
	for (int i = 0; i < before->count; ++i) {
		before->cells[i] = cell(address + 2 * i);
		before->halfwords[i] = *before->cells[i];
	}
}

// The address of the instruction that is running.
static uint32_t running(const struct ARMCore* cpu) { return cpu->gprs[ARM_PC] - 2 * instructionWidth(cpu); }

// Reports a change in which interrupts the CPU can take.
static void checkMask(uint32_t time) {
	const struct GBA* gba = shim->gba;
	bool open = !gba->cpu->cpsr.i && gba->memory.io[GBA_REG_IME >> 1] & 1;
	uint16_t unmasked = open ? gba->memory.io[GBA_REG_IE >> 1] : 0;
	if (unmasked != shim->unmasked) {
		shim->unmasked = unmasked;
		emit((struct Event){ .kind = MASK, .time = time, .value = unmasked, .pc = running(gba->cpu) });
	}
}

// Notes the instruction, if `count` halfwords stored at `offset` into I/O have set a channel going.
static void noteDmaStart(uint32_t offset, int count) {
	for (int channel = 0; channel < 4; ++channel) {
		if (GBA_REG_DMA0CNT_HI + channel * DMA_REGISTERS_SIZE - offset < 2U * count) {
			shim->dmaStarters[channel] = running(shim->gba->cpu);
		}
	}
}

// Reports `count` halfwords that have just been stored, the last of them on the store's last cycle.
static inline void stored(uint32_t address, const uint32_t* words, int count, const int* cycles, const struct Before* before) {
	struct GBA* gba = shim->gba;
	uint32_t end = storeEnd(gba->cpu, cycles);
	uint32_t region = address >> BASE_OFFSET;
	int wordBus = region == GBA_REGION_IO || region == GBA_REGION_OAM; // The others are 16 bits wide.
	if (!before->count) {
		noteDmaStart(address & OFFSET_MASK, count);
		checkMask(end);
	}
	int16_t channel = (int16_t) (gba->performingDMA ? gba->performingDMA >> 1 : -1);
	for (int i = 0; i < before->count; ++i) {
		emit((struct Event){
			.kind = address == AGB_CLOCK && i == 0 ? CLOCK : STORE,
			.time = end - 1 - ((count - 1 - i) >> wordBus),
			.address = address + 2 * i,
			.value = words[i / 2] >> (i % 2 * 16) & 0xFFFF,
			.pc = running(gba->cpu),
			.channel = channel,
			.flipped = before->halfwords[i] ^ *before->cells[i],
			.display = before->display,
			.trigger = channel < 0 ? 0 : GBADMARegisterGetTiming(gba->memory.dma[channel].reg),
		});
	}
	if (gba->cpu->halted && !gba->performingDMA) {
		shim->interrupted = false; // A handler that restarts the game never returns.
		emit((struct Event){ .kind = HALT, .time = end });
	}
	if (shim->flags & SLOW && gba->memory.io[GBA_REG_WAITCNT >> 1]) {
		GBAIOWrite(gba, GBA_REG_WAITCNT, 0);
	}
}

#include "cartridge.c"
#include "stack.c"

// Each hook leaves its watched stores to a function of their own, so that a store to RAM needs no stack frame.
#define OUT_OF_LINE __attribute__((noinline))

OUT_OF_LINE static void watchStore8(struct ARMCore* cpu, uint32_t address, int8_t value, int* cycles) {
	struct Before before;
	remember(&before, address & ~1U, 1);
	shim->memory.store8(cpu, address, value, cycles);
	stored(address & ~1U, &(uint32_t){ GBAView16(cpu, address & ~1U) }, 1, cycles, &before);
}

static void store8(struct ARMCore* cpu, uint32_t address, int8_t value, int* cycles) {
	if (watched(address)) {
		watchStore8(cpu, address, value, cycles);
		return;
	}
	storingInRam(cpu, address, 1, (uint8_t) value);
	shim->memory.store8(cpu, address, value, cycles);
}

OUT_OF_LINE static void watchStore16(struct ARMCore* cpu, uint32_t address, int16_t value, int* cycles) {
	struct Before before;
	remember(&before, address & ~1U, 1);
	shim->memory.store16(cpu, address, value, cycles);
	stored(address & ~1U, &(uint32_t){ (uint16_t) value }, 1, cycles, &before);
}

static void store16(struct ARMCore* cpu, uint32_t address, int16_t value, int* cycles) {
	if (watched(address)) {
		watchStore16(cpu, address, value, cycles);
		return;
	}
	storingInRam(cpu, address, 2, (uint16_t) value);
	shim->memory.store16(cpu, address, value, cycles);
	if (address == CLOCK_PINS) {
		correctClock();
	}
}

OUT_OF_LINE static void watchStore32(struct ARMCore* cpu, uint32_t address, int32_t value, int* cycles) {
	struct Before before;
	remember(&before, address & ~3U, 2);
	shim->memory.store32(cpu, address, value, cycles);
	stored(address & ~3U, &(uint32_t){ value }, 2, cycles, &before);
}

static void store32(struct ARMCore* cpu, uint32_t address, int32_t value, int* cycles) {
	if (watched(address)) {
		watchStore32(cpu, address, value, cycles);
		return;
	}
	if (address + 4 == (uint32_t) cpu->gprs[ARM_SP]) { // ARM code's push of one register.
		stackReached(cpu, address);
	}
	storingInRam(cpu, address, 4, value);
	shim->memory.store32(cpu, address, value, cycles);
}

static uint32_t storeMultiple(struct ARMCore* cpu, uint32_t base, int mask, enum LSMDirection direction,
                              int* cycles) {
	int count = __builtin_popcount(mask);
	uint32_t first = (direction & LSM_D) ? base + 4 - 4 * count : base;
	if (direction & LSM_B) {
		first += (direction & LSM_D) ? -4 : 4;
	}
	if (!watched(first)) {
		if (direction == LSM_DB && base == (uint32_t) cpu->gprs[ARM_SP]) {
			stackReached(cpu, first);
		}
		storingInRam(cpu, first, 4 * count, cpu->gprs[__builtin_ctz(mask | 1 << ARM_PC)]);
		return shim->memory.storeMultiple(cpu, base, mask, direction, cycles);
	}
	uint32_t words[16] = { 0 };
	for (int i = 0, left = mask; i < count; ++i, left &= left - 1) {
		words[i] = cpu->gprs[__builtin_ctz(left)];
	}
	struct Before before;
	remember(&before, first & ~3U, 2 * count);
	uint32_t end = shim->memory.storeMultiple(cpu, base, mask, direction, cycles);
	stored(first & ~3U, words, 2 * count, cycles, &before);
	return end;
}

// Runs once for each unit that a channel moves, and once more when it has finished.
static void dmaUnit(struct mTiming* timing, void* context, uint32_t late) {
	int16_t channel = (int16_t) shim->gba->memory.activeDMA;
	const struct GBADMA* dma = &shim->gba->memory.dma[channel];
	bool isFirst = dma->nextCount == dma->count;
	uint32_t start = now();
	shim->dma(timing, context, late);
	if (shim->gba->cpuBlocked) {
		uint32_t end = shim->gba->memory.dmaEvent.when;
		emit((struct Event){ .kind = DMA, .time = start, .address = isFirst, .value = end - start,
		                     .pc = shim->dmaStarters[channel], .channel = channel });
	}
}

static void interrupt(struct mTiming* timing, void* context, uint32_t late) {
	const struct ARMCore* cpu = shim->gba->cpu;
	bool masked = cpu->cpsr.i;
	uint32_t start = now();
	shim->irq(timing, context, late);
	if (!masked && cpu->cpsr.i) {
		const uint16_t* io = shim->gba->memory.io;
		uint32_t handler = GBAView32(shim->gba->cpu, HANDLER_VECTOR);
		shim->unmasked = 0;
		emit((struct Event){ .kind = INTERRUPT, .time = start, .value = io[GBA_REG_IE >> 1] & io[GBA_REG_IF >> 1],
		                     .pc = handler });
		if (!shim->interrupted) {
			shim->interrupted = true;
			shim->irqStack = cpu->gprs[ARM_SP];
		}
	}
	emit((struct Event){ .kind = RUN, .time = start, .value = shim->interrupted });
}

// An interrupt is over when the CPU leaves IRQ mode with that mode's stack unwound. This holds for
// a handler that nests, and for one that returns by itself and not through the BIOS.
static void statusChanged(struct ARMCore* cpu) {
	shim->statusChanged(cpu);
	checkMask(now());
	if (shim->interrupted && cpu->privilegeMode != MODE_IRQ && cpu->bankedRegisters[BANK_IRQ][0] == shim->irqStack) {
		shim->interrupted = false;
		emit((struct Event){ .kind = RUN, .time = now() + RETURN_CYCLES });
	}
}

static void timerOverflow(int timer, struct mTiming* timing, void* context, uint32_t late) {
	const struct GBAAudio* audio = &shim->gba->audio;
	const struct GBAAudioFIFO before[2] = { audio->chA, audio->chB };
	shim->timers[timer](timing, context, late);
	const int remaining[2] = { audio->chA.internalRemaining, audio->chB.internalRemaining };
	const bool clocked[2] = { (audio->chALeft || audio->chARight) && audio->chATimer == timer,
		                      (audio->chBLeft || audio->chBRight) && audio->chBTimer == timer };
	for (int16_t i = 0; i < 2; ++i) {
		const struct GBAAudioFIFO* fifo = &before[i];
		// A FIFO also moves when this timer cascades into its own.
		if ((audio->enable && clocked[i]) || remaining[i] != fifo->internalRemaining) {
			bool refilled = !fifo->internalRemaining && remaining[i];
			uint32_t word = refilled ? fifo->fifo[fifo->fifoRead] : fifo->internalSample;
			emit((struct Event){ .kind = SAMPLE, .time = now() - late, .value = word, .channel = i });
		}
	}
}

static void timer0(struct mTiming* timing, void* context, uint32_t late) { timerOverflow(0, timing, context, late); }
static void timer1(struct mTiming* timing, void* context, uint32_t late) { timerOverflow(1, timing, context, late); }

// Takes the place of mGBA's mixing for a loudspeaker. The FIFOs count from this event, so it keeps its time.
static void skipSample(struct mTiming* timing, void* context, uint32_t late) {
	struct GBAAudio* audio = context;
	audio->lastSample = (int32_t) (mTimingCurrentTime(timing) - late);
	audio->sampleIndex = 0;
	mTimingSchedule(timing, &audio->sampleEvent, (int32_t) (SAMPLE_EVENT_CYCLES - late));
}

static void drawScanline(struct GBAVideoRenderer* renderer, int y) {
	const struct GBAVideoSoftwareBackground* bg = ((struct GBAVideoSoftwareRenderer*) renderer)->bg;
	const struct GBA* gba = shim->gba;
	struct Line line = { gba->memory.io, gba->video.palette, gba->video.oam.raw, gba->video.vram,
		                 { { bg[2].sx, bg[2].sy }, { bg[3].sx, bg[3].sy } }, y };
	shim->listener->line(shim->listener->user, &line);
	if (shim->flags & DRAW) {
		// mGBA skips a line that it thinks unchanged, and misses the end of the boot's forced blank.
		((struct GBAVideoSoftwareRenderer*) renderer)->scanlineDirty[y >> 5] |= 1U << (y & 31);
		shim->drawScanline(renderer, y);
	}
}

static void logLine(struct mLogger* logger, int category, enum mLogLevel level, const char* format, va_list args) {
	UNUSED(logger);
	bool fromRom = category == _mLOG_CAT_GBA_DEBUG;
	if (shim && (fromRom || level & (mLOG_FATAL | mLOG_ERROR | mLOG_WARN | mLOG_GAME_ERROR))) {
		char text[320];
		vsnprintf(text, sizeof(text), format, args);
		shim->listener->log(shim->listener->user, beamTime(now()), level, fromRom, text);
	}
}

static void keysRead(void* context) {
	struct Shim* self = context;
	self->owed += self->stall;
	self->stall = 0;
	if (!self->interrupted && !self->keysReported) {
		self->keysReported = true;
		emit((struct Event){ .kind = BUTTONS, .time = now() });
	}
}

// Runs one instruction, or part of a stall, unless an event is due first.
static bool step(void) {
	struct ARMCore* cpu = shim->gba->cpu;
	if (cpu->cycles >= cpu->nextEvent) {
		return false;
	}
	if (shim->owed && !shim->interrupted) {
		uint32_t room = cpu->nextEvent - cpu->cycles;
		uint32_t cycles = shim->owed < room ? shim->owed : room;
		shim->owed -= cycles;
		cpu->cycles += (int32_t) cycles;
		return true;
	}
	uint32_t start = now();
	uint32_t pc = cpu->gprs[ARM_PC] - instructionWidth(cpu);
	shim->core->step(shim->core);
	if (shim->flags & STEPS) {
		emit((struct Event){ .kind = STEP, .time = start, .value = now() - start, .pc = pc });
	}
	return true;
}

// Runs a few instructions. A program that comes back to the same registers, having stored nothing,
// can only be waiting for the hardware or for an interrupt.
static bool spins(void) {
	const struct ARMRegisterFile* registers = &shim->gba->cpu->regs;
	struct ARMRegisterFile before = *registers;
	uint32_t stores = shim->stores;
	for (int i = 0; i < PROBE_STEPS && !shim->owed && step(); ++i) {
		if (stores == shim->stores && memcmp(before.gprs, registers->gprs, sizeof(before.gprs)) == 0) {
			return true;
		}
	}
	return false;
}

void rl_init(void) {
	static struct mLogger logger = { .log = logLine };
	mLogSetDefaultLogger(&logger);
}

bool rl_is_multiboot(const void* image, size_t size) {
	struct VFile* file = VFileFromConstMemory(image, size);
	bool multiboot = GBAIsMB(file);
	file->close(file);
	return multiboot;
}

// Powers on, with no cartridge if `size` is 0, and with mGBA's own BIOS if `biosSize` is.
struct Shim* rl_open(const void* cartridge, size_t size, const void* bios, size_t biosSize) {
	struct Shim* self = calloc(1, sizeof(*self));
	struct mCore* core = GBACoreCreate();
	if (!self || !core || !core->init(core)) {
		abort(); // Out of memory.
	}
	mCoreInitConfig(core, NULL);
	core->opts.skipBios = true;
	core->setVideoBuffer(core, self->pixels, GBA_VIDEO_HORIZONTAL_PIXELS);
	struct GBA* gba = core->board;
	if (size) {
		GBALoadROM(gba, VFileMemChunk(cartridge, size));
	}
	if (biosSize) {
		GBALoadBIOS(gba, VFileMemChunk(bios, biosSize));
	}
	core->reset(core);
	// With no cartridge, the reset of mGBA 0.10.5 does not skip the BIOS. That leaves POSTFLG at 0,
	// and a BIOS image then cannot halt. If the reset did skip it, this does nothing.
	GBASkipBIOS(gba);
	fitCartridge(core);
	gba->idleOptimization = IDLE_LOOP_IGNORE;
	self->core = core;
	self->gba = gba;
	core->addCoreCallbacks(core, &(struct mCoreCallbacks){ .context = self, .keysRead = keysRead });

	struct ARMMemory* bus = &gba->cpu->memory;
	self->memory = *bus;
	bus->store8 = store8;
	bus->store16 = store16;
	bus->store32 = store32;
	bus->storeMultiple = storeMultiple;
	self->statusChanged = gba->cpu->irqh.readCPSR;
	gba->cpu->irqh.readCPSR = statusChanged;
	self->drawScanline = gba->video.renderer->drawScanline;
	gba->video.renderer->drawScanline = drawScanline;
	self->dma = gba->memory.dmaEvent.callback;
	gba->memory.dmaEvent.callback = dmaUnit;
	self->irq = gba->irqEvent.callback;
	gba->irqEvent.callback = interrupt;
	gba->audio.sampleEvent.callback = skipSample;
	self->timers[0] = gba->timers[0].event.callback;
	self->timers[1] = gba->timers[1].event.callback;
	return self;
}

// Points the CPU at `entry`, and gives the time at which the first VBlank will begin.
uint32_t rl_start(struct Shim* self, uint32_t entry) {
	self->gba->cpu->gprs[ARM_PC] = (int32_t) entry;
	ARMWritePC(self->gba->cpu);
	const struct GBAVideo* video = &self->gba->video;
	self->beamEvent = video->event.when;
	uint32_t lineStart = video->event.when - VIDEO_HDRAW_LENGTH;
	return lineStart + (GBA_VIDEO_VERTICAL_PIXELS - video->vcount) * VIDEO_HORIZONTAL_LENGTH;
}

void rl_run_frame(struct Shim* self, uint32_t keys, uint32_t flags, const struct Listener* listener) {
	struct GBA* gba = self->gba;
	shim = self;
	self->listener = listener;
	self->flags = flags;
	gba->timers[0].event.callback = flags & AUDIO ? timer0 : self->timers[0];
	gba->timers[1].event.callback = flags & AUDIO ? timer1 : self->timers[1];
	self->core->setKeys(self->core, keys);
	++self->frames;
	self->keysReported = false;
	while ((int32_t) (gba->video.frameCounter - self->frames) < 0) {
		bool probe = gba->video.vcount >= PROBE_LINE && gba->video.vcount < GBA_VIDEO_VERTICAL_PIXELS;
		// Probe twice: on a loop's first pass, a register may still hold the last line's VCOUNT.
		for (int pass = 0; probe && pass < 2; ++pass) {
			if (spins()) {
				emit((struct Event){ .kind = SPIN, .time = now() });
			}
		}
		while ((flags & STEPS || self->stall || self->owed) && step()) {
		}
		self->core->runLoop(self->core);
	}
	beamTime(0); // A frame without events must not leave a gap so long that the counter wraps.
	shim = NULL;
}

void rl_stall(struct Shim* self, uint32_t cycles) { self->stall = cycles; }

const mColor* rl_pixels(const struct Shim* self) { return self->pixels; }

uint16_t rl_read(const struct Shim* self, uint32_t address) {
	// mGBA would take a first read of save memory as a sign that the cartridge has SRAM.
	if (address >> BASE_OFFSET == GBA_REGION_SRAM && self->gba->memory.savedata.type == GBA_SAVEDATA_AUTODETECT) {
		const uint8_t* bytes = rl_save_memory(self) + (address & 0xFFFF);
		return bytes[0] | bytes[1] << 8;
	}
	return GBAView16(self->gba->cpu, address);
}

void rl_write(struct Shim* self, uint32_t address, uint16_t value) {
	if (address >> BASE_OFFSET < GBA_REGION_ROM0) {
		self->memory.store16(self->gba->cpu, address, (int16_t) value, NULL);
	} else if (self->gba->memory.rom) {
		GBAPatch16(self->gba->cpu, address, (int16_t) value, NULL);
	}
}

void rl_close(struct Shim* self) {
	mCoreConfigDeinit(&self->core->config);
	self->core->deinit(self->core);
	free(self);
}

#include "state.c"
