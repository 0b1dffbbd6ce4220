//! The registry, through screens that log their hooks.

mod input;
mod lifecycle;
mod probe;
mod sequences;
mod table;

const _: () = {
    const fn is_send_and_sync<T: Send + Sync>() {}
    // Whatever the context is, since the registry does not hold it.
    is_send_and_sync::<(
        kelapa_gui_registry::Registry<std::rc::Rc<()>>,
        kelapa_gui_registry::Value,
    )>();
};
