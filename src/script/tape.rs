//! Reads a script's orders from the cartridge, one at a time.

use core::ops::Range;

use updraft_console::cartridge::Cartridge;
use updraft_console::memory::CacheLine;
use updraft_formats::script::{ORDER_BYTES, Order};
use updraft_pack::intact;
use updraft_rumble::Pad;

use crate::machine::Hands;

pub struct Tape {
    offsets: core::iter::StepBy<Range<u32>>,
    /// The order under way or waiting; `None` before it is read, and at the end.
    order: Option<Order>,
    /// What the script has plugged into each port but the first.
    pads: [Option<Pad>; 4],
}

impl Tape {
    pub fn new(offsets: Range<u32>) -> Self {
        Self { offsets: offsets.step_by(ORDER_BYTES), order: None, pads: [None; 4] }
    }

    /// Whether a step of the game is next. If not, [`Tape::take_order`] says what is.
    pub fn has_pad(&mut self, cartridge: &mut Cartridge) -> bool {
        loop {
            match self.order {
                Some(Order::Hold { steps: 1.., .. } | Order::Unplugged { steps: 1.. }) => {
                    return true;
                }
                Some(Order::Hold { .. } | Order::Unplugged { .. }) | None => {}
                Some(Order::Guest { port, pad }) => {
                    self.pads[usize::from(port)] = pad.map(Pad::from_bytes)
                }
                Some(_) => return false,
            }
            self.order = self.offsets.next().map(|offset| read(cartridge, offset));
            if self.order.is_none() {
                return false;
            }
        }
    }

    /// The controllers for the next step, if a step is next.
    pub fn next_pad(&mut self, cartridge: &mut Cartridge) -> Option<Hands> {
        self.has_pad(cartridge).then_some(())?;
        let (pad, steps) = match &mut self.order {
            Some(Order::Hold { pad, steps }) => (Some(Pad::from_bytes(*pad)), steps),
            Some(Order::Unplugged { steps }) => (None, steps),
            _ => return None,
        };
        *steps -= 1;
        self.pads[0] = pad;
        Some(Hands { pad, pads: self.pads })
    }

    /// The order that [`Tape::has_pad`] stopped at, or `None` at the end.
    pub fn take_order(&mut self) -> Option<Order> {
        self.order.take()
    }
}

fn read(cartridge: &mut Cartridge, offset: u32) -> Order {
    let mut line = [CacheLine::default()];
    cartridge.read(offset, &mut line);
    intact(Order::decode(core::array::from_fn(|index| line[0].0[index])))
}
