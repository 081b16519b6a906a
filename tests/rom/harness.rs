//! `cargo xtask run` itself: what other people's CI relies on.

use std::path::Path;
use std::process::{Child, Stdio};
use std::time::Duration;
use std::{fs, thread};

use rustix::process::{Pid, Signal, kill_process};
use updraft_ares::Picture;

use crate::support::{GAME, SELF_TEST, Trial, changed};

const FAILED: i32 = 1;
const BAD_INPUT: i32 = 2;
const TIMED_OUT: i32 = 3;
const BROKEN_SETUP: i32 = 4;
const INTERRUPTED: i32 = 130;

/// Waits for ever, on a ROM that has stopped and so emulates nothing of interest.
const HANG: &str = "reset\nexpect log \"motor=off\"\nexpect log \"never\"\n";

#[test]
fn a_false_expectation_fails_at_its_line_with_a_picture_of_that_moment() {
    let script = "fast\nwait for 1s\nexpect screen == results\npress Start\n";
    let mut failing = Trial::of_text(script, &GAME);
    failing.fails(FAILED, &["screen is title", "line 3: expect screen == results"]);
    let left = failing.picture("failure");

    let mut passing = Trial::of_text("fast\nwait for 1s\npicture moment\n", &GAME);
    passing.passes();
    assert!(left == passing.picture("moment"));
}

#[test]
fn a_hang_times_out_with_a_picture() {
    let mut trial =
        Trial::of_text("panic\nexpect log \"never\"\n", &GAME).with(&["--deadline", "5"]);
    trial.fails(TIMED_OUT, &["deadline", "picture: "]);
    assert!(trial.out.join("failure.png").exists());
}

#[test]
fn a_missing_emulator_is_a_broken_setup() {
    let mut trial = Trial::of("self-test.txt", &SELF_TEST);
    trial.command.env("ARES", trial.out.join("absent"));
    trial.fails(BROKEN_SETUP, &["ARES names"]);
}

#[test]
fn a_bad_script_or_rom_is_refused() {
    Trial::of_text("fast\njump\n", &GAME).fails(BAD_INPUT, &["line 2: jump"]);
    Trial::of_text("live\nfast\n", &GAME).fails(BAD_INPUT, &["before `live`"]);
    Trial::of_text("pak none\n", &GAME).fails(BAD_INPUT, &["after `live`"]);
    Trial::of_text("wait until sped > 1\n", &GAME).fails(BAD_INPUT, &["no `sped`"]);
    Trial::of_text("fast\n", &SELF_TEST).fails(BAD_INPUT, &["not Updraft 64"]);
    Trial::of_text("fast\n", Path::new("Cargo.toml")).fails(BAD_INPUT, &["not a Nintendo 64 ROM"]);
}

#[test]
fn a_rom_that_ends_too_soon_fails_with_a_picture() {
    let mut trial = Trial::of_text("wait for 10 steps\nexpect log \"never\"\n", &GAME);
    trial.fails(FAILED, &["ended before"]);
    trial.picture("failure");
}

#[test]
fn provoked_mishaps_are_counted_and_excused() {
    let script = "provoke float-trap\nprovoke full-list\nwait for 3 steps\n\
        expect float_traps == 1\nexpect overflows == 1\nlive\nwait for 2 steps\n";
    Trial::of_text(script, &GAME).passes();
}

#[test]
fn any_other_fails_the_run_after_the_last_expectation_and_when_live() {
    // This copy reports its reads of the motor as float traps, so a script can say when they begin.
    let rom = changed(&GAME, "trapping.z64", |bytes| {
        let key = bytes.windows(12).position(|it| it == b"motor_reads=").unwrap();
        bytes[key..][..12].copy_from_slice(b"float_traps=");
    });
    for ending in ["wait for 30 steps", "live\nwait for 1s"] {
        let script = format!("expect float_traps == 0\nwatch motor\n{ending}\n");
        Trial::of_text(&script, &rom).fails(FAILED, &["the FPU refused"]);
    }
}

#[test]
fn golden_pictures_fail_when_new_and_when_changed() {
    let mut trial = Trial::of_text("golden changed\ngolden new\n", &GAME);
    let grey = Picture::new(320, vec![[128; 3]; 320 * 240]);
    grey.save(&trial.out.join("golden/changed.png")).unwrap();
    trial.fails(FAILED, &["76800 pixels differ", "is new"]);
    assert!(trial.picture("golden/changed") == grey);
    assert!(trial.picture("changed.diff") != trial.picture("changed"));
    assert!(trial.picture("golden/new") == trial.picture("new"));
}

#[test]
fn save_memory_is_written_and_loaded() {
    let mut trial = Trial::of_text("live\nexpect screen == title\n", &GAME);
    let save = trial.out.join("game.eeprom");
    trial.command.arg("--save").arg(&save);
    trial.passes();
    assert_eq!(fs::read(&save).unwrap().len(), 512);

    // As long as RetroArch's, of which the EEPROM is only the start.
    let whole = vec![0x5A; 0x48800];
    fs::write(&save, &whole).unwrap();
    trial.passes();
    assert!(fs::read(&save).unwrap() == whole);
}

#[test]
fn ctrl_c_leaves_no_process_behind() {
    assert_eq!(signal_a_hanging_run(Signal::INT), Some(INTERRUPTED));
}

#[test]
fn nor_does_being_killed() {
    assert_eq!(signal_a_hanging_run(Signal::KILL), None);
}

/// Returns the run's exit status, once ares and its display have gone too.
fn signal_a_hanging_run(signal: Signal) -> Option<i32> {
    let mut trial = Trial::of_text(HANG, &GAME);
    // A killed run cannot remove its scratch folder.
    trial.command.env("TMPDIR", &trial.out).stderr(Stdio::null());
    // Cargo replaces itself with xtask, so this is xtask's process.
    let mut run = trial.command.spawn().unwrap();
    eventually("the ROM to stop", || trial.log().contains("motor=off"));
    let children = children(&run);
    assert_eq!(children.len(), 2, "ares and Xvfb");

    kill_process(Pid::from_child(&run), signal).unwrap();
    let status = run.wait().unwrap();
    eventually("its children to end", || !children.iter().any(|child| is_running(child)));
    status.code()
}

/// The state and the parent of a process.
fn status(process: &str) -> Option<(String, u32)> {
    let line = fs::read_to_string(format!("/proc/{process}/stat")).ok()?;
    let mut fields = line.rsplit_once(") ")?.1.split(' ');
    Some((fields.next()?.into(), fields.next()?.parse().ok()?))
}

fn children(parent: &Child) -> Vec<String> {
    let names =
        fs::read_dir("/proc").unwrap().flatten().flat_map(|it| it.file_name().into_string());
    names.filter(|name| status(name).is_some_and(|(_, id)| id == parent.id())).collect()
}

fn is_running(process: &str) -> bool {
    status(process).is_some_and(|(state, _)| state != "Z")
}

fn eventually(what: &str, mut happened: impl FnMut() -> bool) {
    for _ in 0..3000 {
        if happened() {
            return;
        }
        thread::sleep(Duration::from_millis(100));
    }
    panic!("gave up waiting for {what}");
}
