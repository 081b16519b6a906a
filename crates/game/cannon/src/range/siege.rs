//! A range whose targets are the giant's weak points, and whose gun has to dodge its boulders.

use updraft_flight::giant::{Phase as GiantPhase, Show, Sling, Stance, Throw};
use updraft_flight::{Line, Measure};
use updraft_formats::cannon::{Level, PIVOT_HEIGHT_M};
use updraft_formats::task::Giant;
use updraft_math::{Magnitude, Vec2, Vec3, clamp};
use updraft_rumble::Buttons;
use updraft_sim::ballistics::Motion;
use updraft_wording::Tone;
use updraft_world::step::STEP_S;
use updraft_world::terrain::Terrain;

use crate::Hand;
use crate::event::{BurstKind, Event, Struck};
use crate::field::{Field, Phase};

/// The indices of the key and the bell among the targets. The knees come first.
const KEY: usize = 2;
const BELL: usize = 3;
/// The gun rolls this far to each side of its site, at this speed.
const BERTH_M: f32 = 16.0;
const ROLLING_MPS: f32 = 24.0;
const POINTS_PER_HIT: i16 = 10;

/// Why a shot that is strong enough would not count.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Guard {
    /// Another weak point has to be broken first.
    NotYet,
    /// The key is on the far side of the giant.
    Facing,
    /// The bell can be reached only from above.
    TooFlat,
}

impl Guard {
    /// What the panel says.
    pub fn words(self) -> &'static str {
        match self {
            Self::NotYet => "Knees, then key, then bell",
            Self::Facing => "Wait for its back to turn",
            Self::TooFlat => "Only a high lob gets in",
        }
    }

    /// What stops a shot that reaches one of a giant's targets at a time and with a velocity.
    pub(crate) fn of(
        index: usize,
        field: &Field,
        level: &Level,
        time_s: f32,
        shot_mps: Vec3,
    ) -> Option<Self> {
        level.giants.first()?;
        let track = &level.targets[index].track;
        let forward = (track.at(time_s) - track.centre_m).truncate().perp();
        match index {
            KEY | BELL if (0..index).any(|it| field.is_standing(it)) => Some(Self::NotYet),
            KEY if forward.dot(shot_mps.truncate()) < 0.0 => Some(Self::Facing),
            BELL if -shot_mps.z < shot_mps.truncate().magnitude() => Some(Self::TooFlat),
            _ => None,
        }
    }
}

/// The giant, and the gun's dodging.
#[derive(Clone, Debug, Default)]
pub struct Siege {
    stance: Stance,
    sling: Sling,
    /// How far to the right of its site the gun is, and where it is rolling to.
    aside_m: f32,
    berth_m: f32,
    /// How often it has been hit.
    blows: u8,
    /// The field's count of hits at the last wound, and its clock then.
    wound: (u16, f32),
}

