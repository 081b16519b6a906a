//! Who is playing, and with which controller.

use updraft_cannon::Skill;
use updraft_craft::Pilot;

/// As many as the console has ports. A person with their own controller has the seat of its port.
pub const SEATS: usize = 4;

/// What works a seat's controls.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Hand {
    /// A person, with the controller in the seat's own port.
    Own,
    /// A person who is passed the controller in the port with this index.
    Borrowed(usize),
    /// The computer.
    Computer(Skill),
}

/// One player.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Seat {
    /// No two players have the same.
    pub pilot: Pilot,
    /// Who plays.
    pub hand: Hand,
}

impl Seat {
    /// Whether it is not the computer's.
    pub fn is_person(self) -> bool {
        !matches!(self.hand, Hand::Computer(_))
    }
}

/// The four seats, some of which may be empty.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Roster([Option<Seat>; SEATS]);

impl Roster {
    /// Who has the seat with this index.
    pub fn get(&self, index: usize) -> Option<Seat> {
        self.0[index]
    }

    /// Every player, with the index of their seat.
    pub fn seats(&self) -> impl Iterator<Item = (usize, Seat)> + Clone {
        (0..SEATS).filter_map(|index| Some((index, self.0[index]?)))
    }

    /// The same without the computer's.
    pub fn people(&self) -> impl Iterator<Item = (usize, Seat)> + Clone {
        self.seats().filter(|it| it.1.is_person())
    }

    /// The index of the port whose controller works a seat.
    pub fn port(&self, index: usize) -> Option<usize> {
        match self.0[index]?.hand {
            Hand::Own => Some(index),
            Hand::Borrowed(port) => Some(port),
            Hand::Computer(_) => None,
        }
    }

    /// Whether anyone lacks a controller of their own.
    pub fn is_sharing(&self) -> bool {
        self.seats().any(|it| matches!(it.1.hand, Hand::Borrowed(_)))
    }

    /// Seats whoever has the controller in a port, as the pilot that they would like if that is free.
    /// If someone without a controller has that seat, it is taken to be them.
    pub fn join(&mut self, port: usize, liked: Pilot) {
        let pilot = self.0[port].map_or_else(|| self.free_pilot(liked as usize, 1), |it| it.pilot);
        self.0[port] = Some(Seat { pilot, hand: Hand::Own });
    }

    /// Gives the first empty seat to one more player, and says whether there was one.
    pub fn add(&mut self, hand: Hand) -> bool {
        let seat = Seat { pilot: self.free_pilot(0, 1), hand };
        self.0.iter_mut().find(|it| it.is_none()).map(|it| *it = Some(seat)).is_some()
    }

    /// The seat that a port's controller is choosing for: its latest borrower's, or else its own.
    pub fn newest(&self, port: usize) -> usize {
        self.seats().filter(|it| it.1.hand == Hand::Borrowed(port)).last().map_or(port, |it| it.0)
    }

    /// Empties a seat.
    pub fn leave(&mut self, index: usize) {
        self.0[index] = None;
    }

    /// Changes a seat's pilot to the next free one, forwards for 1 and backwards for −1.
    pub fn turn_pilot(&mut self, index: usize, by: i8) {
        if let Some(seat) = self.0[index] {
            self.0[index] = Some(Seat { pilot: self.free_pilot(seat.pilot as usize, by), ..seat });
        }
    }

    #[inline(never)]
    fn free_pilot(&self, from: usize, by: i8) -> Pilot {
        let count = Pilot::ALL.len();
        let stride = if by < 0 { count - 1 } else { 1 };
        let mut pilots = (0..count).map(|turns| Pilot::ALL[(from + turns * stride) % count]);
        pilots.find(|&pilot| self.seats().all(|it| it.1.pilot != pilot)).unwrap_or_default()
    }
}
