//! A `.csb` file, reshaped as the JSON that the editor would export from its source.

use super::flat::{Damaged, Place, Table};
use super::schema::{self, Field, Kind};
use alloc::{string::String, vec, vec::Vec};
use kelapa_source::json::{Entry, Value};
use kelapa_source::{Diagnostic, FileLimits};

/// As for JSON and XML.
const DEEPEST: usize = 127;
/// The least that a table takes in a file: its reference, and the way to its vtable.
const TABLE_BYTES: usize = 8;
/// The editor writes each table and string once. References that share them could make a small
/// file stand for a huge one, so reading stops at this many times the file's size.
const MOST_GROWTH: usize = 2;

enum Fault {
    Damaged,
    TooDeep,
    TooShared,
    TooManyValues,
}

impl From<Damaged> for Fault {
    fn from(_: Damaged) -> Self {
        Self::Damaged
    }
}

type Result<T> = core::result::Result<T, Fault>;

pub(super) fn reshape<'a>(
    file: &str,
    bytes: &'a [u8],
    root: &[Field],
    limits: FileLimits,
) -> core::result::Result<Value<'a>, Diagnostic> {
    let mut reader = Reader {
        bytes_left: bytes.len().saturating_mul(MOST_GROWTH),
        values_left: limits.values,
        depth: 0,
    };
    let past = |limit: core::fmt::Arguments<'_>| {
        Diagnostic::limit(file, format_args!("the file is past the limit of {limit}"))
    };
    match reader.table(Place::start_of(bytes), root) {
        Ok(content) => Ok(Value::Map(vec![("Content".into(), content)])),
        Err(Fault::Damaged) => Err(Diagnostic::new(
            file,
            "this .csb file is damaged or cut short: it refers to bytes that it does not have",
        )),
        Err(Fault::TooDeep) => Err(past(format_args!("{DEEPEST} levels"))),
        Err(Fault::TooShared) => Err(past(format_args!(
            "{MOST_GROWTH} times its size, with its shared parts expanded"
        ))),
        Err(Fault::TooManyValues) => Err(past(format_args!("{} values", limits.values))),
    }
}

struct Reader {
    bytes_left: usize,
    values_left: usize,
    depth: usize,
}

/// A table that is being read, slot by slot.
struct Slots<'a> {
    table: Table<'a>,
    next: usize,
}

impl Reader {
    fn spend_bytes(&mut self, bytes: usize) -> Result<()> {
        self.bytes_left = self.bytes_left.checked_sub(bytes).ok_or(Fault::TooShared)?;
        Ok(())
    }

    fn spend_values(&mut self, count: usize) -> Result<()> {
        self.values_left = self
            .values_left
            .checked_sub(count)
            .ok_or(Fault::TooManyValues)?;
        Ok(())
    }

