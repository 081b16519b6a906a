//! How scripts ended, for people and for other programs.

use std::fmt::{self, Display};
use std::fs;
use std::io::{self, Write};
use std::path::{Path, PathBuf};
use std::time::Duration;

use miette::{IntoDiagnostic, NarratableReportHandler, Result, WrapErr, miette};
use quick_junit::{NonSuccessKind, Report, TestCase, TestCaseStatus, TestSuite};
use serde_json::{Value, json};
use updraft_runner::{Failure, Kind, Outcome};

/// One script's run.
pub struct Played<'a> {
    pub script: &'a Path,
    /// Where its files are, if it got so far.
    pub out: Option<PathBuf>,
    pub time: Duration,
    pub result: Result<Outcome, Failure>,
}

impl<'a> Played<'a> {
    /// A script that was never started.
    pub fn not(script: &'a Path, failure: Failure) -> Self {
        Self { script, out: None, time: Duration::ZERO, result: Err(failure) }
    }

    pub fn kind(&self) -> Option<Kind> {
        self.result.as_ref().err().map(|failure| failure.kind)
    }

    /// The line that says that it passed.
    pub fn passed(&self, outcome: &Outcome) -> String {
        let drawn = if outcome.pixels { "with" } else { "without" };
        let fields = outcome.fields.map(|count| format!(" after {count} fields {drawn} pixels"));
        let (script, fields) = (self.script.display(), fields.unwrap_or_default());
        let out = self.out.as_deref().unwrap_or(self.script).display();
        format!("{script} passed{fields}; its files are in {out}")
    }

    fn word(&self) -> &'static str {
        match self.kind() {
            None => "passed",
            Some(Kind::Failed) => "failed",
            Some(Kind::BadInput) => "unusable",
            Some(Kind::TimedOut) => "timed-out",
            Some(Kind::BrokenSetup) => "broken-setup",
            Some(Kind::Interrupted) => "interrupted",
        }
    }
}

/// Prints a line, if anyone is still reading.
pub fn say(line: impl Display) {
    let _ = writeln!(io::stdout(), "{line}");
}

/// Every outcome, or else the failure with the highest exit status.
pub fn conclude(played: Vec<Played>) -> Result<Vec<Outcome>, Failure> {
    let Some(kind) = played.iter().filter_map(Played::kind).max().filter(|_| played.len() > 1)
    else {
        return played.into_iter().map(|it| it.result).collect();
    };
    let bad = played.iter().filter(|it| it.result.is_err());
    let lines: Vec<_> = bad.map(|it| format!("{}: {}", it.script.display(), it.word())).collect();
    let (count, all) = (lines.len(), played.len());
    Err(kind.of()(miette!("{count} of {all} scripts did not pass:\n{}", lines.join("\n"))))
}

pub fn json(played: &[Played]) -> Value {
    let one = |played: &Played| {
        let failure = played.result.as_ref().err();
        json!({
            "script": played.script.to_string_lossy(),
            "result": played.word(),
            "message": failure.map(|it| it.report.to_string()),
            "details": failure.map(details),
            "seconds": played.time.as_secs_f64(),
            "fields": played.result.as_ref().ok().and_then(|outcome| outcome.fields),
            "out": played.out.as_deref().map(Path::to_string_lossy),
        })
    };
    let scripts: Vec<_> = played.iter().map(one).collect();
    json!({ "passed": played.iter().all(|it| it.result.is_ok()), "scripts": scripts })
}

pub fn write_junit(path: &Path, played: &[Played]) -> Result<()> {
    let mut suite = TestSuite::new("scripts");
    suite.add_test_cases(played.iter().map(test_case));
    let mut report = Report::new("n64kit");
    let text = report.add_test_suite(suite).to_string().into_diagnostic()?;
    let written =
        path.parent().map_or(Ok(()), fs::create_dir_all).and_then(|()| fs::write(path, text));
    written.into_diagnostic().wrap_err_with(|| format!("cannot write {}", path.display()))
}

fn test_case(played: &Played) -> TestCase {
    let mut status = TestCaseStatus::success();
    if let Err(failure) = &played.result {
        // JUnit keeps a test that failed apart from one that could not be run.
        status = TestCaseStatus::non_success(match failure.kind {
            Kind::Failed | Kind::TimedOut => NonSuccessKind::Failure,
            Kind::BadInput | Kind::BrokenSetup | Kind::Interrupted => NonSuccessKind::Error,
        });
        status.set_type(played.word()).set_message(failure.report.to_string());
        status.set_description(details(failure));
    }
    let mut case = TestCase::new(played.script.to_string_lossy().into_owned(), status);
    case.set_time(played.time);
    case
}

/// A failure with its line and its help, in plain text.
fn details(failure: &Failure) -> String {
    fmt::from_fn(|out| NarratableReportHandler::new().render_report(out, &*failure.report))
        .to_string()
}
