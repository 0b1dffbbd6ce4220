//! The game with no player, for CI.

use crate::{Game, Overlay, STEP};
use kelapa_tilemap_collision::{TileSource, Vec2};
use macroquad::miniquad::{EventHandler, MouseButton};
use macroquad::prelude::{get_screen_data, next_frame};
use std::error::Error;

const HEADING: [u8; 4] = [0xff, 0xcf, 0x4a, 255];

/// Walks into the first wall, clicks the HUD's button, and saves the picture as `file`.
pub async fn play(
    game: &mut Game,
    map: &impl TileSource,
    overlay: &mut Overlay,
    file: &str,
) -> Result<(), Box<dyn Error>> {
    for frame in 0..90 {
        if frame == 60 {
            overlay
                .input
                .mouse_button_down_event(MouseButton::Left, 880.0, 40.0);
            overlay
                .input
                .mouse_button_up_event(MouseButton::Left, 880.0, 40.0);
        }
        next_frame().await;
        overlay.update(STEP)?;
        game.step(map, 1.0, false);
        game.draw();
        overlay.draw()?;
    }
    let picture = get_screen_data();
    picture.export_png(file);

    assert_eq!(game.hero.position(), Vec2::new(132.0, 236.0));
    assert!(overlay.screens.is_blocking());
    let pixels = picture.get_image_data();
    assert!(pixels.iter().filter(|pixel| **pixel == HEADING).count() > 300);
    // The rows come from the bottom up. The hero shows through the pause screen's shade.
    let [red, green, blue, _] = pixels[50 * 960 + 276];
    assert!((120..135).contains(&red) && green > 90 && blue == 0);
    Ok(())
}
