//! One number for a flight's whole state.

use updraft_sim::gyro::Touchdown;

use super::{Arrival, Ending, Flight, Landing, Outcome};

/// 32-bit FNV-1a over big-endian words, so that every machine gets the same number.
struct Digest(u32);

impl Digest {
    fn words<const COUNT: usize>(&mut self, words: [u32; COUNT]) {
        for byte in words.into_iter().flat_map(u32::to_be_bytes) {
            self.0 = (self.0 ^ u32::from(byte)).wrapping_mul(0x0100_0193);
        }
    }

    fn numbers<const COUNT: usize>(&mut self, numbers: [f32; COUNT]) {
        self.words(numbers.map(f32::to_bits));
    }

    fn text(&mut self, text: &str) {
        text.bytes().for_each(|byte| self.words([byte.into()]));
    }

    fn outcome(&mut self, outcome: &Outcome) {
        let Outcome { ending, time_s, rings_passed, knocks, lines, score, medal } = *outcome;
        self.text(ending.reason());
        if let Ending::Landed(landing) = ending {
            let Landing { closing_speed_mps, touchdown_offset_m, stop_offset_m } = landing;
            self.numbers([closing_speed_mps, touchdown_offset_m, stop_offset_m]);
        }
        self.numbers([time_s, rings_passed as f32, knocks.into(), score.into()]);
        self.text(medal.map_or("", |medal| medal.name()));
        for line in lines {
            self.numbers([line.points.into(), line.most.into()]);
            self.text(line.shortfall.unwrap_or(""));
        }
    }
}

impl Flight {
    /// A hash of every bit of the flight's state. It is the same on the host and the console.
    pub fn digest(&self) -> u32 {
        // Without `..`, a new field does not compile until it is listed here.
        let Self { craft, clock_steps, crawl_steps, next_ring, knocks, aloft, arrival, outcome } =
            self;
        let mut digest = Digest(0x811c_9dc5);
        craft.visit_state(|number| digest.numbers([number]));
        digest.words([*clock_steps, *crawl_steps, (*knocks).into(), (*aloft).into()]);
        digest.numbers([*next_ring as f32]);
        match *arrival {
            Arrival::None => digest.words([0]),
            Arrival::TooHard => digest.words([1]),
            Arrival::Landed(Touchdown { closing_speed_mps, surface, place_m }) => {
                digest.words([2, surface as u32]);
                digest.numbers([closing_speed_mps, place_m.x, place_m.y]);
            }
        }
        if let Some(outcome) = outcome {
            digest.outcome(outcome);
        }
        digest.0
    }
}
