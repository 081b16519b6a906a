//! How a flight ended, and its score sheet.

use updraft_formats::task::{Curve, Task};
use updraft_math::{max, round_to_integer};
use updraft_sim::curve;
use updraft_sim::gyro::Crash;

/// The best score.
pub const FULL_SCORE: u8 = 100;

/// How a flight ended. Only [`Ending::Landed`] earns points for time and the landing.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Ending {
    /// Touched down and stopped on the runway.
    Landed(Landing),
    /// Touched down somewhere else.
    MissedRunway,
    /// Touched down on the runway and stopped off it.
    RanOffRunway,
    /// Came down too hard for it to be a landing.
    LandedTooHard,
    /// Stopped without having climbed high enough to land.
    NeverClimbed,
    /// Ran dry before taking off.
    OutOfFuel,
    /// Reached the task's time limit.
    OutOfTime,
    /// Wrecked.
    Crashed(Crash),
}

impl Ending {
    /// A few words for the results.
    pub fn reason(self) -> &'static str {
        match self {
            Self::Landed(_) => "Landed on the runway",
            Self::MissedRunway => "Touched down off the runway",
            Self::RanOffRunway => "Ran off the runway",
            Self::LandedTooHard => "Came down too hard",
            Self::NeverClimbed => "Stopped before climbing away",
            Self::OutOfFuel => "Out of fuel",
            Self::OutOfTime => "Out of time",
            Self::Crashed(Crash::BodyTooFast) => "Hit the ground too fast",
            Self::Crashed(Crash::BodyTooSteep) => "Hit the ground too steeply",
            Self::Crashed(Crash::RotorTooFast) => "The rotor struck too fast",
            Self::Crashed(Crash::RotorTooSteep) => "The rotor struck head on",
            Self::Crashed(Crash::Overturned) => "Tipped over",
            Self::Crashed(Crash::Obstacle) => "Hit an obstacle",
            Self::Crashed(Crash::Water) => "Ditched in the sea",
            Self::Crashed(Crash::NoFlare) => "Came down without flaring",
            Self::Crashed(Crash::LandedTooFast) => "Too fast to run it out",
            Self::Crashed(Crash::WingHit) => "The wing hit the ground",
        }
    }
}

/// The measures of a landing on the runway.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Landing {
    /// The wheel's speed into the ground.
    pub closing_speed_mps: f32,
    /// The distance from the centre line at touchdown.
    pub touchdown_offset_m: f32,
    /// The distance from the centre line at rest.
    pub stop_offset_m: f32,
}

/// The award for a score.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Medal {
    /// 70 points.
    Bronze,
    /// 80 points.
    Silver,
    /// 90 points.
    Gold,
    /// All 100.
    Perfect,
}

impl Medal {
    /// The medal that a score earns.
    pub fn for_score(score: u8) -> Option<Self> {
        match score {
            FULL_SCORE.. => Some(Self::Perfect),
            90.. => Some(Self::Gold),
            80.. => Some(Self::Silver),
            70.. => Some(Self::Bronze),
            _ => None,
        }
    }

    /// Its name, capitalised.
    pub fn name(self) -> &'static str {
        match self {
            Self::Bronze => "Bronze",
            Self::Silver => "Silver",
            Self::Gold => "Gold",
            Self::Perfect => "Perfect",
        }
    }
}

/// One line of the score sheet.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Line {
    /// What it is for, capitalised.
    pub label: &'static str,
    /// The points won; negative for knocks.
    pub points: i16,
    /// The most that it could have been.
    pub most: i16,
    /// Why it is less than that, if it is.
    pub shortfall: Option<&'static str>,
}

impl Line {
    fn new(label: &'static str, points: i16, most: i16, why: &'static str) -> Self {
        Self { label, points, most, shortfall: (points < most).then_some(why) }
    }

    /// A line scored on a curve. `points` is an error when the flight forfeits the whole line.
    fn on_curve(
        label: &'static str,
        curve: &Curve,
        points: Result<f32, &'static str>,
        why: &'static str,
    ) -> Self {
        let won = round_to_integer(points.unwrap_or(0.0));
        Self::new(label, won, round_to_integer(peak(curve)), points.err().unwrap_or(why))
    }
}

/// A finished flight.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Outcome {
    /// How it ended.
    pub ending: Ending,
    /// The clock at the end.
    pub time_s: f32,
    /// How many rings counted.
    pub rings_passed: usize,
    /// How many knocks counted.
    pub knocks: u8,
    /// Rings, time, accuracy, impact and knocks, in that order.
    pub lines: [Line; 5],
    /// The sum of the lines, held between 0 and [`FULL_SCORE`].
    pub score: u8,
    /// The award for the score.
    pub medal: Option<Medal>,
}

impl Outcome {
    pub(super) fn judge(
        task: &Task,
        ending: Ending,
        time_s: f32,
        rings_passed: usize,
        knocks: u8,
    ) -> Self {
        let scoring = &task.scoring;
        let landing = match ending {
            Ending::Landed(landing) => Ok(landing),
            _ => Err(ending.reason()),
        };
        let ring_points = usize::from(scoring.rings) * rings_passed / task.rings.len().max(1);
        let ring_points = i16::try_from(ring_points).unwrap_or(i16::MAX);
        // Otherwise the quickest flight would be one that skips the rings.
        let time = landing.and(if rings_passed < task.rings.len() {
            Err("Needs every ring")
        } else {
            Ok(curve::sample(&scoring.time, time_s))
        });
        let accuracy = landing.map(|landing| {
            let at = |offset_m| curve::sample(&scoring.accuracy, offset_m);
            let stop_share = at(landing.stop_offset_m) / max(1.0, peak(&scoring.accuracy));
            at(landing.touchdown_offset_m) * stop_share
        });
        let impact = landing.map(|it| curve::sample(&scoring.impact, it.closing_speed_mps));
        let deduction = i16::from(knocks.saturating_mul(scoring.knock).min(FULL_SCORE));
        let lines = [
            Line::new("Rings", ring_points, scoring.rings.into(), "Not every ring flown"),
            Line::on_curve("Time", &scoring.time, time, "Slower than the target"),
            Line::on_curve("Accuracy", &scoring.accuracy, accuracy, "Off the centre line"),
            Line::on_curve("Impact", &scoring.impact, impact, "Sinking too fast"),
            Line::new("Knocks", -deduction, 0, "Bumped the ground"),
        ];
        let sum = lines.iter().map(|line| i32::from(line.points)).sum::<i32>();
        let score = u8::try_from(sum.clamp(0, FULL_SCORE.into())).unwrap_or(0);
        Self { ending, time_s, rings_passed, knocks, lines, score, medal: Medal::for_score(score) }
    }
}

/// The most points that a curve gives.
pub fn peak(curve: &Curve) -> f32 {
    curve.iter().fold(0.0, |most, &(_, points)| max(most, points))
}
