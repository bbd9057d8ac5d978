//! Play with one set of men. A pawn that waits on its last rank for a piece is called latent.

use crate::prelude::*;

const TYPE_1: Keyword = Keyword::new(
    "Type1",
    "A pawn with no piece to promote to can neither move to its last rank nor check there. This is the default.",
);
const TYPE_2: Keyword = Keyword::new(
    "Type2",
    "Such a pawn stays a pawn there. As soon as there is a piece for it, the opponent promotes it, as part of his move.",
);
pub const TYPE_3: Keyword = Keyword::new(
    "Type3",
    "Such a pawn stays a pawn there. As soon as there is a piece for it, it checks as that piece, and its owner must \
     promote it just before his next move.",
);
const ENTRY: ConditionEntry = ConditionEntry {
    modifiers: &[TYPE_1, TYPE_2, TYPE_3],
    ..ConditionEntry::new(Keyword::new(
        "SingleBox",
        "No move may leave a side more units of a kind than it has in the game array, so a pawn promotes only to a piece \
         that has been taken. Kinds that the array lacks are not counted.",
    ))
};

pub const DEFINITION: Definition = Definition {
    alternatives: &[&[TYPE_1, TYPE_2, TYPE_3]],
    lacks: |variant| (!variant.has_game_array).then_some("a variant with a game array"),
    ..Definition::of(ENTRY, |terms| {
        Box::new(match (terms.has(TYPE_2), terms.has(TYPE_3)) {
            (true, _) => Latent::PromotedByOpponent,
            (_, true) => Latent::PromotedByOwner,
            _ => Latent::Never,
        })
    })
    .example(EXAMPLE)
};

const EXAMPLE: &str = "pieces white Kh1 Qb1 Pc7 black Ka8 Pa7 Pb7 stipulation #1 condition SingleBox";

#[derive(Clone, Copy, PartialEq, Eq)]
enum Latent {
    Never,
    PromotedByOpponent,
    PromotedByOwner,
}

impl Condition for Latent {
    fn guarantees(&self) -> Guarantees {
        match self {
            Self::Never => Guarantees::CHECK_NEEDS_ATTACK,
            Self::PromotedByOpponent => Guarantees::USUAL_CHECKS,
            Self::PromotedByOwner => Guarantees::empty(),
        }
    }

    fn upshot(&self, _: &Variant) -> Option<Upshot> {
        (*self == Self::Never).then_some(Upshot::Forbids)
    }
}

impl<I: Instance> Install<I> for Latent {
    fn install(&self, hooks: &mut Hooks<I>) {
        let set = ChessSet::new(&hooks.variant);
        match self {
            Self::Never => {}
            Self::PromotedByOpponent => hooks.effects.push(Box::new(Belated(set.clone()))),
            Self::PromotedByOwner => {
                hooks.powers.push(Box::new(Beforehand(set.clone())));
                hooks.effects.push(Box::new(Beforehand(set.clone())));
            }
        }
        if *self != Self::Never {
            hooks.promotions.push(Box::new(*self));
        }
        hooks.effects.push(Box::new(Census(set, *self)));
    }
}

impl<I: Instance> Promotion<I> for Latent {
    fn instead(&self, play: &mut Play<I>, _: Square) -> bool {
        play.offer("pawn")
    }
}

#[derive(Clone)]
struct ChessSet {
    /// How many there are of each kind in the game array.
    stock: BySide<Vec<(Kind, u32)>>,
    promotions: Vec<Kind>,
}

impl ChessSet {
    fn new(variant: &Variant) -> Self {
        let stock = |side| {
            let count = |kind| variant.start.squares_of(Unit::new(side, kind)).count() as u32;
            variant.kinds().map(|kind| (kind, count(kind))).filter(|&(_, count)| count > 0).collect()
        };
        Self { stock: BySide::from_fn(stock), promotions: variant.pawns.promotions.clone() }
    }

    fn is_overdrawn<I: Instance>(&self, position: &Position<I>) -> bool {
        Side::BOTH.into_iter().any(|side| {
            self.stock[side]
                .iter()
                .any(|&(kind, count)| (position.kind(kind) & position.side(side)).len() > count)
        })
    }

    /// The pieces in the box that a pawn of `side` could become.
    fn spare<I: Instance>(&self, position: &Position<I>, side: Side) -> impl Iterator<Item = Kind> {
        let is_spare = move |&&(kind, count): &&(Kind, u32)| {
            (position.kind(kind) & position.side(side)).len() < count && self.promotions.contains(&kind)
        };
        self.stock[side].iter().filter(is_spare).map(|&(kind, _)| kind)
    }

    /// The latent pawns of `side`, if there is a piece for them.
    fn due<I: Instance>(&self, rules: &Rules<I>, position: &Position<I>, side: Side) -> I::Set {
        let latent = latent(rules, position, side);
        if latent.is_empty() || self.spare(position, side).next().is_some() { latent } else { I::Set::EMPTY }
    }
}

