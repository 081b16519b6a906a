//! The state as one line of text, for test scripts.

use core::fmt::{self, Display, Write};

use updraft_cannon as cannon;
use updraft_flight::{Flight, Objective};
use updraft_formats::lore::Chapter;
use updraft_math::{Magnitude, round_to_integer};
use updraft_party::SEATS;
use updraft_rumble::{Device, Error, Pak, PortStatus};
use updraft_sim::craft::State;
use updraft_sim::skydiver::{Skydiver, Stage};
use updraft_wording::report::{NONE, OrNone, Thousandths};

use super::Game;
use crate::career::Standing;
use crate::screens::{Screen, light_name};

impl Game {
    /// Writes `key=value` pairs between single spaces, with no line end. Every key is always
    /// there, and has the value `none` when it does not apply.
    ///
    /// | Key | Value |
    /// |---|---|
    /// | `screen` | a [`Screen`] in lower case with hyphens, such as `title`, `flight`, `cannon` or `confirm-quit` |
    /// | `item`, `value` | what is selected, such as `stick-curve`, `suki` or `first-flight`, and a setting's value |
    /// | `page`, `course`, `standing` | the selected course's page and title, and `locked`, `open`, its best score or its finds |
    /// | `island`, `pilot`, `craft` | such as `halcyon`, `marlo`, and `gyrocopter`, `glider` or `belt` |
    /// | `steps` | steps since the game began |
    /// | `listening` | `no` while the screen ignores the presses that would dismiss it unread, and then `yes` |
    /// | `saving` | `yes` while "Saving" shows, or `no` |
    /// | `state` | `at-rest`, `on-wheels`, `airborne`, `tumbling` or `wrecked` |
    /// | `x`, `y`, `z` | position in metres |
    /// | `speed` | over the ground, in metres a second |
    /// | `heading`, `pitch`, `roll` | degrees from −180 to 180: left of north, nose up, right wing down |
    /// | `power`, `fuel` | from 0 to 1 |
    /// | `rings`, `targets`, `photos`, `secrets` | rings flown, targets burst, pictures taken and hidden things found |
    /// | `feats` | objectives done, of every kind but pictures and the ball |
    /// | `discoveries` | the island's discoveries that this flight has found |
    /// | `perches`, `popped` | perches touched, and splitters and their pieces burst |
    /// | `light` | `day`, `dusk` or `night` |
    /// | `time` | seconds on the clock |
    /// | `climb`, `summit` | the variometer, and the greatest height so far |
    /// | `thermals` | `rising`, `fading` or `gone` |
    /// | `ghost` | metres to the ghost |
    /// | `gap` | seconds behind the ghost at the last ring or target; negative if ahead |
    /// | `objective` | `take-off`, `ring`, `target`, `photo`, `perch`, `splitter`, `ball`, `climb`, `find-lift`, `explore`, `land` or `stop` |
    /// | `countdown` | whole seconds left in which to come back from the sea |
    /// | `outcome` | `landed`, `goal`, `done`, `missed-runway`, `missed-pad`, `ran-off-runway`, `landed-too-hard`, `never-climbed`, `out-of-fuel`, `out-of-time`, `out-to-sea` or `crashed` |
    /// | `score`, `medal` | 0 to 100, and `bronze`, `silver`, `gold` or `perfect` |
    /// | `digest` | [`Flight::digest`](updraft_flight::Flight::digest) in eight hexadecimal digits |
    /// | `player` | the player's port, 1 to 4 |
    /// | `port1` to `port4` | `controller`, `mouse`, `vru`, `keyboard`, `gamecube` or `unknown` |
    /// | `pak1` to `pak4` | `rumble`, `other` or `faulty` |
    /// | `result1` to `result4` | `ok`, `no-pak`, `wrong-device` or `controller-failure` |
    /// | `duty1` to `duty4` | the motor's duty cycle over the last 64 frames, in percent |
    /// | `notice` | `plugged-in`, `unplugged`, `not-a-controller`, `no-controller`, `pak-ready`, `pak-other`, `pak-faulty`, `pak-removed`, `calibrated`, `erased`, `replay-cut`, `save-unreadable`, `no-save-chip`, `save-made-room`, `save-full` or `save-failed` |
    /// | `rumble` | the strength asked for, 0 to 16 |
    /// | `people`, `pastime`, `seat` | only under Together: how many have joined, the game under way, and the seat whose turn it is |
    /// | `place1` to `place4`, `rumble1` to `rumble4` | likewise: each seat's place, and the strength asked of each port |
    /// | `x1`, `y1`, `z1`, `heading1`, `rings1`, `balloons1`, and so on to 4 | only while several fly at once: each of them, in whole numbers |
    ///
    /// The keys from `state` to `medal` describe the flight on show, which at the title is the
    /// autopilot's. `digest` is that of the player's latest flight, or of its replay. In a cannon
    /// game, `score`, `medal` and `digest` are the game's, and [`cannon::report`] adds more.
    pub fn report(&self, out: &mut dyn Write) -> fmt::Result {
        write!(out, "screen={}", self.screen().facts().word)?;
        let mut pair = |key: &dyn Display, value: &dyn Display| write!(out, " {key}={value}");
        let row = self.menu().map(|menu| menu.selected_row());
        let chosen = self.listing().selected_row();
        pair(&"item", &OrNone(self.foreground().selection().map(Word)))?;
        pair(&"value", &OrNone(row.and_then(|row| row.value).map(Word)))?;
        pair(&"steps", &self.shared.steps)?;
        for (key, is_so) in [("listening", self.is_listening()), ("saving", self.is_saving())] {
            pair(&key, &if is_so { "yes" } else { "no" })?;
        }
        pair(&"page", &Word(chosen.course.page.name()))?;
        pair(&"course", &Word(&chosen.course.title))?;
        match chosen.standing {
            Standing::Locked => pair(&"standing", &"locked")?,
            Standing::Open => pair(&"standing", &"open")?,
            Standing::Scored(count) | Standing::Found { count, .. } => pair(&"standing", &count)?,
        }
        pair(&"island", &Word(&self.shared.island_name))?;
        pair(&"pilot", &Word(self.shared.pilot.name()))?;

        let flight = self.flight();
        let craft = flight.craft();
        let (position_m, attitude) = (craft.position_m(), craft.attitude());
        pair(&"craft", &craft.spec().word)?;
        pair(&"state", &state_word(craft.state()))?;
        for (key, number) in [
            ("x", position_m.x),
            ("y", position_m.y),
            ("z", position_m.z),
            ("speed", craft.velocity_mps().magnitude()),
            ("heading", attitude.heading_rad.to_degrees()),
            ("pitch", attitude.pitch_rad.to_degrees()),
            ("roll", attitude.roll_rad.to_degrees()),
            ("power", flight.engine().map_or(0.0, |engine| engine.power)),
            ("fuel", flight.engine().map_or(0.0, |engine| engine.fuel)),
            ("time", flight.time_s()),
            ("climb", flight.climb_mps()),
            ("summit", flight.greatest_height_m()),
        ] {
            pair(&key, &Thousandths::of(number))?;
        }
        pair(&"rings", &flight.rings().count())?;
        pair(&"targets", &flight.targets().count())?;
        pair(&"perches", &flight.perches().count())?;
        pair(&"popped", &flight.popped().count())?;
        pair(&"formations", &flight.formations_made())?;
        pair(&"feats", &flight.feats())?;
        pair(&"discoveries", &flight.found(Chapter::Discoveries).count())?;
        pair(&"fall", &OrNone(craft.diver().map(|_| fall_word(flight))))?;
        pair(&"light", &Word(light_name(self.shown_task().light)))?;
        pair(&"photos", &flight.photos().len())?;
        pair(&"secrets", &flight.secrets().count())?;
        pair(&"thermals", &thermals_word(flight))?;
        let gap_m = self.ghost().map(|ghost| (ghost.position_m - position_m).magnitude());
        pair(&"ghost", &OrNone(gap_m.map(round_to_integer::<i32>)))?;
        pair(&"gap", &OrNone(self.gap_s().map(Thousandths::of)))?;
        pair(&"objective", &OrNone(flight.objective().map(|it| objective_word(flight, it))))?;
        pair(&"countdown", &OrNone(flight.countdown_s(self.shown_task())))?;

        let (outcome, cannon) = (flight.outcome(), self.cannon().map(|(cannon, _)| cannon));
        let (award, digest) = match cannon {
            Some(cannon) => (cannon.outcome().map(|it| (it.score, it.medal)), cannon.digest()),
            None if let Some(bout) = self.bout() => (None, bout.digest()),
            None => {
                let flown = if self.screen() == Screen::Replay {
                    flight
                } else {
                    &self.shared.attempt.scene.flight
                };
                (outcome.map(|it| (Some(it.score), it.medal)), flown.digest())
            }
        };
        let (score, medal) = award.unwrap_or_default();
        pair(&"outcome", &OrNone(outcome.filter(|_| cannon.is_none()).map(|it| it.ending.word())))?;
        pair(&"score", &OrNone(score))?;
        pair(&"medal", &OrNone(medal.map(|it| Word(it.name()))))?;
        pair(&"digest", &format_args!("{digest:08x}"))?;

        pair(&"player", &OrNone(self.shared.input.player.map(|port| port.index() + 1)))?;
        for (number, status) in (1..).zip(self.shared.input.ports) {
            for (key, word) in ["port", "pak", "result"].into_iter().zip(port_words(status)) {
                pair(&format_args!("{key}{number}"), &word)?;
            }
            pair(&format_args!("duty{number}"), &status.duty_percent)?;
        }
        pair(&"notice", &OrNone(self.shared.notices.word()))?;
        pair(&"rumble", &self.strength().sixteenths())?;
        if self.is_together() {
            self.report_party(&mut pair)?;
        }
        cannon::report(self.cannon(), out)
    }

