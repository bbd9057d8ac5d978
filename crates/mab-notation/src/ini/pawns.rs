//! Promotion, double steps and en passant. Fairy-Stockfish gives each to any piece by itself; in Mab
//! a pawn has them all, by one rule for every kind of pawn.

use std::collections::BTreeSet;

use mab_board::{Route, Step};
use mab_model::{Fault, Side, Square};

use super::draft::Draft;
use super::pieces::Role;
use super::region::{self, squares};
use super::walk::Movement;

/// More legs than any board has room for.
const LONGEST_RIDE: usize = 12;

/// Where the quiet moves of a piece end, from its origin on an empty board.
fn reach(route: &Route) -> impl Iterator<Item = Step> {
    let legs = route.legs().take(if route.moves { LONGEST_RIDE } else { 0 });
    let ends = legs.scan(Step::flat(0, 0), |at, leg| {
        *at = Step::flat(at.file + leg.step.file, at.rank + leg.step.rank);
        Some(leg.stops.then_some(*at))
    });
    ends.flatten()
}

impl Movement {
    fn reach(&self) -> impl Iterator<Item = Step> {
        self.walk.routes.iter().flat_map(reach)
    }

    fn has_initial(&self) -> bool {
        self.initial.routes.iter().any(|route| route.moves)
    }

    /// Whether its initial moves are just the double steps that Mab would give it as a pawn.
    fn doubles(&self, aslant: bool) -> bool {
        let steps = |route: &Route| route.legs().take(3).map(|leg| (leg.step, leg.stops)).collect::<Vec<_>>();
        let doubled = |route| match steps(route)[..] {
            [(step, _)] if step.rank == 1 && (aslant || step.file == 0) => {
                Some(vec![(step, false), (step, true)])
            }
            _ => None,
        };
        let own: BTreeSet<_> = self.initial.routes.iter().filter(|route| route.moves).map(steps).collect();
        own == self.walk.routes.iter().filter(|route| route.moves).filter_map(doubled).collect()
    }

    /// For each capture, whether it has no quiet twin. Only those are made en passant.
    fn pure_captures(&self) -> impl Iterator<Item = bool> {
        self.walk.routes.iter().filter(|route| route.captures).map(|route| {
            reach(&Route { moves: true, ..route.clone() }).all(|end| self.reach().all(|quiet| quiet != end))
        })
    }
}

