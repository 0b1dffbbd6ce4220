//! Where errors and warnings go: to standard error, or in a browser to its console and its page.

cfg_select! {
    all(feature = "window", target_arch = "wasm32") => {
        pub(crate) use crate::app::browser::{error, warning};
    }
    _ => {
        #[cfg(feature = "window")]
        pub(crate) fn error(message: &dyn std::fmt::Display) {
            eprintln!("error: {message}");
        }

        pub(crate) fn warning(message: &dyn std::fmt::Display) {
            eprintln!("warning: {message}");
        }
    }
}
