//! `[board]`

use mab_model::{Axis, Fault, Geometry};

use super::table::{Table, Value};

const KEYS: [&str; 6] = ["size", "wraps", "holes", "peace-bump", "null-moves", "resizable"];
const AXES: [(&str, Axis); 3] = [("files", Axis::Files), ("ranks", Axis::Ranks), ("levels", Axis::Levels)];

/// The board, and whether it is resizable.
pub(super) fn read(file: &Table, base: &Geometry) -> Result<(Geometry, bool), Fault> {
    let table = file.section("board", &KEYS)?;
    let [files, ranks, levels] = table.read("size", read_size)?.unwrap_or(size(base));
    let mut board = Geometry::new(files, ranks, levels)
        .map_err(|error| table.fault("size", error.to_string()).help("choose a size in that range"))?;
    add_wraps(&mut board, &table, base)?;
    add_holes(&mut board, &table, base)?;
    board.peace_bump = table.flag("peace-bump", base.peace_bump)?;
    board.null_moves = table.flag("null-moves", base.null_moves)?;
    // Not inherited: a slip in a FEN would change the board of every game derived from chess.
    Ok((board, table.flag("resizable", false)?))
}

pub(super) fn size(board: &Geometry) -> [usize; 3] {
    [board.files(), board.ranks(), board.levels()].map(usize::from)
}

fn read_size(value: Value) -> Result<[usize; 3], Fault> {
    let lengths: Option<Vec<_>> =
        value.text().unwrap_or_default().split('x').map(|n| n.parse().ok()).collect();
    match lengths.as_deref() {
        Some(&[files, ranks]) => Ok([files, ranks, 1]),
        Some(&[files, ranks, levels]) => Ok([files, ranks, levels]),
        _ => Err(value.expected("files and ranks, as in \"10x8\", or with levels, as in \"8x8x3\"")),
    }
}

fn add_wraps(board: &mut Geometry, table: &Table, base: &Geometry) -> Result<(), Fault> {
    let wraps = match table.read("wraps", Value::list)? {
        Some(list) => list.into_iter().map(|value| value.choice(&AXES)).collect::<Result<Vec<_>, _>>()?,
        None => AXES.into_iter().map(|(_, axis)| axis).filter(|&axis| base.wraps(axis)).collect(),
    };
    if board.levels() == 1 && wraps.contains(&Axis::Levels) {
        return Err(table
            .fault("wraps", "a flat board has no levels to wrap")
            .help("list the wraps without them"));
    }
    wraps.into_iter().for_each(|axis| board.wrap(axis));
    Ok(())
}

fn add_holes(board: &mut Geometry, table: &Table, base: &Geometry) -> Result<(), Fault> {
    match table.read("holes", Value::list)? {
        Some(list) => {
            for value in list {
                let corner = |square: Option<_>| square.map(|square| board.name(square)).unwrap_or_default();
                let hole = board.parse(value.text()?).ok_or_else(|| {
                    let (first, last) = (corner(board.squares().next()), corner(board.squares().last()));
                    value.expected(format!("a square from {first} to {last}"))
                })?;
                board.add_hole(hole);
            }
        }
        None if size(board) == size(base) => base.holes().iter().for_each(|&hole| board.add_hole(hole)),
        None => {}
    }
    Ok(())
}
