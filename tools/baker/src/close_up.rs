//! Lays out an entry that stays in the cartridge, and is fetched a part at a time.

use updraft_geometry::mesh_pieces;
use updraft_pack::{PIECE_BYTES, Pieces, Span};

use crate::blob::Blob;

/// An entry under construction.
pub struct CloseUp {
    pub blob: Blob<()>,
    /// The table that its meshes' [`Pieces`] count in, which is kept in RAM.
    pub pieces: Vec<Span>,
}

impl CloseUp {
    pub fn new() -> Self {
        Self { blob: Blob::new(), pieces: Vec::new() }
    }

    pub fn add_mesh(&mut self, baked: &[u8]) -> Pieces {
        let first = self.pieces.len();
        self.pieces.extend(mesh_pieces(baked, PIECE_BYTES).map(|piece| self.blob.add(piece)));
        let short =
            |count| u16::try_from(count).expect("that many would not fit a cartridge").into();
        Pieces { first: short(first), count: short(self.pieces.len() - first) }
    }
}
