//! From a typed move to the one legal move that it means.

use mab_model::{Explanation, Fault, Played, Referee, Setup, Unit, Variant};

use super::refusal;
use super::spell::Turn;
use super::typed::{self, Action, Link, Origin, Reading, Typed};

/// Reads a move in SAN, in long notation, as coordinates, or with its piece in Betza notation.
///
/// The warnings tell of signs that are untrue, such as `+` on a move that gives no check.
///
/// # Errors
///
/// If the text is no move, fits several moves, or is illegal; the message then says why.
pub fn read_move(text: &str, referee: &dyn Referee, setup: &Setup) -> Result<(Played, Vec<Fault>), Fault> {
    let turn = Turn { referee, setup, legal: &referee.moves(setup) };
    let found = find(text, "", turn).map_err(|fault| fault.at(0..text.len()))?;
    Ok((found.played, found.warnings.into_iter().map(|warning| warning.at(0..text.len())).collect()))
}

/// Why a move, written as for [`read_move`], is legal or not.
///
/// # Errors
///
/// If the text is no move, or fits several.
pub fn explain_move(text: &str, referee: &dyn Referee, setup: &Setup) -> Result<Explanation, Fault> {
    let (turn, variant) = (Turn { referee, setup, legal: &referee.moves(setup) }, referee.variant());
    let typed = typed::parse(text, variant).map_err(|fault| fault.at(0..text.len()))?;
    if !candidates(&typed, turn).is_empty() {
        let (played, _) = read_move(text, referee, setup)?;
        return Ok(referee.explain_played(setup, &played));
    }
    let path = match &typed.action {
        Action::Go(readings) => (readings[0].origin.square(&variant.geometry))
            .map(|from| referee.explain(setup, from, readings[0].target, None).path),
        Action::Castle { .. } => None,
    };
    let remarks = vec![refusal::reason(&typed.action, turn).to_string()];
    Ok(Explanation { played: None, path: path.unwrap_or_default(), remarks })
}

pub(super) struct Found {
    pub played: Played,
    pub nags: Vec<u8>,
    pub warnings: Vec<Fault>,
}

/// Messages put `number` before the move. They have no spans.
pub(super) fn find(text: &str, number: &str, turn: Turn) -> Result<Found, Fault> {
    let variant = turn.referee.variant();
    let typed = typed::parse(text, variant)?;
    let shown = || format!("{number}{}", text.trim().replace(char::is_control, " "));
    let fitting = candidates(&typed, turn);
    let (played, link) = match chosen(&typed, &fitting, variant)[..] {
        [found] => found,
        [] if fitting.is_empty() => return Err(refusal::illegal(&shown(), &typed.action, turn)),
        [] => {
            let fault = Fault::invalid(format!("{} is illegal: the rules offer no such choice", shown()));
            return Err(fault.help(alternatives(&fitting, turn)));
        }
        ref several => {
            return Err(Fault::invalid(format!("{} is ambiguous", shown())).help(alternatives(several, turn)));
        }
    };
    let mut untruths = typed.signs.untruths(turn.referee, turn.setup, played);
    match link {
        Link::Capture if played.capture.is_none() => untruths.push("captures nothing".into()),
        Link::Dash if played.capture.is_some() => untruths.push("is a capture".into()),
        _ => {}
    }
    let warning = |untruth| {
        Fault::invalid(format!("{} {untruth}", shown())).help(format!("write {}", turn.san(played)))
    };
    let warnings = untruths.into_iter().map(warning).collect();
    Ok(Found { played: played.clone(), nags: typed.signs.nags, warnings })
}

/// Those of `fitting` that have the typed choices, or else that begin with them.
fn chosen<'a>(typed: &Typed, fitting: &[(&'a Played, Link)], variant: &Variant) -> Vec<(&'a Played, Link)> {
    let names = |played: &Played| played.choices.iter().map(|it| it.name(variant)).collect::<Vec<_>>();
    let mut found = fitting.to_vec();
    found.retain(|(played, _)| names(played).starts_with(&typed.choices));
    refusal::prefer(&mut found, |(played, _)| played.choices.len() == typed.choices.len());
    found
}

