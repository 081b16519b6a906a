//! From the boot code's jump to the main function.
//!
//! libdragon's own entry point expects Nintendo's boot code; this one expects the open IPL3,
//! and assumes nothing of what a flashcart's menu left in low RAM or the video registers.

use core::arch::global_asm;

use crate::audio::Audio;
use crate::cartridge::Cartridge;
use crate::memory::Memory;
use crate::rdp::Rdp;
use crate::rsp::Rsp;
use crate::serial::Serial;
use crate::video::{Standard, Video};
use crate::{Console, interrupts, log, register, stack};

/// Results too small for a normal float become zero, where they would trap.
const FLUSH_TO_ZERO: u32 = 0x0100_0000;
/// Without this, a long RSP DMA of mostly set bits can corrupt the CPU's cache fills.
const RDRAM_CURRENT: u32 = 0x20;

global_asm!(
    r#"
    .section .text.start, "ax"
    .set push
    .set noreorder
    .global _start
_start:
    li      $8, {status}
    mtc0    $8, $12
    mtc0    $0, $13         # no software interrupt pending
    mtc0    $0, $18         # no watchpoint
    la      $sp, __stack_end
    jal     {blank}         # first, since a menu may leave the video on with no timings
    nop
    la      $8, __bss_start
    la      $9, __bss_end
1:  sd      $0, 0($8)
    addiu   $8, $8, 8
    bne     $8, $9, 1b
    nop
    li      $8, {flush_to_zero}
    ctc1    $8, $31
    j       {start}
    nop
    .set pop
    "#,
    status = const interrupts::QUIET_STATUS,
    flush_to_zero = const FLUSH_TO_ZERO,
    blank = sym Video::blank,
    start = sym start,
);

unsafe extern "Rust" {
    /// Defined by [`crate::entry!`], with this signature.
    safe fn __updraft_main(console: Console) -> !;
}

extern "C" fn start() -> ! {
    // The boot code leaves its findings in the RSP's memory, so read them before any microcode.
    let ram_bytes = register::rsp_data(0).read();
    let [_, television, ..] = register::rsp_data(2).read().to_be_bytes();
    // SAFETY: the picture is off and no DMA runs, so nothing else is using RDRAM.
    unsafe { register::RDRAM_CONFIG.write(RDRAM_CURRENT) };

    stack::place_guard();
    interrupts::start();
    log::start();
    let standard = Standard::from_boot_code(television);
    __updraft_main(Console {
        serial: Serial::new(),
        video: Video::new(standard),
        audio: Audio::new(standard),
        rdp: Rdp::new(),
        rsp: Rsp::new(),
        cartridge: Cartridge::new(),
        memory: Memory::new(ram_bytes),
    })
}
