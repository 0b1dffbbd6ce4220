//! One Bevy loader for all of Kelapa's readers.
//!
//! A reader cannot wait for a file. It says that the file is pending, and the loader fetches all
//! that was asked for and runs the reader again.

use super::AssetFiles;
use bevy_asset::io::Reader;
use bevy_asset::{Asset, AssetLoader, LoadContext};
use bevy_reflect::TypePath;
use kelapa_assets::kelapa_source::{Diagnostic, Warnings, path};
use kelapa_assets::kelapa_text::TrueTypeFont;
use kelapa_assets::{Store, decode_picture};
use kelapa_screens::Stage;
use std::marker::PhantomData;

/// What a reader works with. What it has decoded stays here from one run to the next.
pub(crate) type Reading = Stage<AssetFiles>;

pub(crate) trait ReadAsset: Asset + Sized {
    /// Those that tell the asset's type by themselves.
    const EXTENSIONS: &'static [&'static str] = &[];

    /// It adds labelled assets only once nothing is pending.
    fn read(
        file: &str,
        reading: &mut Reading,
        context: &mut LoadContext<'_>,
    ) -> Result<Self, Diagnostic>;
}

#[derive(TypePath)]
pub(super) struct Loader<A>(PhantomData<A>);

impl<A> Loader<A> {
    pub(super) fn new() -> Self {
        Self(PhantomData)
    }
}

impl<A: ReadAsset> AssetLoader for Loader<A> {
    type Asset = A;
    type Settings = ();
    type Error = Diagnostic;

    async fn load(
        &self,
        reader: &mut dyn Reader,
        _: &(),
        context: &mut LoadContext<'_>,
    ) -> Result<A, Diagnostic> {
        let file = path::fold(&context.path().path().to_string_lossy());
        let mut bytes = Vec::new();
        let read = reader.read_to_end(&mut bytes).await;
        read.map_err(|error| Diagnostic::new(&file, error))?;

        let mut reading = empty_stage();
        reading.files.arrived.insert(file.clone(), Ok(bytes.into()));
        loop {
            let outcome = A::read(&file, &mut reading, context);
            if reading.files.wanted.is_empty() {
                report(&mut reading.warnings);
                return outcome;
            }
            reading.files.fetch(context).await;
        }
    }

    fn extensions(&self) -> &[&str] {
        A::EXTENSIONS
    }
}

pub(crate) fn empty_stage() -> Stage<AssetFiles> {
    // Bevy's own decoding would not stop at the header of a picture that is too large.
    let store = Store::new(decode_picture);
    Stage::new(AssetFiles::default(), store, default_font())
}

pub(crate) fn default_font() -> TrueTypeFont {
    TrueTypeFont::new("Ubuntu Light", epaint_default_fonts::UBUNTU_LIGHT, 0)
        .expect("the built-in font is a font")
}

/// Moves warnings into Bevy's log.
pub(crate) fn report(warnings: &mut Warnings) {
    let warnings = std::mem::take(warnings);
    for warning in warnings.kept() {
        log::warn!("{warning}");
    }
    if warnings.unlisted() > 0 {
        log::warn!("and {} more warnings", warnings.unlisted());
    }
}
