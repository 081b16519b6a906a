//! One line of a script. docs/testing.md describes the grammar for its users.

use updraft_ares::Control;
use updraft_cartridge::Pak;
use updraft_craft::Pilot;
use updraft_formats::script::{Device, Order};
use updraft_rumble::{Buttons, Pad};

use crate::condition::Condition;

/// The game's rate on every console.
pub const STEPS_PER_SECOND: u32 = 60;
/// No one command lasts longer: ten minutes.
pub const LONGEST_STEPS: u32 = 600 * STEPS_PER_SECOND;
/// Where `Up`, `Down`, `Left` and `Right` put the stick: as far as a good one goes.
const FULL_STICK: i8 = 85;

/// What a line asks for.
#[derive(Clone, Debug, PartialEq)]
pub enum Command {
    /// `hold`, `wait`, `unplug` or `autopilot`.
    Play(Player, Extent),
    /// `press`.
    Press(Input),
    /// `choose`, with a menu row's word.
    Choose(String),
    /// `start`, with a task's or a level's file stem.
    Start(String, Pilot),
    /// `expect` on the state.
    Expect(Condition),
    /// `expect log`.
    ExpectLog(String),
    /// `picture`, or `golden` if it is compared.
    Picture { name: String, compared: bool },
    /// `screenshot`.
    Screenshot(String),
    /// `pak`.
    SwapPak(Pak),
    /// `pixels`.
    Pixels,
    /// `record speaker`.
    RecordSpeaker,
    /// A command that is exactly one order.
    Order(Order),
}

/// Who has the controller.
#[derive(Clone, Debug, PartialEq)]
pub enum Player {
    /// The script.
    Holding(Input),
    /// Nobody: it is unplugged.
    Unplugged,
    /// The autopilot.
    Autopilot,
}

/// For how long.
#[derive(Clone, Debug, PartialEq)]
pub enum Extent {
    /// `for`.
    Steps(u32),
    /// `until` a condition.
    Until(Condition),
    /// `until log`.
    UntilLog(String),
}

/// What is held.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Input {
    /// As the cartridge takes it.
    pub pad: Pad,
    /// As the keyboard does, which leaves out an exact position of the stick.
    pub controls: Vec<Control>,
    /// Whether it has such a position.
    pub analogue: bool,
}

const VERBS: &str = "hold, press, wait, unplug, autopilot, choose, start, expect, report, \
    picture, golden, screenshot, pixels, fast, realtime, watch, measure, record, skip, inject, \
    provoke, panic, exception, overflow, hang, reset, live, pak";

