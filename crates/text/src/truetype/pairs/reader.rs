//! Sums up the rules in a font's GSUB and GPOS tables.

use super::rules::{Followers, Rules};
use alloc::collections::BTreeSet;
use read_fonts::tables::gpos::PositionSubtables;
use read_fonts::tables::gsub::{LigatureSubst, ReverseChainSingleSubst, SubstitutionSubtables};
use read_fonts::tables::layout::{
    ChainedSequenceContext, ClassDef, CoverageTable, FeatureList, LookupFlag, SequenceContext,
};
use read_fonts::types::{BigEndian, GlyphId16};
use read_fonts::{FontRef, ReadError, TableProvider};

/// The features that are on without being asked for, in alphabets that do not join their letters.
const DEFAULT_FEATURES: [&[u8; 4]; 15] = [
    b"abvm", b"blwm", b"calt", b"ccmp", b"clig", b"curs", b"dist", b"kern", b"liga", b"locl",
    b"mark", b"mkmk", b"rclt", b"rlig", b"rvrn",
];
/// Tables can share their parts, so a small file may hold endless rules. A font that has more
/// rules, and glyphs in them, than this is left to the shaper.
const MOST_ITEMS: usize = 1 << 18;

/// Gives `None` for a font that is left to the shaper.
pub(super) fn read(tables: &FontRef<'_>) -> Option<Rules> {
    let mut reader = Reader::default();
    reader.read_substitutions(tables).ok()?;
    reader.read_positions(tables).ok()?;
    reader.rules.firsts.sort_unstable();
    Some(reader.rules)
}

/// The font is broken or too large, or it has a kind of rule that is not known here.
struct Unknown;

impl From<ReadError> for Unknown {
    fn from(_: ReadError) -> Self {
        Self
    }
}

type Outcome<T = ()> = Result<T, Unknown>;

/// How a subtable picks one of its sets of rules for a first glyph that it covers.
enum Pick<'a> {
    /// There is only one.
    Only,
    /// By the glyph's place in the coverage.
    ByPlace,
    ByClass(ClassDef<'a>),
}

type Firsts<'a> = (CoverageTable<'a>, Pick<'a>);

#[derive(Default)]
struct Reader {
    rules: Rules,
    items: usize,
    /// Whether the present lookup is applied by itself. Another matters only for how far it looks,
    /// since a rule may call it.
    is_active: bool,
    /// Those of the present set of rules.
    followers: Followers,
}

impl Reader {
    fn read_substitutions(&mut self, tables: &FontRef<'_>) -> Outcome {
        let table = match tables.gsub() {
            Err(ReadError::TableIsMissing(_)) => return Ok(()),
            table => table?,
        };
        let active = self.default_lookups(&table.feature_list()?)?;
        // A variable font may exchange the lookups of a feature for any others.
        let is_variable = table.feature_variations().is_some();
        for (index, lookup) in table.lookup_list()?.lookups().iter().enumerate() {
            let lookup = lookup?;
            self.begin_lookup(is_variable || active.contains(&index), lookup.lookup_flag())?;
            match lookup.subtables()? {
                SubstitutionSubtables::Ligature(all) => self.each(all.iter(), Self::ligatures)?,
                SubstitutionSubtables::Contextual(all) => self.each(all.iter(), Self::contexts)?,
                SubstitutionSubtables::ChainContextual(all) => {
                    self.each(all.iter(), Self::chains)?;
                }
                SubstitutionSubtables::Reverse(all) => self.each(all.iter(), Self::reversed)?,
                // The others look at one glyph.
                _ => {}
            }
        }
        Ok(())
    }

    fn read_positions(&mut self, tables: &FontRef<'_>) -> Outcome {
        let table = match tables.gpos() {
            Err(ReadError::TableIsMissing(_)) => return Ok(()),
            table => table?,
        };
        let active = self.default_lookups(&table.feature_list()?)?;
        let is_variable = table.feature_variations().is_some();
        for (index, lookup) in table.lookup_list()?.lookups().iter().enumerate() {
            let lookup = lookup?;
            self.begin_lookup(is_variable || active.contains(&index), lookup.lookup_flag())?;
            match lookup.subtables()? {
                PositionSubtables::Contextual(all) => self.each(all.iter(), Self::contexts)?,
                PositionSubtables::ChainContextual(all) => self.each(all.iter(), Self::chains)?,
                // The others look at one glyph, or at a pair.
                _ => {}
            }
        }
        Ok(())
    }

