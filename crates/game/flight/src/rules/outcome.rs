//! A finished flight's score sheet.

use updraft_craft::Spec;
use updraft_formats::task::{Curve, Task};
use updraft_math::{max, round_to_integer};
use updraft_sim::curve;
use updraft_world::floor::Site;

use super::{Ending, Flight, Landing};
use crate::ObjectiveKind;

/// The best score.
pub const FULL_SCORE: u8 = 100;
/// As many kinds of points as the score sheet has room for, besides the knocks.
pub const MOST_LINES: usize = 7;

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

/// What a line of the score sheet was scored on.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub enum Measure {
    /// Nothing was measured.
    #[default]
    None,
    /// Things done.
    Count {
        /// How many were.
        done: u8,
        /// How many were needed.
        of: u8,
    },
    /// A time.
    Seconds(f32),
    /// A height, or a distance from the mark.
    Metres(f32),
    /// A speed in metres a second.
    Speed(f32),
    /// How often something happened.
    Times(u8),
}

/// One line of the score sheet.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Line {
    /// What it is for, capitalised.
    pub label: &'static str,
    /// What it was scored on.
    pub measure: Measure,
    /// The points won; negative for knocks.
    pub points: i16,
    /// The most that it could have been.
    pub most: i16,
    /// Why it is less than that, if it is.
    pub shortfall: Option<&'static str>,
}

impl Line {
    /// `why` is kept only if the points fall short.
    pub fn new(
        label: &'static str,
        measure: Measure,
        [points, most]: [i16; 2],
        why: &'static str,
    ) -> Self {
        Self { label, measure, points, most, shortfall: (points < most).then_some(why) }
    }

    /// A line whose points are shared equally by the things needed.
    #[inline(never)]
    pub(crate) fn shared(
        label: &'static str,
        most: u8,
        [done, of]: [usize; 2],
        why: &'static str,
    ) -> Self {
        let [done, of] = [done.min(of), of].map(|count| u8::try_from(count).unwrap_or(u8::MAX));
        let points = i16::from(most) * i16::from(done) / i16::from(of.max(1));
        Self::new(label, Measure::Count { done, of }, [points, most.into()], why)
    }

    /// A line scored on a curve. `won` is an error when the flight forfeits the whole line.
    #[inline(never)]
    pub(crate) fn on_curve(
        label: &'static str,
        curve: &Curve,
        won: Result<(Measure, f32), &'static str>,
        why: &'static str,
    ) -> Self {
        let (measure, points) = won.unwrap_or_default();
        let points = [points, peak(curve)].map(round_to_integer);
        Self::new(label, measure, points, won.err().unwrap_or(why))
    }
}

/// A finished flight.
#[derive(Clone, Debug, PartialEq)]
pub struct Outcome {
    /// How it ended.
    pub ending: Ending,
    /// The clock at the end.
    pub time_s: f32,
    /// How many rings counted.
    pub rings_passed: usize,
    /// How many knocks counted.
    pub knocks: u8,
    /// Whether the tank was empty at the end.
    pub ran_dry: bool,
    /// Those of the objectives, time, accuracy, impact and knocks that the task scores, in that
    /// order. Free flight has none.
    pub lines: heapless::Vec<Line, { MOST_LINES + 1 }>,
    /// The sum of the lines, held between 0 and [`FULL_SCORE`].
    pub score: u8,
    /// The award for the score.
    pub medal: Option<Medal>,
}

impl Outcome {
    pub(super) fn judge(flight: &Flight, ending: Ending, task: &Task) -> Self {
        let (scoring, time_s, knocks) = (&task.scoring, flight.time_s(), flight.knocks);
        let landing = match ending {
            Ending::Landed(landing) => Ok(landing),
            _ => Err(ending.reason()),
        };
        let on = |curve: &Curve, measure: fn(f32) -> Measure, value| {
            (measure(value), curve::sample(curve, value))
        };
        let kinds = || ObjectiveKind::ALL.into_iter();
        // Otherwise the quickest flight would be one that skips the objectives.
        let finish = if ending.is_success() { Ok(()) } else { Err(ending.reason()) };
        let time = finish.and(match kinds().find_map(|it| flight.objectives.lack(it, task)) {
            Some(need) => Err(need),
            None => Ok(on(&scoring.time, Measure::Seconds, time_s)),
        });
        let impact = landing.map(|it| on(&scoring.impact, Measure::Speed, it.closing_speed_mps));
        let off = match landing {
            Ok(Landing { site: Site::Pad(_), .. }) => "Off the middle",
            _ => "Off the centre line",
        };
        let accuracy = landing.map(|landing| accuracy(&landing, &scoring.accuracy));
        let landed = [
            Line::on_curve("Time", &scoring.time, time, "Slower than the target"),
            Line::on_curve("Accuracy", &scoring.accuracy, accuracy, off),
            Line::on_curve("Impact", &scoring.impact, impact, "Sinking too fast"),
        ];
        let deduction = i16::from(knocks.saturating_mul(scoring.knock).min(FULL_SCORE));
        let penalty = task.crafts().filter_map(|it| Spec::of(it).gear.penalty()).last();
        let penalty =
            if task.giants.is_empty() { penalty } else { Some(["Knocks", "Boulders and bumps"]) };
        let lost = penalty
            .filter(|_| scoring.knock > 0)
            .map(|[label, why]| Line::new(label, Measure::Times(knocks), [-deduction, 0], why));
        let mut lines = heapless::Vec::new();
        if task.is_scored() {
            let mut flown = ObjectiveKind::ALL;
            // Formations are the last kind, and the first to be flown.
            flown.rotate_right(1);
            let earned = flown.into_iter().filter_map(|it| flight.objectives.line(it, task));
            let earned = earned.chain(landed);
            lines.extend(earned.filter(|line| line.most > 0).take(MOST_LINES).chain(lost));
        }
        let sum = lines.iter().map(|line| i32::from(line.points)).sum::<i32>();
        let score = u8::try_from(sum.clamp(0, FULL_SCORE.into())).unwrap_or(0);
        let rings_passed = flight.rings().count();
        let (ran_dry, medal) = (flight.is_dry(), Medal::for_score(score));
        Self { ending, time_s, rings_passed, knocks, ran_dry, lines, score, medal }
    }
}

fn accuracy(landing: &Landing, curve: &Curve) -> (Measure, f32) {
    let stop_share = match landing.site {
        Site::Runway => curve::sample(curve, landing.stop_offset_m) / max(1.0, peak(curve)),
        Site::Pad(_) => 1.0,
    };
    let offset_m = landing.touchdown_offset_m;
    (Measure::Metres(offset_m), curve::sample(curve, offset_m) * stop_share)
}

/// The most points that a curve gives.
pub fn peak(curve: &Curve) -> f32 {
    curve.iter().fold(0.0, |most, &(_, points)| max(most, points))
}
