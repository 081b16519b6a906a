//! A great ball, to push to its goal.

use updraft_craft::Craft;
use updraft_formats::task::Task;
use updraft_math::{Magnitude, Vec3, max};
use updraft_sim::belt::Solid;
use updraft_world::floor::Slab;
use updraft_world::terrain::Terrain;

use super::bouncer::Lightness;
use super::rules::Rules;
use super::{Bouncer, Deed, Item, Leg, Marker, ObjectiveKind, Outlook, Progress, Symbol};
use crate::rules::{is_within, report};
use crate::{Digest, Event, Events, Line, Objective};

const BALL: Lightness = Lightness { gravity_mps2: 3.0, drag_per_m: 0.01 };
/// Its mass, against the pilot's.
const MASS_RATIO: f32 = 0.4;
/// The pilot's size, against it.
const PILOT_RADIUS_M: f32 = 1.0;

#[derive(Clone, Debug, Default, PartialEq)]
pub(crate) struct GreatBall {
    body: Bouncer,
    is_home: bool,
}

impl Rules for GreatBall {
    fn word(&self) -> &'static str {
        "ball"
    }

    fn count(&self, task: &Task) -> usize {
        task.balls.len()
    }

    fn item<'a>(&'a self, task: &'a Task, index: usize) -> Option<Item<'a>> {
        let (ball, is_done) = (task.balls.get(index)?, self.is_home);
        let (place_m, radius_m) = (self.body.centre_m, ball.radius_m);
        let marker = Marker { symbol: Symbol::Ball, place_m, radius_m, is_done, is_due: !is_done };
        Some(Item { marker, deed: Deed::Push(&self.body, ball), is_locked: false })
    }

    fn markers(&self, task: &Task, take: &mut dyn FnMut(Marker)) {
        if let Some(Item { marker, deed: Deed::Push(_, ball), .. }) = self.item(task, 0) {
            let (place_m, radius_m) = (ball.goal_m, ball.goal_radius_m);
            take(Marker { symbol: Symbol::Goal, place_m, radius_m, ..marker });
            take(marker);
        }
    }

    fn progress(&self, task: &Task) -> Option<Progress> {
        let (done, needed) = (self.is_home.into(), task.balls.len());
        Some(Progress { symbol: Symbol::Ball, done, needed, is_in_order: false })
    }

    fn choose(&self, outlook: &Outlook) -> Option<Objective> {
        self.lack(outlook.task).map(|_| Objective::Do(ObjectiveKind::Ball, 0))
    }

    fn line(&self, task: &Task) -> Option<Line> {
        Some(Line::shared("Ball", task.scoring.ball, [self.is_home.into(), 1], "Not in the goal"))
    }

    fn lack(&self, task: &Task) -> Option<&'static str> {
        (!task.balls.is_empty() && !self.is_home).then_some("Needs the ball home")
    }

    fn digest(&self, digest: &mut Digest) {
        if *self != Self::default() {
            self.body.digest(digest);
            digest.words([self.is_home.into()]);
        }
    }

    fn furnish(&mut self, task: &Task) {
        if let Some(ball) = task.balls.first() {
            self.body = Bouncer::thrown(ball.centre_m, Vec3::ZERO, 0);
        }
    }

    /// It hangs until the clock starts. Once home it bounces on the spot, and is out of play.
    fn jostle(&mut self, leg: &Leg, terrain: &Terrain, craft: &mut Craft, events: &mut Events) {
        let Some(ball) = leg.task.balls.first().filter(|_| leg.time_s > 0.0) else { return };
        self.body.step(&BALL, ball.radius_m, terrain);
        let (at_m, centre_m) = (leg.path.to_m, self.body.centre_m);
        if self.is_home {
            self.body.velocity_mps *= Vec3::Z;
        } else if Slab::still(ball.goal_m, ball.goal_radius_m).contains(centre_m.truncate()) {
            self.is_home = true;
            report(events, Event::BallHome);
        } else if is_within(at_m, centre_m, ball.radius_m + PILOT_RADIUS_M) {
            let away = (centre_m - at_m).direction_or(Vec3::Z);
            let closing_mps = craft.velocity_mps() - self.body.velocity_mps;
            if closing_mps.dot(away) > 0.0 {
                self.body.velocity_mps += away * (closing_mps.magnitude() / (1.0 + MASS_RATIO));
                let clear_m = centre_m - away * (ball.radius_m + PILOT_RADIUS_M);
                // Never downward, which could be into the ground.
                let clear_m = clear_m.with_z(max(clear_m.z, at_m.z));
                let solid = Solid { clear_m, normal: -away, velocity_mps: Vec3::ZERO };
                craft.rebound(solid, MASS_RATIO / (1.0 + MASS_RATIO));
                report(events, Event::Rebounded);
            }
        }
    }
}
