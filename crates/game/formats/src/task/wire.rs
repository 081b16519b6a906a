//! A task as bytes: its fields in order, with a count before each list and a tag before each
//! choice. Unlike an island it is copied out on loading, so that a game can also make its own.

use core::mem::take;

use heapless::{String, Vec};
use updraft_island::life::Actor;
use updraft_math::{Mat3, Vec2, Vec3};
use updraft_sim::air::{LocalWind, Profile, Shape, Thermal, Weather, Wind};

use super::{
    Action, Axis, Ball, Bearing, Class, Cue, Deck, Delivery, Figure, FuelZone, Giant, Hint, Light,
    Motion, Pattern, Perch, Rescue, Ring, Rival, Role, Scoring, Secret, Sky, Splitter, Start,
    Subject, Summary, Target, TargetKind, Task, Turn, Waypoint, Wildfire,
};

/// Reads a value from the first `length` of `bytes`, unless they are damaged.
pub(crate) fn read<T: Wire>(bytes: &[u8], length: usize) -> Option<T> {
    let mut reader = Reader::of(bytes, length);
    let value = T::get(&mut reader);
    (!reader.is_damaged).then_some(value)
}

/// Like [`read`], over a value that is there already. It says whether the bytes were whole.
pub(crate) fn read_over(value: &mut impl Wire, bytes: &[u8], length: usize) -> bool {
    let mut reader = Reader::of(bytes, length);
    value.get_over(&mut reader);
    !reader.is_damaged
}

/// Writes a value at the start of `bytes`, which must have room.
pub(crate) fn write(value: &impl Wire, mut bytes: &mut [u8]) {
    value.put(&mut bytes);
}

/// It goes on past damage with harmless values, which keeps the code that reads small.
pub(crate) struct Reader<'a> {
    rest: &'a [u8],
    is_damaged: bool,
}

impl<'a> Reader<'a> {
    fn of(bytes: &'a [u8], length: usize) -> Self {
        Self { rest: bytes.get(..length).unwrap_or_default(), is_damaged: false }
    }

    fn refuse<T>(&mut self, stand_in: T) -> T {
        self.is_damaged = true;
        stand_in
    }

    /// A byte that must be less than `limit`.
    #[inline(never)]
    pub fn below(&mut self, limit: usize) -> u8 {
        match self.rest.split_off_first() {
            Some(&byte) if usize::from(byte) < limit => byte,
            _ => self.refuse(0),
        }
    }
}

pub(crate) trait Wire: Sized {
    fn put(&self, room: &mut &mut [u8]);
    fn get(reader: &mut Reader) -> Self;

    /// A struct does this field by field, so that there is never a second whole one on the stack.
    fn get_over(&mut self, reader: &mut Reader) {
        *self = Self::get(reader);
    }
}

impl Wire for u8 {
    fn put(&self, room: &mut &mut [u8]) {
        let (first, rest) = take(room).split_first_mut().expect("the fullest task fits");
        (*first, *room) = (*self, rest);
    }

    fn get(reader: &mut Reader) -> Self {
        reader.below(256)
    }
}

impl Wire for bool {
    fn put(&self, room: &mut &mut [u8]) {
        u8::from(*self).put(room);
    }

    fn get(reader: &mut Reader) -> Self {
        reader.below(2) == 1
    }
}

impl Wire for u32 {
    fn put(&self, room: &mut &mut [u8]) {
        self.to_be_bytes().iter().for_each(|byte| byte.put(room));
    }

    fn get(reader: &mut Reader) -> Self {
        (0..4).fold(0, |bits, _| bits << 8 | Self::from(u8::get(reader)))
    }
}

impl Wire for f32 {
    fn put(&self, room: &mut &mut [u8]) {
        self.to_bits().put(room);
    }

    /// Refuses what would trap on the console. Only integer instructions see the bits until then.
    #[inline(never)]
    fn get(reader: &mut Reader) -> Self {
        let bits = u32::get(reader);
        let magnitude = bits & (u32::MAX >> 1);
        let normal = Self::MIN_POSITIVE.to_bits()..Self::INFINITY.to_bits();
        let is_safe = magnitude == 0 || normal.contains(&magnitude);
        Self::from_bits(if is_safe { bits } else { reader.refuse(0) })
    }
}

