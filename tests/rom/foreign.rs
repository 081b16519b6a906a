//! What the runner does for other people's ROMs.

use std::fs;

use crate::support::{GAME, SELF_TEST, Trial, changed};

const FAILED: i32 = 1;

#[test]
fn libdragons_assertion_fails_a_run_unless_it_is_allowed() {
    let rom = changed(&GAME, "asserting.z64", |bytes| {
        let key = bytes.windows(16).position(|it| it == b"audio_underruns=").unwrap();
        bytes[key..][..16].copy_from_slice(b"ASSERTION FAILED");
    });
    Trial::of_text("report\n", &rom).fails(FAILED, &["the ROM crashed: ", "ASSERTION FAILED"]);
    Trial::of_text("report\n", &rom).with(&["--allow", "ASSERTION"]).passes();
}

#[test]
fn a_rom_that_never_starts_fails() {
    let cut = changed(&SELF_TEST, "cut.z64", |bytes| bytes.truncate(20_000));
    Trial::of_text("wait for 1s\n", &cut).fails(FAILED, &["can never start"]);
    let stuck = changed(&SELF_TEST, "stuck.z64", |bytes| {
        const LOOP: [u8; 8] = [0x10, 0, 0xFF, 0xFF, 0, 0, 0, 0];
        let file = bytes.chunks(0x100).position(|it| it.starts_with(b"\x7FELF")).unwrap() * 0x100;
        let word = |at: usize| u32::from_be_bytes(bytes[file + at..][..4].try_into().unwrap());
        // The program starts with its first segment.
        let start = file + word(word(0x1C) as usize + 4) as usize;
        bytes[start..][..LOOP.len()].copy_from_slice(&LOOP);
    });
    let mut trial = Trial::of_text("wait for 1s\n", &stuck).with(&["--deadline", "7"]);
    trial.fails(FAILED, &["never started"]);
}

#[test]
fn a_swapped_rom_gets_its_expansion_pak_four_controllers_and_an_animation() {
    let swapped =
        changed(&GAME, "swapped.n64", |bytes| bytes.chunks_mut(4).for_each(<[u8]>::reverse));
    let mut trial = Trial::of("any-rom.txt", &swapped).with(&["--expansion-pak", "--animation"]);
    trial.passes();
    trial.picture("the title");
    let animation = fs::read(trial.out.join("animation.webp")).unwrap();
    assert!(animation.windows(4).filter(|chunk| chunk == b"ANMF").count() > 5);
}

#[test]
fn one_scripts_failure_does_not_stop_the_others() {
    let mut trial = Trial::of_text("forbid log \"checked the CPU\"\nreport\n", &GAME);
    let [other, junit] = ["other.txt", "junit.xml"].map(|name| trial.out.join(name));
    fs::write(&other, "expect screen == title\n").unwrap();
    trial.command.arg(other).arg("--junit").arg(&junit);
    trial.fails(FAILED, &["the script forbids", "1 of 2 scripts did not pass"]);
    assert!(fs::read_to_string(junit).unwrap().contains(r#"tests="2" skipped="0" failures="1""#));
    assert!(trial.out.join("other/log.txt").exists());
}
