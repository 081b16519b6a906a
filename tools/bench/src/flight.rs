//! The flights, and the ROM and the script that each is played with.

use std::fs;
use std::num::NonZeroU16;
use std::path::{Path, PathBuf};

use miette::{IntoDiagnostic, Result, WrapErr, ensure};
use updraft_baker::Library;
use updraft_baker::pack::Pack;
use updraft_baker::source::Source;
use updraft_baker::task::Flyable;
use updraft_cartridge::{Pak, Rom};
use updraft_formats::pack::{FIRST_TASK, Kind};

use crate::course::Course;
use crate::play::Play;

const FOLDER: &str = "tools/bench/flights";
/// The line of a view's script from which it is measured.
const START_LINE: &str = "\nmeasure timing\n";

/// Something to measure.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Flight {
    /// A script that seeks out a hard case.
    View(View),
    /// A task or a cannon level, from end to end.
    Course(Course),
}

/// A script in `tools/bench/flights/`, and where it is played.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct View {
    name: &'static str,
    script: &'static str,
    /// A task file there, which takes the first task's place.
    task: Option<&'static str>,
    pal: bool,
    /// The governor's level, if it is not the most.
    detail: Option<u8>,
}

impl View {
    /// Every view, the longest first.
    pub const ALL: [Self; 29] = [
        Self::new("first-flight", None),
        Self::new("title", None),
        Self::new("screens", None),
        Self::new("menus", None),
        Self::new("thermals", Some("thermals")),
        Self::new("village", Some("village")),
        Self::new("island", Some("island")),
        Self::new("smoke", Some("smoke")),
        Self::new("mountain", Some("mountain")),
        Self::new("bridge", Some("bridge")),
        Self::new("soaring", Some("soaring")),
        Self::new("shooting", Some("shooting")),
        Self::new("sirocco", Some("sirocco")),
        Self::new("frostholm", Some("frostholm")),
        Self::new("cinder", Some("cinder")),
        Self::new("range", None),
        Self::new("duel", None),
        Self::new("skyshot", None),
        Self::new("cockpit", Some("village")),
        Self::new("widescreen", Some("village")),
        Self::new("split-2", Some("split")),
        Self::new("split-4", Some("split")),
        Self { name: "split-4-pal", pal: true, ..Self::new("split-4", Some("split")) },
        Self::new("split-4-race", None),
        Self { name: "village-pal", pal: true, ..Self::VILLAGE },
        Self { name: "village-detail-3", detail: Some(3), ..Self::VILLAGE },
        Self { name: "village-detail-2", detail: Some(2), ..Self::VILLAGE },
        Self { name: "village-detail-1", detail: Some(1), ..Self::VILLAGE },
        Self { name: "village-detail-0", detail: Some(0), ..Self::VILLAGE },
    ];
    const VILLAGE: Self = Self::new("village", Some("village"));

    const fn new(name: &'static str, task: Option<&'static str>) -> Self {
        Self { name, script: name, task, pal: false, detail: None }
    }

    /// Whether it draws nothing in a way that other views do not.
    pub fn is_repetitive(&self) -> bool {
        let views = ["village", "island", "mountain", "bridge", "sirocco", "frostholm", "cinder"];
        views.contains(&self.script) || self.script == "title"
    }

    /// Its script's path, and its text with `start` where measuring begins.
    fn script(&self, root: &Path, start: &str) -> Result<(PathBuf, String)> {
        let path = root.join(FOLDER).join(self.script).with_extension("txt");
        let text = fs::read_to_string(&path).into_diagnostic();
        let text = text.wrap_err_with(|| format!("cannot read {}", path.display()))?;
        let text = text.replace("\r\n", "\n");
        ensure!(text.contains(START_LINE), "{} needs a line `measure timing`", path.display());
        let detail = self.detail.map(|level| format!("\ndetail {level}")).unwrap_or_default();
        Ok((path, text.replace(START_LINE, &format!("{detail}\n{start}\n"))))
    }
}

impl Flight {
    /// What the report and the command line call it.
    pub fn name(&self) -> String {
        match self {
            Self::View(view) => view.name.into(),
            Self::Course(course) => format!("course-{}", course.name),
        }
    }

    pub(crate) fn is_pal(&self) -> bool {
        matches!(self, Self::View(View { pal: true, .. }))
    }

    /// Whether frames just after a jump in time are left out, while the budget finds its level.
    pub(crate) fn settling_steps(&self) -> u32 {
        match self {
            Self::View(View { detail: None, .. }) => 0,
            Self::View(_) | Self::Course(_) => Course::SETTLING_STEPS,
        }
    }

    /// The ROM with this flight's task written over the first one, if it has a task of its own.
    pub(crate) fn rom(&self, root: &Path, release: &Rom) -> Result<Option<Rom>> {
        let Self::View(View { task: Some(task), .. }) = self else { return Ok(None) };
        let path = root.join(FOLDER).join(task).with_extension("toml");
        let task = Flyable::read(&Source::read(path)?, &Library::of_project(root)?)?.task;
        let is_social = task.class.is_social();
        let mut pack = Pack::parse(release.pack().unwrap_or_default())?;
        pack.put(Kind::Task, FIRST_TASK, task.to_bytes().into());
        let mut rom = release.with_pack(&pack.finish()?)?;
        if is_social {
            rom.set_other_paks(Pak::Rumble);
        }
        Ok(Some(rom))
    }

    /// A run that captures one frame in `every`, and times them all if it `is_timed`.
    pub(crate) fn play<'a>(
        &self,
        root: &Path,
        rom: &'a Rom,
        every: NonZeroU16,
        is_timed: bool,
    ) -> Result<Play<'a>> {
        let timing = if is_timed { "\nmeasure timing" } else { "" };
        let start = format!("measure commands every {every}{timing}");
        let (path, text) = match self {
            Self::View(view) => view.script(root, &start)?,
            Self::Course(course) => (self.name().into(), course.script(&start)),
        };
        Ok(Play { name: self.name(), path, text, rom, pal: self.is_pal() })
    }
}
