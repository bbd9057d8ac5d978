//! Random games, in which the engine must do all that the reference does.

use std::collections::BTreeSet;
use std::sync::atomic::AtomicBool;

use fastrand::Rng;
use mab_engine::Engine;
use mab_model::{Axis, Effect, Played, Setup, Side, Square, Variant};

use crate::random::{self, one_in, pick};
use crate::reference::{Move, Reference};
use crate::support::{Tally, all_shortcuts, conditions, describe, seeded};

const ORTHODOX: &[&str] =
    &["castling", "en passant", "promotion", "check", "game over", "illegal move explained"];

#[test]
fn orthodox_chess() {
    let tally = seeded(150, |rng, tally| {
        let mut variant = Variant::chess();
        variant.pawns.moves_from_baseline = !one_in(rng, 4);
        if one_in(rng, 3) {
            random::shuffle_castling(&mut variant);
        }
        play_games(rng, &variant, tally);
    });
    tally.inspect(|tally| tally.expect(10, ORTHODOX));
}

#[test]
fn each_condition() {
    let tally = seeded(130, |rng, tally| {
        let conditions = conditions(pick(rng, random::CONDITIONS));
        play_games(rng, &Variant { conditions, ..Variant::chess() }, tally);
    });
    tally
        .inspect(|tally| tally.expect(10, ORTHODOX))
        .inspect(|tally| tally.expect(3, &["infection", "new right"]));
}

#[test]
fn combined_conditions_on_small_boards() {
    let tally = seeded(400, |rng, tally| {
        let mut variant = random::resized(rng.usize(3..=7), rng.usize(3..=7), 1);
        random::add_conditions(rng, &mut variant);
        if one_in(rng, 3) {
            random::bend_board(rng, &mut variant);
        }
        play_games(rng, &variant, tally);
    });
    tally.inspect(|tally| {
        tally.expect(10, &["new right"]);
        tally.expect(20, &["infection", "check to one of several kings", "game over"])
    });
}

#[test]
fn any_board_and_piece() {
    let tally = seeded(180, |rng, tally| {
        let longest = pick(rng, &[5, 8, 8, 11, 16]);
        let (files, ranks) = (rng.usize(3..=longest), rng.usize(3..=longest));
        let levels = if one_in(rng, 6) { rng.usize(2..=8).min(512 / files / ranks) } else { 1 };
        let mut variant = random::resized(files, ranks, levels);
        if !one_in(rng, 4) {
            random::bend_board(rng, &mut variant);
        }
        if !one_in(rng, 4) {
            random::add_fairies(rng, &mut variant);
        }
        if rng.bool() {
            random::add_conditions(rng, &mut variant);
        }
        tally.note("levels", levels > 1);
        tally.note("over 256 cells", variant.geometry.cells() > 256);
        play_games(rng, &variant, tally);
    });
    let rare = ["null move", "castling across the edge", "infection", "levels", "over 256 cells"];
    tally.inspect(|tally| tally.expect(10, ORTHODOX)).inspect(|tally| tally.expect(5, &rare));
}

/// A rook's line along the p-file holds the last bit of both words of a set.
#[test]
fn a_line_through_the_top_bits_of_two_words() {
    let mut variant = random::resized(16, 8, 1);
    variant.geometry.wrap(Axis::Ranks);
    seeded(2, |rng, tally| play_games(rng, &variant, tally));
}

/// Plays a few short games from one random position.
fn play_games(rng: &mut Rng, variant: &Variant, tally: &mut Tally) {
    let extra = pick(rng, &[3, 8, 14]);
    let Some(start) = random::position(rng, variant, extra) else { return };
    let engines = all_shortcuts().map(|shortcuts| Engine::for_game(variant, &start, shortcuts).unwrap());
    let bench = Bench { variant, reference: Reference::new(variant, &start), engines };
    bench.compare_perft(&start);
    for _ in 0..2 {
        // Each side keeps its own position, so that anything the engine forgets shows later.
        let (mut ours, mut theirs) = (start.clone(), start.clone());
        for _ in 0..8 {
            let mut turns = bench.compare(&ours, &theirs, tally);
            if one_in(rng, 8) {
                bench.check_explanations(rng, &ours, &theirs, &turns, tally);
            }
            rng.shuffle(&mut turns);
            let eventful = turns.iter().position(|turn| turn.is_eventful() && one_in(rng, 3));
            let Some(turn) = turns.into_iter().nth(eventful.unwrap_or(0)) else { break };
            (ours, theirs) = (turn.ours, turn.theirs);
        }
    }
}

