//! One game of a match, with Mab's rules as the referee.

use std::time::{Duration, Instant};

use mab_engine::{Clock, Control, Limits, Score};
use mab_model::Side;
use mab_notation::game::{Game, GameResult};

use super::entrant::{Contestant, Entrant, Kind, Lapse, Reply, Turn};
use crate::course::Course;

/// How long a player without a clock may take over a move before it counts as hung.
const PATIENCE: Duration = Duration::from_secs(300);
/// The most of an engine's own words that is kept.
const QUOTE: usize = 80;

#[derive(Clone, Copy)]
pub struct Terms {
    /// The entrant who has White.
    pub white: usize,
    pub margin: Duration,
    pub moves: usize,
    pub seed: u64,
}

pub struct Bout<'a> {
    pub entrants: &'a [Entrant; 2],
    /// A player that has lapsed is sent away, and started afresh for the next game.
    pub seats: &'a mut [Option<Box<dyn Contestant>>; 2],
    pub terms: Terms,
    pub control: &'a Control,
}

impl Bout<'_> {
    /// Plays on from the opening. Returns the game and why it ended, unless the match was stopped.
    pub fn play(mut self, mut course: Course) -> Option<(Game, &'static str)> {
        let mut comments = vec![String::new(); course.moves().len()];
        comments.last_mut().into_iter().for_each(|last| *last = "end of the opening".into());
        let forfeit = self.contest(&mut course, &mut comments).err();
        if self.control.is_stopped() {
            return None;
        }
        let mut game = course.score().into_game();
        let (result, reason, remark) = match forfeit {
            Some((_, Lapse::DrawClaim(_))) if is_dead(&course) => {
                (GameResult::Draw, "lack of material", "lack of material".into())
            }
            Some((side, lapse)) => {
                self.seats[self.entrant(side)] = None;
                let (reason, quote) = match lapse {
                    Lapse::Crash => ("crash", String::new()),
                    Lapse::Silence => ("time", String::new()),
                    Lapse::Resignation => ("resignation", String::new()),
                    Lapse::IllegalMove(text) => ("illegal move", format!(": {text}")),
                    Lapse::Dispute(text) | Lapse::DrawClaim(text) => ("false claim", format!(": {text}")),
                };
                (
                    GameResult::Win(!side),
                    reason,
                    format!("{side} loses by {reason}{}", quote.chars().take(QUOTE).collect::<String>()),
                )
            }
            None => match game.reason {
                Some(reason) => (game.result, reason, reason.into()),
                None => (GameResult::Draw, "move limit", "move limit".into()),
            },
        };
        game.result = result;
        game.line.plies.iter_mut().zip(comments).for_each(|(ply, comment)| ply.comment = comment);
        game.tags.push(("Event".into(), "mab match".into()));
        game.tags.extend(
            Side::BOTH.map(|side| (side.to_string(), self.entrants[self.entrant(side)].title().into())),
        );
        game.tags.push(("Termination".into(), remark));
        Some((game, reason))
    }

    fn entrant(&self, side: Side) -> usize {
        (self.terms.white + side as usize) % 2
    }

    fn contest(&mut self, course: &mut Course, comments: &mut Vec<String>) -> Result<(), (Side, Lapse)> {
        let opening = course.clone();
        let (mut score, control) = (opening.score(), self.control);
        let [white, black] = Side::BOTH.map(|side| self.entrant(side));
        let [white_seat, black_seat] =
            self.seats.get_disjoint_mut([white, black]).expect("the sides have a seat each");
        let ready = |seat: &mut Option<Box<dyn Contestant>>, entrant: &Entrant| {
            let mut player =
                seat.take().map_or_else(|| entrant.seat(&opening), Ok).map_err(|_| Lapse::Crash)?;
            player.begin(&opening, control)?;
            *seat = Some(player);
            Ok(())
        };
        let entrants = [&self.entrants[white], &self.entrants[black]];
        ready(white_seat, entrants[0]).map_err(|lapse| (Side::White, lapse))?;
        ready(black_seat, entrants[1]).map_err(|lapse| (Side::Black, lapse))?;
        let mut players: Vec<_> = [white_seat, black_seat].into_iter().flatten().collect();
        let mut clocks = entrants.map(|entrant| {
            entrant.clock.map(|clock| Clock {
                left: clock.base,
                increment: clock.increment,
                moves_to_go: None,
            })
        });
        while score.outcome().is_none()
            && course.moves().len() / 2 < self.terms.moves
            && !control.is_stopped()
        {
            let side = course.setup().turn;
            let (own, other) = (side as usize, !side as usize);
            let patience = clocks[own].map_or(PATIENCE, |clock| clock.left).saturating_add(self.terms.margin);
            let turn = Turn {
                course,
                clocks: [clocks[own], clocks[other]],
                patience,
                seed: self.terms.seed,
                control,
            };
            let started = Instant::now();
            let Reply { played, opinion } = players[own].reply(&turn).map_err(|lapse| (side, lapse))?;
            let spent = started.elapsed();
            if spent > patience && (clocks[own].is_some() || entrants[own].kind != Kind::Mab) {
                return Err((side, Lapse::Silence));
            }
            clocks[own]
                .iter_mut()
                .for_each(|clock| clock.left = clock.left.saturating_sub(spent) + clock.increment);
            score.play(&played).map_err(|fault| (side, Lapse::IllegalMove(fault.message)))?;
            let opinion = opinion.map(|(score, depth)| format!("{score}/{depth}"));
            let time = clocks[own].map(|_| format!("{:.3}s", spent.as_secs_f64()));
            comments.push(opinion.into_iter().chain(time).collect::<Vec<_>>().join(" "));
            course.play(played);
        }
        Ok(())
    }
}

/// Mab's rules have no draw for lack of material, but other engines claim one and will not play on.
/// They are believed if there is no pawn, at most two pieces, and no lead that Mab can see.
fn is_dead(course: &Course) -> bool {
    let variant = course.engine.variant();
    let pieces = || course.setup().units.values().map(|unit| variant.piece(unit.kind));
    let is_level = || {
        let limits = Limits { nodes: Some(20_000), ..Limits::default() };
        let mut player = course.engine.player(None, 1 << 20).ok()?;
        let thought = player.think(course.question(limits, &Control::default()), &mut |_| {}).ok()?;
        Some(matches!(thought.lines.first()?.score, Score::Centipawns(-30..=30)))
    };
    pieces().all(|piece| !piece.pawn)
        && pieces().filter(|piece| !piece.royal).count() <= 2
        && is_level() == Some(true)
}
