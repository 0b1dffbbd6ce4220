use kelapa_core::{InputEvent, Key, Phase};
use kelapa_gui_registry::*;

pub(crate) type Reaction = Box<dyn FnOnce(&mut Scope<'_, World>)>;

#[derive(Default)]
pub(crate) struct World {
    pub(crate) log: Vec<String>,
    pub(crate) pending: Vec<&'static str>,
    /// Each runs once, when its line is logged.
    pub(crate) reactions: Vec<(String, Reaction)>,
}

impl World {
    pub(crate) fn on(&mut self, line: &str, reaction: impl FnOnce(&mut Scope<'_, Self>) + 'static) {
        self.reactions.push((line.into(), Box::new(reaction)));
    }

    /// The hooks since the last call.
    pub(crate) fn story(&mut self) -> String {
        self.log
            .drain(..)
            .filter(|line| !line.ends_with("blur"))
            .collect::<Vec<_>>()
            .join(", ")
    }
}

pub(crate) struct Probe(pub(crate) String);

impl Probe {
    fn note(&self, hook: &str, scope: &mut Scope<'_, World>) {
        let line = format!("{} {hook}", self.0);
        if let Some(at) = scope
            .context
            .reactions
            .iter()
            .position(|(wanted, _)| *wanted == line)
        {
            scope.context.reactions.remove(at).1(scope);
        }
        scope.context.log.push(line);
    }
}

fn with(hook: &str, value: Value) -> String {
    value
        .take::<&str>()
        .map_or(hook.into(), |text| format!("{hook}({text})"))
}

impl Screen<World> for Probe {
    fn bind(&mut self, world: &mut World) -> Result<(), Diagnostic> {
        if self.0 == "unbindable" {
            return Err(Diagnostic::new("file", "no such control"));
        }
        world.log.push(format!("{} bind", self.0));
        Ok(())
    }

    fn enter(&mut self, arguments: Value, scope: &mut Scope<'_, World>) {
        self.note(&with("enter", arguments), scope);
    }

    fn raise(&mut self, _: Value, scope: &mut Scope<'_, World>) {
        self.note("raise", scope);
    }

    fn cover(&mut self, scope: &mut Scope<'_, World>) {
        self.note("cover", scope);
    }

    fn reveal(&mut self, scope: &mut Scope<'_, World>) {
        self.note("reveal", scope);
    }

    fn result(&mut self, from: &Entry, result: Value, scope: &mut Scope<'_, World>) {
        self.note(&with(&format!("result of {}", from.name), result), scope);
    }

    fn called(&mut self, call: &'static str, scope: &mut Scope<'_, World>) {
        self.note(call, scope);
    }

    /// Takes the pointer where x is below 100.
    fn input(&mut self, event: InputEvent, scope: &mut Scope<'_, World>) -> Response {
        match event {
            InputEvent::Pointer(pointer)
                if pointer.position.x < 100.0
                    || matches!(pointer.phase, Phase::Up | Phase::Cancel) =>
            {
                self.note(&format!("{:?}", pointer.phase), scope);
                return Response::Taken;
            }
            InputEvent::Key(key) if key.key == Key::Down => {
                self.note(&format!("key {:?}", key.state), scope)
            }
            InputEvent::Text(letter) => self.note(&format!("types {letter}"), scope),
            InputEvent::FocusLost => self.note("blur", scope),
            _ => {}
        }
        Response::Passed
    }

    fn update(&mut self, _: f32, scope: &mut Scope<'_, World>) {
        self.note("update", scope);
    }

    fn draw(&mut self, showing: Showing, world: &mut World) {
        world.log.push(format!(
            "{} draw {:.2} {:.2}",
            self.0, showing.pose.opacity, showing.dim
        ));
    }

    fn exit(&mut self, scope: &mut Scope<'_, World>) {
        self.note("exit", scope);
    }

    fn unbind(&mut self, world: &mut World) {
        world.log.push(format!("{} unbind", self.0));
    }

    fn unload(&mut self, world: &mut World) {
        world.log.push(format!("{} unload", self.0));
    }
}

pub(crate) const TABLE: &str = "name,layer,modal,keep,preload,transition,seconds,back
hud,0,,yes,yes
bag,0
map,0,,,,,,yes
ask,5,yes
shop,1,yes,,,fade
toast,9,,,,,2
lock,7,yes,,,,,no
unbindable
missing";

/// A registry with these screens open, and an empty log.
pub(crate) fn opened(names: &[&str]) -> (Registry<World>, World) {
    let mut screens = Registry::new(
        Table::parse("screens.csv", TABLE).unwrap(),
        |entry, world: &mut World| {
            if entry.name == "missing" {
                return Err(Diagnostic::not_found("missing.json"));
            } else if world.pending.contains(&entry.name.as_str()) {
                return Err(Diagnostic::pending(&entry.name));
            }
            world.log.push(format!("{} load", entry.name));
            Ok(Box::new(Probe(entry.name.clone())))
        },
    );
    let mut world = World::default();
    names
        .iter()
        .for_each(|name| _ = screens.open(name, Value::NONE, &mut world).unwrap());
    world.log.clear();
    (screens, world)
}

pub(crate) fn names(screens: &Registry<World>) -> Vec<&str> {
    screens.open_names().collect()
}
