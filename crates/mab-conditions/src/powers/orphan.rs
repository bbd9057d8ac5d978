//! David Brown's orphan moves as each enemy that observes it does, even another orphan. A friend does
//! so with the units of its own side.

use crate::prelude::*;

pub const DEFINITION: Definition = Definition::implied(
    "orphans or friends",
    |variant, _| !borrowers(variant).is_empty(),
    |_| Box::new(Orphans),
);

fn borrowers(variant: &Variant) -> Vec<Borrower> {
    let borrower = |(name, is_orphan)| {
        let kind = kind_named(variant, name).filter(|&kind| variant.piece(kind).walk.routes.is_empty())?;
        Some(Borrower { kind, is_orphan })
    };
    [("orphan", true), ("friend", false)].into_iter().filter_map(borrower).collect()
}

struct Orphans;

impl Condition for Orphans {}

impl<I: Instance> Install<I> for Orphans {
    fn install(&self, hooks: &mut Hooks<I>) {
        hooks.powers.push(Box::new(Borrowers(borrowers(&hooks.variant))));
    }
}

/// They share one power, so that neither passes a walk on to the other.
struct Borrowers(Vec<Borrower>);

#[derive(Clone, Copy)]
struct Borrower {
    kind: Kind,
    is_orphan: bool,
}

impl Borrower {
    fn borrowed<I: Instance>(self, rules: &Rules<I>, gait: Gait<I::Set>, kind: Kind) -> Gait<I::Set> {
        Gait {
            kind,
            keeps_kind: true,
            in_passing: !self.is_orphan,
            from_baseline: self.is_orphan && rules.variant().piece(kind).pawn,
            ..gait
        }
    }

    /// Whether the unit of `side` on `square` has the walk of `kind`, by a chain through those of
    /// its like that are still `unasked` for either side.
    fn has<I: Instance>(
        self,
        sight: Sight<I>,
        side: Side,
        square: Square,
        kind: Kind,
        unasked: &mut BySide<I::Set>,
    ) -> bool {
        let lender = if self.is_orphan { !side } else { side };
        unasked[side].remove(square);
        if sight.any_observes(lender, sight.walkers(kind), square, Level::Observer, |gait| gait.kind == kind)
        {
            return true;
        }
        unasked[lender].into_iter().any(|from| {
            let gait = self.borrowed(sight.rules, Gait::new(lender, kind, from), kind);
            unasked[lender].contains(from)
                && !sight.reach(&gait, Purpose::Capture, I::Set::of(square), Level::Observer).is_empty()
                && self.has(sight, lender, from, kind, unasked)
        })
    }
}

impl<I: Instance> Power<I> for Borrowers {
    fn suspects(&self, sight: Sight<I>, side: Side, target: Square) -> I::Set {
        let aimed = sight.rules.army().aimed_at(sight.position, side, target);
        self.0.iter().fold(aimed, |all, borrower| all | sight.position.kind(borrower.kind))
    }

    fn lend(&self, sight: Sight<I>, gait: Gait<I::Set>, interest: I::Set, gaits: &mut Gaits<I::Set>) {
        let Some(borrower) = self.0.iter().find(|borrower| borrower.kind == gait.kind) else {
            return gaits.push(gait);
        };
        let (rules, position) = (sight.rules, sight.position);
        let others =
            BySide::from_fn(|side| (position.kind(gait.kind) & position.side(side)) - I::Set::of(gait.from));
        let has_walk = |&kind: &Kind| !rules.variant().piece(kind).walk.routes.is_empty();
        for kind in rules.variant().kinds().filter(|&kind| !position.kind(kind).is_empty()).filter(has_walk) {
            let lent = borrower.borrowed(rules, gait, kind);
            if sight.may_reach(&lent, interest)
                && borrower.has(sight, gait.side, gait.from, kind, &mut { others })
            {
                gaits.push(lent);
            }
        }
    }
}
