//! Sending part of a frame to a texture, and coming back.

use super::{Command, DrawList, Shapes};
use crate::{Affine2, Color, Paint, Picture, Rect, TextureId, UVec2};
use core::ops::Range;

/// A pass that has been left for a while.
#[derive(Clone, Debug)]
pub(super) struct Paused {
    target: Option<TextureId>,
    commands: Range<usize>,
}

impl DrawList {
    /// Draws into a texture until the matching [`pop_target`](Self::pop_target).
    pub fn push_target(&mut self, texture: TextureId) {
        self.paused.push(self.shapes.present_pass());
        self.set_target(Some(texture));
    }

    /// Goes back to the target and the clips that were in force at the last
    /// [`push_target`](Self::push_target). It gives the texture that was being drawn into.
    pub fn pop_target(&mut self) -> Option<TextureId> {
        let paused = self.paused.pop()?;
        let finished = self.shapes.present_pass().target;
        self.set_target(paused.target);
        self.shapes.reopen_clips(paused.commands);
        finished
    }

    /// Passes all that the frame has put on the screen so far through a material. What is drawn
    /// afterwards goes on top, unchanged.
    ///
    /// ```
    /// use kelapa_core::{Color, DrawList, Material, Rect, UVec2};
    ///
    /// let mut list = DrawList::new();
    /// list.fill_target(Color::rgb(200, 80, 40));
    /// list.shade_screen(UVec2::new(640, 360), Rect::new(0.0, 0.0, 640.0, 360.0), Material::GREY);
    /// assert_eq!(list.passes().count(), 2);
    /// ```
    ///
    /// `size` is the screen's, in pixels. The material's picture is the `area` of it, and shapes
    /// outside that area are lost.
    pub fn shade_screen(&mut self, size: UVec2, area: Rect, paint: impl Into<Paint>) {
        let backdrop = self.screen_backdrop();
        let texture = self.textures.scratch(size);
        if backdrop.is_none() {
            self.insert_first_clear();
        }
        let paused = self.shapes.present_pass();
        self.shapes.redirect_screen(texture);

        self.set_target(None);
        if let Some(color) = backdrop {
            self.fill_target(color);
        }
        let place = Affine2::from_translation(area.min);
        Picture::new(texture, area).draw(self, place, paint.into());
        if paused.target.is_some() {
            self.set_target(paused.target);
        }
        self.shapes.reopen_clips(paused.commands);
    }

    /// The colour that the frame starts by filling the screen with.
    fn screen_backdrop(&self) -> Option<Color> {
        let first = self.passes().find(|pass| pass.target.is_none())?;
        match first.commands.first()? {
            Command::Clear(color) => Some(*color),
            _ => None,
        }
    }

    /// Starts the frame by wiping what an earlier one left in its texture.
    fn insert_first_clear(&mut self) {
        let shapes = &mut self.shapes;
        shapes
            .commands
            .insert(0, Command::Clear(Color::TRANSPARENT));
        for (start, _) in &mut shapes.targets {
            *start += 1;
        }
        shapes.pass_start = shapes.targets.last().map_or(0, |(start, _)| *start);
        // The new command belongs to the screen, even if an earlier call has redirected the first
        // pass.
        if let Some(first) = shapes.first_target.take() {
            shapes.targets.insert(0, (1, Some(first)));
        }
        for paused in &mut self.paused {
            paused.commands = paused.commands.start + 1..paused.commands.end + 1;
        }
    }
}

impl Shapes {
    fn present_pass(&self) -> Paused {
        let last_change = self.targets.last();
        Paused {
            target: last_change.map_or(self.first_target, |(_, target)| *target),
            commands: self.pass_start..self.commands.len(),
        }
    }

    fn redirect_screen(&mut self, texture: TextureId) {
        self.first_target.get_or_insert(texture);
        for (_, target) in &mut self.targets {
            target.get_or_insert(texture);
        }
    }

    /// Pushes the clips that some earlier commands left open.
    fn reopen_clips(&mut self, earlier: Range<usize>) {
        let first_new = self.commands.len();
        for at in earlier {
            match self.commands[at] {
                Command::PushClip(corners) => self.push_clip(corners),
                Command::PopClip if self.commands.len() > first_new => _ = self.commands.pop(),
                _ => {}
            }
        }
    }
}