fn latent<I: Instance>(rules: &Rules<I>, position: &Position<I>, side: Side) -> I::Set {
    let arrived = rules.promotion_zone(side) & position.side(side);
    arrived.into_iter().filter(|&square| rules.army().is_pawn(position.kind_on(square))).collect()
}

/// Forbids what the set cannot show.
struct Census(ChessSet, Latent);

impl<I: Instance> Effects<I> for Census {
    fn timing(&self) -> Timing {
        let trial = if self.1 == Latent::Never { Trial::Checks } else { Trial::Nothing };
        Timing { trial, ..Timing::always(Phase::Close) }
    }

    fn triggers(&self, rules: &Rules<I>, position: &Position<I>) -> Triggers<I::Set> {
        let waits = |side| self.1 != Latent::Never && !latent(rules, position, side).is_empty();
        if self.0.is_overdrawn(position) || Side::BOTH.into_iter().any(waits) {
            return Triggers::ALL;
        }
        Triggers::on(rules.promotion_zone(position.turn()))
    }

    fn apply(&self, play: &mut Play<I>) {
        let is_due = |side| !self.0.due(play.rules, play.position(), side).is_empty();
        let is_overdue = match self.1 {
            Latent::Never => false,
            Latent::PromotedByOpponent => Side::BOTH.into_iter().any(is_due),
            Latent::PromotedByOwner => is_due(play.side()),
        };
        if self.0.is_overdrawn(play.position()) {
            play.forbid("it needs more units of a kind than a set has");
        } else if is_overdue {
            play.forbid("it leaves a pawn unpromoted for which there is a piece");
        }
    }
}

/// The mover promotes a latent pawn of the opponent's.
struct Belated(ChessSet);

impl<I: Instance> Effects<I> for Belated {
    fn timing(&self) -> Timing {
        Timing::always(Phase::Arrival)
    }

    /// Those of the census include them.
    fn triggers(&self, _: &Rules<I>, _: &Position<I>) -> Triggers<I::Set> {
        Triggers::NONE
    }

    fn apply(&self, play: &mut Play<I>) {
        let owner = !play.side();
        let due = self.0.due(play.rules, play.position(), owner);
        if !due.is_empty()
            && let spare = self.0.spare(play.position(), owner).collect::<Vec<_>>()
            && let Some(square) = play.choose_square(due, "")
            && let Some(kind) = play.choose_kind(&spare)
        {
            play.change(square, Change::Belated, |unit| Unit { kind, ..unit });
        }
    }
}

/// The mover first promotes a latent pawn of his own, and may move the new piece.
struct Beforehand(ChessSet);

impl<I: Instance> Power<I> for Beforehand {
    /// It paralyses and supports as a pawn.
    fn level(&self) -> Level {
        Level::Threat
    }

    fn suspects(&self, sight: Sight<I>, side: Side, target: Square) -> I::Set {
        sight.rules.army().aimed_at(sight.position, side, target) | latent(sight.rules, sight.position, side)
    }

    fn lend(&self, sight: Sight<I>, gait: Gait<I::Set>, _: I::Set, gaits: &mut Gaits<I::Set>) {
        if sight.rules.promotion_zone(gait.side).contains(gait.from)
            && self.0.due(sight.rules, sight.position, gait.side).contains(gait.from)
        {
            return gaits.extend(self.0.spare(sight.position, gait.side).map(|kind| Gait { kind, ..gait }));
        }
        gaits.push(gait);
    }
}

impl<I: Instance> Effects<I> for Beforehand {
    fn timing(&self) -> Timing {
        Timing::always(Phase::Departure)
    }

    fn apply(&self, play: &mut Play<I>) {
        let (rules, before, side, leg) = (play.rules, play.before(), play.side(), *play.leg());
        let mut due = self.0.due(rules, before, side);
        if due.is_empty() {
            return;
        }
        let mut spare: Vec<_> = self.0.spare(before, side).collect();
        if due.contains(leg.from) {
            let (purpose, target) =
                leg.capture.map_or((Purpose::Move, leg.to), |it| (Purpose::Capture, it.square));
            spare.retain(|&kind| {
                let promoted =
                    before.with(leg.from, Unit { kind, ..leg.unit }, before.royals().contains(leg.from));
                let sight = rules.sight(&promoted);
                sight.gaits(side, leg.from).iter().any(|gait| sight.walk(gait, purpose).contains(target))
            });
            due = I::Set::of(leg.from);
        }
        if let Some(square) =
            play.choose_square(due & (play.position().occupied() | I::Set::of(leg.from)), NO_PIECE)
            && let Some(kind) = play.choose_kind(&spare)
        {
            return play.change_beforehand(square, kind);
        }
        play.forbid(NO_PIECE);
    }
}

const NO_PIECE: &str = "the latent pawn must be promoted first, and no piece then makes this move";
