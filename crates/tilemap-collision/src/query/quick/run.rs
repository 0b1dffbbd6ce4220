//! A few lines or cells side by side.

use core::ops::{Add, Mul, Shr};

/// The way from the first of some lines (`i32`) or cells (`IVec2`) through the others.
#[derive(Clone, Copy)]
pub(crate) struct Run<T> {
    /// How many come after the first.
    more: i32,
    step: T,
    pub(super) to_last: T,
}

impl<T> Run<T>
where
    T: Copy + Add<Output = T> + Mul<i32, Output = T> + Shr<i32, Output = T>,
{
    #[inline(always)]
    pub(super) fn of(more: i32, step: T) -> Self {
        Self {
            more,
            step,
            to_last: step * more,
        }
    }

    /// The same way, with only so many after the first.
    #[inline(always)]
    pub(super) fn cut(self, more: i32) -> Self {
        Self::of(more, self.step)
    }

    /// Whether any from `first` on passes `test`.
    ///
    /// Their count changes with a body's position, so a loop's end would often be mispredicted.
    /// Testing three at a time, some perhaps twice, makes the number of rounds depend mostly on its
    /// size.
    #[inline(always)]
    pub(super) fn any(self, first: T, test: impl Fn(T) -> bool) -> bool {
        let Self { mut more, step, .. } = self;
        let last = first + self.to_last;
        let mut at = first;
        while more > 2 {
            if test(at) || test(at + step) || test(at + step * 2) {
                return true;
            }
            at = at + step * 3;
            more -= 3;
        }
        test(at) || test((at + last) >> 1) || test(last)
    }
}
