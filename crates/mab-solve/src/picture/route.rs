//! The pictures that are still within reach, along the line that is being searched.

use mab_board::SquareSet;
use mab_model::{Square, Unit};
use mab_rules::{Instance, Move, Position};

use super::chart::Journeys;
use super::{DOOMED, Fate, Gallery, Scene, Slack};
use crate::sieve::retain_from;

/// What a route needs for each picture, at a generous guess.
pub const BYTES_PER_PICTURE: usize = 8 * size_of::<Hope>();

/// A picture that is within reach.
#[derive(Clone, Copy)]
struct Hope {
    picture: u32,
    slack: Slack,
}

/// One position of the line.
#[derive(Clone, Copy)]
struct Stage {
    /// Where its hopes end. They start where those of the stage before end.
    end: usize,
    hunter_moves: i32,
}

/// A figure's part in a move.
struct Leg<'a, S> {
    figure: usize,
    before: &'a Journeys<S>,
    after: &'a Journeys<S>,
}

pub struct Route<'a, I: Instance> {
    scene: &'a Scene<'a, I>,
    gallery: &'a Gallery<I::Set>,
    cells: usize,
    hopes: Vec<Hope>,
    stages: Vec<Stage>,
    /// For each stage, the figure on each square. Stale where there is none.
    figures: Vec<u8>,
    /// For one figure, its fates with the most moves that each may be away after its next move.
    errands: Vec<(Fate, u8)>,
    burials: Vec<(I::Set, u8)>,
}

impl<'a, I: Instance> Route<'a, I> {
    pub fn new(scene: &'a Scene<'a, I>, gallery: &'a Gallery<I::Set>) -> Self {
        let cells = scene.rules.variant().geometry.cells();
        let mut figures = vec![0; cells];
        scene
            .figures
            .iter()
            .enumerate()
            .for_each(|(index, figure)| figures[figure.home.index()] = index as u8);
        let hopes = (0..).zip(&gallery.slacks).map(|(picture, &slack)| Hope { picture, slack }).collect();
        let stages = vec![Stage { end: gallery.len(), hunter_moves: scene.moves[!scene.quarry] }];
        Self { scene, gallery, cells, hopes, stages, figures, errands: Vec::new(), burials: Vec::new() }
    }

    #[inline(always)]
    fn current(&self) -> std::ops::Range<usize> {
        self.stages.len().checked_sub(2).map_or(0, |before| self.stages[before].end)..self.hopes.len()
    }

    #[inline(always)]
    fn figure_on(&self, square: Square) -> usize {
        self.figures[self.figures.len() - self.cells + square.index()].into()
    }

    #[inline(always)]
    fn fate(&self, hope: Hope, figure: usize) -> Fate {
        self.gallery.fates[hope.picture as usize * self.scene.figures.len() + figure]
    }

    #[inline(always)]
    fn distance(&self, hope: Hope, figure: usize, journeys: &Journeys<I::Set>) -> i32 {
        match journeys.row.get(usize::from(self.fate(hope, figure))) {
            Some(0) if figure > 0 && figure == usize::from(hope.slack.closer) => 2,
            Some(&moves) => moves.into(),
            None => journeys.to_any(self.gallery.graves[hope.picture as usize]),
        }
    }

    /// Drops from `moves[start..]` those that no picture has time for, whatever they take. Moves
    /// from one square must be together.
    pub fn sift(&mut self, position: &Position<I>, moves: &mut Vec<Move>, start: usize) {
        let (chart, side) = (&self.scene.chart, position.turn());
        let (mut origin, mut is_free) = (None, false);
        retain_from(
            moves,
            start,
            #[inline(always)]
            |made| {
                let kind = position.kind_on(made.from());
                if origin != Some(made.from()) {
                    origin = Some(made.from());
                    is_free = self.list_errands(Unit::new(side, kind), made.from());
                }
                let nears = || {
                    let after = chart.journeys(Unit::new(side, made.promotion().unwrap_or(kind)), made.to());
                    self.errands.iter().any(|&(fate, most)| after.row[usize::from(fate)] <= most)
                        || self.burials.iter().any(|&(grave, most)| after.within(most.into()).meets(grave))
                };
                let has_errands = self.errands.len() + self.burials.len() > 0;
                is_free || made.is_castling() || (has_errands && nears())
            },
        );
    }

