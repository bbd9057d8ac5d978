//! The first field: the shape of the board, and what stands where.

use std::collections::BTreeMap;

use mab_model::{ATTRIBUTES, Attributes, Fault, Geometry, Setup, Side, Square, Unit, Variant};

use super::{Part, letter_for, side_of};

/// More squares than this in one rank, or ranks in one level, fit no board.
const LONGEST_SIDE: usize = 16;

pub(super) struct Placement {
    /// The variant's board, with the size and holes that the field shows.
    pub board: Geometry,
    pub units: BTreeMap<Square, Unit>,
}

#[derive(Clone, Copy)]
enum Cell {
    Empty,
    Hole,
    Unit(Unit),
}

struct Rank<'a> {
    part: Part<'a>,
    cells: Vec<Cell>,
}

pub(super) fn read(field: Part, variant: &Variant) -> Result<Placement, Fault> {
    let (mut ranks, mut height) = (Vec::new(), None);
    for level in field.split(|c| c == '|') {
        let from_the_top = level.split(|c| c == '/').map(|part| read_rank(part, variant));
        let from_the_top = from_the_top.collect::<Result<Vec<_>, _>>()?;
        let (found, first) = (from_the_top.len(), *height.get_or_insert(from_the_top.len()));
        if found != first {
            return Err(Fault::invalid(format!("this level has {found} ranks, but level 1 has {first}"))
                .at(level.span())
                .help("give every level the same number of ranks"));
        }
        ranks.extend(from_the_top.into_iter().rev());
    }
    let height = height.unwrap_or(1);
    let mut board = (variant.geometry.resized(width(&ranks, height)?, height, ranks.len() / height))
        .map_err(|error| {
            Fault::invalid(error.to_string())
                .at(field.span())
                .help("put / between ranks, and | between levels")
        })?;
    let mut units = BTreeMap::new();
    for (square, cell) in board.squares().zip(ranks.iter().flat_map(|rank| &rank.cells)) {
        match *cell {
            Cell::Empty => {}
            Cell::Hole => board.add_hole(square),
            Cell::Unit(unit) => units.extend([(square, unit)]),
        }
    }
    Ok(Placement { board, units })
}

/// The width of all ranks. If they differ, the one that is out of line with most is at fault.
fn width(ranks: &[Rank], height: usize) -> Result<usize, Fault> {
    let how_many = |width| ranks.iter().filter(|rank| rank.cells.len() == width).count();
    let usual = (1..=LONGEST_SIDE).max_by_key(|&width| how_many(width)).unwrap_or(0);
    match ranks.iter().enumerate().find(|(_, rank)| rank.cells.len() != usual) {
        Some((index, Rank { part, cells })) => Err(Fault::invalid(format!(
            "rank {} of the FEN is {} squares wide, but another is {usual}",
            index % height + 1,
            cells.len()
        ))
        .at(part.span())
        .help("count its pieces and empty squares")),
        None => Ok(usual),
    }
}

fn read_rank<'a>(part: Part<'a>, variant: &Variant) -> Result<Rank<'a>, Fault> {
    let mut cells = Vec::new();
    let mut rest = part.text;
    while let Some(first) = rest.chars().next() {
        let word = Part { text: first_cell(rest), start: part.span().end - rest.len() };
        match first {
            '0'..='9' => cells.extend(std::iter::repeat_n(Cell::Empty, read_run(word)?)),
            '*' => cells.push(Cell::Hole),
            _ => cells.push(Cell::Unit(read_unit(word.text, variant).map_err(|f| f.at(word.span()))?)),
        }
        if cells.len() > LONGEST_SIDE {
            return Err(Fault::invalid(format!("this rank is more than {LONGEST_SIDE} squares wide"))
                .at(part.span())
                .help("put / between ranks"));
        }
        rest = &rest[word.text.len()..];
    }
    if cells.is_empty() {
        return Err(Fault::invalid("the FEN has a rank without squares")
            .at(part.span())
            .help("write an empty rank as a number, and put / only between ranks"));
    }
    Ok(Rank { part, cells })
}

