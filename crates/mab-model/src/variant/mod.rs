pub(crate) mod condition;

use std::ops::RangeInclusive;

use mab_board::{BySide, Leg, Pawnlike, Route, Walk};

use crate::{Axis, ConditionUse, Coordinates, Geometry, Setup, Side, Square, Unit};

/// A piece's number in [`Variant::pieces`].
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Kind(pub u8);

impl Kind {
    /// The most kinds that one variant may have.
    pub const LIMIT: usize = 26;

    /// The number as an index.
    #[inline(always)]
    pub const fn index(self) -> usize {
        self.0 as usize
    }
}

/// A kind of piece.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Piece {
    /// Its capital letter in FEN and SAN.
    pub letter: char,
    /// In English and lower case: `knight`.
    pub name: String,
    /// Its walk in Betza's notation, for people.
    pub betza: String,
    /// Its walk on a flat board, without a pawn's double step.
    pub walk: Walk,
    /// Whether it must be kept out of check.
    pub royal: bool,
    /// Whether it double-steps, takes en passant and promotes.
    pub pawn: bool,
}

impl Piece {
    /// Its bit in a set of letters.
    pub fn bit(&self) -> u32 {
        1 << (self.letter as u32 - 'A' as u32)
    }

    /// What `route`, which is one of its own, has in common with a pawn's.
    pub fn pawnlike(&self, route: &Route) -> Pawnlike {
        route.pawnlike.unwrap_or(if self.pawn { Pawnlike::ALL } else { Pawnlike::NONE })
    }

    /// Whether it is a pawn that plays towards its own baseline.
    pub fn is_reverse_pawn(&self) -> bool {
        self.pawn && self.walk.routes.first().is_some_and(Route::is_reversed)
    }
}

/// Where a pawn may take a forward step twice over.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum DoubleStep {
    /// Nowhere.
    Never,
    /// Wherever it stays in its own half of the board.
    Midline,
    /// On this rank only, counted from its own baseline, which is 1.
    FromRank(u8),
    /// On these two ranks, counted likewise, and on those between.
    Between(u8, u8),
    /// Wherever it ends on this rank or short of it, and then as many times over as that allows.
    UpToRank(u8),
}

/// Which double steps can be taken en passant.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Passing {
    /// All.
    Always,
    /// None.
    Never,
    /// Those that skip this rank, counted from the pawn's own baseline, which is 1.
    OverRank(u8),
}

/// What all pawns of a variant have in common.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct PawnRule {
    /// Whether a pawn on its own baseline moves and checks.
    pub moves_from_baseline: bool,
    /// Whether one on its last rank does, if it has a way to go there.
    pub moves_from_last_rank: bool,
    /// Where it may double-step.
    pub double_step: DoubleStep,
    /// Whether it may double a step that changes the file.
    pub doubles_aslant: bool,
    /// When it can be taken in passing.
    pub passing: Passing,
    /// What it may become. With no choice it stays a pawn.
    pub promotions: Vec<Kind>,
    /// How many of the farthest ranks it must promote on.
    pub promotion_ranks: u8,
    /// Where a side's pawns promote, if not on those ranks.
    pub promotion_squares: BySide<Option<Vec<Square>>>,
    /// The pawns that may become other pieces than the rest, each with those.
    pub own_promotions: Vec<(Kind, Vec<Kind>)>,
    /// The officers of a problem's diagram. Pawns may become these even where the army is replaced.
    pub shown: Vec<Kind>,
}

impl PawnRule {
    /// What a pawn of `kind` may become.
    pub fn promotions_of(&self, kind: Kind) -> &[Kind] {
        self.own_promotions.iter().find(|own| own.0 == kind).map_or(&self.promotions, |own| &own.1)
    }

    /// What each kind of pawn may become, to be changed.
    pub fn all_promotions(&mut self) -> impl Iterator<Item = &mut Vec<Kind>> {
        [&mut self.promotions].into_iter().chain(self.own_promotions.iter_mut().map(|own| &mut own.1))
    }
}

