//! Paints all pictures with the king on one square, by mending one flaw at a time.
//!
//! Each remedy adds one unit that the final position has if it overcomes the flaw that way. Once a
//! remedy has been tried, its siblings rule it out, so that no picture is painted twice.

use std::sync::atomic::{AtomicBool, AtomicI64, Ordering::Relaxed};

use mab_board::{BySide, SquareSet};
use mab_model::{Finish, Kind, Side, Square, Unit};
use mab_rules::{Army, Instance};

use super::chart::{ALLOWANCES, ANY_CAPTURES, FAR, Journeys};
use super::flaws::{Flaw, Parry};
use super::{DOOMED, Fate, Gallery, Scene, Slack};

/// Strokes are drawn from the common stock so many at a time.
const HANDFUL: i64 = 256;
/// Fewer strokes are over before a helper has started.
pub const WORTH_SHARING: i64 = 1 << 14;

pub enum Setback {
    NoTime,
    NoRoom,
}

type Done = Result<(), Setback>;

/// Where a figure ends, and as what.
#[derive(Clone, Copy)]
pub struct Post {
    pub figure: usize,
    pub unit: Unit,
    pub square: Square,
    /// The moves that it was charged, and the captures that it needs as far as the allowances tell.
    pub moves: i32,
    captures: i32,
}

/// What the posts so far come to.
#[derive(Clone, Copy)]
pub struct Canvas<S> {
    pub hunter: S,
    /// With the gaps.
    pub quarry: S,
    /// The squares that need a unit of the quarry, which is still to be chosen.
    gaps: S,
    /// The squares that stay empty, and those that hold no unit of the quarry.
    pub clear: S,
    pub shunned: S,
    /// One bit for each figure whose fate is open, and for each that is taken.
    open: BySide<u64>,
    doomed: u64,
    spare: BySide<i32>,
    /// The enemy units that are left for a side's pawns to take.
    victims: BySide<i32>,
    /// Where the hunter can take, if that has been worked out since his last post.
    grave: Option<S>,
}

impl<S: SquareSet> Canvas<S> {
    #[inline(always)]
    pub fn occupied(&self) -> S {
        self.hunter | self.quarry
    }
}

pub struct Painter<'a, I: Instance> {
    pub scene: &'a Scene<'a, I>,
    pub journeys: Vec<&'a Journeys<I::Set>>,
    /// By square, the moves of the quarry's nearest unit other than the king.
    nearest: Vec<i32>,
    /// The first is the checker, in a mate.
    pub hunters: Vec<Post>,
    /// The first is the king.
    pub quarries: Vec<Post>,
    pub flights: I::Set,
    /// The flights that no unit of the quarry has time to block.
    pub remote: I::Set,
    /// Where a move must end to meet the check. All squares in a stalemate.
    pub evasions: I::Set,
    /// By figure and kind, the posts that are ruled out; and what they were before.
    barred: Vec<I::Set>,
    unbarred: Vec<(usize, I::Set)>,
    gallery: Gallery<I::Set>,
    room: usize,
    strokes: i64,
    stock: &'a AtomicI64,
    stop: &'a AtomicBool,
}

fn members(mut bits: u64) -> impl Iterator<Item = usize> {
    std::iter::from_fn(move || {
        let member = (bits != 0).then(|| bits.trailing_zeros() as usize);
        bits &= bits.wrapping_sub(1);
        member
    })
}

impl<'a, I: Instance> Painter<'a, I> {
    pub fn new(scene: &'a Scene<'a, I>, stock: &'a AtomicI64, stop: &'a AtomicBool) -> Self {
        let journeys: Vec<_> = scene.figures.iter().map(|figure| scene.journeys(figure)).collect();
        let blockers = || {
            scene.figures.iter().zip(&journeys).skip(1).filter(|(figure, _)| figure.unit.side == scene.quarry)
        };
        let nearest = |square| blockers().map(|(_, journeys)| journeys.to_any(I::Set::of(square))).min();
        let (none, squares) = (I::Set::EMPTY, scene.rules.variant().geometry.squares());
        Self {
            scene,
            nearest: squares.map(|square| nearest(square).unwrap_or(FAR.into())).collect(),
            journeys,
            hunters: Vec::new(),
            quarries: Vec::new(),
            flights: none,
            remote: none,
            evasions: none,
            barred: vec![none; scene.figures.len() * Kind::LIMIT],
            unbarred: Vec::new(),
            gallery: Gallery::new(),
            room: 0,
            strokes: 0,
            stock,
            stop,
        }
    }

    #[inline(always)]
    pub fn king(&self) -> Square {
        self.quarries[0].square
    }

