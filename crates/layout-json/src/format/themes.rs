//! The codecs of states and themes.

use super::{codec::*, general::*, layers::entries_of, looks::*};
use alloc::{collections::BTreeSet, format, string::String, vec::Vec};
use kelapa_core::Color;
use kelapa_layout::{Coat, Palette, Ring, Style, Theme};
use kelapa_source::json::Value;

record!(CoatKeys: Coat = Coat::default(), {
    fill: Maybe<Hex>,
    picture: Picture,
    slice: Maybe<Slicing>,
    border: Maybe<Hex>,
    border_width: Maybe<Number>,
    radius: Maybe<Number>,
    color: Maybe<Hex>,
    accent: Maybe<Hex>,
    tint: Maybe<Hex>,
    opacity: Maybe<Number>,
    scale: Maybe<Number>,
    offset: Maybe<Xy>,
});

codec! {
    /// A state that changes nothing is not written.
    State: Coat,
    read |value, context| CoatKeys::read(value, context),
    write |coat, context| if *coat == Coat::default() { Value::Null } else { CoatKeys::write(coat, context) },
    schema r##"{"$ref":"#/definitions/state"}"##,
}

record!(States: Style = Style::default(), {
    normal: State,
    checked: State,
    focused: State,
    hover: State,
    pressed: State,
    disabled: State,
    transition: Maybe<Number>,
});

record!(Band: Ring = Ring { color: Color::WHITE, gap: 0.75, width: 1.5 }, { color: Hex, gap: Number, width: Number });

choice!(Base: Palette { "dark" => Palette::DARK, "light" => Palette::LIGHT });

/// The keys of a theme that are fields of `$of`, read over the values that it has.
macro_rules! fields {
    ($read:ident, $schemas:ident, $of:ty, { $($field:ident: $codec:ty),* $(,)? }) => {
        fn $read(object: &Object<'_>, mut record: $of) -> Result<$of, Fault> {
            $(record.$field = object.get::<$codec>(stringify!($field))?.unwrap_or(record.$field);)*
            Ok(record)
        }

        fn $schemas() -> Vec<(&'static str, String)> {
            alloc::vec![$((stringify!($field), <$codec>::schema())),*]
        }
    };
}

fields!(read_palette, palette_schemas, Palette, {
    background: Hex,
    panel: Hex,
    control: Hex,
    line: Hex,
    text: Hex,
    accent: Hex,
    on_accent: Hex,
    focus: Hex,
    radius: Number,
});

fields!(read_shared, shared_schemas, Theme, {
    focus_ring: Band,
    focus_backing: Band,
    button_growth: Number,
    label_growth: Number,
    selection: Hex,
    placeholder: Hex,
    caret_width: Number,
    caret_blink: Number,
});

/// Each key of a theme, with its schema.
pub(super) fn theme_keys() -> Vec<(&'static str, String)> {
    let styles = format!(
        r#"{{"type":"object","additionalProperties":{}}}"#,
        States::schema()
    );
    let mut keys = alloc::vec![("base", Base::schema()), ("styles", styles)];
    keys.extend(palette_schemas());
    keys.extend(shared_schemas());
    keys
}

/// A theme is a built-in one in other colours, with styles over it.
pub(super) fn read_theme(value: &Value<'_>, context: Reading<'_>) -> Result<Theme, Fault> {
    let known: Vec<&str> = theme_keys().into_iter().map(|(key, _)| key).collect();
    let object = context.object(value, &known)?;
    let base = object.get::<Base>("base")?.unwrap_or(Palette::DARK);
    let palette = read_palette(&object, base)?;
    let mut theme = read_shared(&object, palette.into())?;
    let Some(styles) = value.entry("styles") else {
        return Ok(theme);
    };
    let mut seen = BTreeSet::new();
    for entry @ (name, _) in entries_of(context.source, styles)? {
        if !seen.insert(name) {
            let message = format_args!("the style `{name}` is written twice");
            return Err(context.source.fault(name, message).into());
        }
        let style = context.entry::<States>(entry)?;
        theme
            .styles
            .entry(String::from(&**name))
            .or_default()
            .cover(style);
    }
    Ok(theme)
}
