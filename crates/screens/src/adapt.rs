//! How a layout meets a display of another shape.

use kelapa_core::{Affine2, Insets, Vec2};
use kelapa_gui_registry::Adapt;
use kelapa_layout::{Screen, Tree};
use kelapa_resolution::View;

/// Adapts a tree to a view, and gives the transform from the tree's units to design units.
pub fn place(tree: &mut Tree, adapt: Adapt, view: &View) -> Affine2 {
    let design_size = tree.design_size();
    let centred = |scale: f32| {
        let corner = view.visible.center() - design_size * scale / 2.0;
        Affine2::from_scale_angle_translation(Vec2::splat(scale), 0.0, corner)
    };
    match adapt {
        Adapt::None => Affine2::IDENTITY,
        Adapt::Fit if design_size.min_element() > 0.0 => {
            centred((view.visible.size() / design_size).min_element())
        }
        Adapt::Center | Adapt::Fit => centred(1.0),
        Adapt::Resize => {
            tree.set_screen(Screen {
                size: view.visible.size(),
                safe_area: view.safe_insets(),
            });
            Affine2::from_translation(view.visible.min)
        }
        Adapt::SafeArea => fill_safe_area(tree, view, 1.0),
        Adapt::Shrink => {
            let room = (view.safe_area.size() / view.design_size).min_element();
            // Insets can leave no area at all.
            fill_safe_area(tree, view, if room > 0.0 { room.min(1.0) } else { 1.0 })
        }
    }
}

fn fill_safe_area(tree: &mut Tree, view: &View, scale: f32) -> Affine2 {
    tree.set_screen(Screen {
        size: view.safe_area.size() / scale,
        safe_area: Insets::ZERO,
    });
    Affine2::from_scale_angle_translation(Vec2::splat(scale), 0.0, view.safe_area.min)
}
