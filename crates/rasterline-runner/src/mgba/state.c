// Saved states. `shim.c` includes this at its end. A state is a copy of the shim and then mGBA's own.

size_t rl_state_size(const struct Shim* self) { return sizeof(*self) + self->core->stateSize(self->core); }

void rl_save_state(const struct Shim* self, struct Shim* state) {
	*state = *self;
	self->core->saveState(self->core, state + 1);
}

bool rl_load_state(struct Shim* self, const struct Shim* state) {
	struct mCore* core = self->core;
	if (!core->loadState(core, state + 1)) {
		return false;
	}
	*self = *state;
	self->core = core;
	self->gba = core->board;
	return true;
}
