//! The one move generator.
//!
//! Walks and bans give each unit's destinations. Pins and attacks then sort them into safe and
//! unsafe. Where the guarantees say that this settles a move's legality, it is never played;
//! every other move is played and tested.

pub(crate) mod castling;
mod mating;
mod perft;
mod selection;
pub(crate) mod sink;
pub(crate) mod special;
mod trust;

use std::ops::ControlFlow::{self, Continue};

use mab_board::SquareSet;
use mab_board::cpu::accelerated;
use mab_model::{Finish, Square, Unit};
use smallvec::SmallVec;

use crate::check::Pressure;
use crate::generate::sink::{Count, First, Sink};
use crate::generate::trust::Trust;
use crate::{Army, Barred, Instance, Move, Position, Rules};

/// The bans on the side to move.
pub(crate) struct Bans<S>(SmallVec<[Barred<S>; 2]>);

impl<S: SquareSet> Bans<S> {
    /// The squares barred to the unit on `from`.
    #[inline(always)]
    pub fn barred(&self, from: Square) -> S {
        if self.0.is_empty() {
            return S::EMPTY;
        }
        self.0.iter().filter(|ban| ban.units.contains(from)).fold(S::EMPTY, |all, ban| all | ban.squares)
    }
}

/// What holds for all moves from one position.
struct Node<'a, I: Instance> {
    rules: &'a Rules<I>,
    position: &'a Position<I>,
    bans: Bans<I::Set>,
    trust: Trust<I::Set>,
}

impl<I: Instance> Rules<I> {
    /// Appends the legal moves. A finished game has none.
    #[inline]
    pub fn moves(&self, position: &Position<I>, moves: &mut Vec<Move>) {
        if self.ending(position).is_none() {
            self.moves_if_unfinished(position, moves);
        }
    }

    /// Appends the moves that would be legal if no condition had ended the game.
    #[inline]
    pub fn moves_if_unfinished(&self, position: &Position<I>, moves: &mut Vec<Move>) {
        if self.selects(position) {
            return moves.append(&mut self.selected_moves(position));
        }
        self.unselected_moves(position, moves);
    }

    /// Appends the moves that would be legal if no [`Selection`](crate::Selection) compared them.
    #[inline(never)]
    pub fn unselected_moves(&self, position: &Position<I>, moves: &mut Vec<Move>) {
        let _ = self.node(position).generate(moves);
    }

    /// Appends the moves that walks, bans and effects allow, whatever becomes of the royal units.
    /// Castling out of or through check is left out, since no later test could tell.
    pub fn candidates(&self, position: &Position<I>, moves: &mut Vec<Move>) {
        let start = moves.len();
        self.intentions(position, moves);
        if self.has_effects() && !self.effects_are_harmless() {
            let triggers = self.all_triggers(position);
            for made in moves.split_off(start) {
                if made.is_plain() && !triggers.from(made.from()).contains(made.to()) {
                    moves.push(made);
                } else {
                    let _ =
                        self.variations(position, made, false, |made, _| Sink::<I::Set>::one(moves, made));
                }
            }
        }
    }

    /// As [`candidates`](Self::candidates), before any effect: each move has its first choices.
    #[inline]
    pub fn intentions(&self, position: &Position<I>, moves: &mut Vec<Move>) {
        if self.has_commands() {
            return moves.append(&mut self.commanded_moves(position));
        }
        self.own_intentions(position, moves);
    }

    /// Those with the units of the side to move.
    pub(crate) fn own_intentions(&self, position: &Position<I>, moves: &mut Vec<Move>) {
        let node = Node { rules: self, position, bans: self.bans(position), trust: Trust::ALL };
        for from in position.side(position.turn) {
            let unit = Unit::new(position.turn, position.kind_on(from));
            let _ = node.pass_on(Trust::ALL, unit, from, node.destinations(unit, from), I::Set::ALL, moves);
        }
        if self.may_have_special_moves(position) {
            moves.extend(self.special_moves(position));
        }
    }

