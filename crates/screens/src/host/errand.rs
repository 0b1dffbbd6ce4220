//! How a widget reaches the whole host.
//!
//! A widget sees its host through a trait of a lower crate, which knows nothing of files or sounds.
//! So it hands over a function, and the host calls that with itself.

use super::{Host, SetText};
use alloc::boxed::Box;
use core::any::Any;

type Job = Box<dyn FnOnce(&mut Host<'_>) -> Box<dyn Any>>;

struct Errand {
    job: Option<Job>,
    outcome: Option<Box<dyn Any>>,
}

/// Lends a widget the [`Host`] behind its `control.host` or `canvas.host`, to load a file or start a
/// sound. It gives `None` if that is a host of another kind.
///
/// ```
/// use kelapa_screens::kelapa_assets::SheetLoader;
/// use kelapa_screens::{SetText, kelapa_widgets::Control, with_host};
///
/// fn frames_of_hero(control: &mut Control<'_, SetText>) -> Option<usize> {
///     with_host(control.host, |host| {
///         let sheet = host.loading.load(&SheetLoader, "hero.json");
///         let count = sheet.map(|sheet| sheet.names().count());
///         host.or_nothing(count)
///     })?
/// }
/// ```
pub fn with_host<T: 'static>(
    host: &mut dyn kelapa_widgets::Host<Text = SetText>,
    job: impl FnOnce(&mut Host<'_>) -> T + 'static,
) -> Option<T> {
    let mut errand = Errand {
        job: Some(Box::new(|host| Box::new(job(host)))),
        outcome: None,
    };
    host.serve(&mut errand);
    let outcome = errand.outcome?.downcast().ok()?;
    Some(*outcome)
}

pub(super) fn run(request: &mut dyn Any, host: &mut Host<'_>) {
    if let Some(errand) = request.downcast_mut::<Errand>()
        && let Some(job) = errand.job.take()
    {
        errand.outcome = Some(job(host));
    }
}