/// Reads one line, which may be blank or a comment.
pub fn parse(line: &str) -> Result<Option<Command>, String> {
    let words = split(line)?;
    let Some((&verb, rest)) = words.split_first() else { return Ok(None) };
    let usage = |form: &str| Err(format!("write `{verb}{form}`"));
    let order = |order| if rest.is_empty() { Ok(Command::Order(order)) } else { usage("") };
    let command = match (verb, rest) {
        ("hold", _) => {
            let end = rest.iter().position(|&word| word == "for" || word == "until");
            let (held, rest) = rest.split_at(end.unwrap_or(rest.len()));
            Ok(Command::Play(Player::Holding(input(held)?), extent(rest)?))
        }
        ("wait", _) => Ok(Command::Play(Player::Holding(Input::default()), extent(rest)?)),
        ("unplug", _) => Ok(Command::Play(Player::Unplugged, extent(rest)?)),
        ("autopilot", _) => Ok(Command::Play(Player::Autopilot, extent(rest)?)),
        ("press", _) => input(rest).map(Command::Press),
        ("choose", [word]) => Ok(Command::Choose(word.to_ascii_lowercase())),
        ("choose", _) => usage(" WORD"),
        ("start", [name]) => Ok(Command::Start((*name).into(), Pilot::default())),
        ("start", [name, "as", who]) => pilot(who).map(|it| Command::Start((*name).into(), it)),
        ("start", _) => usage(" NAME [as PILOT]"),
        ("expect", ["log", rest @ ..]) => quoted(rest).map(Command::ExpectLog),
        ("expect", _) => Condition::parse(rest).map(Command::Expect),
        ("picture" | "golden", [name]) => {
            Ok(Command::Picture { name: file_stem(name)?, compared: verb == "golden" })
        }
        ("screenshot", [name]) => file_stem(name).map(Command::Screenshot),
        ("picture" | "golden" | "screenshot", _) => usage(" NAME"),
        ("pak", [name]) => Ok(Command::SwapPak(name.parse()?)),
        ("pak", _) => usage(" rumble|controller|none"),
        ("watch", ["motor"]) => Ok(Command::Order(Order::WatchMotor)),
        ("watch", _) => usage(" motor"),
        ("measure", ["timing"]) => Ok(Command::Order(Order::MeasureTiming)),
        ("measure", ["pictures"]) => Ok(Command::Order(Order::MeasurePictures)),
        ("measure", ["commands", "every", count]) => match count.parse() {
            Ok(every @ 1..) => Ok(Command::Order(Order::MeasureCommands { every })),
            _ => Err("commands are taken every 1 to 65535 steps".into()),
        },
        ("measure", _) => usage(" timing|pictures|commands every STEPS"),
        ("record", ["samples"]) => Ok(Command::Order(Order::RecordSamples)),
        ("record", ["speaker"]) => Ok(Command::RecordSpeaker),
        ("record", _) => usage(" samples|speaker"),
        ("skip", ["to", "loop"]) => Ok(Command::Order(Order::SkipToLoop)),
        ("skip", _) => usage(" to loop"),
        ("inject", ["rdp", time]) => match time.strip_suffix("us").map(str::parse) {
            Some(Ok(microseconds)) => Ok(Command::Order(Order::InjectRdp { microseconds })),
            _ => Err("an injected time is from 0us to 65535us".into()),
        },
        ("inject", _) => usage(" rdp 21000us"),
        ("provoke", ["float-trap"]) => Ok(Command::Order(Order::FloatTrap)),
        ("provoke", ["full-list"]) => Ok(Command::Order(Order::FullList)),
        ("provoke", _) => usage(" float-trap|full-list"),
        ("pixels", []) => Ok(Command::Pixels),
        ("pixels", _) => usage(""),
        ("report", _) => order(Order::Report),
        ("fast", _) => order(Order::FastForward),
        ("realtime", _) => order(Order::RealTime),
        ("panic", _) => order(Order::Panic),
        ("exception", _) => order(Order::Exception),
        ("overflow", _) => order(Order::Overflow),
        ("hang", ["rsp"]) => Ok(Command::Order(Order::Hang(Device::Rsp))),
        ("hang", ["rdp"]) => Ok(Command::Order(Order::Hang(Device::Rdp))),
        ("hang", ["video"]) => Ok(Command::Order(Order::Hang(Device::Video))),
        ("hang", ["serial"]) => Ok(Command::Order(Order::Hang(Device::Serial))),
        ("hang", ["cartridge"]) => Ok(Command::Order(Order::Hang(Device::Cartridge))),
        ("hang", _) => usage(" rsp|rdp|video|serial|cartridge"),
        ("reset", _) => order(Order::Reset),
        ("live", _) => order(Order::Live),
        _ => Err(format!("`{verb}` is not a command; there are {VERBS}")),
    };
    command.map(Some)
}

/// The words before any comment. Text in double quotes is one word, quotes and all.
fn split(line: &str) -> Result<Vec<&str>, String> {
    let mut words = Vec::new();
    let mut rest = line.trim_start();
    while !rest.is_empty() && !rest.starts_with('#') {
        let end = match rest.strip_prefix('"') {
            Some(text) => text.find('"').ok_or("the closing quote is missing")? + 2,
            None => rest.find(char::is_whitespace).unwrap_or(rest.len()),
        };
        words.push(&rest[..end]);
        rest = rest[end..].trim_start();
    }
    Ok(words)
}

fn quoted(words: &[&str]) -> Result<String, String> {
    match words {
        [word] if word.len() > 2 && word.starts_with('"') => Ok(word.trim_matches('"').into()),
        _ => Err("write `log \"TEXT\"`".into()),
    }
}

fn pilot(name: &str) -> Result<Pilot, String> {
    let pilot = Pilot::ALL.into_iter().find(|pilot| pilot.name().eq_ignore_ascii_case(name));
    pilot
        .ok_or_else(|| format!("`{name}` is not one of {}", Pilot::ALL.map(Pilot::name).join(", ")))
}

fn file_stem(name: &str) -> Result<String, String> {
    if !name.chars().all(|c| c.is_ascii_alphanumeric() || "-_".contains(c)) {
        return Err(format!("`{name}` is to be a file name: use letters, digits, - and _"));
    }
    Ok(name.into())
}

fn extent(words: &[&str]) -> Result<Extent, String> {
    let steps = match words {
        ["until", "log", rest @ ..] => return quoted(rest).map(Extent::UntilLog),
        ["until", rest @ ..] => return Condition::parse(rest).map(Extent::Until),
        ["for", count, "step" | "steps"] => count.parse().ok(),
        ["for", time] => time.strip_suffix('s').and_then(steps_in),
        _ => None,
    };
    match steps {
        Some(steps @ 1..=LONGEST_STEPS) => Ok(Extent::Steps(steps)),
        Some(_) => Err("a command lasts from 1 step to 600s".into()),
        None => Err("say how long: `for 2.5s`, `for 30 steps` or `until CONDITION`".into()),
    }
}

