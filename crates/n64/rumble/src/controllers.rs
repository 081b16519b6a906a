//! The owner of the bus, and the order of each frame's transfers.

use crate::chores::{Chore, Chores};
use crate::link::Link;
use crate::meter::{Metered, PAK_TRANSFER_US, SHORT_TRANSFER_US};
use crate::protocol::{Address, read_pak};
use crate::slot::Need;
use crate::{Bus, CartridgeBus, Pad, Pak, Port, PortStatus, Rumble, Strength};

/// The most console time that a frame spends on the bus, with 0.7 ms for a pad read or an
/// identify and 1.7 ms for a pak transfer. Only a frame in which a pak has its turn comes near it.
pub const FRAME_BUDGET_US: u32 = 4_200;

/// What each other pad adds to that, while [all are read](Controllers::read_all).
const GUEST_BUDGET_US: u32 = SHORT_TRANSFER_US;
/// A motor command with its proof, or a step of a probe.
const PAK_TURN_US: u32 = 2 * PAK_TRANSFER_US;
/// A pak that has waited this many frames has its turn, however busy the frame.
const PAK_PATIENCE_FRAMES: u8 = 4;
/// Enough for two identifies, a probe and three stops, and for starting over twice.
const BOOT_TURNS_PER_PORT: u8 = 36;
/// Longer frames count as this long, which keeps the sums in range.
const LONGEST_FRAME_US: u32 = 10_000_000;

/// What the frame's time on the bus goes to, besides reading a pad and settling a doubt.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
enum Used {
    Nothing,
    /// An identify, a second pad or the cartridge.
    Other,
    /// A pak's turn, which is still to come.
    Pak,
}

/// All four ports, for a game that reads one pad at a time or [all of them](Controllers::read_all).
///
/// It owns the bus and each transfer ends before the next begins, so nothing can come between
/// the two halves of a controller read.
///
/// The player is the first controller on which a button is pressed, and until then the leftmost.
/// Once that one is unplugged, the next to be plugged in or pressed takes over.
#[derive(Debug)]
pub struct Controllers<B: Bus> {
    /// It counts from the start of each frame.
    bus: Metered<B>,
    links: [Link; 4],
    player: Option<Port>,
    /// The player has pressed a button, so the other pads need not be read.
    claimed: bool,
    /// The port that the game wants read.
    named: Option<Port>,
    /// The same, while it holds a controller other than the player's.
    guest: Option<Port>,
    /// Whether every pad is read in every frame.
    reads_all: bool,
    /// The time that this frame has given to the pads of others than the player.
    others_us: u32,
    chores: Chores,
    used: Used,
    /// Frames that have begun with a pak in need since one last had its turn.
    pak_waited_frames: u8,
    last_scanned: usize,
    updated: bool,
}

impl<B: Bus> Controllers<B> {
    /// Finds what is plugged in and stops every motor, since one can run on through a reset.
    ///
    /// Blocks for up to 32 ms of console time for each Rumble Pak.
    pub fn new(mut bus: B) -> Self {
        let mut links = Port::ALL.map(Link::new);
        for link in &mut links {
            for _ in 0..BOOT_TURNS_PER_PORT {
                if link.is_unsure() {
                    link.identify(&mut bus);
                } else if link.slot.need().is_some() {
                    link.slot.serve(&mut bus, link.port);
                }
            }
        }
        let player = links.iter().find(|link| link.is_controller()).map(|link| link.port);
        Self {
            bus: Metered::new(bus),
            links,
            player,
            claimed: false,
            named: None,
            guest: None,
            reads_all: false,
            others_us: 0,
            chores: Chores::default(),
            used: Used::Other,
            pak_waited_frames: 0,
            last_scanned: 0,
            updated: false,
        }
    }

    /// Does one frame's transfers and returns the active pad, or `None` without a controller.
    ///
    /// Call it once a frame, with the time since the last call. The pad is read first, and the
    /// rest takes what remains of [`FRAME_BUDGET_US`]. The first call returns a pad at rest,
    /// because [`Controllers::new`] has only just identified it.
    pub fn update(&mut self, elapsed_us: u32, rumble: Rumble) -> Option<Pad> {
        let pad = self.begin_frame(elapsed_us, rumble);
        self.end_frame(u32::MAX);
        pad
    }

