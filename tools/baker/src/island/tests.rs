use std::fs;
use std::path::{Path, PathBuf};

use updraft_island::{HEIGHT_UNIT_M, Island};
use updraft_math::{Vec2, Vec3, sin_cos, vec2, vec3};
use updraft_world::terrain::Terrain;

use super::triangulation::Square;
use super::*;
use crate::line::{depth_inside, rounded};
use crate::model::mesh::Corner;
use crate::model::{Livery, Model};

const ASSETS: &str = "../../assets";
const NAMES: [&str; 4] = ["halcyon", "sirocco", "frostholm", "cinder"];

fn path(name: &str) -> PathBuf {
    Path::new(ASSETS).join(format!("islands/{name}.toml"))
}

fn design(path: &Path) -> Result<Design> {
    Design::read(path, Path::new(ASSETS))
}

fn examine(name: &str, judge: impl FnOnce(&Recipe, &Terrain)) {
    let baked = Workshop::of_project(Path::new("../..")).bake_ground(&path(name)).unwrap();
    judge(&design(&path(name)).unwrap().recipe, &Terrain::new(Island::parse(&baked).unwrap()));
}

fn ring(centre_m: Vec2, radius_m: f32) -> impl Iterator<Item = Vec2> {
    (0..24_u8).map(move |step| centre_m + Vec2::from(sin_cos(step.into())) * radius_m)
}

#[test]
fn the_finest_triangles_are_the_surface_that_craft_collide_with() {
    for name in ["halcyon", "sirocco"] {
        let land = Plan::new(&design(&path(name)).unwrap()).unwrap().land;
        let triangles = Square::all(0).flat_map(|it| land.triangulation.triangles(it));
        examine(name, |_, terrain| {
            for triangle in triangles {
                let [a, b, c] = triangle.map(|it| land::place_m(it).extend(land.heights_m[it]));
                for drawn_m in [a * 0.6 + b * 0.3 + c * 0.1, a * 0.15 + b * 0.2 + c * 0.65] {
                    let error_m = terrain.height_m(drawn_m.truncate()) - drawn_m.z.max(0.0);
                    assert!(error_m.abs() < HEIGHT_UNIT_M, "{error_m} m out at {drawn_m}");
                }
            }
        });
    }
}

#[test]
fn every_island_is_4_km_across() {
    for name in NAMES {
        examine(name, |_, terrain| {
            let lines = || (-64..=64_i16).map(|it| f32::from(it) * 40.0);
            let is_land = |&east: &f32| lines().any(|it| terrain.height_m(vec2(east, it)) > 0.0);
            let mut land_m = lines().filter(is_land);
            assert!(land_m.next_back().unwrap() - land_m.next().unwrap() > 4000.0, "{name}");
        });
    }
}

#[test]
fn runways_and_flats_are_exactly_level() {
    for name in NAMES {
        examine(name, |recipe, terrain| {
            let field = terrain.airfield();
            for step in -50..=50_i8 {
                let local_m = vec2(field.width_m, field.length_m) * f32::from(step) / 100.0;
                assert_eq!(terrain.height_m(field.to_world(local_m)), field.height_m, "{name}");
            }
            for flat in &recipe.flat.0 {
                let level_m = terrain.height_m(flat.centre_m.get());
                for place_m in ring(flat.centre_m.get(), flat.radius_m.0) {
                    assert_eq!(terrain.height_m(place_m), level_m, "{name} at {place_m}");
                }
            }
        });
    }
}

#[test]
fn the_canyon_can_be_flown_low_from_end_to_end_through_its_solid_arch() {
    examine("sirocco", |recipe, terrain| {
        for middle_m in rounded(recipe.canyon.0[0].get_ref().floor_m.points_m()) {
            for place_m in ring(middle_m.truncate(), 35.0) {
                assert!(terrain.height_m(place_m) < 12.0, "{place_m}");
                assert!(!terrain.space().is_obstructed(place_m.extend(30.0), 5.0), "{place_m}");
            }
        }
        assert!(!terrain.space().is_obstructed(vec3(710.0, 265.0, 65.0), 40.0));
        assert!(terrain.space().is_obstructed(vec3(710.0, 265.0, 127.0), 1.0));
    });
}

