//! This crate draws 3D triangles on the Nintendo 64. Each frame, the CPU writes a [`DrawList`] of
//! triangles and of meshes that were baked ahead of time. A program for the RSP coprocessor, the
//! [`microcode`], then transforms, lights, culls and clips them, and writes commands for the
//! rasteriser, the RDP. [`reference::run`] does the same work in plain Rust:
//!
//! ```
//! use updraft_geometry::{DrawList, Style, Transform, Vertex, reference};
//! use updraft_math::{Mat3, vec3};
//!
//! let corner = |x, y| Vertex { position: [x, y, 0], colour: [255; 4], ..Vertex::default() };
//! let mut words = [0; 64];
//! let mut list = DrawList::new(&mut words);
//! list.transform(&Transform::new(Mat3::IDENTITY, vec3(0.0, 0.0, 10.0)));
//! list.triangles(&[corner(0, 0), corner(5, 0), corner(0, 5)], &[[0, 1, 2]], Style::CULL_BACK);
//! assert!(list.finish().complete);
//!
//! let counts = reference::run(&words, &[], &mut [0; 64]);
//! assert_eq!((counts.drawn, counts.words), (1, 12));
//! ```
//!
//! Start with [`DrawList`]. `docs/rust/microcode.md` describes the microcode and what it costs.

#![no_std]
#![forbid(unsafe_code)]

#[cfg(feature = "alloc")]
extern crate alloc;

mod bake;
mod batch;
mod command;
mod layout;
mod list;
pub mod microcode;
mod quads;
pub mod reference;
mod setting;
mod stamps;
#[cfg(test)]
mod testing;
mod types;
mod viewport;

#[cfg(feature = "alloc")]
pub use bake::{bake_ground, bake_mesh};
pub use bake::{bake_ground_into, bake_mesh_into, mesh_pieces};
pub use list::{Baked, DepthRows, DrawList, Finished};
pub use quads::{Quad, Quads};
pub use stamps::Stamps;
pub use types::{Counts, GroundVertex, NEAR_M, Style, Transform, Vertex, haze};
pub use viewport::Viewport;
