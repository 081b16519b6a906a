//! What the cartridge is told to do in one run.

use std::rc::Rc;

use updraft_ares::Drawing;
use updraft_cartridge::Rom;
use updraft_formats::script::Order;
use updraft_runner::{Orders, State};

use crate::mishaps::Mishaps;

/// Orders that draw without taking a step. video-z64 gets depth wrong in its first few frames.
const TWO_FRAMES: [Order; 2] = [Order::FastForward, Order::RealTime];

pub struct Tape {
    pub orders: Vec<Order>,
    /// Whether the ROM can turn its picture off, in a run that draws nothing.
    pub may_hide_picture: bool,
    pub mishaps: Mishaps,
}

impl Orders for Tape {
    fn attach(&self, rom: &mut Rom, is_mupen: bool, drawing: Drawing) -> miette::Result<()> {
        let is_hidden = self.may_hide_picture && drawing == Drawing::Nothing;
        let first = match is_mupen {
            false => Vec::from_iter(is_hidden.then_some(Order::HidePicture)),
            true => [vec![Order::FoldLog], TWO_FRAMES.repeat(4)].concat(),
        };
        let bytes: Vec<_> = first.iter().chain(&self.orders).flat_map(|it| it.encode()).collect();
        Ok(rom.attach_script(&bytes)?)
    }

    fn check(&self, state: &State) -> Result<(), String> {
        self.mishaps.check(state)
    }

    fn replay(&self, orders_done: usize) -> Rc<dyn Orders> {
        let played = self.orders[..orders_done].iter().filter(|order| {
            matches!(
                order,
                Order::Hold { .. }
                    | Order::Unplugged { .. }
                    | Order::Guest { .. }
                    | Order::Start { .. }
            )
        });
        let orders = [Order::FastForward].iter().chain(played).chain(&[Order::Picture]).copied();
        Rc::new(Self { orders: orders.collect(), may_hide_picture: false, mishaps: self.mishaps })
    }
}
