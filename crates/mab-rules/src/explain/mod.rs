//! Why a move is legal or not, in words. The generator decides; this only finds the reason.

mod fairy;
mod survey;

use mab_board::{Cell, Hop, Path, Paths, Purpose, SquareSet};
use mab_model::{Explanation, Geometry, Kind, Played, Side, Square, Unit};

use crate::generate::castling::CastlingMove;
use crate::midmove::Journal;
use crate::{Army, Instance, Move, Position, Rules};

/// A path to one square, and what stops the unit on it.
struct Way {
    /// From origin to destination.
    squares: Vec<Square>,
    obstacle: Option<String>,
}

impl<I: Instance> Rules<I> {
    pub(crate) fn explanation(
        &self,
        position: &Position<I>,
        from: Square,
        to: Square,
        promotion: Option<Kind>,
        played: Option<Played>,
    ) -> Explanation {
        let mut path = Vec::new();
        let remarks = match &played {
            Some(played) => {
                path = match (played.castling, played.via) {
                    (Some(_), _) => vec![from, played.to],
                    (_, Some(via)) => vec![from, via, played.to],
                    _ => self.clear_way(position, &self.variant.geometry, from, to, played.capture.is_some()),
                };
                self.consequences(position, played)
            }
            None => self.objections(position, from, to, promotion, &mut path),
        };
        Explanation { played, path, remarks }
    }

    fn consequences(&self, position: &Position<I>, played: &Played) -> Vec<String> {
        let name = |square| self.variant.geometry.name(square);
        let mut remarks = Vec::new();
        if let Some(castling) = played.castling {
            let partner = self.describe(position, castling.partner_from);
            remarks.push(format!("castles: the {partner} goes to {}", name(castling.partner_to)));
        }
        remarks.extend(played.via.map(|via| format!("sets out from {}", name(via))));
        if let Some((square, _)) = played.capture {
            let manner = if played.is_en_passant() { " en passant" } else { "" };
            remarks.push(format!("takes the {}{manner}", self.describe(position, square)));
        }
        remarks.extend((played.to != played.target).then(|| format!("goes on to {}", name(played.to))));
        remarks.extend(played.promotion.map(|kind| format!("promotes to {}", self.variant.piece(kind).name)));
        remarks.extend(played.effects.iter().filter_map(|effect| self.effect_in_words(effect)));
        let after = self.play(position, self.intent(position, played));
        remarks.extend(self.checks(&after, after.turn).into_iter().map(|check| format!("checks {check}")));
        remarks
    }