    /// The number of legal moves.
    #[inline]
    pub fn count_moves(&self, position: &Position<I>) -> u32 {
        if self.ending(position).is_some() {
            return 0;
        }
        if self.selects(position) {
            return self.selected_moves(position).len() as u32;
        }
        accelerated(
            self.bmi,
            #[inline(always)]
            || {
                let mut count = Count(0);
                let _ = self.node(position).generate(&mut count);
                count.0
            },
        )
    }

    /// Some legal move, a king's if there is one. It may be one that a selection passes over.
    #[inline]
    pub fn first_move(&self, position: &Position<I>) -> Option<Move> {
        let first = self.first_unselected_move(position).filter(|_| self.ending(position).is_none());
        if first.is_some() && self.may_select_none() {
            let counts =
                |&made: &Move| !self.is_no_escape(made) || !self.is_stuck(position, Finish::Stalemate);
            return self.selected_moves(position).into_iter().find(counts);
        }
        first
    }

    #[inline(never)]
    pub(crate) fn first_unselected_move(&self, position: &Position<I>) -> Option<Move> {
        let mut first = First(None);
        let _ = self.node(position).generate(&mut first);
        first.0
    }

    /// Whether the unit on `from` has a step that captures nothing and leaves its side out of check.
    /// Vetoes and selections have no say: they look ahead, and an effect that asks would recur.
    pub fn has_quiet_move(&self, position: &Position<I>, from: Square) -> bool {
        let (side, mut moves) = (position.turn, Vec::new());
        let unit = Unit::new(side, position.kind_on(from));
        let node = Node { rules: self, position, bans: self.bans(position), trust: Trust::ALL };
        let targets = node.destinations(unit, from) - position.occupied();
        let _ = node.pass_on(Trust::ALL, unit, from, targets, I::Set::ALL, &mut moves);
        let stop_if_safe = |_, after: &Position<I>| {
            if self.in_check(after, side) { Continue(()) } else { ControlFlow::Break(()) }
        };
        moves.into_iter().any(|made| self.variations(position, made, false, stop_if_safe).is_break())
    }

    /// Whether `made` is legal with its own or any later choices. Selections have no say.
    pub fn has_legal_form(&self, position: &Position<I>, made: Move) -> bool {
        self.pass_on_if_legal(position, made, &mut First(None)).is_break()
    }

    /// The position after `made`, if that is legal. It may be any move from another position.
    #[inline(always)]
    pub fn try_play(&self, position: &Position<I>, made: Move) -> Option<Position<I>> {
        if !self.is_playable(position, made) {
            return None;
        }
        let after = self.play(position, made);
        (self.allows(&after) && self.is_selected(position, made)).then_some(after)
    }

    #[inline(always)]
    fn is_playable(&self, position: &Position<I>, made: Move) -> bool {
        let (from, to, side) = (made.from(), made.to(), position.turn);
        if self.has_commands() {
            return self.ending(position).is_none()
                && made.choosing(0).is_some_and(|made| self.commanded_moves(position).contains(&made));
        }
        if !position.side(side).contains(from) || self.ending(position).is_some() {
            return false;
        }
        if made.is_en_passant() || made.is_walkless() {
            return made.choosing(0).is_some_and(|made| self.special_moves(position).contains(&made));
        }
        let unit = Unit::new(side, position.kind_on(from));
        let promotes = self.army.is_pawn(unit.kind) && self.promotion_zone[side].contains(to);
        promotes == made.promotion().is_some()
            && self.destinations(position, &self.bans(position), unit, from).contains(to)
    }

    #[inline(always)]
    pub(crate) fn bans(&self, position: &Position<I>) -> Bans<I::Set> {
        let mut bans = SmallVec::new();
        if !I::ORTHODOX {
            for hook in &self.hooks.bans {
                bans.push(hook.barred(self, position));
            }
        }
        Bans(bans)
    }

