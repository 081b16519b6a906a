//! The compatible ROM in mupen64plus, and what start-up says to an emulator that cannot play it.

use std::fs;
use std::path::Path;
use std::sync::LazyLock;

use updraft_ares::Picture;

use crate::support::{COMPAT, GAME, Trial, changed};

const FAILED: i32 = 1;
const BAD_INPUT: i32 = 2;
const MUPEN: [&str; 2] = ["--emulator", "mupen64plus"];

/// Checks for the score of the first flight in every-machine.txt.
const SCORE_KEPT: &str = "fast\nstart first-flight\nexpect standing >= 90\nexpect save == ready\n";

const VIEWS_SCRIPT: &str = include_str!("../scripts/both-craft.txt");
/// What ares draws for it.
static VIEWS: LazyLock<[(&str, Picture); 2]> = LazyLock::new(|| {
    let mut trial = Trial::of_text(VIEWS_SCRIPT, &GAME);
    trial.passes();
    ["gyrocopter", "glider"].map(|name| (name, trial.picture(name)))
});

/// The script for those views, with ares's as its golden pictures.
fn compared_with_ares() -> Trial {
    let views = &*VIEWS;
    let trial = Trial::of_text(&VIEWS_SCRIPT.replace("\npicture ", "\ngolden "), &COMPAT);
    for (name, picture) in views {
        picture.save(&trial.out.join(format!("golden/{name}.png"))).unwrap();
    }
    trial
}

/// Runs on this save memory, and gives what is left in it.
fn passes_with(save: Option<&[u8]>, trial: &mut Trial) -> Vec<u8> {
    let path = trial.out.join("game.eeprom");
    save.inspect(|bytes| fs::write(&path, bytes).unwrap());
    trial.command.arg("--save").arg(&path);
    trial.passes();
    fs::read(path).unwrap()
}

/// Gives the save that survived.
fn plays_draws_and_saves(cpu: &str, core_name: &str) -> Vec<u8> {
    let on_core = |trial: Trial| trial.with(&MUPEN).with(&["--cpu", cpu]);
    let save = passes_with(None, &mut on_core(Trial::of("every-machine.txt", &COMPAT)));
    let save = passes_with(Some(&save), &mut on_core(Trial::of_text(SCORE_KEPT, &COMPAT)));
    let log = on_core(compared_with_ares()).passes();
    assert!(log.contains(&format!("Starting R4300 emulator: {core_name}")));
    save
}

#[test]
fn the_interpreter_plays_draws_and_saves() {
    plays_draws_and_saves("interpreter", "Cached Interpreter");
}

#[test]
fn so_does_the_recompiler_and_its_save_moves_to_ares() {
    let save = plays_draws_and_saves("recompiler", "Dynamic Recompiler");
    let mut in_ares = Trial::of_text(SCORE_KEPT, &GAME);
    passes_with(Some(&save), &mut in_ares);
    for part in ["RSP", "CPU"] {
        let log = in_ares.log();
        let (_, rest) = log.split_once(&format!("checked the {part} in ")).expect(&log);
        assert!(rest.split(' ').next().unwrap().parse::<u32>().unwrap() < 3000, "{log}");
    }
}

#[test]
fn a_picture_of_something_else_is_not_close() {
    let mut trial = compared_with_ares().with(&MUPEN);
    VIEWS[0].1.save(&trial.out.join("golden/glider.png")).unwrap();
    trial.fails(FAILED, &["glider.png is", "is the most"]);
}

#[test]
fn a_save_from_ares_opens_on_pal_even_with_its_bytes_swapped() {
    let mut save = *include_bytes!("../../crates/game/save/tests/fixtures/version-1-played.eeprom");
    save.chunks_mut(4).for_each(<[u8]>::reverse);
    let mut trial = Trial::of("save-kept.txt", &COMPAT).with(&MUPEN).with(&["--pal"]);
    passes_with(Some(&save), &mut trial);
    assert!(trial.log().contains("tv=pal"));
}

#[test]
fn the_two_roms_differ_only_in_title_and_boot_code() {
    let [game, compat] = [&GAME, &COMPAT].map(|path| fs::read(&**path).unwrap());
    for same in [0..0x20, 0x34..0x40, 0x1000..game.len().max(compat.len())] {
        assert!(game[same.clone()] == compat[same]);
    }
}

#[test]
fn a_high_level_rsp_is_told_of_on_screen() {
    let mut trial = Trial::of_text("fast\n", &COMPAT).with(&MUPEN).with(&["--rsp", "high-level"]);
    trial.fails(FAILED, &["Choose a low-level RSP"]);
    assert_shows_words(&trial);
}

#[test]
fn so_is_a_cpu_that_computes_wrongly() {
    const SQUARE_ROOT: u32 = 0x4600_0004;
    let rom = changed(&COMPAT, "no-square-roots.z64", |bytes| {
        let program = 0x1000..updraft_pack::rom_offset(bytes).unwrap() as usize;
        for word in bytes[program].as_chunks_mut().0 {
            if u32::from_be_bytes(*word) & 0xFFFF_003F == SQUARE_ROOT {
                // It becomes an absolute value.
                word[3] += 1;
            }
        }
    });
    let mut trial = Trial::of_text("fast\n", &rom).with(&MUPEN);
    trial.fails(FAILED, &["Choose the cached interpreter"]);
    assert_shows_words(&trial);
}

/// Insists that the failure's picture is a plain ground with some lines of text on it.
fn assert_shows_words(trial: &Trial) {
    let picture = trial.picture("failure");
    let ground = Picture::new(320, vec![picture.pixel(8, 8); 320 * 237]);
    let (inked, _) = picture.difference(&ground, 0);
    assert!((2000..15_000).contains(&inked), "{inked} pixels are not the ground");
}

#[test]
fn what_an_emulator_cannot_do_is_refused() {
    let in_mupen = |text: &str, rom: &Path| Trial::of_text(text, rom).with(&MUPEN);
    in_mupen("fast\n", &GAME).fails(BAD_INPUT, &["give it updraft64-compat.z64"]);
    in_mupen("watch motor\n", &COMPAT).fails(BAD_INPUT, &["only ares", "line 1"]);
    in_mupen("fast\n", &COMPAT).with(&["--pak", "none"]).fails(BAD_INPUT, &["only ares"]);
    Trial::of_text("fast\n", &COMPAT).fails(BAD_INPUT, &["give it updraft64.z64"]);
    Trial::of_text("fast\n", &GAME).with(&["--cpu", "interpreter"]).fails(BAD_INPUT, &["--cpu"]);
}
