//! The instruction set: each mnemonic's bits, operands and hidden effects.

/// Where the 5-bit register fields start.
const RS: u32 = 21;
const RT: u32 = 16;
const RD: u32 = 11;
const VD: u32 = 6;
/// Where the element starts in a load, a store or a move, and in a computation.
const MOVED_ELEMENT: u32 = 7;
pub const COMPUTED_ELEMENT: u32 = 21;

/// How an operand is written and where its bits go.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Operand {
    ScalarIn(u32),
    ScalarOut(u32),
    VectorIn(u32),
    VectorOut(u32),
    /// `name`, `name[lane]`, `name[0q]`, `name[0h]` or `#constant`.
    Broadcast,
    /// The `name[lane]` that a reciprocal writes.
    LaneOut,
    /// `name[lane]`, or `name` for lane 0, which a load, a store or a move starts at.
    Moved {
        field: u32,
        access: Access,
    },
    Number(Number),
    /// `offset(base)`.
    Address(Number),
}

/// What an instruction does to a register.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Access {
    Read,
    Write,
    /// Writes some lanes and keeps the rest.
    Insert,
    /// The same for eight registers, from the one named.
    ReadEight,
    InsertEight,
}

/// How a number is encoded.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Number {
    Signed,
    Unsigned,
    /// Five bits at this position.
    Field(u32),
    /// Seven signed bits that count this many bytes each.
    Scaled(i64),
    Branch,
    Jump,
}

/// What an instruction does beyond its operands.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Kind {
    Arithmetic,
    Load,
    Store,
    /// Reads or writes a DMA or RDP register.
    Device,
    /// Moves between the scalar and the vector unit.
    Move,
    ReadFlags,
    WriteFlags,
    /// May go elsewhere, after the next instruction.
    Branch,
    /// The same, and writes `ra`.
    Call,
    Break,
    /// Any vector computation not below. Like them all, it overwrites the accumulator.
    Vector,
    /// Needs the accumulator as the vector instruction before left it.
    Accumulate,
    /// Leaves a carry for the next vector instruction.
    Carry,
    Compare,
    Merge,
    Divide,
}

impl Kind {
    pub fn is_vector(self) -> bool {
        use Kind::*;
        matches!(self, Vector | Accumulate | Carry | Compare | Merge | Divide)
    }

    pub fn has_delay_slot(self) -> bool {
        matches!(self, Self::Branch | Self::Call)
    }

    /// Whether the pipeline takes it for both a load and a store.
    pub fn crosses_units(self) -> bool {
        matches!(self, Self::Device | Self::Move | Self::ReadFlags | Self::WriteFlags)
    }
}

/// An instruction's fixed bits, kind and operands.
pub fn look_up(mnemonic: &str) -> Option<(u32, Kind, Vec<Operand>)> {
    // In each list, a name's position is its code.
    let code =
        |names: &'static str| (0..).zip(names.split(' ')).find(|(_, name)| *name == mnemonic);
    if !mnemonic.starts_with(char::is_alphabetic) {
        return None;
    }
    let functions = "vmulf vmulu - - vmudl vmudm vmudn vmudh vmacf vmacu - - vmadl vmadm vmadn vmadh \
        vadd vsub - vabs vaddc vsubc - - - - - - - vsar - - vlt veq vne vge - - - vmrg \
        vand vnand vor vnor vxor vnxor - - vrcp vrcpl vrcph vmov vrsq vrsql vrsqh";
    let primary = "- - j jal beq bne blez bgtz - addiu slti sltiu andi ori xori lui \
        - - - - - - - - - - - - - - - - lb lh - lw lbu lhu - - sb sh - sw";
    let special = "sll - srl sra sllv - srlv srav jr jalr - - - break - - \
        - - - - - - - - - - - - - - - - - addu - subu and or xor nor - - slt sltu";
    let found = |names, form: fn(u32) -> _| code(names).map(|(code, _)| form(code));
    found(functions, computation)
        .or_else(|| found(primary, immediate))
        .or_else(|| found(special, three_register))
        .or_else(|| found("lbv lsv llv ldv lqv - lpv luv - - - ltv", |code| transfer(code, true)))
        .or_else(|| found("sbv ssv slv sdv sqv - spv suv - - - stv", |code| transfer(code, false)))
        .or_else(|| other(mnemonic))
}

use Operand::*;

fn computation(function: u32) -> (u32, Kind, Vec<Operand>) {
    let three = vec![VectorOut(VD), VectorIn(RD), Broadcast];
    let (kind, operands) = match function {
        0x08..=0x0F => (Kind::Accumulate, three),
        0x14 | 0x15 => (Kind::Carry, three),
        0x1D => (Kind::Accumulate, vec![VectorOut(VD), Number(Number::Field(COMPUTED_ELEMENT))]),
        0x20..=0x23 => (Kind::Compare, three),
        0x27 => (Kind::Merge, three),
        0x33 => (Kind::Vector, vec![LaneOut, Broadcast]),
        0x30.. => (Kind::Divide, vec![LaneOut, Broadcast]),
        _ => (Kind::Vector, three),
    };
    (0x4A00_0000 | function, kind, operands)
}

