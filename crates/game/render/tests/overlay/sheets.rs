//! The baked art, and which of its sheets a frame has fetched.

use std::collections::BTreeMap;
use std::sync::LazyLock;

use updraft_baker::overlay::{Baked, bake};
use updraft_canvas::Art;
use updraft_pack::Shelf;

use crate::viewer::ROOT;

/// Where the sheets are said to be in the pack.
const SHEETS_OFFSET: u32 = 0x1000;

pub static BAKED: LazyLock<Baked> =
    LazyLock::new(|| bake(format!("{ROOT}/assets").as_ref()).unwrap());

pub fn art() -> Art<'static> {
    Art::parse(&BAKED.resident, SHEETS_OFFSET).unwrap()
}

/// A shelf that only notes, for each address, the offset of the sheet that was put there.
#[derive(Default)]
pub struct Receipts(BTreeMap<u64, u32>);

impl Receipts {
    pub fn sheet_offset_at(&self, address: u64) -> u32 {
        *self.0.get(&address).expect("the RDP loads a sheet that was not fetched")
    }
}

impl Shelf for Receipts {
    fn address(&self) -> u32 {
        0
    }

    fn bytes(&self) -> usize {
        updraft_pack::STOCK_BYTES
    }

    fn fetch(&mut self, from_offset: u32, to_offset: u32, bytes: u32) {
        let offset = from_offset - SHEETS_OFFSET;
        assert!((offset + bytes) as usize <= BAKED.sheets.len());
        self.0.insert(to_offset.into(), offset);
    }
}
