//! Writes FlatBuffers, in the plainest way.

#[derive(Clone)]
pub(super) enum Item {
    Inline(Vec<u8>),
    Text(String),
    Table(Vec<(usize, Self)>),
    List(Vec<Self>),
    /// A list with so many references to one table.
    Shared(usize, Box<Self>),
}

pub(super) fn text(text: &str) -> Item {
    Item::Text(text.into())
}

pub(super) fn int(number: i32) -> Item {
    Item::Inline(number.to_le_bytes().into())
}

pub(super) fn floats(numbers: &[f32]) -> Item {
    Item::Inline(
        numbers
            .iter()
            .flat_map(|number| number.to_le_bytes())
            .collect(),
    )
}

pub(super) fn table<const N: usize>(slots: [(usize, Item); N]) -> Item {
    Item::Table(slots.into())
}

pub(super) fn file(root: &Item) -> Vec<u8> {
    let mut bytes = vec![0; 4];
    refer(&mut bytes, &[0], root);
    bytes
}

/// Appends an item, and points the references at these places to it.
fn refer(bytes: &mut Vec<u8>, references: &[usize], item: &Item) {
    let start = append(bytes, item);
    for &at in references {
        bytes[at..at + 4].copy_from_slice(&((start - at) as u32).to_le_bytes());
    }
}

fn append(bytes: &mut Vec<u8>, item: &Item) -> usize {
    let start = bytes.len();
    let mut add_references = |count: usize| -> Vec<usize> {
        bytes.extend((count as u32).to_le_bytes());
        bytes.extend(vec![0; 4 * count]);
        (1..=count).map(|index| start + 4 * index).collect()
    };
    match item {
        Item::List(items) => {
            for (at, item) in add_references(items.len()).into_iter().zip(items) {
                refer(bytes, &[at], item);
            }
        }
        Item::Shared(count, item) => {
            let references = add_references(*count);
            refer(bytes, &references, item);
        }
        Item::Inline(own) => bytes.extend(own),
        Item::Text(text) => {
            bytes.extend((text.len() as u32).to_le_bytes());
            bytes.extend(text.bytes().chain([0]));
        }
        Item::Table(slots) => return append_table(bytes, slots),
    }
    start
}

fn append_table(bytes: &mut Vec<u8>, slots: &[(usize, Item)]) -> usize {
    let vtable = bytes.len();
    let length = 4 + 2 * slots.iter().map(|(slot, _)| slot + 1).max().unwrap_or(0);
    bytes.extend((length as u16).to_le_bytes());
    bytes.resize(vtable + length, 0);
    let start = bytes.len();
    bytes.extend((length as i32).to_le_bytes());
    let mut later = Vec::new();
    for (slot, item) in slots {
        let offset = (bytes.len() - start) as u16;
        bytes[vtable + 4 + 2 * slot..][..2].copy_from_slice(&offset.to_le_bytes());
        if let Item::Inline(own) = item {
            bytes.extend(own);
        } else {
            later.push((bytes.len(), item));
            bytes.extend([0; 4]);
        }
    }
    for (at, item) in later {
        refer(bytes, &[at], item);
    }
    start
}
