//! Every goal in every kind of play, on random positions: the engine against the naive solver.

use std::collections::BTreeSet;

use fastrand::Rng;
use mab_engine::{Control, Engine, Shortcuts, Task, Team};
use mab_model::{
    Finding, Formula, Goal, Kind, NonTrivial, Options, Play, Role, Setup, Side, Sides, Square, Stipulation,
    Variant,
};

use super::naive::{Naive, has_keys};
use super::{LARGE_TABLE, TINY_TABLE, finale, solve, transcript};
use crate::random::{self, one_in, pick};
use crate::reference::Reference;
use crate::support::{Tally, describe, seeded};
use crate::team;

/// The most move sequences, roughly, for the naive solver.
const MOST_NODES: f64 = 5000.0;

#[test]
fn every_goal_in_every_kind_of_play() {
    let tally = seeded(200, |rng, tally| {
        let variant = match rng.u8(..8) {
            0 => Variant::chess(),
            1 => super::any_variant(rng),
            2 => random::resized(6, 5, 1),
            _ => random::resized(rng.usize(3..=4), rng.usize(4..=6), 1),
        };
        let Some((setup, finish)) = position(rng, &variant) else { return };
        // Any goal may follow its units if all are traced, but only other positions can be orthodox.
        let every_unit = Stipulation::from(Formula::new(Play::Direct, Goal::Circuit, 1));
        let setup = if rng.bool() { every_unit.traced(&setup, &variant.geometry) } else { setup };
        let engines = [Shortcuts::default(), Shortcuts::None]
            .map(|shortcuts| Engine::new(&variant, &setup, shortcuts).unwrap());
        for (play, _) in Play::ALL {
            let goal = finish.filter(|_| !one_in(rng, 3)).unwrap_or_else(|| any_goal(rng, &variant, &setup));
            round(rng, &variant, &setup, &engines, Formula::new(play, goal, 1), tally);
        }
    });
    let Some(tally) = tally else { return };
    Play::ALL.iter().for_each(|(play, _)| tally.expect(2, &[&format!("{play:?} in several moves")]));
    tally.expect(5, &["#", "=", "#=", "+", "x", "ep", "00", "z", "~", "exact", "introduction", "restricted"]);
    tally.expect(2, &["%", "c81", "k", "ct", "!="]);
    tally.expect(2, &["Quodlibet", "GoalIsEnd", "KeepMatingPiece", "NonTrivial", "StopOnShortSolutions"]);
}

/// Half of them are a move away from a mate or a stalemate, which is given too.
fn position(rng: &mut Rng, variant: &Variant) -> Option<(Setup, Option<Goal>)> {
    if rng.bool() {
        return Some((random::position(rng, variant, 3)?, None));
    }
    let goal = pick(rng, &[Goal::Mate, Goal::Stalemate]);
    let mut setup = finale::find(rng, variant, goal, finale::Motif::Any, false)?.setup;
    if rng.bool() && !Reference::new(variant, &setup).in_check(&setup, setup.turn) {
        (setup.turn, setup.en_passant) = (!setup.turn, None);
    }
    Some((setup, Some(goal)))
}

fn any_goal(rng: &mut Rng, variant: &Variant, setup: &Setup) -> Goal {
    if setup.en_passant.is_some() && rng.bool() {
        return Goal::EnPassant;
    }
    let square = pick(rng, &setup.units.keys().copied().collect::<Vec<_>>());
    let target = Goal::Target(variant.geometry.coordinates(random::near(rng, &variant.geometry, square, 1)));
    let kiss = Goal::Kiss(variant.geometry.coordinates(square));
    let is_served = |&goal: &Goal| {
        let task = Stipulation::from(Formula::new(Play::Direct, goal, 1));
        !goal.ignores_check() && task.traced(setup, &variant.geometry) == *setup
    };
    let goals = Goal::PLAIN.into_iter().chain([target, target, kiss, kiss, Goal::Check, Goal::Capture]);
    pick(rng, &goals.filter(is_served).collect::<Vec<_>>())
}

