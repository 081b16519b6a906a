//! A script, ready to run: steps for the host, and perhaps orders for the cartridge.

use std::rc::Rc;
use std::time::Duration;

use updraft_ares::{Control, Drawing};
use updraft_cartridge::{Pak, Rom};
use updraft_rumble::Port;

use crate::condition::Condition;
use crate::grammar::Still;
use crate::source::Line;
use crate::state::State;

/// Something for the host to do.
#[derive(Clone, Debug, PartialEq)]
pub enum Action {
    /// Takes the next state report.
    Report,
    /// Judges the report last taken.
    Check(Condition),
    /// Takes reports until one satisfies this.
    Until(Condition),
    /// Passes over the reports that have already come.
    CatchUp,
    /// Waits for a line that contains this.
    AwaitText(String),
    /// Waits for this line of the protocol.
    AwaitMark(&'static str),
    /// Waits for the fault that the script has provoked.
    AwaitFault,
    /// Waits for this many video fields.
    AwaitFields(u32),
    /// Waits, for a while, until the ROM has shown a picture or printed a line.
    AwaitLife,
    /// Takes the next framebuffer in the log.
    Picture(Still),
    /// Photographs the window.
    Screenshot(Still),
    /// Presses or releases keys.
    Keys {
        /// Which.
        controls: Vec<(Port, Control)>,
        /// Whether they are pressed.
        down: bool,
    },
    /// Lets the emulator run.
    Sleep(Duration),
    /// Works ares's menu.
    SwapPak(Pak),
    /// Fails, for a reason that is known before the run.
    Fail(String),
}

/// An action, and where it comes from.
#[derive(Debug)]
pub struct Step {
    /// What to do.
    pub action: Action,
    /// The line that asks for it.
    pub line: Line,
    /// How many orders the ROM has obeyed by then, while orders alone decide its state.
    pub orders_done: Option<usize>,
}

/// What a ROM that plays part of a script by itself is told to do.
pub trait Orders {
    /// Puts them in the run's copy of the ROM.
    fn attach(&self, rom: &mut Rom, is_mupen: bool, drawing: Drawing) -> miette::Result<()>;

    /// Says why a state report fails the run, whatever the script expects.
    fn check(&self, state: &State) -> Result<(), String>;

    /// Orders that hurry to where this many had been obeyed, and log the framebuffer there.
    fn replay(&self, orders_done: usize) -> Rc<dyn Orders>;
}

/// A script, ready to run.
#[derive(Default)]
pub struct Plan {
    /// For the cartridge, if it takes any.
    pub orders: Option<Rc<dyn Orders>>,
    /// For the host.
    pub steps: Vec<Step>,
    /// What ares has to draw.
    pub drawing: Drawing,
    /// Whether ares's own output is kept.
    pub records_speaker: bool,
    /// If the script provokes a fault, how many reports come before it.
    pub reports_before_fault: Option<usize>,
    /// Text that must not be in the log.
    pub forbidden: Vec<String>,
}

impl Plan {
    /// Whether any step is of this sort.
    pub fn has(&self, sort: impl Fn(&Action) -> bool) -> bool {
        self.steps.iter().any(|step| sort(&step.action))
    }

    /// A plan that hurries to the state in which `step` is judged, and takes a picture there.
    pub(crate) fn replay_to(&self, step: &Step, name: &str) -> Option<Self> {
        let orders = Some(self.orders.as_ref()?.replay(step.orders_done?));
        let action = Action::Picture(Still { name: name.into(), tolerance_percent: None });
        let steps = vec![Step { action, ..*step }];
        Some(Self { orders, steps, drawing: Drawing::Everything, ..Self::default() })
    }
}