impl Default for PawnRule {
    /// The midline pawn, with nothing to promote to.
    fn default() -> Self {
        Self {
            moves_from_baseline: true,
            moves_from_last_rank: false,
            double_step: DoubleStep::Midline,
            doubles_aslant: true,
            passing: Passing::Always,
            promotions: Vec::new(),
            promotion_ranks: 1,
            promotion_squares: BySide::default(),
            own_promotions: Vec::new(),
            shown: Vec::new(),
        }
    }
}

/// The files of castling on one wing, counted from zero.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Wing {
    /// Where the partner starts.
    pub partner_from: u8,
    /// Where the king ends.
    pub king_to: u8,
    /// Where the partner ends.
    pub partner_to: u8,
}

/// How a variant castles.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct CastlingRule {
    /// The piece that castles.
    pub king: Kind,
    /// The piece it castles with.
    pub partner: Kind,
    /// The level, counted from zero.
    pub level: u8,
    /// The rank, counted from zero at each side's own baseline.
    pub rank: u8,
    /// The file where the king starts, counted from zero.
    pub king_from: u8,
    /// Towards the last file: `0-0`.
    pub short: Wing,
    /// Towards the first file: `0-0-0`.
    pub long: Wing,
    /// King and partners start wherever the position has them unmoved, as in Chess960.
    pub shuffled: bool,
    /// Where files wrap, each castling may also use the other wing's partner, across the edge.
    pub across_edge: bool,
    /// A king who is reborn or changes sides on his home square counts as unmoved, as a partner
    /// always does, and one who was not always royal does not. Otherwise the right is that of the
    /// king who has never left home.
    pub king_renews: bool,
}

/// One castling move.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[allow(missing_docs)]
pub struct Castling {
    pub side: Side,
    /// `0-0` rather than `0-0-0`.
    pub short: bool,
    /// The partner comes across the side edge.
    pub across_edge: bool,
    pub king_from: Square,
    pub king_to: Square,
    pub partner_from: Square,
    pub partner_to: Square,
}

/// A result for the side to move.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[allow(missing_docs)]
pub enum Verdict {
    Loss,
    Draw,
    Win,
}

impl Verdict {
    /// Who wins, if this is the result for `side`.
    pub fn winner(self, side: Side) -> Option<Side> {
        match self {
            Self::Loss => Some(!side),
            Self::Draw => None,
            Self::Win => Some(side),
        }
    }
}

/// How a game ends, other than by a condition.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Ending {
    /// The result for a side that is mated.
    pub mate: Verdict,
    /// The result for a side that has no legal move and is not in check.
    pub stalemate: Verdict,
    /// Whether that is the result for the side with fewer units instead. Equal numbers then draw.
    pub stalemate_counts_units: bool,
    /// Whether a side without a king, in a game that has kings, loses by stalemate in any case.
    pub kingless_loses: bool,
    /// The occurrence of a position that ends the game.
    pub repetition: Option<u32>,
    /// Its result, for the side to move.
    pub repetition_result: Verdict,
    /// The moves by each side, without a capture or pawn move, that draw.
    pub move_rule: Option<u32>,
    /// In place of pawn moves, what restarts that count: a promotion, or a move that cannot be
    /// played backwards by one of these pieces. A bit for each letter, from `A`.
    pub move_rule_pieces: Option<u32>,
    /// The side that wins what stalemate, repetition or the move rule would draw.
    pub draw_odds: Option<Side>,
}

impl Default for Ending {
    /// As in chess.
    fn default() -> Self {
        Self {
            mate: Verdict::Loss,
            stalemate: Verdict::Draw,
            stalemate_counts_units: false,
            kingless_loses: true,
            repetition: Some(3),
            repetition_result: Verdict::Draw,
            move_rule: Some(50),
            move_rule_pieces: None,
            draw_odds: None,
        }
    }
}

impl Ending {
    /// Who wins by repetition, with `turn` to move.
    pub fn repetition_winner(&self, turn: Side) -> Option<Side> {
        self.repetition_result.winner(turn).or(self.draw_odds)
    }
}

