//! A script's text and commands, and errors that point into it.

use std::fmt::Display;
use std::fs;
use std::path::{Path, PathBuf};

use miette::{IntoDiagnostic, LabeledSpan, MietteDiagnostic, NamedSource, Report, Result, WrapErr};

use crate::grammar::{self, Command};

/// A line of a script, counted from 0.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Line(pub usize);

/// A parsed script.
pub struct Script {
    path: PathBuf,
    text: String,
    pub(crate) commands: Vec<(Line, Command)>,
}

impl Script {
    /// Reads and parses a file.
    pub fn load(path: &Path) -> Result<Self> {
        let text = fs::read_to_string(path).into_diagnostic();
        Self::parse(path, text.wrap_err_with(|| format!("cannot read {}", path.display()))?)
    }

    /// Parses `text`, which errors will call `path`.
    pub fn parse(path: &Path, text: String) -> Result<Self> {
        let mut script = Self { path: path.into(), text, commands: Vec::new() };
        for (index, line) in script.text.lines().enumerate() {
            let command =
                grammar::parse(line).map_err(|why| script.error(Line(index), why, None))?;
            script.commands.extend(command.map(|command| (Line(index), command)));
        }
        miette::ensure!(!script.commands.is_empty(), "{} has no commands", path.display());
        Ok(script)
    }

    /// Where the script's golden pictures are kept.
    pub(crate) fn golden_folder(&self) -> PathBuf {
        self.path.with_file_name("golden")
    }

    /// An error that shows `line`.
    pub(crate) fn error(&self, line: Line, message: impl Display, help: Option<String>) -> Report {
        let mut lines = self.text.split_inclusive('\n');
        let start: usize = lines.by_ref().take(line.0).map(str::len).sum();
        let length = lines.next().unwrap_or_default().trim_end().len();
        let mut diagnostic = MietteDiagnostic::new(message.to_string())
            .with_label(LabeledSpan::underline(start..start + length));
        diagnostic.help = help;
        let source = NamedSource::new(self.path.display().to_string(), self.text.clone());
        Report::new(diagnostic).with_source_code(source)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn an_error_points_at_its_line() {
        let text = "# Über\r\nfast\r\n\r\njump high\r\nlive";
        let error = Script::parse(Path::new("a.txt"), text.into()).err().unwrap();
        let label = error.labels().unwrap().next().unwrap();
        assert_eq!(&text[label.offset()..][..label.len()], "jump high");
    }

    #[test]
    fn a_script_that_asks_for_nothing_is_refused() {
        assert!(Script::parse(Path::new("a.txt"), "# nothing\n".into()).is_err());
    }
}
