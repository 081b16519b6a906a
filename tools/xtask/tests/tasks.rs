//! `cargo xtask fly` and `cargo xtask check`, run as a user runs them.

use std::fs;
use std::path::Path;
use std::process::Command;

use updraft_baker::{Library, Sort};
use updraft_formats::task::Class;

/// Whether the command succeeded, and what it printed, with any wrapping undone in the errors.
fn xtask(arguments: &[&str]) -> (bool, String, String) {
    let root = Path::new("../..");
    let mut command = Command::new(env!("CARGO_BIN_EXE_xtask"));
    let output = command.args(arguments).current_dir(root).env("NO_COLOR", "1").output().unwrap();
    let [out, errors] = [output.stdout, output.stderr].map(|it| String::from_utf8(it).unwrap());
    assert!(!errors.contains("panicked"), "{errors}");
    let words: Vec<_> = errors.split_whitespace().filter(|&word| word != "│").collect();
    (output.status.success(), out, words.join(" "))
}

fn report(options: &[&str]) -> serde_json::Value {
    let (succeeded, out, errors) = xtask(&[&["fly", "--json"], options].concat());
    assert!(succeeded, "{errors}");
    serde_json::from_str(&out).unwrap()
}

#[test]
fn fly_prints_the_same_score_and_medal_in_both_forms() {
    let json = report(&["tasks/first-flight.toml"]);
    assert!(json["score"].as_u64().unwrap() >= 90);
    let (_, table, _) = xtask(&["fly", "first-flight"]);
    let end = format!("score: {}\nmedal: {}\n", json["score"], json["medal"].as_str().unwrap());
    assert!(table.ends_with(&end), "{table}");
}

#[test]
fn the_pilot_and_the_stick_range_change_the_flight() {
    let heavy = report(&["first-flight", "--pilot", "Heavy", "--stick-range", "60"]);
    assert!(heavy["score"].as_u64().unwrap() >= 90);
    assert_ne!(heavy["digest"], report(&["first-flight"])["digest"]);
    assert_eq!(report(&["first-flight", "--stick-range", "5"])["medal"], "none");
}

#[test]
fn fly_lists_the_tasks_when_a_name_is_wrong() {
    let (succeeded, _, errors) = xtask(&["fly", "frist"]);
    assert!(
        !succeeded && errors.contains("no task frist") && errors.contains("flight"),
        "{errors}"
    );
}

#[test]
fn check_tells_tasks_from_islands() {
    let (succeeded, out, errors) =
        xtask(&["check", "tasks/first-flight.toml", "assets/islands/halcyon.toml"]);
    assert!(succeeded, "{errors}");
    assert!(out.contains("ok, the task \"First Flight\"") && out.contains("ok, an island"));
}

#[test]
fn check_reports_every_bad_file_and_goes_on() {
    let folder = tempfile::tempdir().unwrap();
    let files: [(&str, &[u8], &str); 5] = [
        ("empty", b"", "missing field"),
        ("junk", b"\x80\x37\x12\x40", "not UTF-8"),
        ("syntax", b"title = \"open", "title = \"open"),
        ("task", b"title = 'T'\nbreifing = 'B'", "unknown field `breifing`"),
        ("island", b"seed = 1\nclimat = 2", "unknown field `climat`"),
    ];
    let paths = files.map(|(name, bytes, _)| {
        let path = folder.path().join(name);
        fs::write(&path, bytes).unwrap();
        path.display().to_string()
    });
    let paths = paths.each_ref().map(String::as_str);
    let others = ["tasks", "absent.toml", "tasks/first-flight.toml"];
    let (succeeded, out, errors) = xtask(&[&["check"], &paths[..], &others].concat());
    assert!(!succeeded && out.contains("ok, the task") && errors.contains("7 of 8"), "{errors}");
    for (_, _, cause) in files {
        assert!(errors.contains(cause), "{cause}: {errors}");
    }
}

#[test]
fn a_sloppy_flight_follows_its_seed_and_many_are_counted() {
    let sloppy = |more: &[&str]| report(&[&["practice-glider", "--sloppy"], more].concat());
    assert_ne!(sloppy(&["--seed", "7"])["digest"], sloppy(&["--pilot", "juno"])["digest"]);
    let sticks = &sloppy(&["--seeds", "4", "--stick", "Worn"])["sticks"];
    assert!(sticks["worn"]["flights"] == 4 && sticks["keyboard"].is_null(), "{sticks}");
    let (succeeded, _, errors) = xtask(&["fly", "first-glide", "--seeds", "4"]);
    assert!(!succeeded && errors.contains("--sloppy"), "{errors}");
}

#[test]
fn no_task_of_the_career_has_a_dull_20_seconds_in_any_weight() {
    let library = Library::of_project("../..").unwrap();
    let mut career = library.all(Sort::Task);
    career.retain(|id| library.task(id).unwrap().task.class <= Class::Adventure);
    assert_eq!(career.len(), 44);
    let mut dull = Vec::new();
    for path in career.iter().map(|id| id.name.as_str()) {
        for weight in ["light", "medium", "heavy"] {
            let lull_s = report(&[path, "--pilot", weight])["longest_lull_s"].as_f64().unwrap();
            if lull_s >= 20.0 {
                dull.push(format!("{path}, {weight}: {lull_s} s"));
            }
        }
    }
    assert!(dull.is_empty(), "{}", dull.join("\n"));
}

#[test]
fn fly_logs_maps_and_sounds_the_ground() {
    let folder = tempfile::tempdir().unwrap();
    let map = folder.path().join("map.png");
    let (_, log, _) = xtask(&["fly", "first-glide", "--log", "--map", map.to_str().unwrap()]);
    assert!(log.contains("RingPassed(2)") && fs::read(map).unwrap().starts_with(b"\x89PNG"));
    let (_, heights, _) = xtask(&["fly", "first-flight", "--ground", "-300,-1150", "2500,0"]);
    assert_eq!(heights, "[-300, -1150, 6]\n[2500, 0, 0]\n");
}
