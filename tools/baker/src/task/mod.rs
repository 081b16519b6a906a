//! Task files, which `docs/tasks.md` describes.

pub(crate) mod fields;
pub(crate) mod file;
mod pads;
mod playthings;
mod rings;
mod scoring;
mod start;
mod things;
mod weather;

use miette::{IntoDiagnostic, Result};
use toml::Spanned;
use updraft_craft::Spec;
use updraft_formats::task::{Class, CraftKind, DEFAULT_TIME_LIMIT_S, Light, Sky, Task};
use updraft_island::Island;
use updraft_world::terrain::Terrain;

use self::fields::{each, named, or, plain, text};
use self::file::File;
use crate::library::Library;
use crate::source::Source;
use crate::value::Whole;

// The first of each is the default.
const CLASSES: [(&str, Class); 8] = [
    ("own", Class::Own),
    ("beginner", Class::Beginner),
    ("a", Class::A),
    ("b", Class::B),
    ("pilot", Class::Pilot),
    ("free", Class::Free),
    ("practice", Class::Practice),
    ("none", Class::None),
];
const LIGHTS: [(&str, Light); 3] =
    [("day", Light::Day), ("dusk", Light::Dusk), ("night", Light::Night)];
const SKIES: [(&str, Sky); Sky::ALL.len()] = [
    ("clear", Sky::Clear),
    ("overcast", Sky::Overcast),
    ("rain", Sky::Rain),
    ("snow", Sky::Snow),
    ("mist", Sky::Mist),
];
const CEILINGS: [(&str, bool); 2] = [("hold", false), ("push-down", true)];
const RING_ORDERS: [(&str, bool); 2] = [("listed", false), ("any", true)];
const LANDINGS: [(&str, bool); 2] = [("pad", false), ("any", true)];

/// A checked task, with as much of its island as a flight needs.
#[derive(Clone, Debug)]
pub struct Flyable {
    /// The task.
    pub task: Task,
    pub(crate) ground: Vec<u8>,
}

impl Flyable {
    /// Reads a task file, whose island is one of `library`'s.
    pub fn read(source: &Source, library: &Library) -> Result<Self> {
        let file: File = source.parse()?;
        let island = library.island(source, &file.island)?;
        let name = island.name.clone();
        let mut task = rules(source, &file, Spanned::new(file.island.span(), name))?;
        refuse_what_has_no_effect(source, &file, &task)?;
        let ground = library.ground(&island)?;
        furnish(source, &file, &mut task, &terrain_of(&ground)?)?;
        task.scoring = scoring::read(source, &file, &task)?;
        Ok(Self { task, ground })
    }

    /// The island's land and runway.
    pub fn terrain(&self) -> Result<Terrain<'_>> {
        terrain_of(&self.ground)
    }
}

/// As much of the task as does not depend on its island.
fn rules(source: &Source, file: &File, island: Spanned<String>) -> Result<Task> {
    Ok(Task {
        title: text(source, "title", &file.title)?,
        briefing: text(source, "briefing", &file.briefing)?,
        island: text(source, "island", &island)?,
        craft: named(
            source,
            "craft",
            &file.craft,
            &CraftKind::ALL.map(|kind| (Spec::of(kind).word, kind)),
        )?,
        class: named(source, "class", &file.class, &CLASSES)?,
        order: file.order.map_or(0, |order| order.0),
        light: named(source, "light", &file.light, &LIGHTS)?,
        sky: named(source, "weather", &file.weather, &SKIES)?,
        fuel: or(plain(&file.fuel), 1.0),
        ceiling_pushes_down: named(source, "ceiling", &file.ceiling, &CEILINGS)?,
        time_limit_s: or(plain(&file.time_limit_s), DEFAULT_TIME_LIMIT_S),
        rings_in_any_order: named(source, "ring_order", &file.ring_order, &RING_ORDERS)?,
        ring_quota: quota(source, "ring", &file.ring_quota, file.ring.len())?,
        target_quota: quota(source, "target", &file.target_quota, file.target.len())?,
        lands_on_runway: named(source, "landing", &file.landing, &LANDINGS)? || file.pad.is_empty(),
        ..Task::default()
    })
}

