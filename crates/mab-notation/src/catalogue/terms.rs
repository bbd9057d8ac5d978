//! The walks of the catalogue, where Betza's notation does not reach.
//!
//! A term is Betza's notation or a pair of steps, and then, after a colon, words with commas between.
//! Most words are [stages](Stage), which each of the term's leaps begins.

use mab_board::{Hop, Leg, Pawnlike, Place, Route, Side, Stage, Step};

/// The routes of `term`. Nothing if it is misspelt.
pub(super) fn routes(term: &str) -> Option<Vec<Route>> {
    let (base, words) = term.split_once(':').unwrap_or((term, ""));
    let mut routes = match base.split_once('=') {
        Some((shape, steps)) => two_steps(shape, steps)?,
        None => crate::betza::parse(base).ok()?.routes,
    };
    for route in &mut routes {
        words.split_terminator(',').try_for_each(|word| apply(word, route))?;
    }
    Some(routes)
}

fn apply(word: &str, route: &mut Route) -> Option<()> {
    match word {
        "lion" => route.hop = Hop::AnyDistance,
        "locust" => (route.hop, route.moves) = (Hop::Capturing, false),
        "enemy" => route.hop = Hop::OverEnemies,
        "officer" => route.pawnlike = Some(Pawnlike::NONE),
        "pawn" => route.pawnlike = Some(Pawnlike::ALL),
        "unpassed" => route.pawnlike = Some(Pawnlike { is_passed: false, ..Pawnlike::ALL }),
        "passing" => route.pawnlike = Some(Pawnlike { takes_in_passing: true, ..Pawnlike::NONE }),
        _ => route.script.extend(stages(word)?),
    }
    match route.script.last() {
        Some(Stage::Over) if route.hop == Hop::Never => route.hop = Hop::Marked,
        Some(Stage::Again) => route.hop = Hop::Relay,
        _ => {}
    }
    Some(())
}

fn stages(word: &str) -> Option<Vec<Stage>> {
    if let Some(digits) = word.strip_prefix("turn") {
        let bits = digits.chars().map(|digit| Some(1 << digit.to_digit(5)?));
        return Some(vec![Stage::Turn(bits.sum::<Option<u8>>()?)]);
    }
    Some(vec![match word {
        "step" => return Some(vec![Stage::Pass, Stage::End]),
        "seek" => return Some(vec![Stage::Slide, Stage::Over]),
        "pass" => Stage::Pass,
        "over" => Stage::Over,
        "end" => Stage::End,
        "slide" => Stage::Slide,
        "match" => Stage::Match,
        "ride" => Stage::Ride,
        "aim" => Stage::Aim,
        "home" => Stage::Home,
        "again" => Stage::Again,
        "far" => Stage::Far,
        "anyline" => Stage::AnyLine,
        "veer" => Stage::Veer,
        "mirror" => Stage::Mirror,
        "swing" => Stage::Swing,
        "rim" => Stage::Rim,
        "bounce" => Stage::Bounce,
        "glance" => Stage::Glance,
        "white" => Stage::For(Side::White),
        "black" => Stage::For(Side::Black),
        "edge" => Stage::On(Place::Edge),
        "inside" => Stage::On(Place::Inside),
        "abroad" => Stage::On(Place::Abroad),
        "rookfile" => Stage::On(Place::RookFile),
        "knightfile" => Stage::On(Place::KnightFile),
        "bishopfile" => Stage::On(Place::BishopFile),
        "queenfile" => Stage::On(Place::QueenFile),
        "kingfile" => Stage::On(Place::KingFile),
        _ => return None,
    }])
}

/// A rider of two steps, given by their files and ranks, in all reflections and rotations. A
/// `zigzag` takes them by turns, a `lame` rider only passes the first, and a `bent` one takes the
/// first just once.
fn two_steps(shape: &str, steps: &str) -> Option<Vec<Route>> {
    let numbers: Vec<i8> = steps.split(',').map(|number| number.parse().ok()).collect::<Option<_>>()?;
    let [file, rank, next_file, next_rank] = numbers[..] else { return None };
    let route = |symmetry: u8| {
        let [first, second] = [(file, rank), (next_file, next_rank)].map(|(file, rank)| {
            let (file, rank) = if symmetry & 4 == 0 { (file, rank) } else { (rank, file) };
            let sign = |bit: u8| if symmetry & bit == 0 { 1 } else { -1 };
            Leg { step: Step::flat(file * sign(1), rank * sign(2)), stops: true }
        });
        let (lead, cycle) = match shape {
            "zigzag" => (Vec::new(), vec![first, second]),
            "lame" => (Vec::new(), vec![Leg { stops: false, ..first }, second]),
            "bent" => (vec![first], vec![second]),
            _ => return None,
        };
        Some(Route { lead, cycle, ..Route::ride(second.step) })
    };
    (0..8).map(route).collect()
}
