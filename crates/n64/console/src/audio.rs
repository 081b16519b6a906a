//! Sound: 16-bit stereo, written straight into libdragon's buffers ahead of the hardware.
//!
//! libdragon's callback mode plays four buffers of 40 ms round and round. Our callback mixes
//! nothing: it notes the time, and wipes the buffer that has just ended, so that whatever is not
//! written in time is silence. The program mixes a field's worth a frame, a little way ahead.

use core::ffi::c_short;
use core::ptr::with_exposed_provenance_mut;
use core::sync::atomic::{AtomicBool, AtomicU32, AtomicUsize, Ordering::Relaxed};

use n64_pac::ai;
use updraft_protocol::audio::{BLOCK_FRAMES, Block, Frame, RATE_HZ, SamplesHeader};
use zerocopy::{IntoBytes, transmute, transmute_ref};

use crate::clock::{SharedInstant, TICKS_PER_SECOND};
use crate::video::Standard;
use crate::{cache, emulator, heap, interrupts};

const BUFFER_COUNT: usize = 4;
/// What libdragon makes of [`RATE_HZ`] on every console.
const BUFFER_FRAMES: u32 = 880;
/// Buffers are written two frames at a time.
const BUFFER_WORDS: usize = BUFFER_FRAMES as usize / 2;

/// How far ahead of the hardware the mixing aims to be.
const USUAL_LEAD_FRAMES: u64 = frames_in(70);
/// With less than this, it catches up at once instead of over many frames.
const LEAST_LEAD_FRAMES: u64 = frames_in(48);
/// With less than this, the hardware may have passed: the interrupt that tells can be 2 ms late.
const SAFE_LEAD_FRAMES: u64 = frames_in(6);
/// What has been mixed is followed by a slope down to silence, in case no more comes.
const TAIL_WORDS: usize = 16;

/// The uncached address of each buffer, or 0 until libdragon has shown it.
static BUFFERS: [AtomicUsize; BUFFER_COUNT] = [const { AtomicUsize::new(0) }; BUFFER_COUNT];
/// How many have been handed to the hardware. The last is waiting, and the one before is playing.
static QUEUED: AtomicU32 = AtomicU32::new(0);
static PLAYING_SINCE: SharedInstant = SharedInstant::new();
static IS_DUMPING: AtomicBool = AtomicBool::new(false);

const fn frames_in(milliseconds: u64) -> u64 {
    RATE_HZ as u64 * milliseconds / 1000
}

/// The sound hardware, idle.
pub struct Audio {
    standard: Standard,
}

impl Audio {
    pub(crate) fn new(standard: Standard) -> Self {
        Self { standard }
    }

    /// Starts it playing silence.
    pub fn start(self) -> Speaker {
        let first_free = heap::next_address();
        // SAFETY: this consumes the one `Audio`, and the video has set the standard that libdragon
        // reads. Interrupts are off because it links its handler in before it fills it in.
        interrupts::without(|| unsafe {
            libdragon_sys::audio_init(RATE_HZ.cast_signed(), BUFFER_COUNT.try_into().unwrap_or(0));
            assert!(libdragon_sys::audio_get_buffer_length() == BUFFER_FRAMES.cast_signed());
            // It clears the buffers through the cache, which would later undo what we write.
            cache::flush(first_free..heap::next_address());
            libdragon_sys::audio_set_buffer_callback(Some(buffer_is_due));
            libdragon_sys::audio_write_silence();
            // libdragon does this only once it has queued a buffer, which it never can if a
            // flashcart's menu left the hardware stopped with two of its own.
            ai::set_control(1);
        });
        let field_frames = (RATE_HZ / self.standard.fields_per_second()) as usize;
        Speaker {
            field_blocks: field_frames.div_ceil(BLOCK_FRAMES),
            written: 0,
            first_dumped: 0,
            underruns: 0,
            is_gap_expected: true,
            block: Block::SILENT,
        }
    }
}

/// The sound hardware, playing.
pub struct Speaker {
    field_blocks: usize,
    /// The frame that the next block starts at, counted from the first that was played.
    written: u64,
    first_dumped: u64,
    underruns: u32,
    is_gap_expected: bool,
    /// Kept, to save clearing one in every frame.
    block: Block,
}

impl Speaker {
    /// Has `mix` fill as many blocks as are due: a field's worth, unless frames have been late.
    ///
    /// Call it at least every 40 ms. After a longer gap the sound may slope to silence, and it
    /// fades in again where it left off.
    pub fn top_up(&mut self, mix: impl FnMut(&mut Block)) {
        self.top_up_by(self.field_blocks, mix);
    }

    /// Like [`Speaker::top_up`], for a source that gives one left and one right sample at a time.
    pub fn play(&mut self, mut next_frame: impl FnMut() -> Frame) {
        self.top_up(|block| block.0.fill_with(&mut next_frame));
    }

    /// Like [`Speaker::top_up`], but mixes more than `most_blocks` only if the sound would run short.
    /// That lets a busy frame leave some to the next.
    pub fn top_up_by(&mut self, most_blocks: usize, mut mix: impl FnMut(&mut Block)) {
        if (QUEUED.load(Relaxed) as usize) < BUFFER_COUNT {
            return;
        }
        let played = played();
        let mut is_resuming = self.written < played + SAFE_LEAD_FRAMES;
        if is_resuming {
            self.underruns += u32::from(!self.is_gap_expected);
            self.written = (played + USUAL_LEAD_FRAMES - BLOCK_FRAMES as u64) & !1;
        }
        self.is_gap_expected = false;

        let block = &mut self.block;
        let mut count = 0;
        while self.written < played + LEAST_LEAD_FRAMES
            || (self.written < played + USUAL_LEAD_FRAMES && count < most_blocks)
        {
            mix(block);
            if core::mem::take(&mut is_resuming) {
                for (frame, share) in block.0.iter_mut().zip(0..) {
                    *frame = scaled(*frame, share, BLOCK_FRAMES);
                }
            }
            let words: &[u64; BLOCK_FRAMES / 2] = transmute_ref!(&*block);
            write(self.written, words);
            self.written += BLOCK_FRAMES as u64;
            count += 1;
        }
        if count > 0 {
            let last = block.0[BLOCK_FRAMES - 1];
            let tail: [u64; TAIL_WORDS] = core::array::from_fn(|index| {
                transmute!([scaled(last, TAIL_WORDS - 1 - index, TAIL_WORDS); 2])
            });
            write(self.written, &tail);
        }
    }