fn round(
    rng: &mut Rng,
    variant: &Variant,
    setup: &Setup,
    engines: &[Engine; 2],
    mut formula: Formula,
    tally: &mut Tally,
) {
    let (reference, play) = (Reference::new(variant, setup), formula.play);
    let other = Setup { turn: !setup.turn, en_passant: None, ..setup.clone() };
    let width = reference.moves(setup).len().max(reference.moves(&other).len()).max(3) as f64;
    formula.exact = one_in(rng, 4);
    formula.introduction = if !has_keys(formula) && one_in(rng, 5) { rng.u16(1..=2) } else { 0 };
    formula.own_goal = (play.is_reciprocal() && rng.bool()).then(|| any_goal(rng, variant, setup));
    let plies = |moves: u16| {
        if play.is_help() || play.is_battle() {
            2 * moves
        } else {
            moves + 1 + u16::from(play.prefix().ends_with("hs"))
        }
    };
    let fits = |&moves: &u16| width.powi((formula.introduction + plies(moves)).into()) <= MOST_NODES;
    let Some(moves) = (1..=rng.u16(2..=4)).rev().find(fits) else { return };
    formula.moves = moves;
    let is_restricted = has_keys(formula) && !formula.exact && one_in(rng, 3);
    let (first, plan) = Stipulation::from(formula).plan();
    let has_one_winner = formula.introduction == 0 && plan.goal_is_end().is_some();
    let is_whites = matches!(play.prefix(), "" | "h" | "ser-" | "ser-h" | "pser-" | "pser-h" | "phser-");
    let winner = if is_whites == (first == Side::White) { setup.turn } else { !setup.turn };
    let options = Options {
        non_trivial: (is_restricted && rng.bool())
            .then(|| NonTrivial { spare: rng.u16(..3), length: rng.u16(..2) }),
        quodlibet: plan.quodlibet().is_some() && one_in(rng, 3),
        goal_is_end: has_one_winner && one_in(rng, 3),
        keep_mating_piece: has_one_winner && setup.count(winner) > 1 && one_in(rng, 3),
        stop_on_short: !has_keys(formula) && formula.introduction == 0 && one_in(rng, 4),
        no_trivial_tries: rng.bool(),
        sides: Sides::FirstToMove(setup.turn),
        variations: true,
        refutations: rng.u32(..2),
        max_threat: (is_restricted && rng.bool()).then(|| rng.u16(..3)),
        max_flights: (is_restricted && rng.bool()).then(|| rng.u32(..3)),
        max_solutions: Some(300),
        ..Options::default()
    };
    let here = format!("{formula} {options:?}\n{}", describe(variant, setup));
    let run = |engine, options, memory| solve(engine, setup, formula, options, memory);

    let Some(findings) = run(&engines[0], options, LARGE_TABLE) else { return };
    let expected = Naive { reference: &reference, geometry: &variant.geometry, formula, options, winner }
        .solutions(setup);
    let names = |line: &Vec<crate::reference::Move>| {
        line.iter().map(|made| (made.from, made.to, made.promotion)).collect()
    };
    let expected: BTreeSet<Vec<Name>> = expected.iter().map(names).collect();
    let found = solutions(&findings, has_keys(formula));
    let (lost, false_ones) = (expected.difference(&found).next(), found.difference(&expected).next());
    assert!(found == expected, "lost {lost:?}, false {false_ones:?}\n{here}");

    if one_in(rng, 8) {
        let run = |team: Team, control: &Control, report: &mut (dyn FnMut(Finding) + Send)| {
            let stipulation = &formula.into();
            engines[0]
                .solve(Task { setup, stipulation, options, memory: LARGE_TABLE, team, control }, report);
        };
        team::check(&mut rng.clone(), &run, &findings, tally, &here);
    }

    let options = Options { set_play: rng.bool(), post_key_play: one_in(rng, 6), ..options };
    let shown = |engine, memory| run(engine, options, memory).map(|findings| transcript(variant, &findings));
    let plain = shown(&engines[1], LARGE_TABLE);
    assert!(plain == shown(&engines[0], pick(rng, &[TINY_TABLE, LARGE_TABLE])), "{options:?}\n{here}");

    let solved = !found.is_empty();
    tally.note(&format!("{play:?} in several moves"), solved && moves > 1);
    tally.note(formula.goal.sign(), solved);
    tally.note("exact", solved && formula.exact && moves > 1);
    tally.note("Quodlibet", solved && options.quodlibet);
    tally.note("GoalIsEnd", solved && options.goal_is_end && moves > 1);
    tally.note("KeepMatingPiece", solved && options.keep_mating_piece && moves > 1);
    tally.note("NonTrivial", solved && options.non_trivial.is_some() && moves > 1);
    tally.note("StopOnShortSolutions", solved && options.stop_on_short && moves > 1);
    tally.note("introduction", solved && formula.introduction > 0);
    tally.note("restricted", solved && is_restricted && moves > 1);
}

type Name = (Square, Square, Option<Kind>);

fn solutions(findings: &[Finding], keys_only: bool) -> BTreeSet<Vec<Name>> {
    let lines = findings.iter().filter_map(|finding| match finding {
        Finding::Move(step) if step.role == Role::Key => Some(std::slice::from_ref(&step.played)),
        Finding::Line(line) => Some(if keys_only { &line.moves[..1] } else { &line.moves }),
        _ => None,
    });
    lines.map(|line| line.iter().map(|played| (played.from, played.to, played.promotion)).collect()).collect()
}
