//! Tasks and cannon levels, with every key that the manual lists.

use updraft_baker::Library;
use updraft_baker::cannon::Playable;
use updraft_baker::source::Source;
use updraft_baker::task::Flyable;

use crate::dice::Dice;

const TITLE: &str = "title = <text 24>\nbriefing = <text 160>\n";
const RULES: &str = "craft = '<gyrocopter|glider|belt|skydiver|wings|boots>'
    ?order = <0..255>
    ?light = '<day|dusk|night>'
    ?weather = '<clear|overcast|rain|snow|mist>'
    ?fuel = <0..1>
    ?ceiling = '<hold|push-down>'
    ?wind_mps = [<-20..20>, <-20..20>]
    ?ring_order = 'any'
    ?air.gust_mps = <0..10>
    ?air.veer_deg = <0..180>
    ?air.gust_rate_mps2 = <0..100>
    ?air.veer_rate_degps = <0..3600>
    ?air.ridge_lift = <0..4>
    start = <{ at = 'runway' }|{ at = 'runway-reversed' }|GROUND|AIR|AIR>";
const GROUND: &str = "{ at = 'ground', place_m = [<place>], heading_deg = <-360..360> }";
const AIR: &str = "{ at = 'air', position_m = [<place>, <20..700>], heading_deg = <-360..360> }";
const SCORING: &str = "class = '<own|own|practice|beginner|a|b|pilot>'
    ?time_limit_s = <10..3600>
    scoring.knock = <0..100>
    scoring.time_s = [[<0..50>, <10..10>], [<51..2000>, 0]]
    scoring.accuracy_m = [[<0..5>, 20], [<6..100>, 0]]
    scoring.impact_mps = [[<0..3>, 10], [<4..50>, 0]]
    scoring.rings = 60
    [[ring]]
    centre_m = [<place>, <0..800>]";
/// A race, which may end at a goal and has rings that open others.
const RACE: &str = "class = '<own|pilot>'
    scoring.rings = 100
    [[ring]]
    centre_m = [<place>, <0..800>]
    <opens|branches> = [2, 3]
    [[ring]]
    centre_m = [<place>, <0..800>]
    ?time_s = <2..600>
    [[ring]]
    centre_m = [<place>, <0..800>]";

const TASK_TABLES: [(usize, &str); 20] = [
    (2, "[[pad]]\nplace_m = [<place>]\n?radius_m = <10..80>"),
    (
        2,
        "[[pad]]
        place_m = [<place>]
        ?radius_m = <3..80>
        ?height_m = <2..900>
        ?to_m = [<place>]
        ?circle_m = <5..1000>
        ?period_s = <2..600>",
    ),
    (
        4,
        "[[ring]]
        centre_m = [<place>, <0..900>]
        ?time_s = <2..600>
        ?least_mps = <5..40>
        ?most_mps = <5..100>
        ?spin_degps = <-180..180>
        ?spin_axis = '<up|across>'",
    ),
    (
        4,
        "[[ring]]
        centre_m = [<place>, <0..900>]
        orbit_m = <5..500>
        orbit_degps = <-90..90>
        ?orbit_axis = '<up|across|along>'
        ?kind = 'hidden'",
    ),
    (
        4,
        "[[ring]]\ncentre_m = [<place>, <0..900>]\ncraft = '<gyrocopter|glider|belt|skydiver|wings|boots>'",
    ),
    (20, "[[perch]]\ncentre_m = [<place>, <0..900>]\n?radius_m = <2..20>\n?fuel = <0..1>"),
    (4, "[[splitter]]\ncentre_m = [<place>, <0..900>]\n?radius_m = <3..12>"),
    (
        1,
        "[ball]\ncentre_m = [<place>, <0..900>]\ngoal_m = [<place>]\n?radius_m = <3..15>\n?goal_radius_m = <10..150>",
    ),
    (
        30,
        "[[ring]]\ncentre_m = [<place>, <0..1100>]\n?radius_m = <5..60>\n?heading_deg = <-360..360>",
    ),
    (
        10,
        "[[target]]\ncentre_m = [<place>, <0..900>]\nkind = '<board|balloon>'\n?radius_m = <2..40>",
    ),
    (
        10,
        "[[target]]\ncentre_m = [<place>, <0..900>]\nkind = 'balloon'\nto_m = [<place>, <0..900>]\n?period_s = <2..600>",
    ),
    (10, "[[target]]\ncentre_m = [<place>, <0..900>]\ncircle_m = <5..1000>\n?period_s = <2..600>"),
    (
        4,
        "[[photo]]\nname = <text 24>\ncentre_m = [<place>, <0..600>]\n?figure = '<whale|steamer>'\n?heading_deg = <-360..360>",
    ),
    (
        16,
        "[[thermal]]
        place_m = [<place>]
        top_m = <20..2000>
        ?radius_m = <20..500>
        ?updraft_mps = <-20..20>
        ?swirl_per_s = <-1..1>
        ?fade_in_m = <0..500>
        ?fade_out_m = <0..500>",
    ),
    (
        6,
        "[[wind]]
        centre_m = [<place>, <0..900>]
        velocity_mps = [<-30..30>, <-30..30>, <-30..30>]
        ?radius_m = <5..2560>
        ?to_m = [<place>, <0..900>]
        ?size_m = [<10..5120>, <10..5120>, <10..5120>]
        ?profile = '<even|linear|parabolic>'",
    ),
    (6, "[[fuel_zone]]\ncentre_m = [<place>, <0..700>]\n?radius_m = <10..200>"),
    (8, "[[secret]]\nname = <text 24>\ncentre_m = [<place>, <0..700>]\n?radius_m = <5..100>"),
    (
        6,
        "[[hint]]\ntext = <text 76>\n?time_s = <0..9>\n?near_m = [<place>, <0..700>]\n?radius_m = <10..2560>",
    ),
    (16, "[[waypoint]]\nposition_m = [<place>, <0..900>]\n?action = '<pass|climb|refuel>'"),
    (1, "[[ring]]\ncentre_m = [<place>, <0..900>]\nkind = 'goal'\n?time_s = <2..600>"),
];

