//! This crate is an assembler for the RSP, the Nintendo 64's vector coprocessor. You write
//! instructions in the order that is easiest to read, with names for temporary values and no delay
//! slots. The assembler allocates the registers and reorders the instructions for the pipeline.
//!
//! ```
//! let source = "lw count, 0(zero) \n addiu count, count, 1 \n sw count, 0(zero) \n break";
//! let program = updraft_assembler::assemble("count.rsp", &[], |_| Some(source.into()))?;
//! assert_eq!(program.code.len(), 4);
//! # Ok::<(), updraft_assembler::Error>(())
//! ```
//!
//! [`assemble`] returns a [`Program`], which includes a listing of the final order.
//! `docs/rust/microcode.md` describes the language.

#![forbid(unsafe_code)]

mod allocate;
mod dependencies;
mod expression;
mod instruction;
mod link;
mod opcodes;
mod parse;
mod pipeline;
mod recompiler;
mod schedule;
mod source;

use expression::{Symbols, evaluate};
pub use source::Error;

/// The size of each of the RSP's two memories.
const MEMORY_BYTES: usize = 4096;

/// An assembled program.
#[derive(Debug)]
pub struct Program {
    /// The instruction memory, from address 0, with the first overlay in it.
    pub code: Vec<u32>,
    /// Every overlay, for the program to read from RAM. Each is a multiple of 8 bytes.
    pub overlays: Vec<u32>,
    /// The data memory, from address 0.
    pub data: Vec<u32>,
    /// Every instruction in its final order, with its address, its cycle and its source line.
    pub listing: String,
}

/// Assembles the file `name` with `constants` defined. `read` gives a file's text by its name.
pub fn assemble(
    name: &str,
    constants: &[(&str, i64)],
    read: impl Fn(&str) -> Option<String>,
) -> Result<Program, Error> {
    let lines = source::expand(name, &read)?;
    let symbols = constants.iter().map(|&(name, value)| (name.to_owned(), value)).collect();
    let parse::Parsed { regions, overlays, data, mut symbols } = parse::parse(&lines, symbols)?;
    let sections = link::place(&regions, &overlays, &mut symbols)?;

    let mut program = Program {
        code: Vec::new(),
        overlays: Vec::new(),
        data: encode_data(&data, &symbols)?,
        listing: String::new(),
    };
    for section in &sections {
        let words = section.encode(&symbols, &mut program.listing)?;
        if section.overlay.is_some() {
            program.overlays.extend(&words);
        }
        if section.overlay.is_none_or(|index| index == 0) {
            program.code.resize(section.address / 4, 0);
            program.code.extend(words);
        }
    }
    Ok(program)
}

fn encode_data(data: &[parse::Datum], symbols: &Symbols) -> Result<Vec<u32>, Error> {
    let end = data.iter().map(|datum| datum.address + datum.bytes).max().unwrap_or(0);
    let mut bytes = vec![0; end.next_multiple_of(4)];
    for datum in data {
        let bits = 8 * datum.bytes;
        let value = evaluate(&datum.value, symbols)
            .and_then(|value| expression::fit(value, -1 << (bits - 1)..1 << bits))
            .map_err(|cause| datum.line.error(cause))?;
        bytes[datum.address..][..datum.bytes]
            .copy_from_slice(&value.to_be_bytes()[4 - datum.bytes..]);
    }
    Ok(bytes.as_chunks().0.iter().map(|&word| u32::from_be_bytes(word)).collect())
}
