//! A script's text, and errors that point into it.

use std::fmt::Display;
use std::fs;
use std::path::{Path, PathBuf};

use miette::{IntoDiagnostic, LabeledSpan, MietteDiagnostic, NamedSource, Report, Result, WrapErr};

use crate::words::Words;

/// A line of a script, counted from 0.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Line(pub usize);

/// A script's file.
pub struct Source {
    path: PathBuf,
    text: String,
}

impl Source {
    /// Reads a file.
    pub fn load(path: &Path) -> Result<Self> {
        let text = fs::read_to_string(path).into_diagnostic();
        Ok(Self::new(path, &text.wrap_err_with(|| format!("cannot read {}", path.display()))?))
    }

    /// Takes `text`, which errors will call `path`.
    pub fn new(path: &Path, text: &str) -> Self {
        let text = text.trim_start_matches('\u{feff}').replace("\r\n", "\n").replace('\r', "\n");
        Self { path: path.into(), text }
    }

    /// What `parse` makes of each line that is not blank or a comment. There must be one.
    pub fn commands<C>(
        &self,
        parse: impl Fn(&Words) -> Result<C, String>,
    ) -> Result<Vec<(Line, C)>> {
        let mut commands = Vec::new();
        for (index, line) in self.text.lines().enumerate() {
            let refuse = |why| self.error(Line(index), why, None);
            let words = Words::split(line).map_err(refuse)?;
            if !words.written().is_empty() {
                commands.push((Line(index), parse(&words).map_err(refuse)?));
            }
        }
        miette::ensure!(!commands.is_empty(), "{} has no commands", self.path.display());
        Ok(commands)
    }

    /// Where the script's golden pictures are kept.
    pub(crate) fn golden_folder(&self) -> PathBuf {
        self.path.with_file_name("golden")
    }

    /// An error that shows `line`.
    pub fn error(&self, line: Line, message: impl Display, help: Option<String>) -> Report {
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

    fn verbs(text: &str) -> Result<Vec<(Line, String)>> {
        Source::new(Path::new("a.txt"), text).commands(|words| match words.keywords()[0] {
            "jump" => Err("no".into()),
            verb => Ok(verb.into()),
        })
    }

    #[test]
    fn an_error_points_at_its_line() {
        let error = verbs("# Über\r\nfast\r\n\r\njump high\r\nlive").unwrap_err();
        let span = *error.labels().unwrap().next().unwrap().inner();
        let shown = error.source_code().unwrap().read_span(&span, 0, 0).unwrap();
        assert_eq!((shown.data(), shown.line()), (&b"jump high"[..], 3));
    }

    #[test]
    fn a_script_reads_the_same_however_it_was_saved() {
        let clean = verbs("wait\n# note\npress\n").unwrap();
        for text in ["\u{feff}Wait\r\n# note\r\nPRESS", "wait\r# note\r\tpress\u{a0}\r\r"] {
            assert_eq!(verbs(text).unwrap(), clean);
        }
    }

    #[test]
    fn a_script_that_asks_for_nothing_is_refused() {
        assert!(verbs("# nothing\n").is_err());
    }
}
