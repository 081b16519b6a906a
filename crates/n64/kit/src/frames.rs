//! The pipeline: the RSP and the RDP draw one list while the CPU builds the next.

use updraft_console::clock::{Instant, microseconds};
use updraft_console::memory::Uncached;
use updraft_console::rdp::{CYCLES_PER_SECOND, Rdp};
use updraft_console::rsp::Rsp;
use updraft_console::video::{Field, Video};
use updraft_geometry::microcode::{self, Job};
use updraft_geometry::{Counts, DrawList, Finished};

/// What one frame took.
#[derive(Clone, Copy, Debug, Default)]
pub struct Cost {
    /// From the frame's start until its list was built.
    pub cpu_us: u32,
    /// For the list of the frame before.
    pub rsp_us: u32,
    /// Likewise, by the RDP's own counter, which ares leaves at zero.
    pub rdp_us: u32,
    /// From the start of the field until the microcode was started.
    pub start_us: u32,
    /// From the frame's start until all three processors had finished. Unlike their busy times,
    /// this includes what each waited for the others.
    pub end_us: u32,
    /// The list of the frame before.
    pub list: Finished,
    /// Roughly what its triangles' pixels take the RDP.
    pub fill_cycles: u32,
    /// The rows of depth that were cleared for it, summed over the four quarters of the width.
    pub cleared_rows: u32,
    /// What the microcode did with that list.
    pub counts: Counts,
    /// Fields that began before the frame was finished, beyond those that it was given.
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
    ready: Finished,
    stream: Uncached,
    /// The rows at the top of the depth buffer that each of the last two frames left clear. Some
    /// emulators keep a depth buffer for each picture.
    clear_rows: [u8; 2],
    /// The field in which the last frame began.
    field: Field,
    /// How many fields each frame is given: 2 makes an even 30 frames a second, or 25 on PAL.
    pub least_fields: u32,
    /// Holds each picture back until this long after its frame began, as a slow RDP would. It is
    /// for testing in emulators, whose RDP takes no time.
    pub least_us: u32,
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
        let ready = DrawList::new(lists[0].words_mut()).finish();
        Self {
            field: video.field(),
            video,
            rdp,
            rsp,
            lists,
            ready,
            stream,
            clear_rows: [0; 2],
            least_fields: 1,
            least_us: 0,
            count: 0,
            overflows: 0,
            ticks: 0,
        }
    }

    /// Waits for a new field, then draws the last list while `build` makes the next.
    pub fn run(&mut self, build: impl FnOnce(&mut DrawList, Elapsed)) -> Cost {
        let (built, cost) = self.draw(|words, elapsed| {
            let mut list = DrawList::new(words);
            build(&mut list, elapsed);
            list.finish()
        });
        self.ready = built;
        self.lists.swap(0, 1);
        self.count += 1;
        self.overflows += u32::from(!built.complete || cost.counts.dropped > 0);
        Cost { is_cut_short: !built.complete, ..cost }
    }

    /// Draws the last list in a field of its own, while the CPU is free to `watch`. The next
    /// [`Frames::run`] draws it again.
    pub fn rehearse(&mut self, watch: impl FnOnce()) -> Cost {
        self.draw(|_, _| watch()).1
    }

    #[inline]
    fn draw<T>(&mut self, meanwhile: impl FnOnce(&mut [u64], Elapsed) -> T) -> (T, Cost) {
        let mut elapsed = self.skip_field();
        while elapsed.fields < self.least_fields {
            let more = self.skip_field();
            elapsed =
                Elapsed { fields: elapsed.fields + more.fields, ticks: elapsed.ticks + more.ticks };
        }
        let start = Instant::now();
        let [ready, next] = &mut self.lists;
        let job = Job { list: ready.words(), output: self.stream.words(), feed_rdp: true };
        let arguments = job.arguments();
        let (first_row, rows) = (self.clear_rows[0].min(self.clear_rows[1]), self.ready.depth_rows);
        let canvas = self.rdp.attach_clearing(&mut self.video, first_row, rows);
        let drawing = canvas.draw(&mut self.rsp, &arguments, ready, &mut self.stream);
        let start_us = microseconds(self.field.start.elapsed_ticks());

        let result = meanwhile(next.words_mut(), elapsed);
        let cpu_us = microseconds(start.elapsed_ticks());

        let (canvas, finished) = drawing.finish();
        let untouched_rows = microcode::rows_without_depth(&finished.mailbox);
        self.clear_rows = [self.clear_rows[1], rows.into_iter().fold(untouched_rows, u8::min)];
        while microseconds(start.elapsed_ticks()) < self.least_us {}
        let mut end_us = 0;
        let rdp_cycles = canvas.present_after(|video| {
            end_us = microseconds(start.elapsed_ticks());
            // An early frame waits too, or it would be shown for longer than the others.
            // The field is read once: it may change at any moment, and the next would be too late.
            let mut field = video.field();
            while field.number.wrapping_sub(self.field.number) + 1 < self.least_fields {
                field = video.field_after(field);
            }
        });
        let fields = self.video.field().number.wrapping_sub(self.field.number);
        let cost = Cost {
            start_us,
            list: self.ready,
            fill_cycles: microcode::fill_cycles(&finished.mailbox),
            cleared_rows: rows.into_iter().map(|it| u32::from(it.saturating_sub(first_row))).sum(),
            end_us,
            cpu_us,
            rsp_us: microseconds(finished.ticks),
            rdp_us: rdp_cycles * 10 / (CYCLES_PER_SECOND / 100_000),
            counts: microcode::counts(&finished.mailbox),
            fields_missed: (fields + 1).saturating_sub(self.least_fields),
            ..Cost::default()
        };
        (result, cost)
    }

    /// Waits until the next frame is due to begin within so long. A slow device that is asked then has
    /// its answer ready for the frame.
    pub fn wait_until_due_in(&self, lead_us: u32) {
        let field_us = 1_000_000 / self.video.standard().fields_per_second();
        let due_us = (self.least_fields * field_us).saturating_sub(lead_us);
        // A field's start is noted late if its interrupt had to wait, so the count decides too.
        while microseconds(self.field.start.elapsed_ticks()) < due_us
            && self.video.field().number.wrapping_sub(self.field.number) < self.least_fields
        {
        }
    }

    /// Waits for a field later than the last one's, and draws nothing in it.
    #[inline(never)]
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
