//! A game that is under way: its rules, its moves, and the positions between them.

use std::cell::RefCell;
use std::path::Path;
use std::sync::Arc;

use mab_engine::{Control, Engine, Limits, Question, Shortcuts};
use mab_model::{Fault, Outcome, Played, Setup, Side, Variant};
use mab_notation::game::{self, Game, GameResult, Score};
use mab_notation::variant;

use crate::failure::Failure;
use crate::game::{GameArgs, add_conditions};
use crate::output::Output;
use crate::source::Source;
use crate::variants;

#[derive(Clone)]
pub struct Course {
    pub engine: Engine,
    /// One more than there are moves.
    setups: Vec<Setup>,
    moves: Vec<Played>,
}

/// A game that was read. It keeps no compiled rules, which would be far larger than the game.
pub struct Record {
    pub game: Game,
    /// Before its conditions have edited it.
    variant: Arc<Variant>,
}

impl Record {
    /// Every game of a file. There is at least one.
    pub fn read(path: &Path, args: &GameArgs, output: &Output) -> Result<Vec<Self>, Failure> {
        let chosen = args.variant.as_deref().map(variants::load).transpose()?;
        let (source, conditions, compiled) =
            (Source::read(path)?, mab_engine::conditions(), RefCell::new(Vec::new()));
        let games = game::read(
            &source.text,
            chosen.as_ref(),
            &conditions,
            |name| variant::built_in(name.unwrap_or("chess"), &conditions),
            |variant, start| {
                let mut variant = variant.clone();
                add_conditions(&args.condition, &mut variant).map_err(|failure| failure.to_fault())?;
                let engine = Engine::for_game(&variant, start, Shortcuts::default())?;
                compiled.borrow_mut().push((start.clone(), engine.variant().clone(), Arc::new(variant)));
                Ok(engine)
            },
        );
        let mut records = Vec::new();
        for game in games {
            let mut game = game.map_err(|fault| source.blame(fault))?;
            game.warnings.iter().for_each(|warning| output.warn(&source.blame(warning.clone())));
            tag_conditions(&args.condition, &mut game);
            let compiled = compiled.borrow();
            let rules =
                compiled.iter().rfind(|(start, edited, _)| *start == game.start && *edited == game.variant);
            let (.., variant) = rules.expect("a game has been given its rules");
            records.push(Self { game, variant: Arc::clone(variant) });
        }
        if records.is_empty() {
            return Err(Fault::invalid(format!("there is no game in {}", source.name))
                .help("write one such as: 1. e4 e5")
                .into());
        }
        Ok(records)
    }

    /// The game after its last move.
    pub fn course(&self) -> Result<Course, Fault> {
        Ok(self.course_under(Engine::for_game(&self.variant, &self.game.start, Shortcuts::default())?))
    }

    /// The same, with rules that were compiled for this variant and start.
    pub fn course_under(&self, engine: Engine) -> Course {
        let mut course = Course::new(engine, self.game.start.clone());
        self.game.moves().for_each(|played| course.play(played.clone()));
        course
    }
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
