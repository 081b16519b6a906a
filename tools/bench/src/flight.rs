//! The flights, and the ROM and the scripts that each is played with.

use std::fs;
use std::num::NonZeroU16;
use std::path::Path;
use std::str::FromStr;

use miette::{IntoDiagnostic, Result, WrapErr, ensure};
use updraft_baker::Library;
use updraft_baker::pack::Pack;
use updraft_baker::source::Source;
use updraft_baker::task::Flyable;
use updraft_cartridge::Rom;
use updraft_formats::pack::{FIRST_TASK, Kind};

use crate::play::Play;

const FOLDER: &str = "tools/bench/flights";
/// The line of a flight's script from which it is measured.
const START_LINE: &str = "\nmeasure timing\n";

/// A script in `tools/bench/flights/`, and where it is played.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Flight {
    pub(crate) name: &'static str,
    script: &'static str,
    /// A task file there, which takes the first task's place.
    task: Option<&'static str>,
    pub(crate) pal: bool,
}

impl Flight {
    /// Every flight, the longest first.
    pub const ALL: [Self; 21] = [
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
        Self { name: "village-pal", pal: true, ..Self::new("village", Some("village")) },
    ];

    const fn new(name: &'static str, task: Option<&'static str>) -> Self {
        Self { name, script: name, task, pal: false }
    }

    /// Whether it draws nothing in a way that other flights do not.
    pub fn is_repetitive(&self) -> bool {
        let views = ["village", "island", "mountain", "bridge", "sirocco", "frostholm", "cinder"];
        views.contains(&self.script) || self.script == "title"
    }

    /// The release ROM, with this flight's task written over the first one.
    pub(crate) fn rom(&self, root: &Path, release: &Rom) -> Result<Rom> {
        let Some(task) = self.task else { return Ok(release.clone()) };
        let path = root.join(FOLDER).join(task).with_extension("toml");
        let task = Flyable::read(&Source::read(path)?, &Library::of_project(root)?)?.task;
        let mut pack = Pack::parse(release.pack().unwrap_or_default())?;
        pack.put(Kind::Task, FIRST_TASK, task.to_bytes().into());
        Ok(release.with_pack(&pack.finish()?)?)
    }

    pub(crate) fn timed<'a>(&self, root: &Path, rom: &'a Rom) -> Result<Play<'a>> {
        self.play(root, rom, "timing", START_LINE)
    }

    pub(crate) fn captured<'a>(
        &self,
        root: &Path,
        rom: &'a Rom,
        every: NonZeroU16,
    ) -> Result<Play<'a>> {
        self.play(root, rom, "commands", &format!("\nmeasure commands every {every}\n"))
    }

    fn play<'a>(&self, root: &Path, rom: &'a Rom, purpose: &str, start: &str) -> Result<Play<'a>> {
        let path = root.join(FOLDER).join(self.script).with_extension("txt");
        let text = fs::read_to_string(&path).into_diagnostic();
        let text = text.wrap_err_with(|| format!("cannot read {}", path.display()))?;
        let text = text.replace("\r\n", "\n");
        ensure!(text.contains(START_LINE), "{} needs a line `measure timing`", path.display());
        let name = format!("{}-{purpose}", self.name);
        Ok(Play { name, path, text: text.replace(START_LINE, start), rom, pal: self.pal })
    }
}

impl FromStr for Flight {
    type Err = String;

    fn from_str(name: &str) -> Result<Self, String> {
        let names = || format!("the flights are {}", Self::ALL.map(|it| it.name).join(", "));
        Self::ALL.into_iter().find(|flight| flight.name == name).ok_or_else(names)
    }
}
