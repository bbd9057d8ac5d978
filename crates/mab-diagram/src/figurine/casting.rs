//! Which figurine plays which piece. The walk decides, so that a piece never looks like one
//! that moves differently.

use std::collections::{BTreeMap, BTreeSet};

use mab_board::{Hop, Leg, Route, Stage, Step, Walk};
use mab_model::{Kind, Piece};

use crate::figurine::{Figurine, Shape, Turn};
use crate::{Diagram, words};

/// Rides that agree this far count as the same.
const LEGS_COMPARED: usize = 32;

/// The figurines that a format has.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Stock {
    /// Every [`Shape`], and badges.
    Full,
    /// The orthodox six, upright or turned.
    Orthodox,
}

/// A different figurine for each of `kinds`. Badges come in only when the stock runs out.
pub fn cast(diagram: &Diagram, kinds: &[Kind], stock: Stock) -> BTreeMap<Kind, Figurine> {
    let customs: Vec<_> =
        customs().into_iter().map(|(walk, shape, turn)| (moves(&walk), shape, turn)).collect();
    let mut cast = BTreeMap::new();
    let mut others = Vec::new();
    for &kind in kinds {
        let piece = diagram.variant.piece(kind);
        let own = moves(&piece.walk);
        let custom = customs.iter().find(|custom| custom.0 == own).map(|custom| (custom.1, custom.2));
        match custom.and_then(|(shape, turn)| customary(piece, shape, turn, stock)) {
            Some(figurine) if !cast.values().any(|taken| *taken == figurine) => {
                cast.insert(kind, figurine);
            }
            _ => others.push(kind),
        }
    }
    for kind in others {
        let mut choices = understudies(family(diagram.variant.piece(kind)), diagram.symbol(kind), stock);
        let free = choices.find(|figurine| !cast.values().any(|taken| taken == figurine));
        cast.insert(kind, free.expect("the badges are endless"));
    }
    cast
}

/// What a legend says of a piece: `Nightrider (NN)`.
pub fn describe(piece: &Piece) -> String {
    let royal = if piece.royal && !piece.name.starts_with("royal") { "royal " } else { "" };
    let name = format!("{royal}{}", piece.name);
    let mut letters = name.chars();
    let mut text: String = letters.next().into_iter().flat_map(char::to_uppercase).chain(letters).collect();
    if !piece.betza.is_empty() {
        text = format!("{text} ({})", piece.betza);
    }
    words::visible(&text)
}

/// The figurine of this walk, if it also fits the piece's role.
fn customary(piece: &Piece, shape: Shape, turn: Turn, stock: Stock) -> Option<Figurine> {
    let (shape, turn) = match (shape, stock) {
        _ if piece.pawn != (shape == Shape::Pawn) => return None,
        // A king stays a king under a condition that takes his royalty.
        (Shape::King, _) if piece.royal || piece.name == "king" => (shape, turn),
        (Shape::King, Stock::Full) => (Shape::Commoner, turn),
        (Shape::King, Stock::Orthodox) => (shape, Turn::Over),
        _ if piece.royal => return None,
        _ => (shape, turn),
    };
    (stock == Stock::Full || Shape::ORTHODOX.contains(&shape)).then_some(Figurine {
        shape,
        turn,
        badge: None,
    })
}

/// The figurines for a piece that has none of its own, best first.
fn understudies(family: Shape, symbol: String, stock: Stock) -> impl Iterator<Item = Figurine> {
    let borrowed = if stock == Stock::Orthodox { &Shape::ORTHODOX[..] } else { &[] };
    let turned = std::iter::once(family)
        .chain(borrowed.iter().copied())
        .flat_map(|shape| {
            [Turn::Left, Turn::Right, Turn::Over].map(|turn| Figurine { shape, turn, badge: None })
        })
        // Every problemist takes these for the nightrider and the grasshopper.
        .filter(|figurine| {
            !matches!((figurine.shape, figurine.turn), (Shape::Knight | Shape::Queen, Turn::Over))
        });
    // Characters that the font lacks would all look alike.
    let symbol: String = symbol.chars().take(3).map(|c| if c.is_ascii_graphic() { c } else { '?' }).collect();
    let badges = (1..).map(move |n| if n == 1 { symbol.clone() } else { format!("{symbol}{n}") });
    turned.chain(badges.map(move |badge| Figurine { shape: family, turn: Turn::Left, badge: Some(badge) }))
}

