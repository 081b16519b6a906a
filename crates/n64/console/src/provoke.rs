//! Real mishaps, for tests. A device that is made to hang is noticed by its next use.

use core::arch::asm;
use core::hint::black_box;

use n64_pac::{cp0, pi};

use crate::memory::region;
use crate::register::{CONTROLLER_CHIP_MEMORY, RDP_END, RDP_START, rsp_code};
use crate::video::Video;
use crate::{interrupts, shutdown, stack, streaming};

/// Raises a CPU exception.
pub fn exception() -> ! {
    // SAFETY: the read does not happen, since its address is odd, and the handler does not return.
    unsafe { asm!("lw $0, 1($sp)", options(noreturn)) }
}

/// Never returns, and never waits for a field.
pub fn endless_loop() -> ! {
    loop {
        core::hint::spin_loop();
    }
}

/// Adds two denormals, which the FPU refuses.
pub fn float_trap() {
    black_box(black_box(f32::from_bits(1)) + black_box(f32::from_bits(1)));
}

/// Acts as if Reset had been pressed, which ares cannot do, by way of a real interrupt. It
/// arrives while interrupts are off, as it may during any transfer.
pub fn reset() -> ! {
    // SAFETY: the handler for this line is in place, and never returns.
    interrupts::without(|| unsafe { cp0::set_cause(interrupts::SOFTWARE_LINE.into()) });
    shutdown::idle()
}

/// Goes a little past the stack's end and comes back, for the guard alone to tell of.
#[inline(never)]
pub fn overflow() {
    let frame = black_box([0_u8; 1024]);
    if stack::top() >= stack::addresses().start {
        overflow();
    }
    black_box(&frame);
}

/// Replaces the microcode's start with an endless loop. Only between frames.
pub fn hang_rsp() {
    // j 0; nop
    for (word, instruction) in [0x0800_0000, 0].into_iter().enumerate() {
        // SAFETY: this is the RSP's own memory, and the loop touches nothing.
        unsafe { rsp_code(word).write(instruction) };
    }
}

/// Gives the RDP a start with no end, after which it takes no more. Only between frames.
pub fn hang_rdp() {
    // SAFETY: nothing is read without an end.
    unsafe { RDP_START.write(RDP_END.read() & 0x00FF_FFFF) };
}

/// Stops the video, and so its interrupt.
pub fn hang_video() {
    Video::blank();
}

/// Leaves the controller bus busy for good, in ares, which forgets a write that is read back.
pub fn hang_serial() {
    // SAFETY: every transfer writes this word afresh.
    unsafe { CONTROLLER_CHIP_MEMORY.write(0) };
    CONTROLLER_CHIP_MEMORY.read();
}

/// Starts a transfer that takes a second, from where no device is. Only between frames.
pub fn hang_cartridge() {
    const SECOND_DOMAIN: u32 = 0x0800_0000;
    let stream = region!(__stream_start..__stream_end);
    let word = |bytes: usize| u32::try_from(bytes & 0x00FF_FFFF).unwrap_or_default();
    streaming::finish();
    // SAFETY: only the RDP's commands are overwritten, and no frame starts before this has ended.
    unsafe {
        let bus = pi::PeripheralInterface::new();
        bus.dom2_pwd.write(0xFF);
        bus.dram_addr.write(word(stream.start));
        bus.cart_addr.write(SECOND_DOMAIN);
        bus.wr_len.write(word(stream.len() - 1));
    }
}
