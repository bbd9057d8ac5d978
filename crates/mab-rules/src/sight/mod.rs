//! Who can go where and who observes whom, where conditions lend powers or limit them.

pub(crate) mod paths;

use mab_board::{Hop, Path, Purpose, SquareSet};
use mab_model::{EnPassant, Kind, Side, Square, Unit};
use smallvec::smallvec;

use crate::{Army, Gait, Gaits, Instance, Level, Limit, Position, Rules, Trial};

/// A position under the powers and limits in force.
#[derive(Clone, Copy)]
#[allow(missing_docs)]
pub struct Sight<'a, I: Instance> {
    pub rules: &'a Rules<I>,
    pub position: &'a Position<I>,
    /// One bit for each power that is waiting for the answer.
    suspended: u32,
    /// One bit for each limit that asks past itself.
    waived: u64,
    /// The bit of the limit that has been given this sight.
    holder: u64,
}

impl<I: Instance> Rules<I> {
    /// `position` under all powers and limits.
    #[inline(always)]
    pub fn sight<'a>(&'a self, position: &'a Position<I>) -> Sight<'a, I> {
        Sight { rules: self, position, suspended: 0, waived: 0, holder: 0 }
    }
}

impl<'a, I: Instance> Sight<'a, I> {
    /// Without the limit that has been given this sight, which may then ask at its own level.
    #[must_use]
    pub fn past_limit(self) -> Self {
        Self { waived: self.waived | self.holder, ..self }
    }

    /// Without any power.
    #[must_use]
    pub fn unlent(self) -> Self {
        Self { suspended: u32::MAX, ..self }
    }

    /// The limits that count at `level`, each with the sight to give it.
    #[inline(always)]
    pub(crate) fn limits(self, level: Level) -> impl Iterator<Item = (&'a dyn Limit<I>, Self)> {
        let limits = self.rules.hooks.limits.iter().enumerate();
        limits
            .map(move |(index, limit)| (limit.as_ref(), Self { holder: 1 << (index % 64), ..self }))
            .filter(move |(limit, sight)| sight.waived & sight.holder == 0 && limit.level() <= level)
    }

    /// The ways in which the unit on `from` may go for `side`.
    pub fn gaits(self, side: Side, from: Square) -> Gaits<I::Set> {
        self.empowered(Gait::new(side, self.position.kind_on(from), from), I::Set::ALL)
    }

    /// The ways in which a unit of `kind` on `from` would go for `side` by its own nature. A piece
    /// without a walk has only what it is lent.
    pub fn natural_gaits(self, side: Side, kind: Kind, from: Square) -> Gaits<I::Set> {
        let gait = Gait::new(side, kind, from);
        if self.rules.variant.piece(kind).walk.routes.is_empty() {
            self.empowered(gait, I::Set::ALL)
        } else {
            smallvec![gait]
        }
    }

    #[inline]
    fn empowered(self, gait: Gait<I::Set>, interest: I::Set) -> Gaits<I::Set> {
        if let ([power], 0) = (&self.rules.hooks.powers[..], self.suspended) {
            let mut gaits = Gaits::new();
            power.lend(Self { suspended: 1, ..self }, gait, interest, &mut gaits);
            return gaits;
        }
        let mut gaits: Gaits<_> = smallvec![gait];
        for (index, power) in self.rules.hooks.powers.iter().enumerate() {
            if self.suspended >> index & 1 == 0 {
                let blind = Self { suspended: self.suspended | 1 << index, ..self };
                let mut lent = Gaits::new();
                gaits.iter().for_each(|&gait| power.lend(blind, gait, interest, &mut lent));
                gaits = lent;
            }
        }
        gaits
    }

    /// The paths of a gait's walk up to the first wall, even those of a pawn on the baseline.
    pub fn paths(self, gait: &Gait<I::Set>, purpose: Purpose) -> impl Iterator<Item = Path<'a>> + use<'a, I> {
        let walls = self.position.walls();
        self.rules.paths(gait.walker()).of(purpose).from(gait.origin).map(move |path| path.short_of(walls))
    }

