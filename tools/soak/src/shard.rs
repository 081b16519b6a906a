//! The soak's parts, each of which is one run of ares from switching on.

use std::fmt;
use std::str::FromStr;

use fastrand::Rng;
use miette::Result;
use updraft_cartridge::Pak;
use updraft_world::step::STEPS_PER_S;

use crate::chip::Chip;
use crate::courses::Listed;
use crate::scribe::Scribe;
use crate::{career, errands, idle, random};

/// With [`RANDOM_STEPS`], 40 minutes.
const RANDOM_SHARDS: u8 = 12;
/// In real time. Count wraps after 91.6 s.
const RANDOM_STEPS: u32 = 200 * STEPS_PER_S;
const SAMPLE_STEPS: u32 = 3 * STEPS_PER_S;

/// A part of the soak.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Shard(Part);

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
enum Part {
    Career,
    Idle,
    /// From 1.
    Random(u8),
    Sample,
}

impl Shard {
    /// The whole soak, with the longest shard first. It leaves out `sample`.
    pub fn all() -> impl Iterator<Item = Self> {
        let random = (1..=RANDOM_SHARDS).map(Part::Random);
        [Part::Career].into_iter().chain(random).chain([Part::Idle]).map(Self)
    }

    pub(crate) fn is_random(self) -> bool {
        matches!(self.0, Part::Random(_) | Part::Sample)
    }

    pub(crate) fn is_pal(self) -> bool {
        matches!(self.0, Part::Random(number) if number % 2 == 0)
    }

    /// Each kind meets each television standard.
    pub(crate) fn pak(self) -> Pak {
        match self.0 {
            Part::Random(3 | 4) => Pak::Controller,
            Part::Random(5 | 6) => Pak::None,
            _ => Pak::Rumble,
        }
    }

    pub(crate) fn chip(self) -> Chip {
        match self.0 {
            Part::Career | Part::Idle | Part::Sample | Part::Random(1) => Chip::Blank,
            Part::Random(4) => Chip::Damaged,
            Part::Random(5 | 8) => Chip::Newer,
            Part::Random(_) => Chip::Graduate,
        }
    }

    pub(crate) fn play(self, scribe: &mut Scribe, courses: &[Listed], seed: u64) -> Result<()> {
        let mut random = Rng::with_seed(seed);
        let mut deck: Vec<_> = courses.iter().collect();
        random.shuffle(&mut deck);
        match self.0 {
            Part::Career => career::fly(scribe)?,
            Part::Idle => idle::stand(scribe, courses)?,
            Part::Sample => random::sample(scribe, deck[0], SAMPLE_STEPS, random),
            Part::Random(number) => {
                // Every shard shuffles alike, so between them they hold every course.
                let hand = deck.into_iter().skip(usize::from(number) - 1);
                let hand: Vec<_> = hand.step_by(RANDOM_SHARDS.into()).collect();
                let own = Rng::with_seed(random.u64(..) ^ u64::from(number));
                errands::run(scribe, self, courses)?;
                random::tour(scribe, &hand, RANDOM_STEPS, own);
                scribe.expect("seconds > 92");
            }
        }
        Ok(())
    }
}

impl fmt::Display for Shard {
    fn fmt(&self, formatter: &mut fmt::Formatter) -> fmt::Result {
        match self.0 {
            Part::Career => formatter.write_str("career"),
            Part::Idle => formatter.write_str("idle"),
            Part::Random(number) => write!(formatter, "random-{number}"),
            Part::Sample => formatter.write_str("sample"),
        }
    }
}

impl FromStr for Shard {
    type Err = String;

    fn from_str(name: &str) -> Result<Self, String> {
        let found = Self::all().chain([Self(Part::Sample)]).find(|it| it.to_string() == name);
        found.ok_or_else(|| {
            format!("a shard is career, idle, random-1 to random-{RANDOM_SHARDS}, or sample")
        })
    }
}
