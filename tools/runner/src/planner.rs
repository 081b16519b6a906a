//! From commands to a plan, for a host that works real keys and ares's menu.

use std::time::Duration;

use updraft_ares::Drawing;

use crate::grammar::{Command, Extent, Input, STEPS_PER_SECOND, Still};
use crate::plan::{Action, Plan, Step};
use crate::source::Line;

/// How long `press` holds, and then lets go. ares reads keys only between frames, which can be slow.
const PRESS_TIME: Duration = Duration::from_millis(400);
/// The window trails the log by a few fields.
const SETTLING_TIME: Duration = Duration::from_millis(500);
const ONLY_ARES: &str = "only ares can do this";

/// A plan under construction.
pub struct Planner {
    /// So far.
    pub plan: Plan,
    /// The line that the next steps come from.
    pub line: Line,
    /// Their [`Step::orders_done`].
    pub orders_done: Option<usize>,
    /// Whether the last report still describes the present, so that `expect` can share it.
    pub is_reported: bool,
    is_for_mupen: bool,
}

impl Planner {
    /// With no steps.
    pub fn new(is_for_mupen: bool) -> Self {
        let plan = Plan::default();
        Self { plan, line: Line(0), orders_done: None, is_reported: false, is_for_mupen }
    }

    /// Adds a step.
    pub fn step(&mut self, action: Action) {
        self.plan.steps.push(Step { action, line: self.line, orders_done: self.orders_done });
    }

    /// Has the emulator draw at least this much.
    pub fn draw(&mut self, drawing: Drawing) {
        self.plan.drawing = self.plan.drawing.max(drawing);
    }

    /// Plans a command, with the host's hands on the emulator.
    pub fn live(&mut self, command: Command) -> Result<(), String> {
        match command {
            Command::Hold(_, Extent::Until(condition)) | Command::Expect(condition)
                if condition.needs_host() =>
            {
                return Err("there is no host to compare with once real keys are in play".into());
            }
            Command::Hold(_, Extent::Fields(_)) | Command::SwapPak(_) | Command::RecordSpeaker
                if self.is_for_mupen =>
            {
                return Err(ONLY_ARES.into());
            }
            Command::Hold(input, extent) => {
                let wait = match extent {
                    Extent::Steps(steps) => {
                        Action::Sleep(Duration::from_secs(steps.into()) / STEPS_PER_SECOND)
                    }
                    Extent::Fields(fields) => {
                        self.draw(Drawing::CpuOnly);
                        Action::AwaitFields(fields)
                    }
                    Extent::Until(condition) => Action::Until(condition),
                    Extent::UntilLog(text) => Action::AwaitText(text),
                };
                self.hold_keys(input, wait)?;
            }
            Command::Press(input) => {
                self.hold_keys(input, Action::Sleep(PRESS_TIME))?;
                self.step(Action::Sleep(PRESS_TIME));
            }
            Command::Expect(condition) => {
                if !self.is_reported {
                    self.report();
                }
                self.step(Action::Check(condition));
            }
            Command::ExpectLog(text) => self.step(Action::AwaitText(text)),
            Command::ForbidLog(text) => self.plan.forbidden.push(text),
            Command::Report => self.report(),
            Command::Picture(still) => self.photograph(still),
            Command::Screenshot(name) => self.photograph(Still { name, tolerance_percent: None }),
            Command::SwapPak(pak) => {
                self.is_reported = false;
                self.step(Action::SwapPak(pak));
            }
            Command::Pixels => self.draw(Drawing::Everything),
            Command::RecordSpeaker => self.plan.records_speaker = true,
            Command::Live => {}
        }
        Ok(())
    }

    /// Takes the next report that the ROM makes.
    pub fn report(&mut self) {
        self.step(Action::CatchUp);
        self.step(Action::Report);
        self.is_reported = true;
    }

    /// Makes a plan that waits for nothing from the ROM fail if the ROM never starts.
    pub fn expect_life(&mut self) {
        let is_answer = |action: &Action| {
            use Action::{AwaitText, Report, Until};
            matches!(action, AwaitText(_) | Report | Until(_))
        };
        if !self.plan.has(is_answer) && !self.is_for_mupen {
            self.draw(Drawing::CpuOnly);
            self.step(Action::AwaitLife);
        }
    }

    /// The plan.
    pub fn finish(mut self) -> Plan {
        if self.is_for_mupen {
            // Without a plug-in that draws, no frame would ever end.
            self.draw(Drawing::Everything);
        }
        self.plan
    }

    fn photograph(&mut self, still: Still) {
        // A fault screen is drawn by the CPU.
        let is_faulted = self.plan.reports_before_fault.is_some();
        self.draw(if is_faulted { Drawing::CpuOnly } else { Drawing::Everything });
        // Fields are counted in the window itself, so a wait for them needs no allowance.
        let mut earlier = self.plan.steps.iter().rev().map(|step| &step.action);
        let last_wait =
            earlier.find(|it| !matches!(it, Action::Keys { .. } | Action::Screenshot(_)));
        if !matches!(last_wait, Some(Action::AwaitFields(_))) {
            self.step(Action::Sleep(SETTLING_TIME));
        }
        self.step(Action::Screenshot(still));
    }

    fn hold_keys(&mut self, input: Input, wait: Action) -> Result<(), String> {
        if input.analogue {
            return Err("keys cannot half push the stick: use Up, Down, Left and Right".into());
        } else if self.is_for_mupen && !input.controls.is_empty() {
            return Err("only ares can be given real keys".into());
        }
        // The report that ended the wait is the one that a following `expect` means.
        self.is_reported = matches!(wait, Action::Until(_));
        self.step(Action::CatchUp);
        self.step(Action::Keys { controls: input.controls.clone(), down: true });
        self.step(wait);
        self.step(Action::Keys { controls: input.controls, down: false });
        Ok(())
    }
}

#[cfg(test)]
mod tests {
    use updraft_ares::Control;
    use updraft_rumble::Port;

    use super::*;
    use crate::{Words, grammar};

    fn plan(lines: &[&str]) -> (Vec<Action>, Drawing) {
        let mut planner = Planner::new(false);
        for line in lines {
            planner.live(grammar::parse(&Words::split(line).unwrap(), "").unwrap()).unwrap();
        }
        planner.expect_life();
        let Plan { steps, drawing, .. } = planner.finish();
        (steps.into_iter().map(|step| step.action).collect(), drawing)
    }

    #[test]
    fn a_script_that_waits_for_no_answer_ends_by_looking_for_life() {
        let keys = |down| Action::Keys { controls: vec![(Port::One, Control::ALL[0])], down };
        let sleep = Action::Sleep(Duration::from_millis(500));
        let actions = vec![Action::CatchUp, keys(true), sleep, keys(false), Action::AwaitLife];
        assert_eq!(plan(&["hold Up for 30 steps"]), (actions, Drawing::CpuOnly));
        let text = Action::AwaitText("ok".into());
        assert_eq!(plan(&["expect log \"ok\""]), (vec![text], Drawing::Nothing));
    }
}
