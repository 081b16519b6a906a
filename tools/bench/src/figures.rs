//! One flight's two recordings, summed up and held against the targets.

use miette::{Result, ensure, miette};
use updraft_formats::record::Timing;
use updraft_rdp_model::Assumptions;

use crate::recording::{Captured, Recording};
use crate::{Flight, MOST_STACK_BYTES};

/// What a console takes for a pak's read or write; ares takes half.
const PAK_TRANSFER_US: u32 = 1_700;
const NTSC_FIELD_MS: f64 = 16.715;
const PAL_FIELD_MS: f64 = 20.0;

/// What a figure should be.
#[derive(Clone, Copy, Debug)]
pub enum Target {
    AtMost(f64),
    AtLeast(f64),
}

/// One number about a flight.
#[derive(Clone, Copy, Debug)]
pub struct Figure {
    /// In bench.json. One with `_ms` in it is a time, and the rest are whole numbers.
    pub key: &'static str,
    pub heading: &'static str,
    pub value: f64,
    pub target: Option<Target>,
}

impl Figure {
    pub fn is_met(&self) -> Option<bool> {
        self.target.map(|target| match target {
            Target::AtMost(most) => self.value <= most,
            Target::AtLeast(least) => self.value >= least,
        })
    }

    pub fn digits(&self) -> String {
        format!("{:.*}", if self.key.contains("_ms") { 2 } else { 0 }, self.value)
    }
}

/// All that is known of one flight.
pub struct Figures {
    pub name: &'static str,
    pub headline: Vec<Figure>,
    /// What explains the headline.
    pub detail: Vec<Figure>,
    /// By the RDP's modelled time.
    pub median_frame: Captured,
    pub worst_frame: Captured,
}

impl Figures {
    pub fn new(flight: &Flight, timed: &Recording, captured: &Recording) -> Result<Self> {
        use Target::{AtLeast, AtMost};
        let (name, timings, frames) = (flight.name, &timed.timings, &captured.frames);
        ensure!(!timings.is_empty() && !frames.is_empty(), "{name} is too short: lower --every");
        let usage = timed.usage.ok_or_else(|| miette!("{name} did not report its memory"))?;

        let usual = Assumptions::default();
        let mut by_cost: Vec<_> = frames.iter().collect();
        by_cost.sort_by(|a, b| a.work.ms(usual).total_cmp(&b.work.ms(usual)));
        let field_ms = if flight.pal { PAL_FIELD_MS } else { NTSC_FIELD_MS };
        let late = timings.iter().filter(|timing| is_late(timing, frames, field_ms)).count();

        let count = |percent, of: fn(&Timing) -> u32| {
            percentile(timings.iter().map(|it| of(it).into()), percent)
        };
        let ms = |percent, of_us| count(percent, of_us) / 1000.0;
        let rdp_ms = |percent, how| percentile(frames.iter().map(|it| it.work.ms(how)), percent);
        let triangles = frames.iter().map(|frame| frame.work.covering_triangles().into());
        let is_incomplete = |it: &&Timing| it.dropped.get() > 0 || it.is_cut_short.get() > 0;
        let aim =
            |key, heading, value, target| Figure { key, heading, value, target: Some(target) };
        let plain = |key, heading, value| Figure { key, heading, value, target: None };
        let doubled = Assumptions { span_factor: 2.0, ..usual };
        let unread = Assumptions { anti_aliasing_reads: false, ..usual };
        Ok(Self {
            name,
            headline: vec![
                plain("frames", "Frames", timings.len() as f64),
                aim("late_frames", "Late", late as f64, AtMost(0.0)),
                aim("triangles_median", "Triangles", percentile(triangles, 50), AtLeast(1500.0)),
                aim("cpu_ms_p99", "CPU ms", ms(99, cpu_us), AtMost(11.0)),
                aim("rsp_ms_p99", "RSP ms", ms(99, |it| it.rsp_us.get()), AtMost(12.0)),
                aim("rdp_model_ms_p99", "RDP ms", rdp_ms(99, usual), AtMost(14.0)),
                plain("rdp_model_ms_p99_spans_doubled", "RDP, spans doubled", rdp_ms(99, doubled)),
                plain("rdp_model_ms_p99_edges_unread", "RDP, edges unread", rdp_ms(99, unread)),
                aim("ram_bytes", "RAM bytes", usage.ram_bytes.get().into(), AtMost(4_194_304.0)),
            ],
            detail: vec![
                plain("cpu_ms_median", "CPU median", ms(50, cpu_us)),
                plain("cpu_and_paks_ms_p99", "CPU and paks", ms(99, cpu_and_paks_us)),
                plain("bus_ms_p99", "Bus", ms(99, |it| with_real_paks(it, it.bus_us.get()))),
                plain("step_ms_p99", "Game step", ms(99, |it| it.step_us.get())),
                plain("list_ms_median", "List median", ms(50, |it| it.list_us.get())),
                plain("list_ms_p99", "List", ms(99, |it| it.list_us.get())),
                plain("sound_ms_p99", "Sound", ms(99, |it| it.sound_us.get())),
                plain("sound_ms_max", "Sound, most", ms(100, |it| it.sound_us.get())),
                aim(
                    "audio_underruns",
                    "Underruns",
                    count(100, |it| it.audio_underruns.get()),
                    AtMost(0.0),
                ),
                plain("rsp_ms_median", "RSP median", ms(50, |it| it.rsp_us.get())),
                plain("rdp_model_ms_median", "RDP median", rdp_ms(50, usual)),
                plain("submitted_median", "Submitted", count(50, |it| it.submitted.get())),
                plain("captured_frames", "Captured", frames.len() as f64),
                plain(
                    "missed_fields",
                    "Late in ares",
                    timings.iter().filter(|it| it.fields_missed.get() > 0).count() as f64,
                ),
                aim(
                    "incomplete_frames",
                    "Incomplete",
                    timings.iter().filter(is_incomplete).count() as f64,
                    AtMost(0.0),
                ),
                aim(
                    "stack_bytes",
                    "Stack bytes",
                    usage.stack_bytes.get().into(),
                    AtMost(MOST_STACK_BYTES),
                ),
            ],
            median_frame: by_cost[(by_cost.len() - 1) / 2].clone(),
            worst_frame: by_cost[by_cost.len() - 1].clone(),
        })
    }
}

