//! The console benchmark's figures, on one card for an owner to photograph.

use updraft_canvas::{Align, Canvas, Ink, Label, TOP};
use updraft_game::Surround;
use updraft_game::screens::{BENCHMARK_LEGS, BenchmarkStage};

use super::Load;
use super::card;
use super::menus::headed_card;

const HEADINGS: [&str; 6] = ["Model", "End", "RDP", "RSP", "CPU", "Late"];
const FIRST_COLUMN_X: i32 = 56;
const COLUMN: i32 = 40;
const ROW: i32 = 16;

/// What the frames of each of the benchmark's flights have taken.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Readings([Sums; BENCHMARK_LEGS]);

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
struct Sums {
    frames: u32,
    /// In the order of [`HEADINGS`].
    times_us: [u32; 5],
    late_frames: u32,
}

impl Readings {
    /// Takes in a frame of the benchmark.
    pub fn note(&mut self, stage: BenchmarkStage, load: &Load, is_late: bool) {
        match stage {
            BenchmarkStage::Settling(leg) => self.0[leg] = Sums::default(),
            BenchmarkStage::Measuring(leg) => {
                let Load { modelled_us, end_us, rdp_us, rsp_us, cpu_us, .. } = *load;
                let sums = &mut self.0[leg];
                let times_us = [modelled_us, end_us, rdp_us, rsp_us, cpu_us];
                for (sum_us, time_us) in sums.times_us.iter_mut().zip(times_us) {
                    *sum_us = sum_us.saturating_add(time_us);
                }
                sums.frames += 1;
                sums.late_frames += u32::from(is_late);
            }
            BenchmarkStage::Finished(_) => {}
        }
    }
}

pub fn draw(canvas: &mut Canvas, surround: &Surround, stage: BenchmarkStage, readings: &Readings) {
    match stage {
        BenchmarkStage::Settling(leg) | BenchmarkStage::Measuring(leg) => {
            let words = Label::default().text("Flight ").number(number(leg));
            canvas.text(words, [canvas.middle(), TOP + 12], Align::Centre, Ink::WHITE);
        }
        BenchmarkStage::Finished(legs) => figures(canvas, surround, &readings.0[..legs]),
    }
    card::controls(canvas, surround, "B: Back");
}

fn number(leg: usize) -> i32 {
    i32::try_from(leg + 1).unwrap_or_default()
}

fn figures(canvas: &mut Canvas, surround: &Surround, legs: &[Sums]) {
    let card = headed_card(canvas, surround, [280, 172]);
    let columns = || (card.left + FIRST_COLUMN_X..).step_by(COLUMN as usize);
    let mut y = card.top + 18;
    for (heading, x) in HEADINGS.into_iter().zip(columns()) {
        canvas.text(heading, [x, y], Align::Right, Ink::FAINT_PRINT);
    }
    card.rule(canvas, y + 4);
    y += 4;
    for (leg, sums) in legs.iter().enumerate() {
        y += ROW;
        canvas.text(Label::of(number(leg)), [card.left, y], Align::Left, Ink::FAINT_PRINT);
        let mean =
            |sum_us: u32| Label::tenths((sum_us / sums.frames.max(1) / 100).min(999).cast_signed());
        let cells = sums.times_us.map(mean).into_iter();
        for (cell, x) in
            cells.chain([Label::of(sums.late_frames.min(999).cast_signed())]).zip(columns())
        {
            canvas.text(cell, [x, y], Align::Right, Ink::PRINT);
        }
    }
    let y = card.top + 94;
    card.rule(canvas, y);
    let is_emulated = legs.iter().all(|sums| sums.times_us[2] == 0);
    let verdict = if is_emulated {
        "This emulator does not time the RDP"
    } else {
        "Please send us a photograph"
    };
    let lines = [
        concat!("Mean milliseconds. Version ", env!("CARGO_PKG_VERSION")),
        "On a console, End should match Model",
        verdict,
    ];
    for (line, y) in lines.into_iter().zip((y + 15..).step_by(13)) {
        canvas.text(line, [card.middle, y], Align::Centre, Ink::PRINT);
    }
}
