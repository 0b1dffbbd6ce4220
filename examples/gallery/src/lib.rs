//! Every control, in two themes and in English, Arabic and Chinese. The fonts of the last two are
//! the system's.

mod screens;

use kelapa::app::{Error, Flow, Game};
use kelapa::gui_registry::{Registry, Value};
use kelapa::resolution::{Policy, Resolution, View};
use kelapa::screens::layout;
use kelapa::source::MemoryFiles;
use kelapa::{Assets, InputEvent, UVec2};
use screens::{Belt, Page};

/// The design size.
pub const SIZE: UVec2 = UVec2::new(960, 600);
const ITEMS: u32 = 10_000;

/// What the screens show.
#[derive(Debug)]
pub struct World {
    /// The assets.
    pub assets: Assets,
    /// The numbers of the items in the bag.
    pub bag: Vec<u32>,
}

impl AsMut<Assets> for World {
    fn as_mut(&mut self) -> &mut Assets {
        &mut self.assets
    }
}

/// The gallery.
#[derive(Debug)]
pub struct Gallery {
    /// What its screens show.
    pub world: World,
    /// The page of controls, and the belt over it.
    pub screens: Registry<World>,
}

macro_rules! embedded {
    ($($file:literal),*) => {
        MemoryFiles::from([$(($file, include_str!(concat!("../assets/", $file)))),*])
    };
}

impl Gallery {
    /// Opens both screens, in English and the dark theme.
    ///
    /// # Errors
    /// One of its files has a fault.
    pub fn new() -> Result<Self, Error> {
        let files = embedded!(
            "screens.csv",
            "gallery.json",
            "belt.json",
            "styles.json",
            "light.json",
            "en.json",
            "ar.json",
            "zh.json"
        );
        let mut world = World {
            assets: Assets::new(files),
            bag: (1..=ITEMS).collect(),
        };
        let mut screens = kelapa::screens::load("screens.csv", &mut world.assets)?;
        screens.register("gallery", layout::<Page, _>)?;
        screens.register("belt", layout::<Belt, _>)?;
        screens.open("gallery", Value::NONE, &mut world)?;
        screens.open("belt", Value::NONE, &mut world)?;
        Ok(Self { world, screens })
    }
}

impl Game for Gallery {
    fn assets(&mut self) -> &mut Assets {
        &mut self.world.assets
    }

    fn resolution(&self) -> Resolution {
        Resolution::new(SIZE.as_vec2(), Policy::EXPAND)
    }

    fn input(&mut self, event: InputEvent) -> Result<(), Error> {
        self.screens.input(event, &mut self.world)?;
        Ok(())
    }

    fn update(&mut self, dt: f32) -> Result<Flow, Error> {
        self.screens.update(dt, &mut self.world)?;
        Ok(Flow::Continue)
    }

    fn draw(&mut self, _: &View, _: f32) {
        self.screens.draw(&mut self.world);
    }
}
