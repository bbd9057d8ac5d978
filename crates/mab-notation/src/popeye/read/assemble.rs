//! Turns a draft into a problem: first the rules, then the diagram, then each twin.

use std::collections::BTreeMap;
use std::ops::Range;

use mab_model::{Attributes, Fault, Kind, Language, Setup, Side, Sides, Square, Unit, Variant};

use super::changes::{Diagram, Editor, standable};
use super::draft::{Change, Draft, Mention, Placement, Source};
use super::history::{self, History};
use super::journey::{self, Origin};
use super::keywords::OPTIONS;
use super::symbols::Symbols;
use super::words::Word;
use super::{Context, conditions, forsyth, goal, pieces, printed, rules};
use crate::catalogue;
use crate::popeye::{Problem, Twin};

/// How often a unit may be put on a square that has one. Each time is a warning, and all twins keep them.
const MOST_STACKED: usize = 512;

/// What all twins of a problem have in common.
struct Frame<'a> {
    draft: &'a Draft<'a>,
    context: &'a Context<'a>,
    language: Language,
    variant: Variant,
    /// The kinds that the problem adds to its variant.
    defined: Vec<Kind>,
    /// How many kinds there are before those of the catalogue.
    lettered: usize,
    symbols: Symbols,
    history: History<'a>,
    /// The kind that stands for any, in the diagram of a proof game.
    unknown: Option<Kind>,
    origin: Origin,
    /// The units beneath others, in the position that play starts from. No twin moves them.
    buried: Vec<(Square, Unit)>,
}

/// The problem that `draft` describes. Its diagram's text is at `span`.
pub fn problem(
    mut draft: Draft,
    span: Range<usize>,
    language: Language,
    context: &Context,
) -> Result<Problem, Fault> {
    let mut warnings = std::mem::take(&mut draft.warnings);
    let credits = std::mem::take(&mut draft.credits);
    // As in Jacobi, `play` is White's to begin, from the game array unless a position is given.
    if let Some(word) = draft.play {
        let options = &mut draft.choices.options;
        options.sides =
            if options.sides == Sides::Usual { Sides::FirstToMove(Side::White) } else { options.sides };
        if draft.sources.is_empty() && draft.fen.is_none() && journey::goal(&draft).is_none() {
            draft.sources.push(Source::GameArray(word));
        }
    }
    let (mut frame, start) = Frame::new(&draft, language, context, &mut warnings)?;
    let (first, last) = journey::split(&draft).map_err(|fault| fault.at(span.clone()))?;
    let units = match first {
        Some(first) => {
            frame.origin.units = Some(frame.units(start, first, &mut warnings)?);
            frame.units(Units::new(), last, &mut warnings)?
        }
        None => frame.units(start, last, &mut warnings)?,
    };
    let missing =
        |what, help| Fault::invalid(format!("the problem has no {what}")).at(span.clone()).help(help);
    let stipulation =
        draft.stipulation.clone().ok_or_else(|| missing("stipulation", "add one, as in: stipulation #2"))?;
    let may_be_empty = draft.zero_position || draft.choices.no_white_king && draft.choices.no_black_king;
    if units.is_empty() && !may_be_empty {
        return Err(missing("position", "give one with pieces, forsyth or fen"));
    }
    printed::check_count(&draft, units.values())?;
    warnings.extend(printed::doubtful_knight(&draft, &mentioned(&draft, &frame.variant), language));
    let conditions = frame.origin.split_conditions(&draft, &frame.variant.geometry)?;
    let base = Diagram { units, stipulation, conditions };
    let (diagram, twins) = frame.twins(base, span)?;
    warnings.extend(draft.choices.check(&twins.iter().map(|twin| &twin.stipulation).collect::<Vec<_>>())?);
    Ok(Problem {
        language,
        credits,
        diagram,
        zero_position: draft.zero_position,
        twins,
        symbols: frame.symbols.to_strings(),
        options: draft.choices.options,
        show_board: !draft.choices.no_board,
        max_time: draft.choices.max_time,
        warnings,
    })
}

/// The board and the units of a draft that may still lack its kings or its stipulation.
pub struct Outline {
    /// With the diagram's conditions, and the pieces that it mentions.
    pub variant: Variant,
    /// How many of those pieces a FEN can name.
    pub lettered: usize,
    pub symbols: Symbols,
    /// The first position, if there are two.
    pub first: Option<Setup>,
    pub diagram: Setup,
}

