//! Why a part-painted picture is not yet a mate or a stalemate. Its other units are off the board.

use mab_board::SquareSet;
use mab_model::{Finish, Square, Unit};
use mab_rules::{Army, Instance};

use super::chart::ANY_CAPTURES;
use super::painter::{Canvas, Painter, Post};

/// A reason that the final position must overcome, with a unit that is not yet painted.
#[derive(Clone, Copy)]
pub enum Flaw<S> {
    /// There is a check that must not be, along these cells.
    Check(S),
    /// The king can go here.
    Flight(Square),
    /// Another unit of the quarry has a legal move.
    Move(Parry<S>),
}

#[derive(Clone, Copy)]
pub struct Parry<S> {
    pub from: Square,
    pub to: Square,
    /// The cells that it passes.
    pub way: S,
    /// Whether it could also take a unit on `to`.
    pub takes: bool,
}

impl<I: Instance> Painter<'_, I> {
    /// The flaw that is likely to have the fewest remedies.
    #[inline(always)]
    pub fn flaw(&self, canvas: &Canvas<I::Set>) -> Option<Flaw<I::Set>> {
        let (army, king, occupied) = (self.scene.rules.army(), self.king(), canvas.occupied());
        let flights = self.flights - canvas.quarry;
        let (kingless, mut guarded) = (occupied - I::Set::of(king), I::Set::EMPTY);
        for post in &self.hunters {
            guarded |= army.attacks(post.unit, post.square, kingless);
            if self.scene.figures[post.figure].is_royal
                && let Some(way) = self.attack(&self.quarries, post.square, occupied)
            {
                return Some(Flaw::Check(way));
            }
        }
        if self.scene.finish == Finish::Stalemate && guarded.contains(king) {
            return self.attack(&self.hunters, king, occupied).map(Flaw::Check);
        }
        // Where the quarry cannot stand, there are fewer ways to close a flight.
        let open = flights - guarded;
        if let Some(flight) = (open & (canvas.hunter | canvas.shunned | self.remote)).first().or(open.first())
        {
            return Some(Flaw::Flight(flight));
        }
        self.quarries[1..].iter().rev().find_map(|post| self.parry(canvas, post)).map(Flaw::Move)
    }

    /// The way of some attack on `target` by one of `posts`, other than one that stands there.
    #[inline(always)]
    fn attack(&self, posts: &[Post], target: Square, occupied: I::Set) -> Option<I::Set> {
        posts.iter().find_map(|post| self.clear_way(post.unit, post.square, target, occupied))
    }

    #[inline(always)]
    pub fn clear_way(&self, unit: Unit, from: Square, target: Square, occupied: I::Set) -> Option<I::Set> {
        let army = self.scene.rules.army();
        let ways = if army.aim(unit, from).contains(target) { army.ways(unit, from, target) } else { &[] };
        ways.iter().copied().find(|way| !way.meets(occupied))
    }

    /// The legal move of `post` that is hardest to stop.
    #[inline(always)]
    fn parry(&self, canvas: &Canvas<I::Set>, post: &Post) -> Option<Parry<I::Set>> {
        let (army, king, occupied) = (self.scene.rules.army(), self.king(), canvas.occupied());
        let Post { unit, square: from, .. } = *post;
        let mut best: Option<Parry<I::Set>> = None;
        // A pawn's step to a square that it attacks may have to be a capture in passing, and illegal as such.
        let doubtful = if army.is_pawn(unit.kind) { army.aim(unit, from) - occupied } else { I::Set::EMPTY };
        for to in (army.destinations(unit, from, canvas.quarry, occupied) & self.evasions) - doubtful {
            let Some(parry) = self.passage(unit, from, to, occupied) else { continue };
            if best.is_some_and(|best| (best.way - canvas.clear).len() <= (parry.way - canvas.clear).len()) {
                continue;
            }
            let after = (occupied - I::Set::of(from)) | I::Set::of(to);
            let checks = |post: &Post| {
                post.square != to && self.clear_way(post.unit, post.square, king, after).is_some()
            };
            if !self.hunters.iter().any(checks) {
                best = Some(parry);
                if (parry.way - canvas.clear).is_empty() {
                    break;
                }
            }
        }
        best
    }

    /// The move, with cells whose being empty is enough for it. One whose cells cannot be told
    /// is no flaw, which only leaves a picture less detailed.
    #[inline(always)]
    fn passage(&self, unit: Unit, from: Square, to: Square, occupied: I::Set) -> Option<Parry<I::Set>> {
        let army = self.scene.rules.army();
        let suffices =
            |way: I::Set| army.destinations(unit, from, I::Set::EMPTY, !(way | I::Set::of(to))).contains(to);
        if let Some(way) = self.clear_way(unit, from, to, occupied)
            && (occupied.contains(to) || suffices(way))
        {
            return Some(Parry { from, to, way, takes: true });
        }
        let widest = army.range(unit, from) - occupied - I::Set::of(to);
        if occupied.contains(to) || !suffices(widest) {
            return None;
        }
        let narrow =
            |way: I::Set, cell| Some(way - I::Set::of(cell)).filter(|&way| suffices(way)).unwrap_or(way);
        Some(Parry { from, to, way: widest.into_iter().fold(widest, narrow), takes: false })
    }

    /// The checker, if its check cannot be discovered, and it cannot move without leaving its post.
    pub fn closer(&self) -> Option<Post> {
        let (scene, army) = (self.scene, self.scene.rules.army());
        let post =
            *self.hunters.first().filter(|_| scene.finish == Finish::Mate && !scene.hunter_may_castle)?;
        let loops =
            (army.range(post.unit, post.square) | army.aim(post.unit, post.square)).contains(post.square);
        (!self.evasions.has_several() && !loops).then_some(post)
    }

    /// Whether a hunter with so many moves to `spare` can give the check with his last move. A
    /// checker that stays at home needs another unit to step off its way.
    pub fn has_last_move(&self, spare: i32) -> bool {
        let (scene, chart) = (self.scene, &self.scene.chart);
        let Some(checker) = self.hunters.first().filter(|_| scene.finish == Finish::Mate) else {
            return true;
        };
        let way = self.evasions - I::Set::of(checker.square);
        let leaves_way = |post: &Post| {
            let (figure, end) =
                (&scene.figures[post.figure], chart.place(ANY_CAPTURES, post.unit.kind, post.square));
            figure.kinds.iter().any(|&kind| {
                let passed =
                    self.journeys[post.figure].within_as(post.moves as usize - 1, ANY_CAPTURES, kind) & way;
                passed.into_iter().any(|from| chart.journeys(Unit { kind, ..post.unit }, from).row[end] == 1)
            })
        };
        checker.moves > 0
            || spare > 0
            || scene.hunter_may_castle
            || scene.passings.iter().any(|step| way.contains(step.victim))
            || self.hunters.iter().filter(|post| post.moves > 0).any(leaves_way)
    }

    /// Whether one move can have given the picture's check, and another by `unit` from `square`
    /// along `way`.
    pub fn is_double_check(&self, unit: Unit, square: Square, way: I::Set) -> bool {
        let (scene, army) = (self.scene, self.scene.rules.army());
        let first = self.hunters[0];
        let first_way = self.evasions - I::Set::of(first.square);
        let came_from = |unit: Unit, square: Square, way: I::Set| {
            let has_promoted = scene.rules.promotion_zone(unit.side).contains(square);
            let was = |&kind: &_| kind == unit.kind || (has_promoted && army.is_pawn(kind));
            scene.rules.variant().kinds().filter(was).map(|kind| Unit { kind, ..unit }).any(|unit| {
                way.into_iter().any(|from| (army.range(unit, from) | army.aim(unit, from)).contains(square))
            })
        };
        scene.hunter_may_castle
            || way.meets(first_way)
            || came_from(first.unit, first.square, way)
            || came_from(unit, square, first_way)
            || scene.passings.iter().any(|step| (way | first_way).contains(step.victim))
    }
}
