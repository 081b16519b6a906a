//! What a shard's reports add up to, and the limits that only the whole of it can be held to.

use miette::{Result, ensure, miette};
use serde::{Deserialize, Serialize};
use updraft_bench::MOST_STACK_BYTES;
use updraft_cartridge::Pak;
use updraft_runner::State;
use updraft_world::step::STEPS_PER_S;

use crate::scribe::Draft;
use crate::shard::Shard;

/// NTSC is 0.3% slow, and PAL is exact.
const SPEED_TOLERANCE: f64 = 0.005;
/// A report falls within a field, so each end of a timed stretch can be a step out.
const STEPS_PER_STRETCH: f64 = 2.0;
/// A frame that begins a course or opens a map may be late, but one in this many at most.
const FRAMES_PER_LATE_FRAME: f64 = 100.0;

/// One shard's figures, all emulated but the last.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Figures {
    pub real_time_s: f64,
    pub fields: f64,
    pub frames: f64,
    pub late_frames: f64,
    /// Frames whose RDP commands were checked.
    pub checked_frames: f64,
    /// While the game kept time with the video: steps, seconds, and unbroken stretches.
    pub timed_steps: f64,
    pub timed_s: f64,
    pub stretches: f64,
    /// Frames in which the motor was found running.
    pub motor_frames: f64,
    pub stack_bytes: f64,
    pub host_seconds: u64,
}

impl Figures {
    /// From all the reports of a run.
    pub fn of(draft: &Draft, reports: &[State]) -> Result<Self> {
        let number = |report: &State, key| {
            let value = report.get(key).and_then(|text| text.parse::<f64>().ok());
            value.ok_or_else(|| miette!("a report has no number called `{key}`"))
        };
        ensure!(reports.len() >= draft.timed.len().max(1), "the log lacks some reports");
        let last = &reports[reports.len() - 1];
        let mut figures = Self {
            real_time_s: f64::from(draft.real_time_steps) / f64::from(STEPS_PER_S),
            fields: number(last, "fields")?,
            frames: number(last, "frames")?,
            late_frames: number(last, "late")?,
            stack_bytes: number(last, "stack")?,
            ..Self::default()
        };
        for (pair, timed) in reports.windows(2).zip(draft.timed.windows(2)) {
            let change =
                |key| Ok::<_, miette::Report>(number(&pair[1], key)? - number(&pair[0], key)?);
            figures.motor_frames += number(&pair[1], "motor_on")?;
            if timed[1] {
                figures.timed_steps += change("steps")?;
                // The game stands still in the fields that the script takes for itself.
                let script_share = change("script_fields")? / change("fields")?.max(1.0);
                figures.timed_s += change("seconds")? * (1.0 - script_share);
                figures.stretches += f64::from(!timed[0]);
            }
        }
        Ok(figures)
    }

    /// `must_rumble` says that the game has asked a Rumble Pak to run for a good while.
    pub fn check(&self, must_rumble: bool) -> Result<()> {
        let Self { late_frames, frames, timed_steps, timed_s, .. } = *self;
        let due_steps = timed_s * f64::from(STEPS_PER_S);
        let slack_steps = SPEED_TOLERANCE * due_steps + STEPS_PER_STRETCH * self.stretches;
        ensure!(
            timed_steps > 0.0 && (timed_steps - due_steps).abs() <= slack_steps,
            "the game took {timed_steps} steps in {timed_s:.2} s"
        );
        ensure!(
            late_frames <= (frames / FRAMES_PER_LATE_FRAME).ceil(),
            "{late_frames} of {frames} frames were late"
        );
        ensure!(
            self.stack_bytes <= MOST_STACK_BYTES,
            "the stack went {} bytes deep",
            self.stack_bytes
        );
        // Without these, two of the checks would pass for having nothing to look at.
        ensure!(self.checked_frames > 0.0, "no frame's RDP commands were captured");
        ensure!(self.motor_frames > 0.0 || !must_rumble, "the motor was never found running");
        Ok(())
    }

    fn add(self, other: &Self) -> Self {
        Self {
            real_time_s: self.real_time_s + other.real_time_s,
            fields: self.fields + other.fields,
            frames: self.frames + other.frames,
            late_frames: self.late_frames + other.late_frames,
            checked_frames: self.checked_frames + other.checked_frames,
            timed_steps: self.timed_steps + other.timed_steps,
            timed_s: self.timed_s + other.timed_s,
            stretches: self.stretches + other.stretches,
            motor_frames: self.motor_frames + other.motor_frames,
            stack_bytes: self.stack_bytes.max(other.stack_bytes),
            host_seconds: self.host_seconds + other.host_seconds,
        }
    }

    fn row(&self, name: &str, console: &str) -> String {
        let Self { real_time_s, fields, frames, late_frames, checked_frames, .. } = self;
        let Self { motor_frames, stack_bytes, host_seconds, .. } = self;
        format!(
            "| {name} | {console} | {real_time_s:.0} | {:.2} | {fields} | {frames} | {late_frames} \
             | {checked_frames} | {motor_frames} | {stack_bytes} | {host_seconds} |\n",
            self.timed_steps / self.timed_s
        )
    }
}

/// A row for each shard and one for them all, in Markdown.
pub fn table(shards: &[Shard], rows: &[Figures]) -> String {
    let mut text = String::from(
        "| Shard | Console | Real time, s | Steps a second | Fields | Frames | Late | Checked \
         | Motor on | Stack, bytes | Host, s |\n|---|---|---|---|---|---|---|---|---|---|---|\n",
    );
    for (shard, figures) in shards.iter().zip(rows) {
        let pak = match shard.pak() {
            Pak::Rumble => "Rumble Pak",
            Pak::Controller => "Controller Pak",
            Pak::None => "no pak",
        };
        let standard = if shard.is_pal() { "PAL" } else { "NTSC" };
        text += &figures.row(&shard.to_string(), &format!("{standard}, {pak}"));
    }
    if rows.len() > 1 {
        text += &rows.iter().fold(Figures::default(), Figures::add).row("all", "");
    }
    text
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn each_limit_fails_by_itself() {
        let good = Figures {
            frames: 9000.0,
            checked_frames: 150.0,
            timed_steps: 8975.0,
            timed_s: 150.0,
            stretches: 10.0,
            motor_frames: 900.0,
            ..Figures::default()
        };
        assert!(good.check(true).is_ok());
        for (bad, complaint) in [
            (Figures { timed_steps: 8900.0, ..good }, "8900 steps"),
            (Figures { timed_steps: 9100.0, ..good }, "9100 steps"),
            (Figures { timed_steps: 0.0, timed_s: 0.0, ..good }, "0 steps"),
            (Figures { late_frames: 91.0, ..good }, "late"),
            (Figures { checked_frames: 0.0, ..good }, "captured"),
            (Figures { motor_frames: 0.0, ..good }, "never"),
        ] {
            assert!(bad.check(true).unwrap_err().to_string().contains(complaint), "{bad:?}");
        }
    }
}
