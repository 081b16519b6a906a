//! Single triangles: coverage, attributes, culling and clipping.

use proptest::array::{uniform2, uniform3, uniform4};
use proptest::prelude::*;
use updraft_geometry::{Style, Transform, Vertex, Viewport, haze};
use updraft_math::{Mat3, Vec3, vec3};

use crate::support::decode::{Place, Triangle};
use crate::support::{draw, seeded};

/// Positions are x, y and w in sixteenths of a metre.
const UNIT_M: f32 = 1.0 / 16.0;
const FULL: Style = Style::TEXTURED.union(Style::DEPTH);

fn vertex(across: i16, ahead: std::ops::Range<i16>) -> impl Strategy<Value = Vertex> {
    let texel = uniform2(-16_000..16_000_i16);
    (uniform2(-across..=across), ahead, uniform4(any::<u8>()), texel).prop_map(
        |([x, y], w, colour, texel)| Vertex {
            position: [x, y, w],
            colour,
            texel,
            ..Vertex::default()
        },
    )
}

fn draw_one(corners: &[Vertex; 3], style: Style) -> Vec<Triangle> {
    draw(&[], |list| {
        list.transform(&Transform::new(Mat3::IDENTITY * UNIT_M, Vec3::ZERO));
        list.triangles(corners, &[[0, 1, 2]], style);
    })
}

fn on_screen(vertex: &Vertex) -> Place {
    let [x, y, w] = vertex.position.map(f64::from);
    [160.0 + 160.0 * x / w, 120.0 - 120.0 * y / w]
}

/// Where the ray through `place` meets the triangle's plane: each corner's weight, and w in metres.
fn trace(corners: &[Vertex; 3], [x, y]: Place) -> ([f64; 3], f64) {
    let ray = [x / 160.0 - 1.0, 1.0 - y / 120.0, 1.0];
    let [a, b, c] = corners.map(|corner| corner.position.map(f64::from));
    let volume = |p: [f64; 3], q: [f64; 3]| -> f64 {
        (0..3)
            .map(|i| ray[i] * (p[(i + 1) % 3] * q[(i + 2) % 3] - p[(i + 2) % 3] * q[(i + 1) % 3]))
            .sum()
    };
    let volumes = [volume(b, c), volume(c, a), volume(a, b)];
    let weights = volumes.map(|volume| volume / volumes.iter().sum::<f64>());
    (weights, (weights[0] * a[2] + weights[1] * b[2] + weights[2] * c[2]) * f64::from(UNIT_M))
}

fn is_hit(corners: &[Vertex; 3], place: Place) -> bool {
    let (weights, w_m) = trace(corners, place);
    weights.iter().all(|&weight| weight >= 0.0) && w_m >= 1.0
}

/// The corners of a square that reaches a quarter pixel each way.
fn around([x, y]: Place) -> [Place; 4] {
    [[-0.25, -0.25], [0.25, -0.25], [-0.25, 0.25], [0.25, 0.25]].map(|[dx, dy]| [x + dx, y + dy])
}

fn is_among(value: f64, values: [f64; 4], slack: f64) -> bool {
    values.iter().any(|&low| low - slack <= value)
        && values.iter().any(|&high| value <= high + slack)
}

