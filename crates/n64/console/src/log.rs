//! Lines of text for an emulator or a development cartridge, through the IS-Viewer port.

use core::fmt::{self, Write};
use core::sync::atomic::{AtomicBool, Ordering::Relaxed};

use libdragon_sys::{io_read, io_write};
use updraft_protocol::log::FOLD_MARK;

use crate::interrupts;
use crate::watchdog::{Device, watch};

const LENGTH_ADDRESS: u32 = 0x13FF_0014;
const TEXT_ADDRESS: u32 = 0x13FF_0020;
const TEXT_BYTES: usize = 512;
/// mupen64plus drops what a line has beyond 505 bytes, and ParaLLEl N64 crashes beyond 249.
const FOLDED_BYTES: usize = 240;

static IS_PRESENT: AtomicBool = AtomicBool::new(false);
static IS_FOLDING: AtomicBool = AtomicBool::new(false);

/// Logs one line, formatted like `println!`.
#[macro_export]
macro_rules! log {
    ($($argument:tt)*) => {
        $crate::log::line(format_args!($($argument)*))
    };
}

/// Logs one line. Does nothing where there is no port.
pub fn line(text: fmt::Arguments) {
    if is_present() {
        let mut port = Port(heapless::Vec::new());
        // Dumps of the sound come from an interrupt, and must not land inside a line.
        interrupts::without(|| {
            // The port itself never fails, and half a line is better than none.
            let _ = writeln!(port, "{text}");
            port.send();
        });
    }
}

/// From here on, sends a long line as several, each but the last ending in a backslash.
pub fn fold_long_lines() {
    IS_FOLDING.store(true, Relaxed);
}

/// Whether there is a port, and so anyone to read the log.
pub fn is_present() -> bool {
    IS_PRESENT.load(Relaxed)
}

pub(crate) fn start() {
    const PATTERN: u32 = 0x5550_4452;
    // SAFETY: the address is cartridge space far beyond the ROM. libdragon lets the write end
    // before it reads, or the bus itself would echo it.
    let echo = watch(Device::Cartridge, || unsafe {
        io_write(TEXT_ADDRESS, PATTERN);
        io_read(TEXT_ADDRESS)
    });
    IS_PRESENT.store(echo == PATTERN, Relaxed);
}

struct Port(heapless::Vec<u8, TEXT_BYTES>);

impl Port {
    fn send(&mut self) {
        watch(Device::Cartridge, || self.write_words());
        self.0.clear();
    }

    fn write_words(&self) {
        let mut length = 0;
        for (bytes, address) in self.0.chunks(4).zip((TEXT_ADDRESS..).step_by(4)) {
            let mut word = [0; 4];
            for (slot, byte) in word.iter_mut().zip(bytes) {
                *slot = *byte;
                length += 1;
            }
            // SAFETY: the port answered at start-up; libdragon waits for the bus.
            unsafe { io_write(address, u32::from_be_bytes(word)) };
        }
        // SAFETY: as above.
        unsafe { io_write(LENGTH_ADDRESS, length) };
    }
}

impl Write for Port {
    fn write_str(&mut self, text: &str) -> fmt::Result {
        for byte in text.bytes() {
            if self.0.len() == FOLDED_BYTES && IS_FOLDING.load(Relaxed) {
                self.0.extend([FOLD_MARK, b'\n']);
                self.send();
            }
            while self.0.push(byte).is_err() {
                self.send();
            }
        }
        Ok(())
    }
}