    /// The lookups of the default features, in any script.
    fn default_lookups(&mut self, features: &FeatureList<'_>) -> Outcome<BTreeSet<usize>> {
        let mut lookups = BTreeSet::new();
        for record in features.feature_records() {
            if DEFAULT_FEATURES.contains(&&record.feature_tag().to_be_bytes()) {
                let feature = record.feature(features.offset_data())?;
                for index in feature.lookup_list_indices() {
                    self.count_item()?;
                    lookups.insert(index.get().into());
                }
            }
        }
        Ok(lookups)
    }

    fn begin_lookup(&mut self, is_active: bool, flags: LookupFlag) -> Outcome {
        self.is_active = is_active;
        // A rule that passes over letters can reach any distance.
        if is_active && flags.contains(LookupFlag::IGNORE_BASE_GLYPHS) {
            return Err(Unknown);
        }
        Ok(())
    }

    /// Reads subtables with a function that notes their sets of rules.
    fn each<'a, T>(
        &mut self,
        subtables: impl Iterator<Item = Result<T, ReadError>>,
        read: fn(&mut Self, T) -> Outcome<Firsts<'a>>,
    ) -> Outcome {
        for subtable in subtables {
            self.count_item()?;
            let first_set = self.rules.sets.len();
            let firsts = read(self, subtable?)?;
            if self.is_active {
                self.note_firsts(firsts, first_set)?;
            }
        }
        Ok(())
    }

    fn ligatures<'a>(&mut self, table: LigatureSubst<'a>) -> Outcome<Firsts<'a>> {
        let LigatureSubst::Format1(table) = table else {
            return Err(Unknown);
        };
        for set in table.ligature_sets().iter() {
            for ligature in set?.ligatures().iter() {
                self.note_glyph_rule(0, ligature?.component_glyph_ids(), &[])?;
            }
            self.end_set()?;
        }
        Ok((table.coverage()?, Pick::ByPlace))
    }

    fn contexts<'a>(&mut self, table: SequenceContext<'a>) -> Outcome<Firsts<'a>> {
        match table {
            SequenceContext::Format1(table) => {
                for set in table.seq_rule_sets().iter() {
                    for rule in set.transpose()?.unwrap_or_default().seq_rules().iter() {
                        self.note_glyph_rule(0, rule?.input_sequence(), &[])?;
                    }
                    self.end_set()?;
                }
                Ok((table.coverage()?, Pick::ByPlace))
            }
            SequenceContext::Format2(table) => {
                for set in table.class_seq_rule_sets().iter() {
                    let set = set.transpose()?.unwrap_or_default();
                    let mut seconds = BTreeSet::new();
                    for rule in set.class_seq_rules().iter() {
                        let input = rule?.input_sequence();
                        self.note_rule(0, input.len())?;
                        seconds.extend(input.first().map(BigEndian::get));
                    }
                    self.note_second_classes(&seconds, table.class_def())?;
                    self.end_set()?;
                }
                Ok((table.coverage()?, Pick::ByClass(table.class_def()?)))
            }
            SequenceContext::Format3(table) => {
                let input = table.coverages();
                let first = input.get(0)?;
                self.note_rule(0, input.len() - 1)?;
                self.note_second_coverage(input.iter().nth(1))?;
                self.end_set()?;
                Ok((first, Pick::Only))
            }
            _ => Err(Unknown),
        }
    }

    fn chains<'a>(&mut self, table: ChainedSequenceContext<'a>) -> Outcome<Firsts<'a>> {
        match table {
            ChainedSequenceContext::Format1(table) => {
                for set in table.chained_seq_rule_sets().iter() {
                    let set = set.transpose()?.unwrap_or_default();
                    for rule in set.chained_seq_rules().iter() {
                        let rule = rule?;
                        let behind = rule.backtrack_sequence().len();
                        let lookahead = rule.lookahead_sequence();
                        self.note_glyph_rule(behind, rule.input_sequence(), lookahead)?;
                    }
                    self.end_set()?;
                }
                Ok((table.coverage()?, Pick::ByPlace))
            }
            ChainedSequenceContext::Format2(table) => {
                for set in table.chained_class_seq_rule_sets().iter() {
                    let set = set.transpose()?.unwrap_or_default();
                    // The input and what lies ahead of it have classes of their own.
                    let mut inputs = BTreeSet::new();
                    let mut lookaheads = BTreeSet::new();
                    for rule in set.chained_class_seq_rules().iter() {
                        let rule = rule?;
                        let input = rule.input_sequence();
                        let lookahead = rule.lookahead_sequence();
                        let behind = rule.backtrack_sequence().len();
                        self.note_rule(behind, input.len() + lookahead.len())?;
                        inputs.extend(input.first().map(BigEndian::get));
                        if input.is_empty() {
                            lookaheads.extend(lookahead.first().map(BigEndian::get));
                        }
                    }
                    self.note_second_classes(&inputs, table.input_class_def())?;
                    self.note_second_classes(&lookaheads, table.lookahead_class_def())?;
                    self.end_set()?;
                }
                Ok((table.coverage()?, Pick::ByClass(table.input_class_def()?)))
            }
            ChainedSequenceContext::Format3(table) => {
                let input = table.input_coverages();
                let lookahead = table.lookahead_coverages();
                let first = input.get(0)?;
                let behind = table.backtrack_coverages().len();
                self.note_rule(behind, input.len() - 1 + lookahead.len())?;
                self.note_second_coverage(input.iter().chain(lookahead.iter()).nth(1))?;
                self.end_set()?;
                Ok((first, Pick::Only))
            }
            _ => Err(Unknown),
        }
    }

    fn reversed<'a>(&mut self, table: ReverseChainSingleSubst<'a>) -> Outcome<Firsts<'a>> {
        let ReverseChainSingleSubst::Format1(table) = table else {
            return Err(Unknown);
        };
        let lookahead = table.lookahead_coverages();
        self.note_rule(table.backtrack_coverages().len(), lookahead.len())?;
        self.note_second_coverage(lookahead.iter().next())?;
        self.end_set()?;
        Ok((table.coverage()?, Pick::Only))
    }

    /// Notes a rule that looks at so many glyphs before and after its first.
    fn note_rule(&mut self, behind: usize, ahead: usize) -> Outcome {
        self.rules.behind = self.rules.behind.max(behind);
        self.rules.ahead = self.rules.ahead.max(ahead);
        self.followers.takes_any |= ahead == 0;
        self.count_item()
    }

    /// Notes a rule that lists its glyphs. The `input` leaves out the first.
    fn note_glyph_rule(
        &mut self,
        behind: usize,
        input: &[BigEndian<GlyphId16>],
        lookahead: &[BigEndian<GlyphId16>],
    ) -> Outcome {
        if let Some(second) = input.first().or(lookahead.first()) {
            self.followers.glyphs.push(second.get().to_u16());
        }
        self.note_rule(behind, input.len() + lookahead.len())
    }

    fn note_second_classes(
        &mut self,
        classes: &BTreeSet<u16>,
        definition: Result<ClassDef<'_>, ReadError>,
    ) -> Outcome {
        if classes.is_empty() || !self.is_active {
            return Ok(());
        }
        // Class 0 has every glyph that is not listed.
        self.followers.takes_any |= classes.contains(&0);
        for (glyph, class) in definition?.iter() {
            self.count_item()?;
            if classes.contains(&(class as u16)) {
                self.followers.glyphs.push(glyph.to_u32() as u16);
            }
        }
        Ok(())
    }

    fn note_second_coverage(
        &mut self,
        coverage: Option<Result<CoverageTable<'_>, ReadError>>,
    ) -> Outcome {
        let Some(coverage) = coverage.filter(|_| self.is_active) else {
            return Ok(());
        };
        for glyph in coverage?.iter() {
            self.count_item()?;
            self.followers.glyphs.push(glyph.to_u32() as u16);
        }
        Ok(())
    }

    fn end_set(&mut self) -> Outcome {
        let mut followers = core::mem::take(&mut self.followers);
        if self.is_active {
            followers.glyphs.sort_unstable();
            self.rules.sets.push(followers);
        }
        self.count_item()
    }

    /// Ties the glyphs that a subtable covers to its sets, which are those from `first_set` on.
    fn note_firsts(&mut self, (coverage, pick): Firsts<'_>, first_set: usize) -> Outcome {
        for glyph in coverage.iter() {
            self.count_item()?;
            let number = match &pick {
                Pick::Only => 0,
                Pick::ByPlace => coverage.get(glyph).ok_or(Unknown)?,
                Pick::ByClass(classes) => classes.get(glyph),
            };
            let set = first_set + number as usize;
            if set < self.rules.sets.len() {
                self.rules.firsts.push((glyph.to_u32() as u16, set as u32));
            }
        }
        Ok(())
    }

    fn count_item(&mut self) -> Outcome {
        self.items += 1;
        if self.items > MOST_ITEMS {
            return Err(Unknown);
        }
        Ok(())
    }
}
