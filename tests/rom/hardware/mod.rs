//! What a console could do to the ROM: docs/rust/hardware-checks.md.

mod faults;
mod menu;

use std::fs;

use crate::support::{GAME, SELF_TEST, Trial, changed};

/// The header's byte for the kind of save memory, and its value for each, in any region.
const SAVE_TYPE: usize = 0x3F;
const NO_EEPROM: u8 = 0x02;
const EEPROM_16_KBIT: u8 = 0x22;

#[test]
fn the_self_test_passes_on_ntsc() {
    assert!(Trial::of("self-test.txt", &SELF_TEST).passes().contains("tv=ntsc"));
}

#[test]
fn the_self_test_passes_on_pal_after_a_flashcart_menu() {
    let rom = changed(&SELF_TEST, "dirty-self-test.z64", |bytes| menu::leave_a_mess(bytes));
    let log = Trial::of("self-test.txt", &rom).with(&["--pal"]).passes();
    assert!(log.contains(menu::LOG_LINE) && log.contains("tv=pal"));
}

#[test]
fn the_game_plays_after_a_flashcart_menu_that_gave_it_no_eeprom() {
    let rom = changed(&GAME, "dirty-game.z64", |bytes| {
        menu::leave_a_mess(bytes);
        bytes[SAVE_TYPE] = NO_EEPROM;
    });
    assert!(Trial::of("after-a-menu.txt", &rom).passes().contains(menu::LOG_LINE));
}

#[test]
fn the_game_plays_with_a_16_kbit_eeprom_full_of_junk() {
    let rom = changed(&GAME, "16-kbit.z64", |bytes| bytes[SAVE_TYPE] = EEPROM_16_KBIT);
    let script = "fast\nstart first-flight\nhold A for 1s\n\
        expect save == unreadable\nexpect screen == flight\n";
    let mut trial = Trial::of_text(script, &rom);
    let (save, junk) = (trial.out.join("game.eeprom"), [0x5A; 2048]);
    fs::write(&save, junk).unwrap();
    trial.command.arg("--save").arg(&save);
    trial.passes();
    assert_eq!(fs::read(&save).unwrap(), junk);
}
