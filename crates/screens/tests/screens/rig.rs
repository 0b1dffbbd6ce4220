use kelapa_assets::Store;
use kelapa_core::*;
use kelapa_gui_registry::Registry;
use kelapa_resolution::{Policy, Resolution};
use kelapa_screens::*;
use kelapa_source::{Diagnostic, Files, MemoryFiles};
use kelapa_text::TrueTypeFont;

const _: () = {
    const fn is_send_and_sync<T: Send + Sync>() {}
    is_send_and_sync::<(
        Stage<MemoryFiles>,
        Ui,
        Registry<World>,
        LayoutScreen<World>,
        Scene<World>,
    )>();
};

pub(crate) struct Network {
    pub(crate) files: MemoryFiles,
    pub(crate) late: Vec<&'static str>,
    pub(crate) asked: Vec<String>,
}

impl Files for Network {
    fn bytes(&mut self, path: &str) -> Result<Vec<u8>, Diagnostic> {
        self.asked.push(path.into());
        if self.late.contains(&path) {
            Err(Diagnostic::pending(path))
        } else {
            self.files.bytes(path)
        }
    }
}

pub(crate) struct World {
    pub(crate) stage: Stage<Network>,
    pub(crate) log: Vec<String>,
}

impl Context for World {
    fn host(&mut self) -> Host<'_> {
        self.stage.host()
    }
}

pub(crate) fn layout_of(children: &str) -> String {
    format!(r#"{{"kelapa_layout": 1, "design": [100, 50], "root": {{"children": [{children}]}}}}"#)
}

/// A picture is as wide as its file is long.
pub(crate) fn start() -> (Registry<World>, World) {
    let menu = r#"{"name": "open:ask", "type": "button", "size": [10, 10]}, {"name": "title", "text": "Menu", "y": 20}"#;
    let ask = r#"{"name": "close:yes", "type": "button", "size": [10, 10]}"#;
    let gallery =
        r#"{"name": "a", "picture": "a.png"}, {"picture": "b.png"}, {"picture": "c.png"}"#;
    let mut files = MemoryFiles::from([
        (
            "screens.csv",
            "name,file,modal\nmenu,menu.json\nask,ask.json,yes\ngallery,gallery.json\nmade,,no"
                .into(),
        ),
        ("menu.json", layout_of(menu)),
        ("ask.json", layout_of(ask)),
        ("gallery.json", layout_of(gallery)),
    ]);
    for picture in ["a.png", "b.png", "c.png"] {
        files.insert(picture, b"...");
    }
    let store = Store::new(|_, bytes, _| {
        Ok(Bitmap::filled(UVec2::new(bytes.len() as u32, 1), Color::WHITE).unwrap())
    });
    let font = TrueTypeFont::new("font", epaint_default_fonts::UBUNTU_LIGHT, 0).unwrap();
    let mut stage = Stage::new(
        Network {
            files,
            late: Vec::new(),
            asked: Vec::new(),
        },
        store,
        font,
    );
    stage.view =
        Resolution::new(Vec2::new(100.0, 50.0), Policy::EXPAND).view(Vec2::new(100.0, 50.0));
    let screens = load("screens.csv", &mut stage).unwrap();
    stage.files.asked.clear();
    (
        screens,
        World {
            stage,
            log: Vec::new(),
        },
    )
}

pub(crate) fn click(screens: &mut Registry<World>, world: &mut World) -> Result<(), Diagnostic> {
    for phase in [Phase::Down, Phase::Up] {
        screens.input(InputEvent::mouse(phase, Vec2::splat(5.0)), world)?;
    }
    Ok(())
}

/// Opens `gallery` with these nodes in it, and these other files.
pub(crate) fn show(children: &str, files: &[(&str, &str)]) -> (Registry<World>, World) {
    let (mut screens, mut world) = start();
    put(&mut world, &[("gallery.json", &layout_of(children))]);
    put(&mut world, files);
    screens
        .open("gallery", kelapa_gui_registry::Value::NONE, &mut world)
        .unwrap();
    (screens, world)
}

pub(crate) fn put(world: &mut World, files: &[(&str, &str)]) {
    for (path, text) in files {
        world
            .stage
            .files
            .files
            .insert(path, text.as_bytes().to_vec());
    }
}

/// Lets time pass, and gives what is then drawn.
pub(crate) fn frame(dt: f32, screens: &mut Registry<World>, world: &mut World) -> Shapes {
    screens.update(dt, world).unwrap();
    world.stage.list.clear();
    screens.draw(world);
    world.stage.list.shapes.clone()
}

pub(crate) fn size_of(name: &str, screens: &mut Registry<World>) -> Vec2 {
    let tree = &ui(screens, "gallery").unwrap().tree;
    tree.size(tree.require(name).unwrap())
}
