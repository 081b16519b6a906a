//! The state as one line of text, for test scripts.

use core::fmt::{self, Display, Write};

use updraft_math::{Magnitude, round_to_integer};
use updraft_rumble::{Device, Error, Pak, PortStatus};
use updraft_sim::gyro::State;

use super::Game;
use crate::screens::Screen;

/// The value of a key that has none just now.
const NONE: &str = "none";

impl Game {
    /// Writes `key=value` pairs between single spaces, with no line end. Every key is always
    /// there, and has the value `none` when it does not apply.
    ///
    /// | Key | Value |
    /// |---|---|
    /// | `screen` | `title`, `flight`, `unplugged`, `pause`, `confirm-quit`, `results`, `options`, `calibration` or `motor-test` |
    /// | `item`, `value` | the selected menu row's label and value, such as `stick-curve` and `gentle` |
    /// | `steps` | steps since [`Game::new`] |
    /// | `state` | `at-rest`, `on-wheels`, `airborne`, `tumbling` or `wrecked` |
    /// | `x`, `y`, `z` | position in metres |
    /// | `speed` | over the ground, in metres a second |
    /// | `heading`, `pitch`, `roll` | degrees from −180 to 180: left of north, nose up, right wing down |
    /// | `power`, `fuel` | from 0 to 1 |
    /// | `rings`, `time` | rings flown, and seconds on the clock |
    /// | `outcome` | `landed`, `missed-runway`, `missed-pad`, `ran-off-runway`, `landed-too-hard`, `never-climbed`, `out-of-fuel`, `out-of-time` or `crashed` |
    /// | `score`, `medal` | 0 to 100, and `bronze`, `silver`, `gold` or `perfect` |
    /// | `digest` | [`Flight::digest`](crate::flight::Flight::digest) in eight hexadecimal digits |
    /// | `player` | the player's port, 1 to 4 |
    /// | `port1` to `port4` | `controller`, `mouse`, `vru`, `keyboard`, `gamecube` or `unknown` |
    /// | `pak1` to `pak4` | `rumble`, `other` or `faulty` |
    /// | `result1` to `result4` | `ok`, `no-pak`, `wrong-device` or `controller-failure` |
    /// | `duty1` to `duty4` | the motor's duty cycle over the last 64 frames, in percent |
    /// | `notice` | `plugged-in`, `unplugged`, `not-a-controller`, `no-controller`, `pak-ready`, `pak-other`, `pak-faulty`, `pak-removed` or `calibrated` |
    /// | `rumble` | the strength asked for, 0 to 16 |
    ///
    /// The keys from `state` to `medal` describe the flight on show, which at the title is the
    /// autopilot's. `digest` is always that of the player's latest flight.
    pub fn report(&self, out: &mut impl Write) -> fmt::Result {
        write!(out, "screen={}", screen_word(self.screen))?;
        let mut pair = |key: &dyn Display, value: &dyn Display| write!(out, " {key}={value}");
        let row = self.menu().map(|menu| menu.selected_row());
        pair(&"item", &OrNone(row.map(|row| Word(row.label))))?;
        pair(&"value", &OrNone(row.and_then(|row| row.value).map(Word)))?;
        pair(&"steps", &self.steps)?;

        let flight = self.flight();
        let craft = flight.craft();
        let (position_m, attitude) = (craft.position_m(), craft.attitude());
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
        ] {
            pair(&key, &Thousandths(round_to_integer(number * 1000.0)))?;
        }
        pair(&"rings", &flight.rings().count())?;
        let outcome = flight.outcome();
        pair(&"outcome", &OrNone(outcome.map(|it| it.ending.word())))?;
        pair(&"score", &OrNone(outcome.map(|it| it.score)))?;
        pair(&"medal", &OrNone(outcome.and_then(|it| it.medal).map(|it| Word(it.name()))))?;
        pair(&"digest", &format_args!("{:08x}", self.attempt.scene.flight.digest()))?;

        pair(&"player", &OrNone(self.input.player.map(|port| port.index() + 1)))?;
        for (number, status) in (1..).zip(self.input.ports) {
            for (key, word) in ["port", "pak", "result"].into_iter().zip(port_words(status)) {
                pair(&format_args!("{key}{number}"), &word)?;
            }
            pair(&format_args!("duty{number}"), &status.duty_percent)?;
        }
        pair(&"notice", &OrNone(self.notices.word()))?;
        pair(&"rumble", &self.strength().sixteenths())
    }
}

/// A number with three decimals. Formatting a float would be slow, and large in the ROM.
struct Thousandths(i32);

impl Display for Thousandths {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        let (sign, size) = (if self.0 < 0 { "-" } else { "" }, self.0.unsigned_abs());
        write!(formatter, "{sign}{}.{:03}", size / 1000, size % 1000)
    }
}

/// A label in lower case, with hyphens for its spaces.
struct Word(&'static str);

impl Display for Word {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        let plain = |letter: char| if letter == ' ' { '-' } else { letter.to_ascii_lowercase() };
        self.0.chars().try_for_each(|letter| formatter.write_char(plain(letter)))
    }
}

struct OrNone<T>(Option<T>);

impl<T: Display> Display for OrNone<T> {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        match &self.0 {
            Some(value) => value.fmt(formatter),
            None => formatter.write_str(NONE),
        }
    }
}

fn screen_word(screen: Screen) -> &'static str {
    match screen {
        Screen::Title => "title",
        Screen::Flight => "flight",
        Screen::Unplugged => "unplugged",
        Screen::Pause => "pause",
        Screen::ConfirmQuit => "confirm-quit",
        Screen::Results => "results",
        Screen::Options => "options",
        Screen::Calibration => "calibration",
        Screen::MotorTest => "motor-test",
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

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn fractions_keep_their_sign_and_their_zeros() {
        let text: heapless::String<32> =
            heapless::format!("{} {} {}", Thousandths(-5), Thousandths(0), Thousandths(12_030))
                .unwrap();
        assert_eq!(text, "-0.005 0.000 12.030");
    }
}
