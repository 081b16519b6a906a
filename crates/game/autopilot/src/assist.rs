//! The assists. They work the controls that the player has let go of, and never touch the physics.

use updraft_craft::{Action, Drive, Grip, Manoeuvre};
use updraft_flight::{Flight, Objective};
use updraft_input::Stick;
use updraft_math::{Magnitude, Vec2};
use updraft_rumble::Pad;
use updraft_sim::craft::State;

use crate::coach::Coach;

/// A new grip is worked out this often.
const THOUGHT_STEPS: u32 = 4;
/// A stick within this share of its centre has been let go.
const LET_GO: f32 = 0.05;
const APPROACH_MPS: f32 = 42.0;

/// Which assists are on.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Assists {
    /// Holds a powered craft's height.
    pub height: bool,
    /// Stops a turn as soon as the stick is let go.
    pub turn: bool,
    /// Keeps to the glide slope on the way in to land.
    pub approach: bool,
}

/// The hand that helps.
#[derive(Clone, Debug, Default)]
pub struct Helper {
    steps: u32,
    grip: Grip,
}

impl Helper {
    /// The player's reading, with the helper's in place of whatever is not being worked.
    #[inline(never)]
    pub fn amend(
        &mut self,
        mut pad: Pad,
        assists: Assists,
        stick: &Stick,
        coach: &Coach,
        flight: &Flight,
    ) -> Pad {
        let (craft, drive) = (flight.craft(), flight.craft().spec().drive);
        let is_helped = matches!(drive, Drive::Engine | Drive::Soaring(_) | Drive::Jets);
        if !is_helped
            || craft.state() != State::Airborne
            || flight.is_aiming()
            || craft.is_flaring()
        {
            return pad;
        }
        let is_guided = assists.approach
            && flight.objective() == Some(Objective::Land)
            && !coach.path_m().is_empty();
        let holds_height = is_guided || assists.height && !drive.soars();
        if self.steps.is_multiple_of(THOUGHT_STEPS) {
            let Vec2 { x: turn_radps, y: climb_mps } =
                if is_guided { coach.wanted } else { Vec2::ZERO };
            let speed_mps = match drive {
                Drive::Engine if is_guided => APPROACH_MPS,
                Drive::Jets => craft.velocity_mps().dot(craft.rotation().y_axis),
                _ if is_guided => craft.velocity_mps().magnitude() - 1.0,
                _ => craft.velocity_mps().magnitude(),
            };
            let manoeuvre = Manoeuvre { turn_radps, climb_mps, speed_mps, action: Action::None };
            self.grip = craft.grip(&manoeuvre, flight.air().velocity_mps);
        }
        self.steps = self.steps.wrapping_add(1);
        let pushed = stick.calibration.deflection_beyond(pad, stick.dead_zone).abs();
        // Keys are all or nothing, so they are tapped for a share of the time.
        let dither = (self.steps % 8) as f32 / 8.0 - 0.44;
        let is_keys = stick.curve == updraft_input::Curve::Digital;
        let helping = stick.pad_for(
            self.grip.response.map(|it| if is_keys { it + dither * 1f32.copysign(it) } else { it }),
        );
        if (assists.turn || is_guided) && pushed.x < LET_GO {
            pad.stick_x = helping.stick_x;
        }
        if holds_height && pushed.y < LET_GO && !drive.hovers() {
            pad.stick_y = helping.stick_y;
        }
        let [more, less, aim, _] = stick.layout.buttons();
        let works_power = if drive.hovers() { holds_height } else { is_guided && !drive.soars() };
        if works_power && !pad.buttons.intersects(more | less | aim) {
            let [wants_more, wants_less] = craft.buttons(&self.grip, self.steps);
            pad.buttons.set(more, wants_more);
            pad.buttons.set(less, wants_less);
        }
        pad
    }
}
