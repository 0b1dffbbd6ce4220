//! The game, as players play it.

mod bot;
mod headless;
mod mishaps;
#[cfg(target_os = "linux")]
mod saves;
mod window;