    /// Fills the errands and burials of `unit`, unless it is free to go anywhere.
    #[inline(always)]
    fn list_errands(&mut self, unit: Unit, from: Square) -> bool {
        let (figure, journeys) = (self.figure_on(from), self.scene.chart.journeys(unit, from));
        self.errands.clear();
        self.burials.clear();
        for index in self.current() {
            let (hope, nowhere) = (self.hopes[index], self.scene.chart.nowhere());
            let fate = self.fate(hope, figure);
            let most =
                i32::from(hope.slack.spare[unit.side as usize]) + self.distance(hope, figure, journeys) - 1;
            match (fate, u8::try_from(most)) {
                (_, Err(_)) => {}
                (DOOMED, Ok(most)) => {
                    push_new(&mut self.burials, (self.gallery.graves[hope.picture as usize], most))
                }
                _ if usize::from(fate) == nowhere => return true,
                (_, Ok(most)) => push_new(&mut self.errands, (fate, most)),
            }
        }
        false
    }

    /// Goes on by `made`, if that leaves a picture within reach.
    pub fn enter(&mut self, position: &Position<I>, made: Move) -> bool {
        let (scene, side, current) = (self.scene, position.turn(), self.current());
        let leg = |from, to, promotion: Option<_>| {
            let unit = Unit::new(side, position.kind_on(from));
            let after = scene.chart.journeys(Unit { kind: promotion.unwrap_or(unit.kind), ..unit }, to);
            Leg { figure: self.figure_on(from), before: scene.chart.journeys(unit, from), after }
        };
        let mover = leg(made.from(), made.to(), made.promotion());
        let castling = scene.rules.castling_of(made);
        let partner = castling.map(|castling| leg(castling.partner_from, castling.partner_to, None));
        let passed = position.en_passant().filter(|_| made.is_en_passant()).map(|step| step.victim);
        let taken = passed.or(Some(made.to()).filter(|&to| position.side(!side).contains(to)));
        let taken = taken.map(|square| (square, self.figure_on(square)));
        let hunter_moves = self.stages[self.stages.len() - 1].hunter_moves - i32::from(side != scene.quarry);
        for index in current.clone() {
            let mut hope = self.hopes[index];
            let gain = |leg: &Leg<I::Set>| {
                self.distance(hope, leg.figure, leg.before) - self.distance(hope, leg.figure, leg.after)
            };
            let spare =
                i32::from(hope.slack.spare[side as usize]) + gain(&mover) + partner.as_ref().map_or(0, gain)
                    - 1;
            if spare < 0 {
                continue;
            }
            hope.slack.spare[side as usize] = spare as i8;
            match taken.map(|(square, figure)| (square, self.fate(hope, figure))) {
                Some((square, DOOMED)) if self.gallery.graves[hope.picture as usize].contains(square) => {
                    hope.slack.doomed -= 1;
                }
                Some((_, fate)) if usize::from(fate) != scene.chart.nowhere() => continue,
                _ => {}
            }
            if i32::from(hope.slack.doomed) <= hunter_moves {
                self.hopes.push(hope);
            }
        }
        if self.hopes.len() == current.end {
            return false;
        }
        self.stages.push(Stage { end: self.hopes.len(), hunter_moves });
        let start = self.figures.len();
        self.figures.extend_from_within(start - self.cells..);
        self.figures[start + made.to().index()] = mover.figure as u8;
        if let Some((castling, partner)) = castling.zip(partner) {
            self.figures[start + castling.partner_to.index()] = partner.figure as u8;
        }
        true
    }

    /// Takes back the last move that was entered.
    #[inline]
    pub fn leave(&mut self) {
        self.hopes.truncate(self.current().start);
        self.stages.pop();
        self.figures.truncate(self.figures.len() - self.cells);
    }
}

/// Neighbouring pictures mostly differ in other figures.
#[inline(always)]
fn push_new<T: PartialEq>(list: &mut Vec<T>, item: T) {
    if list.last() != Some(&item) {
        list.push(item);
    }
}
