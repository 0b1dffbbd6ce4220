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
        let pages = pages.into_iter().map(|page| list.textures.create(page)).collect();
        Self { renderer: SoftRenderer::new(), list, pages }
    }

    pub(crate) fn cut(&mut self, frame: &Frame, flip: Flip) -> Bitmap {
        let transform: Affine2 = flip.transform(frame.size);
        frame.picture(self.pages[frame.page]).draw(&mut self.list, transform, Filter::Nearest.into());
        let mut target = Bitmap::filled(flip.size(frame.size).as_uvec2(), Color::TRANSPARENT).unwrap();
        self.renderer.render(&self.list, &mut target).unwrap();
        self.list.clear();
        target
    }
}
