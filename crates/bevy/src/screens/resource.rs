//! The registry as a resource.

use super::context::{Reporting, ScreenContext};
use crate::assets::loader::empty_stage;
use crate::assets::{FileAsset, ScreenTableAsset};
use crate::convert::to_kelapa;
use crate::render::Textures;
use bevy_asset::Handle;
use bevy_ecs::resource::Resource;
use bevy_ecs::world::CommandQueue;
use bevy_input::keyboard::KeyCode;
use bevy_math::Vec2;
use kelapa_screens::kelapa_gui_registry::{Diagnostic, Entry, Loaded, Registry, Table, Value};
use kelapa_screens::kelapa_resolution::{Policy, Resolution};
use kelapa_screens::{Behaviour, Ui, layout};
use std::collections::BTreeMap;

type Loader = fn(&Entry, &mut ScreenContext) -> Loaded<ScreenContext>;

/// The screens of one table. The module's page has an example.
///
/// When the table or a layout is saved, the screens that are open are made anew, with no arguments.
#[derive(Resource, Debug)]
pub struct Screens {
    /// The registry, for all that the methods here do not cover. It is empty until the table has
    /// loaded.
    pub registry: Registry<ScreenContext>,
    /// What the registry's methods take.
    pub context: ScreenContext,
    /// How the design is fitted to the viewport.
    pub resolution: Resolution,
    pub(super) table: Handle<ScreenTableAsset>,
    /// The files that screens have asked for, other than those that came with the table.
    pub(super) other_files: BTreeMap<String, Handle<FileAsset>>,
    pub(super) textures: Textures,
    pub(super) took_click: bool,
    pub(super) taken_keys: Vec<KeyCode>,
    is_loaded: bool,
    behaviours: Vec<(String, Loader)>,
    /// What to open when the table is next loaded.
    waiting: Vec<(String, Value)>,
}

impl Screens {
    /// The screens of a table, designed for this size, which expands to fill the viewport.
    pub fn new(table: Handle<ScreenTableAsset>, design_size: Vec2) -> Self {
        let no_screens = Table::new([]).expect("an empty table has no faults");
        Self {
            registry: Registry::new(no_screens, layout::<Reporting, _>),
            context: ScreenContext {
                stage: empty_stage(),
                commands: CommandQueue::default(),
                events: Vec::new(),
            },
            resolution: Resolution::new(to_kelapa(design_size), Policy::EXPAND),
            table,
            other_files: BTreeMap::new(),
            textures: Textures::default(),
            took_click: false,
            taken_keys: Vec::new(),
            is_loaded: false,
            behaviours: Vec::new(),
            waiting: Vec::new(),
        }
    }

    /// Gives a screen code of its own, in place of [`ScreenEvent`](super::ScreenEvent)s.
    ///
    /// # Errors
    /// The table has loaded, and has no such screen.
    pub fn register<B: Behaviour<ScreenContext>>(&mut self, name: &str) -> Result<(), Diagnostic> {
        if self.is_loaded {
            self.registry.register(name, layout::<B, _>)?;
        }
        self.behaviours.push((name.into(), layout::<B, _>));
        Ok(())
    }

    /// Opens a screen now, or once the table has loaded. An error then goes to the log.
    ///
    /// # Errors
    /// The table has no such screen, or its layout cannot be read.
    pub fn open(&mut self, name: &str) -> Result<(), Diagnostic> {
        self.open_with(name, Value::NONE)
    }

    /// As [`open`](Self::open), with arguments. A screen with no behaviour shows a `String` in its
    /// node named `text`.
    ///
    /// # Errors
    /// Those of [`open`](Self::open).
    pub fn open_with(&mut self, name: &str, arguments: Value) -> Result<(), Diagnostic> {
        if self.is_loaded {
            self.registry.open(name, arguments, &mut self.context)?;
        } else {
            self.waiting.push((name.into(), arguments));
        }
        Ok(())
    }

    /// Closes a screen, if it is open.
    ///
    /// # Errors
    /// The table has loaded, and has no such screen.
    pub fn close(&mut self, name: &str) -> Result<(), Diagnostic> {
        self.waiting.retain(|(waiting, _)| waiting != name);
        if self.is_loaded {
            self.registry.close(name, &mut self.context)?;
        }
        Ok(())
    }

    /// Whether a screen is open.
    pub fn is_open(&self, name: &str) -> bool {
        self.registry.open_names().any(|open| open == name)
    }

    /// The live layout of a screen, if that is loaded.
    pub fn ui(&mut self, name: &str) -> Option<&mut Ui> {
        kelapa_screens::ui(&mut self.registry, name)
    }

    /// Whether a modal screen is open, so that the game should ignore its input and may pause.
    pub fn is_blocking(&self) -> bool {
        self.registry.is_blocking()
    }

    /// Whether a screen has taken a press or a release of the mouse or of a finger on this frame.
    /// Bevy's `ButtonInput` shows it all the same, so ask this before you act on a click.
    pub fn took_click(&self) -> bool {
        self.took_click
    }

    /// Whether a screen has taken a press of this key on this frame.
    pub fn took_key(&self, key: KeyCode) -> bool {
        self.taken_keys.contains(&key)
    }

    pub(super) fn is_loaded(&self) -> bool {
        self.is_loaded
    }

    /// Makes the registry anew, and opens what was open or waiting.
    pub(super) fn start(&mut self, table: Table) {
        let open = self.registry.open_names();
        let mut to_open: Vec<_> = open.map(|name| (name.into(), Value::NONE)).collect();
        to_open.append(&mut self.waiting);
        self.registry.delete_all(&mut self.context);
        self.context.events.clear();
        self.registry = Registry::new(table, layout::<Reporting, _>);
        self.is_loaded = true;

        for (name, loader) in &self.behaviours {
            log_failure(self.registry.register(name, *loader));
        }
        log_failure(self.registry.preload(&mut self.context));
        for (name, arguments) in to_open {
            let opened = self.open_with(&name, arguments);
            // A layout that is half saved must not close its screen for good.
            if opened.is_err() && self.registry.table().get(&name).is_ok() {
                self.waiting.push((name, Value::NONE));
            }
            log_failure(opened);
        }
    }
}

pub(super) fn log_failure(outcome: Result<(), Diagnostic>) {
    if let Err(error) = outcome {
        log::error!("{error}");
    }
}
