//! The `option` command.

use std::str::FromStr;
use std::time::Duration;

use mab_model::{
    ConditionUse, Fault, Formula, Goal, Language, NonTrivial, Options, Plan, Side, Sides, Stipulation,
};

use super::commands::Scanner;
use super::keywords::{self, COLOURS, FIRST_TO_MOVE, OPTIONS};
use super::words::Word;

/// What the options ask for.
#[derive(Default)]
pub struct Choices<'a> {
    pub options: Options,
    /// Each option by its name, and where it stands. Whether it applies may depend on a twin's stipulation.
    given: Vec<(&'static str, Word<'a>)>,
    /// The options that change the rules. Unlike conditions, they hold in every twin.
    pub conditions: Vec<ConditionUse>,
    pub en_passant: Option<Word<'a>>,
    pub no_castling: Option<Word<'a>>,
    pub no_white_king: bool,
    pub no_black_king: bool,
    pub no_board: bool,
    pub max_time: Option<Duration>,
}

impl<'a> Scanner<'a> {
    pub fn options(&mut self, command: Word) -> Result<(), Fault> {
        self.open_list = Some(&OPTIONS);
        let start = self.words.position();
        while let Some(word) = self.words.peek()
            && let Some(name) = self.option_name(word)?
        {
            self.words.next();
            self.draft.items.push(word.start);
            self.option(word, name)?;
        }
        if self.words.position() == start { Err(self.empty_list(command, "an option")) } else { Ok(()) }
    }

    fn option_name(&self, word: Word) -> Result<Option<&'static str>, Fault> {
        let is_command = |word| keywords::is_command(word, self.language);
        if word.is("variant") {
            let mut after = self.words;
            after.next();
            let is_name = |next| !OPTIONS.matches(next, self.language) && !is_command(next);
            let names_variant =
                after.peek_on_line().is_some_and(|next| is_name(next) && !next.abbreviates(FIRST_TO_MOVE));
            return Ok((!(word.starts_line && names_variant)).then_some("Variations"));
        }
        let own = || (word.abbreviates(FIRST_TO_MOVE) && !is_command(word)).then_some(FIRST_TO_MOVE);
        Ok(OPTIONS.find(word, self.language)?.map(|entry| entry.name()).or_else(own))
    }

    fn option(&mut self, word: Word<'a>, name: &'static str) -> Result<(), Fault> {
        let choices = &mut self.draft.choices;
        choices.given.push((name, word));
        match name {
            "SetPlay" => choices.options.set_play = true,
            "Variations" => choices.options.variations = true,
            "Try" => choices.options.refutations = 1,
            "NoThreat" => choices.options.no_threat = true,
            "NoShortVariations" => choices.options.no_short_variations = true,
            "MatesIn1" => choices.options.mates_in_one = true,
            "NoWk" => choices.no_white_king = true,
            "NoBk" => choices.no_black_king = true,
            "NoBoard" => choices.no_board = true,
            "WhiteToPlay" => choices.options.white_to_play = true,
            "PostKeyPlay" => choices.options.post_key_play = true,
            "Quodlibet" => choices.options.quodlibet = true,
            "GoalIsEnd" => choices.options.goal_is_end = true,
            "KeepMatingPiece" => choices.options.keep_mating_piece = true,
            "TrivialTriesAvoid" => choices.options.no_trivial_tries = true,
            "StopOnShortSolutions" => choices.options.stop_on_short = true,
            "NonTrivial" => {
                let mut number = || self.number(word, 0u16).map(|number| number.min(Formula::MAX_MOVES));
                self.draft.choices.options.non_trivial =
                    Some(NonTrivial { spare: number()?, length: number()? });
            }
            "NullMoves" => choices.conditions.push(ConditionUse::new("Passes")),
            "CastlingMutuallyExclusive" => {
                let pair = self.argument(word, "the squares of two rooks, as in a1h8")?;
                let conditions = &mut self.draft.choices.conditions;
                let earlier = conditions.iter().rfind(|used| used.name == name).cloned();
                let mut used = earlier.unwrap_or(ConditionUse::new(name));
                used.arguments.push(pair.text.to_lowercase());
                conditions.push(used);
            }
            "Threat" => self.draft.choices.options.max_threat = Some(self.number(word, 0)?),
            "MaxFlightsquares" => self.draft.choices.options.max_flights = Some(self.number(word, 0)?),
            "Defence" => self.draft.choices.options.refutations = self.number(word, 0)?,
            "MaxSolutions" => self.draft.choices.options.max_solutions = Some(self.number(word, 1)?),
            "MaxTime" => {
                self.draft.choices.max_time = Some(Duration::from_secs(self.number(word, 1u32)?.into()));
            }
            "Duplex" => self.solve_for(Sides::Both, word)?,
            "HalfDuplex" => self.solve_for(Sides::Exchanged, word)?,
            FIRST_TO_MOVE => {
                let side = self.side(word)?;
                self.solve_for(Sides::FirstToMove(side), word)?;
            }
            "EnPassant" | "NoCastling" => {
                let list = self.argument(word, "a list of squares")?;
                let choices = &mut self.draft.choices;
                let slot =
                    if name == "EnPassant" { &mut choices.en_passant } else { &mut choices.no_castling };
                if slot.replace(list).is_some() {
                    return Err(word
                        .invalid(format!("{name} is given twice"))
                        .help("give one list of squares"));
                }
            }
            // The first three concern Popeye's display, and the others do nothing in Popeye either.
            "MoveNumbers" | "SuppressGrid" | "WriteGrid" | "MultiSolutions" | "NoSymmetry" | "Search" => {}
            "Beep" => _ = self.words.next_if(|next| next.is_number()),
            "Intelligent" => {
                let limit = self.words.next_if(|next| next.is_number());
                let message = "the limit after Intelligent has no effect: all solutions are listed";
                self.draft.warnings.extend(limit.map(|limit| limit.invalid(message)));
            }
            // They count first moves in the order of Popeye's generator.
            "StartMoveNumber" | "UpToMoveNumber" => {
                let fault = word.unsupported(format!("the option {name}"));
                return Err(fault.help("resume a run with --checkpoint, or divide it with --shard"));
            }
            _ => return Err(word.unsupported(format!("the option {name}"))),
        }
        Ok(())
    }

    fn number<N: FromStr + PartialOrd + std::fmt::Display>(
        &mut self,
        option: Word,
        least: N,
    ) -> Result<N, Fault> {
        let word = self.argument(option, "a number")?;
        word.text.parse().ok().filter(|number| *number >= least).ok_or_else(|| {
            let wanted = if word.is_number() && word.text.len() > 4 { "smaller" } else { "whole" };
            word.invalid(format!("{} needs a {wanted} number, from {least}", option.quoted()))
        })
    }

    /// The side that is named after `option`.
    pub fn side(&mut self, option: Word) -> Result<Side, Fault> {
        let word = self.argument(option, "white or black")?;
        let colour = COLOURS.find(word, self.language)?.or(COLOURS.find(word, Language::English)?);
        match colour.map(|entry| entry.name()) {
            Some("White") => Ok(Side::White),
            Some("Black") => Ok(Side::Black),
            _ => {
                Err(word.invalid(format!("{} needs white or black, not {}", option.quoted(), word.quoted())))
            }
        }
    }

    fn solve_for(&mut self, sides: Sides, option: Word) -> Result<(), Fault> {
        let earlier = std::mem::replace(&mut self.draft.choices.options.sides, sides);
        if earlier != Sides::Usual && earlier != sides {
            let fault = option.invalid(format!("{} contradicts an earlier option", option.quoted()));
            return Err(fault.help("give only one of Duplex, HalfDuplex and FirstToMove"));
        }
        Ok(())
    }
}

