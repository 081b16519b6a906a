//! One frame, from the game's state to a finished draw list.

use updraft_canvas::Art;
use updraft_formats::scenery::Scenery;
use updraft_game::{Game, Screen};
use updraft_geometry::DrawList;
use updraft_world::content::Content;
use updraft_world::pose::Pose;
use updraft_world::step::STEP_S;

use crate::close_ups::Shelf;
use crate::detail::Detail;
use crate::overlay::{self, Load};
use crate::view::View;
use crate::world::{self, Lookout, Stage};

/// Where the camera and the craft were at one step.
#[derive(Clone, Copy, Debug)]
pub struct Poses {
    camera: Pose,
    craft: Pose,
}

impl Poses {
    /// The game's present poses.
    pub fn of(game: &Game) -> Self {
        let craft = game.flight().craft();
        let craft = Pose { position_m: craft.position_m(), rotation: craft.rotation() };
        Self { camera: game.viewpoint(), craft }
    }
}

/// What to draw.
pub struct Frame<'a> {
    /// The game, at its latest step.
    pub game: &'a Game,
    /// What it is played on.
    pub content: &'a Content<'a>,
    /// The poses one step earlier, and how far back towards them the picture is, from 0 to 1.
    /// On PAL, fields fall between steps.
    pub earlier: Option<(Poses, f32)>,
    /// How much to draw.
    pub detail: Detail,
    /// What the last frame took, for the frame meter.
    pub load: Load,
    /// Whether the frame has a deadline. If so, land may be coarse for a moment while its
    /// textures load; if not, the picture depends on the game's state alone.
    pub is_hurried: bool,
}

/// Draws frames. It remembers only which textures are in RAM, and how crowded the view was.
pub struct Renderer<'a> {
    scenery: Scenery<'a>,
    art: Art<'a>,
    depth_address: u32,
    lookout: Lookout,
}

impl<'a> Renderer<'a> {
    /// A renderer that draws with this art and this depth buffer.
    pub fn new(scenery: Scenery<'a>, art: Art<'a>, depth_address: u32) -> Self {
        Self { scenery, art, depth_address, lookout: Lookout::new() }
    }

    /// Must be called when another island has been loaded.
    pub fn forget_island(&mut self) {
        self.lookout = Lookout::new();
    }

    /// Draws a frame, covering every pixel.
    pub fn draw(&mut self, list: &mut DrawList, frame: &Frame, shelf: &mut dyn Shelf) {
        let Frame { game, content, detail, .. } = *frame;
        let mut poses = Poses::of(game);
        let (mut time_s, wind_mps) = game.time_and_wind();
        if let Some((earlier, back)) = frame.earlier
            && !game.has_cut()
        {
            poses.camera = poses.camera.blend(&earlier.camera, back);
            poses.craft = poses.craft.blend(&earlier.craft, back);
            time_s -= back * STEP_S;
        }
        let view = &View::new(poses.camera, game.options().widescreen);
        let scenery = &self.scenery;
        let (craft, spectacle) = (poses.craft, game.spectacle());
        let stage = Stage {
            spectacle,
            content,
            scenery,
            view,
            craft,
            time_s,
            wind_mps,
            detail,
            above_ground_m: view.eye_m().z - content.terrain.height_m(view.eye_m().truncate()),
            split_widths: world::split_widths(spectacle.subject, content, view, detail),
        };

        list.rdp(&[updraft_rdp::depth_image(self.depth_address)]);
        if game.screen() != Screen::Loading {
            world::draw(list, &stage, &mut self.lookout, frame.is_hurried, shelf);
        }
        overlay::draw(list, &self.art, game, content, view);
        if game.options().frame_meter
            && matches!(game.screen(), Screen::Flight | Screen::Cannon | Screen::Title)
        {
            overlay::draw_meter(list, &self.art, view, &frame.load);
        }
    }
}
