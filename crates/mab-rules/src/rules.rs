use mab_board::cpu::Bmi;
use mab_board::{BySide, Indexer, SquareSet};
use mab_model::{Kind, Outcome, Setup, Side, Square, Unit, Variant};

use crate::castling::CastlingMove;
use crate::{Army, Footprint, Guarantees, Hooks, Instance, Position, Rulebook, Shortcuts};

/// A variant and its conditions, compiled to tables and lists of hooks.
pub struct Rules<I: Instance> {
    pub(crate) variant: Variant,
    pub(crate) army: I::Army,
    pub(crate) hooks: Hooks<I>,
    pub(crate) castlings: Vec<CastlingMove<I::Set>>,
    /// While all of these are occupied, a side cannot castle.
    pub(crate) castling_doors: BySide<I::Set>,
    pub(crate) promotion_zone: BySide<I::Set>,
    /// Where a pawn may stand one move from promotion.
    pub(crate) promotion_approach: BySide<I::Set>,
    /// Destinations where a promotion can add a royal unit.
    pub(crate) crowning_zone: BySide<I::Set>,
    /// Whether walks attack only along clear ways, so that pins and lines mean what they do in
    /// orthodox chess. Hoppers and royal pawns, which can be taken in passing, break this.
    pub(crate) blockers_only_block: bool,
    pub(crate) bmi: Option<Bmi>,
    guarantees: Guarantees,
    footprint: Option<Footprint>,
    shortcuts: Shortcuts,
    neighbours: Vec<I::Set>,
}

impl<I: Instance> Rules<I> {
    pub(crate) fn new(
        Rulebook { variant, conditions }: Rulebook,
        setup: &Setup,
        shortcuts: Shortcuts,
    ) -> Self {
        let (hooks, hooked) = Hooks::of(&conditions);
        let (board, pawns) = (&variant.geometry, &variant.pawns);
        let crowns = pawns.promotions.iter().any(|&kind| variant.piece(kind).royal);
        let promotion_zone = BySide::from_fn(|side| {
            board.squares().filter(|&square| variant.promotes_on(side, square)).collect()
        });
        let army = I::Army::new(&variant, shortcuts.lookup());
        let promotion_approach = BySide::from_fn(|side| {
            let promotes = |kind, from| {
                let unit = Unit::new(side, kind);
                (army.aim(unit, from) | army.range(unit, from)).meets(promotion_zone[side])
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
        Self {
            army,
            hooks,
            castling_doors: BySide::from_fn(|side| {
                let ways = castlings.iter().filter(|way| way.castling.side == side);
                ways.fold(I::Set::EMPTY, |doors, way| doors | way.door())
            }),
            castlings,
            promotion_zone,
            promotion_approach,
            crowning_zone: BySide::from_fn(|side| if crowns { promotion_zone[side] } else { I::Set::EMPTY }),
            blockers_only_block: !plain
                && !variant.pieces.iter().any(|piece| piece.walk.hops() || (piece.royal && piece.pawn)),
            bmi: match shortcuts {
                Shortcuts::All(Indexer::Pext(bmi)) => Some(bmi),
                _ => None,
            },
            guarantees: hooked.iter().fold(Guarantees::all(), |all, condition| all & condition.guarantees()),
            footprint: hooked.iter().try_fold(Footprint::default(), |all, condition| {
                Some(all.and(condition.footprint(&variant)?))
            }),
            shortcuts,
            neighbours: board.squares().map(|square| board.neighbours(square).collect()).collect(),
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

    /// Whether a move that its walk allows, between two legal positions, is legal and has no effect.
    #[inline(always)]
    pub fn walks_decide_moves(&self) -> bool {
        I::ORTHODOX || (self.hooks.bans.is_empty() && self.hooks.effects.is_empty())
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
        self.promotion_zone[side]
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

    /// `white rook on a1`.
    pub fn describe(&self, position: &Position<I>, square: Square) -> String {
        let place = self.variant.geometry.name(square);
        match position.unit(square) {
            Some(unit) => format!("{} on {place}", self.unit_name(unit)),
            None => place,
        }
    }

    pub(crate) fn unit_name(&self, unit: Unit) -> String {
        format!("{} {}", unit.side.to_string().to_lowercase(), self.variant.piece(unit.kind).name)
    }
}
