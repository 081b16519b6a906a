//! The files of release 1.0.0, and the commands that its manual shows, still work.

use std::path::{Path, PathBuf};
use std::process::Command;

use updraft_autopilot::Autopilot;
use updraft_baker::folders::toml_files;
use updraft_baker::island::Workshop;
use updraft_baker::pack::Pack;
use updraft_baker::task::Flyable;
use updraft_baker::{Library, Sort};
use updraft_flight::{Flight, Medal};
use updraft_formats::task::Class;
use updraft_input::Stick;
use updraft_sim::craft::Weight;

const RELEASE: &str = "../../tests/fixtures/1.0.0";

/// Insists that a command succeeds, and returns what it printed.
fn xtask(line: &str) -> String {
    let mut command = Command::new(env!("CARGO_BIN_EXE_xtask"));
    let output = command.args(line.split(' ')).current_dir("../..").output().unwrap();
    assert!(output.status.success(), "{line}: {}", String::from_utf8_lossy(&output.stderr));
    String::from_utf8(output.stdout).unwrap()
}

fn assert_all_pass(library: &Library, count: usize) {
    let verdicts = library.check(|id| library.files().any(|it| it.0 == id && is_old(it.1)));
    let passed = verdicts.map(|it| it.result.map(|_| it.path).unwrap());
    assert_eq!(passed.filter(|path| is_old(path)).count(), count);
}

fn is_old(path: &Path) -> bool {
    path.starts_with(RELEASE)
}

fn assert_the_autopilot_wins_gold(library: &Library) {
    let old = library.files().filter(|(id, path)| id.sort == Sort::Task && is_old(path));
    let mut tasks: Vec<Flyable> = old.map(|(id, _)| library.task(id).unwrap()).collect();
    tasks.retain(|it| it.task.class <= Class::Pilot);
    assert_eq!(tasks.len(), 18);
    for flyable in &tasks {
        let (task, terrain) = (&flyable.task, &flyable.terrain().unwrap());
        let mut stick = Stick::default();
        stick.craft = task.craft;
        let mut flight = Flight::with_weight(task, terrain, Weight::Medium);
        let mut autopilot = Autopilot::new(&stick);
        while flight.outcome().is_none() {
            flight.step(stick.controls(autopilot.pad(&flight, task, terrain)), task, terrain);
        }
        let medal = flight.outcome().and_then(|it| it.medal);
        assert!(medal >= Some(Medal::Gold), "{}: {medal:?}", task.title);
    }
}

/// Adds the release's files of these sorts to a library.
fn with_old(sorts: &[Sort], mut library: Library) -> Library {
    let files = sorts.iter().flat_map(|sort| toml_files(&Path::new(RELEASE).join(sort.folder())));
    let paths: Vec<PathBuf> = files.map(|(_, path)| path).collect();
    library.add_all(&paths).into_iter().for_each(|added| drop(added.unwrap()));
    library
}

#[test]
fn its_courses_and_islands_pass_the_check_and_fly() {
    let empty = Library::of_pack(Pack::default(), Workshop::of_project(Path::new("../..")));
    let library = with_old(&Sort::ALL, empty);
    assert_all_pass(&library, 44);
    assert_the_autopilot_wins_gold(&library);
}

#[test]
fn its_courses_do_so_on_the_present_islands_too() {
    let library = with_old(&[Sort::Task, Sort::Level], Library::of_project("../..").unwrap());
    assert_all_pass(&library, 40);
    assert_the_autopilot_wins_gold(&library);
}

#[test]
fn its_quick_commands_give_their_results() {
    let folder = tempfile::tempdir().unwrap();
    let out = folder.path().display();
    let lagoon = "tests/fixtures/1.0.0/tasks/lagoon-lift.toml";
    let commands = [
        (format!("check {lagoon}"), "ok, the task \"Lagoon Lift\""),
        (format!("fly {lagoon}"), "score: "),
        (format!("fly ridge-run --pilot heavy --log --map {out}/ridge.png"), "RingPassed"),
        ("fly ridge-run --sloppy --seeds 2".into(), "keyboard"),
        ("fly ridge-run --ground -1720,-800 -1720,-400".into(), "[-1720, -400, "),
        (
            "aim --speed 200 --range 900 --rise 20 --mass 8 --drag 0.001 --wind 3,-2 --json".into(),
            "{",
        ),
        (format!("wav glider ring --seconds 1 --out {out}"), ""),
    ];
    for (line, phrase) in commands {
        let printed = xtask(&line);
        assert!(printed.contains(phrase), "{line}: {printed}");
    }
    for file in ["ridge.png", "glider.wav", "ring.wav"] {
        assert!(folder.path().join(file).is_file(), "{file}");
    }
}

/// The ROM tests run these. Here `--help` stops each once all before it has been understood.
#[test]
fn its_long_commands_keep_their_flags() {
    for line in [
        "run a.txt --rom a.z64 --pal --pak controller --save a.eeprom --out a --deadline 9",
        "soak career idle --seed 2 --rom a.z64 --again",
        "soak --host",
        "bench village title --every 5 --validate",
        "rom --self-test",
        "rom --microcode-test",
        "test lint host rom",
        "setup",
        "dist",
        "play",
        "shots",
        "pictures",
    ] {
        let name = line.split(' ').next().unwrap();
        assert!(xtask(&format!("{line} --help")).contains(&format!("cargo xtask {name}")));
    }
}
