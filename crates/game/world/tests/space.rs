//! The collision query on a real island, against sampling that is slow and plain.

use std::path::Path;
use std::sync::LazyLock;

use proptest::prelude::*;
use proptest::test_runner::{Config, RngSeed};
use updraft_baker::Library;
use updraft_baker::source::Source;
use updraft_baker::task::Flyable;
use updraft_formats::task::Deck;
use updraft_island::{PROP_UNIT_M, Solid};
use updraft_math::{Mat3, Vec2, Vec3, vec2, vec3};
use updraft_sim::ground::{Ground, Surface};
use updraft_world::floor::Floor;
use updraft_world::space::{Clearing, Layers, Obstacle, Sweep};
use updraft_world::step::STEP_S;
use updraft_world::structure::Structure;
use updraft_world::terrain::Terrain;

const SAMPLES: u16 = 400;
/// What rounding and the query's own tolerance may add up to.
const SLACK_M: f32 = 0.01;
const OFFSHORE_M: Vec3 = vec3(2400.0, -2400.0, 200.0);

static FIRST_FLIGHT: LazyLock<Flyable> = LazyLock::new(|| {
    let root = Path::new("../../..");
    let source = Source::read(root.join("tasks/first-flight.toml")).unwrap();
    Flyable::read(&source, &Library::of_project(root).unwrap()).unwrap()
});

fn terrain() -> Terrain<'static> {
    FIRST_FLIGHT.terrain().unwrap()
}

fn vector(reach: f32) -> impl Strategy<Value = Vec3> {
    [-reach..reach, -reach..reach, -reach..reach].prop_map(Vec3::from)
}

fn radius_m() -> impl Strategy<Value = f32> {
    prop_oneof![Just(0.0), 0.1_f32..6.0]
}

/// The shares of the way, up to `last`, at which a move is sampled.
fn shares(last: f32) -> impl Iterator<Item = f32> {
    (0..=SAMPLES).map(move |sample| last * f32::from(sample) / f32::from(SAMPLES))
}

fn distance_m(structure: &Structure, point_m: Vec3) -> f32 {
    let axes = Mat3::from_rotation_z(Vec2::Y.angle_to(structure.forward));
    let local_m = axes.transpose() * (point_m - structure.centre_m);
    (local_m.abs() - structure.half_size_m).max(Vec3::ZERO).length()
}

fn centre_m(solid: &Solid) -> Vec3 {
    Vec3::from(solid.centre.map(|it| f32::from(it.get()))) * PROP_UNIT_M
}

#[test]
fn a_cave_has_a_floor_under_its_ceiling_and_a_roof_over_it() {
    let runway = terrain().airfield();
    let floor_m = runway.centre_m.extend(runway.height_m);
    let slab = [Structure::still(floor_m + Vec3::Z * 21.0, vec3(30.0, 30.0, 1.0))];
    let terrain = terrain().among(&slab);
    let space = terrain.space();
    let [inside_m, over_m] = [5.0, 50.0].map(|height_m| floor_m + Vec3::Z * height_m);

    let (floor, ceiling) = (space.below(inside_m), space.above(inside_m).unwrap());
    assert_eq!((floor.obstacle, floor.surface), (Obstacle::Land, Surface::Runway));
    assert!(floor.place_m.abs_diff_eq(floor_m, 0.1));
    assert_eq!((ceiling.obstacle, ceiling.normal), (Obstacle::Structure(0), Vec3::NEG_Z));
    assert!((ceiling.place_m.z - floor_m.z - 20.0).abs() < SLACK_M);

    let roof = space.below(over_m);
    assert_eq!((roof.obstacle, roof.normal), (Obstacle::Structure(0), Vec3::Z));
    assert!((roof.place_m.z - floor_m.z - 22.0).abs() < SLACK_M);
    assert_eq!(space.above(over_m), None);
    assert!(space.hides(over_m, inside_m) && !space.hides(inside_m + Vec3::X * 60.0, inside_m));
}

#[test]
fn a_building_has_a_top_and_a_pad_a_side() {
    let terrain = terrain();
    let house_m = centre_m(&terrain.island().solids[0]);
    let roof = terrain.space().below(house_m.with_z(1500.0));
    assert!(matches!(roof.obstacle, Obstacle::Building(_)) && roof.place_m.z > house_m.z);

    let pads = [Deck::still(OFFSHORE_M.with_z(4.0), 10.0)];
    let low_m = OFFSHORE_M.with_z(2.0);
    let skim = Sweep::point(low_m - Vec3::X * 20.0, low_m + Vec3::X * 20.0);
    let hit = terrain.space().with_pads(&pads).sweep(&skim, Layers::all()).unwrap();
    assert_eq!((hit.obstacle, hit.share, hit.normal), (Obstacle::Pad(0), 0.25, Vec3::NEG_X));
    assert_eq!(terrain.space().sweep(&skim, Layers::all()), None);
}

