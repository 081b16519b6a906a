//! The rasteriser, and the frame that it draws.
//!
//! Every libdragon call points the RDP at libdragon's own commands. So a [`Canvas`] is given up
//! while the microcode feeds the RDP, and such a call in the meantime does not compile.

use core::ffi::c_int;
use core::sync::atomic::{Ordering, fence};

use libdragon_sys::{SYNC_PIPE, rdp_sync};

use crate::memory::{Uncached, region};
use crate::register::{RDP_BUSY_CYCLES, RDP_CURRENT, RDP_END, RDP_START, RDP_STATUS};
use crate::rsp::{Finished, Rsp, Running};
use crate::video::Video;
use crate::watchdog::{self, Device};
use crate::{clock, fault, interrupts, streaming};

/// The RDP's clock, which is also the RSP's.
pub const CYCLES_PER_SECOND: u32 = 62_500_000;

/// The greatest depth, as a pixel.
const FARTHEST: u16 = 0xFFFC;
// Fill mode includes the last column and row.
const LAST_COLUMN: c_int = 319;
const LAST_ROW: c_int = 239;

// Bits of the status register, as read and as written.
/// From a frame's first command until its Sync Full.
const IS_DRAWING: u32 = 1 << 5;
const IS_TRANSFER_QUEUED: u32 = 0b11 << 9;
const RESET_BUSY_CYCLES: u32 = 1 << 8;

/// Sets the pixel in a column and a row of the screen.
pub(crate) type Plot<'a> = &'a mut dyn FnMut(usize, usize, u16);

/// The rasteriser, at rest.
pub struct Rdp(());

/// A colour buffer that the RDP is attached to.
#[must_use = "a canvas is seen only once it is presented"]
pub struct Canvas<'a> {
    video: &'a mut Video,
    _rdp: &'a mut Rdp,
    buffer: c_int,
}

/// A canvas that the microcode is drawing on.
#[must_use = "the canvas comes back from `finish`"]
pub struct Drawing<'a, 'work> {
    canvas: Canvas<'a>,
    running: Running<'work>,
}

impl Rdp {
    pub(crate) fn new() -> Self {
        // SAFETY: start-up calls this once.
        interrupts::without(|| unsafe { libdragon_sys::rdp_init() });
        Self(())
    }

    /// The depth buffer's address, for the command that selects it.
    pub fn depth_address(&self) -> u32 {
        u32::try_from(depth_buffer() & 0x00FF_FFFF).unwrap_or_default()
    }

    /// Starts a frame in the free colour buffer, with the depth buffer cleared.
    pub fn attach<'a>(&'a mut self, video: &'a mut Video) -> Canvas<'a> {
        self.attach_clearing(video, 0, [240; 4])
    }

