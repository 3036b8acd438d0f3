// Watches the stack, and a heap below it in IWRAM. `shim.c` includes this file.

// A function with huge locals takes the stack past all of IWRAM, into the last mirrors of EWRAM.
enum { STACK_LOWEST = 0x02F00000, IWRAM_END = 0x03008000 };
// The most that one instruction stores. A store this close below sp may be a push.
enum { LARGEST_STORE = 64 };

// Reports each new depth of a stack in IWRAM, and every use of it below `floor`.
void rl_watch_stack(struct Shim* self, uint32_t floor, uint32_t allocator, uint32_t allocatorEnd) {
	self->stackMark = IWRAM_END;
	self->stackFloor = floor;
	self->allocator = allocator;
	self->allocatorEnd = allocatorEnd;
}

// The other modes have an sp of their own, which a handler may use like any other register.
static bool usesMainStack(const struct ARMCore* cpu) {
	return cpu->privilegeMode == MODE_SYSTEM || cpu->privilegeMode == MODE_USER;
}

static inline void stackReached(const struct ARMCore* cpu, uint32_t reach) {
	if (reach < shim->stackMark && reach >= STACK_LOWEST && !shim->gba->performingDMA && usesMainStack(cpu)) {
		shim->stackMark = reach > shim->stackFloor ? reach : shim->stackFloor;
		emit((struct Event){ .kind = STACK, .time = now(), .value = reach });
	}
}

// The heap ends at the highest address in IWRAM that the allocator holds, whichever field that is.
static void reportAllocator(struct ARMCore* cpu) {
	uint32_t end = 0;
	for (uint32_t field = shim->allocator; field < shim->allocatorEnd; field += 4) {
		uint32_t word = GBAView32(cpu, field);
		end = word > end && word < IWRAM_END ? word : end;
	}
	emit((struct Event){ .kind = HEAP_END, .time = now(), .value = end });
	shim->stackMark = IWRAM_END;
	stackReached(cpu, cpu->gprs[ARM_SP]);
}

// Runs before each store that is not to I/O or video memory.
static inline void storingInRam(struct ARMCore* cpu, uint32_t address, uint32_t size, uint32_t value) {
	uint32_t sp = cpu->gprs[ARM_SP];
	if (shim->allocatorChanged) {
		reportAllocator(cpu);
	}
	shim->allocatorChanged = address < shim->allocatorEnd && address + size > shim->allocator;
	if (address >= sp) {
		// This finds the locals of a function that pushes nothing. ARM code is left out, as a loop
		// in assembly may have borrowed sp for a pointer.
		if (address < IWRAM_END && cpu->executionMode == MODE_THUMB) {
			stackReached(cpu, sp);
		}
	} else if (!shim->allocator && shim->stackFloor && address + LARGEST_STORE > shim->stackFloor &&
	           address + LARGEST_STORE < sp && sp <= IWRAM_END && usesMainStack(cpu)) {
		// The last of the statics are included, so that a wipe that begins among them can be told.
		emit((struct Event){ .kind = BELOW_STACK, .time = now(), .address = address, .value = value, .pc = sp,
		                     .size = (uint8_t) size });
		shim->stackMark = IWRAM_END;
	}
}
