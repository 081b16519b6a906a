//! Reads the ROM's records out of ares's log, and judges each captured frame as it comes.

use std::collections::BTreeMap;
use std::fs::{self, File};
use std::io::{BufRead, BufReader};
use std::path::Path;

use miette::{IntoDiagnostic, Result, WrapErr, bail, ensure, miette};
use updraft_formats::record::{self, EDGE_WORDS, Feeding, Header, Kind, Timing, Usage};
use updraft_rdp::command_words;
use updraft_rdp_model::{Assumptions, Feed, Finding, Handover, Rule, Timeline, Work, validate};
use zerocopy::FromBytes;

/// A line of ares's dump is an address, an offset, 16 bytes in hexadecimal, and the same as text.
const DUMP_PREFIX: &str = "ffffffff";
const DUMP_COLUMNS: std::ops::Range<usize> = 23..72;

/// The bytes in a line of the log, if it is part of a dump.
pub fn dumped_bytes(line: &str) -> Option<impl Iterator<Item = Result<u8>>> {
    let digits = line.get(DUMP_COLUMNS).filter(|_| line.starts_with(DUMP_PREFIX))?;
    Some(digits.split_ascii_whitespace().map(|it| u8::from_str_radix(it, 16).into_diagnostic()))
}
/// What the RSP reads of a mesh for each triangle, on average. Ground takes half of this, and a
/// model a third more.
const MESH_BYTES_PER_TRIANGLE: u32 = 16;

/// A frame whose commands were captured.
#[derive(Clone, Debug)]
pub struct Captured {
    /// The game's step that it shows.
    pub step: u32,
    pub work: Work,
    /// The usual ones, with the banks that the ROM really used.
    pub assumptions: Assumptions,
    pub timeline: Timeline,
    /// What the game itself made of the timeline's length.
    pub estimated_ms: f64,
}

impl Captured {
    /// The RDP's own time.
    pub fn rdp_ms(&self) -> f64 {
        self.work.ms(self.assumptions)
    }
}

/// A frame whose records have begun to come.
struct Arriving {
    step: u32,
    feeding: Feeding,
    /// When the microcode was started in the last frame that was played.
    start_us: u32,
    handovers: Vec<record::Handover>,
    commands: Vec<u8>,
}

/// All that one run sent.
#[derive(Default)]
pub struct Recording {
    pub(crate) timings: Vec<Timing>,
    /// In order.
    pub frames: Vec<Captured>,
    /// The first breach of each rule, and its step.
    pub findings: BTreeMap<Rule, (u32, Finding)>,
    /// The pixels on screen, by field.
    pub pictures: BTreeMap<u32, Vec<u8>>,
    pub(crate) usage: Option<Usage>,
    /// The rest of the log, with a line for each frame.
    pub text: String,
    arriving: Option<Arriving>,
}

impl Recording {
    /// Reads a run's log, and leaves only [`Recording::text`] in it.
    pub fn take_from(path: &Path) -> Result<Self> {
        let unusable = || format!("cannot use {}", path.display());
        let log = File::open(path).into_diagnostic().wrap_err_with(unusable)?;
        let recording = Self::read(BufReader::new(log)).wrap_err_with(unusable)?;
        // The dumps run to hundreds of megabytes.
        fs::write(path, &recording.text).into_diagnostic().wrap_err_with(unusable)?;
        Ok(recording)
    }

    fn read(log: impl BufRead) -> Result<Self> {
        let (mut recording, mut pending) = (Self::default(), Vec::new());
        for line in log.lines() {
            let line = line.into_diagnostic()?;
            let Some(bytes) = dumped_bytes(&line) else {
                recording.text.extend([&line, "\n"]);
                continue;
            };
            for byte in bytes {
                pending.push(byte?);
            }
            if let Ok((header, bytes)) = Header::read_from_prefix(&pending)
                && bytes.len() == header.bytes.get() as usize
            {
                recording.take(header, bytes)?;
                pending.clear();
            }
        }
        ensure!(pending.is_empty(), "a record is cut short");
        recording.end_frame();
        Ok(recording)
    }

    fn take(&mut self, header: Header, bytes: &[u8]) -> Result<()> {
        let (is, label) = (|kind| header.kind.get() == kind as u32, header.label.get());
        let damaged = || miette!("a record has the wrong length");
        if is(Kind::Timing) {
            let timing = Timing::read_from_bytes(bytes).map_err(|_| damaged())?;
            let Timing { steps, cpu_us, list_us, rsp_us, submitted, reach_percent, .. } = timing;
            let Timing { pak_us, step_us, sound_us, start_us, fields_missed, .. } = timing;
            self.text += &format!(
                "step={steps} cpu_us={cpu_us} list_us={list_us} rsp_us={rsp_us} reach={reach_percent} \
                 submitted={submitted} pak_us={pak_us} step_us={step_us} sound_us={sound_us} \
                 start_us={start_us} missed={fields_missed}\n"
            );
            self.timings.push(timing);
        } else if is(Kind::Usage) {
            self.usage = Some(Usage::read_from_bytes(bytes).map_err(|_| damaged())?);
        } else if is(Kind::Picture) {
            self.pictures.insert(label, bytes.into());
        } else if is(Kind::Frame) {
            self.end_frame();
            let feeding = Feeding::read_from_bytes(bytes).map_err(|_| damaged())?;
            let start_us = self.timings.last().map_or(0, |timing| timing.start_us.get());
            let (handovers, commands) = Default::default();
            self.arriving = Some(Arriving { step: label, feeding, start_us, handovers, commands });
        } else if let (true, Some(frame)) = (is(Kind::Handovers), &mut self.arriving) {
            frame
                .handovers
                .extend(<[record::Handover]>::ref_from_bytes(bytes).map_err(|_| damaged())?);
        } else if let (true, Some(frame)) = (is(Kind::Commands), &mut self.arriving) {
            frame.commands.extend(bytes);
        } else {
            bail!("a record is of an unknown kind, or out of order");
        }
        Ok(())
    }

