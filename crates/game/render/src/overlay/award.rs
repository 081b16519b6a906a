//! Medals, large and small.

use updraft_canvas::{Canvas, Ink, Point};
use updraft_flight::Medal;
use updraft_formats::overlay::Icon;

use super::motion::settle;

fn metal(medal: Medal) -> Ink {
    match medal {
        Medal::Bronze => Ink { fill: [248, 168, 104], outline: [80, 32, 16] },
        Medal::Silver => Ink { fill: [248, 252, 255], outline: [48, 64, 104] },
        Medal::Gold | Medal::Perfect => Ink { fill: [255, 232, 72], outline: [168, 56, 0] },
    }
}

/// The medal, dropping in, or a postmark where it would have been.
pub fn large(canvas: &mut Canvas, medal: Option<Medal>, [x, y]: Point, steps: u32) {
    let Some(medal) = medal else {
        let ink = Ink { fill: [184, 168, 144], ..Ink::PRINT };
        return canvas.icon(Icon::Postmark, [x, y + 6], ink);
    };
    let ribbon = match medal {
        Medal::Bronze => Ink::GREEN,
        Medal::Silver => Ink::BLUE,
        Medal::Gold | Medal::Perfect => Ink::RED,
    };
    let y = y - settle(8, steps, 12);
    canvas.icon(Icon::Ribbon, [x, y + 22], ribbon);
    canvas.icon(Icon::Medal, [x, y], metal(medal));
    if medal == Medal::Perfect {
        for ([across, down], phase) in [[-20, -11], [19, -13], [21, 12]].into_iter().zip(0..) {
            let ink = if steps / 10 % 3 == phase { Ink::WHITE } else { Ink::YELLOW };
            canvas.icon(Icon::Star, [x + across, y + down], Ink { fill: ink.fill, ..metal(medal) });
        }
    }
}

/// A medal that fits a line of text. A perfect one is a star.
pub fn small(canvas: &mut Canvas, medal: Medal, at: Point) {
    canvas.icon(
        if medal == Medal::Perfect { Icon::Star } else { Icon::SmallMedal },
        at,
        metal(medal),
    );
}
