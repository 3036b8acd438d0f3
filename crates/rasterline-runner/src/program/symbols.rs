use elf::{ElfBytes, ParseError, abi, endian::LittleEndian};

/// A function or variable in an ELF file.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Symbol {
    /// Its name; a Rust one is demangled, as in `game::main`.
    pub name: String,
    /// Where it lies while the program runs.
    pub address: u32,
    /// Its size in bytes; 0 for a label in assembly that gives none.
    pub size: u32,
}

#[derive(Default)]
pub struct Symbols {
    all: Vec<Symbol>,
    /// In order of address. A label's size reaches to the next symbol.
    functions: Vec<Symbol>,
}

impl Symbols {
    pub fn read(elf: &ElfBytes<LittleEndian>) -> Result<Self, ParseError> {
        let mut symbols = Self::default();
        let (Some((table, names)), Some(sections)) = (elf.symbol_table()?, elf.section_headers())
        else {
            return Ok(symbols);
        };
        let mut code = Vec::new();
        for entry in table.iter().filter(|entry| entry.st_symtype() <= abi::STT_FUNC) {
            let name = names.get(entry.st_name as usize)?;
            // `$a`, `$t` and `$d` only mark ARM code, Thumb code and data.
            if name.is_empty() || name.starts_with(['$', '.']) {
                continue;
            }
            let function = entry.st_symtype() == abi::STT_FUNC;
            let symbol = Symbol {
                name: format!("{:#}", rustc_demangle::demangle(name)),
                // Bit 0 of a function's address says that it is Thumb code.
                address: entry.st_value as u32 & !u32::from(function),
                size: entry.st_size as u32,
            };
            if let Ok(section) = sections.get(entry.st_shndx.into())
                && section.sh_flags & u64::from(abi::SHF_EXECINSTR) != 0
            {
                // Of several names for one address, prefer a function's to a label's, and
                // either to a linker script's, such as `__iwram_start`.
                let rank = (symbol.size == 0, !function, name.starts_with("__"));
                code.push((symbol.clone(), rank, (section.sh_addr + section.sh_size) as u32));
            }
            symbols.all.push(symbol);
        }

        code.sort_by_key(|(symbol, rank, _)| (symbol.address, *rank));
        code.dedup_by_key(|(symbol, ..)| symbol.address);
        let mut covered = 0;
        for (index, (symbol, _, section_end)) in code.iter().enumerate() {
            // A label inside a function is part of that function.
            if symbol.address >= covered {
                let next = code.get(index + 1).map_or(u32::MAX, |next| next.0.address);
                let reach = next.min(*section_end).saturating_sub(symbol.address);
                let size = if symbol.size == 0 { reach } else { symbol.size };
                covered = symbol.address.saturating_add(size);
                symbols.functions.push(Symbol { size, ..symbol.clone() });
            }
        }
        Ok(symbols)
    }

    pub fn has_functions(&self) -> bool {
        !self.functions.is_empty()
    }

    pub fn named(&self, name: &str) -> Option<&Symbol> {
        self.all.iter().rfind(|symbol| symbol.name == name)
    }

    /// The one symbol whose name is `name`, or ends with `::name`. Letter case only breaks a tie.
    pub fn find(&self, name: &str) -> Result<&Symbol, String> {
        if self.all.is_empty() {
            return Err(format!(
                "the ROM has no symbols, so `{name}` is unknown: give an ELF file, or an address"
            ));
        }
        let lower = name.to_lowercase();
        let ends_with = |whole: &str, end: &str| {
            whole.strip_suffix(end).is_some_and(|path| path.is_empty() || path.ends_with("::"))
        };
        let closest_first: [&dyn Fn(&str) -> bool; 4] = [
            &|whole| whole == name,
            &|whole| ends_with(whole, name),
            &|whole| whole.to_lowercase() == lower,
            &|whole| ends_with(&whole.to_lowercase(), &lower),
        ];
        for matches in closest_first {
            match Vec::from_iter(self.all.iter().filter(|symbol| matches(&symbol.name)))[..] {
                [] => {}
                [first, ref others @ ..] => {
                    let Some(other) = others.iter().find(|other| other.address != first.address)
                    else {
                        return Ok(first);
                    };
                    let [first, other] =
                        [first, other].map(|it| format!("`{}` at {:#010x}", it.name, it.address));
                    return Err(format!("`{name}` could be {first} or {other}"));
                }
            }
        }
        Err(format!("the ELF file has no symbol `{name}`; the compiler may have removed it"))
    }

    pub fn function_at(&self, address: u32) -> Option<&Symbol> {
        let after = self.functions.partition_point(|function| function.address <= address);
        self.functions[..after].last().filter(|function| address - function.address < function.size)
    }
}
