//! How an actor stands at a moment: on its route, in its gait, and in any reaction.

use core::f32::consts::{PI, TAU};

use updraft_island::life::{Actor, Gait, Reaction, Stand, Troupe, ticks};
use updraft_math::{
    Magnitude, Mat3, Vec2, Vec3, clamp, cosmetic_direction, max, min, smoothstep, sqrt, to_integer,
};
use updraft_world::pose::Pose;
use updraft_world::terrain::Terrain;

/// Turning by this each time spreads a herd evenly over a disc.
const GOLDEN_ANGLE_RAD: f32 = 2.399_963;
/// How far a herd or a flock runs.
const SCATTER_M: f32 = 32.0;
/// One that goes one way grows and shrinks over this share of its route.
const APPEARING_SHARE: f32 = 0.04;
const LEAP_S: f32 = 3.0;
const WEAVE_M: f32 = 7.0;

/// What the actors of a party have in common in a frame.
pub struct Cue<'a> {
    pub troupe: &'a Troupe,
    pub time_s: f32,
    /// How long ago it was stirred, which is negative if it is calm, and from where. The optimiser would
    /// do arithmetic on the junk inside a `None`, and the console traps on that.
    pub stir: (f32, Vec2),
    /// The share of its size that it has, at its distance.
    pub size: f32,
}

/// An actor to draw.
#[derive(Clone, Copy)]
pub struct Figure {
    pub pose: Pose,
    /// The share of its size that it has. At 0 it is not there.
    pub size: f32,
    /// How far its model is bent.
    pub bend_m: f32,
}

fn sine(angle_rad: f32) -> f32 {
    cosmetic_direction(angle_rad).y
}

impl Figure {
    pub fn of(actor: Actor, cue: &Cue, terrain: &Terrain) -> Self {
        let (troupe, (age_s, _)) = (cue.troupe, cue.stir);
        let (reaction, is_stirred) = (Reaction::of(troupe.reaction), age_s >= 0.0);
        let mut size = cue.size;
        let mut phase = troupe.phase(actor.member, ticks(cue.time_s));
        if reaction == Reaction::Run && is_stirred {
            // It gathers speed, and the last fifth of its time is for growing again at the start.
            let share = age_s / f32::from(troupe.stir_s) * 1.25;
            let run = if share < 1.0 { share * (0.3 + 0.7 * share) } else { 0.0 };
            phase = to_integer::<u32>(run * 16_777_215.0) << 8;
            size *= min((share - 1.0).abs() * 6.0, 1.0);
        } else if troupe.has(Troupe::ONE_WAY) && reaction != Reaction::Run {
            let from_end = min((phase >> 8) as f32, (!phase >> 8) as f32) * (1.0 / 16_777_216.0);
            size *= min(from_end * (1.0 / APPEARING_SHARE), 1.0);
        }
        let stand = terrain.life().stand_at(troupe, phase);
        let way_m = if troupe.has(Troupe::UPRIGHT) { stand.way_m.with_z(0.0) } else { stand.way_m };
        let mut figure = Self { pose: along(stand.place_m, way_m), size, bend_m: 0.0 };
        let whim = f32::from(actor.member) * GOLDEN_ANGLE_RAD + f32::from(actor.troupe);
        if troupe.spread_m > 0 {
            let out = sqrt((f32::from(actor.member) + 0.3) / f32::from(troupe.count));
            let stray_m = cosmetic_direction(whim) * (out * f32::from(troupe.spread_m));
            figure.pose.position_m += stray_m.extend(0.0);
        }
        if is_stirred && reaction == Reaction::Scatter {
            figure.scatter(cue, whim);
        }
        if troupe.has(Troupe::LANDBOUND) {
            figure.pose.position_m.z = terrain.height_m(figure.pose.position_m.truncate());
        }
        figure.go(cue, &stand, whim);
        if is_stirred {
            figure.react(reaction, cue, whim);
        }
        figure
    }

    fn radius_m(cue: &Cue) -> f32 {
        cue.troupe.radius_m.get().into()
    }

    /// It bolts, and then strolls back.
    #[inline(never)]
    fn scatter(&mut self, &Cue { troupe, stir: (age_s, from_m), .. }: &Cue, whim: f32) {
        let share = age_s / f32::from(troupe.stir_s);
        let away = (self.pose.position_m.truncate() - from_m).direction_or(Vec2::Y);
        let away = (away + cosmetic_direction(whim) * 0.8).direction_or(away);
        let far =
            smoothstep(-0.15, 0.3, share) * smoothstep(1.0, 0.4, share) * min(share * 12.0, 1.0);
        let rise = if troupe.has(Troupe::LANDBOUND) { 0.0 } else { 0.5 };
        let heading = away * (smoothstep(0.45, 0.3, share) * 2.0 - 1.0) + away.perp() * 0.3;
        let turned = min(min(share, 1.0 - share) * 15.0, 1.0);
        let way = self.pose.rotation.y_axis.lerp(heading.extend(0.0), turned);
        self.pose = along(self.pose.position_m + away.extend(rise) * (far * SCATTER_M), way);
    }

