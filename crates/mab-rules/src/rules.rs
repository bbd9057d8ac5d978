use std::sync::OnceLock;

use mab_board::cpu::Bmi;
use mab_board::{BySide, Hop, Indexer, SquareSet};
use mab_model::{Attributes, Kind, Outcome, Setup, Side, Square, Unit, Variant};

use crate::generate::castling::CastlingMove;
use crate::hooks::schedule::Schedule;
use crate::sight::paths::WalkPaths;
use crate::{
    Army, Footprint, Guarantees, Hooks, Instance, Level, Position, Rulebook, Shortcuts, Trial, Upshot,
};

/// A variant and its conditions, compiled to tables and lists of hooks.
pub struct Rules<I: Instance> {
    pub(crate) variant: Variant,
    pub(crate) army: I::Army,
    pub(crate) hooks: Hooks<I>,
    pub(crate) castlings: Vec<CastlingMove<I::Set>>,
    /// While all of these are occupied, a side cannot castle.
    pub(crate) castling_doors: BySide<I::Set>,
    pub(crate) castling_homes: I::Set,
    pub(crate) schedule: Schedule,
    /// Where pawns promote.
    pub(crate) last_ranks: BySide<I::Set>,
    /// Where a pawn's move names its promotion: on the last ranks, unless it promotes late.
    pub(crate) promotion_zone: BySide<I::Set>,
    /// Where a pawn may stand one move from promotion.
    pub(crate) promotion_approach: BySide<I::Set>,
    /// Where a pawn's walk may take a long step.
    pub(crate) long_step_origins: BySide<I::Set>,
    /// Destinations where a promotion can add a royal unit.
    pub(crate) crowning_zone: BySide<I::Set>,
    /// Whether a unit can be taken only where a walk of the taker's own kind attacks it. Powers
    /// break this, and so do royal pawns, which can be taken in passing.
    pub(crate) walks_show_attacks: bool,
    /// One bit for each kind that takes its hurdle.
    pub(crate) overleapers: u32,
    /// One bit for each kind whose hurdle must be an enemy. It is followed by gaits, as under a limit.
    pub(crate) enemy_hoppers: u32,
    /// Whether a look at the walks cannot tell if there is a check.
    pub(crate) has_subtle_checks: bool,
    pub(crate) bmi: Option<Bmi>,
    guarantees: Guarantees,
    footprint: Option<Footprint>,
    shortcuts: Shortcuts,
    neighbours: Vec<I::Set>,
    cells: I::Set,
    paths: BySide<Vec<OnceLock<WalkPaths>>>,
    exceeded: OnceLock<&'static str>,
    doubt: OnceLock<&'static str>,
}

