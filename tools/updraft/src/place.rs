//! Places on the command line.

use updraft_math::Vec2;

/// Reads `EAST,NORTH`.
pub fn parse(text: &str) -> Result<Vec2, &'static str> {
    let number = |text: &str| text.trim().parse().ok().filter(|it: &f32| it.is_finite());
    let place = |(east, north)| Some(Vec2::new(number(east)?, number(north)?));
    text.split_once(',').and_then(place).ok_or("write a place in metres, as in -300,1150")
}
