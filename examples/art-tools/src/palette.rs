//! The games' colours, and the letters that stand for them in drawn rows.
#![allow(missing_docs, reason = "the names say it")]

use kelapa::Color;

pub const INK: Color = Color::rgb(43, 29, 46);
pub const SHADOW: Color = INK.with_alpha(60);
pub const SEA: Color = Color::rgb(47, 155, 193);
pub const SHALLOWS: Color = Color::rgb(99, 207, 212);
pub const CREAM: Color = Color::rgb(255, 244, 218);
pub const WET_SAND: Color = Color::rgb(217, 183, 119);
pub const SAND: Color = Color::rgb(242, 215, 149);
pub const DARK_LEAF: Color = Color::rgb(34, 100, 74);
pub const LEAF: Color = Color::rgb(60, 138, 74);
pub const GRASS: Color = Color::rgb(104, 180, 84);
pub const LIGHT_GRASS: Color = Color::rgb(146, 209, 98);
pub const DARK_WOOD: Color = Color::rgb(107, 63, 42);
pub const WOOD: Color = Color::rgb(156, 98, 56);
pub const LIGHT_WOOD: Color = Color::rgb(201, 144, 79);
pub const GOLD: Color = Color::rgb(255, 207, 74);
pub const RED: Color = Color::rgb(222, 78, 72);
pub const DARK_RED: Color = Color::rgb(156, 47, 64);
pub const SKIN: Color = Color::rgb(232, 168, 116);
pub const LIGHT_STONE: Color = Color::rgb(184, 186, 199);
pub const STONE: Color = Color::rgb(141, 143, 163);
pub const DARK_STONE: Color = Color::rgb(93, 95, 120);
pub const BLUE: Color = Color::rgb(59, 101, 189);

pub const CAVE_FLOOR: Color = Color::rgb(112, 104, 134);
pub const CAVE_WALL: Color = Color::rgb(62, 54, 84);
pub const PURPLE: Color = Color::rgb(140, 88, 168);
pub const ORANGE: Color = Color::rgb(246, 142, 80);

pub fn of_letter(letter: char) -> Option<Color> {
    Some(match letter {
        'k' => INK,
        'c' => CREAM,
        'g' => GOLD,
        'r' => RED,
        'R' => DARK_RED,
        's' => SKIN,
        'b' => BLUE,
        'w' => LIGHT_WOOD,
        'W' => DARK_WOOD,
        'l' => LEAF,
        'a' => SHALLOWS,
        'p' => PURPLE,
        't' => LIGHT_STONE,
        'T' => DARK_STONE,
        '-' => SHADOW,
        _ => return None,
    })
}
