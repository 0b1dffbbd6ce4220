use kelapa_atlas::Frame;
use kelapa_core::{Affine2, Bitmap, Color, DrawList, Filter, Flip, TextureId};
use kelapa_render_soft::SoftRenderer;

/// Draws frames of some pages, each on a bitmap of its own size.
pub(crate) struct Cutter {
    renderer: SoftRenderer,
    list: DrawList,
    pages: Vec<TextureId>,
}

impl Cutter {
    pub(crate) fn new(pages: impl IntoIterator<Item = Bitmap>) -> Self {
        let mut list = DrawList::new();
        let pages = pages
            .into_iter()
            .map(|page| list.textures.create(page))
            .collect();
        Self {
            renderer: SoftRenderer::new(),
            list,
            pages,
        }
    }

    pub(crate) fn cut(&mut self, frame: &Frame, flip: Flip) -> Bitmap {
        let transform: Affine2 = flip.transform(frame.size);
        frame.picture(self.pages[frame.page]).draw(
            &mut self.list,
            transform,
            Filter::Nearest.into(),
        );
        let mut target =
            Bitmap::filled(flip.size(frame.size).as_uvec2(), Color::TRANSPARENT).unwrap();
        self.renderer.render(&self.list, &mut target).unwrap();
        self.list.clear();
        target
    }
}

/// A picture from rows of letters. Each letter is a colour of its own, and a dot is transparent.
pub(crate) fn art(rows: &[&str]) -> Bitmap {
    let pixel = |letter: u8| {
        if letter == b'.' {
            [0; 4]
        } else {
            [letter, 255 - letter, letter / 2, 255]
        }
    };
    let bytes = rows
        .iter()
        .flat_map(|row| row.bytes())
        .flat_map(pixel)
        .collect();
    Bitmap::new([rows[0].len() as u32, rows.len() as u32].into(), bytes).unwrap()
}
