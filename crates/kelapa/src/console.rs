//! Messages for whoever runs the game: on the terminal, or in a browser's console, where `println!`
//! shows nothing.

use std::fmt::Display;

/// Prints a line to standard output.
pub fn print(message: &dyn Display) {
    cfg_select! {
        all(feature = "window", target_arch = "wasm32") => { crate::app::browser::print(message) }
        _ => { println!("{message}") }
    }
}

/// Prints a warning to standard error. A browser shows it on the page too.
pub fn warning(message: &dyn Display) {
    cfg_select! {
        all(feature = "window", target_arch = "wasm32") => { crate::app::browser::warning(message) }
        _ => { eprintln!("warning: {message}") }
    }
}

/// Prints an error to standard error. A browser shows it on the page too.
pub fn error(message: &dyn Display) {
    cfg_select! {
        all(feature = "window", target_arch = "wasm32") => { crate::app::browser::error(message) }
        _ => { eprintln!("error: {message}") }
    }
}
