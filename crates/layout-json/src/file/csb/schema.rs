//! What each slot of a `.csb` table holds, and the key that a `.csd` has for it.
//!
//! The order is that of cocos2d-x's `CSParseBinary_generated.h`. Its `.fbs` file has another, which
//! no real file follows. A slot that is absent has the default that is given here.

use Kind::*;

/// A key and what its slot holds. With an empty key, the parts of an object join the object that
/// it is in, and any other value is skipped.
pub(super) type Field = (&'static str, Kind);

#[derive(Clone, Copy)]
pub(super) enum Kind {
    Skip,
    Text,
    Flag(bool),
    Byte(u8),
    Int(i32),
    Float(f32),
    /// A float that older editors did not write.
    NewerFloat,
    /// A number that stands for one of these words.
    Word(&'static [&'static str]),
    /// Structs, whose parts lie one after another.
    Floats(&'static [&'static str]),
    Ints(&'static [&'static str]),
    Bytes(&'static [&'static str]),
    /// A vector of structs of floats.
    Points,
    Table(&'static [Field]),
    Tables(&'static [Field]),
    /// No slot of its own, but the next slots of the same table.
    Run(&'static [Field]),
    /// A node's table, whose fields depend on its class.
    Node,
    Nodes,
}

const SKIP: Field = ("", Skip);
const XY: Kind = Floats(&["X", "Y"]);
const SCALE: Kind = Floats(&["ScaleX", "ScaleY"]);
const COLOR: Kind = Bytes(&["A", "R", "G", "B"]);
const BLEND: Kind = Ints(&["Src", "Dst"]);
const INSETS: Field = (
    "",
    Floats(&[
        "Scale9OriginX",
        "Scale9OriginY",
        "Scale9Width",
        "Scale9Height",
    ]),
);
/// The second is a size that repeats the node's.
const SLICING: Field = ("", Run(&[INSETS, SKIP, ("Scale9Enable", Flag(false))]));
const RESOURCE: Kind = Table(&[
    ("Path", Text),
    ("Plist", Text),
    ("Type", Word(&["Normal", "PlistSubImage"])),
]);
const FILE: Field = ("FileData", RESOURCE);
const ENABLED: Field = ("DisplayState", Flag(true));
const LOCALIZED: Field = ("IsLocalized", Flag(false));

/// The root, as Studio 2.1 and later write it. The lists of sheets repeat what the nodes name.
pub(super) const ROOT: &[Field] = &[
    SKIP,
    SKIP,
    SKIP,
    ("ObjectData", Node),
    (
        "Animation",
        Table(&action(Tables(&timeline(Tables(FRAME))))),
    ),
    (
        "AnimationList",
        Tables(&[("Name", Text), ("StartIndex", Int(0)), ("EndIndex", Int(0))]),
    ),
];

/// The root of Studio 2.0.6, which has no version and no clips.
pub(super) const OLD_ROOT: &[Field] = &[
    SKIP,
    SKIP,
    ("ObjectData", Node),
    (
        "Animation",
        Table(&action(Tables(&[
            ("FrameType", Text),
            ("ActionTag", Int(0)),
            ("Frames", Tables(OLD_FRAME)),
        ]))),
    ),
];

const fn action(timelines: Kind) -> [Field; 3] {
    [
        ("Duration", Int(0)),
        ("Speed", Float(0.0)),
        ("Timelines", timelines),
    ]
}

const fn timeline(frames: Kind) -> [Field; 3] {
    [
        ("Property", Text),
        ("ActionTag", Int(0)),
        ("Frames", frames),
    ]
}

const fn key(name: &'static str, value: Kind) -> [Field; 4] {
    const EASING: Kind = Table(&[("Type", Int(-1)), ("Points", Points)]);
    [
        ("FrameIndex", Int(0)),
        ("Tween", Flag(true)),
        (name, value),
        ("EasingData", EASING),
    ]
}

const POINT_KEY: Field = ("", Table(&key("", XY)));
const COLOR_KEY: Field = ("", Table(&key("Color", COLOR)));
const PICTURE_KEY: Field = ("", Table(&key("TextureFile", RESOURCE)));
const EVENT_KEY: Field = ("", Table(&key("Value", Text)));
const NUMBER_KEY: Field = ("", Table(&key("Value", Int(0))));
const FLAG_KEY: Field = ("", Table(&key("Value", Flag(true))));
const NESTED: Kind = Run(&[
    (
        "InnerActionType",
        Word(&["LoopAction", "NoLoopAction", "SingleFrame"]),
    ),
    ("CurrentAniamtionName", Text),
    ("SingleFrameIndex", Int(0)),
]);

/// A frame fills one of its slots.
const FRAME: &[Field] = &[
    POINT_KEY,
    POINT_KEY,
    COLOR_KEY,
    PICTURE_KEY,
    EVENT_KEY,
    NUMBER_KEY,
    FLAG_KEY,
    ("", Table(&key("", NESTED))),
    ("", Table(&key("", BLEND))),
];

const OLD_FRAME: &[Field] = &[
    FLAG_KEY,
    NUMBER_KEY,
    POINT_KEY,
    EVENT_KEY,
    POINT_KEY,
    POINT_KEY,
    POINT_KEY,
    COLOR_KEY,
    PICTURE_KEY,
];

const PINNING: &[Field] = &[
    ("PositionPercentXEnabled", Flag(false)),
    ("PositionPercentYEnabled", Flag(false)),
    ("PrePosition", Run(&[("X", Float(0.0)), ("Y", Float(0.0))])),
    ("PercentWidthEnabled", Flag(false)),
    ("PercentHeightEnabled", Flag(false)),
    ("PreSize", Run(&[("X", Float(0.0)), ("Y", Float(0.0))])),
    ("StretchWidthEnable", Flag(false)),
    ("StretchHeightEnable", Flag(false)),
    ("HorizontalEdge", Text),
    ("VerticalEdge", Text),
    ("LeftMargin", Float(0.0)),
    ("RightMargin", Float(0.0)),
    ("TopMargin", Float(0.0)),
    ("BottomMargin", Float(0.0)),
];

/// What every node has.
const COMMON: &[Field] = &[
    ("Name", Text),
    ("ActionTag", Int(0)),
    ("", Floats(&["RotationSkewX", "RotationSkewY"])),
    ("ZOrder", Int(0)),
    ("VisibleForFrame", Flag(true)),
    ("Alpha", Byte(255)),
    ("Tag", Int(0)),
    ("Position", XY),
    ("Scale", SCALE),
    ("AnchorPoint", SCALE),
    ("CColor", COLOR),
    ("Size", XY),
    ("FlipX", Flag(false)),
    ("FlipY", Flag(false)),
    SKIP,
    ("TouchEnable", Flag(false)),
    SKIP,
    ("UserData", Text),
    ("CallBackType", Text),
    ("CallBackName", Text),
    ("", Table(PINNING)),
];
const WIDGET: Field = ("", Table(COMMON));

const FONT: Field = (
    "",
    Run(&[
        ("FontResource", RESOURCE),
        ("FontName", Text),
        ("FontSize", Int(0)),
        ("LabelText", Text),
    ]),
);

const EFFECTS: Field = (
    "",
    Run(&[
        ("OutlineEnabled", Flag(false)),
        ("OutlineColor", COLOR),
        ("OutlineSize", Int(1)),
        ("ShadowEnabled", Flag(false)),
        ("ShadowColor", COLOR),
        ("ShadowOffsetX", Float(2.0)),
        ("ShadowOffsetY", Float(-2.0)),
        ("ShadowBlurRadius", Int(0)),
    ]),
);

const PANEL: &[Field] = &[
    WIDGET,
    FILE,
    ("ClipAble", Flag(false)),
    ("SingleColor", COLOR),
    ("FirstColor", COLOR),
    ("EndColor", COLOR),
    ("ComboBoxIndex", Int(0)),
    ("BackColorAlpha", Byte(255)),
    ("ColorVector", SCALE),
    SLICING,
];

const SCROLL_VIEW: &[Field] = &[
    ("", Run(PANEL)),
    ("InnerNodeSize", Floats(&["Width", "Height"])),
    (
        "ScrollDirectionType",
        Word(&["None", "Vertical", "Horizontal", "Vertical_Horizontal"]),
    ),
    ("IsBounceEnabled", Flag(false)),
];

const LIST_VIEW: &[Field] = &[
    ("", Run(SCROLL_VIEW)),
    ("ItemMargin", Int(0)),
    ("DirectionType", Text),
    ("HorizontalType", Text),
    ("VerticalType", Text),
];

const BUTTON: &[Field] = &[
    WIDGET,
    ("NormalFileData", RESOURCE),
    ("PressedFileData", RESOURCE),
    ("DisabledFileData", RESOURCE),
    ("FontResource", RESOURCE),
    ("ButtonText", Text),
    ("FontName", Text),
    ("FontSize", Int(0)),
    ("TextColor", COLOR),
    SLICING,
    ENABLED,
    EFFECTS,
    LOCALIZED,
];

const TEXT: &[Field] = &[
    WIDGET,
    FONT,
    ("AreaWidth", Int(0)),
    ("AreaHeight", Int(0)),
    (
        "HorizontalAlignmentType",
        Word(&["HT_Left", "HT_Center", "HT_Right"]),
    ),
    (
        "VerticalAlignmentType",
        Word(&["VT_Top", "VT_Center", "VT_Bottom"]),
    ),
    ("TouchScaleChangeAble", Flag(false)),
    ("IsCustomSize", Flag(false)),
    EFFECTS,
    LOCALIZED,
];

const TEXT_FIELD: &[Field] = &[
    WIDGET,
    FONT,
    ("PlaceHolderText", Text),
    ("PasswordEnable", Flag(false)),
    ("PasswordStyleText", Text),
    ("MaxLengthEnable", Flag(false)),
    ("MaxLengthText", Int(0)),
    SKIP,
    SKIP,
    SKIP,
    LOCALIZED,
];

const TEXT_ATLAS: &[Field] = &[
    WIDGET,
    ("LabelAtlasFileImage_CNB", RESOURCE),
    ("LabelText", Text),
    ("StartChar", Text),
    ("CharWidth", Int(0)),
    ("CharHeight", Int(0)),
];

const CHECK_BOX: &[Field] = &[
    WIDGET,
    ("NormalBackFileData", RESOURCE),
    ("PressedBackFileData", RESOURCE),
    ("NodeNormalFileData", RESOURCE),
    ("DisableBackFileData", RESOURCE),
    ("NodeDisableFileData", RESOURCE),
    ("CheckedState", Flag(true)),
    ENABLED,
];

const SLIDER: &[Field] = &[
    WIDGET,
    ("BackGroundData", RESOURCE),
    ("BallNormalData", RESOURCE),
    ("BallPressedData", RESOURCE),
    ("BallDisabledData", RESOURCE),
    ("ProgressBarData", RESOURCE),
    ("PercentInfo", Int(50)),
    ENABLED,
];

const LOADING_BAR: &[Field] = &[
    WIDGET,
    ("ImageFileData", RESOURCE),
    ("ProgressInfo", Int(80)),
    ("ProgressType", Word(&["Left_To_Right", "Right_To_Left"])),
];

pub(super) fn of_class(class: &str) -> &'static [Field] {
    match class {
        "Node" => COMMON,
        "SingleNode" | "SkeletonNode" | "BoneNode" | "ArmatureNode" => &[WIDGET],
        "Sprite" | "Particle" => &[WIDGET, FILE, ("BlendFunc", BLEND)],
        "GameMap" => &[WIDGET, FILE],
        "SimpleAudio" => &[WIDGET, SKIP, SKIP, ("Loop", Flag(false)), SKIP, FILE],
        "ProjectNode" => &[
            WIDGET,
            ("FileData", Run(&[("Path", Text)])),
            ("InnerActionSpeed", NewerFloat),
        ],
        "ImageView" => &[WIDGET, FILE, SLICING],
        "TextBMFont" => &[
            WIDGET,
            ("LabelBMFontFile_CNB", RESOURCE),
            ("LabelText", Text),
            LOCALIZED,
        ],
        "Panel" | "PageView" => PANEL,
        "ScrollView" => SCROLL_VIEW,
        "ListView" => LIST_VIEW,
        "Button" => BUTTON,
        "Text" => TEXT,
        "TextField" => TEXT_FIELD,
        "TextAtlas" => TEXT_ATLAS,
        "CheckBox" => CHECK_BOX,
        "Slider" => SLIDER,
        "LoadingBar" => LOADING_BAR,
        // The table of any other class, such as a 3D one, may start with anything.
        _ => &[],
    }
}