fn read_run(word: Part) -> Result<usize, Fault> {
    let run = word.text.parse().ok().filter(|&run| run <= LONGEST_SIDE && !word.text.starts_with('0'));
    run.ok_or_else(|| {
        Fault::invalid(format!("{} is no number of empty squares", word.text))
            .at(word.span())
            .help(format!("write one number from 1 to {LONGEST_SIDE} for each gap"))
    })
}

/// The start of `text` that is a run of empty squares, a hole, or a unit with its marks.
fn first_cell(text: &str) -> &str {
    let digits = text.bytes().take_while(u8::is_ascii_digit).count();
    let letter = text.strip_prefix('=').unwrap_or(text);
    let rest = &letter[letter.chars().next().map_or(0, char::len_utf8)..];
    let rest = match rest.strip_prefix('(').filter(|_| !text.starts_with('*')) {
        Some(inside) => inside.split_once(')').map_or("", |(_, after)| after),
        None => rest,
    };
    &text[..if digits > 0 { digits } else { text.len() - rest.len() }]
}

fn read_unit(text: &str, variant: &Variant) -> Result<Unit, Fault> {
    let mut signs = text.strip_prefix('=').unwrap_or(text).chars();
    let letter = signs.next().unwrap_or('=');
    let kind = variant.kind_of(letter).ok_or_else(|| {
        let letters: Vec<_> = variant.pieces.iter().map(|piece| piece.letter.to_string()).collect();
        Fault::invalid(format!("no piece has the letter {letter:?}"))
            .help(format!("the letters of this variant are {}", letters.join(" ")))
    })?;
    let mut unit = Unit::new(side_of(letter), kind);
    if text.starts_with('=') {
        unit = Unit { side: Side::White, kind, attributes: Attributes::NEUTRAL };
    }
    if let Some(bracket) = signs.as_str().strip_prefix('(') {
        let attribute = |sign| ATTRIBUTES.iter().find(|known| known.letter == sign).map(|known| known.flag);
        let attributes = bracket.strip_suffix(')').and_then(|inside| inside.chars().map(attribute).collect());
        unit.attributes |= attributes.ok_or_else(|| {
            let known: Vec<_> =
                ATTRIBUTES.iter().map(|it| format!("{} ({})", it.letter, it.keyword.name())).collect();
            Fault::invalid(format!("the attributes of {text:?} are not understood"))
                .help(format!("write any of these in ( ): {}", known.join(", ")))
        })?;
    }
    if variant.piece(kind).royal {
        unit.attributes.remove(Attributes::ROYAL);
    }
    Ok(unit)
}

fn write_unit(unit: Unit, variant: &Variant) -> String {
    let letter = variant.piece(unit.kind).letter;
    let text = if unit.is_neutral() { format!("={letter}") } else { letter_for(unit.side, letter).into() };
    let marks: String = unit.attributes.named().map(|it| it.letter).collect();
    if marks.is_empty() { text } else { format!("{text}({marks})") }
}

pub(super) fn write(setup: &Setup, variant: &Variant) -> String {
    let board = &variant.geometry;
    let squares: Vec<_> = board.squares().collect();
    let ranks: Vec<_> =
        squares.chunks(board.files().into()).map(|rank| write_rank(rank, setup, variant)).collect();
    let levels: Vec<_> = (ranks.chunks(board.ranks().into()))
        .map(|level| level.iter().rev().map(String::as_str).collect::<Vec<_>>().join("/"))
        .collect();
    levels.join("|")
}

fn write_rank(rank: &[Square], setup: &Setup, variant: &Variant) -> String {
    let sign = |&square: &Square| match setup.unit(square) {
        Some(unit) => Some(write_unit(unit, variant)),
        None => variant.geometry.is_hole(square).then(|| "*".into()),
    };
    let signs: Vec<_> = rank.iter().map(sign).collect();
    let runs = signs.chunk_by(|a, b| a.is_none() && b.is_none());
    runs.map(|run| run[0].clone().unwrap_or_else(|| run.len().to_string())).collect()
}
