#![doc = include_str!("../README.md")]
#![forbid(unsafe_code)]

use proc_macro::TokenStream;
use std::path::{Path, PathBuf};
use std::{env, fs};

/// An array with the path and the bytes of each file in a folder of the package, and in the folders
/// below it, ordered by path. Names that start with a dot are left out.
#[proc_macro]
pub fn files_of(input: TokenStream) -> TokenStream {
    let code = array_of_files(&input.to_string())
        .unwrap_or_else(|message| format!("compile_error!({message:?})"));
    code.parse().unwrap_or_default()
}

fn array_of_files(literal: &str) -> Result<String, String> {
    let name = literal
        .strip_prefix('"')
        .and_then(|rest| rest.strip_suffix('"'))
        .filter(|name| !name.contains('\\'))
        .ok_or("expected a folder in quotes, with forward slashes, such as \"assets\"")?;
    let package = env::var_os("CARGO_MANIFEST_DIR").unwrap_or_default();
    let mut files = Vec::new();
    find_files(&Path::new(&package).join(name), "", &mut files)?;
    files.sort();

    // With `include_bytes!`, the compiler tells Cargo which files to watch.
    let entries: String = files
        .iter()
        .map(|(path, place)| format!("({path:?}, include_bytes!({place:?}).as_slice()),"))
        .collect();
    Ok(format!("[{entries}]"))
}

fn find_files(
    folder: &Path,
    prefix: &str,
    files: &mut Vec<(String, PathBuf)>,
) -> Result<(), String> {
    let unreadable = |error| format!("cannot read the folder {}: {error}", folder.display());
    for entry in fs::read_dir(folder).map_err(unreadable)? {
        let place = entry.map_err(unreadable)?.path();
        let name = place.file_name().and_then(|name| name.to_str());
        let name = name.ok_or_else(|| format!("the name of {place:?} is not Unicode"))?;
        if name.starts_with('.') {
            continue;
        }
        if place.is_dir() {
            find_files(&place, &format!("{prefix}{name}/"), files)?;
        } else {
            files.push((format!("{prefix}{name}"), place));
        }
    }
    Ok(())
}
