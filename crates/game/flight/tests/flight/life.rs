//! The islands' actors, places and discoveries.

use std::collections::BTreeSet;
use std::f32::consts::TAU;

use updraft_flight::{Ending, Event};
use updraft_formats::lore::{Chapter, Find};
use updraft_formats::task::{CraftKind, Light};
use updraft_island::life::{Actor, Gait, LIFE_CYCLE_S, Troupe};
use updraft_math::{Vec2, Vec3, vec2, vec3};
use updraft_rumble::{Buttons, Pad};
use updraft_world::space::{Layers, Sweep};
use updraft_world::stirs::hides;
use updraft_world::terrain::Terrain;

use crate::rig::*;

const ISLANDS: [&str; 4] = ["halcyon", "sirocco", "frostholm", "cinder"];

fn free(island: &str) -> Rig<'static> {
    Rig::on(island, "class = 'free'")
}

fn names(terrain: &Terrain) -> Vec<String> {
    let island = terrain.island();
    str::from_utf8(island.header.troupe_names.of(island.bytes))
        .unwrap()
        .lines()
        .map(Into::into)
        .collect()
}

fn named(name: &str, terrain: &Terrain) -> Actor {
    let index = names(terrain).iter().position(|it| it == name).unwrap();
    Actor { troupe: index.try_into().unwrap(), member: 0 }
}

fn is_alive(troupe: &Troupe) -> bool {
    let moves = troupe.pace != 0 || Gait::of(troupe.gait) != Gait::Steady;
    (troupe.every_s > 0 || moves && !hides(troupe)) && !troupe.has(Troupe::NOCTURNAL)
}

#[test]
fn each_island_has_eight_kinds_of_life_with_three_of_its_own_and_five_surprises() {
    let kinds = |island, is_wanted: fn(&Troupe) -> bool| -> BTreeSet<_> {
        let terrain = free(island).terrain;
        let troupes = names(&terrain).into_iter().zip(terrain.life().troupes);
        troupes.filter(|it| is_wanted(it.1)).map(|it| it.0).collect()
    };
    let living = ISLANDS.map(|island| kinds(island, is_alive));
    for (island, ours) in ISLANDS.into_iter().zip(&living) {
        let own =
            ours.iter().filter(|kind| living.iter().filter(|it| it.contains(*kind)).count() == 1);
        // A surprise has words of its own. A herd that only bolts has none.
        let surprises = kinds(island, |it| it.has(Troupe::HEEDS_SHOTS) && it.news.bytes != 0);
        assert!(
            ours.len() >= 8 && own.count() >= 3 && surprises.len() >= 5,
            "{island}: {ours:?} {surprises:?}"
        );
    }
}

/// Whether an actor that moves is drawn at its full size, within 32° of straight ahead, with no land in the way.
/// `way` has a length of 1 on the map, and rises as the camera does.
fn sees_life(eye_m: Vec3, way: Vec3, time_s: f32, terrain: &Terrain) -> bool {
    let life = terrain.life();
    let troupes = life.troupes.iter().zip(life.haunts).zip(0..).filter(|it| is_alive(it.0.0));
    troupes.into_iter().any(|((troupe, haunt), index)| {
        (0..troupe.leaders()).any(|member| {
            let to_m = life.top_m(Actor { troupe: index, member }, time_s) - eye_m;
            let is_clear = |step: u8| {
                let at_m = eye_m + to_m * (f32::from(step) / 16.0);
                at_m.z > terrain.height_m(at_m.truncate())
            };
            let ahead_m = to_m.truncate().dot(way.truncate());
            to_m.length() < 0.85 * f32::from(haunt.range_m.get())
                && to_m.truncate().perp_dot(way.truncate()).abs() < 0.62 * ahead_m
                && (-0.7 * ahead_m..0.35 * ahead_m).contains(&(to_m.z - way.z * ahead_m))
                && (1..16).all(is_clear)
        })
    })
}