    /// For each open path by which a gait ends on `target`, the units that it hops over.
    pub fn hurdles(
        self,
        gait: &Gait<I::Set>,
        purpose: Purpose,
        target: Square,
    ) -> impl Iterator<Item = I::Set> + use<'a, I> {
        let (occupied, enemies) = (self.obstacles(gait), self.position.side(!gait.side));
        self.paths(gait, purpose).filter_map(move |path| {
            path.hurdles(&if path.hop == Hop::OverEnemies { occupied & enemies } else { occupied }, target)
        })
    }

    /// The units that may stand in a gait's way.
    #[inline(always)]
    pub fn obstacles(self, gait: &Gait<I::Set>) -> I::Set {
        self.position.occupied() - I::Set::of(gait.from) - self.hidden(gait.from)
    }

    /// The units that a [`Veil`](crate::Veil) hides from the one on `square`.
    #[inline(always)]
    pub fn hidden(self, square: Square) -> I::Set {
        self.rules
            .hooks
            .veils
            .iter()
            .fold(I::Set::EMPTY, |all, veil| all | veil.hidden(self.position, square))
    }

    /// Where a gait's walk ends for `purpose`, before any limit. Captures may end on any square.
    #[inline]
    pub fn walk(self, gait: &Gait<I::Set>, purpose: Purpose) -> I::Set {
        let (army, occupied) = (&self.rules.army, self.obstacles(gait));
        let reached = match purpose {
            _ if gait.leap.is_some() => gait.leap.into_iter().collect::<I::Set>() - self.position.walls(),
            _ if gait.from_baseline || !self.position.walls().is_empty() => self.follow(gait, purpose),
            _ if self.rules.enemy_hoppers >> gait.kind.0 & 1 != 0 => self.follow(gait, purpose),
            Purpose::Move => army.destinations(gait.walker(), gait.origin, occupied, occupied),
            Purpose::Capture => army.attacks(gait.walker(), gait.origin, occupied),
        } - self.hidden(gait.from);
        match purpose {
            // A null move needs a way round the board.
            Purpose::Move if gait.quiet && gait.origin != gait.from => reached - self.position.occupied(),
            Purpose::Move if gait.quiet => reached - occupied,
            Purpose::Move => I::Set::EMPTY,
            Purpose::Capture => (reached & gait.prey) - I::Set::of(gait.from),
        }
    }

    #[inline(never)]
    fn follow(self, gait: &Gait<I::Set>, purpose: Purpose) -> I::Set {
        let (army, occupied) = (&self.rules.army, self.obstacles(gait));
        let (enemies, walls) = (occupied & self.position.side(!gait.side), self.position.walls());
        let paths = self.rules.paths(gait.walker()).of(purpose);
        let reached = paths.follow_among(gait.origin, occupied, enemies, walls);
        match purpose {
            _ if gait.from_baseline => reached,
            Purpose::Move => reached & army.range(gait.walker(), gait.origin),
            Purpose::Capture => reached & army.aim(gait.walker(), gait.origin),
        }
    }

    /// Those of `targets` that a gait reaches within the limits of `level`.
    #[inline]
    pub fn reach(self, gait: &Gait<I::Set>, purpose: Purpose, targets: I::Set, level: Level) -> I::Set {
        let mut reached = self.walk(gait, purpose) & targets;
        if reached.is_empty() || self.rules.hooks.limits.is_empty() {
            return reached;
        }
        if purpose == Purpose::Capture {
            reached = self.prey(gait, reached, level);
        }
        if purpose == Purpose::Capture && self.rules.overleapers >> gait.kind.0 & 1 != 0 {
            let can_land = |&victim: &Square| !self.landings(gait, victim, level).is_empty();
            return reached.into_iter().filter(can_land).collect();
        }
        self.limited(gait, purpose, reached, level)
    }

    fn prey(self, gait: &Gait<I::Set>, victims: I::Set, level: Level) -> I::Set {
        self.limits(level).fold(victims, |left, (limit, sight)| left & limit.prey(sight, gait, left))
    }

    /// Whether a gait, if no later power changes it, could capture on `interest`. All squares
    /// stand for a question about every move.
    pub fn may_reach(self, gait: &Gait<I::Set>, interest: I::Set) -> bool {
        interest == I::Set::ALL
            || self.rules.hooks.powers.len() > 1
            || self.walk(gait, Purpose::Capture).meets(interest)
    }

    /// The units that may have the walk of `kind`.
    pub fn walkers(self, kind: Kind) -> I::Set {
        let is_lent = self.suspended.count_ones() < self.rules.hooks.powers.len() as u32;
        if is_lent { I::Set::ALL } else { self.position.kind(kind) }
    }

    /// Whether the way is open for `side` to take the unit on `square` by a walk of `kind`.
    #[inline(always)]
    pub fn is_observed_by(self, side: Side, kind: Kind, square: Square) -> bool {
        let mut likes = self.position.kind(kind) & self.position.side(side);
        if self.rules.hooks.powers.is_empty() && self.position.step_open_to(side).is_none() {
            likes &= self.rules.army.sources(Unit::new(side, kind), square);
        }
        !likes.is_empty() && self.any_like_observes(side, kind, square)
    }

    #[inline(never)]
    fn any_like_observes(self, side: Side, kind: Kind, square: Square) -> bool {
        let is_like = |gait: &Gait<I::Set>| {
            kind == if gait.keeps_kind { self.position.kind_on(gait.from) } else { gait.kind }
        };
        self.any_observes(side, self.walkers(kind), square, Level::Geometry, is_like)
    }

    pub(crate) fn limited(
        self,
        gait: &Gait<I::Set>,
        purpose: Purpose,
        mut targets: I::Set,
        level: Level,
    ) -> I::Set {
        let is_deferred = self.rules.schedule.travels && (purpose, level) == (Purpose::Capture, Level::Move);
        for (limit, sight) in self.limits(level) {
            if !(targets.is_empty() || is_deferred && limit.judges_destination()) {
                targets &= limit.permit(sight, gait, purpose, targets);
            }
        }
        targets
    }

    /// Where a gait may end when it takes the unit on `victim`, which its walk reaches.
    pub fn landings(self, gait: &Gait<I::Set>, victim: Square, level: Level) -> I::Set {
        if gait.leap.is_some() {
            return self.limited(gait, Purpose::Capture, I::Set::of(victim), level);
        }
        if self.rules.overleapers >> gait.kind.0 & 1 == 0 {
            return self.limited(gait, Purpose::Capture, I::Set::of(victim), level);
        }
        let (occupied, mut landings) = (self.obstacles(gait), I::Set::EMPTY);
        for path in self.paths(gait, Purpose::Capture) {
            if path.hop == Hop::Capturing {
                let beyond = path.overleaps(&occupied).filter(|&(taken, _)| taken == victim);
                landings |= beyond.map(|(_, landing)| landing).collect();
            } else {
                let mut reached = I::Set::EMPTY;
                path.follow(&occupied, &mut reached);
                landings |= reached & I::Set::of(victim);
            }
        }
        self.limited(gait, Purpose::Capture, landings, level)
    }

    /// Where the unit on `from` may move or capture for `side`, castling and en passant aside.
    pub fn destinations(self, side: Side, from: Square) -> I::Set {
        let prey = self.position.side(!side);
        self.gaits(side, from).iter().fold(I::Set::EMPTY, |all, gait| {
            all | self.reach(gait, Purpose::Move, !all, Level::Move)
                | self.reach(gait, Purpose::Capture, (prey | gait.own_prey) - all, Level::Move)
        })
    }

    /// Whether any of `units`, for `side`, observes `target` by a gait that is `wanted`.
    #[inline]
    pub fn any_observes(
        mut self,
        side: Side,
        mut units: I::Set,
        target: Square,
        level: Level,
        mut wanted: impl FnMut(&Gait<I::Set>) -> bool,
    ) -> bool {
        let (rules, position, targets) = (self.rules, self.position, I::Set::of(target));
        units &= position.side(side) - targets;
        if level >= Level::Threat {
            units &= rules.observers(position, side, target);
        } else {
            let powers = rules.hooks.powers.iter().enumerate();
            self.suspended |=
                powers.map(|(index, power)| u32::from(power.level() > level) << index).sum::<u32>();
        }
        let step = position.step_open_to(side).filter(|step| step.victim == target);
        let mut observes = |gait: &Gait<I::Set>| {
            let in_passing = |step| self.takes_in_passing(gait, step, level);
            (!self.reach(gait, Purpose::Capture, targets, level).is_empty() || step.is_some_and(in_passing))
                && wanted(gait)
        };
        if rules.hooks.powers.is_empty() && step.is_none() {
            let aimed = units & rules.army.aimed_at(position, side, target);
            return aimed.into_iter().any(|from| observes(&Gait::new(side, position.kind_on(from), from)));
        }
        if let ([power], 0, None) = (&rules.hooks.powers[..], self.suspended, step) {
            units &= power.suspects(self, side, target);
        }
        units.into_iter().any(|from| {
            self.empowered(Gait::new(side, position.kind_on(from), from), targets).iter().any(&mut observes)
        })
    }

    /// The unit that a gait could take in passing, within the limits of `level`.
    pub fn passing_victim(self, gait: &Gait<I::Set>, level: Level) -> Option<Square> {
        let step = self.position.step_open_to(gait.side)?;
        self.takes_in_passing(gait, step, level).then_some(step.victim)
    }

    pub(crate) fn takes_in_passing(self, gait: &Gait<I::Set>, step: EnPassant, level: Level) -> bool {
        let skipped = I::Set::of(step.skipped);
        let landing = Gait { prey: skipped, ..*gait };
        self.rules.army.aims_in_passing(gait.walker(), gait.origin, step.skipped)
            && gait.in_passing
            && (gait.prey - self.hidden(gait.from)).contains(step.victim)
            && !self.walk(&landing, Purpose::Capture).is_empty()
            && !self.prey(gait, I::Set::of(step.victim), level).is_empty()
            && !self.limited(&landing, Purpose::Capture, skipped, level).is_empty()
    }

    /// Whether any of `units`, for `side`, observes `target`.
    pub fn is_observed(self, side: Side, units: I::Set, target: Square, level: Level) -> bool {
        self.any_observes(side, units, target, level, |gait| {
            level < Level::Threat || self.stands_trial(gait, target)
        })
    }

    /// Whether the effects in force would let a gait capture on `target`, as far as they have a
    /// say in observation.
    pub fn stands_trial(self, gait: &Gait<I::Set>, target: Square) -> bool {
        // A locust's trial would look at the limits afresh, and so come back to the one that asks.
        self.rules.schedule.trial < Trial::Observations
            || (self.waived != 0 && self.rules.overleapers != 0)
            || self.rules.try_capture(self.position, gait.side, gait.from, target, |_| true)
    }
}
