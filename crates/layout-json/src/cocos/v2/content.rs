//! The classes of Cocos Studio 2.x.

use super::{SCALE_XY, XY};
use crate::{
    cocos::{self, fields::Fields},
    file::Dialect,
};
use alloc::string::String;
use kelapa_core::{Blend, Color, Vec2};
use kelapa_layout::{
    Align, Axis, Button, CharMap, CheckBox, Content, Custom, Fill, Font, Image, Label, Node,
    Outline, Panel, PictureRef, Progress, Scroll, Shadow, Size, Slice, Slider, Text, TextAlign,
    TextField,
};

/// A node with the content, size and flow of its class.
pub(super) fn node(fields: Fields<'_>, class: &str) -> Node {
    let picture = |key: &str| picture(fields.object(key));
    let mut node = Node::default();
    node.content = match class {
        "" | "SingleNode" | "Node" | "GameNode" | "Layer" | "GameLayer" => Content::Group,
        "Sprite" => Image {
            picture: picture("FileData"),
            blend: blend(fields.object("BlendFunc")),
            ..Image::default()
        }
        .into(),
        "ImageView" => {
            let blend = blend(fields.object("BlendFunc"));
            Image {
                picture: picture("FileData"),
                slice: slice(fields),
                blend,
                ..Image::default()
            }
            .into()
        }
        "Panel" | "ScrollView" | "ListView" | "PageView" => {
            set_container(&mut node, fields, class);
            Panel {
                picture: picture("FileData"),
                slice: slice(fields),
            }
            .into()
        }
        "Button" => button(fields).into(),
        "CheckBox" => CheckBox {
            normal: picture("NormalBackFileData"),
            pressed: picture("PressedBackFileData"),
            disabled: picture("DisableBackFileData"),
            tick: picture("NodeNormalFileData"),
            tick_disabled: picture("NodeDisableFileData"),
            checked: fields.flag("CheckedState", false),
        }
        .into(),
        "Text" | "TextBMFont" | "TextAtlas" => label(fields, class).into(),
        "TextField" => text_field(fields).into(),
        "LoadingBar" => Progress {
            picture: picture("ImageFileData"),
            slice: slice(fields),
            value: fields.percent("ProgressInfo", 80.0),
            reversed: fields.one_of("ProgressType", &["Left_To_Right", "Right_To_Left"])
                == "Right_To_Left",
        }
        .into(),
        "Slider" => Slider {
            bar: picture("BackGroundData"),
            filled: picture("ProgressBarData"),
            knob: picture("BallNormalData"),
            knob_pressed: picture("BallPressedData"),
            knob_disabled: picture("BallDisabledData"),
            slice: slice(fields),
            value: fields.percent("PercentInfo", 0.0),
        }
        .into(),
        Custom::PARTICLES | Custom::MAP | Custom::SOUND => media(fields, class).into(),
        _ => fields
            .custom(class, fields.word("Name"), file(fields.object("FileData")))
            .into(),
    };
    set_size(&mut node, fields, class);
    node
}

/// Most nodes have the size that was saved, but text and maps size themselves.
fn set_size(node: &mut Node, fields: Fields<'_>, class: &str) {
    match class {
        "TextBMFont" | "TextAtlas" | Custom::MAP => {}
        "Text" if !fields.flag("IsCustomSize", false) => {
            // It keeps to its area, on each axis that has one.
            let area = fields.pair(["AreaWidth", "AreaHeight"], 0.0);
            for axis in Axis::BOTH {
                let length = area[axis as usize];
                if length > 0.0 {
                    node.layout[axis].set_size(Size::units(length));
                }
            }
        }
        _ => node.layout.set_size(fields.object("Size").pair(XY, 0.0)),
    }
}

/// Particles, a map or a sound. The engines pass over a sound's `Volume`.
fn media(fields: Fields<'_>, class: &str) -> Custom {
    let is_looped = fields.flag("Loop", false);
    let has_blend = fields.has("BlendFunc");
    Custom {
        blend: has_blend.then(|| blend(fields.object("BlendFunc"))),
        is_looped,
        // The engines leave it to the game to start a sound. A loop is the scene's music, but any
        // other sound is meant for a moment that only the game knows.
        autoplay: is_looped,
        ..fields.with_all_keys(class, file(fields.object("FileData")))
    }
}

