//! What a frame can reach: RAM, and the cartridge by DMA, which here takes no time.

const PHYSICAL_BITS: u32 = 0x1FFF_FFFF;
const ROM_START: usize = 0x1000_0000;
const DMA_RAM_REGISTER: usize = 0x0460_0000;
const DMA_ROM_REGISTER: usize = 0x0460_0004;
const DMA_LENGTH_REGISTER: usize = 0x0460_000C;

pub struct Memory<'a> {
    ram: Vec<u8>,
    rom: &'a [u8],
    /// Where in each the next DMA starts.
    dma_ram: usize,
    dma_rom: usize,
}

impl<'a> Memory<'a> {
    pub fn new(ram: Vec<u8>, rom: &'a [u8]) -> Self {
        Self { ram, rom, dma_ram: 0, dma_rom: 0 }
    }

    /// A device's register reads as 0, which says that it is idle.
    pub fn read(&self, address: u32, bytes: u32) -> u64 {
        let start = (address & PHYSICAL_BITS) as usize;
        let found = self.ram.get(start..start + bytes as usize).unwrap_or_default();
        found.iter().fold(0, |value, &byte| value << 8 | u64::from(byte))
    }

    /// Writes the low bytes of a value.
    pub fn write(&mut self, address: u32, bytes: u32, value: u64) {
        let (start, bytes) = ((address & PHYSICAL_BITS) as usize, bytes as usize);
        let number = usize::try_from(value & u64::from(PHYSICAL_BITS)).unwrap_or_default();
        match start {
            DMA_RAM_REGISTER => self.dma_ram = number,
            DMA_ROM_REGISTER => self.dma_rom = number.saturating_sub(ROM_START),
            DMA_LENGTH_REGISTER => {
                let from = self.rom.iter().skip(self.dma_rom).take(number + 1);
                self.ram.iter_mut().skip(self.dma_ram).zip(from).for_each(|(to, it)| *to = *it);
            }
            _ => {
                if let Some(room) = self.ram.get_mut(start..start + bytes) {
                    room.copy_from_slice(&value.to_be_bytes()[8 - bytes..]);
                }
            }
        }
    }
}