/// Straight flights at 45 m/s and 40 m above the ground, from anywhere and in any direction.
#[test]
fn something_alive_comes_into_view_in_15_seconds_over_land() {
    const FLIGHTS: usize = 1000;
    let mut random = fastrand::Rng::with_seed(19);
    let percents = ISLANDS.map(|island| {
        let terrain = free(island).terrain;
        let flights = std::iter::repeat_with(|| {
            let from_m = (vec2(random.f32(), random.f32()) - 0.5) * 4800.0;
            let (way, start_s) = (Vec2::from_angle(TAU * random.f32()), 600.0 * random.f32());
            let fixes = (0..=34_u8).map(|it| 0.5 * f32::from(it)).map(|time_s| {
                let place_m = from_m + way * (45.0 * time_s);
                (place_m.extend(terrain.height_m(place_m) + 40.0), start_s + time_s)
            });
            let fixes: Vec<_> = fixes.collect();
            let slope = |leg: &[(Vec3, f32)]| ((leg[4].0.z - leg[0].0.z) / 90.0).clamp(-0.4, 0.4);
            let is_seen = || {
                fixes
                    .windows(5)
                    .any(|it| sees_life(it[0].0, way.extend(slope(it)), it[0].1, &terrain))
            };
            fixes.iter().all(|it| it.0.z > 40.5).then(is_seen)
        });
        100.0 * flights.flatten().take(FLIGHTS).filter(|&it| it).count() as f32 / FLIGHTS as f32
    });
    println!("{percents:?}");
    assert!(percents.iter().all(|&it| it >= 95.0), "{percents:?}");
}

#[test]
fn no_actor_jumps_when_the_clock_starts_again() {
    for terrain in ISLANDS.map(|island| free(island).terrain) {
        for (name, troupe) in names(&terrain).iter().zip(0..) {
            let at_m = |time_s| terrain.life().stand(Actor { troupe, member: 0 }, time_s).place_m;
            let is_one_way = terrain.life().troupes[usize::from(troupe)].has(Troupe::ONE_WAY);
            let jump_m = at_m(LIFE_CYCLE_S as f32).distance(at_m(0.0));
            assert!(jump_m < 8.0 || is_one_way, "{name} jumps {jump_m} m");
        }
    }
}

#[test]
fn a_low_pass_startles_sheep_and_a_high_one_does_not() {
    let mut rig = free("halcyon");
    let sheep = named("sheep", &rig.terrain);
    for (height_m, stirs) in [(25.0, 1), (120.0, 0)] {
        let at_m = rig.terrain.life().stand(sheep, 0.0).place_m;
        rig.restart(CraftKind::Gyrocopter, at_m + vec3(0.0, -120.0, height_m), 0.0);
        rig.hold(Pad::default(), 200);
        assert_eq!(rig.count(Event::Stirred(sheep)), stirs, "at {height_m} m");
    }
}

#[test]
fn the_ferry_is_solid() {
    let mut rig = free("halcyon");
    let ferry_m = rig.terrain.life().stand(named("ferry", &rig.terrain), 0.8).place_m;
    rig.restart(CraftKind::Gyrocopter, ferry_m + vec3(0.0, -45.0, 7.0), 0.0);
    rig.hold(Pad::default(), 70);
    assert_eq!(rig.flight.crash(), Some(updraft_sim::craft::Crash::Obstacle));
}

#[test]
fn treetops_slow_a_craft_and_do_not_wreck_it() {
    let mut rig = free("halcyon");
    let terrain = rig.terrain;
    let places_m =
        (-100..100_i16).flat_map(|x| (-100..100_i16).map(move |y| vec2(x.into(), y.into()) * 20.0));
    let is_level_wood = |&at_m: &Vec2| {
        (0..6_u8).map(|it| at_m + Vec2::Y * (10.0 * f32::from(it))).all(|it| {
            terrain.island().is_wooded(it)
                && (terrain.height_m(it) - terrain.height_m(at_m)).abs() < 1.5
        })
    };
    let wood_m = places_m.into_iter().find(is_level_wood).unwrap();
    let [low_mps, high_mps] = [7.0, 40.0].map(|height_m| {
        rig.restart(CraftKind::Gyrocopter, wood_m.extend(terrain.height_m(wood_m) + height_m), 0.0);
        rig.hold(Pad::default(), 40);
        assert_eq!((rig.count(Event::Brushed) > 0, rig.flight.crash()), (height_m < 10.0, None));
        rig.flight.craft().velocity_mps().length()
    });
    assert!(low_mps < high_mps - 8.0, "{low_mps} and {high_mps} m/s");
}

