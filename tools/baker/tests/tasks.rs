//! Task files: what is accepted, and what each mistake is told.

use std::fs;
use std::path::PathBuf;

use updraft_baker::source::Source;
use updraft_baker::task::Flyable;
use updraft_baker::{Library, Sort};
use updraft_formats::task::{
    Action, Class, CraftKind, Cue, Figure, Light, Motion, Sky, Start, TargetKind, Task,
};
use updraft_math::{Vec2, Vec3, vec3};
use updraft_sim::air::{Profile, Shape};

const PLAIN: &str = r#"title = "Cafe Run"
briefing = "Fly out and back."
island = "halcyon"
[[ring]]
centre_m = [-300, -2000, 100]
[scoring]
rings = 50
time_s = [[60, 50], [120, 0]]
"#;

/// Every table, with the keys that have no default on their own lines.
const RICH: &str = r#"title = "Everything"
briefing = "All of it."
island = "halcyon"
craft = "Glider"
class = "B"
order = 2.0
light = "Night"
wind_mps = [0, -4]
ring_order = "any"
ring_quota = 1
start = { at = "air", position_m = [2400, -2400, 300] }
air = { gust_mps = 1, veer_deg = 20, ridge_lift = 1.5, thermals_end_s = 240 }
thermal = [{ place_m = [2400, -2200], top_m = 500, visible = false }]
wind = [{ centre_m = [0, 0, 90], size_m = [20, 40, 60], velocity_mps = [1, 2, 3] }]
ring = [{ centre_m = [2400, -2000, 900] }]
target = [{ centre_m = [2300, -2000, 50], kind = "balloon", circle_m = 30 }]
photo = [{ name = "Whale", centre_m = [2200, -2000, 2], points = 20, figure = "whale" }]
pad = [{ place_m = [2100, -2000] }]
secret = [{ name = "Star", centre_m = [2000, -2000, 9] }]
hint = [{ text = "Up!", time_s = 3 }]
waypoint = [{ position_m = [2400, -2200, 450], action = "climb", after = 1 }]
scoring = { rings = 20, targets = 20, height_m = [[300, 0], [500, 40]] }
weather = "snow"
"#;

fn root() -> PathBuf {
    PathBuf::from("../..")
}

fn read(text: &str) -> Result<Task, String> {
    let source = Source::from_bytes("t.toml", text.as_bytes()).unwrap();
    let flyable = Flyable::read(&source, &Library::of_project(root()).unwrap());
    flyable.map(|flyable| flyable.task).map_err(|error| error.to_string())
}

#[test]
fn the_shipped_tasks_and_the_manuals_example_bake() {
    let library = Library::of_project(root()).unwrap();
    for id in library.all(Sort::Task) {
        let baked = library.task(&id).unwrap().task.to_bytes();
        assert!(!Task::parse(&baked).unwrap().title.is_empty());
    }
    let manual = fs::read_to_string(root().join("docs/courses/tasks.md")).unwrap();
    let example = manual.split("```toml").nth(1).unwrap().split("```").next().unwrap();
    assert!(matches!(read(example).unwrap().start, Start::Air { .. }));
}

