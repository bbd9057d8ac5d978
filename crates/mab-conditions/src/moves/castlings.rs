//! Other ways to castle, each in place of the usual one.

use mab_board::Step;
use mab_model::{Castling, Manner};
use mab_rules::Manoeuvre;

use crate::prelude::*;

pub const CASTLING_CHESS: Definition = Definition::new(
    Keyword::new(
        "CastlingChess",
        "A king may castle at any time with any unit of either side that is three or more king's steps away on an open \
         line: he goes two steps towards it, not out of or through check, and it goes to the square that he passed.",
    ),
    |_| Box::new(Castlings::WithAnyUnit),
)
.example("pieces white Kc5 Qb4 black Ka8 Sa5 stipulation h#1 condition CastlingChess");

pub const ROKAGOGO: Definition = Definition::new(
    Keyword::new("Rokagogo", "As CastlingChess, but only with a rook, and along a rank or file."),
    |_| Box::new(Castlings::WithRooks),
)
.example("pieces white Kc5 Rc8 black Ka6 Pa5 Pa7 Pb5 stipulation #1 condition Rokagogo");

pub const EXCHANGE_CASTLING: Definition = Definition::new(
    Keyword::new(
        "ExchangeCastling",
        "Each side castles once at most, even out of check: its king changes places with any of its units but a pawn.",
    ),
    |_| Box::new(Castlings::ByExchange),
)
.example("pieces white Kd8 Qb6 black Ka8 Sa7 stipulation h#1 condition ExchangeCastling");

enum Castlings {
    WithAnyUnit,
    WithRooks,
    ByExchange,
}

impl Condition for Castlings {
    fn set_up(&self, variant: &mut Variant) {
        variant.castling = None;
    }

    fn guarantees(&self) -> Guarantees {
        Guarantees::USUAL_KINGS
    }
}

impl<I: Instance> Install<I> for Castlings {
    fn install(&self, hooks: &mut Hooks<I>) {
        let Some(king) = kind_named(&hooks.variant, "king") else { return };
        let manoeuvre: Box<dyn Manoeuvre<I>> = match (self, kind_named(&hooks.variant, "rook")) {
            (Self::WithAnyUnit, _) => Box::new(Stride { king, rook: None }),
            (Self::WithRooks, None) => return,
            (Self::WithRooks, rook) => Box::new(Stride { king, rook }),
            (Self::ByExchange, _) => Box::new(Exchange { king, castled: hooks.claim() }),
        };
        hooks.manoeuvres.push(manoeuvre);
    }
}

/// The kings of the side to move that have not given up their walk for another.
fn kings<I: Instance>(sight: Sight<I>, king: Kind) -> I::Set {
    let side = sight.position.turn();
    let is_himself = |&from: &Square| sight.gaits(side, from).iter().any(|gait| gait.kind == king);
    (sight.position.kind(king) & sight.position.side(side)).into_iter().filter(is_himself).collect()
}

struct Stride {
    king: Kind,
    /// The only partner, if there is one.
    rook: Option<Kind>,
}

impl Stride {
    /// The castling by steps from `from` through `passed`, checks aside.
    fn through<I: Instance>(&self, sight: Sight<I>, from: Square, passed: Square) -> Option<Castling> {
        let (position, board) = (sight.position, &sight.rules.variant().geometry);
        let (step, vacant) = (board.vector(from, passed), sight.rules.vacant(position));
        let open = vacant | sight.hidden(from);
        let to = board.step(passed, step).filter(|&to| vacant.contains(passed) && vacant.contains(to))?;
        let mut line = std::iter::successors(Some(to), |&square| board.step(square, step));
        let partner = line.find(|&square| !open.contains(square))?;
        let Step { file, rank, level } = step;
        let is_straight = file.abs() + rank.abs() + level.abs() == 1;
        let fits = partner != from
            && position.occupied().contains(partner)
            && self.rook.is_none_or(|rook| is_straight && position.kind_on(partner) == rook);
        fits.then_some(Castling {
            side: position.turn(),
            short: file > 0,
            across_edge: false,
            king_from: from,
            king_to: to,
            partner_from: partner,
            partner_to: passed,
        })
    }

    /// The castlings of the king on `from` that end on `targets`.
    fn castlings<I: Instance>(&self, sight: Sight<I>, from: Square, targets: I::Set) -> Vec<Castling> {
        let ways =
            sight.rules.neighbours(from).into_iter().filter_map(|near| self.through(sight, from, near));
        ways.filter(|it| targets.contains(it.king_to) && sight.rules.may_castle(sight.position, *it))
            .collect()
    }
}

impl<I: Instance> Manoeuvre<I> for Stride {
    fn manner(&self) -> Manner {
        Manner::Castling
    }

    fn offer(&self, rules: &Rules<I>, position: &Position<I>, offer: &mut dyn FnMut(Square, I::Set)) {
        for from in kings(rules.sight(position), self.king) {
            let castlings = self.castlings(rules.sight(position), from, I::Set::ALL);
            offer(from, castlings.iter().map(|it| it.king_to).collect());
        }
    }

    /// On a small board that wraps, two lines can lead to one square.
    fn perform(&self, play: &mut Play<I>) {
        let castlings =
            self.castlings(play.rules.sight(play.before()), play.leg().from, I::Set::of(play.leg().to));
        let passed = match castlings[..] {
            [only] => Some(only.partner_to),
            _ => play.choose_square(castlings.iter().map(|it| it.partner_to).collect(), "he has no partner"),
        };
        castlings.into_iter().filter(|it| Some(it.partner_to) == passed).for_each(|it| play.castle(it));
    }

    /// The two moves together.
    fn squared_length(&self, rules: &Rules<I>, position: &Position<I>, made: Move) -> u32 {
        let board = &rules.variant().geometry;
        let length = |from, to| f64::from(board.squared_distance(from, to)).sqrt();
        let together =
            |it: &Castling| length(it.king_from, it.king_to) + length(it.partner_from, it.partner_to);
        let castlings = self.castlings(rules.sight(position), made.from(), I::Set::of(made.to()));
        castlings.first().map_or(0, |it| together(it).powi(2).round() as u32)
    }
}

struct Exchange {
    king: Kind,
    /// A bit for each side that has.
    castled: Slot,
}

impl<I: Instance> Manoeuvre<I> for Exchange {
    fn manner(&self) -> Manner {
        Manner::CastlingSwap
    }

    fn offer(&self, rules: &Rules<I>, position: &Position<I>, offer: &mut dyn FnMut(Square, I::Set)) {
        let side = position.turn();
        if position.recall(self.castled) >> side as u32 & 1 == 0 {
            let partners =
                position.side(side) & rules.units_of(position, |kind| !rules.variant().piece(kind).pawn);
            for from in kings(rules.sight(position), self.king) {
                offer(from, rules.permitted(position, from, partners - I::Set::of(from)));
            }
        }
    }

    fn perform(&self, play: &mut Play<I>) {
        let leg = *play.leg();
        play.exchange(leg.to, leg.from);
        play.remember(self.castled, play.position().recall(self.castled) | 1 << play.side() as u32);
    }

    /// As in Popeye, the squares of the two lengths are added.
    fn squared_length(&self, rules: &Rules<I>, _: &Position<I>, made: Move) -> u32 {
        2 * rules.variant().geometry.squared_distance(made.from(), made.to())
    }
}
