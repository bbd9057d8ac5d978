//! Structured stipulations: `white 3a[>1a[#]d]d{!1a[#]d}`.

use mab_model::{Aim, Branch, Fault, Formula, Plan, Reply, Stance, Stipulation, Turn};

use super::commands::Scanner;
use super::goal::{self, digits, strip};
use super::stipulation::too_long;
use super::words::{Word, Words};

/// Keeps the reader and the solver within their stacks.
const MAX_OPERANDS: usize = 64;
const EXAMPLE: &str = "a branch is its half-moves, its kind and its ends: 3a[#]d, 4hh[=], 5s[1h[#]h]";

impl Scanner<'_> {
    pub fn structured_stipulation(&mut self, command: Word) -> Result<Stipulation, Fault> {
        let starter = self.side(command)?;
        let first = self.argument(command, "the play after the side, as in: white 3a[#]d")?;
        let plies = 2 * Formula::MAX_MOVES + 1;
        let mut reader =
            Reader { words: &mut self.words, rest: first, text: first.text.into(), operands: 0, plies };
        let (plan, group) = reader.expression()?;
        if !reader.rest.text.is_empty() {
            return Err(reader.expected("& or |"));
        }
        if group == Group::Goal {
            return Err(first.invalid("the stipulation has no moves").help(EXAMPLE));
        }
        Ok(Stipulation::Structured { starter, plan, text: reader.text })
    }
}

/// Only operands of one group can be joined.
#[derive(Clone, Copy, PartialEq, Eq)]
enum Group {
    Goal,
    Attack,
    Defence,
}

/// Whose move the ends and the demands that are being read follow.
#[derive(Clone, Copy, PartialEq, Eq)]
enum Mover {
    Attacker,
    Defender,
    Helper,
}

struct Reader<'a, 'w> {
    words: &'w mut Words<'a>,
    /// What is left of the current word.
    rest: Word<'a>,
    text: String,
    operands: usize,
    /// The half-moves that further branches may have.
    plies: u16,
}

impl Reader<'_, '_> {
    /// Moves on to the next word, if this one is used up and that one is `wanted`.
    fn refill(&mut self, wanted: impl FnOnce(&Word) -> bool) {
        if self.rest.text.is_empty()
            && let Some(word) = self.words.next_if(wanted)
        {
            self.text += &format!(" {}", word.text);
            self.rest = word;
        }
    }

    /// A word that starts with a letter is left alone on a new line: it is the next command.
    fn refill_operand(&mut self) {
        self.refill(|word| !word.starts_line || !word.text.starts_with(char::is_alphabetic));
    }

    fn eat(&mut self, sign: &str) -> bool {
        let is_letter = sign.starts_with(char::is_alphabetic);
        self.refill(|word| strip(*word, sign).is_some() && !(is_letter && word.starts_line));
        strip(self.rest, sign).map(|rest| self.rest = rest).is_some()
    }

    fn expect(&mut self, sign: &str) -> Result<(), Fault> {
        if self.eat(sign) { Ok(()) } else { Err(self.expected(sign)) }
    }

    fn expected(&self, wanted: &str) -> Fault {
        let found = if self.rest.text.is_empty() { "its end".into() } else { self.rest.quoted() };
        self.rest.invalid(format!("the stipulation needs {wanted} before {found}")).help(EXAMPLE)
    }

    fn expression(&mut self) -> Result<(Plan, Group), Fault> {
        let (left, group) = self.operand()?;
        let is_both = self.eat("&");
        if !is_both && !self.eat("|") {
            return Ok((left, group));
        }
        let place = self.rest;
        let (right, other) = self.expression()?;
        if group != other || group == Group::Defence {
            return Err(place.invalid("& and | join two goals, or two branches that start with a, h or s"));
        }
        Ok((if is_both { both(left, right) } else { either(left, right) }, group))
    }

    fn operand(&mut self) -> Result<(Plan, Group), Fault> {
        self.refill_operand();
        self.operands += 1;
        let start = self.rest;
        if self.operands > MAX_OPERANDS {
            return Err(start.unsupported(format!("a stipulation of more than {MAX_OPERANDS} parts")));
        }
        if self.eat("(") {
            let inner = self.expression()?;
            return self.expect(")").map(|()| inner);
        }
        if self.eat("!") {
            return Ok(match self.operand()? {
                (Plan::Aim(aim), group) => (Plan::Aim(Aim::Not(aim.into())), group),
                (plan, group) => (Plan::Not(plan.into()), group),
            });
        }
        if self.eat("-") {
            return match self.operand()? {
                (_, Group::Goal) => Err(start.unsupported("the sign - before a goal")),
                (plan, group) => Ok((Plan::Pass(plan.into()), group)),
            };
        }
        if start.text.starts_with(|c| matches!(c, '1'..='9')) {
            return self.branch();
        }
        let (goal, rest) =
            goal::read(start, start, false)?.ok_or_else(|| self.expected("a goal or a branch"))?;
        self.rest = rest;
        Ok((Plan::Aim(Aim::Goal(goal)), Group::Goal))
    }

