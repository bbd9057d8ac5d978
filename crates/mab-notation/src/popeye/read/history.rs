//! What a diagram does not show: who has not moved, and the double step just played.

use std::collections::{BTreeMap, BTreeSet};

use mab_model::{EnPassant, Fault, Setup, Side, Square, Unit, Variant};

use super::options::Choices;
use super::squares;
use super::words::Word;

/// What a problem says about the play that led to its positions.
pub struct History<'a> {
    /// A FEN or the variant's start. Its rights hold for the units that stay put.
    known: Option<Setup>,
    moved: BTreeSet<Square>,
    double_step: Option<(Vec<Square>, Word<'a>)>,
}

/// Each side's king and castling partners on their home squares.
fn homes(variant: &Variant) -> Vec<(Square, Unit)> {
    let Some(rule) = &variant.castling else { return Vec::new() };
    let files = [
        (rule.king_from, rule.king),
        (rule.short.partner_from, rule.partner),
        (rule.long.partner_from, rule.partner),
    ];
    let of_side =
        |side| files.map(|(file, kind)| Some((variant.castling_square(side, file)?, Unit::new(side, kind))));
    Side::BOTH.into_iter().flat_map(of_side).flatten().collect()
}

/// A warning if `fen` is a bare placement in which a king and his partner are at home. With
/// `pieces` they could castle, so a composer may not expect the FEN's default.
pub fn unsaid_castling(fen: Word, setup: &Setup, variant: &Variant) -> Option<Fault> {
    let rule = variant.castling.as_ref().filter(|_| fen.fields().count() < 3)?;
    let homes = homes(variant);
    let at_home = |unit| homes.iter().any(|&(square, it)| it == unit && setup.unit(square) == Some(unit));
    let could_castle =
        |side| [rule.king, rule.partner].into_iter().all(|kind| at_home(Unit::new(side, kind)));
    Side::BOTH.into_iter().any(could_castle).then(|| {
        fen.invalid("the FEN has no castling field, so nobody may castle")
            .help("end it with the side to move and the rights, as in w KQ, or with w - for none")
    })
}

impl<'a> History<'a> {
    pub fn new(
        known: Option<Setup>,
        choices: &Choices<'a>,
        variant: &Variant,
        warnings: &mut Vec<Fault>,
    ) -> Result<Self, Fault> {
        let board = &variant.geometry;
        let mut castlers: BTreeSet<_> = homes(variant).into_iter().map(|(square, _)| square).collect();
        castlers.extend(known.iter().flat_map(|known| &known.unmoved));
        let mut moved = BTreeSet::new();
        for (square, name) in choices.no_castling.map_or(Ok(Vec::new()), |list| squares::list(list, board))? {
            if moved.insert(square) && !castlers.contains(&square) {
                let warning = name.invalid(format!("nothing castles from {}", board.name(square)));
                warnings.push(warning.help("NoCastling takes the home squares of kings and rooks"));
            }
        }
        let double_step = choices.en_passant.map(|list| match squares::list(list, board)? {
            path if path.len() >= 3 => Ok((path.into_iter().map(|(square, _)| square).collect(), list)),
            _ => {
                Err(list.invalid("EnPassant needs three squares").help("give the pawn's path, as in g7g6g5"))
            }
        });
        Ok(Self { known, moved, double_step: double_step.transpose()? })
    }

    /// The position that has these units.
    pub fn setup(&self, units: BTreeMap<Square, Unit>, variant: &Variant) -> Setup {
        let mut setup = Setup { units, ..Setup::default() };
        let candidates = match &self.known {
            Some(known) => {
                known.unmoved.iter().filter_map(|&square| Some((square, known.unit(square)?))).collect()
            }
            None => homes(variant),
        };
        let unmoved = |&(square, home): &(Square, Unit)| {
            setup.holds(square, home.side, home.kind) && !self.moved.contains(&square)
        };
        setup.unmoved = candidates.into_iter().filter(unmoved).map(|(square, _)| square).collect();
        if let Some(known) = &self.known {
            setup.turn = known.turn;
            setup.en_passant = known.en_passant.filter(|step| {
                let open = |path: Vec<Square>| path[1] == step.skipped && setup.unit(path[0]).is_none();
                setup.unit(step.victim) == known.unit(step.victim)
                    && setup.unit(step.skipped).is_none()
                    && long_steps(step.victim, &setup, variant)
                        .into_iter()
                        .any(|(path, _)| path.last() == Some(&step.victim) && open(path))
            });
        }
        setup
    }

    /// Gives `setup` the double step of the `EnPassant` option, which must be a possible one.
    pub fn add_double_step(&self, setup: &mut Setup, variant: &Variant) -> Result<(), Fault> {
        let Some((path, list)) = &self.double_step else { return Ok(()) };
        let (way, skipped, victim) = (&path[..path.len() - 1], path[1], path[path.len() - 1]);
        let name = |square| variant.geometry.name(square);
        let impossible = |why| list.invalid(format!("this double step cannot just have been played: {why}"));
        if !setup.unit(victim).is_some_and(|unit| variant.piece(unit.kind).pawn) {
            return Err(impossible(format!("there is no pawn on {}", name(victim))));
        }
        if let Some(square) = way.iter().copied().find(|&square| setup.unit(square).is_some()) {
            return Err(impossible(format!("{} is not empty", name(square))));
        }
        // A condition may have carried the pawn on from where its step ended.
        let is_it = |step: &[Square]| {
            step == path
                || (!variant.conditions.is_empty() && step[..step.len() - 1] == *way && step.len() == 3)
        };
        let Some((_, mover)) = long_steps(victim, setup, variant).into_iter().find(|step| is_it(&step.0))
        else {
            return Err(impossible(format!("the pawn on {} has no such move", name(victim))));
        };
        setup.en_passant = Some(EnPassant { skipped, victim });
        setup.turn = !mover;
        Ok(())
    }
}

/// The long steps, anywhere on the board, of such a unit as stands on `square`, each with the side
/// that plays it.
fn long_steps(square: Square, setup: &Setup, variant: &Variant) -> Vec<(Vec<Square>, Side)> {
    let Some(unit) = setup.unit(square) else { return Vec::new() };
    let (board, mut steps) = (&variant.geometry, Vec::new());
    for side in Side::BOTH.into_iter().filter(|&side| side == unit.side || unit.is_neutral()) {
        for route in variant.double_steps(unit.kind).routes {
            for from in board.squares().filter(|&from| route.ranks.contains(&board.rank_for(side, from))) {
                let path = route.legs().try_fold(vec![from], |mut path, leg| {
                    path.push(board.step(path[path.len() - 1], leg.step.for_side(side))?);
                    Some(path)
                });
                steps.extend(path.map(|path| (path, side)));
            }
        }
    }
    steps
}
