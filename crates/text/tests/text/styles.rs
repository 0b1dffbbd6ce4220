//! Markup that changes more than the colour.

use epaint_default_fonts::{HACK_REGULAR, UBUNTU_LIGHT};
use kelapa_core::*;
use kelapa_text::*;

const RED: Color = Color::rgb(255, 0, 0);

struct Setter {
    fonts: Fonts,
    format: Format,
    other: FontId,
}

impl Setter {
    fn new() -> Self {
        let mut fonts = Fonts::new();
        let font = fonts.add(TrueTypeFont::new("text", UBUNTU_LIGHT, 0).unwrap());
        let other = fonts.add(TrueTypeFont::new("mono", HACK_REGULAR, 0).unwrap());
        Self {
            fonts,
            format: Format::new(font, 40.0),
            other,
        }
    }

    fn set(&mut self, markup: &str) -> (RichText, TextLayout) {
        let mut rich = RichText::from_markup(markup).unwrap();
        rich.find_fonts(|name| (name == "mono").then_some(self.other));
        rich.find_pictures(|name| {
            (name == "coin").then(|| Picture::whole(TextureId::WHITE, Vec2::new(8.0, 4.0)))
        });
        let mut layout = TextLayout::default();
        self.fonts.layout_rich(&rich, &self.format, &mut layout);
        (rich, layout)
    }

    fn quads(&mut self, markup: &str, revealed: Option<usize>) -> Vec<Quad> {
        let (rich, layout) = self.set(markup);
        let ink = Ink {
            spans: rich.spans(),
            revealed,
            ..Color::WHITE.into()
        };
        let mut list = DrawList::new();
        self.fonts.draw(&layout, &ink, Affine2::IDENTITY, &mut list);
        list.quads().to_vec()
    }

    fn drawn_width(&mut self, markup: &str) -> f32 {
        Rect::around(self.quads(markup, None)[0].corners).size().x
    }
}

#[test]
fn a_ligature_gives_way_wherever_the_text_is_divided() {
    let mut setter = Setter::new();
    let colors = |quads: Vec<Quad>| {
        quads
            .iter()
            .map(|quad| quad.color == RED)
            .collect::<Vec<_>>()
    };
    assert_eq!(colors(setter.quads("fit", None)), [false; 2]);
    assert_eq!(
        colors(setter.quads("[color=#f00]f[/color]it", None)),
        [true, false, false]
    );
    assert_eq!(
        colors(setter.quads("[color=#f00]fi[/color]t", None)),
        [true, false]
    );
    assert_eq!(
        setter.quads("fit", Some(1))[0].source.size(),
        setter.quads("f", None)[0].source.size()
    );

    let ids = |layout: TextLayout| {
        layout
            .glyphs()
            .iter()
            .map(|glyph| glyph.id)
            .collect::<Vec<_>>()
    };
    let apart = [ids(setter.set("f").1), ids(setter.set("i").1)].concat();
    setter.format.width = Some(1.0);
    assert_eq!(ids(setter.set("fi").1), apart);
}

#[test]
fn a_larger_word_makes_only_its_own_line_taller_and_shares_the_baseline() {
    let mut setter = Setter::new();
    let line = setter.set("a").1.size().y;
    let layout = setter.set("a[size=80]b[/size]\nc").1;
    let [a, b, c] = layout.glyphs() else { panic!() };
    assert_eq!([a.size, b.size, c.size], [40.0, 80.0, 40.0]);
    assert_eq!(a.position.y, b.position.y);
    assert!((layout.size().y - 3.0 * line).abs() < 0.01);
    assert!((layout.caret(0).size().y - 2.0 * line).abs() < 0.01);
}

#[test]
fn bold_and_italic_take_a_face_if_there_is_one_and_are_imitated_otherwise() {
    let mut setter = Setter::new();
    let regular = setter.drawn_width("I");
    assert!(setter.drawn_width("[b]I") > regular);
    assert!(setter.drawn_width("[i]I") > regular + 3.0);
    assert!(setter.set("[b]II").1.size().x > setter.set("II").1.size().x);

    setter
        .fonts
        .set_face(setter.format.font, Emphasis::BOLD, setter.other);
    let layout = setter.set("a[b]b[i]c[/b]d").1;
    let faces = layout
        .glyphs()
        .iter()
        .map(|glyph| (glyph.font == setter.other, glyph.imitated));
    let [plain, slanted] = [Emphasis::REGULAR, Emphasis::ITALIC];
    assert!(faces.eq([
        (false, plain),
        (true, plain),
        (true, slanted),
        (false, slanted)
    ]));
}

#[test]
fn a_named_font_applies_if_it_is_found() {
    let mut setter = Setter::new();
    let layout = setter.set("[font=mono]a[font=none]b[/font]c[/font]d").1;
    let is_mono = layout
        .glyphs()
        .iter()
        .map(|glyph| glyph.font == setter.other);
    assert!(is_mono.eq([true, false, true, false]));
}

#[test]
fn a_picture_is_one_character_as_tall_as_the_text() {
    let mut setter = Setter::new();
    let layout = setter.set("[img=coin][img=none]a").1;
    assert_eq!(
        (layout.character_count(), layout.glyphs()[0].position.x),
        (3, 80.0)
    );
    assert!(layout.missing().is_empty());
    let quads = setter.quads("a[img=coin]", None);
    assert!(
        Rect::around(quads[1].corners)
            .size()
            .abs_diff_eq(Vec2::new(80.0, 40.0), 0.01)
    );
    assert_eq!(setter.quads("a[img=coin]", Some(1)).len(), 1);
}

#[test]
fn a_link_is_underlined_and_found_under_the_pointer() {
    let mut setter = Setter::new();
    let markup = "go [link=shop]to[/link] it";
    let (rich, layout) = setter.set(markup);
    let link_at = |x: f32| rich.link_at(layout.byte_under(Vec2::new(x, 20.0))?);
    let [start, end] = [3, 5].map(|byte| layout.caret(byte).min.x);
    assert_eq!(
        [start - 1.0, start + 1.0, end - 1.0, end + 1.0, 999.0].map(link_at),
        [None, Some("shop"), Some("shop"), None, None]
    );

    let quads = setter.quads(markup, None);
    let rules = quads.iter().filter(|quad| quad.texture == TextureId::WHITE);
    let line = Rect::around(rules.flat_map(|quad| quad.corners));
    assert_eq!((line.min.x, line.max.x), (start, end));
    assert!(line.min.y > layout.glyphs()[0].position.y);
}
