//! Every format keeps to the counted limits: a file at a limit opens, and one past it is refused.

use kelapa::atlas::{Limits, Sheet};
use kelapa::gui_registry::Table;
use kelapa::saves::Saves;
use kelapa::source::{Cause, Diagnostic, FileLimits, MemoryFiles};
use kelapa::text::BmFont;
use kelapa_assets::Strings;

/// Checks that `read` needs just `count` of some `things`.
#[track_caller]
fn needs<T>(count: usize, things: &str, mut read: impl FnMut(FileLimits) -> Result<T, Diagnostic>) {
    let mut read_within = |limit: usize| {
        let mut limits = FileLimits::default();
        match things {
            "values" => limits.values = limit,
            "elements" => limits.elements = limit,
            _ => limits.lines = limit,
        }
        read(limits).map(drop)
    };
    assert_eq!(read_within(count), Ok(()));
    let error = read_within(count - 1).unwrap_err();
    assert_eq!(error.cause(), Cause::Limit);
    assert!(
        error
            .message()
            .contains(&format!("the limit of {} {things}", count - 1)),
        "{error}"
    );
}

#[test]
fn sheets() {
    let sheet = |text: &'static str| {
        move |files| {
            Sheet::read_with(
                "a",
                text,
                None,
                Limits {
                    files,
                    ..Limits::default()
                },
            )
        }
    };
    let gdx = "a.png\nhero\nbounds: 0, 0, 1, 1\n";
    needs(3, "lines", sheet(gdx));
    needs(4, "values", sheet(gdx));
    let starling = r#"<TextureAtlas><SubTexture name="a" width="1" height="1"/></TextureAtlas>"#;
    needs(2, "elements", sheet(starling));
    needs(3, "values", sheet(starling));
    needs(
        8,
        "values",
        sheet(r#"{"frames": {"a": {"frame": {"x": 0, "y": 0, "w": 1, "h": 1}}}}"#),
    );
    let plist = "<dict><key>frames</key><dict><key>a</key><dict>
        <key>frame</key><string>0 0 1 1</string>
        <key>triangles</key><string>0 0 0 0 0 0</string>
        <key>vertices</key><string>0 0</string>
        <key>verticesUV</key><string>0 0</string>
        </dict></dict></dict>";
    needs(13, "elements", sheet(plist));
    needs(6, "values", sheet(plist));
}

#[test]
fn fonts_and_tables() {
    let font = |text: &'static str| move |limits| BmFont::parse_with("a", text, limits);
    needs(2, "lines", font("info\ncommon lineHeight=8"));
    needs(
        2,
        "elements",
        font(r#"<font><common lineHeight="8"/></font>"#),
    );

    let csv = |limits| Table::from_csv_with("a", "name,file\nshop,shop.json\n", limits);
    needs(2, "lines", csv);
    needs(2, "values", csv);
    needs(4, "values", |limits| {
        Table::from_json_with("a", r#"{"screens": [{"name": "shop"}]}"#, limits)
    });

    let mut files = MemoryFiles::from([("a", r#"{"buy": "Kaufen", "sell": "Verkaufen"}"#)]);
    needs(3, "values", |limits| {
        Strings::load_with("a", &mut files, limits)
    });
}

#[test]
fn saves() {
    let mut saves = Saves::new(MemoryFiles::new());
    needs(4, "values", |limits| {
        saves.limits = limits;
        saves.save("a", &[1, 2, 3])
    });
    needs(4, "values", |limits| {
        saves.limits = limits;
        saves.load::<[u8; 3]>("a")
    });
}

#[test]
#[cfg(feature = "script")]
fn scripts() {
    use kelapa::script::{Limits, Scripts};
    let script = |limits: FileLimits| {
        let limits = Limits {
            file_lines: limits.lines,
            file_values: limits.values,
            ..Limits::default()
        };
        Scripts::with_limits(limits)
            .add("a", &mut MemoryFiles::from([("a", "Hello!\nWell, well.")]))
    };
    needs(2, "lines", script);
    needs(6, "values", script);
}