impl<I: Instance> Rules<I> {
    pub(crate) fn new(
        Rulebook { variant, conditions }: Rulebook,
        setup: &Setup,
        shortcuts: Shortcuts,
    ) -> Self {
        let (hooks, hooked) = Hooks::of(&variant, &conditions);
        let schedule = Schedule::new(&hooks);
        let (board, pawns) = (&variant.geometry, &variant.pawns);
        let crowns = pawns.promotions.iter().any(|&kind| variant.piece(kind).royal);
        let promotion_zone = BySide::from_fn(|side| {
            board.squares().filter(|&square| variant.promotes_on(side, square)).collect()
        });
        let army = I::Army::new(&variant, shortcuts.lookup());
        let promotion_approach = BySide::from_fn(|side| {
            let promotes = |kind, from| {
                let unit = Unit::new(side, kind);
                let zone = promotion_zone[if variant.piece(kind).is_reverse_pawn() { !side } else { side }];
                (army.aim(unit, from) | army.range(unit, from)).meets(zone)
            };
            board
                .squares()
                .filter(|&from| variant.kinds().any(|kind| army.is_pawn(kind) && promotes(kind, from)))
                .collect()
        });
        let castlings = variant.castlings(setup).into_iter();
        let castlings: Vec<_> =
            castlings.filter_map(|castling| CastlingMove::new(&variant, castling)).collect();
        let plain = shortcuts == Shortcuts::None;
        let has_attributes = setup.units.values().any(|unit| !unit.attributes.is_empty());
        let has_royal_pawn = variant.pieces.iter().any(|piece| piece.royal && piece.pawn)
            || setup.units.values().any(|unit| {
                unit.attributes.contains(Attributes::ROYAL)
                    && (army.is_pawn(unit.kind) || army.passes(unit.kind))
            });
        let kinds_with = |hop| -> u32 {
            variant.kinds().map(|kind| u32::from(variant.piece(kind).walk.has(hop)) << kind.0).sum()
        };
        let enemy_hoppers = kinds_with(Hop::OverEnemies);
        let promised = if enemy_hoppers == 0 { Guarantees::all() } else { Guarantees::OF_A_LIMIT };
        Self {
            army,
            castling_homes: castlings.iter().fold(I::Set::EMPTY, |homes, way| homes | way.homes),
            castling_doors: BySide::from_fn(|side| {
                let ways = castlings.iter().filter(|way| way.castling.side == side);
                ways.fold(I::Set::EMPTY, |doors, way| doors | way.door())
            }),
            castlings,
            last_ranks: promotion_zone,
            promotion_zone: if schedule.promotes_late {
                BySide::from_fn(|_| I::Set::EMPTY)
            } else {
                promotion_zone
            },
            promotion_approach,
            long_step_origins: BySide::from_fn(|side| {
                let routes: Vec<_> =
                    variant.kinds().flat_map(|kind| variant.double_steps(kind).routes).collect();
                let is_origin = |&square: &Square| {
                    routes.iter().any(|route| route.ranks.contains(&board.rank_for(side, square)))
                };
                board.squares().filter(is_origin).collect()
            }),
            crowning_zone: BySide::from_fn(|side| if crowns { promotion_zone[side] } else { I::Set::EMPTY }),
            walks_show_attacks: !plain
                && !has_royal_pawn
                && hooks.powers.is_empty()
                && hooks.veils.is_empty()
                && hooks.commands.is_empty(),
            overleapers: kinds_with(Hop::Capturing),
            enemy_hoppers,
            has_subtle_checks: !(hooks.powers.is_empty()
                && hooks.threats.is_empty()
                && hooks.checks.is_empty())
                || hooks.limits.iter().any(|limit| limit.level() <= Level::Check)
                || enemy_hoppers != 0
                || schedule.trial > Trial::Nothing,
            bmi: match shortcuts {
                Shortcuts::All(Indexer::Pext(bmi)) => Some(bmi),
                _ => None,
            },
            guarantees: hooked.iter().fold(promised, |all, condition| all & condition.guarantees()),
            footprint: hooked
                .iter()
                .try_fold(Footprint::default(), |all, condition| {
                    Some(all.and(condition.footprint(&variant)?))
                })
                .filter(|_| !has_attributes && enemy_hoppers == 0 && variant.has_plain_pawns()),
            shortcuts,
            neighbours: board.squares().map(|square| board.neighbours(square).collect()).collect(),
            cells: board.squares().filter(|&square| !board.is_hole(square)).collect(),
            paths: BySide::from_fn(|_| variant.kinds().map(|_| OnceLock::new()).collect()),
            exceeded: match hooks.lacks_slots() {
                true => "these conditions remember more than a position can hold".into(),
                false => OnceLock::new(),
            },
            doubt: OnceLock::new(),
            schedule,
            hooks,
            variant,
        }
    }

    /// The variant, as its conditions left it.
    #[inline(always)]
    pub fn variant(&self) -> &Variant {
        &self.variant
    }

    /// Where units go by their walks alone.
    #[inline(always)]
    pub fn army(&self) -> &I::Army {
        &self.army
    }

    /// Whether every shortcut is off.
    #[inline(always)]
    pub fn is_plain(&self) -> bool {
        !I::ORTHODOX && self.shortcuts == Shortcuts::None
    }

    /// Whether all conditions give these promises.
    #[inline(always)]
    pub fn guarantee(&self, promises: Guarantees) -> bool {
        I::ORTHODOX || self.guarantees.contains(promises)
    }

    /// What the conditions can do to squares and material, if all of them say.
    pub fn footprint(&self) -> Option<&Footprint> {
        self.footprint.as_ref()
    }

    /// What the conditions do to the units, if that is known.
    pub fn upshot(&self) -> Option<&Upshot> {
        self.hooks.upshot.as_ref()
    }

    /// Where the things that are not units stand, lowest square first.
    pub fn occupants(&self, position: &Position<I>) -> Vec<Square> {
        let mut squares: Vec<_> =
            self.hooks.effects.iter().flat_map(|hook| hook.occupants(position)).collect();
        squares.sort();
        squares
    }

    /// Whether a move that its walk allows, between two legal positions, is legal and has no effect.
    #[inline(always)]
    pub fn walks_decide_moves(&self) -> bool {
        I::ORTHODOX
            || (self.hooks.bans.is_empty()
                && !self.has_effects()
                && !self.has_gaits()
                && !self.has_commands()
                && !self.has_selections())
    }

    #[inline(always)]
    pub(crate) fn has_effects(&self) -> bool {
        !I::ORTHODOX
            && (self.hooks.effects.len() + self.hooks.manoeuvres.len() > 0 || self.schedule.promotes_late)
    }

