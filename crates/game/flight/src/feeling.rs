//! What the pilot feels, for their portrait and their voice.

use updraft_formats::lore::Chapter;
use updraft_math::Magnitude;
use updraft_sim::craft::{self, State};
use updraft_sim::skydiver::Progress;
use updraft_world::terrain::Terrain;

use crate::giant::Throw;
use crate::{Event, Feat, Flight, Objective};

/// A pass that is this low and this fast is a near miss.
const SCRAPING_M: f32 = 4.0;
const SCRAPING_MPS: f32 = 35.0;

/// A face to make.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Feeling {
    /// Something has gone well.
    Joy,
    /// Something nearly went badly.
    Fright,
    /// It did.
    Daze,
}

impl Feeling {
    pub(crate) fn at(event: Event, flight: &Flight) -> Option<Self> {
        Some(match event {
            Event::RingPassed(_)
            | Event::TargetBurst(_)
            | Event::PerchCleared(_)
            | Event::BallHome
            | Event::Formation(Progress::Made)
            | Event::SecretFound(_)
            | Event::Found(Chapter::Discoveries, _) => Self::Joy,
            Event::Feat(feat) if feat.is_progress() => Self::Joy,
            Event::Finished if flight.outcome()?.medal.is_some() => Self::Joy,
            Event::RingMissed(..)
            | Event::Brushed
            | Event::Feat(Feat::Throw(Throw::Hit))
            | Event::Craft(craft::Event::Knock(_)) => Self::Fright,
            Event::Craft(craft::Event::Tumble(_) | craft::Event::Wreck(_)) => Self::Daze,
            _ => return None,
        })
    }

    /// Whether the craft is stalling, or is scraping over the ground with no thought of landing.
    pub(crate) fn is_alarming(flight: &Flight, terrain: &Terrain) -> bool {
        let craft = flight.craft();
        flight.is_stalling()
            || craft.state() == State::Airborne
                && matches!(flight.objective(), Some(Objective::Do(..) | Objective::Explore))
                && craft.velocity_mps().z < 0.0
                && craft.velocity_mps().magnitude() > SCRAPING_MPS
                && flight.height_above_ground_m(terrain) < SCRAPING_M
    }
}
