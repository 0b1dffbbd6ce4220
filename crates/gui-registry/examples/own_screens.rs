//! Screens of a game's own, with no layout file and no widget: they draw lines of text.

use kelapa_core::{InputEvent, Key, KeyState};
use kelapa_gui_registry::{
    Diagnostic, Entry, Registry, Response, Scope, Screen, Showing, Table, Value,
};

struct Game {
    gold: u32,
}

struct Shop;

impl Screen<Game> for Shop {
    fn input(&mut self, event: InputEvent, scope: &mut Scope<'_, Game>) -> Response {
        if event != InputEvent::Text('b') {
            return Response::Passed;
        }
        scope.open("confirm", Value::new("Buy the sword?"));
        Response::Taken
    }

    fn result(&mut self, _from: &Entry, result: Value, scope: &mut Scope<'_, Game>) {
        if result.take() == Some(true) {
            scope.context.gold -= 30;
        }
    }

    fn draw(&mut self, _showing: Showing, game: &mut Game) {
        println!("  Shop: you have {} gold. [b]uy", game.gold);
    }
}

struct Confirm {
    question: &'static str,
}

impl Screen<Game> for Confirm {
    fn enter(&mut self, arguments: Value, _scope: &mut Scope<'_, Game>) {
        self.question = arguments.take().unwrap_or("Are you sure?");
    }

    fn input(&mut self, event: InputEvent, scope: &mut Scope<'_, Game>) -> Response {
        let InputEvent::Text(answer) = event else {
            return Response::Passed;
        };
        scope.finish(Value::new(answer == 'y'));
        Response::Taken
    }

    fn draw(&mut self, _showing: Showing, _game: &mut Game) {
        println!("    {} [y/n]", self.question);
    }
}

fn main() -> Result<(), Diagnostic> {
    let table = Table::new([
        Entry::new("shop", ""),
        Entry {
            modal: true,
            layer: 1,
            ..Entry::new("confirm", "")
        },
    ])?;
    let mut screens = Registry::new(table, |_, _| Ok(Box::new(Shop)));
    screens.register("confirm", |_, _| Ok(Box::new(Confirm { question: "" })))?;

    let mut game = Game { gold: 50 };
    screens.open("shop", Value::NONE, &mut game)?;
    let buy = InputEvent::Text('b');
    let escape = InputEvent::key(Key::Escape, KeyState::Down);
    for event in [buy, escape, buy, InputEvent::Text('y')] {
        println!("{event:?}");
        screens.input(event, &mut game)?;
        screens.update(1.0 / 60.0, &mut game)?;
        screens.draw(&mut game);
    }
    Ok(())
}
