//! Skyshot, from the first shell to the landing.

use updraft_autopilot::{Autopilot, Sloppy, StickKind};
use updraft_cannon::{Event, Launch, Phase, Skyshot};
use updraft_craft::Pilot;
use updraft_flight::{Ending, Flight, Medal, Outcome};
use updraft_formats::task::Task;
use updraft_input::Stick;
use updraft_rumble::{Buttons, Pad};
use updraft_sim::ballistics::GRAVITY_MPS2;
use updraft_sim::glider::{TOP_SPEED_MPS, TRIM_SINK_MPS, TRIM_SPEED_MPS};

use crate::rig::{PILOTS, Rig, SKYSHOTS, playable};

const PILOT_DRAG_PER_M: f32 = 0.001;

fn launched(name: &str, pilot: Pilot) -> (Rig, Launch) {
    let mut rig = Rig::with(name, pilot, 0);
    rig.finish();
    let launch = rig.cannon.launch().unwrap().clone();
    (rig, launch)
}

fn soar(name: &str, rig: &Rig, launch: &Launch) -> Outcome {
    let stick = Stick::default();
    let mut autopilot = Autopilot::new(&stick);
    fly(name, rig, launch, stick, |flight, task| autopilot.pad(flight, task, &rig.terrain))
}

fn fly(
    name: &str,
    rig: &Rig,
    launch: &Launch,
    mut stick: Stick,
    mut pad: impl FnMut(&Flight, &Task) -> Pad,
) -> Outcome {
    let mut task: Task = playable(name).task.clone().unwrap();
    launch.apply(&mut task);
    let mut flight = Flight::with_weight(&task, &rig.terrain, rig.cannon.pilot().weight());
    while flight.outcome().is_none() {
        stick.craft = flight.craft().kind();
        flight.step(stick.controls(pad(&flight, &task)), &task, &rig.terrain);
    }
    flight.outcome().unwrap().clone()
}

#[test]
fn each_course_is_won_with_good_fires_and_lost_without() {
    let mut failures = Vec::new();
    for name in SKYSHOTS {
        for pilot in PILOTS {
            let (rig, mut launch) = launched(name, pilot);
            let has_fires = launch.fires.len() + 1 == usize::from(rig.level.shells);
            let Outcome { medal, ending, .. } = soar(name, &rig, &launch);
            let is_won = medal >= Some(Medal::Gold);
            launch.fires.clear();
            let is_lost = !matches!(soar(name, &rig, &launch).ending, Ending::Landed(_));
            if !(has_fires && is_won && is_lost) {
                failures.push((name, pilot, ending, has_fires, is_lost));
            }
        }
    }
    assert_eq!(failures, []);
}

#[test]
fn after_good_fires_a_sloppy_pilot_wins_half_the_time_and_an_idle_one_never() {
    let mut failures = Vec::new();
    for name in SKYSHOTS {
        let launches = PILOTS.map(|pilot| launched(name, pilot));
        for (rig, launch) in &launches {
            assert_eq!(fly(name, rig, launch, Stick::default(), |_, _| Pad::default()).medal, None);
        }
        for kind in StickKind::ALL {
            let wins = (0..12).zip(launches.iter().cycle()).filter(|(seed, (rig, launch))| {
                let mut pilot = Sloppy::new(kind, *seed);
                let pad = |flight: &Flight, task: &Task| pilot.pad(flight, task, &rig.terrain);
                fly(name, rig, launch, kind.stick(), pad).medal.is_some()
            });
            let wins = wins.count();
            println!("{name}, {kind:?}: {wins} of 12");
            failures.extend((wins < 6).then_some((name, kind, wins)));
        }
    }
    assert_eq!(failures, []);
}

#[test]
fn no_launch_has_the_energy_to_glide_to_the_goal() {
    // A relay's dive throws its height away, which the test above shows.
    for name in SKYSHOTS.into_iter().filter(|name| !playable(name).level.is_relay()) {
        let (level, task) = (&playable(name).level, playable(name).task.as_ref().unwrap());
        assert!(task.weather.thermals.is_empty() && task.weather.ridge_lift == 0.0);
        // A shot straight up opens as soon as the wing can keep all of its speed, which becomes
        // height with no more drag, and the wind is all behind.
        let offset_m = level.goal_m - level.guns_m[0];
        let opening_mps = level.launch_mps.min(TOP_SPEED_MPS);
        let dragged_m = |speed_mps: f32| {
            (PILOT_DRAG_PER_M * speed_mps.powi(2) / GRAVITY_MPS2).ln_1p() / (2.0 * PILOT_DRAG_PER_M)
        };
        let thrown_m = dragged_m(level.launch_mps) - dragged_m(opening_mps);
        let height_m = thrown_m + opening_mps.powi(2) / (2.0 * GRAVITY_MPS2) - offset_m.z;
        let glide_m = height_m * (TRIM_SPEED_MPS + level.wind_mps.length()) / TRIM_SINK_MPS;
        assert!(1.25 * glide_m < offset_m.truncate().length(), "{name}: {glide_m} m");
    }
}

#[test]
fn the_computers_aim_leaves_the_wind_to_the_player() {
    for name in SKYSHOTS {
        let mut rig = Rig::new(name);
        for _ in 0..rig.level.targets.len() {
            rig.wait_for(Phase::Aiming);
            let mut trial = Rig::new(name);
            trial.cannon = rig.cannon.clone();
            trial.press(Buttons::A, 1);
            trial.wait_for(Phase::Review);
            assert!((5.0..250.0).contains(&trial.field().miss_m.unwrap()), "{}", trial.report());
            rig.press(Buttons::C_RIGHT, 1);
        }
        assert!(!rig.events.contains(&Event::Refused), "{name}");
    }
}

#[test]
fn a_shell_off_the_mark_makes_a_poorer_fire_or_none() {
    let blaze = |steps| {
        let mut rig = Rig::new("skyshot-1");
        rig.wait_for(Phase::Aiming);
        (0..steps).for_each(|_| rig.step(Pad { stick_x: -85, ..Pad::default() }));
        rig.press(Buttons::A, 1);
        rig.wait_for(Phase::Review);
        rig.field().fires().first().map(Skyshot::blaze)
    };
    assert!(blaze(0) > blaze(15) && blaze(15).is_some());
    assert_eq!(blaze(40), None);
}

#[test]
fn a_pilot_who_never_opens_the_glider_scores_nothing() {
    let mut rig = Rig::new("skyshot-1");
    rig.press(Buttons::B, 1);
    rig.wait_for(Phase::Aiming);
    rig.press(Buttons::A, 1);
    rig.wait(|rig| rig.cannon.outcome().is_some());
    assert_eq!((rig.cannon.outcome().unwrap().score, rig.cannon.launch()), (Some(0), None));
}
