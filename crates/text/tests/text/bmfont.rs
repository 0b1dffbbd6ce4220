use kelapa_core::*;
use kelapa_text::*;

const TEXT: &str = r#"info face="Two Words" size=-10 charset="" padding=0,0,0,0
common lineHeight=12 base=9 pages=2
page id=1 file="../b.png"
page id=0 file="a b.png"
char id=65   x=1 y=2 width=6 height=8 xoffset=1 yoffset=2 xadvance=7 page=0 letter="A"
char id=34 letter=""" x=9 y=0 width=3 height=3 xoffset=0 yoffset=0 xadvance=4 page=1
kerning first=65 second=34 amount=-2
"#;

const XML: &str = r#"<?xml version="1.0"?><font><info size="10"/><common lineHeight="12" base="9"/>
<pages><page id="0" file="a b.png"/><page id="1" file="../b.png"/></pages><chars>
<char id="65" x="1" y="2" width="6" height="8" xoffset="1" yoffset="2" xadvance="7" page="0"/>
<char id="34" x="9" y="0" width="3" height="3" xadvance="4" page="1"/></chars>
<kernings><kerning first="65" second="34" amount="-2"/></kernings></font>"#;

#[test]
fn every_way_of_saving_gives_the_same_font() {
    let clean = BmFont::parse("fonts/f.fnt", TEXT).unwrap();
    assert_eq!(
        (&clean.page_paths[..], clean.entries),
        (&["fonts/a b.png".to_owned(), "b.png".to_owned()][..], 2)
    );
    let saved = [
        XML.to_owned(),
        TEXT.replace('\n', "\r"),
        format!("\u{feff}{}", TEXT.replace('\n', "\r\n\r\n")),
        format!("My font\n{}", TEXT.replace("  ", "\t")),
    ];
    for text in saved {
        assert!(BmFont::recognises(&text));
        assert_eq!(BmFont::parse("fonts/f.fnt", &text).unwrap(), clean);
    }
}

#[test]
fn glyphs_are_kerned_and_drawn_from_their_pages() {
    let (mut list, mut fonts, mut layout) = (DrawList::new(), Fonts::new(), TextLayout::default());
    let pages = [(); 2].map(|()| list.textures.create_blank(UVec2::splat(16)));
    let font = BmFont::parse("f", TEXT).unwrap().font;
    let font = fonts.add(BitmapFont {
        pages: pages
            .map(|page| Picture::whole(page, Vec2::splat(16.0)))
            .into(),
        ..font
    });
    fonts.layout("A\"\nAz", &Format::new(font, 20.0), &mut layout);
    fonts.draw(&layout, &Ink::default(), Affine2::IDENTITY, &mut list);
    let drawn: Vec<_> = list
        .quads()
        .iter()
        .map(|quad| (quad.corners[0].round().to_array(), quad.texture))
        .collect();
    assert_eq!(
        drawn,
        [
            ([2.0, 4.0], pages[0]),
            ([10.0, 0.0], pages[1]),
            ([2.0, 28.0], pages[0])
        ]
    );
    assert_eq!(
        (layout.size().round(), layout.missing()),
        (Vec2::new(18.0, 48.0), &['z'][..])
    );
}

#[test]
fn faults_are_named_with_their_line() {
    let fault = |text: &str| BmFont::parse("f", text).unwrap_err().to_string();
    assert_eq!(
        fault(&TEXT.replace("x=9", "x=nine")),
        "f:6:1: expected a number for `x`, found `nine`"
    );
    assert!(fault(&TEXT.replace("id=1 ", "id=99999999 ")).contains("limit of 256 pages"));

    assert!(fault("hello").contains("lineHeight"));
}

#[test]
#[ignore = "needs the corpus: set KELAPA_CORPUS"]
fn real_fonts_have_their_glyphs() {
    let sheets = std::path::Path::new(&std::env::var("KELAPA_CORPUS").unwrap()).join("sheets");
    let table = std::fs::read_to_string(sheets.join("EXPECTED.tsv")).unwrap();
    let rows: Vec<Vec<_>> = table.lines().map(|row| row.split('\t').collect()).collect();
    let frames = rows[0].iter().position(|name| *name == "frames").unwrap();
    let fonts: Vec<_> = rows
        .iter()
        .filter(|row| row[1].contains("bmfont"))
        .collect();
    assert!(fonts.len() > 5);
    for row in fonts {
        let font = BmFont::parse(
            row[0],
            &std::fs::read_to_string(sheets.join(row[0])).unwrap(),
        )
        .unwrap();
        assert_eq!(font.entries.to_string(), row[frames], "{}", row[0]);
    }
}

#[test]
fn the_binary_form_gives_the_same_font() {
    let block =
        |kind: u8, body: &[u8]| [&[kind], &(body.len() as u32).to_le_bytes()[..], body].concat();
    let shorts = |shorts: &[i16]| {
        shorts
            .iter()
            .flat_map(|short| short.to_le_bytes())
            .collect::<Vec<_>>()
    };
    let blocks = [
        b"BMF\x03".into(),
        block(1, &shorts(&[-10, 0, 0, 0, 0, 0, 0, 0])),
        block(2, &shorts(&[12, 9, 64, 64, 2, 0, 0, 0])[..15]),
        block(3, b"a b.png\0../b.png\0"),
        block(
            4,
            &shorts(&[
                65, 0, 1, 2, 6, 8, 1, 2, 7, 0x0f00, 34, 0, 9, 0, 3, 3, 0, 0, 4, 0x0f01,
            ]),
        ),
        block(5, &shorts(&[65, 0, 34, 0, -2])),
    ];
    let bytes = blocks.concat();
    assert_eq!(
        BmFont::from_binary("fonts/f.fnt", &bytes),
        Some(BmFont::parse("fonts/f.fnt", TEXT))
    );
    // Only a file that ends between blocks, after the one that is needed, is whole.
    assert_eq!(
        (0..bytes.len())
            .filter(|&end| matches!(BmFont::from_binary("f", &bytes[..end]), Some(Ok(_))))
            .count(),
        3
    );
}

#[test]
fn a_page_from_the_artists_machine_is_beside_the_font_and_an_unnamed_one_is_a_warning() {
    let text = "common lineHeight=9\npage id=0 file=\"C:\\Art\\a.png\"\nchar id=65 width=1 height=1 page=1";
    let font = BmFont::parse("ui/a.fnt", text).unwrap();
    assert_eq!(font.page_paths, ["ui/a.png"]);
    assert_eq!(
        font.warnings.kept()[0].message(),
        "glyphs lie on page 1, which the font does not name"
    );
}

#[test]
fn a_line_may_have_as_many_fields_as_the_limit() {
    let fields =
        |count: usize| BmFont::parse("a.fnt", &format!("common{}", " lineHeight=9".repeat(count)));
    assert!(
        fields(1024).is_ok()
            && fields(1025)
                .unwrap_err()
                .message()
                .contains("limit of 1024 fields")
    );
}
