//! The moves that reach a goal at once, found without playing those that cannot.
//!
//! To mate, a move must leave the king's square and all his flights attacked; to stalemate, all
//! his flights. What is not attacked already must come from the unit that moves, or from a line
//! that it opens. Few moves pass that test, and only they are played.

use std::ops::ControlFlow::{self, Break, Continue};

use mab_board::SquareSet;
use mab_model::{Finish, Kind, Side, Square, Unit};

use crate::{Army, Guarantees, Instance, Move, Position, Rules, Triggers};

/// What the side to move still lacks for its goal.
struct Net<S> {
    /// The squares that must be attacked and are not.
    open: S,
    /// The units that alone keep one of their own side from attacking such a square.
    gates: S,
    /// The squares behind the gates.
    behind_gates: S,
    /// The cells where a unit's arrival may let a hopper attack an open square.
    hurdles: S,
    /// Those open squares.
    behind_hurdles: S,
    /// The open squares that a unit closes by standing on them, as the king may be unable to take it.
    pluggable: S,
    /// All units but the hunted king, who cannot shield a square from an attack.
    occupied: S,
}

impl<I: Instance> Rules<I> {
    /// Whether the side to move can reach `goal` with one move.
    #[inline]
    pub fn can_reach(&self, position: &Position<I>, goal: Finish) -> bool {
        self.reaching_moves(position, goal, &mut |_| Break(())).is_break()
    }

    /// Visits the legal moves that reach `goal`.
    #[inline(never)]
    pub fn reaching_moves(
        &self,
        position: &Position<I>,
        goal: Finish,
        visit: &mut dyn FnMut(Move) -> ControlFlow<()>,
    ) -> ControlFlow<()> {
        if self.ending(position).is_some() {
            return Continue(());
        }
        let mut test = |made| self.visit_if_reaching(position, made, goal, visit);
        match self.net(position, goal) {
            Some(net) => self.closing_moves(position, &net, &mut test),
            None => {
                let mut moves = Vec::new();
                self.intentions(position, &mut moves);
                moves.into_iter().try_for_each(test)
            }
        }
    }

    #[inline(never)]
    fn visit_if_reaching(
        &self,
        position: &Position<I>,
        made: Move,
        goal: Finish,
        visit: &mut dyn FnMut(Move) -> ControlFlow<()>,
    ) -> ControlFlow<()> {
        self.variations(position, made, false, |made, after| {
            let reaches =
                self.is_reached(after, goal) && self.allows(after) && self.is_selected(position, made);
            if reaches { visit(made) } else { Continue(()) }
        })
    }

    /// Nothing if the rules give no licence to reason about attacks.
    #[inline(always)]
    fn net(&self, position: &Position<I>, goal: Finish) -> Option<Net<I::Set>> {
        let side = position.turn;
        let hunted = position.royal(!side);
        let licensed =
            I::ORTHODOX || (self.walks_show_attacks && self.guarantee(Guarantees::CHECK_NEEDS_ATTACK));
        let king = hunted.first().filter(|_| licensed && !hunted.has_several())?;
        let mut zone = if goal == Finish::Mate { hunted } else { I::Set::EMPTY };
        let kind = if I::ORTHODOX { crate::army::KING } else { position.kind_on(king) };
        let (field, none) = (self.army.field(Unit::new(!side, kind), king), I::Set::EMPTY);
        let mut pluggable = none;
        if self.free_flights_are_legal() {
            zone |= field - position.side(!side);
        } else if self.guarantee(Guarantees::QUIET_STEPS_ARE_FREE) && self.leaves_legal_moves() {
            pluggable = field - position.occupied();
            zone |= pluggable;
        }
        let occupied = position.occupied() - hunted;
        // A neutral king does not guard his own flights.
        let kingless;
        let position = if hunted.meets(position.neutrals()) {
            kingless = position.without(king);
            &kingless
        } else {
            position
        };
        let open = zone - self.army.guarded(position, side, zone, occupied);
        let mut net = Net {
            open,
            gates: none,
            behind_gates: none,
            hurdles: none,
            behind_hurdles: none,
            pluggable,
            occupied,
        };
        let _ = self.army.each_kind::<()>(
            #[inline(always)]
            |kind| {
                let unit = Unit::new(side, kind);
                if self.army.is_obstructible(unit) {
                    for from in position.kind(kind) & position.side(side) {
                        self.find_gates(position, unit, from, &mut net);
                    }
                }
                Continue(())
            },
        );
        Some(net)
    }

    /// The king of `side`, if for the rest of the game he can be mated or stalemated only by
    /// closing each of his flights, units can get about only by their own moves, and a royal
    /// unit stays royal, which a royal pawn does not when it promotes.
    pub fn cornerable_king(&self, position: &Position<I>, side: Side) -> Option<Square> {
        let kings = position.royal(side);
        let licensed = (I::ORTHODOX || self.walks_show_attacks)
            && self.guarantee(Guarantees::CHECK_NEEDS_ATTACK)
            && self.free_flights_are_legal()
            && !self.has_effects()
            && self.crowning_zone[side].is_empty()
            && position.neutrals().is_empty();
        kings.first().filter(|_| licensed && !kings.has_several())
    }

