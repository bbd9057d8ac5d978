use fastrand::Rng;
use mab_model::{Geometry, Kind, Setup, Side, Square, Unit, Variant};

use super::{one_in, pick};
use crate::reference::Reference;

const PAWN: Kind = Kind(0);
const KING: Kind = Kind(5);

/// A playable position with up to `extra` units besides those that castle or pass.
pub fn position(rng: &mut Rng, variant: &Variant, extra: usize) -> Option<Setup> {
    // On the smallest tori the kings cannot help touching.
    for _ in 0..100 {
        let mut draft = Draft { rng, variant, setup: Setup::default() };
        draft.fill(extra);
        let mut setup = draft.setup;
        let reference = Reference::new(variant, &setup);
        if reference.in_check(&setup, !setup.turn) {
            continue;
        }
        let double_steps = reference.moves(&setup).into_iter().filter(|made| made.skipped.is_some());
        let mut passed = double_steps.map(|made| reference.play(&setup, &made).0);
        let can_be_taken = |after: &Setup| {
            reference.moves(after).iter().any(|reply| reply.capture.is_some_and(|victim| victim != reply.to))
        };
        if !one_in(rng, 4)
            && let Some(after) = passed.find(can_be_taken)
        {
            setup = after;
        }
        return Some(setup);
    }
    None
}

/// A cell up to `steps` king's steps from `square`.
pub fn near(rng: &mut Rng, board: &Geometry, square: Square, steps: usize) -> Square {
    (0..steps).fold(square, |at, _| rng.choice(board.neighbours(at).collect::<Vec<_>>()).unwrap_or(at))
}

struct Draft<'a> {
    rng: &'a mut Rng,
    variant: &'a Variant,
    setup: Setup,
}

impl Draft<'_> {
    fn fill(&mut self, extra: usize) {
        self.setup.turn = pick(self.rng, &Side::BOTH);
        let several = self.variant.conditions.iter().any(|used| {
            ["NonRoyalKings", "SiameseKings", "RexMultiplex", "RoyalDynasty"].contains(&used.name)
        });
        for side in Side::BOTH {
            if self.rng.bool() {
                self.add_castlers(side);
            }
            let kings = if several { pick(self.rng, &[0, 1, 1, 1, 2, 2, 2, 3]) } else { 1 };
            while self.setup.squares_of(Unit::new(side, KING)).count() < kings && self.has_room() {
                let square = self.anywhere();
                self.put(square, side, KING);
            }
        }
        if !one_in(self.rng, 3) {
            self.add_passers();
        }
        let kings: Vec<_> =
            self.setup.units.iter().filter(|(_, unit)| unit.kind == KING).map(|(at, _)| *at).collect();
        let kinds: Vec<_> = self.variant.kinds().filter(|&kind| kind != KING).chain([PAWN]).collect();
        for _ in 0..self.rng.usize(extra / 3..=extra).min(self.variant.geometry.cells() / 2) {
            let square = match self.rng.choice(&kings) {
                Some(&king) if self.rng.bool() => near(self.rng, &self.variant.geometry, king, 3),
                _ => self.anywhere(),
            };
            let (side, kind) = (pick(self.rng, &Side::BOTH), pick(self.rng, &kinds));
            self.put(square, side, kind);
        }
    }

    fn add_castlers(&mut self, side: Side) {
        let Some(rule) = &self.variant.castling else { return };
        let last = self.variant.geometry.files() - 1;
        let [left, king, right] = if rule.shuffled {
            let king = self.rng.u8(1..last);
            [self.rng.u8(..king), king, self.rng.u8(king + 1..=last)]
        } else {
            [0, rule.king_from, last]
        };
        let at = |file| self.variant.castling_square(side, file).unwrap();
        if self.put(at(king), side, KING) {
            self.setup.unmoved.insert(at(king));
            for corner in [at(left), at(right)] {
                // An enemy in the corner may be infected, and then castle.
                let owner = if one_in(self.rng, 5) { !side } else { side };
                if !one_in(self.rng, 4) && self.put(corner, owner, rule.partner) && owner == side {
                    self.setup.unmoved.insert(corner);
                }
            }
        }
    }

    /// A pawn that may double-step, and enemies that wait for it.
    fn add_passers(&mut self) {
        let (board, side) = (&self.variant.geometry, self.setup.turn);
        let start = board.squares().filter(|&at| board.rank_for(side, at) == 2).collect::<Vec<_>>();
        let start = pick(self.rng, &start);
        self.put(start, side, PAWN);
        for _ in 0..2 {
            let step = mab_board::Step::flat(pick(self.rng, &[-1, 1, -1, 1, 2]), 2).for_side(side);
            if let Some(square) = board.step(start, step) {
                self.put(square, !side, PAWN);
            }
        }
    }

    fn has_room(&self) -> bool {
        self.setup.units.len() + self.variant.geometry.holes().len() < self.variant.geometry.cells()
    }

    fn anywhere(&mut self) -> Square {
        Square::new(self.rng.usize(..self.variant.geometry.cells()))
    }

    fn put(&mut self, square: Square, side: Side, kind: Kind) -> bool {
        let free = self.setup.unit(square).is_none() && !self.variant.geometry.is_hole(square);
        self.setup.units.extend(free.then_some((square, Unit::new(side, kind))));
        free
    }
}
