//! Turns lines into data and into regions of instructions.

use std::collections::HashMap;

use crate::MEMORY_BYTES;
use crate::expression::{Symbols, define, evaluate, fit, is_name};
use crate::instruction::{FIRST_TEMPORARY, FIRST_VECTOR, Instruction, RETURN_ADDRESS, Value};
use crate::opcodes::{self, Access, Kind, Operand};
use crate::source::{Error, Line, operands};

/// Code that is entered only at its start: from a label or a call to the next of either.
#[derive(Default)]
pub struct Region<'a> {
    pub label: Option<(&'a Line, &'a str)>,
    /// Its index in [`Parsed::overlays`], unless it is always loaded.
    pub overlay: Option<usize>,
    pub instructions: Vec<Instruction<'a>>,
    /// For each temporary, whether it is a vector.
    pub temporaries: Vec<bool>,
    /// Registers that temporaries may use between the region's last read of what they held and
    /// its first write to them.
    pub free: Vec<Value>,
}

/// A number in the data memory.
pub struct Datum<'a> {
    pub line: &'a Line,
    pub address: usize,
    pub bytes: usize,
    pub value: String,
}

#[derive(Default)]
pub struct Parsed<'a> {
    pub regions: Vec<Region<'a>>,
    /// Each overlay's name.
    pub overlays: Vec<(&'a Line, &'a str)>,
    pub data: Vec<Datum<'a>>,
    pub symbols: Symbols,
}

pub fn parse(lines: &[Line], symbols: Symbols) -> Result<Parsed<'_>, Error> {
    let mut parser = Parser {
        parsed: Parsed { symbols, ..Parsed::default() },
        registers: [("zero", 0), ("ra", RETURN_ADDRESS)].into(),
        ..Parser::default()
    };
    for line in lines {
        parser.statement(line).map_err(|cause| line.error(cause))?;
    }
    parser.end_region();
    let Parser { mut parsed, registers, .. } = parser;
    let unnamed =
        (0..FIRST_TEMPORARY).filter(|value| !registers.values().any(|named| named == value));
    parsed.regions.iter_mut().for_each(|region| region.free.extend(unnamed.clone()));
    Ok(parsed)
}

#[derive(Default)]
struct Parser<'a> {
    parsed: Parsed<'a>,
    region: Region<'a>,
    registers: HashMap<&'a str, Value>,
    /// The newest temporary of each name in this region.
    temporaries: HashMap<&'a str, Value>,
    in_data: bool,
    data_address: usize,
    /// The vector registers that hold `#` constants, each with its address.
    pool: Vec<(Value, usize)>,
    constants: Vec<u32>,
}

impl<'a> Parser<'a> {
    fn statement(&mut self, line: &'a Line) -> Result<(), String> {
        let (word, rest) = line.split();
        let assignment = || rest.split_once('=').ok_or(format!("write `{word} NAME = VALUE`"));
        match word {
            ".const" => {
                let value = evaluate(assignment()?.1, &self.parsed.symbols)?;
                define(&mut self.parsed.symbols, assignment()?.0.trim(), value)?;
            }
            ".alias" => {
                let (name, other) = assignment()?;
                let register = self.registers.get(other.trim()).ok_or("no such register")?;
                self.name(name.trim(), *register)?;
            }
            ".scalar" => {
                let is_unnamed =
                    |value: &Value| !self.registers.values().any(|named| named == value);
                let value =
                    (0..FIRST_VECTOR).find(is_unnamed).ok_or("no scalar register is left")?;
                self.name(rest, value)?;
            }
            ".vector" => {
                let number = self.number(assignment()?.1, 32)?;
                self.name(assignment()?.0.trim(), FIRST_VECTOR + number)?;
            }
            ".lend" => {
                let first = self.named_vector(rest)?;
                self.region.free.extend(first..FIRST_TEMPORARY.min(first + 8));
            }
            ".data" => self.in_data = true,
            ".code" => self.begin_code(None),
            ".overlay" => {
                self.begin_code(Some(self.parsed.overlays.len()));
                self.parsed.overlays.push((line, rest));
            }
            ".at" => {
                let address = self.number(rest, MEMORY_BYTES)?;
                let bytes = address.checked_sub(self.data_address);
                self.reserve(
                    bytes.ok_or(format!("data already reaches {:#x}", self.data_address))?,
                )?;
            }
            ".space" => _ = self.reserve(self.number(rest, MEMORY_BYTES)?)?,
            ".pool" => {
                let entry = (self.named_vector(rest)?, self.reserve(16)?);
                self.pool.push(entry);
            }
            ".byte" | ".half" => {
                let bytes = if word == ".byte" { 1 } else { 2 };
                for value in operands(rest) {
                    let address = self.reserve(bytes)?;
                    self.parsed.data.push(Datum { line, address, bytes, value: value.into() });
                }
            }
            _ => match line.text.strip_suffix(':') {
                Some(label) if self.in_data => {
                    define(&mut self.parsed.symbols, label, self.data_address as i64)?;
                }
                Some(label) => {
                    self.end_region();
                    self.region.label = Some((line, label));
                }
                None => self.instruction(line)?,
            },
        }
        Ok(())
    }

