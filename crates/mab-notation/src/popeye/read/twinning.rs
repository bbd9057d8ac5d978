//! The `twin` and `ZeroPosition` commands.

use mab_model::Fault;

use super::commands::Scanner;
use super::draft::{Change, Twinning};
use super::keywords::{COMMANDS, TWINNINGS};
use super::words::Word;

/// Each twin has its own copy of the rules, and all are held at once.
const MOST_TWINS: usize = 10_000;

impl<'a> Scanner<'a> {
    pub fn twin(&mut self, command: Word, zero_position: bool) -> Result<(), Fault> {
        if zero_position && !self.draft.twinnings.is_empty() {
            let fault = command.invalid(format!("{} cannot follow a twin", command.quoted()));
            return Err(fault.help("it takes the place of the first \"twin\""));
        }
        if self.draft.twinnings.len() == MOST_TWINS {
            let fault = command.invalid(format!("the problem has more than {MOST_TWINS} twins"));
            return Err(fault.help("divide them among several problems"));
        }
        self.draft.zero_position |= zero_position;
        self.open_list = Some(&TWINNINGS);
        let index = self.draft.twinnings.len();
        self.draft.twinnings.push(Twinning { span: command.span(), continued: false, changes: Vec::new() });
        while let Some(word) = self.words.peek() {
            let Some(entry) = TWINNINGS.find(word, self.language)? else {
                if !word.abbreviates(COMMANDS.translate("remark", self.language)) {
                    break;
                }
                self.words.next();
                self.credit("remark");
                continue;
            };
            self.words.next();
            self.open_list = Some(&TWINNINGS);
            if entry.name() != "continued" {
                let change = self.change(word, entry.name())?;
                self.draft.twinnings[index].changes.push(change);
            } else if self.draft.twinnings[index].changes.is_empty() {
                self.draft.twinnings[index].continued = true;
            } else {
                return Err(word.invalid(format!("{} must come first in a twin", word.quoted())));
            }
            self.draft.twinnings[index].span.end = self.words.position();
        }
        if self.draft.twinnings[index].changes.is_empty() {
            return Err(self.empty_list(command, "a change, such as: move a1 b2"));
        }
        Ok(())
    }

    fn change(&mut self, word: Word, name: &str) -> Result<Change<'a>, Fault> {
        let mut argument = |wanted| self.argument(word, wanted);
        Ok(match name {
            "move" => Change::Move(argument("two squares")?, argument("two squares")?),
            "exchange" => Change::Exchange(argument("two squares")?, argument("two squares")?),
            "shift" => Change::Shift(argument("two squares")?, argument("two squares")?),
            "substitute" => Change::Substitute(argument("two pieces")?, argument("two pieces")?),
            "remove" => Change::Remove(argument("a list of squares")?),
            "rotate" => Change::Rotate(argument("90, 180 or 270")?),
            "mirror" => Change::Mirror(argument("two corners, such as a1<-->h1")?),
            "PolishType" => Change::PolishType,
            "add" => Change::Add(self.placements(word)?),
            "stipulation" => Change::Stipulation(self.stipulation(word)?),
            "sstipulation" => Change::Stipulation(self.structured_stipulation(word)?),
            "condition" => Change::Conditions(self.condition_list(word)?),
            _ => return Err(word.unsupported(format!("the command {name}"))),
        })
    }
}
