//! Layouts that show every picture of a sheet or a font.

use kelapa::Vec2;
use kelapa::atlas::Sheet;
use kelapa::layout_json::{Flow, FlowKind, Font, Image, Label, Node, PictureRef, Text, Tree};
use kelapa::source::Diagnostic;
use kelapa::text::BmFont;

const GLYPHS_A_LINE: usize = 24;

pub(super) fn of_sheet(sheet: &Sheet) -> Result<Tree, Diagnostic> {
    let columns = (sheet.frames.len().isqrt() + 1).min(u8::MAX.into()) as u8;
    let grid = Node {
        flow: Flow {
            columns,
            gap: Vec2::splat(4.0),
            ..FlowKind::Grid.into()
        },
        ..Node::default()
    };
    let mut tree = Tree::new(grid, Vec2::ZERO);
    for frame in &sheet.frames {
        let picture = Some(PictureRef::Frame {
            name: frame.name.clone(),
            sheet: Some(sheet.path.clone()),
        });
        let node = Node::new(
            &frame.name,
            Image {
                picture,
                ..Image::default()
            },
        );
        tree.add(tree.root(), node)
            .map_err(|error| Diagnostic::limit(&sheet.path, error))?;
    }
    Ok(tree)
}

pub(super) fn of_font(path: &str, font: &BmFont) -> Tree {
    let letters: Vec<char> = font
        .font
        .glyphs
        .keys()
        .copied()
        .filter(|letter| !letter.is_control())
        .collect();
    let lines: Vec<String> = letters
        .chunks(GLYPHS_A_LINE.max(letters.len().isqrt()))
        .map(String::from_iter)
        .collect();
    let text = Text {
        string: lines.join("\n"),
        font: Font::Bitmap(path.into()),
        ..Text::default()
    };
    Tree::new(
        Node::new(
            "",
            Label {
                text,
                ..Label::default()
            },
        ),
        Vec2::ZERO,
    )
}
