//! One frame, from the game's state to a finished draw list.

use updraft_canvas::Art;
use updraft_formats::pack::Kind;
use updraft_formats::scenery::Scenery;
use updraft_game::{Game, Screen, Subject};
use updraft_geometry::DrawList;
use updraft_island::{LandArt, Sky};
use updraft_landscape::{Detail, Effort, Landscape, Outlook, Reach, Vantage, View, Viewport};
use updraft_pack::{Damaged, Directory, Entry, Fetched, Shelf, Stock, Supply, intact};
use updraft_world::content::Content;
use updraft_world::pose::Pose;
use updraft_world::step::STEP_S;

use crate::overlay::{self, Load, Readings};
use crate::world::{self, Cast, Stage};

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
    /// Where in the pack the island's close-up entry is.
    pub close_up_offset: u32,
    /// The poses one step earlier, and how far back towards them the picture is, from 0 to 1.
    /// On PAL, fields fall between steps.
    pub earlier: Option<(Poses, f32)>,
    /// A camera in place of the game's, whose view has no overlay.
    pub camera: Option<Pose>,
    /// How much to draw.
    pub detail: Detail,
    /// What the last frame took, for the budget.
    pub effort: Effort,
    /// The same for the frame meter.
    pub load: Load,
    /// What the console benchmark has measured.
    pub readings: &'a Readings,
    /// Whether the frame has a deadline. If so, land may be coarse for a moment after a
    /// cut; if not, the picture depends on the game's state alone.
    pub is_hurried: bool,
}

/// Draws frames. It remembers only what it has fetched, and how much its frames have room for.
pub struct Renderer<'a> {
    painter: Painter<'a>,
    stock: Stock,
}

struct Painter<'a> {
    land_art: LandArt<'a>,
    scenery: Scenery<'a>,
    art: Art<'a>,
    depth_address: u32,
    vantage: Vantage,
    cast: Cast,
}

impl<'a> Renderer<'a> {
    /// A renderer that draws with this depth buffer. `load` gives an entry's bytes, for good.
    pub fn new(
        directory: Directory,
        mut load: impl FnMut(&Entry) -> &'a [u8],
        depth_address: u32,
    ) -> Self {
        let entry = |name| intact(directory.find(Kind::Art, name).ok_or(Damaged("art")));
        let models_offset = entry(Scenery::CLOSE_UP_ENTRY).offset.get();
        let sheets_offset = entry(Art::SHEETS_ENTRY).offset.get();
        let painter = Painter {
            land_art: intact(LandArt::parse(load(entry(LandArt::ENTRY)))),
            scenery: intact(Scenery::parse(load(entry(Scenery::ENTRY)), models_offset)),
            art: intact(Art::parse(load(entry(Art::ENTRY)), sheets_offset)),
            depth_address,
            vantage: Vantage::default(),
            cast: Cast::default(),
        };
        Self { painter, stock: Stock::default() }
    }

    /// Draws a frame, covering every pixel. It must always be given the same shelf.
    pub fn draw(&mut self, list: &mut DrawList, frame: &Frame, shelf: &mut dyn Shelf) -> Fetched {
        self.stock.frame(shelf, |supply| self.painter.draw(list, frame, supply))
    }

    /// How far off the next frame will be drawn finely.
    pub fn reach(&self) -> Reach {
        self.painter.vantage.reach()
    }
}

impl Painter<'_> {
    fn draw(&mut self, list: &mut DrawList, frame: &Frame, supply: &Supply) {
        let Frame { game, content, close_up_offset, detail, is_hurried, .. } = *frame;
        let mut poses = Poses::of(game);
        let (time_s, wind_mps) = game.time_and_wind();
        let mut back_s = 0.0;
        if let Some((earlier, back)) = frame.earlier
            && !game.has_cut()
        {
            poses.camera = poses.camera.blend(&earlier.camera, back);
            poses.craft = poses.craft.blend(&earlier.craft, back);
            back_s = back * STEP_S;
        }
        let time_s = time_s - back_s;
        poses.camera = frame.camera.unwrap_or(poses.camera);
        let viewport = Viewport::whole(game.options().widescreen);
        let view = &View::new(poses.camera.position_m, poses.camera.rotation, viewport);
        let (island, spectacle) = (content.terrain.island(), game.spectacle());
        let (subject, task) = (spectacle.subject, content.task);
        let (light, sky) = match subject {
            Subject::Flight => (task.light, task.sky),
            Subject::Cannon => world::cannon::light_and_sky(&spectacle, task),
            // Weather would hide a map.
            Subject::Nothing => (task.light, Sky::Clear),
        };
        let land = &Landscape {
            island,
            close_up_offset,
            supply,
            art: &self.land_art,
            view,
            above_ground_m: view.eye_m().z - content.terrain.height_m(view.eye_m().truncate()),
            time_s,
            outlook: &Outlook::new(island, view, light, sky),
            glades: &world::glades(subject, task),
            wash: world::wash(&spectacle, &content.terrain),
            is_map: subject == Subject::Nothing,
            is_hurried,
            detail: if is_hurried { self.vantage.affordable(detail) } else { detail },
            load: frame.effort.load(detail),
            depth_range_m: Default::default(),
        };
        let (scenery, craft) = (&self.scenery, poses.craft);
        let life_s = spectacle.life_s - back_s;
        let stage = Stage {
            land,
            spectacle,
            content,
            scenery,
            view,
            craft,
            time_s,
            life_s,
            wind_mps,
            craft_light: Default::default(),
        };

        list.rdp(&[updraft_rdp::depth_image(self.depth_address)]);
        if game.screen() != Screen::Loading {
            world::draw(list, &stage, light, &mut self.vantage, &mut self.cast);
        }
        if frame.camera.is_some() {
            return;
        }
        overlay::draw(list, &self.art, supply, &game.overlay(), frame.readings, content, view);
        if game.options().frame_meter
            && matches!(game.screen(), Screen::Flight | Screen::Cannon | Screen::Title)
        {
            overlay::draw_meter(list, &self.art, supply, view, &frame.load);
        }
    }
}
