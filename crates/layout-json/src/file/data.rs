//! A file's values as the [`Data`] that a node keeps for the game.

use alloc::string::String;
use kelapa_layout::Data;
use kelapa_source::json::{Entry, Value};

pub(crate) fn to_data(value: &Value<'_>) -> Data {
    match value {
        Value::Null => Data::Null,
        Value::Bool(flag) => Data::Bool(*flag),
        Value::Number(number) => Data::Number(*number),
        Value::Text(text) => Data::Text(String::from(&**text)),
        Value::List(items) => Data::List(items.iter().map(to_data).collect()),
        Value::Cells(cells) => Data::List(
            cells
                .iter()
                .map(|&cell| Data::Number(cell.into()))
                .collect(),
        ),
        Value::Map(entries) => Data::Map(entries.iter().map(entry_to_data).collect()),
    }
}

pub(crate) fn entry_to_data((key, value): &Entry<'_>) -> (String, Data) {
    (String::from(&**key), to_data(value))
}
