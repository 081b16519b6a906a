//! The land that a frame draws, and how far off its plants stand.

use heapless::Vec;
use updraft_island::{Chunk, FIRST_FAR_LEVEL, MAP_HALF_M, Water};
use updraft_math::{max, nearest, sqrt};

use crate::blend::Blends;
use crate::plot::{Grove, Plot, Role};
use crate::reach::Reach;
use crate::sight::Sight;
use crate::surveyor::{Surveyor, Walk};
use crate::tally::Tally;
use crate::trees::GREATEST_RANGE_M;
use crate::view::View;
use crate::{HAZE_M, Landscape};

/// The budget keeps a view to well under this many of each kind; any more are left out.
const MOST_CHUNKS: usize = 96;
/// The RDP's stream has room for about this many triangles of near land and buildings, beside all
/// else, since half of them face away.
const MOST_TRIANGLES: f32 = 3600.0;
/// From this height a small view can do without the finest land. Four that all took it up at once
/// would overflow the stream.
const ALOFT_M: f32 = 18.0;
/// What a triangle of land may take of the stream, with an allowance for those that are counted as
/// out of view and are not. One of the finest level takes the second figure more, for its textures.
const TRIANGLE_WORDS: u32 = 20;
const MORE_FINEST_WORDS: u32 = 12;
const MOST_NEARING: usize = 8;
/// Open sea from edge to edge.
pub const ALL_WATER: Water = [0, 0, 8, 8];

/// What each pixel of near ground is given.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Dressing {
    /// Its colour, a grain and a depth.
    #[default]
    Full,
    /// No grain.
    Plain,
    /// No grain, and no depth beyond [`Dressing::THIN_FROM_M`].
    Thin,
    /// No depth at all, which suits only ground that is seen from far above, where it hides little.
    Bare,
}

impl Dressing {
    /// At the least reach, no tree stands further off than this.
    pub const THIN_FROM_M: i32 = 170;
}

/// The land in view, back to front.
#[derive(Default)]
pub struct Survey {
    pub far: Vec<Plot, MOST_CHUNKS>,
    pub near: Vec<Plot, MOST_CHUNKS>,
    pub groves: Vec<Grove, MOST_CHUNKS>,
    /// Chunks with buildings that will soon give way to their quarters, if the camera comes on.
    pub nearing: Vec<u16, MOST_NEARING>,
    /// Within this, all land is near land.
    pub depth_range_m: i32,
    pub tree_range_m: i32,
    /// Within this stand all the trees, and not only the tallest.
    pub wood_range_m: i32,
    /// Within this, trees shrink as the camera nears them.
    pub near_trees_m: f32,
    pub undergrowth_range_m: i32,
    /// Whether there is room to smooth the edges of the farther near land.
    pub has_smooth_edges: bool,
    /// Whether this is one of several views that have lately come close to overflowing the RDP's stream.
    pub is_swamped: bool,
    /// What there is room for on near ground.
    pub dressing: Dressing,
    /// Within this, there is no room to smooth even the far land's.
    pub hard_range_m: i32,
    /// No open sea is in view nearer ahead than this: land covers that part of the picture.
    pub sea_from_m: i32,
    /// The same for open sea, paving and far land: near chunks can write that part's depth.
    pub depthless_from_m: i32,
    /// The same for those and the shallows.
    pub water_from_m: i32,
    /// The triangles of near land and of all buildings, which take the most room in the stream.
    pub triangles: u32,
    /// All the land and buildings, but for chunks that are fading over their quarters.
    pub drawn: Tally,
    /// What the merges that are under way, or waiting for their turn, will take off that.
    pub passing: Tally,
    /// A chunk that there is room for only some of the buildings of, and for how many pieces.
    pub half_built: Option<(u16, u16)>,
    /// The most that the frame may fetch for land and buildings.
    pub most_bytes: u32,
    /// Land beyond [`Reach::NEEDED`] is fetched only while the frame has fetched less than this.
    pub welcome_bytes: u32,
    /// Whether some of that could not be had.
    pub is_waiting: bool,
    /// Whether a split that is needed has to wait for room in the frame.
    pub is_pressed: bool,
    /// The changes of level. Unlike the rest, they last from frame to frame.
    pub blends: Blends,
}

