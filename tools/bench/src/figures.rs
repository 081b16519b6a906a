//! One flight's two recordings, summed up and held against the targets.

use miette::{Result, ensure, miette};
use updraft_formats::record::Timing;
use updraft_rdp_model::Assumptions;

use crate::recording::{Captured, Recording};
use crate::{Flight, MOST_STACK_BYTES};

/// What a console takes for a pak's read or write; ares takes half.
const PAK_TRANSFER_US: u32 = 1_700;
/// No frame takes more steps than this, however late it is.
const JUMP_STEPS: u32 = 7;
const NTSC_FIELD_MS: f64 = 16.715;
const PAL_FIELD_MS: f64 = 20.0;
/// The key of the count of late frames.
pub const LATE: &str = "late_frames";

/// One number about a flight.
#[derive(Clone, Copy, Debug)]
pub struct Figure {
    /// In bench.json. One with `_ms` in it is a time, and the rest are whole numbers.
    pub key: &'static str,
    pub heading: &'static str,
    pub value: f64,
    /// The most that it should be.
    pub target: Option<f64>,
}

impl Figure {
    pub fn is_met(&self) -> Option<bool> {
        self.target.map(|most| self.value <= most)
    }

    pub fn digits(&self) -> String {
        format!("{:.*}", if self.key.contains("_ms") { 2 } else { 0 }, self.value)
    }
}

/// All that is known of one flight.
pub struct Figures {
    pub name: String,
    pub is_course: bool,
    /// In each captured frame.
    pub triangles: Vec<f64>,
    pub headline: Vec<Figure>,
    /// What explains the headline.
    pub detail: Vec<Figure>,
    /// By the modelled time.
    pub median_frame: Captured,
    pub worst_frame: Captured,
}

impl Figures {
    pub fn new(flight: &Flight, recording: &Recording) -> Result<Self> {
        let name = flight.name();
        let (timings, frames) = &settled(recording, flight.settling_steps());
        ensure!(!timings.is_empty() && !frames.is_empty(), "{name} is too short: lower --every");
        let usage = recording.usage.ok_or_else(|| miette!("{name} did not report its memory"))?;

        let mut by_cost: Vec<_> = frames.iter().collect();
        by_cost.sort_by(|a, b| a.timeline.ms().total_cmp(&b.timeline.ms()));
        let field_ms = if flight.is_pal() { PAL_FIELD_MS } else { NTSC_FIELD_MS };
        // A split screen gives each frame a second field, and its targets grow to match.
        let more = percentile(timings.iter().map(|it| it.more_fields.get().into()), 50);
        let late = timings.iter().filter(|timing| is_late(timing, frames, field_ms)).count();

        let count = |percent, of: fn(&Timing) -> u32| {
            percentile(timings.iter().map(|it| of(it).into()), percent)
        };
        let ms = |percent, of_us| count(percent, of_us) / 1000.0;
        let model = |percent, of: fn(&Captured) -> f64| percentile(frames.iter().map(of), percent);
        let triangles: Vec<f64> =
            frames.iter().map(|it| it.work.covering_triangles().into()).collect();
        let is_incomplete = |it: &&Timing| it.dropped.get() > 0 || it.is_cut_short.get() > 0;
        let aim =
            |key, heading, value, target| Figure { key, heading, value, target: Some(target) };
        let plain = |key, heading, value| Figure { key, heading, value, target: None };
        let doubled =
            |it: &Captured| it.work.ms(Assumptions { span_factor: 2.0, ..it.assumptions });
        let unread = |it: &Captured| {
            it.work.ms(Assumptions { anti_aliasing_reads: false, ..it.assumptions })
        };
        let error = |it: &Captured| it.timeline.ms() - it.estimated_ms;
        Ok(Self {
            name,
            // With twice the time, such a course would flatter the count of triangles.
            is_course: matches!(flight, Flight::Course(_)) && more == 0.0,
            headline: vec![
                plain("frames", "Frames", timings.len() as f64),
                plain("fields_per_frame", "Fields", 1.0 + more),
                aim(LATE, "Late", late as f64, 0.0),
                plain("triangles_median", "Triangles", percentile(triangles.iter().copied(), 50)),
                plain("frame_model_ms_median", "Frame median", model(50, |it| it.timeline.ms())),
                aim(
                    "frame_model_ms_p99",
                    "Frame ms",
                    model(99, |it| it.timeline.ms()),
                    16.0 * (1.0 + more),
                ),
                aim("cpu_ms_p99", "CPU ms", ms(99, cpu_us), 12.5 + more * field_ms),
                aim("rsp_ms_p99", "RSP ms", ms(99, |it| it.rsp_us.get()), 12.0 * (1.0 + more)),
                plain("rdp_model_ms_p99", "RDP ms", model(99, Captured::rdp_ms)),
                plain("reach_percent_median", "Reach %", count(50, |it| it.reach_percent.get())),
            ],
            triangles,
            detail: vec![
                plain("bus_model_ms_p99", "RSP's DMA", model(99, |it| it.timeline.bus_ms)),
                plain("waiting_model_ms_p99", "RDP waits", model(99, |it| it.timeline.waiting_ms)),
                plain("underestimate_ms_p99", "Underestimate", model(99, error)),
                plain("rdp_model_ms_p99_spans_doubled", "RDP, spans doubled", model(99, doubled)),
                plain("rdp_model_ms_p99_edges_unread", "RDP, edges unread", model(99, unread)),
                aim("ram_bytes", "RAM bytes", usage.ram_bytes.get().into(), 4_194_304.0),
                plain("cpu_ms_median", "CPU median", ms(50, cpu_us)),
                plain("cpu_and_paks_ms_p99", "CPU and paks", ms(99, cpu_and_paks_us)),
                plain("bus_ms_p99", "Bus", ms(99, |it| with_real_paks(it, it.bus_us.get()))),
                plain("step_ms_p99", "Game step", ms(99, |it| it.step_us.get())),
                plain("list_ms_median", "List median", ms(50, |it| it.list_us.get())),
                plain("list_ms_p99", "List", ms(99, |it| it.list_us.get())),
                plain("sound_ms_p99", "Sound", ms(99, |it| it.sound_us.get())),
                plain("sound_ms_max", "Sound, most", ms(100, |it| it.sound_us.get())),
                aim("audio_underruns", "Underruns", count(100, |it| it.audio_underruns.get()), 0.0),
                plain("rsp_ms_median", "RSP median", ms(50, |it| it.rsp_us.get())),
                plain("rdp_model_ms_median", "RDP median", model(50, Captured::rdp_ms)),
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
                    0.0,
                ),
                aim("stack_bytes", "Stack bytes", usage.stack_bytes.get().into(), MOST_STACK_BYTES),
            ],
            median_frame: by_cost[(by_cost.len() - 1) / 2].clone(),
            worst_frame: by_cost[by_cost.len() - 1].clone(),
        })
    }
}

