//! Tables under every sort of board, piece and condition.

use fastrand::Rng;
use mab_model::{Axis, DoubleStep, Variant, Verdict};
use mab_notation::betza;

use crate::checks::check;
use crate::random::{self, one_in, pick};
use crate::study::{Study, small};
use crate::support::{Tally, conditions, seeded};

const KING_RULES: [&str; 4] = ["NonRoyalKings", "SiameseKings", "RexMultiplex", "RoyalDynasty"];

/// A king each, mostly, and `extra` more units.
fn any_material(rng: &mut Rng, variant: &Variant, extra: usize) -> String {
    let several = variant.conditions.iter().any(|used| KING_RULES.contains(&used.name));
    let mut letters: Vec<_> = variant.pieces.iter().map(|piece| piece.letter).collect();
    letters.retain(|&letter| several || letter != 'K');
    letters.extend(['P', 'Q']);
    letters.extend(variant.pieces[6..].iter().map(|piece| piece.letter).collect::<Vec<_>>().repeat(2));
    let mut sides = [(); 2].map(|()| String::from(if one_in(rng, 8) { pick(rng, &letters) } else { 'K' }));
    (0..extra).for_each(|_| sides[rng.usize(..2)].push(pick(rng, &letters)));
    sides.join("v")
}

/// Random fairies, short of a royal pawn, which tables refuse.
fn add_fairies(rng: &mut Rng, variant: &mut Variant) {
    let king = variant.pieces[5].clone();
    random::add_fairies(rng, variant);
    if variant.pieces[5].pawn {
        variant.pieces[5] = king;
    }
    rng.shuffle(&mut variant.pawns.promotions);
    variant.pawns.promotions.truncate(1);
}

fn set_pawn(variant: &mut Variant, text: &str) {
    (variant.pieces[0].walk, variant.pieces[0].betza) = (betza::parse(text).unwrap(), text.into());
}

fn check_one(variant: &Variant, material: &str, tally: &mut Tally) {
    check(&Study::new(variant, material), &mut Rng::with_seed(0), tally);
}

#[test]
fn random_boards_pieces_and_conditions() {
    let tally = seeded(48, |rng, tally| {
        let boards = [
            (4, 4, 1, 1),
            (4, 4, 1, 1),
            (3, 5, 1, 1),
            (3, 4, 1, 2),
            (4, 4, 1, 2),
            (5, 5, 1, 1),
            (6, 6, 1, 1),
            (4, 6, 1, 1),
            (3, 3, 3, 1),
        ];
        let (files, ranks, levels, extra) = pick(rng, &boards);
        let mut variant = small(files, ranks, levels);
        if !one_in(rng, 3) {
            random::bend_board(rng, &mut variant);
        }
        if !one_in(rng, 4) {
            add_fairies(rng, &mut variant);
        }
        if rng.bool() {
            random::add_conditions(rng, &mut variant);
        }
        if one_in(rng, 5) {
            variant.ending.stalemate = pick(rng, &[Verdict::Win, Verdict::Loss]);
        }
        check(&Study::new(&variant, &any_material(rng, &variant, extra)), rng, tally);
    });
    tally.inspect(|tally| {
        tally.expect(10, &["census", "mate", "stalemate", "effect", "null move", "solved in two or more"])
    });
}

#[test]
fn every_condition() {
    let mut tally = Tally::default();
    let combined = ["NoChecks, KingRace", "Pandemic Symmetric RexInclusive, RoyalDynasty"];
    for text in random::CONDITIONS.iter().chain(&combined) {
        let mut variant = small(3, 4, 1);
        variant.conditions = conditions(text);
        check_one(&variant, "KPvK", &mut tally);
        check_one(&variant, if KING_RULES.contains(text) { "KRvKK" } else { "KRvKN" }, &mut tally);
    }
    tally.expect(
        5,
        &["census", "mate", "stalemate", "bare king", "race", "effect", "promotion", "solved in two or more"],
    );
}

#[test]
fn stalemate_as_a_win_or_a_loss() {
    for verdict in [Verdict::Win, Verdict::Loss] {
        let (mut variant, mut tally) = (small(3, 4, 1), Tally::default());
        variant.ending.stalemate = verdict;
        ["KQvK", "KPvK", "KPvKP"].iter().for_each(|material| check_one(&variant, material, &mut tally));
        tally.expect(1, &["census", "decided without check"]);
    }
}

#[test]
fn pawns_on_both_sides() {
    let cases = [
        ("mfWcfF", "", "KPvKP", DoubleStep::Midline),
        ("mfFcfW", "", "KPvKP", DoubleStep::FromRank(2)),
        ("mfWcfF", "NonRoyalKings", "PPvP", DoubleStep::FromRank(2)),
        ("mfWcfFsW", "BareKing", "KPvP", DoubleStep::Midline),
        ("mfWcfB", "Pandemic WithoutDistancing Symmetric", "PPvP", DoubleStep::FromRank(2)),
        ("mfWcfB", "Pandemic", "KPvP", DoubleStep::FromRank(2)),
    ];
    for (pawn, text, material, double_step) in cases {
        let (mut variant, mut tally) = (small(3, 6, 1), Tally::default());
        (variant.conditions, variant.pawns.double_step) = (conditions(text), double_step);
        set_pawn(&mut variant, pawn);
        check_one(&variant, material, &mut tally);
        tally.expect(1, &["en passant", "promotion"]);
    }
}

#[test]
fn a_double_step_that_can_go_either_way_round() {
    let (mut variant, mut tally) = (small(4, 6, 1), Tally::default());
    variant.geometry.wrap(Axis::Files);
    (variant.conditions, variant.pawns.double_step) = (conditions("NonRoyalKings"), DoubleStep::FromRank(2));
    set_pawn(&mut variant, "mfFcfW");
    check_one(&variant, "PvP", &mut tally);
    tally.expect(1, &["census", "en passant"]);
}
