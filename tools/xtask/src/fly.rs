//! `cargo xtask fly`: the autopilot flies a task on the host.

use std::fmt::Write;
use std::fs;
use std::path::{Path, PathBuf};

use clap::{Args, ValueEnum, value_parser};
use miette::{Result, miette};
use serde_json::json;
use updraft_baker::source::Source;
use updraft_baker::task::Flyable;
use updraft_formats::task::Task;
use updraft_game::autopilot::Autopilot;
use updraft_game::flight::{Flight, Outcome};
use updraft_game::input::Stick;
use updraft_game::terrain::Terrain;
use updraft_sim::gyro::Weight;

use crate::workspace;

#[derive(Args)]
pub struct Arguments {
    /// A task file, or the name of one in tasks/
    task: PathBuf,
    /// Who flies
    #[arg(long, value_name = "NAME", default_value = "medium", ignore_case = true)]
    pilot: Pilot,
    /// How many counts the stick reaches from its centre; a worn one manages about 60
    #[arg(long, value_name = "N", default_value_t = 85, value_parser = value_parser!(i8).range(1..))]
    stick_range: i8,
    /// Prints one JSON object instead of a table
    #[arg(long)]
    json: bool,
}

#[derive(Clone, Copy, ValueEnum)]
enum Pilot {
    Light,
    Medium,
    Heavy,
}

/// Succeeds whenever the task could be flown, whatever the score.
pub fn run(arguments: &Arguments) -> Result<()> {
    let flyable = Flyable::read(&Source::read(find(&arguments.task)?)?, islands())?;
    let weight = match arguments.pilot {
        Pilot::Light => Weight::Light,
        Pilot::Medium => Weight::Medium,
        Pilot::Heavy => Weight::Heavy,
    };
    let task = &flyable.task;
    let (outcome, digest) = fly(task, &flyable.terrain()?, weight, arguments.stick_range);
    let report = if arguments.json { as_json } else { as_table };
    println!("{}", report(task, &outcome, digest));
    Ok(())
}

/// The folder of island recipes.
pub fn islands() -> PathBuf {
    workspace::root().join("assets/islands")
}

/// The file that a path or a task's name stands for.
fn find(task: &Path) -> Result<PathBuf> {
    if task.is_file() || task.components().count() > 1 {
        return Ok(task.to_owned());
    }
    let entries = fs::read_dir(workspace::root().join("tasks")).into_iter().flatten().flatten();
    let mut names = Vec::new();
    for path in entries.map(|entry| entry.path()) {
        if let (Some(name), Some(file)) = (path.file_stem(), path.file_name())
            && path.extension().is_some_and(|extension| extension == "toml")
        {
            if name.eq_ignore_ascii_case(task) || file.eq_ignore_ascii_case(task) {
                return Ok(path);
            }
            names.push(name.display().to_string());
        }
    }
    names.sort();
    Err(miette!("there is no task {}: give a path, or one of {}", task.display(), names.join(", ")))
}

fn fly(task: &Task, terrain: &Terrain, weight: Weight, stick_range: i8) -> (Outcome, u32) {
    let mut stick = Stick::default();
    let mut autopilot = Autopilot::new(&stick);
    let mut flight = Flight::with_weight(task, terrain, weight);
    // The first press of A starts the clock, so the task's time limit ends this.
    loop {
        let mut pad = autopilot.pad(&flight, task, terrain);
        pad.stick_x = pad.stick_x.clamp(-stick_range, stick_range);
        pad.stick_y = pad.stick_y.clamp(-stick_range, stick_range);
        flight.step(stick.controls(pad), task, terrain);
        if let Some(outcome) = flight.outcome() {
            return (outcome.clone(), flight.digest());
        }
    }
}

fn medal(outcome: &Outcome) -> String {
    outcome.medal.map_or("none", |medal| medal.name()).to_lowercase()
}

fn as_table(task: &Task, outcome: &Outcome, digest: u32) -> String {
    let mut sheet = String::new();
    for line in &outcome.lines {
        let (label, why) = (line.label.to_lowercase(), line.shortfall.unwrap_or(""));
        let row = format!("  {label:<9}{:>4} of {:<4}{why}", line.points, line.most);
        let _ = writeln!(sheet, "{}", row.trim_end());
    }
    format!(
        "task: {}\nending: {}\ntime: {:.2} s\nrings: {} of {}\ndigest: {digest:08x}\n\
         points:\n{sheet}score: {}\nmedal: {}",
        task.title,
        outcome.ending.reason(),
        outcome.time_s,
        outcome.rings_passed,
        task.rings.len(),
        outcome.score,
        medal(outcome),
    )
}

fn as_json(task: &Task, outcome: &Outcome, digest: u32) -> String {
    let points: serde_json::Map<_, _> = (outcome.lines.iter())
        .map(|line| {
            let entry = json!({ "won": line.points, "most": line.most, "why": line.shortfall });
            (line.label.to_lowercase(), entry)
        })
        .collect();
    let report = json!({
        "task": task.title.as_str(),
        "ending": outcome.ending.reason(),
        "time_s": (f64::from(outcome.time_s) * 100.0).round() / 100.0,
        "rings_passed": outcome.rings_passed,
        "rings": task.rings.len(),
        "digest": format!("{digest:08x}"),
        "points": points,
        "score": outcome.score,
        "medal": medal(outcome),
    });
    report.to_string()
}
