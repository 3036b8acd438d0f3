//! What went wrong: a code, and a sentence to print.

use core::{
    cell::{Cell, UnsafeCell},
    ffi::c_char,
    fmt::{self, Write},
};

use rasterline::{Error, ErrorKind, Register};

/// What a call returns. `rl_error` puts any but RL_OK into words.
#[derive(Clone, Copy, PartialEq, Eq)]
#[repr(C)]
pub enum RlStatus {
    /// All is well.
    RlOk = 0,
    /// A pointer is null, or not aligned.
    RlBadPointer = 1,
    /// A number is outside its range.
    RlBadRange = 2,
    /// An address is not a register or a palette entry that this call can take.
    RlBadRegister = 3,
    /// The call needs `rl_start` or `rl_begin` first, or was made in an interrupt handler.
    RlBadOrder = 4,
    /// The register cannot be read, and this frame has not stated its resting value.
    RlNotStated = 5,
    /// Two effects claim one register on one line.
    RlConflict = 6,
    /// A line's writes do not fit in the HBlank before it.
    RlLineTooHeavy = 7,
    /// The frame has more than 32 claims, or too many colours.
    RlTableFull = 8,
    /// The game has the HBlank interrupt on.
    RlHblankTaken = 9,
    /// The linker script has put the library in the wrong memory.
    RlBadLink = 10,
}

/// A status and its words.
pub(crate) struct Reason(pub(crate) RlStatus, pub(crate) &'static str);

/// A [`Fault`] of some status, with its words.
macro_rules! fault {
    ($status:ident, $words:literal) => {
        $crate::status::Fault::new(&$crate::status::Reason(
            $crate::status::RlStatus::$status,
            $words,
        ))
    };
}
pub(crate) use fault;

/// Why a call failed, and where if that is known.
#[derive(Clone, Copy)]
pub(crate) struct Fault {
    reason: &'static Reason,
    register: Option<Register>,
    line: Option<u8>,
}

pub(crate) type Outcome<T = ()> = Result<T, Fault>;

/// A C function's name. The pointer is thin, so that an interrupt cannot tear it.
pub(crate) type Name = &'static &'static str;

impl Fault {
    pub(crate) const fn new(reason: &'static Reason) -> Self {
        Self { reason, register: None, line: None }
    }

    pub(crate) const fn status(self) -> RlStatus {
        self.reason.0
    }

    pub(crate) const fn on(self, register: Register) -> Self {
        Self { register: Some(register), ..self }
    }
}

/// The engine's own words name places in Rust source, and give advice for Rust.
impl From<Error> for Fault {
    #[cold]
    fn from(error: Error) -> Self {
        let fault = match error.kind() {
            ErrorKind::LineTooHeavy => fault!(
                RlLineTooHeavy,
                "the HBlank has no time left. A line takes 16 registers, or an affine layer and 12, \
                 or a run of 32 colours. Keep an effect off that line"
            ),
            ErrorKind::TableFull => fault!(
                RlTableFull,
                "the frame has no room left. It takes 32 claims, and about 7,000 colours in runs. \
                 Join a register's claims in one rl_drive, or colours in one run"
            ),
            _ => fault!(
                RlConflict,
                "two effects claim it. Keep their lines apart, or on a scroll register sum them. A \
                 run of colours has its entries on every line"
            ),
        };
        Self { line: Some(error.line() as u8), ..fault.on(error.register()) }
    }
}

/// A failed call.
#[derive(Clone, Copy)]
struct Report(Name, Fault);

/// The latest failure, and the first since the frame began.
struct Reports {
    latest: Cell<Option<Report>>,
    first: Cell<Option<Report>>,
}

// SAFETY: the GBA has one CPU. An interrupt handler may fail while a report is being copied, but it only
// writes `Some`, of fields that are each valid by themselves.
unsafe impl Sync for Reports {}

static REPORTS: Reports = Reports { latest: Cell::new(None), first: Cell::new(None) };

/// Does a C function's `work`, and keeps any fault for `rl_error` and `rl_commit`.
#[inline(always)]
pub(crate) fn call(name: Name, work: impl FnOnce() -> Outcome) -> RlStatus {
    match work() {
        Ok(()) => RlStatus::RlOk,
        Err(fault) => report(name, fault),
    }
}

#[cold]
#[inline(never)]
fn report(name: Name, fault: Fault) -> RlStatus {
    let report = Some(Report(name, fault));
    REPORTS.latest.set(report);
    REPORTS.first.set(REPORTS.first.get().or(report));
    fault.reason.0
}

/// Forgets the failures of earlier frames.
#[inline]
pub(crate) fn begin_frame() {
    REPORTS.first.set(None);
}

/// The frame's first failure, if it has one, which becomes the latest again.
#[inline]
pub(crate) fn frames_failure() -> Option<RlStatus> {
    let Report(_, fault) = REPORTS.first.get()?;
    REPORTS.latest.set(REPORTS.first.get());
    Some(fault.reason.0)
}

/// The latest failure as a sentence, of at most 255 characters, or "" if no call has failed. It names
/// the function, the register and the line. After rl_commit it is the frame's first failure. The text
/// lasts until the next call of this function.
#[unsafe(no_mangle)]
pub extern "C" fn rl_error() -> *const c_char {
    struct Buffer(UnsafeCell<[u8; 256]>);
    // SAFETY: only this function uses it, through a pointer.
    unsafe impl Sync for Buffer {}
    #[unsafe(link_section = ".sbss")]
    static TEXT: Buffer = Buffer(UnsafeCell::new([0; _]));

    let Some(Report(name, Fault { reason, register, line })) = REPORTS.latest.get() else {
        return c"".as_ptr();
    };
    if reason.0 == RlStatus::RlBadLink {
        // The buffer is misplaced too.
        return BAD_LINK.as_ptr();
    }
    let mut text = Text { bytes: [0; _], length: 0 };
    let _ = text.write_str(name);
    let _ = register.map(|register| write!(text, ", {register}"));
    let _ = line.map(|line| write!(text, ", line {}", usize::from(line)));
    let _ = write!(text, ": {}.", reason.1);
    // SAFETY: there is no reference to it.
    unsafe { TEXT.0.get().write(text.bytes) };
    TEXT.0.get().cast()
}

const BAD_LINK: &core::ffi::CStr =
    c"rl_start: the linker script must put .iwram in IWRAM, and .sbss in EWRAM.";

/// A string that is cut short to leave its last 0.
struct Text {
    bytes: [u8; 256],
    length: usize,
}

impl Write for Text {
    fn write_str(&mut self, text: &str) -> fmt::Result {
        for (place, byte) in self.bytes[..255].iter_mut().skip(self.length).zip(text.bytes()) {
            *place = byte;
            self.length += 1;
        }
        Ok(())
    }
}

/// Every argument has been checked before the engine sees it, so only a bug leads here. It stops with a
/// fatal line in mGBA's log.
#[panic_handler]
fn panic(_: &core::panic::PanicInfo) -> ! {
    const FATAL: u16 = 0x100;
    // SAFETY: these are mGBA's debug registers. A console ignores them.
    unsafe {
        (0x04FF_F780 as *mut u16).write_volatile(0xC0DE);
        for (offset, &byte) in b"Rasterline has a bug\0".iter().enumerate() {
            (0x04FF_F600 as *mut u8).add(offset).write_volatile(byte);
        }
        loop {
            (0x04FF_F700 as *mut u16).write_volatile(FATAL);
        }
    }
}
