//! Proof games: the bounds against random games, and the searches against the plain path.

use fastrand::Rng;
use mab_engine::{Completion, Control, Engine, Length, Order, Proof, Shortcuts, Team};
use mab_model::{
    Arguments, ConditionUse, Content, Finding, Formula, Goal, Options, Play, Played, Setup, Side, Sides,
    Target, Variant,
};

use crate::random::{self, one_in, pick};
use crate::support::{Tally, conditions, describe, seeded};

/// The rules whose bounds differ, which get most of the rounds.
const BOUNDED: &[&str] = &[
    "",
    "",
    "Pandemic",
    "Pandemic",
    "Pandemic WithoutDistancing",
    "Pandemic Inverted",
    "Pandemic Symmetric",
    "Pandemic, NonRoyalKings",
    "Pandemic RexInclusive, SiameseKings",
    "Circe",
    "Circe RexInclusive",
    "Circe Mirror",
    "AntiCirce",
    "AntiCirce Mirror",
    "AndernachChess",
    "Take&MakeChess",
    "Make&TakeChess",
    "TransmutedKings",
    "AliceChess",
    "SingleBox",
];

/// Any condition of the registry that takes no arguments, with some of its modifiers.
fn any_condition(rng: &mut Rng) -> ConditionUse {
    let mut entries = mab_engine::conditions();
    entries.retain(|entry| entry.arguments == Arguments::None);
    let entry = pick(rng, &entries);
    let modifiers = entry.modifiers.iter().filter(|_| one_in(rng, 5)).map(|word| word.name()).collect();
    ConditionUse { modifiers, ..ConditionUse::new(entry.keyword.name()) }
}

/// Random rules, and the game array or a random position of about so many `units`.
fn opening(rng: &mut Rng, from_array: bool, units: usize) -> Option<(Variant, Setup)> {
    let mut variant = Variant::chess();
    if !from_array && rng.bool() {
        variant = random::resized(rng.usize(4..8), rng.usize(5..9), 1);
    }
    variant.conditions = if one_in(rng, 4) { Vec::new() } else { conditions(pick(rng, BOUNDED)) };
    if variant.conditions.is_empty() && rng.bool() || one_in(rng, 12) {
        let extra = any_condition(rng);
        variant.conditions.retain(|other| other.name != extra.name);
        variant.conditions.push(extra);
    }
    if from_array {
        let start = variant.start.clone();
        return Some((variant, start));
    }
    if one_in(rng, 4) {
        random::bend_board(rng, &mut variant);
    }
    if one_in(rng, 4) {
        random::add_fairies(rng, &mut variant);
    }
    let start = random::position(rng, &variant, units)?;
    Some((variant, start))
}

/// A game that favours the rare sorts of move, and where it ends.
fn wander(
    rng: &mut Rng,
    engine: &Engine,
    start: &Setup,
    plies: usize,
    tally: &mut Tally,
) -> (Vec<Played>, Setup) {
    let (mut game, mut setup, zeal) = (Vec::new(), start.clone(), rng.u32(1..6));
    while game.len() < plies {
        let moves = engine.moves(&setup);
        let is_rare =
            |played: &&Played| played.castling.is_some() || played.promotion.is_some() || played.in_passing;
        let is_lively = |played: &&Played| played.capture.is_some() || !played.effects.is_empty();
        let rare = rng.choice(moves.iter().filter(is_rare).collect::<Vec<_>>()).filter(|_| rng.bool());
        let lively =
            rng.choice(moves.iter().filter(is_lively).collect::<Vec<_>>()).filter(|_| one_in(rng, zeal));
        let Some(played) = rare.or(lively).or(rng.choice(&moves)) else { break };
        tally.note("castling", played.castling.is_some());
        tally.note("promotion", played.promotion.is_some());
        tally.note("en passant", played.in_passing);
        tally.note("effect", !played.effects.is_empty());
        setup = engine.after(&setup, played);
        game.push(played.clone());
    }
    (game, setup)
}

/// The diagram of `end`, at times with some of it left unsaid.
fn target(rng: &mut Rng, end: &Setup, variant: &Variant) -> Target {
    let mut target = Target::diagram(end, &variant.geometry);
    if one_in(rng, 6) {
        for content in target.squares.values_mut().filter(|_| one_in(rng, 4)) {
            if let Content::Unit(unit) = *content
                && unit.attributes.is_empty()
            {
                *content = Content::Unknown(unit.side);
            }
        }
    } else if one_in(rng, 5) {
        let odds = rng.u32(1..6);
        target.squares.retain(|_, _| !one_in(rng, odds));
        for side in Side::BOTH {
            let count =
                end.units.values().filter(|unit| unit.side == side || unit.is_neutral()).count() as u16;
            target.fewest[side] = count.saturating_sub(pick(rng, &[0, 0, 1, 20]));
            target.most[side] = count + pick(rng, &[0, 0, 1, 20]);
        }
    }
    target
}

