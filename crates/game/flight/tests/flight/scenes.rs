//! A flight and its camera are a value, of which a split screen can hold four.

use updraft_autopilot::Autopilot;
use updraft_craft::Pilot;
use updraft_flight::camera::Framing;
use updraft_flight::scene::Scene;
use updraft_formats::task::{CraftKind, Task};
use updraft_input::Stick;
use updraft_rumble::{Buttons, Pad};
use updraft_world::content::Content;

use crate::rig::{approach, first_flight, terrain};

const STEPS: u32 = 1500;
/// Four must fit the memory that a split screen can spare.
const MOST_SCENE_BYTES: usize = 6 << 10;

/// One player: the first is the autopilot, and each of the others waggles in their own way.
struct Seat {
    number: u8,
    task: Task,
    scene: Scene,
    stick: Stick,
    autopilot: Autopilot,
}

impl Seat {
    fn new(number: u8) -> Self {
        let craft = CraftKind::ALL[usize::from(number) % CraftKind::ALL.len()];
        let in_the_air = approach(40.0 * f32::from(number), -900.0, 150.0);
        let task = if number == 0 { first_flight() } else { Task { craft, ..in_the_air } };
        let content = Content { task: &task, terrain: terrain() };
        let scene = Scene::new(&content, Pilot::ALL[usize::from(number) + 1]);
        let (mut stick, autopilot): (Stick, _) = Default::default();
        stick.craft = craft;
        Self { number, task, scene, stick, autopilot }
    }

    /// Returns all of its state, now and then.
    fn step(&mut self, step: u32) -> Option<String> {
        let content = Content { task: &self.task, terrain: terrain() };
        let pad = if self.number == 0 {
            self.autopilot.pad(&self.scene.flight, &self.task, &content.terrain)
        } else {
            let beat = step / (30 + 17 * u32::from(self.number)) % 4;
            let buttons = [Buttons::Z, Buttons::R, Buttons::C_LEFT, Buttons::A][beat as usize];
            Pad { buttons, stick_x: [50, -20, -60, 10][beat as usize], stick_y: 10 }
        };
        self.scene.step(self.stick.controls(pad), Framing::Chase, pad.buttons, &content);
        step.is_multiple_of(50).then(|| format!("{:?}", self.scene))
    }
}

#[test]
fn four_stepped_side_by_side_each_do_what_they_do_alone() {
    let numbers = [0, 1, 2, 3];
    let alone = numbers.map(|number| {
        let mut seat = Seat::new(number);
        (1..=STEPS).filter_map(|step| seat.step(step)).collect::<Vec<_>>()
    });
    let (mut seats, mut together) = (numbers.map(Seat::new), numbers.map(|_| Vec::new()));
    for step in 1..=STEPS {
        for (seat, states) in seats.iter_mut().zip(&mut together) {
            states.extend(seat.step(step));
        }
    }
    assert!(together == alone);
    let digests = seats.map(|seat| seat.scene.flight.digest());
    assert!((1..4).all(|seat| !digests[..seat].contains(&digests[seat])));
}

#[test]
fn a_scene_is_small_and_borrows_nothing() {
    fn bytes<T: Clone + Send + 'static>() -> usize {
        size_of::<T>()
    }
    println!("A scene is {} bytes on the host", bytes::<Scene>());
    assert!(bytes::<Scene>() <= MOST_SCENE_BYTES);
}