#[test]
fn a_waypoint_can_wait_for_an_adventures_objectives() {
    let mail = fs::read_to_string(root().join("tasks/air-mail.toml")).unwrap();
    let with =
        |after| read(&format!("{mail}[[waypoint]]\nposition_m = [0, 0, 900]\nafter = {after}"));
    assert_eq!(with(4).unwrap().route[0].after, 4);
    assert!(with(5).unwrap_err().contains("to 4 (every objective)"));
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
fn every_table_reaches_the_baked_task() {
    let task = Task::parse(&read(RICH).unwrap().to_bytes()).unwrap();
    assert_eq!((task.craft, task.class, task.order), (CraftKind::Glider, Class::B, 2));
    assert_eq!((task.light, task.rings_in_any_order, task.ring_quota), (Light::Night, true, 1));
    assert_eq!(task.sky, Sky::Snow);
    let weather = &task.weather;
    assert_eq!((weather.wind.mean_mps(), weather.wind.speed_range_mps), (Vec2::Y * -4.0, 1.0));
    assert_eq!((weather.ridge_lift, weather.thermals_end_s), (1.5, Some(240.0)));
    let (thermal, wind) = (weather.thermals[0], weather.local_winds[0]);
    assert_eq!(
        (thermal.height_m, thermal.fade_out_start_m, thermal.visible),
        (500.0, 440.0, false)
    );
    assert!(matches!(wind.shape, Shape::Box { half_size_m, .. } if half_size_m.y == 20.0));
    assert_eq!((wind.profile, wind.velocity_mps), (Profile::Plateau, vec3(1.0, 2.0, 3.0)));
    let circle = Motion::Circle { radius_m: 30.0, period_s: 20.0 };
    assert_eq!((task.targets[0].kind, task.targets[0].motion), (TargetKind::Balloon, circle));
    assert_eq!((task.subjects[0].points, task.subjects[0].figure), (20, Figure::Whale));
    assert_eq!((task.pads[0].centre_m.z, task.lands_on_runway), (1.0, false));
    assert_eq!((&*task.secrets[0].name, task.hints[0].cue), ("Star", Cue::At { time_s: 3.0 }));
    assert_eq!((task.route[0].action, task.route[0].after), (Action::Climb, 1));
    assert_eq!(read(PLAIN).unwrap().class, Class::Own);
}

#[test]
fn each_mistake_in_the_other_tables_gets_its_line_and_cause() {
    let many_thermals = format!("thermal = [{}", "{ place_m = [0, 0], top_m = 500 }, ".repeat(16));
    let mistakes = [
        ("\"Glider\"", "'kite'", 4, "one of \"gyrocopter\", \"glider\""),
        ("\"Glider\"", "'gyrocopter'", 17, "have a camera"),
        ("\"B\"", "'free'", 22, "free flight has no score"),
        ("2.0", "2.5", 6, "a whole number from 0 to 255"),
        ("order = 2.0", "fuel = 1", 6, "no engine"),
        ("wind_mps = [0, -4]", "air2 = 1", 8, "unknown field `air2`"),
        ("gust_mps = 1", "sheltered = true", 12, "ridge lift needs"),
        ("ring_order", "#", 10, "needs `ring_order"),
        ("ring_quota = 1", "ring_quota = 2", 10, "the quota is 2 rings, but there are 1"),
        ("start =", "#", 4, "a glider needs"),
        ("thermal = [", "#", 12, "no [[thermal]]"),
        ("thermal = [", &many_thermals, 13, "at most 16 thermals, not 17"),
        ("[2400, -2200], top", "[-600, 1150], top", 13, "measured from the sea"),
        ("size_m", "radius_m = 9, size_m", 14, "a local wind takes"),
        ("kind = \"balloon\"", "radius_m = 9", 16, "no missiles"),
        ("[2300, -2000, 50]", "[-600, 1150, 50]", 16, "goes underground"),
        ("circle_m", "period_s", 16, "`period_s` needs"),
        ("[2200, -2000, 2]", "[-300, -1150, 20]", 17, "needs sea"),
        ("points = 20", "distance_m = [[9, 20]]", 17, "must reach 100"),
        (
            "points = 20",
            "points = 25",
            22,
            "rings 20 + targets 20 + photos 25 + height 40 make 105",
        ),
        ("[2100, -2000]", "[-600, 1000]", 18, "rises by"),
        ("[2000, -2000, 9]", "[-300, -1150, 2]", 19, "secret is underground"),
        (", time_s = 3", "", 20, "either `time_s`"),
        ("\"climb\"", "'refuel'", 21, "not inside a [[fuel_zone]]"),
        ("after = 1", "after = 4", 21, "to 3 (every objective)"),
        ("scoring =", "#", 1, "there is no [scoring]"),
    ];
    expect(RICH, &mistakes);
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
        ("halcyon", "../halcyon", 3, "\"frostholm\", \"halcyon\", \"sirocco\""),
        ("[[ring]]", "fuel = 'full'\n[[ring]]", 4, "invalid type"),
        ("[[ring]]", "fuel = 2\n[[ring]]", 4, "from 0 to 1"),
        ("[[ring]]", "start.at = 'air'\n[[ring]]", 4, "needs `position_m`"),
        ("[[ring]]", "start = { at = 'air', position_m = [0, 0, 9] }\n[[ring]]", 4, "too low"),
        ("[[ring]]", "start = { at = 'runway', heading_deg = 9 }\n[[ring]]", 4, "only a start"),
        ("[[ring]]", "start = { at = 'ground', place_m = [2e3, -2e3] }\n[[ring]]", 4, "in the sea"),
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
    expect(PLAIN, &mistakes);
}

#[test]
fn each_mistake_in_a_ring_or_a_pad_that_moves_gets_its_line_and_cause() {
    const TRICKY: &str = "title = 'T'\nbriefing = 'B'\nisland = 'halcyon'
ring = [{ centre_m = [2300, -2000, 90], branches = [2, 3] },
{ centre_m = [2200, -1800, 90], least_mps = 50, spin_degps = 20 },
{ centre_m = [2400, -1800, 90], orbit_m = 40, orbit_degps = 10 },
{ centre_m = [2300, -1600, 90], kind = 'goal', time_s = 9 }]
pad = [{ place_m = [2300, -2300], circle_m = 100, period_s = 90 }]
scoring = { rings = 100 }";
    assert_eq!(read(TRICKY).unwrap().rings_needed(), 3);
    let mistakes = [
        ("[2, 3]", "[2, 9]", 4, "there is no ring 9: the last is 4"),
        ("[2, 3]", "[1, 2]", 4, "opens only later ones"),
        ("[2, 3]", "[2, 2]", 4, "named twice"),
        ("[2, 3]", "[]", 4, "1 to 5 others, not 0"),
        ("[2, 3]", "[2]", 4, "for one, use `opens`"),
        ("[2, 3]", "[2, 4]", 4, "is the goal"),
        ("least_mps = 50", "opens = [3]", 5, "nothing else may open it"),
        (
            "10 },",
            "10, opens = [4] }, { centre_m = [2400, -1700, 90] },",
            4,
            "one has 3 and another 4",
        ),
        ("least_mps = 50", "least_mps = 90", 5, "75 m/s at most"),
        ("least_mps = 50", "least_mps = 50, most_mps = 51", 5, "at least 4 more"),
        ("least_mps = 50", "kind = 'goal'", 5, "only the last"),
        ("least_mps = 50", "kind = 'hidden'", 5, "needs `ring_order"),
        ("spin_degps = 20", "spin_degps = 1e-40", 5, "at least 1 either way"),
        ("spin_degps = 20", "spin_axis = 'up'", 5, "needs `spin_degps`"),
        ("orbit_m = 40,", "", 6, "needs both"),
        ("orbit_m = 40", "orbit_m = 80.5, orbit_axis = 'along'", 6, "raise it to at least 106 m"),
        ("period_s = 90", "period_s = 30", 8, "a `period_s` of at least 53"),
        ("circle_m = 100, period_s = 90", "to_m = [1000, -1400], period_s = 600", 8, "pad's way"),
        ("rings = 100", "rings = 90, impact_mps = [[2, 10]]", 9, "no landing is scored"),
    ];
    expect(TRICKY, &mistakes);
}

#[test]
fn each_mistake_in_a_task_for_the_belt_gets_its_line_and_cause() {
    const BELT: &str = "title = 'T'\nbriefing = 'B'\nisland = 'halcyon'\ncraft = 'belt'
perch = [{ centre_m = [2300, -2000, 9], opens = [2] }, { centre_m = [2300, -1900, 9], fuel = 0.5 }]
splitter = [{ centre_m = [2200, -2000, 30] }]
ball = { centre_m = [2100, -2000, 30], goal_m = [2100, -1800] }
pad = [{ place_m = [1160, -1470], radius_m = 4, height_m = 121 }]
scoring = { perches = 40, splitters = 30, ball = 30 }";
    let task = Task::parse(&read(BELT).unwrap().to_bytes()).unwrap();
    assert_eq!((task.perches[1].openers, task.perches[1].fuel, task.scoring.knock), (1, 0.5, 2));
    assert!(task.pads[0].is_raised && task.splitters.len() == 1 && task.balls.len() == 1);
    let mistakes = [
        ("'belt'", "'gyrocopter'", 5, "a gyrocopter cannot hover"),
        ("'belt'", "'belt'\nceiling = 'hold'", 5, "only fades"),
        ("'belt'", "'belt'\nclass = 'free'", 6, "flown in any craft"),
        ("[2]", "[3]", 5, "there is no perch 3"),
        ("[2300, -1900, 9]", "[-300, -1150, 5]", 5, "perch is underground: raise it to at least"),
        ("[2300, -1900, 9]", "[2300, -1900, 950]", 5, "ceiling"),
        ("[2200, -2000, 30]", "[1160, -1482, 100]", 6, "within 10 m of this splitter"),
        ("[2100, -2000, 30]", "[2100, -2000, 3]", 7, "raise it to at least 8 m"),
        ("[2100, -1800]", "[2100, -1990]", 7, "inside its goal"),
        ("121", "100", 8, "in the way of this pad"),
        ("splitter =", "#", 9, "no [[splitter]]"),
    ];
    expect(BELT, &mistakes);
    let narrow =
        ("[[ring]]", "pad = [{ place_m = [2300, 0], radius_m = 5 }]\n[[ring]]", 4, "at least 10 m");
    expect(PLAIN, &[narrow]);
}

#[test]
fn each_mistake_in_a_dive_a_race_or_a_relay_gets_its_line_and_cause() {
    const RELAY: &str = "title = 'T'\nbriefing = 'B'\nisland = 'halcyon'\ncraft = 'skydiver'\nclass = 'relay'\nsilvers = 3
formations = ['Star', 'zip']
start = { at = 'air', position_m = [2300, -2400, 1500] }
ring = [{ centre_m = [2300, -2000, 700], craft = 'Glider' }, { centre_m = [2300, -1500, 300], craft = 'boots' }]
pad = [{ place_m = [2300, -1000] }]
scoring = { formations = 50, rings = 50 }";
    let task = Task::parse(&read(RELAY).unwrap().to_bytes()).unwrap();
    assert!(task.crafts().eq([CraftKind::Skydiver, CraftKind::Glider, CraftKind::Boots]));
    assert_eq!((task.silvers, task.formations.len(), task.scoring.knock), (3, 2, 2));
    let many =
        "{ centre_m = [0, 0, 600], craft = 'belt' }, { centre_m = [0, 0, 700], craft = 'wings' }, ";
    let mistakes = [
        ("'zip'", "'zap'", 7, "star"),
        ("['Star', 'zip']", "[]", 7, "1 to 5 figures, not 0"),
        ("1500] }", "1200] }", 7, "start at 1300 m or higher"),
        ("'skydiver'", "'wings'", 7, "starts with the skydiver"),
        ("formations = [", "# ", 11, "no `formations`"),
        ("'relay'", "'a'", 6, "`silvers` needs"),
        ("'Glider'", "'skydiver'", 9, "already has the skydiver"),
        ("'Glider'", "'kite'", 9, "gyrocopter"),
        ("ring = [", &format!("ring = [{many}{many}"), 9, "at most 4 times"),
        ("silvers = 3", "ring_order = 'any'", 9, "flown as listed"),
        ("craft = 'boots'", "craft = 'boots', kind = 'goal'", 9, "no craft can take over"),
        ("silvers = 3", "fuel = 0.5", 6, "has no engine"),
        ("pad = [", "# ", 4, "not to the runway"),
    ];
    expect(RELAY, &mistakes);
}

/// Each mistake is the text that is right, what replaces it, and the line and cause to be told.
fn expect(text: &str, mistakes: &[(&str, &str, u32, &str)]) {
    for (right, wrong, line, cause) in mistakes {
        let error = read(&text.replace(right, wrong)).expect_err(wrong);
        let placed = error.starts_with(&format!("t.toml:{line}:"));
        assert!(placed && error.contains(cause), "{wrong}: {error}");
    }
}

#[test]
fn a_task_for_playing_together_says_what_it_lacks() {
    let head = "title = 'T'\nbriefing = 'B'\nisland = 'halcyon'\n";
    let air = "[start]\nat = 'air'\nposition_m = [0, -900, 200]\nheading_deg = 0\n";
    let ring = "[[ring]]\ncentre_m = [0, -500, 200]\n";
    let goal = format!("{ring}kind = 'goal'\n");
    assert_eq!(read(&format!("{head}class = 'race'\n{air}{goal}")).unwrap().class, Class::Race);
    for (keys, advice) in [
        (format!("class = 'race'\n{air}{ring}"), "must be a goal"),
        (format!("class = 'race'\n{goal}"), "starts in the air"),
        (format!("class = 'race'\ncraft = 'wings'\n{air}{goal}"), "the glider or the belt"),
        (format!("class = 'crossing'\n{air}{goal}"), "for the glider"),
        (format!("class = 'arena'\n{air}"), "needs a [[fuel_zone]]"),
        (format!("class = 'arena'\n{air}{ring}"), "has no [[ring]]"),
    ] {
        let error = format!("{:?}", read(&format!("{head}{keys}")).unwrap_err());
        assert!(error.contains(advice), "{keys}: {error}");
    }
}