proptest! {
    #![proptest_config(seeded())]

    #[test]
    fn corners_land_on_the_nearest_quarter_pixel_with_their_shade(
        corners in uniform3(vertex(500, 500..900)),
    ) {
        for triangle in draw_one(&corners, FULL).iter().filter(|it| it.doubled_area().abs() > 400.0) {
            prop_assert!(triangle.gap < 0.02);
            prop_assert_eq!(triangle.long_edge_is_left, triangle.doubled_area() > 0.0);
            for corner in &corners {
                let place = on_screen(corner).map(|pixels| (pixels * 4.0).round() / 4.0);
                prop_assume!(on_screen(corner).iter().all(|pixels| ((pixels * 4.0).fract() - 0.5).abs() > 1e-3));
                prop_assert!(triangle.corners.iter().any(|it| (it[0] - place[0]).hypot(it[1] - place[1]) < 0.02));
                for (found, given) in triangle.sample(place).shade.unwrap().into_iter().zip(corner.colour) {
                    prop_assert!((found - f64::from(given)).abs() < 0.5);
                }
            }
        }
    }

    #[test]
    fn what_is_drawn_is_what_rays_hit_even_when_clipped(corners in uniform3(vertex(400, -60..200))) {
        let drawn = draw_one(&corners, FULL);
        for place in (0..32 * 24).map(|index| [index % 32, index / 32].map(|cell| f64::from(cell * 10 + 5))) {
            let hits = around(place).map(|place| is_hit(&corners, place));
            let distance = drawn.iter().map(|it| it.distance_to(place)).fold(f64::MAX, f64::min);
            if hits == [true; 4] {
                prop_assert!(distance < 0.01, "a hole at {place:?}");
            }
        }
        let broad = |it: &&Triangle| it.doubled_area().abs() > 2000.0;
        for triangle in drawn.iter().filter(broad) {
            prop_assert!(triangle.corners.iter().all(|[x, y]| (x - 160.0).abs() < 320.1 && (y - 120.0).abs() <= 240.0));
            for place in triangle.covered() {
                let traced = around(place).map(|place| trace(&corners, place));
                let sample = triangle.sample(place);
                for corner in 0..3 {
                    prop_assert!(traced.iter().any(|(weights, _)| weights[corner] >= 0.0), "a spill at {place:?}");
                }
                let depths = traced.map(|(_, w_m)| 1.0 - 1.0 / w_m);
                prop_assert!(is_among(sample.depth.unwrap(), depths, 1e-4));
                for (axis, texel) in sample.texel.unwrap().into_iter().enumerate() {
                    let texels = traced.map(|(weights, _)| {
                        (0..3).map(|it| weights[it] * f64::from(corners[it].texel[axis]) / 32.0).sum()
                    });
                    prop_assert!(is_among(texel, texels, 0.05), "{texel} {texels:?}");
                }
            }
        }
    }

    #[test]
    fn only_the_anticlockwise_winding_survives_culling(corners in uniform3(vertex(500, 500..900))) {
        let [a, b, c] = corners.each_ref().map(on_screen);
        // y points down on the screen.
        let anticlockwise = (c[0] - a[0]) * (b[1] - a[1]) - (c[1] - a[1]) * (b[0] - a[0]);
        prop_assume!(anticlockwise.abs() > 1000.0);
        prop_assert_eq!(draw_one(&corners, Style::empty()).len(), 1);
        prop_assert_eq!(draw_one(&corners, Style::CULL_BACK).len(), usize::from(anticlockwise > 0.0));
    }

    #[test]
    fn a_viewport_shows_the_picture_at_its_own_size_within_its_own_guard_band(
        corners in uniform3(vertex(400, -60..200)),
        [left, top] in uniform2(0..120_u16),
        [width, height] in uniform2(40..120_u16),
    ) {
        let drawn = draw(&[], |list| {
            list.viewport(Viewport::new([left, top, left + width, top + height]).unwrap());
            list.transform(&Transform::new(Mat3::IDENTITY * UNIT_M, Vec3::ZERO));
            list.triangles(&corners, &[[0, 1, 2]], FULL);
        });
        let [left, top, width, height] = [left, top, width, height].map(f64::from);
        let in_picture = |[x, y]: Place| [(x - left) / width * 320.0, (y - top) / height * 240.0];
        for index in 0..16 * 16 {
            let [across, down] = [index % 16, index / 16].map(|cell| f64::from(cell + 1) / 17.0);
            let place = [left + across * width, top + down * height];
            let hits = around(place).map(|place| is_hit(&corners, in_picture(place)));
            let distance = drawn.iter().map(|it| it.distance_to(place)).fold(f64::MAX, f64::min);
            prop_assert!(hits != [true; 4] || distance < 0.01, "a hole at {place:?}");
        }
        for triangle in &drawn {
            prop_assert_eq!(triangle.scissor, [[left, top], [left + width, top + height]]);
            for [x, y] in triangle.corners.map(in_picture) {
                prop_assert!((x - 160.0).abs() < 320.5 && (y - 120.0).abs() < 240.5);
            }
        }
    }

    #[test]
    fn a_flat_triangle_has_the_mean_colour_in_place_of_shade(corners in uniform3(vertex(500, 500..900))) {
        let [shaded, flat] = [FULL, FULL | Style::FLAT].map(|style| draw_one(&corners, style));
        prop_assert_eq!(shaded.len(), flat.len());
        for (shaded, flat) in shaded.iter().zip(&flat) {
            let [expected, found] = [shaded, flat].map(|it| it.sample(shaded.corners[1]));
            prop_assert_eq!((flat.corners, found.texel), (shaded.corners, expected.texel));
            prop_assert_eq!((found.shade, found.depth), (None, expected.depth));
            for (part, found) in flat.colour.unwrap().into_iter().enumerate() {
                let sum: f64 = corners.iter().map(|corner| f64::from(corner.colour[part])).sum();
                prop_assert!((f64::from(found) - sum / 3.0).abs() < 1.0);
            }
        }
    }

    /// Overflow panics in a test build, and a NaN would end as a coordinate far out of range.
    #[test]
    fn any_positions_give_commands_within_the_guard_band(
        positions in uniform3(uniform3(prop_oneof![any::<i16>(), -2..3_i16, Just(i16::MIN), Just(i16::MAX)])),
        exponents in uniform3(-40..1),
        style in any::<u8>(),
    ) {
        let units = Vec3::from(exponents.map(|exponent| 2_f32.powi(exponent)));
        for triangle in draw(&[], |list| {
            list.transform(&Transform::new(Mat3::from_diagonal(units), Vec3::Z * f32::from(style >> 6)));
            let corners = positions.map(|position| Vertex { position, ..Vertex::default() });
            list.triangles(&corners, &[[0, 1, 2], [0, 0, 1]], Style::from_bits_truncate(style));
        }) {
            prop_assert!(triangle.gap < 0.02);
            prop_assert!(triangle.corners.iter().all(|[x, y]| (x - 160.0).abs() < 320.1 && (y - 120.0).abs() <= 240.0));
        }
    }
}

