//! A player's own actors, discoveries and adventures: what is refused, and why.

use std::fs;
use std::path::Path;

use updraft_baker::Library;
use updraft_baker::island::Workshop;
use updraft_baker::source::Source;
use updraft_baker::task::Flyable;

const ISLAND: &str = "hills_m = 0
airfield = { centre_m = [-300, -300], height_m = 5 }
land = [{ spine_m = [[0, 0, 900]] }]\n";

/// `beast` is the `[habits]` of a model of the player's own, which goes by that name.
fn bake(tables: &str, beast: &str) -> Result<Vec<u8>, String> {
    let folder = tempfile::tempdir().unwrap();
    let recipe = folder.path().join("isle.toml");
    fs::write(&recipe, format!("{ISLAND}{tables}")).unwrap();
    fs::create_dir(folder.path().join("actors")).unwrap();
    let part =
        "[[part]]\ncolours = ['main']\nshape.plate.outline = [[0, 0, 0], [0, 2, 0], [0, 1, 2]]";
    fs::write(folder.path().join("actors/beast.toml"), format!("[habits]\n{beast}\n{part}"))
        .unwrap();
    let workshop = Workshop { assets: Path::new("../../assets").into(), cache: None };
    workshop.bake_ground(&recipe).map_err(|error| error.to_string())
}

#[test]
fn the_manuals_examples_bake() {
    let manual = fs::read_to_string("../../docs/courses/life.md").unwrap();
    let example = manual.split("```toml\n").nth(1).unwrap().split("```").next().unwrap();
    bake(example, "").unwrap();
    let manual = fs::read_to_string("../../docs/courses/adventures.md").unwrap();
    let example = manual.split("```toml\n").nth(1).unwrap().split("```").next().unwrap();
    let source = Source::from_bytes("t.toml", example.as_bytes()).unwrap();
    Flyable::read(&source, &Library::of_project("../..").unwrap()).unwrap();
}

#[test]
fn mistakes_in_a_recipe_are_pointed_at() {
    let beast = |keys: &str| format!("[[actor]]\nmodel = 'beast'\n{keys}\n");
    let still = beast("at_m = [200, 200]");
    let hidden = |keys: &str| format!("{still}[[discovery]]\nname = 'N'\nriddle = 'R'\n{keys}");
    for (tables, habits, complaint) in [
        ("[[actor]]\nmodel = 'unicorn'\nat_m = [0, 0]".into(), "", "unicorn"),
        (beast(""), "", "takes one of `at_m`"),
        (beast("at_m = [0, 0]\ncircle_m = 50"), "", "needs a `speed_mps`"),
        (beast("at_m = [0, 0]\ncircle_m = 1400"), "speed_mps = 3", "meets the sea"),
        (beast("at_m = [0, 0]\ncircle_m = 50"), "speed_mps = 3\nelement = 'sea'", "meets land"),
        (beast("roads = [2]"), "speed_mps = 3", "there is no road 2"),
        (beast("at_m = [0, 0]\ncount = 3"), "", "need a `spread_m`"),
        (still.clone(), "gait = 'moonwalk'", "`gait` must be one of"),
        (still.clone(), "reaction = 'hop'", "this needs a cause"),
        (still.clone(), "solid = true\nshy_m = 9\nreaction = 'scatter'", "keeps its place"),
        (hidden("on = 'ghost'"), "", "no actor called \"ghost\""),
        (hidden("shoot = 'beast'"), "", "needs `heeds_shots`"),
        (hidden(""), "", "one of `centre_m`, `on` and `shoot`"),
        (hidden("on = 'beast'\nbecomes = 'fish'"), "", "`becomes` must be one of"),
    ] {
        let error = bake(&tables, habits).err().unwrap_or_else(|| panic!("{tables} was accepted"));
        assert!(error.contains(complaint) && error.contains(".toml:"), "{tables}: {error}");
    }
}

#[test]
fn mistakes_in_an_adventure_are_pointed_at() {
    let library = Library::of_project("../..").unwrap();
    let air = "start = { at = 'air', position_m = [0, -1500, 90] }";
    for (keys, complaint) in [
        ("giant.centre_m = [-600, 900]", "too steep"),
        ("giant = { centre_m = [215, -85], circle_m = 100 }", "the giant meets"),
        ("craft = 'glider'\ngiant.centre_m = [-860, -950]", "by gyrocopter or by belt"),
        ("wildfire = { fires_m = [], water_m = [200, -1500] }", "1 to 6 fires"),
        ("wildfire = { fires_m = [[2400, 2400]], water_m = [200, -1500] }", "in the sea"),
        ("wildfire = { fires_m = [[-700, -900]], water_m = [-700, -800] }", "open water"),
        ("rescue = { climbers_m = [[-700, -900]], refuge_m = [-700, -800] }", "only the belt"),
        ("delivery = [{ name = 'N', on = 'zeppelin' }]", "it has balloon"),
        ("delivery = [{ name = 'N', on = 'train 9' }]", "only 4 of these"),
        ("delivery = [{ name = 'N', on = 'sheep' }]", "comes and goes"),
        ("delivery = [{ name = 'N' }]", "missing field `place_m`, or else `on`"),
        ("rival.through_m = [[0, -900, 90], [0, 1500, 90], [-900, 900, 90]]", "hits something"),
        ("rival.through_m = [[0, -1900, 90], [0, -1950, 90], [50, -1900, 90]]", "so sharply"),
        ("landing = 'none'", "only an adventure"),
        ("scoring.ribbons = 100", "no [rival]"),
    ] {
        let text = format!("title = 'T'\nbriefing = 'B'\nisland = 'halcyon'\n{air}\n{keys}");
        let source = Source::from_bytes("t.toml", text.as_bytes()).unwrap();
        let error = Flyable::read(&source, &library).unwrap_err().to_string();
        assert!(error.starts_with("t.toml:") && error.contains(complaint), "{keys}: {error}");
    }
}
