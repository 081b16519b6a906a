//! The picture: 320 by 240 at 16 bits, in three buffers, paced by the vertical interrupt.

use core::ffi::c_int;
use core::ptr::with_exposed_provenance_mut;
use core::slice;
use core::sync::atomic::{AtomicU32, Ordering::Relaxed};

use n64_pac::vi;

use crate::clock::{self, Instant, SharedInstant};
use crate::{cache, fault, interrupts, stack, stall};

/// Pixels across.
pub const WIDTH: usize = 320;
/// Pixels down.
pub const HEIGHT: usize = 240;

/// Where libdragon looks for the television standard. The open boot code does not fill it in.
const STANDARD_ADDRESS: usize = 0x8000_0300;
/// Swap buffers on this half-line, above the picture. libdragon's choice is inside PAL's.
const SWAP_HALF_LINE: u32 = 2;
/// The half-lines on which PAL's picture starts and ends, stretched and as libdragon has it.
const PAL_PICTURE: u32 = 0x002D_0267;
const PAL_LETTERBOX: u32 = 0x005F_0239;
/// Rows per line, with 1024 for 1, that stretch NTSC's rows over PAL's lines.
const PAL_ROWS_PER_LINE: u32 = 0x354;
const ONE_ROW_PER_LINE: u32 = 0x400;
/// No wait for the next field takes this long unless the video has stopped.
const FIELD_DEADLINE_TICKS: u32 = clock::TICKS_PER_SECOND / 5;

static FIELDS: AtomicU32 = AtomicU32::new(0);
static FIELD_START: SharedInstant = SharedInstant::new();

/// A television standard, numbered as the boot code and libdragon do.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Standard {
    /// Europe and Australia.
    Pal = 0,
    /// North America and Japan.
    Ntsc = 1,
    /// Brazil.
    Mpal = 2,
}

impl Standard {
    pub(crate) fn from_boot_code(code: u8) -> Self {
        match code {
            0 => Self::Pal,
            2 => Self::Mpal,
            _ => Self::Ntsc,
        }
    }

    /// Fields a second, rounded.
    pub fn fields_per_second(self) -> u32 {
        if self == Self::Pal { 50 } else { 60 }
    }

    /// The name in lower case.
    pub fn name(self) -> &'static str {
        match self {
            Self::Pal => "pal",
            Self::Ntsc => "ntsc",
            Self::Mpal => "mpal",
        }
    }
}

/// One sweep of the television's beam.
#[derive(Clone, Copy, Debug)]
pub struct Field {
    /// How many came before it.
    pub number: u32,
    /// When it began.
    pub start: Instant,
}

/// The video output.
pub struct Video {
    standard: Standard,
}

impl Video {
    /// Turns the picture off, which it must be before its timing changes. Start-up calls it before
    /// any static is ready.
    pub(crate) extern "C" fn blank() {
        // SAFETY: with the picture off, the video reads no memory.
        unsafe {
            vi::set_y_scale(vi::YScaleReg(ONE_ROW_PER_LINE));
            vi::set_ctrl(vi::CtrlReg(0));
        }
    }

    /// Undoes PAL's stretch, with which a console may not survive Reset.
    pub(crate) fn undo_stretch() {
        if vi::y_scale().0 == PAL_ROWS_PER_LINE {
            // SAFETY: the picture shrinks first, so the video reads no row past the buffer.
            unsafe {
                vi::set_v_video(vi::VVideoReg(PAL_LETTERBOX));
                vi::set_y_scale(vi::YScaleReg(ONE_ROW_PER_LINE));
            }
        }
    }

    /// Turns off the filters that trust the RDP's coverage bits, which the CPU cannot set.
    pub(crate) fn show_unfiltered() {
        // SAFETY: only the filters change.
        unsafe {
            vi::modify_ctrl(|control| {
                let control = control.with_aa_mode(vi::AntiAliasMode::ResamplingOnly);
                control.with_divot_enable(false).with_dither_filter_enable(false)
            });
        }
    }

