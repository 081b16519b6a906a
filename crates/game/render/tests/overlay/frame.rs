//! What a list of overlay commands would draw and cost, with its syncs checked on the way.

use std::ops::Range;

use updraft_canvas::art::CHARACTERS;
use updraft_canvas::{Art, Face};
use updraft_geometry::{DrawList, reference};
use updraft_pack::{Stock, Supply};
use updraft_rdp_model::{Assumptions, SET_UP, Work};

use crate::overlap::Pieces;
use crate::sheets::{Receipts, art};

/// Far less than a frame's list has to spare.
const LIST_WORDS: usize = 1536;

/// Columns and rows of the screen.
#[derive(Clone, Debug)]
pub struct Area(pub Range<i32>, pub Range<i32>);

impl Area {
    /// The columns and the rows that two areas share.
    pub fn overlap(&self, other: &Self) -> [i32; 2] {
        let shared =
            |a: &Range<i32>, b: &Range<i32>| (a.end.min(b.end) - a.start.max(b.start)).max(0);
        [shared(&self.0, &other.0), shared(&self.1, &other.1)]
    }

    pub fn holds(&self, other: &Self) -> bool {
        self.overlap(other) == other.overlap(other)
    }
}

#[derive(Default)]
pub struct Frame {
    pub rectangles: Vec<Area>,
    pub glyphs: Vec<(Face, Area)>,
    /// The largest opaque rectangle.
    pub card: Option<Area>,
    pub triangles: usize,
    /// Only if they were asked for, since they are slow to find.
    pub pieces: Option<Pieces>,
    /// By the model of `updraft_rdp_model`.
    pub rdp_ms: f64,
    /// The sheets that it draws with, all of which it had to fetch.
    pub fetched_bytes: u32,
}

impl Frame {
    pub fn of(draw: impl FnOnce(&mut DrawList, &Supply)) -> Self {
        Self::default().drawn(draw)
    }

    /// The same, with its [`Frame::pieces`].
    pub fn in_pieces(draw: impl FnOnce(&mut DrawList, &Supply)) -> Self {
        Self { pieces: Some(Pieces::default()), ..Self::default() }.drawn(draw)
    }

    fn drawn(self, draw: impl FnOnce(&mut DrawList, &Supply)) -> Self {
        let (mut words, mut output) = (vec![0; LIST_WORDS], vec![0; 2 * LIST_WORDS]);
        let mut list = DrawList::new(&mut words);
        let mut receipts = Receipts::default();
        let fetched = Stock::default().frame(&mut receipts, |supply| draw(&mut list, supply));
        assert!(!fetched.is_out_of_room);
        assert!(list.finish().complete, "the list overflowed");
        let counts = reference::run(&words, &[], &mut output);
        Self { fetched_bytes: fetched.bytes, ..self }.decode(
            &art(),
            &receipts,
            &output[..counts.words as usize],
        )
    }

    fn decode(self, art: &Art, receipts: &Receipts, mut commands: &[u64]) -> Self {
        let rdp_ms = Work::of(&[&SET_UP, commands].concat()).ms(Assumptions::default());
        let (mut frame, mut sheet_offset) = (Self { rdp_ms, ..self }, 0);
        // Whatever came before may still be using all three.
        let (mut pipe_busy, mut tile_busy, mut texels_busy) = (true, true, true);
        let (mut is_blended, mut face) = (false, None);
        while let Some(&word) = commands.first() {
            let field = |shift: u32| i32::try_from(word >> shift & 0xFFF).unwrap();
            let code = word >> 56 & 0x3F;
            let mut length = 1;
            match code {
                0x26 => texels_busy = false,
                0x27 => pipe_busy = false,
                0x28 => tile_busy = false,
                0x2F | 0x3A | 0x3B | 0x3C => {
                    assert!(!pipe_busy, "no Sync Pipe before {word:016x}");
                    is_blended = if code == 0x2F { word & 1 << 6 != 0 } else { is_blended };
                }
                0x32 | 0x35 => assert!(!tile_busy, "no Sync Tile before {word:016x}"),
                0x3D => {
                    sheet_offset = receipts.sheet_offset_at(word & 0xFF_FFFF);
                    face = face_at(art, sheet_offset);
                }
                0x33 => assert!(!texels_busy, "no Sync Load before {word:016x}"),
                // Half of a turned icon.
                0x0E => {
                    (length, frame.triangles) = (20, frame.triangles + 1);
                    if let Some(pieces) = &mut frame.pieces {
                        pieces.add_triangle(art, sheet_offset, commands);
                    }
                }
                0x24 | 0x36 => {
                    let area = Area(field(12) / 4..field(44) / 4, field(0) / 4..field(32) / 4);
                    length += usize::from(code == 0x24);
                    match &mut frame.pieces {
                        Some(it) if code == 0x24 => {
                            it.add_rectangle(art, sheet_offset, &area, commands[1])
                        }
                        Some(it) => it.add_plate(&area),
                        None => {}
                    }
                    frame.note(area, face.filter(|_| code == 0x24), is_blended);
                }
                _ => panic!("unexpected command {word:016x}"),
            }
            pipe_busy |= matches!(code, 0x0E | 0x24 | 0x36);
            tile_busy |= matches!(code, 0x0E | 0x24);
            texels_busy |= matches!(code, 0x0E | 0x24);
            commands = &commands[length..];
        }
        frame
    }

    /// The top of the briefing's text, which is on the widest card.
    pub fn text_card_top(&self) -> i32 {
        self.rectangles
            .iter()
            .filter(|area| area.0.len() >= 200)
            .map(|area| area.1.start)
            .min()
            .unwrap()
    }

    fn note(&mut self, area: Area, face: Option<Face>, is_blended: bool) {
        self.glyphs.extend(face.map(|face| (face, area.clone())));
        if !is_blended && self.card.as_ref().is_none_or(|card| card.1.len() < area.1.len()) {
            self.card = Some(area.clone());
        }
        self.rectangles.push(area);
    }
}

/// The face that has a sheet at an offset.
fn face_at(art: &Art, offset: u32) -> Option<Face> {
    let is_there =
        |face, character| art.sheet(art.glyph(face, character).sheet).texels.offset.get() == offset;
    [Face::Text, Face::Large]
        .into_iter()
        .find(|&face| CHARACTERS.into_iter().any(|it| is_there(face, it)))
}
