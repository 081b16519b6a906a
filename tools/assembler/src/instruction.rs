//! A parsed instruction, and its encoding.

use crate::MEMORY_BYTES;
use crate::expression::{Symbols, evaluate, fit};
use crate::opcodes::{Kind, Number};
use crate::source::Line;

/// A register or a temporary: 0 to 31 are scalar registers, and 32 to 63 vector registers.
pub type Value = usize;

pub const RETURN_ADDRESS: Value = 31;
pub const FIRST_VECTOR: Value = 32;
pub const FIRST_TEMPORARY: Value = 64;

#[derive(Clone, Debug)]
pub struct Instruction<'a> {
    pub line: &'a Line,
    pub kind: Kind,
    /// All but the registers and the number.
    pub bits: u32,
    /// Each register operand and the position of its field.
    pub fields: Vec<(Value, u32)>,
    pub reads: Vec<Value>,
    pub writes: Vec<Value>,
    /// Evaluated once labels have addresses.
    pub number: Option<(Number, &'a str)>,
}

impl<'a> Instruction<'a> {
    /// An instruction with no operands yet.
    pub fn new(line: &'a Line, kind: Kind, bits: u32) -> Self {
        let (fields, reads, writes) = Default::default();
        Self { line, kind, bits, fields, reads, writes, number: None }
    }

    /// The word at `address`. Temporaries must have been given registers.
    pub fn encode(&self, address: usize, symbols: &Symbols) -> Result<u32, String> {
        let mut word = self.bits;
        for &(register, field) in &self.fields {
            word |= fit(register as i64 % 32, 0..32)? << field;
        }
        let Some((number, text)) = self.number else { return Ok(word) };
        let value = evaluate(text, symbols)?;
        let memory = MEMORY_BYTES as i64;
        let bits = match number {
            Number::Signed => fit(value, -0x8000..0x8000)? & 0xFFFF,
            Number::Unsigned => fit(value, 0..0x1_0000)?,
            Number::Field(position) => fit(value, 0..32)? << position,
            Number::Branch => fit((value - address as i64) / 4 - 1, -0x400..0x400)? & 0xFFFF,
            Number::Jump => fit(value, 0..memory)? / 4,
            Number::Scaled(bytes) if value % bytes != 0 => {
                return Err(format!("the offset {value} is not a multiple of {bytes}"));
            }
            Number::Scaled(bytes) => {
                // Addresses wrap, so a small negative offset reaches the top of the memory.
                let offset = if value >= memory / 2 { value - memory } else { value };
                fit(offset / bytes, -64..64)
                    .map_err(|_| format!("the offset {value} is out of reach: use a nearer base"))?
                    & 0x7F
            }
        };
        Ok(word | bits)
    }
}