fn alternatives(moves: &[(&Played, Link)], turn: Turn) -> String {
    const SHOWN: usize = 12;
    let mut names: Vec<_> = moves.iter().take(SHOWN).map(|(played, _)| turn.san(played)).collect();
    names.extend((moves.len() > SHOWN).then(|| format!("one of {} others", moves.len() - SHOWN)));
    format!("write {}", names.join(" or "))
}

/// The legal moves that fit, each with what the text says about capturing.
fn candidates<'a>(typed: &Typed, turn: Turn<'a>) -> Vec<(&'a Played, Link)> {
    let variant = turn.referee.variant();
    let readings = match &typed.action {
        Action::Go(readings) => readings,
        &Action::Castle { short } => {
            let castles = |played: &&Played| played.castling.is_some_and(|castling| castling.short == short);
            return turn.legal.iter().filter(castles).map(|played| (played, Link::Nothing)).collect();
        }
    };
    let fitting = |fits: fn(&Reading, &Played, &Variant) -> bool| -> Vec<_> {
        let link =
            |played| readings.iter().find(|it| fits(it, played, variant)).map(|it| it.claim(played, variant));
        turn.legal.iter().filter_map(|played| Some((played, link(played)?))).collect()
    };
    let mut found = fitting(Reading::fits);
    if found.is_empty() {
        found = fitting(Reading::fits_as_castling);
    }
    // A move of a new kind gives way to a walk between the same squares, unless its word is typed.
    let word = |played: &Played| played.manner.map(|manner| manner.word());
    let is_typed =
        |played: &Played| word(played).is_some_and(|it| typed.choices.iter().any(|typed| typed == it));
    refusal::prefer(&mut found, |(played, _)| is_typed(played));
    refusal::prefer(&mut found, |(played, _)| word(played).is_none());
    // One pawn may step to the square on which another takes en passant.
    let agrees = |&(played, link): &(&Played, Link)| played.capture.is_some() == (link == Link::Capture);
    if found.iter().any(agrees) {
        found.retain(agrees);
    }
    found
}

impl Reading {
    /// Whether the name allows `unit`. Without a name it is a pawn's move, or a coordinate move.
    pub(super) fn names(&self, unit: Unit, variant: &Variant) -> bool {
        match &self.kinds {
            Some(kinds) => kinds.contains(&unit.kind),
            None => variant.piece(unit.kind).pawn || self.origin.square(&variant.geometry).is_some(),
        }
    }

    /// Whether it is a lone square, which never means a capture.
    pub(super) fn is_pawn_step(&self) -> bool {
        self.kinds.is_none() && self.origin == Origin::default() && self.link != Link::Capture
    }

    fn fits(&self, played: &Played, variant: &Variant) -> bool {
        played.named_target(variant) == self.target
            && self.fits_mover(played, variant)
            && !(self.is_pawn_step() && played.capture.is_some())
    }

    /// Programs differ on whether castling names the king's destination or his partner.
    fn fits_as_castling(&self, played: &Played, variant: &Variant) -> bool {
        let board = &variant.geometry;
        let is_stride =
            || played.to != played.from && board.neighbours(played.from).all(|near| near != played.to);
        played
            .castling
            .is_some_and(|it| self.target == it.partner_from || self.target == it.king_to && is_stride())
            && self.fits_mover(played, variant)
    }

    fn fits_mover(&self, played: &Played, variant: &Variant) -> bool {
        self.names(played.unit, variant)
            && self.origin.fits(played.from, &variant.geometry)
            && played.promotion.map_or(self.promotions.is_empty(), |kind| self.promotions.contains(&kind))
            && (played.castling.is_none() || self.origin.square(&variant.geometry).is_some())
    }

    fn claim(&self, played: &Played, variant: &Variant) -> Link {
        let board = &variant.geometry;
        // With levels, every coordinate move has a dash.
        let is_coordinates =
            self.kinds.is_none() && board.levels() > 1 && self.origin.square(board).is_some();
        let says_nothing = played.castling.is_some() || is_coordinates && self.link == Link::Dash;
        if says_nothing { Link::Nothing } else { self.link }
    }
}