impl Draft<'_> {
    /// Picks the pawns, and returns their table.
    pub fn pawn_rules(&mut self) -> Result<Vec<String>, Fault> {
        let has_double_step = Side::BOTH.iter().any(|&side| !self.double_step_origins(side).is_empty());
        let mut promoters = Vec::new();
        for (&role, movement) in &self.movements {
            let promotes = role == Role::PAWN || self.is_listed("promotionPawnTypes", role)?;
            promoters.extend(promotes.then_some(role));
            let is_pawn = promotes || (has_double_step && movement.has_initial());
            if is_pawn && role == Role::KING {
                return Err(self.lacks_piece(role, "a king that promotes or has initial moves"));
            }
            self.pawns.extend(is_pawn.then_some(role));
        }
        let zones =
            Side::BOTH.map(|side| match promoters.iter().any(|&role| self.owners(role).contains(&side)) {
                true => Some(self.sheet.region("promotionRegion", side).on(&self.array.board)),
                false => None,
            });
        let promotes = zones.iter().flatten().any(|zone| !zone.is_empty());
        if let Some(&role) = self.pawns.iter().find(|role| promotes && !promoters.contains(role)) {
            return Err(
                self.lacks_piece(role, "initial moves for a piece that does not promote with the pawns")
            );
        }
        self.refuse_dead_ends(&zones)?;
        if self.pawns.is_empty() {
            return Ok(Vec::new());
        }
        let mut lines = if promotes { self.promotion(&zones)? } else { vec!["promotions = []".into()] };
        if has_double_step && self.pawns.iter().any(|role| self.movements[role].has_initial()) {
            lines.extend(self.double_step()?);
            lines.push(format!("en-passant = {}", self.en_passant(&zones)?));
        } else {
            lines.push("double-step = false".into());
        }
        lines.extend((self.pawns != [Role::PAWN]).then(|| "moves-from-last-rank = true".into()));
        Ok(lines)
    }

    /// `zones` has nothing for a side without pawns.
    fn promotion(&mut self, zones: &[Option<Vec<Square>>; 2]) -> Result<Vec<String>, Fault> {
        let (sheet, board) = (self.sheet, &self.array.board);
        let sides: Vec<_> =
            Side::BOTH.into_iter().zip(zones).filter_map(|(side, it)| Some((side, it.as_ref()?))).collect();
        let choice = |side| Vec::from_iter(sheet.listed("promotionPieceTypes", side).into_iter().rev());
        let is_offered = |role: &Role| sides.iter().any(|&(side, _)| choice(side).contains(role));
        let mut all: Vec<_> = sheet.men.keys().rev().copied().filter(is_offered).collect();
        let is_mandatory = sheet.flag("mandatoryPawnPromotion");
        if all.is_empty() && !is_mandatory && !sheet.flag("immobilityIllegal") {
            return Ok(vec!["promotions = []".into()]);
        }
        let is_officer = |role: &Role| *role != Role::KING && !self.pawns.contains(role);
        if all.is_empty() {
            // Pawns that must promote and have no choice are stuck. Offer a piece, and forbid it.
            all.extend(sheet.men.keys().copied().find(is_officer));
        }
        if all.is_empty() {
            return Err((sheet
                .lacks("promotionPieceTypes", "pawns that must promote in a game of pawns alone"))
            .help("add a piece, or set mandatoryPawnPromotion = false"));
        }
        if !all.iter().all(is_officer) {
            return Err(sheet.lacks("promotionPieceTypes", "promotion to a royal king or to a pawn"));
        }
        let (mut lines, mut terms) = (vec![format!("promotions = {:?}", self.letters(&all))], String::new());
        let last_ranks = |side: Side, count| squares(board, |square| board.rank_for(!side, square) <= count);
        let count = (1..board.ranks())
            .find(|&count| sides.iter().all(|&(side, zone)| *zone == last_ranks(side, count)));
        lines.extend(count.map(|count| format!("promotion-ranks = {count}")));
        for &(side, zone) in &sides {
            if zone.is_empty() {
                return Err((sheet.lacks("promotionRegion", "pawns that promote for one side only"))
                    .help(format!("set promotionRegion{side} to squares of the board")));
            }
            if count.is_none() {
                self.conditions.push(format!("{side}PromSquares {}", region::list(board, zone)));
            }
            if choice(side) != all {
                terms += &format!(" {side}Choice{}", self.symbols(&choice(side)));
            }
        }
        // A limit of more units than there are is none.
        let limit =
            |role| sheet.quotas.get(role).map(|&most| most as usize).filter(|&it| it <= board.cells());
        let quota: Vec<_> = all.iter().flat_map(|role| vec![*role; limit(role).unwrap_or(0)]).collect();
        terms.extend((!quota.is_empty()).then(|| format!(" Quota{}", self.symbols(&quota))));
        terms.extend(
            (!is_mandatory).then(|| if sheet.flag("immobilityIllegal") { " Deferred" } else { " Optional" }),
        );
        if !terms.is_empty() {
            let promotes_at_once = |&(side, zone): &(Side, &Vec<Square>)| {
                self.landings(side).iter().any(|square| zone.contains(square))
            };
            if sides.iter().any(promotes_at_once) {
                return Err(sheet.lacks("promotionRegion", "limited or optional promotion by a double step"));
            }
            self.conditions.push(format!("PawnPromotion{terms}"));
        }
        Ok(lines)
    }

    /// Mab can keep a piece from a square that it could never leave only by promoting it there.
    fn refuse_dead_ends(&self, zones: &[Option<Vec<Square>>; 2]) -> Result<(), Fault> {
        let board = &self.array.board;
        for (&role, movement) in self.movements.iter().filter(|_| self.sheet.flag("immobilityIllegal")) {
            for side in self.owners(role) {
                let sign = if side == Side::White { 1 } else { -1 };
                let is_dead = |from| {
                    movement
                        .reach()
                        .all(|end| board.step(from, Step::flat(sign * end.file, sign * end.rank)).is_none())
                };
                let zone = zones[side as usize]
                    .as_deref()
                    .filter(|_| self.pawns.contains(&role))
                    .unwrap_or_default();
                let can_arrive = !movement.walk.routes.is_empty();
                if can_arrive && squares(board, is_dead).iter().any(|square| !zone.contains(square)) {
                    let what = format!("a ban on the squares that a {} cannot leave", role.name());
                    return Err(self.sheet.lacks("immobilityIllegal", &what));
                }
            }
        }
        Ok(())
    }

    fn double_step_origins(&self, side: Side) -> Vec<Square> {
        let (board, region) = (&self.array.board, self.sheet.region("doubleStepRegion", side));
        squares(board, |square| {
            region.contains(board, square) && board.rank_for(side, square) + 2 <= board.ranks()
        })
    }

    /// The whole ranks that lie `distance` beyond where the pawns of `side` begin a double step.
    fn beyond_origins(&self, side: Side, distance: u8) -> Vec<Square> {
        let board = &self.array.board;
        let steps = |&role: &Role| self.movements[&role].has_initial() && self.owners(role).contains(&side);
        let origins = if self.pawns.iter().any(steps) { self.double_step_origins(side) } else { Vec::new() };
        squares(board, |at| {
            origins.iter().any(|&from| board.rank_for(side, from) + distance == board.rank_for(side, at))
        })
    }

    fn landings(&self, side: Side) -> Vec<Square> {
        self.beyond_origins(side, 2)
    }

    fn double_step(&mut self) -> Result<Vec<String>, Fault> {
        let (board, origins) = (&self.array.board, Side::BOTH.map(|side| self.double_step_origins(side)));
        let misfit = |aslant| self.pawns.iter().copied().rfind(|role| !self.movements[role].doubles(aslant));
        let mut lines = match (misfit(true), misfit(false)) {
            (None, _) => Vec::new(),
            (_, None) => vec!["doubles-aslant = false".to_owned()],
            (_, Some(role)) => {
                let what = "initial moves other than the same lame double steps for all pawns";
                return Err(self.lacks_piece(role, what).help("write them as in mfWcfFifmnD"));
            }
        };
        let [first, last] = [origins[0].first(), origins[0].last()]
            .map(|it| it.map_or(0, |&at| board.rank_for(Side::White, at)));
        let is_by_ranks = Side::BOTH.into_iter().all(|side| {
            origins[side as usize]
                == squares(board, |square| (first..=last).contains(&board.rank_for(side, square)))
        });
        let is_confusable = |role: &&Role| {
            let movement = &self.movements[role];
            (movement.has_initial() || !is_by_ranks) && movement.reach().any(|end| end.rank == 2)
        };
        if let Some(&role) = self.pawns.iter().find(is_confusable) {
            return Err(
                self.lacks_piece(role, "a pawn that advances two ranks in other ways than its double step")
            );
        }
        if is_by_ranks {
            lines.push(format!(
                "double-step = {}",
                if first == last { first.to_string() } else { format!("[{first}, {last}]") }
            ));
        } else {
            let lists = Side::BOTH.into_iter().zip(&origins).filter(|(_, squares)| !squares.is_empty());
            let lists: String =
                lists.map(|(side, squares)| format!(" For{side} {}", region::list(board, squares))).collect();
            self.conditions.push(format!("DoubleStepSquares{lists}"));
        }
        Ok(lines)
    }

    /// Whether the pawns of `side` take en passant, unless they have no captures.
    fn takes_in_passing(&self, side: Side) -> Result<Option<bool>, Fault> {
        let mut answers = BTreeSet::new();
        for (&role, movement) in self.movements.iter().filter(|(role, _)| self.owners(**role).contains(&side))
        {
            let may =
                role == Role::PAWN || (role != Role::KING && self.sheet.lists("enPassantTypes", side, role));
            let mut takes = movement.pure_captures().map(|is_pure| is_pure && may);
            if self.pawns.contains(&role) {
                answers.extend(takes);
            } else if takes.any(|it| it) {
                return Err(self.lacks_piece(role, "captures en passant by a piece that is no pawn"));
            }
        }
        match answers.len() {
            2 => Err(self.sheet.lacks("enPassantTypes", "en passant for only some of the pawns' captures")),
            _ => Ok(answers.first().copied()),
        }
    }

    /// The value of the key `en-passant`.
    fn en_passant(&self, zones: &[Option<Vec<Square>>; 2]) -> Result<String, Fault> {
        let (sheet, board) = (self.sheet, &self.array.board);
        // Each rank that is skipped, counted for the pawn that skips it, and whether it is open there.
        let mut cases = BTreeSet::new();
        for side in Side::BOTH {
            let (skipped, region) = (self.beyond_origins(!side, 1), sheet.region("enPassantRegion", side));
            let has_chance = skipped.iter().any(|&square| region.contains(board, square));
            let takes = if has_chance { self.takes_in_passing(side)? } else { Some(false) };
            let (Some(takes), zone) = (takes, zones[side as usize].as_deref().unwrap_or_default()) else {
                continue;
            };
            let is_open = |square| takes && region.contains(board, square);
            cases.extend(skipped.iter().map(|&square| (board.rank_for(!side, square), is_open(square))));
            // Fairy-Stockfish would not promote the capturer. It matters if two pawns can meet so.
            let can_meet = |at: &Square| !zones.iter().flatten().any(|zone| zone.contains(at));
            let can_wait = !sheet.flag("mandatoryPawnPromotion") || self.landings(!side).iter().any(can_meet);
            if can_wait && skipped.iter().any(|&square| is_open(square) && zone.contains(&square)) {
                return Err(
                    sheet.lacks("promotionRegion", "en passant on a promotion square, without promotion")
                );
            }
        }
        let open: Vec<_> = cases.iter().filter(|case| case.1).map(|case| case.0).collect();
        match open[..] {
            _ if open.len() == cases.len() => Ok("true".into()),
            [] => Ok("false".into()),
            [rank] if !cases.contains(&(rank, false)) => Ok(rank.to_string()),
            _ => Err(sheet.lacks("enPassantRegion", "en passant that differs by side or by file")),
        }
    }
}
