use std::fmt;

/// What kept an interrupt handler from running, so that its [`Write`](crate::Write) was late.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Holdup {
    /// What it was.
    pub kind: HoldupKind,
    /// How long it lasted, from its own start.
    pub cycles: u32,
    /// The address of the instruction that started it, or of the handler that ran.
    pub started_at: u32,
}

/// The kinds of [`Holdup`].
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum HoldupKind {
    /// A copy by this DMA channel, which stops the CPU.
    Dma(u8),
    /// Code that masked the interrupt, through IME, IE or the CPU's status register.
    Masked,
    /// The handler of an earlier interrupt, which runs with interrupts masked.
    Handler,
}

impl fmt::Display for HoldupKind {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        match self {
            Self::Dma(channel) => write!(f, "a DMA{channel} copy"),
            Self::Masked => f.write_str("a masked section"),
            Self::Handler => f.write_str("an earlier interrupt's masked section"),
        }
    }
}

impl fmt::Display for Holdup {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        write!(f, "{} of {} cycles, started at {:#010x}", self.kind, self.cycles, self.started_at)
    }
}