    fn begin_code(&mut self, overlay: Option<usize>) {
        self.in_data = false;
        if overlay != self.region.overlay {
            self.end_region();
            self.region.overlay = overlay;
        }
    }

    fn end_region(&mut self) {
        let next = Region { overlay: self.region.overlay, ..Region::default() };
        self.parsed.regions.push(std::mem::replace(&mut self.region, next));
        self.temporaries.clear();
    }

    fn number(&self, text: &str, limit: usize) -> Result<usize, String> {
        Ok(fit(evaluate(text, &self.parsed.symbols)?, 0..limit as i64)? as usize)
    }

    fn lane(&self, text: &str, lanes: i64) -> Result<u32, String> {
        fit(evaluate(text, &self.parsed.symbols)?, 0..lanes)
    }

    fn name(&mut self, name: &'a str, register: Value) -> Result<(), String> {
        if !is_name(name) || self.registers.insert(name, register).is_some() {
            return Err(format!("`{name}` is not a new name"));
        }
        Ok(())
    }

    fn named_vector(&self, name: &str) -> Result<Value, String> {
        let vector = self.registers.get(name).copied().filter(|&value| value >= FIRST_VECTOR);
        vector.ok_or(format!("`{name}` is not a named vector register"))
    }

    /// Takes the next bytes of data memory, and gives their address.
    fn reserve(&mut self, bytes: usize) -> Result<usize, String> {
        self.data_address += bytes;
        if self.data_address > MEMORY_BYTES {
            return Err(format!("the data is {} bytes too long", self.data_address - MEMORY_BYTES));
        }
        Ok(self.data_address - bytes)
    }

    fn instruction(&mut self, line: &'a Line) -> Result<(), String> {
        let (mnemonic, rest) = line.split();
        let (bits, kind, forms) = opcodes::look_up(mnemonic)
            .ok_or(format!("`{mnemonic}` is not an instruction, a directive or a macro"))?;
        let texts = operands(rest);
        if texts.len() != forms.len() {
            return Err(format!("`{mnemonic}` takes {} operands", forms.len()));
        }
        let mut instruction = Instruction::new(line, kind, bits);
        // The result comes first, and may reuse the name of a source.
        for (&form, text) in forms.iter().zip(texts).rev() {
            self.operand(&mut instruction, form, text)?;
        }
        if kind == Kind::Call {
            instruction.writes.push(RETURN_ADDRESS);
        }
        self.region.instructions.push(instruction);
        if kind == Kind::Call {
            self.end_region();
        }
        Ok(())
    }