    fn end_frame(&mut self) {
        let Some(frame) = self.arriving.take() else { return };
        let (step, words) = (frame.step, with_whole_triangles(&frame.commands));
        for finding in validate(&words) {
            self.findings.entry(finding.rule).or_insert((step, finding));
        }
        let work = Work::of(&words);
        let video = work.video(frame.feeding.shown_address.get());
        let assumptions = Assumptions { video, ..Assumptions::default() };
        let timeline = Timeline::of(&words, &frame.feed(), assumptions);
        let estimated_ms = f64::from(frame.feeding.estimated_us.get()) / 1000.0;
        let Timeline { drawing_ms, bus_ms, waiting_ms } = timeline;
        self.text += &format!(
            "step={step} frame_ms={:.2} estimated_ms={estimated_ms:.2} rdp_ms={drawing_ms:.2} \
             bus_ms={bus_ms:.2} waiting_ms={waiting_ms:.2} triangles={} terms={:?}\n",
            timeline.ms(),
            work.covering_triangles(),
            frame.feeding.terms.map(|term| term.get()),
        );
        self.frames.push(Captured { step, work, assumptions, timeline, estimated_ms });
    }
}

impl Arriving {
    fn feed(&self) -> Feed {
        let set_up_words = self.feeding.set_up_words.get() as usize;
        let handover = |it: &record::Handover| Handover {
            at_ms: f64::from(self.start_us + it.at_us.get()) / 1000.0,
            words: set_up_words + it.words.get() as usize,
        };
        let Feeding { list_words, submitted, .. } = self.feeding;
        let read_bytes = 8 * list_words.get() + MESH_BYTES_PER_TRIANGLE * submitted.get();
        Feed { set_up_words, handovers: self.handovers.iter().map(handover).collect(), read_bytes }
    }
}

/// Puts zeros for the coefficients that the ROM left out, which no rule or charge reads.
fn with_whole_triangles(bytes: &[u8]) -> Vec<u64> {
    let mut sent = bytes.as_chunks().0.iter().copied().map(u64::from_be_bytes);
    let mut words = Vec::new();
    while let Some(first) = sent.next() {
        let length = command_words(first);
        words.push(first);
        words.extend(sent.by_ref().take(length.min(EDGE_WORDS) - 1));
        words.resize(words.len() + length.saturating_sub(EDGE_WORDS), 0);
    }
    words
}

#[cfg(test)]
mod tests {
    use zerocopy::IntoBytes;

    use super::*;

    /// As ares prints it.
    fn dump(bytes: &[u8]) -> String {
        let line = |bytes: &[u8]| {
            let digits: String = bytes.iter().map(|byte| format!("{byte:02x} ")).collect();
            format!("ffffffff800b7f00 0000: {digits:49} |text|\n")
        };
        bytes.chunks(16).map(line).collect()
    }

    fn commands(words: &[u64]) -> String {
        record(Kind::Commands, 0, &words.iter().flat_map(|it| it.to_be_bytes()).collect::<Vec<_>>())
    }

    fn record(kind: Kind, label: u32, bytes: &[u8]) -> String {
        let length = u32::try_from(bytes.len()).unwrap();
        let header =
            Header { kind: (kind as u32).into(), label: label.into(), bytes: length.into() };
        dump(header.as_bytes()) + &dump(bytes)
    }

    #[test]
    fn a_frame_is_joined_from_its_records_and_judged() {
        let log = record(Kind::Frame, 30, Feeding::default().as_bytes())
            + &commands(&[0x0F << 56, 0])
            + "hello\n"
            + &commands(&[0, 0, 0x29 << 56, 0x27 << 56]);
        let recording = Recording::read(log.as_bytes()).unwrap();
        let (step, finding) = &recording.findings[&Rule::AfterSyncFull];
        assert_eq!((*step, finding.index, recording.frames.len()), (30, 2, 1));
        assert!(recording.text.starts_with("hello\nstep=30 frame_ms=0.00"), "{}", recording.text);
    }

    #[test]
    fn a_lost_line_is_an_error() {
        let log = record(Kind::Picture, 1, &[0; 32]);
        assert!(Recording::read(&log.as_bytes()[..log.len() / 3 * 2]).is_err());
    }
}
