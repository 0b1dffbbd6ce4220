//! A window's input, offered to the screens in the order that it came.

use super::{Screens, ScreensCamera, keys};
use crate::convert::to_kelapa;
use bevy_camera::{Camera, RenderTarget};
use bevy_ecs::prelude::*;
use bevy_input::keyboard::KeyboardInput;
use bevy_input::mouse::{MouseButton, MouseScrollUnit};
use bevy_input::touch::TouchPhase;
use bevy_math::Vec2;
use bevy_window::{Ime, PrimaryWindow, Window, WindowEvent, WindowRef};
use kelapa_core::{
    Button, InputEvent, KeyState, Modifiers, Phase, PointerEvent, PointerId, Response,
};

/// What has to be remembered from one event to the next.
#[derive(Debug, Default)]
pub(super) struct Devices {
    /// In the viewport's pixels.
    mouse: kelapa_core::Vec2,
    modifiers: Modifiers,
    was_typing: bool,
}

pub(super) fn offer(
    mut screens: ResMut<Screens>,
    mut events: MessageReader<WindowEvent>,
    cameras: Query<(&Camera, &RenderTarget), With<ScreensCamera>>,
    mut windows: Query<(Entity, &mut Window, Has<PrimaryWindow>)>,
    mut devices: Local<Devices>,
) {
    screens.took_click = false;
    screens.taken_keys.clear();
    let Some((camera, target)) = cameras.iter().next() else {
        events.clear();
        return;
    };
    let own_window = windows
        .iter_mut()
        .find(|(entity, _, is_primary)| match target {
            RenderTarget::Window(WindowRef::Entity(chosen)) => chosen == entity,
            _ => *is_primary,
        });
    let Some((window_id, mut window, _)) = own_window else {
        events.clear();
        return;
    };
    let viewport = camera.physical_viewport_rect().unwrap_or_default();
    let scale = window.scale_factor();
    let to_pixels = |position: Vec2| to_kelapa(position * scale - viewport.min.as_vec2());
    for event in events
        .read()
        .filter(|event| window_of(event) == Some(window_id))
    {
        devices.translate(event, to_pixels, &mut screens);
    }

    // An input method is on only while a field is edited, so that it does not take the game's keys.
    let caret = screens.context.stage.gui.caret;
    if devices.was_typing != caret.is_some() {
        devices.was_typing = caret.is_some();
        window.ime_enabled = caret.is_some();
    }
    if let Some(caret) = caret {
        let foot = Vec2::new(caret.min.x, caret.max.y) + viewport.min.as_vec2();
        window
            .map_unchanged(|window| &mut window.ime_position)
            .set_if_neq(foot / scale);
    }
}

/// The window of each event that screens hear of.
fn window_of(event: &WindowEvent) -> Option<Entity> {
    match event {
        WindowEvent::CursorMoved(event) => Some(event.window),
        WindowEvent::MouseButtonInput(event) => Some(event.window),
        WindowEvent::MouseWheel(event) => Some(event.window),
        WindowEvent::TouchInput(event) => Some(event.window),
        WindowEvent::KeyboardInput(event) => Some(event.window),
        WindowEvent::WindowFocused(event) => Some(event.window),
        WindowEvent::Ime(Ime::Preedit { window, .. } | Ime::Commit { window, .. }) => Some(*window),
        _ => None,
    }
}

impl Devices {
    fn translate(
        &mut self,
        event: &WindowEvent,
        to_pixels: impl Fn(Vec2) -> kelapa_core::Vec2,
        screens: &mut Screens,
    ) {
        match event {
            WindowEvent::CursorMoved(moved) => {
                self.mouse = to_pixels(moved.position);
                screens.offer(InputEvent::mouse(Phase::Move, self.mouse));
            }
            WindowEvent::MouseButtonInput(input) => {
                let Some(button) = mouse_button(input.button) else {
                    return;
                };
                let phase = if input.state.is_pressed() {
                    Phase::Down
                } else {
                    Phase::Up
                };
                screens.took_click |= screens.offer(InputEvent::Pointer(PointerEvent {
                    id: PointerId::Mouse,
                    button,
                    phase,
                    position: self.mouse,
                }));
            }
            WindowEvent::MouseWheel(wheel) => {
                let a_notch = match wheel.unit {
                    MouseScrollUnit::Line => 1.0,
                    MouseScrollUnit::Pixel => MouseScrollUnit::SCROLL_UNIT_CONVERSION_FACTOR,
                };
                // Bevy says how the content moves, and Kelapa which way the player looks.
                screens.offer(InputEvent::Wheel {
                    position: self.mouse,
                    notches: -kelapa_core::Vec2::new(wheel.x, wheel.y) / a_notch,
                });
            }
            WindowEvent::TouchInput(touch) => {
                let phase = match touch.phase {
                    TouchPhase::Started => Phase::Down,
                    TouchPhase::Moved => Phase::Move,
                    TouchPhase::Ended => Phase::Up,
                    TouchPhase::Canceled => Phase::Cancel,
                };
                let position = to_pixels(touch.position);
                let is_taken = screens.offer(InputEvent::touch(touch.id, phase, position));
                screens.took_click |= is_taken && phase != Phase::Move;
            }
            WindowEvent::KeyboardInput(input) => self.press(input, screens),
            WindowEvent::Ime(Ime::Preedit { value, .. }) => {
                for step in InputEvent::composing(value) {
                    screens.offer(step);
                }
            }
            WindowEvent::Ime(Ime::Commit { value, .. }) => {
                screens.type_text(value);
            }
            WindowEvent::WindowFocused(focus) if !focus.focused => {
                self.modifiers = Modifiers::NONE;
                screens.offer(InputEvent::FocusLost);
            }
            _ => {}
        }
    }

    fn press(&mut self, input: &KeyboardInput, screens: &mut Screens) {
        let is_down = input.state.is_pressed();
        keys::follow_modifiers(input, &mut self.modifiers);
        let state = match is_down {
            true if input.repeat => KeyState::Repeat,
            true => KeyState::Down,
            false => KeyState::Up,
        };
        let mut is_taken = keys::meaning(input)
            .is_some_and(|key| screens.offer(InputEvent::key_with(key, state, self.modifiers)));
        if let Some(text) = &input.text
            && is_down
            && !self.modifiers.is_shortcut()
        {
            is_taken |= screens.type_text(text);
        }
        if is_taken && is_down {
            screens.taken_keys.push(input.key_code);
        }
    }
}

impl Screens {
    /// Offers an event whose position is in the viewport's pixels, and says whether it was taken.
    pub(super) fn offer(&mut self, event: InputEvent) -> bool {
        let Some(view) = self.context.stage.view else {
            return false;
        };
        let event = event.transformed(view.to_design());
        let response = self.registry.input(event, &mut self.context);
        // Only a screen that has taken the event can fail on it.
        let response = response.inspect_err(|error| log::error!("{error}"));
        response != Ok(Response::Passed)
    }

    fn type_text(&mut self, text: &str) -> bool {
        let mut is_taken = false;
        for character in text.chars().filter(|character| !character.is_control()) {
            is_taken |= self.offer(InputEvent::Text(character));
        }
        is_taken
    }
}

fn mouse_button(button: MouseButton) -> Option<Button> {
    match button {
        MouseButton::Left => Some(Button::Primary),
        MouseButton::Right => Some(Button::Secondary),
        MouseButton::Middle => Some(Button::Middle),
        MouseButton::Back => Some(Button::Back),
        MouseButton::Forward => Some(Button::Forward),
        MouseButton::Other(_) => None,
    }
}
