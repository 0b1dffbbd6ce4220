//! All that a game does with a sheet that was read.

use kelapa_atlas::{Atlas, Format, Player, Sheet};
use kelapa_core::{Affine2, DrawList, Paint, Rect, TextureId};
use kelapa_source::MemoryFiles;

/// Reads the text if it is in `format`. It is also the file `other`, for a multipack to name.
pub fn check(text: &str, format: Format) {
    if Format::of(text) != Some(format) {
        return;
    }
    let Ok(sheet) = Sheet::load(
        "sheet",
        &mut MemoryFiles::from([("sheet", text), ("other", text)]),
    ) else {
        return;
    };
    let mut atlas = Atlas::new();
    let id = atlas.add_sheet(&sheet, &vec![Some(TextureId::WHITE); sheet.pages.len()]);
    for frame in &sheet.frames {
        let picture = atlas
            .find(&frame.name)
            .and_then(|id| atlas.picture(id))
            .expect("every frame answers to its name");
        let center = frame.center.unwrap_or_default();
        let target = Rect::new(0.0, 0.0, 99.0, 99.0);
        picture.draw_sliced(
            &mut DrawList::new(),
            center,
            target,
            Affine2::IDENTITY,
            Paint::default(),
        );
    }
    for clip in sheet
        .tags
        .iter()
        .filter_map(|tag| atlas.clip(&tag.name, 0.1).ok())
    {
        let mut player = Player::new(clip);
        player.advance(1.7);
        assert!(atlas.picture(player.frame()).is_some());
    }
    assert!(
        atlas.remove(id)
            && sheet
                .frames
                .iter()
                .all(|frame| atlas.find(&frame.name).is_none())
    );
}
