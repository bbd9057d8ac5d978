//! Random problems, to which shortcuts and the size of the hash table must make no difference.

mod compose;
mod finale;
mod naive;
mod stipulations;

use std::ops::RangeInclusive;

use fastrand::Rng;
use mab_engine::{Completion, Control, Engine, Shortcuts, Task, Team};
use mab_model::{Finding, Formula, Goal, NonTrivial, Options, Play, Played, Setup, Sides, Variant};

use crate::random::{self, one_in, pick};
use crate::reference::Reference;
use crate::support::{Tally, conditions, describe, seeded};
use crate::team;
use compose::Problem;
use finale::{Finale, Motif};

/// The kinds of play whose last move must be forced.
const SELF_PLAY: [Play; 3] = [Play::Selfish, Play::HelpSelf, Play::SeriesSelf];
const SHORT: Depth = Depth { plies: 1..=5, plain_nodes: 3e4, nodes: 3e4 };
const TINY_TABLE: usize = 4096;
const LARGE_TABLE: usize = 1 << 20;

/// How far a round goes back from the goal.
struct Depth {
    plies: RangeInclusive<usize>,
    /// The most move sequences, estimated, for a search without shortcuts.
    plain_nodes: f64,
    /// The same with shortcuts. Beyond `plain_nodes`, only the composed solution is known.
    nodes: f64,
}

#[test]
fn direct_reflex_help_and_series_play() {
    use Play::*;
    let plays = [Direct, Reflex, SemiReflex, Help, Series, SeriesHelp, SeriesReflex];
    let tally = seeded(110, |rng, tally| {
        let variant = any_variant(rng);
        let Some(finale) = any_finale(rng, &variant, false) else { return };
        plays.iter().for_each(|&play| round(rng, &variant, &finale, play, &SHORT, tally));
    });
    let Some(tally) = tally else { return };
    expect_solutions(&tally, &plays);
    tally.expect(5, &["Try", "Threat", "Defence", "Refutation", "set play", "duplex", "facts", "leads"]);
}

#[test]
fn self_play() {
    let tally = seeded(150, |rng, tally| {
        let variant = any_variant(rng);
        let Some(finale) = any_finale(rng, &variant, true) else { return };
        SELF_PLAY.repeat(3).into_iter().for_each(|play| round(rng, &variant, &finale, play, &SHORT, tally));
    });
    tally.inspect(|tally| expect_solutions(tally, &SELF_PLAY));
}

#[test]
fn every_kind_of_mating_move() {
    let tally = seeded(130, |rng, tally| {
        let motif = pick(rng, &Motif::SPECIAL);
        let mut variant = if rng.bool() { Variant::chess() } else { any_variant(rng) };
        if motif == Motif::Infection {
            variant.conditions = conditions(pick(rng, &random::CONDITIONS[..5]));
        }
        let Some(finale) = finale::find(rng, &variant, Goal::Mate, motif, false) else { return };
        for play in [Play::Direct, Play::Help, Play::Series, Play::SeriesHelp, Play::Reflex] {
            round(rng, &variant, &finale, play, &SHORT, tally);
        }
    });
    tally.inspect(|tally| tally.expect(10, &["Castling", "EnPassant", "Promotion", "Battery", "Infection"]));
}

#[test]
fn long_help_and_series_play() {
    let tally = seeded(70, |rng, tally| {
        let variant = match rng.u8(..4) {
            0 => any_variant(rng),
            1 => random::resized(rng.usize(3..=6), rng.usize(4..=6), 1),
            _ => Variant::chess(),
        };
        let Some(finale) = any_finale(rng, &variant, false) else { return };
        for (play, plies) in [(Play::Help, 5..=9), (Play::Series, 3..=5), (Play::SeriesHelp, 4..=6)] {
            round(rng, &variant, &finale, play, &Depth { plies, plain_nodes: 1e5, nodes: 3e6 }, tally);
        }
    });
    tally.inspect(|tally| tally.expect(10, &["three moves or more", "three moves or more, also plain"]));
}

fn expect_solutions(tally: &Tally, plays: &[Play]) {
    assert!(tally.count("solved") * 10 >= tally.count("problem") * 7, "{tally:?}");
    for play in plays {
        tally.expect(3, &[&format!("{}#", play.prefix()), &format!("{}=", play.prefix())]);
    }
}