fn immediate(code: u32) -> (u32, Kind, Vec<Operand>) {
    let (kind, operands) = match code {
        2 => (Kind::Branch, vec![Number(Number::Jump)]),
        3 => (Kind::Call, vec![Number(Number::Jump)]),
        4 | 5 => (Kind::Branch, vec![ScalarIn(RS), ScalarIn(RT), Number(Number::Branch)]),
        6 | 7 => (Kind::Branch, vec![ScalarIn(RS), Number(Number::Branch)]),
        8..=11 => (Kind::Arithmetic, vec![ScalarOut(RT), ScalarIn(RS), Number(Number::Signed)]),
        12..=14 => (Kind::Arithmetic, vec![ScalarOut(RT), ScalarIn(RS), Number(Number::Unsigned)]),
        15 => (Kind::Arithmetic, vec![ScalarOut(RT), Number(Number::Unsigned)]),
        ..0x28 => (Kind::Load, vec![ScalarOut(RT), Address(Number::Signed)]),
        _ => (Kind::Store, vec![ScalarIn(RT), Address(Number::Signed)]),
    };
    (code << 26, kind, operands)
}

fn three_register(function: u32) -> (u32, Kind, Vec<Operand>) {
    let arithmetic = |operands: [Operand; 3]| (function, Kind::Arithmetic, operands.to_vec());
    match function {
        0..=3 => arithmetic([ScalarOut(RD), ScalarIn(RT), Number(Number::Field(VD))]),
        4..=7 => arithmetic([ScalarOut(RD), ScalarIn(RT), ScalarIn(RS)]),
        8 => (function, Kind::Branch, vec![ScalarIn(RS)]),
        9 => (function | 31 << RD, Kind::Call, vec![ScalarIn(RS)]),
        13 => (function, Kind::Break, vec![]),
        _ => arithmetic([ScalarOut(RD), ScalarIn(RS), ScalarIn(RT)]),
    }
}

fn transfer(code: u32, is_load: bool) -> (u32, Kind, Vec<Operand>) {
    let (bytes, access) = match (code, is_load) {
        (..4, true) => (1 << code, Access::Insert),
        (..4, false) => (1 << code, Access::Read),
        (4, true) => (16, Access::Write),
        (4, false) => (16, Access::Read),
        (11, true) => (16, Access::InsertEight),
        (11, false) => (16, Access::ReadEight),
        (_, true) => (8, Access::Write),
        (_, false) => (8, Access::Read),
    };
    let (primary, kind) = if is_load { (0x32, Kind::Load) } else { (0x3A, Kind::Store) };
    let operands = vec![Moved { field: RT, access }, Address(Number::Scaled(bytes))];
    (primary << 26 | code << RD, kind, operands)
}

fn other(mnemonic: &str) -> Option<(u32, Kind, Vec<Operand>)> {
    let (control, target) = (Number(Number::Field(RD)), Number(Number::Branch));
    let lane = |access| Moved { field: RD, access };
    Some(match mnemonic {
        "bltz" => (0x0400_0000, Kind::Branch, vec![ScalarIn(RS), target]),
        "bgez" => (0x0401_0000, Kind::Branch, vec![ScalarIn(RS), target]),
        "mfc0" => (0x4000_0000, Kind::Device, vec![ScalarOut(RT), control]),
        "mtc0" => (0x4080_0000, Kind::Device, vec![ScalarIn(RT), control]),
        "mfc2" => (0x4800_0000, Kind::Move, vec![ScalarOut(RT), lane(Access::Read)]),
        "mtc2" => (0x4880_0000, Kind::Move, vec![ScalarIn(RT), lane(Access::Insert)]),
        "cfc2" => (0x4840_0000, Kind::ReadFlags, vec![ScalarOut(RT), control]),
        "ctc2" => (0x48C0_0000, Kind::WriteFlags, vec![ScalarIn(RT), control]),
        // Other instructions with `zero` for an operand.
        "beqz" => (0x1000_0000, Kind::Branch, vec![ScalarIn(RS), target]),
        "bnez" => (0x1400_0000, Kind::Branch, vec![ScalarIn(RS), target]),
        "li" => (0x2400_0000, Kind::Arithmetic, vec![ScalarOut(RT), Number(Number::Signed)]),
        "move" => (0x0000_0025, Kind::Arithmetic, vec![ScalarOut(RD), ScalarIn(RS)]),
        _ => return None,
    })
}

/// The bits that start a load, a store or a move at `lane`.
pub fn moved_lane(lane: u32) -> u32 {
    (2 * lane) << MOVED_ELEMENT
}

/// The fields of the operands that have no position of their own.
pub const BASE_FIELD: u32 = RS;
pub const BROADCAST_FIELD: u32 = RT;
pub const LANE_OUT_FIELD: u32 = VD;
pub const LANE_OUT_LANE: u32 = RD;
