//! All the tasks, cannon levels and islands that one cartridge is to hold.
//!
//! Some are files, still to be baked, and the rest come baked from a ROM. A course finds its island
//! here, and a Skyshot level its task.

use std::collections::BTreeMap;
use std::path::{Path, PathBuf};

use miette::{IntoDiagnostic, Result, ensure, miette};
use toml::{Spanned, Table};
use updraft_formats::cannon::Level;
use updraft_formats::task::Task;

use crate::folders::toml_files;
use crate::island::Workshop;
use crate::pack::Pack;
use crate::sort::{Id, Sort};
use crate::source::{Source, plain};
use crate::task::Flyable;

/// The tasks, cannon levels and islands of a cartridge.
#[derive(Clone, Debug)]
pub struct Library {
    /// What makes its islands.
    pub workshop: Workshop,
    /// Each takes the place of anything baked that has its name.
    pub(crate) files: BTreeMap<Id, PathBuf>,
    pub(crate) baked: Pack,
}

impl Library {
    /// The files in the folders of the project at `root`.
    pub fn of_project(root: impl AsRef<Path>) -> Result<Self> {
        let root = root.as_ref();
        let mut library = Self::of_pack(Pack::default(), Workshop::of_project(root));
        for sort in Sort::ALL {
            for (_, path) in toml_files(&root.join(sort.folder())) {
                if let Some(other) = library.files.insert(Id::of_file(sort, &path)?, path.clone()) {
                    return Err(same_name(&path, &other));
                }
            }
        }
        Ok(library)
    }

    /// What a ROM's pack holds.
    pub fn of_pack(baked: Pack, workshop: Workshop) -> Self {
        Self { workshop, files: BTreeMap::new(), baked }
    }

    /// Takes in a file, in place of anything with its name. An island or a task that it names, and
    /// that is not here yet, is looked for beside it.
    pub fn add(&mut self, path: &Path) -> Result<Id> {
        self.add_all(&[path]).remove(0)
    }

    /// Like [`Library::add`], for files that may name each other. No two may have one name.
    pub fn add_all(&mut self, paths: &[impl AsRef<Path>]) -> Vec<Result<Id>> {
        let mut added = BTreeMap::<Id, &Path>::new();
        let mut add = |path| {
            let id = Id::of_file(Sort::of(&keys(path)?).unwrap_or(Sort::Task), path)?;
            let first = *added.entry(id.clone()).or_insert(path);
            let is_same = same_file::is_same_file(first, path).into_diagnostic()?;
            if is_same { Ok(id) } else { Err(same_name(path, first)) }
        };
        let ids = paths.iter().map(|path| add(path.as_ref())).collect();
        self.files.extend(added.iter().map(|(id, &path)| (id.clone(), path.to_owned())));
        added.values().for_each(|path| self.add_neighbours(path));
        ids
    }

    fn add_neighbours(&mut self, path: &Path) {
        for (sort, name) in named_in(path) {
            let mut beside = toml_files(path.parent().unwrap_or(path)).into_iter();
            // If this fails, the course says so when it is read.
            if self.find(sort, &name).is_none()
                && let Some((_, other)) = beside.find(|(stem, _)| plain(stem) == plain(&name))
                && keys(&other).ok().is_none_or(|keys| Sort::of(&keys) == Some(sort))
                && let Ok(id) = Id::of_file(sort, &other)
            {
                self.files.insert(id, other.clone());
                self.add_neighbours(&other);
            }
        }
    }

    /// Everything that is still a file.
    pub fn files(&self) -> impl Iterator<Item = (&Id, &Path)> {
        self.files.iter().map(|(id, path)| (id, path.as_path()))
    }

    /// Whether the ROM came with something of this name.
    pub fn is_baked(&self, id: &Id) -> bool {
        self.baked.get(id.sort.kind(), &id.name).is_some()
    }

    /// Everything of one sort, in order of name.
    pub fn all(&self, sort: Sort) -> Vec<Id> {
        let baked = self.baked.names(sort.kind()).map(|name| Id { sort, name: name.into() });
        let files = self.files.keys().filter(|id| id.sort == sort).cloned();
        let mut ids: Vec<_> = baked.chain(files).collect();
        ids.sort();
        ids.dedup();
        ids
    }

