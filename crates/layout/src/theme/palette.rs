//! The built-in theme, made from a few colours.

use super::{Coat, Ring, Style, Theme};
use kelapa_core::Color;

const TRANSITION: f32 = 0.1;
/// More than half of any control's height, so that its ends are round.
const PILL: f32 = 1000.0;

/// The colours and the roundness from which a whole [`Theme`] is made.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Palette {
    /// Behind everything, and in text fields.
    pub background: Color,
    /// Panels and menus.
    pub panel: Color,
    /// Buttons.
    pub control: Color,
    /// Borders and empty bars.
    pub line: Color,
    /// Text.
    pub text: Color,
    /// What is ticked, selected or full.
    pub accent: Color,
    /// Text and ticks on the accent.
    pub on_accent: Color,
    /// The ring round the focus.
    pub focus: Color,
    /// The radius of corners.
    pub radius: f32,
}

impl Palette {
    /// Light text on slate.
    pub const DARK: Self = Self {
        background: Color::rgb(22, 25, 32),
        panel: Color::rgb(34, 39, 49),
        control: Color::rgb(52, 59, 74),
        line: Color::rgb(76, 85, 104),
        text: Color::rgb(232, 236, 244),
        accent: Color::rgb(56, 116, 232),
        on_accent: Color::WHITE,
        focus: Color::rgb(255, 214, 92),
        radius: 6.0,
    };

    /// Dark text on cream.
    pub const LIGHT: Self = Self {
        background: Color::rgb(243, 239, 230),
        panel: Color::rgb(255, 253, 248),
        control: Color::rgb(234, 228, 215),
        line: Color::rgb(196, 187, 169),
        text: Color::rgb(34, 30, 24),
        accent: Color::rgb(18, 128, 106),
        on_accent: Color::WHITE,
        focus: Color::rgb(255, 160, 40),
        radius: 6.0,
    };

    /// A box with round corners and a border.
    fn boxed(&self, fill: Color) -> Coat {
        Coat {
            fill: Some(fill),
            border: Some(self.line),
            radius: Some(self.radius),
            color: Some(self.text),
            accent: Some(self.accent),
            ..Coat::default()
        }
    }

    /// A box in the accent.
    fn accented(&self) -> Coat {
        Coat {
            border: Some(self.accent),
            color: Some(self.on_accent),
            ..self.boxed(self.accent)
        }
    }

    fn button(&self, normal: Coat) -> Style {
        let fill = normal.fill.unwrap_or(self.control);
        Style {
            hover: filled(fill.lerp(self.text, 0.14)),
            pressed: Coat {
                scale: Some(0.97),
                ..filled(fill.lerp(Color::BLACK, 0.18))
            },
            ..control(normal)
        }
    }

    /// A box whose border shows what is done to it, so that its fill can show whether it is ticked.
    fn outlined(&self, normal: Coat) -> Style {
        let bordered = |border: Color| Coat {
            border: Some(border),
            ..Coat::default()
        };
        Style {
            hover: bordered(self.line.lerp(self.text, 0.55)),
            pressed: bordered(self.accent),
            ..control(normal)
        }
    }

    fn check_box(&self, radius: f32) -> Style {
        let rounded = |coat: Coat| Coat {
            radius: Some(radius),
            border_width: Some(1.5),
            ..coat
        };
        Style {
            checked: rounded(self.accented()),
            ..self.outlined(rounded(self.boxed(self.background)))
        }
    }

    fn field(&self) -> Style {
        let focused = Coat {
            border: Some(self.accent),
            border_width: Some(2.0),
            ..Coat::default()
        };
        Style {
            focused,
            ..self.outlined(self.boxed(self.background))
        }
    }

    /// One of several, which has no box until it is pointed at or selected.
    fn item(&self) -> Style {
        let normal = Coat {
            border: Some(Color::TRANSPARENT),
            ..self.boxed(Color::TRANSPARENT)
        };
        Style {
            checked: self.accented(),
            hover: Coat {
                color: Some(self.text),
                ..filled(self.control.lerp(self.text, 0.1))
            },
            pressed: filled(self.line),
            transition: Some(TRANSITION),
            ..still(normal)
        }
    }