    /// Says that the next [`Speaker::top_up`] may be late on purpose, which is no underrun.
    pub fn expect_gap(&mut self) {
        self.is_gap_expected = true;
    }

    /// How many times the hardware has run out of mixed sound.
    pub fn underruns(&self) -> u32 {
        self.underruns
    }

    /// From here on, has the emulator print each buffer once it has been played. Only for scripts.
    pub fn start_dumping(&mut self) {
        interrupts::without(|| {
            if !IS_DUMPING.load(Relaxed) {
                IS_DUMPING.store(true, Relaxed);
                self.first_dumped = first_playing_frame();
            }
        });
    }

    /// Where the next block will be among the dumped frames, or among all if none are dumped.
    pub fn position_frames(&self) -> u64 {
        self.written.saturating_sub(self.first_dumped)
    }
}

/// Ends the sound without a click. Interrupts must be off for good, so that no buffer follows.
pub(crate) fn fade_out() {
    let [playing, waiting] = [2, 1].map(|back| buffer(QUEUED.load(Relaxed).wrapping_sub(back)));
    let Some(waiting) = waiting else { return };
    for index in 0..BUFFER_WORDS {
        // SAFETY: the word is in one of libdragon's buffers, which Rust never borrows for long.
        unsafe {
            let frames: [Frame; 2] = transmute!(waiting.add(index).read_volatile());
            let faded = frames.map(|frame| scaled(frame, BUFFER_WORDS - 1 - index, BUFFER_WORDS));
            waiting.add(index).write_volatile(transmute!(faded));
        }
    }
    playing.into_iter().chain([waiting]).for_each(dump);
}

pub(crate) fn is_idle() -> bool {
    !ai::status().busy()
}

#[inline]
fn scaled(frame: Frame, parts: usize, whole: usize) -> Frame {
    let [parts, whole] = [parts, whole].map(|count| i32::try_from(count).unwrap_or(1));
    frame.map(|sample| i16::try_from(i32::from(sample) * parts / whole).unwrap_or(0))
}

fn buffer(number: u32) -> Option<*mut u64> {
    let address = BUFFERS[number as usize % BUFFER_COUNT].load(Relaxed);
    (address != 0).then(|| with_exposed_provenance_mut(address))
}

fn dump(buffer: *mut u64) {
    if IS_DUMPING.load(Relaxed) {
        // SAFETY: libdragon is started, and nothing else runs while its buffer is borrowed.
        let (rate_hz, words) = unsafe {
            (
                libdragon_sys::audio_get_frequency(),
                core::slice::from_raw_parts(buffer, BUFFER_WORDS),
            )
        };
        emulator::dump(SamplesHeader::new(rate_hz.cast_unsigned(), BUFFER_FRAMES).as_bytes());
        emulator::dump(words.as_bytes());
    }
}

fn first_playing_frame() -> u64 {
    u64::from(QUEUED.load(Relaxed).saturating_sub(2)) * u64::from(BUFFER_FRAMES)
}

/// How many frames the hardware has played.
fn played() -> u64 {
    interrupts::without(|| {
        let frames = PLAYING_SINCE.get().elapsed_ticks() / (TICKS_PER_SECOND / RATE_HZ);
        first_playing_frame() + u64::from(frames.min(BUFFER_FRAMES))
    })
}

#[inline(never)]
fn write(first_frame: u64, mut words: &[u64]) {
    let ring_frame = first_frame % (BUFFER_COUNT as u64 * u64::from(BUFFER_FRAMES));
    let ring_frame = u32::try_from(ring_frame).unwrap_or_default();
    let mut number = ring_frame / BUFFER_FRAMES;
    let mut offset = (ring_frame % BUFFER_FRAMES / 2) as usize;
    while let (Some(start), false) = (buffer(number), words.is_empty()) {
        let (part, rest) = words.split_at(words.len().min(BUFFER_WORDS - offset));
        for (index, &word) in part.iter().enumerate() {
            // SAFETY: the part ends within the buffer, which Rust never borrows for long.
            unsafe { start.add(offset + index).write_volatile(word) };
        }
        (words, number, offset) = (rest, number + 1, 0);
    }
}

/// Called by libdragon as one buffer starts to play, with the one that it is about to queue.
extern "C" fn buffer_is_due(next: *mut c_short, _frames: usize) {
    PLAYING_SINCE.set_to_now();
    let number = QUEUED.load(Relaxed);
    BUFFERS[number as usize % BUFFER_COUNT].store(next.expose_provenance(), Relaxed);
    QUEUED.store(number + 1, Relaxed);
    let Some(ended) = buffer(number.wrapping_sub(2)) else { return };
    dump(ended);
    for index in 0..BUFFER_WORDS {
        // SAFETY: the hardware has finished with the buffer, and Rust holds no borrow of it.
        unsafe { ended.add(index).write_volatile(0) };
    }
}
