//! What is written is read back, over random games.

use fastrand::Rng;
use mab_model::{Arguments, Attributes, Played, Setup, Unit, Variant};
use mab_notation::game::{self, Score, Style};
use mab_notation::{fen, popeye, variant};

use crate::common::{Board, built_in, compile, only, read_as};

/// The moves of a position that are spelt and read back, besides the one that is played.
const SAMPLE: usize = 4;

fn check_move(board: &Board, score: &Score, played: &Played) {
    let (referee, setup) = (&*board.engine, score.setup());
    let variant = referee.variant();
    for text in
        [game::san(referee, setup, played), game::long(referee, setup, played), played.coordinates(variant)]
    {
        let read = game::read_move(&text, referee, setup);
        assert_eq!(
            read,
            Ok((played.clone(), vec![])),
            "{text} in {}: {}",
            variant.name,
            fen::write(setup, variant)
        );
    }
}

/// A FEN does not say that a partner is unmoved once its king has moved.
fn without_widowed_partners(setup: &Setup, variant: &Variant) -> Setup {
    let Some(rule) = &variant.castling else { return setup.clone() };
    let has_king =
        |side| setup.squares_of(Unit::new(side, rule.king)).any(|king| setup.unmoved.contains(&king));
    let mut setup = setup.clone();
    setup.unmoved.retain(|square| has_king(setup.units[square].side));
    setup
}

fn check_game(board: &Board, plies: usize, rng: &mut Rng) {
    let mut score = Score::new(&*board.engine, board.setup.clone());
    let mut variant = board.engine.variant().clone();
    for _ in 0..plies {
        let legal = score.legal_moves();
        let is_rare = |it: &&Played| {
            it.castling.is_some() || it.is_en_passant() || it.promotion.is_some() || !it.choices.is_empty()
        };
        let rare: Vec<_> = legal.iter().filter(is_rare).collect();
        let Some(played) = rng.choice(rare).or_else(|| rng.choice(legal)).cloned() else { break };
        check_move(board, &score, &played);
        (0..SAMPLE).for_each(|_| check_move(board, &score, rng.choice(legal).unwrap()));
        score.play(&played).unwrap();
        let text = fen::write(score.setup(), &variant);
        let expected = without_widowed_partners(score.setup(), &variant);
        // What conditions remember is in no FEN.
        let remembers = |unit: &Unit| unit.attributes.intersects(Attributes::SPENT | Attributes::ORIGIN);
        if !expected.memory.is_empty() || expected.units.values().any(remembers) {
            continue;
        }
        assert_eq!(fen::read(&text, &mut variant), Ok(expected), "{}: {text}", variant.name);
    }
    let played = score.into_game();
    for style in [Style::San, Style::Long] {
        let text = game::write(&played, style);
        let own = Some(&variant).filter(|it| variant::built_in_text(&it.name).is_none());
        let read = only(read_as(&text, own)).unwrap_or_else(|fault| panic!("{fault}\n{text}"));
        assert_eq!(
            (&read.line, &read.end, read.result),
            (&played.line, &played.end, played.result),
            "{text}"
        );
        assert_eq!((game::write(&read, style), read.warnings), (text, vec![]));
    }
}

#[test]
fn every_built_in_variant() {
    let mut rng = Rng::with_seed(3);
    for name in variant::built_in_names() {
        let board = Board::new(name, "");
        let (games, plies) = if board.engine.variant().geometry.levels() > 1 { (1, 12) } else { (3, 150) };
        (0..games).for_each(|_| check_game(&board, plies, &mut rng));
    }
}

#[test]
fn odd_boards_and_arrays() {
    let mut rng = Rng::with_seed(4);
    let tall = format!("rkr/ppp/{}PPP/RKR w", "3/".repeat(12));
    let wide = format!(
        "rrbbnnqkqqnnbbrr/{}/{}{}/RRBBNNQKQQNNBBRR w",
        "p".repeat(16),
        "16/".repeat(8),
        "P".repeat(16)
    );
    let tower = format!("3/P2/RKR|3/1P1/QNQ|{}qnq/1p1/3|rkr/2p/3 w", "3/3/3|".repeat(10));
    for (name, fen) in [
        ("chess", "k1p/3/P1K b"),
        ("chess", "rnbkq/ppppp/2*2/5/1*3/PPPPP/RNBKQ w"),
        ("chess", &tall),
        ("chess", &wide),
        ("chess", &tower),
        ("chess960", "rk4r1/pppppppp/8/8/8/8/PPPPPPPP/RK4R1 w KQkq"),
        ("chess960", "5rkr/pppppppp/8/8/8/8/PPPPPPPP/5RKR w KQkq"),
    ] {
        let board = Board::new(name, fen);
        (0..3).for_each(|_| check_game(&board, 100, &mut rng));
    }
}

#[test]
fn letters_that_look_like_files_and_signs() {
    let mut rng = Rng::with_seed(5);
    for letters in ["PABCDE", "EXOPFH"] {
        let mut variant = built_in("chess");
        variant.name = "relettered".into();
        variant.pieces.iter_mut().zip(letters.chars()).for_each(|(piece, letter)| piece.letter = letter);
        let board = Board::of(variant, "");
        (0..4).for_each(|_| check_game(&board, 200, &mut rng));
    }
}

#[test]
fn every_condition_with_each_modifier() {
    let mut rng = Rng::with_seed(6);
    let entries = mab_engine::conditions();
    let mut games = 0;
    for entry in &entries {
        let arguments = |wanted| match wanted {
            Arguments::None => "",
            Arguments::Lengths => "50",
            Arguments::Unit => "Black Rb7",
            Arguments::Numbers(_) => "2",
            Arguments::Pieces => "R S R",
            _ => "c4 f5",
        };
        for modifier in entry.modifiers.iter().map(|modifier| modifier.name()).chain([""]) {
            let mut variant = built_in("chess");
            variant.name = "fairy".into();
            variant.start =
                fen::read("r3k3/1P3p2/2n3q1/3p4/4P1b1/1Q3N2/2P3p1/4K2R w Kq", &mut variant).unwrap();
            let [own, details] = [entry.arguments, entry.arguments_of(modifier)].map(arguments);
            let text = format!("{} {own} {modifier} {details}", entry.keyword.name());
            popeye::add_conditions(&text, &entries, &mut variant).unwrap();
            // A few need a wrapped board, a stipulation, or another condition.
            if compile(&variant, &variant.start).is_ok() {
                check_game(&Board::of(variant, ""), 30, &mut rng);
                games += 1;
            }
        }
    }
    assert!(games >= entries.len());
}
