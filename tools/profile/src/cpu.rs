//! An interpreter of as much of the CPU as a frame uses. It takes no interrupts.

#![expect(clippy::cast_possible_truncation, reason = "instructions work on parts of registers")]

use miette::{Result, bail, ensure, miette};

use crate::cache::Caches;
use crate::fpu::Fpu;
use crate::memory::Memory;

/// `updraft_console::emulator::dump_state` sends the registers, Count, and then all of RAM.
const STATE_BYTES: usize = 65 * 8;
const RAM_BYTES: usize = 4 << 20;
/// The instruction with which the ROM dumps. The next one marks the end of the frame's work.
const DUMP: u32 = 0x4284_8027;
/// Several times the longest frame.
const MOST_STEPS: usize = 4_000_000;
const COUNT_REGISTER: usize = 9;

/// One instruction that ran.
#[derive(Clone, Copy, Default)]
pub struct Step {
    pub address: u32,
    /// What it takes when both caches hit.
    pub cycles: u8,
    /// The cached address that it used, and whether it stored there.
    pub access: Option<(u32, bool)>,
}

/// Where an instruction sends the program, after its delay slot.
enum Flow {
    On,
    To(u32),
    /// A "likely" branch that is not taken skips its slot.
    Skip,
}

pub struct Cpu<'a> {
    registers: [u64; 32],
    high_and_low: [u64; 2],
    fpu: Fpu,
    memory: Memory<'a>,
    /// Twice Count. The frame decides by it how much sound to mix.
    clock_cycles: u64,
    step: Step,
}

fn widened(value: u64) -> u64 {
    i64::from(value as i32).cast_unsigned()
}

impl<'a> Cpu<'a> {
    /// Takes up from a dump, whose register 0 holds the address to go on from.
    pub fn resume(mut dumped: Vec<u8>, rom: &'a [u8]) -> Result<Self> {
        ensure!(dumped.len() >= STATE_BYTES + RAM_BYTES, "the ROM did not dump its state");
        let ram = dumped.split_off(STATE_BYTES);
        let word = |index: usize| u64::from_be_bytes(dumped.as_chunks().0[index]);
        Ok(Self {
            registers: std::array::from_fn(word),
            high_and_low: [0; 2],
            fpu: Fpu { registers: std::array::from_fn(|it| word(32 + it)), condition: false },
            memory: Memory::new(ram, rom),
            clock_cycles: 2 * u64::from(word(64) as u32),
            step: Step::default(),
        })
    }

    /// Runs to the end of the frame's work.
    pub fn trace(mut self) -> Result<Vec<Step>> {
        let (mut steps, mut caches) = (Vec::new(), Caches::EMPTY);
        let (mut address, mut next) = (self.registers[0] as u32, self.registers[0] as u32 + 4);
        while steps.len() < MOST_STEPS {
            let word = self.memory.read(address, 4) as u32;
            if word == DUMP {
                return Ok(steps);
            }
            (self.registers[0], self.step) = (0, Step { address, cycles: 1, access: None });
            let unknown = || miette!("the profiler cannot run {word:#010x}, at {address:#010x}");
            let flow = self.execute(word).ok_or_else(unknown)?;
            let data_cycles = self.step.access.map_or(0, |it| caches.access(it.0, it.1));
            self.clock_cycles +=
                u64::from(u32::from(self.step.cycles) + caches.fetch(address) + data_cycles);
            steps.push(self.step);
            (address, next) = match flow {
                Flow::On => (next, next + 4),
                Flow::To(target) => (next, target),
                Flow::Skip => (next + 4, next + 8),
            };
        }
        bail!("the frame waits at {address:#010x} for something that the profiler lacks")
    }

