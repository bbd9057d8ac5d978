//! A slow move generator that shares no code with the engine.
//!
//! It takes a variant's fields and routes as data. It plays every move out, and looks for check
//! by trying every enemy route.

mod board;
mod castling;
mod legality;

use board::{Board, Landing};
use mab_board::Route;
use mab_model::{Castling, DoubleStep, EnPassant, Kind, Played, Setup, Side, Square, Unit, Variant};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Move {
    pub from: Square,
    pub to: Square,
    pub capture: Option<Square>,
    pub promotion: Option<Kind>,
    pub castling: Option<Castling>,
    /// The cell that a double step passes.
    pub skipped: Option<Square>,
}

impl Move {
    /// Whether the engine means this move.
    pub fn is(&self, played: &Played) -> bool {
        (self.from, self.to, self.promotion, self.castling)
            == (played.from, played.to, played.promotion, played.castling)
    }

    fn quiet(from: Square, to: Square) -> Self {
        Self { from, to, capture: None, promotion: None, castling: None, skipped: None }
    }
}

pub struct Reference {
    variant: Variant,
    board: Board,
    routes: Vec<Vec<Route>>,
    promotions: Vec<Kind>,
    /// The names of the conditions and of their modifiers.
    words: Vec<&'static str>,
    pub castlings: Vec<Castling>,
}

impl Reference {
    pub fn new(variant: &Variant, start: &Setup) -> Self {
        let board = Board::new(&variant.geometry);
        let words: Vec<_> = variant
            .conditions
            .iter()
            .flat_map(|used| used.modifiers.iter().chain([&used.name]))
            .copied()
            .collect();
        let mut promotions = variant.pawns.promotions.clone();
        if ["NonRoyalKings", "RexMultiplex", "RoyalDynasty"].iter().any(|name| words.contains(name)) {
            promotions.extend(
                variant.kinds().filter(|&kind| variant.piece(kind).royal && !variant.piece(kind).pawn),
            );
        }
        let walks = variant.pieces.iter().map(|piece| &piece.walk);
        let routes =
            walks.map(|walk| if board.size[2] > 1 { walk.upright() } else { walk.clone() }.routes).collect();
        let castlings = castling::ways(variant, &board, start);
        Self { variant: variant.clone(), board, routes, promotions, words, castlings }
    }

    fn has(&self, word: &str) -> bool {
        self.words.contains(&word)
    }

    fn is_pawn(&self, unit: Unit) -> bool {
        self.variant.piece(unit.kind).pawn
    }

    /// The squares of `side`'s units of a royal kind, whether or not they are royal now.
    fn kings(&self, setup: &Setup, side: Side) -> Vec<Square> {
        let kings =
            setup.units.iter().filter(|(_, unit)| unit.side == side && self.variant.piece(unit.kind).royal);
        kings.map(|(&square, _)| square).collect()
    }

    pub fn royals(&self, setup: &Setup, side: Side) -> Vec<Square> {
        let kings = self.kings(setup, side);
        let ordinary = self.has("NonRoyalKings") || self.has("RoyalDynasty") && kings.len() > 1;
        if ordinary { Vec::new() } else { kings }
    }

    fn is_royal(&self, setup: &Setup, square: Square) -> bool {
        self.royals(setup, setup.units[&square].side).contains(&square)
    }

    /// Whether Pandemic's rules bind the unit on `square`.
    fn is_susceptible(&self, setup: &Setup, square: Square) -> bool {
        let victim = if self.has("Inverted") { Side::Black } else { Side::White };
        self.has("Pandemic")
            && (self.has("Symmetric") || setup.units[&square].side == victim)
            && (self.has("RexInclusive") || !self.is_royal(setup, square))
    }

    fn obeys_distancing(&self, setup: &Setup, tried: &Move) -> bool {
        let side = setup.units[&tried.from].side;
        let too_near = |(&square, unit): (&Square, &Unit)| {
            unit.side != side && Some(square) != tried.capture && self.board.adjacent(square, tried.to)
        };
        !self.is_susceptible(setup, tried.from)
            || self.has("WithoutDistancing")
            || !setup.units.iter().any(too_near)
    }

