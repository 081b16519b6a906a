//! Dust, spray and smoke, from a fixed pool.

use heapless::Deque;
use updraft_math::{Vec3, cosmetic_direction, min, vec3};
use updraft_world::step::STEP_S;

const MOST_PUFFS: usize = 24;

/// What a puff is made of.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Stuff {
    /// From rough ground.
    Dust,
    /// From the sea.
    Spray,
    /// From tyres.
    Rubber,
    /// From a wreck or a sputtering engine.
    Soot,
    /// From treetops.
    Leaves,
    /// From a craft that trails it for show. The number counts up, for smoke of many colours.
    Smoke(u8),
    /// From a crash.
    Fire,
}

/// A ball of something that grows and fades.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Puff {
    /// What it is made of.
    pub stuff: Stuff,
    /// Its middle.
    pub position_m: Vec3,
    /// How far through its life it is, from 0 to 1.
    pub age: f32,
    /// Its radius at the end.
    pub radius_m: f32,
    velocity_mps: Vec3,
}

/// The newest puffs. Nothing here affects the game.
#[derive(Clone, Debug, Default)]
pub struct Puffs {
    puffs: Deque<Puff, MOST_PUFFS>,
    random: u32,
}

impl Puffs {
    /// Oldest first.
    pub fn iter(&self) -> impl DoubleEndedIterator<Item = &Puff> {
        self.puffs.iter().filter(|puff| puff.age < 1.0)
    }

    pub(crate) fn step(&mut self) {
        for puff in &mut self.puffs {
            let (rise_mps2, life_s) = match puff.stuff {
                Stuff::Spray => (-9.8, 1.0),
                Stuff::Soot => (2.0, 1.8),
                Stuff::Smoke(_) => (0.0, 1.5),
                Stuff::Fire => (4.0, 0.6),
                Stuff::Leaves => (-3.0, 0.7),
                Stuff::Dust | Stuff::Rubber => (0.5, 0.8),
            };
            puff.velocity_mps.z += rise_mps2 * STEP_S;
            puff.position_m += puff.velocity_mps * STEP_S;
            puff.age = min(puff.age + STEP_S / life_s, 1.0);
        }
        while self.puffs.pop_front_if(|puff| puff.age >= 1.0).is_some() {}
    }

    pub(crate) fn burst(&mut self, stuff: Stuff, at_m: Vec3, velocity_mps: Vec3, count: u8) {
        for _ in 0..count {
            let scatter = self.scatter();
            self.emit(stuff, at_m + scatter * 0.6, velocity_mps + scatter * 3.0, 1.6);
        }
    }

    /// A crown of spray, of puffs that are small enough to show from near by.
    pub(crate) fn splash(&mut self, at_m: Vec3) {
        for spout in 0..10_u8 {
            let way = cosmetic_direction(2.4 * f32::from(spout));
            let velocity_mps = (way * 2.2).extend(3.0 + 0.4 * f32::from(spout));
            self.emit(Stuff::Spray, at_m + way.extend(0.0) * 0.6, velocity_mps, 0.75);
        }
    }

    /// A burst that is seen from afar, `radius_m` across each of its puffs.
    pub(crate) fn blast(&mut self, stuff: Stuff, at_m: Vec3, radius_m: f32, count: u8) {
        for _ in 0..count {
            let scatter_m = self.scatter() * radius_m;
            let velocity_mps = scatter_m.with_z(scatter_m.z.abs() + radius_m);
            self.emit(stuff, at_m + scatter_m * 0.4, velocity_mps, radius_m);
        }
    }

    pub(crate) fn emit(
        &mut self,
        stuff: Stuff,
        position_m: Vec3,
        velocity_mps: Vec3,
        radius_m: f32,
    ) {
        if self.puffs.is_full() {
            self.puffs.pop_front();
        }
        let velocity_mps = velocity_mps + self.scatter() * 0.6;
        self.puffs.extend([Puff { stuff, position_m, age: 0.0, radius_m, velocity_mps }]);
    }

    /// Three numbers from −1 to 1.
    fn scatter(&mut self) -> Vec3 {
        self.random = self.random.wrapping_mul(1_664_525).wrapping_add(1_013_904_223);
        let [x, y, z, _] = self.random.to_be_bytes().map(|byte| f32::from(byte) / 127.5 - 1.0);
        vec3(x, y, z)
    }
}
