//! The cockpit's instruments. They have their own light, and so show at night.

use core::f32::consts::{FRAC_PI_2, FRAC_PI_4, FRAC_PI_8, TAU};

use updraft_craft::{Cockpit, Dial};
use updraft_formats::scenery::Texture;
use updraft_geometry::{DrawList, Quad, Quads, Style, Vertex};
use updraft_landscape::material::{self, Material};
use updraft_math::{
    Magnitude, Mat3, Vec2, Vec3, clamp, cosmetic_direction, min, nearest, vec2, vec3,
};
use updraft_rdp::Input::Texel;
use updraft_rdp::{Edge, Mix, Modes, SYNC_PIPE, combine, primitive_colour};

use crate::world::Stage;

/// A dial's radius, in the units of its vertices.
const RADIUS: f32 = 256.0;
/// The way up a dial's face, in the craft's axes. It leans back to face the eyes.
const UP: Vec3 = vec3(0.0, 0.28, 0.96);
const FACE: Material = [
    SYNC_PIPE,
    Modes::OPAQUE.perspective().filtered().translucent().command(),
    combine(Mix::just(Texel), Mix::just(Texel)),
];
const WHITE: [u8; 4] = [255; 4];
const ORANGE: [u8; 4] = [255, 150, 40, 255];
/// The variometer's needle stops at this climb or sink.
const FULL_CLIMB_MPS: f32 = 12.0;
/// The horizon moves by this many radii with the nose straight up.
const PITCH_RADII: f32 = 1.9;
/// The middle of a dial's texture, and its radius, in 32nds of a texel.
const HALF_TEXELS: f32 = 15.5 * 32.0;

/// Draws over the cockpit's model.
#[inline(never)]
pub fn draw(list: &mut DrawList, stage: &Stage, cockpit: &Cockpit) {
    let (rotation, flight) = (stage.craft.rotation, stage.flight());
    let (craft, unit_m) = (flight.craft(), cockpit.dial_radius_m / RADIUS);
    let axes = Mat3::from_cols(rotation.x_axis, rotation * UP, Vec3::ZERO) * unit_m;
    list.rdp(&[primitive_colour(WHITE)]);
    for &(dial, middle_m) in cockpit.dials {
        list.transform(&stage.view.transform(axes, stage.view.eye_m() + rotation * middle_m));
        list.rdp(&FACE);
        match dial {
            Dial::Speed => {
                let ticks = craft.velocity_mps().magnitude() / craft.spec().dial_tick_mps;
                draw_face(list, stage, Texture::SpeedDial);
                draw_needle(list, (min(ticks, 6.0) - 3.0) * FRAC_PI_4, 0.8, ORANGE);
            }
            Dial::Attitude => {
                draw_horizon(list, stage);
                draw_face(list, stage, Texture::AttitudeDial);
            }
            Dial::Height => {
                let height_m = stage.craft.position_m.z - craft.origin_height_m();
                draw_face(list, stage, Texture::HeightDial);
                draw_needle(list, height_m * (TAU / 1000.0), 0.52, ORANGE);
                draw_needle(list, height_m * (TAU / 100.0), 0.8, WHITE);
            }
            Dial::Climb => {
                let share = clamp(flight.climb_mps() / FULL_CLIMB_MPS, -1.0, 1.0);
                draw_face(list, stage, Texture::ClimbDial);
                draw_needle(list, share * (TAU / 3.0) - FRAC_PI_2, 0.8, ORANGE);
            }
        }
    }
}

#[inline(never)]
fn draw_face(list: &mut DrawList, stage: &Stage, texture: Texture) {
    let (_, size) = texture.layout();
    stage.load_texture(list, texture, Edge::Clamp);
    let axes = [Vec3::X * RADIUS, Vec3::Y * RADIUS];
    if let Some(face) = Quad::picture(Vec3::ZERO, axes, size.map(|it| (it - 1) * 32), WHITE) {
        Quads::new(list, Style::TEXTURED).add(&face);
    }
}

/// A needle that is turned clockwise from upright, and is `length` radii long.
#[inline(never)]
fn draw_needle(list: &mut DrawList, turn_rad: f32, length: f32, colour: [u8; 4]) {
    let way = cosmetic_direction(FRAC_PI_2 - turn_rad);
    let corners = [vec2(length, 0.0), vec2(0.0, 0.11), vec2(-0.24, 0.0), vec2(0.0, -0.11)];
    list.rdp(&material::BLUR);
    let corners = corners.map(|corner| Vertex { colour, ..vertex(way.rotate(corner)) });
    Quads::new(list, Style::empty()).add(&Quad::new(&corners));
}

/// An octagon whose corners the rim hides, with a horizon that lies along the real one.
fn draw_horizon(list: &mut DrawList, stage: &Stage) {
    let rotation = stage.craft.rotation;
    let skyward = vec2(rotation.x_axis.z, rotation.z_axis.z).direction_or(Vec2::Y);
    let corner = |eighths: u8| {
        let point = cosmetic_direction(f32::from(eighths) * FRAC_PI_4 + FRAC_PI_8) * 0.95;
        let above = point.dot(skyward) + PITCH_RADII * rotation.y_axis.z;
        let texel = (vec2(point.perp_dot(skyward), -above) + 1.0) * HALF_TEXELS;
        Vertex { texel: texel.to_array().map(nearest), ..vertex(point) }
    };
    let rim = [0, 1, 2, 3, 4, 5, 6, 7].map(corner);
    stage.load_texture(list, Texture::Horizon, Edge::Clamp);
    let mut quads = Quads::new(list, Style::TEXTURED);
    for corners in [[0, 1, 2, 3], [0, 3, 4, 7], [4, 5, 6, 7]] {
        quads.add(&Quad::new(&corners.map(|index: usize| rim[index])));
    }
}

/// At a point on a dial, in radii.
fn vertex(point: Vec2) -> Vertex {
    Vertex { position: (point * RADIUS).extend(0.0).to_array().map(nearest), ..Vertex::default() }
}
