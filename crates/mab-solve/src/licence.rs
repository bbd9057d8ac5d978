//! When play can be reasoned about from walks alone.

use mab_model::Side;
use mab_rules::{Army, Guarantees, Instance, Position, Rules};

/// Whether, from `position` on, a move is legal just if its walk allows it and leaves no attack on a
/// royal unit; one more unit on the board never gives another a move or an attack; and `side` has
/// one king, who stays royal.
pub fn is_plain_sailing<I: Instance>(rules: &Rules<I>, position: &Position<I>, side: Side) -> bool {
    let army = rules.army();
    let kinds = position.occupied().into_iter().map(|square| position.kind_on(square));
    rules.cornerable_king(position, side).is_some()
        && rules.walks_decide_moves()
        && rules.guarantee(Guarantees::ATTACK_IS_CHECK)
        && !kinds.chain(rules.variant().pawns.promotions.iter().copied()).any(|kind| army.hops(kind))
}
