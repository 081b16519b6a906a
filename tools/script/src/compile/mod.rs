//! From commands to a plan.

mod cartridge;

use std::io::{self, Write};
use std::rc::Rc;

use updraft_formats::script::Order;
use updraft_protocol::log::END_LINE;
use updraft_runner::grammar::{Command as Common, Extent, Input};
use updraft_runner::{Action, Plan, Planner, Target};

use crate::Script;
use crate::grammar::Command;
use crate::mishaps::Mishaps;
use crate::orders::Tape;
use crate::twin::Twin;

/// mupen64plus plays only the cartridge part.
pub fn compile(script: &Script, target: &Target) -> miette::Result<Plan> {
    let Target { rom, save, is_mupen } = *target;
    let part = match rom.pack() {
        Some(pack) => Part::Cartridge(Box::new(Twin::new(pack, save)?)),
        None => Part::Foreign,
    };
    let mut compiler =
        Compiler { planner: Planner::new(is_mupen), orders: Vec::new(), part, is_mupen };
    for (line, command) in script.commands.iter().cloned() {
        if command == Command::Common(Common::Live) && is_mupen && rom.pack().is_some() {
            let _ = writeln!(io::stderr(), "mupen64plus stops at `live`, on line {}", line.0 + 1);
            break;
        }
        compiler.planner.line = line;
        compiler.command(command).map_err(|why| script.source.error(line, why, None))?;
        if compiler.planner.plan.has(|action| matches!(action, Action::Fail(_))) {
            break;
        }
    }
    // A last report tells of any mishap since the one before.
    match compiler.part {
        Part::Cartridge(_) => {
            // The ROM brings its count of fields up to date only when it draws.
            compiler.orders.push(Order::RealTime);
            compiler.report();
            compiler.step(Action::AwaitMark(END_LINE));
        }
        Part::Live => compiler.planner.report(),
        Part::Foreign => compiler.planner.expect_life(),
        Part::Halted => {}
    }
    let Compiler { mut planner, orders, part, .. } = compiler;
    if rom.pack().is_some() {
        // A fault screen has to show, and Reset is judged by the video's registers.
        let may_hide_picture = !matches!(part, Part::Halted);
        let mishaps = Mishaps::provoked_by(&orders);
        planner.plan.orders = Some(Rc::new(Tape { orders, may_hide_picture, mishaps }));
    }
    Ok(planner.finish())
}

/// Where in a script the compiler is.
enum Part<'a> {
    /// The ROM obeys orders, and its twin keeps up.
    Cartridge(Box<Twin<'a>>),
    /// After `live`.
    Live,
    /// Live from the start.
    Foreign,
    /// After a fault or a reset.
    Halted,
}

struct Compiler<'a> {
    planner: Planner,
    orders: Vec<Order>,
    part: Part<'a>,
    is_mupen: bool,
}

impl Compiler<'_> {
    fn command(&mut self, command: Command) -> Result<(), String> {
        self.count_orders();
        match (command, &self.part) {
            (
                Command::Common(
                    anywhere @ (Common::Pixels
                    | Common::RecordSpeaker
                    | Common::ExpectLog(_)
                    | Common::ForbidLog(_)),
                ),
                _,
            ) => self.planner.live(anywhere),
            (command, Part::Cartridge(_)) => self.on_cartridge(command),
            (Command::Common(command), Part::Live | Part::Foreign) => self.planner.live(command),
            (Command::Common(command), Part::Halted) if only_watches(&command) => {
                self.planner.live(command)
            }
            (_, Part::Halted) => Err("the game has stopped: only `expect log`, `wait for` and \
                `screenshot` can follow a fault or a reset"
                .into()),
            (_, Part::Live) => Err("this is a cartridge order: it must come before `live`".into()),
            (_, Part::Foreign) => {
                Err("this is a cartridge order, and the ROM is not Updraft 64".into())
            }
        }
    }

    fn step(&mut self, action: Action) {
        self.count_orders();
        self.planner.step(action);
    }

    fn count_orders(&mut self) {
        let is_on_cartridge = matches!(self.part, Part::Cartridge(_));
        self.planner.orders_done = is_on_cartridge.then_some(self.orders.len());
    }
}

fn only_watches(command: &Common) -> bool {
    match command {
        Common::Hold(input, Extent::Steps(_)) => *input == Input::default(),
        _ => matches!(command, Common::Screenshot(_)),
    }
}
