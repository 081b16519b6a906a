//! The insides of the island's caves. Their crags are among its buildings.

mod lining;
mod waterfall;

use updraft_game::Subject;
use updraft_geometry::{DrawList, Style};
use updraft_island::{CaveStyle, PROP_UNIT_M, Passage};
use updraft_landscape::colour::{rgb, rgba};
use updraft_landscape::material::Material;
use updraft_landscape::{Detail, HAZE_M, Landscape};
use updraft_math::{Magnitude, Vec2, Vec3, lerp, smoothstep};
use updraft_pack::Span;
use updraft_rdp::Input::{Combined, Primitive, Shade};
use updraft_rdp::{Mix, Modes, SYNC_PIPE, combine_twice, fog_colour, primitive_colour};
use updraft_world::cave::Vault;

pub use self::waterfall::draw_waterfalls;
use super::fixtures::is_shown;
use super::{Stage, flight};

/// Between these distances, a shade at the lip takes the place of all that is behind it.
const SHADING_M: [f32; 2] = [220.0, 330.0];
const MOUTH_RANGE_M: f32 = 2600.0;
/// The land is drawn while a mouth is this near to the view, so that it is ready in time.
const READINESS_M: f32 = 20.0;
/// From this far in, little of the open air is in view.
const GLIMPSING_SHELTER: f32 = 0.6;
/// A section that is nearer ahead than this hides nothing.
const NEAREST_M: f32 = 1.0;
/// The finest land may be drawn this far beyond the range in which all land has depth.
const FINE_LAND_M: f32 = 200.0;

/// The hazed vertex colour, as opaque as the primitive colour.
const SHADE: Material = [
    SYNC_PIPE,
    Modes::OPAQUE.translucent().solid().fogged().command(),
    combine_twice(
        [Mix::just(Shade), Mix::just(Combined)],
        [Mix::just(Primitive), Mix::just(Combined)],
    ),
];

/// What the camera sees of the cave that it is in.
pub struct Within<'a> {
    /// Its own bay.
    vault: Option<Vault<'a>>,
    /// The last bays that it can see towards the first mouth and the second.
    ends: [usize; 2],
    /// Whether any of the open air may be in view.
    pub sees_out: bool,
}

impl<'a> Within<'a> {
    #[inline]
    pub fn of(stage: &Stage<'a>) -> Self {
        let mut within = Self { vault: None, ends: [0; 2], sees_out: true };
        if stage.content.terrain.is_near_cave(stage.view.eye_m(), 0.0) {
            within.look(stage);
        }
        within
    }

    #[cold]
    fn look(&mut self, stage: &Stage<'a>) {
        let eye_m = stage.view.eye_m();
        self.vault = stage.content.terrain.hollow(eye_m);
        let Some(Vault { passage, bay }) = &self.vault else { return };
        self.sees_out = false;
        for (end, (lip, inward)) in self.ends.iter_mut().zip(passage.mouths()) {
            *end = last_in_sight(passage, eye_m.truncate(), *bay, -inward);
            let section = &passage.sections[lip];
            let radius_m = 2.0 * section.half_width_m() + READINESS_M;
            let is_in_sight = *end == lip - usize::from(inward < 0);
            self.sees_out |= is_in_sight && stage.view.sees_ball(section.middle_m(), radius_m);
        }
    }

