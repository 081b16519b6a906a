//! What `updraft` makes of the released ROM.

use std::fs;
use std::path::PathBuf;

use updraft_ares::Picture;

use crate::support::{GAME, Trial, empty_folder, root, updraft};

const ROAM: &str = "title = 'Birds'\nbriefing = 'Look out.'\nisland = 'île'\nclass = 'free'\n\
                    start = { at = 'air', position_m = [200, -1400, 90] }";

/// The first TOML example on a page of the manual.
fn example(page: &str) -> String {
    let page = fs::read_to_string(root().join(page)).unwrap();
    page.split("```toml\n").nth(1).unwrap().split("```").next().unwrap().to_owned()
}

fn desk(files: &[(&str, &str)]) -> PathBuf {
    let folder = empty_folder().with_added_extension("my courses");
    fs::create_dir_all(&folder).unwrap();
    files.iter().for_each(|(name, text)| fs::write(folder.join(name), text).unwrap());
    folder
}

#[test]
fn an_added_island_with_an_accent_and_64_flocks_boots_and_overflows_nothing() {
    let flocks = "{ centre_m = [200, -900], radius_m = 60 }, ".repeat(63);
    let recipe =
        example("docs/courses/islands.md").replace("birds = [", &format!("birds = [{flocks}"));
    let lagoon = example("docs/courses/tasks.md");
    let desk = desk(&[("île.toml", &recipe), ("roam.toml", ROAM), ("lagoon.toml", &lagoon)]);
    updraft(
        &desk,
        &["add", GAME.to_str().unwrap(), "roam.toml", "lagoon.toml", "--out", "new.z64"],
    );
    let script = "start roam\nwait for 6s\nexpect overflows == 0\nexpect digest == host\n\
                  fast\nstart lagoon\nautopilot until screen == results\nexpect rings == 2\nexpect digest == host\n";
    Trial::of_text(script, &desk.join("new.z64")).passes();
}

#[test]
fn a_preview_has_a_picture_of_the_map_the_start_each_ring_and_the_pad() {
    let desk = desk(&[("lagoon.toml", &example("docs/courses/tasks.md"))]);
    updraft(&desk, &["preview", "lagoon.toml"]);
    let sheet = Picture::load(&desk.join("lagoon-preview.png")).unwrap();
    let count = |cell: usize, is_it: fn([u8; 3]) -> bool| {
        let (left, top) = (6 + 326 * (cell % 4), 6 + 264 * (cell / 4));
        let pixels =
            (0..240).flat_map(|row| (0..320).map(move |column| (left + column, top + row)));
        pixels.filter(|&(column, row)| is_it(sheet.pixel(column, row))).count()
    };
    let is_gold = |[red, green, blue]: [u8; 3]| red > 170 && green > 120 && blue < 70;
    let is_sea = |[red, _, blue]: [u8; 3]| blue > 140 && red < 100;
    assert!((0..5).all(|cell| count(cell, is_sea) > 2000) && count(5, is_sea) == 0);
    assert!(count(2, is_gold) > 1000 && count(3, is_gold) > 1000, "a ring is missing");
}
