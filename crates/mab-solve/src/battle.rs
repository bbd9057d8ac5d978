//! Direct, self and reflex play: whether the attacker wins, and in how many moves.

use mab_model::Play;
use mab_rules::{Instance, Move, Position};

use crate::bound::Moves;
use crate::goal::{self, Moment};
use crate::search::{Halt, Search};

impl<I: Instance> Search<'_, I> {
    /// Whether the attacker, to move, wins in at most `moves`.
    #[inline(always)]
    pub fn wins(&mut self, position: &Position<I>, moves: u16) -> Result<bool, Halt> {
        match (self.task.stipulation.play, moves) {
            (_, 0) => Ok(false),
            (Play::Direct, 1) => Ok(goal::can_reach(self.rules, self.goal, position)),
            _ => Ok(self.shortest_win(position, moves)?.is_some()),
        }
    }

    /// The fewest moves, up to `limit`, in which the attacker wins.
    pub fn shortest_win(&mut self, position: &Position<I>, limit: u16) -> Result<Option<u16>, Halt> {
        let play = self.task.stipulation.play;
        let key = self.rules.key(position, 0);
        // The shortest win, if known, and the most moves that are known to be too few.
        let [win, mut too_few] = self.table.get(key).unwrap_or([0, 0]);
        if win > 0 || too_few >= limit {
            return Ok((1..=limit).contains(&win).then_some(win));
        }
        if too_few == 0 && matches!(play, Play::Direct | Play::Reflex) {
            // Direct play wants the goal; reflex play is lost by having to reach it.
            match (goal::can_reach(self.rules, self.goal, position), play) {
                (true, Play::Direct) => return Ok(Some(1)),
                (true, _) => return Ok(None),
                (false, Play::Direct) => too_few = 1,
                (false, _) => {}
            }
        }
        let mut shortest = None;
        while too_few < limit && shortest.is_none() {
            if self.any_wins(position, too_few + 1)? {
                shortest = Some(too_few + 1);
            } else {
                too_few += 1;
            }
        }
        self.table.set(key, [shortest.unwrap_or(0), too_few]);
        Ok(shortest)
    }

    fn any_wins(&mut self, position: &Position<I>, length: u16) -> Result<bool, Halt> {
        if self.is_hopeless(position, Moves { hunter: length, quarry: length }) {
            return Ok(false);
        }
        let moves = self.generate_hopeful(position)?;
        let killer = self.killers.attacks[usize::from(length)];
        if let Some(index) = self.moves[moves.clone()].iter().position(|&made| Some(made) == killer) {
            self.moves.swap(moves.start, moves.start + index);
        }
        let mut winner = None;
        for index in moves.clone() {
            let made = self.moves[index];
            let after = self.play(position, made);
            if self.is_lost(&after, length - 1)? {
                winner = Some(made);
                break;
            }
        }
        self.moves.truncate(moves.start);
        if winner.is_some() && !self.rules.is_plain() {
            self.killers.attacks[usize::from(length)] = winner;
        }
        Ok(winner.is_some())
    }

    /// Whether the defender, to move, has a move but none that saves him from `moves` more.
    pub fn is_lost(&mut self, position: &Position<I>, moves: u16) -> Result<bool, Halt> {
        match self.task.stipulation.play {
            Play::Reflex | Play::SemiReflex if goal::can_reach(self.rules, self.goal, position) => {
                return Ok(true);
            }
            Play::Direct | Play::Reflex | Play::SemiReflex if moves == 0 => return Ok(false),
            _ => {}
        }
        let killers = self.killers.refutations[usize::from(moves)];
        for killer in killers.into_iter().flatten() {
            if let Some(after) = self.rules.try_play(position, killer) {
                self.nodes += 1;
                if self.has_escaped(Moment::after(position, killer, &after), moves)? {
                    self.killers.note_refutation(moves, killer);
                    return Ok(false);
                }
            }
        }
        let defences = self.generate(position)?;
        if moves > 1 {
            self.order_defences(position, defences.start);
        }
        let mut lost = !defences.is_empty();
        for index in defences.clone() {
            let made = self.moves[index];
            if !killers.contains(&Some(made)) && self.refutes(position, made, moves)? {
                if !self.rules.is_plain() {
                    self.killers.note_refutation(moves, made);
                }
                lost = false;
                break;
            }
        }
        self.moves.truncate(defences.start);
        Ok(lost)
    }

    /// Whether `defence` saves the defender from `moves` more.
    #[inline(always)]
    pub fn refutes(&mut self, position: &Position<I>, defence: Move, moves: u16) -> Result<bool, Halt> {
        let after = self.play(position, defence);
        self.has_escaped(Moment::after(position, defence, &after), moves)
    }

    #[inline(always)]
    fn has_escaped(&mut self, after: Moment<I>, moves: u16) -> Result<bool, Halt> {
        Ok(!self.defender_reached_goal(after) && !self.wins(after.position, moves)?)
    }

    /// Whether the defence that led to `after` did what self play forces him to.
    #[inline(always)]
    pub fn defender_reached_goal(&self, after: Moment<I>) -> bool {
        let play = self.task.stipulation.play;
        matches!(play, Play::Selfish | Play::HelpSelf | Play::SeriesSelf)
            && goal::is_reached(self.rules, self.goal, after)
    }
}
