//! What the ROM tells the benchmark: binary records, sent through the emulator's memory dump.
//!
//! A dump takes no emulated time, so measuring a frame does not lengthen it. Each record is a
//! [`Header`] and then its bytes.

use zerocopy::big_endian::U32;
use zerocopy::{FromBytes, Immutable, IntoBytes, KnownLayout};

/// A captured triangle keeps only its edges, and not its shade, texture and depth.
pub const EDGE_WORDS: usize = 4;

/// What a record holds.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[repr(u32)]
pub enum Kind {
    /// A [`Timing`].
    Timing = 1,
    /// A [`Feeding`]. Starts a captured frame, whose label is the game's step.
    Frame = 2,
    /// More of that frame's RDP commands, with triangles cut to [`EDGE_WORDS`].
    Commands = 3,
    /// The pixels on screen, in the field that the label gives.
    Picture = 4,
    /// A [`Usage`].
    Usage = 5,
    /// That frame's [`Handover`]s.
    Handovers = 6,
}

/// The start of a record.
#[derive(Clone, Copy, Debug, FromBytes, IntoBytes, Immutable, KnownLayout)]
#[repr(C)]
pub struct Header {
    /// A [`Kind`].
    pub kind: U32,
    /// As the kind says, or 0.
    pub label: U32,
    /// How many bytes follow.
    pub bytes: U32,
}

/// How a captured frame came to the RDP.
#[derive(Clone, Copy, Debug, Default, FromBytes, IntoBytes, Immutable, KnownLayout)]
#[repr(C)]
pub struct Feeding {
    /// How many of its words libdragon sent before the microcode's.
    pub set_up_words: U32,
    /// The picture that the video was reading meanwhile.
    pub shown_address: U32,
    /// The length of its list.
    pub list_words: U32,
    /// The triangles in that list.
    pub submitted: U32,
    /// The game's own estimate of when it is finished, from the start of its field.
    pub estimated_us: U32,
    /// What that estimate is a weighted sum of.
    pub terms: [U32; 7],
}

/// A moment at which the microcode let the RDP read further.
#[derive(Clone, Copy, Debug, Default, FromBytes, IntoBytes, Immutable, KnownLayout)]
#[repr(C)]
pub struct Handover {
    /// From the microcode's start.
    pub at_us: U32,
    /// How many of its words the RDP may then read.
    pub words: U32,
}

/// What one frame took.
#[derive(Clone, Copy, Debug, Default, FromBytes, IntoBytes, Immutable, KnownLayout)]
#[repr(C)]
pub struct Timing {
    /// The fields that it was given beyond the first.
    pub more_fields: U32,
    /// The game's steps so far, this frame's included.
    pub steps: U32,
    /// The field in which it began, and read the controller.
    pub field: U32,
    /// How many more fields began before it was finished.
    pub fields_missed: U32,
    /// From the start of that field until the microcode was started.
    pub start_us: U32,
    /// How far off land and trees were drawn finely, in hundredths of the usual distance.
    pub reach_percent: U32,
    /// From its start until its list was built and the paks had had their turn.
    pub cpu_us: U32,
    /// The part of that spent on the controllers.
    pub bus_us: U32,
    /// The part of that spent on paks.
    pub pak_us: U32,
    /// How many reads and writes of a pak there were.
    pub pak_transfers: U32,
    /// The part of `cpu_us` spent stepping the game.
    pub step_us: U32,
    /// The part spent building the list.
    pub list_us: U32,
    /// The part spent mixing sound.
    pub sound_us: U32,
    /// How many times the sound has run dry so far.
    pub audio_underruns: U32,
    /// The microcode's time, for the list of the frame before.
    pub rsp_us: U32,
    /// The triangles in that list.
    pub submitted: U32,
    /// Those that the microcode had no room for.
    pub dropped: U32,
    /// 1 if this frame's list ran out of room.
    pub is_cut_short: U32,
}

/// How much memory a run needed.
#[derive(Clone, Copy, Debug, Default, FromBytes, IntoBytes, Immutable, KnownLayout)]
#[repr(C)]
pub struct Usage {
    /// The RAM map, less what the program, the stack and the assets left of their room.
    pub ram_bytes: U32,
    /// The deepest that the stack went.
    pub stack_bytes: U32,
}