impl Wire for (f32, f32) {
    fn put(&self, room: &mut &mut [u8]) {
        Vec2::from(*self).put(room);
    }

    fn get(reader: &mut Reader) -> Self {
        Vec2::get(reader).into()
    }
}

impl<T: Wire> Wire for Option<T> {
    fn put(&self, room: &mut &mut [u8]) {
        self.is_some().put(room);
        self.iter().for_each(|value| value.put(room));
    }

    fn get(reader: &mut Reader) -> Self {
        bool::get(reader).then(|| T::get(reader))
    }
}

fn put_list<T: Wire>(items: &[T], room: &mut &mut [u8]) {
    u8::try_from(items.len()).expect("no list is that long").put(room);
    items.iter().for_each(|item| item.put(room));
}

impl<T: Wire, const MOST: usize> Wire for Vec<T, MOST> {
    fn put(&self, room: &mut &mut [u8]) {
        put_list(self, room);
    }

    #[inline(never)]
    fn get(reader: &mut Reader) -> Self {
        (0..reader.below(MOST + 1)).map(|_| T::get(reader)).collect()
    }
}

impl<const MOST: usize> Wire for String<MOST> {
    fn put(&self, room: &mut &mut [u8]) {
        put_list(self.as_bytes(), room);
    }

    #[inline(never)]
    fn get(reader: &mut Reader) -> Self {
        let length = reader.below(MOST + 1).into();
        let bytes = reader.rest.split_off(..length);
        let printable = bytes.filter(|bytes| bytes.iter().all(|byte| (b' '..=b'~').contains(byte)));
        let text = printable.and_then(|bytes| str::from_utf8(bytes).ok()?.try_into().ok());
        text.unwrap_or_else(|| reader.refuse(Self::new()))
    }
}

/// Structs, as their fields in the order given. One left out does not compile.
macro_rules! records {
    ($($type:ident { $($field:ident),* })*) => {$(
        impl Wire for $type {
            fn put(&self, room: &mut &mut [u8]) {
                $(self.$field.put(room);)*
            }

            #[inline(never)]
            fn get(reader: &mut Reader) -> Self {
                Self { $($field: Wire::get(reader)),* }
            }

            fn get_over(&mut self, reader: &mut Reader) {
                $(self.$field = Wire::get(reader);)*
            }
        }
    )*};
}

/// Enums, as a tag that counts from 0 and then the variant's fields.
macro_rules! choices {
    ($($type:ident { $($tag:literal $variant:ident $({ $($field:ident),* })?),* })*) => {$(
        impl Wire for $type {
            fn put(&self, room: &mut &mut [u8]) {
                match self {$(
                    Self::$variant { $($($field),*)? } => {
                        u8::put(&$tag, room);
                        $($($field.put(room);)*)?
                    }
                )*}
            }

            fn get(reader: &mut Reader) -> Self {
                match reader.below([$($tag),*].len()) {
                    $($tag => Self::$variant { $($($field: Wire::get(reader)),*)? },)*
                    _ => unreachable!(),
                }
            }
        }
    )*};
}

pub(crate) use {choices, records};

