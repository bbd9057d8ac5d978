//! The two bent riders and the two bent steppers, in the spellings that people use.

use mab_board::{Leg, Route, Step};
use mab_model::Fault;

use super::Reader;

const FERS: Step = Step::flat(1, 1);
const WAZIR: Step = Step::flat(0, 1);

/// Each spelling, with its first step and whether the move may end there.
const SPELLINGS: [(&str, Step, bool); 10] = [
    ("FtR", FERS, true),
    ("t[FR]", FERS, true),
    ("[F?R]", FERS, true),
    ("[F?fsR]", FERS, true),
    ("yafsF", FERS, false),
    ("WtB", WAZIR, true),
    ("t[WB]", WAZIR, true),
    ("[W?B]", WAZIR, true),
    ("[W?fsB]", WAZIR, true),
    ("yafsW", WAZIR, false),
];

/// Reads a bent rider, if one comes next.
pub(super) fn read(reader: &mut Reader) -> Result<Option<Vec<Route>>, Fault> {
    if let Some(routes) = read_stepper(reader) {
        return Ok(Some(routes));
    }
    let start = reader.at;
    let (mode, rest) = reader.rest().split_at(usize::from(reader.rest().starts_with(['m', 'c'])));
    let Some(&(spelling, first, stops)) = SPELLINGS.iter().find(|known| rest.starts_with(known.0)) else {
        return Ok(None);
    };
    reader.at += mode.len() + spelling.len();
    // Without brackets, a modifier or a range might belong to one leg only.
    let bracketed = spelling.ends_with(']');
    let runs_on = reader.peek().is_some_and(|next| next.is_ascii_digit() || spelling.ends_with(next));
    if runs_on || !(bracketed || mode.is_empty()) {
        return Err(unknown().at(start..if runs_on { reader.here().end } else { reader.at }));
    }
    let routes = first.symmetries().into_iter().flat_map(|step| {
        outwards(step).map(|ride| Route {
            lead: vec![Leg { step, stops }],
            moves: mode != "c",
            captures: mode != "m",
            ..Route::ride(ride)
        })
    });
    Ok(Some(routes.collect()))
}

/// The mao and the moa, which pass their first square.
fn read_stepper(reader: &mut Reader) -> Option<Vec<Route>> {
    let (spelling, first) = [("afsW", WAZIR), ("afsF", FERS)].into_iter().find(|(spelling, _)| {
        let rest = reader.rest().strip_prefix(spelling);
        rest.is_some_and(|rest| {
            !rest.starts_with(|next: char| next.is_ascii_digit() || spelling.ends_with(next))
        })
    })?;
    reader.at += spelling.len();
    let routes = first.symmetries().into_iter().flat_map(|step| {
        outwards(step).map(|last| Route {
            cycle: vec![Leg { step, stops: false }, Leg { step: last, stops: true }],
            ..Route::leap(last)
        })
    });
    Some(routes.collect())
}

/// The king's steps half a right angle to either side of `step`.
fn outwards(Step { file, rank, .. }: Step) -> [Step; 2] {
    [(file + rank, rank - file), (file - rank, rank + file)]
        .map(|(file, rank)| Step::flat(file.signum(), rank.signum()))
}

pub(super) fn unknown() -> Fault {
    Fault::unsupported("Mab lacks this move of several legs")
        .help("it reads FtR, WtB, afsF, afsW, cyafm before a rider, and m or c before t[FR] and t[WB]")
}
