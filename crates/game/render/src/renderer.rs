//! One frame, from the game's state to a finished draw list.

use heapless::Vec;
use updraft_canvas::{Art, Canvas};
use updraft_formats::pack::Kind;
use updraft_formats::scenery::Scenery;
use updraft_game::{Game, Screen, Spectacle, Subject};
use updraft_geometry::DrawList;
use updraft_island::{LandArt, Sky};
use updraft_landscape::{Detail, Effort, Landscape, Outlook, Reach, View, Viewport};
use updraft_pack::{Damaged, Directory, Entry, Fetched, Shelf, Stock, Supply, intact};
use updraft_party::{Bout, SEATS};
use updraft_world::content::Content;
use updraft_world::pose::Pose;
use updraft_world::step::STEP_S;

use crate::overlay::{self, Load, Readings};
use crate::panes;
use crate::world::{self, Eye, Stage};

/// The share of the budget that is kept free while the camera passes the craft on its way in or out.
/// The craft then fills the screen for too few frames to be measured.
const PASSING_LOAD: f32 = 0.13;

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
    /// How many fields that frame was meant to take.
    pub effort_fields: u32,
    /// What it took, for the frame meter.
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
    /// One for each pane of a split screen. The first serves the whole screen too.
    eyes: [Eye; SEATS],
}

/// One view of the world.
struct Shot<'a> {
    view: &'a View,
    spectacle: Spectacle<'a>,
    craft: Pose,
    /// How long before the latest step it is taken.
    back_s: f32,
}

impl Shot<'_> {
    fn passes_craft(&self) -> bool {
        let Spectacle { subject, is_free_camera, scene, .. } = self.spectacle;
        subject == Subject::Flight && !is_free_camera && scene.camera.is_between_views()
    }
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
            eyes: Default::default(),
        };
        Self { painter, stock: Stock::default() }
    }

    /// Draws a frame, covering every pixel. It must always be given the same shelf.
    pub fn draw(&mut self, list: &mut DrawList, frame: &Frame, shelf: &mut dyn Shelf) -> Fetched {
        self.stock.frame(shelf, |supply| self.painter.draw(list, frame, supply))
    }

    /// How far off the next frame will be drawn finely.
    pub fn reach(&self) -> Reach {
        self.painter.eyes[0].vantage.reach()
    }
}