/// The orthodox piece that a piece is most like.
fn family(piece: &Piece) -> Shape {
    let rides = |route: &&Route| {
        route.repeats > 1
            || route.cycle.iter().filter(|leg| leg.stops).count() > 1
            || route.script.iter().any(|stage| matches!(stage, Stage::Slide | Stage::Ride | Stage::Far))
    };
    let any_ride = piece.walk.routes.iter().any(|route| rides(&route));
    let routes = piece.walk.routes.iter().filter(|route| rides(route) == any_ride);
    let steps: Vec<_> = routes.flat_map(|route| &route.cycle).map(|leg| leg.step).collect();
    let is_bent = |route: &Route| {
        route.cycle.iter().any(|leg| !leg.stops && leg.step != route.cycle[route.cycle.len() - 1].step)
    };
    let straight = |step: &Step| step.file == 0 || step.rank == 0;
    let diagonal = |step: &Step| step.file.unsigned_abs() == step.rank.unsigned_abs();
    match (steps.iter().any(straight), steps.iter().any(diagonal)) {
        _ if piece.pawn => Shape::Pawn,
        _ if piece.walk.routes.iter().any(is_bent) => Shape::Knight,
        _ if !any_ride && !steps.iter().all(|step| straight(step) || diagonal(step)) => Shape::Knight,
        (true, true) if any_ride => Shape::Queen,
        (true, true) => Shape::King,
        (true, false) => Shape::Rook,
        (false, true) => Shape::Bishop,
        (false, false) => Shape::Knight,
    }
}

/// Each way to end a move. Two spellings of one piece may differ in routes, but not in this.
fn moves(walk: &Walk) -> BTreeSet<(Vec<Step>, Hop, bool, [u8; 2])> {
    let mut moves = BTreeSet::new();
    // No such walk has a figurine by custom.
    if !walk.routes.iter().all(Route::is_regular) {
        return moves;
    }
    for route in &walk.routes {
        let ranks = [*route.ranks.start(), *route.ranks.end()];
        let purposes = [route.moves.then_some(false), route.captures.then_some(true)];
        let mut steps = Vec::new();
        for leg in route.legs().take(LEGS_COMPARED) {
            steps.push(leg.step);
            if leg.stops {
                moves
                    .extend(purposes.iter().flatten().map(|&takes| (steps.clone(), route.hop, takes, ranks)));
            }
        }
    }
    moves
}

