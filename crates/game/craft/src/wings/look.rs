//! The feathered wings and the tail, and the pilot who beats them.

use core::f32::consts::{FRAC_PI_2, TAU};

use updraft_formats::scenery::Model;
use updraft_math::{Vec2, Vec3, cosmetic_direction, lerp, max, min, smoothstep, vec2, vec3};
use updraft_sim::craft::State;
use updraft_sim::wings::geometry::ORIGIN_HEIGHT_M;
use updraft_sim::wings::{IDLE_EFFORT, Wings};
use updraft_world::pose::Pose;
use updraft_world::step::ease;

use crate::look::body::{Body, CHEST_HEIGHT_M, Limbs, SIDES, Stance};
use crate::look::{Look, show_bent};
use crate::{Appearance, Figure, Make, Shadow, Situation, Viewing};

/// Prone, hovering, braking and perched. But for the last, the hands are on the wings.
const TRAIL: Stance = Stance::new([0.0; 3], [0.12, -0.08, -1.29]);
const DANGLE: Stance = Stance::new([0.0; 3], [0.16, -0.12, -1.2]);
const REACH: Stance = Stance::new([0.0; 3], [0.2, 0.38, -1.08]);
const STAND: Stance = Stance::new([0.42, -0.05, -0.6], [0.2, 0.0, -CHEST_HEIGHT_M]);

/// The right wing's root and the tail's, about the chest, and the wrist, about that root.
const ROOT_M: Vec3 = vec3(0.17, -0.16, 0.08);
const TAIL_M: Vec3 = vec3(0.0, -0.19, -0.38);
const WRIST_M: Vec3 = vec3(0.72, 0.2, 0.04);
/// The body stops short of the physics' lean, so that the head stays up.
const LEAN_SHARE: f32 = 0.9;
/// A prone chest is this far ahead of the origin.
const PRONE_CHEST_M: f32 = 0.3;
/// The wings beat fully from this effort.
const FULL_BEAT_EFFORT: f32 = 1.5;
/// How far they are raised in a glide, and how far each way they beat.
const DIHEDRAL_RAD: f32 = 0.1;
const BEAT_RAD: f32 = 0.68;
/// How far their tips trail a beat.
const CURL_M: f32 = 0.7;
/// How far their leading edges are raised in a glide, and when they hover.
const INCIDENCE_RAD: [f32; 2] = [0.2, 0.85];
/// Spread, they are this share of their model, which keeps their tips off the instruments.
const SPREAD: f32 = 0.9;
/// Folded, they point at the heels and have this share of their span and chord.
const FOLD_RAD: f32 = 1.22;
const FOLDED: Vec3 = vec3(0.48, 0.4, 0.6);

pub(super) const APPEARANCE: Appearance = Appearance {
    radius_m: 3.0,
    // The camera comes this near on its way to the pilot's eyes.
    hard_edges_within_m: 4.5,
    cockpit: None,
    shadow: Shadow::Outline(Model::WingsShadow),
    ghost: Model::GhostWings,
    ghost_radius_m: 2.4,
    upright_ghost: None,
    treads_m: &[vec3(-0.3, 0.0, -1.4), vec3(0.3, 0.0, -1.4)],
    wash_m: &[vec3(-2.2, 1.0, 0.0), vec3(2.2, 1.0, 0.0)],
};

/// Each share is from 0 to 1.
#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct Plumage {
    limbs: Limbs,
    fold: f32,
    /// How far the wings are cupped to brake.
    cup: f32,
    /// How wide their beat is.
    beat: f32,
    /// How far a wrecked pilot has slumped to the floor.
    slump: f32,
}

impl Look for Wings {
    type Rigging = Plumage;

    fn animate(&self, plumage: &mut Plumage, situation: &Situation) {
        // A flight that is over stands still, but its effort does not die away.
        let effort = if situation.is_over { 0.0 } else { self.effort() };
        let beat = smoothstep(2.0 * IDLE_EFFORT, FULL_BEAT_EFFORT, effort);
        let cup = smoothstep(0.15, 0.8, self.stroke_rad());
        let (fold, beat, feet) = match self.state() {
            State::Airborne => {
                (0.0, beat, DANGLE.lerp(&REACH, cup).lerp(&TRAIL, self.lean_rad() / FRAC_PI_2))
            }
            State::AtRest | State::OnWheels => (f32::from(effort < 2.5 * IDLE_EFFORT), beat, STAND),
            State::Tumbling(_) => (0.2, 1.0, Stance::SPRAWL),
            State::Wrecked(_) => (0.15, 0.0, Stance::SPRAWL),
        };
        let folding_per_s = if fold > plumage.fold { 4.0 } else { 10.0 };
        ease(&mut plumage.fold, fold, folding_per_s);
        ease(&mut plumage.beat, beat, 9.0);
        ease(&mut plumage.cup, cup, 6.0);
        ease(&mut plumage.slump, f32::from(matches!(self.state(), State::Wrecked(_))), 10.0);
        plumage.limbs.follow(&feet, &TRAIL, 8.0);
    }

