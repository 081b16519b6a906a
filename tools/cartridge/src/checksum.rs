//! The header checksum of the CIC-6102 boot chip.
//!
//! The open boot code ignores it, but older flashcart menus warn when it is wrong.

use std::ops::Range;

/// The bytes of the ROM that are summed.
pub const COVERED: Range<usize> = 0x1000..0x10_1000;
const SEED: u32 = 0xF8CA_4DDC;

/// The eight bytes for offset 0x10 of the header.
pub fn cic_6102(covered: &[u8]) -> [u8; 8] {
    let [mut sum, mut carries, mut parity, mut rotated_sum, mut mixed, mut total] = [SEED; 6];
    for &bytes in covered.as_chunks().0 {
        let word = u32::from_be_bytes(bytes);
        let rotated = word.rotate_left(word % 32);
        let carry;
        (sum, carry) = sum.overflowing_add(word);
        carries = carries.wrapping_add(carry.into());
        parity ^= word;
        rotated_sum = rotated_sum.wrapping_add(rotated);
        mixed ^= if mixed > word { rotated } else { sum ^ word };
        total = total.wrapping_add(rotated_sum ^ word);
    }
    (u64::from(sum ^ carries ^ parity) << 32 | u64::from(rotated_sum ^ mixed ^ total)).to_be_bytes()
}

#[cfg(test)]
mod tests {
    use super::*;

    /// The expected value is what libdragon's `chksum64` writes for the same bytes.
    #[test]
    fn agrees_with_libdragons_tool() {
        let words = (0..0x4_0000_u32).map(|index| index.wrapping_mul(0x9E37_79B1));
        let covered: Vec<u8> = words.flat_map(u32::to_be_bytes).collect();
        assert_eq!(u64::from_be_bytes(cic_6102(&covered)), 0x669E_4DDD_F55C_2808);
    }
}