    /// The first half of [`Controllers::update`]: all but the pak transfers, which are the slow
    /// ones. [`Controllers::end_frame`] must follow, once the frame's own work is done.
    pub fn begin_frame(&mut self, elapsed_us: u32, rumble: Rumble) -> Option<Pad> {
        self.begin_frame_with(elapsed_us, rumble, &mut || {})
    }

    /// The same, calling `meanwhile` while each other controller answers, if [all are read](Controllers::read_all).
    /// It should take about half a millisecond.
    pub fn begin_frame_with(
        &mut self,
        elapsed_us: u32,
        rumble: Rumble,
        meanwhile: &mut dyn FnMut(),
    ) -> Option<Pad> {
        let first = !core::mem::replace(&mut self.updated, true);
        let elapsed_us = if first { 0 } else { elapsed_us.min(LONGEST_FRAME_US) };
        for (link, strength) in self.links.iter_mut().zip(rumble.ports) {
            let own = if self.player == Some(link.port) { rumble.player } else { Strength::OFF };
            link.begin_frame(elapsed_us, strength.max(own), rumble.pulses);
        }

        (self.used, self.bus.spent_us) = (Used::Nothing, 0);
        self.pak_waited_frames =
            self.need().map_or(0, |_| self.pak_waited_frames.saturating_add(1));
        self.read_active();
        self.read_others(meanwhile);
        let doubted = self.longest_waiting(Link::doubt_us);
        if let Some(port) = doubted
            && (!self.is_pak_urgent() || self.has_room(SHORT_TRANSFER_US + PAK_TURN_US))
        {
            self.identify(port);
        }
        let chore = self.do_chore();
        if chore.is_none() && self.need().is_some() && self.has_room(PAK_TURN_US) {
            self.used = Used::Pak;
        } else if chore != Some(Chore::Cartridge)
            && doubted.is_none()
            && !self.claimed
            && self.guest.is_none()
            && !self.reads_all
        {
            self.scan();
        }

        let pad = self.links[self.active()?.index()].pad();
        if self.guest.is_none() {
            self.claimed = pad.is_some_and(|pad| self.claimed || !pad.buttons.is_empty());
        }
        pad
    }

    /// The second half: gives a pak its turn, which takes up to 3.4 ms.
    ///
    /// With less than that in `spare_us`, the turn is put off to a later frame and the duty cycle
    /// makes it up. A stop is never put off, and nothing is for more than four frames.
    pub fn end_frame(&mut self, spare_us: u32) {
        if self.used != Used::Pak {
            return;
        }
        self.used = Used::Other;
        let is_taken = spare_us >= PAK_TURN_US || self.is_pak_urgent();
        // The most pressing slot is served, and equals take turns.
        let links = self.links.iter_mut();
        if is_taken
            && let Some(link) =
                links.max_by_key(|link| (link.slot.need(), link.slot.frames_unserved()))
        {
            self.pak_waited_frames = 0;
            link.slot.serve(&mut self.bus, link.port);
        }
    }

    /// Has later updates read `port` in place of the player's, until `None` is named.
    ///
    /// The player stays the player, and [`Rumble::player`] still goes there. At each hand-over the
    /// pad is at rest for a frame, while its port is identified. If the named controller is
    /// unplugged, one update returns `None`; while there is none, the player's is read.
    pub fn read_instead(&mut self, port: Option<Port>) {
        self.named = port;
    }

    /// Has later updates read every controller, for [`Controllers::pads`], or only the player's again.
    ///
    /// Each other controller adds 0.7 ms to a frame. The paks still have one turn in a frame between
    /// them, and the same care is taken of each. The player does not change while their controller is there.
    pub fn read_all(&mut self, reads_all: bool) {
        if reads_all && !self.reads_all {
            let (player, links) = (self.player, self.links.iter_mut());
            links.filter(|it| it.is_controller() && Some(it.port) != player).for_each(Link::resume);
        }
        self.reads_all = reads_all;
    }

    /// What each port's controller read in the last update, while [all are read](Controllers::read_all).
    pub fn pads(&self) -> [Option<Pad>; 4] {
        self.links
            .each_ref()
            .map(|link| link.pad().filter(|_| self.reads_all || self.active() == Some(link.port)))
    }

    /// The port whose pad the last update returned.
    pub fn active(&self) -> Option<Port> {
        self.guest.or(self.player)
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
        read_pak(&mut self.bus, port, Address::MOTOR).ok().map(|[.., last]| last != 0)
    }

