//! The ROM's log, sorted by what each line answers.

use std::collections::VecDeque;
use std::rc::Rc;

use updraft_protocol::log::{END_LINE, FAULT_PREFIX, ROW_PREFIX, STATE_PREFIX};

use crate::plan::{Orders, Plan};
use crate::samples::Samples;
use crate::state::State;

/// What ares prints when a ROM does something that a console would punish.
const UNUSUAL: &str = "[unusual]";

/// What libdragon prints before its crash screens.
const CRASHES: [&str; 4] =
    ["ASSERTION FAILED", "******* CPU EXCEPTION *******", "RSP CRASH | ", "RDP CRASHED: "];
/// How the lines start that ares prints whatever the ROM does.
const EMULATORS_OWN: [&str; 6] = ["OpenGL", "Loaded ", "Vulkan ", "[WARN]", "[INFO]", "[ERROR]"];

/// Starts each line of ares's dump of console memory. Only sound is taken from those.
const DUMP_PREFIX: &str = "ffffffff";

/// The lines that no step has taken yet.
#[derive(Default)]
pub struct Log {
    /// State reports.
    pub states: VecDeque<State>,
    /// Rows of the framebuffer.
    pub rows: VecDeque<String>,
    /// What the hardware has played, once the script has asked for it.
    pub samples: Samples,
    /// Lines of the protocol.
    marks: VecDeque<String>,
    /// Every line but the rows.
    text: VecDeque<String>,
    reports_heard: usize,
    reports_before_fault: Option<usize>,
    orders: Option<Rc<dyn Orders>>,
    allowed: Vec<String>,
    forbidden: Vec<String>,
    /// Whether the ROM has printed anything.
    pub has_spoken: bool,
    /// Whether the ROM has said that it is done.
    pub ended: bool,
    /// Whether it has crashed, on request or not.
    pub faulted: bool,
    /// The latest count of video fields.
    pub fields: Option<u64>,
}

impl Log {
    /// The log of a plan's run. A line that contains `allowed` text is no sign of misuse or a crash.
    pub fn new(plan: &Plan, allowed: &[String]) -> Self {
        Self {
            reports_before_fault: plan.reports_before_fault,
            orders: plan.orders.clone(),
            allowed: allowed.into(),
            forbidden: plan.forbidden.clone(),
            ..Self::default()
        }
    }

    /// Files a line, or says why it fails the run.
    pub fn hear(&mut self, line: String) -> Result<(), String> {
        if line.starts_with(DUMP_PREFIX) {
            self.samples.hear(&line);
            return Ok(());
        }
        let line = without_colours(&line);
        if let Some(text) = self.forbidden.iter().find(|&text| line.contains(text)) {
            return Err(format!("the script forbids \"{text}\", and the log has: {line}"));
        }
        let is_allowed = self.allowed.iter().any(|text| line.contains(text));
        if let Some((_, misuse)) = line.split_once(UNUSUAL) {
            if !is_allowed {
                let kind: Vec<_> = misuse.trim().split(' ').take_while(|it| !varies(it)).collect();
                return Err(format!(
                    "ares caught the ROM misusing the hardware: {line}\n\
                     If that is harmless, add --allow \"{}\"; --allow \"{UNUSUAL}\" passes every kind",
                    if kind.is_empty() { UNUSUAL.into() } else { kind.join(" ") }
                ));
            }
        } else if CRASHES.iter().any(|text| line.contains(text)) && !is_allowed {
            self.faulted = true;
            return Err(format!("the ROM crashed: {line}"));
        } else if !line.is_empty() && !EMULATORS_OWN.iter().any(|text| line.starts_with(text)) {
            self.has_spoken = true;
        }
        // A fault can cut another line short.
        if let Some((_, cause)) = line.split_once(FAULT_PREFIX) {
            self.faulted = true;
            if self.reports_before_fault.take() != Some(self.reports_heard) {
                return Err(format!("the ROM crashed: {cause}"));
            }
        }
        if let Some(row) = line.strip_prefix(ROW_PREFIX) {
            self.rows.push_back(row.into());
            return Ok(());
        }
        if let Some(pairs) = line.strip_prefix(STATE_PREFIX) {
            let state = State::new(pairs);
            self.orders.as_ref().map_or(Ok(()), |orders| orders.check(&state))?;
            self.fields = state.get("fields").and_then(|count| count.parse().ok());
            self.reports_heard += 1;
            self.states.push_back(state);
        } else if line.starts_with('@') {
            self.ended |= line == END_LINE;
            self.marks.push_back(line.clone());
        }
        self.text.push_back(line);
        Ok(())
    }

