//! Reading a layout, from its first file to its tree.
//!
//! A survey first finds every file that a layout includes and adds up their sizes, so that cycles
//! and bombs are refused before any node is made. Then each file's dialect builds its nodes.

mod base_folder;
mod survey;

use crate::builder::{Builder, Included};
use crate::file::{Contents, Source, turned_off};
use crate::{Dialect, ReadOptions, nodes};
use alloc::{string::String, vec::Vec};
use base_folder::base_folder;
use kelapa_core::Vec2;
use kelapa_layout::{Content, Node, NodeId, Theme, Tree};
use kelapa_source::{Diagnostic, Files, Warnings};
use survey::Survey;

/// A layout that has been read.
#[derive(Clone, Debug)]
pub struct Loaded {
    /// Its nodes, not yet solved.
    pub tree: Tree,
    /// The theme, if the file is one. It then has no nodes.
    pub theme: Option<Theme>,
    /// The format of its first file.
    pub dialect: Dialect,
    /// The folder that the first file's paths count from. The paths in the tree have it in front
    /// already.
    pub root: String,
    /// The other layout and style files that went into it.
    pub included: Vec<String>,
    /// What was skipped or repaired.
    pub warnings: Warnings,
}

/// Reads the layout in `file`, in any format, with all that it includes.
///
/// # Errors
/// The file cannot be read, or one of the errors of [`read()`].
pub fn load(
    file: &str,
    files: &mut dyn Files,
    options: &ReadOptions,
) -> Result<Loaded, Diagnostic> {
    let contents = Contents::of_file(file, files, options.files)?;
    read_contents(file, &contents, files, options)
}

/// As [`load`], when the text of `file` is at hand.
///
/// ```
/// use kelapa_layout_json::{ReadOptions, kelapa_source::{Diagnostic, MemoryFiles}};
///
/// let text = r#"{"kelapa_layout": 1, "root": {"children": [{"name": "title", "text": "Shop"}]}}"#;
/// let loaded = kelapa_layout_json::read("shop.json", text, &mut MemoryFiles::new(), &ReadOptions::default())?;
/// assert!(loaded.tree.find("title").is_some());
/// # Ok::<(), Diagnostic>(())
/// ```
///
/// # Errors
/// The text is not a layout that this build reads, has a fault, or is past a limit. Or the same
/// holds for a file that it includes, or that file is pending or cannot be read.
pub fn read(
    file: &str,
    text: &str,
    files: &mut dyn Files,
    options: &ReadOptions,
) -> Result<Loaded, Diagnostic> {
    read_contents(
        file,
        &Contents::of_text(file, text, options.files)?,
        files,
        options,
    )
}

fn read_contents(
    file: &str,
    contents: &Contents<'_>,
    files: &mut dyn Files,
    options: &ReadOptions,
) -> Result<Loaded, Diagnostic> {
    let mut first = Source::parse(file, contents, options.files)?;
    first.base = base_folder(&first, files, options);
    let survey = Survey::of(&first, files, options)?;
    let included = parse_included(&survey, options)?;

    let mut tree = Tree::new(Node::default(), Vec2::ZERO);
    tree.set_limits(options.tree);
    let no_memory = |_| {
        Diagnostic::limit(
            file,
            format_args!("there is no memory for {} widgets", survey.nodes),
        )
    };
    tree.try_reserve(survey.nodes - 1).map_err(no_memory)?;
    let builder = Builder::new(
        tree,
        &included,
        fill_file,
        files,
        survey.bulk,
        options.files,
    );
    let (tree, theme) = builder.build(&first)?;
    check_texts(file, &tree, options.files.values)?;

    let mut warnings = first.take_warnings();
    for source in included.values().flatten() {
        warnings.append(source.take_warnings());
    }
    Ok(Loaded {
        tree,
        theme,
        dialect: first.dialect,
        root: first.base,
        included: survey.found.keys().cloned().collect(),
        warnings,
    })
}

/// Each letter of a text becomes a glyph when the text is measured, so one text is held to the
/// limit on values.
fn check_texts(file: &str, tree: &Tree, limit: usize) -> Result<(), Diagnostic> {
    let is_too_long = |text: &str| text.len() > limit && text.chars().count() > limit;
    for id in tree.descendants(tree.root()) {
        let content = &nodes::node(tree, id).content;
        let has_long_text = content.text().is_some_and(|text| is_too_long(&text.string));
        let has_long_placeholder =
            matches!(content, Content::TextField(field) if is_too_long(&field.placeholder));
        if has_long_text || has_long_placeholder {
            let fault = Diagnostic::limit(
                file,
                format_args!("the text is past the limit of {limit} letters"),
            );
            return Err(fault.at_node(tree.path(id)));
        }
    }
    Ok(())
}

/// A parsed file borrows its contents, so the survey keeps only those, and they are parsed again
/// here.
fn parse_included<'a>(
    survey: &'a Survey,
    options: &ReadOptions,
) -> Result<Included<'a>, Diagnostic> {
    let mut included = Included::new();
    for (file, error) in &survey.missing {
        included.insert(file, Err(error));
    }
    for (file, found) in &survey.found {
        let mut source = Source::parse(file, &found.contents, options.files)?;
        source.base.clone_from(&found.base);
        included.insert(file, Ok(source));
    }
    Ok(included)
}

fn fill_file(
    builder: &mut Builder<'_>,
    source: &Source<'_>,
    root: NodeId,
) -> Result<Vec2, Diagnostic> {
    match source.dialect {
        #[cfg(feature = "kelapa-json")]
        Dialect::Kelapa => crate::format::fill(builder, source, root),
        #[cfg(feature = "cocos-json")]
        Dialect::CocosOld | Dialect::Cocos1 | Dialect::CocosNodeTree => {
            crate::cocos::v1::fill(builder, source, root)
        }
        #[cfg(feature = "cocos-json")]
        Dialect::Cocos2 => crate::cocos::v2::fill(builder, source, root),
        #[cfg(feature = "csd")]
        Dialect::Csd => crate::cocos::v2::fill(builder, source, root),
        #[cfg(feature = "csb")]
        Dialect::Csb => crate::cocos::v2::fill(builder, source, root),
        #[allow(
            unreachable_patterns,
            reason = "it is reached when a format's feature is off"
        )]
        dialect => Err(turned_off(source.file, dialect)),
    }
}
