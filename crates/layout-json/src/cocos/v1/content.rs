//! The classes of Cocos Studio 1.x.

use crate::{
    builder::Builder,
    cocos::{self, fields::Fields},
    file::Dialect,
};
use kelapa_core::{Color, Vec2};
use kelapa_layout::{
    Align, Button, CharMap, CheckBox, Content, Fill, Font, Image, Label, Node, Panel, PictureRef,
    Progress, Scroll, Slice, Slider, Text, TextAlign, TextField,
};

#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Class {
    Panel,
    ScrollView,
    ListView,
    PageView,
    Button,
    CheckBox,
    ImageView,
    Label,
    LabelAtlas,
    LabelBmFont,
    LoadingBar,
    Slider,
    TextField,
    Widget,
    Node,
    Sprite,
    Unknown,
}

impl Class {
    pub(super) fn named(name: &str) -> Self {
        match name.trim() {
            "Panel" | "Layout" => Self::Panel,
            "ScrollView" | "DragPanel" => Self::ScrollView,
            "ListView" => Self::ListView,
            "PageView" => Self::PageView,
            "Button" | "TextButton" => Self::Button,
            "CheckBox" => Self::CheckBox,
            "ImageView" => Self::ImageView,
            "Label" | "TextArea" | "Text" => Self::Label,
            "LabelAtlas" | "TextAtlas" => Self::LabelAtlas,
            "LabelBMFont" | "TextBMFont" => Self::LabelBmFont,
            "LoadingBar" => Self::LoadingBar,
            "Slider" => Self::Slider,
            "TextField" => Self::TextField,
            "Widget" => Self::Widget,
            "Node" => Self::Node,
            "Sprite" => Self::Sprite,
            _ => Self::Unknown,
        }
    }

    pub(super) fn is_container(self) -> bool {
        matches!(
            self,
            Self::Panel | Self::ScrollView | Self::ListView | Self::PageView
        )
    }

    pub(super) fn is_widget(self) -> bool {
        !matches!(self, Self::Node | Self::Sprite)
    }

    pub(super) fn has_natural_size(self) -> bool {
        !self.is_container() && !matches!(self, Self::Widget | Self::Node | Self::Unknown)
    }

    pub(super) fn can_slice(self) -> bool {
        matches!(
            self,
            Self::Button | Self::ImageView | Self::LoadingBar | Self::Slider
        )
    }
}

const INSETS: [&str; 4] = [
    "capInsetsX",
    "capInsetsY",
    "capInsetsWidth",
    "capInsetsHeight",
];
const BAR_INSETS: [&str; 4] = [
    "barCapInsetsX",
    "barCapInsetsY",
    "barCapInsetsWidth",
    "barCapInsetsHeight",
];

fn is_old(options: Fields<'_>) -> bool {
    options.source.dialect == Dialect::CocosOld
}

/// A node with the content and flow of its class.
pub(super) fn node(
    builder: &mut Builder<'_>,
    options: Fields<'_>,
    class: Class,
    class_name: &str,
) -> Node {
    let picture = |key: &str| picture(options, key);
    let sliced = || slice(options, "scale9Enable", INSETS, 1.0);
    let mut node = Node::default();
    node.content = match class {
        Class::Widget | Class::Node => Content::Group,
        Class::Panel | Class::ScrollView | Class::ListView | Class::PageView => {
            set_container(&mut node, options, class);
            let slice = slice(options, "backGroundScale9Enable", INSETS, 1.0);
            Panel {
                picture: picture("backGroundImageData"),
                slice,
            }
            .into()
        }
        Class::ImageView | Class::Sprite => Image {
            picture: picture("fileNameData"),
            slice: sliced(),
            ..Image::default()
        }
        .into(),
        Class::Button => button(builder, options).into(),
        Class::CheckBox => CheckBox {
            normal: picture("backGroundBoxData"),
            pressed: picture("backGroundBoxSelectedData"),
            disabled: picture("backGroundBoxDisabledData"),
            tick: picture("frontCrossData"),
            tick_disabled: picture("frontCrossDisabledData"),
            checked: options.flag("selectedState", false),
        }
        .into(),
        Class::Label | Class::LabelAtlas | Class::LabelBmFont => {
            label(builder, options, class).into()
        }
        Class::TextField => text_field(builder, options).into(),
        Class::LoadingBar => Progress {
            picture: picture("textureData"),
            slice: sliced(),
            value: options.percent("percent", 100.0),
            reversed: options.up_to("direction", 1, 0) == 1,
        }
        .into(),
        Class::Slider => slider(options).into(),
        Class::Unknown => options
            .custom(class_name, options.word("name"), None)
            .into(),
    };
    node
}

