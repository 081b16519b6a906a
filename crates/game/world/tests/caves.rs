//! The four islands' caves, as things to fly through and into.

use std::path::Path;
use std::sync::LazyLock;

use proptest::prelude::*;
use proptest::test_runner::{Config, RngSeed};
use updraft_baker::island::Workshop;
use updraft_formats::task::Task;
use updraft_island::{CaveStyle, Island, Passage, Section};
use updraft_math::Vec3;
use updraft_sim::ground::{Ground, Surface};
use updraft_world::floor::Floor;
use updraft_world::space::{Layers, Obstacle, Sweep};
use updraft_world::terrain::Terrain;

const ROCK: Layers = Layers::LAND.union(Layers::CAVES);

static GROUNDS: LazyLock<[Vec<u8>; 4]> = LazyLock::new(|| {
    let root = Path::new("../../..");
    ["halcyon", "frostholm", "cinder", "sirocco"].map(|name| {
        let recipe = root.join(format!("assets/islands/{name}.toml"));
        Workshop::of_project(root).bake_ground(&recipe).unwrap()
    })
});

fn cave(island: usize) -> (Terrain<'static>, Passage<'static>) {
    let island = Island::parse(&GROUNDS[island]).unwrap();
    (Terrain::new(island), Passage::new(&island.caves[0], island.bytes))
}

