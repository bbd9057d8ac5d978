//! Reads one problem's commands into a [`Draft`].

use mab_model::{ConditionEntry, Fault, Language};

use super::draft::{Clause, Draft, Source};
use super::keywords::{self, COLOURS, COMMANDS, ENDS, OWN_COMMANDS, PLAIN_LENGTH, TWINS, Table};
use super::words::{Word, Words};

/// What ended a problem.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Boundary {
    NextProblem,
    EndProblem,
    /// The end of the input, or a `BeginProblem` that is yet to be read.
    Open,
}

impl Boundary {
    /// The one that `word` stands for.
    pub fn of(word: Word, language: Language) -> Option<Self> {
        let entry = ENDS.find(word, language).ok()??;
        Some(if entry.name() == "EndProblem" { Self::EndProblem } else { Self::NextProblem })
    }
}

pub struct Scanner<'a> {
    pub words: Words<'a>,
    pub language: Language,
    pub conditions: &'a [ConditionEntry],
    pub draft: Draft<'a>,
    /// The list that an unknown word may have been meant to continue.
    pub open_list: Option<&'static Table>,
}

impl<'a> Scanner<'a> {
    pub fn new(words: Words<'a>, language: Language, conditions: &'a [ConditionEntry]) -> Self {
        Self { words, language, conditions, draft: Draft::default(), open_list: None }
    }

    /// Reads up to the end of the problem, or just past the word at fault.
    pub fn problem(&mut self) -> Result<Boundary, Fault> {
        while let Some(word) = self.words.next_if(|word| !keywords::plainly_begins(*word)) {
            let command = if let Some(command) = self.own_name(word) {
                self.own_command(word)?;
                command
            } else if let Some(command) = self.popeye_command(word)? {
                self.command(word, command)?;
                command
            } else if let Some(twin) = TWINS.find(word, self.language)? {
                self.extend_diagram(word.start, word.start);
                self.twin(word, twin.name() == "ZeroPosition")?;
                "twin"
            } else if let Some(boundary) = Boundary::of(word, self.language) {
                return Ok(boundary);
            } else {
                self.printed(word)?;
                continue;
            };
            self.draft.clauses.push(Clause { command, keyword: word.span(), end: self.words.position() });
        }
        Ok(Boundary::Open)
    }

    /// The word that `keyword` needs after it. If that is missing, the next problem is not taken for it.
    pub fn argument(&mut self, keyword: Word, wanted: &str) -> Result<Word<'a>, Fault> {
        let (words, language) = (&mut self.words, self.language);
        let ends = |word: Word| {
            word.text.len() >= PLAIN_LENGTH
                && ENDS.matches(word, language)
                && !COLOURS.matches(word, language)
        };
        let argument = words.next_if(|&word| !ends(word) && !keywords::plainly_begins(word));
        argument.ok_or_else(|| keyword.invalid(format!("{} needs {wanted}", keyword.quoted())))
    }

    /// The fault of a `command` that is not followed by the list it needs.
    pub fn empty_list(&self, command: Word, wanted: &str) -> Fault {
        let is_keyword = |word| {
            keywords::is_command(word, self.language)
                || keywords::plainly_begins(word)
                || self.own_name(word).is_some()
        };
        match self.words.peek().filter(|&word| !is_keyword(word)) {
            Some(word) => self.unknown(word),
            None => command.invalid(format!("{} needs {wanted}", command.quoted())),
        }
    }

    /// Which of Mab's own commands `word` is.
    fn own_name(&self, word: Word) -> Option<&'static str> {
        OWN_COMMANDS.into_iter().find(|command| word.starts_line && word.is(command))
    }

    /// The command that `word` stands for. After the first twin there are only remarks.
    fn popeye_command(&self, word: Word) -> Result<Option<&'static str>, Fault> {
        let command = COMMANDS.find(word, self.language);
        if !self.draft.twinnings.is_empty() && !matches!(command, Ok(None)) {
            let twin_or_end = TWINS.matches(word, self.language) || ENDS.matches(word, self.language);
            return if twin_or_end { Ok(None) } else { Err(self.after_twins(word)) };
        }
        Ok(command?.map(|entry| entry.name()))
    }

    fn after_twins(&self, word: Word) -> Fault {
        word.invalid(format!("{} cannot follow a twin", word.quoted()))
            .help("put it before the first twin, or start another problem with NextProblem")
    }

    pub fn command(&mut self, word: Word<'a>, command: &str) -> Result<(), Fault> {
        self.open_list = None;
        match command {
            "remark" => {
                self.credit(command);
                return Ok(());
            }
            "author" | "origin" | "award" | "title" => self.credit(command),
            "stipulation" | "sstipulation" if self.draft.play.is_some() => {
                return Err(word.unsupported(super::stipulation::CHAIN));
            }
            "stipulation" => {
                self.draft.stipulation = Some(self.stipulation(word)?);
                self.draft.before_stipulation = (self.draft.sources.len(), self.draft.conditions.len());
            }
            "sstipulation" => self.draft.stipulation = Some(self.structured_stipulation(word)?),
            "option" => self.options(word)?,
            "condition" => {
                let mentions = self.condition_list(word)?;
                self.draft.conditions.extend(mentions);
            }
            "pieces" => {
                let placements = self.placements(word)?;
                self.draft.sources.push(Source::Pieces(placements));
            }
            "Forsyth" => {
                let position = self.argument(word, "a position")?;
                self.draft.sources.push(Source::Forsyth(position));
            }
            "InitialGameArray" => self.draft.sources.push(Source::GameArray(word)),
            _ => return Err(word.unsupported(format!("the command {command}"))),
        }
        self.extend_diagram(word.start, self.words.position());
        Ok(())
    }

    /// Takes the rest of the line as the text of `command`.
    pub fn credit(&mut self, command: &str) {
        let credits = &mut self.draft.credits;
        let lines = match command {
            "author" => &mut credits.authors,
            "origin" => &mut credits.origins,
            "award" => &mut credits.awards,
            "title" => &mut credits.titles,
            _ => &mut credits.remarks,
        };
        let text = self.words.rest_of_line().text;
        lines.extend((!text.is_empty()).then(|| text.to_owned()));
    }

    fn own_command(&mut self, word: Word<'a>) -> Result<(), Fault> {
        self.open_list = None;
        let line = self.words.rest_of_line();
        if !self.draft.twinnings.is_empty() {
            return Err(self.after_twins(word));
        }
        if line.text.is_empty() {
            return Err(word.invalid(format!("{} needs its argument on the same line", word.quoted())));
        }
        if word.is("define") {
            self.draft.definitions.push(line);
        } else if word.is("play") {
            self.play(word, line)?;
        } else if word.is("test") {
            self.test(word, line)?;
        } else {
            let slot = if word.is("fen") { &mut self.draft.fen } else { &mut self.draft.variant };
            if slot.replace(line).is_some() {
                let fault = word.invalid(format!("{} is given twice", word.quoted()));
                return Err(fault.help("drop one, or start another problem with NextProblem"));
            }
        }
        self.extend_diagram(word.start, line.span().end);
        Ok(())
    }

    /// Makes the diagram's span reach `end`. An empty stretch only marks that there is a problem.
    fn extend_diagram(&mut self, start: usize, end: usize) {
        let span = self.draft.span.get_or_insert(start..end);
        if start < end {
            span.end = end;
        }
    }
}
