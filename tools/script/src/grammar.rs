//! The game's own commands. docs/testing/the-game.md describes them for their users.

use updraft_craft::Pilot;
use updraft_formats::script::{Device, Order};
use updraft_rumble::{Pad, Port};
use updraft_runner::Words;
use updraft_runner::grammar::{self as common, Extent, extent};

/// What a line asks for.
#[derive(Clone, Debug, PartialEq)]
pub enum Command {
    /// One that suits any ROM.
    Common(common::Command),
    /// `unplug` or `autopilot`.
    Play(Player, Extent),
    /// `choose`, with a menu row's word.
    Choose(String),
    /// `start`, with a task's or a level's file stem; or `brief`, with no pilot.
    Start(String, Option<Pilot>),
    /// `camera`, from one point to another.
    Camera([[i16; 3]; 2]),
    /// A command that is exactly one order.
    Order(Order),
}

/// Who has the controller.
#[derive(Clone, Debug, PartialEq)]
pub enum Player {
    /// The script, with what it holds on the first controller and on any of the others.
    Holding(Pad, [Option<Pad>; 3]),
    /// Nobody: the controller in this port is unplugged.
    Unplugged(Port),
    /// The autopilot.
    Autopilot,
}

impl Player {
    /// The script, holding only the first controller.
    pub fn holding(pad: Pad) -> Self {
        Self::Holding(pad, [None; 3])
    }
}

const VERBS: &str = ", unplug, autopilot, choose, start, brief, camera, fast, realtime, watch, \
    measure, skip, detail, inject, provoke, panic, exception, overflow, hang, reset, live";

/// Reads one line.
pub fn parse(words: &Words) -> Result<Command, String> {
    let (written, order) = (words.written(), |order| Ok(Command::Order(order)));
    match words.keywords()[..] {
        ["unplug", number, ..] if let Ok(number @ 1..=4) = number.parse::<usize>() => {
            Ok(Command::Play(Player::Unplugged(Port::ALL[number - 1]), extent(words, 2)?))
        }
        ["unplug", ..] => Ok(Command::Play(Player::Unplugged(Port::One), extent(words, 1)?)),
        ["autopilot", ..] => Ok(Command::Play(Player::Autopilot, extent(words, 1)?)),
        ["choose", _] => Ok(Command::Choose(written[1].to_ascii_lowercase())),
        ["choose", ..] => words.usage(" WORD"),
        ["start", _] => Ok(Command::Start(written[1].into(), Some(Pilot::default()))),
        ["start", _, "as", _] => Ok(Command::Start(written[1].into(), Some(pilot(written[3])?))),
        ["start", ..] => words.usage(" NAME [as PILOT]"),
        ["brief", _] => Ok(Command::Start(written[1].into(), None)),
        ["brief", ..] => words.usage(" NAME"),
        ["camera", "off"] => order(Order::CameraOff),
        ["camera", from, "to", to] => Ok(Command::Camera([point(from)?, point(to)?])),
        ["camera", ..] => words.usage(" off|EAST,NORTH,HEIGHT to EAST,NORTH,HEIGHT"),
        ["watch", "motor"] => order(Order::WatchMotor),
        ["watch", ..] => words.usage(" motor"),
        ["measure", "timing"] => order(Order::MeasureTiming),
        ["measure", "pictures"] => order(Order::MeasurePictures),
        ["measure", "state"] => order(Order::MeasureState),
        ["measure", "commands", "every", count] => match count.parse() {
            Ok(every @ 1..) => order(Order::MeasureCommands { every }),
            _ => Err("commands are taken every 1 to 65535 steps".into()),
        },
        ["measure", ..] => words.usage(" timing|pictures|state|commands every STEPS"),
        ["record", "samples"] => order(Order::RecordSamples),
        ["record", ref rest @ ..] if rest != ["speaker"] => words.usage(" samples|speaker"),
        ["skip", "to", "loop"] => order(Order::SkipToLoop),
        ["skip", ..] => words.usage(" to loop"),
        ["detail", level] if let Ok(level @ 0..=4) = level.parse() => {
            order(Order::PinDetail { level })
        }
        ["detail", ..] => words.usage(" 0|1|2|3|4"),
        ["inject", "rdp", time] => match time.strip_suffix("us").map(str::parse) {
            Some(Ok(microseconds)) => order(Order::InjectRdp { microseconds }),
            _ => Err("an injected time is from 0us to 65535us".into()),
        },
        ["inject", ..] => words.usage(" rdp 21000us"),
        ["provoke", "float-trap"] => order(Order::FloatTrap),
        ["provoke", "full-list"] => order(Order::FullList),
        ["provoke", ..] => words.usage(" float-trap|full-list"),
        ["hang", "cpu"] => order(Order::EndlessLoop),
        ["hang", "rsp"] => order(Order::Hang(Device::Rsp)),
        ["hang", "rdp"] => order(Order::Hang(Device::Rdp)),
        ["hang", "video"] => order(Order::Hang(Device::Video)),
        ["hang", "serial"] => order(Order::Hang(Device::Serial)),
        ["hang", "cartridge"] => order(Order::Hang(Device::Cartridge)),
        ["hang", ..] => words.usage(" cpu|rsp|rdp|video|serial|cartridge"),
        ["fast"] => order(Order::FastForward),
        ["realtime"] => order(Order::RealTime),
        ["panic"] => order(Order::Panic),
        ["exception"] => order(Order::Exception),
        ["overflow"] => order(Order::Overflow),
        ["reset"] => order(Order::Reset),
        ["fast" | "realtime" | "panic" | "exception" | "overflow" | "reset", ..] => words.usage(""),
        _ => common::parse(words, VERBS).map(Command::Common),
    }
}

fn point(text: &str) -> Result<[i16; 3], String> {
    let numbers: Option<Vec<_>> = text.split(',').map(|number| number.parse().ok()).collect();
    let point = numbers.and_then(|numbers| numbers.try_into().ok());
    point.ok_or_else(|| format!("`{text}` is not a point in whole metres, such as -300,1150,40"))
}

fn pilot(name: &str) -> Result<Pilot, String> {
    let pilot = Pilot::ALL.into_iter().find(|pilot| pilot.name().eq_ignore_ascii_case(name));
    pilot
        .ok_or_else(|| format!("`{name}` is not one of {}", Pilot::ALL.map(Pilot::name).join(", ")))
}

#[cfg(test)]
mod tests {
    use super::*;

    fn read(line: &str) -> Result<Command, String> {
        parse(&Words::split(line)?)
    }

    #[test]
    fn a_name_in_quotes_may_have_spaces() {
        assert_eq!(
            read("START \"My Task\" As pip"),
            Ok(Command::Start("My Task".into(), Some(Pilot::ALL[0])))
        );
    }

    #[test]
    fn each_mistake_says_what_to_write() {
        for (line, advice) in [
            ("jump", "autopilot"),
            ("measure commands every 0", "1 to 65535"),
            ("inject rdp 21ms", "0us to 65535us"),
            ("record sound", "samples|speaker"),
            ("camera 1,2 to 3,4,5", "whole metres"),
            ("fast please", "write `fast`"),
        ] {
            let error = read(line).unwrap_err();
            assert!(error.contains(advice), "{line}: {error}");
        }
    }
}
