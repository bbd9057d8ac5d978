//! Each rule, shown in a position of its own.

mod boards;
mod endings;
mod kings;
mod pandemic;
mod pawns;

use std::rc::Rc;

use mab_engine::{Engine, Shortcuts};
use mab_model::{Explanation, Played, Setup, Side, Square, Unit, Variant};
use mab_notation::fen;

use crate::support::{built_in, conditions};

/// Orthodox chess with these conditions.
fn under(text: &'static str) -> Variant {
    Variant { conditions: conditions(text), ..Variant::chess() }
}

/// `units` is like `Ke1 Pe2 ke8`, with Black in small letters. `state` is the rest of a FEN.
fn game(variant: &Variant, units: &str, state: &str) -> Game {
    let mut setup = Setup::default();
    for word in units.split(' ') {
        let letter = word.chars().next().unwrap();
        let side = if letter.is_uppercase() { Side::White } else { Side::Black };
        let unit = Unit::new(side, variant.kind_of(letter).unwrap());
        setup.units.insert(variant.geometry.parse(&word[1..]).unwrap(), unit);
    }
    let text = fen::write(&setup, variant);
    Game::read(variant, &format!("{} {state}", text.split(' ').next().unwrap()))
}

/// The array of a built-in game.
fn start(name: &str) -> Game {
    let variant = built_in(name);
    Game::read(&variant, &fen::write(&variant.start, &variant))
}

/// A position. Moves are coordinate moves.
#[derive(Clone)]
struct Game {
    engine: Rc<Engine>,
    setup: Setup,
}

impl Game {
    fn read(variant: &Variant, text: &str) -> Self {
        let mut variant = variant.clone();
        let setup = fen::read(text, &mut variant).unwrap();
        Self { engine: Rc::new(Engine::for_game(&variant, &setup, Shortcuts::default()).unwrap()), setup }
    }

    fn fen(&self) -> String {
        fen::write(&self.setup, self.engine.variant())
    }

    fn square(&self, name: &str) -> Square {
        self.engine.variant().geometry.parse(name).unwrap()
    }

    /// The FEN letters of the units on these squares, with `-` for none.
    fn at(&self, squares: &str) -> String {
        let letter = |unit: Unit| {
            let capital = self.engine.variant().piece(unit.kind).letter;
            if unit.side == Side::White { capital } else { capital.to_ascii_lowercase() }
        };
        squares.split(' ').map(|name| self.setup.unit(self.square(name)).map_or('-', letter)).collect()
    }

    fn moves(&self) -> Vec<String> {
        self.engine
            .moves(&self.setup)
            .iter()
            .map(|played| played.coordinates(self.engine.variant()))
            .collect()
    }

    fn count_from(&self, square: &str) -> usize {
        self.engine.moves(&self.setup).iter().filter(|played| played.from == self.square(square)).count()
    }

    fn find(&self, text: &str) -> Option<Played> {
        self.engine
            .moves(&self.setup)
            .into_iter()
            .find(|played| played.coordinates(self.engine.variant()) == text)
    }

    #[track_caller]
    fn allows(&self, moves: &str) -> &Self {
        for text in moves.split(' ') {
            assert!(self.find(text).is_some(), "{text} is refused in {}", self.fen());
        }
        self
    }

    #[track_caller]
    fn forbids(&self, moves: &str) -> &Self {
        for text in moves.split(' ') {
            assert!(self.find(text).is_none(), "{text} is allowed in {}", self.fen());
        }
        self
    }

    #[track_caller]
    fn play(&self, moves: &str) -> Self {
        let mut game = self.clone();
        for text in moves.split(' ') {
            game.setup = game.engine.after(&game.setup, &game.allows(text).find(text).unwrap());
        }
        game
    }

    fn is_check(&self) -> bool {
        self.engine.in_check(&self.setup, self.setup.turn)
    }

    /// Such as `White: mate` or `draw: race`. Empty while the game goes on.
    fn result(&self) -> String {
        self.engine.outcome(&self.setup).map_or_else(String::new, |outcome| {
            format!("{}: {}", outcome.winner.map_or("draw".into(), |side| side.to_string()), outcome.reason)
        })
    }

    fn explain(&self, from: &str, to: &str) -> Explanation {
        self.engine.explain(&self.setup, self.square(from), self.square(to), None)
    }

    fn why(&self, from: &str, to: &str) -> String {
        self.explain(from, to).remarks.join("; ")
    }

    /// The path of a legal move.
    #[track_caller]
    fn path(&self, from: &str, to: &str) -> String {
        let explanation = self.explain(from, to);
        assert!(explanation.played.is_some(), "{explanation:?}");
        explanation
            .path
            .iter()
            .map(|&at| self.engine.variant().geometry.name(at))
            .collect::<Vec<_>>()
            .join("-")
    }
}