#[test]
fn mistakes_in_a_recipe_are_pointed_at() {
    let folder = tempfile::tempdir().unwrap();
    let recipe = folder.path().join("island.toml");
    let crowd = "[[scatter]]\nmodel = 'palace'\ncount = 64\nspine_m = [[0, 0, 1500]]\n[[boat]]";
    for (name, right, wrong, complaint) in [
        ("halcyon", "seed =", "sead =", "island.toml:3:1: unknown field `sead`"),
        ("halcyon", "\"#1c5cd0\"", "\"blue\"", "island.toml:6:10: expected a colour"),
        ("halcyon", "length_m = 720", "length_m = nan", "expected a number from 300 to 1500"),
        ("halcyon", "[-300, -1150]", "[-300, -2400]", "too near the map's edge"),
        ("halcyon", "\"hangar\"", "\"castle\"", "castle.toml"),
        ("halcyon", "\"hangar\"", "\"../models/boat\"", "with no folder"),
        ("halcyon", "[[boat]]", crowd, "limit of 12000 triangles"),
        ("sirocco", "\"cactus\"", "\"baobab\"", "baobab.toml"),
        ("sirocco", "\"dunes\"", "\"swamp\"", "`kind` must be one of \"plain\""),
        ("sirocco", "water_m = 46", "water_m = 460", "more than this canyon's `width_m`"),
        ("sirocco", "rim_m = 78", "rim_m = 8", "floor is above its rim"),
        ("sirocco", "top_m = 140\nthick", "top_m = 40\nthick", "`top_m` is above the sea"),
        ("sirocco", "[763, 352]", "[657, 178]", "from 60 to 400 m apart"),
        ("frostholm", "[308, -255, 42]", "[308, -255, 15]", "after pylon 3 need"),
        ("frostholm", "[215, -630, 50]", "[150, -900, 50]", "pylons 1 and 2 must be"),
        ("frostholm", "afloat = true", "afloat = false", "dry ground for only"),
    ] {
        let text = fs::read_to_string(path(name)).unwrap();
        assert!(text.contains(right), "{right}");
        fs::write(&recipe, text.replacen(right, wrong, 1)).unwrap();
        let planned = design(&recipe).and_then(|design| Plan::new(&design).map(drop));
        let Err(error) = planned else { panic!("{wrong} was accepted") };
        let error = error.to_string();
        assert!(error.contains("island.toml:") && error.contains(complaint), "{error}");
    }
}

#[test]
fn a_design_follows_its_recipe_and_the_nearest_file_of_each_name() {
    use std::hash::{BuildHasher, RandomState};
    let (folder, hasher) = (tempfile::tempdir().unwrap(), RandomState::new());
    let recipe = folder.path().join("islands/a.toml");
    let text = "airfield.centre_m = [0, 0]\nland = [{ spine_m = [[0, 0, 900]] }]\n\
                landmark = [{ model = 'Church', at_m = [200, 0] }]";
    let mut keys = Vec::new();
    for (file, text) in [
        ("islands/a.toml", text),
        ("islands/a.toml", &text.replace("900", "800")),
        ("landmarks/church.toml", "1"),
        ("islands/landmarks/Church.TOML", "2"),
        ("trees/oak.toml", "1"),
    ] {
        let path = folder.path().join(file);
        fs::create_dir_all(path.parent().unwrap()).unwrap();
        fs::write(path, text).unwrap();
        let key = hasher.hash_one(design(&recipe).unwrap());
        assert!(!keys.contains(&key), "{file}");
        keys.push(key);
    }
    assert_eq!(keys.last(), Some(&hasher.hash_one(design(&recipe).unwrap())));
}

#[test]
fn every_island_has_a_quay_and_gardens_that_keep_off_its_streets() {
    for name in NAMES {
        let design = design(&path(name)).unwrap();
        let Plan { props, land, .. } = Plan::new(&design).unwrap();
        assert!(props.gardens.len() >= 5, "{name}");
        for place_m in props.gardens.iter().flat_map(|garden| garden.marks_m()) {
            let mut roads = design.recipe.road.0.iter();
            assert!(roads.all(|it| depth_inside(&it.curve_m(), place_m) < -4.0), "{name}");
            assert!(props.blocks.iter().all(|it| it.distance_m(place_m) > 0.0), "{name}");
        }
        let (quay, _) =
            quay::build(design.recipe.village.0[0].get_ref(), Vec3::ONE, &land).unwrap();
        let is_afloat = |it: &Corner| land.heights_m.at(it.position_m.truncate()) < 0.0;
        let corners = quay.faces.as_flattened();
        assert!(corners.iter().any(is_afloat) && !corners.iter().all(is_afloat), "{name}");
        assert!(corners.iter().all(|it| it.normal.z > -0.1), "{name}");
    }
}

#[test]
fn a_house_has_the_same_solids_whatever_its_whim() {
    for name in ["house", "town-house", "hut", "wharf-house", "lantern-house"] {
        let text = fs::read_to_string(format!("{ASSETS}/landmarks/{name}.toml")).unwrap();
        let model: Model = toml::from_str(&text).unwrap();
        let build = |tenths: u8| {
            let mut props = Props::default();
            let livery = Livery { whim: f32::from(tenths) / 10.0, ..Livery::WHITE };
            props.place(model.pieces(livery), props::Site::new(Vec3::ZERO, 0.0));
            let boxes: Vec<_> =
                props.blocks.iter().map(|it| (it.centre_m, it.half_size_m)).collect();
            let corners = props.pieces.iter().flat_map(|it| it.faces.as_flattened());
            (boxes, corners.map(|it| it.position_m).collect::<Vec<_>>())
        };
        assert!((1..10).all(|tenths| build(tenths).0 == build(0).0), "{name}");
        assert!((1..10).any(|tenths| build(tenths).1 != build(0).1), "{name}");
    }
}