/// The rules of a game.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Variant {
    /// As `--variant` takes it.
    pub name: String,
    /// One sentence, with credit to the inventor.
    pub description: String,
    /// The board.
    pub geometry: Geometry,
    /// Whether a FEN of another shape sets the size of the board. There is then no castling.
    pub resizable: bool,
    /// At most [`Kind::LIMIT`]. The orthodox army in the order `PNBRQK` runs fastest.
    pub pieces: Vec<Piece>,
    /// The pieces whose places others have [taken](Self::replace), each with that other.
    pub stand_ins: Vec<(Kind, Kind)>,
    /// How pawns go.
    pub pawns: PawnRule,
    /// How the king castles.
    pub castling: Option<CastlingRule>,
    /// The conditions. The engine applies what they change in the fields above.
    pub conditions: Vec<ConditionUse>,
    /// How the game ends.
    pub ending: Ending,
    /// The position that a game starts from.
    pub start: Setup,
    /// Whether that is the game array, rather than a FEN that gave the board its shape.
    pub has_game_array: bool,
}

impl Variant {
    /// Orthodox chess, with midline pawns.
    pub fn chess() -> Self {
        let piece = |letter, name: &str, betza: &str, walk| Piece {
            letter,
            name: name.into(),
            betza: betza.into(),
            walk,
            royal: letter == 'K',
            pawn: letter == 'P',
        };
        let [pawn, knight, bishop, rook, queen, king] = [0, 1, 2, 3, 4, 5].map(Kind);
        let mut start = Setup::default();
        for (side, baseline, pawn_rank) in [(Side::White, 0, 8), (Side::Black, 56, 48)] {
            for (file, kind) in
                [rook, knight, bishop, queen, king, bishop, knight, rook].into_iter().enumerate()
            {
                start.units.insert(Square::new(baseline + file), Unit::new(side, kind));
                start.units.insert(Square::new(pawn_rank + file), Unit::new(side, pawn));
            }
            start.unmoved.extend([0, 4, 7].map(|file| Square::new(baseline + file)));
        }
        Self {
            name: "chess".into(),
            description: "Orthodox chess, with the midline pawn rule on boards of other sizes.".into(),
            geometry: Geometry::default(),
            resizable: true,
            pieces: vec![
                piece('P', "pawn", "mfWcfF", Walk::pawn()),
                piece('N', "knight", "N", Walk::leaper(&[(1, 2)])),
                piece('B', "bishop", "B", Walk::rider(&[(1, 1)])),
                piece('R', "rook", "R", Walk::rider(&[(0, 1)])),
                piece('Q', "queen", "Q", Walk::rider(&[(0, 1), (1, 1)])),
                piece('K', "king", "K", Walk::leaper(&[(0, 1), (1, 1)])),
            ],
            stand_ins: Vec::new(),
            pawns: PawnRule { promotions: vec![queen, rook, bishop, knight], ..PawnRule::default() },
            castling: Some(CastlingRule {
                king,
                partner: rook,
                level: 0,
                rank: 0,
                king_from: 4,
                short: Wing { partner_from: 7, king_to: 6, partner_to: 5 },
                long: Wing { partner_from: 0, king_to: 2, partner_to: 3 },
                shuffled: false,
                across_edge: false,
                king_renews: true,
            }),
            conditions: Vec::new(),
            ending: Ending::default(),
            start,
            has_game_array: true,
        }
    }

    /// The piece of this kind.
    pub fn piece(&self, kind: Kind) -> &Piece {
        &self.pieces[kind.index()]
    }

    /// Every kind.
    pub fn kinds(&self) -> impl Iterator<Item = Kind> + use<> {
        (0..self.pieces.len() as u8).map(Kind)
    }

    /// The kind that has this letter, in either case.
    pub fn kind_of(&self, letter: char) -> Option<Kind> {
        self.kinds().find(|&kind| self.piece(kind).letter.eq_ignore_ascii_case(&letter))
    }

    /// The piece that has the place of `role` in the army.
    pub fn stand_in(&self, role: Kind) -> Kind {
        self.stand_ins.iter().rfind(|pair| pair.0 == role).map_or(role, |pair| pair.1)
    }

    /// Gives `kind` the place of `role` in the game array, in castling and among the promotions.
    pub fn replace(&mut self, role: Kind, kind: Kind) {
        let old = self.stand_in(role);
        self.stand_ins.push((role, kind));
        let castlers = self.castling.iter_mut().flat_map(|rule| [&mut rule.king, &mut rule.partner]);
        let places = self.start.units.values_mut().map(|unit| &mut unit.kind).chain(castlers);
        places.filter(|place| **place == old).for_each(|place| *place = kind);
        let PawnRule { promotions, shown, .. } = &mut self.pawns;
        if promotions.contains(&old) {
            promotions.retain(|&it| it != kind && (it != old || shown.contains(&old)));
            promotions.push(kind);
        }
    }

