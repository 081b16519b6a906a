//! What the microcode does, in plain `f32`.

mod clip;
mod triangle;
mod vertex;

use crate::batch::{MOST_VERTICES, Packed, Reader};
use crate::command::{self, Header};
use crate::layout::CARRIED_RESERVE_BYTES;
use crate::{Counts, Style, setting};
use vertex::{Point, Projected, Settings};

/// Runs a finished list and writes its RDP commands to `output`.
///
/// The list names baked data by address: `memory` must hold slices that contain all of it.
///
/// # Panics
/// If it does not, or if the list or the baked data is not what this crate wrote.
pub fn run(list: &[u64], memory: &[&[u8]], output: &mut [u64]) -> Counts {
    let passed_words = usize::try_from(list[0] / 8).unwrap_or(usize::MAX);
    let Some(spare_words) = output.len().checked_sub(passed_words) else {
        return Counts::default();
    };
    let mut settings = setting::initial();
    let mut interpreter = Interpreter {
        settings: Settings::new(&settings),
        style: Style::empty(),
        reserve_words: 0,
        spare_words,
        provisional_words: 0,
        output,
        counts: Counts::default(),
    };
    let mut rest = &list[1..];
    loop {
        let header = Header::unpack(rest[0]);
        let following = match header.operation {
            command::MESH => 0,
            command::GROUND => 1,
            _ => header.words.into(),
        };
        let words;
        (words, rest) = rest[1..].split_at(following);
        interpreter.style = Style::from_bits_truncate(header.style);
        interpreter.reserve_words = CARRIED_RESERVE_BYTES / 8;
        match header.operation {
            command::END => {
                interpreter.take_back();
                return interpreter.counts;
            }
            command::PASS => {
                interpreter.take_back();
                interpreter.write(words);
                if header.value == command::PROVISIONAL {
                    interpreter.provisional_words = header.words;
                }
            }
            command::SET => {
                settings[header.value as usize..][..following].copy_from_slice(words);
                interpreter.settings = Settings::new(&settings);
            }
            command::MESH => interpreter.draw_baked(find(memory, header), Settings::mesh_point),
            command::GROUND => interpreter
                .draw_baked(find(memory, header), |settings, vertex, _| {
                    settings.ground_point(vertex, words[0])
                }),
            command::CARRIED => {
                interpreter.reserve_words = 0;
                interpreter.draw(&Reader::new(|index| words[index]), Settings::mesh_point);
            }
            _ => panic!("not a finished draw list"),
        }
    }
}

/// The baked words that a command names.
fn find<'a>(memory: &[&'a [u8]], header: Header) -> &'a [[u8; 8]] {
    let length = usize::from(header.words) * 8;
    let within = |slice: &&'a [u8]| {
        slice.get(header.value.wrapping_sub(command::address(slice)) as usize..)?.get(..length)
    };
    match memory.iter().find_map(within) {
        Some(bytes) => bytes.as_chunks().0,
        None if length == 0 => &[],
        None => panic!("the list draws baked data that is in none of the slices given"),
    }
}

struct Interpreter<'a> {
    settings: Settings,
    style: Style,
    /// How much of `spare_words` the current command must leave.
    reserve_words: usize,
    /// Room in the output that no passed-through command will need.
    spare_words: usize,
    /// Words at the end of the output that stay only if a triangle follows.
    provisional_words: u16,
    output: &'a mut [u64],
    counts: Counts,
}

impl Interpreter<'_> {
    fn draw_baked<const FIELDS: usize, V: Packed<FIELDS>>(
        &mut self,
        mut words: &[[u8; 8]],
        point: impl Fn(&Settings, V, Style) -> Point + Copy,
    ) {
        while !words.is_empty() {
            let batch = Reader::new(move |index| u64::from_be_bytes(words[index]));
            assert!(batch.words > 0, "not baked data");
            self.draw(&batch, point);
            words = &words[batch.words..];
        }
    }

    fn draw<const FIELDS: usize, V: Packed<FIELDS>>(
        &mut self,
        batch: &Reader<impl Fn(usize) -> u64>,
        point: impl Fn(&Settings, V, Style) -> Point,
    ) {
        let mut vertices = heapless::Vec::<Projected, MOST_VERTICES>::new();
        for corners in batch.triangles() {
            let point_at = |index| point(&self.settings, batch.vertex(index), self.style);
            while vertices.len() <= corners[0].max(corners[1]).max(corners[2]) {
                let projected = self.settings.project(&point_at(vertices.len()), self.style);
                assert!(vertices.push(projected).is_ok(), "not baked data");
            }
            self.counts.submitted += 1;
            let projected = corners.map(|index| &vertices[index]);
            if !projected.iter().any(|corner| corner.needs_clipping) {
                self.draw_triangle(projected);
            } else if !triangle::is_out_of_view(projected, &self.settings.viewport) {
                self.draw_clipped(corners.map(point_at));
            }
        }
    }

    fn draw_clipped(&mut self, corners: [Point; 3]) {
        let polygon: heapless::Vec<Projected, { clip::MOST_CORNERS }> = clip::clip(corners)
            .iter()
            .map(|point| self.settings.project(point, self.style))
            .collect();
        for last in 2..polygon.len() {
            self.draw_triangle([&polygon[0], &polygon[last - 1], &polygon[last]]);
        }
    }

    fn draw_triangle(&mut self, corners: [&Projected; 3]) {
        if !triangle::is_visible(corners, self.style, &self.settings.viewport) {
            return;
        }
        let command = triangle::set_up(corners, self.style);
        if command.len() + self.reserve_words > self.spare_words {
            self.counts.dropped += 1;
        } else {
            self.spare_words -= command.len();
            self.counts.drawn += 1;
            self.provisional_words = 0;
            self.write(&command);
        }
    }

    fn take_back(&mut self) {
        let words = core::mem::take(&mut self.provisional_words);
        self.counts.words -= u32::from(words);
        self.spare_words += usize::from(words);
    }

    fn write(&mut self, words: &[u64]) {
        for &word in words {
            self.output[self.counts.words as usize] = word;
            self.counts.words += 1;
        }
    }
}