#[test]
fn no_prefix_of_a_game_is_refused_for_its_own_end() {
    let tally = seeded(1000, |rng, tally| {
        let (from_array, units) = (rng.bool(), rng.usize(2..16));
        let Some((variant, start)) = opening(rng, from_array, units) else { return };
        let Ok(engine) = Engine::for_game(&variant, &start, Shortcuts::default()) else { return };
        let plies = rng.usize(1..if from_array { 15 } else { 9 });
        let (game, end) = wander(rng, &engine, &start, plies, tally);
        let target = target(rng, &end, &variant);
        let moves: Vec<_> = game.iter().map(|played| played.coordinates(&variant)).collect();
        let refusal = engine.first_refusal(&start, &game, &target);
        assert_eq!(refusal, None, "{}\n{moves:?}\n{target:?}", describe(&variant, &start));
        if game.len() > 2 {
            let is_refused = engine.first_refusal(&start, &game[..game.len() - 2], &target) == Some(0);
            tally.note("too short a game refused at once", is_refused);
        }
    });
    let cases = ["castling", "promotion", "en passant", "effect", "too short a game refused at once"];
    tally.inspect(|tally| tally.expect(10, &cases));
}

/// The games that are listed, in order of their names, and the number of all.
fn solve(engine: &Engine, proof: Proof) -> (Vec<String>, u128) {
    let (mut lines, mut total) = (Vec::new(), None);
    let summary = engine.prove(proof, &mut |finding| match finding {
        Finding::Line(line) => lines.push(format!("{:?}", line.moves)),
        Finding::Count { games, .. } => total = Some(games),
        _ => {}
    });
    assert_eq!(summary.completion, Completion::Complete);
    lines.sort();
    let total = total.unwrap_or(lines.len() as u128);
    (lines, total)
}

#[test]
fn the_searches_agree_with_the_plain_path() {
    let tally = seeded(120, |rng, tally| {
        let units = rng.usize(1..5);
        let Some((variant, start)) = opening(rng, false, units) else { return };
        let Ok(engine) = Engine::for_game(&variant, &start, Shortcuts::default()) else { return };
        let plain = Engine::for_game(&variant, &start, Shortcuts::None).unwrap();
        let (game, end) = wander(rng, &engine, &start, 3, tally);
        let (target, control, plies) = (&target(rng, &end, &variant), &Control::default(), game.len() as u16);
        if plies == 0 {
            return;
        }
        let about = describe(&variant, &start);
        let formula = Formula { half: plies % 2 == 1, ..Formula::new(Play::Help, Goal::AToB, plies / 2) };
        let options = Options { sides: Sides::FirstToMove(start.turn), ..Options::default() };
        let proof = Proof {
            start: &start,
            target,
            formula,
            options,
            listed: u64::MAX,
            memory: 1 << 20,
            team: Team::alone(),
            control,
        };
        let (lines, total) = solve(&plain, proof);
        assert_eq!(solve(&engine, proof), (lines, total), "{about}");
        assert_eq!(solve(&engine, Proof { listed: 0, memory: 0, ..proof }).1, total, "{about}");
        tally.note("cooked", total > 1);
        let (listed, mut findings) = (if rng.clone().bool() { 1 } else { u64::MAX }, Vec::new());
        let run = |team: Team, control: &Control, report: &mut (dyn FnMut(Finding) + Send)| {
            engine.prove(Proof { listed, team, control, ..proof }, report);
        };
        run(Team::alone(), control, &mut |finding| findings.push(finding));
        crate::team::check(&mut rng.clone(), &run, &findings, tally, &about);

        let build = |engine: &Engine, length, memory| {
            let order =
                Order { start: &start, target, length, limit: u64::MAX, sound: false, memory, control };
            let mut games = Vec::new();
            let verdict = engine.construct(order, &mut |moves| games.push(format!("{moves:?}")));
            assert!(verdict.is_complete && !verdict.is_impossible, "{about}");
            games.sort();
            games
        };
        // Without memory there is no room for a sweep, so the search goes depth first.
        let all = build(&plain, Length::Exactly(plies), 0);
        assert!(all.contains(&format!("{game:?}")), "{about}");
        assert_eq!(build(&engine, Length::Exactly(plies), 1 << 28), all, "{about}");
    });
    tally.inspect(|tally| tally.expect(10, &["cooked", "effect", "leads"]));
}

#[test]
fn the_move_that_was_played_is_among_the_last_moves() {
    let tally = seeded(200, |rng, tally| {
        let variant = Variant { conditions: conditions(pick(rng, &BOUNDED[..8])), ..Variant::chess() };
        let engine = Engine::new(&variant, &variant.start, Shortcuts::default()).unwrap();
        let (plies, mut setup) = (rng.usize(1..60), variant.start.clone());
        let (game, _) = wander(rng, &engine, &setup, plies, &mut Tally::default());
        for (ply, played) in game.iter().enumerate() {
            let before = std::mem::take(&mut setup);
            setup = engine.after(&before, played);
            if ply + 1 == game.len() || played.castling.is_some() || played.in_passing {
                let is_it = |(guess, last): &(Setup, Played)| guess.units == before.units && last == played;
                assert!(
                    engine.last_moves(&setup).unwrap().iter().any(is_it),
                    "{}",
                    describe(&variant, &setup)
                );
                tally.note("castling", played.castling.is_some());
                tally.note("en passant", played.in_passing);
                tally.note("infection", !played.effects.is_empty());
            }
        }
    });
    tally.inspect(|tally| tally.expect(3, &["castling", "en passant", "infection"]));
}
