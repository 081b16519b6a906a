//! The sound that the ROM has dumped, gathered from ares's lines.

use updraft_ares::Recording;
use updraft_protocol::audio::{Frame, SamplesHeader};
use zerocopy::FromBytes;

/// A line of ares's dump is an address, an offset, 16 bytes in hexadecimal, and the same as text.
const BYTE_COLUMNS: std::ops::Range<usize> = 23..72;

/// The frames so far.
#[derive(Default)]
pub struct Samples {
    pub recording: Recording,
    /// What is left of the buffer that is arriving.
    frames_to_come: usize,
}

impl Samples {
    /// Takes a line of a dump, which may be of something else.
    pub fn hear(&mut self, line: &str) {
        let pairs = line.get(BYTE_COLUMNS).unwrap_or_default().split_ascii_whitespace();
        let bytes: Vec<u8> = pairs.filter_map(|pair| u8::from_str_radix(pair, 16).ok()).collect();
        if self.frames_to_come > 0 {
            let samples = bytes.as_chunks().0.iter().map(|&sample| i16::from_be_bytes(sample));
            let samples: Vec<i16> = samples.collect();
            let frames: &[Frame] = samples.as_chunks().0;
            self.recording.frames.extend(frames);
            self.frames_to_come = self.frames_to_come.saturating_sub(frames.len());
        } else if let Ok(header) = SamplesHeader::read_from_bytes(&bytes)
            && header.mark == SamplesHeader::MARK
        {
            self.recording.rate_hz = header.rate_hz.get();
            self.frames_to_come = header.frames.get() as usize;
        }
    }
}
