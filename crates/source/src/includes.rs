//! Files that include files.

use crate::{Diagnostic, FileLimits, path};
use alloc::{string::String, vec::Vec};

/// The chain of files that are being read, each included by the one before.
///
/// ```
/// use kelapa_source::{FileLimits, Includes};
///
/// let mut includes = Includes::new("shop.json", FileLimits::default());
/// assert!(includes.enter("row.json").is_ok());
/// assert!(includes.enter("shop.json").is_err());
/// includes.leave();
/// assert_eq!(includes.current(), "shop.json");
/// ```
#[derive(Clone, Debug)]
pub struct Includes {
    chain: Vec<String>,
    depth_limit: usize,
}

impl Includes {
    /// Starts at the first file.
    pub fn new(file: &str, limits: FileLimits) -> Self {
        Self {
            chain: alloc::vec![path::fold(file)],
            depth_limit: limits.include_depth,
        }
    }

    /// The file that is being read.
    pub fn current(&self) -> &str {
        self.chain.last().map_or("", String::as_str)
    }

    /// Steps into an included file.
    ///
    /// # Errors
    /// That would make a cycle, or go past [`FileLimits::include_depth`].
    pub fn enter(&mut self, file: &str) -> Result<(), Diagnostic> {
        let file = path::fold(file);
        if let Some(start) = self.chain.iter().position(|open| *open == file) {
            let cycle = self.chain[start..].join(" -> ");
            return Err(Diagnostic::new(
                self.current(),
                format_args!("files include each other: {cycle} -> {file}"),
            ));
        }
        if self.chain.len() > self.depth_limit {
            let message = format_args!(
                "including {file} passes the limit of {} levels of includes",
                self.depth_limit
            );
            return Err(Diagnostic::limit(self.current(), message));
        }
        self.chain.push(file);
        Ok(())
    }

    /// Steps back out of the last file entered.
    pub fn leave(&mut self) {
        // The first file was never entered.
        if self.chain.len() > 1 {
            self.chain.pop();
        }
    }
}