fn button(builder: &mut Builder<'_>, options: Fields<'_>) -> Button {
    let color = options.rgb(["textColorR", "textColorG", "textColorB"], Color::WHITE);
    let title = Text {
        color,
        align: [TextAlign::Center; 2],
        ..text(builder, options, "", 14.0)
    };
    Button {
        normal: picture(options, "normalData"),
        pressed: picture(options, "pressedData"),
        disabled: picture(options, "disabledData"),
        slice: slice(options, "scale9Enable", INSETS, 0.0),
        title,
    }
}

fn text_field(builder: &mut Builder<'_>, options: Fields<'_>) -> TextField {
    let has_limit = options.flag("maxLengthEnable", false);
    let is_password = options.flag("passwordEnable", false);
    let touch_size = options.pair(["touchSizeWidth", "touchSizeHeight"], 0.0);
    TextField {
        multiline: false,
        text: text(builder, options, "", 20.0),
        placeholder: options.text("placeHolder", ""),
        max_length: has_limit.then(|| options.number("maxLength", 10.0) as u32),
        mask: is_password.then(|| options.letter("passwordStyleText", '*')),
        touch_size: (touch_size.min_element() > 0.0).then_some(touch_size),
    }
}

fn slider(options: Fields<'_>) -> Slider {
    let picture = |key: &str| picture(options, key);
    let insets = if options.has(BAR_INSETS[0]) {
        BAR_INSETS
    } else {
        INSETS
    };
    Slider {
        bar: picture("barFileNameData"),
        filled: picture("progressBarData").or_else(|| picture("progressBarFileNameData")),
        knob: picture("ballNormalData"),
        knob_pressed: picture("ballPressedData"),
        knob_disabled: picture("ballDisabledData"),
        slice: slice(options, "scale9Enable", insets, 0.0),
        value: options.percent("percent", 0.0),
    }
}

/// A container's background colour. Each class has defaults of its own, and old files have none.
fn background(options: Fields<'_>, class: Class) -> Fill {
    let (solid, end) = match class {
        Class::ScrollView => (Color::rgb(255, 150, 100), Color::rgb(255, 150, 100)),
        Class::ListView => (Color::rgb(150, 150, 255), Color::rgb(150, 150, 255)),
        Class::PageView => (Color::rgb(150, 150, 100), Color::rgb(255, 150, 100)),
        _ => (Color::rgb(150, 200, 255), Color::rgb(150, 200, 255)),
    };
    let faded = |keys: [&str; 3], default: Color| {
        let default = if is_old(options) {
            Color::TRANSPARENT
        } else {
            default.with_alpha(100)
        };
        options
            .rgb(keys, default)
            .with_alpha(options.byte("bgColorOpacity", default.a))
    };
    match options.up_to("colorType", 2, if is_old(options) { 0 } else { 1 }) {
        1 => Fill::Solid(faded(["bgColorR", "bgColorG", "bgColorB"], solid)),
        2 => Fill::Gradient {
            from: faded(
                ["bgStartColorR", "bgStartColorG", "bgStartColorB"],
                Color::WHITE,
            ),
            to: faded(["bgEndColorR", "bgEndColorG", "bgEndColorB"], end),
            direction: cocos::vector(options.pair_or(["vectorX", "vectorY"], Vec2::new(0.0, -0.5))),
        },
        _ => Fill::None,
    }
}

