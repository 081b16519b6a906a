//! The floating-point unit's arithmetic, without its traps.

#![expect(clippy::cast_possible_truncation, reason = "as the hardware does")]

const SINGLE: usize = 16;
const DOUBLE: usize = 17;
const WORD: usize = 20;

pub struct Fpu {
    pub registers: [u64; 32],
    /// The last comparison's result.
    pub condition: bool,
}

impl Fpu {
    /// Carries out an operation on numbers of a format, and gives its cycles beyond the first.
    pub fn operate(
        &mut self,
        function: u32,
        format: usize,
        [first, second, result]: [usize; 3],
    ) -> Option<u8> {
        let [a, b] = [first, second].map(|index| self.registers[index]).map(|bits| match format {
            SINGLE => f32::from_bits(bits as u32).into(),
            DOUBLE => f64::from_bits(bits),
            WORD => (bits as i32).into(),
            _ => bits.cast_signed() as f64,
        });
        let single = |value: f64| u64::from((value as f32).to_bits());
        let same = |value: f64| if format == SINGLE { single(value) } else { value.to_bits() };
        let (product_cycles, quotient_cycles) = if format == SINGLE { (4, 28) } else { (7, 57) };
        let (bits, cycles) = match function {
            0 => (same(a + b), 2),
            1 => (same(a - b), 2),
            2 => (same(a * b), product_cycles),
            3 => (same(a / b), quotient_cycles),
            4 => (same(a.sqrt()), quotient_cycles),
            5 => (same(a.abs()), 0),
            6 => (self.registers[first], 0),
            7 => (same(-a), 0),
            9 | 13 => ((a as i64).cast_unsigned(), 4),
            32 => (single(a), 4),
            33 => (a.to_bits(), if format == SINGLE { 0 } else { 4 }),
            48.. => {
                let outcomes = [a.partial_cmp(&b).is_none(), a == b, a < b];
                self.condition = (0..3).any(|bit| outcomes[bit] && function >> bit & 1 != 0);
                return Some(0);
            }
            _ => return None,
        };
        self.registers[result] = bits;
        Some(cycles)
    }
}