    /// What a person means by a name, whatever its letter case and accents.
    pub fn find(&self, sort: Sort, name: &str) -> Option<Id> {
        let alike = self.all(sort).into_iter().filter(|id| plain(&id.name) == plain(name));
        alike.min_by_key(|id| id.name != name)
    }

    /// Like [`Library::find`], with an error that lists the choices.
    pub fn require(&self, sort: Sort, name: &str) -> Result<Id> {
        self.find(sort, name).ok_or_else(|| {
            let names: Vec<_> = self.all(sort).into_iter().map(|id| id.name).collect();
            miette!("there is no {} {name}, only {}", sort.noun(), names.join(", "))
        })
    }

    /// A task, read and checked if it is a file.
    pub fn task(&self, id: &Id) -> Result<Flyable> {
        if let Some(path) = self.files.get(id) {
            return Flyable::read(&Source::read(path)?, self);
        }
        let task = Task::parse(self.baked_bytes(id)?).into_diagnostic()?;
        let ground = self.ground(&Id { sort: Sort::Island, name: task.island.to_string() })?;
        Ok(Flyable { task, ground })
    }

    /// As much of an island as a flight needs.
    pub fn ground(&self, id: &Id) -> Result<Vec<u8>> {
        match self.files.get(id) {
            Some(recipe) => self.workshop.bake_ground(recipe),
            None => self.baked_bytes(id).map(Vec::from),
        }
    }

    /// The island that a course names.
    pub(crate) fn island(&self, source: &Source, name: &Spanned<String>) -> Result<Id> {
        let islands = self.all(Sort::Island);
        let choices: Vec<_> = islands.iter().map(|id| (id.name.as_str(), id)).collect();
        let chosen = || source.choice("island", name, &choices).cloned();
        self.find(Sort::Island, name.get_ref()).map_or_else(chosen, Ok)
    }

    /// The courses that are set on an island, or that lead to a task.
    pub(crate) fn dependents(&self, of: &Id) -> Vec<Id> {
        let names = |id: &Id| match (self.files.get(id), self.baked_bytes(id)) {
            (Some(path), _) => named_in(path),
            (None, Ok(bytes)) if id.sort == Sort::Task => {
                Vec::from_iter(Task::parse(bytes).map(|it| (Sort::Island, it.island.to_string())))
            }
            (None, bytes) => (bytes.iter().flat_map(|bytes| Level::parse(bytes)))
                .flat_map(|it| [(Sort::Island, it.island), (Sort::Task, it.task)])
                .map(|(sort, name)| (sort, name.to_string()))
                .collect(),
        };
        let means = |(sort, name): &(Sort, String)| self.find(*sort, name).as_ref() == Some(of);
        let courses = [Sort::Task, Sort::Level].into_iter().flat_map(|sort| self.all(sort));
        courses.filter(|id| names(id).iter().any(means)).collect()
    }

    pub(crate) fn baked_bytes(&self, id: &Id) -> Result<&[u8]> {
        let bytes = self.baked.get(id.sort.kind(), &id.name);
        bytes.ok_or_else(|| miette!("the ROM has no {} {}", id.sort.noun(), id.name))
    }
}

fn keys(path: &Path) -> Result<Table> {
    let is_rom =
        |it: &std::ffi::OsStr| ["z64", "v64", "n64"].iter().any(|rom| it.eq_ignore_ascii_case(rom));
    ensure!(
        !path.extension().is_some_and(is_rom),
        help = "name a ROM with --rom",
        "{} is a ROM, and not a task, a cannon level or an island",
        path.display()
    );
    Source::read(path)?.parse()
}

/// The island and the task that a course's file names, as they are written.
fn named_in(path: &Path) -> Vec<(Sort, String)> {
    let keys = keys(path).unwrap_or_default();
    let named = |(sort, key)| Some((sort, keys.get(key)?.as_str()?.to_owned()));
    [(Sort::Island, "island"), (Sort::Task, "task")].into_iter().filter_map(named).collect()
}

fn same_name(path: &Path, other: &Path) -> miette::Report {
    let (path, other) = (path.display(), other.display());
    miette!("{path} and {other} would have one name in the game: rename one")
}