    /// Passes on every way in which the unit on `from` can go, with its path.
    pub fn walk(&self, setup: &Setup, from: Square, found: &mut dyn FnMut(Move, &[Square])) {
        let unit = setup.units[&from];
        let (pawn, rank) = (self.is_pawn(unit), self.board.rank(unit.side, from));
        if pawn && (rank == self.board.size[1] || rank == 1 && !self.variant.pawns.moves_from_baseline) {
            return;
        }
        let passer = setup.en_passant.filter(|passed| pawn && setup.units[&passed.victim].side != unit.side);
        for route in &self.routes[unit.kind.index()] {
            let climbs = pawn && route.legs().take(8).any(|leg| leg.step.level != 0);
            self.board.follow(
                setup,
                unit.side,
                from,
                route,
                |Landing { square, may_move, may_capture }, path| {
                    let enemy = setup.unit(square).is_some_and(|found| found.side != unit.side);
                    let in_passing =
                        passer.filter(|passed| passed.skipped == square).map(|passed| passed.victim);
                    if let Some(victim) = enemy.then_some(square).or(in_passing).filter(|_| may_capture) {
                        found(Move { capture: Some(victim), ..Move::quiet(from, square) }, path);
                    } else if may_move && !climbs && (square == from || setup.unit(square).is_none()) {
                        found(Move::quiet(from, square), path);
                    }
                },
            );
            if let Some([skipped, to]) = self.double_step(setup, from, route).filter(|_| pawn && !climbs) {
                found(Move { skipped: Some(skipped), ..Move::quiet(from, to) }, &[from, skipped, to]);
            }
        }
    }

    fn double_step(&self, setup: &Setup, from: Square, route: &Route) -> Option<[Square; 2]> {
        let side = setup.units[&from].side;
        let (rank, height) = (self.board.rank(side, from), self.board.size[1]);
        let allowed = match self.variant.pawns.double_step {
            DoubleStep::UpToRank(_) => unreachable!("no random variant has it"),
            DoubleStep::Never => false,
            DoubleStep::Midline => 2 * (rank + 2) <= height,
            DoubleStep::Between(first, last) => {
                (i32::from(first)..=i32::from(last)).contains(&rank) && rank + 2 <= height
            }
            DoubleStep::FromRank(home) => rank == i32::from(home) && rank + 2 <= height,
        };
        let step = route.legs().next()?.step;
        if !(allowed && route.moves && step.rank == 1 && route.legs().nth(1).is_none()) {
            return None;
        }
        let advance = |at| self.board.step(side, at, step).filter(|&next| setup.unit(next).is_none());
        let skipped = advance(from)?;
        Some([skipped, advance(skipped)?])
    }

    /// The moves of the side to move, before anyone looks for check.
    fn candidates(&self, setup: &Setup) -> Vec<Move> {
        let mut moves: Vec<Move> = Vec::new();
        for (&from, &unit) in setup.units.iter().filter(|(_, unit)| unit.side == setup.turn) {
            // Two paths to one square are one move: a capture or double step if either is.
            let mut reached: Vec<Move> = Vec::new();
            self.walk(setup, from, &mut |new, _| match reached.iter_mut().find(|old| old.to == new.to) {
                Some(old) if old.capture.is_none() && (new.capture.is_some() || new.skipped.is_some()) => {
                    *old = new
                }
                Some(_) => {}
                None => reached.push(new),
            });
            for plain in reached {
                let to_go = self.board.size[1] - self.board.rank(unit.side, plain.to);
                let promotes = self.is_pawn(unit) && to_go < self.variant.pawns.promotion_ranks.into();
                if promotes && !self.promotions.is_empty() {
                    moves.extend(self.promotions.iter().map(|&kind| Move {
                        promotion: Some(kind),
                        skipped: None,
                        ..plain
                    }));
                } else {
                    moves.push(plain);
                }
            }
        }
        moves.extend(self.castling_moves(setup));
        moves.retain(|tried| self.obeys_distancing(setup, tried));
        moves
    }

    /// The position after `played`, and the squares of the units that it infected.
    pub fn play(&self, setup: &Setup, played: &Move) -> (Setup, Vec<Square>) {
        let (mut after, side) = (setup.clone(), setup.turn);
        let mut lift = |square| {
            after.unmoved.remove(&square);
            after.units.remove(&square).unwrap()
        };
        let unit = lift(played.from);
        let taken = played.capture.map(&mut lift);
        let partner = played.castling.map(|way| (way.partner_to, lift(way.partner_from)));
        after.units.insert(played.to, Unit { kind: played.promotion.unwrap_or(unit.kind), ..unit });
        after.units.extend(partner);

        let enemies = after.units.iter().filter(|(_, unit)| unit.side != side).map(|(&square, _)| square);
        let infected: Vec<_> = enemies
            .filter(|&square| self.board.adjacent(square, played.to) && self.is_susceptible(&after, square))
            .collect();
        for square in &infected {
            after.units.get_mut(square).unwrap().side = side;
            after.unmoved.remove(square);
        }
        self.renew_rights(setup, &mut after, &infected, played.to);

        let quiet = taken.is_none() && !self.is_pawn(unit) && infected.is_empty();
        after.quiet_plies = if quiet { setup.quiet_plies + 1 } else { 0 };
        after.move_number += u32::from(side == Side::Black);
        after.en_passant = played.skipped.map(|skipped| EnPassant { skipped, victim: played.to });
        after.turn = !side;
        (after, infected)
    }
}
