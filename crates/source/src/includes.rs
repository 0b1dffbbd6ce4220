//! The limits on files, and on files that include files.

use crate::{Diagnostic, path};
use alloc::{string::String, vec::Vec};

/// How large and how deeply included a file may be.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct FileLimits {
    /// The size of one file: 256 MiB, or 16 MiB on a 32-bit target.
    pub bytes: usize,
    /// The levels of includes below the first file: 16.
    pub include_depth: usize,
}

impl Default for FileLimits {
    fn default() -> Self {
        Self {
            bytes: if usize::BITS > 32 {
                256 << 20
            } else {
                16 << 20
            },
            include_depth: 16,
        }
    }
}

impl FileLimits {
    /// Refuses a file of `length` bytes if that is too many.
    pub fn check_size(&self, file: &str, length: usize) -> Result<(), Diagnostic> {
        if length > self.bytes {
            let message = format_args!(
                "the file has {length} bytes, past the limit of {} bytes a file",
                self.bytes
            );
            return Err(Diagnostic::limit(file, message));
        }
        Ok(())
    }
}

/// The chain of files that are being read, each included by the one before.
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

    /// Steps into an included file, unless that makes a cycle or goes too deep.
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
        self.chain
            .truncate(self.chain.len().saturating_sub(1).max(1));
    }
}
