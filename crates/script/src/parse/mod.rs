//! Text in, sections out.

mod cursor;
mod expression;
mod line;

use crate::Limits;
use crate::program::{Expression, File, Line, Op, Section, TOP};
use alloc::{format, string::String, vec::Vec};
use core::mem;
use cursor::{Cursor, Parsed};
use kelapa_source::{Diagnostic, Warnings, without_bom};
use line::{COMMANDS, Declared};

/// The version of the format, which `@script` may state.
const VERSION: &str = "1";

/// Whether this text is a script: it opens with a label or a command, or opens with a speaker and
/// has one later.
///
/// A title may stand above either. Text with none of these is valid dialogue, but could be any
/// text.
pub fn is_script(text: &str) -> bool {
    let is_marker = |mut line: Cursor<'_>| {
        if line.eat("==") {
            return label_line(&mut line).is_ok();
        }
        line.eat("@") && COMMANDS.iter().any(|command| line.eat(command))
    };
    let opens_well = |line: Cursor<'_>| {
        let has_speaker = line::speaker_length(line.rest).is_some();
        is_marker(line) || (has_speaker && line.rest.starts_with(char::is_alphabetic))
    };
    let lines = || significant_lines("", text, 0);
    lines().take(2).any(opens_well) && lines().any(is_marker)
}

/// Splits `file:label`, `file` or `label`. A file is told from a label by a dot or a slash.
pub(crate) fn split_target(target: &str) -> (Option<&str>, Option<&str>) {
    let is_path = |text: &str| text.contains(['.', '/', '\\']);
    match target.rsplit_once(':') {
        Some((file, label)) if !is_path(label) => {
            (Some(file), Some(label).filter(|label| !label.is_empty()))
        }
        _ if is_path(target) => (Some(target), None),
        _ => (None, Some(target)),
    }
}

/// Reads a file, leaving out the lines that it adds errors for.
pub(crate) fn parse(path: &str, text: &str, limits: Limits, errors: &mut Warnings) -> File {
    let mut parser = Parser {
        path,
        errors,
        declared: Declared::new(),
        file: File::default(),
        open: Open::default(),
    };
    // A script that was copied from Markdown comes with its fences.
    let lines = significant_lines(path, text, limits.nesting);
    for cursor in lines.filter(|line| !line.rest.starts_with("```")) {
        if let Err(error) = parser.line(cursor) {
            parser.errors.add(|| error);
            // Stop once there are more errors than a report lists.
            if parser.errors.unlisted() > 0 {
                break;
            }
        }
    }
    parser.close_section();
    parser.file
}

fn significant_lines<'a>(
    path: &'a str,
    text: &'a str,
    nesting: usize,
) -> impl Iterator<Item = Cursor<'a>> {
    let lines = without_bom(text)
        .lines()
        .flat_map(|line| line.split('\r'))
        .enumerate();
    lines
        .map(move |(index, line)| Cursor::new(path, index + 1, line, nesting))
        .filter(|line| !line.is_at_end())
}

/// What follows `==`. More `=` may stand on both sides.
fn label_line<'a>(cursor: &mut Cursor<'a>) -> Parsed<&'a str> {
    cursor.take_while(|letter| letter == '=');
    let label = cursor.label()?;
    cursor.take_while(|letter| letter == '=');
    cursor.expect_end()?;
    Ok(label)
}

struct Parser<'a> {
    path: &'a str,
    errors: &'a mut Warnings,
    declared: Declared,
    file: File,
    open: Open,
}

/// The section that is being read.
#[derive(Default)]
struct Open {
    label: String,
    section: Section,
    blocks: Vec<Block>,
}

/// An `@if` whose `@end` is still to come.
struct Block {
    branches: Vec<usize>,
    has_else: bool,
}

