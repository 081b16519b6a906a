//! The view in whole numbers, for the hundreds of chunks, trees and waves that a frame tests.

use updraft_math::{Vec3, nearest};

use crate::view::View;

/// The length of a [`Plane`]'s normal.
const ONE: i32 = 4096;

/// For the rounding of the camera's place, a block's and the normals.
const SLACK_M: i32 = 3;

/// Whole metres east, north and up from [`Sight::eye_m`].
pub type Offset = [i32; 3];

/// A box along the world's axes, with a square base.
#[derive(Clone, Copy)]
pub struct Block {
    pub centre_m: Offset,
    pub half_width_m: i32,
    pub half_height_m: i32,
}

impl Block {
    /// The same, reaching further on each of its four sides.
    #[inline]
    pub fn widened(self, by_m: i32) -> Self {
        Self { half_width_m: self.half_width_m + by_m, ..self }
    }

    /// The square of the distance to its nearest point. It must be within 26 km.
    #[inline]
    pub fn distance_m2(&self) -> i32 {
        let [x, y, z] = self.centre_m.map(i32::abs);
        let beyond_m = [x - self.half_width_m, y - self.half_width_m, z - self.half_height_m];
        let beyond_m = beyond_m.map(|it| it.max(0));
        dot(beyond_m, beyond_m)
    }
}

/// A plane through the camera.
#[derive(Clone, Copy)]
pub struct Plane {
    normal: [i32; 3],
    /// What a block reaches along the normal for each metre of half its width and height.
    reach: [i32; 2],
}

impl Plane {
    fn new(normal: Vec3) -> Self {
        let normal @ [x, y, z] = (normal * ONE as f32).to_array().map(nearest::<i32>);
        Self { normal, reach: [x.abs() + y.abs(), z.abs()] }
    }

    /// How far inside a point is.
    #[inline]
    pub fn inside_m(&self, point_m: Offset) -> i32 {
        dot(self.normal, point_m) >> ONE.ilog2()
    }

    /// How far inside the least and the most of a block are.
    #[inline]
    pub fn span_m(&self, block: &Block) -> [i32; 2] {
        let middle = dot(self.normal, block.centre_m);
        let reach = self.reach[0] * block.half_width_m + self.reach[1] * block.half_height_m;
        [middle - reach, middle + reach].map(|it| it >> ONE.ilog2())
    }
}

/// Some of the four sides of the view.
#[derive(Clone, Copy)]
pub struct Sides(u8);

impl Sides {
    pub const ALL: Self = Self(0b1111);
}

/// A part of a whole, in 256ths.
#[derive(Clone, Copy)]
pub struct Share(u32);

impl Share {
    pub const NONE: Self = Self(0);
    const ALL: Self = Self(256);

    /// That part of a count.
    #[inline]
    pub fn of(self, count: u32) -> u32 {
        count * self.0 / Self::ALL.0
    }
}

pub struct Sight {
    /// The whole metre nearest the camera.
    pub eye_m: [i32; 3],
    /// From there to the camera.
    pub rest_m: Vec3,
    pub ahead: Plane,
    sides: [Plane; 4],
}

impl Sight {
    pub fn new(view: &View) -> Self {
        let eye_m = view.eye_m().to_array().map(nearest::<i32>);
        Self {
            eye_m,
            rest_m: view.eye_m() - Vec3::from(eye_m.map(|part| part as f32)),
            ahead: Plane::new(view.forward()),
            sides: view.sides().map(Plane::new),
        }
    }

    /// Which of `sides` a block crosses, or `None` if it is out of view. Whatever lies within the
    /// block need not be tested against the rest.
    #[inline]
    pub fn crossings(&self, block: &Block, sides: Sides) -> Option<Sides> {
        if sides.0 == 0 { Some(sides) } else { self.test(block, sides) }
    }

    fn test(&self, block: &Block, sides: Sides) -> Option<Sides> {
        let (mut crossed, mut left) = (sides.0, sides.0);
        while left != 0 {
            let (index, bit) = lowest(left);
            left ^= bit;
            let [least_m, most_m] = self.sides[index].span_m(block);
            if most_m < -SLACK_M {
                return None;
            }
            crossed ^= if least_m > 0 { bit } else { 0 };
        }
        Some(Sides(crossed))
    }

    /// Roughly how much of a block is within `sides`, or `None` if it is out of view.
    #[inline]
    pub fn share(&self, block: &Block, sides: Sides) -> Option<Share> {
        let (mut share, mut left) = (Share::ALL, sides.0);
        while left != 0 {
            let (index, bit) = lowest(left);
            left ^= bit;
            let [least_m, most_m] = self.sides[index].span_m(block).map(|it| it + SLACK_M);
            let inside_m = u32::try_from(most_m).ok()?;
            if least_m < 0 {
                share.0 = share.0 * inside_m / (inside_m + least_m.unsigned_abs());
            }
        }
        Some(share)
    }

    /// How far ahead a level rectangle begins, if any of it may be within `sides`.
    #[inline]
    pub fn patch_ahead_m(&self, centre_m: Offset, half_m: [i32; 2], sides: Sides) -> Option<i32> {
        let span_m = |Plane { normal, .. }: &Plane| {
            let reach = normal[0].abs() * half_m[0] + normal[1].abs() * half_m[1];
            [-reach, reach].map(|it| (dot(*normal, centre_m) + it) >> ONE.ilog2())
        };
        let mut left = sides.0;
        while left != 0 {
            let (index, bit) = lowest(left);
            left ^= bit;
            if span_m(&self.sides[index])[1] < -SLACK_M {
                return None;
            }
        }
        Some(span_m(&self.ahead)[0])
    }

    /// Whether a ball may be within `sides`.
    #[inline]
    pub fn sees(&self, centre_m: Offset, radius_m: i32, sides: Sides) -> bool {
        let mut left = sides.0;
        while left != 0 {
            let (index, bit) = lowest(left);
            left ^= bit;
            if self.sides[index].inside_m(centre_m) < -radius_m {
                return false;
            }
        }
        true
    }
}

/// The index and the value of the lowest of four bits. The CPU cannot count zeros.
#[inline]
fn lowest(bits: u8) -> (usize, u8) {
    let bit = bits & bits.wrapping_neg();
    (usize::from((bit >> 1) - (bit >> 3)) % 4, bit)
}

#[inline]
pub fn dot(a: [i32; 3], b: [i32; 3]) -> i32 {
    a[0] * b[0] + a[1] * b[1] + a[2] * b[2]
}