    fn operand(
        &mut self,
        to: &mut Instruction<'a>,
        form: Operand,
        text: &'a str,
    ) -> Result<(), String> {
        let (name, lane) = match text.strip_suffix(']').and_then(|text| text.split_once('[')) {
            Some((name, lane)) => (name, Some(lane)),
            None => (text, None),
        };
        match form {
            Operand::ScalarIn(field) => self.register(to, text, false, Access::Read, field),
            Operand::ScalarOut(field) => self.register(to, text, false, Access::Write, field),
            Operand::VectorIn(field) => self.register(to, text, true, Access::Read, field),
            Operand::VectorOut(field) => self.register(to, text, true, Access::Write, field),
            Operand::Broadcast if text.starts_with('#') => self.constant(to, &text[1..]),
            Operand::Broadcast => {
                let element = match lane {
                    None => 0,
                    Some(lane) if lane.ends_with('q') => {
                        2 + self.lane(&lane[..lane.len() - 1], 2)?
                    }
                    Some(lane) if lane.ends_with('h') => {
                        4 + self.lane(&lane[..lane.len() - 1], 4)?
                    }
                    Some(lane) => 8 + self.lane(lane, 8)?,
                };
                to.bits |= element << opcodes::COMPUTED_ELEMENT;
                self.register(to, name, true, Access::Read, opcodes::BROADCAST_FIELD)
            }
            Operand::LaneOut => {
                let lane = self.lane(lane.ok_or("the result needs a lane: `name[0]`")?, 8)?;
                to.bits |= lane << opcodes::LANE_OUT_LANE;
                self.register(to, name, true, Access::Insert, opcodes::LANE_OUT_FIELD)
            }
            Operand::Moved { field, access } => {
                let lane = self.lane(lane.unwrap_or("0"), 8)?;
                if lane != 0 && access == Access::Write {
                    return Err("this loads a whole register: leave out the lane".into());
                }
                to.bits |= opcodes::moved_lane(lane);
                self.register(to, name, true, access, field)
            }
            Operand::Number(number) => {
                to.number = Some((number, text));
                Ok(())
            }
            Operand::Address(number) => {
                let parts = text.strip_suffix(')').and_then(|text| text.rsplit_once('('));
                let (offset, base) = parts.ok_or("write an address as `offset(base)`")?;
                to.number = Some((number, offset));
                self.register(to, base, false, Access::Read, opcodes::BASE_FIELD)
            }
        }
    }

    /// Finds or adds a lane of the pool that holds the constant.
    fn constant(&mut self, to: &mut Instruction<'a>, text: &str) -> Result<(), String> {
        let value = fit(evaluate(text, &self.parsed.symbols)?, -0x8000..0x1_0000)? & 0xFFFF;
        let known = self.constants.iter().position(|&known| known == value);
        let index = known.unwrap_or(self.constants.len());
        let &(register, start) = self.pool.get(index / 8).ok_or("no room: add a `.pool`")?;
        if known.is_none() {
            self.constants.push(value);
            let (address, value) = (start + index % 8 * 2, value.to_string());
            self.parsed.data.push(Datum { line: to.line, address, bytes: 2, value });
        }
        to.bits |= fit(8 + index as i64 % 8, 8..16)? << opcodes::COMPUTED_ELEMENT;
        to.fields.push((register, opcodes::BROADCAST_FIELD));
        to.reads.push(register);
        Ok(())
    }

    fn register(
        &mut self,
        to: &mut Instruction<'a>,
        name: &'a str,
        is_vector: bool,
        access: Access,
        field: u32,
    ) -> Result<(), String> {
        let temporary = self.temporaries.get(name).filter(|_| access != Access::Write);
        let value = match (self.registers.get(name).or(temporary), access) {
            (Some(&value), _) => value,
            (None, _) if !is_name(name) => {
                return Err(format!("`{name}` is not a register's name"));
            }
            (None, Access::Write | Access::Insert) => {
                let value = FIRST_TEMPORARY + self.region.temporaries.len();
                self.region.temporaries.push(is_vector);
                self.temporaries.insert(name, value);
                value
            }
            (None, _) => {
                return Err(format!(
                    "`{name}` is not declared, nor written since the last label or call"
                ));
            }
        };
        if self.region.is_vector(value) != is_vector {
            return Err(format!(
                "`{name}` is not a {}",
                if is_vector { "vector" } else { "scalar" }
            ));
        }
        to.fields.push((value, field));
        match access {
            Access::Read => to.reads.push(value),
            Access::Write | Access::Insert => to.writes.push(value),
            _ if value >= FIRST_TEMPORARY || value % 8 != 0 => {
                return Err(
                    "a transpose needs a named register whose number is a multiple of 8".into()
                );
            }
            Access::ReadEight => to.reads.extend(value..value + 8),
            Access::InsertEight => to.writes.extend(value..value + 8),
        }
        Ok(())
    }
}

impl Region<'_> {
    pub fn is_vector(&self, value: Value) -> bool {
        match value.checked_sub(FIRST_TEMPORARY) {
            Some(temporary) => self.temporaries[temporary],
            None => value >= FIRST_VECTOR,
        }
    }
}
