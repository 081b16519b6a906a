//! An island with all that it may have crowded round the middle of the map.

use std::fs;
use std::path::Path;

use updraft_baker::island::Workshop;

use crate::dice::Dice;

const LAND: &str = "hills_m = <0..60>
    detail_percent = 115
    climate = { clouds = 48, cloud_base_m = <100..1500>, sun_elevation_deg = <5..85>, glare = <0..1> }
    trees = { woods = <-1..1>, scattered = <0..1>, line_m = <20..2000> }
    airfield = { centre_m = [-500, 0], heading_deg = <-20..20>, length_m = <300..1500>, width_m = <20..80> }
    land = [{ spine_m = [[-300, 0, 900], [<place>, 700]], cliff_m = <0..200> }]
    ridge = [{ crest_m = [[500, 400, <0..600>], [<place>, <0..100>]], reach_m = <50..600>, roughness = <0..2> }]
    crater = [{ centre_m = [400, -500], radius_m = <60..200>, rim_m = <50..400>, floor_m = <2..50>, reach_m = <50..200> }]
    canyon = [{ floor_m = [[-100, 700, <0..30>], [300, 300, <0..30>]], width_m = <20..100> }]
    road = [{ through_m = [[-300, -300], [<place>], [300, 100]] }]
    village = [{ centre_m = [<place>], radius_m = <30..200> }]";
/// There are 64 of each of these.
const FIXTURES: [&str; 4] = [
    "[[birds]]\ncentre_m = [<place>]\nradius_m = <10..500>",
    "[[boat]]\ncentre_m = [<place>]\nradius_m = <10..500>",
    "[[smoke]]\nat_m = [<place>]\nheight_m = <10..600>",
    "[[cloud]]\ncentre_m = [<place>, <0..2000>]\nwidth_m = <100..1500>",
];
const LANDMARK: &str = "[[landmark]]
    model = '<windmill|windmill|windsock|palace|pagoda|stave-church|steam-works|observatory>'
    at_m = [<place>]
    heading_deg = <-360..360>";

pub fn write(dice: &mut Dice, path: &Path, workshop: &Workshop) {
    dice.reach_m = dice.pick(&[40.0, 120.0]);
    let mut text = format!("seed = {}\n{}", dice.random.u16(..), dice.fill(LAND));
    text.extend(FIXTURES.iter().flat_map(|pattern| [pattern; 64]).map(|it| dice.fill(it)));
    // Each try shapes the land again, so landmarks are taken away several at a time.
    let landmarks: Vec<_> = (0..64).map(|_| dice.fill(LANDMARK)).collect();
    let mut outcome = Ok(Vec::new());
    for count in (8..=64).rev().step_by(4) {
        fs::write(path, text.clone() + &landmarks[..count].concat()).unwrap();
        outcome = workshop.bake_ground(path);
        if outcome.is_ok() {
            break;
        }
    }
    outcome.unwrap();
}
