//! What the command prints.

use std::collections::BTreeMap;
use std::fmt::Write;

use serde_json::json;
use updraft_autopilot::StickKind;
use updraft_flight::{Flight, Line, Medal, ObjectiveKind};
use updraft_formats::task::Task;

use super::trial::{FIXES_PER_S, Trial};

/// The log shows the craft this often.
const LOG_INTERVAL_S: u32 = 2;

fn ending(flight: &Flight) -> &'static str {
    flight.outcome().map_or("The flight has no end", |outcome| outcome.ending.reason())
}

fn lines(flight: &Flight) -> &[Line] {
    flight.outcome().map_or(&[], |outcome| &outcome.lines)
}

fn score(flight: &Flight) -> u8 {
    flight.outcome().map_or(0, |outcome| outcome.score)
}

fn medal(flight: &Flight) -> Option<Medal> {
    flight.outcome()?.medal
}

fn medal_name(flight: &Flight) -> String {
    medal(flight).map_or("none", |medal| medal.name()).to_lowercase()
}

fn hundredths(number: f32) -> f64 {
    (f64::from(number) * 100.0).round() / 100.0
}

pub fn as_table(task: &Task, trial: &Trial) -> String {
    let flight = &trial.flight;
    let mut table = format!(
        "task: {}\nending: {}\ntime: {:.2} s\nlongest lull: {:.1} s\n",
        task.title,
        ending(flight),
        flight.time_s(),
        trial.longest_lull_s(),
    );
    let counts = [
        ("rings", flight.rings().count(), task.rings.len()),
        ("targets", flight.targets().count(), task.targets.len()),
        ("perches", flight.perches().count(), task.perches.len()),
        ("balloons", flight.popped().count(), flight.item_count(task, ObjectiveKind::Splitter)),
        ("formations", flight.formations_made(), task.formations.len()),
        ("secrets", flight.secrets().count(), task.secrets.len()),
    ];
    for (name, done, all) in counts.into_iter().filter(|count| count.2 > 0) {
        let _ = writeln!(table, "{name}: {done} of {all}");
    }
    let _ = writeln!(table, "digest: {:08x}\npoints:", flight.digest());
    for line in lines(flight) {
        let (label, why) = (line.label.to_lowercase(), line.shortfall.unwrap_or(""));
        let row = format!("  {label:<10}{:>3} of {:<4}{why}", line.points, line.most);
        let _ = writeln!(table, "{}", row.trim_end());
    }
    format!("{table}score: {}\nmedal: {}", score(flight), medal_name(flight))
}

pub fn as_json(task: &Task, trial: &Trial) -> String {
    let flight = &trial.flight;
    let points: serde_json::Map<_, _> = (lines(flight).iter())
        .map(|line| {
            let entry = json!({ "won": line.points, "most": line.most, "why": line.shortfall });
            (line.label.to_lowercase(), entry)
        })
        .collect();
    let report = json!({
        "task": task.title.as_str(),
        "ending": ending(flight),
        "time_s": hundredths(flight.time_s()),
        "longest_lull_s": hundredths(trial.longest_lull_s()),
        "rings_passed": flight.rings().count(),
        "rings": task.rings.len(),
        "targets_burst": flight.targets().count(),
        "targets": task.targets.len(),
        "perches_touched": flight.perches().count(),
        "balloons_popped": flight.popped().count(),
        "formations_made": flight.formations_made(),
        "secrets_found": flight.secrets().count(),
        "secrets": task.secrets.len(),
        "digest": format!("{:08x}", flight.digest()),
        "points": points,
        "score": score(flight),
        "medal": medal_name(flight),
    });
    report.to_string()
}

pub fn log(trial: &Trial) -> String {
    let mut log = String::from("  time   east  north height  above  speed  climb  fuel\n");
    let mut ticks = 0;
    for fix in &trial.fixes {
        ticks += u32::from(fix.event.is_none());
        if fix.event.is_some() || ticks % (LOG_INTERVAL_S * FIXES_PER_S) == 1 {
            let (at_m, velocity_mps) = (fix.position_m, fix.velocity_mps);
            let row = format!(
                "{:6.1} {:6.0} {:6.0} {:6.0} {:6.0} {:6.1} {:6.1} {:>5}  {}",
                fix.time_s,
                at_m.x,
                at_m.y,
                at_m.z,
                fix.above_ground_m,
                velocity_mps.length(),
                velocity_mps.z,
                fix.fuel.map_or(String::new(), |fuel| format!("{fuel:.2}")),
                fix.event.map_or(String::new(), |event| format!("{event:?}")),
            );
            let _ = writeln!(log, "{}", row.trim_end());
        }
    }
    log
}

/// Many sloppy flights with one kind of stick.
pub struct Survey {
    kind: StickKind,
    /// In rising order.
    scores: Vec<u8>,
    /// How many won at least bronze, silver and gold.
    medals: [usize; 3],
    /// The seeds that won nothing, by how they ended.
    failures: BTreeMap<&'static str, Vec<u32>>,
}

impl Survey {
    /// `flights` has each flight's seed, and must not be empty.
    pub fn of(kind: StickKind, flights: impl Iterator<Item = (u32, Flight)>) -> Self {
        let mut survey = Self { kind, scores: vec![], medals: [0; 3], failures: BTreeMap::new() };
        for (seed, flight) in flights {
            survey.scores.push(score(&flight));
            let least = [Medal::Bronze, Medal::Silver, Medal::Gold];
            for (count, least) in survey.medals.iter_mut().zip(least) {
                *count += usize::from(medal(&flight) >= Some(least));
            }
            if medal(&flight).is_none() {
                survey.failures.entry(ending(&flight)).or_default().push(seed);
            }
        }
        survey.scores.sort_unstable();
        survey
    }

    fn median(&self) -> u8 {
        self.scores[self.scores.len() / 2]
    }

    /// The measure of how easy a task is.
    fn mean(&self) -> f64 {
        let sum: f64 = self.scores.iter().copied().map(f64::from).sum();
        (10.0 * sum / self.scores.len() as f64).round() / 10.0
    }
}

pub fn surveys_as_table(task: &Task, surveys: &[Survey]) -> String {
    let mut table = format!("task: {}\nstick     flights bronze silver gold median", task.title);
    for survey in surveys {
        let (name, [bronze, silver, gold]) = (survey.kind.name(), survey.medals);
        let (flights, median) = (survey.scores.len(), survey.median());
        let _ = write!(table, "\n{name:<9}{flights:>8}{bronze:>7}{silver:>7}{gold:>5}{median:>7}");
        for (ending, seeds) in &survey.failures {
            let _ = write!(
                table,
                "\n  no medal in {}, first with seed {}: {ending}",
                seeds.len(),
                seeds[0]
            );
        }
    }
    table
}

pub fn surveys_as_json(task: &Task, surveys: &[Survey]) -> String {
    let entry = |survey: &Survey| {
        let [bronze, silver, gold] = survey.medals;
        let entry = json!({
            "flights": survey.scores.len(),
            "bronze": bronze,
            "silver": silver,
            "gold": gold,
            "median_score": survey.median(),
            "mean_score": survey.mean(),
            "failures": survey.failures,
        });
        (survey.kind.name().to_owned(), entry)
    };
    let sticks: serde_json::Map<_, _> = surveys.iter().map(entry).collect();
    json!({ "task": task.title.as_str(), "sticks": sticks }).to_string()
}
