//! A program may be longer than the 1 MiB that the header's checksum covers.

use updraft_pack::{ROM_OFFSET_PLACE, rom_offset};

use crate::support::{GAME, LARGE_PROGRAM, Trial, changed};

const SCRIPT: &str =
    "expect log \"counted to 524288\"\nexpect log \"the far end is there, past 2 MiB\"\n";

#[test]
fn two_mebibytes_of_code_run_in_ares() {
    Trial::of_text(SCRIPT, &LARGE_PROGRAM).passes();
}

#[test]
fn and_behind_the_boot_stub_in_mupen64plus() {
    let rom = LARGE_PROGRAM.with_file_name("large_program-compat.z64");
    for cpu in ["interpreter", "recompiler"] {
        Trial::of_text(SCRIPT, &rom).with(&["--emulator", "mupen64plus", "--cpu", cpu]).passes();
    }
}

#[test]
fn the_game_finds_a_pack_that_has_moved_up() {
    let rom = changed(&GAME, "pack-moved.z64", |bytes| {
        let (offset, further) = (rom_offset(bytes).unwrap(), 0x10_0000);
        bytes.splice(offset as usize..offset as usize, vec![0x55; further as usize]);
        bytes[ROM_OFFSET_PLACE..][..4].copy_from_slice(&(offset + further).to_be_bytes());
    });
    Trial::of_text("fast\nstart first-flight\nhold A for 1s\nexpect screen == flight\n", &rom)
        .passes();
}