    fn objections(
        &self,
        position: &Position<I>,
        from: Square,
        to: Square,
        promotion: Option<Kind>,
        path: &mut Vec<Square>,
    ) -> Vec<String> {
        let (board, side) = (&self.variant.geometry, position.turn);
        if let Some(outcome) = self.ending(position) {
            return vec![format!("the game is over: {}", outcome.reason)];
        }
        if self.has_commands() && position.occupied().contains(from) {
            let mut hooks = self.hooks.commands.iter();
            if let Some(hook) = hooks.find(|hook| !hook.movable(self, position).contains(from)) {
                return vec![hook.reason().into()];
            }
            let made = Move::new(from, to);
            if self.commandeers(position, made) {
                return match self.commanded_moves(position).contains(&made) {
                    true => self.objections_after(position, made),
                    false => vec![format!("the {} has no such move", self.describe(position, from))],
                };
            }
        }
        let unit = match position.unit(from) {
            Some(_) if position.side(side).contains(from) => position.unit_of(side, from),
            Some(_) => {
                return vec![format!("it is {side}'s move, and that is a {}", self.describe(position, from))];
            }
            None => return vec![format!("there is no unit on {}", board.name(from))],
        };
        let named = |way: &&CastlingMove<_>| {
            way.king == Unit::new(side, unit.kind)
                && way.castling.king_from == from
                && self.variant.castling_target(way.castling) == to
        };
        // Across the edge, two castlings share a name: prefer the one whose partner is at home.
        let castlings = self.castlings.iter().filter(named);
        if let Some(way) = castlings.min_by_key(|way| (way.homes - position.unmoved).len()) {
            return self.castling_objections(position, way);
        }
        if board.is_hole(to) || position.walls().contains(to) {
            return vec![format!("{} is a hole", board.name(to))];
        }
        if let Some(objections) = self.fairy_objections(position, from, to, promotion) {
            return objections;
        }
        let in_passing = position
            .en_passant
            .filter(|step| step.skipped == to && self.passing_capturers(position, *step).contains(from));
        let captures = in_passing.is_some() || position.side(!side).contains(to);
        let mut ways = self.ways_to(position, board, from, to, captures);
        ways.sort_by_key(|way| (way.obstacle.is_some(), way.squares.len()));
        let Some(best) = ways.first() else {
            return vec![self.lack_of_way(position, from, to, captures, path)];
        };
        path.clone_from(&best.squares);
        if from != to && position.side(side).contains(to) {
            return vec![format!("the {} is in the way", self.describe(position, to))];
        }
        if best.obstacle.is_some() {
            let blocked =
                |way: &Way| Some(format!("{} {}", self.trace(&way.squares), way.obstacle.as_ref()?));
            let mut remarks: Vec<_> = ways.iter().filter_map(blocked).collect();
            remarks.extend(self.bump_objection(position, from, to, captures, path));
            return remarks;
        }
        let mut tested = *position;
        in_passing.inspect(|step| tested.lift(step.victim, !side));
        if let Some(objection) = self.ban_objection(&tested, from, to) {
            return vec![objection];
        }
        if let Some(objection) = self.promotion_objection(unit, to, promotion) {
            return vec![objection];
        }
        let made = if in_passing.is_some() { Move::new(from, to).in_passing() } else { Move::new(from, to) };
        self.objections_after(position, promotion.map_or(made, |kind| made.promoting(kind)))
    }

    pub(super) fn ban_objection(&self, position: &Position<I>, from: Square, to: Square) -> Option<String> {
        self.hooks.bans.iter().find_map(|hook| {
            let barred = hook.barred(self, position);
            (barred.units.contains(from) && barred.squares.contains(to))
                .then(|| hook.explain(self, position, to))
        })
    }

    fn promotion_objection(&self, unit: Unit, to: Square, promotion: Option<Kind>) -> Option<String> {
        let choices = &self.variant.pawns.promotions;
        let names: Vec<_> = choices.iter().map(|&kind| self.variant.piece(kind).name.as_str()).collect();
        let promotes = self.army.is_pawn(unit.kind) && self.promotion_zone[unit.side].contains(to);
        match promotion {
            None if !promotes => None,
            Some(_) if !promotes => Some("the move is no promotion".into()),
            Some(kind) if choices.contains(&kind) => None,
            _ => Some(format!("the pawn must promote to one of: {}", names.join(", "))),
        }
    }

    fn castling_objections(&self, position: &Position<I>, way: &CastlingMove<I::Set>) -> Vec<String> {
        let (board, castling) = (&self.variant.geometry, way.castling);
        if !(way.homes - position.unmoved).is_empty() {
            return vec![format!(
                "{} has no right to castle with {}",
                castling.side,
                board.name(castling.partner_from)
            )];
        }
        if !self.is_fit_to_castle(position, way) {
            return vec!["a king who is not royal cannot castle".into()];
        }
        if let Some(blocker) = (way.clear & position.occupied()).first() {
            return vec![format!("castling is blocked by the {}", self.describe(position, blocker))];
        }
        if let Some(wall) = (way.clear & position.walls()).first() {
            return vec![format!("castling is blocked by the hole on {}", board.name(wall))];
        }
        if let Some(reason) = self.limit_on_castling(position, way) {
            return vec![reason.into()];
        }
        if let Some((square, passing)) = self.check_in_transit(position, way) {
            let manner = if square == castling.king_from { "out of" } else { "through" };
            let checks = self.checks_on(&passing, castling.side, square).into_iter();
            if checks.len() == 0 {
                return vec![format!("the king may not step to {}", board.name(square))];
            }
            return checks.map(|check| format!("no castling {manner} a check to {check}")).collect();
        }
        if let Some(objection) = self.ban_objection(position, castling.king_from, castling.king_to) {
            return vec![objection];
        }
        let index = self.castlings.iter().position(|other| other.castling == castling).unwrap_or_default();
        match self.objections_after(position, way.as_move(index)) {
            objections if objections.is_empty() => vec!["the move is no promotion".into()],
            objections => objections,
        }
    }