pub fn outline(draft: &Draft, language: Language, context: &Context) -> Result<Outline, Fault> {
    let warnings = &mut Vec::new();
    let (mut frame, start) = Frame::new(draft, language, context, warnings)?;
    let (before, after) = draft.sources.split_at(draft.before_stipulation.0);
    let (first, units) = match journey::split(draft).unwrap_or((Some(before), after)) {
        (Some(first), last) => {
            (Some(frame.units(start, first, warnings)?), frame.units(Units::new(), last, warnings)?)
        }
        (None, last) => (None, frame.units(start, last, warnings)?),
    };
    frame.origin.units.clone_from(&first);
    let mut variant = frame.variant.clone();
    let named = frame.origin.split_conditions(draft, &variant.geometry)?;
    conditions::join(named, context.conditions, &frame.symbols, &mut variant);
    let played = frame.as_played(&variant);
    let setup = |units| frame.history.setup(units, &played);
    let (first, diagram) = (first.map(setup), setup(units));
    Ok(Outline { variant, lettered: frame.lettered, symbols: frame.symbols, first, diagram })
}

/// `a)` to `z)`, then `z1)` and so on.
fn label(index: usize, continued: bool) -> String {
    let plus = if continued { "+" } else { "" };
    match ('a'..='z').nth(index) {
        Some(letter) => format!("{plus}{letter})"),
        None => format!("{plus}z{})", index - 25),
    }
}

/// Every word that stands for a piece, in the diagram or a twin.
fn mentioned<'a>(draft: &Draft<'a>, variant: &Variant) -> Vec<Word<'a>> {
    let symbol = |placement: &Placement<'a>| placement.parts(&variant.geometry).0;
    let mut words = Vec::new();
    for source in &draft.sources {
        match source {
            Source::Pieces(placements) => words.extend(placements.iter().map(symbol)),
            Source::Forsyth(word) => words.extend(forsyth::symbols(*word)),
            Source::GameArray(_) => {}
        }
    }
    for change in draft.twinnings.iter().flat_map(|twinning| &twinning.changes) {
        match change {
            Change::Add(placements) => words.extend(placements.iter().map(symbol)),
            Change::Substitute(old, new) => words.extend([*old, *new]),
            _ => {}
        }
    }
    words.extend(mentions(draft).flat_map(|mention| &mention.pieces));
    words
}

/// Every condition, in the diagram or a twin.
fn mentions<'d, 'a>(draft: &'d Draft<'a>) -> impl Iterator<Item = &'d Mention<'a>> {
    let changes = draft.twinnings.iter().flat_map(|twinning| &twinning.changes);
    draft.conditions.iter().chain(changes.flat_map(|change| match change {
        Change::Conditions(list) => &list[..],
        _ => &[],
    }))
}

/// A warning if `word` is a fairy piece here and another piece in a FEN, as `N` is.
fn two_meanings(word: Word, symbols: &Symbols, enlisted: &[Kind], variant: &Variant) -> Option<Fault> {
    let here = symbols.kind(word).ok().filter(|kind| enlisted.contains(kind))?;
    let in_fen = variant.kind_of(word.text.parse().ok()?).filter(|kind| !enlisted.contains(kind))?;
    let fault = word.invalid(format!("{} is the {} here", word.quoted(), variant.piece(here).name));
    Some(fault.help(format!("the {} is {}", variant.piece(in_fen).name, symbols.symbol(in_fen))))
}

/// Lets pawns become those of the `defined` pieces that are `present`. A pawn with officers of its
/// own becomes those, or any that is present.
fn widen_promotions(present: &[Kind], defined: &[Kind], variant: &mut Variant) {
    let Variant { pieces, pawns, .. } = variant;
    let entry = |kind: Kind| {
        let piece = &pieces[kind.index()];
        catalogue::named(&piece.name).filter(|entry| *piece == entry.piece(piece.letter))
    };
    let kinds = || (0..pieces.len() as u8).map(Kind);
    for kind in defined.iter().copied().chain(kinds()).filter(|kind| present.contains(kind)) {
        let is_officer = !pieces[kind.index()].royal && !pieces[kind.index()].pawn;
        let is_known = pawns.promotions.contains(&kind);
        let is_new = || defined.contains(&kind) && entry(kind).is_none_or(|entry| entry.is_promotion());
        if is_officer && !pawns.shown.contains(&kind) && (is_known || is_new()) {
            pawns.shown.push(kind);
            pawns.promotions.extend((!is_known).then_some(kind));
        }
    }
    for pawn in kinds().filter(|kind| pieces[kind.index()].pawn && defined.contains(kind)) {
        let names: Vec<_> = entry(pawn).into_iter().flat_map(|it| it.officers()).map(|it| it.name).collect();
        let is_own = |kind: &Kind| names.contains(&&*pieces[kind.index()].name) || pawns.shown.contains(kind);
        if !names.is_empty() {
            pawns.own_promotions.push((pawn, kinds().filter(is_own).collect()));
        }
    }
}

type Units = BTreeMap<Square, Unit>;

