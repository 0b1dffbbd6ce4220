//! `--size WxH`.

use kelapa::UVec2;
use kelapa::assets::SIDE_LIMIT;

pub(crate) fn parse(text: &str) -> Result<UVec2, String> {
    let side = |side: &str| {
        side.trim()
            .parse()
            .ok()
            .filter(|side| (1..=SIDE_LIMIT).contains(side))
    };
    let size = text
        .split_once(['x', 'X', '×'])
        .and_then(|(width, height)| Some(UVec2::new(side(width)?, side(height)?)));
    size.ok_or(format!(
        "expected WIDTHxHEIGHT, such as 960x640, with each side from 1 to the limit of {SIDE_LIMIT}"
    ))
}
