//! David Brown's orphan moves as each enemy that observes it does, even another orphan.

use crate::prelude::*;

const NAME: &str = "orphan";

pub const DEFINITION: Definition =
    Definition::implied("orphans", |variant, _| kind(variant).is_some(), |_| Box::new(Orphans));

fn kind(variant: &Variant) -> Option<Kind> {
    kind_named(variant, NAME).filter(|&kind| variant.piece(kind).walk.routes.is_empty())
}

struct Orphans;

impl Condition for Orphans {}

impl<I: Instance> Install<I> for Orphans {
    fn install(&self, hooks: &mut Hooks<I>) {
        hooks.powers.extend(kind(&hooks.variant).map(|kind| Box::new(Orphan(kind)) as Box<dyn Power<I>>));
    }
}

struct Orphan(Kind);

fn borrowed<I: Instance>(rules: &Rules<I>, gait: Gait<I::Set>, kind: Kind) -> Gait<I::Set> {
    Gait {
        kind,
        keeps_kind: true,
        in_passing: false,
        from_baseline: rules.variant().piece(kind).pawn,
        ..gait
    }
}

impl Orphan {
    /// Whether the orphan of `side` on `square` has the walk of `kind`, by a chain through those
    /// that are still `unasked` for either side.
    fn has<I: Instance>(
        &self,
        sight: Sight<I>,
        side: Side,
        square: Square,
        kind: Kind,
        unasked: &mut BySide<I::Set>,
    ) -> bool {
        unasked[side].remove(square);
        if sight.any_observes(!side, sight.walkers(kind), square, Level::Observer, |gait| gait.kind == kind) {
            return true;
        }
        unasked[!side].into_iter().any(|from| {
            let gait = borrowed(sight.rules, Gait::new(!side, kind, from), kind);
            unasked[!side].contains(from)
                && !sight.reach(&gait, Purpose::Capture, I::Set::of(square), Level::Observer).is_empty()
                && self.has(sight, !side, from, kind, unasked)
        })
    }
}

impl<I: Instance> Power<I> for Orphan {
    fn suspects(&self, sight: Sight<I>, side: Side, target: Square) -> I::Set {
        sight.rules.army().aimed_at(sight.position, side, target) | sight.position.kind(self.0)
    }

    fn lend(&self, sight: Sight<I>, gait: Gait<I::Set>, interest: I::Set, gaits: &mut Gaits<I::Set>) {
        if gait.kind != self.0 {
            return gaits.push(gait);
        }
        let (rules, position) = (sight.rules, sight.position);
        let others =
            BySide::from_fn(|side| (position.kind(self.0) & position.side(side)) - I::Set::of(gait.from));
        for kind in rules.variant().kinds().filter(|&kind| kind != self.0 && !position.kind(kind).is_empty())
        {
            let lent = borrowed(rules, gait, kind);
            if sight.may_reach(&lent, interest)
                && self.has(sight, gait.side, gait.from, kind, &mut { others })
            {
                gaits.push(lent);
            }
        }
    }
}