    /// The pictures with the king on `king`, if `room` holds them. After a setback the painter is spent.
    pub fn paint(&mut self, king: Square, room: usize) -> Result<Gallery<I::Set>, Setback> {
        let (scene, none) = (self.scene, I::Set::EMPTY);
        let of = |side| scene.figures.iter().enumerate().filter(move |(_, figure)| figure.unit.side == side);
        let mut canvas = Canvas {
            hunter: none,
            quarry: none,
            gaps: none,
            clear: none,
            shunned: none,
            open: BySide::from_fn(|side| of(side).map(|(index, _)| 1 << index).sum()),
            doomed: 0,
            spare: scene.moves,
            victims: BySide::from_fn(|side| of(!side).filter(|(_, figure)| !figure.is_royal).count() as i32),
            grave: None,
        };
        let unit = scene.figures[0].unit;
        if let Some(post) = self.post(&mut canvas, 0, unit, king) {
            (self.quarries, self.room, self.evasions) = (vec![post], room, I::Set::ALL);
            self.flights = scene.rules.army().field(unit, king);
            let is_remote = |flight: &Square| self.nearest[flight.index()] > canvas.spare[scene.quarry];
            self.remote = self.flights.into_iter().filter(is_remote).collect();
            match scene.finish {
                Finish::Mate => self.give_check(&canvas)?,
                Finish::Stalemate => self.mend(&canvas)?,
            }
        }
        Ok(std::mem::replace(&mut self.gallery, Gallery::new()))
    }

    /// A double check is painted twice, which does no harm.
    fn give_check(&mut self, canvas: &Canvas<I::Set>) -> Done {
        let (scene, army, king) = (self.scene, self.scene.rules.army(), self.king());
        for figure in members(canvas.open[!scene.quarry]) {
            for &kind in &scene.figures[figure].kinds {
                let unit = Unit::new(!scene.quarry, kind);
                for square in self.reach(canvas, figure, unit) & army.sources(unit, king) {
                    for &way in army.ways(unit, square, king) {
                        self.evasions = way | I::Set::of(square);
                        self.place(&Canvas { clear: way, ..*canvas }, figure, unit, square)?;
                    }
                }
            }
        }
        Ok(())
    }

    fn mend(&mut self, canvas: &Canvas<I::Set>) -> Done {
        if self.strokes == 0 {
            if self.stock.fetch_sub(HANDFUL, Relaxed) <= 0 || self.stop.load(Relaxed) {
                return Err(Setback::NoTime);
            }
            self.strokes = HANDFUL;
        }
        self.strokes -= 1;
        let (mut canvas, quarry, mark) = (*canvas, self.scene.quarry, self.unbarred.len());
        match (self.flaw(&canvas), canvas.gaps.first()) {
            (Some(Flaw::Check(way)), _) => self.obstruct(&mut canvas, way)?,
            (Some(Flaw::Flight(flight)), _) => {
                self.block(&mut canvas, flight)?;
                let occupied = canvas.occupied() - I::Set::of(self.king());
                self.attack_with_another(&canvas, flight, occupied, None)?;
            }
            (Some(Flaw::Move(parry)), _) => self.prevent(&mut canvas, parry)?,
            (None, Some(gap)) => {
                canvas.gaps.remove(gap);
                canvas.quarry.remove(gap);
                canvas.spare[quarry] += self.nearest[gap.index()];
                self.occupy(&canvas, quarry, gap)?;
            }
            (None, None) if self.scene.finish == Finish::Stalemate && canvas.open[quarry] != 0 => {
                self.settle(&mut canvas)?;
            }
            (None, None) => self.frame(&canvas)?,
        }
        for (index, squares) in self.unbarred.drain(mark..).rev() {
            self.barred[index] = squares;
        }
        Ok(())
    }

    /// Stops `parry` by a unit in its way, by a pin, or by a second check.
    fn prevent(&mut self, canvas: &mut Canvas<I::Set>, parry: Parry<I::Set>) -> Done {
        let Parry { from, to, way, takes } = parry;
        if takes {
            self.obstruct(canvas, way)?;
            self.block(canvas, to)?;
        } else {
            self.obstruct(canvas, way | I::Set::of(to))?;
        }
        let after = (canvas.occupied() - I::Set::of(from)) | I::Set::of(to);
        self.attack_with_another(canvas, self.king(), after, Some(parry))
    }

    /// Puts a unit on each cell of `way` in turn, and leaves them all clear.
    fn obstruct(&mut self, canvas: &mut Canvas<I::Set>, way: I::Set) -> Done {
        for cell in way - canvas.clear {
            self.block(canvas, cell)?;
            self.occupy(canvas, !self.scene.quarry, cell)?;
            canvas.clear.insert(cell);
        }
        Ok(())
    }

