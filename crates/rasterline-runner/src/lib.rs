//! Screenshot and timing tests for Game Boy Advance ROMs, on mGBA's core.
