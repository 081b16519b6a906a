//! The shipped islands, drawn on the host with nothing on them.

mod blending;
#[path = "../../../../n64/geometry/tests/reference/support/decode.rs"]
#[expect(dead_code, reason = "only the corners of triangles are read here")]
mod decode;
mod rig;
mod stone;
mod streaming;
mod viewports;
mod weather;
