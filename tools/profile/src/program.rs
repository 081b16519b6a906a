//! The program's functions, and how a linker script names them.

use miette::{IntoDiagnostic, Result, miette};
use object::{Object, ObjectSymbol, SymbolKind};
use regex::Regex;

const HEADING: &str = "\
/* `cargo xtask profile --place` writes this file: see docs/inside/profiler.md. In this order, the
 * functions that run in a frame seldom evict each other from the instruction cache. */
*(.text.copying)
";

pub struct Function {
    pub address: u32,
    pub bytes: u32,
    /// Its symbols. The compiler merges functions whose code is the same.
    pub names: Vec<String>,
}

impl Function {
    /// Only Rust's functions are sure to have a section of their own, named after them.
    pub fn is_movable(&self) -> bool {
        self.names[0].starts_with("_R")
    }

    /// Whether it is in the section that the placement starts with.
    pub fn is_first(&self) -> bool {
        ["memcpy", "memset"].contains(&self.names[0].as_str())
    }
}

pub struct Program {
    /// In the order of their addresses.
    pub functions: Vec<Function>,
    pub stack_start: u32,
}

impl Program {
    pub fn parse(elf: &[u8]) -> Result<Self> {
        let elf = object::File::parse(elf).into_diagnostic()?;
        let low = |number: u64| u32::try_from(number & 0xFFFF_FFFF).unwrap_or_default();
        let code = elf.symbols().filter(|it| it.kind() == SymbolKind::Text && it.size() > 0);
        let mut code: Vec<_> =
            code.map(|it| (low(it.address()), it.name().unwrap_or(""), low(it.size()))).collect();
        code.sort_unstable();
        let functions = code.chunk_by(|a, b| a.0 == b.0).map(|same| Function {
            address: same[0].0,
            bytes: same[0].2,
            names: same.iter().map(|it| it.1.to_owned()).collect(),
        });
        let stack =
            elf.symbol_by_name("__stack_start").ok_or_else(|| miette!("it has no stack"))?;
        Ok(Self { functions: functions.collect(), stack_start: low(stack.address()) })
    }

    /// The index of the function that holds an address. A detour is in none.
    pub fn find(&self, address: u32) -> Option<usize> {
        let index = self.functions.partition_point(|it| it.address <= address).checked_sub(1)?;
        let Function { address: start, bytes, .. } = self.functions[index];
        (address - start < bytes).then_some(index)
    }

    /// A linker script that puts these functions first, in this order.
    pub fn placement(&self, order: &[usize]) -> Result<String> {
        // Crates' hashes change with the toolchain, and references back into a name with them.
        let unsteady = Regex::new("(Cs[0-9A-Za-z]+_|B[0-9A-Za-z]{0,2}_)+").into_diagnostic()?;
        let line = |&index: &usize| {
            let names = self.functions[index].names.iter();
            let sections = names.map(|name| format!(".text.*{}", unsteady.replace_all(name, "*")));
            format!("*({})\n", sections.collect::<Vec<_>>().join(" "))
        };
        Ok(HEADING.to_owned() + &order.iter().map(line).collect::<String>())
    }
}
