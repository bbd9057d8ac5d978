//! A slow solver that follows the manual's words. It shares no code with the engine, and knows no plans.

use mab_model::{Formula, Goal, Options, Play, Setup, Side, Square};

use crate::reference::{Move, Reference};

pub type Line = Vec<Move>;

pub struct Naive<'a> {
    pub reference: &'a Reference,
    pub geometry: &'a mab_model::Geometry,
    pub formula: Formula,
    pub options: Options,
    /// The side that is to reach the goal, where an option asks.
    pub winner: Side,
}

/// Whether a solution is a key, rather than a line.
pub fn has_keys(formula: Formula) -> bool {
    formula.play.is_battle() || matches!(formula.play, Play::Parry | Play::ParrySelf | Play::ParryReflex)
}

fn passed(setup: &Setup) -> Setup {
    Setup { turn: !setup.turn, en_passant: None, ..setup.clone() }
}

impl Naive<'_> {
    /// The keys, each as a line of one move, or else the whole lines.
    pub fn solutions(&self, setup: &Setup) -> Vec<Line> {
        match has_keys(self.formula) {
            true => {
                let spare = self.options.non_trivial.map_or(0, |option| option.spare);
                self.keys(setup, self.formula.moves, spare).map(|key| vec![key]).collect()
            }
            false if self.options.stop_on_short => {
                let within =
                    |moves| Naive { formula: Formula { moves, ..self.formula }, ..*self }.lines(setup);
                let least = if self.formula.exact { self.formula.moves } else { 1 };
                (least..=self.formula.moves).map(within).find(|lines| !lines.is_empty()).unwrap_or_default()
            }
            false => self.introduced(setup, self.formula.introduction),
        }
    }

    /// Whether the options end play, and with it the hope of a solution, after a move that is not its last.
    fn is_cut(&self, made: &Move, after: &Setup) -> bool {
        let is_armed = || {
            let kings = self.reference.royals(after, self.winner);
            after.units.iter().any(|(square, unit)| unit.side == self.winner && !kings.contains(square))
        };
        self.options.goal_is_end && after.turn == self.winner && self.reaches(self.formula.goal, made, after)
            || self.options.keep_mating_piece && !is_armed()
    }

    fn is(&self, prefixes: &[&str]) -> bool {
        prefixes.contains(&self.formula.play.prefix())
    }

    fn is_checked(&self, setup: &Setup) -> bool {
        self.reference.in_check(setup, setup.turn)
    }

    fn moves(&self, setup: &Setup) -> Vec<(Move, Setup)> {
        let moves = self.reference.moves(setup).into_iter();
        moves.map(|made| (made, self.reference.play(setup, &made).0)).collect()
    }

    /// Each move, followed by each line that `rest` finds after it.
    fn then(&self, setup: &Setup, rest: &dyn Fn(&Move, &Setup) -> Vec<Line>) -> Vec<Line> {
        let lines =
            |(made, after)| rest(&made, &after).into_iter().map(move |line| [vec![made], line].concat());
        self.moves(setup).into_iter().flat_map(lines).collect()
    }

    fn reaches(&self, goal: Goal, made: &Move, after: &Setup) -> bool {
        let finish = |setup| self.reference.goal(setup);
        let origin = |square: Square| after.unit(square)?.attributes.origin();
        match goal {
            Goal::Mate | Goal::Stalemate => {
                self.is_checked(after) == (goal == Goal::Mate) && finish(after).is_some()
            }
            Goal::MateOrStalemate => finish(after).is_some(),
            Goal::DoubleStalemate => [after, &passed(after)]
                .iter()
                .all(|setup| self.reference.goal(setup) == Some(Goal::Stalemate)),
            Goal::Check => self.is_checked(after),
            Goal::AutoStalemate => !self.is_checked(after) && finish(&passed(after)) == Some(Goal::Stalemate),
            Goal::Chess81 => self.geometry.rank_for(after.turn, made.to) == 1,
            Goal::Kiss(home) => after.units.keys().any(|&square| {
                let mut company = self
                    .geometry
                    .neighbours(square)
                    .filter(|&it| it != square && after.unit(it).is_some())
                    .peekable();
                origin(square) == self.geometry.square(home)
                    && company.peek().is_some()
                    && company.all(|it| it == made.to)
            }),
            Goal::Circuit => origin(made.to) == Some(made.to),
            Goal::Exchange => after.units.iter().any(|(&square, unit)| {
                unit.side != after.turn
                    && square != made.to
                    && origin(made.to) == Some(square)
                    && origin(square) == Some(made.to)
            }),
            // The reference knows no rebirth.
            Goal::CircuitByRebirth | Goal::ExchangeByRebirth => false,
            Goal::Capture | Goal::WinAPiece => made.capture.is_some(),
            Goal::EnPassant => made.capture.is_some_and(|square| square != made.to),
            Goal::Castling => made.castling.is_some(),
            Goal::Target(square) => self.geometry.square(square) == Some(made.to),
            Goal::AnyMove => true,
            Goal::ProofGame | Goal::AToB => unimplemented!("proof games have their own tests"),
            Goal::DoubleMate | Goal::CounterMate | Goal::AutoMate => {
                unimplemented!("the reference makes only legal moves")
            }
        }
    }

    fn in_one(&self, goal: Goal, setup: &Setup) -> Vec<Line> {
        self.then(setup, &|made, after| vec![Vec::new(); self.reaches(goal, made, after).into()])
    }

    fn can_reach(&self, setup: &Setup) -> bool {
        !self.in_one(self.formula.goal, setup).is_empty()
    }

    /// The moves, if all of them reach the goal.
    fn unavoidable(&self, setup: &Setup) -> Vec<Line> {
        let moves = self.moves(setup);
        let is_forced = moves.iter().all(|(made, after)| self.reaches(self.formula.goal, made, after));
        moves.into_iter().filter(|_| is_forced).map(|(made, _)| vec![made]).collect()
    }

    fn keys<'a>(&'a self, setup: &Setup, moves: u16, spare: u16) -> impl Iterator<Item = Move> + 'a {
        let is_obliged = self.is(&["r", "pser-r"]) && !self.options.quodlibet && self.can_reach(setup);
        let tries = if is_obliged || moves == 0 { Vec::new() } else { self.moves(setup) };
        tries
            .into_iter()
            .filter(move |(made, after)| self.has_won(made, after, moves - 1, spare))
            .map(|(made, _)| made)
    }

    fn wins(&self, setup: &Setup, moves: u16, spare: u16) -> bool {
        let shortest = if self.formula.exact { moves } else { 1 };
        (shortest..=moves).any(|moves| self.keys(setup, moves, spare).next().is_some())
    }

    fn has_won(&self, made: &Move, after: &Setup, left: u16, mut spare: u16) -> bool {
        let (goal, may_end) = (self.formula.goal, left == 0 || !self.formula.exact);
        let has_ended = match self.formula.play {
            Play::Direct | Play::Parry => self.reaches(goal, made, after),
            Play::Selfish => false,
            Play::ParrySelf => !self.unavoidable(after).is_empty(),
            _ => self.can_reach(after),
        };
        let is_direct =
            self.is(&["", "pser-"]) && has_ended || self.options.quodlibet && self.reaches(goal, made, after);
        if may_end && (is_direct || has_ended && !self.is_cut(made, after)) {
            return true;
        }
        if (left == 0 && !self.is(&["s"])) || self.is_cut(made, after) {
            return false;
        }
        let loses = |(defence, after): &(Move, Setup), left, spare| {
            may_end && self.is(&["s", "pser-s"]) && self.reaches(goal, defence, after)
                || !self.is_cut(defence, after) && self.wins(after, left, spare)
        };
        let (defences, is_answered) =
            (self.moves(after), self.formula.play.is_battle() || self.is_checked(after));
        if let Some(option) = self.options.non_trivial.filter(|option| is_answered && left > option.length) {
            let soon = option.length + u16::from(!self.is(&["s"]));
            let stubborn =
                defences.iter().filter(|defence| !loses(defence, soon, option.spare)).count() as u16;
            let Some(rest) = spare.checked_sub(stubborn.saturating_sub(1)) else { return false };
            spare = rest;
        }
        if self.is_too_slow(after, left, spare) {
            return false;
        }
        if !is_answered {
            return self.reference.decided(after).is_none() && self.wins(&passed(after), left, spare);
        }
        !defences.is_empty() && defences.iter().all(|defence| loses(defence, left, spare))
    }

    fn is_too_slow(&self, setup: &Setup, left: u16, spare: u16) -> bool {
        let kings = self.reference.royals(setup, setup.turn);
        let flights = || self.reference.moves(setup).iter().filter(|made| kings.contains(&made.from)).count();
        let threatens =
            |moves: u16| self.wins(&passed(setup), moves.saturating_sub(self.is(&["s"]).into()), spare);
        self.options.max_flights.is_some_and(|most| left >= 2 && flights() > most as usize)
            || self
                .options
                .max_threat
                .is_some_and(|most| left >= most && !self.is_checked(setup) && !threatens(most))
    }

    fn introduced(&self, setup: &Setup, moves: u16) -> Vec<Line> {
        if moves == 0 {
            return self.lines(setup);
        }
        self.then(setup, &|_, after| {
            let goes_on = moves > 1 && self.may_pass(after);
            [self.lines(after), if goes_on { self.introduced(&passed(after), moves - 1) } else { Vec::new() }]
                .concat()
        })
    }

    fn may_pass(&self, setup: &Setup) -> bool {
        !self.is_checked(setup) && self.reference.decided(setup).is_none()
    }

    fn lines(&self, setup: &Setup) -> Vec<Line> {
        let Formula { play, moves, exact, .. } = self.formula;
        match play {
            Play::Reciprocal | Play::SeriesReciprocal if moves == 1 => self.reciprocal(setup),
            Play::Reciprocal if !exact => [self.reciprocal(setup), self.reply(setup, moves - 1)].concat(),
            Play::Reciprocal => self.reply(setup, moves - 1),
            Play::SeriesReciprocal => self.lead(setup, moves - 1),
            Play::Help => self.reply(setup, moves),
            _ => self.lead(setup, moves),
        }
    }

    fn reciprocal(&self, setup: &Setup) -> Vec<Line> {
        let Formula { goal, own_goal, .. } = self.formula;
        let own = self.in_one(own_goal.unwrap_or(goal), setup);
        let helped =
            if own.is_empty() { Vec::new() } else { self.then(setup, &|_, after| self.in_one(goal, after)) };
        if helped.is_empty() { helped } else { [own, helped].concat() }
    }

    /// The lines in which the side whose moves are counted is to move, and has `left` of them.
    fn lead(&self, setup: &Setup, left: u16) -> Vec<Line> {
        let goal = self.formula.goal;
        if self.is(&["hr", "ser-r", "phser-r"]) && self.can_reach(setup) {
            return Vec::new();
        }
        self.then(setup, &|made, after| {
            let is_cut = self.is_cut(made, after);
            if is_cut && !self.is(&["h", "ser-", "phser-"]) {
                return Vec::new();
            }
            let (ends, is_forced) = match self.formula.play.prefix() {
                "h" | "ser-" | "phser-" => {
                    (vec![Vec::new(); self.reaches(goal, made, after).into()], !goal.ends_game())
                }
                "hs" | "ser-s" | "phser-s" => (self.unavoidable(after), true),
                "hr" | "ser-r" | "phser-r" => (self.in_one(goal, after), true),
                "ser-h" | "pser-h" => (self.in_one(goal, after), false),
                "ser-hs" | "pser-hs" => {
                    let forces = |made: &Move, after: &Setup| {
                        if self.is_cut(made, after) { Vec::new() } else { self.unavoidable(after) }
                    };
                    (self.then(after, &forces), false)
                }
                "reci-h" => (self.reciprocal(after), false),
                _ => (if self.may_pass(after) { self.reciprocal(&passed(after)) } else { Vec::new() }, false),
            };
            let goes_on = left > 1 && !is_cut && (ends.is_empty() || !is_forced);
            let ends = if self.formula.exact && left > 1 { Vec::new() } else { ends };
            [ends, if goes_on { self.reply(after, left - 1) } else { Vec::new() }].concat()
        })
    }

    fn reply(&self, setup: &Setup, left: u16) -> Vec<Line> {
        let play = self.formula.play;
        if play.is_help() || (play.prefix().starts_with('p') && self.is_checked(setup)) {
            self.then(setup, &|made, after| {
                if self.is_cut(made, after) { Vec::new() } else { self.lead(after, left) }
            })
        } else if self.may_pass(setup) {
            self.lead(&passed(setup), left)
        } else {
            Vec::new()
        }
    }
}