impl Choices<'_> {
    /// The warnings for options that do nothing for some of `stipulations`.
    pub fn check(&self, stipulations: &[&Stipulation]) -> Result<Vec<Fault>, Fault> {
        let ignored =
            |word: Word, name, task| word.invalid(format!("{name} does not apply to {task}, and is ignored"));
        let mut warnings = Vec::new();
        let given = |name| self.given.iter().find(|(it, _)| *it == name).map(|&(_, word)| word);
        if let Some(word) = given("WhiteToPlay") {
            let unaffected = || {
                let changes =
                    |task: &Stipulation| task.goal() == Some(Goal::AToB) || task.with(self.options) != *task;
                stipulations.iter().filter(move |task| !changes(task))
            };
            let has_no_use = |formula: Formula| {
                formula.introduction == 0
                    && !formula.goal.is_position()
                    && (formula.play.is_battle() || formula.half)
            };
            if let Some(task) = unaffected().find(|task| !task.formula().is_some_and(has_no_use)) {
                return Err(word.unsupported(format!("the option WhiteToPlay with {task}")));
            }
            warnings.extend(unaffected().next().map(|task| ignored(word, "WhiteToPlay", task)));
        }
        for (name, amend) in [
            ("PostKeyPlay", Plan::after_key as fn(&Plan) -> _),
            ("Quodlibet", Plan::quodlibet),
            ("GoalIsEnd", Plan::goal_is_end),
            ("KeepMatingPiece", Plan::keep_mating_piece),
        ] {
            let Some(word) = given(name) else { continue };
            let is_position = |task: &Stipulation| task.goal().is_some_and(Goal::is_position);
            let unaffected =
                stipulations.iter().find(|task| is_position(task) || amend(&task.plan().1).is_none());
            warnings.extend(unaffected.map(|task| ignored(word, name, task)));
        }
        if let Some(word) = given("StopOnShortSolutions") {
            // Where help play follows other play, what is found first depends on the order of moves.
            let is_nested = |task: &Stipulation| task.formula().is_none_or(|it| it.introduction > 0);
            if let Some(task) = stipulations.iter().find(|task| is_nested(task)) {
                return Err(word.unsupported(format!("the option StopOnShortSolutions with {task}")));
            }
            let keyed = stipulations.iter().find(|task| task.plan().1.after_key().is_some());
            warnings.extend(keyed.map(|task| ignored(word, "StopOnShortSolutions", task)));
        }
        Ok(warnings)
    }
}