impl<'a> Frame<'a> {
    /// Also gives the units of the FEN or of the variant's start, to which other commands add.
    fn new(
        draft: &'a Draft<'a>,
        language: Language,
        context: &'a Context<'a>,
        warnings: &mut Vec<Fault>,
    ) -> Result<(Self, Units), Fault> {
        let mut variant = rules::variant(draft.variant, context)?;
        let mut defined = rules::define(&draft.definitions, &mut variant, language, warnings)?;
        let known = match draft.fen {
            Some(fen) => {
                let setup = rules::fen(fen, &mut variant, &draft.conditions, context)?;
                warnings.extend(history::unsaid_castling(fen, &setup, &variant));
                Some(setup)
            }
            None => {
                let from_start = draft.sources.iter().any(|source| matches!(source, Source::GameArray(_)));
                let unsaid = draft.variant.is_some() && draft.sources.is_empty();
                (unsaid || from_start && draft.variant.is_some()).then(|| variant.start.clone())
            }
        };
        let cause = draft.definitions.last().or(draft.variant.as_ref()).map(|word| word.span());
        let place = |fault| Fault { span: cause.clone(), ..fault };
        let (mut symbols, clashes) = Symbols::new(&variant, language).map_err(place)?;
        warnings.extend(clashes.into_iter().map(place));
        let (mentioned, lettered) = (mentioned(draft, &variant), variant.pieces.len());
        let enlisted = symbols.enlist(&mentioned, &mut variant)?;
        if draft.variant.is_some() || draft.fen.is_some() {
            warnings
                .extend(mentioned.iter().find_map(|&word| two_meanings(word, &symbols, &enlisted, &variant)));
        }
        defined.extend(enlisted);
        conditions::enlist(mentions(draft), context.conditions, &mut symbols, &mut variant)?;
        if let Some(name) = attributes(draft, known.as_ref()).implied_piece() {
            symbols.enlist_named(name, &mut variant)?;
        }
        let unknown = journey::goal(draft).and_then(|_| symbols.enlist_unknown(&mentioned, &mut variant));
        let is_base = draft.fen.is_some() || draft.sources.is_empty();
        let start = known.as_ref().filter(|_| is_base).map(|known| known.units.clone()).unwrap_or_default();
        let history = History::new(known, &draft.choices, &variant, warnings)?;
        Ok((
            Self {
                draft,
                context,
                language,
                variant,
                defined,
                lettered,
                symbols,
                history,
                unknown,
                origin: Origin::default(),
                buried: Vec::new(),
            },
            start,
        ))
    }

    /// Adds what `pieces`, `forsyth` and `InitialGameArray` give.
    fn units(
        &mut self,
        mut units: Units,
        sources: &[Source],
        warnings: &mut Vec<Fault>,
    ) -> Result<Units, Fault> {
        let (board, mut stacked) = (&self.variant.geometry, 0);
        for source in sources {
            let placed = match source {
                Source::Pieces(placements) => pieces::resolve(placements, board, &self.symbols)?,
                Source::Forsyth(word) => forsyth::read(*word, board, &self.symbols, warnings)?,
                Source::GameArray(word) if self.draft.fen.is_some() => {
                    return Err(word.invalid("the position is already given by fen"));
                }
                Source::GameArray(word) => {
                    if !units.is_empty() {
                        warnings.push(word.invalid("the game array replaces the units given before it"));
                    }
                    units.clone_from(&self.variant.start.units);
                    continue;
                }
            };
            for (square, unit, word) in placed {
                if let Some(below) = units.insert(standable(square, board, word)?, unit) {
                    stacked += 1;
                    if stacked > MOST_STACKED {
                        let message = format!("more than {MOST_STACKED} units are put on top of others");
                        return Err(word.invalid(message).help("put NextProblem between problems"));
                    }
                    if self.origin.units.is_none() {
                        self.buried.push((square, below));
                    }
                    warnings.push(
                        word.invalid(format!(
                            "two units are put on {}: the later stands",
                            board.name(square)
                        )),
                    );
                }
            }
        }
        Ok(units)
    }

    /// What is shown, and what is solved.
    fn twins(&self, base: Diagram, span: Range<usize>) -> Result<(Twin, Vec<Twin>), Fault> {
        let mut shown = self.twin(&base, span);
        let mut twins = Vec::new();
        if !self.draft.zero_position {
            if !self.draft.twinnings.is_empty() {
                shown.label = label(0, false);
            }
            self.complete(&mut shown)?;
            twins.push(shown.clone());
        }
        let mut diagram = base.clone();
        for twinning in &self.draft.twinnings {
            if !twinning.continued {
                diagram = base.clone();
            }
            let editor = Editor {
                board: &self.variant.geometry,
                symbols: &self.symbols,
                language: self.language,
                entries: self.context.conditions,
                options: self.draft.choices.options,
                diagram: &mut diagram,
            };
            let changes = editor.apply(&twinning.changes)?;
            let label = label(twins.len(), twinning.continued);
            let mut twin = Twin { label, changes, ..self.twin(&diagram, twinning.span.clone()) };
            self.complete(&mut twin).map_err(|mut fault| {
                fault.message = format!("in twin {} {}", twin.label, fault.message);
                fault
            })?;
            twins.push(twin);
        }
        Ok((shown, twins))
    }