    fn pose(&self, plumage: &Plumage, viewing: &Viewing, figure: &mut Figure) {
        let is_tumbling = matches!(self.state(), State::Tumbling(_));
        let flying = f32::from(self.state() == State::Airborne);
        let phase_rad = if is_tumbling { 19.0 * viewing.time_s } else { TAU * self.beat_phase() };
        // A beat starts at the top: x is the wings' height, and y their speed downward.
        let stroke = cosmetic_direction(phase_rad) * plumage.beat;
        let (stick, lean_rad) = (self.slewed_stick() * flying, LEAN_SHARE * self.lean_rad());
        let prone = self.lean_rad() / FRAC_PI_2;

        let standing_m = CHEST_HEIGHT_M * viewing.stature - ORIGIN_HEIGHT_M;
        // The body rises as the wings go down.
        let carried = viewing.pose.moved(Vec3::Z * (-0.09 * stroke.x * flying));
        let mut chest = carried
            .turned(1, 0.2 * stick.x)
            .turned(0, -lean_rad)
            .moved(Vec3::Z * lerp(standing_m, PRONE_CHEST_M, prone));
        if plumage.slump > 0.0 {
            chest = viewing.felled(&chest, plumage.slump);
        }
        let gaze = chest.turned(0, 0.8 * lean_rad).turned(2, -0.6 * viewing.lean.x);
        let body = Body::show(figure, viewing, &chest, &gaze);

        // The wings' axes have x along the span, y towards the leading edge and z over the back.
        let incidence_rad = lerp(INCIDENCE_RAD[0], INCIDENCE_RAD[1], max(plumage.cup, 1.0 - prone));
        let along_back = max(plumage.fold, plumage.slump);
        let pitch_rad = lerp(lean_rad + incidence_rad, FRAC_PI_2, along_back);
        let (feet, time_s) = (plumage.limbs.stance(&TRAIL), viewing.time_s);
        for side in SIDES {
            let build = vec3(side * viewing.girth, viewing.girth, viewing.stature);
            let root =
                chest.moved(ROOT_M * build).turned(0, pitch_rad).scaled(vec3(side, 1.0, 1.0));
            let gust = flying * cosmetic_direction((2.3 + 0.4 * side) * time_s).y;
            let wing = wing(&root, plumage, stroke, vec2(side * stick.x + 0.25 * gust, stick.y));
            let spread_m = CURL_M * stroke.y + (0.2 + 0.07 * gust) * flying - 0.6 * plumage.cup;
            show_bent(figure, Model::Wing, &wing, lerp(spread_m, -0.2, along_back), Make::Cloth);
            let wrist_m = wing.moved(WRIST_M).position_m;
            body.arm(figure, side, wrist_m.lerp(body.point_m(side, STAND.hand_m), plumage.fold));
            let kick_m = if is_tumbling { 0.35 } else { flying * (0.03 + 0.1 * plumage.beat) };
            let foot_m = feet.flailing(kick_m, phase_rad + side * (1.0 + gust)).foot_m;
            body.leg(figure, side, body.point_m(side, foot_m));
        }

        // It fans out to brake and to turn, and twists towards the turn.
        let fan = lerp(0.75 + 0.55 * max(plumage.cup, stick.x.abs()), 0.5, plumage.fold);
        let lift_rad = lerp(0.75, 0.12, max(prone, plumage.slump)) - 0.3 * stick.y + 0.1 * stroke.y;
        let tail = chest.moved(TAIL_M * vec3(1.0, viewing.girth, viewing.stature));
        let tail = tail.turned(0, FRAC_PI_2 - lift_rad).turned(1, 0.5 * stick.x);
        let size = vec3(fan, viewing.stature * lerp(0.7, 0.9, prone), 1.0);
        show_bent(figure, Model::Tail, &tail.scaled(size), 0.0, Make::Cloth);
    }

    fn extent(&self, plumage: &Plumage) -> Vec2 {
        let height = plumage.beat * cosmetic_direction(TAU * self.beat_phase()).x;
        vec2(1.0 - 0.25 * height * height, 1.0).lerp(vec2(0.3, 0.6), plumage.fold)
    }
}

/// One wing about its root. `stick` has x towards that wing's side.
fn wing(root: &Pose, plumage: &Plumage, stroke: Vec2, stick: Vec2) -> Pose {
    let (fold, open) = (plumage.fold, 1.0 - max(plumage.fold, plumage.slump));
    // It is drawn in and back on the way up, and in a dive.
    let tuck = min(max(-stroke.y, 0.0) + max(stick.y, 0.0), 1.0);
    let raised_rad = DIHEDRAL_RAD + BEAT_RAD * stroke.x + 0.1 * plumage.beat - 0.1 * stick.x;
    let swept_rad = lerp(0.35 * tuck - 0.25 * plumage.cup, FOLD_RAD, fold);
    let twist_rad = lerp(-0.22 * stroke.y - 0.2 * stick.x, -0.6, fold);
    let wing = root.turned(1, -raised_rad * open).turned(2, -swept_rad).turned(0, twist_rad);
    wing.scaled(vec3(SPREAD - 0.15 * tuck, SPREAD, 1.0).lerp(FOLDED, fold))
}
