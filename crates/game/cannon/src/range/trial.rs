//! What a shot costs, for the baker's search for a puzzle's solution.

use updraft_formats::cannon::Level;
use updraft_world::terrain::Terrain;

use super::Shell;
use crate::computer::{Computer, Height, Question};

/// A charge and an arc that destroy a target.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Charge {
    /// The bags of powder.
    pub bags: u8,
    /// The arc.
    pub height: Height,
}

/// The least charge with which the game's computer finds that `shell` destroys the target at
/// `index`, at every one of the times in `fire_s`.
pub fn least_charge(
    level: &Level,
    terrain: &Terrain,
    index: usize,
    shell: &Shell,
    fire_s: &[f32],
) -> Option<Charge> {
    let (target, wind_mps) = (&level.targets[index], level.wind_mps.extend(0.0));
    let mut computer = Computer::default();
    (1..=shell.most_bags()).find_map(|bags| {
        let mut will_do = [true; 2];
        for &fire_s in fire_s {
            let speed_mps = shell.speed_mps(bags).into();
            computer.ask(Question::about(
                target,
                shell.projectile,
                level.guns_m[0],
                speed_mps,
                fire_s,
            ));
            while computer.step(&wind_mps, terrain).is_none() {}
            for height in Height::ALL {
                let course = computer.course(height);
                will_do[height as usize] &= computer.is_solved()
                    && course.block.is_none()
                    && course.arc.energy_j >= target.armour_j;
            }
        }
        let height = Height::ALL.into_iter().find(|&height| will_do[height as usize])?;
        Some(Charge { bags, height })
    })
}
