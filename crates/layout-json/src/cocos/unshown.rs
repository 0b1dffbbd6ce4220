//! Keys that change the picture in the editor or the engine, and that a Kelapa node cannot show.

use super::fields::Fields;
use kelapa_core::Blend;

/// Axmol, which carries cocos2d-x on, reads these from 2.x files.
const TEXT_EFFECTS: [&str; 5] = [
    "BoldEnabled",
    "ItalicsEnabled",
    "UnderlineEnabled",
    "StrikethroughEnabled",
    "GlowEnabled",
];

fn report(fields: Fields<'_>, name: &str, key: &str) {
    fields.warn(format_args!(
        "`{name}` is drawn without its `{key}`, which is not supported there"
    ));
}

pub(super) fn report_v2(fields: Fields<'_>, class: &str) {
    let report = |key: &str| report(fields, fields.word("Name"), key);
    if matches!(class, "Text" | "Button" | "TextField") {
        for key in TEXT_EFFECTS {
            if fields.flag(key, false) {
                report(key);
            }
        }
        if fields.flag("ShadowEnabled", false) && fields.number("ShadowBlurRadius", 0.0) != 0.0 {
            report("ShadowBlurRadius");
        }
    }
    if class.starts_with("Text") && super::v2::blend(fields.object("BlendFunc")) != Blend::Normal {
        report("BlendFunc");
    }
}

#[cfg(feature = "cocos-json")]
pub(super) fn report_v1(options: Fields<'_>) {
    let report = |key: &str| report(options, options.word("name"), key);
    for key in ["skewX", "skewY"] {
        if options.number(key, 0.0) != 0.0 {
            report(key);
        }
    }

    // A node slices both pictures of a slider in one way.
    let insets = [
        ("progressBarCapInsetsX", "barCapInsetsX"),
        ("progressBarCapInsetsY", "barCapInsetsY"),
        ("progressBarCapInsetsWidth", "barCapInsetsWidth"),
        ("progressBarCapInsetsHeight", "barCapInsetsHeight"),
    ];
    let differs = |&(own, bar): &(&str, &str)| {
        options
            .maybe_number(own)
            .is_some_and(|inset| inset != options.number(bar, 0.0))
    };
    if options.flag("scale9Enable", false) && insets.iter().any(differs) {
        report("progressBarCapInsets");
    }
}
