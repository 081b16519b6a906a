//! What the game says during a flight: news of what happened, and otherwise a hint.

mod adventure;
mod hints;
mod news;

use core::fmt::Arguments;

use updraft_flight::{Event, Flight, Objective};
use updraft_formats::task::Task;
use updraft_input::Layout;
use updraft_math::{max, round_to_integer};
use updraft_sim::craft::State;
use updraft_wording::{Message, Tone};
use updraft_world::content::Content;
use updraft_world::step::STEPS_PER_S;
use updraft_world::terrain::Terrain;

use crate::options::Options;

const GOOD_NEWS_STEPS: u32 = 3 * STEPS_PER_S / 2;
const WARNING_STEPS: u32 = 5 * STEPS_PER_S / 2;
const LONG_NEWS_STEPS: u32 = 4 * STEPS_PER_S;
const SHORT_HINT_STEPS: u32 = 2 * STEPS_PER_S;
const LONG_HINT_STEPS: u32 = 7 * STEPS_PER_S;
const FOR_EVER: u32 = u32::MAX;
/// A stick that is pushed this far is meant to do something.
const PUSHED: f32 = 0.6;
const NO_STEERING: &str = "The stick steers only in the air";

#[derive(Clone, Debug)]
pub(crate) struct Commentary {
    /// The call to come back from the sea, which stays up and covers any news.
    recall: Option<Message>,
    news: Option<Message>,
    /// It waits, without ageing, while there is news.
    hint: Option<Message>,
    /// Whether the hint is the task's own, or tells of new controls, which a change of objective does not replace.
    is_hint_the_tasks: bool,
    objective: Option<Objective>,
    wants_hints: bool,
    /// The layout whose buttons the hints name.
    layout: Layout,
    has_met_thermal: bool,
}

impl Commentary {
    pub fn new(options: &Options) -> Self {
        let (wants_hints, layout) = (options.hints, options.bindings());
        let (news, hint, objective, is_hint_the_tasks, has_met_thermal) = Default::default();
        Self {
            recall: None,
            news,
            hint,
            is_hint_the_tasks,
            objective,
            wants_hints,
            layout,
            has_met_thermal,
        }
    }

    /// If the options for hints have changed, the next step says afresh what there is to do.
    pub fn heed(&mut self, options: &Options) {
        if (self.wants_hints, self.layout) != (options.hints, options.bindings()) {
            (self.wants_hints, self.layout) = (options.hints, options.bindings());
            (self.hint, self.objective) = (None, None);
        }
    }

    pub fn step(&mut self, flight: &Flight, events: &[Event], content: &Content) {
        let task = content.task;
        Message::age(if self.news.is_some() { &mut self.news } else { &mut self.hint });
        let objective = flight.objective();
        if objective != self.objective || !events.is_empty() {
            self.speak(
                &Speaker {
                    flight,
                    task,
                    terrain: &content.terrain,
                    buttons: self.layout.button_names(),
                },
                objective,
                events,
            );
        }
        if flight.is_astray() {
            self.call_back(flight, task);
        } else {
            self.recall = None;
        }
        if matches!(flight.craft().state(), State::AtRest | State::OnWheels) {
            self.explain_stick(flight, content);
        }
    }

    fn call_back(&mut self, flight: &Flight, task: &Task) {
        Message::age(&mut self.recall);
        let recall = self.recall.get_or_insert_with(|| Message::new(Tone::Warning, ""));
        // Often enough for a count of seconds, since wording it is slow.
        if !recall.age_steps().is_multiple_of(STEPS_PER_S / 4) {
            return;
        }
        let [_, _, aim, _] = self.layout.button_names();
        match flight.countdown_s(task) {
            Some(left_s) => {
                recall.reword(format_args!("Too far out to sea\nTurn back within {left_s} s"));
            }
            None => {
                recall.reword(format_args!("Too far out to sea\nPress {aim} to go straight back"))
            }
        }
    }

    /// Tells a pilot who tries to steer on the runway why nothing happens, unless a hint does.
    fn explain_stick(&mut self, flight: &Flight, content: &Content) {
        let is_hinted =
            self.hint.is_some() && !self.is_hint_the_tasks && !flight.craft().has_flown();
        let stick = flight.controls().stick.abs();
        if self.news.is_none()
            && !is_hinted
            && max(stick.x, stick.y) > PUSHED
            && flight.rolls_straight(&content.terrain)
        {
            self.news = Some(hint(WARNING_STEPS, format_args!("{NO_STEERING}")));
        }
    }

    /// Adds a line to the news of a ring or a target.
    pub fn tell_gap(&mut self, gap_s: f32) {
        let Some(mut news) = self.news.take() else { return };
        let side = if gap_s < 0.0 { "ahead of" } else { "behind" };
        match round_to_integer::<u32>(10.0 * gap_s.abs()) {
            0 => news.add_line("Level with the ghost"),
            tenths => {
                news.add_line(format_args!("{}.{} s {side} the ghost", tenths / 10, tenths % 10));
            }
        }
        self.news = Some(news.lasting(WARNING_STEPS));
    }

    fn speak(&mut self, speaker: &Speaker, objective: Option<Objective>, events: &[Event]) {
        if let Some(news) = events.iter().rev().find_map(|&event| speaker.news(event)) {
            self.news = Some(news);
        }
        let before = core::mem::replace(&mut self.objective, objective);
        if !self.wants_hints {
            return;
        }
        self.is_hint_the_tasks &= self.hint.is_some() && objective.is_some();
        if before != objective && !self.is_hint_the_tasks {
            self.hint = objective.and_then(|objective| speaker.hint(before, objective));
        }
        for &event in events {
            match event {
                Event::Hint(index) => {
                    let text = &speaker.task.hints[index].text;
                    self.hint = Some(hint(LONG_HINT_STEPS, format_args!("{text}")));
                    self.is_hint_the_tasks = true;
                }
                Event::Changed(_) | Event::CloudEntered | Event::CanopyOpened => {
                    (self.hint, self.is_hint_the_tasks) = (Some(speaker.handling()), true);
                }
                Event::ThermalEntered
                    if !self.has_met_thermal && speaker.flight.craft().spec().drive.soars() =>
                {
                    let words = format_args!("Rising air!\nCircle in it to climb");
                    (self.news, self.has_met_thermal) =
                        (Some(say(Tone::Good, WARNING_STEPS, words)), true);
                }
                _ => {}
            }
        }
    }

    pub fn message(&self) -> Option<&Message> {
        self.recall.as_ref().or(self.news.as_ref()).or(self.hint.as_ref())
    }
}

struct Speaker<'a> {
    flight: &'a Flight,
    task: &'a Task,
    terrain: &'a Terrain<'a>,
    buttons: [&'static str; 4],
}

fn say(tone: Tone, steps: u32, words: Arguments) -> Message {
    Message::new(tone, words).lasting(steps)
}

fn hint(steps: u32, words: Arguments) -> Message {
    say(Tone::Neutral, steps, words)
}

fn good(words: Arguments) -> Message {
    say(Tone::Good, GOOD_NEWS_STEPS, words)
}

fn warning(words: Arguments) -> Message {
    say(Tone::Warning, WARNING_STEPS, words)
}
