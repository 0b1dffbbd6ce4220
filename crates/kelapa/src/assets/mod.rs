//! The parts of [`kelapa_assets`] held together, with this platform's files, picture decoder and
//! fonts.

/// Borrows the fields that loading needs, and leaves the others free.
macro_rules! loading {
    ($assets:ident) => {
        kelapa_assets::Loading {
            store: &mut $assets.store,
            files: &mut $assets.files,
            textures: &mut $assets.list.textures,
            atlas: &mut $assets.atlas,
            fonts: &mut $assets.fonts,
            warnings: &mut $assets.warnings,
            side_limit: $assets.side_limit,
        }
    };
}

mod disk;
mod drawing;
mod embed;
mod images;
#[cfg(feature = "layouts")]
mod layouts;
#[cfg(all(feature = "maps", feature = "ldtk"))]
mod levels;
mod library;
#[cfg(feature = "maps")]
mod maps;
mod materials;
#[cfg(feature = "particles")]
mod particles;
mod shortcuts;
mod sounds;
#[cfg(feature = "system-fonts")]
mod system_fonts;
mod watch;
mod write;

pub use disk::Disk;
pub use drawing::GameCanvas;
pub use images::{decode_image, encode_png, save_png};
#[cfg(feature = "bmfont")]
pub use kelapa_assets::BitmapFontLoader;
#[cfg(feature = "particles")]
pub use kelapa_assets::ParticleLoader;
pub use kelapa_assets::{
    Lease, LoadedSheet, Loader, Loading, PictureLoader, SIDE_LIMIT, SheetLoader, SoundLoader,
    Store, Strings, TrueTypeLoader,
};
#[cfg(feature = "layouts")]
pub use kelapa_screens::{Clipboard, SetText};
pub use library::Library;
#[cfg(feature = "window")]
pub(crate) use library::with_folder;
pub use materials::Materials;
#[cfg(feature = "system-fonts")]
pub use system_fonts::SystemFonts;
pub use watch::Watch;
pub use write::{behind_links, write_file};

use crate::console;
use crate::sound::Sound;
use kelapa_atlas::Atlas;
use kelapa_core::{DrawList, Filter};
use kelapa_resolution::View;
use kelapa_source::{Files, Warnings};
use kelapa_text::{BitmapFont, FontId, Fonts};

/// What a game has loaded, and the draw list that its textures belong to.
///
/// ```
/// use kelapa::{Assets, source::MemoryFiles};
///
/// let mut assets = Assets::new(MemoryFiles::new());
/// assert_eq!(assets.picture("hero.png").unwrap_err().to_string(), "hero.png: no such file");
/// ```
///
/// A file is loaded on first use and kept while a [`Lease`] holds it. What is loaded under no lease
/// stays.
#[derive(Debug)]
pub struct Assets {
    /// The frame being drawn.
    pub list: DrawList,
    /// Where the game lies on the screen. The app loop sets it; a loop of your own does so before
    /// input and drawing.
    pub view: Option<View>,
    /// Where files come from.
    pub files: Library,
    /// What is loaded, and who holds it.
    pub store: Store,
    /// The frames of every loaded sheet, and the loose pictures.
    pub atlas: Atlas,
    /// The loaded fonts.
    pub fonts: Fonts,
    /// The game's own shaders.
    pub materials: Materials,
    /// The font of text that names none, or one that is not there. At first it is Ubuntu Light,
    /// or without the `default-font` feature a font that has no characters.
    pub default_font: FontId,
    /// The string table. Labels with a key follow when it is replaced.
    pub strings: Strings,
    /// What text fields copy to. A window sets it to the system's.
    #[cfg(feature = "layouts")]
    pub clipboard: Box<dyn Clipboard>,
    /// The theme, and the rest that all screens share.
    #[cfg(feature = "layouts")]
    pub gui: kelapa_screens::Gui,
    /// The window's title, fullscreen and cursor.
    #[cfg(feature = "app")]
    pub window: crate::app::WindowState,
    /// Music and effects.
    pub sound: Sound,
    /// What could not be loaded, or was skipped.
    pub warnings: Warnings,
    /// How screens, maps and canvases filter their pictures. Set it before loading a map.
    pub filter: Filter,
    /// The longest side of a picture.
    pub side_limit: u32,
    /// The voices of the sounds that widgets have asked for.
    #[cfg(feature = "layout-media")]
    widget_voices: std::collections::BTreeMap<kelapa_screens::SoundId, crate::sound::Voice>,
    /// How many lines `report_warnings` has printed.
    reported: usize,
    /// Room for text that is laid out, drawn and forgotten.
    passing_text: kelapa_text::TextLayout,
}

impl Assets {
    /// Loads from `files`, such as a [`Disk`] or a `MemoryFiles` of embedded bytes.
    pub fn new(files: impl Files + 'static) -> Self {
        let mut fonts = Fonts::new();
        #[cfg(feature = "system-fonts")]
        fonts.set_source(SystemFonts::default());
        let default_font = add_default_font(&mut fonts);
        Self {
            list: DrawList::new(),
            view: None,
            files: Library::new(files).or_chosen(),
            store: Store::new(decode_image),
            atlas: Atlas::new(),
            fonts,
            default_font,
            strings: Strings::default(),
            #[cfg(feature = "layouts")]
            clipboard: Box::new(String::new()),
            #[cfg(feature = "layouts")]
            gui: Default::default(),
            #[cfg(feature = "app")]
            window: Default::default(),
            sound: Sound::default(),
            warnings: Warnings::default(),
            filter: Filter::Smooth,
            side_limit: SIDE_LIMIT,
            #[cfg(feature = "layout-media")]
            widget_voices: Default::default(),
            reported: 0,
            materials: Materials::default(),
            passing_text: kelapa_text::TextLayout::default(),
        }
    }

    /// Lends the parts that loading needs.
    pub fn loading(&mut self) -> Loading<'_> {
        loading!(self)
    }

    /// Prints the warnings that have not been printed yet to standard error, or in a browser to its
    /// console.
    pub fn report_warnings(&mut self) {
        let kept = self.warnings.kept();
        for warning in kept.iter().skip(self.reported) {
            console::warning(warning);
        }
        let is_full = self.warnings.unlisted() > 0;
        if is_full && self.reported <= kept.len() {
            console::warning(&format_args!(
                "there are more warnings than the limit of {}",
                Warnings::KEPT
            ));
        }
        self.reported = kept.len() + usize::from(is_full);
    }
}

fn add_default_font(fonts: &mut Fonts) -> FontId {
    #[cfg(feature = "default-font")]
    if let Ok(font) =
        kelapa_text::TrueTypeFont::new("the default font", epaint_default_fonts::UBUNTU_LIGHT, 0)
    {
        return fonts.add_fallback(font);
    }
    fonts.add(BitmapFont::default())
}

impl AsMut<Self> for Assets {
    fn as_mut(&mut self) -> &mut Self {
        self
    }
}
