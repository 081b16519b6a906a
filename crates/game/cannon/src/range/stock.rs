//! What is left to fire in a puzzle.

use updraft_formats::cannon::{Puzzle, SHELL_KINDS};

use super::{SHELLS, cycle};

/// What is left to fire in a puzzle.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Stock {
    /// How many there are of each of the [`SHELLS`].
    pub shells: [u8; SHELL_KINDS],
    /// The bags of powder, with those in the gun.
    pub bags: u8,
    /// The bags in the gun.
    pub charge: u8,
}

impl Stock {
    pub(super) fn of(puzzle: &Puzzle) -> Self {
        let shells = core::array::from_fn(|kind| puzzle.shells.get(kind).copied().unwrap_or(0));
        Self { shells, bags: puzzle.bags, charge: 1 }
    }

    /// Whether no shot can be fired.
    pub fn is_spent(&self) -> bool {
        self.bags == 0 || self.shells == [0; SHELL_KINDS]
    }

    /// Gives the first shell in stock, going one way from `shell`, and fits the charge to it.
    pub(super) fn load(&mut self, mut shell: usize, way: i8) -> usize {
        for _ in 0..SHELL_KINDS {
            if self.shells[shell] == 0 {
                shell = cycle(shell, way, SHELL_KINDS);
            }
        }
        self.charge = self.charge.min(SHELLS[shell].most_bags()).min(self.bags).max(1);
        shell
    }

    pub(super) fn spend(&mut self, shell: usize) {
        self.shells[shell] = self.shells[shell].saturating_sub(1);
        self.bags = self.bags.saturating_sub(self.charge);
    }
}
