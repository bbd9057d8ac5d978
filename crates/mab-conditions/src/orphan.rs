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
    /// Whether the orphan of `side` on `square` has the walk of `kind`, by a chain through `others`.
    fn has<I: Instance>(
        &self,
        sight: Sight<I>,
        side: Side,
        square: Square,
        kind: Kind,
        others: I::Set,
    ) -> bool {
        let others = others - I::Set::of(square);
        let passes_on = |from| {
            let gait = borrowed(sight.rules, Gait::new(!side, kind, from), kind);
            !sight.reach(&gait, Purpose::Capture, I::Set::of(square), Level::Observer).is_empty()
                && self.has(sight, !side, from, kind, others)
        };
        sight.any_observes(!side, sight.walkers(kind), square, Level::Observer, |gait| gait.kind == kind)
            || (others & sight.position.side(!side)).into_iter().any(passes_on)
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
        for kind in rules.variant().kinds().filter(|&kind| kind != self.0 && !position.kind(kind).is_empty())
        {
            let lent = borrowed(rules, gait, kind);
            if sight.may_reach(&lent, interest)
                && self.has(sight, gait.side, gait.from, kind, position.kind(self.0))
            {
                gaits.push(lent);
            }
        }
    }
}
