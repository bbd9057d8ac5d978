//! Thins out the moves at the top of the stack.

use mab_rules::Move;

/// Keeps those of `moves[start..]` that are `wanted`, in their order. It has no branch to mispredict.
#[inline(always)]
pub fn retain_from(moves: &mut Vec<Move>, start: usize, mut wanted: impl FnMut(Move) -> bool) {
    let mut end = start;
    for index in start..moves.len() {
        let made = moves[index];
        moves[end] = made;
        end += usize::from(wanted(made));
    }
    moves.truncate(end);
}
