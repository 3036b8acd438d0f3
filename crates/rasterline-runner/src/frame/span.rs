/// What the console is doing.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub enum Activity {
    /// The CPU runs the main program.
    #[default]
    Program,
    /// The CPU runs an interrupt handler, or the BIOS around one.
    Interrupt,
    /// This DMA channel holds the bus.
    Dma(u8),
    /// The CPU is halted.
    Halted,
}

/// A stretch of one line spent on one [`Activity`].
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Span {
    /// The line, 0–227.
    pub line: u8,
    /// Its first cycle within the line.
    pub cycle: u16,
    /// Its length in cycles.
    pub cycles: u16,
    /// What went on.
    pub activity: Activity,
}
