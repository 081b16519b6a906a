//! What has just happened.

use updraft_craft::{Gear, Spec};
use updraft_flight::{Ending, Event, Impact, LandingSpeeds, ObjectiveKind, Photo};
use updraft_formats::lore::Chapter;
use updraft_formats::task::{Role, TargetKind};
use updraft_sim::belt::SOFT_LANDING_MPS;
use updraft_sim::boots::{Boots, Phase};
use updraft_sim::craft::{self, Part};
use updraft_sim::ground::Surface;
use updraft_sim::skydiver::Progress;
use updraft_wording::{Message, Tone};

use super::{FOR_EVER, LONG_NEWS_STEPS, Speaker, WARNING_STEPS, good, say, warning};

impl Speaker<'_> {
    pub(super) fn news(&self, event: Event) -> Option<Message> {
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
            Event::Feat(feat) => return self.feat_news(feat),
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
            Event::RingLost(_) => warning(format_args!("Missed the ring\nYou fell past it")),
            Event::Changed(kind) => good(format_args!("{}!", Spec::of(kind).short_name)),
            Event::Formation(Progress::Made) => {
                let made = flight.formations_made();
                let name = task.formations[made - 1].name();
                good(format_args!("{name}! {made} of {}", task.formations.len()))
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
            Event::Found(chapter, index) => {
                let name = chapter.of(self.terrain.island())[index].name();
                let kind = match chapter {
                    Chapter::Places => "It is in your logbook",
                    Chapter::Discoveries => "A discovery!",
                };
                say(Tone::Good, LONG_NEWS_STEPS, format_args!("{name}\n{kind}"))
            }
            Event::Barred(kind) => {
                warning(format_args!("It slips away\nCome back with {}", Spec::of(kind).noun))
            }
            // In a scored task, the pilot has other things to read.
            Event::Stirred(actor) if !task.is_scored() => {
                let news = self.terrain.island().news(self.terrain.life().troupe(actor));
                return (!news.is_empty())
                    .then(|| say(Tone::Good, WARNING_STEPS, format_args!("{news}")));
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
            | Event::Stirred(_)
            | Event::Brushed
            | Event::LeftBounds
            | Event::MissileBurst { .. }
            | Event::ThermalEntered
            | Event::FlarePrompt
            | Event::OpeningPrompt
            | Event::CloudEntered
            | Event::CanopyOpened
            | Event::Formation(Progress::Count(_) | Progress::Lost)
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
        let gear = flight.craft().spec().gear;
        let perches = gear.perches();
        let good = |words: &str| good(format_args!("{words}"));
        let warn = |words: &str| warning(format_args!("{words}"));
        Some(match event {
            craft::Event::TakeOff if perches => return None,
            craft::Event::TakeOff => good("Airborne!"),
            craft::Event::Touchdown(it) if it.surface == Surface::Water => {
                warn("Splash!\nWater costs points")
            }
            craft::Event::Touchdown(_) if matches!(gear, Gear::Springs | Gear::Tiptoes) => {
                return None;
            }
            craft::Event::Knock(_) if gear.rebounds() => {
                warn(match flight.craft().springs().map(Boots::phase) {
                    Some(Phase::Returning) => "Too hot!\nBack you go",
                    Some(Phase::Fallen) => "Flat on your face!\nThe somersault needed more air",
                    Some(Phase::Sliding) => "Too steep to stand on!",
                    _ => "Ouch!\nAim for open, gentle ground",
                })
            }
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