    fn execute(&mut self, word: u32) -> Option<Flow> {
        let [source, target, third, fourth] = [21, 16, 11, 6].map(|it| (word >> it & 31) as usize);
        let (operation, slot) = (word >> 26, self.step.address + 4);
        let (a, b) = (self.registers[source], self.registers[target]);
        let (signed, unsigned) = (i64::from(word as i16).cast_unsigned(), u64::from(word as u16));
        let branch = |is_taken: bool, is_likely: bool| match is_taken {
            true => Some(Flow::To(slot.wrapping_add((signed << 2) as u32))),
            false => Some(if is_likely { Flow::Skip } else { Flow::On }),
        };
        let (sum, is_likely) = (a.wrapping_add(signed), operation >= 20);
        if operation == 3 || operation == 1 && target & 16 != 0 {
            self.registers[31] = widened((slot + 4).into());
        }
        self.registers[target] = match (operation, source) {
            (0, _) => return self.compute(word & 63, [a, b], third, fourth as u32),
            (1, _) => return branch((a.cast_signed() < 0) == (target & 1 == 0), target & 2 != 0),
            (2 | 3, _) => return Some(Flow::To(slot & 0xF000_0000 | word << 6 >> 4)),
            (4 | 20, _) => return branch(a == b, is_likely),
            (5 | 21, _) => return branch(a != b, is_likely),
            (6 | 22, _) => return branch(a.cast_signed() <= 0, is_likely),
            (7 | 23, _) => return branch(a.cast_signed() > 0, is_likely),
            (8 | 9, _) => widened(sum),
            (10, _) => (a.cast_signed() < signed.cast_signed()).into(),
            (11, _) => (a < signed).into(),
            (12, _) => a & unsigned,
            (13, _) => a | unsigned,
            (14, _) => a ^ unsigned,
            (15, _) => widened(unsigned << 16),
            (16, 0) if third == COUNT_REGISTER => widened(self.clock_cycles / 2),
            // Control registers read as 0, and neither they nor the caches take orders.
            (16, 0) | (17, 2) => 0,
            (16, 4) | (17, 6) | (47, _) => b,
            (17, 0) => widened(self.fpu.registers[third]),
            (17, 1) => self.fpu.registers[third],
            (17, 4 | 5) => {
                self.fpu.registers[third] = b;
                b
            }
            (17, 8) => return branch(self.fpu.condition == (target & 1 != 0), target & 2 != 0),
            (17, _) => {
                self.step.cycles += self.fpu.operate(word & 63, source, [third, target, fourth])?;
                b
            }
            (24 | 25, _) => sum,
            _ => self.transfer(operation, sum as u32, target)?,
        };
        Some(Flow::On)
    }

    /// An instruction on two registers.
    fn compute(
        &mut self,
        function: u32,
        [a, b]: [u64; 2],
        result: usize,
        shift: u32,
    ) -> Option<Flow> {
        let (count, low_b) = (a as u32, u64::from(b as u32));
        let arithmetic = |by: u32| (b.cast_signed() >> by).cast_unsigned();
        self.registers[result] = match function {
            0 => widened(b << shift),
            2 => widened(low_b >> shift),
            3 => widened(arithmetic(shift)),
            4 => widened(b << (count & 31)),
            6 => widened(low_b >> (count & 31)),
            7 => widened(arithmetic(count & 31)),
            8 | 9 => {
                self.registers[result] = widened((self.step.address + 8).into());
                return Some(Flow::To(a as u32));
            }
            // `sync` and `teq`.
            15 | 52 => return Some(Flow::On),
            16 | 18 => self.high_and_low[usize::from(function == 18)],
            17 | 19 => {
                self.high_and_low[usize::from(function == 19)] = a;
                return Some(Flow::On);
            }
            20 => b << (count & 63),
            22 => b >> (count & 63),
            23 => arithmetic(count & 63),
            24..=31 => {
                self.multiply_or_divide(function, [a, b]);
                return Some(Flow::On);
            }
            32 | 33 => widened(a.wrapping_add(b)),
            34 | 35 => widened(a.wrapping_sub(b)),
            36 => a & b,
            37 => a | b,
            38 => a ^ b,
            39 => !(a | b),
            42 => (a.cast_signed() < b.cast_signed()).into(),
            43 => (a < b).into(),
            44 | 45 => a.wrapping_add(b),
            46 | 47 => a.wrapping_sub(b),
            56 | 60 => b << (shift + 8 * (function & 4)),
            58 | 62 => b >> (shift + 8 * (function & 4)),
            59 | 63 => arithmetic(shift + 8 * (function & 4)),
            _ => return None,
        };
        Some(Flow::On)
    }

