//! An element that knows where it is written.

use super::Abridged;
use crate::Diagnostic;
use core::fmt::Display;
use roxmltree::{Document, Node};

/// An element with its file and that file's text, so that a fault in it can say where it is.
///
/// ```
/// use kelapa_source::xml::{self, Element};
///
/// let text = "<map>\n  <layer/>\n</map>";
/// let document = xml::parse("a.tmx", text)?;
/// let layer = Element::root("a.tmx", text, &document).child("layer").unwrap();
/// assert_eq!(layer.attribute("name"), None);
/// assert_eq!(layer.diagnostic("expected a `name`").to_string(), "a.tmx:2:3: expected a `name`");
/// # Ok::<(), kelapa_source::Diagnostic>(())
/// ```
#[derive(Clone, Copy, Debug)]
pub struct Element<'a> {
    file: &'a str,
    file_text: &'a str,
    abridged: Option<&'a Abridged<'a>>,
    node: Node<'a, 'a>,
}

impl<'a> Element<'a> {
    /// The outermost element of the `document` that [`parse`](super::parse) made of the `text` of
    /// `file`.
    pub fn root(file: &'a str, text: &'a str, document: &'a Document<'a>) -> Self {
        Self {
            file,
            file_text: text,
            abridged: None,
            node: document.root_element(),
        }
    }

    /// The root of a document that was parsed from an abridged text.
    pub fn abridged_root(
        file: &'a str,
        text: &'a Abridged<'a>,
        document: &'a Document<'a>,
    ) -> Self {
        Self {
            abridged: Some(text),
            ..Self::root(file, text.text(), document)
        }
    }

    /// Its content, if that was [set aside](Abridged).
    pub fn passage(self) -> Option<&'a str> {
        self.abridged?.passage_of(self.written())
    }

    /// The file that it is in.
    #[inline]
    pub fn file(self) -> &'a str {
        self.file
    }

    /// The parser's own node, for what the other methods do not give.
    #[inline]
    pub fn node(self) -> Node<'a, 'a> {
        self.node
    }

    /// Its name, without a namespace.
    #[inline]
    pub fn name(self) -> &'a str {
        self.node.tag_name().name()
    }

    /// The value of an attribute.
    #[inline]
    pub fn attribute(self, name: &str) -> Option<&'a str> {
        let found = self
            .node
            .attributes()
            .find(|attribute| attribute.name() == name)?;
        Some(found.value())
    }

    /// The text that its content starts with, if any.
    #[inline]
    pub fn text(self) -> Option<&'a str> {
        self.passage().or_else(|| self.node.text())
    }

    /// The elements directly in it.
    #[inline]
    pub fn children(self) -> impl Iterator<Item = Self> {
        self.elements_among(self.node.children())
    }

    /// The children that have this name.
    #[inline]
    pub fn named(self, name: &str) -> impl Iterator<Item = Self> {
        self.children().filter(move |child| child.name() == name)
    }

    /// The first child that has this name.
    #[inline]
    pub fn child(self, name: &str) -> Option<Self> {
        self.named(name).next()
    }

    /// This element and every element in it, in the file's order.
    pub fn descendants(self) -> impl Iterator<Item = Self> {
        self.elements_among(self.node.descendants())
    }

    /// The element after it in its parent.
    #[inline]
    pub fn next_sibling(self) -> Option<Self> {
        let node = self.node.next_sibling_element()?;
        Some(Self { node, ..self })
    }

    /// The element as it is written, which is a part of the file's text.
    pub fn written(self) -> &'a str {
        &self.node.document().input_text()[self.node.range()]
    }

    /// A diagnostic that points at this element.
    pub fn diagnostic(self, message: impl Display) -> Diagnostic {
        Diagnostic::new(self.file, message).at_part(self.file_text, self.written())
    }

    #[inline]
    fn elements_among(
        self,
        nodes: impl Iterator<Item = Node<'a, 'a>>,
    ) -> impl Iterator<Item = Self> {
        nodes
            .filter(Node::is_element)
            .map(move |node| Self { node, ..self })
    }
}
