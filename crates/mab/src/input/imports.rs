//! Games from Fairy-Stockfish's `variants.ini`, named as `FILE.ini#GAME`.

use std::path::Path;

use mab_model::Fault;
use mab_notation::ini::{Collection, Import};

use crate::failure::Failure;
use crate::source::Source;

/// A game's name, and the game or why Mab cannot play it.
pub type Attempt = (String, Result<Import, Failure>);

/// The path and the game, if `name` leads to a `variants.ini`.
pub fn split(name: &str) -> Option<(&str, Option<&str>)> {
    let is_ini = |path: &str| Path::new(path).extension().is_some_and(|it| it.eq_ignore_ascii_case("ini"));
    match name.rsplit_once('#') {
        Some((path, game)) if is_ini(path) => Some((path, Some(game))),
        _ => is_ini(name).then_some((name, None)),
    }
}

/// The game of this name, or the only one.
pub fn one(source: &Source, game: Option<&str>) -> Result<Import, Failure> {
    let find = || {
        let games = Collection::read(&source.text)?;
        match (game, games.names()) {
            (Some(name), _) | (None, &[name]) => import(&games, name),
            (None, []) => Err(no_game()),
            (None, names @ [first, ..]) => Err(Fault::invalid(format!("the file has {} games", names.len()))
                .help(format!("name one, as in {}#{first}", source.name))),
        }
    };
    find().map_err(|fault| source.blame(fault))
}

/// Every game of the file, in its order. There is at least one.
pub fn all(path: &str) -> Result<Vec<Attempt>, Failure> {
    let source = Source::read_rules(Path::new(path))?;
    let games = Collection::read(&source.text).map_err(|fault| source.blame(fault))?;
    if games.names().is_empty() {
        return Err(source.blame(no_game()));
    }
    let attempt = |&name: &&str| (name.into(), import(&games, name).map_err(|fault| source.blame(fault)));
    Ok(games.names().iter().map(attempt).collect())
}

/// Only the engine knows whether the conditions fit together.
fn import(games: &Collection, name: &str) -> Result<Import, Fault> {
    let import = games.import(name, &mab_engine::conditions())?;
    mab_engine::resolve(&import.variant, &import.variant.start)
        .map_err(|fault| Fault::unsupported(format!("Mab cannot play {name}: {}", fault.message)))?;
    Ok(import)
}

fn no_game() -> Fault {
    Fault::invalid("the file has no game").help("begin one with a line such as [my-game:chess]")
}
