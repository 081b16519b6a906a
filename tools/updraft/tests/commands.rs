//! The `updraft` program, run as a user runs it, in a folder that has only the game's ROM.

use std::fs;
use std::path::{Path, PathBuf};
use std::process::Command;
use std::sync::LazyLock;

use tempfile::TempDir;
use updraft_cartridge::Rom;
use updraft_game::Hosted;

const ROM: &str = "updraft64.z64";
const FREE: &str = "title = 'T'\nbriefing = 'B'\nisland = 'halcyon'\nclass = 'free'\n";

/// The real pack, behind a program that is never run.
static GAME: LazyLock<Rom> = LazyLock::new(|| {
    let program = [&[0x80, 0x37, 0x12, 0x40], &[0; 0x2000][..]].concat();
    let pack = updraft_baker::pack::bake(Path::new("../..")).unwrap();
    Rom::assemble(program, "Updraft 64", &pack).unwrap()
});

struct Desk(TempDir);

impl Desk {
    fn with(files: &[(&str, &str)]) -> Self {
        let desk = Self(tempfile::Builder::new().prefix("my courses").tempdir().unwrap());
        fs::write(desk.path(ROM), GAME.bytes()).unwrap();
        files.iter().for_each(|(name, text)| fs::write(desk.path(name), text).unwrap());
        desk
    }

    fn path(&self, name: &str) -> PathBuf {
        self.0.path().join(name)
    }

    /// What it printed, or else its errors.
    fn run(&self, line: &str) -> Result<String, String> {
        let mut command = Command::new(env!("CARGO_BIN_EXE_updraft"));
        command.args(line.split(' ')).current_dir(self.0.path()).env_remove("UPDRAFT_ROM");
        let cache = Path::new(env!("CARGO_TARGET_TMPDIR")).join("updraft");
        let output = command.env("NO_GRAPHICS", "1").env("UPDRAFT_CACHE", cache).output().unwrap();
        let [out, errors] = [output.stdout, output.stderr].map(|it| String::from_utf8(it).unwrap());
        assert!(!errors.contains("panicked"), "{errors}");
        if output.status.success() { Ok(out) } else { Err(errors) }
    }
}

fn shipped(path: &str) -> String {
    fs::read_to_string(Path::new("../..").join(path)).unwrap()
}

/// The first TOML example on a page of the manual.
fn example(page: &str) -> String {
    shipped(page).split("```toml\n").nth(1).unwrap().split("```").next().unwrap().to_owned()
}

#[test]
fn adding_the_games_own_files_gives_the_same_rom() {
    let (task, level) =
        (shipped("tasks/first-glide.toml"), shipped("assets/cannon/skyshot-1.toml"));
    let desk = Desk::with(&[("first-glide.toml", &task), ("skyshot-1.toml", &level)]);
    let out = desk.run("add updraft64.z64 first-glide.toml skyshot-1.toml --out same.z64").unwrap();
    assert!(out.contains("replaced the task first-glide"), "{out}");
    assert!(fs::read(desk.path("same.z64")).unwrap() == GAME.bytes());
}

#[test]
fn an_added_task_is_listed_and_flies_as_its_file_does() {
    let desk = Desk::with(&[("Lagoon.TOML", &example("docs/courses/tasks.md"))]);
    assert!(desk.run("check Lagoon.TOML").unwrap().contains("ok, the task \"Lagoon Lift\""));
    desk.run("add updraft64.z64 Lagoon.TOML --out new/mine.z64").unwrap();
    assert!(fs::read(desk.path(ROM)).unwrap() == GAME.bytes());
    let rom = Rom::parse(fs::read(desk.path("new/mine.z64")).unwrap()).unwrap();
    assert!(
        Hosted::new(rom.pack().unwrap(), Default::default()).unwrap().entry("Lagoon").is_some()
    );
    let flown = desk.run("fly Lagoon.TOML").unwrap();
    assert!(flown.contains("rings: 2 of 2"), "{flown}");
    assert_eq!(desk.run("fly lagoon --rom new/mine.z64").unwrap(), flown);
}

