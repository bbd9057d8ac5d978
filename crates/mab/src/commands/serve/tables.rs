//! Rules that are kept compiled, each with the last line played under them. A page asks about
//! the same game at every move of the mouse.

use std::sync::{Arc, Mutex};

use mab_engine::{Engine, Shortcuts};
use mab_model::{Fault, Goal, Played, Setup, Sides, Variant};
use mab_notation::game;
use mab_notation::popeye::Problem;

use super::request::{self, Game, Line};
use crate::failure::Failure;
use crate::lock::lock;

/// The tables of a large board take megabytes.
const KEPT: usize = 6;
const MAX_PLIES: usize = 4000;
/// In a problem, the side to move does nothing: before a threat, or in a series.
pub const PASS: &str = "--";

/// The latest used comes last.
#[derive(Default)]
pub struct Tables(Mutex<Vec<Arc<Table>>>);

struct Table {
    variant: Variant,
    start: Setup,
    is_game: bool,
    engine: Engine,
    line: Mutex<Vec<Arc<Ply>>>,
}

pub struct Ply {
    /// As it was asked for.
    name: String,
    /// Nothing for a pass.
    pub played: Option<Played>,
    pub san: String,
    pub after: Setup,
}

/// A line that has been played through.
pub struct Replay {
    table: Arc<Table>,
    pub plies: Vec<Arc<Ply>>,
    /// With the variant of its diagram.
    pub problem: Option<(Problem, Variant)>,
}

impl Replay {
    pub fn engine(&self) -> &Engine {
        &self.table.engine
    }

    /// The position after so many plies.
    pub fn setup(&self, plies: usize) -> &Setup {
        plies.checked_sub(1).map_or(&self.table.start, |last| &self.plies[last].after)
    }

    pub fn end(&self) -> &Setup {
        self.setup(self.plies.len())
    }

    /// The last move, and the position before it.
    pub fn last(&self) -> Option<(&Setup, &Played)> {
        let index = self.plies.len().checked_sub(1)?;
        Some((self.setup(index), self.plies[index].played.as_ref()?))
    }

    pub fn symbols(&self) -> Option<&[String]> {
        self.problem.as_ref().map(|(problem, _)| &problem.symbols[..])
    }
}

impl Tables {
    pub fn replay(&self, line: &Line) -> Result<Replay, Failure> {
        if let Some(name) = line.strays.keys().next() {
            return Err(request::puzzling(format!("unknown field `{name}`")).into());
        }
        if line.moves.len() > MAX_PLIES {
            return Err(
                Fault::unsupported(format!("a line of over {MAX_PLIES} plies is not supported")).into()
            );
        }
        let (table, problem) = match (&line.problem, &line.game) {
            (Some(_), Some(_)) => {
                return Err(Fault::invalid("a line has a game or a problem").help("give one of them").into());
            }
            (Some(text), None) => {
                let chosen = request::choose(&text.source()?, text.number()).0?;
                (self.for_problem(&chosen.0, line)?, Some(chosen))
            }
            (None, game) => {
                let (variant, start) = game.as_ref().unwrap_or(&Game::default()).arguments(&[])?.read()?;
                (self.table(&variant, start, true)?, None)
            }
        };
        let mut goals =
            problem.iter().flat_map(|(problem, _)| &problem.twins).flat_map(|it| it.stipulation.goals());
        let plies = table.play(&line.moves, goals.any(Goal::ignores_check))?;
        Ok(Replay { table, plies, problem })
    }

    fn for_problem(&self, problem: &Problem, line: &Line) -> Result<Arc<Table>, Fault> {
        let twin = line.twin.map_or(Some(&problem.diagram), |index| problem.twins.get(index));
        let twin = twin.ok_or_else(|| Fault::invalid("the problem has no such twin"))?;
        if let Some(first) = line.first {
            let (variant, setup) =
                twin.journey.as_ref().map_or((&twin.variant, &twin.setup), |it| (&it.variant, &it.start));
            return self.table(variant, Setup { turn: first.side(), ..setup.clone() }, false);
        }
        let starter = twin.stipulation.with(problem.options).plan().0;
        let turn = match problem.options.sides {
            Sides::Usual | Sides::Both => starter,
            Sides::Exchanged => !starter,
            Sides::FirstToMove(side) => side,
        };
        let table = self.table(&twin.variant, Setup { turn, ..twin.setup.clone() }, false)?;
        match table.engine.in_check(&table.start, !turn) {
            true => self.table(&twin.variant, Setup { turn: !turn, ..twin.setup.clone() }, false),
            false => Ok(table),
        }
    }

