//! A ROM with 2 MiB of code, which runs every instruction of it.

#![no_std]
#![no_main]
#![feature(asm_experimental_arch)]
#![allow(unsafe_code, reason = "only the assembler makes so much code quickly")]

use core::arch::global_asm;
use core::hint::black_box;

use updraft_console::{Console, emulator, entry, log};
use updraft_protocol::log::END_LINE;

const ADDITIONS: u32 = 512 * 1024;

global_asm!(
    r#"
    .text
    .set push
    .set noreorder
    .globl count_up
count_up:
    move    $2, $0
    .fill   {additions}, 4, 0x24420001      # addiu $2, $2, 1
    jr      $31
    nop
    .set pop
    "#,
    additions = const ADDITIONS,
);

unsafe extern "C" {
    /// Changes only the register of its result.
    safe fn count_up() -> u32;
}

/// Constants follow all of the code.
static LAST_WORDS: &str = "the far end is there";

entry!(main);

fn main(_: Console) -> ! {
    log!("counted to {}", count_up());
    let words = black_box(LAST_WORDS);
    log!("{words}, past {} MiB", (words.as_ptr().addr() & 0x00FF_FFFF) >> 20);
    log!("{END_LINE}");
    emulator::exit()
}