    pub(crate) fn new(standard: Standard) -> Self {
        // SAFETY: start-up calls this once, with the picture off. Handlers are registered with
        // interrupts off because libdragon links them in before it fills them in.
        interrupts::without(|| unsafe {
            with_exposed_provenance_mut::<u32>(STANDARD_ADDRESS).write_volatile(standard as u32);
            cache::flush(STANDARD_ADDRESS..STANDARD_ADDRESS + size_of::<u32>());
            // The filter against dither streaks on a console unless neighbours are fetched.
            libdragon_sys::display_init(
                libdragon_sys::RESOLUTION_320x240,
                libdragon_sys::DEPTH_16_BPP,
                3,
                libdragon_sys::GAMMA_NONE,
                libdragon_sys::ANTIALIAS_RESAMPLE_FETCH_ALWAYS,
            );
            if standard == Standard::Pal {
                vi::set_v_video(vi::VVideoReg(PAL_PICTURE));
                vi::set_y_scale(vi::YScaleReg(PAL_ROWS_PER_LINE));
            }
            libdragon_sys::register_VI_handler(Some(field_begins));
            libdragon_sys::set_VI_interrupt(1, SWAP_HALF_LINE);
        });
        Self { standard }
    }

    /// The console's television standard.
    pub fn standard(&self) -> Standard {
        self.standard
    }

    /// Shows black from here on, which spares an emulator the work of scanning out. Only test
    /// scripts reach this.
    pub fn hide(&self) {
        // A console's picture may go black only at its natural height.
        Self::undo_stretch();
        // SAFETY: the timing stays as it is.
        unsafe { vi::set_h_video(vi::HVideoReg(0)) };
    }

    /// The field under way.
    pub fn field(&self) -> Field {
        interrupts::without(|| Field { number: FIELDS.load(Relaxed), start: FIELD_START.get() })
    }

    /// Waits for a field after `field`, which may already be under way.
    pub fn field_after(&self, field: Field) -> Field {
        let began = clock::wait_for(FIELD_DEADLINE_TICKS, || FIELDS.load(Relaxed) != field.number);
        if !began {
            fault::report(format_args!("the video hung, control {:#x}", vi::ctrl().0));
        }
        stall::note_progress();
        self.field()
    }

    /// The RGBA5551 pixels on screen, row by row. Nothing draws into them while they are borrowed.
    pub fn shown(&self) -> &[u16] {
        // SAFETY: drawing needs this device mutably.
        unsafe { shown_pixels() }.unwrap_or_default()
    }

    /// Has the CPU draw the free buffer, given its number and its pixels, and shows it from the
    /// next field on.
    pub(crate) fn present_with(&mut self, draw: impl FnOnce(c_int, &mut [u16])) {
        let buffer = self.lock();
        // SAFETY: the buffer is locked, uncached and of this size, until it is shown.
        unsafe {
            let start = libdragon_sys::__safe_buffer[buffer as usize - 1];
            draw(buffer, slice::from_raw_parts_mut(start.cast(), WIDTH * HEIGHT));
            libdragon_sys::display_show(buffer);
        }
    }

    /// Takes the buffer that is neither on screen nor waiting to be.
    pub(crate) fn lock(&mut self) -> c_int {
        // SAFETY: libdragon is started; with three buffers and one lock at a time, one is free.
        let buffer = unsafe { libdragon_sys::display_lock() };
        assert!(buffer != 0, "no colour buffer is free");
        buffer
    }
}

/// The buffer on screen, if the picture is on.
///
/// # Safety
///
/// Nothing else may use the buffer while the slice lives.
pub(crate) unsafe fn shown_pixels<'a>() -> Option<&'a mut [u16]> {
    let start = with_exposed_provenance_mut(cache::uncached(vi::origin() as usize));
    // SAFETY: while the picture is on, the origin is one of libdragon's uncached buffers.
    (vi::ctrl().0 != 0).then(|| unsafe { slice::from_raw_parts_mut(start, WIDTH * HEIGHT) })
}

extern "C" fn field_begins() {
    FIELD_START.set_to_now();
    FIELDS.store(FIELDS.load(Relaxed).wrapping_add(1), Relaxed);
    if stack::has_overflowed() {
        fault::interrupted("noticed");
    }
    if stall::count_field() {
        fault::interrupted("an endless loop");
    }
}
