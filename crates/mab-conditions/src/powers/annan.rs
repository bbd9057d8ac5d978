//! Annan chess and its relatives: a unit takes the walk of one that stands in a certain place.

use mab_board::{Geometry, Step};
use mab_model::{Castling, Coordinates};

use crate::prelude::*;

const TYPE_A: Keyword = Keyword::new("TypeA", "Royal units lend and borrow, as without a type.");
const TYPE_B: Keyword = Keyword::new("TypeB", "Royal units do not lend their walk.");
const TYPE_C: Keyword = Keyword::new("TypeC", "Royal units keep their own walk.");
const TYPE_D: Keyword = Keyword::new("TypeD", "Royal units neither lend nor borrow.");
const TYPES: &[Keyword] = &[TYPE_A, TYPE_B, TYPE_C, TYPE_D];

const fn typed(
    name: &'static str,
    definition: &'static str,
    build: fn(&Terms) -> Box<dyn Condition>,
) -> Definition {
    let entry = ConditionEntry { modifiers: TYPES, ..ConditionEntry::new(Keyword::new(name, definition)) };
    Definition { alternatives: &[TYPES], ..Definition::of(entry, build) }
}

pub const ANNAN: Definition = typed(
    "AnnanChess",
    "A unit with one of its own side directly behind it moves and captures as that unit does.",
    |terms| Loan::of(Lender::Friend(BEHIND), terms),
)
.example("pieces white Kf8 Qc4 Re3 black Kh8 stipulation h#1 condition AnnanChess");

pub const NANNA: Definition = typed(
    "NannaChess",
    "A unit with one of its own side directly in front of it moves and captures as that unit does.",
    |terms| Loan::of(Lender::Friend(AHEAD), terms),
)
.example("pieces white Kf6 Rh7 black Kh8 Sg7 stipulation h#1 condition NannaChess");

pub const FACE_TO_FACE: Definition = Definition::new(
    Keyword::new(
        "FaceToFace",
        "A unit with an enemy directly in front of it moves, captures and checks as that enemy's kind does.",
    ),
    |terms| Loan::of(Lender::Enemy(AHEAD), terms),
)
.example("pieces white Ke5 Qa7 Bf6 black Kh8 stipulation h#1 condition FaceToFace");

pub const BACK_TO_BACK: Definition = Definition::new(
    Keyword::new(
        "BackToBack",
        "A unit with an enemy directly behind it moves, captures and checks as that enemy's kind does.",
    ),
    |terms| Loan::of(Lender::Enemy(BEHIND), terms),
)
.example("pieces white Ka8 Sb5 Sb7 black Ka5 Sd4 stipulation h#1 condition BackToBack");

pub const CHEEK_TO_CHEEK: Definition = Definition::new(
    Keyword::new(
        "CheekToCheek",
        "A unit with an enemy next to it on its rank moves, captures and checks as that enemy's kind does. Between \
         two, it has the walks of both.",
    ),
    |terms| Loan::of(Lender::Enemy(BESIDE), terms),
)
.example("pieces white Kb5 Rf1 Re8 black Kd8 stipulation h#1 condition CheekToCheek");

pub const POINT_REFLECTION: Definition = Definition::new(
    Keyword::new(
        "PointReflection",
        "Two units of any sides that stand opposite each other, as seen from the centre of the board, exchange their \
         walks. King and rook castle only with their own.",
    ),
    |terms| Loan::of(Lender::Opposite, terms),
)
.example("pieces white Kf3 Re4 Sf2 black Kh1 Bf4 stipulation h#1 condition PointReflection");

const BEHIND: &[Step] = &[Step::flat(0, -1)];
const AHEAD: &[Step] = &[Step::flat(0, 1)];
const BESIDE: &[Step] = &[Step::flat(-1, 0), Step::flat(1, 0)];

