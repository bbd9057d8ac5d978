//! The terms of games that are won in other ways: a race, and contagion.

use mab_board::{BySide, SquareSet};
use mab_model::{Side, Unit};
use mab_rules::{Army, Instance};

use super::masks::Mask;
use super::survey::Survey;
use super::tally::Tally;
use super::terms;

impl<I: Instance> Survey<'_, I> {
    /// Adds how the race stands. Returns false if a king is home and the game still goes on,
    /// since the other can then equalise.
    #[inline(never)]
    pub fn race(&self, tally: &mut Tally) -> bool {
        let Self { chart, position, structure, .. } = *self;
        let mut open = BySide::<Option<u8>>::default();
        for side in Side::BOTH {
            let Some(king) = structure.kings[side] else { continue };
            let steps = chart.place(side, king).to_goal;
            let Some(step) = usize::from(steps).checked_sub(1) else { return false };
            let barred = self.camp(!side).all | position.side(side);
            let (mut front, mut run) = (I::Set::of(king), 0);
            while run < steps {
                let onward = |all, square| all | chart.mask::<I::Set>(Mask::Onward, side, square);
                front = front.into_iter().fold(I::Set::EMPTY, onward) - barred;
                if front.is_empty() {
                    break;
                }
                run += 1;
            }
            open[side] = Some(steps).filter(|_| run == steps);
            tally.add(side, terms::RACE.at(step), 1);
            tally.add(side, terms::RACE_OPEN.at(step), (run == steps).into());
            tally.add(side, terms::RACE_STUCK.at(step), (run == 0).into());
            tally.add(side, terms::RACE_RUN.at(0), run.into());
        }
        for side in Side::BOTH {
            let head_start = u8::from(position.turn() == side);
            if let Some(steps) =
                open[side].filter(|&steps| open[!side].is_none_or(|other| steps < other + head_start))
            {
                tally.add(side, terms::RACE_AHEAD.at(usize::from(steps) - 1), 1);
            }
        }
        true
    }

    /// How far the units of `side` are exposed to infection, and what distancing denies them.
    #[inline(never)]
    pub fn contagion(&self, side: Side, tally: &mut Tally) {
        let Self { rules, chart, position, .. } = *self;
        let (at_risk, carriers) = (chart.at_risk(position, side), position.only(!side));
        let landings = carriers.into_iter().fold(I::Set::EMPTY, |all, from| {
            let unit = Unit::new(!side, position.kind_on(from));
            let allowed = if position.royals().contains(from) {
                !self.camp(side).all
            } else {
                self.camp(!side).allowed
            };
            all | (rules.army().destinations(unit, from, carriers, position.occupied()) & allowed)
        });
        let (mut exposed, mut outbreaks) = (I::Set::EMPTY, [I::Set::EMPTY; 3]);
        for square in at_risk {
            let near = rules.neighbours(square) & landings;
            if !near.is_empty() {
                exposed.insert(square);
                outbreaks = [
                    outbreaks[0] | near,
                    outbreaks[1] | (outbreaks[0] & near),
                    outbreaks[2] | (outbreaks[1] & near),
                ];
            }
        }
        for square in exposed {
            tally.add(
                side,
                terms::EXPOSED.of(position.kind_on(square), usize::from(position.turn() != side)),
                1,
            );
        }
        for (step, squares) in outbreaks.iter().enumerate() {
            tally.add(side, terms::OUTBREAK.at(step), squares.len() as i32);
        }
        let shielded = carriers - self.camp(side).allowed;
        tally.add(!side, terms::SHIELDED_KING.at(0), shielded.meets(position.royals()).into());
        tally.add(!side, terms::SHIELDED.at(0), (shielded - position.royals()).len() as i32);
    }
}