    /// The squares barred to the unit on `from`, which is of the side to move.
    pub fn barred(&self, position: &Position<I>, from: Square) -> I::Set {
        self.bans(position).barred(from)
    }

    /// Where walks and bans let `unit` go, castling and en passant aside.
    #[inline(always)]
    pub(crate) fn destinations(
        &self,
        position: &Position<I>,
        bans: &Bans<I::Set>,
        unit: Unit,
        from: Square,
    ) -> I::Set {
        let mut targets = if self.has_gaits() {
            self.sight(position).destinations(unit.side, from)
        } else {
            self.army.destinations(unit, from, position.only(unit.side), position.occupied())
        };
        if !I::ORTHODOX {
            targets -= bans.barred(from);
            // A pawn that could also step onto the skipped square captures: one move, not two.
            if let Some(step) = position.en_passant
                && targets.contains(step.skipped)
                && self.passing_capturers(position, step).contains(from)
            {
                targets.remove(step.skipped);
            }
        }
        targets
    }

    #[inline(always)]
    fn node<'a>(&'a self, position: &'a Position<I>) -> Node<'a, I> {
        Node { rules: self, position, bans: self.bans(position), trust: self.trust(position) }
    }

    /// Passes on `made` with each set of choices that is legal.
    #[inline(never)]
    fn pass_on_if_legal(
        &self,
        position: &Position<I>,
        made: Move,
        sink: &mut impl Sink<I::Set>,
    ) -> ControlFlow<()> {
        self.variations(
            position,
            made,
            false,
            |made, after| if self.allows(after) { sink.one(made) } else { Continue(()) },
        )
    }
}

