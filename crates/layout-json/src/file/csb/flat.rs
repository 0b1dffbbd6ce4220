//! The tables of a FlatBuffers file.
//!
//! A table starts with the distance back to its vtable, which says where each slot lies in the
//! table, or that it is absent. Tables, strings and vectors are reached by references, which count
//! from their own place.

/// The file does not hold what a reference or a length says.
#[derive(Clone, Copy, Debug)]
pub(super) struct Damaged;

pub(super) type Result<T> = core::result::Result<T, Damaged>;

/// The bytes of a file from some place to its end.
#[derive(Clone, Copy)]
pub(super) struct Place<'a> {
    file: &'a [u8],
    at: usize,
}

impl<'a> Place<'a> {
    pub(super) fn start_of(file: &'a [u8]) -> Self {
        Self { file, at: 0 }
    }

    pub(super) fn after(self, bytes: usize) -> Self {
        Self {
            at: self.at.saturating_add(bytes),
            ..self
        }
    }

    fn rest(self) -> &'a [u8] {
        self.file.get(self.at..).unwrap_or_default()
    }

    pub(super) fn bytes<const N: usize>(self) -> Result<[u8; N]> {
        self.rest().first_chunk().copied().ok_or(Damaged)
    }

    fn count(self) -> Result<usize> {
        Ok(u32::from_le_bytes(self.bytes()?) as usize)
    }

    /// Follows the reference that is here.
    fn target(self) -> Result<Self> {
        Ok(self.after(self.count()?))
    }

    /// The table that the reference here leads to.
    pub(super) fn table(self) -> Result<Table<'a>> {
        let start = self.target()?;
        let back = i32::from_le_bytes(start.bytes()?);
        let at = start.at.checked_sub_signed(back as isize).ok_or(Damaged)?;
        let vtable = Self { at, ..self };
        let length = u16::from_le_bytes(vtable.bytes()?);
        // The vtable's own length and that of the table come first.
        let offsets = vtable.rest().get(4..length.into()).ok_or(Damaged)?;
        Ok(Table {
            start,
            offsets: offsets.as_chunks().0,
        })
    }

    /// The string that the reference here leads to.
    pub(super) fn string(self) -> Result<&'a [u8]> {
        let start = self.target()?;
        start.after(4).rest().get(..start.count()?).ok_or(Damaged)
    }

    /// The items of the vector that the reference here leads to, each of so many bytes.
    pub(super) fn items(self, size: usize) -> Result<impl Iterator<Item = Self>> {
        let start = self.target()?;
        let count = start.count()?;
        let first = start.after(4);
        if count > first.rest().len() / size {
            return Err(Damaged);
        }
        Ok((0..count).map(move |index| first.after(index * size)))
    }
}

#[derive(Clone, Copy)]
pub(super) struct Table<'a> {
    start: Place<'a>,
    offsets: &'a [[u8; 2]],
}

impl<'a> Table<'a> {
    /// Where a slot's value is. An older editor wrote fewer slots, and none writes a default.
    pub(super) fn slot(self, index: usize) -> Option<Place<'a>> {
        let offset = u16::from_le_bytes(*self.offsets.get(index)?);
        (offset != 0).then(|| self.start.after(offset.into()))
    }
}
