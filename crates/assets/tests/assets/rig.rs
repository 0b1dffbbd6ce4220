use kelapa_assets::*;
use kelapa_atlas::Atlas;
use kelapa_core::*;
use kelapa_source::*;
use kelapa_text::Fonts;

/// Files that can be held back, with a log of what was asked for.
#[derive(Default)]
pub(crate) struct Network {
    pub(crate) files: MemoryFiles,
    pub(crate) late: Vec<&'static str>,
    pub(crate) asked: Vec<String>,
}

impl Files for Network {
    fn bytes(&mut self, path: &str) -> Result<Vec<u8>, Diagnostic> {
        self.asked.push(path.into());
        if self.late.contains(&path) {
            Err(Diagnostic::pending(path))
        } else {
            self.files.bytes(path)
        }
    }
}

pub(crate) struct Rig {
    pub(crate) store: Store,
    pub(crate) network: Network,
    pub(crate) list: DrawList,
    pub(crate) atlas: Atlas,
    pub(crate) fonts: Fonts,
    pub(crate) warnings: Warnings,
}

impl Rig {
    /// A picture file holds the length of its side, in digits.
    pub(crate) fn new(files: &[(&str, &str)]) -> Self {
        let decode = |path: &str, bytes: &[u8], _| {
            let side = str::from_utf8(bytes)
                .unwrap()
                .parse()
                .map_err(|error| Diagnostic::new(path, error))?;
            Ok(Bitmap::filled(UVec2::splat(side), Color::WHITE).unwrap())
        };
        Self {
            store: Store::new(decode),
            network: Network {
                files: files.iter().copied().collect(),
                ..Network::default()
            },
            list: DrawList::new(),
            atlas: Atlas::new(),
            fonts: Fonts::new(),
            warnings: Warnings::default(),
        }
    }

    pub(crate) fn loading(&mut self) -> Loading<'_> {
        let Self {
            store,
            network,
            list,
            atlas,
            fonts,
            warnings,
        } = self;
        Loading {
            store,
            files: network,
            textures: &mut list.textures,
            atlas,
            fonts,
            warnings,
            side_limit: 64,
        }
    }

    pub(crate) fn asked(&mut self) -> Vec<String> {
        std::mem::take(&mut self.network.asked)
    }
}

/// A file that names pictures, and other such files, one a word.
#[derive(Clone, PartialEq)]
pub(crate) struct Deck;

impl Loader for Deck {
    type Asset = Vec<Picture>;

    fn load(&self, path: &str, loading: &mut Loading<'_>) -> Result<Vec<Picture>, Diagnostic> {
        let mut pictures = Vec::new();
        for name in loading.text(path)?.split_whitespace() {
            if name.ends_with(".deck") {
                pictures.extend(loading.load(&Self, name)?.clone());
            } else {
                pictures.push(loading.picture(name)?);
            }
        }
        Ok(pictures)
    }
}
