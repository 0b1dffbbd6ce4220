//! Makes a program compress better, without changing what it does.
//!
//! Rust compiles a generic function once for each type, and the copies are nearly the same. gzip
//! can only use a likeness that lies within the last 32 KiB, and the linker leaves the copies far
//! apart. Ordered by name they are neighbours, and the download is about a twelfth smaller.

use kelapa::app::Error;
use std::convert::Infallible;
use wasm_encoder::reencode::{self, Reencode};
use wasm_encoder::{CodeSection, FunctionSection, Module};
use wasmparser::{
    CodeSectionReader, CustomSectionReader, FunctionSectionReader, KnownCustom, Name, Parser,
    Payload, TypeRef,
};

type Outcome<T = ()> = Result<T, reencode::Error>;

/// The same program with its functions in the order of their names, and without the names.
pub(super) fn shrink(program: &[u8]) -> Result<Vec<u8>, Error> {
    let mut module = Module::new();
    Order::by_name(program)?.parse_core_module(&mut module, Parser::new(0), program)?;
    Ok(module.finish())
}

/// Functions are numbered from the imported ones, which keep their numbers, on to the program's own.
struct Order {
    /// Where each of the program's own functions was among them, in the new order.
    old_places: Vec<usize>,
    /// By the old number.
    new_numbers: Vec<u32>,
}

impl Order {
    fn by_name(program: &[u8]) -> wasmparser::Result<Self> {
        let mut imported = 0;
        let mut names = Vec::new();
        for payload in Parser::new(0).parse_all(program) {
            match payload? {
                Payload::ImportSection(imports) => {
                    for import in imports.into_imports() {
                        imported += usize::from(matches!(import?.ty, TypeRef::Func(_)));
                    }
                    names.resize(imported, String::new());
                }
                Payload::FunctionSection(functions) => {
                    names.resize(imported + functions.count() as usize, String::new());
                }
                Payload::CustomSection(section) => read_names(&section, &mut names)?,
                _ => {}
            }
        }

        let own_names = &names[imported..];
        let mut old_places: Vec<usize> = (0..own_names.len()).collect();
        old_places.sort_by_key(|&place| &own_names[place]);
        let mut new_numbers: Vec<u32> = (0..names.len() as u32).collect();
        for (new_place, old_place) in old_places.iter().enumerate() {
            new_numbers[imported + old_place] = (imported + new_place) as u32;
        }
        Ok(Self {
            old_places,
            new_numbers,
        })
    }
}

fn read_names(section: &CustomSectionReader<'_>, names: &mut [String]) -> wasmparser::Result<()> {
    let KnownCustom::Name(groups) = section.as_known() else {
        return Ok(());
    };
    for group in groups {
        let Name::Function(functions) = group? else {
            continue;
        };
        for function in functions {
            let function = function?;
            if let Some(name) = names.get_mut(function.index as usize) {
                *name = format!("{:#}", rustc_demangle::demangle(function.name));
            }
        }
    }
    Ok(())
}

impl Reencode for Order {
    type Error = Infallible;

    fn function_index(&mut self, old: u32) -> Outcome<u32> {
        Ok(self.new_numbers[old as usize])
    }

    fn parse_function_section(
        &mut self,
        functions: &mut FunctionSection,
        section: FunctionSectionReader<'_>,
    ) -> Outcome {
        let types: Vec<u32> = section.into_iter().collect::<Result<_, _>>()?;
        for &place in &self.old_places {
            functions.function(types[place]);
        }
        Ok(())
    }

    fn parse_code_section(
        &mut self,
        code: &mut CodeSection,
        section: CodeSectionReader<'_>,
    ) -> Outcome {
        let bodies: Vec<_> = section.into_iter().collect::<Result<_, _>>()?;
        for place in self.old_places.clone() {
            self.parse_function_body(code, bodies[place].clone())?;
        }
        Ok(())
    }

    /// These hold the names and notes on the compiler, and a browser needs neither.
    fn parse_custom_section(&mut self, _: &mut Module, _: CustomSectionReader<'_>) -> Outcome {
        Ok(())
    }
}
