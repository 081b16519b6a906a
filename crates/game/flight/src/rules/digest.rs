//! One number for a flight's whole state.

use updraft_math::Vec3;
use updraft_sim::air::Sample;
use updraft_sim::craft::Touchdown;

use super::{Arrival, Ending, Flight, Landing, Objective, Outcome, Prospect, Senses};
use crate::objectives::Tally;
use crate::objectives::height::Height;
use crate::objectives::rings::Rings;
use crate::objectives::secrets::Secrets;
use crate::objectives::targets::Targets;

/// 32-bit FNV-1a over big-endian words, so that every machine gets the same number.
#[derive(Clone, Debug)]
pub struct Digest(u32);

impl Default for Digest {
    fn default() -> Self {
        Self::new()
    }
}

impl Digest {
    /// The digest of nothing.
    pub fn new() -> Self {
        Self(0x811c_9dc5)
    }

    #[inline(never)]
    fn word(&mut self, word: u32) {
        for byte in word.to_be_bytes() {
            self.0 = (self.0 ^ u32::from(byte)).wrapping_mul(0x0100_0193);
        }
    }

    /// Out of line, so that no caller unrolls it.
    #[inline(never)]
    fn all_words(&mut self, words: &[u32]) {
        words.iter().for_each(|&word| self.word(word));
    }

    #[inline(never)]
    fn all_numbers(&mut self, numbers: &[f32]) {
        numbers.iter().for_each(|number| self.word(number.to_bits()));
    }

    /// Adds whole numbers.
    pub fn words<const COUNT: usize>(&mut self, words: [u32; COUNT]) {
        self.all_words(&words);
    }

    /// Adds every bit of some numbers.
    pub fn numbers<const COUNT: usize>(&mut self, numbers: [f32; COUNT]) {
        self.all_numbers(&numbers);
    }

    /// The hash of all that was added.
    pub fn finish(self) -> u32 {
        self.0
    }

    fn text(&mut self, text: &str) {
        text.bytes().for_each(|byte| self.word(byte.into()));
    }

    fn senses(&mut self, senses: Senses, greatest_height_m: f32) {
        let Senses { air, climb_mps, is_in_thermal, is_refuelling, should_flare, should_open } =
            senses;
        let Sample { velocity_mps, thermal_mps, ridge_mps, pushed_back } = air;
        self.numbers(velocity_mps.to_array());
        self.numbers([thermal_mps, ridge_mps, climb_mps, greatest_height_m]);
        self.words([pushed_back, is_in_thermal, is_refuelling, should_flare].map(u32::from));
        if should_open {
            self.words([1]);
        }
    }

    fn outcome(&mut self, outcome: &Outcome) {
        let Outcome { ending, time_s, rings_passed, knocks, ran_dry, ref lines, score, medal } =
            *outcome;
        self.text(ending.reason());
        if let Ending::Landed(landing) = ending {
            // The reason and the touchdown tell the site.
            let Landing { site: _, closing_speed_mps, touchdown_offset_m, stop_offset_m } = landing;
            self.numbers([closing_speed_mps, touchdown_offset_m, stop_offset_m]);
        }
        self.numbers([time_s, rings_passed as f32, knocks.into(), score.into()]);
        self.words([ran_dry.into()]);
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
        let Self {
            ref craft,
            atmosphere,
            senses,
            clearing,
            pad,
            held,
            clock_steps,
            crawl_steps,
            astray_steps,
            goal,
            prospect: Prospect { has_given_up, falls_short },
            ref objectives,
            ref neighbours,
            finds,
            hints,
            knocks,
            has_cargo: _,
            aloft,
            arrival,
            touchdown_s,
            launcher,
            ref outcome,
        } = *self;
        // These four have fixed places, which recorded digests depend on. Others add themselves.
        let Rings { passed: rings, next: next_ring, far: far_rings, locks: _ } = objectives.rings;
        let Targets { burst: targets, far: far_targets } = objectives.targets;
        let (Height { greatest_m }, Secrets { found: secrets }) =
            (objectives.height, objectives.secrets);
        let mut digest = Digest::new();
        let visit: &mut dyn FnMut(f32) = &mut |number| digest.numbers([number]);
        craft.visit_state(visit);
        atmosphere.visit_state(&mut *visit);
        launcher.visit_state(visit);
        digest.senses(senses, greatest_m);
        digest.words([far_rings.0, far_targets.0, clearing.is_clear().into()]);
        digest.numbers(clearing.centre_m().to_array());
        digest.numbers(pad.centre_m.to_array());
        digest.words([clock_steps, crawl_steps, knocks.into(), aloft.into()]);
        digest.words([astray_steps, has_given_up.into(), falls_short.into()]);
        digest.words([u32::from_be_bytes(held.to_bytes())]);
        digest.words([rings, targets, secrets, hints].map(Tally::bits));
        let (kind, index) = match goal {
            Objective::Do(kind, index) => (f32::from(kind as u8), index),
            Objective::FindLift(index) => (4.0, index),
            other => (3.0, usize::from(other == Objective::Land)),
        };
        digest.numbers([kind, index as f32, next_ring as f32]);
        match arrival {
            Arrival::None => digest.words([0]),
            Arrival::TooHard => digest.words([1]),
            Arrival::Crashed(crash) => digest.words([3, crash as u32]),
            Arrival::Landed(Touchdown { closing_speed_mps, surface, place_m }) => {
                digest.words([2, surface as u32]);
                digest.numbers([closing_speed_mps, place_m.x, place_m.y]);
            }
        }
        if pad.velocity_mps != Vec3::ZERO {
            digest.numbers([touchdown_s]);
        }
        objectives.digest(&mut digest);
        neighbours.digest(&mut digest);
        finds.digest(&mut digest);
        outcome.iter().for_each(|outcome| digest.outcome(outcome));
        digest.finish()
    }
}
