//! What the game says during a flight: news of what happened, and otherwise a hint.

use core::fmt::Arguments;

use updraft_craft::{Drive, Gear, Spec, Tool};
use updraft_flight::{
    Ending, Event, Flight, Impact, LandingSpeeds, Objective, ObjectiveKind, Photo,
};
use updraft_formats::task::{Role, TargetKind, Task};
use updraft_input::Layout;
use updraft_math::{max, round_to_integer};
use updraft_sim::belt::SOFT_LANDING_MPS;
use updraft_sim::craft::{self, Part, State};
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
/// A lift-off before this on the clock is the flight's first.
const FIRST_LIFT_OFF_S: f32 = 1.0;
const NO_STEERING: &str = "The stick steers only in the air";

#[derive(Clone, Debug)]
pub(crate) struct Commentary {
    /// The call to come back from the sea, which stays up and covers any news.
    recall: Option<Message>,
    news: Option<Message>,
    /// It waits, without ageing, while there is news.
    hint: Option<Message>,
    /// Whether the hint is the task's own, which a change of objective does not replace.
    is_hint_the_tasks: bool,
    objective: Option<Objective>,
    wants_hints: bool,
    /// The layout whose buttons the hints name.
    layout: Layout,
    has_met_thermal: bool,
}

impl Commentary {
    pub fn new(&Options { hints: wants_hints, layout, .. }: &Options) -> Self {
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
        if (self.wants_hints, self.layout) != (options.hints, options.layout) {
            (self.wants_hints, self.layout) = (options.hints, options.layout);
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
                Event::ThermalEntered
                    if !self.has_met_thermal && Spec::of(speaker.task.craft).drive.soars() =>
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

impl Speaker<'_> {
    fn hint(&self, before: Option<Objective>, objective: Objective) -> Option<Message> {
        use Objective::*;
        let Self { flight, task, terrain, buttons: [more, less, aim, view] } = *self;
        let spec = Spec::of(task.craft);
        let long = |words: Arguments| hint(LONG_HINT_STEPS, words);
        let site = match (task.pads.is_empty(), task.lands_on_runway) {
            (true, _) => "the runway",
            (false, true) => "a pad or the runway",
            (false, false) => "the pad",
        };
        let is_for_goal =
            task.goal_ring().is_some_and(|it| objective == Do(ObjectiveKind::Ring, it));
        Some(match (before, objective) {
            (_, TakeOff) if !spec.gear.takes_off() => {
                hint(FOR_EVER, format_args!("Press {more} to fly again"))
            }
            (_, TakeOff) if spec.gear.perches() => match flight.craft().has_flown() {
                false => hint(FOR_EVER, format_args!("Hold {less} to lift off, or {more} to soar")),
                true if task.is_scored() && flight.is_over_site(task, terrain) => hint(
                    FOR_EVER,
                    format_args!(
                        "There is more still to do\nHold {less} to go on, or wait to finish"
                    ),
                ),
                true => hint(FOR_EVER, format_args!("Hold {less} to lift off")),
            },
            // It has been told once, and has only touched down on the way.
            (_, Explore) if spec.gear.perches() && flight.time_s() > FIRST_LIFT_OFF_S => {
                return None;
            }
            (_, Do(kind, _))
                if spec.gear.perches()
                    && flight
                        .progress_of(task, kind)
                        .is_some_and(|it| it.done > 0 && !it.is_in_order) =>
            {
                return None;
            }
            (_, TakeOff) if flight.craft().has_flown() && task.is_scored() => hint(
                FOR_EVER,
                format_args!(
                    "There is more still to do\nHold {more} to take off, or {less} to stop"
                ),
            ),
            (_, TakeOff) if flight.craft().has_flown() => {
                hint(FOR_EVER, format_args!("Hold {more} to take off"))
            }
            (_, TakeOff) => hint(FOR_EVER, format_args!("Hold {more} to take off\n{NO_STEERING}")),
            (Some(FindLift(_)), FindLift(_)) => return None,
            (_, FindLift(_)) => {
                long(format_args!("You need more height\nFollow the pointer to a thermal"))
            }
            (Some(FindLift(_)), _) if flight.is_in_thermal() => {
                long(format_args!("Circle in the thermal to climb"))
            }
            (Some(Do(ObjectiveKind::Ring, _)), Do(ObjectiveKind::Ring, _))
                if task.rings_in_any_order && !is_for_goal =>
            {
                return None;
            }
            _ if is_for_goal => hint(SHORT_HINT_STEPS, format_args!("On to the goal")),
            (_, Do(ObjectiveKind::Ring, index)) if task.rings[index].rivals != 0 => {
                hint(SHORT_HINT_STEPS, format_args!("Choose your way"))
            }
            (_, Do(ObjectiveKind::Ring, _))
                if flight.rings().count() > 0 && !task.rings_in_any_order =>
            {
                hint(SHORT_HINT_STEPS, format_args!("On to ring {}", flight.rings().count() + 1))
            }
            (_, Do(ObjectiveKind::Ring, _)) => match spec.drive {
                Drive::Soaring(_) => long(format_args!(
                    "Follow the pointer to a ring\nPush to dive, pull to slow down"
                )),
                Drive::Jets => long(format_args!(
                    "Follow the pointer to a ring\nTap {less} to hover, and lean the stick"
                )),
                Drive::Engine => long(format_args!(
                    "Follow the pointer to the first ring\n{more} for more power, {less} for less"
                )),
            },
            (Some(Do(ObjectiveKind::Target, _)), Do(ObjectiveKind::Target, _)) => return None,
            (_, Do(ObjectiveKind::Target, _)) => match spec.tool {
                Tool::Camera | Tool::Brake => long(format_args!("Fly into the balloons")),
                Tool::Missiles => long(format_args!("Hold {aim} to aim, and let go to fire")),
            },
            (_, Do(ObjectiveKind::Photo, index)) => long(format_args!(
                "Photograph: {}\nHold {aim} to frame, let go to shoot",
                task.subjects[index].name
            )),
            (_, Do(ObjectiveKind::Perch, _)) => long(format_args!(
                "Come down gently on the perch\n{aim} stops you, {view} looks down"
            )),
            (_, Do(ObjectiveKind::Splitter, _)) => {
                long(format_args!("Fly into the balloon\nThen catch its five pieces"))
            }
            (_, Do(ObjectiveKind::Ball, _)) => {
                long(format_args!("Get behind the ball\nBump it towards the beams"))
            }
            // The pointer never leads to a secret.
            (_, Do(ObjectiveKind::Secret, _)) => return None,
            (_, Climb | Do(ObjectiveKind::Height, _)) => {
                long(format_args!("Climb as high as you can"))
            }
            (_, Explore) => {
                long(format_args!("Fly where you like\n{view} changes view, C buttons look"))
            }
            (_, Land) if flight.has_given_up() => {
                long(format_args!("The rest is out of reach\nLand on {site}"))
            }
            (_, Land) => match spec.gear {
                Gear::Feet => {
                    long(format_args!("Land on {site}\nHold {more} to flare near the ground"))
                }
                Gear::Legs => {
                    long(format_args!("Land on {site}\n{aim} stops you; tap {less} to sink gently"))
                }
                Gear::Wheels => {
                    long(format_args!("Land on {site}\nHold {less} to slow down and sink"))
                }
            },
            (_, Stop) => match spec.gear {
                Gear::Feet | Gear::Legs => return None,
                Gear::Wheels => hint(FOR_EVER, format_args!("Hold {less} to brake")),
            },
        })
    }

    fn news(&self, event: Event) -> Option<Message> {
        let Self { flight, task, .. } = *self;
        let count = |name: &str, done: usize, needed: usize| {
            if done > needed {
                good(format_args!("An extra one!"))
            } else {
                good(format_args!("{name} {done} of {needed}"))
            }
        };
        let long_warning =
            |words: &str| say(Tone::Warning, LONG_NEWS_STEPS, format_args!("{words}"));
        Some(match event {
            Event::Craft(event) => return self.craft_news(event),
            Event::RingPassed(index) if flight.late_rings().contains(index) => {
                warning(format_args!("Too late\nThat ring earns half"))
            }
            Event::RingPassed(index) if task.rings[index].role == Role::Hidden => {
                good(format_args!("A hidden ring!"))
            }
            Event::RingPassed(_) => count("Ring", flight.rings().count(), task.rings_needed()),
            // Where the way forks, a ring has no one number.
            Event::RingMissed(_, miss) if task.rings_in_any_order || task.ring_quota > 0 => {
                warning(format_args!("Missed the ring\n{}", miss.reason()))
            }
            Event::RingMissed(index, miss) => {
                warning(format_args!("Missed ring {}\n{}", index + 1, miss.reason()))
            }
            Event::TargetBurst(index) => {
                let is_balloon = task.targets[index].kind == TargetKind::Balloon;
                let name = if is_balloon { "Balloon" } else { "Target" };
                count(name, flight.targets().count(), task.targets_needed())
            }
            Event::PerchCleared(index) => {
                let mut news = count("Perch", flight.perches().count(), task.perches.len());
                if task.perches[index].fuel > 0.0 {
                    news.add_line("More fuel!");
                }
                news
            }
            Event::Popped(_) => {
                let all = flight.item_count(task, ObjectiveKind::Splitter);
                count("Balloon", flight.popped().count(), all)
            }
            Event::BallHome => say(Tone::Good, WARNING_STEPS, format_args!("Goal!")),
            Event::Photographed(index) => self.photo_news(&flight.photos()[index]),
            Event::OutOfFilm => warning(format_args!("No film left")),
            Event::SecretFound(index) => {
                let (found, all) = (flight.secrets().count(), task.secrets.len());
                let name = &task.secrets[index].name;
                say(Tone::Good, LONG_NEWS_STEPS, format_args!("{name}\nFound {found} of {all}!"))
            }
            Event::ThermalsFading => long_warning("The thermals are fading"),
            Event::ThermalsGone => long_warning("The thermals have gone"),
            Event::Relaunched if flight.is_aloft() => good(format_args!("Back in the air!")),
            Event::Relaunched => good(format_args!("Back on the island!")),
            Event::Finished => {
                let ending = flight.outcome()?.ending;
                let tone = if ending.is_success() { Tone::Good } else { Tone::Warning };
                say(tone, FOR_EVER, format_args!("{}", ending.reason()))
            }
            // These are seen for themselves or on the instruments, or have words of their own.
            Event::MissileFired
            | Event::Rebounded
            | Event::LeftBounds
            | Event::MissileBurst { .. }
            | Event::ThermalEntered
            | Event::FlarePrompt
            | Event::Hint(_) => return None,
        })
    }

    fn photo_news(&self, photo: &Photo) -> Message {
        let (critique, points) = (photo.critique.words(), photo.points);
        match photo.subject.map(|index| &self.task.subjects[index]) {
            Some(subject) if photo.percent > 0 && subject.points > 0 => {
                let (name, most) = (&subject.name, subject.points);
                say(
                    Tone::Good,
                    WARNING_STEPS,
                    format_args!("{name}: {points} of {most}\n{critique}"),
                )
            }
            Some(subject) => {
                let tone = if photo.percent > 0 { Tone::Good } else { Tone::Warning };
                say(tone, WARNING_STEPS, format_args!("{}\n{critique}", subject.name))
            }
            None if self.task.subjects.is_empty() => good(format_args!("{critique}")),
            None => warning(format_args!("{critique}")),
        }
    }

    fn craft_news(&self, event: craft::Event) -> Option<Message> {
        let (flight, speeds) = (self.flight, LandingSpeeds::of(self.task));
        let perches = flight.craft().spec().gear.perches();
        let good = |words: &str| good(format_args!("{words}"));
        let warn = |words: &str| warning(format_args!("{words}"));
        Some(match event {
            craft::Event::TakeOff if perches => return None,
            craft::Event::TakeOff => good("Airborne!"),
            craft::Event::Touchdown(touchdown) => {
                match speeds.impact(touchdown.closing_speed_mps) {
                    Impact::Gentle => good("Smooth touchdown!"),
                    Impact::Firm => good("Touchdown"),
                    Impact::Hard | Impact::TooHard => warn("Hard touchdown\nSinking too fast"),
                }
            }
            craft::Event::Knock(knock) => warn(match knock.part {
                Part::Wheels => "Knock!\nThe wheels hit too hard",
                Part::Body if perches => "Bump!\nOnly the feet may touch",
                Part::Body => "Knock!\nThe body scraped the ground",
                Part::Rotor => "Knock!\nThe rotor clipped the ground",
                Part::Feet if knock.closing_speed_mps > SOFT_LANDING_MPS => {
                    "Bump!\nSinking too fast"
                }
                Part::Feet => "Bump!\nThat is no place to land",
            }),
            // Slowing down is what a landing flare is for.
            craft::Event::StallWarning | craft::Event::Stalled if !flight.is_stalling() => {
                return None;
            }
            craft::Event::StallWarning => warn("Lower the nose"),
            craft::Event::Stalled => warn("Dive to recover"),
            craft::Event::FuelLow if perches => warn("Fuel is low\nThe brake burns the most"),
            craft::Event::FuelLow => warn("Fuel is low\nLess power makes it last"),
            craft::Event::FuelEmpty => warn("Out of fuel"),
            craft::Event::Refuelled if flight.engine()?.running || !flight.is_aloft() => {
                good("Tank full")
            }
            craft::Event::Refuelled => {
                let words = format_args!("Tank full\nPress {} to restart", self.buttons[0]);
                say(Tone::Good, LONG_NEWS_STEPS, words)
            }
            craft::Event::Tumble(_) | craft::Event::Wreck(_) => {
                let reason = Ending::Crashed(flight.crash()?).reason();
                say(Tone::Warning, FOR_EVER, format_args!("{reason}"))
            }
            // The rotor and the dials show these.
            craft::Event::EngineStarted | craft::Event::EngineStopped | craft::Event::Stopped => {
                return None;
            }
        })
    }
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