const RANGE_TARGET: &str = "[[target]]
    name = <text 12>
    place_m = [<place>]
    ?armour_kj = <1..2000>
    ?circle_m = <30..1000>
    ?speed_mps = <-15..15>";
const PUZZLE: &str = "game = 'range'\nmagazine = [<0..9>, <0..9>, <0..9>]\n?spare_bags = <0..30>\n";
const STORE: &str = "[[target]]
    name = <text 12>
    place_m = [<place>]
    ?armour_kj = <1..600>
    ?blast_m = <30..500>";
const BULLSEYE: &str = "[[target]]
    name = <text 12>
    place_m = [<place>]
    ?radius_m = <15..60>
    ?wind_mps = [<-20..20>, <-20..20>]\n";
const BEACON: &str = "[[target]]\nname = <text 12>\nplace_m = [<place>]\n?lift_m = <100..900>";
const GUN: &str = "[[gun]]\nplace_m = [<place>]\n";
const WIND: &str = "?wind_mps = [<-20..20>, <-20..20>]\n";

pub fn task(dice: &mut Dice, island: &str, library: &Library) -> String {
    let accepts = |text: &str| Flyable::read(&source(text), library).is_ok();
    // Most are crowded into one view.
    dice.reach_m = dice.pick(&[150.0, 150.0, 600.0, 2560.0]);
    let scoring = dice.pick(&["class = 'free'", SCORING, SCORING, RACE]);
    let mut text = first_accepted(&accepts, || {
        let rules = dice.fill(RULES).replace("GROUND", GROUND).replace("AIR", AIR);
        dice.fill(&format!("island = \"{island}\"\n{TITLE}{rules}{scoring}"))
    });
    dice.grow(&mut text, &TASK_TABLES, accepts);
    text
}

pub fn level(dice: &mut Dice, island: &str, library: &Library) -> String {
    let accepts = |text: &str| Playable::read(&source(text), library).is_ok();
    let skyshot = "task = 'skyshot-1'\nshells = <1..9>\n?launch_mps = <30..120>\n";
    let (island, rules, more) = dice.pick(&[
        (
            island,
            format!("game = 'range'\npowder_kj = <1..100000>\n{WIND}{GUN}{RANGE_TARGET}"),
            RANGE_TARGET,
        ),
        (island, format!("{PUZZLE}{WIND}{GUN}{RANGE_TARGET}"), STORE),
        (island, format!("game = 'cannonball'\n{GUN}{}", BULLSEYE.repeat(4)), ""),
        (island, format!("game = 'duel'\n{WIND}{}", GUN.repeat(4)), ""),
        ("halcyon", format!("game = 'skyshot'\n{skyshot}{GUN}{BEACON}"), BEACON),
    ]);
    let mut text = first_accepted(&accepts, || {
        dice.reach_m = dice.pick(&[400.0, 900.0, 2560.0]);
        dice.fill(&format!("island = \"{island}\"\n{TITLE}{rules}"))
    });
    dice.grow(&mut text, &[(7, more)], accepts);
    text
}

fn first_accepted(accepts: &dyn Fn(&str) -> bool, make: impl FnMut() -> String) -> String {
    let mut tries = std::iter::repeat_with(make).take(20_000);
    tries.find(|text| accepts(text)).expect("the patterns no longer give a file that is accepted")
}

fn source(text: &str) -> Source {
    Source::from_bytes("made.toml", text.as_bytes()).unwrap()
}
