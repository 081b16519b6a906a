//! Numbers of up to 8 bits, packed end to end from the lowest bit of each byte.

/// Reads numbers in turn. Beyond its bytes it reads zeros.
pub(crate) struct Reader<'a> {
    pub bytes: &'a [u8],
    pub next_bit: usize,
}

impl Reader<'_> {
    #[inline(never)]
    pub fn number(&mut self, bits: usize) -> u8 {
        let byte = |ahead| self.bytes.get(self.next_bit / 8 + ahead).copied().unwrap_or(0);
        let window = u16::from_le_bytes([byte(0), byte(1)]) >> (self.next_bit % 8);
        self.next_bit += bits;
        (window & ((1 << bits) - 1)).to_le_bytes()[0]
    }

    pub fn flag(&mut self) -> bool {
        self.number(1) == 1
    }

    /// What [`Writer::optional`] wrote.
    pub fn optional(&mut self, bits: usize) -> u8 {
        if self.flag() { self.number(bits) } else { 0 }
    }
}

/// Writes numbers in turn, and leaves the bits around them alone.
pub(crate) struct Writer<'a> {
    pub bytes: &'a mut [u8],
    pub next_bit: usize,
}

impl Writer<'_> {
    /// Writes the lowest `bits` of `number`.
    #[inline(never)]
    pub fn number(&mut self, mut number: u8, bits: usize) {
        for _ in 0..bits {
            let (byte, shift) = (&mut self.bytes[self.next_bit / 8], self.next_bit % 8);
            *byte = *byte & !(1 << shift) | (number & 1) << shift;
            (number, self.next_bit) = (number >> 1, self.next_bit + 1);
        }
    }

    pub fn flag(&mut self, flag: bool) {
        self.number(flag.into(), 1);
    }

    /// A flag, and then the number unless it is 0.
    pub fn optional(&mut self, number: u8, bits: usize) {
        self.flag(number != 0);
        self.number(number, if number == 0 { 0 } else { bits });
    }
}
