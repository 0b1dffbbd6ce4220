//! Binary property lists, which Xcode makes of the XML ones in an app.

use super::Result;
use alloc::{format, string::String};
use kelapa_source::{Diagnostic, FileLimits, xml};

/// Values are shared, so a few bytes could stand for any amount of XML. Real sheets grow less than
/// tenfold.
const GROWTH_LIMIT: usize = 200;
const DEPTH_LIMIT: usize = 60;

// The types of value.
const FLAG: u8 = 0;
const INTEGER: u8 = 1;
const REAL: u8 = 2;
const ASCII: u8 = 5;
const UTF16: u8 = 6;
const ARRAY: u8 = 10;
const DICTIONARY: u8 = 13;

/// The XML form of `file`, if its bytes are a binary property list. Dates and data are left empty.
///
/// # Errors
/// The inner result fails if the list is damaged, or if its XML would be past a limit.
pub fn binary_plist_to_xml(file: &str, bytes: &[u8]) -> Option<Result<String>> {
    let body = bytes.strip_prefix(b"bplist")?;
    let grown = body.len().saturating_mul(GROWTH_LIMIT);
    let most = grown.min(FileLimits::default().bytes);
    let mut out = String::from("<plist>");
    let written =
        Plist::open(bytes, most).and_then(|(plist, top)| plist.write(top, 0, false, &mut out));
    Some(match written {
        Some(()) => Ok(out + "</plist>"),
        None if out.len() > most => Err(Diagnostic::limit(
            file,
            format_args!("as XML, the property list is past the limit of {most} bytes"),
        )),
        None => Err(Diagnostic::new(
            file,
            format_args!(
                "the binary property list is damaged, or is nested past the limit of {DEPTH_LIMIT} levels"
            ),
        )),
    })
}

struct Plist<'a> {
    bytes: &'a [u8],
    /// Where each value starts.
    offsets: &'a [u8],
    offset_width: usize,
    reference_width: usize,
    most_bytes: usize,
}

impl<'a> Plist<'a> {
    /// Reads the trailer, which also gives the number of the top value.
    fn open(bytes: &'a [u8], most_bytes: usize) -> Option<(Self, &'a [u8])> {
        let (bytes, trailer) = bytes.split_last_chunk::<32>()?;
        let plist = Self {
            bytes,
            offsets: bytes.get(index(&trailer[24..])?..)?,
            offset_width: trailer[6].max(1).into(),
            reference_width: trailer[7].max(1).into(),
            most_bytes,
        };
        Some((plist, &trailer[16..24]))
    }

    /// Appends the XML of the value whose number is `reference`. It gives `None` on any fault.
    fn write(&self, reference: &[u8], depth: usize, is_key: bool, out: &mut String) -> Option<()> {
        if depth > DEPTH_LIMIT || out.len() > self.most_bytes {
            return None;
        }
        let mut offsets = self.offsets.chunks_exact(self.offset_width);
        let start = index(offsets.nth(index(reference)?)?)?;
        let (&marker, rest) = self.bytes.get(start..)?.split_first()?;
        let mut text = |text: String| {
            let tag = if is_key { "key" } else { "string" };
            out.push_str(&format!("<{tag}>{}</{tag}>", xml::escaped(&text)));
        };
        // A marker's high four bits are the value's type, and the low four its size.
        match (marker >> 4, marker & 15) {
            (FLAG, 8) => out.push_str("<false/>"),
            (FLAG, 9) => out.push_str("<true/>"),
            (INTEGER, power) => text(format!("{}", number(rest.get(..1 << power)?) as i64)),
            (REAL, 2) => text(format!("{}", f32::from_be_bytes(*rest.first_chunk()?))),
            (REAL, 3) => text(format!("{}", f64::from_be_bytes(*rest.first_chunk()?))),
            (ASCII, count) => text(String::from_utf8_lossy(items(count, rest, 1)?).into()),
            (UTF16, count) => text(from_utf16(items(count, rest, 2)?)?),
            (ARRAY, count) => {
                out.push_str("<array>");
                for item in items(count, rest, self.reference_width)?.chunks(self.reference_width) {
                    self.write(item, depth + 1, false, out)?;
                }
                out.push_str("</array>");
            }
            (DICTIONARY, count) => {
                let references = items(count, rest, 2 * self.reference_width)?;
                let (keys, values) = references.split_at(references.len() / 2);
                out.push_str("<dict>");
                for (key, value) in keys
                    .chunks(self.reference_width)
                    .zip(values.chunks(self.reference_width))
                {
                    self.write(key, depth + 1, true, out)?;
                    self.write(value, depth + 1, false, out)?;
                }
                out.push_str("</dict>");
            }
            _ => out.push_str("<data/>"),
        }
        Some(())
    }
}

/// The bytes of a value's items. A `count` of 15 says that the real one comes first, as an integer
/// value.
fn items(count: u8, rest: &[u8], width: usize) -> Option<&[u8]> {
    let (count, rest) = if count < 15 {
        (count.into(), rest)
    } else {
        let (marker, rest) = rest.split_first()?;
        let (count, rest) = rest.split_at_checked(1 << (marker & 3))?;
        (index(count)?, rest)
    };
    rest.get(..count.checked_mul(width)?)
}

fn from_utf16(bytes: &[u8]) -> Option<String> {
    let (pairs, _) = bytes.as_chunks();
    let units = pairs.iter().map(|&pair| u16::from_be_bytes(pair));
    char::decode_utf16(units)
        .map(|letter| letter.ok())
        .collect()
}

/// The last eight bytes of a big-endian number.
fn number(bytes: &[u8]) -> u64 {
    bytes[bytes.len().saturating_sub(8)..]
        .iter()
        .fold(0, |number, &byte| number << 8 | u64::from(byte))
}

fn index(bytes: &[u8]) -> Option<usize> {
    number(bytes).try_into().ok()
}
