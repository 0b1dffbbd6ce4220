//! Lists `assets/`, for the program to embed.

use std::path::Path;
use std::{env, fs, io};

fn list(folder: &Path, prefix: &str, entries: &mut Vec<String>) -> io::Result<()> {
    for entry in fs::read_dir(folder)? {
        let path = entry?.path();
        let name = format!("{prefix}{}", path.file_name().unwrap_or_default().display());
        match path.is_dir() {
            true => list(&path, &format!("{name}/"), entries)?,
            false => entries.push(format!("({name:?}, include_bytes!({path:?}))")),
        }
    }
    Ok(())
}

fn main() -> io::Result<()> {
    println!("cargo::rerun-if-changed=assets");
    let mut entries = Vec::new();
    list(&env::current_dir()?.join("assets"), "", &mut entries)?;
    entries.sort();
    fs::write(
        Path::new(&env::var_os("OUT_DIR").unwrap_or_default()).join("assets.rs"),
        format!("[{}]", entries.join(",\n")),
    )
}
