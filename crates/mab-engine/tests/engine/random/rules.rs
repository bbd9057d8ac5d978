use fastrand::Rng;
use mab_model::{Axis, ConditionUse, Square, Variant, Wing};

use super::{one_in, pick};
use crate::support::conditions;

/// Each condition and modifier at least once.
pub const CONDITIONS: &[&str] = &[
    "Pandemic",
    "Pandemic OrthodoxChecks",
    "Pandemic WithoutDistancing",
    "Pandemic Inverted",
    "Pandemic Symmetric",
    "Pandemic, NonRoyalKings",
    "Pandemic RexInclusive, SiameseKings",
    "Pandemic RexInclusive, RexMultiplex",
    "Pandemic RexInclusive, RoyalDynasty",
    "NonRoyalKings",
    "SiameseKings",
    "RexMultiplex",
    "RoyalDynasty",
    "NoChecks",
    "BareKing",
    "KingRace",
];

/// Chess on another board, with castling wherever there is room for it.
pub fn resized(files: usize, ranks: usize, levels: usize) -> Variant {
    let mut variant = Variant::chess();
    variant.geometry = variant.geometry.resized(files, ranks, levels).unwrap();
    variant.has_game_array = false;
    variant.castling = variant.castling.filter(|_| files >= 5);
    if let Some(rule) = &mut variant.castling {
        let last = files as u8 - 1;
        (rule.king_from, rule.level) = (files as u8 / 2, levels as u8 / 2);
        rule.short = Wing { partner_from: last, king_to: last - 1, partner_to: last - 2 };
    }
    variant
}

pub fn shuffle_castling(variant: &mut Variant) {
    variant.castling.iter_mut().for_each(|rule| rule.shuffled = true);
}

/// Adds wraps, holes and the switches that go with them.
pub fn bend_board(rng: &mut Rng, variant: &mut Variant) {
    let board = &mut variant.geometry;
    for axis in [Axis::Files, Axis::Ranks, Axis::Levels] {
        if rng.bool() && (axis != Axis::Levels || board.levels() > 1) {
            board.wrap(axis);
        }
    }
    board.peace_bump = board.wraps(Axis::Ranks) && !one_in(rng, 3);
    board.null_moves = one_in(rng, 3);
    if one_in(rng, 3) {
        (0..=board.cells() / 20).for_each(|_| board.add_hole(Square::new(rng.usize(..board.cells()))));
    }
    if let Some(rule) = &mut variant.castling {
        rule.across_edge = board.wraps(Axis::Files) && rng.bool();
        rule.shuffled = !rule.across_edge && one_in(rng, 4);
    }
}

/// Adds any combination that has a meaning.
pub fn add_conditions(rng: &mut Rng, variant: &mut Variant) {
    let kings =
        pick(rng, &["", "", "NonRoyalKings", "SiameseKings", "RexMultiplex", "RoyalDynasty", "RoyalDynasty"]);
    variant.conditions = conditions(kings);
    if !one_in(rng, 4) {
        let all = ["OrthodoxChecks", "WithoutDistancing", "Inverted", "Symmetric"];
        let mut modifiers: Vec<_> = all.into_iter().filter(|_| one_in(rng, 4)).collect();
        modifiers.extend((!kings.is_empty() && rng.bool()).then_some("RexInclusive"));
        variant.conditions.push(ConditionUse { modifiers, ..ConditionUse::new("Pandemic") });
    }
    for name in ["NoChecks", "BareKing", "KingRace"] {
        if kings != "NonRoyalKings" && one_in(rng, 10) {
            variant.conditions.extend(conditions(name));
        }
    }
    rng.shuffle(&mut variant.conditions);
}
