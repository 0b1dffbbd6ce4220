use kelapa_core::{Bitmap, Color, DrawList, Picture};
use kelapa_render_soft::SoftRenderer;
use kelapa_source::{Diagnostic, MemoryFiles};
use kelapa_tiled::{Camera, Map, MapRenderer, Sprite};
use proptest::{prelude::ProptestConfig, test_runner::RngSeed};

/// A map with all that it takes to look at it.
pub(crate) struct Stage {
    pub(crate) map: Map,
    pub(crate) renderer: MapRenderer,
    pub(crate) list: DrawList,
    pub(crate) screen: SoftRenderer,
}

impl Stage {
    pub(crate) fn new(mut map: Map, bitmaps: impl IntoIterator<Item = Bitmap>) -> Self {
        let mut list = DrawList::new();
        let mut pictures = Vec::new();
        for (image, mut bitmap) in map.images.iter_mut().zip(bitmaps) {
            image.prepare(&mut bitmap);
            let size = bitmap.size().as_vec2();
            pictures.push(Some(Picture::whole(list.textures.create(bitmap), size)));
        }
        Self {
            renderer: MapRenderer::new(&map, pictures),
            map,
            list,
            screen: SoftRenderer::new(),
        }
    }

    pub(crate) fn whole(&mut self) -> Bitmap {
        self.shoot(&Camera::whole(&self.map))
    }

    pub(crate) fn shoot(&mut self, camera: &Camera) -> Bitmap {
        self.shoot_with(camera, 0, &[])
    }

    /// The frame's commands stay in `list` until the next one.
    pub(crate) fn shoot_with(
        &mut self,
        camera: &Camera,
        among: usize,
        sprites: &[Sprite],
    ) -> Bitmap {
        self.list.discard_commands();
        self.renderer.draw_with_sprites(
            &self.map,
            camera,
            kelapa_tiled::LayerId(among),
            sprites,
            &mut self.list,
        );
        let mut target =
            Bitmap::filled(camera.viewport.max.as_uvec2(), Color::TRANSPARENT).unwrap();
        self.screen.render(&self.list, &mut target).unwrap();
        target
    }
}

pub(crate) fn config(cases: u32) -> ProptestConfig {
    let cases = std::env::var("PROPTEST_CASES").map_or(cases, |cases| cases.parse().unwrap());
    ProptestConfig {
        cases,
        rng_seed: RngSeed::Fixed(7),
        failure_persistence: None,
        ..ProptestConfig::default()
    }
}

pub(crate) fn try_read(text: &str) -> Result<Map, Diagnostic> {
    Map::read("m", text, &mut MemoryFiles::new())
}

/// An XML map of so many cells, each `side` pixels square.
pub(crate) fn tmx([width, height, side]: [u32; 3], attributes: &str, content: &str) -> String {
    format!(
        r#"<map width="{width}" height="{height}" tilewidth="{side}" tileheight="{side}" {attributes}>{content}</map>"#
    )
}

pub(crate) fn read(size: [u32; 3], attributes: &str, content: &str) -> Map {
    try_read(&tmx(size, attributes, content)).unwrap()
}

pub(crate) fn tileset([width, height]: [u32; 2], content: &str) -> String {
    format!(
        r#"<tileset firstgid="1" tilewidth="{width}" tileheight="{height}"><image source="t.png"/>{content}</tileset>"#
    )
}

pub(crate) fn layer(attributes: &str, csv: &str) -> String {
    format!(r#"<layer {attributes}><data encoding="csv">{csv}</data></layer>"#)
}

/// A picture from rows of letters. Each letter is a colour of its own, and a dot is transparent.
pub(crate) fn art(rows: &[&str]) -> Bitmap {
    let pixels = rows
        .concat()
        .into_bytes()
        .into_iter()
        .map(|letter| [letter, 0, 200, 255].map(|channel| channel * u8::from(letter != b'.')));
    Bitmap::new(
        [rows[0].len() as u32, rows.len() as u32].into(),
        pixels.flatten().collect(),
    )
    .unwrap()
}

/// Undoes [`art`].
pub(crate) fn letters(bitmap: &Bitmap) -> Vec<String> {
    bitmap
        .rows()
        .map(|row| {
            row.iter()
                .map(|pixel| if pixel[3] == 0 { '.' } else { pixel[0].into() })
                .collect()
        })
        .collect()
}