    #[inline(never)]
    fn report_party(
        &self,
        pair: &mut dyn FnMut(&dyn Display, &dyn Display) -> fmt::Result,
    ) -> fmt::Result {
        let (party, motors) = (&self.shared.party, self.rumble().ports);
        pair(&"people", &party.people.people().count())?;
        pair(&"pastime", &OrNone(party.pastime.map(|it| Word(it.words()[0]))))?;
        pair(&"seat", &OrNone(self.shared.seat_in_turn().map(|seat| seat + 1)))?;
        for (seat, number) in (0..SEATS).zip(1..) {
            let placing = party.placings().of(seat).filter(|_| party.pastime.is_some());
            pair(&format_args!("place{number}"), &OrNone(placing.map(|it| it.place + 1)))?;
            pair(&format_args!("rumble{number}"), &motors[seat].sixteenths())?;
        }
        for flier in self.bout().into_iter().flat_map(|it| &it.fliers) {
            let (number, craft) = (flier.seat + 1, flier.flight().craft());
            let (at_m, heading) = (craft.position_m(), craft.attitude().heading_rad.to_degrees());
            let counts = [flier.flight().rings().count() as f32, flier.balloons.into()];
            let values = [at_m.x, at_m.y, at_m.z, heading, counts[0], counts[1]];
            for (key, value) in
                ["x", "y", "z", "heading", "rings", "balloons"].into_iter().zip(values)
            {
                pair(&format_args!("{key}{number}"), &round_to_integer::<i32>(value))?;
            }
        }
        Ok(())
    }
}

