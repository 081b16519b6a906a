//! Every task in `tasks/` can be won, is not won by doing nothing, and is fair to a sloppy pilot.

use std::collections::BTreeMap;
use std::sync::LazyLock;

use updraft_autopilot::{Autopilot, Sloppy, StickKind};
use updraft_baker::task::Flyable;
use updraft_baker::{Library, Sort};
use updraft_craft::{Controls, Spec};
use updraft_flight::{Ending, Flight, Medal};
use updraft_formats::task::{Class, CraftKind, Start, Task};
use updraft_input::{Curve, Layout, Stick};
use updraft_math::vec3;
use updraft_sim::craft::Weight;
use updraft_world::step::STEPS_PER_S;
use updraft_world::terrain::Terrain;

/// Longer than any task's time limit.
const MOST_STEPS: u32 = 1200 * STEPS_PER_S;

/// All but a player's own, and those that another game completes and flies.
static TASKS: LazyLock<Vec<Flyable>> = LazyLock::new(|| {
    let library = Library::of_project("../..").unwrap();
    let tasks = library.all(Sort::Task).into_iter().map(|id| library.task(&id).unwrap());
    tasks.filter(|it| it.task.class < Class::Own).collect()
});

/// The tasks that `wanted` picks. There must be some.
fn tasks(wanted: impl Fn(&Task) -> bool) -> Vec<(Task, Terrain<'static>)> {
    let picked = TASKS.iter().filter(|it| wanted(&it.task));
    let tasks: Vec<_> = picked.map(|it| (it.task.clone(), it.terrain().unwrap())).collect();
    assert!(!tasks.is_empty());
    tasks
}

/// Flies until the flight is over or `pilot` lets go.
fn fly(
    (task, terrain): &(Task, Terrain),
    weight: Weight,
    mut pilot: impl FnMut(&Flight) -> Option<Controls>,
) -> Flight {
    let mut flight = Flight::with_weight(task, terrain, weight);
    for _ in 0..MOST_STEPS {
        let Some(controls) = pilot(&flight).filter(|_| flight.outcome().is_none()) else { break };
        flight.step(controls, task, terrain);
    }
    flight
}

fn by_autopilot(
    course @ (task, terrain): &(Task, Terrain),
    weight: Weight,
    mut stick: Stick,
) -> Flight {
    let mut autopilot = Autopilot::new(&stick);
    fly(course, weight, |flight| {
        stick.craft = flight.craft().kind();
        let controls = stick.controls(autopilot.pad(flight, task, terrain));
        (!autopilot.has_finished(flight)).then_some(controls)
    })
}

fn medal(flight: &Flight) -> Option<Medal> {
    flight.outcome()?.medal
}

/// Flies each course in each weight, and fails with all those for which `is_good` is false.
#[track_caller]
fn expect(courses: &[(Task, Terrain)], stick: &Stick, is_good: impl Fn(&Task, &Flight) -> bool) {
    let mut failures = Vec::new();
    for (course @ (task, _), weight) in
        courses.iter().flat_map(|it| Weight::ALL.map(|weight| (it, weight)))
    {
        let flight = by_autopilot(course, weight, stick.clone());
        if !is_good(task, &flight) {
            let outcome = flight.outcome().map(|it| (it.ending, it.score, it.time_s));
            failures.push(format!("{}, {weight:?}: {outcome:?}", task.title));
        }
    }
    assert!(failures.is_empty(), "{}", failures.join("\n"));
}

#[test]
fn the_autopilot_wins_gold_in_every_task_and_weight() {
    expect(&tasks(Task::is_scored), &Stick::default(), |task, flight| {
        medal(flight) >= Some(Medal::Gold)
            && (task.class != Class::Beginner || flight.time_s() < 90.0)
    });
}

#[test]
fn it_finds_every_secret_of_each_free_flight_and_lands() {
    let mut courses = tasks(|task| task.class == Class::Free);
    // The belt has no free flights of its own, and flies the others'.
    for (task, terrain) in
        tasks(|task| task.class == Class::Free && task.craft == CraftKind::Gyrocopter)
    {
        courses.push((Task { craft: CraftKind::Belt, ..task }, terrain));
    }
    expect(&courses, &Stick::default(), |task, flight| {
        flight.secrets().count() == task.secrets.len() && flight.outcome().is_none()
    });
}

#[test]
fn it_wins_a_medal_without_waypoints_below_pilot_class() {
    let mut courses = tasks(|task| task.class < Class::Pilot && !task.route.is_empty());
    courses.iter_mut().for_each(|course| course.0.route.clear());
    expect(&courses, &Stick::default(), |_, flight| medal(flight).is_some());
}

#[test]
fn it_shoots_and_flares_through_any_layout_and_curve() {
    let courses = tasks(|task| task.class == Class::A && task.rings.is_empty());
    let curves = [Curve::Classic, Curve::Digital, Curve::Gentle].into_iter().cycle();
    for (layout, curve) in Layout::ALL.into_iter().zip(curves) {
        let mut stick = Stick::new(curve);
        (stick.layout, stick.invert_pitch) = (layout, true);
        expect(&courses, &stick, |_, flight| medal(flight) >= Some(Medal::Silver));
    }
}