    fn table<'a>(&mut self, reference: Place<'a>, fields: &[Field]) -> Result<Value<'a>> {
        self.spend_bytes(TABLE_BYTES)?;
        let table = reference.table()?;
        self.fields(&mut Slots { table, next: 0 }, fields)
    }

    fn fields<'a>(&mut self, slots: &mut Slots<'a>, fields: &[Field]) -> Result<Value<'a>> {
        let mut entries: Vec<Entry<'a>> = Vec::new();
        for &(key, kind) in fields {
            match self.value(slots, kind)? {
                Value::Map(parts) if key.is_empty() => entries.extend(parts),
                Value::Null => {}
                value => {
                    self.spend_values(1)?;
                    entries.push((key.into(), value));
                }
            }
        }
        Ok(Value::Map(entries))
    }

    /// The value of the next slot, or null if that is absent and has no default.
    fn value<'a>(&mut self, slots: &mut Slots<'a>, kind: Kind) -> Result<Value<'a>> {
        if let Kind::Run(fields) = kind {
            return self.fields(slots, fields);
        }
        let slot = slots.table.slot(slots.next);
        slots.next += 1;
        let Some(place) = slot else {
            return Ok(default_of(kind));
        };
        Ok(match kind {
            Kind::Skip | Kind::Run(_) => Value::Null,
            Kind::Text => self.text(place)?,
            Kind::Flag(_) => Value::Bool(byte(place)? != 0.0),
            Kind::Byte(_) => Value::Number(byte(place)?),
            Kind::Int(_) => Value::Number(int(place)?),
            Kind::Float(_) | Kind::NewerFloat => Value::Number(float(place)?),
            Kind::Word(words) => word(words, i32::from_le_bytes(place.bytes()?)),
            Kind::Floats(keys) => self.parts(place, keys, 4, float)?,
            Kind::Ints(keys) => self.parts(place, keys, 4, int)?,
            Kind::Bytes(keys) => self.parts(place, keys, 1, byte)?,
            Kind::Points => self.list(place, 8, |reader, point| {
                reader.parts(point, &["X", "Y"], 4, float)
            })?,
            Kind::Table(fields) => self.table(place, fields)?,
            Kind::Tables(fields) => {
                self.list(place, 4, |reader, item| reader.table(item, fields))?
            }
            Kind::Node => self.node(place)?,
            Kind::Nodes => self.list(place, 4, Self::node)?,
        })
    }

    /// A node's table has its class, its children, a table round that of the class, and the name of
    /// the game's own class.
    fn node<'a>(&mut self, reference: Place<'a>) -> Result<Value<'a>> {
        self.depth += 1;
        if self.depth > DEEPEST {
            return Err(Fault::TooDeep);
        }
        self.spend_bytes(TABLE_BYTES)?;
        let table = reference.table()?;
        let class = table.slot(0).ok_or(Damaged)?.string()?;
        let own_fields = schema::of_class(str::from_utf8(class).unwrap_or_default());
        let mut slots = Slots { table, next: 0 };
        let head = self.fields(
            &mut slots,
            &[("ctype", Kind::Text), ("Children", Kind::Nodes)],
        )?;
        let wrapper = table.slot(2).ok_or(Damaged)?.table()?;
        let own = self.fields(
            &mut Slots {
                table: wrapper,
                next: 0,
            },
            &[("", Kind::Table(own_fields))],
        )?;
        slots.next += 1;
        let tail = self.fields(&mut slots, &[("CustomClassName", Kind::Text)])?;
        self.depth -= 1;

        let mut entries = Vec::new();
        for part in [head, own, tail] {
            if let Value::Map(more) = part {
                entries.extend(more);
            }
        }
        Ok(Value::Map(entries))
    }

    fn list<'a>(
        &mut self,
        reference: Place<'a>,
        item_size: usize,
        read: impl Fn(&mut Self, Place<'a>) -> Result<Value<'a>>,
    ) -> Result<Value<'a>> {
        let mut items = Vec::new();
        for item in reference.items(item_size)? {
            self.spend_values(1)?;
            items.push(read(self, item)?);
        }
        Ok(Value::List(items))
    }

    fn parts<'a>(
        &mut self,
        start: Place<'a>,
        keys: &[&'static str],
        size: usize,
        read: fn(Place<'_>) -> Result<f64>,
    ) -> Result<Value<'a>> {
        self.spend_bytes(keys.len() * size)?;
        self.spend_values(keys.len())?;
        let mut entries = Vec::with_capacity(keys.len());
        for (index, &key) in keys.iter().enumerate() {
            let number = read(start.after(index * size))?;
            entries.push((key.into(), Value::Number(number)));
        }
        Ok(Value::Map(entries))
    }

    /// Publishing writes an empty string for one that the source does not have.
    fn text<'a>(&mut self, reference: Place<'a>) -> Result<Value<'a>> {
        let bytes = reference.string()?;
        self.spend_bytes(bytes.len())?;
        if bytes.is_empty() {
            return Ok(Value::Null);
        }
        Ok(Value::Text(String::from_utf8_lossy(bytes)))
    }
}

fn default_of(kind: Kind) -> Value<'static> {
    match kind {
        Kind::Flag(flag) => Value::Bool(flag),
        Kind::Byte(number) => Value::Number(number.into()),
        Kind::Int(number) => Value::Number(number.into()),
        Kind::Float(number) => Value::Number(number.into()),
        Kind::Word(words) => word(words, 0),
        _ => Value::Null,
    }
}

/// A number that stands for no word is spelt out, so that it gets the warning of an unknown word.
fn word(words: &[&'static str], number: i32) -> Value<'static> {
    match usize::try_from(number)
        .ok()
        .and_then(|index| words.get(index))
    {
        Some(&word) => Value::Text(word.into()),
        None => Value::Text(alloc::format!("{number}").into()),
    }
}

fn byte(place: Place<'_>) -> Result<f64> {
    Ok(u8::from_le_bytes(place.bytes()?).into())
}

fn int(place: Place<'_>) -> Result<f64> {
    Ok(i32::from_le_bytes(place.bytes()?).into())
}

fn float(place: Place<'_>) -> Result<f64> {
    Ok(f32::from_le_bytes(place.bytes()?).into())
}
