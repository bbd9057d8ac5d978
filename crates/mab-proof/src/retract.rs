//! The moves that can have led to a position. Each is guessed loosely, then confirmed by playing it.

use mab_board::SquareSet;
use mab_model::{EnPassant, Played, Setup, Side, Square, Unit};
use mab_rules::{Army, Instance, Position, Rules, Upshot};

/// Any of a mover's neighbours may just have been infected, and every choice of them is tried.
const MOST_NEIGHBOURS: u32 = 12;

/// Every last move of `setup`, with the position before it. That need not have a past of its own.
/// Nothing if the rules can do more than the guesses allow for.
pub fn last_moves<I: Instance>(rules: &Rules<I>, setup: &Setup) -> Option<Vec<(Setup, Played)>> {
    let (side, end) = (!setup.turn, rules.position(setup, setup.turn));
    let infects = match rules.upshot().filter(|_| end.neutrals().is_empty())? {
        Upshot::Forbids => false,
        Upshot::Contagion { susceptible, .. } => susceptible[!side],
        _ => return None,
    };
    if infects
        && end
            .side(side)
            .into_iter()
            .any(|to| (rules.neighbours(to) & end.side(side)).len() > MOST_NEIGHBOURS)
    {
        return None;
    }
    let mut found = Vec::new();
    let mut confirm = |guess: Setup, from: Square, to: Square| {
        let near = if infects { rules.neighbours(to) & end.side(side) } else { I::Set::EMPTY };
        let near: Vec<_> =
            near.into_iter().filter(|square| guess.unit(*square) == setup.unit(*square)).collect();
        for infected in 0..1u64 << near.len() {
            let mut before = guess.clone();
            for (_, square) in near.iter().enumerate().filter(|(index, _)| infected >> index & 1 != 0) {
                before.units.entry(*square).and_modify(|unit| unit.side = !side);
            }
            found.extend(leading(rules, &before, from, to, &end).map(|played| (before.clone(), played)));
        }
    };
    let earlier = Setup {
        turn: side,
        en_passant: None,
        quiet_plies: 0,
        move_number: (setup.move_number - u32::from(side == Side::Black)).max(1),
        ..setup.clone()
    };
    let (variant, army) = (rules.variant(), rules.army());
    let board = &variant.geometry;
    let can_stand = |unit: Unit, square| {
        !army.is_pawn(unit.kind)
            || !rules.promotion_zone(unit.side).contains(square)
                && (board.rank_for(unit.side, square) > 1 || !army.range(unit, square).is_empty())
    };
    let victims: Vec<_> =
        variant.kinds().map(|kind| Unit::new(!side, kind)).filter(|&unit| !rules.is_royal(unit)).collect();
    for (&to, &unit) in setup.units.iter().filter(|(_, unit)| unit.side == side) {
        let was =
            |&kind: &_| kind == unit.kind || army.is_pawn(kind) && rules.promotion_zone(side).contains(to);
        for mover in variant.kinds().filter(was).map(|kind| Unit { kind, ..unit }) {
            for from in rules.vacant(&end) | I::Set::of(to) {
                let mut guess = earlier.clone();
                guess.units.remove(&to);
                guess.units.insert(from, mover);
                if army.range(mover, from).contains(to) {
                    confirm(guess.clone(), from, to);
                }
                for &victim in victims.iter().filter(|_| from != to && army.aim(mover, from).contains(to)) {
                    let passed = army.is_pawn(mover.kind) && army.is_pawn(victim.kind);
                    let beyond =
                        if passed { army.range(victim, to) & rules.vacant(&end) } else { I::Set::EMPTY };
                    for square in (beyond - I::Set::of(from)) | I::Set::of(to) {
                        let mut guess = guess.clone();
                        guess.units.insert(square, victim);
                        guess.en_passant =
                            (square != to).then_some(EnPassant { skipped: to, victim: square });
                        let has_come = |origin| {
                            let before =
                                rules.position(&guess, !side).without(square).with(origin, victim, false);
                            !guess.units.contains_key(&origin)
                                && army.skipped(&before, origin, square) == Some(to)
                                && army.range(victim, origin).contains(square)
                        };
                        if can_stand(victim, square) && (square == to || board.squares().any(has_come)) {
                            confirm(guess, from, to);
                        }
                    }
                }
            }
        }
    }
    for way in variant.castlings(&variant.start).into_iter().filter(|way| way.side == side) {
        let mut guess = earlier.clone();
        if let [Some(king), Some(partner)] =
            [way.king_to, way.partner_to].map(|square| guess.units.remove(&square))
            && guess.units.insert(way.king_from, king).is_none()
            && guess.units.insert(way.partner_from, partner).is_none()
        {
            guess.unmoved.extend([way.king_from, way.partner_from]);
            confirm(guess, way.king_from, way.king_to);
        }
    }
    Some(found)
}

/// The legal move from `from` to `to` that turns `before` into `end`, with at least its rights.
fn leading<I: Instance>(
    rules: &Rules<I>,
    before: &Setup,
    from: Square,
    to: Square,
    end: &Position<I>,
) -> Option<Played> {
    let (position, mut moves) = (rules.position(before, before.turn), Vec::new());
    if !rules.is_en_prise(&position) {
        rules.moves(&position, &mut moves);
    }
    let is_end = |after: Position<I>| {
        let keeps = |side| {
            rules
                .castling_rights(end, side)
                .all(|way| rules.castling_rights(&after, side).any(|it| it == way))
        };
        (after.occupied() | end.occupied()).into_iter().all(|square| after.unit(square) == end.unit(square))
            && end.en_passant().is_none_or(|step| after.en_passant() == Some(step))
            && Side::BOTH.into_iter().all(keeps)
    };
    let leads = |&made: &_| is_end(rules.play(&position, made));
    let made = moves.into_iter().filter(|made| (made.from(), made.to()) == (from, to)).find(leads)?;
    Some(rules.record(&position, made))
}
