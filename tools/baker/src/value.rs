//! Values in recipes that check themselves as they are read, so that errors point at them.

use serde::{Deserialize, Deserializer, de::Error};
use updraft_math::{Vec2, Vec3, vec2, vec3};

/// A number from `LEAST` to `GREATEST`.
#[derive(Clone, Copy, Debug, Default)]
pub struct Within<const LEAST: i32, const GREATEST: i32>(pub f32);

impl<'de, const LEAST: i32, const GREATEST: i32> Deserialize<'de> for Within<LEAST, GREATEST> {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        let number = f32::deserialize(deserializer)?;
        if (LEAST as f32..=GREATEST as f32).contains(&number) {
            Ok(Self(number))
        } else {
            Err(D::Error::custom(format!("expected a number from {LEAST} to {GREATEST}")))
        }
    }
}

impl<const LEAST: i32, const GREATEST: i32> Within<LEAST, GREATEST> {
    /// The number as a count of things.
    pub fn count(self) -> usize {
        updraft_math::round_to_integer(self.0)
    }
}

/// A whole number from `LEAST` to `GREATEST`, which may be written with a point.
#[derive(Clone, Copy, Debug)]
pub struct Whole<const LEAST: u8, const GREATEST: u8>(pub u8);

impl<'de, const LEAST: u8, const GREATEST: u8> Deserialize<'de> for Whole<LEAST, GREATEST> {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        let number = f32::deserialize(deserializer)?;
        (LEAST..=GREATEST).find(|&whole| f32::from(whole) == number).map(Self).ok_or_else(|| {
            D::Error::custom(format!("expected a whole number from {LEAST} to {GREATEST}"))
        })
    }
}

/// An angle in degrees.
pub type Degrees = Within<-360, 360>;
/// Metres east or north of the map's centre.
pub type Coordinate = Within<-2560, 2560>;

/// A place on the map: `[east, north]`.
#[derive(Clone, Copy, Debug, Deserialize)]
pub struct Place(Coordinate, Coordinate);

impl Place {
    pub fn at(place_m: Vec2) -> Self {
        Self(Within(place_m.x), Within(place_m.y))
    }

    pub fn get(self) -> Vec2 {
        vec2(self.0.0, self.1.0)
    }
}

/// A place with a third number, such as a height or a radius: `[east, north, metres]`.
#[derive(Clone, Copy, Debug, Deserialize)]
pub struct Station(Coordinate, Coordinate, Within<0, 2000>);

impl Station {
    pub fn get(self) -> Vec3 {
        vec3(self.0.0, self.1.0, self.2.0)
    }
}

/// A list of one to 64 things.
#[derive(Clone, Debug)]
pub struct Several<T>(pub Vec<T>);

impl<'de, T: Deserialize<'de>> Deserialize<'de> for Several<T> {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        let items = Vec::deserialize(deserializer)?;
        if (1..=64).contains(&items.len()) {
            Ok(Self(items))
        } else {
            Err(D::Error::custom("expected from 1 to 64 items"))
        }
    }
}

impl<T> Several<T> {
    /// The item `share` of the way through a list that was read from a file.
    pub fn pick(&self, share: f32) -> &T {
        &self.0[updraft_math::to_integer::<usize>(share * self.0.len() as f32) % self.0.len()]
    }
}

impl<T> Default for Several<T> {
    fn default() -> Self {
        Self(Vec::new())
    }
}

/// A colour written `"#rrggbb"`, held as three numbers from 0 to 1.
#[derive(Clone, Copy, Debug)]
pub struct Colour(pub Vec3);

impl<'de> Deserialize<'de> for Colour {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        let text = String::deserialize(deserializer)?;
        let digits = text
            .strip_prefix('#')
            .filter(|digits| digits.len() == 6 && digits.bytes().all(|it| it.is_ascii_hexdigit()));
        let number = digits.and_then(|digits| u32::from_str_radix(digits, 16).ok());
        number
            .map(Self::hex)
            .ok_or_else(|| D::Error::custom("expected a colour such as \"#3fa0e0\""))
    }
}

impl Colour {
    /// The colour `0xrrggbb`.
    pub fn hex(number: u32) -> Self {
        let [_, channels @ ..] = number.to_be_bytes();
        Self(Vec3::from(channels.map(f32::from)) / 255.0)
    }
}

/// A colour's three bytes.
pub fn colour_bytes(colour: Vec3) -> [u8; 3] {
    (colour * 255.0).to_array().map(updraft_math::round_to_integer)
}
