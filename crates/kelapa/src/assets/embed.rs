//! A folder of assets inside the program.

/// The files of a folder of your package, inside the program, as a
/// [`MemoryFiles`](crate::source::MemoryFiles).
///
/// ```
/// use kelapa::source::Files;
///
/// // A game writes `Assets::new(kelapa::embed!("assets"))`.
/// let mut files = kelapa::embed!("web");
/// assert!(files.exists("index.html"));
/// ```
///
/// The path counts from the folder of `Cargo.toml`. Files and folders whose names start with a dot
/// are left out. Cargo builds again when one of the files changes or goes, but it cannot see a new
/// file until something else in the package has changed.
#[macro_export]
macro_rules! embed {
    ($folder:literal) => {{
        let embedded: &[(&str, &'static [u8])] = &$crate::files_of!($folder);
        let mut files = $crate::source::MemoryFiles::new();
        for &(path, bytes) in embedded {
            files.insert(path, bytes);
        }
        files
    }};
}
