//! Changes to a value's serde form, as a hand or a bad disk makes them in a save.

use arbitrary::Arbitrary;
use serde::{Serialize, de::DeserializeOwned};
use serde_json::Value;

/// A change to one value of the JSON. The values are counted in the order of the text.
#[derive(Arbitrary, Debug)]
pub struct Damage {
    place: u16,
    change: Change,
}

#[derive(Arbitrary, Debug)]
enum Change {
    Small(i8),
    Signed(i32),
    Unsigned(u32),
    Large(u64),
    Fraction(f32),
    Flag(bool),
    Word(String),
    Null,
    CopyOf(u16),
    DropLast,
    RepeatLast,
}

/// What is read back after the damage, unless that is refused.
pub fn damaged<T: Serialize + DeserializeOwned>(value: &T, damage: &[Damage]) -> Option<T> {
    let mut json = serde_json::to_value(value).expect("it can be saved");
    for Damage { place, change } in damage.iter().take(8) {
        let mut before = json.clone();
        let victim = nth(&mut json, *place);
        match (change, victim) {
            (&Change::Small(number), victim) => *victim = number.into(),
            (&Change::Signed(number), victim) => *victim = number.into(),
            (&Change::Unsigned(number), victim) => *victim = number.into(),
            (&Change::Large(number), victim) => *victim = number.into(),
            (&Change::Fraction(number), victim) => *victim = number.into(),
            (&Change::Flag(flag), victim) => *victim = flag.into(),
            (Change::Word(word), victim) => *victim = word.as_str().into(),
            (Change::Null, victim) => *victim = Value::Null,
            (&Change::CopyOf(other), victim) => *victim = nth(&mut before, other).take(),
            (Change::DropLast, Value::Array(items)) => _ = items.pop(),
            (Change::RepeatLast, Value::Array(items)) => items.extend(items.last().cloned()),
            (Change::DropLast | Change::RepeatLast, _) => {}
        }
    }
    serde_json::from_value(json).ok()
}

fn nth(json: &mut Value, place: u16) -> &mut Value {
    let mut pointers = Vec::new();
    list_pointers(json, String::new(), &mut pointers);
    let pointer = &pointers[usize::from(place) % pointers.len()];
    json.pointer_mut(pointer).expect("it was just listed")
}

fn list_pointers(json: &Value, pointer: String, pointers: &mut Vec<String>) {
    pointers.push(pointer.clone());
    for (index, item) in json.as_array().into_iter().flatten().enumerate() {
        list_pointers(item, format!("{pointer}/{index}"), pointers);
    }
    for (key, item) in json.as_object().into_iter().flatten() {
        let key = key.replace('~', "~0").replace('/', "~1");
        list_pointers(item, format!("{pointer}/{key}"), pointers);
    }
}