    pub(crate) fn objections_after(&self, position: &Position<I>, made: Move) -> Vec<String> {
        let (mut after, mut journal) = (*position, Journal::default());
        self.make_out_of_line(position, &mut after, made, Some(&mut journal), false);
        if let Some(objection) = journal.objection {
            return vec![objection.into()];
        }
        let checks = self.checks(&after, position.turn);
        if checks.is_empty() {
            let veto = self.judge().veto(&after).map(|veto| veto.reason());
            return veto
                .or_else(|| self.selection_objection(position, made))
                .into_iter()
                .map(Into::into)
                .collect();
        }
        checks.into_iter().map(|check| format!("it leaves a check to {check}")).collect()
    }

    fn lack_of_way(
        &self,
        position: &Position<I>,
        from: Square,
        to: Square,
        captures: bool,
        path: &mut Vec<Square>,
    ) -> String {
        if let Some(objection) = self.bump_objection(position, from, to, captures, path) {
            return objection;
        }
        let board = &self.variant.geometry;
        let (unit, target) = (self.describe(position, from), board.name(to));
        match (self.ways_to(position, board, from, to, !captures).is_empty(), captures) {
            (true, _) => format!("the {unit} has no path to {target}"),
            (false, true) => format!("the {unit} may move to {target}, but not capture there"),
            (false, false) => format!("the {unit} may go to {target} only to capture an enemy"),
        }
    }

    /// If the capture has a clear path that the peace bump spoils, says so and shows that path.
    fn bump_objection(
        &self,
        position: &Position<I>,
        from: Square,
        to: Square,
        captures: bool,
        path: &mut Vec<Square>,
    ) -> Option<String> {
        let mut level_board = self.variant.geometry.clone();
        level_board.peace_bump = false;
        let way = self.clear_way(position, &level_board, from, to, true);
        (captures && !way.is_empty()).then(|| {
            *path = way;
            format!("{} goes backwards over the peace bump, so it cannot capture", self.trace(path))
        })
    }

    /// Each check to `side`: whom, from where, and by which path.
    fn checks(&self, position: &Position<I>, side: Side) -> Vec<String> {
        if let Some(peril) = self.hooks.perils.last() {
            let check = self.in_check(position, side).then(|| format!("{side}, {}", peril.reason()));
            return check.into_iter().collect();
        }
        position.royal(side).into_iter().flat_map(|king| self.checks_on(position, side, king)).collect()
    }

    fn checks_on(&self, position: &Position<I>, side: Side, king: Square) -> Vec<String> {
        if self.has_subtle_checks || self.overleapers != 0 {
            return self.fairy_checks(position, side, king);
        }
        let passing = position.en_passant.filter(|step| step.victim == king);
        let check = |from| {
            let mut way = self.clear_way(position, &self.variant.geometry, from, king, true);
            if let Some(step) = passing
                .filter(|&step| way.is_empty() && self.passing_capturers(position, step).contains(from))
            {
                way = vec![from, step.skipped];
            }
            let (target, checker) = (self.describe(position, king), self.describe(position, from));
            (!way.is_empty()).then(|| format!("the {target} from the {checker}, by {}", self.trace(&way)))
        };
        (self.observers(position, !side, king) & self.could_check(position, !side, king))
            .into_iter()
            .filter_map(check)
            .collect()
    }

