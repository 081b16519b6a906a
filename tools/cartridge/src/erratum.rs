//! The VR4300's multiply erratum.
//!
//! On early boards, a multiply can be wrong if it runs straight after a float multiply of zero,
//! infinity or NaN. ares does not show it, and LLVM's `-mfix4300` misses some cases.

/// Why a float multiply is unsafe where it stands.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
pub enum Hazard {
    /// The next instruction is a float or integer multiply.
    #[error("another multiply follows it")]
    BeforeMultiply,
    /// The next instruction to run is a branch's target, which may be anything.
    #[error("it is in a delay slot")]
    InDelaySlot,
}

const SPECIAL: u32 = 0;
const REGIMM: u32 = 1;
const COP1: u32 = 0x11;

/// The index of each unsafe float multiply in `code`.
pub fn hazards(code: &[u32]) -> impl Iterator<Item = (usize, Hazard)> {
    (0..code.len()).filter(|&index| is_float_multiply(code[index])).filter_map(|index| {
        if index > 0 && has_delay_slot(code[index - 1]) {
            return Some((index, Hazard::InDelaySlot));
        }
        let next = *code.get(index + 1)?;
        (is_float_multiply(next) || is_integer_multiply(next))
            .then_some((index, Hazard::BeforeMultiply))
    })
}

/// The opcode, the `rs` or format field, and the function.
fn fields(instruction: u32) -> (u32, u32, u32) {
    (instruction >> 26, instruction >> 21 & 0x1F, instruction & 0x3F)
}

/// `mul.s` and `mul.d`.
fn is_float_multiply(instruction: u32) -> bool {
    matches!(fields(instruction), (COP1, 0x10 | 0x11, 2))
}

/// `mult`, `multu`, `dmult` and `dmultu`.
fn is_integer_multiply(instruction: u32) -> bool {
    matches!(fields(instruction), (SPECIAL, _, 0x18 | 0x19 | 0x1C | 0x1D))
}

/// Branches and jumps.
pub fn has_delay_slot(instruction: u32) -> bool {
    match fields(instruction) {
        // jr and jalr.
        (SPECIAL, _, function) => matches!(function, 8 | 9),
        // bltz, bgez and their linking and likely forms; the rest are traps.
        (REGIMM, ..) => matches!(instruction >> 16 & 0x1F, 0..=3 | 0x10..=0x13),
        // j, jal, beq, bne, blez, bgtz, and the likely forms.
        (2..=7 | 0x14..=0x17, ..) => true,
        // bc1f, bc1t and the likely forms.
        (COP1, 8, _) => true,
        _ => false,
    }
}

#[cfg(test)]
pub mod tests {
    use super::*;

    pub const NOP: u32 = 0;
    pub const MUL_S: u32 = 0x4602_0802;
    pub const MULT: u32 = 0x0085_0018;
    const MUL_D: u32 = 0x4622_0802;
    const ADD_S: u32 = 0x4602_0800;
    const DMULTU: u32 = 0x0085_001D;

    fn found(code: &[u32]) -> Vec<(usize, Hazard)> {
        hazards(code).collect()
    }

    #[test]
    fn any_multiply_after_a_float_multiply_is_found() {
        for first in [MUL_S, MUL_D] {
            for second in [MUL_S, MUL_D, MULT, DMULTU] {
                assert_eq!(found(&[NOP, first, second]), [(1, Hazard::BeforeMultiply)]);
            }
        }
    }

    #[test]
    fn a_float_multiply_in_any_delay_slot_is_found() {
        let (jr, jalr, jal, beq) = (0x03E0_0008, 0x0320_F809, 0x0C00_0100, 0x1085_0004);
        let (bnel, bgezal, bc1t) = (0x5485_0004, 0x0491_0004, 0x4501_0004);
        for branch in [jr, jalr, jal, beq, bnel, bgezal, bc1t] {
            assert_eq!(found(&[branch, MUL_S, NOP]), [(1, Hazard::InDelaySlot)], "{branch:08x}");
        }
    }

    #[test]
    fn separated_multiplies_pass() {
        let teqi = 0x048C_0000;
        assert_eq!(found(&[MUL_S, NOP, MULT, MUL_S, ADD_S, MUL_D, teqi, MUL_S]), []);
    }
}