fn inside(passage: &Passage<'static>) -> &'static [Section] {
    &passage.sections[passage.inside().start..=passage.inside().end]
}

fn vector(reach: f32) -> impl Strategy<Value = Vec3> {
    [-reach..reach, -reach..reach, -reach..reach].prop_map(Vec3::from)
}

/// A point out from a mouth, on its axis.
fn before_m(passage: &Passage, mouth: usize, out_m: f32) -> Vec3 {
    let (lip, inward) = passage.mouths()[mouth];
    let lip = &passage.sections[lip];
    lip.middle_m() - (lip.forward() * (f32::from(inward) * out_m)).extend(0.0)
}

#[test]
fn each_island_has_its_own_kind_which_is_clear_from_the_open_air_at_one_end_to_the_other() {
    let kinds = [
        (CaveStyle::Sea, Surface::Water),
        (CaveStyle::Ice, Surface::Rough),
        (CaveStyle::Lava, Surface::Lava),
        (CaveStyle::Mine, Surface::Rough),
    ];
    for (island, (style, stream)) in kinds.into_iter().enumerate() {
        let (terrain, passage) = cave(island);
        assert_eq!(passage.cave.style(), style);
        let mut line_m: Vec<_> = inside(&passage).iter().map(Section::middle_m).collect();
        line_m.insert(0, before_m(&passage, 0, 100.0));
        line_m.push(before_m(&passage, 1, 100.0));
        for leg_m in line_m.windows(2) {
            let hit = terrain.space().sweep(&Sweep::ball(leg_m[0], leg_m[1], 2.5), Layers::all());
            assert_eq!(hit, None, "{style:?}");
        }
        let deep_m = line_m[20].midpoint(line_m[21]);
        assert_eq!(terrain.ground_for(deep_m).surface, stream);
        assert_eq!(terrain.hollow(deep_m).unwrap().shelter(deep_m.truncate()), 1.0);
        assert!(terrain.space().above(deep_m).is_some());
        let over_m = deep_m.with_z(terrain.height_m(deep_m.truncate()) + 1.0);
        assert_eq!(terrain.ground_for(over_m), terrain.at(over_m.truncate()));
        assert!(terrain.vault(over_m).is_none() && terrain.space().hides(over_m, deep_m));
    }
}

#[test]
fn pit_props_are_solid() {
    let (terrain, passage) = cave(3);
    let (mut beams, sections) = (0, inside(&passage));
    for pair in sections.windows(2).step_by(2) {
        let [from_m, to_m] =
            [0, 1].map(|it| pair[it].foot_m() + Vec3::Z * 0.9 * pair[it].height_m());
        let pass = Sweep::point(to_m, from_m);
        beams += usize::from(terrain.space().sweep(&pass, Layers::FURNITURE).is_some());
    }
    assert_eq!(beams, sections.len() / 2);
}

proptest! {
    #![proptest_config(Config { cases: 1500, failure_persistence: None, rng_seed: RngSeed::Fixed(64), ..Config::default() })]

    #[test]
    fn nothing_leaves_a_cave_but_by_a_mouth(
        (island, bay, share) in (0..4_usize, any::<prop::sample::Index>(), 0.01_f32..0.99),
        (aside, way, length_m) in (vector(0.2), vector(1.0), prop_oneof![0.0_f32..30.0, Just(3000.0)]),
        radius_m in prop_oneof![Just(0.0), 0.1_f32..1.5],
    ) {
        let (terrain, passage) = cave(island);
        let ends = &inside(&passage)[bay.index(passage.inside().len())..];
        let from_m = ends[0].middle_m().lerp(ends[1].middle_m(), share) + aside * ends[0].height_m();
        if terrain.hollow(from_m).is_none() {
            // It has strayed past a lip.
            prop_assert!(terrain.vault(from_m).is_none());
            return Ok(());
        }
        let sweep = Sweep::ball(from_m, from_m + way * length_m, radius_m);
        let hit = terrain.space().sweep(&sweep, ROCK);
        let way_m = hit.map_or(sweep.to_m, |hit| hit.place_m + hit.normal * 0.02) - from_m;
        let steps = (0..=200_u8).map(|it| from_m + way_m.clamp_length_max(400.0) * f32::from(it) / 200.0);
        if let Some(out_m) = steps.clone().find(|&at_m| terrain.hollow(at_m).is_none()) {
            let is_past = |(lip, inward): (usize, i8)| {
                let local_m = passage.sections[lip].to_local(out_m.truncate());
                (-2.1..0.01).contains(&(local_m.y * f32::from(inward)))
                    && local_m.x.abs() < passage.sections[lip].half_width_m() + 2.1
            };
            prop_assert!(passage.mouths().into_iter().any(is_past), "out at {out_m}: {hit:?}");
        } else if let Some(hit) = hit.filter(|hit| matches!(hit.obstacle, Obstacle::Cave(_))) {
            prop_assert!(terrain.space().off_rock_m(hit.place_m, 9.0).length() < radius_m + 0.01);
        }
    }

    #[test]
    fn nothing_gets_under_the_land_at_a_mouth_but_into_the_cave(
        (island, mouth) in (0..4_usize, 0..2_usize),
        (from_m, to_m) in (vector(120.0), vector(45.0)),
    ) {
        let (terrain, passage) = cave(island);
        let from_m = before_m(&passage, mouth, 0.0) + from_m;
        let top = terrain.space().below(from_m.with_z(2000.0));
        let from_m = from_m.with_z(from_m.z.max(top.place_m.z + 1.0));
        let sweep = Sweep::point(from_m, before_m(&passage, mouth, -20.0) + to_m);
        let hit = terrain.space().sweep(&sweep, ROCK);
        let end_m = hit.map_or(sweep.to_m, |hit| hit.place_m.move_towards(from_m, 0.3));
        if terrain.hollow(end_m).is_none() {
            prop_assert!(end_m.z > terrain.height_m(end_m.truncate()) - 0.01, "{end_m}: {hit:?}");
            // The sky is in sight, from there or from under the brow.
            let (lip, inward) = passage.mouths()[mouth];
            let in_m = passage.sections[lip].to_local(end_m.truncate()).y * f32::from(inward);
            let roof = terrain.space().sweep(&Sweep::point(end_m, end_m + Vec3::Z * 99.0), ROCK);
            prop_assert!(roof.is_none_or(|it| it.normal.z < 0.0) || in_m < 0.0, "{end_m}: {roof:?}");
        }
    }

    #[test]
    fn a_craft_stands_on_the_floor_that_is_below_it_and_never_on_the_hill(
        (island, bay, offset) in (0..4_usize, any::<prop::sample::Index>(), vector(0.45)),
        wing_m in vector(4.5),
    ) {
        let (terrain, passage) = cave(island);
        let section = &inside(&passage)[1 + bay.index(passage.inside().len() - 1)];
        let at_m = section.middle_m() + offset * section.height_m();
        if terrain.hollow(at_m).is_some() {
            let floor = Floor::near(at_m, 0.0, &Task::default(), &terrain);
            let below = terrain.space().sweep(&Sweep::point(at_m, at_m.with_z(-1.0)), ROCK).unwrap();
            let ground = floor.at(at_m.truncate());
            prop_assert!(ground.height_m < below.place_m.z + 0.01);
            if section.to_local(at_m.truncate()).x.abs() < 0.5 * section.half_width_m() {
                prop_assert!((ground.height_m - below.place_m.z).abs() < 0.01, "{ground:?} {below:?}");
                prop_assert_eq!(ground.surface, below.surface);
            }
            let tip_m = floor.height_m((at_m + wing_m).truncate());
            prop_assert!((tip_m - ground.height_m).abs() < 6.0, "{tip_m} beside {ground:?}");
        }
    }
}
