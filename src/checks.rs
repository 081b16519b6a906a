//! What start-up checks, so that an emulator on the wrong settings says so instead of playing a
//! wrong game. Both checks judge results and never times, so a console passes them.

use updraft_console::clock::{Instant, microseconds};
use updraft_console::log;
use updraft_console::memory::Uncached;
use updraft_console::notice::Notice;
use updraft_console::rdp::Rdp;
use updraft_console::rsp::Rsp;
use updraft_console::video::Video;
use updraft_game::Game;
use updraft_geometry::microcode::{self, Job};
use updraft_geometry::{Counts, DrawList, Style, Transform, Vertex};
use updraft_math::{Mat3, Vec3};
use updraft_protocol::log::FAULT_PREFIX;

/// After this long a doubted CPU plays anyway, so that no mistake of ours could lock a console out.
const WARNING_S: u32 = 30;

const WRONG_RSP: Notice = Notice {
    heading: "Choose a low-level RSP",
    text: "This emulator is not running the game's own graphics code. In its settings, choose a \
        low-level (LLE) RSP plug-in. In RetroArch, open Quick Menu > Core Options and set RSP \
        Plugin to ParaLLEl or CXD4. If that is done already, choose the cached interpreter too.",
    footer: "Then close the game and open it again.",
};

const WRONG_CPU: Notice = Notice {
    heading: "Choose the cached interpreter",
    text: "This emulator's CPU core gets the game's flying wrong. In its settings, choose the \
        cached interpreter. In RetroArch, open Quick Menu > Core Options and set CPU Core to \
        Cached Interpreter. Then close the game and open it again.",
    footer: "Or wait 30 seconds to play anyway.",
};

/// The devices that tell the player.
pub struct Checks<'a> {
    pub video: &'a mut Video,
    pub rdp: &'a mut Rdp,
}

impl Checks<'_> {
    /// Has the microcode set up one triangle and cull another, and goes no further if it does not.
    pub fn rsp(&mut self, rsp: &mut Rsp, list: &mut Uncached, output: &Uncached) {
        const EXPECTED: Counts = Counts { words: 12, submitted: 2, drawn: 1, dropped: 0 };
        let start = Instant::now();
        let corners = [[0, 0, 2], [1, 0, 2], [0, 1, 2]];
        let corners = corners.map(|position| Vertex { position, ..Vertex::default() });
        let mut drawing = DrawList::new(list.words_mut());
        drawing.transform(&Transform::new(Mat3::IDENTITY, Vec3::ZERO));
        drawing.triangles(&corners, &[[0, 1, 2], [0, 2, 1]], Style::CULL_BACK);
        drawing.finish();

        rsp.load(microcode::CODE, microcode::DATA);
        let job = Job { list: list.words(), output: output.words(), feed_rdp: false };
        let finished = rsp.start(&job.arguments()).try_finish();
        if finished.map(|finished| microcode::counts(&finished.mailbox)) != Some(EXPECTED) {
            self.tell(WRONG_RSP);
            loop {
                self.video.field_after(self.video.field());
            }
        }
        log_passed("RSP", start);
    }

    /// Compares the take-off that a new `game` has flown for its title with the host's.
    pub fn cpu(&mut self, game: &Game, opening_digest: u32) {
        let start = Instant::now();
        if game.flight().digest() == opening_digest {
            return log_passed("CPU", start);
        }
        self.tell(WRONG_CPU);
        for _ in 0..WARNING_S * self.video.standard().fields_per_second() {
            self.video.field_after(self.video.field());
        }
    }

    fn tell(&mut self, notice: Notice) {
        notice.show(self.video, self.rdp);
        log!("{FAULT_PREFIX}{}", notice.heading);
    }
}

fn log_passed(part: &str, start: Instant) {
    log!("checked the {part} in {} us", microseconds(start.elapsed_ticks()));
}