impl Parser<'_> {
    fn line(&mut self, start: Cursor<'_>) -> Parsed<()> {
        let mut cursor = start;
        if cursor.eat("==") {
            return self.start_section(label_line(&mut cursor)?, start);
        }
        if !cursor.eat("@") {
            let op = cursor.dialogue()?;
            self.push(op, start);
            return cursor.expect_end();
        }
        match cursor.name("a command")?.to_lowercase().as_str() {
            "script" if !cursor.eat(VERSION) => {
                return Err(cursor.expected(&format!("the format's version, {VERSION}")));
            }
            "script" => {}
            "command" => self.declare(&mut cursor)?,
            "if" => self.start_block(&mut cursor, start)?,
            "elif" => self.add_branch(Some(&mut cursor), start)?,
            "else" => self.add_branch(cursor.eat("if").then_some(&mut cursor), start)?,
            "end" => self.end_block(start)?,
            name => {
                let op = cursor.command(name, start, &self.declared)?;
                self.push(op, start);
            }
        }
        cursor.expect_end()
    }

    fn push(&mut self, op: Op, start: Cursor<'_>) {
        if !matches!(op, Op::Offer(_)) {
            self.drop_bare_prompt();
        }
        let line = Line {
            number: start.number,
            column: start.column(),
            op,
        };
        self.open.section.push(line, start.rest);
    }

    /// Adds a branch. [`link`](Self::link) gives it its targets when its block ends.
    fn push_branch(&mut self, condition: Expression, start: Cursor<'_>) {
        let op = Op::Branch {
            condition,
            otherwise: 0,
            end: None,
        };
        self.push(op, start);
    }

    /// Reports a prompt that has no options, and makes it dialogue so that the rest can be checked.
    fn drop_bare_prompt(&mut self) {
        if let Some(line) = self.open.section.lines.last_mut()
            && let Op::Prompt(speech) = &line.op
        {
            let message = "expected options (`* text`) under this prompt; start the line with `:` if it is dialogue";
            self.errors
                .add(|| Diagnostic::new(self.path, message).at_line(line.number, line.column));
            line.op = Op::Say(speech.clone());
        }
    }

    fn declare(&mut self, cursor: &mut Cursor<'_>) -> Parsed<()> {
        loop {
            let start = *cursor;
            let name = cursor.name("the name of a command")?;
            if COMMANDS.contains(&name.to_lowercase().as_str()) {
                return Err(start.error(format!("`{name}` is a built-in command")));
            }
            self.declared.insert(name.to_lowercase(), name.into());
            cursor.eat(",");
            if cursor.is_at_end() {
                return Ok(());
            }
        }
    }

    fn start_block(&mut self, cursor: &mut Cursor<'_>, start: Cursor<'_>) -> Parsed<()> {
        let condition = cursor.expression();
        if condition.is_ok() && cursor.eat("->") {
            self.push(Op::Jump(Some(condition?), cursor.target()?), start);
            return Ok(());
        }
        // A faulty line still opens its block, so that its `@end` is not a second error.
        if cursor.is_at_end() || !cursor.rest.contains("->") {
            self.open.blocks.push(Block {
                branches: alloc::vec![self.open.section.lines.len()],
                has_else: false,
            });
            let stand_in = Expression::Variable(String::new());
            self.push_branch(condition.clone().unwrap_or(stand_in), start);
        }
        condition.map(drop)
    }

    fn add_branch(&mut self, condition: Option<&mut Cursor<'_>>, start: Cursor<'_>) -> Parsed<()> {
        let block = self
            .open
            .blocks
            .last_mut()
            .ok_or_else(|| start.error("this branch has no `@if` above it"))?;
        if block.has_else {
            return Err(start.error("expected `@end`: no branch can follow `@else`"));
        }
        block.has_else = condition.is_none();
        let condition = match condition {
            Some(cursor) => cursor.expression()?,
            None => Expression::Literal(true.into()),
        };
        block.branches.push(self.open.section.lines.len());
        self.push_branch(condition, start);
        Ok(())
    }

    fn end_block(&mut self, start: Cursor<'_>) -> Parsed<()> {
        let unopened = || start.error("this `@end` has no `@if` above it; `@stop` ends a script");
        let block = self.open.blocks.pop().ok_or_else(unopened)?;
        self.link(&block);
        self.push(Op::EndIf, start);
        Ok(())
    }

    /// Points a block's branches at each other, and at the line that comes next.
    fn link(&mut self, Block { branches, .. }: &Block) {
        let lines = &mut self.open.section.lines;
        let block_end = lines.len();
        for (order, &index) in branches.iter().enumerate() {
            if let Op::Branch { otherwise, end, .. } = &mut lines[index].op {
                *otherwise = branches.get(order + 1).copied().unwrap_or(block_end);
                *end = (order > 0).then_some(block_end);
            }
        }
    }

    fn start_section(&mut self, label: &str, start: Cursor<'_>) -> Parsed<()> {
        if self.open.label == TOP && self.open.section.lines.is_empty() {
            self.file.first_label = label.into();
        }
        self.close_section();
        self.open.label = label.into();
        if self.file.sections.contains_key(label) {
            return Err(start.error(format!("the label `{label}` is already used in this file")));
        }
        Ok(())
    }

    fn close_section(&mut self) {
        self.drop_bare_prompt();
        for block in mem::take(&mut self.open.blocks) {
            self.link(&block);
            let line = &self.open.section.lines[block.branches[0]];
            self.errors.add(|| {
                Diagnostic::new(self.path, "this `@if` has no `@end`")
                    .at_line(line.number, line.column)
            });
        }
        let Open { label, section, .. } = mem::take(&mut self.open);
        self.file.sections.entry(label).or_insert(section);
    }
}