/// The frames that come at least so many steps after the last jump in time.
fn settled(recording: &Recording, steps: u32) -> (Vec<Timing>, Vec<Captured>) {
    let (mut since, mut last) = (0, None);
    let is_settled = |timing: &&Timing| {
        let step = timing.steps.get();
        if last.replace(step).is_none_or(|last| step > last + JUMP_STEPS) {
            since = step;
        }
        step >= since + steps
    };
    let timings: Vec<_> = recording.timings.iter().filter(is_settled).copied().collect();
    let is_timed =
        |it: &&Captured| timings.binary_search_by_key(&it.step, |it| it.steps.get()).is_ok();
    let frames = recording.frames.iter().filter(is_timed).cloned().collect();
    (timings, frames)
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
    let field_ms = field_ms * f64::from(1 + timing.more_fields.get());
    timing.fields_missed.get() > 0
        || f64::from(cpu_and_paks_us(timing)) / 1000.0 > field_ms
        || nearest.is_some_and(|frame| frame.timeline.ms() > field_ms)
}

/// The least of some values that `percent` of them do not exceed.
pub fn percentile(values: impl Iterator<Item = f64>, percent: usize) -> f64 {
    let mut values: Vec<_> = values.collect();
    values.sort_by(f64::total_cmp);
    values[(values.len() * percent).div_ceil(100) - 1]
}

#[cfg(test)]
mod tests {
    use updraft_rdp_model::{Timeline, Work};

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
        let frame = |step, waiting_ms| Captured {
            step,
            work: Work::default(),
            assumptions: Assumptions::default(),
            timeline: Timeline { drawing_ms: 13.0, bus_ms: 2.0, waiting_ms },
            estimated_ms: 0.0,
        };
        let frames = [frame(10, 1.7), frame(20, 1.8)];
        let late = |steps: u32, missed: u32| {
            let timing =
                Timing { steps: steps.into(), fields_missed: missed.into(), ..Timing::default() };
            is_late(&timing, &frames, NTSC_FIELD_MS)
        };
        assert_eq!([late(14, 0), late(14, 1), late(16, 0)], [false, true, true]);
    }
}