impl Survey {
    #[inline(never)]
    pub fn choose(&mut self, landscape: &Landscape, sight: &Sight, reach: Reach, walk: Walk) {
        self.far.clear();
        self.near.clear();
        self.groves.clear();
        self.nearing.clear();
        self.blends.clear();
        (self.is_waiting, self.is_pressed) = (false, false);
        (self.triangles, self.drawn, self.passing) = Default::default();
        self.sea_from_m = nearest(map_edge_ahead_m(landscape.view));
        (self.depthless_from_m, self.water_from_m) = (self.sea_from_m, self.sea_from_m);

        let eye_m = landscape.view.eye_m();
        let land_share = landscape.island.header.detail_share.get();
        let land_share = land_share * if self.is_swamped { reach.swamped_share() } else { 1.0 };
        let [near_m, far_m] =
            reach.splits_m(landscape.view).map(|it| nearest::<i32>(it * land_share));
        let viewport = landscape.view.viewport();
        let is_aloft = viewport.is_small() && landscape.above_ground_m > ALOFT_M;
        let is_spared = self.is_swamped || is_aloft && reach.is_crowded();
        let near_m = if is_spared { 0 } else { near_m };
        self.depth_range_m = far_m << FIRST_FAR_LEVEL;
        self.tree_range_m = nearest::<i32>(reach.trees_m(landscape.view)).min(GREATEST_RANGE_M);
        self.wood_range_m = nearest::<i32>(reach.woods_m(landscape.view)).min(GREATEST_RANGE_M);
        self.has_smooth_edges = reach.smooths_edges(self.has_smooth_edges);
        self.near_trees_m = reach.near_trees_m();
        self.hard_range_m = nearest(reach.hard_edges_m());
        self.undergrowth_range_m = nearest(reach.undergrowth_m());
        if eye_m.abs().cmplt([HAZE_M + MAP_HALF_M; 3].into()).all() {
            Surveyor::new(landscape, sight, [near_m, far_m], walk, self).visit_island();
        }
        if let Some(nearest_m2) = self.far.iter().map(|plot| plot.distance_m2).min() {
            // Far land may be nearer than it should be, while it waits to split.
            self.depth_range_m = self.depth_range_m.min(nearest(sqrt(nearest_m2 as f32)));
        }
        if landscape.supply.fetched().is_short {
            // The camera may be under the coarser land that stands in, which then covers nothing.
            self.sea_from_m = 0;
        }
        self.depthless_from_m = self.depthless_from_m.min(self.sea_from_m);
        self.water_from_m = self.water_from_m.min(self.sea_from_m);
        self.half_built = None;
        let most = nearest(MOST_TRIANGLES * reach.buildings_share(landscape.view));
        self.keep_within(landscape, most);
    }

    /// Leaves out the farthest buildings, until [`Survey::triangles`] are no more than this.
    #[inline]
    pub fn keep_within(&mut self, landscape: &Landscape, most: u32) {
        if self.triangles > most {
            self.leave_out_far_buildings(landscape, most);
        }
    }

    /// What the land and its veils cost the frame, in triangles.
    pub fn cost(&self) -> u32 {
        self.drawn.triangles + self.blends.cost()
    }

    /// About what they take of the RDP's stream.
    pub fn words(&self) -> u32 {
        let finest_triangles = self.drawn.finest_triangles.min(self.triangles);
        TRIANGLE_WORDS * self.cost() + MORE_FINEST_WORDS * finest_triangles
    }

    /// The land that will be left when the merges have ended.
    pub fn settled(&self) -> Tally {
        self.drawn - self.passing
    }

    #[cold]
    fn leave_out_far_buildings(&mut self, landscape: &Landscape, most: u32) {
        // The budget must see them come back as a cost.
        self.drawn.triangles = self.drawn.triangles.saturating_sub((self.triangles - most) / 2);
        (self.triangles, self.half_built) = (most, None);
        let is_built = |plot: &&mut Plot| plot.contents & Chunk::PROPS != 0;
        let triangles = |plot: &Plot| u32::from(landscape.chunk(plot.chunk).triangles.get());
        let bare = self
            .near
            .iter_mut()
            .filter(|plot| !is_built(plot) && matches!(plot.role, Role::Still | Role::Quarter(_)));
        let mut left = most.saturating_sub(bare.map(|plot| triangles(plot)).sum());
        for plot in self.near.iter_mut().rev().chain(self.far.iter_mut().rev()).filter(is_built) {
            if left == 0 {
                plot.contents &= !Chunk::PROPS;
            } else if triangles(plot) > left {
                let pieces = u32::from(landscape.chunk(plot.chunk).props.count.get());
                let kept = u16::try_from(pieces * left / triangles(plot)).unwrap_or_default();
                self.half_built = Some((plot.chunk, kept));
            }
            left = left.saturating_sub(triangles(plot));
        }
    }
}

/// Nothing beyond the map's edge is in view nearer ahead than this.
fn map_edge_ahead_m(view: &View) -> f32 {
    let eye_m = view.eye_m().truncate().abs();
    // A ray through a corner of the picture is the longest for its distance ahead.
    (MAP_HALF_M - max(eye_m.x, eye_m.y)) / sqrt(1.0 + view.half_size().length_squared())
}
