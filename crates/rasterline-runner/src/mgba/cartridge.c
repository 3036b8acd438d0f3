// The cartridge's save memory and clock. `shim.c` includes this file.

enum { SAVE_ROOM = 128 << 10, CLOCK_PINS = 0x080000C4 };
// The time that mGBA is given. It keeps this as `lastLatch` whenever the program reads the clock.
enum { CLOCK_WAS_READ = 1 };

uint8_t* rl_save_memory(const struct Shim* self) {
	struct VFile* file = self->gba->memory.savedata.vf;
	return file->map(file, SAVE_ROOM, MAP_READ); // A file in memory gives its own buffer.
}

// The size of the kind of save memory that the program has used; 0 if it has used none.
size_t rl_save_size(const struct Shim* self) {
	const struct GBASavedata* save = &self->gba->memory.savedata;
	return save->type == GBA_SAVEDATA_AUTODETECT ? 0 : GBASavedataSize(save);
}

// Gives the cartridge the save memory of another.
void rl_copy_save(struct Shim* self, const struct Shim* from) {
	GBASavedataForceType(&self->gba->memory.savedata, from->gba->memory.savedata.type);
	memcpy(rl_save_memory(self), rl_save_memory(from), SAVE_ROOM);
}

void rl_set_clock(struct Shim* self, uint64_t seconds) { self->clock = seconds; }

// Gives the cartridge blank save memory, and a clock. mGBA fits a clock only to games that it knows.
static void fitCartridge(struct mCore* core) {
	struct GBA* gba = core->board;
	struct VFile* file = VFileMemChunk(NULL, SAVE_ROOM);
	if (!file) {
		abort(); // Out of memory.
	}
	memset(file->map(file, SAVE_ROOM, MAP_WRITE), 0xFF, SAVE_ROOM);
	GBALoadSave(gba, file);
	// This keeps mGBA from adding a record of the clock to the file. The program can still save.
	gba->memory.savedata.mapMode = MAP_READ;

	core->rtc.override = RTC_FIXED;
	core->rtc.value = CLOCK_WAS_READ * 1000;
	// A gyroscope or a rumble motor uses the same pins.
	if (gba->memory.rom && !(gba->memory.hw.devices & (HW_GYRO | HW_RUMBLE))) {
		GBAHardwareInitRTC(&gba->memory.hw);
	}
}

// If the program has just asked for the time, puts in ours. mGBA's is in this computer's time zone.
static void correctClock(void) {
	struct GBARTC* clock = &shim->gba->memory.hw.rtc;
	time_t seconds = (time_t) shim->clock;
	struct tm date;
	if (clock->lastLatch != CLOCK_WAS_READ || !gmtime_r(&seconds, &date)) {
		return;
	}
	clock->lastLatch = 0;
	int hour = RTCControlIsHour24(clock->control) ? date.tm_hour : date.tm_hour % 12;
	const int fields[7] = { date.tm_year % 100, date.tm_mon + 1, date.tm_mday, date.tm_wday,
	                        hour, date.tm_min, date.tm_sec };
	for (int i = 0; i < 7; ++i) {
		clock->time[i] = (uint8_t) (fields[i] / 10 << 4 | fields[i] % 10);
	}
}
