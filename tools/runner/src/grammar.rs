//! The commands that suit any ROM. docs/testing/n64kit.md describes them for their users.

use updraft_ares::Control;
use updraft_cartridge::Pak;
use updraft_rumble::{Buttons, Pad, Port};

use crate::condition::Condition;
use crate::words::Words;

/// What a step is, on every console.
pub const STEPS_PER_SECOND: u32 = 60;
/// No one command lasts longer: ten minutes.
pub const LONGEST_STEPS: u32 = 600 * STEPS_PER_SECOND;
/// Where `Up`, `Down`, `Left` and `Right` put the stick: as far as a good one goes.
const FULL_STICK: i8 = 85;

/// What a line asks for.
#[derive(Clone, Debug, PartialEq)]
pub enum Command {
    /// `hold` or `wait`.
    Hold(Input, Extent),
    /// `press`.
    Press(Input),
    /// `expect` on the state.
    Expect(Condition),
    /// `expect log`.
    ExpectLog(String),
    /// `forbid log`.
    ForbidLog(String),
    /// `report`.
    Report,
    /// `picture` or `golden`.
    Picture(Still),
    /// `screenshot`.
    Screenshot(String),
    /// `pak`.
    SwapPak(Pak),
    /// `pixels`.
    Pixels,
    /// `record speaker`.
    RecordSpeaker,
    /// `live`.
    Live,
}

/// A picture to take.
#[derive(Clone, Debug, PartialEq)]
pub struct Still {
    /// Its file's stem.
    pub name: String,
    /// If it is compared with a golden picture, the percentage of its pixels that may differ.
    pub tolerance_percent: Option<f64>,
}

/// For how long.
#[derive(Clone, Debug, PartialEq)]
pub enum Extent {
    /// `for`.
    Steps(u32),
    /// `for` some video fields.
    Fields(u32),
    /// `until` a condition.
    Until(Condition),
    /// `until log`.
    UntilLog(String),
}

/// What is held.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Input {
    /// The reading of each of the other three controllers that it names.
    pub guests: [Option<Pad>; 3],
    /// The first controller's part, as a cartridge takes it.
    pub pad: Pad,
    /// All of it as the keyboard does, which leaves out an exact position of the stick.
    pub controls: Vec<(Port, Control)>,
    /// Whether it has such a position.
    pub analogue: bool,
}

const VERBS: &str =
    "hold, press, wait, expect, forbid, report, picture, golden, screenshot, pixels, record, pak";

/// Reads one line. `more_verbs` ends the list that an unknown command is answered with.
pub fn parse(words: &Words, more_verbs: &str) -> Result<Command, String> {
    let (keywords, written) = (words.keywords(), words.written());
    let still = |tolerance_percent| {
        file_stem(written[1]).map(|name| Command::Picture(Still { name, tolerance_percent }))
    };
    match keywords[..] {
        ["hold", ..] => {
            let end = keywords.iter().position(|&word| word == "for" || word == "until");
            let end = end.unwrap_or(keywords.len());
            Ok(Command::Hold(input(&written[1..end])?, extent(words, end)?))
        }
        ["wait", ..] => Ok(Command::Hold(Input::default(), extent(words, 1)?)),
        ["press", ..] => input(&written[1..]).map(Command::Press),
        ["expect", "log", ..] => text(words, 2).map(Command::ExpectLog),
        ["expect", ..] => Condition::parse(&written[1..]).map(Command::Expect),
        ["forbid", "log", ..] => text(words, 2).map(Command::ForbidLog),
        ["forbid", ..] => words.usage(" log \"TEXT\""),
        ["picture", _] => still(None),
        ["golden", _] => still(Some(0.0)),
        ["golden", _, "within", share] => still(Some(percentage(share)?)),
        ["golden", ..] => words.usage(" NAME [within 2%]"),
        ["screenshot", _] => file_stem(written[1]).map(Command::Screenshot),
        ["picture" | "screenshot", ..] => words.usage(" NAME"),
        ["pak", name] => Ok(Command::SwapPak(name.parse()?)),
        ["pak", ..] => words.usage(" rumble|controller|none"),
        ["record", "speaker"] => Ok(Command::RecordSpeaker),
        ["record", ..] => words.usage(" speaker"),
        ["pixels"] => Ok(Command::Pixels),
        ["report"] => Ok(Command::Report),
        ["live"] => Ok(Command::Live),
        ["pixels" | "report" | "live", ..] => words.usage(""),
        _ => Err(format!("`{}` is not a command; there are {VERBS}{more_verbs}", written[0])),
    }
}

/// The quoted text that is a line's last word, at this index.
fn text(words: &Words, index: usize) -> Result<String, String> {
    match (&words.keywords()[index..], &words.written()[index..]) {
        (&[Words::QUOTED], &[text]) if !text.is_empty() => Ok(text.into()),
        _ => Err("write `log \"TEXT\"`".into()),
    }
}

