//! The parameters of a rebirth, as the modifiers set them.

use super::words::*;
use crate::prelude::*;

/// The party to a capture that is reborn.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Party {
    Victim,
    Capturer,
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Reflection {
    Centre,
    Files,
    Ranks,
    Antipodes,
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Place {
    Home,
    File,
    Rank,
    Image(Reflection),
    Same,
    Diagram,
    MoversOrigin,
    CopyOfMove,
    OwnMove,
    Anywhere,
    Cage,
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum When {
    AtOnce,
    NextMove,
    NextCapture,
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum IfOccupied {
    Vanishes,
    Illegal,
    Assassinates,
    GoesBeneath,
    GoesOnTop,
}

/// What becomes of the unit's kind.
#[derive(Clone, PartialEq, Eq)]
pub enum Form {
    Same,
    Clone,
    /// The usual sequence, if this is empty.
    Chameleon(Vec<Kind>),
    Einstein {
        rises: bool,
    },
}

#[derive(Clone)]
pub struct Scheme {
    pub party: Party,
    pub royals: bool,
    /// All kinds, if this is empty.
    pub only: Vec<Kind>,
    pub place: Place,
    pub reflection: Option<Reflection>,
    pub minds_promotion: bool,
    pub is_mirrored: bool,
    pub is_couscous: bool,
    pub when: When,
    pub if_occupied: IfOccupied,
    pub must_leave: bool,
    pub form: Form,
    pub turns_coat: bool,
}

const PLACES: &[(Keyword, Place)] = &[
    (FILE, Place::File),
    (RANK, Place::Rank),
    (SYMMETRY, Place::Image(Reflection::Centre)),
    (VERTICAL_SYMMETRY, Place::Image(Reflection::Files)),
    (HORIZONTAL_SYMMETRY, Place::Image(Reflection::Ranks)),
    (ANTIPODES, Place::Image(Reflection::Antipodes)),
    (CAPTURE_SQUARE, Place::Same),
    (DIAGRAM, Place::Diagram),
    (PWC, Place::MoversOrigin),
    (EQUIPOLLENTS, Place::CopyOfMove),
    (PARRAIN, Place::CopyOfMove),
    (CONTRA_PARRAIN, Place::CopyOfMove),
    (TAKE_AND_MAKE, Place::OwnMove),
    (SUPER, Place::Anywhere),
    (CAGE, Place::Cage),
];
const TIMES: &[(Keyword, When)] = &[
    (PARRAIN, When::NextMove),
    (CONTRA_PARRAIN, When::NextMove),
    (LAST_MOVE, When::NextMove),
    (WAIT_CAPTURE, When::NextCapture),
];
const FATES: &[(Keyword, IfOccupied)] = &[
    (RELAXED, IfOccupied::Vanishes),
    (STRICT, IfOccupied::Illegal),
    (ASSASSIN, IfOccupied::Assassinates),
    (VOLCANIC, IfOccupied::GoesBeneath),
    (PARACHUTE, IfOccupied::GoesOnTop),
];

fn answer<T: Clone>(terms: &Terms, answers: &[(Keyword, T)]) -> Option<T> {
    answers.iter().find(|(word, _)| terms.has(*word)).map(|(_, answer)| answer.clone())
}

fn pieces_after(terms: &Terms, word: Keyword) -> Vec<Kind> {
    terms.after(word).map(|it| it.kinds.clone()).unwrap_or_default()
}

impl Scheme {
    /// `royals` and `if_occupied` hold unless a modifier says otherwise.
    pub fn new(terms: &Terms, party: Party, royals: bool, if_occupied: IfOccupied) -> Self {
        let forms = [
            (CLONE, Form::Clone),
            (CHAMELEON, Form::Chameleon(pieces_after(terms, CHAMELEON))),
            (EINSTEIN, Form::Einstein { rises: party == Party::Capturer }),
            (REVERSAL_EINSTEIN, Form::Einstein { rises: party == Party::Victim }),
        ];
        Self {
            party,
            royals: answer(terms, &[(REX_INCLUSIVE, true), (REX_EXCLUSIVE, false)]).unwrap_or(royals),
            only: pieces_after(terms, APRIL),
            place: answer(terms, PLACES).unwrap_or(Place::Home),
            reflection: answer(
                terms,
                &[(DIAMETRAL, Reflection::Centre), (VERTICAL_MIRROR, Reflection::Files)],
            ),
            minds_promotion: terms.has(FRISCHAUF),
            is_mirrored: terms.has(MIRROR) || terms.has(CONTRA_PARRAIN),
            is_couscous: terms.has(COUSCOUS),
            when: answer(terms, TIMES).unwrap_or(When::AtOnce),
            if_occupied: answer(terms, FATES).unwrap_or(if_occupied),
            must_leave: terms.has(CHEYLAN),
            form: answer(terms, &forms).unwrap_or(Form::Same),
            turns_coat: terms.has(TURNCOATS),
        }
    }

    /// Whether a unit comes back at once and unchanged, on a square of the game array that its side,
    /// its kind and the capture decide, and disturbs no other. The bounds on proof games need that.
    pub fn is_plain(&self) -> bool {
        matches!(self.place, Place::Home | Place::File)
            && matches!(self.if_occupied, IfOccupied::Vanishes | IfOccupied::Illegal)
            && (self.when, self.reflection, &self.form) == (When::AtOnce, None, &Form::Same)
            && self.only.is_empty()
            && !(self.minds_promotion || self.is_couscous || self.turns_coat)
    }

    /// Whether a check may have to be [tried](Trial) is for the caller to say.
    pub fn guarantees(&self, is_tried: bool) -> Guarantees {
        // A royal unit that changes its kind may become a pawn, and be taken in passing.
        if self.if_occupied == IfOccupied::Assassinates || (self.royals && self.form != Form::Same) {
            return Guarantees::empty();
        }
        let mut promises = Guarantees::USUAL_KINGS;
        promises.set(Guarantees::ATTACK_IS_CHECK, !is_tried);
        promises
    }
}

/// A condition of the family, which takes these modifiers.
pub const fn definition(
    keyword: Keyword,
    modifiers: &'static [Keyword],
    aliases: &'static [Alias],
    build: fn(&Terms) -> Box<dyn Condition>,
) -> Definition {
    let entry = ConditionEntry { modifiers, aliases, details: DETAILS, ..ConditionEntry::new(keyword) };
    Definition { alternatives: ALTERNATIVES, objection, ..Definition::of(entry, build) }
}

fn objection(terms: &Terms, variant: &Variant) -> Option<String> {
    let (board, sequence) = (&variant.geometry, pieces_after(terms, CHAMELEON));
    let objection = if terms.has(APRIL) && pieces_after(terms, APRIL).is_empty() {
        "April needs a list of pieces"
    } else if sequence.iter().any(|&kind| variant.piece(kind).royal) {
        "Chameleon cannot have a king in its sequence"
    } else if terms.has(ANTIPODES) && (board.files() | board.ranks()) & 1 == 1 {
        "Antipodes needs an even number of files, and of ranks"
    } else {
        return None;
    };
    Some(objection.into())
}
