//! Pictures, sheets and fonts, loaded once and counted.

#[cfg(all(feature = "audio", not(target_arch = "wasm32")))]
mod device;
mod disk;
mod fonts;
#[cfg(feature = "layouts")]
mod frames;
#[cfg(feature = "layouts")]
mod host;
mod images;
mod library;
#[cfg(feature = "maps")]
mod maps;
mod pictures;
mod sound;
mod store;
#[cfg(feature = "system-fonts")]
mod system_fonts;
mod watch;
mod write;

#[cfg(all(feature = "audio", not(target_arch = "wasm32")))]
pub use device::SoundDevice;
pub use disk::Disk;
#[cfg(feature = "layouts")]
pub use host::SetText;
pub use images::{SIDE_LIMIT, decode_image, encode_png, save_png};
pub use library::Library;
pub use sound::Speaker;
pub use store::Lease;
pub use watch::Watch;
pub use write::write_file;

use crate::console;
use kelapa_atlas::Atlas;
use kelapa_core::{DrawList, Filter};
use kelapa_resolution::View;
use kelapa_source::{Diagnostic, Files, Warnings, check_memory, json, weigh};
use kelapa_text::{FontId, Fonts};
use std::collections::BTreeMap;
use store::Store;

/// A clipboard. A `String` is one that only the game sees.
pub trait Clipboard: std::fmt::Debug {
    /// The text on it.
    fn paste(&mut self) -> Option<String>;

    /// Puts text on it.
    fn copy(&mut self, text: &str);
}

impl Clipboard for String {
    fn paste(&mut self) -> Option<String> {
        Some(self.clone())
    }

    fn copy(&mut self, text: &str) {
        text.clone_into(self);
    }
}

/// What a game has loaded, and the draw list that its textures belong to.
///
/// A file is loaded on first use and kept while a [`Lease`] holds it. What is loaded under no lease stays.
#[derive(Debug)]
pub struct Assets {
    /// The frame being drawn.
    pub list: DrawList,
    /// Where the game lies on the screen. The app loop sets it; a loop of your own does so before input and drawing.
    pub view: Option<View>,
    /// The frames of every loaded sheet, and the loose pictures.
    pub atlas: Atlas,
    /// The loaded fonts.
    pub fonts: Fonts,
    /// The font of text that names none, or one that is not there. At first it is Ubuntu Light.
    pub default_font: FontId,
    /// Where files come from.
    pub files: Library,
    /// What could not be loaded, or was skipped.
    pub warnings: Warnings,
    /// How screens and maps filter their pictures. Set it before loading them.
    pub filter: Filter,
    /// The longest side of a picture.
    pub side_limit: u32,
    /// What text fields copy to. A window sets it to the system's.
    pub clipboard: Box<dyn Clipboard>,
    strings: BTreeMap<String, String>,
    store: Store,
    sound: sound::Sound,
    reported: usize,
    /// Counts the times that texts or sizes have changed under the widgets.
    size_changes: u32,
    #[cfg(feature = "maps")]
    map_text: kelapa_text::TextLayout,
    #[cfg(feature = "system-fonts")]
    system_fonts: system_fonts::SystemFonts,
}

impl Assets {
    /// Loads from `files`, such as a [`Disk`] or a `MemoryFiles` of embedded bytes.
    pub fn new(files: impl Files + 'static) -> Self {
        let mut fonts = Fonts::new();
        Self {
            list: DrawList::new(),
            view: None,
            atlas: Atlas::new(),
            default_font: fonts::add_default(&mut fonts),
            fonts,
            files: Library::new(files),
            warnings: Warnings::default(),
            filter: Filter::Smooth,
            side_limit: SIDE_LIMIT,
            clipboard: Box::new(String::new()),
            strings: BTreeMap::new(),
            store: Store::default(),
            sound: sound::Sound::default(),
            reported: 0,
            size_changes: 0,
            #[cfg(feature = "maps")]
            map_text: kelapa_text::TextLayout::default(),
            #[cfg(feature = "system-fonts")]
            system_fonts: system_fonts::SystemFonts::default(),
        }
    }

    /// Switches the string table. Labels with a key follow on the next frame.
    pub fn set_strings(&mut self, strings: BTreeMap<String, String>) {
        self.strings = strings;
        self.size_changes = self.size_changes.wrapping_add(1);
    }

    /// Switches to the string table in a file: a JSON object of texts.
    pub fn load_strings(&mut self, path: &str) -> Result<(), Diagnostic> {
        let text = self.files.text(path)?;
        check_memory(path, &text, || {
            weigh(&text, |byte| if byte == b':' { 160 } else { 1 })
        })?;
        json::parse(path, &text).map(|strings| self.set_strings(strings))
    }

    /// The string table, which scripts can be translated by too.
    pub fn strings(&self) -> &BTreeMap<String, String> {
        &self.strings
    }

    /// Prints the warnings that have not been printed yet to standard error, or in a browser to its console.
    pub fn report_warnings(&mut self) {
        let kept = self.warnings.kept();
        kept.iter()
            .skip(self.reported)
            .for_each(|warning| console::warning(warning));
        let is_full = self.warnings.unlisted() > 0;
        if is_full && self.reported <= kept.len() {
            console::warning(&format_args!(
                "there are more warnings than the limit of {}",
                Warnings::KEPT
            ));
        }
        self.reported = kept.len() + usize::from(is_full);
    }

    /// Turns a failure into a warning, so that one missing file does not stop a screen or a map.
    /// A file that is still on its way stays an error.
    fn tolerate<T>(&mut self, outcome: Result<T, Diagnostic>) -> Result<Option<T>, Diagnostic> {
        match outcome {
            Err(error) if !error.is_pending() => {
                self.warnings.add(|| error);
                Ok(None)
            }
            outcome => outcome.map(Some),
        }
    }
}

impl AsMut<Self> for Assets {
    fn as_mut(&mut self) -> &mut Self {
        self
    }
}
