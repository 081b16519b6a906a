//! The owner of the bus, and the order of each frame's transfers.

use crate::link::Link;
use crate::protocol::{Address, read_pak};
use crate::slot::Need;
use crate::{Bus, Pad, Pak, Port, PortStatus, Rumble, Strength};

/// The most console time that [`Controllers::update`] spends on the bus, by the driver's model.
pub const FRAME_BUDGET_US: u32 = 3_300;
/// The modelled cost of a pad read or an identify.
const SHORT_TRANSFER_US: u32 = 700;
/// The modelled cost of a pak read or write.
const PAK_TRANSFER_US: u32 = 1_700;

/// Enough for two identifies, a probe and three stops, and for starting over twice.
const BOOT_TRANSFERS_PER_PORT: u8 = 24;
/// Longer frames count as this long, which keeps the sums in range.
const LONGEST_FRAME_US: u32 = 10_000_000;

/// What is left of a frame's time on the bus.
struct Budget(u32);

impl Budget {
    fn spend(&mut self, cost_us: u32) -> bool {
        self.0.checked_sub(cost_us).map(|left_us| self.0 = left_us).is_some()
    }
}

/// All four ports, for a game with one player.
///
/// It owns the bus and each transfer ends before the next begins, so nothing can come between
/// the two halves of a controller read.
///
/// The player is the first controller on which a button is pressed, and until then the leftmost.
/// Once that one is unplugged, the next to be plugged in or pressed takes over.
#[derive(Debug)]
pub struct Controllers<B: Bus> {
    bus: B,
    links: [Link; 4],
    player: Option<Port>,
    /// The player has pressed a button, so the other pads need not be read.
    claimed: bool,
    last_scanned: usize,
    updated: bool,
}

impl<B: Bus> Controllers<B> {
    /// Finds what is plugged in and stops every motor, since one can run on through a reset.
    ///
    /// Blocks for about 14 ms of console time for each Rumble Pak.
    pub fn new(mut bus: B) -> Self {
        let mut links = Port::ALL.map(Link::new);
        for link in &mut links {
            for _ in 0..BOOT_TRANSFERS_PER_PORT {
                if link.is_unsure() {
                    link.identify(&mut bus);
                } else if link.slot.need().is_some() {
                    link.slot.serve(&mut bus, link.port);
                }
            }
        }
        let player = links.iter().find(|link| link.is_controller()).map(|link| link.port);
        Self { bus, links, player, claimed: false, last_scanned: 0, updated: false }
    }

    /// Does one frame's transfers and returns the player's pad, or `None` without a controller.
    ///
    /// Call it once a frame, with the time since the last call. The pad is read first, and the
    /// rest takes what remains of [`FRAME_BUDGET_US`]. The first call returns a pad at rest,
    /// because [`Controllers::new`] has only just identified it.
    pub fn update(&mut self, elapsed_us: u32, rumble: Rumble) -> Option<Pad> {
        let first = !core::mem::replace(&mut self.updated, true);
        let elapsed_us = if first { 0 } else { elapsed_us.min(LONGEST_FRAME_US) };
        for (link, strength) in self.links.iter_mut().zip(rumble.ports) {
            let own = if self.player == Some(link.port) { rumble.player } else { Strength::OFF };
            link.begin_frame(elapsed_us, strength.max(own), rumble.pulses);
        }

        // Each job takes from the budget in turn, so a new one can go anywhere in this list.
        let mut budget = Budget(FRAME_BUDGET_US);
        self.read_player(&mut budget);
        self.serve_pak(&mut budget, Need::Stop);
        if !self.identify(&mut budget) {
            self.scan(&mut budget);
        }
        self.serve_pak(&mut budget, Need::Repeat);

        let pad = self.links[self.player?.index()].pad();
        self.claimed = pad.is_some_and(|pad| self.claimed || !pad.buttons.is_empty());
        pad
    }

    /// The port that the player's controller is in.
    pub fn player(&self) -> Option<Port> {
        self.player
    }

    /// Settles on the present player as a button press would, so the other pads go unread.
    pub fn keep_player(&mut self) {
        self.claimed = self.player.is_some();
    }

    /// Every port, from left to right.
    pub fn ports(&self) -> [PortStatus; 4] {
        self.links.each_ref().map(Link::status)
    }

    /// For tests in ares, whose Rumble Pak answers a read of the motor's address with its state.
    ///
    /// One pak transfer, outside the budget. `None` without a Rumble Pak or on a failure. What
    /// a real pak answers is not known.
    pub fn read_motor(&mut self, port: Port) -> Option<bool> {
        if self.links[port.index()].slot.pak() != Pak::Rumble {
            return None;
        }
        read_pak(&mut self.bus, port, Address::MOTOR).ok().map(|byte| byte != 0)
    }

    fn read_player(&mut self, budget: &mut Budget) {
        if let Some(port) = self.player
            && budget.spend(SHORT_TRANSFER_US)
        {
            self.links[port.index()].read(&mut self.bus);
        }
    }

    /// Serves the most pressing slot that needs at least `least`; equals take turns.
    fn serve_pak(&mut self, budget: &mut Budget, least: Need) {
        let needy = self.links.iter_mut().filter(|link| link.slot.need() >= Some(least));
        if let Some(link) = needy.max_by_key(|link| (link.slot.need(), link.slot.frames_unserved()))
            && budget.spend(PAK_TRANSFER_US)
        {
            link.slot.serve(&mut self.bus, link.port);
        }
    }

    /// Identifies the port that is most overdue, if any is due.
    fn identify(&mut self, budget: &mut Budget) -> bool {
        let due = self.links.iter_mut().filter(|link| link.identify_due_us().is_some());
        let Some(link) = due.max_by_key(|link| link.identify_due_us()) else { return false };
        if !budget.spend(SHORT_TRANSFER_US) {
            return false;
        }
        let was_controller = link.is_controller();
        link.identify(&mut self.bus);
        if self.player.is_none() && link.is_controller() && !was_controller {
            self.player = Some(link.port);
        } else if self.player == Some(link.port) && !link.is_controller() {
            (self.player, self.claimed) = (None, false);
            // The others have gone unread, so one could have been swapped for a mouse unseen.
            self.links.iter_mut().for_each(Link::doubt);
        }
        true
    }

    /// While nobody has claimed the game, reads the other controllers in turn.
    fn scan(&mut self, budget: &mut Budget) {
        let mut in_turn = (1..=4).map(|offset| (self.last_scanned + offset) % 4);
        let other = in_turn.find(|&index| {
            self.links[index].is_controller() && self.player != Some(Port::ALL[index])
        });
        if let Some(index) = other
            && !self.claimed
            && budget.spend(SHORT_TRANSFER_US)
        {
            self.last_scanned = index;
            let link = &mut self.links[index];
            if link.read(&mut self.bus) && link.pad().is_some_and(|pad| !pad.buttons.is_empty()) {
                self.player = Some(link.port);
            }
        }
    }
}
