//! XBoard's way to write moves, boards and pieces.

use std::collections::BTreeMap;

use mab_board::{Hop, Route, Step};
use mab_model::{Axis, Coordinates, Fault, Kind, Played, Variant};
use mab_notation::fen;

use crate::course::Course;

/// The score of a mate, without its moves.
pub const MATE: i32 = 100_000;

/// XBoard's pictures, in its order, by the pieces that each suits. The king's is the last.
const PICTURES: [&[&str]; 21] = [
    &[],
    &["knight"],
    &["bishop"],
    &["rook"],
    &["queen"],
    &["fers", "ferz"],
    &["elephant", "alfil"],
    &["archbishop", "princess"],
    &["chancellor", "empress"],
    &["wazir"],
    &["commoner", "man", "king"],
    &["cannon", "pao"],
    &["nightrider"],
    &["aanca"],
    &["gryphon"],
    &["grasshopper"],
    &["amazon"],
    &["falcon"],
    &[],
    &["cobra"],
    &["unicorn"],
];
/// Those that XBoard promotes.
const PAWN_PICTURES: [usize; 2] = [0, 18];
const ROOK_PICTURE: usize = 3;

const ATOMS: [((u8, u8), char); 9] = [
    ((0, 1), 'W'),
    ((1, 1), 'F'),
    ((0, 2), 'D'),
    ((1, 2), 'N'),
    ((2, 2), 'A'),
    ((0, 3), 'H'),
    ((1, 3), 'C'),
    ((2, 3), 'Z'),
    ((3, 3), 'G'),
];
/// Mab's and XBoard's notation for the bent riders that both know.
const BENT: [(&str, &str); 2] = [("FtR", "FyafsF"), ("WtB", "WyafsW")];

/// XBoard's name for a variant.
pub fn name(name: &str) -> &str {
    match name {
        "chess" => "normal",
        "chess960" => "fischerandom",
        name => name,
    }
}

/// On a board of exactly ten ranks, XBoard counts them from 0.
fn shift_ranks(text: &str, variant: &Variant, by: i32) -> String {
    if variant.geometry.ranks() != 10 {
        return text.into();
    }
    let signs: Vec<_> = text.chars().collect();
    let shift = |run: &[char]| {
        let run: String = run.iter().collect();
        run.parse::<u8>().map_or(run, |rank| (i32::from(rank) + by).to_string())
    };
    signs.chunk_by(|one, next| one.is_ascii_digit() == next.is_ascii_digit()).map(shift).collect()
}

pub fn write_move(played: &Played, variant: &Variant) -> String {
    match played.castling.filter(|_| variant.castling.as_ref().is_some_and(|rule| rule.shuffled)) {
        Some(castling) => if castling.short { "O-O" } else { "O-O-O" }.into(),
        None => shift_ranks(&played.coordinates(variant), variant, -1),
    }
}

pub fn read_move(text: &str, course: &Course) -> Result<Played, Fault> {
    course.read_move(&shift_ranks(text, course.engine.variant(), 1))
}

fn shift_en_passant(fen: &str, variant: &Variant, by: i32) -> String {
    let field = |(index, field): (usize, &str)| {
        if index == 3 { shift_ranks(field, variant, by) } else { field.into() }
    };
    fen.split_whitespace().enumerate().map(field).collect::<Vec<_>>().join(" ")
}

pub fn from_gui_fen(fen: &str, variant: &Variant) -> String {
    shift_en_passant(fen, variant, 1)
}

pub fn to_gui_fen(fen: &str, variant: &Variant) -> String {
    shift_en_passant(fen, variant, -1)
}

/// The answer to a piece being picked up: where it may go, and what it may become.
pub fn lift(course: &Course, square: &str) -> Vec<String> {
    let variant = course.engine.variant();
    let (board, from) = (&variant.geometry, variant.geometry.parse(&shift_ranks(square, variant, 1)));
    let mut moves = course.engine.moves(course.setup());
    moves.retain(|played| Some(played.from) == from);
    let colour = |file, rank| {
        let to = board.square(Coordinates { file, rank, level: 0 });
        let played = moves.iter().find(|played| Some(played.named_target(variant)) == to)?;
        Some(if played.promotion.is_some() {
            'M'
        } else if played.capture.is_some() {
            'R'
        } else {
            'Y'
        })
    };
    let row = |rank| -> String {
        let colours: Vec<_> = (0..board.files()).map(|file| colour(file, rank)).collect();
        let runs = colours.chunk_by(|one, next| one.is_none() && next.is_none());
        runs.map(|run| run[0].map_or(run.len().to_string(), String::from)).collect()
    };
    let mut lines =
        vec![format!("highlight {}", (0..board.ranks()).rev().map(row).collect::<Vec<_>>().join("/"))];
    if moves.iter().any(|played| played.promotion.is_some()) {
        lines.push(format!(
            "choice {}",
            variant.pawns.promotions.iter().map(|&kind| variant.piece(kind).letter).collect::<String>()
        ));
    }
    lines
}

/// The `setup` and `piece` commands that teach XBoard the variant that it calls `name`.
pub fn describe(name: &str, variant: &Variant) -> Vec<String> {
    let board = &variant.geometry;
    let mut lines = Vec::new();
    match name {
        "normal" | "fischerandom" | "capablanca" => return lines,
        "cylinder" | "berolina" => {}
        _ => {
            let (white, start) =
                (pictures(variant), to_gui_fen(&fen::write(&variant.start, variant), variant));
            let parent = if variant.pieces.iter().any(is_berolina) { "berolina" } else { "fairy" };
            lines.push(format!(
                "setup ({white}{}) {}x{}+0_{parent} {start}",
                white.to_lowercase(),
                board.files(),
                board.ranks()
            ));
        }
    }
    let piece = |kind| Some(format!("piece {}& {}", variant.piece(kind).letter, betza(variant, kind)?));
    lines.extend(variant.kinds().filter_map(piece));
    lines
}

