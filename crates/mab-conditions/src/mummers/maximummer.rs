//! Thomas Rayner Dawson's condition.

use crate::prelude::*;

pub const DEFENDER: Definition = Definition::new(
    Keyword::new(
        "Maximummer",
        "The defender must play a longest legal move, measured from centre to centre. In help play that is the side \
         that does not move last, and in a game Black. Castling counts as the two moves together. Checks are as usual. \
         By Thomas Rayner Dawson.",
    ),
    |_| Box::new(Longest(None)),
).example(DEFENDER_EXAMPLE);

const DEFENDER_EXAMPLE: &str = "pieces white Kb3 Rf5 black Ka1 Ba2 stipulation #2 condition Maximummer";

pub const BLACK: Definition = Definition::new(
    Keyword::new("BlackMaximummer", "Black must play a longest legal move, as in Maximummer."),
    |_| Box::new(Longest(Some(Side::Black))),
)
.example(BLACK_EXAMPLE);

const BLACK_EXAMPLE: &str = "pieces white Kc6 Rh2 black Ka8 Bc2 stipulation #2 condition BlackMaximummer";

pub const WHITE: Definition = Definition::new(
    Keyword::new("WhiteMaximummer", "White must play a longest legal move, as in Maximummer."),
    |_| Box::new(Longest(Some(Side::White))),
)
.example(WHITE_EXAMPLE);

const WHITE_EXAMPLE: &str = "pieces white Ka6 Qd4 black Ka8 Rb7 stipulation h#1 condition WhiteMaximummer";

/// Binds this side, or else the defender.
struct Longest(Option<Side>);

impl Condition for Longest {
    fn guarantees(&self) -> Guarantees {
        Guarantees::OF_A_REFEREE
    }
}

impl<I: Instance> Install<I> for Longest {
    fn install(&self, hooks: &mut Hooks<I>) {
        let (variant, board) = (&hooks.variant, &hooks.variant.geometry);
        let from = |from| board.squares().map(|to| board.squared_distance(from, to)).collect();
        let is_lame = |kind| matches!(variant.piece(kind).name.as_str(), "mao" | "moa");
        let measure = Measure {
            side: self.0,
            squared: board.squares().map(from).collect(),
            is_lame: variant.kinds().map(is_lame).collect(),
        };
        hooks.selections.push(Box::new(measure));
    }
}

struct Measure {
    side: Option<Side>,
    /// By origin and destination.
    squared: Vec<Vec<u32>>,
    is_lame: Vec<bool>,
}

/// The square of a straight step and a diagonal one, rounded.
const MAO: u32 = 6;

impl Measure {
    fn squared_length<I: Instance>(&self, rules: &Rules<I>, position: &Position<I>, made: Move) -> u32 {
        let squared = |from: Square, to: Square| self.squared[from.index()][to.index()];
        if let Some(manoeuvre) = rules.manoeuvre_of(made) {
            return manoeuvre.squared_length(rules, position, made);
        }
        match rules.castling_of(made) {
            Some(it) => (squared(it.king_from, it.king_to).isqrt()
                + squared(it.partner_from, it.partner_to).isqrt())
            .pow(2),
            None if self.is_lame[position.kind_on(made.from()).index()] => MAO,
            None => squared(made.from(), rules.destination(position, made)),
        }
    }
}

impl<I: Instance> Selection<I> for Measure {
    fn binds(&self, position: &Position<I>) -> bool {
        position.turn() == self.side.unwrap_or(position.defender())
    }

    fn select(&self, rules: &Rules<I>, position: &Position<I>, moves: &mut Vec<Move>) {
        let (mut longest, mut kept) = (0, 0);
        for index in 0..moves.len() {
            let length = self.squared_length(rules, position, moves[index]);
            if length > longest {
                (longest, kept) = (length, 0);
            }
            if length == longest {
                moves[kept] = moves[index];
                kept += 1;
            }
        }
        moves.truncate(kept);
    }

    fn may_leave_none(&self) -> bool {
        false
    }

    fn reason(&self) -> &'static str {
        "there is a longer move"
    }
}
