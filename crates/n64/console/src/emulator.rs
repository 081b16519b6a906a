//! Requests that ares honours in its homebrew mode.

use core::arch::asm;

/// Asks the emulator to close. Only test scripts reach this: a console just stops here.
pub fn exit() -> ! {
    // SAFETY: an unused coprocessor 0 instruction, which touches no register or memory.
    unsafe { asm!(".word 0x4200006C", options(nostack)) };
    loop {
        core::hint::spin_loop();
    }
}

/// Has the emulator print `bytes` in hexadecimal, in no emulated time. Only test scripts reach this.
pub fn dump(bytes: &[u8]) {
    // A length of 0 would mean 256.
    if bytes.is_empty() {
        return;
    }
    // SAFETY: an unused coprocessor 0 instruction, with which ares reads $9 bytes at $8.
    // Addresses must be sign-extended, which `addu` does.
    unsafe {
        asm!(
            "addu $8, $8, $0",
            "addu $9, $9, $0",
            ".word 0x42848027",
            inout("$8") bytes.as_ptr() => _,
            inout("$9") bytes.len() => _,
            options(nostack, readonly),
        );
    }
}

/// Has the emulator print all that another program needs to go on from here: the integer registers,
/// with the next instruction's address in place of the first, the float registers, Count, and 4 MiB
/// of RAM. Only test scripts reach this.
#[cold]
pub fn dump_state() {
    let mut state = [0_u64; 65];
    // SAFETY: it writes only `state` and the two registers that it names, and dumps as `dump` does.
    unsafe {
        asm!(
            "addu $8, $8, $0",
            ".irp number, 0,1,2,3,4,5,6,7,8,9,10,11,12,13,14,15,16,17,18,19,20,21,22,23,24,25,26,27,28,29,30,31",
            "sd $\\number, 8 * \\number($8)",
            "sdc1 $f\\number, 256 + 8 * \\number($8)",
            ".endr",
            "lui $9, %hi(2f)",
            "addiu $9, $9, %lo(2f)",
            "sd $9, 0($8)",
            "mfc0 $9, $9",
            "sd $9, 512($8)",
            "addiu $9, $0, 520",
            ".word 0x42848027",
            "lui $8, 0x8000",
            "lui $9, 0x40",
            ".word 0x42848027",
            "2:",
            inout("$8") state.as_mut_ptr() => _,
            out("$9") _,
            options(nostack),
        );
    }
}
