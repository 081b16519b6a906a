//! Mistakes in level files.

use std::fs;

use updraft_baker::Library;
use updraft_baker::cannon::Playable;
use updraft_baker::source::Source;

use crate::rig::assets;

#[test]
fn a_mistake_is_named_with_its_line() {
    for (name, good, bad, cause) in [
        ("range", "game = \"range\"", "game = \"golf\"", "`game` must be one of"),
        ("range", "[570, -1050]", "[0, -2400]", "in the sea"),
        ("range", "[-120, -900]", "[215, -185]", "a building"),
        ("range", "[-120, -900]", "[600, -1120]", "of a gun"),
        ("range", "circle_m = 160", "circle_m = 900", "on the sea"),
        ("range", "circle_m = 160", "lift_m = 160", "`lift_m` has no effect"),
        ("range", "armour_kj = 150", "speed_mps = 5", "needs `circle_m`"),
        ("range", "\"Beach\"", "\"A very long name\"", "1 to 12 characters"),
        ("duel", "game = \"duel\"", "game = \"range\"", "needs `powder_kj`"),
        ("range", "powder_kj = 1800", "spare_bags = 2\npowder_kj = 9", "needs `magazine`"),
        ("range-halcyon", "magazine =", "powder_kj = 9\nmagazine =", "no effect with `magazine`"),
        ("range-halcyon", "[1, 1, 1]", "[1, 1]", "[darts, balls, boulders]"),
        ("range-halcyon", "[1, 1, 1]", "[1, 1, 0]", "too few shells"),
        ("range-halcyon", "[110, -720]", "[110, -720]\narmour_kj = 1500", "no blast, can destroy"),
        ("range-frostholm", "armour_kj = 600", "blast_m = 90", "cannot have `blast_m`"),
        ("range-frostholm", "circle_m = 90\nspeed_mps = 15", "circle_m = 90\nspeed_mps = 0", "lap"),
        ("range-frostholm", "blast_m = 250", "circle_m = 30", "only one ship"),
        (
            "giant-killer",
            "[giant]\ncentre_m = [540, -1070]",
            "[giant]\ncentre_m = [300, -1200]",
            "giant",
        ),
        ("range", "powder_kj = 1800", "silvers = 3\npowder_kj = 1800", "needs a [giant]"),
        ("cannonball-1", "[0, 0.5]", "[0, nan]", "expected a number"),
        ("skyshot-1", "task = \"skyshot-1\"", "task = \"missing\"", "no missing.toml"),
        ("skyshot-1", "task = \"skyshot-1\"", "task = \"first-flight\"", "for the glider"),
    ] {
        let text = fs::read_to_string(assets().join(format!("cannon/{name}.toml"))).unwrap();
        let line = 1 + text[..text.find(good).unwrap()].matches('\n').count();
        let source = Source::from_bytes("a.toml", text.replacen(good, bad, 1).as_bytes()).unwrap();
        let error = Playable::read(&source, &Library::of_project("../../..").unwrap())
            .unwrap_err()
            .to_string();
        assert!(error.starts_with(&format!("a.toml:{line}:")) && error.contains(cause), "{error}");
    }
}