fn percentage(word: &str) -> Result<f64, String> {
    let number = word.strip_suffix('%').and_then(|it| it.parse().ok());
    number
        .filter(|it| (0.0..100.0).contains(it))
        .ok_or("a tolerance is from 0% to under 100%".into())
}

fn file_stem(name: &str) -> Result<String, String> {
    if name.trim().is_empty() || !name.chars().all(|c| c.is_alphanumeric() || "-_ ".contains(c)) {
        return Err(format!("`{name}` is to be a file name: use letters, digits, spaces, - and _"));
    }
    Ok(name.into())
}

/// Reads the rest of a line, from the word at this index.
pub fn extent(words: &Words, index: usize) -> Result<Extent, String> {
    let (count, unit): (_, fn(u32) -> Extent) = match words.keywords()[index..] {
        ["until", "log", ..] => return text(words, index + 2).map(Extent::UntilLog),
        ["until", ..] => return Condition::parse(&words.written()[index + 1..]).map(Extent::Until),
        ["for", count, "step" | "steps"] => (count.parse().ok(), Extent::Steps),
        ["for", count, "field" | "fields"] => (count.parse().ok(), Extent::Fields),
        ["for", time, "s"] => (steps_in(time), Extent::Steps),
        ["for", time] => (time.strip_suffix('s').and_then(steps_in), Extent::Steps),
        _ => (None, Extent::Steps),
    };
    match count {
        Some(count @ 1..=LONGEST_STEPS) => Ok(unit(count)),
        Some(_) => Err("a command lasts from 1 step or field to 600s".into()),
        None => {
            Err("say how long: `for 2.5s`, `for 30 steps`, `for 90 fields` or `until CONDITION`"
                .into())
        }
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
        let (number, name) = word.split_once(':').unwrap_or(("1", word));
        let index = ["1", "2", "3", "4"].iter().position(|&it| it == number);
        let port = Port::ALL[index.ok_or("a controller's number is from 1 to 4, as in `2:A`")?];
        let pad = match port.index().checked_sub(1) {
            Some(guest) => input.guests[guest].get_or_insert_default(),
            None => &mut input.pad,
        };
        if name.eq_ignore_ascii_case("stick") {
            let counts = words.next().and_then(|position| position.split_once(','));
            (pad.stick_x, pad.stick_y) = counts
                .and_then(|(x, y)| x.parse().ok().zip(y.parse().ok()))
                .ok_or("write `stick X,Y`, each from -128 to 127")?;
            input.analogue = true;
            continue;
        }
        let control = Control::ALL.into_iter().find(|it| it.name.eq_ignore_ascii_case(name));
        let control = control.ok_or_else(|| format!("`{name}` is not one of {}", names()))?;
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
        input.controls.push((port, control));
    }
    Ok(input)
}

#[cfg(test)]
mod tests {
    use super::*;

    fn read(line: &str) -> Result<Command, String> {
        parse(&Words::split(line)?, "")
    }

    fn held(line: &str) -> ([u8; 4], Extent) {
        match read(line) {
            Ok(Command::Hold(input, extent)) => (input.pad.to_bytes(), extent),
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
        assert_eq!(read(r#"expect log "Ok  #1" # first"#), Ok(Command::ExpectLog("Ok  #1".into())));
        assert_eq!(
            read("screenshot “Title screen”"),
            Ok(Command::Screenshot("Title screen".into()))
        );
    }

    #[test]
    fn commands_are_read_in_any_case_and_names_keep_theirs() {
        for (loud, quiet) in [
            ("HOLD a STICK 1,2 For 2S", "hold A stick 1,2 for 2s"),
            ("Wait For 3 Fields", "wait for 3 fields"),
            ("Wait Until Log \"Go\"", "wait until log \"Go\""),
            ("Golden Menu Within 1.5%", "golden Menu within 1.5%"),
            ("Expect Change(Lives) IN 1..2", "expect Change(Lives) in 1..2"),
            ("PAK None", "pak none"),
        ] {
            assert_eq!(read(loud).unwrap(), read(quiet).unwrap());
        }
        assert_ne!(read("picture Menu"), read("picture menu"));
    }

    #[test]
    fn an_input_can_be_on_any_controller() {
        let Ok(Command::Press(input)) = read("press A 4:B 1:Start") else { panic!() };
        let ports = input.controls.iter().map(|&(port, control)| (port, control.name));
        assert!(ports.eq([(Port::One, "A"), (Port::Four, "B"), (Port::One, "Start")]));
        assert_eq!(input.pad.buttons, Buttons::A | Buttons::START);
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
            ("press 5:A", "from 1 to 4"),
            ("golden title within 2", "0% to under 100%"),
            ("forbid \"oops\"", "forbid log"),
            ("live now", "write `live`"),
        ] {
            let error = read(line).unwrap_err();
            assert!(error.contains(advice), "{line}: {error}");
        }
    }
}
