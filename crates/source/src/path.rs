//! Paths as files write them: text with `/` or `\` between the parts, on any platform.
//!
//! ```
//! use kelapa_source::path;
//!
//! assert_eq!(path::resolve("maps/cave.tmx", "..\\art\\rock.png"), "art/rock.png");
//! ```

use alloc::string::String;

const SEPARATORS: [char; 2] = ['/', '\\'];

/// The one spelling of a path: `/` between parts, no `.`, and `..` only at the start of a relative
/// path.
pub fn fold(path: &str) -> String {
    let (root, rest) = path.split_at(root_length(path));
    let mut folded = String::with_capacity(path.len());
    folded.extend(
        root.chars()
            .map(|letter| if letter == '\\' { '/' } else { letter }),
    );
    for part in rest.split(SEPARATORS) {
        let parts = &folded[root.len()..];
        match part {
            "" | "." => {}
            ".." if !matches!(file_name(parts), "" | "..") => {
                folded.truncate(root.len() + parts.rfind('/').unwrap_or(0))
            }
            // Nothing lies above a root.
            ".." if !root.is_empty() => {}
            _ => {
                if !parts.is_empty() {
                    folded.push('/');
                }
                folded.push_str(part);
            }
        }
    }
    folded
}

/// The folded path of `relative` within `folder`. An absolute path stays as it is.
pub fn join(folder: &str, relative: &str) -> String {
    if folder.is_empty() || is_absolute(relative) {
        return fold(relative);
    }
    fold(&[folder.trim_end_matches(SEPARATORS), relative].join("/"))
}

/// The folded path of `relative` as written in `file`: it counts from that file's folder.
pub fn resolve(file: &str, relative: &str) -> String {
    join(folder(file), relative)
}

/// As [`resolve`], for the image of a sheet or font. Exporters write where it lay on the artist's
/// machine, so one with an absolute path is taken to lie beside `file`.
pub fn resolve_image(file: &str, image: &str) -> String {
    if is_absolute(image) {
        resolve(file, file_name(image))
    } else {
        resolve(file, image)
    }
}

/// Everything before the last part. It is empty for a bare name.
pub fn folder(path: &str) -> &str {
    let last_separator = path.rfind(SEPARATORS).unwrap_or(0);
    &path[..last_separator.max(root_length(path))]
}

/// The last part.
pub fn file_name(path: &str) -> &str {
    path.rsplit(SEPARATORS).next().unwrap_or(path)
}

/// The path without the last part's extension.
pub fn without_extension(path: &str) -> &str {
    let name = file_name(path);
    // A dot at the start marks a hidden file, and no extension.
    let extension = name
        .rfind('.')
        .filter(|&dot| dot > 0)
        .map_or(0, |dot| name.len() - dot);
    &path[..path.len() - extension]
}

/// Whether the path starts at a root, a network share or a drive.
pub fn is_absolute(path: &str) -> bool {
    root_length(path) > 0
}

/// Whether two paths are the same but for letter case, so that Windows and macOS would take one for
/// the other.
pub fn is_same_in_any_case(one: &str, other: &str) -> bool {
    one.chars()
        .flat_map(char::to_lowercase)
        .eq(other.chars().flat_map(char::to_lowercase))
}

fn root_length(path: &str) -> usize {
    match path.as_bytes() {
        [drive, b':', b'/' | b'\\', ..] if drive.is_ascii_alphabetic() => 3,
        [b'/', b'/', ..] | [b'\\', b'\\', ..] => 2,
        [b'/' | b'\\', ..] => 1,
        _ => 0,
    }
}

/// The sheet and the frame that `sheet#frame` names. A frame's name may hold a `#` too.
///
/// ```
/// assert_eq!(kelapa_source::path::split_frame("ui.json#key#1"), Some(("ui.json", "key#1")));
/// ```
pub fn split_frame(picture: &str) -> Option<(&str, &str)> {
    picture.split_once('#')
}
