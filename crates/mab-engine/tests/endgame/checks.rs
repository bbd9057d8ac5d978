//! Three routes to a table's values that share nothing with the retrograde analysis.

use std::collections::{HashMap, HashSet};

use fastrand::Rng;
use mab_endgame::{Library, Value};
use mab_engine::{Task, Team};
use mab_model::{BySide, Finding, Formula, Goal, Options, Play, Role, Setup, Side, Sides, Square, Verdict};

use crate::study::Study;
use crate::support::{Tally, describe};

/// The most placements for which each is put to the referee.
const SMALL: usize = 6000;
const SAMPLES: usize = 40;
/// With pawns on both sides, these many are searched for the rare double step that can be taken.
const PAWN_SAMPLES: usize = 4000;
/// The longest mate that the solver is asked for.
const DEPTH: u16 = 4;

/// Checks the study in every way that its size and rules allow.
pub fn check(study: &Study, rng: &mut Rng, tally: &mut Tally) {
    let (mut library, variant) = (study.library(), study.engine.variant());
    let anywhere = study.material.setup(variant.geometry.squares(), Side::White);
    println!("{}", describe(variant, &anywhere));
    library.verify(&study.material).unwrap();
    let (men, mut squares) = (anywhere.units.len(), open_squares(study));
    if squares.len().pow(men as u32) <= SMALL {
        every_placement(study, &mut library, men, tally);
    }
    let ends_by_mate = variant.ending.stalemate == Verdict::Draw
        && !["BareKing", "KingRace", "RoyalDynasty"].iter().any(|name| study.has(name))
        && !variant.conditions.iter().any(|used| used.modifiers.contains(&"RexInclusive"))
        && Side::BOTH.iter().all(|&side| kings(study, &anywhere, side) > 0);
    let has_pawn =
        |side| anywhere.units.values().any(|unit| unit.side == side && variant.piece(unit.kind).pawn);
    let offers_en_passant = |setup: &Setup| {
        study.engine.moves(setup).iter().any(|played| study.engine.after(setup, played).en_passant.is_some())
    };
    for sample in 0..if Side::BOTH.into_iter().all(has_pawn) { PAWN_SAMPLES } else { SAMPLES } {
        rng.shuffle(&mut squares);
        let setup = study.material.setup(squares.iter().copied(), Side::BOTH[rng.usize(..2)]);
        if is_legal(study, &setup) == Some(true) && (sample < SAMPLES || offers_en_passant(&setup)) {
            let value = library.value(&setup).unwrap();
            one_move_on(study, &mut library, &setup, &HashMap::new(), tally);
            play_out(study, &mut library, &setup, value, tally);
            if ends_by_mate {
                ask_the_solver(study, &setup, value, tally);
            }
        }
    }
}

fn open_squares(study: &Study) -> Vec<Square> {
    let board = &study.engine.variant().geometry;
    board.squares().filter(|&square| !board.is_hole(square)).collect()
}

fn kings(study: &Study, setup: &Setup, side: Side) -> usize {
    setup
        .units
        .values()
        .filter(|unit| unit.side == side && study.engine.variant().piece(unit.kind).royal)
        .count()
}

/// Nothing where the referee cannot tell: it does not say whether a check on several kings was fair.
fn is_legal(study: &Study, setup: &Setup) -> Option<bool> {
    let in_check = study.engine.in_check(setup, setup.turn);
    if study.engine.in_check(setup, !setup.turn) || (in_check && study.has("NoChecks")) {
        return Some(false);
    }
    (!(in_check && study.has("RexMultiplex") && kings(study, setup, setup.turn) > 1)).then_some(true)
}

fn placements(study: &Study, men: usize) -> HashSet<Setup> {
    let (squares, mut rows) = (open_squares(study), vec![Vec::new()]);
    for _ in 0..men {
        let longer = |row: &Vec<Square>| -> Vec<_> {
            squares.iter().filter(|at| !row.contains(at)).map(|&at| [&row[..], &[at]].concat()).collect()
        };
        rows = rows.iter().flat_map(longer).collect();
    }
    rows.iter()
        .flat_map(|row| Side::BOTH.map(|turn| study.material.setup(row.iter().copied(), turn)))
        .collect()
}

