use crate::prelude::*;

const PROPRE: Keyword =
    Keyword::new("PionPropre", "The pawn is of the side that has moved. This is the default.");
const ADVERS: Keyword = Keyword::new("PionAdvers", "The pawn is of the other side.");
const NEUTRE: Keyword =
    Keyword::new("PionNeutre", "A neutral piece leaves a neutral pawn, whatever the limits.");
const BEROLINA: Keyword =
    Keyword::new("Berolina", "The pawn is a Berolina pawn, and the limits count those.");
const PARA: Keyword = Keyword::new(
    "ParaSentinelles",
    "No pawn is left for a side that has more of them than the other. One that has just been taken still counts \
     for the other.",
);
const MOST_WHITE: Keyword = Keyword::new("MaximumWhite", "The number of pawns at which White gets no more.");
const MOST_BLACK: Keyword = Keyword::new("MaximumBlack", "The number of pawns at which Black gets no more.");
const MOST: Keyword = Keyword::new(
    "MaximumTotal",
    "The number of pawns of both sides at which neither gets more. It is twice the number of files unless given.",
);
const NUMBER: Arguments = Arguments::Numbers(1);
const BEROLINA_PAWN: &str = "berolina pawn";
const ENTRY: ConditionEntry = ConditionEntry {
    modifiers: &[PROPRE, ADVERS, NEUTRE, BEROLINA, PARA, MOST_WHITE, MOST_BLACK, MOST],
    details: &[(MOST_WHITE.name(), NUMBER), (MOST_BLACK.name(), NUMBER), (MOST.name(), NUMBER)],
    pieces: &[(BEROLINA.name(), BEROLINA_PAWN)],
    ..ConditionEntry::new(Keyword::new(
        "Sentinelles",
        "A piece that leaves any rank on which no pawn promotes leaves a pawn of its side behind, unless that side \
         already has as many pawns as the board has files.",
    ))
};

pub const DEFINITION: Definition = Definition {
    lacks: lacks_pawn,
    alternatives: &[&[PROPRE, ADVERS, NEUTRE]],
    ..Definition::of(ENTRY, |terms| Box::new(Sentinelles::new(terms))).example(EXAMPLE)
};

const EXAMPLE: &str = "pieces white Kb4 Qh1 black Kh8 Bh7 stipulation h#1 condition Sentinelles";

#[derive(Clone, Copy)]
struct Sentinelles {
    pawn: &'static str,
    is_adverse: bool,
    leaves_neutrals: bool,
    keeps_level: bool,
    most: BySide<Option<u32>>,
    most_in_all: Option<u32>,
}

impl Sentinelles {
    fn new(terms: &Terms) -> Self {
        let limit = |word| terms.after(word)?.numbers.first().copied();
        Self {
            pawn: if terms.has(BEROLINA) { BEROLINA_PAWN } else { "pawn" },
            is_adverse: terms.has(ADVERS),
            leaves_neutrals: terms.has(NEUTRE),
            keeps_level: terms.has(PARA),
            most: BySide::from_fn(|side| limit(if side == Side::White { MOST_WHITE } else { MOST_BLACK })),
            most_in_all: limit(MOST),
        }
    }
}

impl Condition for Sentinelles {
    fn guarantees(&self) -> Guarantees {
        Guarantees::USUAL_CHECKS
    }
}

impl<I: Instance> Install<I> for Sentinelles {
    fn install(&self, hooks: &mut Hooks<I>) {
        if let Some(kind) = kind_named(&hooks.variant, self.pawn) {
            let attributes = hooks.unspoken & Attributes::FICKLE;
            hooks.effects.push(Box::new(Sentinel { rule: *self, kind, attributes }));
        }
    }
}

struct Sentinel {
    rule: Sentinelles,
    kind: Kind,
    /// Those that every unit starts with.
    attributes: Attributes,
}

impl<I: Instance> Effects<I> for Sentinel {
    fn timing(&self) -> Timing {
        Timing::always(Phase::Spread)
    }

    fn triggers(&self, _: &Rules<I>, position: &Position<I>) -> Triggers<I::Set> {
        Triggers::by(!position.kind(self.kind))
    }

    fn apply(&self, play: &mut Play<I>) {
        let (variant, position, leg) = (play.rules.variant(), play.position(), *play.leg());
        let Self { rule, kind, attributes } = *self;
        if variant.piece(leg.unit.kind).pawn
            || Side::BOTH.iter().any(|&side| play.rules.promotion_zone(side).contains(leg.from))
            || !play.vacant().contains(leg.from)
        {
            return;
        }
        let side = if rule.is_adverse { !play.side() } else { play.side() };
        let files = u32::from(variant.geometry.files()) * u32::from(variant.geometry.levels());
        let [own, other] = [side, !side].map(|side| (position.kind(kind) & position.side(side)).len());
        let taken = u32::from(leg.capture.is_some_and(|taken| taken.unit.kind == kind));
        if rule.leaves_neutrals && leg.unit.is_neutral() {
            play.add(leg.from, Unit { side, kind, attributes: attributes | Attributes::NEUTRAL });
        } else if own < rule.most[side].unwrap_or(files)
            && own + other < rule.most_in_all.unwrap_or(2 * files)
            && !(rule.keeps_level && own > other + taken)
        {
            play.add(leg.from, Unit { side, kind, attributes });
        }
    }
}