    /// Whether powers or limits have a say in where units go.
    #[inline(always)]
    pub(crate) fn has_gaits(&self) -> bool {
        !I::ORTHODOX && (self.hooks.powers.len() + self.hooks.limits.len() > 0 || self.enemy_hoppers != 0)
    }

    /// Whether a move can be illegal because of the other moves that there are.
    #[inline(always)]
    pub fn has_selections(&self) -> bool {
        !I::ORTHODOX && !self.hooks.selections.is_empty()
    }

    pub(crate) fn paths(&self, unit: Unit) -> &WalkPaths {
        self.paths[unit.side][unit.kind.index()].get_or_init(|| WalkPaths::new(&self.variant, unit))
    }

    /// Notes that some move had to be left out, because it was beyond one of Mab's limits.
    pub fn exceed(&self, limit: &'static str) {
        self.exceeded.get_or_init(|| limit);
    }

    /// The limit that was [exceeded](Self::exceed), if any. No result is then to be relied on.
    pub fn exceeded(&self) -> Option<&'static str> {
        self.exceeded.get().copied()
    }

    /// Notes that the rules did not decide some question, and what was assumed.
    pub fn doubt(&self, assumption: &'static str) {
        self.doubt.get_or_init(|| assumption);
    }

    /// What was [assumed](Self::doubt), if anything.
    pub(crate) fn assumption(&self) -> Option<&'static str> {
        self.doubt.get().copied()
    }

    /// The cells on which a unit could be put.
    #[inline(always)]
    pub fn vacant(&self, position: &Position<I>) -> I::Set {
        self.cells - position.occupied() - position.walls()
    }

    /// Whether every move has to be played to learn if it is legal.
    #[inline(always)]
    pub fn has_vetoes(&self) -> bool {
        !I::ORTHODOX && !self.hooks.vetoes.is_empty()
    }

    /// The cells a king's step from `square`.
    #[inline(always)]
    pub fn neighbours(&self, square: Square) -> I::Set {
        self.neighbours[square.index()]
    }

    /// The cells a king's step from any of `squares`.
    #[inline]
    pub fn around(&self, squares: I::Set) -> I::Set {
        squares.into_iter().fold(I::Set::EMPTY, |around, square| around | self.neighbours(square))
    }

    /// Where the pawns of `side` promote.
    #[inline(always)]
    pub fn promotion_zone(&self, side: Side) -> I::Set {
        self.last_ranks[side]
    }

    /// Where `unit` promotes. Nowhere, unless it is a pawn.
    #[inline]
    pub fn promotion_zone_of(&self, unit: Unit) -> I::Set {
        match self.variant.piece(unit.kind) {
            piece if !piece.pawn => I::Set::EMPTY,
            piece if piece.is_reverse_pawn() => self.last_ranks[!unit.side],
            _ => self.last_ranks[unit.side],
        }
    }

    /// The units of the kinds that `wanted` picks.
    pub fn units_of(&self, position: &Position<I>, wanted: impl Fn(Kind) -> bool) -> I::Set {
        self.variant
            .kinds()
            .filter(|&kind| wanted(kind))
            .fold(I::Set::EMPTY, |all, kind| all | position.kind(kind))
    }

    /// The result, if a condition has ended the game.
    #[inline(always)]
    pub fn ending(&self, position: &Position<I>) -> Option<Outcome> {
        if I::ORTHODOX {
            None
        } else {
            self.hooks.endings.iter().find_map(|hook| hook.outcome(self, position))
        }
    }

    /// Whether a condition can end the game.
    pub fn has_endings(&self) -> bool {
        !self.hooks.endings.is_empty()
    }

    /// The [prospects](crate::Ending::prospect) of the side to move, less those of the other.
    #[inline(always)]
    pub fn prospects(&self, position: &Position<I>) -> i32 {
        let (hooks, side) = (self.hooks.endings.iter().filter(|_| !I::ORTHODOX), position.turn);
        hooks.map(|hook| hook.prospect(position, side) - hook.prospect(position, !side)).sum()
    }

    /// `white rook on a1`.
    pub fn describe(&self, position: &Position<I>, square: Square) -> String {
        let place = self.variant.geometry.name(square);
        match position.unit(square) {
            Some(unit) => format!("{} on {place}", self.unit_name(unit)),
            None => place,
        }
    }

    pub(crate) fn unit_name(&self, unit: Unit) -> String {
        let colour = if unit.is_neutral() { "neutral".into() } else { unit.side.to_string().to_lowercase() };
        format!("{colour} {}", self.variant.piece(unit.kind).name)
    }
}