    fn branch(&mut self) -> Result<(Plan, Group), Fault> {
        let start = self.rest;
        let (mut least, mut plies) = (0, self.number()?);
        if self.eat(":") {
            (least, plies) = (plies, self.number()?);
        }
        if least > plies {
            return Err(start.invalid("the least length of a branch is more than its greatest"));
        }
        let (stance, reply, turns) = if self.eat("s") {
            // A series is help play in which every other half-move is left out.
            (least, plies) = ((2 * least).saturating_sub(1), 2 * plies - 1);
            (Stance::Help, Reply::Never, self.series_turns()?)
        } else if self.eat("d") {
            let defence = self.turn(Mover::Defender)?;
            self.expect("a")?;
            (Stance::Defence, Reply::Always, [self.turn(Mover::Attacker)?, defence])
        } else if self.eat("a") {
            let (attack, reply) = (self.turn(Mover::Attacker)?, self.reply());
            self.expect("d")?;
            (Stance::Attack, reply, [attack, self.turn(Mover::Defender)?])
        } else if self.eat("h") {
            let (first, reply) = (self.turn(Mover::Helper)?, self.reply());
            self.expect("h")?;
            (Stance::Help, reply, [first, self.turn(Mover::Helper)?])
        } else {
            return Err(self.expected("a, d, h or s"));
        };
        let ends = |turn: &Turn| turn.aim.is_some() || turn.end.is_some() || turn.forced.is_some();
        if !turns.iter().any(ends) {
            return Err(start.invalid("the branch has no end").help(EXAMPLE));
        }
        if reply == Reply::InCheck && stance == Stance::Help && (plies % 2 == 0 || ends(&turns[1])) {
            return Err(start.unsupported("a helped parry series that ends on a parry"));
        }
        self.plies = self.plies.checked_sub(plies).ok_or_else(|| too_long(start))?;
        let group = if stance == Stance::Defence { Group::Defence } else { Group::Attack };
        Ok((Branch { stance, reply, plies, least, turns }.into(), group))
    }

    fn number(&mut self) -> Result<u16, Fault> {
        self.refill_operand();
        let (number, rest) = digits(self.rest);
        let count = match number.text.parse() {
            Ok(count) if (1..=self.plies).contains(&count) => count,
            _ if number.text.bytes().all(|digit| digit == b'0') => return Err(self.expected("a length")),
            _ => return Err(too_long(number)),
        };
        self.rest = rest;
        Ok(count)
    }

    fn reply(&mut self) -> Reply {
        if self.eat("?+?") { Reply::InCheck } else { Reply::Always }
    }

    /// In a series, a goal is demanded of each move, and a branch of the position before it.
    fn series_turns(&mut self) -> Result<[Turn; 2], Fault> {
        let [mut turn, mut before] = [Turn::default(), Turn::default()];
        for (demand, group) in self.brackets(&mut turn, Mover::Helper)? {
            add(if group == Group::Goal { &mut turn.demand } else { &mut before.demand }, demand, both);
        }
        Ok([turn, before])
    }

    /// The ends and the demands after one letter.
    fn turn(&mut self, mover: Mover) -> Result<Turn, Fault> {
        let mut turn = Turn::default();
        for (demand, _) in self.brackets(&mut turn, mover)? {
            add(&mut turn.demand, demand, both);
        }
        Ok(turn)
    }

    /// Adds the ends to `turn`, and gives the demands.
    fn brackets(&mut self, turn: &mut Turn, mover: Mover) -> Result<Vec<(Plan, Group)>, Fault> {
        let mut demands = Vec::new();
        loop {
            if self.eat("{") {
                demands.push(self.expression()?);
                self.expect("}")?;
            } else if self.eat("[") {
                self.end(turn, mover)?;
                self.expect("]")?;
            } else {
                return Ok(demands);
            }
        }
    }

    fn end(&mut self, turn: &mut Turn, mover: Mover) -> Result<(), Fault> {
        let start = self.rest;
        let (is_forced, is_hidden) = (self.eat(">"), self.eat("/"));
        let (plan, group) = self.expression()?;
        if is_forced && (group != Group::Attack || mover == Mover::Defender) {
            return Err(start
                .invalid("the sign > stands after a, h or s, before a branch that starts with one of them"));
        }
        let is_forced = is_forced || (mover, group) == (Mover::Attacker, Group::Attack);
        match plan {
            Plan::Aim(_) if is_hidden => return Err(start.unsupported("the sign / before a goal")),
            Plan::Aim(aim) => add(&mut turn.aim, aim, |one, other| Aim::Either([one, other].into())),
            plan => {
                let plan = if is_hidden { Plan::Hidden(plan.into()) } else { plan };
                add(if is_forced { &mut turn.forced } else { &mut turn.end }, plan, either);
            }
        }
        Ok(())
    }
}

fn add<T>(slot: &mut Option<T>, new: T, join: fn(T, T) -> T) {
    *slot = Some(match slot.take() {
        Some(old) => join(old, new),
        None => new,
    });
}

fn both(one: Plan, other: Plan) -> Plan {
    match [one, other] {
        [Plan::Aim(one), Plan::Aim(other)] => Plan::Aim(Aim::Both([one, other].into())),
        plans => Plan::Both(plans.into()),
    }
}

fn either(one: Plan, other: Plan) -> Plan {
    match [one, other] {
        [Plan::Aim(one), Plan::Aim(other)] => Plan::Aim(Aim::Either([one, other].into())),
        plans => Plan::Either(plans.into()),
    }
}