    fn table(&self, variant: &Variant, start: Setup, is_game: bool) -> Result<Arc<Table>, Fault> {
        let is_it = |it: &Arc<Table>| it.is_game == is_game && it.start == start && it.variant == *variant;
        let kept = lock(&self.0).extract_if(.., |it| is_it(it)).next();
        let table = match kept {
            Some(table) => table,
            None => {
                let compile = if is_game { Engine::for_game } else { Engine::new };
                let engine = compile(variant, &start, Shortcuts::default())?;
                Arc::new(Table { variant: variant.clone(), start, is_game, engine, line: Mutex::default() })
            }
        };
        let mut tables = lock(&self.0);
        tables.push(Arc::clone(&table));
        if tables.len() > KEPT {
            tables.remove(0);
        }
        Ok(table)
    }
}

impl Table {
    fn play(&self, moves: &[String], mates_both: bool) -> Result<Vec<Arc<Ply>>, Fault> {
        let known = lock(&self.line).clone();
        let mut plies: Vec<_> = known
            .into_iter()
            .zip(moves)
            .take_while(|(ply, name)| ply.name == **name)
            .map(|it| it.0)
            .collect();
        let shared = plies.len();
        for (index, name) in moves.iter().enumerate().skip(shared) {
            let setup = plies.last().map_or(&self.start, |ply| &ply.after);
            let ply = self.ply(name, setup, mates_both && index + 1 == moves.len()).map_err(|fault| {
                Fault { message: format!("ply {}: {}", index + 1, fault.message), span: None, ..fault }
            })?;
            plies.push(Arc::new(ply));
        }
        if shared < plies.len() && !mates_both {
            lock(&self.line).clone_from(&plies);
        }
        Ok(plies)
    }

    fn ply(&self, name: &str, setup: &Setup, may_mate_both: bool) -> Result<Ply, Fault> {
        let engine = &self.engine;
        if name == PASS && !self.is_game {
            if engine.in_check(setup, setup.turn) {
                return Err(Fault::invalid(format!("{} is in check, and cannot pass", setup.turn)));
            }
            let after = Setup { turn: !setup.turn, en_passant: None, ..setup.clone() };
            return Ok(Ply { name: name.into(), played: None, san: name.into(), after });
        }
        let (played, san) = match find(name, engine, setup) {
            Ok(played) => (played.clone(), game::san(&**engine, setup, &played)),
            Err(fault) if !may_mate_both => return Err(fault),
            Err(fault) => (unrefereed(name, engine.variant(), setup).ok_or(fault)?, name.into()),
        };
        Ok(Ply { name: name.into(), after: engine.after(setup, &played), played: Some(played), san })
    }
}

/// The legal move `name`, as coordinates or in any other notation.
pub fn find(name: &str, engine: &Engine, setup: &Setup) -> Result<Played, Fault> {
    let named = engine.moves(setup).into_iter().find(|played| played.coordinates(engine.variant()) == name);
    named.map_or_else(|| Ok(game::read_move(name, &**engine, setup)?.0), Ok)
}

/// A move that mates both kings is among no legal moves, so it is taken on trust.
fn unrefereed(name: &str, variant: &Variant, setup: &Setup) -> Option<Played> {
    let origins = setup.units.iter().filter(|(from, _)| name.starts_with(&variant.geometry.name(**from)));
    let ways = origins.flat_map(|(&from, &unit)| variant.geometry.squares().map(move |to| (from, unit, to)));
    let promotions = || variant.kinds().map(Some).chain([None]);
    let mut moves = ways.flat_map(|(from, unit, to)| {
        promotions().map(move |promotion| Played {
            unit,
            from,
            via: None,
            to,
            target: to,
            capture: setup.unit(to).map(|victim| (to, victim)),
            in_passing: variant.piece(unit.kind).pawn && setup.en_passant.is_some_and(|it| it.skipped == to),
            promotion,
            castling: None,
            manner: None,
            choices: Vec::new(),
            effects: Vec::new(),
            check: true,
        })
    });
    moves.find(|played| played.coordinates(variant) == name)
}