    fn could_check(&self, position: &Position<I>, side: Side, king: Square) -> I::Set {
        let passing =
            position.en_passant.map_or(I::Set::EMPTY, |step| self.passing_capturers(position, step));
        self.army.aimed_at(position, side, king) | passing
    }

    /// The shortest clear path, or an empty one.
    fn clear_way(
        &self,
        position: &Position<I>,
        board: &Geometry,
        from: Square,
        to: Square,
        captures: bool,
    ) -> Vec<Square> {
        let clear = self
            .ways_to(position, board, from, to, captures)
            .into_iter()
            .filter(|way| way.obstacle.is_none());
        clear.map(|way| way.squares).min_by_key(Vec::len).unwrap_or_default()
    }

    fn ways_to(
        &self,
        position: &Position<I>,
        board: &Geometry,
        from: Square,
        to: Square,
        captures: bool,
    ) -> Vec<Way> {
        let Some(unit) = position.unit(from) else { return Vec::new() };
        let purpose = if captures { Purpose::Capture } else { Purpose::Move };
        let side = if unit.is_neutral() { position.turn } else { unit.side };
        let paths =
            Paths::of_origins(board, &self.variant.walk(unit.kind), side, purpose, |origin| origin == from);
        let way = |path: Path| {
            let cells = path.before(to)?;
            let passed: Vec<_> = cells.iter().map(|cell| cell.square).collect();
            let obstacle = match path.hop {
                Hop::Marked | Hop::OverEnemies => self.unmet_need(position, side, cells, path.hop),
                hop => self.obstacle(position, &passed, hop),
            };
            Some(Way { squares: [&[from][..], &passed, &[to]].concat(), obstacle })
        };
        let mut ways: Vec<Way> = paths.from(from).filter_map(way).collect();
        let walker = Unit::new(side, unit.kind);
        let relayed = self.variant.piece(unit.kind).walk.has(Hop::Relay)
            && ways.iter().all(|way| way.obstacle.is_some())
            && self.army.attacks(walker, from, position.occupied()).contains(to);
        ways.extend(relayed.then(|| Way { squares: vec![from, to], obstacle: None }));
        ways.dedup_by(|a, b| (&a.squares, &a.obstacle) == (&b.squares, &b.obstacle));
        ways
    }

    fn obstacle(&self, position: &Position<I>, passed: &[Square], hop: Hop) -> Option<String> {
        let mut units = passed.iter().copied().filter(|&square| position.occupied().contains(square));
        if hop.seeks_hurdle() {
            let Some(hurdle) = units.next() else { return Some("has no hurdle".into()) };
            if hop != Hop::AnyDistance && passed.last() != Some(&hurdle) {
                return Some(format!("ends just beyond its hurdle, the {}", self.describe(position, hurdle)));
            }
        }
        units.next().map(|blocker| format!("is blocked by the {}", self.describe(position, blocker)))
    }

    fn unmet_need(&self, position: &Position<I>, side: Side, cells: &[Cell], hop: Hop) -> Option<String> {
        let units = if hop == Hop::OverEnemies { position.side(!side) } else { position.occupied() };
        let cell = cells.iter().find(|cell| units.contains(cell.square) != cell.hurdle)?;
        Some(match cell.hurdle {
            true => format!("has no hurdle on {}", self.variant.geometry.name(cell.square)),
            false => format!("is blocked by the {}", self.describe(position, cell.square)),
        })
    }

    fn trace(&self, squares: &[Square]) -> String {
        squares.iter().map(|&square| self.variant.geometry.name(square)).collect::<Vec<_>>().join("-")
    }
}