#[test]
fn it_lands_every_craft_from_above_behind_and_far_away() {
    for (task, terrain) in tasks(|task| task.class == Class::Practice) {
        let is_wide = |it: &Task| it.class == Class::Practice && it.craft == CraftKind::Glider;
        let pads = tasks(is_wide)[0].0.pads.clone();
        for pads in [pads, [].into()] {
            let runway = terrain.airfield();
            let site_m =
                pads.first().map_or(runway.centre_m.extend(runway.height_m), |it| it.centre_m);
            let offsets_m =
                [vec3(0.0, 0.0, 300.0), vec3(50.0, 150.0, 160.0), vec3(-300.0, -1100.0, 220.0)];
            let courses = offsets_m.map(|offset_m| {
                let start = Start::Air { position_m: site_m + offset_m, heading_rad: 0.3 };
                let (pads, lands_on_runway) = (pads.clone(), pads.is_empty());
                (Task { start, pads, lands_on_runway, ..task.clone() }, terrain)
            });
            expect(&courses, &Stick::default(), |_, flight| {
                flight.outcome().is_some_and(|it| matches!(it.ending, Ending::Landed(_)))
            });
        }
    }
}

#[test]
fn doing_nothing_wins_no_medal() {
    for course in tasks(Task::is_scored) {
        // On the ground the clock never starts, and a few seconds show it.
        let mut steps = 0..5 * STEPS_PER_S;
        let flight = fly(&course, Weight::Medium, |flight| {
            (flight.time_s() > 0.0 || steps.next().is_some()).then(Controls::default)
        });
        assert_eq!(medal(&flight), None, "{}", course.0.title);
    }
}

#[test]
fn refuelling_tasks_cannot_be_finished_without_it() {
    let mut courses = tasks(|task| task.class == Class::B && !task.fuel_zones.is_empty());
    for (task, _) in &mut courses {
        (task.fuel, task.fuel_zones, task.route) = (1.0, [].into(), [].into());
    }
    expect(&courses, &Stick::default(), |_, flight| flight.engine().unwrap().fuel == 0.0);
}

/// `cargo xtask fly TASK --sloppy --seeds 100` gives the full figure.
#[test]
fn a_sloppy_pilot_wins_bronze_often_enough_with_every_stick_and_scores_less_in_each_class() {
    let (mut failures, mut scores) = (Vec::new(), BTreeMap::<_, Vec<f32>>::new());
    let classes =
        [(Class::Beginner, 30, 90), (Class::A, 6, 60), (Class::B, 6, 50), (Class::Pilot, 12, 40)];
    // The three levels of an extra or of the relays are held to the last three classes' figures.
    let class_of = |task: &Task| match task.class {
        Class::Extra | Class::Relay => classes[usize::from(task.order)].0,
        Class::Adventure => Class::Pilot,
        class => class,
    };
    for (class, seeds, least_percent) in classes {
        for course @ (task, terrain) in &tasks(|task| class_of(task) == class) {
            for kind in StickKind::ALL {
                let mut wins = 0;
                for (seed, weight) in (0..seeds).zip(Weight::ALL.into_iter().cycle()) {
                    let (mut pilot, mut stick) = (Sloppy::new(kind, seed), kind.stick());
                    let flight = fly(course, weight, |it| {
                        stick.craft = it.craft().kind();
                        Some(stick.controls(pilot.pad(it, task, terrain)))
                    });
                    wins += u32::from(medal(&flight).is_some());
                    let score = flight.outcome().map_or(0, |it| it.score);
                    scores.entry((task.craft, task.class)).or_default().push(score.into());
                }
                let percent = 100 * wins / seeds;
                if percent < least_percent {
                    failures.push(format!("{}, {kind:?}: {percent}%", task.title));
                }
            }
        }
    }
    for craft in CraftKind::ALL.into_iter().filter(|&it| Spec::of(it).school_number.is_some()) {
        let means = classes.map(|(class, ..)| {
            let scores = &scores[&(craft, class)];
            scores.iter().sum::<f32>() / scores.len() as f32
        });
        if !means.is_sorted_by(|easier, harder| easier > harder) {
            failures.push(format!("{craft:?} gets no harder from class to class: {means:?}"));
        }
    }
    assert!(failures.is_empty(), "{}", failures.join("\n"));
}

#[test]
fn the_career_has_its_tasks_and_uses_every_island() {
    let career = [(Class::Beginner, 1), (Class::A, 2), (Class::B, 3), (Class::Pilot, 3)];
    for craft in CraftKind::ALL {
        if Spec::of(craft).school_number.is_none() {
            let levels = tasks(|task| task.craft == craft && task.class == Class::Extra);
            let mut levels: Vec<_> = levels.iter().map(|it| (it.0.order, it.0.silvers)).collect();
            levels.sort_unstable();
            assert!(matches!(levels[..], [(1, 1..), (2, _), (3, _)]), "{craft:?}: {levels:?}");
            assert!(levels.is_sorted_by(|a, b| a.1 < b.1), "{craft:?}: {levels:?}");
            continue;
        }
        for (class, count) in career {
            let found = tasks(|task| task.craft == craft && task.class == class).len();
            assert_eq!(found, count, "{craft:?}, {class:?}");
        }
    }
    for (free, _) in tasks(|task| task.class == Class::Free) {
        let found = tasks(|task| task.island == free.island && task.class <= Class::Pilot).len();
        assert!(found >= 3, "{} has {found} tasks", free.island);
    }
}
