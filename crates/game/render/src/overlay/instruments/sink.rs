//! The rate of sink on the way in to land, and how a touchdown at that rate would turn out.

use updraft_canvas::{Align, Canvas, Ink};
use updraft_flight::{Flight, Impact, LandingSpeeds, Objective};
use updraft_formats::overlay::Icon;
use updraft_game::Dashboard;
use updraft_sim::craft::State;
use updraft_world::content::Content;

use super::{BASELINE, units};

#[derive(Clone, Copy)]
pub struct Sink {
    rate_mps: f32,
    impact: Impact,
}

impl Sink {
    pub fn on_approach(
        flight: &Flight,
        content: &Content,
        objective: Option<Objective>,
    ) -> Option<Self> {
        let speeds = LandingSpeeds::for_objective(flight, objective, content.task)?;
        (flight.craft().state() == State::Airborne).then(|| {
            let rate_mps = -flight.craft().velocity_mps().z;
            Self { rate_mps, impact: speeds.impact(rate_mps) }
        })
    }

    pub fn ink(self) -> Ink {
        match self.impact {
            Impact::Gentle => Ink::GREEN,
            Impact::Firm => Ink::YELLOW,
            Impact::Hard => Ink::ORANGE,
            Impact::TooHard => Ink::RED,
        }
    }

    /// A word for it under the craft. A craft with no variometer has the rate too.
    pub fn draw(self, canvas: &mut Canvas, board: &Dashboard) {
        // Red letters are dim to eyes that see little red, so these are pale in a red outline.
        let ink = if self.impact == Impact::TooHard { Ink::ALARM } else { self.ink() };
        let x = canvas.middle();
        let word = match self.impact {
            Impact::Gentle => "Gentle",
            Impact::Firm => "Firm",
            Impact::Hard => "Hard",
            Impact::TooHard => "Too hard",
        };
        if board.flight().craft().spec().drive.soars() {
            canvas.text(word, [x, BASELINE - 1], Align::Centre, ink);
            return;
        }
        canvas.text(word, [x - 4, BASELINE - 19], Align::Centre, ink);
        let (number, unit) = units::rate(board.units, self.rate_mps);
        let start = canvas.large(number, [x - 2, BASELINE], Align::Right, ink);
        canvas.icon(Icon::Sink, [start - 6, BASELINE - 6], ink);
        canvas.text(unit, [x, BASELINE], Align::Left, ink);
    }
}
