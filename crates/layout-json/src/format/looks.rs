//! The codecs of colours, pictures and text styles.

use super::{codec::*, general::*};
use alloc::{boxed::Box, format, string::String};
use kelapa_core::{Blend, Color, Vec2};
use kelapa_layout::{
    Callback, CharMap, Direction, Fill, Font, Outline, Overflow, Phrase, PictureRef, Shadow, Slice,
    TextAlign, Trigger,
};
use kelapa_source::json::Value;

codec! {
    Hex: Color,
    read |value, _| {
        let color = value.as_str().and_then(Color::from_hex);
        color.map_or_else(|| expected(r##"a colour as "#rgb", "#rrggbb" or "#rrggbbaa""##), Ok)
    },
    write |&Color { r, g, b, a }, _| {
        let opaque = format!("#{r:02x}{g:02x}{b:02x}");
        text(if a == 255 { opaque } else { format!("{opaque}{a:02x}") })
    },
    schema r#"{"type":"string","pattern":"^#?([0-9a-fA-F]{3}|[0-9a-fA-F]{6}|[0-9a-fA-F]{8})$"}"#,
}

codec! {
    Background: Fill,
    read |value, context| match value {
        Value::Null => Ok(Fill::None),
        Value::Map(_) => {
            let object = context.object(value, &["from", "to", "direction"])?;
            let direction = object.get::<Xy>("direction")?.unwrap_or(Vec2::Y);
            Ok(Fill::Gradient { from: object.need::<Hex>("from")?, to: object.need::<Hex>("to")?, direction })
        }
        _ => Hex::read(value, context).map(Fill::Solid),
    },
    write |fill, context| match fill {
        Fill::None => Value::Null,
        Fill::Solid(color) => Hex::write(color, context),
        Fill::Gradient { from, to, direction } => map([
            ("from", Hex::write(from, context)),
            ("to", Hex::write(to, context)),
            ("direction", Xy::write(direction, context)),
        ]),
    },
    schema any_of(&[
        &Maybe::<Hex>::schema(),
        &object_schema(&[("from", Hex::schema()), ("to", Hex::schema()), ("direction", Xy::schema())]),
    ]),
}

pub(super) type Picture = Maybe<PicturePath>;

codec! {
    /// `file`, `sheet#frame` or `#frame`. The object form is for a path with a `#` of its own.
    PicturePath: PictureRef,
    read |value, context| {
        let Some(written) = value.as_str() else {
            let object = context.object(value, &["file", "frame"]).map_err(|fault| fault.or("a path"))?;
            return Ok(match object.get::<Words>("frame")? {
                Some(name) => PictureRef::Frame { name, sheet: object.get::<Path>("file")? },
                None => PictureRef::File(object.need::<Path>("file")?),
            });
        };
        Ok(match kelapa_source::path::split_frame(written) {
            Some((sheet, name)) => {
                PictureRef::Frame { name: name.into(), sheet: (!sheet.is_empty()).then(|| context.source.path(sheet)) }
            }
            None => PictureRef::File(context.source.path(written)),
        })
    },
    write |picture, context| {
        let file = picture.resource().map(|file| relative(context.folder, file.path()));
        let frame = if let PictureRef::Frame { name, .. } = picture { Some(name) } else { None };
        match (file, frame) {
            (Some(file), _) if file.contains('#') || file.is_empty() => {
                map([("file", text(file)), ("frame", frame.map_or(Value::Null, text))])
            }
            (file, Some(frame)) => text(format!("{}#{frame}", file.unwrap_or_default())),
            (file, None) => text(file.unwrap_or_default()),
        }
    },
    schema any_of(&[&Words::schema(), &object_schema(&[("file", Path::schema()), ("frame", Words::schema())])]),
}

codec! {
    Slicing: Slice,
    read |value, context| match value {
        Value::Text(word) if word == "thirds" => Ok(Slice::Thirds),
        Value::Map(_) => {
            let object = context.object(value, &["origin", "size"])?;
            Ok(Slice::Center { origin: object.need::<Xy>("origin")?, size: object.need::<Xy>("size")? })
        }
        _ => Edges::read(value, context).map(Slice::Borders).map_err(|fault| fault.or(r#""thirds""#)),
    },
    write |slice, context| match slice {
        Slice::Thirds => text("thirds"),
        Slice::Borders(borders) => Edges::write(borders, context),
        Slice::Center { origin, size } => {
            map([("origin", Xy::write(origin, context)), ("size", Xy::write(size, context))])
        }
    },
    schema any_of(&[
        &Edges::schema(),
        &words_schema(["thirds"]),
        &object_schema(&[("origin", Xy::schema()), ("size", Xy::schema())]),
    ]),
}

record!(Cells: CharMap = CharMap { picture: None, cell: Vec2::ZERO, first: '0' }, {
    picture: Picture,
    cell: Xy,
    first: Letter,
});

fn font_by_extension(file: String) -> Font {
    if file.to_ascii_lowercase().ends_with(".fnt") {
        Font::Bitmap(file)
    } else {
        Font::File(file)
    }
}

codec! {
    Typeface: Font,
    read |value, context| {
        let object = match value {
            Value::Null => return Ok(Font::Default),
            Value::Text(_) => return Path::read(value, context).map(font_by_extension),
            _ => context.object(value, &["system", "file", "bitmap", "char_map"]).map_err(|fault| fault.or("a path"))?,
        };
        let kinds = [
            object.get::<Words>("system")?.map(Font::System),
            object.get::<Path>("file")?.map(Font::File),
            object.get::<Path>("bitmap")?.map(Font::Bitmap),
            object.get::<Cells>("char_map")?.map(Font::CharMap),
        ];
        let mut fonts = kinds.into_iter().flatten();
        match (fonts.next(), fonts.next()) {
            (Some(font), None) => Ok(font),
            _ => expected("just one of `system`, `file`, `bitmap` and `char_map`"),
        }
    },
    write |font, context| match font {
        Font::Default => Value::Null,
        Font::File(file) | Font::Bitmap(file) if font_by_extension(file.clone()) == *font => Path::write(file, context),
        Font::File(file) => map([("file", Path::write(file, context))]),
        Font::Bitmap(file) => map([("bitmap", Path::write(file, context))]),
        Font::System(name) => map([("system", text(name))]),
        Font::CharMap(cells) => map([("char_map", Cells::write(cells, context))]),
    },
    schema any_of(&[
        &Maybe::<Path>::schema(),
        &object_schema(&[
            ("system", Words::schema()),
            ("file", Path::schema()),
            ("bitmap", Path::schema()),
            ("char_map", Cells::schema()),
        ]),
    ]),
}

record!(TextOutline: Outline = Outline { color: Color::BLACK, width: 1.0 }, { color: Hex, width: Number });
record!(TextShadow: Shadow = Shadow { color: Color::BLACK, offset: Vec2::splat(2.0) }, { color: Hex, offset: Xy });
record!(CallbackInFull: Callback = Callback::default(), { name: Words, on: When });

codec! {
    Handler: Box<Callback>,
    read |value, context| match value.as_str() {
        Some(name) => Ok(Box::new(Callback { name: name.into(), on: Trigger::Click })),
        None => CallbackInFull::read(value, context).map(Box::new).map_err(|fault| fault.or("a name")),
    },
    write |callback, context| match callback.on {
        Trigger::Click => text(&callback.name),
        _ => CallbackInFull::write(callback, context),
    },
    schema any_of(&[&Words::schema(), &CallbackInFull::schema()]),
}

choice!(When: Trigger { "click" => Trigger::Click, "touch" => Trigger::Touch, "event" => Trigger::Event });

choice!(TextAlignment: TextAlign {
    "start" => TextAlign::Start,
    "center" => TextAlign::Center,
    "end" => TextAlign::End,
});

choice!(TextOverflow: Overflow {
    "wrap" => Overflow::Wrap,
    "visible" => Overflow::Visible,
    "ellipsis" => Overflow::Ellipsis,
    "shrink" => Overflow::Shrink,
});

choice!(BlendMode: Blend {
    "normal" => Blend::Normal,
    "add" => Blend::Add,
    "multiply" => Blend::Multiply,
    "screen" => Blend::Screen,
    "replace" => Blend::Replace,
});

choice!(Side: Direction {
    "auto" => Direction::Auto,
    "left_to_right" => Direction::LeftToRight,
    "right_to_left" => Direction::RightToLeft,
});

record!(PhraseInFull: Phrase = Phrase::default(), { text: Words, key: Maybe<Words> });

codec! {
    /// The words themselves, or an object with a key of the string table.
    Saying: Phrase,
    read |value, context| match value.as_str() {
        Some(words) => Ok(words.into()),
        None => PhraseInFull::read(value, context).map_err(|fault| fault.or("text in quotes")),
    },
    write |phrase, context| match phrase.key {
        None => text(&phrase.text),
        Some(_) => PhraseInFull::write(phrase, context),
    },
    schema any_of(&[&Words::schema(), &PhraseInFull::schema()]),
}