    /// Makes a gap of `square`, and leaves it shunned.
    #[inline(always)]
    fn block(&mut self, canvas: &mut Canvas<I::Set>, square: Square) -> Done {
        let (quarry, mut blocked) = (self.scene.quarry, *canvas);
        blocked.spare[quarry] -= self.nearest[square.index()];
        let is_possible = blocked.spare[quarry] >= 0
            && canvas.gaps.len() < canvas.open[quarry].count_ones()
            && !(canvas.occupied() | canvas.clear | canvas.shunned).contains(square);
        canvas.shunned.insert(square);
        blocked.gaps.insert(square);
        blocked.quarry.insert(square);
        if is_possible { self.mend(&blocked) } else { Ok(()) }
    }

    /// Puts each open figure of `side` on `square` in turn.
    fn occupy(&mut self, canvas: &Canvas<I::Set>, side: Side, square: Square) -> Done {
        for figure in members(canvas.open[side]) {
            if !self.journeys[figure].within(canvas.spare[side] as usize).contains(square) {
                continue;
            }
            for &kind in &self.scene.figures[figure].kinds {
                if self.reach(canvas, figure, Unit::new(side, kind)).contains(square) {
                    self.place(canvas, figure, Unit::new(side, kind), square)?;
                }
            }
        }
        Ok(())
    }

    /// Lets each open figure of the hunter attack `target`, where the board is as `occupied` has
    /// it after the king's move or `parry`.
    fn attack_with_another(
        &mut self,
        canvas: &Canvas<I::Set>,
        target: Square,
        occupied: I::Set,
        parry: Option<Parry<I::Set>>,
    ) -> Done {
        let (scene, army) = (self.scene, self.scene.rules.army());
        for figure in members(canvas.open[!scene.quarry]) {
            for &kind in &scene.figures[figure].kinds {
                let unit = Unit::new(!scene.quarry, kind);
                for square in (self.reach(canvas, figure, unit) & army.sources(unit, target)) - occupied {
                    let serves = |&way: &I::Set| {
                        !way.meets(occupied)
                            && parry.is_none_or(|parry| {
                                way.contains(parry.from)
                                    || (scene.finish == Finish::Mate
                                        && self.is_double_check(unit, square, way))
                            })
                    };
                    if army.ways(unit, square, target).iter().any(serves) {
                        self.place(canvas, figure, unit, square)?;
                        let index = figure * Kind::LIMIT + kind.index();
                        self.unbarred.push((index, self.barred[index]));
                        self.barred[index].insert(square);
                    }
                }
            }
        }
        Ok(())
    }

    /// In a stalemate, one more unit of the quarry is taken, or ends anywhere.
    fn settle(&mut self, canvas: &mut Canvas<I::Set>) -> Done {
        let (scene, quarry) = (self.scene, self.scene.quarry);
        let grave = self.grave(canvas);
        canvas.grave = Some(grave);
        let distance = |figure: &usize| self.journeys[*figure].to_any(grave);
        let Some(figure) = members(canvas.open[quarry]).max_by_key(distance) else { return Ok(()) };
        let mut doomed = *canvas;
        doomed.open[quarry] ^= 1 << figure;
        doomed.doomed |= 1 << figure;
        doomed.spare[quarry] -= distance(&figure);
        if doomed.spare[quarry] >= 0 && doomed.doomed.count_ones() as i32 <= scene.moves[!quarry] {
            self.mend(&doomed)?;
        }
        for &kind in &scene.figures[figure].kinds {
            let unit = Unit::new(quarry, kind);
            for square in self.reach(canvas, figure, unit) {
                self.place(canvas, figure, unit, square)?;
            }
        }
        Ok(())
    }

    /// Where the hunter can take a unit on his way to his posts.
    fn grave(&self, canvas: &Canvas<I::Set>) -> I::Set {
        if let Some(grave) = canvas.grave {
            return grave;
        }
        let (scene, chart, mut grave) = (self.scene, &self.scene.chart, I::Set::EMPTY);
        for (index, figure) in
            scene.figures.iter().enumerate().filter(|(_, figure)| figure.unit.side != scene.quarry)
        {
            let (post, journeys) =
                (self.hunters.iter().find(|post| post.figure == index), self.journeys[index]);
            let end =
                post.map_or(chart.nowhere(), |post| chart.place(ANY_CAPTURES, post.unit.kind, post.square));
            let moves = canvas.spare[!scene.quarry] + post.map_or(0, |post| post.moves);
            for &kind in &figure.kinds {
                for square in journeys.within_as(moves as usize, ANY_CAPTURES, kind) - grave {
                    let left = moves - i32::from(journeys.strikes[chart.place(0, kind, square)]);
                    let rest = || chart.journeys(Unit { kind, ..figure.unit }, square).row[end];
                    if left >= 0 && (post.is_none() || left >= rest().into()) {
                        grave.insert(square);
                    }
                }
            }
        }
        grave
            | scene
                .passings
                .iter()
                .filter(|step| grave.contains(step.skipped))
                .map(|step| step.victim)
                .collect()
    }