    /// The land with no undergrowth or waves, if it is seen only through a mouth that is well ahead.
    /// The frame has the cave to pay for too.
    #[inline(never)]
    pub fn glimpse(&self, stage: &Stage<'a>) -> Option<Landscape<'a>> {
        let (vault, land) = (self.vault.as_ref()?, stage.land);
        (vault.shelter(stage.view.eye_m().truncate()) > GLIMPSING_SHELTER).then(|| Landscape {
            above_ground_m: MOUTH_RANGE_M,
            detail: land.detail.min(Detail::at(1)),
            depth_range_m: Default::default(),
            ..*land
        })
    }

    /// Draws every cave that is in view, after the land and all that stands on it.
    #[inline(never)]
    pub fn draw(&self, list: &mut DrawList, stage: &Stage) {
        let island = stage.land.island;
        let mut has_drawn = false;
        for cave in island.caves.iter().filter(|_| self.sees_out && !stage.land.is_map) {
            let passage = Passage::new(cave, island.bytes);
            for (shade, mouth) in cave.shades.iter().zip(passage.mouths()) {
                has_drawn |= draw_mouth(list, stage, &passage, mouth, shade);
            }
        }
        if let Some(vault) = &self.vault {
            // The hill overhead hides nothing in here, and the land may not have covered its rows.
            stage.land.depth_range_m.set(MOUTH_RANGE_M);
            list.need_depth([240; 4]);
            list.viewport(stage.view.viewport().area());
            lining::draw(list, stage, &vault.passage, vault.bay, self.ends, lining::Eye::Inside);
            has_drawn = true;
        }
        let (terrain, craft_m) = (&stage.content.terrain, stage.craft.position_m);
        if has_drawn
            && stage.spectacle.subject == Subject::Flight
            && terrain.ground_m(craft_m) != terrain.height_m(craft_m.truncate())
        {
            flight::draw_on_ground(list, stage);
        }
    }
}

/// Draws what is seen through a mouth from outside, and says whether that is more than its shade.
#[inline(never)]
fn draw_mouth(
    list: &mut DrawList,
    stage: &Stage,
    passage: &Passage,
    (lip, inward): (usize, i8),
    shade: &Span,
) -> bool {
    let Some(section) = passage.sections.get(lip) else { return false };
    let (eye_m, middle_m) = (stage.view.eye_m(), section.middle_m());
    if f32::from(inward) * section.to_local(eye_m.truncate()).y > 0.0
        || !is_shown(stage, middle_m, 1.5 * section.half_width_m(), MOUTH_RANGE_M)
    {
        return false;
    }
    let distance_m = (middle_m - eye_m).magnitude();
    if distance_m < stage.land.depth_range_m.get() + FINE_LAND_M {
        // There is no land behind a mouth to write depth.
        list.need_depth([240; 4]);
    }
    let opacity = smoothstep(SHADING_M[0], SHADING_M[1], distance_m);
    if opacity < 1.0 {
        let bay = lip - usize::from(inward < 0);
        let last = last_in_sight(passage, eye_m.truncate(), lip - usize::from(inward > 0), inward);
        let ends = [bay.min(last), bay.max(last)];
        lining::draw(list, stage, passage, bay, ends, lining::Eye::Outside);
    }
    if opacity > 0.0 {
        list.rdp(&SHADE);
        list.rdp(&[primitive_colour(rgba(Vec3::ONE, opacity))]);
        list.transform(&stage.view.scaled(Vec3::splat(PROP_UNIT_M), Vec3::ZERO));
        draw_mesh(list, stage, shade, Style::DEPTH | Style::HAZED);
    }
    opacity < 1.0
}

/// The last bay that can be seen from one, going by steps of 1 or −1. Each section on the way
/// narrows the wedge, on the map, through which the eye sees.
#[inline(never)]
fn last_in_sight(passage: &Passage, eye_m: Vec2, mut bay: usize, step: i8) -> usize {
    let (mut left_m, mut right_m) = (Vec2::ZERO, Vec2::ZERO);
    loop {
        let next = bay.wrapping_add_signed(step.into());
        if !passage.inside().contains(&next) {
            return bay;
        }
        let section = &passage.sections[bay.max(next)];
        let (offset_m, way) =
            (section.foot_m().truncate() - eye_m, section.forward() * f32::from(step));
        if offset_m.dot(way) > NEAREST_M {
            let side_m = way.perp() * section.half_width_m();
            if left_m.perp_dot(offset_m + side_m) <= 0.0 {
                left_m = offset_m + side_m;
            }
            if right_m.perp_dot(offset_m - side_m) >= 0.0 {
                right_m = offset_m - side_m;
            }
            if right_m.perp_dot(left_m) <= 0.0 && passage.inside().contains(&bay) {
                return bay;
            }
        }
        bay = next;
    }
}

#[inline(never)]
fn draw_mesh(list: &mut DrawList, stage: &Stage, mesh: &Span, style: Style) {
    if !mesh.is_empty()
        && let Some(mesh) = stage.land.supply.need(stage.land.close_up_offset, mesh)
    {
        list.mesh(mesh, style);
    }
}

/// Sets the open air's haze again, as it is for what flies in it.
fn clear_the_air(list: &mut DrawList, stage: &Stage) {
    let [red, green, blue] = stage.land.climate().haze;
    list.rdp(&[SYNC_PIPE, fog_colour([red, green, blue, u8::MAX])]);
    list.haze(HAZE_M);
}

/// Whether rock keeps rain and snow off the camera.
pub fn is_under_cover(stage: &Stage) -> bool {
    stage.content.terrain.vault(stage.view.eye_m()).is_some()
}

/// The way to the light, its colour and that of the shade, for a craft that may be in a cave, given
/// those of the open air.
#[inline(never)]
pub fn relight(stage: &Stage, light: &mut [Vec3; 3]) {
    let at_m = stage.craft.position_m;
    let Some(vault) = stage.content.terrain.vault(at_m) else { return };
    let ([near, far], share) = (vault.ends(), vault.share(at_m.truncate()));
    let colour = rgb(near.light).lerp(rgb(far.light), share);
    let daylight = lerp(near.daylight.into(), far.daylight.into(), share) * (1.0 / 255.0);
    let towards = match vault.passage.cave.style() {
        CaveStyle::Sea | CaveStyle::Lava => Vec3::NEG_Z,
        CaveStyle::Ice | CaveStyle::Mine => Vec3::Z,
    };
    for (open, own) in light.iter_mut().zip([towards, colour * 0.55, colour * 0.8]) {
        *open = own.lerp(*open, daylight);
    }
}
