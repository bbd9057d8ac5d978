//! Conditions under which the board, or a part of it, turns with the units on it.

use mab_model::{Coordinates, Geometry, Manner};
use mab_rules::Manoeuvre;

use crate::prelude::*;

pub const BOARD: Definition = Definition {
    lacks: |variant| (variant.geometry.files() != variant.geometry.ranks()).then_some("a square board"),
    refuses: |_, variant| Turn::board(&variant.geometry).refusal(&variant.geometry),
    ..Definition::new(
        Keyword::new(
            "ActuatedRevolvingBoard",
            "After each move, all units go a quarter turn clockwise round the middle of the board. Pawns keep their \
             direction, and none promotes by it. Checks are as the units stand.",
        ),
        |_| Box::new(Revolving(Turn::board)),
    )
    .example("pieces white Kc5 Rc7 Pb7 black Ka8 Pb5 stipulation h#1 condition ActuatedRevolvingBoard")
};

pub const CENTRE: Definition = Definition {
    lacks: |variant| {
        let is_odd = (variant.geometry.files() | variant.geometry.ranks()) % 2 == 1;
        is_odd.then_some("an even number of files and of ranks")
    },
    refuses: |_, variant| Turn::centre(&variant.geometry).refusal(&variant.geometry),
    ..Definition::new(
        Keyword::new(
            "ActuatedRevolvingCentre",
            "After a move from or to one of the four central squares, the units on them go a quarter turn clockwise. \
             Checks are as the units stand.",
        ),
        |_| Box::new(Revolving(Turn::centre)),
    )
    .example("pieces white Kb6 Sd7 Bg1 black Ka8 stipulation #1 condition ActuatedRevolvingCentre")
};

const ROLE_EXCHANGE_ENTRY: ConditionEntry = ConditionEntry {
    arguments: Arguments::Numbers(1),
    ..ConditionEntry::new(Keyword::new(
        "RoleExchange",
        "In place of a move, White may turn the board round and take over Black's units, who gets his. A number limits \
         how often. That he could do so does not count against mate or stalemate.",
    ))
};

pub const ROLE_EXCHANGE: Definition = Definition {
    refuses: |_, variant| Turn::half(&variant.geometry).refusal(&variant.geometry),
    ..Definition::of(ROLE_EXCHANGE_ENTRY, |terms| Box::new(RoleExchange(terms.numbers.first().copied())))
        .example("pieces white Ka5 black Kc6 Qd6 stipulation h#1 condition RoleExchange")
};

/// Where each square goes, if it turns.
struct Turn(Vec<Option<Square>>);

impl Turn {
    /// `image` works in half squares from the middle of the board.
    fn new(board: &Geometry, image: fn(i16, i16) -> Option<(i16, i16)>) -> Self {
        let (files, ranks) = (i16::from(board.files()) - 1, i16::from(board.ranks()) - 1);
        let turned = |square| {
            let at = board.coordinates(square);
            let (file, rank) = image(2 * i16::from(at.file) - files, 2 * i16::from(at.rank) - ranks)?;
            let (file, rank) = (((file + files) / 2).try_into().ok()?, ((rank + ranks) / 2).try_into().ok()?);
            board.square(Coordinates { file, rank, ..at })
        };
        Self(board.squares().map(turned).collect())
    }

    fn board(board: &Geometry) -> Self {
        Self::new(board, |file, rank| Some((rank, -file)))
    }

    fn centre(board: &Geometry) -> Self {
        Self::new(board, |file, rank| (file.abs() == 1 && rank.abs() == 1).then_some((rank, -file)))
    }

    fn half(board: &Geometry) -> Self {
        Self::new(board, |file, rank| Some((-file, -rank)))
    }

    fn of(&self, square: Square) -> Square {
        self.0[square.index()].unwrap_or(square)
    }

    fn squares<S: SquareSet>(&self) -> S {
        self.0.iter().flatten().copied().collect()
    }

    fn refusal(&self, board: &Geometry) -> Option<String> {
        let moves_a_hole =
            board.squares().any(|square| board.is_hole(square) != board.is_hole(self.of(square)));
        moves_a_hole.then(|| "holes that would have to turn: they are part of the board".into())
    }
}

struct Revolving(fn(&Geometry) -> Turn);

impl Condition for Revolving {
    fn guarantees(&self) -> Guarantees {
        Guarantees::USUAL_CHECKS
    }
}

impl<I: Instance> Install<I> for Revolving {
    fn install(&self, hooks: &mut Hooks<I>) {
        let turn = self.0(&hooks.variant.geometry);
        hooks.tell_diagrams_apart();
        hooks.effects.push(Box::new(Actuated::<I::Set> { squares: turn.squares(), turn }));
    }
}

struct Actuated<S> {
    squares: S,
    turn: Turn,
}

impl<I: Instance> Effects<I> for Actuated<I::Set> {
    fn timing(&self) -> Timing {
        Timing::always(Phase::Spread)
    }

    fn triggers(&self, _: &Rules<I>, _: &Position<I>) -> Triggers<I::Set> {
        Triggers { squares: self.squares, units: self.squares }
    }

    fn apply(&self, play: &mut Play<I>) {
        if self.squares.contains(play.leg().from) || self.squares.contains(play.leg().to) {
            play.revolve(self.squares, &|square| self.turn.of(square));
            play.note(|| (String::new(), "turns the units a quarter clockwise".into()));
        }
    }
}

/// How often White may.
struct RoleExchange(Option<u32>);

impl Condition for RoleExchange {
    fn guarantees(&self) -> Guarantees {
        Guarantees::USUAL_KINGS
    }
}

impl<I: Instance> Install<I> for RoleExchange {
    fn install(&self, hooks: &mut Hooks<I>) {
        hooks.tell_diagrams_apart();
        let limit = self.0.map(|limit| (limit.into(), hooks.claim()));
        hooks.manoeuvres.push(Box::new(Roles { turn: Turn::half(&hooks.variant.geometry), limit }));
    }
}

struct Roles {
    turn: Turn,
    /// With the number of exchanges so far.
    limit: Option<(u64, Slot)>,
}

impl<I: Instance> Manoeuvre<I> for Roles {
    fn manner(&self) -> Manner {
        Manner::ChangeOfSides
    }

    fn offer(&self, _: &Rules<I>, position: &Position<I>, offer: &mut dyn FnMut(Square, I::Set)) {
        if position.turn() == Side::White
            && self.limit.is_none_or(|(limit, made)| position.recall(made) < limit)
            && let Some(square) = position.figurehead()
        {
            offer(square, I::Set::of(square));
        }
    }

    fn perform(&self, play: &mut Play<I>) {
        play.revolve(self.turn.squares(), &|square| self.turn.of(square));
        play.exchange_roles();
        play.note(|| (String::new(), "turns the board round, and the players change sides".into()));
        if let Some((_, made)) = self.limit {
            play.remember(made, play.position().recall(made) + 1);
        }
    }

    fn is_escape(&self) -> bool {
        false
    }
}