#[test]
fn a_margin_is_kept_from_walls_and_ceilings_but_not_from_what_is_stood_on() {
    let deck = [Structure::still(OFFSHORE_M, vec3(10.0, 10.0, 1.0))];
    let terrain = terrain().among(&deck);
    let is_hit = |height_m: f32| {
        let [from_m, to_m] = [-20.0, 20.0].map(|east_m| OFFSHORE_M + vec3(east_m, 0.0, height_m));
        let pass = Sweep::point(from_m, to_m).with_margin(1.5);
        terrain.space().sweep(&pass, Layers::all()).is_some()
    };
    assert_eq!([1.5, 0.5, -2.0, -3.0].map(is_hit), [false, true, true, false]);
}

proptest! {
    #![proptest_config(Config { cases: 600, failure_persistence: None, rng_seed: RngSeed::Fixed(64), ..Config::default() })]

    #[test]
    fn nothing_passes_through_a_wall_at_any_speed_of_either(
        (heading_rad, half_thickness_m) in (-3.2_f32..3.2, prop_oneof![Just(0.0), 0.0_f32..0.5]),
        (aside_m, way, wall_way) in (vector(9.0), vector(1.0), vector(1.0)),
        (length_m, wall_m) in ((-1.0_f32..3.5).prop_map(|it| 10_f32.powf(it)), 0.0_f32..200.0),
        (crossing, radius_m) in (0.01_f32..0.99, radius_m()),
    ) {
        let forward = Vec2::from_angle(heading_rad);
        let half_size_m = vec3(10.0, half_thickness_m, 10.0);
        let velocity_mps = wall_way * wall_m / STEP_S;
        let wall = [Structure { forward, velocity_mps, ..Structure::still(OFFSHORE_M, half_size_m) }];
        // A point of the wall, where it is as the centre passes through it.
        let met_m = OFFSHORE_M + (forward.perp() * aside_m.x).extend(aside_m.z)
            - wall_way * wall_m * (1.0 - crossing);
        let move_m = way * length_m;
        let sweep = Sweep::ball(met_m - move_m * crossing, met_m + move_m * (1.0 - crossing), radius_m);
        let terrain = terrain().among(&wall);
        let hit = terrain.space().sweep(&sweep.lasting(STEP_S), Layers::STRUCTURES);
        prop_assert!(hit.is_some_and(|hit| hit.velocity_mps == velocity_mps), "{hit:?}");
        let overshoot_m = (hit.unwrap().share - crossing) * (move_m - wall_way * wall_m).dot(forward.extend(0.0)).abs();
        prop_assert!(overshoot_m < SLACK_M, "{hit:?}");
    }

    #[test]
    fn a_sweep_past_a_moving_box_agrees_with_sampling(
        (heading_rad, half_size_m, box_move_m) in (-3.2_f32..3.2, vector(8.0), vector(10.0)),
        (from_m, to_m, radius_m) in (vector(20.0), vector(20.0), radius_m()),
    ) {
        let (forward, velocity_mps) = (Vec2::from_angle(heading_rad), box_move_m / STEP_S);
        let boxes = [Structure { forward, velocity_mps, ..Structure::still(OFFSHORE_M, half_size_m.abs()) }];
        let terrain = terrain().among(&boxes);
        let sweep = Sweep::ball(OFFSHORE_M + from_m, OFFSHORE_M + to_m, radius_m).lasting(STEP_S);
        let seen_m = |share: f32| sweep.at_m(share) + box_move_m * (1.0 - share);
        let gap_m = |share: f32| distance_m(&boxes[0], seen_m(share)) - radius_m;
        let hit = terrain.space().sweep(&sweep, Layers::all());
        if let Some(hit) = hit {
            prop_assert!(gap_m(hit.share) < SLACK_M, "{hit:?} is {} m early", gap_m(hit.share));
            prop_assert!((hit.normal.length() - 1.0).abs() < 1e-3);
        }
        match hit {
            Some(hit) if hit.share == 0.0 => {}
            Some(hit) => {
                prop_assert!(shares(0.98 * hit.share).all(|share| gap_m(share) > 0.0));
                let away_m = distance_m(&boxes[0], seen_m(hit.share) + hit.normal * 3.0);
                prop_assert!((away_m - radius_m - 3.0).abs() < 0.05, "{hit:?}");
            }
            None => prop_assert!(shares(1.0).all(|share| gap_m(share) > 0.0)),
        }
    }

    #[test]
    fn a_sweep_over_the_land_agrees_with_sampling(
        (east_m, north_m, height_m) in (-1500.0_f32..1500.0, -1500.0_f32..1500.0, -2.0_f32..40.0),
        (way, length_m, radius_m) in (vector(1.0), prop_oneof![0.0_f32..8.0, 8.0_f32..300.0, Just(6000.0)], radius_m()),
    ) {
        let (terrain, place_m) = (terrain(), vec2(east_m, north_m));
        let from_m = place_m.extend(terrain.height_m(place_m) + height_m);
        let sweep = Sweep::ball(from_m, from_m + way * vec3(1.0, 1.0, 0.3) * length_m, radius_m);
        let clearance_m = |at_m: Vec3| at_m.z - terrain.height_m(at_m.truncate());
        let hit = terrain.space().sweep(&sweep, Layers::LAND);
        // No point of the ball is under the ground before the hit, and one is on it then.
        let parts = [Vec3::NEG_Z, Vec3::X, Vec3::NEG_X, Vec3::Y, Vec3::NEG_Y, vec3(0.6, 0.0, -0.8)];
        if hit.is_none_or(|hit| hit.share > 0.0) {
            for share in shares(hit.map_or(1.0, |hit| hit.share)) {
                let is_clear = |part: &Vec3| clearance_m(sweep.at_m(share) + part * radius_m) > -SLACK_M;
                prop_assert!(parts.iter().all(is_clear), "under the ground at {share}: {hit:?}");
            }
        }
        match hit {
            Some(hit) if hit.share == 0.0 => prop_assert!(height_m < 6.0 * radius_m + SLACK_M),
            Some(hit) => prop_assert!(clearance_m(hit.place_m - hit.normal * radius_m).abs() < 2.0 * SLACK_M, "{hit:?}"),
            None => {}
        }
    }

    #[test]
    fn a_sweep_among_buildings_agrees_with_sampling_and_a_clearing_changes_nothing(
        (index, from_m, move_m) in (any::<prop::sample::Index>(), vector(40.0), vector(60.0)),
        (radius_m, clearing_m) in (0.1_f32..6.0, vector(70.0)),
    ) {
        let terrain = terrain();
        let near_m = centre_m(index.get(terrain.island().solids));
        let sweep = Sweep::ball(near_m + from_m, near_m + from_m + move_m, radius_m);
        let space = terrain.space();
        let hit = space.sweep(&sweep, Layers::BUILDINGS);
        if let Some(hit) = hit {
            prop_assert!(space.is_obstructed(hit.place_m, radius_m + SLACK_M));
        }
        if hit.is_none_or(|hit| hit.share > 0.0) {
            let mut before = shares(hit.map_or(1.0, |hit| hit.share));
            prop_assert!(before.all(|share| !space.is_obstructed(sweep.at_m(share), radius_m - SLACK_M)));
        }
        let clearing = Clearing::round(near_m + clearing_m, &terrain);
        prop_assert_eq!(space.knowing(&clearing).sweep(&sweep, Layers::BUILDINGS), hit);
    }

    #[test]
    fn no_building_is_overlooked(
        (index, offset_m, radius_m) in (any::<prop::sample::Index>(), vector(25.0), 0.1_f32..12.0),
    ) {
        let terrain = terrain();
        let at_m = centre_m(index.get(terrain.island().solids)) + offset_m;
        let gap_m = |solid: &Solid| {
            let half_size_m = Vec3::from(solid.half_size.map(|it| f32::from(it.get()))) * PROP_UNIT_M;
            let forward = Vec2::from(solid.forward.map(|it| f32::from(it.get())));
            distance_m(&Structure { forward, ..Structure::still(centre_m(solid), half_size_m) }, at_m) - radius_m
        };
        let least_m = terrain.island().solids.iter().map(gap_m).fold(f32::MAX, f32::min);
        prop_assert!(least_m.abs() < SLACK_M || terrain.space().is_obstructed(at_m, radius_m) == (least_m < 0.0));
    }

    #[test]
    fn a_craft_stands_on_what_is_below_it(offset_m in vector(30.0)) {
        let slabs = [-12.0, 0.0, 12.0].map(|up_m| {
            Structure::still(OFFSHORE_M + vec3(up_m, 0.0, up_m), vec3(15.0, 15.0, 0.0))
        });
        let (terrain, point_m) = (terrain().among(&slabs), OFFSHORE_M + offset_m);
        let below = terrain.space().below(point_m);
        let ground = Floor::near(point_m, 0.0, &FIRST_FLIGHT.task, &terrain).at(point_m.truncate());
        prop_assert!((ground.height_m - below.place_m.z).abs() < SLACK_M);
        prop_assert!(ground.normal.abs_diff_eq(below.normal, 1e-6));
        prop_assert_eq!(ground.surface, below.surface);
    }
}
