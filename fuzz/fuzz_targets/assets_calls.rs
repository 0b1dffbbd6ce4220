//! Any loading, releasing and reloading, while the files change, break and go missing. Once every
//! lease is released, no texture and no frame is left.
#![no_main]

use arbitrary::Arbitrary;
use kelapa::assets::{
    BitmapFontLoader, Loader, Loading, ParticleLoader, PictureLoader, SheetLoader, Store,
};
use kelapa_core::{Bitmap, Color, DrawList, UVec2};
use kelapa_source::{Diagnostic, Files, MemoryFiles};

const PATHS: [&str; 4] = ["a", "b", "c", "d"];
const CONTENTS: [&str; 9] = [
    "picture",
    "a larger picture",
    "a\nsize: 8, 8\ncoin\nbounds: 0, 0, 3, 2\n\nb\ngem\nbounds: 0, 0, 2, 2",
    "b\nsize: 8, 8\ncoin\nbounds: 1, 1, 3, 2",
    "info size=8\ncommon lineHeight=8 base=7\npage id=0 file=\"a\"\nchar id=97 width=2 height=2",
    r#"{"kelapa_particles": 1, "picture": "b"}"#,
    "a c",
    "b d",
    "",
];

#[derive(Arbitrary, Debug)]
enum Call {
    Load { loader: u8, path: u8, lease: u8 },
    Write { path: u8, contents: u8 },
    Delete(u8),
    Reload(u8),
    Release(u8),
    ReleaseAll,
}

/// Reads a list of files, and holds each as a picture, a sheet and another list. So lists can form a
/// cycle.
#[derive(Clone, PartialEq)]
struct ListLoader;

impl Loader for ListLoader {
    type Asset = ();

    fn load(&self, file: &str, loading: &mut Loading<'_>) -> Result<(), Diagnostic> {
        for path in loading.text(file)?.split(' ').take(2) {
            _ = loading.picture(path);
            _ = loading.load(&SheetLoader, path);
            loading.load(&Self, path)?;
        }
        Ok(())
    }
}

fn decode(file: &str, bytes: &[u8], _: u32) -> Result<Bitmap, Diagnostic> {
    if !bytes.ends_with(b"picture") {
        return Err(Diagnostic::new(file, "this is no picture"));
    }
    Ok(Bitmap::filled(UVec2::splat(bytes.len() as u32), Color::WHITE).unwrap())
}

fn pick<T: Copy>(choices: &[T], byte: u8) -> T {
    choices[usize::from(byte) % choices.len()]
}

libfuzzer_sys::fuzz_target!(|calls: Vec<Call>| {
    let mut files = MemoryFiles::from_iter(PATHS.into_iter().zip(CONTENTS));
    let mut store = Store::new(decode);
    let mut list = DrawList::new();
    let mut atlas = Default::default();
    let mut fonts = Default::default();
    let leases = [store.lease(), store.lease(), store.lease()];
    let releases = (0..3).map(Call::Release);

    for call in calls.into_iter().take(100).chain(releases) {
        let mut loading = Loading {
            store: &mut store,
            files: &mut files,
            textures: &mut list.textures,
            atlas: &mut atlas,
            fonts: &mut fonts,
            warnings: &mut Default::default(),
            side_limit: 64,
        };
        match call {
            Call::Load {
                loader,
                path,
                lease,
            } => {
                let path = pick(&PATHS, path);
                loading.store.swap_holder(pick(&leases, lease));
                match loader % 5 {
                    0 => _ = loading.load(&PictureLoader, path),
                    1 => _ = loading.load(&SheetLoader, path),
                    2 => _ = loading.load(&BitmapFontLoader, path),
                    3 => _ = loading.load(&ParticleLoader, path),
                    _ => _ = loading.load(&ListLoader, path),
                }
            }
            Call::Write { path, contents } => {
                files.insert(pick(&PATHS, path), pick(&CONTENTS, contents).as_bytes());
            }
            Call::Delete(path) => files.remove(pick(&PATHS, path)),
            Call::Reload(path) => _ = loading.reload(pick(&PATHS, path)),
            Call::Release(lease) => loading.release(pick(&leases, lease)),
            Call::ReleaseAll => loading.release_all(),
        }
    }
    assert_eq!(store.texture_count(), 0);
    assert_eq!(atlas.find("coin"), None);
});
