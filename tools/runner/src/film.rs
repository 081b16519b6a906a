//! An animation of a run, from pictures of the window.

use std::path::Path;
use std::process::Command;

use miette::{IntoDiagnostic, Result, ensure};
use tempfile::TempDir;
use updraft_ares::Session;
use updraft_setup::process;

/// At most 15 pictures for each emulated second.
const FIELDS_PER_FRAME: u64 = 4;
/// Five minutes. Any more would not fit on the encoder's command line.
const MOST_FRAMES: usize = 4500;

/// The pictures so far.
pub struct Film {
    folder: TempDir,
    /// The video field that each was taken in.
    fields: Vec<u64>,
}

impl Film {
    pub fn new() -> Result<Self> {
        Ok(Self { folder: tempfile::tempdir().into_diagnostic()?, fields: Vec::new() })
    }

    /// Takes a picture, if one is due.
    pub fn shoot(&mut self, session: &mut Session) -> Result<()> {
        let field = session.fields();
        if field >= self.fields.last().map_or(1, |last| last + FIELDS_PER_FRAME)
            && self.fields.len() < MOST_FRAMES
            && let Some(picture) = session.screenshot()
        {
            picture.save(&self.folder.path().join(format!("{}.png", self.fields.len())))?;
            self.fields.push(field);
        }
        Ok(())
    }

    /// Writes a WebP file that plays at the console's pace.
    pub fn save(&self, path: &Path, fields_per_second: u64) -> Result<()> {
        ensure!(!self.fields.is_empty(), "the ROM showed no picture to animate");
        let mut encoder = Command::new("img2webp");
        encoder.current_dir(self.folder.path()).args(["-lossy", "-q", "70"]);
        for (index, field) in self.fields.iter().enumerate() {
            let fields = self.fields.get(index + 1).map_or(fields_per_second, |next| next - field);
            let milliseconds = 1000 * fields / fields_per_second;
            encoder.args(["-d".into(), milliseconds.to_string(), format!("{index}.png")]);
        }
        process::output(encoder.arg("-o").arg(std::path::absolute(path).into_diagnostic()?))
            .map(drop)
    }
}