    /// Lets pawns also promote to the royal pieces: those of the game array, if it has any.
    pub fn allow_promotion_to_king(&mut self) {
        let mut kings: Vec<Kind> =
            self.kinds().filter(|&kind| self.piece(kind).royal && !self.piece(kind).pawn).collect();
        let is_in_array = |kind: &Kind| self.start.units.values().any(|unit| unit.kind == *kind);
        if kings.iter().any(is_in_array) {
            kings.retain(is_in_array);
        }
        for kind in kings {
            self.pawns.all_promotions().filter(|it| !it.contains(&kind)).for_each(|it| it.push(kind));
        }
    }

    /// The walk of `kind` on this board: with levels, and with a pawn's ranks and double step.
    pub fn walk(&self, kind: Kind) -> Walk {
        let piece = self.piece(kind);
        let mut walk = if self.geometry.levels() > 1 { piece.walk.upright() } else { piece.walk.clone() };
        for route in walk.routes.iter_mut().filter(|route| piece.pawnlike(route).keeps_ranks) {
            route.ranks = self.ranks_of(
                route,
                self.lowest_pawn_rank()..=self.geometry.ranks() - u8::from(!self.pawns.moves_from_last_rank),
            );
            let keeps_level = route.legs().all(|leg| leg.step.level == 0);
            route.moves &= keeps_level;
        }
        walk.routes.extend(self.long_steps(kind, |it| it.keeps_ranks));
        walk
    }

    /// The double steps of `kind` that can be taken en passant.
    pub fn double_steps(&self, kind: Kind) -> Walk {
        Walk { routes: self.long_steps(kind, |it| it.is_passed) }
    }

    /// Each `wanted` quiet leap of one rank forwards, taken twice or more.
    fn long_steps(&self, kind: Kind, wanted: fn(Pawnlike) -> bool) -> Vec<Route> {
        let (piece, lowest, last) = (self.piece(kind), self.lowest_pawn_rank(), self.geometry.ranks());
        let lengths: Vec<(u8, RangeInclusive<u8>)> = match self.pawns.double_step {
            DoubleStep::Never => Vec::new(),
            DoubleStep::Midline => vec![(2, lowest..=(last / 2).saturating_sub(2))],
            DoubleStep::FromRank(rank) => vec![(2, rank..=rank.min(last - 2))],
            DoubleStep::Between(first, end) => vec![(2, first.max(lowest)..=end.min(last - 2))],
            DoubleStep::UpToRank(rank) => (2..rank).map(|steps| (steps, lowest..=rank - steps)).collect(),
        };
        let long_step = |route: &Route, steps: u8, ranks: RangeInclusive<u8>| {
            let mut legs = route.legs();
            let (leg, None) = (legs.next()?, legs.next()) else { return None };
            let is_step = leg.step.rank == if route.is_reversed() { -1 } else { 1 }
                && (self.pawns.doubles_aslant || leg.step.file == 0);
            (is_step && route.moves && route.script.is_empty() && wanted(piece.pawnlike(route))).then(|| {
                Route {
                    lead: vec![Leg { stops: false, ..leg }; usize::from(steps - 1)],
                    captures: false,
                    ranks: self.ranks_of(route, ranks),
                    heading: route.heading,
                    ..Route::leap(leg.step)
                }
            })
        };
        let mut routes = Vec::new();
        for (steps, ranks) in lengths {
            routes
                .extend(piece.walk.routes.iter().filter_map(|route| long_step(route, steps, ranks.clone())));
        }
        routes
    }

    /// A pawn's `ranks`, counted from the far side if `route` is reversed.
    fn ranks_of(&self, route: &Route, ranks: RangeInclusive<u8>) -> RangeInclusive<u8> {
        let mirrored = |rank: &u8| (self.geometry.ranks() + 1).saturating_sub(*rank);
        if route.is_reversed() { mirrored(ranks.end())..=mirrored(ranks.start()) } else { ranks }
    }