    fn multiply_or_divide(&mut self, function: u32, operands: [u64; 2]) {
        let [is_unsigned, divides, is_long] = [1, 2, 4].map(|bit| function & bit != 0);
        let [a, b]: [i128; 2] = operands.map(|it| match (is_long, is_unsigned) {
            (false, false) => (it as i32).into(),
            (false, true) => (it as u32).into(),
            (true, false) => it.cast_signed().into(),
            (true, true) => it.into(),
        });
        let results = match divides {
            true => [a.checked_rem(b), a.checked_div(b)].map(Option::unwrap_or_default),
            false => [a.wrapping_mul(b) >> if is_long { 64 } else { 32 }, a.wrapping_mul(b)],
        };
        self.high_and_low = results.map(|it| if is_long { it as u64 } else { widened(it as u64) });
        self.step.cycles += [[4, 7], [36, 68]][usize::from(divides)][usize::from(is_long)];
    }

    /// A load or a store. It gives the integer register's new value.
    fn transfer(&mut self, operation: u32, address: u32, register: usize) -> Option<u64> {
        let is_store = matches!(operation, 40..=46 | 56..);
        if address >> 29 == 4 {
            (self.step.access, self.step.cycles) = (Some((address, is_store)), 2);
        }
        let bytes = match operation {
            32 | 36 | 40 => 1,
            33 | 37 | 41 => 2,
            34 | 35 | 38 | 39 | 42 | 43 | 46 | 49 | 57 => 4,
            26 | 27 | 44 | 45 | 53 | 55 | 61 | 63 => 8,
            _ => return None,
        };
        // An unaligned access takes the bytes from the address on, or up to it.
        let (value, before) = (self.registers[register], address % bytes);
        let (aligned, after) = (address - before, bytes - 1 - before);
        let (whole, spare_bits) = (self.memory.read(aligned, bytes), 64 - 8 * bytes);
        let extended = |it: u64| ((it << spare_bits).cast_signed() >> spare_bits).cast_unsigned();
        let kept = !(u64::MAX >> spare_bits >> (8 * after));
        match operation {
            32 | 33 | 35 | 55 => return Some(extended(whole)),
            36 | 37 | 39 => return Some(whole),
            26 | 34 => {
                return Some(extended(whole << (8 * before) | value & !(!0 << (8 * before))));
            }
            27 | 38 => return Some(extended(whole >> (8 * after) | value & kept)),
            49 | 53 => self.fpu.registers[register] = whole,
            42 | 44 => self.memory.write(address, after + 1, value >> (8 * before)),
            45 | 46 => self.memory.write(aligned, before + 1, value),
            57 | 61 => self.memory.write(address, bytes, self.fpu.registers[register]),
            _ => self.memory.write(address, bytes, value),
        }
        Some(value)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn trace(code: &[u32]) -> Result<Vec<Step>> {
        let mut dumped = vec![0; STATE_BYTES];
        dumped[4..8].copy_from_slice(&0x8000_0000_u32.to_be_bytes());
        dumped.extend(code.iter().flat_map(|word| word.to_be_bytes()));
        dumped.resize(STATE_BYTES + RAM_BYTES, 0);
        Cpu::resume(dumped, &[])?.trace()
    }

    #[test]
    fn a_loop_runs_its_delay_slot_each_time_round() {
        // lui $2, 0x8000; li $1, 3; then addiu $1, -1; bnez $1, back; sw $1, 256($2).
        let code = [0x3C02_8000, 0x2401_0003, 0x2421_FFFF, 0x1420_FFFE, 0xAC41_0100, DUMP];
        let steps = trace(&code).unwrap();
        let stores = steps.iter().filter(|it| it.access == Some((0x8000_0100, true)));
        assert_eq!((steps.len(), stores.count()), (11, 3));
    }

    #[test]
    fn an_unknown_instruction_and_an_endless_wait_are_named() {
        let fault = |code| trace(code).err().unwrap().to_string();
        assert!(fault(&[0, 0x0000_000C]).contains("0x0000000c, at 0x80000004"));
        assert!(fault(&[0x1000_FFFF, 0]).contains("waits at 0x80000000"));
    }
}