#[test]
fn the_manuals_ten_line_island_is_found_beside_its_task_with_the_shipped_landmarks() {
    let recipe = example("docs/courses/islands.md");
    assert!(recipe.lines().count() <= 10);
    let desk = Desk::with(&[("île.toml", &recipe), ("roam.toml", &FREE.replace("halcyon", "Île"))]);
    assert_eq!(desk.run("fly roam.toml --ground 2500,2500").unwrap(), "[2500, 2500, 0]\n");
}

#[test]
fn check_refuses_all_that_add_would_and_nothing_is_written() {
    let long = format!("{}.toml", "x".repeat(39));
    let skyshot = shipped("tasks/skyshot-1.toml").replace("title = \"", "title = \"My ");
    for (name, text, cause) in [
        (long.as_str(), FREE, "has 39 bytes"),
        ("range.toml", FREE, "a cannon level has the same name"),
        ("a.toml.txt", FREE, "goes on after `.toml`"),
        ("a.toml", &FREE.replace("halcyon", "mine"), "one of \"cinder\", \"frostholm\""),
        ("skyshot-1.toml", &skyshot, "which is needed by skyshot-1"),
    ] {
        let desk = Desk::with(&[(name, text)]);
        for line in [format!("check {name}"), format!("add {ROM} {name} --out new.z64")] {
            let error = desk.run(&line).unwrap_err();
            assert!(error.contains(name) && error.contains(cause), "{error}");
        }
        assert!(!desk.path("new.z64").exists());
    }
}

#[test]
fn the_file_that_fills_the_menus_is_the_one_blamed() {
    let names: Vec<_> = (100..230).map(|number| format!("t{number}.toml")).collect();
    let desk = Desk::with(&names.iter().map(|name| (name.as_str(), FREE)).collect::<Vec<_>>());
    let error = desk.run(&format!("check {}", names.join(" "))).unwrap_err();
    assert!(error.contains("t229.toml: the menus have room") && !error.contains("t100"), "{error}");
}

#[test]
fn neither_the_rom_nor_a_course_can_be_overwritten() {
    let desk = Desk::with(&[("a.toml", FREE)]);
    assert!(
        desk.run("add updraft64.z64 a.toml --out ./updraft64.z64").unwrap_err().contains("itself")
    );
    assert!(desk.run("add updraft64.z64 a.toml --out a.toml").unwrap_err().contains("end in .z64"));
    assert!(desk.run("preview a.toml --out a.toml").unwrap_err().contains("end in .png"));
}

#[test]
fn a_rom_that_will_not_do_is_explained() {
    let desk = Desk::with(&[("a.toml", FREE)]);
    let changed = |place: usize| {
        let mut bytes = GAME.bytes().to_vec();
        bytes[GAME.pack_offset() + place] ^= 1;
        bytes
    };
    for (bytes, cause) in [
        (FREE.into(), "not a Nintendo 64 ROM"),
        (GAME.bytes()[..GAME.bytes().len() / 2].to_vec(), "cut short"),
        (changed(0), "another game"),
        (changed(16), "other sources"),
        (changed(20), "of version"),
    ] {
        fs::write(desk.path("other.z64"), bytes).unwrap();
        let error = desk.run("check a.toml --rom other.z64").unwrap_err();
        assert!(error.contains("other.z64") && error.contains(cause), "{error}");
    }
    assert!(desk.run("check a.toml --rom absent.z64").unwrap_err().contains("UPDRAFT_ROM"));
    assert!(desk.run("check updraft64.z64 a.toml").unwrap_err().contains("--rom"));
}

#[test]
fn aim_needs_the_rom_only_for_an_island_whose_mountain_stops_the_low_arc() {
    let desk = Desk::with(&[]);
    desk.run("aim --speed 100 --range 500 --rom absent.z64").unwrap();
    let line = "aim --speed 250 --island Halcyon --from -600,-400 --to -600,2300 --json";
    let answer: serde_json::Value = serde_json::from_str(&desk.run(line).unwrap()).unwrap();
    assert_eq!(answer["range_m"], 2700.0);
    assert!(answer["low_is_clear"] == false && answer["high_is_clear"] == true, "{answer}");
}