#[test]
fn light_haze_and_depth_pull_follow_their_formulas() {
    let corner = |x, y| Vertex {
        position: [x, y, 100],
        normal: [0, 127, 0],
        morph: 0,
        colour: [100, 200, 250, 77],
        texel: [0; 2],
    };
    let sample = |style, direction| {
        let drawn = draw(&[], |list| {
            list.transform(&Transform {
                depth_pull: 0.5,
                ..Transform::new(Mat3::IDENTITY, Vec3::ZERO)
            });
            list.light(direction, vec3(1.0, 0.5, 2.0), Vec3::splat(0.25));
            list.haze(400.0);
            list.triangles(&[corner(0, 0), corner(50, 0), corner(0, 50)], &[[0, 1, 2]], style);
        });
        drawn[0].sample([170.0, 110.0])
    };
    let shade = |style, direction| sample(style, direction).shade.unwrap();
    let sunward = vec3(0.8, 0.6, 0.0);
    assert_eq!(shade(Style::empty(), sunward), [100.0, 200.0, 250.0, 77.0]);
    assert_eq!(shade(Style::LIT, sunward), [85.0, 110.0, 255.0, 77.0]);
    assert_eq!(shade(Style::LIT, -sunward), [25.0, 50.0, 63.0, 77.0]);
    assert_eq!(haze(100.0, 400.0), 0.4375);
    assert_eq!(shade(Style::HAZED, sunward)[3], 112.0);
    assert!((sample(Style::DEPTH, sunward).depth.unwrap() - 0.98).abs() < 1e-4);
}

#[test]
fn a_triangle_between_pixels_is_left_out() {
    // One unit is a quarter pixel.
    let count = |left, right| {
        let corners = [[left, 0], [right, 0], [left, 40]];
        let corners = corners.map(|[x, y]| Vertex { position: [x, y, 640], ..Vertex::default() });
        draw_one(&corners, Style::empty()).len()
    };
    assert_eq!([count(1, 4), count(1, 5), count(0, 1)], [0, 1, 1]);
}

#[test]
fn a_triangle_beside_the_viewport_is_left_out() {
    // The viewport's right edge is at x = 100, and its guard band's at 200.
    let count = |left| {
        let corners = [[left, 0], [150, 0], [150, 50]];
        let corners = corners.map(|[x, y]| Vertex { position: [x, y, 100], ..Vertex::default() });
        let drawn = draw(&[], |list| {
            list.viewport(Viewport::new([0, 0, 160, 120]).unwrap());
            list.transform(&Transform::new(Mat3::IDENTITY, Vec3::ZERO));
            list.triangles(&corners, &[[0, 1, 2]], Style::empty());
        });
        drawn.len()
    };
    assert_eq!([count(98), count(100)], [1, 0]);
}
