//! The player. Every search is limited by nodes or depth on one thread, so it always goes alike.

use mab_engine::{Control, Level, Limits, Player, Question, Score, Thought, Weights};
use mab_model::{Outcome, Played, Side};
use mab_notation::{game, popeye, variant};

use crate::common::{Board, built_in};

fn nodes(nodes: u64) -> Limits {
    Limits { nodes: Some(nodes), ..Limits::default() }
}

impl Board {
    fn player(&self) -> Player {
        self.engine.player(None, 1 << 20).unwrap()
    }

    fn ask(&self, player: &mut Player, moves: &[Played], limits: Limits) -> Thought {
        player.think(Question::new(&self.setup, moves, limits, &Control::default()), &mut |_| {}).unwrap()
    }

    /// The best move after `moves`, and its score.
    fn best(&self, moves: &str, limits: Limits) -> (String, Score) {
        let (mut setup, mut game) = (self.setup.clone(), Vec::new());
        for text in moves.split_whitespace() {
            game.push(game::read_move(text, &*self.engine, &setup).unwrap().0);
            setup = self.engine.after(&setup, &game[game.len() - 1]);
        }
        let thought = self.ask(&mut self.player(), &game, limits);
        (thought.best().unwrap().coordinates(self.engine.variant()), thought.lines[0].score)
    }

    /// Plays up to `plies` under the referee, with these limits for White and for Black.
    fn play_out(&self, limits: [Limits; 2], plies: usize) -> Option<Outcome> {
        let (mut score, mut moves) = (game::Score::new(&*self.engine, self.setup.clone()), Vec::new());
        let mut players = [self.player(), self.player()];
        while score.outcome().is_none() && moves.len() < plies {
            let side = score.setup().turn as usize;
            let thought = self.ask(&mut players[side], &moves, limits[side]);
            moves.push(thought.best().expect("the referee has a move").clone());
            score.play(&moves[moves.len() - 1]).unwrap();
        }
        score.outcome()
    }
}

#[test]
fn it_sees_mates_at_their_distance() {
    // Legal's mate, and the other side of it.
    let board = Board::new("chess", "rn1qkbnr/ppp2p1p/3p2p1/4N3/2B1P3/2N5/PPPP1PPP/R1BbK2R w KQkq");
    assert_eq!(board.best("", nodes(20_000)), ("c4f7".into(), Score::Win(3)));
    assert_eq!(board.best("Bxf7", nodes(20_000)), ("e8e7".into(), Score::Loss(2)));
}

#[test]
fn it_mates_a_bare_king_without_tables() {
    for (name, fen) in [
        ("chess", "8/8/8/4k3/8/8/8/R3K3 w"),
        ("peace-bump", "8/8/8/4k3/8/8/8/R3K3 w"),
        ("peace-bump", "8/3k4/8/8/8/2K5/7R/8 w"),
        ("torus-punch", "8/8/8/4k3/8/8/8/G1A1K3 b"),
        ("torus-punch", "8/1k6/8/8/4K3/5G2/8/4A3 b"),
    ] {
        let outcome = Board::new(name, fen).play_out([nodes(20_000); 2], 100);
        assert_eq!(outcome, Some(Outcome { winner: Some(Side::White), reason: "mate" }), "{name} {fen}");
    }
}

#[test]
fn quiescence_sees_an_infection() {
    // The queen is attacked by nothing, but a rook that lands next to her would win her.
    let depth = Limits { depth: Some(1), ..Limits::default() };
    let value = |name| {
        let board = Board::new(name, "k7/p7/2r5/8/8/3Q4/7P/7K w");
        let among = [board.read("h3").unwrap().0];
        let control = Control::default();
        let question = Question { among: &among, ..Question::new(&board.setup, &[], depth, &control) };
        board.player().think(question, &mut |_| {}).unwrap().lines[0].score.expectation()
    };
    assert!(value("chess") > 0.7 && value("pandemic") < 0.05);
}

#[test]
fn it_runs_in_a_race() {
    let board = Board::new("racing-kings", "8/8/7K/8/k7/8/r7/7R w");
    assert_eq!(board.best("", nodes(5_000)).1, Score::Win(3));
}

#[test]
fn repetition_and_the_move_rule_draw() {
    let board = Board::new("chess", "6k1/8/8/8/8/8/q7/4K1N1 b");
    assert_eq!(
        board.best("Kh8 Nf3 Kg8 Ng1 Kh8 Nf3 Kg8", nodes(5_000)),
        ("f3g1".into(), Score::Centipawns(0))
    );
    assert_eq!(
        Board::new("chess", "8/8/8/4k3/8/8/8/1Q2K3 w - - 98 90").best("", nodes(5_000)).1,
        Score::Centipawns(0)
    );
    // A mate on the last move stands.
    assert_eq!(
        Board::new("chess", "7k/8/6K1/8/8/8/8/R7 w - - 99 90").best("", nodes(5_000)).1,
        Score::Win(1)
    );
}

#[test]
fn every_built_in_game_is_played_by_its_rules_to_the_end() {
    for name in variant::built_in_names() {
        let board = Board::new(name, "");
        let outcome = board.play_out(
            [nodes(1_000), Limits { level: Level::new(1).unwrap(), ..nodes(1) }],
            if name == "incubus" { 4 } else { 600 },
        );
        assert!(outcome.is_some() || name == "incubus", "{name}");
    }
}