/// XBoard sees en passant differently for a pawn that captures straight ahead.
fn is_berolina(piece: &mab_model::Piece) -> bool {
    piece.pawn
        && piece.walk.routes.iter().any(|route| route.captures && route.legs().all(|leg| leg.step.file == 0))
}

/// Each picture's letter, or a dot.
fn pictures(variant: &Variant) -> String {
    let (mut letters, mut homeless) = (['.'; PICTURES.len() + 1], Vec::new());
    // XBoard drops the castling rights of a FEN unless it sees rooks.
    let partner = variant.castling.as_ref().map(|rule| rule.partner);
    partner.iter().for_each(|&kind| letters[ROOK_PICTURE] = variant.piece(kind).letter);
    for piece in variant.kinds().filter(|&kind| Some(kind) != partner).map(|kind| variant.piece(kind)) {
        let mut suited = (0..letters.len()).filter(|&index| match PICTURES.get(index) {
            None => piece.royal,
            Some(_) if piece.pawn => PAWN_PICTURES.contains(&index),
            Some(names) => !piece.royal && names.contains(&piece.name.as_str()),
        });
        match suited.find(|&index| letters[index] == '.') {
            Some(index) => letters[index] = piece.letter,
            None => homeless.push(piece.letter),
        }
    }
    let free: Vec<_> = (0..PICTURES.len())
        .rev()
        .filter(|index| letters[*index] == '.' && !PAWN_PICTURES.contains(index))
        .collect();
    free.into_iter().zip(homeless).for_each(|(index, letter)| letters[index] = letter);
    letters.iter().collect()
}

/// A piece in XBoard's dialect of Betza's notation, if that can say how it goes.
fn betza(variant: &Variant, kind: Kind) -> Option<String> {
    let (board, piece) = (&variant.geometry, variant.piece(kind));
    let wrap = if board.wraps(Axis::Files) { "o" } else { "" };
    if board.wraps(Axis::Ranks) {
        return None;
    }
    if let Some((_, theirs)) = BENT.iter().find(|(ours, _)| *ours == piece.betza && wrap.is_empty()) {
        return Some((*theirs).into());
    }
    // The directions of each atom, by all else that is said of it.
    let mut groups: BTreeMap<(String, String), Vec<Step>> = BTreeMap::new();
    for route in &piece.walk.routes {
        let ([], [leg], true) = (&route.lead[..], &route.cycle[..], route.is_regular()) else { return None };
        let mode = match (route.moves, route.captures) {
            (true, false) => "m",
            (false, true) if piece.pawn => "ce",
            (false, true) => "c",
            _ => "",
        };
        let hop = match route.hop {
            Hop::Never => "",
            Hop::AnyDistance => "p",
            Hop::JustBeyond => "g",
            _ => return None,
        };
        let range = match route.repeats {
            1 => String::new(),
            Route::UNLIMITED => "0".into(),
            repeats => repeats.to_string(),
        };
        groups
            .entry((format!("{mode}{hop}{wrap}"), format!("{}{range}", atom(leg.step)?)))
            .or_default()
            .push(leg.step);
    }
    let mut text = String::new();
    for ((modifiers, atom), steps) in groups {
        if steps.len() == steps[0].symmetries().len() {
            text += &format!("{modifiers}{atom}");
            continue;
        }
        for &step in &steps {
            text +=
                &direction(step, &steps)?.map(|way| format!("{way}{modifiers}{atom}")).unwrap_or_default();
        }
    }
    for route in variant.double_steps(kind).routes.iter().filter(|route| !route.ranks.is_empty()) {
        let step = route.cycle.first()?.step;
        let double = Step::flat(2 * step.file, 2 * step.rank);
        // XBoard knows "unmoved", but no ranks. Where a pawn that has moved may still double-step,
        // it is told that any may, and `highlight` holds the user to the rule.
        let may_have_moved = variant.start.units.iter().any(|(&square, unit)| {
            unit.kind == kind && board.rank_for(unit.side, square) < *route.ranks.end()
        });
        let unmoved = if may_have_moved { "" } else { "i" };
        text += &format!("{unmoved}{}mn{wrap}{}", direction(double, &[])??, atom(double)?);
    }
    if let Some(rule) = variant.castling.as_ref().filter(|rule| rule.king == kind && !rule.shuffled) {
        text += &format!(
            "irO{}ilO{}",
            rule.short.king_to.abs_diff(rule.king_from),
            rule.long.king_to.abs_diff(rule.king_from)
        );
    }
    Some(text).filter(|text| !text.is_empty())
}

fn atom(step: Step) -> Option<char> {
    let (file, rank) = (step.file.unsigned_abs(), step.rank.unsigned_abs());
    ATOMS.iter().find(|(leap, _)| *leap == (file.min(rank), file.max(rank))).map(|&(_, letter)| letter)
}

/// The letters for one of `steps`. Oblique ones go in mirror pairs, of which the left has none.
fn direction(step: Step, steps: &[Step]) -> Option<Option<String>> {
    let along = ["b", "", "f"][(step.rank.signum() + 1) as usize];
    let across = ["l", "", "r"][(step.file.signum() + 1) as usize];
    if step.file == 0 || step.rank == 0 || step.file.abs() == step.rank.abs() {
        return Some(Some(format!("{along}{across}")));
    }
    let width = if step.file.abs() < step.rank.abs() { along } else { "s" };
    steps
        .contains(&Step { file: -step.file, ..step })
        .then(|| (step.file > 0).then(|| format!("{along}{width}")))
}
