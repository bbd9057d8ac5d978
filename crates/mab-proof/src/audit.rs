//! Puts the bounds to the test of a game that is known to reach its target.

use std::sync::atomic::AtomicBool;

use mab_model::{Played, Setup, Target};
use mab_rules::{Instance, Position, Rules};
use mab_team::Room;

use crate::aim::Aim;
use crate::bound::{Bound, Scratch};
use crate::rhythm::Rhythm;
use crate::table::Table;

/// The first ply of `game` that the bounds would refuse on the way to `target`, where the game
/// ends. For a sound bound there is none; this is here to be tested.
pub fn first_refusal<I: Instance>(
    rules: &Rules<I>,
    setup: &Setup,
    game: &[Played],
    target: &Target,
) -> Option<usize> {
    let mut room = Room::new(1 << 24);
    let (aim, table, never) = (Aim::new(rules, target), Table::new(&mut room), AtomicBool::new(false));
    let (mut position, mut scratch) = (rules.position(setup, setup.turn), Scratch::new(1 << 26, [&never; 2]));
    let moves =
        |position: &Position<I>, ply| Rhythm::Alternate.moves(position.turn(), (game.len() - ply) as u16);
    let bound = Bound::new(rules, &aim, &table, setup, moves(&position, 0))?.exact();
    for (ply, played) in game.iter().enumerate() {
        let mut list = Vec::new();
        rules.moves(&position, &mut list);
        bound.sift(&position, moves(&position, ply), &mut list, &mut scratch);
        let made = list.into_iter().find(|&made| rules.record(&position, made) == *played);
        let Some(made) = made.filter(|_| bound.admits(&position, moves(&position, ply), &mut scratch)) else {
            return Some(ply);
        };
        position = rules.play(&position, made);
    }
    (!aim.is_reached(&position)).then_some(game.len())
}
