use fastrand::Rng;
use mab_board::{Leg, Route, Step};
use mab_model::{DoubleStep, Kind, Piece, Variant};
use mab_notation::betza;

use super::{one_in, pick};

const ZIGZAG: &str = "zigzag";
const LEAPS: &[&str] = &["W", "F", "D", "A", "N", "C", "Z", "H", "K"];
const RIDES: &[&str] = &["R", "B", "Q", "NN", "DD", "AA", "CC", "R2", "B3", "R4", "Q2", "N2"];
const LAME: &[&str] = &["nN", "nD", "nA", "nH"];
const HOPS: &[&str] = &["gQ", "gR", "gB", "pR", "pB", "pQ", "gNN", "pNN", "mRcpR", "pAA"];
const BENT: &[&str] = &["t[FR]", "t[WB]", "ct[FR]", ZIGZAG];
const LIMITS: &[&str] = &["m", "c", "f", "b", "fm", "fc", "bc"];
const PAWNS: &[&str] =
    &["mfFcfW", "fW", "fWfF", "mfWcfFsW", "mfWcfFcbF", "mfWcfB", "mfWcffN", "mfWmfFcfF", "mfWcF"];
const KINGS: &[&str] = &["W", "F", "N", "KN", "Q", "R2F", "mKcN", "KgQ", "NN", "t[FR] W"];

/// Changes the army: new pieces, and at times other pawns, kings and rooks.
pub fn add_fairies(rng: &mut Rng, variant: &mut Variant) {
    for letter in ['A', 'C', 'D'].into_iter().take(rng.usize(1..=3)) {
        let mut piece = Piece { letter, name: format!("fairy {letter}"), ..variant.pieces[1].clone() };
        set_walk(&mut piece, &fairy(rng));
        if rng.bool() {
            variant.pawns.promotions.push(Kind(variant.pieces.len() as u8));
        }
        variant.pieces.push(piece);
    }
    if one_in(rng, 3) {
        set_walk(&mut variant.pieces[0], pick(rng, PAWNS));
    }
    if one_in(rng, 4) {
        set_walk(&mut variant.pieces[3], &fairy(rng));
    }
    if one_in(rng, 4) {
        set_walk(&mut variant.pieces[5], pick(rng, KINGS));
        // Such a king's own move could share its name with that castling.
        variant.castling.iter_mut().for_each(|rule| rule.across_edge = false);
    } else if one_in(rng, 8) {
        variant.pieces[5] = Piece { letter: 'K', royal: true, ..variant.pieces[0].clone() };
        variant.castling = None;
        variant.pawns.promotions.clear();
    }
    if one_in(rng, 3) {
        let pawns = &mut variant.pawns;
        pawns.moves_from_baseline = rng.bool();
        pawns.double_step = pick(rng, &[DoubleStep::Never, DoubleStep::Midline, DoubleStep::FromRank(2)]);
        pawns.promotion_ranks = if variant.geometry.ranks() > 5 { rng.u8(1..=2) } else { 1 };
        pawns.promotions.truncate(rng.usize(..8));
    }
}

fn fairy(rng: &mut Rng) -> String {
    let part = |rng: &mut Rng| match rng.u8(..6) {
        0 => format!("{}{}", pick(rng, LIMITS), pick(rng, &["W", "F", "R", "B", "D"])),
        family => pick(rng, [LEAPS, RIDES, LAME, HOPS, BENT][usize::from(family) - 1]).into(),
    };
    (0..rng.u8(1..=2)).map(|_| part(rng)).collect::<Vec<_>>().join(" ")
}

/// `text` has spaces between its parts.
fn set_walk(piece: &mut Piece, text: &str) {
    let routes = |part| match part {
        ZIGZAG => Step::flat(1, 1).symmetries().into_iter().map(zigzag).collect(),
        _ => betza::parse(part).unwrap_or_else(|fault| panic!("{part}: {fault}")).routes,
    };
    piece.walk.routes = text.split(' ').flat_map(routes).collect();
    piece.betza = text.into();
}

/// A route that turns at every step, and so can cross itself on a wrapped board.
fn zigzag(step: Step) -> Route {
    let cycle = [step, Step::flat(-step.file, step.rank)].map(|step| Leg { step, stops: true });
    Route { cycle: cycle.into(), ..Route::ride(step) }
}
