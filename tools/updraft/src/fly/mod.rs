//! `fly`: the autopilot flies a task on the host.

mod map;
mod report;
mod trial;

use std::path::PathBuf;

use clap::builder::{PossibleValuesParser, TypedValueParser};
use clap::{Args, value_parser};
use miette::Result;
use updraft_autopilot::StickKind;
use updraft_baker::task::Flyable;
use updraft_baker::{Library, Sort};
use updraft_craft::Pilot;
use updraft_math::Vec2;
use updraft_sim::craft::Weight;

use self::trial::{Hand, Trial};
use crate::{named, place, say};

/// Nothing is built this high.
const SKY_M: f32 = 2500.0;
const WEIGHTS: [&str; 3] = ["light", "medium", "heavy"];

/// The options of `fly`.
#[derive(Args)]
pub struct Arguments {
    /// A task file, or the name of one of the game's own
    task: PathBuf,
    /// Who flies: light, medium or heavy, or a pilot's name [default: medium; with --seeds, each in turn]
    #[arg(long, value_name = "NAME", value_parser = weight)]
    pilot: Option<Weight>,
    /// How many counts the stick reaches from its centre; a worn one manages about 60
    #[arg(long, value_name = "N", default_value_t = 85, value_parser = value_parser!(i8).range(1..))]
    stick_range: i8,
    /// Flies 250 ms late with 10% of noise on the stick, as a person might
    #[arg(long, group = "person")]
    sloppy: bool,
    /// Flies as a newcomer, who does only what the screen says, half a second late
    #[arg(long, group = "person")]
    novice: bool,
    /// What the sloppy pilot or the novice steers with [default: analogue; with --seeds, each in turn]
    #[arg(long, value_name = "KIND", requires = "person", ignore_case = true, value_parser = stick_kinds())]
    stick: Option<StickKind>,
    /// Chooses their noise
    #[arg(long, value_name = "N", requires = "person", default_value_t = 0)]
    seed: u32,
    /// Flies this many seeds from --seed on, and counts the medals
    #[arg(long, value_name = "COUNT", requires = "person", conflicts_with_all = ["log", "map"],
          value_parser = value_parser!(u32).range(1..=100_000))]
    seeds: Option<u32>,
    /// Prints each event as it happens, and the craft's state every few seconds
    #[arg(long, conflicts_with = "json")]
    log: bool,
    /// Draws the island, the task and the flight into a PNG file
    #[arg(long, value_name = "FILE")]
    map: Option<PathBuf>,
    /// Prints the height of the task's island at each place, and of any roof there, instead of flying
    #[arg(long, value_name = "EAST,NORTH", num_args = 1.., allow_hyphen_values = true, value_parser = place::parse)]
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

fn stick_kinds() -> impl TypedValueParser<Value = StickKind> {
    PossibleValuesParser::new(StickKind::ALL.map(StickKind::name)).map(|name| {
        let kind = StickKind::ALL.into_iter().find(|kind| kind.name().eq_ignore_ascii_case(&name));
        kind.unwrap_or_default()
    })
}

/// Succeeds whenever the task could be flown, whatever the score.
pub fn run(arguments: &Arguments, mut library: Library) -> Result<()> {
    let id = named::find(&mut library, Sort::Task, &arguments.task)?;
    say(report(arguments, &library.task(&id)?)?)
}

fn report(arguments: &Arguments, flyable: &Flyable) -> Result<String> {
    let (task, terrain) = (&flyable.task, &flyable.terrain()?);
    if !arguments.ground.is_empty() {
        let point = |at: &Vec2| {
            let top = terrain.space().below(at.extend(SKY_M));
            let roof =
                top.obstacle.is_solid().then(|| format!(" under a roof at {:.1}", top.place_m.z));
            let under_m = (1..=u16::MAX).map(f32::from).take_while(|&it| it < top.place_m.z);
            let open_m: Vec<_> =
                under_m.filter(|&it| terrain.hollow(at.extend(it)).is_some()).collect();
            let cave = open_m.first().zip(open_m.last());
            let cave =
                cave.map(|(floor_m, roof_m)| format!(" over a cave from {floor_m} to {roof_m}"));
            format!(
                "[{}, {}, {:.0}]{}{}",
                at.x,
                at.y,
                terrain.height_m(*at),
                roof.unwrap_or_default(),
                cave.unwrap_or_default()
            )
        };
        return Ok(arguments.ground.iter().map(point).collect::<Vec<_>>().join("\n"));
    }
    let fly = |weight, hand| Trial::fly(task, terrain, weight, hand, arguments.stick_range);
    let person = if arguments.novice { Hand::Novice } else { Hand::Sloppy };
    if let Some(count) = arguments.seeds {
        let kinds = arguments.stick.map_or(StickKind::ALL.into(), |kind| vec![kind]);
        let survey = |kind| {
            let trials = (0..count).zip(Weight::ALL.into_iter().cycle()).map(|(index, weight)| {
                let seed = arguments.seed.wrapping_add(index);
                (seed, fly(arguments.pilot.unwrap_or(weight), person(kind, seed)).flight)
            });
            report::Survey::of(kind, trials)
        };
        let surveys: Vec<_> = kinds.into_iter().map(survey).collect();
        let report =
            if arguments.json { report::surveys_as_json } else { report::surveys_as_table };
        return Ok(report(task, &surveys));
    }
    let person = person(arguments.stick.unwrap_or_default(), arguments.seed);
    let hand = if arguments.sloppy || arguments.novice { person } else { Hand::Steady };
    let trial = fly(arguments.pilot.unwrap_or_default(), hand);
    if let Some(path) = &arguments.map {
        map::draw(task, terrain, &trial, path)?;
    }
    let log = if arguments.log { report::log(&trial) } else { String::new() };
    let report = if arguments.json { report::as_json } else { report::as_table };
    Ok(log + &report(task, &trial))
}