#[test]
fn a_target_and_a_pad_ride_on_actors() {
    let mut rig = Rig::on(
        "halcyon",
        "craft = 'belt'\nstart = { at = 'air', position_m = [700, -600, 60] }\n\
         target = [{ on = 'boat', kind = 'balloon' }]\npad = [{ on = 'ferry', radius_m = 9 }]\n\
         scoring = { targets = 50, accuracy_m = [[5, 50], [9, 0]] }",
    );
    let outcome = rig.autopilot_finishes();
    assert!(matches!(outcome.ending, Ending::Landed(_)) && outcome.score >= 90, "{outcome:?}");
    let ferry_m = rig.terrain.life().stand(named("ferry", &rig.terrain), outcome.time_s).place_m;
    assert!(ferry_m.distance(rig.flight.craft().position_m()) < 30.0);
}

/// Starts beside a discovery and flies into it, or dives at and shoots what sets it off. Says whether that found it.
fn finds(rig: &mut Rig, index: usize, find: &Find, craft: CraftKind) -> bool {
    let (terrain, found) = (rig.terrain, Event::Found(Chapter::Discoveries, index));
    if !find.has(Find::SHOT) {
        let at_m = find.place_m(terrain.island(), 0.0);
        assert!(!terrain.space().is_obstructed(at_m, 2.0), "{} is inside something", find.name());
        rig.restart(craft, at_m, 0.0);
        rig.hold(Pad::default(), 8);
        return rig.count(found) == 1;
    }
    let mark_m = terrain.life().stand(Actor { troupe: find.troupe, member: 0 }, 0.0).place_m;
    (0..12_u8).map(|it| TAU * f32::from(it) / 12.0).any(|heading_rad| {
        let from_m = mark_m + (Vec2::from_angle(heading_rad).perp() * -400.0).extend(190.0);
        terrain
            .space()
            .sweep(&Sweep::point(from_m, from_m.lerp(mark_m, 0.9)), Layers::all())
            .is_none()
            && {
                rig.restart(craft, from_m, heading_rad);
                let is_on_it = |rig: &Rig| {
                    let sight = rig.flight.sight();
                    sight.rotation.y_axis.z < (mark_m - sight.position_m).normalize().z
                };
                while !is_on_it(rig) && rig.flight.outcome().is_none() {
                    rig.step(Pad { stick_y: 85, ..holding(Buttons::Z) });
                }
                rig.hold(Pad::default(), 130);
                rig.count(found) == 1
            }
    })
}

#[test]
fn every_discovery_can_be_found_on_its_own_terms_and_one_on_each_island_gives_wings() {
    for island in ISLANDS {
        let (rig, mut wings) = (&mut free(island), 0);
        let discoveries = Chapter::Discoveries.of(rig.terrain.island());
        assert!(discoveries.len() >= 6 && Chapter::Places.of(rig.terrain.island()).len() >= 6);
        for (index, find) in discoveries.iter().enumerate() {
            let craft = find.craft().unwrap_or(CraftKind::Gyrocopter);
            rig.task.light = Light::Day;
            assert_eq!(
                finds(rig, index, find, craft),
                !find.has(Find::AT_NIGHT),
                "{} by day",
                find.name()
            );
            rig.task.light = Light::Night;
            if find.craft().is_some() {
                let other =
                    if craft == CraftKind::Belt { CraftKind::Glider } else { CraftKind::Belt };
                assert!(!finds(rig, index, find, other), "{} by {other:?}", find.name());
            }
            assert!(finds(rig, index, find, craft), "{} by night", find.name());
            wings += usize::from(
                rig.flight.craft().kind() == CraftKind::Wings && craft != CraftKind::Wings,
            );
        }
        assert_eq!(wings, 1, "{island}");
    }
}

#[test]
fn nothing_solid_goes_near_a_runway() {
    for terrain in ISLANDS.map(|island| free(island).terrain) {
        let (life, runway) = (terrain.life(), terrain.airfield());
        for (name, troupe) in
            names(&terrain).iter().zip(life.troupes).filter(|it| it.1.has(Troupe::SOLID))
        {
            for at_m in (0..1024).map(|it| life.stand_at(troupe, it << 22).place_m) {
                let offset_m = runway.to_local(at_m.truncate()).abs();
                let is_low = at_m.z < runway.height_m + 60.0;
                assert!(!(is_low && offset_m.x < 45.0 && offset_m.y < 460.0), "{name} at {at_m}");
            }
        }
    }
}