/// The frame's own work. The paks have their turn after it, if the field has time to spare.
fn cpu_us(timing: &Timing) -> u32 {
    timing.cpu_us.get() - timing.pak_us.get()
}

fn cpu_and_paks_us(timing: &Timing) -> u32 {
    with_real_paks(timing, timing.cpu_us.get())
}

/// A time that includes the frame's pak transfers, with those as long as a console's.
fn with_real_paks(timing: &Timing, time_us: u32) -> u32 {
    time_us - timing.pak_us.get() + timing.pak_transfers.get() * PAK_TRANSFER_US
}

/// The nearest captured frame stands for one that was not captured.
fn is_late(timing: &Timing, frames: &[Captured], field_ms: f64) -> bool {
    let nearest = frames.iter().min_by_key(|frame| frame.step.abs_diff(timing.steps.get()));
    timing.fields_missed.get() > 0
        || f64::from(cpu_and_paks_us(timing)) / 1000.0 > field_ms
        || nearest.is_some_and(|frame| frame.work.ms(Assumptions::default()) > field_ms)
}

/// The least of some values that `percent` of them do not exceed.
fn percentile(values: impl Iterator<Item = f64>, percent: usize) -> f64 {
    let mut values: Vec<_> = values.collect();
    values.sort_by(f64::total_cmp);
    values[(values.len() * percent).div_ceil(100) - 1]
}

#[cfg(test)]
mod tests {
    use updraft_rdp::SYNC_PIPE;
    use updraft_rdp_model::Work;

    use super::*;

    #[test]
    fn a_percentile_is_one_of_the_values_and_rounds_up() {
        let of = |count: u32, percent| percentile((1..=count).rev().map(f64::from), percent);
        assert_eq!([of(200, 99), of(50, 99), of(5, 50), of(1, 50)], [198.0, 50.0, 3.0, 1.0]);
    }

    #[test]
    fn a_pak_transfer_counts_as_a_consoles() {
        let [cpu, pak_us, pak_transfers] = [5000, 800, 1].map(Into::into);
        let timing = Timing { cpu_us: cpu, pak_us, pak_transfers, ..Timing::default() };
        assert_eq!([cpu_us(&timing), cpu_and_paks_us(&timing)], [4200, 5900]);
    }

    #[test]
    fn a_frame_is_late_by_ares_or_by_the_model() {
        let frame = |step, syncs| Captured { step, work: Work::of(&vec![SYNC_PIPE; syncs]) };
        let frames = [frame(10, 20_000), frame(20, 21_000)];
        let late = |steps: u32, missed: u32| {
            let timing =
                Timing { steps: steps.into(), fields_missed: missed.into(), ..Timing::default() };
            is_late(&timing, &frames, NTSC_FIELD_MS)
        };
        assert_eq!([late(14, 0), late(14, 1), late(16, 0)], [false, true, true]);
    }
}