impl Siege {
    /// What there is to draw of the giant.
    pub fn show<'a>(&'a self, field: &Field) -> Show<'a> {
        let phase = match field.standing.trailing_zeros() as usize {
            ..KEY => GiantPhase::Knees,
            KEY => GiantPhase::Key,
            BELL => GiantPhase::Bell,
            _ => GiantPhase::Beaten,
        };
        Show {
            stance: self.stance,
            sling: &self.sling,
            phase,
            knees: [0, 1].map(|index| field.is_standing(index)),
            lid: f32::from(phase == GiantPhase::Bell),
            wounded_s: if field.hits == 0 { 60.0 } else { field.time_s() - self.wound.1 },
        }
    }

    /// Whether a boulder is coming down where the gun is, or is rolling to.
    pub fn is_threatened(&self, field: &Field) -> bool {
        let gun = Motion { position_m: field.gun().pivot_m, velocity_mps: Vec3::ZERO };
        !self.is_rolling() && self.sling.threat_s(gun, 0.5 * BERTH_M).is_some()
    }

    pub(super) fn is_rolling(&self) -> bool {
        self.aside_m != self.berth_m
    }

    /// Stands the giant where the computer has it, unless it has been beaten.
    pub(crate) fn place(&mut self, giant: &Giant, field: &Field, terrain: &Terrain) {
        if field.hits != self.wound.0 {
            self.wound = (field.hits, field.time_s());
        }
        if field.standing != 0 {
            let walked_m = giant.speed_mps * field.time_s();
            self.stance = Stance::on_circle(giant.centre_m, giant.circle_m, walked_m, terrain);
        }
    }

    /// Rolls the gun and throws at it. Says whether the gun has just come to rest somewhere new.
    #[inline(never)]
    pub(super) fn step(
        &mut self,
        field: &mut Field,
        hand: Hand,
        level: &Level,
        terrain: &Terrain,
    ) -> bool {
        let (giant, site_m) = (&level.giants[0], level.guns_m[0].truncate());
        if hand.presses(Buttons::C_LEFT | Buttons::C_RIGHT) {
            // At the end of its rails it can only go back.
            let way = hand.pressed_axis(Buttons::C_LEFT, Buttons::C_RIGHT);
            let wanted_m = BERTH_M * f32::from(way);
            self.berth_m = if wanted_m == self.berth_m { 0.0 } else { wanted_m };
        }
        let was_rolling = self.is_rolling();
        if was_rolling {
            let (left_m, most_m) = (self.berth_m - self.aside_m, ROLLING_MPS * STEP_S);
            self.aside_m = if left_m.abs() <= most_m {
                self.berth_m
            } else {
                self.aside_m + clamp(left_m, -most_m, most_m)
            };
            let place_m =
                site_m - (giant.centre_m - site_m).direction_or(Vec2::Y).perp() * self.aside_m;
            field.gun_mut().pivot_m = place_m.extend(terrain.height_m(place_m) + PIVOT_HEIGHT_M);
            field.gun_mut().traverse = 1.0;
        }
        self.throw(giant, field, terrain);
        was_rolling && !self.is_rolling()
    }

    fn throw(&mut self, giant: &Giant, field: &mut Field, terrain: &Terrain) {
        let gun_m = field.gun().pivot_m;
        if field.standing == 0 {
            return self.sling.stop();
        }
        // It starts no throw while the gunner is looking elsewhere.
        if field.phase == Phase::Aiming && self.sling.has_rested(giant.pause_s) {
            let velocity_mps = (self.stance.forward * giant.speed_mps).extend(0.0);
            let hand = Motion { position_m: self.stance.hand_m(), velocity_mps };
            self.sling.begin(
                hand,
                Motion { position_m: gun_m, velocity_mps: Vec3::ZERO },
                field.air.wind_mps,
            );
        }
        let at_m = match self.sling.step(gun_m, terrain) {
            None | Some(Throw::Loosed) => return,
            Some(Throw::WoundUp) => {
                field.say(Tone::Warning, format_args!("Boulder!\nC left or right rolls the gun"));
                return field.report(Event::Boulder);
            }
            Some(Throw::Landed(at_m)) => at_m,
            Some(Throw::Hit) => {
                self.blows = self.blows.saturating_add(1);
                field.gun_mut().jolt(1.0);
                field.say(Tone::Warning, format_args!("Ouch!\nThat cost {POINTS_PER_HIT} points"));
                gun_m
            }
        };
        field.burst(BurstKind::Dust, at_m, Vec3::Z, 12.0);
        field.report(Event::Impact { at_m, on: Struck::Land, heft: 1.0 });
    }

    pub(super) fn line(&self) -> Line {
        let lost = (i16::from(self.blows) * POINTS_PER_HIT).min(100);
        Line::new("Boulders", Measure::Times(self.blows), [-lost, 0], "Roll out of the way")
    }

    pub(super) fn giant_m(&self) -> Vec3 {
        self.stance.place_m + Vec3::Z * 35.0
    }
}