impl Painter<'_> {
    fn draw(&mut self, list: &mut DrawList, frame: &Frame, supply: &Supply) {
        let Frame { game, content, .. } = *frame;
        let (mut poses, mut back_s) = (Poses::of(game), 0.0);
        if let Some((earlier, back)) = frame.earlier
            && !game.has_cut()
        {
            poses.camera = poses.camera.blend(&earlier.camera, back);
            poses.craft = poses.craft.blend(&earlier.craft, back);
            back_s = back * STEP_S;
        }
        poses.camera = frame.camera.unwrap_or(poses.camera);
        let viewport = Viewport::whole(game.options().widescreen);
        let view = &View::new(poses.camera.position_m, poses.camera.rotation, viewport);

        list.rdp(&[updraft_rdp::depth_image(self.depth_address)]);
        if let Some(bout) = game.bout().filter(|_| frame.camera.is_none()) {
            self.draw_panes(list, frame, supply, bout, back_s);
        } else if game.screen() != Screen::Loading {
            let shot = Shot { view, spectacle: game.spectacle(), craft: poses.craft, back_s };
            self.draw_world(list, frame, supply, &[shot]);
        }
        if frame.camera.is_some() {
            return;
        }
        overlay::draw(list, &self.art, supply, &game.overlay(), frame.readings, content, view);
        if game.options().frame_meter && (game.screen().is_play() || game.screen() == Screen::Title)
        {
            overlay::draw_meter(list, &self.art, supply, view, &frame.load);
        }
    }

    /// Each person's view of a bout, and then their instruments.
    #[inline(never)]
    fn draw_panes(
        &mut self,
        list: &mut DrawList,
        frame: &Frame,
        supply: &Supply,
        bout: &Bout,
        back_s: f32,
    ) {
        let (game, panes) = (frame.game, &mut Vec::new());
        let is_wide = game.options().widescreen;
        panes::divide(bout, is_wide, back_s, panes);
        let whole = game.spectacle();
        let shots = panes.iter().map(|pane| {
            let flier = &bout.fliers[pane.flier];
            let (scene, stirs, is_free_camera) =
                (&flier.scene, flier.flight().stirs(), pane.is_gunner);
            let spectacle =
                Spectacle { scene, stirs, is_free_camera, life_s: scene.life_s(), ..whole };
            Shot { view: &pane.view, spectacle, craft: world::company::pose(flier, back_s), back_s }
        });
        self.draw_world(list, frame, supply, &shots.collect::<Vec<_, SEATS>>());
        list.viewport(updraft_geometry::Viewport::WHOLE);
        let canvas = &mut Canvas::new(list, &self.art, supply, is_wide);
        overlay::together::panes(canvas, &game.overlay(), bout, panes, frame.content);
    }

    #[inline(never)]
    fn draw_world(&mut self, list: &mut DrawList, frame: &Frame, supply: &Supply, shots: &[Shot]) {
        let (&Frame { game, content, close_up_offset, is_hurried, .. }, [first, ..]) =
            (frame, shots)
        else {
            return;
        };
        let (island, subject, task) =
            (content.terrain.island(), first.spectacle.subject, content.task);
        let (light, sky) = match subject {
            Subject::Flight => (task.light, task.sky),
            Subject::Cannon => world::cannon::light_and_sky(&first.spectacle, task),
            // Weather would hide a map.
            Subject::Nothing => (task.light, Sky::Clear),
        };
        let (time_s, wind_mps) = game.time_and_wind();
        let time_s =
            first.spectacle.bout.map_or(time_s, |it| it.clock_steps as f32 * STEP_S) - first.back_s;
        let glades = &world::glades(subject, task);
        let mut load = frame.effort.load(frame.detail, frame.effort_fields);
        if shots.len() == 1 && first.passes_craft() {
            load.drawing += PASSING_LOAD;
        }
        // A quarter of the screen does without waves, and with few actors.
        let detail = frame.detail.min(Detail::at(if shots.len() > 2 { 1 } else { u8::MAX }));

        let (mut outlooks, mut lands, mut stages) =
            (Vec::<_, SEATS>::new(), Vec::<_, SEATS>::new(), Vec::<_, SEATS>::new());
        for shot in shots {
            let _ = outlooks.push(Outlook::new(island, shot.view, light, sky));
        }
        for ((Shot { view, spectacle, .. }, outlook), eye) in
            shots.iter().zip(&outlooks).zip(&self.eyes)
        {
            let _ = lands.push(Landscape {
                island,
                close_up_offset,
                supply,
                art: &self.land_art,
                view,
                above_ground_m: view.eye_m().z - content.terrain.height_m(view.eye_m().truncate()),
                time_s,
                outlook,
                glades,
                wash: world::wash(spectacle, &content.terrain),
                is_map: subject == Subject::Nothing,
                is_hurried,
                detail: if is_hurried { eye.vantage.affordable(detail) } else { detail },
                load,
                depth_range_m: Default::default(),
            });
        }
        for (&Shot { view, spectacle, craft, back_s }, land) in shots.iter().zip(&lands) {
            let _ = stages.push(Stage {
                land,
                spectacle,
                content,
                scenery: &self.scenery,
                view,
                craft,
                time_s,
                life_s: spectacle.life_s - back_s,
                back_s,
                wind_mps,
                craft_light: Default::default(),
            });
        }
        world::draw(list, &stages, light, &mut self.eyes);
    }
}
