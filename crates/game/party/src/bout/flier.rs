//! One player in the air.

use updraft_craft::{Controls, Tool};
use updraft_flight::camera::Framing;
use updraft_flight::feel::Feel;
use updraft_flight::scene::Scene;
use updraft_flight::{Event, Flight};
use updraft_formats::task::CraftKind;
use updraft_math::{Vec3, max};
use updraft_rumble::{Buttons, Strength};
use updraft_sim::craft::State;
use updraft_world::content::Content;
use updraft_world::step::STEPS_PER_S;

use super::Move;
use crate::Seat;

/// A crash is watched for this long before the pilot is back in the air.
const DOWN_STEPS: u32 = 2 * STEPS_PER_S;
/// Nobody starts nearer to the ground than this.
const LEAST_START_HEIGHT_M: f32 = 30.0;

/// A place to start from, and the way to face.
#[derive(Clone, Copy, Debug)]
pub(super) struct Gate {
    pub position_m: Vec3,
    pub heading_rad: f32,
}

/// A player's flight, and how they stand in the game.
#[derive(Clone, Debug)]
pub struct Flier {
    /// The index of their seat.
    pub seat: usize,
    /// Whether they need a view of their own.
    pub is_person: bool,
    /// Their flight.
    pub scene: Scene,
    /// How often they have been put into the air.
    pub launches: u16,
    /// The bout's clock when they reached the goal, or lost their last balloon.
    pub ended_steps: Option<u32>,
    /// In a fight, what they have left.
    pub balloons: u8,
    /// Likewise.
    pub missiles: u8,
    /// The steps since they last lost a balloon, or were put into the air.
    pub unharmed_steps: u32,
    /// The bout's clock when they last lost a balloon.
    pub lost_steps: Option<u32>,
    pub(super) reloading_steps: u32,
    /// The buttons that have just gone down.
    pub(super) pressed: Buttons,
    held: Buttons,
    down_steps: u32,
    feel: Feel,
}

impl Flier {
    pub(super) fn new(seat: usize, who: Seat, content: &Content) -> Self {
        Self {
            seat,
            is_person: who.is_person(),
            scene: Scene::new(content, who.pilot),
            launches: 0,
            ended_steps: None,
            balloons: 0,
            missiles: 0,
            unharmed_steps: 0,
            lost_steps: None,
            reloading_steps: 0,
            pressed: Buttons::empty(),
            held: Buttons::empty(),
            down_steps: 0,
            feel: Feel::default(),
        }
    }

    /// Their flight.
    pub fn flight(&self) -> &Flight {
        &self.scene.flight
    }

    /// Where they are.
    pub fn position_m(&self) -> Vec3 {
        self.flight().craft().position_m()
    }

    /// How they are moving.
    pub fn velocity_mps(&self) -> Vec3 {
        self.flight().craft().velocity_mps()
    }

    /// Whether they have crashed, or have come down in a way that ends a flight.
    pub fn is_down(&self) -> bool {
        self.down_steps > 0
    }

    /// What their motor should do.
    pub fn strength(&self) -> Strength {
        self.feel.strength()
    }

    /// Whether they have only just come down, and whether it is time for them to go up again.
    pub(super) fn downtime(&self) -> [bool; 2] {
        [self.down_steps == 1, self.down_steps >= DOWN_STEPS]
    }

    /// Puts them into the air, with whatever they have done so far.
    #[inline(never)]
    pub(super) fn launch(
        &mut self,
        kind: CraftKind,
        gate: Gate,
        clock_steps: u32,
        content: &Content,
    ) {
        let Gate { position_m, heading_rad } = gate;
        let least_m = content.terrain.height_m(position_m.truncate()) + LEAST_START_HEIGHT_M;
        let position_m = position_m.with_z(max(position_m.z, least_m));
        self.scene.rejoin(kind, position_m, heading_rad, clock_steps, content);
        (self.launches, self.down_steps, self.unharmed_steps) =
            (self.launches.wrapping_add(1), 0, 0);
    }

    /// A sight would fill a small view, so the aiming button only ever brakes, and only if `may_brake`.
    pub(super) fn fly(
        &mut self,
        Move { controls, buttons, .. }: Move,
        may_brake: bool,
        content: &Content,
    ) {
        self.pressed = buttons - core::mem::replace(&mut self.held, buttons);
        let brakes = may_brake && matches!(self.flight().craft().spec().tool, Tool::Brake);
        let controls = Controls { aim: controls.aim && brakes, ..controls };
        let controls = if self.is_down() { Controls::default() } else { controls };
        self.scene.fly(controls, content);
        let (flight, craft) = (self.flight(), self.flight().craft());
        let is_stranded = craft.state() == State::AtRest && !craft.spec().gear.takes_off();
        let is_down = is_stranded || flight.outcome().is_some() || flight.crash().is_some();
        self.down_steps = if is_down { self.down_steps.saturating_add(1) } else { 0 };
        self.unharmed_steps = self.unharmed_steps.saturating_add(1);
    }

    pub(super) fn watch(&mut self, content: &Content) {
        if self.is_person {
            self.scene.watch(Framing::Chase, self.held, content);
        }
    }

    /// Has them hear and feel something that the bout has done, as if their own flight had.
    pub(super) fn tell(&mut self, event: Event) {
        let _ = self.scene.events.push(event);
    }

    pub(super) fn feel(&mut self, content: &Content) {
        if self.is_person {
            self.feel.step(&self.scene.flight, &self.scene.events, &content.terrain);
        }
    }
}