#[derive(Clone, Copy)]
enum Lender {
    Friend(&'static [Step]),
    Enemy(&'static [Step]),
    Opposite,
}

impl Lender {
    fn places(self, board: &Geometry, side: Side, square: Square) -> Vec<Square> {
        match self {
            Self::Friend(steps) | Self::Enemy(steps) => {
                steps.iter().filter_map(|step| board.step(square, step.for_side(side))).collect()
            }
            Self::Opposite => {
                let at = board.coordinates(square);
                let (file, rank) = (board.files() - 1 - at.file, board.ranks() - 1 - at.rank);
                Vec::from_iter(board.square(Coordinates { file, rank, level: board.levels() - 1 - at.level }))
            }
        }
    }
}

#[derive(Clone, Copy)]
struct Loan {
    lender: Lender,
    royals_lend: bool,
    royals_borrow: bool,
}

impl Loan {
    fn of(lender: Lender, terms: &Terms) -> Box<dyn Condition> {
        let [royals_lend, royals_borrow] = [TYPE_B, TYPE_C].map(|it| !terms.has(it) && !terms.has(TYPE_D));
        Box::new(Self { lender, royals_lend, royals_borrow })
    }
}

impl Condition for Loan {}

impl<I: Instance> Install<I> for Loan {
    fn install(&self, hooks: &mut Hooks<I>) {
        let board = &hooks.variant.geometry;
        let places =
            |side| board.squares().map(|it| I::Set::from_iter(self.lender.places(board, side, it))).collect();
        hooks.powers.push(Box::new(Lending { loan: *self, places: BySide::from_fn(places) }));
        if let Lender::Opposite = self.lender {
            hooks.limits.push(Box::new(TruePartner));
        }
    }
}

struct Lending<S> {
    loan: Loan,
    /// For each square, where its lenders stand.
    places: BySide<Vec<S>>,
}

impl<S: SquareSet> Lending<S> {
    #[inline(always)]
    fn lenders<I: Instance<Set = S>>(&self, position: &Position<I>, side: Side, from: Square) -> S {
        let Loan { lender, royals_lend, royals_borrow } = self.loan;
        let units = match lender {
            _ if !royals_borrow && position.royals().contains(from) => S::EMPTY,
            Lender::Friend(_) if royals_lend => position.side(side),
            Lender::Friend(_) => position.side(side) - position.royals(),
            Lender::Enemy(_) => position.side(!side),
            Lender::Opposite => position.occupied(),
        };
        self.places[side][from.index()] & units
    }
}

impl<I: Instance> Power<I> for Lending<I::Set> {
    /// An enemy's walk does not serve to paralyse or support.
    fn level(&self) -> Level {
        if let Lender::Enemy(_) = self.loan.lender { Level::Threat } else { Level::Geometry }
    }

    fn suspects(&self, Sight { rules, position, .. }: Sight<I>, side: Side, target: Square) -> I::Set {
        let borrows = |&from: &Square| !self.lenders(position, side, from).is_empty();
        rules.army().aimed_at(position, side, target)
            | position.side(side).into_iter().filter(borrows).collect()
    }

    fn lend(
        &self,
        Sight { position, .. }: Sight<I>,
        gait: Gait<I::Set>,
        _: I::Set,
        gaits: &mut Gaits<I::Set>,
    ) {
        let lenders = self.lenders(position, gait.side, gait.from);
        if lenders.is_empty() {
            gaits.push(gait);
        }
        for lender in lenders {
            gaits.push(Gait { kind: position.kind_on(lender), ..gait });
        }
    }
}

struct TruePartner;

impl<I: Instance> Limit<I> for TruePartner {
    fn level(&self) -> Level {
        Level::Move
    }

    fn permits_castling(&self, sight: Sight<I>, king: &Gait<I::Set>, castling: Castling) -> bool {
        let own = sight.position.kind_on(castling.partner_from);
        sight.gaits(king.side, castling.partner_from).iter().any(|gait| gait.kind == own)
    }

    fn reason(&self) -> &'static str {
        "the king's partner has another walk here"
    }
}