    /// Where `figure` may yet end as `unit`.
    #[inline(always)]
    fn reach(&self, canvas: &Canvas<I::Set>, figure: usize, unit: Unit) -> I::Set {
        let allowance = ANY_CAPTURES.min(canvas.victims[unit.side] as usize);
        let shunned = if unit.side == self.scene.quarry { canvas.shunned } else { I::Set::EMPTY };
        self.journeys[figure].within_as(canvas.spare[unit.side] as usize, allowance, unit.kind)
            - (canvas.occupied()
                | canvas.clear
                | shunned
                | self.barred[figure * Kind::LIMIT + unit.kind.index()])
    }

    #[inline(always)]
    fn place(&mut self, canvas: &Canvas<I::Set>, figure: usize, unit: Unit, square: Square) -> Done {
        let mut canvas = *canvas;
        let Some(post) = self.post(&mut canvas, figure, unit, square) else { return Ok(()) };
        let is_quarry = unit.side == self.scene.quarry;
        if is_quarry { &mut self.quarries } else { &mut self.hunters }.push(post);
        self.mend(&canvas)?;
        if is_quarry { &mut self.quarries } else { &mut self.hunters }.pop();
        Ok(())
    }

    /// Charges `canvas` with a post, if it can afford it.
    #[inline(always)]
    fn post(&self, canvas: &mut Canvas<I::Set>, figure: usize, unit: Unit, square: Square) -> Option<Post> {
        let (scene, side) = (self.scene, unit.side);
        let moves =
            |allowance| i32::from(self.journeys[figure].row[scene.chart.place(allowance, unit.kind, square)]);
        let captures = (0..ALLOWANCES).find(|&allowance| moves(allowance) <= canvas.spare[side])? as i32;
        let moves = moves(ANY_CAPTURES.min(canvas.victims[side] as usize));
        canvas.spare[side] -= moves;
        canvas.victims[side] -= captures;
        canvas.victims[!side] -= i32::from(!scene.figures[figure].is_royal);
        canvas.open[side] ^= 1 << figure;
        if side == scene.quarry {
            canvas.quarry.insert(square);
        } else {
            canvas.hunter.insert(square);
            canvas.grave = None;
        }
        let is_affordable =
            canvas.spare[side] >= 0 && canvas.victims[side] >= 0 && canvas.victims[!side] >= 0;
        is_affordable.then_some(Post { figure, unit, square, moves, captures })
    }

    /// Keeps a picture without flaws, if there is time for it now that all its posts are known.
    fn frame(&mut self, canvas: &Canvas<I::Set>) -> Done {
        let (scene, quarry) = (self.scene, self.scene.quarry);
        let allowance =
            |post: &Post| ANY_CAPTURES.min((canvas.victims[post.unit.side] + post.captures) as usize);
        let (start, mut spare) = (self.gallery.fates.len(), scene.moves);
        self.gallery.fates.resize(start + scene.figures.len(), scene.chart.nowhere() as Fate);
        for post in self.hunters.iter().chain(&self.quarries) {
            let place = scene.chart.place(allowance(post), post.unit.kind, post.square);
            self.gallery.fates[start + post.figure] = place as Fate;
            spare[post.unit.side] -= i32::from(self.journeys[post.figure].row[place]);
        }
        let grave = if canvas.doomed == 0 { I::Set::EMPTY } else { self.grave(canvas) };
        for figure in members(canvas.doomed) {
            self.gallery.fates[start + figure] = DOOMED;
            spare[quarry] -= self.journeys[figure].to_any(grave);
        }
        let closer = self.closer();
        if closer.is_some_and(|post| post.moves == 0) {
            spare[!quarry] -= 2;
        }
        if spare[quarry] < 0 || spare[!quarry] < 0 || !self.has_last_move(canvas.spare[!quarry]) {
            self.gallery.fates.truncate(start);
            return Ok(());
        }
        let spare = Side::BOTH.map(|side| spare[side] as i8);
        self.gallery.slacks.push(Slack {
            spare,
            doomed: canvas.doomed.count_ones() as u8,
            closer: closer.map_or(0, |post| post.figure as u8),
        });
        self.gallery.graves.push(grave);
        if self.gallery.len() > self.room { Err(Setback::NoRoom) } else { Ok(()) }
    }
}