fn button(fields: Fields<'_>) -> Button {
    let picture = |key: &str| picture(fields.object(key));
    let title = Text {
        color: color(fields, "TextColor").with_alpha(255),
        align: [TextAlign::Center; 2],
        ..text(fields, "ButtonText", 14.0)
    };
    Button {
        normal: picture("NormalFileData"),
        pressed: picture("PressedFileData"),
        disabled: picture("DisabledFileData"),
        slice: slice(fields),
        title,
    }
}

fn text_field(fields: Fields<'_>) -> TextField {
    let has_limit = fields.flag("MaxLengthEnable", false);
    let is_password = fields.flag("PasswordEnable", false);
    TextField {
        multiline: false,
        text: text(fields, "LabelText", 20.0),
        placeholder: fields.text("PlaceHolderText", ""),
        max_length: has_limit.then(|| fields.number("MaxLengthText", 10.0) as u32),
        mask: is_password.then(|| fields.letter("PasswordStyleText", '*')),
        touch_size: None,
    }
}

fn set_container(node: &mut Node, fields: Fields<'_>, class: &str) {
    let faded = |key: &str| color(fields, key).with_alpha(fields.byte("BackColorAlpha", 255));
    node.look.clip = fields.flag("ClipAble", false);
    // The editor names the kind of background after the control that chooses it.
    node.look.fill = match fields.up_to("ComboBoxIndex", 2, 0) {
        1 => Fill::Solid(faded("SingleColor")),
        2 => {
            let upwards = fields.object("ColorVector").pair(SCALE_XY, 0.0);
            Fill::Gradient {
                from: faded("FirstColor"),
                to: faded("EndColor"),
                direction: cocos::vector(upwards),
            }
        }
        _ => Fill::None,
    };
    let bounce = fields.flag("IsBounceEnabled", false);
    match class {
        "ScrollView" => {
            let direction = fields.one_of(
                "ScrollDirectionType",
                &["None", "Vertical", "Horizontal", "Vertical_Horizontal"],
            );
            let content = fields
                .object("InnerNodeSize")
                .pair(["Width", "Height"], 0.0);
            let axes = ["Horizontal", "Vertical"].map(|axis| direction.contains(axis));
            node.scroll = Some(Scroll {
                axes,
                bounce,
                content: Some(content),
            });
        }
        "ListView" => {
            let is_vertical =
                fields.one_of("DirectionType", &["Horizontal", "Vertical"]) == "Vertical";
            let side = if is_vertical {
                fields.one_of(
                    "HorizontalType",
                    &["Align_Left", "Align_Right", "Align_HorizontalCenter"],
                )
            } else {
                fields.one_of(
                    "VerticalType",
                    &["Align_Top", "Align_Bottom", "Align_VerticalCenter"],
                )
            };
            let align = match side {
                "Align_Right" | "Align_Bottom" => Align::End,
                "Align_HorizontalCenter" | "Align_VerticalCenter" => Align::Center,
                _ => Align::Start,
            };
            cocos::set_list(
                node,
                is_vertical,
                align,
                fields.number("ItemMargin", 0.0),
                bounce,
            );
        }
        "PageView" => cocos::set_pages(node),
        _ => {}
    }
}

fn label(fields: Fields<'_>, class: &str) -> Label {
    let mut text = text(fields, "LabelText", 20.0);
    match class {
        "TextBMFont" => {
            text.font =
                file(fields.object("LabelBMFontFile_CNB")).map_or(Font::Default, Font::Bitmap)
        }
        "TextAtlas" => {
            text.font = Font::CharMap(CharMap {
                picture: picture(fields.object("LabelAtlasFileImage_CNB")),
                cell: fields.pair(["CharWidth", "CharHeight"], 0.0),
                first: fields.letter("StartChar", '0'),
            });
        }
        _ => {}
    }
    Label {
        text,
        grows_on_touch: fields.flag("TouchScaleChangeAble", false),
    }
}

fn text(fields: Fields<'_>, key: &str, default_size: f32) -> Text {
    let string = fields.text(key, "");
    let is_localized = fields.flag("IsLocalized", false);
    Text {
        key: is_localized.then(|| string.clone()),
        string,
        font: font(fields),
        size: fields.number("FontSize", default_size),
        align: [
            text_align(fields, "HorizontalAlignmentType"),
            text_align(fields, "VerticalAlignmentType"),
        ],
        outline: fields
            .flag("OutlineEnabled", false)
            .then(|| outline(fields)),
        shadow: fields.flag("ShadowEnabled", false).then(|| shadow(fields)),
        ..Text::default()
    }
}

