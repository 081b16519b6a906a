//! A player's own caves: what is refused, and that whatever is accepted can be flown through.

use std::fs;
use std::path::Path;

use updraft_baker::island::Workshop;
use updraft_island::{Island, Passage};
use updraft_world::space::{Layers, Sweep};
use updraft_world::terrain::Terrain;

const ISLAND: &str = "hills_m = 0
airfield = { centre_m = [-1000, -900], height_m = 5 }
land = [{ spine_m = [[0, 0, 1900]] }]
mesa = [{ spine_m = [[600, 600, 300]], top_m = 200 }]\n";

fn bake(caves: &str) -> Result<Vec<u8>, String> {
    let folder = tempfile::tempdir().unwrap();
    let recipe = folder.path().join("isle.toml");
    fs::write(&recipe, format!("{ISLAND}{caves}")).unwrap();
    let workshop = Workshop { assets: Path::new("../../assets").into(), cache: None };
    workshop.bake_ground(&recipe).map_err(|error| error.to_string())
}

fn cave(style: &str, through_m: &str) -> String {
    format!("[[cave]]\nstyle = '{style}'\nthrough_m = [{through_m}]\n")
}

#[test]
fn mistakes_are_pointed_at() {
    let straight = "[0, 0, 6, 30], [400, 0, 6, 30]";
    let mine = |through_m| cave("mine", through_m);
    for (caves, complaint) in [
        (cave("cheese", straight), "`style` must be one of \"sea\", \"ice\""),
        (cave("Sea", straight), "its height must be 0"),
        (mine(straight).repeat(5), "at most 4 caves"),
        (mine("[0, 0, 6, 30]"), "at least two points"),
        (mine("[0, 0, 6], [400, 0, 6]"), "4 numbers, not 3"),
        (mine("[0, 0, 6, 8], [400, 0, 6, 30]"), "from 16 to 80 m wide"),
        (mine("[0, 0, 0, 30], [400, 0, 6, 30]"), "from 2 to 1500 m above the sea"),
        (mine("[0, 0, 6, 30], [0, 0, 6, 30]"), "160 m or more from the last"),
        (mine("[0, 0, 6, 30], [2500, 0, 6, 30]"), "from the map's edge"),
        (mine("[0, 0, 90, 30], [400, 0, 6, 30]"), "this point is in the air"),
        (mine("[0, 0, 6, 30], [600, 600, 6, 30]"), "this mouth is buried"),
        (mine("[-900, 0, 6, 30], [900, 0, 6, 30]"), "1600 m is the most"),
        (mine("[0, 0, 6, 60], [300, 0, 6, 60], [0, 30, 6, 60]"), "bends too sharply"),
        (mine("[230, 600, 6, 30], [420, 600, 170, 30], [990, 600, 6, 30]"), "steeper than 30"),
        (mine("[-1200, -900, 6, 30], [-800, -900, 6, 30]"), "spoil the runway"),
        (mine(straight) + &mine("[200, -200, 6, 30], [200, 200, 6, 30]"), "runs into another"),
    ] {
        let error = bake(&caves).err().unwrap_or_else(|| panic!("{caves} was accepted"));
        assert!(error.contains("isle.toml:") && error.contains(complaint), "{error}");
    }
}

#[test]
fn any_cave_that_is_accepted_is_open_from_end_to_end_and_covered() {
    let (mut random, mut accepted) = (fastrand::Rng::with_seed(64), 0);
    for _ in 0..24 {
        let style = random.choice(["sea", "ice", "lava", "mine"]).unwrap();
        let (mut east_m, mut north_m) = (random.i32(-300..300), random.i32(-400..0));
        let [eastward_m, northward_m] = [0; 2].map(|_| random.choice([-150, 130, 170]).unwrap());
        let points = (0..random.u8(2..6)).map(|_| {
            east_m += eastward_m + random.i32(-50..50);
            north_m += northward_m + random.i32(-50..50);
            let floor_m = if style == "sea" { 0 } else { random.i32(2..28) };
            format!("[{east_m}, {north_m}, {floor_m}, {}]", random.i32(16..=80))
        });
        let text = cave(style, &points.collect::<Vec<_>>().join(", "));
        let Ok(baked) = bake(&text) else { continue };
        accepted += 1;
        let island = Island::parse(&baked).unwrap();
        let (terrain, passage) = (Terrain::new(island), Passage::new(&island.caves[0], &baked));
        let sections = &passage.sections[passage.inside().start..=passage.inside().end];
        let mut line_m: Vec<_> = sections.iter().map(|it| it.middle_m()).collect();
        let last = line_m.len() - 1;
        line_m.push(line_m[last].lerp(line_m[last - 1], -3.0));
        line_m.insert(0, line_m[0].lerp(line_m[1], -3.0));
        for leg_m in line_m.windows(2) {
            let hit = terrain.space().sweep(&Sweep::ball(leg_m[0], leg_m[1], 2.0), Layers::all());
            assert_eq!(hit, None, "{text}");
        }
        for (bay, corner) in passage.inside().flat_map(|bay| [11, 0, 1].map(|it| (bay, it))) {
            for [a_m, b_m, c_m] in passage.faces_m(bay, corner) {
                let normal = (b_m - a_m).cross(c_m - a_m).normalize();
                assert!(
                    normal.z > 0.5 || style == "sea",
                    "a floor is not gentle: {normal} in {text}"
                );
            }
        }
        for section in &sections[2..last - 1] {
            let is_covered = |corner| {
                let corner_m = section.corner_m(corner);
                terrain.height_m(corner_m.truncate()) > corner_m.z + 4.0
            };
            assert!((0..12).all(is_covered), "{text}");
        }
    }
    assert!(accepted >= 12, "only {accepted} were accepted");
}