    /// Takes lines up to the first that contains `wanted`; says whether there was one.
    pub fn take_text(&mut self, wanted: &str) -> bool {
        take_through(&mut self.text, |line| line.contains(wanted))
    }

    /// The same for a line of the protocol, without disturbing the search for text.
    pub fn take_mark(&mut self, wanted: &str) -> bool {
        take_through(&mut self.marks, |line| line.starts_with(wanted))
    }
}

/// Whether a word of a notice is an address or a count, or would need quoting in a shell.
fn varies(word: &str) -> bool {
    let is_number = word.contains(|it: char| it.is_ascii_digit())
        && !word.contains(|it: char| it.is_alphabetic() && !it.is_ascii_hexdigit() && it != 'x');
    is_number || word.contains(['"', '$', '`', '\\'])
}

/// ares colours its own notices, even into a pipe.
fn without_colours(line: &str) -> String {
    let mut parts = line.split("\x1b[");
    let first = parts.next().into_iter();
    first.chain(parts.map(|part| part.split_once('m').map_or(part, |(_, text)| text))).collect()
}

fn take_through(lines: &mut VecDeque<String>, wanted: impl Fn(&str) -> bool) -> bool {
    std::iter::from_fn(|| lines.pop_front()).any(|line| wanted(&line))
}

#[cfg(test)]
mod tests {
    use super::*;

    fn hear(log: &mut Log, lines: &[&str]) -> Result<(), String> {
        lines.iter().try_for_each(|&line| log.hear(line.into()))
    }

    fn provoking(reports_before_fault: Option<usize>) -> Log {
        Log::new(&Plan { reports_before_fault, ..Plan::default() }, &[])
    }

    #[test]
    fn an_unusual_line_fails_unless_what_the_failure_suggests_is_allowed() {
        let line = |address| format!("\x1b[96m[unusual] \x1b[0mVR4300 read from {address} is odd");
        let error = hear(&mut Log::default(), &[&line("a010")]).unwrap_err();
        assert!(error.contains("--allow \"VR4300 read from\""), "{error}");
        let mut log = Log::new(&Plan::default(), &["[unusual] VR4300 read from".into()]);
        assert_eq!(hear(&mut log, &[&line("0x10"), &line("0x2f")]), Ok(()));
        assert!(hear(&mut log, &["[unusual] RDP crashed"]).is_err());
    }

    #[test]
    fn libdragons_crashes_and_forbidden_text_fail() {
        let plan = Plan { forbidden: vec!["WARNING".into()], ..Plan::default() };
        for line in [
            "frame 7ASSERTION FAILED: index < count",
            "******* CPU EXCEPTION *******",
            "RSP CRASH | rsp_queue | rspq_wait (rspq.c:1)",
            "a WARNING",
        ] {
            assert!(hear(&mut Log::new(&plan, &[]), &[line]).unwrap_err().contains(line));
        }
    }

    #[test]
    fn only_the_provoked_fault_is_in_order() {
        let (state, fault) = ("@state a=1", "@fault panic");
        assert_eq!(hear(&mut provoking(Some(1)), &[state, fault]), Ok(()));
        assert!(hear(&mut provoking(None), &[state, fault]).is_err());
        assert!(hear(&mut provoking(Some(1)), &[fault]).is_err());
        assert!(hear(&mut provoking(Some(1)), &[state, fault, fault]).is_err());
    }

    #[test]
    fn text_matches_in_order_and_once() {
        let mut log = Log::default();
        hear(&mut log, &["ok first", "ok second", "@end"]).unwrap();
        assert!(log.take_mark("@end") && log.take_text("second"));
        assert!(!log.take_text("ok"));
    }
}
