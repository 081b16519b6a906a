//! Where a save keeps the score and the finds of each course that ships with the game.
//!
//! Saves hold these places and no names, so the lists may only grow at the end. A course that is
//! withdrawn keeps its line.

use crate::{Key, Save};

/// The courses that have a score.
pub(crate) const SCORED: [Key; 63] = keys(&[
    (0, "first-flight"),
    (1, "target-practice"),
    (2, "under-the-bridge"),
    (3, "canyon-run"),
    (4, "grand-tour"),
    (5, "ice-breaker"),
    (6, "balloon-festival"),
    (7, "squall"),
    (8, "trial-by-fire"),
    (9, "first-glide"),
    (10, "postcards"),
    (11, "up-and-away"),
    (12, "lantern-chase"),
    (13, "night-owl"),
    (14, "ridge-run"),
    (15, "fire-watch"),
    (16, "last-lift"),
    (17, "needle-dive"),
    (18, "practice-gyrocopter"),
    (19, "practice-glider"),
    (20, "range"),
    (21, "cannonball-1"),
    (22, "cannonball-2"),
    (23, "cannonball-3"),
    (24, "skyshot-1"),
    (25, "skyshot-2"),
    (26, "skyshot-3"),
    (27, "skyshot-4"),
    (28, "skyshot-5"),
    (29, "skyshot-6"),
    (30, "range-halcyon"),
    (31, "range-sirocco"),
    (32, "range-frostholm"),
    (33, "range-cinder"),
    (34, "first-hop"),
    (35, "rooftop-post"),
    (36, "harvest-pop"),
    (37, "snowball"),
    (38, "lantern-wheels"),
    (39, "hoodoo-dash"),
    (40, "stepping-stones"),
    (41, "catch-the-ferry"),
    (42, "practice-belt"),
    (43, "cloud-dancers"),
    (44, "canyon-drop"),
    (45, "snow-angel"),
    (46, "birds-eye"),
    (47, "high-roost"),
    (48, "moth"),
    (49, "spring-fever"),
    (50, "floe-hop"),
    (51, "hot-foot"),
    (52, "downhill"),
    (53, "desert-triathlon"),
    (54, "lighthouse-express"),
    (55, "blue-hollow"),
    (56, "air-mail"),
    (57, "wildfire"),
    (58, "canyon-chase"),
    (59, "giant-steps"),
    (60, "mountain-rescue"),
    (61, "giant-hopping"),
    (62, "giant-killer"),
]);

/// The courses that hide things, and the islands' lists of things to find. Each has up to 8.
pub(crate) const HIDING: [Key; 16] = keys(&[
    (0, "free-gyrocopter"),
    (1, "free-glider"),
    (2, "free-frostholm-gyro"),
    (3, "free-frostholm-glider"),
    (4, "free-sirocco-gyro"),
    (5, "free-sirocco-glider"),
    (6, "free-cinder-gyro"),
    (7, "free-cinder-glider"),
    (8, "halcyon/places"),
    (9, "halcyon/discoveries"),
    (10, "sirocco/places"),
    (11, "sirocco/discoveries"),
    (12, "frostholm/places"),
    (13, "frostholm/discoveries"),
    (14, "cinder/places"),
    (15, "cinder/discoveries"),
]);

const _: () = assert!(SCORED.len() <= Save::SCORE_PLACES && HIDING.len() <= Save::FIND_PLACES);

/// Stops the build if a line has been moved or taken out.
const fn keys<const COUNT: usize>(lines: &[(usize, &str)]) -> [Key; COUNT] {
    assert!(lines.len() >= COUNT, "a shipped course has lost its place: put its line back");
    assert!(lines.len() == COUNT, "a place has been added: raise the list's length");
    let (mut keys, mut place) = ([Key(0); COUNT], 0);
    while place < COUNT {
        assert!(lines[place].0 == place, "the places are out of order: add lines only at the end");
        keys[place] = Key::of(lines[place].1);
        let mut earlier = 0;
        while earlier < place {
            assert!(keys[earlier].0 != keys[place].0, "two places share a key: rename the newer");
            earlier += 1;
        }
        place += 1;
    }
    keys
}

#[cfg(test)]
mod tests {
    use super::*;

    /// Players' saves depend on these. Add to them with each release, and never change them.
    #[test]
    fn the_released_places_have_not_moved() {
        let scored = "first-flight target-practice under-the-bridge canyon-run grand-tour \
            ice-breaker balloon-festival squall trial-by-fire first-glide postcards up-and-away \
            lantern-chase night-owl ridge-run fire-watch last-lift needle-dive \
            practice-gyrocopter practice-glider range cannonball-1 cannonball-2 cannonball-3 \
            skyshot-1 skyshot-2 skyshot-3";
        let hiding = "free-gyrocopter free-glider free-frostholm-gyro free-frostholm-glider \
            free-sirocco-gyro free-sirocco-glider free-cinder-gyro free-cinder-glider";
        for (names, keys) in [(scored, &SCORED[..]), (hiding, &HIDING)] {
            for (place, name) in names.split(' ').enumerate() {
                assert_eq!(keys.get(place), Some(&Key::of(name)), "{name} must stay at {place}");
            }
        }
    }

    #[test]
    #[should_panic = "out of order"]
    fn a_reordered_list_is_refused() {
        keys::<2>(&[(1, "second"), (0, "first")]);
    }

    #[test]
    #[should_panic = "lost its place"]
    fn a_list_that_lacks_a_line_is_refused() {
        keys::<2>(&[(0, "first")]);
    }

    #[test]
    #[should_panic = "share a key"]
    fn a_course_with_two_places_is_refused() {
        keys::<2>(&[(0, "first"), (1, "first")]);
    }
}
