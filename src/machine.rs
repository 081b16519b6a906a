//! One frame's work on the CPU: controllers, then the game, then the picture.

use updraft_console::clock::microseconds;
use updraft_console::serial::Serial;
use updraft_console::video::Standard;
use updraft_game::input::Input;
use updraft_game::pace::Pace;
use updraft_game::{Content, Game};
use updraft_geometry::DrawList;
use updraft_render::detail::Governor;
use updraft_render::overlay::Load;
use updraft_render::{Frame, Poses, Renderer};
use updraft_rumble::{Controllers, Pad};

use crate::assets::Library;
use crate::frames::{Cost, Elapsed};
use crate::script::Script;

/// The game and all that it is wired to.
pub struct Machine<'a> {
    pub game: Game,
    pub controllers: Controllers<Serial>,
    pub library: Library,
    content: Content<'a>,
    renderer: Renderer<'a>,
    pace: Pace,
    governor: Governor,
    load: Load,
    /// One step ago.
    earlier: Poses,
}

impl<'a> Machine<'a> {
    pub fn new(
        content: Content<'a>,
        renderer: Renderer<'a>,
        controllers: Controllers<Serial>,
        library: Library,
        standard: Standard,
    ) -> Self {
        let game = Game::new(&content);
        let frame_us = 1_000_000 / standard.fields_per_second();
        Self {
            earlier: Poses::of(&game),
            game,
            controllers,
            library,
            content,
            renderer,
            pace: Pace::new(standard.fields_per_second()),
            governor: Governor::new(frame_us),
            load: Load { frame_us, ..Load::default() },
        }
    }

    pub fn frame(&mut self, list: &mut DrawList, elapsed: Elapsed, script: &mut Script) {
        let pad = self.controllers.update(microseconds(elapsed.ticks), self.game.rumble());
        self.pace.add_fields(elapsed.fields);
        while self.pace.owes_step()
            && let Some(pad) = script.pad_for_step(pad, &mut self.library.cartridge)
        {
            self.step(pad);
            self.pace.step();
        }
        self.draw(list, true);
    }

    pub fn step(&mut self, pad: Option<Pad>) {
        self.earlier = Poses::of(&self.game);
        let input =
            Input { pad, player: self.controllers.player(), ports: self.controllers.ports() };
        self.game.step(&input, &self.content);
    }

    /// In a hurry, draws the moment that the video is at; otherwise, the latest step exactly.
    pub fn draw(&mut self, list: &mut DrawList, is_hurried: bool) {
        let lead = self.pace.lead();
        let frame = Frame {
            game: &self.game,
            content: &self.content,
            earlier: (is_hurried && lead > 0.0).then_some((self.earlier, lead)),
            detail: self.governor.detail(),
            load: self.load,
            is_hurried,
        };
        self.renderer.draw(list, &frame, &mut self.library);
    }

    /// Lets the detail follow what a frame took.
    pub fn note(&mut self, Cost { cpu_us, rsp_us, rdp_us, .. }: Cost) {
        self.governor.observe(cpu_us.max(rsp_us).max(rdp_us));
        let detail_level = self.governor.detail().level();
        self.load = Load { cpu_us, rsp_us, rdp_us, detail_level, ..self.load };
    }
}
