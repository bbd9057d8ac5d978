//! What the tables say about one position.

use mab_model::{Fault, Played, Setup};

use crate::{Halt, Library, Material, Value};

impl Library<'_> {
    /// Whether tables can answer for `setup`.
    ///
    /// # Errors
    ///
    /// If a king has not moved: he may castle, or be given a partner by a condition.
    pub fn admit(&self, setup: &Setup) -> Result<(), Fault> {
        if self.variant().castlings(setup).iter().any(|castling| setup.unmoved.contains(&castling.king_from))
        {
            return Err(
                Fault::unsupported("endgame tables know no castling").help("take the rights out of the FEN")
            );
        }
        Ok(())
    }

    /// Each legal move with its value for the side that makes it, best first.
    pub fn moves(&mut self, setup: &Setup) -> Result<Vec<(Played, Value)>, Halt> {
        self.admit(setup)?;
        let mut moves = Vec::new();
        for played in self.rules.moves(setup) {
            let after = Setup { unmoved: Default::default(), ..self.rules.after(setup, &played) };
            let value = if after.en_passant.is_some() { self.value(&after)? } else { self.look_up(&after)? };
            moves.push((played, value.before()));
        }
        moves.sort_by_key(|(_, value)| -value.merit());
        Ok(moves)
    }

    /// The value of `setup` for the side to move.
    pub fn value(&mut self, setup: &Setup) -> Result<Value, Halt> {
        Ok(match self.moves(setup)?.first() {
            Some(&(_, best)) => best,
            None => self.rules.outcome(setup).map_or(Value::DRAW, |outcome| Value::of(outcome, setup.turn)),
        })
    }

    /// Best play by both sides to the end of the game. Nothing if it is a draw.
    pub fn line(&mut self, setup: &Setup) -> Result<Vec<Played>, Halt> {
        let (mut setup, mut line) = (setup.clone(), Vec::new());
        let plies = self.value(&setup)?.plies().unwrap_or(0);
        for _ in 0..plies {
            let Some((best, _)) = self.moves(&setup)?.into_iter().next() else { break };
            setup = Setup { unmoved: Default::default(), ..self.rules.after(&setup, &best) };
            if best.capture.is_some() || best.promotion.is_some() || !best.effects.is_empty() {
                self.release(&Material::of(&setup, self.variant())?);
            }
            line.push(best);
        }
        Ok(line)
    }

    fn look_up(&mut self, setup: &Setup) -> Result<Value, Halt> {
        let variant = self.variant();
        let table = self.table(&Material::of(setup, variant)?)?;
        match table.entry(setup, variant) {
            Value::NO_POSITION => Err(self.wrong(&table.layout.material, setup).into()),
            value => Ok(value),
        }
    }
}
