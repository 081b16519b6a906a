//! Stands in for a flashcart's menu: a stub that runs between the boot code and the program, and
//! leaves memory and registers as untidy as a menu has been known to, or worse.

/// The stub logs this, to show that it ran.
pub const LOG_LINE: &str = "untidy!\n";

/// It goes over the end of the ROM, which only a real menu reads.
const STUB_BYTES: u32 = 0x400;
/// Above any program, and below the boot code's own 64 KiB.
const STUB_ADDRESS: u32 = 0x803E_0000;
const JUNK: u32 = 0xDEAD_BEEF;

// In an ELF file's header.
const ENTRY: usize = 0x18;
const SEGMENTS: usize = 0x1C;
const SEGMENT_SIZE_AND_COUNT: usize = 0x2A;
const SEGMENT_BYTES: usize = 32;

/// For each row of the table that follows it, stores a word a number of times from an address
/// up. A row with a count of 0 ends the table, and its address is jumped to.
const CODE: [u32; 14] = [
    0x3C08_0000 | STUB_ADDRESS >> 16, //       lui   $8, stub
    0x8D09_0038,                      // row:  lw    $9, 56($8)
    0x8D0A_003C,                      //       lw    $10, 60($8)
    0x8D0B_0040,                      //       lw    $11, 64($8)
    0x1160_0007,                      //       beqz  $11, end
    0x2508_000C,                      //       addiu $8, $8, 12
    0xAD2A_0000,                      // word: sw    $10, 0($9)
    0x256B_FFFF,                      //       addiu $11, $11, -1
    0x1560_FFFD,                      //       bnez  $11, word
    0x2529_0004,                      //       addiu $9, $9, 4
    0x1000_FFF6,                      //       b     row
    0x0000_0000,                      //       nop
    0x0120_0008,                      // end:  jr    $9
    0x0000_0000,                      //       nop
];

/// Adds the stub to a ROM as a second segment, and makes it the entry point.
pub fn leave_a_mess(rom: &mut [u8]) {
    let elf = (0x1000..).step_by(0x100).find(|&at| rom[at..].starts_with(b"\x7FELF")).unwrap();
    let word = |at: usize| u32::from_be_bytes(*rom[at..].first_chunk().unwrap());
    assert_eq!(word(elf + SEGMENT_SIZE_AND_COUNT), 0x0020_0001, "the program has one segment");
    let segment = elf + word(elf + SEGMENTS) as usize;
    let (entry, program_end) = (word(elf + ENTRY), word(segment + 8) + word(segment + 16));

    let table = rows(program_end).into_iter().chain([[entry, 0, 0]]).flatten();
    let stub = rom.len() - STUB_BYTES as usize;
    write(rom, stub, &Vec::from_iter(CODE.into_iter().chain(table)), false);
    let offset = u32::try_from(stub - elf).unwrap();
    let load = [1, offset, STUB_ADDRESS, STUB_ADDRESS, STUB_BYTES, STUB_BYTES, 5, 16];
    write(rom, segment + SEGMENT_BYTES, &load, true);
    write(rom, elf + SEGMENT_SIZE_AND_COUNT, &[0x0020_0002], false);
    write(rom, elf + ENTRY, &[STUB_ADDRESS], false);
}

fn rows(program_end: u32) -> Vec<[u32; 3]> {
    let junk = |start: u32, end: u32| [start | 0xA000_0000, JUNK, (end - start) / 4];
    let one = |address, value| [address, value, 1];
    let text = LOG_LINE.as_bytes().as_chunks().0.iter().map(|&bytes| u32::from_be_bytes(bytes));
    let mut rows = vec![
        // The vectors, the old boot flags, the program's zeroed data, and all the rest of RAM.
        junk(0x8000_0000, 0x8000_0400),
        junk(program_end, STUB_ADDRESS),
        junk(STUB_ADDRESS + STUB_BYTES, 0x8040_0000),
        // The RSP's two memories, but for the boot code's flags.
        junk(0xA400_0010, 0xA400_2000),
        // The video is on, interlaced, in 32 bits and scaled, with no timings.
        one(0xA440_0004, 0x0010_0000),
        one(0xA440_0008, 640),
        one(0xA440_000C, 0x3FF),
        [0xA440_0014, 0, 7],
        one(0xA440_0030, 0x0100_0400),
        one(0xA440_0034, 0x0200_0800),
        one(0xA440_0000, 0x0001_335F),
        // The sound is stopped with two buffers queued, and its interrupt is pending.
        one(0xA450_0008, 0),
        one(0xA450_0004, 64),
        one(0xA450_0004, 64),
        // The RDP is frozen, and reads from the RSP's memory.
        one(0xA410_000C, 0b1010),
        // The RSP's interrupt is pending, and every interrupt is unmasked.
        one(0xA404_0010, 1 << 4),
        one(0xA430_000C, 0xAAA),
    ];
    rows.extend(text.zip((0xB3FF_0020..).step_by(4)).map(|(word, address)| one(address, word)));
    rows.push(one(0xB3FF_0014, LOG_LINE.len().try_into().unwrap()));
    rows
}

fn write(rom: &mut [u8], offset: usize, words: &[u32], must_be_free: bool) {
    let bytes = Vec::from_iter(words.iter().flat_map(|word| word.to_be_bytes()));
    let place = &mut rom[offset..][..bytes.len()];
    assert!(!must_be_free || place.iter().all(|&byte| byte == 0), "no room at {offset:#x}");
    place.copy_from_slice(&bytes);
}
