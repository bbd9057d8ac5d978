//! Orders in which kinds follow one another. Each gives the successor of every kind, or the kind itself.

use crate::prelude::*;

const EINSTEIN: [&str; 5] = ["pawn", "knight", "bishop", "rook", "queen"];

/// Pawn, knight, bishop, rook, queen if `rises`, and otherwise the other way.
pub fn einstein(variant: &Variant, rises: bool) -> Vec<Kind> {
    let mut order = EINSTEIN;
    if !rises {
        order.reverse();
    }
    successors(variant, &order)
}

/// As [`successors`], for the pieces that have the places of those named in the army.
pub fn in_army(variant: &Variant, names: &[&str]) -> Vec<Kind> {
    let kind = |name| kind_named(variant, name).map(|role| variant.stand_in(role));
    let mut next: Vec<_> = variant.kinds().collect();
    for (from, to) in names.windows(2).filter_map(|pair| kind(pair[0]).zip(kind(pair[1]))) {
        next[from.index()] = to;
    }
    next
}

/// Round `kinds`, or if there are none, round knight, bishop, rook and queen. The last leads back
/// to the first. Of two successors for one kind, the later counts.
pub fn chameleon(variant: &Variant, kinds: &[Kind]) -> Vec<Kind> {
    let (Some(&first), Some(&last)) = (kinds.first(), kinds.last()) else {
        return in_army(variant, &["knight", "bishop", "rook", "queen", "knight"]);
    };
    let mut next: Vec<_> = variant.kinds().collect();
    kinds.windows(2).for_each(|pair| next[pair[0].index()] = pair[1]);
    if last != first {
        next[last.index()] = first;
    }
    next
}