fn font(fields: Fields<'_>) -> Font {
    match (file(fields.object("FontResource")), fields.word("FontName")) {
        (Some(file), _) => Font::File(file),
        (None, "") => Font::Default,
        (None, family) => Font::System(family.into()),
    }
}

fn text_align(fields: Fields<'_>, key: &str) -> TextAlign {
    const KNOWN: [&str; 6] = [
        "HT_Left",
        "HT_Center",
        "HT_Right",
        "VT_Top",
        "VT_Center",
        "VT_Bottom",
    ];
    match fields.one_of(key, &KNOWN) {
        "HT_Center" | "VT_Center" => TextAlign::Center,
        "HT_Right" | "VT_Bottom" => TextAlign::End,
        _ => TextAlign::Start,
    }
}

fn outline(fields: Fields<'_>) -> Outline {
    Outline {
        color: effect_color(fields, "OutlineColor"),
        width: fields.number("OutlineSize", 1.0),
    }
}

fn shadow(fields: Fields<'_>) -> Shadow {
    let upwards = fields.pair_or(["ShadowOffsetX", "ShadowOffsetY"], Vec2::new(2.0, -2.0));
    Shadow {
        color: effect_color(fields, "ShadowColor"),
        offset: cocos::vector(upwards),
    }
}

/// The engine draws an outline or shadow that has no colour in black.
fn effect_color(fields: Fields<'_>, key: &str) -> Color {
    if fields.has(key) {
        color(fields, key)
    } else {
        Color::BLACK
    }
}

fn slice(fields: Fields<'_>) -> Option<Slice> {
    if !fields.flag("Scale9Enable", false) {
        return None;
    }
    let origin = fields.pair(["Scale9OriginX", "Scale9OriginY"], 0.0);
    let size = fields.pair(["Scale9Width", "Scale9Height"], 0.0);
    Some(cocos::slice(origin, size))
}

/// A colour. The editor leaves out each part that is 255.
pub(in crate::cocos) fn color(fields: Fields<'_>, key: &str) -> Color {
    let color = fields.object(key);
    color
        .rgb(["R", "G", "B"], Color::WHITE)
        .with_alpha(color.byte("A", 255))
}

fn file(reference: Fields<'_>) -> Option<String> {
    let path = reference.word("Path");
    (!path.is_empty()).then(|| reference.source.path(path))
}

pub(in crate::cocos) fn picture(reference: Fields<'_>) -> Option<PictureRef> {
    let file = file(reference)?;
    let sheet = reference.word("Plist");
    let is_packed = match reference.word("Type") {
        "PlistSubImage" => true,
        // The editor packs these only when it exports.
        "MarkedSubImage" => reference.source.dialect != Dialect::Csd && !sheet.is_empty(),
        _ => false,
    };
    let sheet = (!sheet.is_empty()).then(|| reference.source.path(sheet));
    Some(if is_packed {
        PictureRef::Frame {
            name: reference.word("Path").into(),
            sheet,
        }
    } else {
        PictureRef::File(file)
    })
}

/// The blend mode for a pair of OpenGL factors.
pub(in crate::cocos) fn blend(factors: Fields<'_>) -> Blend {
    const ZERO: i32 = 0;
    const ONE: i32 = 1;
    const SOURCE_COLOR: i32 = 768;
    const ONE_MINUS_SOURCE_COLOR: i32 = 769;
    const SOURCE_ALPHA: i32 = 770;
    const ONE_MINUS_SOURCE_ALPHA: i32 = 771;
    const TARGET_COLOR: i32 = 774;
    const ONE_MINUS_TARGET_COLOR: i32 = 775;
    match (
        factors.integer("Src", ONE),
        factors.integer("Dst", ONE_MINUS_SOURCE_ALPHA),
    ) {
        (ONE | SOURCE_ALPHA, ONE_MINUS_SOURCE_ALPHA) => Blend::Normal,
        (ONE | SOURCE_ALPHA, ONE) => Blend::Add,
        (TARGET_COLOR, ZERO | ONE_MINUS_SOURCE_ALPHA) | (ZERO, SOURCE_COLOR) => Blend::Multiply,
        (ONE, ONE_MINUS_SOURCE_COLOR) | (ONE_MINUS_TARGET_COLOR, ONE) => Blend::Screen,
        (ONE, ZERO) => Blend::Replace,
        (source, target) => {
            factors.warn(format_args!(
                "the blend factors {source} and {target} match no blend mode; normal is used"
            ));
            Blend::Normal
        }
    }
}
