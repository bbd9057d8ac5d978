//! `[pawns]`

use mab_model::{DoubleStep, Fault, Kind, Passing, PawnRule, Variant};

use super::pieces;
use super::table::{Table, Value};

const KEYS: [&str; 7] = [
    "double-step",
    "doubles-aslant",
    "en-passant",
    "moves-from-baseline",
    "moves-from-last-rank",
    "promotions",
    "promotion-ranks",
];

/// `variant` has its board and pieces.
pub(super) fn read(file: &Table, base: &Variant, variant: &Variant) -> Result<PawnRule, Fault> {
    let table = file.section("pawns", &KEYS)?;
    let promotion_ranks = table.read("promotion-ranks", |value| value.number(1..=15))?;
    let rule = PawnRule {
        moves_from_baseline: table.flag("moves-from-baseline", base.pawns.moves_from_baseline)?,
        double_step: table.read("double-step", read_double_step)?.unwrap_or(base.pawns.double_step),
        moves_from_last_rank: table.flag("moves-from-last-rank", base.pawns.moves_from_last_rank)?,
        doubles_aslant: table.flag("doubles-aslant", base.pawns.doubles_aslant)?,
        passing: table.read("en-passant", read_passing)?.unwrap_or(base.pawns.passing),
        promotions: match table.read("promotions", Value::list)? {
            Some(list) => read_promotions(list, variant)?,
            None => default_promotions(&table, base, variant)?,
        },
        promotion_ranks: promotion_ranks.unwrap_or(base.pawns.promotion_ranks),
        ..PawnRule::default()
    };
    check_ranks(&rule, &table, variant.geometry.ranks())?;
    Ok(rule)
}

fn read_double_step(value: Value) -> Result<DoubleStep, Fault> {
    if let Ok(&[first, last]) = value.list().as_deref() {
        let first = first.number(1..=16)?;
        return Ok(DoubleStep::Between(first, last.number(first..=16)?));
    }
    match (value.text(), value.flag(), value.number(1..=16)) {
        (Ok("midline"), ..) => Ok(DoubleStep::Midline),
        (_, Ok(false), _) => Ok(DoubleStep::Never),
        (.., Ok(rank)) => Ok(DoubleStep::FromRank(rank)),
        _ => {
            Err(value
                .expected("\"midline\", the number of a rank, the first and last as in [2, 3], or false"))
        }
    }
}

fn read_passing(value: Value) -> Result<Passing, Fault> {
    match (value.flag(), value.number(2..=15)) {
        (Ok(true), _) => Ok(Passing::Always),
        (Ok(false), _) => Ok(Passing::Never),
        (_, Ok(rank)) => Ok(Passing::OverRank(rank)),
        _ => Err(value.expected("true, false, or the number of the rank that is skipped")),
    }
}

fn read_promotions(list: Vec<Value>, variant: &Variant) -> Result<Vec<Kind>, Fault> {
    let mut promotions = Vec::new();
    for value in list {
        let kind = pieces::kind(value, variant)?;
        if variant.piece(kind).pawn {
            return Err(value.fault("a pawn cannot promote to a pawn").help("remove this letter"));
        }
        if promotions.contains(&kind) {
            return Err(value.fault("this promotion is listed twice").help("remove one"));
        }
        promotions.push(kind);
    }
    Ok(promotions)
}

/// The inherited promotions that are left, or else every officer.
fn default_promotions(table: &Table, base: &Variant, variant: &Variant) -> Result<Vec<Kind>, Fault> {
    let is_pawn = |kind| variant.piece(kind).pawn;
    if !base.pieces.iter().any(|piece| piece.pawn) {
        return Ok(variant.kinds().filter(|&kind| !is_pawn(kind) && !variant.piece(kind).royal).collect());
    }
    let heirs = base.pawns.promotions.iter().filter_map(|&kind| pieces::heir(kind, base, variant));
    let left: Vec<_> = heirs.filter(|&kind| !is_pawn(kind)).collect();
    if left.is_empty() && !base.pawns.promotions.is_empty() && variant.kinds().any(is_pawn) {
        return Err((table.fault("promotions", "every piece that pawns promoted to is dropped"))
            .help("list promotions under [pawns]; [] is none"));
    }
    Ok(left)
}

fn check_ranks(rule: &PawnRule, table: &Table, ranks: u8) -> Result<(), Fault> {
    if rule.promotion_ranks >= ranks {
        return Err((table.fault("promotion-ranks", "every rank would be a promotion rank"))
            .help(format!("set promotion-ranks under [pawns] to less than {ranks}")));
    }
    let lowest = if rule.moves_from_baseline { 1 } else { 2 };
    match rule.double_step {
        DoubleStep::FromRank(rank) | DoubleStep::Between(rank, _) if rank < lowest || rank + 2 > ranks => {
            Err((table.fault("double-step", format!("no pawn can advance two squares from rank {rank}")))
                .help("set double-step under [pawns] to another rank, or to false"))
        }
        _ => Ok(()),
    }
}
