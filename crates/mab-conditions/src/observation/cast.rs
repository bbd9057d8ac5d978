use crate::prelude::*;

const INVERSE: Keyword = Keyword::new("Inverse", "It may do so only if it has several.");
const ENTRY: ConditionEntry = ConditionEntry {
    modifiers: &[INVERSE],
    ..ConditionEntry::new(Keyword::new(
        "CASTChess",
        "A unit may capture or check only if it has a single threat to capture. A threat to the king counts.",
    ))
};

pub const DEFINITION: Definition =
    Definition::of(ENTRY, |terms| Box::new(Cast { needs_several: terms.has(INVERSE) }))
        .example("pieces white Ke3 Sf2 Qe1 black Kh1 stipulation h#1 condition CASTChess");

#[derive(Clone)]
struct Cast {
    needs_several: bool,
}

condition!(Cast: limits; Guarantees::OF_A_LIMIT_ON_CAPTURES);

impl<I: Instance> Limit<I> for Cast {
    fn level(&self) -> Level {
        Level::Check
    }

    fn prey(&self, sight: Sight<I>, gait: &Gait<I::Set>, victims: I::Set) -> I::Set {
        let (enemies, mut threatened) = (sight.position.side(!gait.side), I::Set::EMPTY);
        for gait in &sight.gaits(gait.side, gait.from) {
            threatened |= sight.reach(gait, Purpose::Capture, enemies, Level::Threat);
            threatened |= sight.passing_victim(gait, Level::Threat).into_iter().collect();
        }
        if threatened.has_several() == self.needs_several { victims } else { I::Set::EMPTY }
    }

    fn reason(&self) -> &'static str {
        if self.needs_several { "the unit threatens no other" } else { "the unit threatens several" }
    }
}
