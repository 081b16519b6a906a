//! What a frame's land is drawn from, and the order in which it is painted.

use core::cell::Cell;

use updraft_geometry::{DepthRows, DrawList, Transform};
use updraft_island::{Chunk, Fixture, FixtureKind, Island, LandArt, PROP_UNIT_M};
use updraft_math::{Vec2, Vec3};
use updraft_pack::Supply;
use updraft_rdp::{SYNC_PIPE, environment_colour, fog_colour};

use crate::detail::Detail;
use crate::effort::Load;
use crate::outlook::Outlook;
use crate::sight::Sight;
use crate::vantage::Vantage;
use crate::view::View;
use crate::{bands, beacons, glitter, lamps, land, runway, sky, trees, undergrowth, waves};

/// Everything has faded into the horizon's colour at this distance.
pub const HAZE_M: f32 = 13_000.0;

/// A circle in which no plant is drawn, since something else stands there.
#[derive(Clone, Copy, Debug)]
pub struct Glade {
    /// Its middle, on the map.
    pub centre_m: Vec2,
    /// Its radius.
    pub radius_m: f32,
}

/// A blast of air from above, which flattens the undergrowth.
#[derive(Clone, Copy, Debug, Default)]
pub struct Wash {
    /// Where it meets the ground.
    pub centre_m: Vec2,
    /// From 0 for none to 1.
    pub strength: f32,
}

/// An island as one camera sees it in one frame.
pub struct Landscape<'a> {
    /// What of the island is in RAM.
    pub island: &'a Island<'a>,
    /// Where in the pack the rest is.
    pub close_up_offset: u32,
    /// What fetches it.
    pub supply: &'a Supply<'a>,
    /// The textures that every island shares.
    pub art: &'a LandArt<'a>,
    /// The camera, and its part of the screen.
    pub view: &'a View,
    /// The camera's height.
    pub above_ground_m: f32,
    /// What waves move by.
    pub time_s: f32,
    /// The time of day and the weather.
    pub outlook: &'a Outlook,
    /// Where no plant is drawn.
    pub glades: &'a [Glade],
    /// Where plants are blown flat.
    pub wash: Wash,
    /// A map is seen from kilometres up, through clearer air and with no clouds.
    pub is_map: bool,
    /// Whether the frame has a deadline. If so, land may be coarse for a moment after a cut; if
    /// not, the picture depends on these fields alone.
    pub is_hurried: bool,
    /// How much to draw.
    pub detail: Detail,
    /// The [`Effort::load`](crate::Effort::load) of the last frame that has been drawn.
    pub load: Load,
    /// How far off the land has depth. [`Landscape::begin`] sets it.
    pub depth_range_m: Cell<f32>,
}

/// One part of painting a [`Landscape`].
///
/// Most of the CPU's time goes on fetching code. So a split screen takes each pass for all its views in
/// turn, and fetches the code once.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Pass {
    /// The sky and the open sea.
    Sky,
    /// Land that has no depth, and the shallows.
    FarLand,
    /// The rest of the land. Whatever lies flat on it is to be drawn after this.
    NearLand,
    /// Buildings, and the clouds below the camera.
    Buildings,
    /// Plants and lamps.
    Plants,
}

impl Pass {
    /// Every one, in the order that they must be taken in.
    pub const ALL: [Self; 5] =
        [Self::Sky, Self::FarLand, Self::NearLand, Self::Buildings, Self::Plants];
}

/// What the passes of one frame share.
pub struct Painting {
    sight: Sight,
    depth_rows: DepthRows,
}

impl<'a> Landscape<'a> {
    /// Chooses what the frame will show. Then [`Landscape::enter`] it, and take every [`Pass`].
    #[inline(never)]
    pub fn begin(&self, list: &mut DrawList, vantage: &mut Vantage) -> Painting {
        let sight = Sight::new(self.view);
        let survey = vantage.survey(self, &sight);
        self.depth_range_m.set(survey.depth_range_m as f32);
        let depth_rows = bands::depth_rows(self.view, survey.depthless_from_m);
        list.need_depth(depth_rows);
        Painting { sight, depth_rows }
    }

    /// Sets the list's viewport and haze. Do it again after drawing in any other view.
    #[inline(never)]
    pub fn enter(&self, list: &mut DrawList) {
        list.gloom(self.clear_share(), self.haze_m());
        list.viewport(self.view.viewport().area());
        list.rdp(&[SYNC_PIPE, fog_colour(self.haze()), environment_colour(self.haze())]);
    }

    /// Takes one pass. Together they cover every pixel of the viewport.
    #[inline]
    pub fn paint(
        &self,
        list: &mut DrawList,
        pass: Pass,
        painting: &Painting,
        vantage: &mut Vantage,
    ) {
        if pass == Pass::Sky {
            vantage.clouds.find(self);
        }
        let (Painting { sight, depth_rows }, survey) = (painting, vantage.chosen());
        let clouds = &vantage.clouds;
        // Glitter would be lost in a small view.
        let glitters = self.view.viewport().is_whole();
        match pass {
            // Far things go back to front, since depth would triple their cost.
            Pass::Sky => {
                bands::draw(list, self, survey.sea_from_m);
                sky::draw(list, self);
                if glitters {
                    glitter::draw(list, self, glitter::Water::Open, survey.sea_from_m);
                }
                sky::draw_clouds(list, self, clouds, sky::Layer::BehindLand);
            }
            Pass::FarLand => {
                land::draw_far(list, self, survey);
                land::draw_shallows(list, self, survey, *depth_rows != bands::ALL_ROWS);
                waves::draw(list, self, sight, survey.water_from_m);
                if glitters {
                    glitter::draw(list, self, glitter::Water::Near, survey.water_from_m);
                }
            }
            Pass::NearLand => {
                land::draw_near(list, self, survey);
                runway::draw(list, self);
            }
            Pass::Buildings => {
                sky::draw_clouds(list, self, clouds, sky::Layer::BeforeLand);
                land::draw_props(list, self, survey);
            }
            Pass::Plants => {
                trees::draw(list, self, sight, survey);
                if self.above_ground_m < 0.8 * survey.undergrowth_range_m as f32 {
                    undergrowth::draw(list, self, sight, survey.undergrowth_range_m);
                }
                if self.outlook.has_lamps() {
                    lamps::draw(list, self);
                    beacons::draw(list, self);
                }
                land::fetch_ahead(self, survey);
                vantage.is_behind = self.supply.fetched().is_short;
            }
        }
    }

    /// The island's fixtures of one kind.
    pub fn fixtures(&self, kind: FixtureKind) -> core::slice::Iter<'a, Fixture> {
        self.island.fixtures_of(kind).iter()
    }

    /// A unit vector.
    pub fn towards_sun(&self) -> Vec3 {
        Vec3::from(self.island.header.climate.towards_sun.map(|part| part.get()))
    }

    #[inline]
    pub(crate) fn chunk(&self, index: u16) -> &Chunk {
        &self.island.chunks[usize::from(index)]
    }

    pub(crate) fn haze_m(&self) -> f32 {
        if self.is_map { 8.0 * HAZE_M } else { self.outlook.haze_m }
    }

    pub(crate) fn haze(&self) -> [u8; 4] {
        let [red, green, blue] = self.climate().haze;
        [red, green, blue, 255]
    }

    /// The transform for meshes that are baked in their place on the island.
    pub(crate) fn prop_transform(&self) -> Transform {
        self.view.scaled(Vec3::splat(PROP_UNIT_M), Vec3::ZERO)
    }
}
