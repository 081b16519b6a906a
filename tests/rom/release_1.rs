//! The courses of release 1.0.0, and the script that its manual shows, still play.

use std::fs;

use crate::support::{GAME, Trial, empty_folder, root, updraft};

const RELEASE: &str = "tests/fixtures/1.0.0";

/// Its golden picture is new in the first run, which fails for that alone.
#[test]
fn its_script_passes() {
    let script = fs::read_to_string(root().join(RELEASE).join("manual-script.txt")).unwrap();
    let mut trial = Trial::of_text(&script, &GAME);
    trial.fails(1, &["is new"]);
    trial.passes();
    trial.picture("banking");
}

#[test]
fn its_courses_go_into_the_rom_and_play_as_on_the_host() {
    let rom = empty_folder().with_added_extension("z64");
    let folders = ["tasks", "assets/cannon"].map(|it| root().join(RELEASE).join(it));
    let files = folders.iter().flat_map(|it| fs::read_dir(it).unwrap());
    let files: Vec<_> = files.map(|it| it.unwrap().path().display().to_string()).collect();
    let mut arguments = vec!["add", GAME.to_str().unwrap(), "--out", rom.to_str().unwrap()];
    arguments.extend(files.iter().map(String::as_str));
    updraft(&root(), &arguments);

    let script = "fast\n\
        start ridge-run\nautopilot until rings == 3\nexpect digest == host\n\
        start range\nautopilot until hits == 2\nexpect digest == host\n\
        start cannonball-1\nautopilot until points > 0\nexpect digest == host\n\
        start skyshot-1\nautopilot until fires == 1\nexpect digest == host\n\
        start duel\nautopilot until turn == blue\nexpect digest == host\n";
    Trial::of_text(script, &rom).passes();
}