    /// Adds its gait. One that is stirred hurries.
    fn go(&mut self, cue: &Cue, stand: &Stand, whim: f32) {
        let Cue { troupe, time_s, stir: (age_s, _), .. } = *cue;
        let beat =
            |rate_radps: f32| time_s * rate_radps * if age_s < 0.0 { 1.0 } else { 2.0 } + whim;
        let (pose, radius_m) = (&mut self.pose, Self::radius_m(cue));
        match Gait::of(troupe.gait) {
            Gait::Steady => {}
            Gait::Walk => {
                let step = sine(beat(5.0));
                pose.position_m.z += 0.07 * radius_m * step.abs();
                *pose = pose.turned(1, 0.09 * step);
            }
            Gait::Flap => self.bend_m = 0.3 * radius_m * sine(beat(6.0)),
            Gait::Sway => *pose = pose.turned(1, sine(time_s + whim) * 0.8 / max(radius_m, 8.0)),
            Gait::Leap => {
                let angle = cosmetic_direction(time_s * (TAU / LEAP_S) + 0.4 * whim);
                pose.position_m.z += 1.1 * radius_m * angle.y;
                *pose = pose.turned(0, 0.9 * angle.x);
                // The open sea has no depth to hide it by.
                self.size *= clamp(angle.y * 4.0, 0.0, 1.0);
            }
            Gait::Roll if troupe.pace == 0 && age_s < 0.0 => pose.position_m.z += 0.6 * radius_m,
            Gait::Roll => {
                pose.position_m.z += radius_m * (0.6 + 0.6 * sine(2.0 * time_s + whim).abs());
                *pose = pose.turned(0, -4.0 * time_s);
            }
            Gait::Turn => *pose = pose.turned(1, 0.9 * time_s + whim),
            Gait::Whirl => *pose = pose.turned(2, 30.0 / max(radius_m, 10.0) * time_s),
            Gait::Bank => {
                let legs_per_s = troupe.legs_per_s.get();
                let left_mps2 =
                    stand.forward().perp_dot(stand.bend_m.truncate()) * legs_per_s * legs_per_s;
                *pose = pose.turned(1, clamp(-0.12 * left_mps2, -0.8, 0.8));
            }
            Gait::Weave => {
                let swing = cosmetic_direction(1.5 * time_s + whim);
                *pose = pose.moved(Vec3::X * (WEAVE_M * swing.y));
                *pose = pose.turned(2, -0.6 * swing.x).turned(1, -0.35 * swing.y);
            }
        }
    }

    #[inline(never)]
    fn react(&mut self, reaction: Reaction, cue: &Cue, whim: f32) {
        let (age_s, radius_m, pose) = (cue.stir.0, Self::radius_m(cue), &mut self.pose);
        let share = age_s / f32::from(cue.troupe.stir_s);
        let left = 1.0 - share;
        match reaction {
            Reaction::None | Reaction::Scatter | Reaction::Run => {}
            Reaction::Hop => {
                let height_m = min(0.6 * radius_m, 3.0) * min(4.0 * left, 1.0);
                pose.position_m.z += height_m * sine(age_s * (6.0 + sine(whim))).abs();
            }
            Reaction::Swing => *pose = pose.turned(0, left * sine(5.2 * age_s)),
            Reaction::Spin => {
                // Whole turns, so that it ends as it began.
                let axis = if Gait::of(cue.troupe.gait) == Gait::Turn { 1 } else { 2 };
                *pose = pose.turned(axis, TAU * f32::from(cue.troupe.stir_s) * (1.0 - left * left));
            }
            Reaction::Topple => {
                let fallen = min(2.0 * age_s * age_s, 1.0) * smoothstep(0.0, 0.25, left);
                *pose = pose.turned(0, 0.48 * PI * fallen);
            }
            Reaction::Launch => {
                pose.position_m.z += 4.0 * share * left * (30.0 + 2.0 * radius_m);
                *pose = pose.turned(0, 2.0 * TAU * share);
            }
            Reaction::Rise => {
                let risen = smoothstep(0.0, 0.12, share) * smoothstep(0.0, 0.15, left);
                let grown = Vec3::new(0.5 + 0.5 * risen, 0.5 + 0.5 * risen, risen);
                *pose = pose.turned(2, 0.4 * sine(1.3 * age_s)).scaled(grown);
            }
        }
    }
}

/// An upright pose that faces along a way.
fn along(position_m: Vec3, way: Vec3) -> Pose {
    let forward = way.direction_or(Vec3::Y);
    let right = (-forward.truncate().perp()).direction_or(Vec2::X).extend(0.0);
    Pose { position_m, rotation: Mat3::from_cols(right, forward, right.cross(forward)) }
}