    fn twin(&self, diagram: &Diagram, span: Range<usize>) -> Twin {
        let mut variant = self.variant.clone();
        let named = diagram.conditions.iter().chain(&self.draft.choices.conditions).cloned().collect();
        conditions::join(named, self.context.conditions, &self.symbols, &mut variant);
        let units = diagram.units.values().chain(self.origin.units.iter().flat_map(Units::values));
        let units = units.chain(self.buried.iter().map(|(_, unit)| unit));
        widen_promotions(&units.map(|unit| unit.kind).collect::<Vec<_>>(), &self.defined, &mut variant);
        let mut setup = self.history.setup(diagram.units.clone(), &self.as_played(&variant));
        setup.buried.clone_from(&self.buried);
        Twin {
            label: String::new(),
            changes: String::new(),
            span,
            variant,
            setup,
            stipulation: diagram.stipulation.clone(),
            journey: None,
        }
    }

    /// Does what a zero position is spared, as it is never played.
    fn complete(&self, twin: &mut Twin) -> Result<(), Fault> {
        let place = |fault: Fault| fault.at(twin.span.clone());
        if let Some(mut journey) =
            self.origin.journey(twin, self.unknown, self.context.conditions).map_err(place)?
        {
            journey.start = self.as_played(&journey.variant).start;
            if let Some(units) = &self.origin.units {
                let variant = self.as_played(&journey.variant);
                journey.start = self.history.setup(units.clone(), &variant);
                journey.start.buried = std::mem::take(&mut twin.setup.buried);
                self.history.add_double_step(&mut journey.start, &variant)?;
            } else if rules::variant(self.draft.variant, self.context)?.geometry != self.variant.geometry {
                return Err(place(
                    Fault::invalid("a board of this size has no game array")
                        .help("name a variant that has one, or use a=>b"),
                ));
            } else if let Some(word) = self.draft.choices.en_passant.or(self.draft.choices.no_castling) {
                return Err(word
                    .unsupported("EnPassant or NoCastling in play from the game array")
                    .help("give the first position, with a=>b"));
            }
            if self.draft.variant.is_none() && twin.variant.conditions.is_empty() {
                self.check_kings(&journey.start).map_err(place)?;
                if self.unknown.is_none() {
                    self.check_kings(&twin.setup).map_err(place)?;
                }
            }
            twin.journey = Some(journey);
            return Ok(());
        }
        if self.draft.variant.is_none() && twin.variant.conditions.is_empty() {
            self.check_kings(&twin.setup).map_err(|fault| fault.at(twin.span.clone()))?;
        }
        goal::check_squares(&twin.stipulation, &twin.variant.geometry, &twin.setup)
            .map_err(|fault| fault.at(twin.span.clone()))?;
        self.history.add_double_step(&mut twin.setup, &self.as_played(&twin.variant))
    }

    fn as_played(&self, variant: &Variant) -> Variant {
        (self.context.with_board_of_conditions)(variant.clone())
    }

    fn check_kings(&self, setup: &Setup) -> Result<(), Fault> {
        let choices = &self.draft.choices;
        let sides = [
            (Side::White, "White", choices.no_white_king, "NoWk"),
            (Side::Black, "Black", choices.no_black_king, "NoBk"),
        ];
        for (side, name, waived, option) in sides {
            let is_king = |unit: &Unit| {
                (unit.side == side || unit.is_neutral())
                    && (self.variant.piece(unit.kind).royal || unit.attributes.contains(Attributes::ROYAL))
            };
            if !waived && !setup.units.values().any(is_king) {
                let help =
                    format!("if that is meant, add: option {}", OPTIONS.translate(option, self.language));
                return Err(Fault::invalid(format!("{name} has no king")).help(help));
            }
        }
        Ok(())
    }
}

/// Those of any unit in the diagram or a twin.
fn attributes(draft: &Draft, known: Option<&Setup>) -> Attributes {
    let given =
        draft.sources.iter().filter_map(|it| if let Source::Pieces(list) = it { Some(list) } else { None });
    let changes = draft.twinnings.iter().flat_map(|twinning| &twinning.changes);
    let added = changes.filter_map(|it| if let Change::Add(list) = it { Some(list) } else { None });
    let known = known.iter().flat_map(|setup| setup.units.values()).map(|unit| unit.attributes);
    given.chain(added).flatten().map(|placement| placement.attributes).chain(known).collect()
}