fn any_finale(rng: &mut Rng, variant: &Variant, forced: bool) -> Option<Finale> {
    let mateless = variant.conditions.iter().any(|used| ["NoChecks", "NonRoyalKings"].contains(&used.name));
    let goal = if mateless || one_in(rng, 3) { Goal::Stalemate } else { Goal::Mate };
    let motif = if one_in(rng, 3) { pick(rng, &Motif::SPECIAL) } else { Motif::Any };
    finale::find(rng, variant, goal, motif, forced)
}

fn any_variant(rng: &mut Rng) -> Variant {
    let mut variant = if one_in(rng, 3) {
        Variant::chess()
    } else {
        random::resized(rng.usize(3..=7), rng.usize(4..=9), 1)
    };
    match rng.u8(..6) {
        0 => return Variant::chess(),
        1 | 2 => variant.conditions = conditions(pick(rng, random::CONDITIONS)),
        3 => random::add_conditions(rng, &mut variant),
        _ => {}
    }
    if one_in(rng, 3) {
        random::bend_board(rng, &mut variant);
    }
    if one_in(rng, 3) {
        random::add_fairies(rng, &mut variant);
    }
    variant
}

/// Composes a problem that ends in `finale`, and solves it in every way.
fn round(rng: &mut Rng, variant: &Variant, finale: &Finale, play: Play, depth: &Depth, tally: &mut Tally) {
    let Finale { goal, motif, .. } = *finale;
    let plies = rng.usize(depth.plies.clone());
    let Some(problem) = compose::compose(rng, variant, finale, play, plies, depth.nodes) else { return };
    let Problem { setup, stipulation, .. } = &problem;
    let options = options(rng, &problem, depth.plain_nodes);
    let here = format!("{stipulation} {options:?}\n{}", describe(variant, setup));

    let engine = Engine::new(variant, setup, Shortcuts::default()).unwrap();
    let Some(findings) = solve(&engine, setup, *stipulation, options, LARGE_TABLE) else { return };
    let found = transcript(variant, &findings);
    let compare = |engine: &Engine, memory, name| {
        let other = transcript(variant, &solve(engine, setup, *stipulation, options, memory).expect(&here));
        let only = |one: &[String], two: &[String]| {
            one.iter().find(|line| two.binary_search(line).is_err()).cloned()
        };
        assert!(
            found == other,
            "{name} lacks {:?} and adds {:?}\n{here}",
            only(&found, &other),
            only(&other, &found)
        );
    };
    compare(&engine, TINY_TABLE, "the tiny table");
    let run = |team: Team, control: &Control, report: &mut (dyn FnMut(Finding) + Send)| {
        let stipulation = &(*stipulation).into();
        engine.solve(Task { setup, stipulation, options, memory: LARGE_TABLE, team, control }, report);
    };
    team::check(&mut rng.clone(), &run, &findings, tally, &here);
    let plain = problem.nodes <= depth.plain_nodes;
    if plain {
        compare(&Engine::new(variant, setup, Shortcuts::None).unwrap(), LARGE_TABLE, "the plain search");
    }
    check_lines(variant, &problem, &findings, &here);

    let solved = findings.iter().any(is_solution);
    tally.note("problem", true);
    tally.note("solved", solved);
    tally.note(&format!("{}{goal}", play.prefix()), solved);
    tally.note(&format!("{motif:?}"), solved && goal == Goal::Mate);
    tally.note("en passant given", setup.en_passant.is_some());
    tally.note("plain", plain);
    tally.note("duplex", options.sides == Sides::Both);
    tally.note("three moves or more", stipulation.moves >= 3);
    tally.note("three moves or more, also plain", stipulation.moves >= 3 && plain);
    tally.note("set play", found.iter().any(|line| line.contains("set_play: true") && line.contains('/')));
    for role in ["Try", "Threat", "Defence", "Refutation", "Obligation"] {
        tally.note(role, found.iter().any(|line| line.contains(&format!("({role}"))));
    }
}

