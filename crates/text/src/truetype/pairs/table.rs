//! What the shaper has said about the letters and pairs of one font, in one script.

use super::rules::{Rules, may_be_skipped};
use crate::shaped::characters::is_blank;
use crate::shaped::{Cluster, Shaped};
use crate::truetype::run::Run;
use alloc::string::String;
use hashbrown::HashMap;
use kelapa_core::Vec2;
use swash::shape::ShapeContext;
use swash::text::{ClusterBreak, Codepoint};

/// A table learns no more than this. Prose in one language has two or three thousand.
pub(super) const MOST_PAIRS: usize = 7000;

/// A character that is shaped as its own glyph, in its usual place.
#[derive(Clone, Copy, PartialEq)]
pub(super) struct Letter {
    pub(super) glyph: u16,
    /// In ems, with any kerning against the next character.
    pub(super) advance: f32,
}

impl Letter {
    /// What a cluster is, if it is as simple as that.
    pub(super) fn of(cluster: &Cluster, shaped: &Shaped) -> Option<Self> {
        let [glyph] = &shaped.glyphs[cluster.glyphs.clone()] else {
            return None;
        };
        let is_simple = glyph.offset == Vec2::ZERO && !cluster.joins_next;
        is_simple.then_some(Self {
            glyph: glyph.id as u16,
            advance: cluster.advance,
        })
    }
}

pub(super) struct Table {
    pub(super) rules: Rules,
    /// Each character by itself.
    alone: HashMap<char, Option<Letter>>,
    /// Each character before another, by [`key`]. `None` means that it needs the shaper there.
    pub(super) pairs: HashMap<u64, Option<Letter>>,
    /// Room for what the shaper is asked, and for its answers.
    question: String,
    answer: Shaped,
}

/// One number hashes faster than two.
#[inline]
fn key(first: char, second: Option<char>) -> u64 {
    let second = second.map_or(u32::MAX, u32::from);
    u64::from(first) << 32 | u64::from(second)
}

impl Table {
    pub(super) fn new(rules: Rules) -> Self {
        Self {
            rules,
            alone: HashMap::new(),
            pairs: HashMap::new(),
            question: String::new(),
            answer: Shaped::default(),
        }
    }

    /// Starts afresh, if there is no room to learn more.
    pub(super) fn make_room(&mut self) {
        if self.pairs.len() >= MOST_PAIRS {
            self.alone.clear();
            self.pairs.clear();
        }
    }

    /// What `first` is when `second`, or the end of the text, follows it in a run like this one.
    /// Gives `None` if the pair does not settle that.
    #[inline]
    pub(super) fn letter(
        &mut self,
        first: char,
        second: Option<char>,
        run: &Run<'_>,
        context: &mut ShapeContext,
    ) -> Option<Letter> {
        match self.pairs.get(&key(first, second)) {
            Some(known) => *known,
            None => self.learn(first, second, run, context),
        }
    }

    #[cold]
    fn learn(
        &mut self,
        first: char,
        second: Option<char>,
        run: &Run<'_>,
        context: &mut ShapeContext,
    ) -> Option<Letter> {
        if self.pairs.len() >= MOST_PAIRS {
            return None;
        }
        let letter = match second {
            Some(second) => self.ask_about_pair([first, second], run, context),
            None => self
                .alone(first, run, context)
                .filter(|last| !self.rules.may_begin(last.glyph, None)),
        };
        self.pairs.insert(key(first, second), letter);
        letter
    }

    /// The first of two letters, if all that they do to each other is to change its advance.
    fn ask_about_pair(
        &mut self,
        pair: [char; 2],
        run: &Run<'_>,
        context: &mut ShapeContext,
    ) -> Option<Letter> {
        let first = self.alone(pair[0], run, context)?;
        let second = self.alone(pair[1], run, context)?;
        if self.rules.may_begin(first.glyph, Some(second.glyph)) {
            return None;
        }
        let [Some(kerned), Some(after)] = self.ask(pair, run, context)? else {
            return None;
        };
        (kerned.glyph == first.glyph && after == second).then_some(kerned)
    }

    fn alone(
        &mut self,
        character: char,
        run: &Run<'_>,
        context: &mut ShapeContext,
    ) -> Option<Letter> {
        if let Some(known) = self.alone.get(&character) {
            return *known;
        }
        let font = run.face.1;
        let glyph = font.glyph(character);
        let is_own_cluster = character.cluster_break() == ClusterBreak::XX && !is_blank(character);
        let mut letter = None;
        if is_own_cluster && glyph != 0 && !may_be_skipped(font, glyph) {
            let answer = self.ask([character], run, context);
            letter = answer.and_then(|[it]| it).filter(|it| it.glyph == glyph);
        }
        self.alone.insert(character, letter);
        letter
    }

    /// Shapes one or two characters, and gives the letter that each is, if they stay apart.
    fn ask<const N: usize>(
        &mut self,
        characters: [char; N],
        run: &Run<'_>,
        context: &mut ShapeContext,
    ) -> Option<[Option<Letter>; N]> {
        self.question.clear();
        self.question.extend(characters);
        self.answer.clear();
        let question = Run {
            text: &self.question,
            ..*run
        };
        question.shape(context, &mut self.answer);
        let clusters: &[Cluster; N] = self.answer.clusters.as_array()?;
        Some(clusters.each_ref().map(|it| Letter::of(it, &self.answer)))
    }
}
