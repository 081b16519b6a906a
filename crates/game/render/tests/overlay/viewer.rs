//! Someone who plays the game and checks the overlay's layout, at 4:3 and at 16:9.

use std::sync::LazyLock;

use updraft_canvas::Face;
use updraft_craft::Pilot;
use updraft_formats::task::Task;
use updraft_game::{Game, Hosted, Screen};
use updraft_geometry::DrawList;
use updraft_input::Input;
use updraft_landscape::{View, Viewport};
use updraft_pack::Supply;
use updraft_render::overlay;
use updraft_rumble::{Buttons, Pad};
use updraft_save::Save;
use updraft_world::pose::Pose;

use crate::frame::{Area, Frame};
use crate::overlap::Pieces;
use crate::sheets::art;

pub const ROOT: &str = "../../..";
pub const SAFE_AREA: Area = Area(16..304, 12..228);
/// What a screen may ask of the cartridge in its first frame, if none of its art is in RAM.
const MOST_FETCHED_BYTES: u32 = 56 * 1024;
/// Every transition has ended by then.
const SETTLED_STEPS: usize = 80;

static PACK: LazyLock<Vec<u8>> =
    LazyLock::new(|| updraft_baker::pack::bake(ROOT.as_ref()).unwrap());

pub struct Viewer {
    pub hosted: Box<Hosted<'static>>,
    pub input: Input,
}

impl Viewer {
    /// At the title.
    pub fn new(save: Save) -> Self {
        let hosted = Box::new(Hosted::new(&PACK, save).unwrap());
        let mut viewer = Self { hosted, input: Input::scripted(None) };
        viewer.step(Some(Pad::default()));
        viewer
    }

    /// At the start of the first task, changed by `edit`.
    pub fn with_task(edit: impl FnOnce(&mut Task)) -> Self {
        let mut viewer = Self::new(Save::default());
        viewer.start("first-flight");
        let mut task = viewer.hosted.content().task.clone();
        edit(&mut task);
        viewer.hosted.fly(task);
        viewer
    }

    pub fn game(&self) -> &Game {
        &self.hosted.game
    }

    pub fn start(&mut self, name: &str) {
        self.hosted.start(self.hosted.entry(name).unwrap(), Pilot::default());
    }

    pub fn step(&mut self, pad: Option<Pad>) {
        (self.input.pad, self.input.pads[0]) = (pad, pad);
        self.hosted.step(&self.input);
    }

    /// Holds the controller like this, checking frames until all is still.
    pub fn watch(&mut self, pad: Option<Pad>) {
        for step in 0..SETTLED_STEPS {
            self.step(pad);
            if step % 13 == 0 {
                self.check();
            }
        }
    }

    pub fn press(&mut self, buttons: Buttons) {
        self.step(Some(Pad { buttons, ..Pad::default() }));
        self.watch(Some(Pad::default()));
    }

    pub fn choose(&mut self, label: &str) {
        while self.game().menu().unwrap().selected_row().label != label {
            self.press(Buttons::DOWN);
        }
        while !self.game().is_listening() {
            self.step(Some(Pad::default()));
        }
        self.press(Buttons::A);
    }

    pub fn frame(&self, view: &View) -> Frame {
        let of = if self.is_flying() { Frame::in_pieces } else { Frame::of };
        of(&|list: &mut DrawList, supply: &Supply| {
            overlay::draw(
                list,
                &art(),
                supply,
                &self.game().overlay(),
                &Default::default(),
                &self.hosted.content(),
                view,
            )
        })
    }

    fn is_flying(&self) -> bool {
        self.game().screen().is_play() || self.game().screen() == Screen::Instructor
    }

    /// Checks the layout, and the RDP's time.
    pub fn check(&self) {
        let budget_ms = match self.game().screen() {
            Screen::Flight => 1.4,
            // Four ports under a notice, six portraits or six courses are the most that fit.
            Screen::MotorTest | Screen::Benchmark | Screen::Pilots | Screen::Courses => 3.0,
            _ => 2.5,
        };
        let rdp_ms = self.check_layout();
        assert!(rdp_ms <= budget_ms, "the RDP needs {rdp_ms} ms: {}", self.report());
    }

    fn report(&self) -> String {
        let mut report = String::new();
        self.game().report(&mut report).unwrap();
        report
    }

    /// Gives the RDP's time for the slower shape of picture.
    pub fn check_layout(&self) -> f64 {
        let mut rdp_ms = 0.0_f64;
        for is_wide in [false, true] {
            let frame = self.frame(&view_from(self.game().viewpoint(), is_wide));
            let state = format!("wide={is_wide} {}", self.report());
            // These screens are framed by plain borders, which run to the picture's edge.
            let is_framed = matches!(self.game().screen(), Screen::Replay | Screen::Album);
            let is_border = |area: &Area| is_framed && (area.0.start == 0 || area.0.end >= 319);
            for area in frame.rectangles.iter().filter(|area| !is_border(area)) {
                assert!(SAFE_AREA.holds(area), "{area:?} is outside the safe area: {state}");
            }
            let bytes = frame.fetched_bytes;
            assert!(bytes <= MOST_FETCHED_BYTES, "it needs {bytes} bytes of sheets: {state}");
            rdp_ms = rdp_ms.max(frame.rdp_ms);
            assert_eq!(frame.pieces.as_ref().and_then(Pieces::overlap), None, "{state}");
            // Outside play, a notice covers what is under it.
            if self.is_flying()
                || (self.game().notice().is_none() && self.game().screen_steps() > 10)
            {
                assert_eq!(crowded(&frame, self.game().screen()), None, "{state}");
            }
        }
        rdp_ms
    }
}

/// Says where text runs into other text, or into the card's border.
pub fn crowded(frame: &Frame, screen: Screen) -> Option<String> {
    let has_card =
        !matches!(screen, Screen::Map | Screen::Replay | Screen::Album | Screen::Instructor)
            && !screen.is_play();
    let has_words_above = matches!(screen, Screen::Briefing | Screen::Ending);
    for (index, (face, glyph)) in frame.glyphs.iter().enumerate() {
        // Neighbours share an outline, and the large face leans.
        let slack = if *face == Face::Text { 3 } else { 6 };
        let collides = |(_, other): &&(Face, Area)| {
            let [columns, rows] = glyph.overlap(other);
            columns > slack && rows > 2
        };
        if let Some((_, other)) = frame.glyphs[..index].iter().find(collides) {
            return Some(format!("{glyph:?} runs into {other:?}"));
        }
        if let Some(Area(columns, rows)) = frame.card.as_ref().filter(|_| has_card) {
            let inside = Area(columns.start + 4..columns.end - 4, rows.start + 5..rows.end - 5);
            let is_above = has_words_above && glyph.1.end <= rows.start;
            let is_on_map = screen == Screen::Briefing
                && glyph.0.end <= columns.start
                && glyph.1.end < frame.text_card_top();
            if glyph.1.start < rows.end && !is_above && !is_on_map && !inside.holds(glyph) {
                return Some(format!("{glyph:?} runs off the card"));
            }
        }
    }
    None
}

/// The whole screen's view from a pose.
pub fn view_from(pose: Pose, is_wide: bool) -> View {
    View::new(pose.position_m, pose.rotation, Viewport::whole(is_wide))
}