#[test]
fn it_plays_legally_under_every_condition() {
    let (conditions, mut played) = (mab_engine::conditions(), 0);
    for entry in &conditions {
        let mut variant = built_in("chess");
        if popeye::add_conditions(entry.keyword.name(), &conditions, &mut variant).is_ok()
            && let Ok(engine) = crate::common::compile(&variant, &variant.start)
        {
            Board { engine, setup: variant.start }.play_out([nodes(60); 2], 40);
            played += 1;
        }
    }
    assert!(2 * played > conditions.len(), "{played} of {}", conditions.len());
}

#[test]
fn a_higher_level_wins_with_either_colour() {
    let [low, high] = [2, 6].map(|level| Limits { level: Level::new(level).unwrap(), ..Limits::default() });
    let board = Board::new("cylinder", "");
    assert_eq!(board.play_out([high, low], 300).unwrap().winner, Some(Side::White));
    assert_eq!(board.play_out([low, high], 300).unwrap().winner, Some(Side::Black));
}

#[test]
fn lines_differ_and_come_best_first_at_every_depth() {
    let (board, mut depths) = (Board::new("torus-punch", ""), Vec::new());
    let limits = Limits { depth: Some(5), lines: 3, threads: 2, ..Limits::default() };
    let mut report = |thought: &Thought| {
        assert_eq!(thought.lines.len(), 3);
        assert!(thought.lines.is_sorted_by(|one, next| one.score.expectation() >= next.score.expectation()));
        assert!(thought.lines.windows(2).all(|pair| pair[0].moves[0] != pair[1].moves[0]));
        depths.push(thought.depth);
    };
    board.player().think(Question::new(&board.setup, &[], limits, &Control::default()), &mut report).unwrap();
    assert_eq!(depths, [1, 2, 3, 4, 5]);
}

#[test]
fn a_stopped_search_has_a_move_and_a_finished_game_has_none() {
    let (board, control) = (Board::new("chess", ""), Control::default());
    control.stop();
    let thought =
        board.player().think(Question::new(&board.setup, &[], Limits::default(), &control), &mut |_| {});
    assert!(board.engine.moves(&board.setup).contains(thought.unwrap().best().unwrap()));
    let mated = Board::new("chess", "R6k/8/6K1/8/8/8/8/8 b");
    assert!(mated.ask(&mut mated.player(), &[], Limits::default()).best().is_none());
}

#[test]
fn an_illegal_move_in_the_game_is_refused() {
    let board = Board::new("chess", "");
    let moves = [board.read("e4").unwrap().0, board.read("d4").unwrap().0];
    let answer =
        board.player().think(Question::new(&board.setup, &moves, nodes(1), &Control::default()), &mut |_| {});
    assert_eq!(answer.unwrap_err().message, "d2d4, at ply 2 of the game, is illegal");
}

#[test]
fn derived_values_follow_the_board() {
    let values = |name| {
        let engine = Board::new(name, "").engine;
        let values = engine.player(Some(&Weights::derived(engine.variant())), 0).unwrap().piece_values();
        values.iter().map(|value| f64::from(value[0])).collect::<Vec<_>>()
    };
    let (flat, cylinder) = (values("chess"), values("cylinder"));
    for (value, usual) in flat.iter().zip([100.0, 310.0, 330.0, 500.0, 950.0]) {
        assert!((value / usual - 1.0).abs() < 0.12, "{flat:?}");
    }
    assert!(cylinder[2] / cylinder[3] > flat[2] / flat[3], "a bishop gains on the rook");
}

#[test]
fn each_shipped_file_is_used_for_its_game_and_no_other() {
    let folder = std::path::Path::new(env!("CARGO_MANIFEST_DIR")).join("../mab-play/weights");
    let mut tuned = 0;
    for name in variant::built_in_names() {
        let engine = Board::new(name, "").engine;
        // The array does not matter to the weights.
        let file = folder.join(name.replace("chess960", "chess") + ".toml");
        let shipped = std::fs::read_to_string(file).ok().map(|text| Weights::read(&text).unwrap());
        tuned += usize::from(shipped.is_some());
        let expected = shipped.unwrap_or_else(|| Weights::derived(engine.variant()));
        let values = |weights| engine.player(weights, 0).unwrap().piece_values();
        assert_eq!(values(None), values(Some(&expected)), "{name}");
    }
    assert_eq!(tuned, 9);
}

#[test]
fn tuning_mends_a_wrong_weight() {
    let board = Board::new("los-alamos", "");
    let queen = board.engine.variant().kind_of('Q').unwrap().index();
    let text = format!("{}[both]\nQ-material = [[300, 300]]\n", Weights::derived(board.engine.variant()));
    let mut tuner = board.engine.tuner(board.setup.clone(), Some(&Weights::read(&text).unwrap()), 1).unwrap();
    let round = tuner.round(60, 300, &Control::default()).unwrap();
    assert!(round.games == 60 && round.errors[1] < round.errors[0]);
    let tuned = Weights::read(&tuner.weights().to_string()).unwrap();
    assert_eq!(tuned, tuner.weights());
    let values = board.engine.player(Some(&tuned), 0).unwrap().piece_values();
    assert!(values[queen][0] > 330, "{values:?}");
}
