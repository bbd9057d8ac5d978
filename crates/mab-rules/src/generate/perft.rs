use std::sync::atomic::{AtomicBool, Ordering};

use crate::{Instance, Move, Position, Rules};

impl<I: Instance> Rules<I> {
    /// The number of move sequences of `depth` plies, or nothing if `stop` was raised.
    pub fn perft(&self, position: &Position<I>, depth: u32, stop: &AtomicBool) -> Option<u64> {
        let nodes = match depth {
            0 => 1,
            1 => self.count_moves(position).into(),
            _ => self.count_leaves(position, depth, &mut Vec::new(), stop),
        };
        (!stop.load(Ordering::Relaxed)).then_some(nodes)
    }

    fn count_leaves(
        &self,
        position: &Position<I>,
        depth: u32,
        stack: &mut Vec<Move>,
        stop: &AtomicBool,
    ) -> u64 {
        if stop.load(Ordering::Relaxed) {
            return 0;
        }
        let base = stack.len();
        self.moves(position, stack);
        let mut nodes = 0;
        for index in base..stack.len() {
            let after = self.play(position, stack[index]);
            nodes += match depth {
                2 => self.count_moves(&after).into(),
                _ => self.count_leaves(&after, depth - 1, stack, stop),
            };
        }
        stack.truncate(base);
        nodes
    }
}
