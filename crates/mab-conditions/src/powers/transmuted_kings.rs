use crate::prelude::*;

const KEYWORD: Keyword = Keyword::new(
    "TransmutedKings",
    "A king who is attacked moves, captures and checks only as his attackers do.",
);

pub const DEFINITION: Definition = Definition::new(KEYWORD, |_| Box::new(Transmuted)).example(EXAMPLE);

const EXAMPLE: &str = "pieces white Ke3 Rf7 Pc6 black Ka8 stipulation h#1 condition TransmutedKings";

#[derive(Clone)]
struct Transmuted;

condition!(Transmuted: powers; Guarantees::empty(); Upshot::RoyalsBorrow);

impl<I: Instance> Power<I> for Transmuted {
    /// He paralyses and supports as a king all the same.
    fn level(&self) -> Level {
        Level::Threat
    }

    fn suspects(&self, sight: Sight<I>, side: Side, target: Square) -> I::Set {
        sight.rules.army().aimed_at(sight.position, side, target) | sight.position.royals()
    }

    fn lend(&self, sight: Sight<I>, gait: Gait<I::Set>, _: I::Set, gaits: &mut Gaits<I::Set>) {
        let mut lent = Vec::new();
        if sight.position.royals().contains(gait.from) {
            sight.any_observes(!gait.side, I::Set::ALL, gait.from, Level::Threat, |attack| {
                if !lent.contains(&attack.kind) && sight.stands_trial(attack, gait.from) {
                    lent.push(attack.kind);
                }
                false
            });
        }
        if lent.is_empty() {
            gaits.push(gait);
        }
        gaits.extend(lent.into_iter().map(|kind| Gait { kind, ..gait }));
    }
}
