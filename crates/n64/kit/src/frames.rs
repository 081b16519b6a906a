//! The pipeline: the RSP and the RDP draw one list while the CPU builds the next.

use updraft_console::clock::{Instant, microseconds};
use updraft_console::memory::Uncached;
use updraft_console::rdp::{CYCLES_PER_SECOND, Rdp};
use updraft_console::rsp::Rsp;
use updraft_console::video::{Field, Video};
use updraft_geometry::microcode::{self, Job};
use updraft_geometry::{Counts, DepthRows, DrawList};

/// What one frame took.
#[derive(Clone, Copy, Debug, Default)]
pub struct Cost {
    /// From the frame's start until its list was built.
    pub cpu_us: u32,
    /// For the list of the frame before.
    pub rsp_us: u32,
    /// Likewise, by the RDP's own counter, which ares leaves at zero.
    pub rdp_us: u32,
    /// What the microcode did with that list.
    pub counts: Counts,
    /// Fields that began before the frame was finished.
    pub fields_missed: u32,
    /// Whether the list that was built ran out of room.
    pub is_cut_short: bool,
}

/// The video time that has passed since the frame before.
#[derive(Clone, Copy, Debug)]
pub struct Elapsed {
    /// In fields.
    pub fields: u32,
    /// In the clock's ticks.
    pub ticks: u32,
}

/// The devices that make the picture, kept in step with the television.
pub struct Frames {
    video: Video,
    rdp: Rdp,
    rsp: Rsp,
    /// The list that is ready to draw, and the one to build.
    lists: [Uncached; 2],
    /// What the ready list needs cleared.
    depth_rows: DepthRows,
    stream: Uncached,
    /// The field in which the last frame began.
    field: Field,
    /// Frames drawn.
    pub count: u32,
    /// Frames whose list or stream ran out of room.
    pub overflows: u32,
    /// Count, widened, when the last frame's field began.
    pub ticks: u64,
}

impl Frames {
    /// Loads the microcode. The first frame draws an empty list.
    #[inline]
    pub fn new(
        video: Video,
        rdp: Rdp,
        mut rsp: Rsp,
        mut lists: [Uncached; 2],
        stream: Uncached,
    ) -> Self {
        rsp.load(microcode::CODE, microcode::DATA);
        let depth_rows = DrawList::new(lists[0].words_mut()).finish().depth_rows;
        Self {
            field: video.field(),
            video,
            rdp,
            rsp,
            lists,
            depth_rows,
            stream,
            count: 0,
            overflows: 0,
            ticks: 0,
        }
    }

    /// Waits for a new field, then draws the last list while `build` makes the next.
    pub fn run(&mut self, build: impl FnOnce(&mut DrawList, Elapsed)) -> Cost {
        let elapsed = self.skip_field();
        let start = Instant::now();
        let [ready, next] = &mut self.lists;
        let job = Job { list: ready.words(), output: self.stream.words(), feed_rdp: true };
        let arguments = job.arguments();
        let canvas = self.rdp.attach_clearing(&mut self.video, self.depth_rows);
        let drawing = canvas.draw(&mut self.rsp, &arguments, ready, &mut self.stream);

        let mut list = DrawList::new(next.words_mut());
        build(&mut list, elapsed);
        let built = list.finish();
        self.depth_rows = built.depth_rows;
        let cpu_us = microseconds(start.elapsed_ticks());

        let (canvas, finished) = drawing.finish();
        let rdp_cycles = canvas.present();
        self.lists.swap(0, 1);
        self.count += 1;
        let counts = microcode::counts(&finished.mailbox);
        self.overflows += u32::from(!built.complete || counts.dropped > 0);
        Cost {
            cpu_us,
            rsp_us: microseconds(finished.ticks),
            rdp_us: rdp_cycles * 10 / (CYCLES_PER_SECOND / 100_000),
            counts,
            fields_missed: self.video.field().number.wrapping_sub(self.field.number),
            is_cut_short: !built.complete,
        }
    }

    /// Waits for a field later than the last one's, and draws nothing in it.
    #[inline]
    pub fn skip_field(&mut self) -> Elapsed {
        let field = self.video.field_after(self.field);
        let earlier = core::mem::replace(&mut self.field, field);
        let ticks = field.start.ticks_since(earlier.start);
        self.ticks += u64::from(ticks);
        Elapsed { fields: field.number.wrapping_sub(earlier.number), ticks }
    }

    /// Fields since the console started.
    #[inline]
    pub fn fields(&self) -> u32 {
        self.field.number
    }

    /// Starts with what the microcode last wrote for the RDP.
    #[inline]
    pub fn stream(&self) -> &[u64] {
        self.stream.words()
    }

    /// The video output.
    #[inline]
    pub fn video(&self) -> &Video {
        &self.video
    }
}