    /// The same, with only the rows cleared from `first_row` down to these, in each quarter of the
    /// width.
    pub fn attach_clearing<'a>(
        &'a mut self,
        video: &'a mut Video,
        first_row: u8,
        rows: [u8; 4],
    ) -> Canvas<'a> {
        let buffer = video.lock();
        let mut canvas = Canvas { video, _rdp: self, buffer };
        // SAFETY: the RDP is at rest. libdragon attaches only the buffers in its table, so the
        // depth buffer stands in for the locked one, whose entry no interrupt reads.
        watch(|| unsafe {
            RDP_STATUS.write(RESET_BUSY_CYCLES);
            let entry = &raw mut libdragon_sys::__safe_buffer[buffer as usize - 1];
            let colour = entry.replace(core::ptr::with_exposed_provenance_mut(depth_buffer()));
            libdragon_sys::rdp_attach_display(buffer);
            entry.write(colour);
            libdragon_sys::rdp_set_default_clipping();
        });
        canvas.fill_rows(FARTHEST, first_row, rows);
        // SAFETY: the buffer is locked, and `fill` has let the pipeline drain.
        watch(|| unsafe { libdragon_sys::rdp_attach_display(buffer) });
        canvas
    }

    /// Fills a locked buffer, and sets the pixels that `draw` gives. It does not need an answer.
    pub(crate) fn plot(&mut self, buffer: c_int, background: u16, draw: &mut dyn FnMut(Plot)) {
        let fill = |[left, top, right, bottom]: [c_int; 4], pixel: u16| {
            // SAFETY: the RDP is ours, and the scissor keeps it within the buffer.
            watch(|| unsafe {
                rdp_sync(SYNC_PIPE);
                libdragon_sys::rdp_set_primitive_color(u32::from(pixel) * 0x1_0001);
                libdragon_sys::rdp_draw_filled_rectangle(left, top, right, bottom);
            });
        };
        // SAFETY: the RDP is at rest, and the buffer is locked.
        watch(|| unsafe {
            libdragon_sys::rdp_attach_display(buffer);
            libdragon_sys::rdp_set_default_clipping();
            libdragon_sys::rdp_enable_primitive_fill();
        });
        fill([0, 0, LAST_COLUMN, LAST_ROW], background);
        draw(&mut |x, y, pixel| {
            let [x, y] = [x, y].map(|it| c_int::try_from(it).unwrap_or_default());
            fill([x, y, x, y], pixel);
        });
        // SAFETY: it only ends the frame.
        watch(|| unsafe { rdp_sync(libdragon_sys::SYNC_FULL) });
        clock::wait_for(clock::TICKS_PER_SECOND / 50, is_idle);
    }
}

impl<'a> Canvas<'a> {
    /// Fills the canvas with one RGBA5551 colour.
    pub fn fill(&mut self, pixel: u16) {
        self.fill_rows(pixel, 0, [240; 4]);
    }

    fn fill_rows(&mut self, pixel: u16, first_row: u8, rows: [u8; 4]) {
        let rows = rows.map(|rows| c_int::from(rows).min(LAST_ROW + 1));
        // Every span has a cost, so the rows that all quarters share are one rectangle.
        let first = c_int::from(first_row);
        let shared = rows.into_iter().min().unwrap_or(0).max(first);
        // SAFETY: the canvas holds the RDP, and the rectangles lie within the buffer.
        watch(|| unsafe {
            rdp_sync(SYNC_PIPE);
            libdragon_sys::rdp_enable_primitive_fill();
            libdragon_sys::rdp_set_primitive_color(u32::from(pixel) * 0x1_0001);
            if shared > first {
                libdragon_sys::rdp_draw_filled_rectangle(0, first, LAST_COLUMN, shared - 1);
            }
            for (left, end) in (0..).step_by(80).zip(rows).filter(|&(_, end)| end > shared) {
                libdragon_sys::rdp_draw_filled_rectangle(left, shared, left + 79, end - 1);
            }
            rdp_sync(SYNC_PIPE);
        });
    }

    /// Draws triangles of one colour through libdragon. Corners are pixels, held to the canvas.
    pub fn flat_triangles(
        &mut self,
        rgba: [u8; 4],
        triangles: impl Iterator<Item = [[u16; 2]; 3]>,
    ) {
        // Whole pixels on the canvas keep every slope within what libdragon's casts can convert.
        let held = |value: u16, last: c_int| c_int::from(value).min(last + 1) as f32;
        // SAFETY: the canvas holds the RDP, and the scissor is the buffer.
        watch(|| unsafe {
            rdp_sync(SYNC_PIPE);
            libdragon_sys::rdp_enable_blend_fill();
            libdragon_sys::rdp_set_blend_color(u32::from_be_bytes(rgba));
            for corners in triangles {
                let [[x1, y1], [x2, y2], [x3, y3]] =
                    corners.map(|[x, y]| [held(x, LAST_COLUMN), held(y, LAST_ROW)]);
                libdragon_sys::rdp_draw_filled_triangle(x1, y1, x2, y2, x3, y3);
            }
            rdp_sync(SYNC_PIPE);
        });
    }