    /// Whether just the pawns go as pawns, all do so and promote alike, and none promotes in its own
    /// half, where a double step could. Most reasoning about what can happen later assumes it.
    pub fn has_plain_pawns(&self) -> bool {
        let is_abroad = |side, square| 2 * self.geometry.rank_for(side, square) > self.geometry.ranks();
        let promotes_abroad =
            |&side: &Side| self.pawns.promotion_squares[side].iter().flatten().all(|&it| is_abroad(side, it));
        self.pawns.own_promotions.is_empty()
            && Side::BOTH.iter().all(promotes_abroad)
            && self.pieces.iter().flat_map(|piece| &piece.walk.routes).all(|route| route.pawnlike.is_none())
    }

    /// Whether a pawn of `side` promotes on `square`. A reverse pawn does where its enemies do.
    pub fn promotes_on(&self, side: Side, square: Square) -> bool {
        let ranks_to_go = self.geometry.ranks() - self.geometry.rank_for(side, square);
        let squares = self.pawns.promotion_squares[side].as_ref();
        !self.pawns.promotions.is_empty()
            && squares.map_or(ranks_to_go < self.pawns.promotion_ranks, |it| it.contains(&square))
    }

    /// The rank of `side` on which its pawns promote, if that is all that they promote on. If not, the last.
    pub fn promotion_rank(&self, side: Side) -> u8 {
        let (board, squares) =
            (&self.geometry, self.pawns.promotion_squares[side].as_deref().unwrap_or_default());
        let is_all = |&rank: &u8| {
            board.squares().all(|it| squares.contains(&it) == (board.rank_for(side, it) == rank))
        };
        squares.first().map(|&square| board.rank_for(side, square)).filter(is_all).unwrap_or(board.ranks())
    }

    /// Whether a pawn of `side` that skips this square can be taken there in passing.
    pub fn allows_passing(&self, side: Side, skipped: Square) -> bool {
        match self.pawns.passing {
            Passing::Always => true,
            Passing::Never => false,
            Passing::OverRank(rank) => self.geometry.rank_for(side, skipped) == rank,
        }
    }

    fn lowest_pawn_rank(&self) -> u8 {
        if self.pawns.moves_from_baseline { 1 } else { 2 }
    }

    /// The cell on `side`'s castling rank and this file.
    pub fn castling_square(&self, side: Side, file: u8) -> Option<Square> {
        let &CastlingRule { rank, level, .. } = self.castling.as_ref()?;
        let rank = if side == Side::White { rank } else { (self.geometry.ranks() - 1).checked_sub(rank)? };
        self.geometry.square(Coordinates { file, rank, level })
    }

    /// The castlings that can occur in a game from `setup`, whether or not it has the right.
    pub fn castlings(&self, setup: &Setup) -> Vec<Castling> {
        let Some(rule) = &self.castling else { return Vec::new() };
        let mut castlings = Vec::new();
        for side in Side::BOTH {
            let at = |file| self.castling_square(side, file);
            let unmoved = |kind, file| {
                at(file)
                    .is_some_and(|square| setup.unmoved.contains(&square) && setup.holds(square, side, kind))
            };
            let (mut king, mut long, mut short) =
                (rule.king_from, rule.long.partner_from, rule.short.partner_from);
            if rule.shuffled {
                let files = self.geometry.files();
                let Some(file) = (0..files).find(|&file| unmoved(rule.king, file)) else { continue };
                king = file;
                long = (0..king).find(|&file| unmoved(rule.partner, file)).unwrap_or(0);
                short = (king..files).rfind(|&file| unmoved(rule.partner, file)).unwrap_or(files - 1);
            }
            let mut ways = vec![(true, short, false), (false, long, false)];
            if rule.across_edge && self.geometry.wraps(Axis::Files) {
                ways.extend([(true, long, true), (false, short, true)]);
            }
            castlings.extend(ways.into_iter().filter(|way| way.1 != king).filter_map(
                |(short, partner, across_edge)| {
                    let wing = if short { rule.short } else { rule.long };
                    Some(Castling {
                        side,
                        short,
                        across_edge,
                        king_from: at(king)?,
                        king_to: at(wing.king_to)?,
                        partner_from: at(partner)?,
                        partner_to: at(wing.partner_to)?,
                    })
                },
            ));
        }
        castlings
    }
}