/// How far a sky diver has come.
fn fall_word(flight: &Flight) -> &'static str {
    match flight.craft().diver().map(Skydiver::stage) {
        Some(Stage::AboveCloud) => "high",
        Some(Stage::Canopy) => "canopy",
        _ if flight.should_open() => "due",
        _ => "low",
    }
}

/// A label in lower case, with hyphens for its spaces.
struct Word<'a>(&'a str);

impl Display for Word<'_> {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        let plain = |letter: char| {
            if matches!(letter, ' ' | '=') { '-' } else { letter.to_ascii_lowercase() }
        };
        self.0.chars().try_for_each(|letter| formatter.write_char(plain(letter)))
    }
}

fn objective_word(flight: &Flight, objective: Objective) -> &'static str {
    match objective {
        Objective::TakeOff => "take-off",
        Objective::Do(kind, _) => flight.objective_word(kind),
        Objective::Climb => "climb",
        Objective::FindLift(_) => "find-lift",
        Objective::Explore => "explore",
        Objective::Land => "land",
        Objective::Stop => "stop",
    }
}

fn thermals_word(flight: &Flight) -> &'static str {
    match flight.atmosphere() {
        air if !air.has_thermals() => "gone",
        air if air.thermal_width() < 1.0 => "fading",
        _ => "rising",
    }
}

fn state_word(state: State) -> &'static str {
    match state {
        State::AtRest => "at-rest",
        State::OnWheels => "on-wheels",
        State::Airborne => "airborne",
        State::Tumbling(_) => "tumbling",
        State::Wrecked(_) => "wrecked",
    }
}

/// The device, the pak and the last result. Unlike the words on screen, these never change.
fn port_words(status: PortStatus) -> [&'static str; 3] {
    let device = match status.device {
        Device::None => NONE,
        Device::Controller => "controller",
        Device::Mouse => "mouse",
        Device::Vru => "vru",
        Device::Keyboard => "keyboard",
        Device::GameCube => "gamecube",
        Device::Unknown => "unknown",
    };
    let pak = match status.pak {
        Pak::None => NONE,
        Pak::Rumble => "rumble",
        Pak::Other => "other",
        Pak::Faulty => "faulty",
    };
    let result = match status.result {
        Ok(()) => "ok",
        Err(Error::NoPak) => "no-pak",
        Err(Error::WrongDevice) => "wrong-device",
        Err(Error::ControllerFailure) => "controller-failure",
    };
    [device, pak, result]
}