records! {
    Vec2 { x, y }
    Vec3 { x, y, z }
    Mat3 { x_axis, y_axis, z_axis }
    Summary { title, briefing, island, craft, class, order, silvers }
    Task {
        title, briefing, island, craft, class, order, silvers, light, sky, start, fuel,
        ceiling_pushes_down, time_limit_s, weather, rings, rings_in_any_order, ring_quota, targets,
        target_quota, subjects, perches, splitters, balls, formations, giants, wildfires, rescues,
        deliveries, rivals, pads, lands_on_runway, ends_when_done, fuel_zones, secrets, hints, route, scoring
    }
    Weather { wind, thermals, thermals_end_s, local_winds, ridge_lift, sheltered }
    Wind {
        speed_mps, speed_range_mps, speed_rate_mps2, heading_rad, heading_range_rad,
        heading_rate_radps
    }
    Thermal {
        base_m, radius_m, height_m, fade_in_top_m, fade_out_start_m, swirl_per_s, updraft_mps,
        visible
    }
    LocalWind { shape, profile, velocity_mps }
    Ring {
        centre_m, facing, radius_m, role, becomes, openers, rivals, time_s, least_mps, most_mps,
        spin, orbit, orbit_m
    }
    Turn { axis, rate_radps }
    Target { kind, home_m, radius_m, motion }
    Subject { name, centre_m, points, distance, bearing, figure, motion }
    Actor { troupe, member }
    Bearing { heading_rad, tolerance_rad }
    Perch { centre_m, radius_m, openers, fuel }
    Splitter { centre_m, radius_m }
    Ball { centre_m, radius_m, goal_m, goal_radius_m }
    Giant { centre_m, circle_m, speed_mps, pause_s }
    Wildfire { fires_m, water_m, spread_s, loads }
    Rescue { climbers_m, refuge_m }
    Delivery { name, home_m, radius_m, motion }
    Rival { points_m, speed_mps, ribbons }
    Deck { centre_m, radius_m, motion, is_raised }
    FuelZone { centre_m, radius_m }
    Secret { name, centre_m, radius_m, riddle }
    Hint { text, cue }
    Waypoint { position_m, action, after }
    Scoring {
        rings, targets, perches, splitters, ball, formations, giant, fires, climbers, deliveries,
        ribbons, height, time, accuracy, impact, knock
    }
}

choices! {
    Class {
        0 Beginner, 1 A, 2 B, 3 Pilot, 4 Extra, 5 Relay, 6 Adventure, 7 Free, 8 Practice, 9 Own,
        10 None, 11 Race, 12 Arena, 13 Crossing, 14 Jump
    }
    Pattern { 0 Star, 1 Compass, 2 Wheel, 3 Zip, 4 Diamond, 5 Bridge }
    Light { 0 Day, 1 Dusk, 2 Night }
    Sky { 0 Clear, 1 Overcast, 2 Rain, 3 Snow, 4 Mist }
    Start {
        0 Runway, 1 RunwayReversed, 2 Ground { place_m, heading_rad },
        3 Air { position_m, heading_rad }, 4 Thrown { position_m, velocity_mps }
    }
    Shape {
        0 Sphere { centre_m, radius_m }, 1 Cylinder { from_m, to_m, radius_m },
        2 Box { centre_m, half_size_m, rotation }
    }
    Profile { 0 Even, 1 Linear, 2 Parabolic, 3 Plateau }
    Role { 0 Plain, 1 Hidden, 2 Goal }
    Axis { 0 Up, 1 Across, 2 Along }
    TargetKind { 0 Board, 1 Balloon }
    Motion {
        0 Still, 1 Shuttle { to_m, period_s }, 2 Circle { radius_m, period_s },
        3 Ride { actor, above_m, reach_m }
    }
    Figure { 0 None, 1 Whale, 2 Steamer }
    Cue { 0 At { time_s }, 1 Near { centre_m, radius_m } }
    Action { 0 Pass, 1 Climb, 2 Refuel }
}

#[cfg(test)]
mod tests {
    use core::iter::repeat_n;

    use super::super::{BAKED_BYTES, CraftKind, SUMMARY_BYTES};
    use super::*;
    use updraft_pack::Damaged;

    fn full<T: Clone, const MOST: usize>(item: T) -> Vec<T, MOST> {
        repeat_n(item, MOST).collect()
    }

    fn words<const MOST: usize>() -> String<MOST> {
        repeat_n('a', MOST).collect()
    }

