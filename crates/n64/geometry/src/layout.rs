//! Numbers that the Rust code and the microcode share. The build script reads this file too.

/// The screen's width in quarter pixels.
pub const WIDTH: i32 = 1280;
/// The screen's height in quarter pixels.
pub const HEIGHT: i32 = 960;

/// The most vertices in a batch of a mesh.
pub const MESH_VERTICES: usize = 40;
/// The most vertices in a batch of ground.
pub const GROUND_VERTICES: usize = 56;
/// The most triangles in a batch.
pub const MOST_TRIANGLES: usize = 80;
/// Texels from one column or row of a ground chunk to the next.
pub const GROUND_CELL_TEXELS: u8 = 64;

/// Output that baked meshes leave free for carried triangles, which the HUD is made of.
pub const CARRIED_RESERVE_BYTES: usize = 8192;

/// The RDP's command for a shaded triangle. [`DEPTH`], [`TEXTURED`] and [`UNSHADED`] each flip
/// their bit of it.
pub const SHADED_TRIANGLE: u8 = 0x0C;
/// The RDP's command that sets the primitive colour.
pub const SET_PRIMITIVE_COLOUR: u8 = 0x3A;

// The bits of a style.
pub const DEPTH: u8 = 1;
pub const TEXTURED: u8 = 2;
pub const UNSHADED: u8 = 4;
pub const LIT: u8 = 8;
pub const HAZED: u8 = 16;
pub const CULL_BACK: u8 = 32;
/// The microcode tests it as the sign.
pub const MEAN_COLOUR: u8 = 128;

// Where each setting starts, and the words in all.
pub const TRANSFORM_WORD: usize = 0;
pub const LIGHT_WORD: usize = 9;
pub const HAZE_WORD: usize = 12;
pub const DETAIL_WORD: usize = 13;
pub const MORPH_WORD: usize = 14;
/// It is read as one vector, so it starts on an even word.
pub const VIEWPORT_WORD: usize = 16;
pub const SETTING_WORDS: usize = 18;