    fn bar(&self) -> Coat {
        Coat {
            border: None,
            radius: Some(PILL),
            ..self.boxed(self.line)
        }
    }

    fn slider(&self) -> Style {
        let knob = |color: Color| Coat {
            color: Some(color),
            ..Coat::default()
        };
        Style {
            hover: knob(self.on_accent.lerp(self.accent, 0.25)),
            pressed: knob(self.on_accent.lerp(self.accent, 0.6)),
            ..control(Coat {
                color: Some(self.on_accent),
                ..self.bar()
            })
        }
    }

    fn scroll_bar(&self) -> Style {
        let thumb = |color: Color| Coat {
            accent: Some(color),
            ..Coat::default()
        };
        let normal = Coat {
            fill: Some(self.background),
            accent: Some(self.line),
            ..self.bar()
        };
        Style {
            hover: thumb(self.line.lerp(self.text, 0.35)),
            pressed: thumb(self.accent),
            ..control(normal)
        }
    }

    fn lettered(&self, color: Color) -> Coat {
        Coat {
            color: Some(color),
            radius: Some(self.radius),
            ..Coat::default()
        }
    }
}

fn filled(fill: Color) -> Coat {
    Coat {
        fill: Some(fill),
        ..Coat::default()
    }
}

/// The same in every state.
fn still(normal: Coat) -> Style {
    Style {
        normal,
        ..Style::default()
    }
}

/// Fades while it is disabled.
fn control(normal: Coat) -> Style {
    Style {
        disabled: Coat {
            opacity: Some(0.45),
            ..Coat::default()
        },
        transition: Some(TRANSITION),
        ..still(normal)
    }
}

impl From<Palette> for Theme {
    fn from(palette: Palette) -> Self {
        let Palette {
            background,
            panel,
            text,
            ..
        } = palette;
        let card = Coat {
            border: Some(palette.line.lerp(panel, 0.5)),
            radius: Some(palette.radius * 1.5),
            ..palette.boxed(panel)
        };
        let tooltip = Coat {
            border: None,
            color: Some(background),
            ..palette.boxed(text)
        };
        let radio = Style {
            disabled: Coat::default(),
            ..palette.check_box(PILL)
        };
        let styles = [
            ("background", still(filled(background))),
            ("panel", still(card)),
            ("label", still(palette.lettered(text))),
            ("hint", still(palette.lettered(text.lerp(panel, 0.3)))),
            ("button", palette.button(palette.boxed(palette.control))),
            ("primary", palette.button(palette.accented())),
            ("slot", palette.outlined(palette.boxed(background))),
            ("check_box", palette.check_box(palette.radius * 0.75)),
            ("slider", palette.slider()),
            ("progress", control(palette.bar())),
            ("text_field", palette.field()),
            ("scroll_bar", palette.scroll_bar()),
            ("drop_down", palette.button(palette.boxed(palette.control))),
            ("tabs", control(palette.boxed(background))),
            ("tab", palette.item()),
            ("radio_group", control(palette.lettered(text))),
            ("radio", radio),
            ("stepper", control(palette.boxed(background))),
            ("stepper_button", palette.item()),
            ("menu", still(palette.boxed(panel))),
            ("menu_item", palette.item()),
            ("tooltip", still(tooltip)),
        ];
        Self {
            styles: styles
                .into_iter()
                .map(|(name, style)| (name.into(), style))
                .collect(),
            focus_ring: Ring {
                color: palette.focus,
                gap: 0.75,
                width: 1.5,
            },
            focus_backing: Ring {
                color: Color::rgba(0, 0, 0, 200),
                gap: 0.0,
                width: 3.0,
            },
            button_growth: 0.1,
            label_growth: 0.5,
            selection: palette.focus.with_alpha(110),
            placeholder: Color::WHITE.with_alpha(128),
            caret_width: 1.0,
            caret_blink: 0.5,
        }
    }
}
