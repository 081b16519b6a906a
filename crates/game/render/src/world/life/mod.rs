//! The island's actors: those that are largest in the picture, with their wakes and their plumes.

mod cast;
mod figure;
mod plume;

use heapless::Vec;
use updraft_formats::scenery::Model;
use updraft_formats::task::Light;
use updraft_geometry::{DrawList, Style};
use updraft_island::life::{ACTOR_UNIT_M, Actor, Plume, Troupe};
use updraft_landscape::Detail;
use updraft_landscape::material::{self, Material};
use updraft_math::{Vec2, Vec3, min, to_integer, vec3};
use updraft_world::pose::Pose;
use updraft_world::stirs::followers;

pub use self::cast::Cast;
use self::cast::Party;
use self::figure::{Cue, Figure};
use super::Stage;
use super::course::thermals::draw_veil;
use super::craft::parts::{DYED_HARD, bend};

/// A frame draws so many actors at the least, and so many more for each whole one of reach up to 2.
const FEWEST_FIGURES: u8 = 3;
const FIGURES_PER_REACH: f32 = 5.0;
const MOST_WAKES: usize = 3;
/// An actor grows out of nothing over this share of its range, where it is a few pixels across.
const GROWING_SHARE: f32 = 0.15;
/// Within this many of its radii an actor has hard edges, which cost less.
const LARGE_RADII: f32 = 9.0;
/// Half the beam of the hull that the wake's model suits.
const WAKE_HULL_M: f32 = 2.7;

/// `reach` is the budget's, which says how much room the frame has.
#[inline(never)]
pub fn draw(list: &mut DrawList, stage: &Stage, light: Light, reach: f32, cast: &mut Cast) {
    let parties = cast.follow(stage, light);
    if parties.is_empty() {
        return;
    }
    let (life, time_s) = (stage.content.life(), stage.life_s);
    let mut left = FEWEST_FIGURES + to_integer::<u8>(FIGURES_PER_REACH * min(reach, 2.0));
    if stage.land.detail < Detail::at(2) {
        left = if stage.view.viewport().is_small() { 1 } else { FEWEST_FIGURES };
    }
    let mut painter = Painter { stage, material: None, wakes: Vec::new() };
    let mut plumes = Vec::<_, 3>::new();
    for &Party { leader, farness, place_m, radius_m } in parties {
        if left == 0 || !stage.view.sees_ball(place_m, radius_m) {
            continue;
        }
        let troupe = life.troupe(leader);
        let stir = stage.spectacle.stirs.of(leader, troupe, time_s);
        let size = min((1.0 - farness) * (1.0 / GROWING_SHARE), 1.0);
        let cue = Cue { troupe, time_s, stir: stir.unwrap_or((-1.0, Vec2::ZERO)), size };
        for actor in followers(leader, troupe).take(left.into()) {
            let figure = Figure::of(actor, &cue, &stage.content.terrain);
            if actor == leader && stir.is_some() && Plume::of(troupe.plume) != Plume::None {
                let _ = plumes.push((troupe, figure.pose.position_m, cue.stir.0));
            }
            left -= u8::from(painter.draw(list, actor, troupe, &figure));
        }
    }
    painter.draw_wakes(list);
    if !plumes.is_empty() {
        plume::draw(list, stage, &plumes);
    }
}

struct Painter<'a> {
    stage: &'a Stage<'a>,
    /// The one that is set.
    material: Option<&'static Material>,
    wakes: Vec<Pose, MOST_WAKES>,
}

impl Painter<'_> {
    /// Says whether the actor was in view.
    fn draw(
        &mut self,
        list: &mut DrawList,
        actor: Actor,
        troupe: &Troupe,
        figure: &Figure,
    ) -> bool {
        let (Stage { land, view, .. }, Figure { pose, size, bend_m }) = (self.stage, *figure);
        let radius_m = f32::from(troupe.radius_m.get());
        if size <= 0.0 || !view.sees_ball(pose.position_m, radius_m) {
            return false;
        }
        let is_large = view.to_camera(pose.position_m).z < LARGE_RADII * radius_m;
        let style = Style::DEPTH | Style::CULL_BACK;
        let (material, style) = match () {
            _ if troupe.has(Troupe::GLOWS) => (&DYED_HARD, style),
            _ if is_large => (&material::SOLID, style | Style::HAZED),
            _ => (&material::POLISHED_FACETS, style | Style::HAZED | Style::FLAT),
        };
        if self.material.replace(material) != Some(material) {
            list.rdp(material);
            list.rdp(&[updraft_rdp::primitive_colour([255; 4])]);
        }
        list.transform(&view.transform(pose.rotation * (size * ACTOR_UNIT_M), pose.position_m));
        if bend_m != 0.0 {
            bend(list, bend_m);
        }
        for piece in land.island.model_of(troupe, actor.member) {
            if let Some(mesh) = land.supply.need(land.close_up_offset, piece) {
                list.mesh(mesh, style);
            }
        }
        if bend_m != 0.0 {
            bend(list, 0.0);
        }
        if troupe.has(Troupe::WAKE) {
            let [_, half_size_m] = troupe.box_m();
            let afloat = Pose::facing(
                pose.position_m.with_z(0.0),
                pose.rotation.y_axis.with_z(0.0),
                Vec3::Z,
            );
            let scale = vec3(half_size_m.x / WAKE_HULL_M, half_size_m.y / 9.0, 1.0);
            let _ = self.wakes.push(afloat.scaled(scale * size));
        }
        true
    }

    fn draw_wakes(&self, list: &mut DrawList) {
        let foam = self.stage.land.outlook.brightness();
        for wake in &self.wakes {
            list.rdp(&material::VEIL);
            draw_veil(list, self.stage, Model::Wake, wake, foam, 1.0);
        }
    }
}
