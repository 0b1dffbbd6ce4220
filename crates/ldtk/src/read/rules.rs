//! The rules of an auto-layer.

use super::{json::Json, tileset::tile_ids};
use crate::Result;
use crate::auto::{Checker, Noise, Rule};
use crate::definitions::RuleGroup;
use alloc::{vec, vec::Vec};
use kelapa_core::IVec2;
use kelapa_source::Warnings;

/// The editor's patterns have a side of 9 at most.
const LARGEST_PATTERN: u32 = 15;

/// Reads a group, and appends its rules to those of its layer.
pub(super) fn group(
    json: &mut Json<'_>,
    rules: &mut Vec<Rule>,
    warnings: &mut Warnings,
) -> Result<RuleGroup> {
    let first = rules.len();
    let mut group = RuleGroup {
        is_active: true,
        ..RuleGroup::default()
    };
    let limit = usize::from(json.limits.rules);
    let mut add_rule = |json: &mut Json<'_>| {
        if rules.len() == limit {
            return Err(json.past_limit("layer", limit, "rules"));
        }
        rules.push(rule(json, warnings)?);
        Ok(())
    };
    json.object(|json, key| {
        match key {
            "uid" => group.uid = json.int()?,
            "active" => group.is_active = json.flag()?,
            "isOptional" => group.is_optional = json.flag()?,
            "requiredBiomeValues" => group.biomes = json.list(Json::string)?,
            "biomeRequirementMode" => group.needs_all_biomes = json.int()? == 1,
            "rules" => json.each(&mut add_rule)?,
            _ => json.pass_over()?,
        }
        Ok(())
    })?;
    group.rules = first..rules.len();
    Ok(group)
}

fn rule(json: &mut Json<'_>, warnings: &mut Warnings) -> Result<Rule> {
    let start = *json;
    let mut rule = Rule::default();
    let mut side = 0;
    let mut old_ids = None;
    let mut has_noise = false;
    let mut noise = Noise::default();
    json.object(|json, key| {
        match key {
            "uid" => rule.uid = json.int()?,
            "active" => rule.is_active = json.flag()?,
            "size" => side = json.count()?,
            "pattern" => rule.pattern = json.list(Json::int)?,
            "outOfBoundsValue" => rule.outside = Some(json.int()?.max(0).cast_unsigned()),
            "tileRectsIds" => rule.choices = json.list(tile_ids)?,
            "tileIds" => old_ids = Some(tile_ids(json)?),
            "tileMode" => rule.is_stamp = json.text()? == "Stamp",
            "pivotX" => rule.pivot.x = json.float()?,
            "pivotY" => rule.pivot.y = json.float()?,
            "alpha" => rule.alpha = json.float()?,
            "chance" => rule.chance = json.number()?,
            "breakOnMatch" => rule.stops_others = json.flag()?,
            "flipX" => rule.flips |= u8::from(json.flag()?),
            "flipY" => rule.flips |= u8::from(json.flag()?) << 1,
            "xModulo" => rule.period.x = json.int()?,
            "yModulo" => rule.period.y = json.int()?,
            "xOffset" => rule.phase.x = json.int()?,
            "yOffset" => rule.phase.y = json.int()?,
            "checker" => rule.checker = checker(&json.text()?),
            "tileXOffset" => rule.offset.x = json.int()?,
            "tileYOffset" => rule.offset.y = json.int()?,
            "tileRandomXMin" => rule.least_jitter.x = json.int()?,
            "tileRandomXMax" => rule.most_jitter.x = json.int()?,
            "tileRandomYMin" => rule.least_jitter.y = json.int()?,
            "tileRandomYMax" => rule.most_jitter.y = json.int()?,
            "perlinActive" => has_noise = json.flag()?,
            "perlinSeed" => noise.seed = json.int()?,
            "perlinScale" => noise.scale = json.float()?,
            "perlinOctaves" => noise.octaves = json.count()?,
            _ => json.pass_over()?,
        }
        Ok(())
    })?;
    // Before LDtk 1.5, a rule had one stamp, or single tiles to choose from.
    match old_ids {
        Some(ids) if ids.is_empty() => {}
        Some(ids) if rule.is_stamp => rule.choices = vec![ids],
        Some(ids) => rule.choices = ids.into_iter().map(|id| vec![id]).collect(),
        None => {}
    }
    rule.noise = has_noise.then_some(noise);
    rule.period = rule.period.max(IVec2::ONE);

    let is_square = side <= LARGEST_PATTERN && rule.pattern.len() == (side * side) as usize;
    if is_square && side % 2 == 1 {
        rule.radius = (side / 2) as i32;
    } else {
        rule.is_active = false;
        let message = format_args!(
            "the rule will not be run: its pattern is not a square with an odd side up to {LARGEST_PATTERN}"
        );
        warnings.add(|| start.fault(message));
    }
    Ok(rule)
}

fn checker(name: &str) -> Checker {
    match name {
        "Horizontal" => Checker::Horizontal,
        "Vertical" => Checker::Vertical,
        _ => Checker::None,
    }
}
