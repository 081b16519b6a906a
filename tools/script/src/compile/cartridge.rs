//! The cartridge part: orders for the ROM, with its twin stepped along.

use updraft_ares::Drawing;
use updraft_formats::script::Order;
use updraft_protocol::log::{LIVE_LINE, STILL_LINE};
use updraft_rumble::{Buttons, Pad};
use updraft_runner::grammar::{Command as Common, Extent, Input, LONGEST_STEPS, Still};
use updraft_runner::{Action, Miss, State};

use super::{Compiler, Part};
use crate::grammar::{Command, Player};
use crate::twin::Twin;

/// How long `press` holds, and then lets go.
const PRESS_STEPS: u32 = 2;
const AFTER_LIVE: &str = "this needs the host's hands on ares: it must come after `live`";

impl Compiler<'_> {
    pub(super) fn on_cartridge(&mut self, command: Command) -> Result<(), String> {
        match command {
            Command::Common(command) => self.common(command)?,
            Command::Play(player, extent) => self.play(&player, &extent)?,
            Command::Choose(word) => self.choose(&word)?,
            Command::Start(name, pilot) => {
                let Part::Cartridge(twin) = &mut self.part else { return Ok(()) };
                self.orders.push(twin.start(&name, pilot)?);
                self.planner.is_reported = false;
            }
            Command::Camera([from_m, to_m]) => {
                self.orders.extend([Order::CameraFrom(from_m), Order::CameraTo(to_m)]);
            }
            Command::Order(order) if self.is_mupen && needs_ares(order) => {
                return Err("only ares can do this".into());
            }
            Command::Order(
                hook @ (Order::Panic
                | Order::Exception
                | Order::EndlessLoop
                | Order::Overflow
                | Order::Hang(_)
                | Order::Reset),
            ) => self.hand_over(hook, Part::Halted),
            Command::Order(order) => {
                if order == Order::MeasurePictures {
                    self.planner.draw(Drawing::Everything);
                }
                self.orders.push(order);
            }
        }
        Ok(())
    }

    fn common(&mut self, command: Common) -> Result<(), String> {
        match command {
            Common::Hold(input, extent) => self.play(&holding(&input), &extent)?,
            Common::Press(input) => self.press(holding(&input))?,
            Common::Expect(condition) => {
                let condition = condition.resolve(&self.twin_state())?;
                if !self.planner.is_reported {
                    self.report();
                }
                self.step(Action::Check(condition));
            }
            Common::Picture(still) => self.picture(still),
            // mupen64plus's every picture is of the window, and it would not wait for a still.
            Common::Screenshot(name) if self.is_mupen => {
                self.picture(Still { name, tolerance_percent: None })
            }
            Common::Screenshot(name) => {
                self.planner.draw(Drawing::Everything);
                self.orders.push(Order::Still);
                self.step(Action::AwaitMark(STILL_LINE));
                self.step(Action::Screenshot(Still { name, tolerance_percent: None }));
            }
            Common::Report => self.report(),
            Common::Live => self.hand_over(Order::Live, Part::Live),
            _ => return Err(AFTER_LIVE.into()),
        }
        Ok(())
    }

    fn picture(&mut self, still: Still) {
        self.planner.draw(Drawing::Everything);
        self.orders.push(Order::Picture);
        self.step(Action::Picture(still));
    }

    pub(super) fn report(&mut self) {
        self.orders.push(Order::Report);
        self.step(Action::Report);
        self.planner.is_reported = true;
    }

    fn press(&mut self, player: Player) -> Result<(), String> {
        let hold = |player| self.play(&player, &Extent::Steps(PRESS_STEPS));
        [player, Player::holding(Pad::default())].into_iter().try_for_each(hold)
    }

    /// Goes down the menu to a row, and presses A.
    fn choose(&mut self, word: &str) -> Result<(), String> {
        let pad = |buttons| Player::holding(Pad { buttons, ..Pad::default() });
        let mut seen = Vec::new();
        loop {
            let item = self.twin_state().get("item").unwrap_or_default().to_owned();
            if item == word {
                // A screen that has just opened ignores A until it can have been read.
                while self.twin_state().get("listening") == Some("no") {
                    self.play(&Player::holding(Pad::default()), &Extent::Steps(1))?;
                }
                return self.press(pad(Buttons::A));
            } else if seen.contains(&item) {
                return Err(format!("this screen has no `{word}`, only {}", seen.join(", ")));
            }
            seen.push(item);
            self.press(pad(Buttons::DOWN))?;
        }
    }

    /// Ends the cartridge part. The report marks the moment, and tells an early fault from ours.
    fn hand_over(&mut self, order: Order, next: Part<'static>) {
        self.report();
        self.orders.push(order);
        self.part = next;
        self.planner.is_reported = false;
        match order {
            Order::Live => self.step(Action::AwaitMark(LIVE_LINE)),
            Order::Reset => {}
            _ => {
                let reports = self.orders.iter().filter(|&&order| order == Order::Report);
                self.planner.plan.reports_before_fault = Some(reports.count());
                self.step(Action::AwaitFault);
            }
        }
    }

    /// Steps the twin, and orders the ROM to do the same.
    fn play(&mut self, player: &Player, extent: &Extent) -> Result<(), String> {
        let (steps, goal) = match extent {
            Extent::Steps(steps) => (*steps, None),
            Extent::Until(goal) => (LONGEST_STEPS, Some(goal)),
            Extent::UntilLog(_) | Extent::Fields(_) => return Err(AFTER_LIVE.into()),
        };
        let start = self.twin_state();
        if let Some(goal) = goal
            && let Err(Miss::Unknown(why)) = goal.check(&start, Some(&start))
        {
            return Err(format!("{why}: before `live`, `until` sees only the game's own keys"));
        }
        let Part::Cartridge(twin) = &mut self.part else { return Ok(()) };
        self.planner.is_reported = false;
        let reached = |twin: &Twin| goal.map(|goal| goal.check(&twin.state(), Some(&start)));
        let first_order = self.orders.len();
        for _ in 0..steps {
            if reached(twin) == Some(Ok(())) {
                break;
            }
            twin.step(player).into_iter().for_each(|order| append(&mut self.orders, order));
        }
        if let Some(Err(miss)) = reached(twin) {
            let why = format!("after 600s on the host, {miss}\n{}", twin.state());
            // The picture should show how it ended, without the ROM taking that long.
            self.orders.insert(first_order, Order::FastForward);
            self.step(Action::Fail(why));
        }
        Ok(())
    }

    fn twin_state(&self) -> State {
        if let Part::Cartridge(twin) = &self.part { twin.state() } else { State::default() }
    }
}

