//! A whole frame: the RDP can draw only what the RSP has handed over, and the two share a bus.

use crate::cost::{Assumptions, CYCLES_PER_MS, Work};
use crate::state::State;

/// What the RSP's DMA moves in a cycle. The RDP cannot reach memory meanwhile.
const BUS_BYTES_PER_CYCLE: f64 = 2.2;

/// A moment at which the RSP let the RDP read further.
#[derive(Clone, Copy, Debug)]
pub struct Handover {
    /// From the start of the field.
    pub at_ms: f64,
    /// How many of the frame's words the RDP may then read.
    pub words: usize,
}

/// How the RSP fed the RDP.
#[derive(Clone, Debug, Default)]
pub struct Feed {
    /// How many words the CPU had sent before, such as the depth clear.
    pub set_up_words: usize,
    /// In order. Any words beyond the last one's follow at once.
    pub handovers: Vec<Handover>,
    /// What the RSP read of its list and of meshes. What it wrote is the frame itself.
    pub read_bytes: u32,
}

/// Where the time goes, from the start of the field until the last pixel is drawn.
#[derive(Clone, Copy, Debug, Default)]
pub struct Timeline {
    /// The RDP at work.
    pub drawing_ms: f64,
    /// The RDP held up by the RSP's DMA.
    pub bus_ms: f64,
    /// The RDP with nothing to do.
    pub waiting_ms: f64,
}

impl Timeline {
    /// Follows a frame's commands, a batch at a time.
    pub fn of(frame: &[u64], feed: &Feed, assumptions: Assumptions) -> Self {
        let mut state = State::default();
        let mut draw = |words: &[u64]| Work::after(&mut state, words).ms(assumptions);
        let mut done = feed.set_up_words.min(frame.len());
        let mut time = Self { drawing_ms: draw(&frame[..done]), ..Self::default() };
        let Some(last) = feed.handovers.last() else {
            return Self { drawing_ms: time.drawing_ms + draw(&frame[done..]), ..time };
        };
        // The RSP reads at a steady rate, as far as anyone can tell from outside.
        let mut before_ms = 0.0;
        let read_bytes_per_ms = f64::from(feed.read_bytes) / last.at_ms.max(f64::MIN_POSITIVE);
        for &Handover { at_ms, words } in &feed.handovers {
            let batch = &frame[done..words.clamp(done, frame.len())];
            let bytes = size_of_val(batch) as f64 + read_bytes_per_ms * (at_ms - before_ms);
            time.bus_ms += bytes / BUS_BYTES_PER_CYCLE / CYCLES_PER_MS;
            time.waiting_ms += (at_ms - time.ms()).max(0.0);
            time.drawing_ms += draw(batch);
            (done, before_ms) = (done + batch.len(), at_ms);
        }
        time.drawing_ms += draw(&frame[done..]);
        time
    }

    /// When the frame is finished.
    pub fn ms(&self) -> f64 {
        self.drawing_ms + self.bus_ms + self.waiting_ms
    }
}