    /// Whether a royal unit may always step to a square that no enemy walk attacks.
    #[inline(always)]
    fn free_flights_are_legal(&self) -> bool {
        self.guarantee(Guarantees::EFFECTS_NEVER_EXPOSE | Guarantees::ROYALS_NEVER_BARRED)
            && self.leaves_legal_moves()
    }

    /// Whether a side with a move that leaves it out of check is neither mated nor stalemated.
    #[inline(always)]
    fn leaves_legal_moves(&self) -> bool {
        !self.has_vetoes() && !self.may_select_none() && !self.redefines_mate()
    }

    #[inline(always)]
    fn find_gates(&self, position: &Position<I>, unit: Unit, from: Square, net: &mut Net<I::Set>) {
        for target in self.army.aim(unit, from) & net.open {
            if self.army.hops(unit.kind) {
                let hopped = self.army.hopped(unit, from, target);
                if hopped.meets(position.side(unit.side)) {
                    net.gates |= hopped & position.side(unit.side);
                    net.behind_gates.insert(target);
                }
                net.hurdles |= hopped - net.occupied;
                net.behind_hurdles.insert(target);
            }
            for &way in self.army.ways(unit, from, target) {
                let blockers = way & net.occupied;
                if !blockers.has_several() && blockers.meets(position.side(unit.side)) {
                    net.gates |= blockers;
                    net.behind_gates.insert(target);
                }
            }
        }
    }

    /// Visits the unchecked moves that may close `net`.
    #[inline(always)]
    fn closing_moves(
        &self,
        position: &Position<I>,
        net: &Net<I::Set>,
        visit: &mut dyn FnMut(Move) -> ControlFlow<()>,
    ) -> ControlFlow<()> {
        let (side, bans) = (position.turn, self.bans(position));
        // An effect may close the net by itself.
        let triggers = self.all_triggers(position) | Triggers::by(position.royals() & position.neutrals());
        let hurdles = if I::ORTHODOX { I::Set::EMPTY } else { net.hurdles };
        self.army.each_kind(
            #[inline(always)]
            |kind| {
                let (unit, mut units) = (Unit::new(side, kind), position.kind(kind) & position.side(side));
                if units.is_empty() {
                    return Continue(());
                }
                let is_pawn = self.army.is_pawn(kind);
                let promoting = if is_pawn { self.promotion_approach[side] } else { I::Set::EMPTY };
                let posts = self.posts(unit, net.open, net);
                if (posts | triggers.squares | hurdles).is_empty() {
                    units &= net.gates | promoting | triggers.units;
                }
                for from in units {
                    let triggers = triggers.from(from);
                    let mut targets = self.destinations(position, &bans, unit, from);
                    let (needed, posts) = if net.gates.contains(from) {
                        (net.open - net.behind_gates, self.posts(unit, net.open - net.behind_gates, net))
                    } else {
                        (net.open, posts)
                    };
                    let occupied = net.occupied - I::Set::of(from);
                    let closes = |kind: Kind, to: Square| {
                        let mut needed = needed;
                        if !I::ORTHODOX {
                            needed -= net.pluggable & I::Set::of(to);
                            if hurdles.contains(to) {
                                needed -= net.behind_hurdles;
                            }
                        }
                        triggers.contains(to)
                            || (needed - self.army.attacks(Unit::new(side, kind), to, occupied)).is_empty()
                    };
                    if promoting.contains(from) {
                        for to in targets & self.promotion_zone[side] {
                            for &kind in
                                self.variant.pawns.promotions.iter().filter(|&&kind| closes(kind, to))
                            {
                                visit(Move::new(from, to).promoting(kind))?;
                            }
                        }
                        targets -= self.promotion_zone[side];
                    }
                    for to in targets & (posts | triggers | hurdles) {
                        if closes(kind, to) {
                            visit(Move::new(from, to))?;
                        }
                    }
                }
                Continue(())
            },
        )?;
        if self.may_have_special_moves(position) {
            self.special_moves(position).into_iter().try_for_each(visit)?;
        }
        Continue(())
    }

    /// The squares from which `unit` could close all of `targets`.
    #[inline(always)]
    fn posts(&self, unit: Unit, targets: I::Set, net: &Net<I::Set>) -> I::Set {
        let plugs = |target| if I::ORTHODOX { I::Set::EMPTY } else { net.pluggable & I::Set::of(target) };
        targets
            .into_iter()
            .fold(I::Set::ALL, |posts, target| posts & (self.army.sources(unit, target) | plugs(target)))
    }
}