    /// Hands the RDP to the microcode, which reads `_list` and writes `_stream` at the addresses
    /// in `arguments`. Both stay borrowed until it has finished.
    pub fn draw<'work>(
        self,
        rsp: &'work mut Rsp,
        arguments: &[u32],
        _list: &'work Uncached,
        _stream: &'work mut Uncached,
    ) -> Drawing<'a, 'work> {
        // What the list names may still be on its way. ares delivers it at once.
        streaming::finish();
        Drawing { canvas: self, running: rsp.start(arguments) }
    }

    /// Has the RDP run commands that the CPU wrote, and waits until it has read them all.
    // Inlined in a loop, the mask on its addresses can be kept where the build's scan loses it.
    #[inline(never)]
    pub fn run(&mut self, commands: &Uncached, words: usize) {
        let commands = &commands.words()[..words];
        fence(Ordering::SeqCst);
        watch(|| {
            while RDP_STATUS.read() & IS_TRANSFER_QUEUED != 0 {}
            // SAFETY: the canvas holds the RDP, and the commands stay borrowed while it reads.
            unsafe { send(commands) };
            while !has_caught_up() {}
        });
    }

    /// Waits for the RDP to finish, and shows the canvas from the next field on.
    ///
    /// Returns the cycles for which the RDP was busy, by its own counter. ares does not count them.
    pub fn present(self) -> u32 {
        self.present_after(|_| {})
    }

    /// The same, but calls `wait` between the RDP's finishing and the showing.
    pub fn present_after(self, wait: impl FnOnce(&Video)) -> u32 {
        // SAFETY: the canvas holds the RDP, and interrupts are on.
        watch(|| unsafe { libdragon_sys::rdp_detach_display() });
        wait(self.video);
        // SAFETY: the buffer is locked.
        unsafe { libdragon_sys::display_show(self.buffer) };
        RDP_BUSY_CYCLES.read() & 0x00FF_FFFF
    }
}

impl<'a> Drawing<'a, '_> {
    /// Waits for the microcode, and takes the canvas back.
    pub fn finish(self) -> (Canvas<'a>, Finished) {
        (self.canvas, self.running.finish())
    }
}

/// Ends a frame that was cut short, which would leave the RDP busy for good.
pub(crate) fn abandon_frame() {
    static SYNC_FULL: [u64; 1] = [0xE9 << 56];
    // Nothing may follow a Sync Full that is under way, so one gets time to end.
    if has_caught_up() && !clock::wait_for(clock::TICKS_PER_SECOND / 50, is_idle) {
        // SAFETY: nothing is queued, the command draws nothing, and the CPU never writes to it.
        unsafe { send(&SYNC_FULL) };
    }
}

pub(crate) fn is_idle() -> bool {
    has_caught_up() && RDP_STATUS.read() & IS_DRAWING == 0
}

/// Whether it has read all that it was given.
pub(crate) fn has_caught_up() -> bool {
    RDP_STATUS.read() & IS_TRANSFER_QUEUED == 0 && RDP_CURRENT.read() == RDP_END.read()
}

pub(crate) fn hung() -> ! {
    let (address, status) = (RDP_CURRENT.read(), RDP_STATUS.read());
    fault::report(format_args!("the RDP hung at {address:#x}, status {status:#x}"))
}

fn watch<T>(work: impl FnOnce() -> T) -> T {
    watchdog::watch(Device::Rdp, work)
}

/// # Safety
///
/// No transfer may be queued, and the commands must be in RAM until they have been read.
unsafe fn send(commands: &[u64]) {
    let physical = |at: *const u64| u32::try_from(at.addr() & 0x00FF_FFFF).unwrap_or_default();
    let commands = commands.as_ptr_range();
    // SAFETY: the caller answers for it.
    unsafe {
        RDP_START.write(physical(commands.start));
        RDP_END.write(physical(commands.end));
    }
}

fn depth_buffer() -> usize {
    region!(__depth_start..__assets_start).start
}