/// The nearest whole number of steps.
fn steps_in(seconds: &str) -> Option<u32> {
    let time = std::time::Duration::try_from_secs_f64(seconds.parse().ok()?).ok()?;
    let steps = (time.as_micros() * u128::from(STEPS_PER_SECOND) + 500_000) / 1_000_000;
    Some(steps.try_into().unwrap_or(u32::MAX))
}

fn input(words: &[&str]) -> Result<Input, String> {
    let names = || Control::ALL.map(|control| control.name).join(", ");
    if words.is_empty() {
        return Err(format!("name what to hold: {} or `stick X,Y`", names()));
    }
    let mut input = Input::default();
    let mut words = words.iter();
    while let Some(&word) = words.next() {
        let pad = &mut input.pad;
        if word == "stick" {
            let counts = words.next().and_then(|position| position.split_once(','));
            (pad.stick_x, pad.stick_y) = counts
                .and_then(|(x, y)| x.parse().ok().zip(y.parse().ok()))
                .ok_or("write `stick X,Y`, each from -128 to 127")?;
            input.analogue = true;
            continue;
        }
        let control =
            Control::ALL.into_iter().find(|control| control.name.eq_ignore_ascii_case(word));
        let control = control.ok_or_else(|| format!("`{word}` is not one of {}", names()))?;
        match control.name {
            "Up" => pad.stick_y = FULL_STICK,
            "Down" => pad.stick_y = -FULL_STICK,
            "Left" => pad.stick_x = -FULL_STICK,
            "Right" => pad.stick_x = FULL_STICK,
            name => {
                let flag = name.trim_start_matches("D-").replace('-', "_").to_uppercase();
                pad.buttons.extend(Buttons::from_name(&flag));
            }
        }
        input.controls.push(control);
    }
    Ok(input)
}

#[cfg(test)]
mod tests {
    use super::*;

    fn held(line: &str) -> ([u8; 4], Extent) {
        match parse(line) {
            Ok(Some(Command::Play(Player::Holding(input), extent))) => {
                (input.pad.to_bytes(), extent)
            }
            other => panic!("{line}: {other:?}"),
        }
    }

    #[test]
    fn inputs_become_the_bytes_on_the_wire() {
        assert_eq!(held("hold A z stick -128,7 for 1.5s"), ([0xA0, 0, 0x80, 7], Extent::Steps(90)));
        assert_eq!(held("hold D-Up C-Left Down for 1 step"), ([8, 2, 0, 0xAB], Extent::Steps(1)));
        assert_eq!(held("  wait for 0.1s  # settle"), ([0; 4], Extent::Steps(6)));
    }

    #[test]
    fn every_control_does_something_of_its_own() {
        let pads = Control::ALL.map(|control| held(&format!("hold {} for 1s", control.name)).0);
        let distinct: std::collections::BTreeSet<_> = pads.into_iter().chain([[0; 4]]).collect();
        assert_eq!(distinct.len(), Control::ALL.len() + 1);
    }

    #[test]
    fn quoted_text_keeps_its_spaces_and_hashes() {
        let command = parse(r#"expect log "ok  #1" # first"#);
        assert_eq!(command, Ok(Some(Command::ExpectLog("ok  #1".into()))));
        assert_eq!(parse("  # only a comment"), Ok(None));
    }

    #[test]
    fn each_mistake_says_what_to_write() {
        for (line, advice) in [
            ("jump", "there are hold, press"),
            ("hold for 1s", "name what to hold"),
            ("hold X for 1s", "is not one of Up"),
            ("hold A", "say how long"),
            ("wait for -1s", "say how long"),
            ("wait for 0 steps", "from 1 step"),
            ("wait for 601s", "to 600s"),
            ("press stick 200,0", "-128 to 127"),
            ("expect log ok", "log \"TEXT\""),
            ("expect log \"ok", "closing quote"),
            ("picture ../title", "file name"),
            ("pak transfer", "`rumble`, `controller` or `none`"),
            ("measure commands every 0", "1 to 65535"),
            ("inject rdp 21ms", "0us to 65535us"),
            ("record sound", "samples|speaker"),
            ("fast please", "write `fast`"),
        ] {
            let error = parse(line).unwrap_err();
            assert!(error.contains(advice), "{line}: {error}");
        }
    }
}