fn holding(input: &Input) -> Player {
    Player::Holding(input.pad, input.guests)
}

fn needs_ares(order: Order) -> bool {
    matches!(
        order,
        Order::WatchMotor
            | Order::MeasureTiming
            | Order::MeasurePictures
            | Order::MeasureState
            | Order::MeasureCommands { .. }
            | Order::RecordSamples
            | Order::Hang(_)
    )
}

/// Adds an order of one step, by lengthening the last one if it is the same.
fn append(orders: &mut Vec<Order>, order: Order) {
    let steps = match (orders.last_mut(), order) {
        (Some(Order::Hold { pad, steps }), Order::Hold { pad: next, .. }) if *pad == next => steps,
        (Some(Order::Unplugged { steps }), Order::Unplugged { .. }) => steps,
        _ => return orders.push(order),
    };
    match steps.checked_add(1) {
        Some(more) => *steps = more,
        None => orders.push(order),
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn equal_steps_share_an_order_until_it_is_full() {
        let hold = |byte, steps| Order::Hold { pad: [byte; 4], steps };
        let unplugged = |steps| Order::Unplugged { steps };
        let mut orders = vec![hold(1, u16::MAX - 1)];
        for order in [hold(1, 1), hold(1, 1), hold(2, 1), unplugged(1), unplugged(1)] {
            append(&mut orders, order);
        }
        assert_eq!(orders, [hold(1, u16::MAX), hold(1, 1), hold(2, 1), unplugged(2)]);
    }
}
