//! XML with its long passages of plain data set aside.

use alloc::{borrow::Cow, format, string::String, vec::Vec};
use memchr::{memchr_iter, memmem, memrchr, memrchr3};

/// A shorter passage is not worth a copy of the rest of the file.
const SHORTEST_PASSAGE: usize = 1024;

/// A text in which each long passage that is all the content of an element is left out.
///
/// The parser looks at such a passage a character at a time, which takes longer than decoding it
/// does. Its line feeds stay, so all else keeps its line and column. Parse [`text`](Self::text),
/// and start from [`Element::abridged_root`](super::Element::abridged_root).
#[derive(Clone, Debug)]
pub struct Abridged<'a> {
    text: Cow<'a, str>,
    /// Each with the place in `text` where its element ends.
    passages: Vec<(usize, &'a str)>,
}

impl<'a> Abridged<'a> {
    /// Sets aside the passages of the elements called `name`.
    pub fn new(whole: &'a str, name: &str) -> Self {
        let closing = format!("</{name}>");
        let mut text = String::new();
        let mut passages = Vec::new();
        let mut copied = 0;
        // In a CDATA section, what looks like an element is text.
        let has_sections = memmem::find(whole.as_bytes(), b"<![CDATA[").is_some();
        let ends = memmem::find_iter(whole.as_bytes(), &closing).take_while(|_| !has_sections);
        for end in ends {
            let Some(passage) = passage_at_end(&whole[copied..end], name) else {
                continue;
            };
            let lines = passage.rfind('\n').map_or("", |last| &passage[..=last]);
            if lines.len() < SHORTEST_PASSAGE {
                continue;
            }
            text += &whole[copied..end - passage.len()];
            text.extend(memchr_iter(b'\n', lines.as_bytes()).map(|_| '\n'));
            text += &passage[lines.len()..];
            text += &closing;
            passages.push((text.len(), passage));
            copied = end + closing.len();
        }
        let text = match copied {
            0 => whole.into(),
            _ => (text + &whole[copied..]).into(),
        };
        Self { text, passages }
    }

    /// What is left to parse.
    pub fn text(&self) -> &str {
        &self.text
    }

    /// The passage of an element, given as it is written in [`text`](Self::text).
    pub(super) fn passage_of(&self, element: &str) -> Option<&'a str> {
        let end = element.as_ptr().addr() + element.len() - self.text.as_ptr().addr();
        let place = self.passages.binary_search_by_key(&end, |(end, _)| *end);
        place.ok().map(|place| self.passages[place].1)
    }
}

/// The end of `text`, if it follows an opening tag called `name` and has no markup.
fn passage_at_end<'a>(text: &'a str, name: &str) -> Option<&'a str> {
    let start = memrchr3(b'>', b'<', b'&', text.as_bytes())? + 1;
    let (before, passage) = text.split_at(start);
    let tag = &before[memrchr(b'<', before.as_bytes())? + 1..];
    let attributes = tag.strip_prefix(name)?.strip_suffix('>')?;
    let has_that_name = attributes.is_empty() || attributes.starts_with(' ');
    let is_open = !attributes.ends_with('/') && !attributes.contains('>');
    (has_that_name && is_open).then_some(passage)
}