impl<I: Instance> Node<'_, I> {
    /// A constant in orthodox chess, so that every test of it compiles away.
    #[inline(always)]
    fn trust(&self) -> Trust<I::Set> {
        if I::ORTHODOX { Trust::ALL } else { self.trust }
    }

    /// The king comes first, as he most often shows that a position is no mate.
    #[inline(always)]
    fn generate<K: Sink<I::Set>>(&self, sink: &mut K) -> ControlFlow<()> {
        let (rules, position, mut trust) = (self.rules, self.position, self.trust());
        if rules.has_commands() {
            let mut moves = rules.commanded_moves(position).into_iter();
            return moves.try_for_each(|made| rules.pass_on_if_legal(position, made, sink));
        }
        let side = position.turn;
        let mut others = position.side(side);
        let mut pressure = Pressure::<I::Set>::NONE;
        let king = position.royal(side).first().filter(|_| !(trust.if_safe | trust.if_unsafe).is_empty());
        if let Some(king) = king {
            let unit = Unit::new(side, if I::ORTHODOX { crate::army::KING } else { position.kind_on(king) });
            let flights = self.destinations(unit, king);
            self.pass_on(trust, unit, king, flights, rules.unguarded(position, king, flights), sink)?;
            others.remove(king);
            pressure = rules.pressure(position, king);
        }
        let Pressure { mut evasions, pinned, delicate, is_hopped } = pressure;
        if !I::ORTHODOX {
            trust.if_safe -= delicate;
            trust.tested |= delicate;
            if is_hopped {
                evasions &= delicate;
            }
            for from in others & trust.tested {
                let unit = Unit::new(side, position.kind_on(from));
                self.pass_on(trust, unit, from, self.destinations(unit, from), evasions, sink)?;
            }
            others -= trust.tested;
        }
        rules.army.each_kind(
            #[inline(always)]
            |kind| {
                if I::ORTHODOX && kind == crate::army::KING {
                    return Continue(());
                }
                let unit = Unit::new(side, kind);
                let mut units = (position.kind(kind) & others) - pinned;
                if !I::ORTHODOX && units.is_empty() {
                    return Continue(());
                }
                if rules.army.is_pawn(kind) {
                    if let Some(allowed) =
                        self.allowed_to_all(trust, units, evasions, !rules.promotion_zone[side])
                        && (I::ORTHODOX || position.en_passant.is_none())
                    {
                        let promoting = units & rules.promotion_approach[side];
                        units = promoting
                            | rules.army.pawns_at_once(position, kind, units - promoting, allowed, sink)?;
                    }
                } else if let Some(allowed) = self.allowed_to_all(trust, units, evasions, I::Set::ALL) {
                    return rules.army.pieces_at_once(position, kind, units, allowed, sink);
                }
                for from in units {
                    self.pass_on(trust, unit, from, self.destinations(unit, from), evasions, sink)?;
                }
                Continue(())
            },
        )?;
        if let Some(king) = king {
            for from in pinned & others {
                let unit = Unit::new(side, position.kind_on(from));
                let safe = evasions & rules.pin_line(position, king, from);
                self.pass_on(trust, unit, from, self.destinations(unit, from), safe, sink)?;
            }
        }
        if rules.may_have_special_moves(position) {
            for made in rules.special_moves(position) {
                match made.castling() {
                    Some(index) if I::ORTHODOX => {
                        if rules.lands_unattacked(position, &rules.castlings[index]) {
                            sink.one(made)?;
                        }
                    }
                    _ if K::SEEKS_ESCAPE && rules.is_no_escape(made) => {}
                    _ => rules.pass_on_if_legal(position, made, sink)?,
                }
            }
        }
        Continue(())
    }

    #[inline(always)]
    fn destinations(&self, unit: Unit, from: Square) -> I::Set {
        self.rules.destinations(self.position, &self.bans, unit, from)
    }

    /// Which squares of `region` the unpinned `units` may go to, if that is the same for all and
    /// no move needs a test.
    #[inline(always)]
    fn allowed_to_all(
        &self,
        trust: Trust<I::Set>,
        units: I::Set,
        safe: I::Set,
        region: I::Set,
    ) -> Option<I::Set> {
        if self.rules.has_gaits() {
            return None;
        }
        let mut allowed = safe;
        if !I::ORTHODOX {
            for ban in self.bans.0.iter().filter(|ban| ban.units.meets(units)) {
                allowed -= (units - ban.units).is_empty().then_some(ban.squares)?;
            }
        }
        (!trust.doubtful(safe).meets(region)).then_some(allowed)
    }

    /// Passes on the legal moves of one unit to `targets`, of which those in `safe` leave its
    /// king unattacked.
    #[inline(always)]
    fn pass_on(
        &self,
        trust: Trust<I::Set>,
        unit: Unit,
        from: Square,
        targets: I::Set,
        safe: I::Set,
        sink: &mut impl Sink<I::Set>,
    ) -> ControlFlow<()> {
        let (rules, position) = (self.rules, self.position);
        let trust = match trust.tested.contains(from) {
            _ if I::ORTHODOX => Trust::ALL,
            true => Trust::NONE,
            false => trust,
        };
        let mut legal = targets & safe & trust.if_safe;
        let mut doubtful = targets & trust.doubtful(safe);
        if rules.army.is_pawn(unit.kind) && targets.meets(rules.promotion_zone[unit.side]) {
            let (zone, choices) = (rules.promotion_zone[unit.side], &rules.variant.pawns.promotions);
            for to in legal & zone {
                sink.promotions(Move::new(from, to), choices)?;
            }
            for to in doubtful & zone {
                for made in choices.iter().map(|&kind| Move::new(from, to).promoting(kind)) {
                    rules.pass_on_if_legal(position, made, sink)?;
                }
            }
            legal -= zone;
            doubtful -= zone;
        }
        sink.moves(from, legal)?;
        for to in doubtful {
            rules.pass_on_if_legal(position, Move::new(from, to), sink)?;
        }
        Continue(())
    }
}
