//! What the range's gun fires.

use updraft_formats::cannon::SHELL_KINDS;
use updraft_math::{sqrt, to_integer};
use updraft_sim::ballistics::{Projectile, energy_j};

/// The muzzle energy of a bag of powder.
const BAG_J: f32 = 100_000.0;

/// One of the range's projectiles.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Shell {
    /// What the panel calls it.
    pub name: &'static str,
    /// Its mass and drag.
    pub projectile: Projectile,
    /// The most that the gun can give it.
    pub most_speed_mps: u16,
}

impl Shell {
    /// The most bags of powder that the gun can put behind it.
    pub fn most_bags(&self) -> u8 {
        to_integer(energy_j(self.projectile.mass_kg, self.most_speed_mps.into()) / BAG_J)
    }

    /// The muzzle speed that so many bags give it.
    pub fn speed_mps(&self, bags: u8) -> u16 {
        to_integer(sqrt(2.0 * BAG_J * f32::from(bags) / self.projectile.mass_kg))
    }
}

/// From light and fast to heavy and slow.
pub const SHELLS: [Shell; SHELL_KINDS] = [
    Shell { name: "Dart", projectile: Projectile::shell(6.0, 0.000_22), most_speed_mps: 320 },
    Shell { name: "Ball", projectile: Projectile::shell(25.0, 0.000_14), most_speed_mps: 200 },
    Shell { name: "Boulder", projectile: Projectile::shell(90.0, 0.000_08), most_speed_mps: 150 },
];
