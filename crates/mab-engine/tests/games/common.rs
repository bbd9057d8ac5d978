use mab_engine::{Engine, Shortcuts};
use mab_model::{Fault, Played, Setup, Variant};
use mab_notation::game::{self, Game};
use mab_notation::{fen, variant};

pub fn built_in(name: &str) -> Variant {
    look_up(Some(name)).unwrap()
}

pub fn look_up(name: Option<&str>) -> Result<Variant, Fault> {
    variant::built_in(name.unwrap_or("chess"), &mab_engine::conditions())
}

pub fn compile(variant: &Variant, setup: &Setup) -> Result<Engine, Fault> {
    Engine::for_game(variant, setup, Shortcuts::default())
}

pub fn read_as(text: &str, chosen: Option<&Variant>) -> Vec<Result<Game, Fault>> {
    game::read(text, chosen, &mab_engine::conditions(), look_up, compile).collect()
}

pub fn read(text: &str) -> Vec<Result<Game, Fault>> {
    read_as(text, None)
}

#[track_caller]
pub fn only(mut games: Vec<Result<Game, Fault>>) -> Result<Game, Fault> {
    assert_eq!(games.len(), 1, "{games:?}");
    games.remove(0)
}

#[track_caller]
pub fn game(text: &str) -> Game {
    only(read(text)).unwrap()
}

pub fn coordinates(game: &Game) -> String {
    game.moves().map(|played| played.coordinates(&game.variant)).collect::<Vec<_>>().join(" ")
}

/// The part of `text` that a fault points at.
pub fn place<'a>(text: &'a str, fault: &Fault) -> &'a str {
    &text[fault.span.clone().expect("a fault has a place")]
}

/// A position with its rules.
pub struct Board {
    pub engine: Engine,
    pub setup: Setup,
}

impl Board {
    /// An empty FEN means the start.
    #[track_caller]
    pub fn new(name: &str, fen: &str) -> Self {
        Self::of(built_in(name), fen)
    }

    #[track_caller]
    pub fn of(mut variant: Variant, fen: &str) -> Self {
        let setup =
            if fen.is_empty() { variant.start.clone() } else { fen::read(fen, &mut variant).unwrap() };
        Self { engine: compile(&variant, &setup).unwrap(), setup }
    }

    pub fn read(&self, text: &str) -> Result<(Played, Vec<Fault>), Fault> {
        game::read_move(text, &*self.engine, &self.setup)
    }

    /// The SAN of a move that must be read without a warning.
    #[track_caller]
    pub fn san(&self, text: &str) -> String {
        let (played, warnings) = self.read(text).unwrap();
        assert_eq!(warnings, [], "{text}");
        game::san(&*self.engine, &self.setup, &played)
    }

    #[track_caller]
    pub fn refuses(&self, text: &str, why: &str) {
        let message = self.read(text).unwrap_err().to_string();
        assert!(message.contains(why), "{text}: {message}");
    }

    #[track_caller]
    pub fn warns(&self, text: &str, why: &str) {
        let (_, warnings) = self.read(text).unwrap();
        assert_eq!(
            warnings.iter().map(|it| it.message.as_str()).collect::<Vec<_>>(),
            [format!("{text} {why}")]
        );
    }
}
