//! Finds a position one move from the goal, by trial and error.

use fastrand::Rng;
use mab_engine::{Engine, Shortcuts};
use mab_model::{Effect, Goal, Played, Setup, Side, Square, Unit, Variant};

use crate::random::{self, one_in, pick};
use crate::reference::{Move, Reference};

const STARTS: usize = 30;
const CHANGES: usize = 500;
/// The distance of a position whose thematic moves all check when they should not, or the reverse.
const FAR: usize = 1000;

/// What the last move is to be.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Motif {
    Any,
    Castling,
    EnPassant,
    Promotion,
    Battery,
    Infection,
}

impl Motif {
    pub const SPECIAL: [Motif; 5] =
        [Self::Castling, Self::EnPassant, Self::Promotion, Self::Battery, Self::Infection];

    fn may_be(self, played: &Played) -> bool {
        match self {
            Motif::Any | Motif::Battery => true,
            Motif::Castling => played.castling.is_some(),
            Motif::EnPassant => played.is_en_passant(),
            Motif::Promotion => played.promotion.is_some(),
            Motif::Infection => {
                played.effects.iter().any(|effect| matches!(effect, Effect::ChangedSide { .. }))
            }
        }
    }
}

/// A position without idle units, and its move to the goal.
pub struct Finale {
    pub setup: Setup,
    pub last: Move,
    pub goal: Goal,
    pub motif: Motif,
}

/// If `forced`, the finale has no other move.
pub fn find(rng: &mut Rng, variant: &Variant, goal: Goal, motif: Motif, forced: bool) -> Option<Finale> {
    let start = |rng: &mut Rng| {
        let setup = random::position(rng, variant, 3)?;
        let reference = Reference::new(variant, &setup);
        let promising = reference.moves(&setup).iter().any(|made| match motif {
            Motif::Any | Motif::Battery => true,
            Motif::Castling => made.castling.is_some(),
            Motif::EnPassant => made.capture.is_some_and(|victim| victim != made.to),
            Motif::Promotion => made.promotion.is_some(),
            Motif::Infection => !reference.play(&setup, made).1.is_empty(),
        });
        promising.then_some((setup, reference))
    };
    let (mut setup, reference) = (0..STARTS).find_map(|_| start(rng))?;
    let engine = Engine::new(variant, &setup, Shortcuts::default()).unwrap();
    let judge = Judge { engine, reference, goal, motif, forced };
    let mut best = judge.distance(&setup)?;
    for _ in 0..CHANGES {
        if best.0 == 0 {
            break;
        }
        let changed = change(rng, variant, &setup);
        if let Some(distance) = judge.distance(&changed).filter(|distance| distance.0 <= best.0) {
            (setup, best) = (changed, distance);
        }
    }
    if best.0 > 0 {
        return None;
    }
    for square in loose_units(variant, &setup) {
        let mut lighter = setup.clone();
        let royal = lighter.units.remove(&square).is_some_and(|unit| variant.piece(unit.kind).royal);
        if let Some(distance) = judge.distance(&lighter).filter(|distance| distance.0 == 0 && !royal) {
            (setup, best) = (lighter, distance);
        }
    }
    let made = judge.reference.moves(&setup).into_iter().find(|made| made.is(&best.1))?;
    (judge.reference.goal(&judge.reference.play(&setup, &made).0) == Some(goal)).then_some(Finale {
        setup,
        last: made,
        goal,
        motif,
    })
}

struct Judge {
    engine: Engine,
    reference: Reference,
    goal: Goal,
    motif: Motif,
    forced: bool,
}

impl Judge {
    /// The number of unwanted moves, and the thematic move that leaves the fewest.
    fn distance(&self, setup: &Setup) -> Option<(usize, Played)> {
        if self.engine.in_check(setup, !setup.turn) {
            return None;
        }
        let moves = self.engine.moves(setup);
        let alternatives = if self.forced { moves.len().saturating_sub(1) } else { 0 };
        let (fitting, others): (Vec<_>, Vec<_>) = moves
            .into_iter()
            .filter(|played| self.motif.may_be(played))
            .partition(|played| played.check == (self.goal == Goal::Mate));
        let measure = |played: Played| {
            let after = self.engine.after(setup, &played);
            let thematic = self.motif != Motif::Battery || !self.checks_from(&after, played.to);
            let thematic = thematic && self.reference.decided(&after).is_none();
            (if thematic { self.engine.moves(&after).len() + alternatives } else { FAR }, played)
        };
        let far = others.into_iter().take(1).map(|played| (FAR, played));
        fitting.into_iter().take(6).map(measure).chain(far).min_by_key(|(distance, _)| *distance)
    }

    fn checks_from(&self, setup: &Setup, square: Square) -> bool {
        let (kings, mut checks) = (self.reference.royals(setup, setup.turn), false);
        self.reference.walk(setup, square, &mut |made, _| checks |= kings.contains(&made.to));
        checks
    }
}

/// The units on which no right to castle or to take in passing depends.
pub fn loose_units(variant: &Variant, setup: &Setup) -> Vec<Square> {
    let victim = setup.en_passant.map(|passed| passed.victim);
    let loose = |square: &Square| {
        setup.unit(*square).is_some() && !setup.unmoved.contains(square) && Some(*square) != victim
    };
    variant.geometry.squares().filter(loose).collect()
}

/// Adds, removes or shifts a unit, mostly close to a king.
fn change(rng: &mut Rng, variant: &Variant, setup: &Setup) -> Setup {
    let (board, mut changed) = (&variant.geometry, setup.clone());
    let is_king = |unit: &Unit| variant.piece(unit.kind).royal;
    let kings: Vec<_> = setup.units.iter().filter(|(_, unit)| is_king(unit)).map(|(at, _)| *at).collect();
    let steps = rng.usize(1..=3);
    let square = match rng.choice(kings) {
        Some(king) if !one_in(rng, 3) => random::near(rng, board, king, steps),
        _ => Square::new(rng.usize(..board.cells())),
    };
    let lifted =
        rng.choice(loose_units(variant, setup)).filter(|_| !one_in(rng, 3) || setup.units.len() > 12);
    let unit = lifted.and_then(|square| changed.units.remove(&square)).unwrap_or_else(|| {
        let kinds: Vec<_> = variant.kinds().filter(|&kind| !variant.piece(kind).royal).collect();
        Unit::new(pick(rng, &Side::BOTH), pick(rng, &kinds))
    });
    if lifted.is_some() && !is_king(&unit) && rng.bool() {
        return changed;
    }
    let skipped = setup.en_passant.is_some_and(|passed| passed.skipped == square);
    if skipped || board.is_hole(square) || changed.units.insert(square, unit).is_some() {
        setup.clone()
    } else {
        changed
    }
}
