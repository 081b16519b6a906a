//! Task files: what is accepted, and what each mistake is told.

use std::fs;
use std::path::{Path, PathBuf};

use updraft_baker::source::Source;
use updraft_baker::task::{self, Flyable};
use updraft_formats::task::{Start, Task};
use updraft_math::{Vec2, Vec3};

const PLAIN: &str = r#"title = "Cafe Run"
briefing = "Fly out and back."
island = "halcyon"
[[ring]]
centre_m = [-300, -2000, 100]
[scoring]
rings = 50
time_s = [[60, 50], [120, 0]]
"#;

fn root() -> PathBuf {
    Path::new(env!("CARGO_MANIFEST_DIR")).join("../..")
}

fn read(text: &str) -> Result<Task, String> {
    let source = Source::from_bytes("t.toml", text.as_bytes()).unwrap();
    let flyable = Flyable::read(&source, root().join("assets/islands"));
    flyable.map(|flyable| flyable.task).map_err(|error| error.to_string())
}

#[test]
fn the_shipped_tasks_and_the_manuals_example_bake() {
    for entry in fs::read_dir(root().join("tasks")).unwrap() {
        let baked = task::bake(entry.unwrap().path(), root().join("assets/islands")).unwrap();
        assert!(!Task::parse(&baked).unwrap().title.is_empty());
    }
    let manual = fs::read_to_string(root().join("docs/tasks.md")).unwrap();
    let example = manual.split("```toml").nth(1).unwrap().split("```").next().unwrap();
    assert!(matches!(read(example).unwrap().start, Start::Air { .. }));
}

#[test]
fn other_spellings_give_the_same_task() {
    let typed = PLAIN
        .replace("Cafe Run", " Café\u{a0}Run")
        .replace("\"halcyon\"", "'Halcyon'\nceiling = 'HOLD'\nfuel = 1.0\nstart.at = 'Runway'")
        .replace("100]", "1e2]")
        .replace("rings = 50", "rings = 50.0")
        .replace('\n', "\r\n");
    assert_eq!(read(&format!("\u{feff}{typed}")).unwrap(), read(PLAIN).unwrap());
}

#[test]
fn options_reach_the_baked_task() {
    let options = "fuel = 0.5\nwind_mps = [3, 1e-40]\nceiling = 'push down'\ntime_limit_s = 90\n\
                   start.at = 'runway-reversed'\n";
    let written = format!("{options}{}", PLAIN.replace("100]", "100]\nheading_deg = 90"));
    let task = Task::parse(&read(&written).unwrap().to_bytes()).unwrap();
    assert_eq!((task.fuel, task.time_limit_s), (0.5, 90.0));
    assert_eq!(task.weather.wind.mean_mps(), Vec2::X * 3.0);
    assert_eq!((task.ceiling_pushes_down, task.start), (true, Start::RunwayReversed));
    assert_eq!(task.rings[0].facing, Vec3::NEG_X);
}

#[test]
fn each_mistake_gets_its_line_and_cause() {
    let many_rings = "[[ring]]\ncentre_m = [0, 0, 700]\n".repeat(30) + "[scoring]";
    let many_knots = "[1,1],[2,1],[3,1],[4,1],[5,1],[6,1],[7,1],[60, 50]";
    let mistakes = [
        ("centre_m", "center_m", 5, "unknown field `center_m`"),
        ("title", "#", 1, "missing field `title`"),
        ("Cafe Run", "A title that runs on and on", 1, "1 to 24 characters, but has 27"),
        ("Cafe Run", " ", 1, "1 to 24 characters, but has 0"),
        ("Cafe Run", "Bell\\u0007", 1, "font cannot show"),
        ("halcyon", "../halcyon", 3, "must be one of \"halcyon\""),
        ("[[ring]]", "fuel = 'full'\n[[ring]]", 4, "invalid type"),
        ("[[ring]]", "fuel = 2\n[[ring]]", 4, "from 0 to 1"),
        ("[[ring]]", "start.at = 'air'\n[[ring]]", 4, "needs `position_m`"),
        ("[[ring]]", "start = { at = 'air', position_m = [0, 0, 9] }\n[[ring]]", 4, "too low"),
        ("[[ring]]", "start = { at = 'runway', heading_deg = 9 }\n[[ring]]", 4, "only a start"),
        ("100]", "nan]", 5, "expected a number"),
        ("100]", "-inf]", 5, "expected a number"),
        ("100]", "100, 25]", 5, "3 numbers, not 4"),
        ("100]", "10]", 5, "underground: raise it to at least 25 m"),
        ("100]", "900]", 5, "ceiling"),
        ("[scoring]", &many_rings, 64, "at most 30 rings, not 31"),
        ("[[ring]]\ncentre_m", "#\n#", 7, "no [[ring]]"),
        ("rings = 50", "rings = 40", 6, "make 90"),
        ("rings = 50", "rings = 49.5", 7, "whole number"),
        ("[120, 0]", "[60, 0]", 8, "must rise"),
        ("[60, 50]", many_knots, 8, "at most 8 pairs"),
    ];
    for (right, wrong, line, cause) in mistakes {
        let error = read(&PLAIN.replace(right, wrong)).expect_err(wrong);
        let placed = error.starts_with(&format!("t.toml:{line}:"));
        assert!(placed && error.contains(cause), "{wrong}: {error}");
    }
}