fn options(rng: &mut Rng, problem: &Problem, plain_nodes: f64) -> Options {
    // The other side's series may be far wider than the one that was measured.
    let duplex = one_in(rng, 3) && problem.stipulation.moves <= 2 && problem.nodes * 4.0 < plain_nodes;
    Options {
        sides: if duplex { Sides::Both } else { Sides::FirstToMove(problem.setup.turn) },
        set_play: rng.bool(),
        variations: !one_in(rng, 4),
        refutations: rng.u32(..3),
        no_threat: one_in(rng, 5),
        no_short_variations: one_in(rng, 4),
        mates_in_one: rng.bool(),
        max_solutions: Some(3000),
        non_trivial: one_in(rng, 6).then(|| NonTrivial { spare: rng.u16(..4), length: rng.u16(..2) }),
        quodlibet: problem.stipulation.play.is_battle() && one_in(rng, 6),
        ..Options::default()
    }
}

/// Nothing, if there are too many solutions to compare.
fn solve(
    engine: &Engine,
    setup: &Setup,
    stipulation: Formula,
    options: Options,
    memory: usize,
) -> Option<Vec<Finding>> {
    let mut findings = Vec::new();
    let task = Task {
        setup,
        stipulation: &stipulation.into(),
        options,
        memory,
        team: Team::alone(),
        control: &Control::default(),
    };
    let summary = engine.solve(task, &mut |finding| findings.push(finding));
    let is_short =
        options.stop_on_short && options.max_solutions.is_none_or(|most| (findings.len() as u64) < most);
    (summary.completion == Completion::Complete || is_short).then_some(findings)
}

fn is_solution(finding: &Finding) -> bool {
    match finding {
        Finding::Move(step) => step.role == mab_model::Role::Key,
        other => matches!(other, Finding::Line(_)),
    }
}

/// Each line, and each path from the root of a tree, with its phase. Sorted.
fn transcript(variant: &Variant, findings: &[Finding]) -> Vec<String> {
    let name = |played: &Played| {
        format!("/{}{}{:?}", played.coordinates(variant), if played.check { "+" } else { "" }, played.effects)
    };
    let (mut phase, mut branch) = (String::new(), Vec::<(u16, String)>::new());
    let describe = |finding: &Finding| match finding {
        Finding::Phase(new) => {
            (phase, branch) = (format!("{new:?}"), Vec::new());
            phase.clone()
        }
        Finding::Line(line) => {
            format!("{phase} {:?}{}", line.numbers, line.moves.iter().map(name).collect::<String>())
        }
        Finding::Move(step) => {
            branch.retain(|&(ply, _)| ply < step.ply);
            branch.push((
                step.ply,
                format!("{}({:?} {:?} {:?})", name(&step.played), step.role, step.goal, step.mark),
            ));
            format!("{phase} {}", branch.iter().map(|(_, text)| text.as_str()).collect::<String>())
        }
        other => format!("{phase} {other:?}"),
    };
    let mut lines: Vec<_> = findings.iter().map(describe).collect();
    lines.sort();
    lines
}

/// The composed solution must be found, and the reference must accept those that were.
fn check_lines(variant: &Variant, problem: &Problem, findings: &[Finding], here: &str) {
    let reference = Reference::new(variant, &problem.setup);
    let lines = findings.iter().filter_map(|finding| match finding {
        Finding::Line(line) => Some(&line.moves),
        _ => None,
    });
    if matches!(
        problem.stipulation.play,
        Play::Help | Play::HelpSelf | Play::Series | Play::SeriesHelp | Play::SeriesSelf
    ) {
        let intended = |moves: &Vec<Played>| {
            let same =
                problem.intention.iter().zip(moves).take_while(|(made, played)| made.is(played)).count();
            // A series stops as soon as the other side cannot avoid the goal.
            let stops_early = problem.stipulation.play == Play::SeriesSelf
                && same + 1 == moves.len()
                && moves.len() < problem.intention.len();
            stops_early || (same == moves.len() && same == problem.intention.len())
        };
        assert!(lines.clone().any(intended), "{:?} is missing\n{here}", problem.intention);
    }
    for moves in lines.clone().step_by(lines.count() / 4 + 1) {
        let end = moves.iter().fold(problem.setup.clone(), |mut setup, played| {
            if setup.turn != played.unit.side {
                (setup.turn, setup.en_passant) = (played.unit.side, None);
            }
            assert!(!reference.in_check(&setup, !setup.turn), "{moves:?} ignores a check\n{here}");
            let made = reference.moves(&setup).into_iter().find(|made| made.is(played));
            reference.play(&setup, &made.unwrap_or_else(|| panic!("{moves:?} is illegal\n{here}"))).0
        });
        assert_eq!(reference.goal(&end), Some(problem.stipulation.goal), "{moves:?}\n{here}");
    }
}
