//! A game that is under way: its rules, its moves, and the positions between them.

use mab_engine::{Control, Engine, Limits, Question};
use mab_model::{Fault, Outcome, Played, Setup, Side};
use mab_notation::game::{self, Game, GameResult, Score};

#[derive(Clone)]
pub struct Course {
    pub engine: Engine,
    /// One more than there are moves.
    setups: Vec<Setup>,
    moves: Vec<Played>,
}

impl Course {
    pub fn new(engine: Engine, start: Setup) -> Self {
        Self { engine, setups: vec![start], moves: Vec::new() }
    }

    pub fn start(&self) -> &Setup {
        &self.setups[0]
    }

    /// The position now.
    pub fn setup(&self) -> &Setup {
        &self.setups[self.moves.len()]
    }

    pub fn moves(&self) -> &[Played] {
        &self.moves
    }

    /// Makes a legal move.
    pub fn play(&mut self, played: Played) {
        self.setups.push(self.engine.after(self.setup(), &played));
        self.moves.push(played);
    }

    /// The legal move that `text` names, in any notation.
    pub fn read_move(&self, text: &str) -> Result<Played, Fault> {
        Ok(game::read_move(text, &*self.engine, self.setup())?.0)
    }

    /// Goes back to the position after this many plies.
    pub fn truncate(&mut self, plies: usize) {
        self.moves.truncate(plies);
        self.setups.truncate(plies + 1);
    }

    pub fn question<'a>(&'a self, limits: Limits, control: &'a Control) -> Question<'a> {
        Question::new(self.start(), &self.moves, limits, control)
    }

    /// The score sheet.
    pub fn score(&self) -> Score<'_> {
        self.score_of(self.start(), &self.moves)
    }

    /// The score sheet of a legal line from the position now.
    pub fn sequel(&self, line: &[Played]) -> Game {
        self.score_of(self.setup(), line).into_game()
    }

    fn score_of(&self, start: &Setup, moves: &[Played]) -> Score<'_> {
        let mut score = Score::new(&*self.engine, start.clone());
        moves.iter().for_each(|played| score.play(played).expect("only legal moves are kept"));
        score
    }

    /// A legal line from the position now, in SAN with move numbers: `7...Qe7 8.Nc3`.
    pub fn spell(&self, line: &[Played]) -> String {
        let (mut setup, mut words) = (self.setup().clone(), Vec::new());
        for played in line {
            let number = match setup.turn {
                Side::White => format!("{}.", setup.move_number),
                Side::Black if words.is_empty() => format!("{}...", setup.move_number),
                Side::Black => String::new(),
            };
            words.push(number + &game::san(&*self.engine, &setup, played));
            setup = self.engine.after(&setup, played);
        }
        words.join(" ")
    }
}

/// Names the conditions of the command line in a game's tags, so that it can be read again.
pub fn tag_conditions(conditions: &[String], game: &mut Game) {
    for text in conditions {
        let tag = ("Condition".into(), text.clone());
        game.tags.extend(Some(tag).filter(|tag| !game.tags.contains(tag)));
    }
}

/// `1-0 {mate}`.
pub fn verdict(outcome: Outcome) -> String {
    format!("{} {{{}}}", GameResult::from(outcome), outcome.reason)
}

/// `1 ply`, `2 plies`.
pub fn length_in_words(plies: usize) -> String {
    if plies == 1 { "1 ply".into() } else { format!("{plies} plies") }
}
