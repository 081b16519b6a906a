//! What the game says during a flight: news of what happened, and otherwise a hint.

use updraft_formats::task::Task;
use updraft_sim::gyro::{self, Part, SOFT_LANDING_MPS};

use crate::flight::{Ending, Event, Flight, LandingSpeeds, Objective, STEPS_PER_S};
use crate::message::{Message, Tone};

const GOOD_NEWS_STEPS: u32 = 3 * STEPS_PER_S / 2;
const WARNING_STEPS: u32 = 5 * STEPS_PER_S / 2;
const SHORT_HINT_STEPS: u32 = 2 * STEPS_PER_S;
const LONG_HINT_STEPS: u32 = 7 * STEPS_PER_S;

/// Follows any briefing that does not say so itself.
const TAKE_OFF_HINT: &str = "Hold A to take off";

#[derive(Clone, Debug)]
pub(crate) struct Commentary {
    news: Option<Message>,
    /// It waits, without ageing, while there is news.
    hint: Option<Message>,
    objective: Option<Objective>,
}

impl Commentary {
    pub fn new(flight: &Flight, task: &Task) -> Self {
        let briefing = if flight.craft().has_flown() {
            Message::new(Tone::Neutral, &task.briefing).lasting(LONG_HINT_STEPS)
        } else if task.briefing.contains(TAKE_OFF_HINT) {
            Message::new(Tone::Neutral, &task.briefing)
        } else {
            Message::new(Tone::Neutral, format_args!("{}\n{TAKE_OFF_HINT}", task.briefing))
        };
        Self { news: None, hint: Some(briefing), objective: flight.objective(task) }
    }

    pub fn step(&mut self, flight: &Flight, events: &[Event], task: &Task) {
        Message::age(if self.news.is_some() { &mut self.news } else { &mut self.hint });
        if let Some(news) = events.iter().rev().find_map(|&event| news(event, flight, task)) {
            self.news = Some(news);
        }
        let objective = flight.objective(task);
        if core::mem::replace(&mut self.objective, objective) != objective {
            self.hint = objective.map(hint);
        }
    }

    pub fn message(&self) -> Option<&Message> {
        self.news.as_ref().or(self.hint.as_ref())
    }
}

fn hint(objective: Objective) -> Message {
    let say = |words| Message::new(Tone::Neutral, words);
    match objective {
        Objective::TakeOff => say("There are rings still to fly\nHold A to take off, or B to stop"),
        Objective::Ring(0) => {
            say("Follow the pointer to the first ring\nA for more power, B for less")
                .lasting(LONG_HINT_STEPS)
        }
        Objective::Ring(index) => {
            Message::new(Tone::Neutral, format_args!("On to ring {}", index + 1))
                .lasting(SHORT_HINT_STEPS)
        }
        Objective::Land => say("Line up and land on the runway\nHold B to slow down and sink")
            .lasting(LONG_HINT_STEPS),
        Objective::Stop => say("Hold B to brake"),
    }
}

fn news(event: Event, flight: &Flight, task: &Task) -> Option<Message> {
    Some(match event {
        Event::Craft(event) => return craft_news(event, task),
        Event::RingPassed(index) => {
            good(format_args!("Ring {} of {}", index + 1, task.rings.len()))
        }
        Event::RingMissed(index, miss) => {
            warning(format_args!("Missed ring {}\n{}", index + 1, miss.reason()))
        }
        Event::Finished => match flight.outcome()?.ending {
            ending @ Ending::Landed(_) => Message::new(Tone::Good, ending.reason()),
            ending => Message::new(Tone::Warning, ending.reason()),
        },
    })
}

fn craft_news(event: gyro::Event, task: &Task) -> Option<Message> {
    Some(match event {
        gyro::Event::TakeOff => good("Airborne!"),
        gyro::Event::Touchdown(touchdown) => match touchdown.closing_speed_mps {
            speed if speed <= LandingSpeeds::of(task).perfect_mps => good("Smooth touchdown!"),
            speed if speed < SOFT_LANDING_MPS => good("Touchdown"),
            _ => warning("Hard touchdown\nSinking too fast"),
        },
        gyro::Event::Knock(knock) => warning(match knock.part {
            Part::Wheels => "Knock!\nThe wheels hit too hard",
            Part::Body => "Knock!\nThe body scraped the ground",
            Part::Rotor => "Knock!\nThe rotor clipped the ground",
        }),
        gyro::Event::FuelLow => warning("Fuel is low\nLess power makes it last"),
        gyro::Event::FuelEmpty => warning("Out of fuel"),
        gyro::Event::Refuelled => good("Tank full"),
        gyro::Event::Tumble(crash) | gyro::Event::Wreck(crash) => {
            Message::new(Tone::Warning, Ending::Crashed(crash).reason())
        }
        gyro::Event::StallWarning | gyro::Event::Stalled => Message::new(Tone::Warning, "Stall!"),
        // The rotor and the dials show these.
        gyro::Event::EngineStarted | gyro::Event::EngineStopped | gyro::Event::Stopped => {
            return None;
        }
    })
}

fn good(words: impl core::fmt::Display) -> Message {
    Message::new(Tone::Good, words).lasting(GOOD_NEWS_STEPS)
}

fn warning(words: impl core::fmt::Display) -> Message {
    Message::new(Tone::Warning, words).lasting(WARNING_STEPS)
}