fn set_container(node: &mut Node, options: Fields<'_>, class: Class) {
    node.look.clip = options.flag("clipAble", false);
    node.look.fill = background(options, class);
    let bounce = options.flag("bounceEnable", false);
    match class {
        Class::ScrollView => {
            let is_drag_panel = options.word("classname") == "DragPanel";
            let direction = options.up_to("direction", 3, if is_drag_panel { 3 } else { 1 });
            let content = options.pair(["innerWidth", "innerHeight"], 200.0);
            // The directions are none, vertical, horizontal and both.
            let axes = [matches!(direction, 2 | 3), matches!(direction, 1 | 3)];
            node.scroll = Some(Scroll {
                axes,
                bounce,
                content: Some(content),
            });
        }
        Class::ListView => {
            let is_vertical = options.up_to("direction", 3, 1) != 2;
            // The gravities are left, right and centre, and then top, bottom and centre.
            let align = match (is_vertical, options.up_to("gravity", 5, 0)) {
                (true, 1) | (false, 4) => Align::End,
                (true, 2) | (false, 5) => Align::Center,
                _ => Align::Start,
            };
            cocos::set_list(
                node,
                is_vertical,
                align,
                options.number("itemMargin", 0.0),
                bounce,
            );
        }
        Class::PageView => cocos::set_pages(node),
        _ => {}
    }
}

fn label(builder: &mut Builder<'_>, options: Fields<'_>, class: Class) -> Label {
    let mut text = text(builder, options, "Text Label", 20.0);
    if class == Class::LabelAtlas {
        text.string = options.text("stringValue", "12345678");
        text.font = Font::CharMap(CharMap {
            picture: picture(options, "charMapFileData"),
            cell: options.pair_or(["itemWidth", "itemHeight"], Vec2::new(24.0, 32.0)),
            first: options.letter("startCharMap", '0'),
        });
    } else if class == Class::LabelBmFont
        && let Some((path, _)) = resource(options, "fileNameData")
    {
        text.font = Font::Bitmap(options.source.path(path));
    }
    // Early editors misspell the key.
    let grows_on_touch = ["touchScaleEnable", "touchSacleEnable"]
        .iter()
        .any(|key| options.flag(key, false));
    Label {
        text,
        grows_on_touch,
    }
}

fn text(builder: &mut Builder<'_>, options: Fields<'_>, default: &str, default_size: f32) -> Text {
    let align = |key: &str| match options.up_to(key, 2, 0) {
        1 => TextAlign::Center,
        2 => TextAlign::End,
        _ => TextAlign::Start,
    };
    // The name is that of a file if there is such a file, and otherwise that of a family.
    let font = match options.word("fontName") {
        "" => Font::Default,
        name if name.contains('.') && builder.exists(&options.source.path(name)) => {
            Font::File(options.source.path(name))
        }
        name => Font::System(name.into()),
    };
    Text {
        string: options.text("text", default),
        font,
        size: options.number("fontSize", default_size),
        align: ["hAlignment", "vAlignment"].map(align),
        ..Text::default()
    }
}

/// The slicing, if the flag `switch` turns it on.
fn slice(
    options: Fields<'_>,
    switch: &str,
    [x, y, width, height]: [&str; 4],
    default_size: f32,
) -> Option<Slice> {
    if !options.flag(switch, false) {
        return None;
    }
    let default_size = if is_old(options) { 0.0 } else { default_size };
    Some(cocos::slice(
        options.pair([x, y], 0.0),
        options.pair([width, height], default_size),
    ))
}

/// The path under a key that ends in `Data`, and whether it names a frame. Old and `nodeTree` files
/// have a string under its stem.
fn resource<'a>(options: Fields<'a>, key: &str) -> Option<(&'a str, bool)> {
    let (path, is_frame) = if options.has(key) {
        let reference = options.object(key);
        (
            reference.word("path"),
            reference.integer("resourceType", 0) == 1,
        )
    } else if is_old(options) || options.source.dialect == Dialect::CocosNodeTree {
        (
            options.word(key.trim_end_matches("Data")),
            options.flag("useMergedTexture", false),
        )
    } else {
        return None;
    };
    (!path.is_empty()).then_some((path, is_frame))
}

fn picture(options: Fields<'_>, key: &str) -> Option<PictureRef> {
    Some(match resource(options, key)? {
        (name, true) => PictureRef::Frame {
            name: name.into(),
            sheet: None,
        },
        (path, false) => PictureRef::File(options.source.path(path)),
    })
}
