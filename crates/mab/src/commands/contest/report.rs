//! What a match has shown about the players, and about the game.

use std::collections::{BTreeMap, HashSet};

use mab_engine::{Engine, Player};
use mab_model::Side;
use mab_notation::game::GameResult;
use serde_json::{Value, json};

use super::entrant::Entrant;
use super::statistics::{self, Share};
use crate::output::{Output, printable};

/// One finished game.
#[derive(Clone, Copy)]
pub struct Entry {
    pub opening: usize,
    /// The entrant who had White.
    pub white: usize,
    pub result: GameResult,
    pub plies: usize,
    pub reason: &'static str,
    /// The same in a game that repeats another.
    pub fingerprint: u64,
}

impl Entry {
    fn points_of_white(&self) -> f64 {
        match self.result {
            GameResult::Win(side) => f64::from(side == Side::White),
            _ => 0.5,
        }
    }

    fn points_of(&self, entrant: usize) -> f64 {
        if self.white == entrant { self.points_of_white() } else { 1.0 - self.points_of_white() }
    }

    fn moves(&self) -> f64 {
        self.plies.div_ceil(2) as f64
    }
}

pub fn game(number: usize, entry: &Entry, entrants: &[Entrant; 2], output: &Output) {
    let &Entry { result, plies, reason, .. } = entry;
    let [white, black] = [entry.white, 1 - entry.white].map(|entrant| entrants[entrant].title());
    output.either(
        &json!({ "type": "bout", "game": number, "white": white, "black": black, "result": result.to_string(), "reason": reason, "plies": plies }),
        &printable(&format!("game {number}: {white} - {black} {result} by {reason}, {} moves", entry.moves())),
    );
}

/// One party's wins, draws, losses and share.
struct Standing {
    counts: [usize; 3],
    share: Share,
}

impl Standing {
    fn of(entries: &[Entry], points: impl Fn(&Entry) -> f64) -> Self {
        let mut groups: BTreeMap<usize, Vec<f64>> = BTreeMap::new();
        entries.iter().for_each(|entry| groups.entry(entry.opening).or_default().push(points(entry)));
        Self {
            counts: [1.0, 0.5, 0.0]
                .map(|wanted| entries.iter().filter(|entry| points(entry) == wanted).count()),
            share: Share::of(&groups.into_values().collect::<Vec<_>>()),
        }
    }

    fn object(&self) -> Value {
        let [wins, draws, losses] = self.counts;
        json!({ "wins": wins, "draws": draws, "losses": losses, "score": self.share.figures(), "elo": self.share.elo() })
    }

    fn text(&self) -> String {
        let ([wins, draws, losses], [mean, low, high]) =
            (self.counts, self.share.figures().map(|share| 100.0 * share));
        let [elo, least, most] = self.share.elo().map(|elo| elo.round() + 0.0);
        format!(
            "+{wins} ={draws} -{losses}, {mean:.1}% ({low:.1} to {high:.1}), Elo {elo:+} ({least:+} to {most:+})"
        )
    }
}

pub fn summary(
    entries: &[Entry],
    entrants: &[Entrant; 2],
    planned: usize,
    values: (Value, String),
    output: &Output,
) {
    if entries.is_empty() {
        return;
    }
    // A game that is played again is no new evidence. Sorting keeps the threads from choosing which stays.
    let (played, mut entries, mut seen) = (entries.len(), entries.to_vec(), HashSet::new());
    entries.sort_by_key(|entry| (entry.opening, entry.white));
    entries.retain(|entry| seen.insert(entry.fingerprint));
    let (repeats, entries) = (played - entries.len(), &entries[..]);
    let (first, white) =
        (Standing::of(entries, |entry| entry.points_of(0)), Standing::of(entries, Entry::points_of_white));
    let draws = Standing::of(entries, |entry| f64::from(entry.result == GameResult::Draw)).share;
    let length = |wanted: &dyn Fn(&Entry) -> bool| {
        statistics::mean(&entries.iter().filter(|entry| wanted(entry)).map(Entry::moves).collect::<Vec<_>>())
    };
    let (all, lost) =
        (length(&|_| true), [0, 1].map(|entrant| length(&|entry| entry.points_of(entrant) == 0.0)));
    let mut reasons: BTreeMap<_, usize> = BTreeMap::new();
    entries.iter().for_each(|entry| *reasons.entry(entry.reason).or_default() += 1);
    let names = entrants.each_ref().map(Entrant::title);
    if output.is_json {
        return output.object(&json!({
            "type": "match", "players": names, "games": played, "repeats": repeats, "complete": played == planned,
            "first": first.object(), "white": white.object(), "draws": draws.figures(),
            "moves": all, "moves_when_lost": lost, "reasons": reasons, "values": values.0,
        }));
    }
    let moves = |length: Option<(f64, Option<f64>)>| match length {
        Some((mean, Some(error))) => format!("{mean:.1} +- {error:.1} moves"),
        Some((mean, None)) => format!("{mean} moves"),
        None => "never".into(),
    };
    let [share, low, high] = draws.figures().map(|share| 100.0 * share);
    let reasons: Vec<_> = reasons.iter().map(|(reason, count)| format!("{reason} {count}")).collect();
    let incomplete = if played < planned { format!(" of {planned}, incomplete") } else { String::new() };
    let repeats = if repeats > 0 { format!("; repeats left out: {repeats}") } else { String::new() };
    let lines = [
        String::new(),
        format!("{played} games{incomplete}{repeats}; intervals are 95%"),
        format!("{} against {}: {}", names[0], names[1], first.text()),
        format!("White: {}", white.text()),
        format!("draws: {share:.1}% ({low:.1} to {high:.1})"),
        format!(
            "length: {}; {} loses: {}; {} loses: {}",
            moves(all),
            names[0],
            moves(lost[0]),
            names[1],
            moves(lost[1])
        ),
        format!("endings: {}", reasons.join(", ")),
        values.1,
    ];
    lines.iter().for_each(|line| output.line(&printable(line)));
}

/// What the player takes each piece to be worth to White and to Black, for programs and for people.
pub fn piece_values(engine: &Engine, player: &Player) -> (Value, String) {
    let pieces = engine.variant().pieces.iter().zip(player.piece_values()).filter(|(piece, _)| !piece.royal);
    let (mut object, mut words) = (json!({}), Vec::new());
    for (piece, values) in pieces {
        let [white, black] = values.map(|value| f64::from(value) / 100.0);
        object[piece.letter.to_string()] = json!(values);
        words.push(match values[0] == values[1] {
            true => format!("{} {white:.1}", piece.letter),
            false => format!("{} {white:.1}/{black:.1}", piece.letter),
        });
    }
    (object, format!("piece values in Mab's weights: {}", words.join(", ")))
}