struct Bench<'a> {
    variant: &'a Variant,
    reference: Reference,
    engines: [Engine; 3],
}

/// A move on which all agree, and the position after it as the reference and the engine have it.
struct Turn {
    made: Move,
    played: Played,
    ours: Setup,
    theirs: Setup,
}

impl Turn {
    fn is_eventful(&self) -> bool {
        let Self { made, played, .. } = self;
        played.check || made.skipped.is_some() || made.castling.is_some() || !played.effects.is_empty()
    }
}

impl Bench<'_> {
    fn compare(&self, ours: &Setup, theirs: &Setup, tally: &mut Tally) -> Vec<Turn> {
        let (reference, here) = (&self.reference, || describe(self.variant, ours));
        let moves = reference.moves(ours);
        let lists = self.engines.each_ref().map(|engine| engine.moves(theirs));
        for (index, (engine, list)) in self.engines.iter().zip(&lists).enumerate() {
            let extra: Vec<_> =
                list.iter().filter(|played| !moves.iter().any(|made| made.is(played))).collect();
            let missing: Vec<_> =
                moves.iter().filter(|made| !list.iter().any(|played| made.is(played))).collect();
            let agree = extra.is_empty() && missing.is_empty() && list.len() == moves.len();
            assert!(agree, "engine {index}: extra {extra:?}, missing {missing:?}\n{}", here());
            for side in Side::BOTH {
                assert_eq!(
                    engine.in_check(theirs, side),
                    reference.in_check(ours, side),
                    "{side}\n{}",
                    here()
                );
            }
            let winner = moves.is_empty().then(|| reference.winner(ours));
            assert_eq!(engine.outcome(theirs).map(|outcome| outcome.winner), winner, "{}", here());
        }
        tally.note("game over", moves.is_empty());
        moves.into_iter().map(|made| self.compare_move(ours, theirs, made, &lists, tally)).collect()
    }

    fn compare_move(
        &self,
        ours: &Setup,
        theirs: &Setup,
        made: Move,
        lists: &[Vec<Played>; 3],
        tally: &mut Tally,
    ) -> Turn {
        let (reference, here) = (&self.reference, || format!("{made:?}\n{}", describe(self.variant, ours)));
        let (after, infected) = reference.play(ours, &made);
        let check = reference.in_check(&after, after.turn);
        let results = [0, 1, 2].map(|index| {
            let played = lists[index].iter().find(|played| made.is(played)).unwrap();
            let result = self.engines[index].after(theirs, played);
            let turned = played.effects.iter().filter_map(|effect| match *effect {
                Effect::ChangedSide { square, unit } => Some((square, unit)),
                _ => None,
            });
            assert!(turned.eq(infected.iter().map(|&at| (at, after.units[&at]))), "{played:?} {}", here());
            assert_eq!((played.check, played.unit), (check, ours.units[&made.from]), "{}", here());
            assert_eq!(played.capture, made.capture.map(|at| (at, ours.units[&at])), "{}", here());
            // The engine may forget what can make no difference; a missing move would show if it did.
            let expected = Setup {
                unmoved: result.unmoved.clone(),
                en_passant: result.en_passant.and(after.en_passant),
                ..after.clone()
            };
            assert_eq!(result, expected, "engine {index}: {}", here());
            assert_eq!(reference.rights(&result), reference.rights(&after), "engine {index}: {}", here());
            (played, result)
        });
        tally.note("castling", made.castling.is_some());
        tally.note("castling across the edge", made.castling.is_some_and(|way| way.across_edge));
        tally.note("en passant", made.capture.is_some_and(|victim| victim != made.to));
        tally.note("promotion", made.promotion.is_some());
        tally.note("null move", made.from == made.to && made.castling.is_none());
        tally.note("infection", !infected.is_empty());
        tally.note(
            "new right",
            reference.rights(&after).iter().any(|way| !reference.rights(ours).contains(way)),
        );
        tally.note("check", check);
        tally.note("check to one of several kings", check && reference.royals(&after, after.turn).len() > 1);
        let [(played, theirs), ..] = results;
        Turn { made, played: played.clone(), ours: after, theirs }
    }

    /// Perft counts without listing, and never goes through a `Setup`.
    fn compare_perft(&self, start: &Setup) {
        let moves = self.reference.moves(start);
        let count = |engine: &Engine, depth| engine.perft(start, depth, &AtomicBool::new(false)).unwrap();
        let replies =
            moves.iter().map(|made| self.reference.moves(&self.reference.play(start, made).0).len() as u64);
        let expected = (moves.len() <= 40).then(|| replies.sum::<u64>());
        let depth = if expected.is_some_and(|nodes| nodes < 400) { 3 } else { 2 };
        let counts = self.engines.each_ref().map(|engine| [1, 2, depth].map(|depth| count(engine, depth)));
        let expected = [moves.len() as u64, expected.unwrap_or(counts[2][1]), counts[2][2]];
        assert_eq!(counts, [expected; 3], "perft\n{}", describe(self.variant, start));
    }

    /// Asks about every move of one unit, and about a unit that cannot move.
    fn check_explanations(
        &self,
        rng: &mut Rng,
        ours: &Setup,
        theirs: &Setup,
        turns: &[Turn],
        tally: &mut Tally,
    ) {
        let (engine, board) = (&self.engines[rng.usize(..3)], &self.variant.geometry);
        let own: Vec<_> =
            ours.units.iter().filter(|(_, unit)| unit.side == ours.turn).map(|(at, _)| *at).collect();
        let Some(from) = rng.choice(own) else { return };
        let here =
            |from, to| format!("{}-{}\n{}", board.name(from), board.name(to), describe(self.variant, ours));
        let mut paths = Vec::new();
        self.reference.walk(ours, from, &mut |made, path| paths.push((made.capture, path.to_vec())));
        let mut legal = BTreeSet::new();
        for Turn { made, played, .. } in turns.iter().filter(|turn| turn.made.from == from) {
            let to = played.named_target(engine.variant());
            let explanation = engine.explain(theirs, from, to, made.promotion);
            assert_eq!(explanation.played.as_ref(), Some(played), "{}", here(from, to));
            let real = made.castling.is_some() || paths.contains(&(made.capture, explanation.path.clone()));
            assert!(real && explanation.path.ends_with(&[made.to]), "{explanation:?} {}", here(from, to));
            legal.insert((to, made.promotion));
        }
        let mut anywhere = || Square::new(rng.usize(..board.cells()));
        let mut targets: BTreeSet<_> =
            paths.iter().filter_map(|(_, path)| path.last().copied()).take(24).collect();
        targets.extend(self.reference.castlings.iter().flat_map(|way| [way.king_to, way.partner_from]));
        targets.extend((0..6).map(|_| anywhere()));
        let idle = Some(anywhere()).filter(|&at| ours.unit(at).is_none_or(|unit| unit.side != ours.turn));
        let promotions = [None, engine.variant().pawns.promotions.first().copied()];
        let tries = targets.into_iter().map(|to| (from, to)).chain(idle.map(|at| (at, from)));
        for ((origin, to), promotion) in tries.flat_map(|squares| promotions.map(|kind| (squares, kind))) {
            if origin != from || !legal.contains(&(to, promotion)) {
                let explanation = engine.explain(theirs, origin, to, promotion);
                let reasoned = !explanation.remarks.is_empty()
                    && explanation.remarks.iter().all(|text| !text.is_empty());
                assert!(
                    explanation.played.is_none() && reasoned,
                    "{explanation:?} {promotion:?} {}",
                    here(origin, to)
                );
                tally.note("illegal move explained", true);
            }
        }
    }
}