    /// Lets the bus start on the player's reading, which takes half a millisecond. Call it shortly
    /// before [`Controllers::begin_frame`], if there is other work to do meanwhile.
    pub fn prepare_frame(&mut self) {
        let has_guest =
            self.guest.is_some() || self.named.is_some_and(|it| self.player != Some(it));
        let player = self.player.filter(|it| !has_guest && self.links[it.index()].will_be_read());
        if let Some(port) = player {
            crate::protocol::expect_pad(&mut self.bus.inner, port);
        }
    }

    fn read_active(&mut self) {
        let guest = self
            .named
            .filter(|&port| self.player != Some(port) && self.links[port.index()].is_controller());
        let is_handed_over = core::mem::replace(&mut self.guest, guest) != guest;
        if let Some(port) = self.active() {
            let link = &mut self.links[port.index()];
            if is_handed_over {
                link.resume();
            }
            link.read(&mut self.bus);
        }
    }

    fn read_others(&mut self, meanwhile: &mut dyn FnMut()) {
        self.others_us = 0;
        let active = self.active();
        for link in self.links.iter_mut().filter(|it| self.reads_all && Some(it.port) != active) {
            if link.will_be_read() {
                self.others_us += GUEST_BUDGET_US;
                crate::protocol::expect_pad(&mut self.bus.inner, link.port);
                meanwhile();
            }
            link.read(&mut self.bus);
        }
    }

    /// What the most pressing slot needs.
    fn need(&self) -> Option<Need> {
        self.links.iter().filter_map(|link| link.slot.need()).max()
    }

    fn is_pak_urgent(&self) -> bool {
        self.pak_waited_frames > PAK_PATIENCE_FRAMES || self.need() == Some(Need::Stop)
    }

    fn has_room(&self, time_us: u32) -> bool {
        self.bus.spent_us + time_us <= FRAME_BUDGET_US + self.others_us
    }

    /// The port that has waited longest, of those for which `waited_us` has an answer.
    fn longest_waiting(&self, waited_us: fn(&Link) -> Option<u32>) -> Option<Port> {
        let waiting = self.links.iter().filter_map(|link| Some((waited_us(link)?, link.port)));
        waiting.max_by_key(|&(waited_us, _)| waited_us).map(|(_, port)| port)
    }

    /// Gives the frame to a chore if one is due and no motor minds.
    fn do_chore(&mut self) -> Option<Chore> {
        let due = self.longest_waiting(Link::check_due_us);
        let chore = self.chores.choose(due.is_some(), self.need());
        if let (Some(Chore::Check), Some(port)) = (chore, due) {
            self.used = Used::Other;
            self.identify(port);
        }
        chore
    }

    fn identify(&mut self, port: Port) {
        let link = &mut self.links[port.index()];
        let was_controller = link.is_controller();
        link.identify(&mut self.bus);
        if self.player.is_none() && link.is_controller() && !was_controller {
            self.player = Some(port);
        } else if self.player == Some(port) && !link.is_controller() {
            (self.player, self.claimed) = (None, false);
            // The others have gone unread, so one could have been swapped for a mouse unseen.
            self.links.iter_mut().for_each(Link::doubt);
        }
    }

    /// Reads the controllers other than the player's in turn, for a press that claims the game.
    fn scan(&mut self) {
        let mut in_turn = (1..=4).map(|offset| (self.last_scanned + offset) % 4);
        let other = in_turn.find(|&index| {
            self.links[index].is_controller() && self.player != Some(Port::ALL[index])
        });
        let Some(index) = other else { return };
        self.last_scanned = index;
        self.used = Used::Other;
        let link = &mut self.links[index];
        if link.read(&mut self.bus) && link.pad().is_some_and(|pad| !pad.buttons.is_empty()) {
            self.player = Some(link.port);
        }
    }
}

impl<B: Bus + CartridgeBus> Controllers<B> {
    /// The cartridge's channel, if this frame has room for a status query and one EEPROM block.
    ///
    /// Ask after the pad has been read, in every frame while there is work: a refusal has a
    /// later frame kept free. The loan borrows the controllers, so no read can overlap it.
    pub fn cartridge_turn(&mut self) -> Option<&mut impl CartridgeBus> {
        if self.used != Used::Nothing {
            self.chores.cartridge_waits = true;
            return None;
        }
        self.used = Used::Other;
        Some(&mut self.bus.inner)
    }

    /// The cartridge's channel outside the budget, for loading at boot.
    pub fn cartridge_now(&mut self) -> &mut impl CartridgeBus {
        &mut self.bus.inner
    }
}
