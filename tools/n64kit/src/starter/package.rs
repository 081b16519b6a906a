//! The project that a command is run in.

use std::env;
use std::path::{Path, PathBuf};

use miette::{IntoDiagnostic, Result, WrapErr, bail, ensure, miette};
use n64kit::{Builder, Program, files};
use toml::{Table, Value};
use updraft_cartridge::Rom;
use updraft_runner::{Failure, Kind};
use updraft_setup::{Setup, Toolchain, process};

use super::{library, names};

/// A cargo package whose manifest has a `[package.metadata.n64]` table.
pub struct Package {
    folder: PathBuf,
    name: String,
    title: String,
    /// Whether it takes the `n64` crate from its own copy of the library.
    uses_copy: bool,
}

impl Package {
    /// The nearest one, from the current folder up.
    pub fn find() -> Result<Self> {
        let start = env::current_dir().into_diagnostic().wrap_err("the current folder is gone")?;
        for folder in start.ancestors() {
            let path = folder.join("Cargo.toml");
            if path.is_file() {
                let package = Self::parse(folder, &String::from_utf8_lossy(&files::read(&path)?));
                if let Some(it) =
                    package.wrap_err_with(|| format!("cannot use {}", path.display()))?
                {
                    return Ok(it);
                }
            }
        }
        bail!(
            help =
                "start one with `n64kit new DIR`, or name a finished ROM with `n64kit run --rom`",
            "{} is in no project: no Cargo.toml there or above has [package.metadata.n64]",
            start.display()
        )
    }

    fn parse(folder: &Path, manifest: &str) -> Result<Option<Self>> {
        let manifest = Value::from(manifest.parse::<Table>().into_diagnostic()?);
        let at = |keys: &[&str]| keys.iter().try_fold(&manifest, |table, key| table.get(key));
        let Some(settings) = at(&["package", "metadata", "n64"]) else { return Ok(None) };
        let name = at(&["package", "name"]).and_then(Value::as_str);
        let name = name.ok_or_else(|| miette!("the package has no name"))?;
        let mut title = names::title(name);
        for (key, value) in settings.as_table().into_iter().flatten() {
            ensure!(key == "title", "[package.metadata.n64] takes only `title`, and not `{key}`");
            let Some(chosen) = value.as_str().filter(|text| names::is_title(text)) else {
                bail!(
                    help = format!("use 1 to {} ASCII characters", Rom::MOST_TITLE_BYTES),
                    "a cartridge's header cannot hold the title {value}"
                );
            };
            title = chosen.into();
        }
        let source = at(&["dependencies", "n64", "path"]).and_then(Value::as_str);
        let uses_copy = source.is_some_and(|path| Path::new(path).starts_with(library::FOLDER));
        Ok(Some(Self { folder: folder.into(), name: name.into(), title, uses_copy }))
    }

    /// Where its manifest is.
    pub fn folder(&self) -> &Path {
        &self.folder
    }

    /// Builds a ROM of each of its programs, in its `dist` folder.
    pub fn build(&self, setup: &Setup) -> Result<Vec<(PathBuf, Rom)>, Failure> {
        let toolchain = setup.toolchain().map_err(Kind::BrokenSetup.of())?;
        let builder = self.builder(&toolchain).map_err(Kind::BadInput.of())?;
        let build = |program: &Program| {
            let rom = builder.rom(program, &self.title, &[])?;
            Ok((program.save(&rom, &self.folder.join("dist"))?, rom))
        };
        builder.programs(&["--package", &self.name])?.iter().map(build).collect()
    }

    /// The same, but gives only the program that is named after the package, or the only one.
    pub fn build_main(&self, setup: &Setup) -> Result<(PathBuf, Rom), Failure> {
        let built = self.build(setup)?;
        let is_alone = built.len() == 1;
        let is_main =
            |path: &Path| is_alone || path.file_stem().is_some_and(|it| *it == *self.name);
        built.into_iter().find(|(path, _)| is_main(path)).ok_or_else(|| {
            let help = "choose one of those in dist/ with `n64kit run --rom`";
            Kind::BadInput.of()(miette!(help = help, "no program is called {}", self.name))
        })
    }

    /// Runs a cargo command for the console.
    pub fn cargo(&self, setup: &Setup, name: &str, arguments: &[String]) -> Result<(), Failure> {
        let toolchain = setup.toolchain().map_err(Kind::BrokenSetup.of())?;
        let mut cargo = self.builder(&toolchain).map_err(Kind::BadInput.of())?.cargo(name);
        let ended = process::run(cargo.current_dir(&self.folder).args(arguments));
        Ok(ended.map_err(|_| miette!("`cargo {name}` failed"))?)
    }

    fn builder<'a>(&self, toolchain: &'a Toolchain) -> Result<Builder<'a>> {
        if self.uses_copy && !self.folder.join(library::FOLDER).exists() {
            eprintln!("Writing this n64kit's library to {}/", library::FOLDER);
            library::write(&self.folder)?;
        }
        // The package may be one of a workspace, and its owner may have moved the build folder.
        let mut cargo = toolchain.cargo();
        cargo.current_dir(&self.folder).args(["metadata", "--format-version=1", "--no-deps"]);
        let metadata: serde_json::Value =
            serde_json::from_str(&process::output(&mut cargo)?).into_diagnostic()?;
        let folder = |key| {
            metadata[key].as_str().map(Path::new).ok_or_else(|| miette!("cargo names no {key}"))
        };
        Builder::new(toolchain, folder("workspace_root")?, folder("target_directory")?)
    }
}
