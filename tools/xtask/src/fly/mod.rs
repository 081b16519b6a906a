//! `cargo xtask fly`: the autopilot flies a task on the host.

mod map;
mod report;
mod trial;

use std::fs;
use std::io::{self, Write};
use std::path::{Path, PathBuf};

use clap::builder::{PossibleValuesParser, TypedValueParser};
use clap::{Args, value_parser};
use miette::{IntoDiagnostic, Result, miette};
use updraft_autopilot::StickKind;
use updraft_baker::source::Source;
use updraft_baker::task::Flyable;
use updraft_craft::Pilot;
use updraft_math::Vec2;
use updraft_sim::craft::Weight;

use self::trial::{Hand, Trial};
use crate::workspace;

const WEIGHTS: [&str; 3] = ["light", "medium", "heavy"];

#[derive(Args)]
pub struct Arguments {
    /// A task file, or the name of one in tasks/
    task: PathBuf,
    /// Who flies: light, medium or heavy, or a pilot's name [default: medium; with --seeds, each in turn]
    #[arg(long, value_name = "NAME", value_parser = weight)]
    pilot: Option<Weight>,
    /// How many counts the stick reaches from its centre; a worn one manages about 60
    #[arg(long, value_name = "N", default_value_t = 85, value_parser = value_parser!(i8).range(1..))]
    stick_range: i8,
    /// Flies 250 ms late with 10% of noise on the stick, as a person might
    #[arg(long)]
    sloppy: bool,
    /// What the sloppy pilot steers with [default: analogue; with --seeds, each in turn]
    #[arg(long, value_name = "KIND", requires = "sloppy", ignore_case = true, value_parser = stick_kinds())]
    stick: Option<StickKind>,
    /// Chooses the sloppy pilot's noise
    #[arg(long, value_name = "N", requires = "sloppy", default_value_t = 0)]
    seed: u32,
    /// Flies this many seeds from --seed on, and counts the medals
    #[arg(long, value_name = "COUNT", requires = "sloppy", conflicts_with_all = ["log", "map"],
          value_parser = value_parser!(u32).range(1..=100_000))]
    seeds: Option<u32>,
    /// Prints each event as it happens, and the craft's state every few seconds
    #[arg(long, conflicts_with = "json")]
    log: bool,
    /// Draws the island, the task and the flight into a PNG file
    #[arg(long, value_name = "FILE")]
    map: Option<PathBuf>,
    /// Prints the height of the task's island at each place, instead of flying
    #[arg(long, value_name = "EAST,NORTH", num_args = 1.., allow_hyphen_values = true, value_parser = place)]
    ground: Vec<Vec2>,
    /// Prints one JSON object instead of a table
    #[arg(long)]
    json: bool,
}

fn weight(name: &str) -> Result<Weight, String> {
    let pilots = Pilot::ALL.map(|pilot| (pilot.name(), pilot.weight()));
    let choices: Vec<_> = WEIGHTS.into_iter().zip(Weight::ALL).chain(pilots).collect();
    let chosen = choices.iter().find(|choice| choice.0.eq_ignore_ascii_case(name));
    chosen.map(|choice| choice.1).ok_or_else(|| {
        let names: Vec<_> = choices.iter().map(|choice| choice.0).collect();
        format!("choose one of {}", names.join(", "))
    })
}

fn place(text: &str) -> Result<Vec2, &'static str> {
    let number = |text: &str| text.trim().parse().ok().filter(|it: &f32| it.is_finite());
    let place = |(east, north)| Some(Vec2::new(number(east)?, number(north)?));
    text.split_once(',').and_then(place).ok_or("write a place in metres, as in -300,1150")
}

fn stick_kinds() -> impl TypedValueParser<Value = StickKind> {
    PossibleValuesParser::new(StickKind::ALL.map(StickKind::name)).map(|name| {
        let kind = StickKind::ALL.into_iter().find(|kind| kind.name().eq_ignore_ascii_case(&name));
        kind.unwrap_or_default()
    })
}

/// Succeeds whenever the task could be flown, whatever the score.
pub fn run(arguments: &Arguments) -> Result<()> {
    // A log is long, and `head` may close the pipe before its end.
    match writeln!(io::stdout(), "{}", report(arguments)?) {
        Err(cause) if cause.kind() != io::ErrorKind::BrokenPipe => Err(cause).into_diagnostic(),
        _ => Ok(()),
    }
}

fn report(arguments: &Arguments) -> Result<String> {
    let flyable = Flyable::read(&Source::read(find(&arguments.task)?)?, islands())?;
    let (task, terrain) = (&flyable.task, &flyable.terrain()?);
    if !arguments.ground.is_empty() {
        let point = |at: &Vec2| format!("[{}, {}, {:.0}]", at.x, at.y, terrain.height_m(*at));
        return Ok(arguments.ground.iter().map(point).collect::<Vec<_>>().join("\n"));
    }
    let fly = |weight, hand| Trial::fly(task, terrain, weight, hand, arguments.stick_range);
    if let Some(count) = arguments.seeds {
        let kinds = arguments.stick.map_or(StickKind::ALL.into(), |kind| vec![kind]);
        let survey = |kind| {
            let trials = (0..count).zip(Weight::ALL.into_iter().cycle()).map(|(index, weight)| {
                let seed = arguments.seed.wrapping_add(index);
                (seed, fly(arguments.pilot.unwrap_or(weight), Hand::Sloppy(kind, seed)).flight)
            });
            report::Survey::of(kind, trials)
        };
        let surveys: Vec<_> = kinds.into_iter().map(survey).collect();
        let report =
            if arguments.json { report::surveys_as_json } else { report::surveys_as_table };
        return Ok(report(task, &surveys));
    }
    let sloppy = Hand::Sloppy(arguments.stick.unwrap_or_default(), arguments.seed);
    let hand = if arguments.sloppy { sloppy } else { Hand::Steady };
    let trial = fly(arguments.pilot.unwrap_or_default(), hand);
    if let Some(path) = &arguments.map {
        map::draw(task, terrain, &trial, path)?;
    }
    let log = if arguments.log { report::log(&trial) } else { String::new() };
    let report = if arguments.json { report::as_json } else { report::as_table };
    Ok(log + &report(task, &trial))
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