    /// Every list is full, of its longest kind of item.
    fn fullest() -> Task {
        let (at, radius_m) = (Vec3::new(1.0, -2.0, 3.0), 25.0);
        let curve = || full((60.0, 20.0));
        let shape = Shape::Box { centre_m: at, half_size_m: at * 2.0, rotation: Mat3::IDENTITY };
        let thermal = Thermal {
            base_m: at,
            radius_m,
            height_m: 300.0,
            fade_in_top_m: 10.0,
            fade_out_start_m: 250.0,
            swirl_per_s: 0.1,
            updraft_mps: 7.0,
            visible: true,
        };
        let motion = Motion::Shuttle { to_m: -at, period_s: 9.0 };
        Task {
            title: words(),
            briefing: words(),
            island: words(),
            craft: CraftKind::Glider,
            class: Class::B,
            order: 3,
            sky: Sky::Mist,
            start: Start::Thrown { position_m: at, velocity_mps: -at },
            weather: Weather {
                wind: Wind::gusty(3.0, 1.0, 0.5, 0.25),
                thermals: full(thermal),
                thermals_end_s: Some(240.0),
                local_winds: full(LocalWind { shape, profile: Profile::Plateau, velocity_mps: at }),
                ridge_lift: 1.0,
                sheltered: true,
            },
            rings: full(Ring {
                openers: 1 << 29,
                time_s: 9.0,
                becomes: Some(CraftKind::Boots),
                ..Ring::plain(at, Vec3::X, radius_m)
            }),
            targets: full(Target { kind: TargetKind::Balloon, home_m: at, radius_m, motion }),
            subjects: full(Subject {
                name: words(),
                centre_m: at,
                points: 10,
                figure: Figure::Whale,
                motion,
                distance: curve(),
                bearing: Some(Bearing { heading_rad: 1.0, tolerance_rad: 0.5 }),
            }),
            perches: full(Perch { centre_m: at, radius_m, openers: 5, fuel: 0.5 }),
            splitters: full(Splitter { centre_m: at, radius_m }),
            balls: full(Ball { centre_m: at, radius_m, goal_m: -at, goal_radius_m: 30.0 }),
            formations: full(Pattern::Zip),
            giants: full(Giant { centre_m: Vec2::X, circle_m: 90.0, speed_mps: 5.0, pause_s: 4.0 }),
            wildfires: full(Wildfire {
                fires_m: full(at),
                water_m: Vec2::Y,
                spread_s: 9.0,
                loads: 2,
            }),
            rescues: full(Rescue { climbers_m: full(at), refuge_m: -at }),
            deliveries: full(Delivery { name: words(), home_m: at, radius_m, motion }),
            rivals: full(Rival { points_m: full(at), speed_mps: 40.0, ribbons: 3 }),
            pads: full(Deck { motion, ..Deck::still(at, radius_m) }),
            fuel_zones: full(FuelZone { centre_m: at, radius_m }),
            secrets: full(Secret { name: words(), centre_m: at, radius_m, riddle: words() }),
            hints: full(Hint { text: words(), cue: Cue::Near { centre_m: at, radius_m } }),
            route: full(Waypoint { position_m: at, action: Action::Refuel, after: 2 }),
            scoring: Scoring {
                height: curve(),
                time: curve(),
                accuracy: curve(),
                impact: curve(),
                ..Scoring::default()
            },
            ..Task::default()
        }
    }

    #[test]
    fn the_emptiest_and_the_fullest_task_survive_baking() {
        for task in [Task::default(), fullest()] {
            let bytes = task.to_bytes();
            let Task { title, briefing, island, craft, class, order, silvers, .. } = task.clone();
            let summary = Summary { title, briefing, island, craft, class, order, silvers };
            assert_eq!(Summary::parse(&bytes[..SUMMARY_BYTES]), Ok(summary));
            for mut other in [Task::default(), fullest()] {
                assert_eq!(other.parse_over(&bytes).map(|()| other).as_ref(), Ok(&task));
            }
            assert_eq!(Task::parse(&bytes), Ok(task));
        }
        assert!(size_of::<Task>() < 11 << 10);
    }

    #[test]
    fn damage_is_refused() {
        let baked = Task { title: words(), fuel: 0.75, ..Task::default() }.to_bytes();
        assert!(Task::parse(&baked[..BAKED_BYTES - 1]).is_err());
        let fuel = baked.windows(4).position(|it| it == 0.75_f32.to_be_bytes()).unwrap();
        let damage: [(usize, &[u8]); 6] = [
            (0, &[25]),
            (1, b"\n"),
            (fuel - 1, &[5]),
            (fuel, &f32::NAN.to_be_bytes()),
            (fuel, &1e-40_f32.to_be_bytes()),
            (fuel + 4, &[2]),
        ];
        for (offset, junk) in damage {
            let mut bytes = baked;
            bytes[offset..][..junk.len()].copy_from_slice(junk);
            assert_eq!(Task::parse(&bytes), Err(Damaged("task")), "at {offset}");
            assert!(Task::default().parse_over(&bytes).is_err(), "at {offset}");
        }
    }
}