/// Folds no symmetry, so a false one shows in a move's value or in the census.
fn every_placement(study: &Study, library: &mut Library, men: usize, tally: &mut Tally) {
    let (variant, all) = (study.engine.variant(), placements(study, men));
    let legal = all.iter().filter(|setup| is_legal(study, setup) == Some(true));
    let values: HashMap<_, _> = legal.map(|setup| (setup.clone(), library.value(setup).unwrap())).collect();
    let (mut counts, mut longest) = (BySide::from_fn(|_| [0; 4]), BySide::from_fn(|_| None));
    for (setup, value) in &values {
        one_move_on(study, library, setup, &values, tally);
        let mut pawns = setup.units.iter().filter(|(_, unit)| variant.piece(unit.kind).pawn);
        if pawns.any(|(&at, pawn)| {
            variant.promotes_on(pawn.side, at) || variant.geometry.rank_for(pawn.side, at) == 1
        }) {
            continue;
        }
        let is_mate = study.engine.outcome(setup).is_some_and(|outcome| outcome.reason == "mate");
        let cases = [value.is_win(), value.plies().is_none(), value.is_loss(), is_mate];
        counts[setup.turn].iter_mut().zip(cases).for_each(|(count, case)| *count += u64::from(case));
        longest[setup.turn] = longest[setup.turn].max(value.plies().filter(|_| value.is_win()));
    }
    if all.iter().all(|setup| is_legal(study, setup).is_some()) {
        let census = library.census(&study.material).unwrap();
        for side in Side::BOTH {
            let found = &census[side];
            assert_eq!([found.wins, found.draws, found.losses, found.mated], counts[side], "{side} to move");
            assert_eq!(found.longest.as_ref().map(|(plies, _)| *plies), longest[side], "{side} to move");
        }
        tally.note("census", true);
    }
}

/// What the table says of each move must be what the moves after it make it.
fn one_move_on(
    study: &Study,
    library: &mut Library,
    setup: &Setup,
    known: &HashMap<Setup, Value>,
    tally: &mut Tally,
) {
    for (played, worth) in library.moves(setup).unwrap() {
        let Setup { units, turn, en_passant, .. } = study.engine.after(setup, &played);
        let after = Setup { units, turn, en_passant, ..Setup::default() };
        let value = known.get(&after).copied().unwrap_or_else(|| library.value(&after).unwrap());
        assert!(
            (worth.plies(), worth.is_win()) == (value.plies().map(|plies| plies + 1), value.is_loss()),
            "{} is worth {worth:?}, but leads to {value:?} in {}",
            played.coordinates(study.engine.variant()),
            describe(study.engine.variant(), setup)
        );
        tally.note("en passant", en_passant.is_some());
        tally.note("decided without check", value.plies() == Some(0) && !played.check);
        tally.note("promotion", played.promotion.is_some());
        tally.note("effect", !played.effects.is_empty());
        tally.note("null move", played.from == played.to);
    }
}

/// The line must end the game, on time and for the right side.
fn play_out(study: &Study, library: &mut Library, setup: &Setup, value: Value, tally: &mut Tally) {
    let Some(plies) = value.plies() else { return };
    let line = library.line(setup).unwrap();
    let end = line.iter().fold(setup.clone(), |setup, played| study.engine.after(&setup, played));
    let outcome = study.engine.outcome(&Setup { unmoved: Default::default(), ..end }).unwrap();
    let winner = if value.is_win() { setup.turn } else { !setup.turn };
    assert_eq!((line.len(), outcome.winner), (plies.into(), Some(winner)));
    tally.note(outcome.reason, plies > 0);
}

/// There must be a key at the table's distance, and none in a move less.
fn ask_the_solver(study: &Study, setup: &Setup, value: Value, tally: &mut Tally) {
    let has_key = |moves| {
        let task = Task {
            team: Team::alone(),
            setup,
            stipulation: &Formula::new(Play::Direct, Goal::Mate, moves).into(),
            options: Options {
                sides: Sides::FirstToMove(setup.turn),
                max_solutions: Some(1),
                ..Options::default()
            },
            memory: 1 << 18,
            control: &study.control,
        };
        let mut found = false;
        study.engine.solve(task, &mut |finding| {
            found |= matches!(finding, Finding::Move(made) if made.role == Role::Key)
        });
        found
    };
    let case = || format!("{value:?} in {}", describe(study.engine.variant(), setup));
    match value.plies().map(|plies| plies.div_ceil(2)).filter(|&moves| value.is_win() && moves <= DEPTH) {
        Some(moves) => {
            assert!(has_key(moves) && (moves == 1 || !has_key(moves - 1)), "{}", case());
            tally.note("solved in two or more", moves > 1);
        }
        None => assert!(!has_key(DEPTH - 1), "{}", case()),
    }
}