fn quota(
    source: &Source,
    name: &str,
    written: &Option<Spanned<Whole<1, 255>>>,
    count: usize,
) -> Result<u8> {
    let Some(written) = written else { return Ok(0) };
    let quota = written.get_ref().0;
    if usize::from(quota) > count {
        let message = format!("the quota is {quota} {name}s, but there are {count} [[{name}]]");
        return Err(source.error(written.span(), message));
    }
    Ok(quota)
}

/// A key that the flight would ignore is more likely a mistake than not.
fn refuse_what_has_no_effect(source: &Source, file: &File, task: &Task) -> Result<()> {
    let spec = Spec::of(task.craft);
    let no_engine = &*format!("a {} has no engine", spec.word);
    let no_legs = &*format!("a {} cannot hover or perch, as this needs", spec.word);
    let no_ceiling = &*format!("a {}'s thrust only fades at its ceiling", spec.word);
    let raised = file.pad.iter().find_map(|pad| pad.get_ref().height_m.as_ref());
    let cases = [
        (!spec.gear.perches(), file.perch.first().map(Spanned::span), no_legs),
        (!spec.gear.perches(), file.splitter.first().map(Spanned::span), no_legs),
        (!spec.gear.perches(), file.ball.as_ref().map(Spanned::span), no_legs),
        (!spec.gear.perches(), raised.map(Spanned::span), no_legs),
        (spec.drive.hovers(), file.ceiling.as_ref().map(Spanned::span), no_ceiling),
        (
            !task.is_scored(),
            (file.perch.first().map(Spanned::span))
                .or(file.splitter.first().map(Spanned::span))
                .or(file.ball.as_ref().map(Spanned::span))
                .or(raised.map(Spanned::span)),
            "free flight is flown in any craft, and only one that hovers could use this",
        ),
        (!spec.drive.has_fuel(), file.fuel.as_ref().map(Spanned::span), no_engine),
        (!spec.drive.has_fuel(), file.ceiling.as_ref().map(Spanned::span), no_engine),
        (!spec.drive.has_fuel(), file.fuel_zone.first().map(Spanned::span), no_engine),
        (
            !spec.tool.takes_photos(),
            file.photo.first().map(Spanned::span),
            "only the glider has a camera",
        ),
        (
            !task.is_scored(),
            file.time_limit_s.as_ref().map(Spanned::span),
            "free flight has no time limit",
        ),
        (
            file.pad.is_empty(),
            file.landing.as_ref().map(Spanned::span),
            "`landing` needs a [[pad]]: without one, a flight lands on the runway",
        ),
        (
            !task.rings_in_any_order,
            file.ring_quota.as_ref().map(Spanned::span),
            "`ring_quota` needs `ring_order = \"any\"`",
        ),
    ];
    let mistake = cases.into_iter().find_map(|(applies, span, why)| {
        span.filter(|_| applies).map(|span| source.error(span, why))
    });
    mistake.map_or(Ok(()), Err)
}

/// Adds all that has a place on the island.
fn furnish(source: &Source, file: &File, task: &mut Task, terrain: &Terrain) -> Result<()> {
    task.weather = weather::read(source, file, terrain)?;
    task.pads = each(source, "pads", &file.pad, |it| {
        pads::read(source, it, Spec::of(task.craft), terrain)
    })?;
    task.start = start::read(source, file, task, terrain)?;
    rings::read(source, file, task, terrain)?;
    task.targets = each(source, "targets", &file.target, |it| {
        things::target(source, it, task.craft, terrain)
    })?;
    task.subjects = each(source, "photo subjects", &file.photo, |it| {
        things::subject(source, it.get_ref(), terrain)
    })?;
    playthings::read(source, file, task, terrain)?;
    task.fuel_zones = each(source, "refuelling zones", &file.fuel_zone, |it| {
        things::fuel_zone(source, it.get_ref(), terrain)
    })?;
    task.secrets =
        each(source, "secrets", &file.secret, |it| things::secret(source, it.get_ref(), terrain))?;
    task.hints = each(source, "hints", &file.hint, |it| things::hint(source, it))?;
    let mut after = 0;
    task.route = each(source, "waypoints", &file.waypoint, |it| {
        things::waypoint(source, it.get_ref(), after, task, terrain).inspect(|it| after = it.after)
    })?;
    Ok(())
}

/// The terrain of what [`Library::ground`] gives.
pub fn terrain_of(ground: &[u8]) -> Result<Terrain<'_>> {
    Island::parse(ground).map(Terrain::new).into_diagnostic()
}
