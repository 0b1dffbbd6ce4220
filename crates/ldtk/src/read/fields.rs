//! The fields of entities and levels, as properties.

use super::json::Json;
use crate::{Properties, Result, Value};
use alloc::{string::String, vec::Vec};
use kelapa_core::Color;
use kelapa_source::path;

pub(super) fn read(json: &mut Json<'_>) -> Result<Properties> {
    Ok(json.list(field)?.into_iter().collect())
}

pub(super) fn one(name: impl Into<String>, value: Value) -> Properties {
    [(name.into(), value)].into_iter().collect()
}

pub(super) fn color(json: &mut Json<'_>) -> Result<Option<Color>> {
    if json.peek() == b'"' {
        return Ok(Color::from_hex(&json.text()?));
    }
    let [_, red, green, blue] = json.int()?.to_be_bytes();
    Ok(Some(Color::rgb(red, green, blue)))
}

fn field(json: &mut Json<'_>) -> Result<(String, Value)> {
    let start = *json;
    let mut name = None;
    let mut kind = "".into();
    let mut at_value = None;
    json.object(|json, key| {
        match key {
            "__identifier" => name = Some(json.string()?),
            "__type" => kind = json.text()?,
            // Its type may come later, so it is read afterwards.
            "__value" => {
                at_value = Some(*json);
                json.skip()?;
            }
            _ => json.pass_over()?,
        }
        Ok(())
    })?;
    let name = start.require(name, "field", "__identifier")?;
    let Some(mut again) = at_value else {
        return Ok((name, Value::Null));
    };
    let item_kind = kind
        .strip_prefix("Array<")
        .and_then(|rest| rest.strip_suffix('>'));
    again.values = json.values;
    let value = value(&mut again, item_kind.unwrap_or(&kind))?;
    json.values = again.values;
    Ok((name, value))
}

/// A value goes by its shape, so that the types of later versions are read too.
fn value(json: &mut Json<'_>, kind: &str) -> Result<Value> {
    if json.null() {
        return Ok(Value::Null);
    }
    Ok(match (json.peek(), kind) {
        (b'[', _) => Value::List(json.list(|json| value(json, kind))?),
        (b'{', _) => class(json, kind)?,
        (b't' | b'f', _) => Value::Bool(json.flag()?),
        (_, "Color") => Value::Color(color(json)?),
        (b'"', "FilePath") => match &*json.text()? {
            "" => Value::Null,
            relative => Value::File(path::resolve(json.project, relative)),
        },
        (b'"', _) => Value::String(json.string()?),
        _ => match json.number()? {
            number if kind != "Float" && number as i64 as f64 == number => {
                Value::Int(number as i64)
            }
            number => Value::Float(number),
        },
    })
}

/// A point, a tile or a reference.
fn class(json: &mut Json<'_>, kind: &str) -> Result<Value> {
    let mut members = Vec::new();
    json.object(|json, key| {
        members.push((key.into(), value(json, "")?));
        Ok(())
    })?;
    Ok(Value::Class {
        name: kind[..kind.floor_char_boundary(60)].into(),
        members: members.into_iter().collect(),
    })
}