/// The walks that have a figurine by custom.
fn customs() -> Vec<(Walk, Shape, Turn)> {
    let (straight, diagonal, oblique) = ((0, 1), (1, 1), (1, 2));
    let queen = || Walk::rider(&[straight, diagonal]);
    let changed = |mut walk: Walk, change: fn(&mut Route)| {
        walk.routes.iter_mut().for_each(change);
        walk
    };
    let hopper = |walk| changed(walk, |route| route.hop = Hop::JustBeyond);
    let lion = |walk| changed(walk, |route| route.hop = Hop::AnyDistance);
    let berolina = changed(Walk::pawn(), |route| std::mem::swap(&mut route.moves, &mut route.captures));
    let knighted = |walk: Walk| Walk { routes: [walk.routes, Walk::leaper(&[oblique]).routes].concat() };
    vec![
        (Walk::pawn(), Shape::Pawn, Turn::Upright),
        (Walk::leaper(&[oblique]), Shape::Knight, Turn::Upright),
        (Walk::rider(&[diagonal]), Shape::Bishop, Turn::Upright),
        (Walk::rider(&[straight]), Shape::Rook, Turn::Upright),
        (queen(), Shape::Queen, Turn::Upright),
        (Walk::leaper(&[straight, diagonal]), Shape::King, Turn::Upright),
        (berolina, Shape::Pawn, Turn::Over),
        (Walk::rider(&[oblique]), Shape::Knight, Turn::Over),
        (Walk::leaper(&[(1, 3)]), Shape::Knight, Turn::Left),
        (Walk::leaper(&[(2, 3)]), Shape::Knight, Turn::Right),
        (hopper(queen()), Shape::Queen, Turn::Over),
        (hopper(Walk::rider(&[straight])), Shape::Rook, Turn::Over),
        (hopper(Walk::rider(&[diagonal])), Shape::Bishop, Turn::Over),
        (lion(queen()), Shape::Queen, Turn::Left),
        (knighted(queen()), Shape::Amazon, Turn::Upright),
        (knighted(Walk::rider(&[straight])), Shape::Chancellor, Turn::Upright),
        (knighted(Walk::rider(&[diagonal])), Shape::Archbishop, Turn::Upright),
        (bent(Step::flat(1, 1), Step::flat(0, 1)), Shape::Gryphon, Turn::Upright),
        (bent(Step::flat(0, 1), Step::flat(1, 1)), Shape::Aanca, Turn::Upright),
    ]
}

/// One step like `first`, then outwards by steps like `ride`.
fn bent(first: Step, ride: Step) -> Walk {
    let mut routes = Vec::new();
    for step in first.symmetries() {
        let outwards =
            ride.symmetries().into_iter().filter(|on| on.file * step.file + on.rank * step.rank > 0);
        routes.extend(outwards.map(|on| Route { lead: vec![Leg { step, stops: true }], ..Route::ride(on) }));
    }
    Walk { routes }
}

#[cfg(test)]
mod tests {
    use mab_model::Variant;

    use super::*;

    fn cast_extra(name: &str, walk: Walk, royal: bool) -> Figurine {
        let mut variant = Variant::chess();
        variant.pieces[1] = Piece { name: name.into(), walk, royal, ..variant.pieces[1].clone() };
        cast(&Diagram::new(&variant, &variant.start), &[Kind(1)], Stock::Full)[&Kind(1)].clone()
    }

    #[test]
    fn the_walk_decides_and_not_the_letter_or_name() {
        let nightrider = cast_extra("knight", Walk::rider(&[(1, 2)]), false);
        assert_eq!((nightrider.shape, nightrider.turn), (Shape::Knight, Turn::Over));
        let bishop_and_pawn = Walk { routes: [Walk::rider(&[(1, 1)]).routes, Walk::pawn().routes].concat() };
        let popeyes = cast_extra("gryphon", bishop_and_pawn, false);
        assert_eq!((popeyes.shape, popeyes.turn), (Shape::Bishop, Turn::Left));
    }

    #[test]
    fn another_spelling_of_a_walk_is_the_same_piece() {
        let mut walk = bent(Step::flat(1, 1), Step::flat(0, 1));
        walk.routes.iter_mut().for_each(|route| route.lead[0].stops = false);
        assert_ne!(cast_extra("x", walk.clone(), false).shape, Shape::Gryphon);
        walk.routes.extend(Walk::leaper(&[(1, 1)]).routes);
        assert_eq!(cast_extra("x", walk, false).shape, Shape::Gryphon);
    }

    #[test]
    fn royalty_shows() {
        let step = || Walk::leaper(&[(0, 1), (1, 1)]);
        assert_eq!(cast_extra("man", step(), false).shape, Shape::Commoner);
        assert_eq!(cast_extra("man", step(), true).shape, Shape::King);
        assert_eq!(cast_extra("king", step(), false).shape, Shape::King);
        assert!(!cast_extra("knight", Walk::leaper(&[(1, 2)]), true).is_orthodox());
    }
}
