//! Stipulations as problemists write them, and the plan that each stands for.

use std::fmt;

use crate::{Aim, Branch, Goal, Plan, Reply, Side, Stance, Turn};

/// Who moves, and who wants what.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Play {
    /// White reaches the goal against any defence.
    Direct,
    /// White forces Black to reach the goal.
    Selfish,
    /// As `Selfish`, but either side must reach the goal when it can.
    Reflex,
    /// As `Selfish`, but Black must reach the goal when he can.
    SemiReflex,
    /// Black helps White to reach the goal.
    Help,
    /// Black helps until White can force him to reach the goal in one move.
    HelpSelf,
    /// The sides help until Black can reach the goal. Either side must when it can.
    HelpReflex,
    /// As `Help`, but with his last move Black could also reach a goal himself.
    Reciprocal,
    /// White moves alone and reaches the goal.
    Series,
    /// Black moves alone, then White reaches the goal.
    SeriesHelp,
    /// White moves alone, then Black cannot avoid the goal.
    SeriesSelf,
    /// White moves alone, then Black reaches the goal. Either side must when it can.
    SeriesReflex,
    /// Black moves alone, then White forces him to reach the goal in one move.
    SeriesHelpSelf,
    /// As `SeriesHelp`, but with his last move Black could also reach a goal himself.
    SeriesReciprocal,
    /// As `Series`, but White may check, and must then win against every parry.
    Parry,
    /// The same for `SeriesSelf`.
    ParrySelf,
    /// The same for `SeriesReflex`.
    ParryReflex,
    /// As `SeriesHelp`, but Black may check, and White then parries to help.
    ParryHelp,
    /// The same for `SeriesHelpSelf`.
    ParryHelpSelf,
    /// As `Series`, but White may check, and Black then parries to help.
    HelpedParry,
    /// The same for `SeriesSelf`.
    HelpedParrySelf,
    /// The same for `SeriesReflex`.
    HelpedParryReflex,
}

impl Play {
    /// Every kind of play, with what stands before the goal in its stipulation.
    pub const ALL: [(Play, &str); 22] = [
        (Play::Direct, ""),
        (Play::Selfish, "s"),
        (Play::Reflex, "r"),
        (Play::SemiReflex, "semi-r"),
        (Play::Help, "h"),
        (Play::HelpSelf, "hs"),
        (Play::HelpReflex, "hr"),
        (Play::Reciprocal, "reci-h"),
        (Play::Series, "ser-"),
        (Play::SeriesHelp, "ser-h"),
        (Play::SeriesSelf, "ser-s"),
        (Play::SeriesReflex, "ser-r"),
        (Play::SeriesHelpSelf, "ser-hs"),
        (Play::SeriesReciprocal, "ser-reci-h"),
        (Play::Parry, "pser-"),
        (Play::ParrySelf, "pser-s"),
        (Play::ParryReflex, "pser-r"),
        (Play::ParryHelp, "pser-h"),
        (Play::ParryHelpSelf, "pser-hs"),
        (Play::HelpedParry, "phser-"),
        (Play::HelpedParrySelf, "phser-s"),
        (Play::HelpedParryReflex, "phser-r"),
    ];

    /// What stands before the goal in a stipulation.
    pub fn prefix(self) -> &'static str {
        Self::ALL.iter().find(|(play, _)| *play == self).map_or("", |(_, prefix)| prefix)
    }

    /// Whether the sides take turns to help each other. Only then can a length end in `.5`.
    pub fn is_help(self) -> bool {
        matches!(self, Play::Help | Play::HelpSelf | Play::HelpReflex | Play::Reciprocal)
    }

    /// Whether the sides take turns to fight, so that a solution is a tree.
    pub fn is_battle(self) -> bool {
        matches!(self, Play::Direct | Play::Selfish | Play::Reflex | Play::SemiReflex)
    }

    /// Whether Black has a goal of his own.
    pub fn is_reciprocal(self) -> bool {
        matches!(self, Play::Reciprocal | Play::SeriesReciprocal)
    }

    fn starter(self) -> Side {
        use Play::{Help, ParryHelp, ParryHelpSelf, SeriesHelp, SeriesHelpSelf};
        match self {
            Help | SeriesHelp | SeriesHelpSelf | ParryHelp | ParryHelpSelf => Side::Black,
            _ if self.is_reciprocal() => Side::Black,
            _ => Side::White,
        }
    }
}

/// A stipulation in one word: `#2`, `h=2.5`, `2->exact-ser-h#7`.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Formula {
    /// `2->`: the other side first makes a series of up to so many moves. Zero if it makes none.
    pub introduction: u16,
    /// `exact-`: shorter solutions do not count.
    pub exact: bool,
    /// Who moves, and who wants what.
    pub play: Play,
    /// What the last move must bring about.
    pub goal: Goal,
    /// `reci-h(=)#`: Black's goal in reciprocal play, if it is not the same.
    pub own_goal: Option<Goal>,
    /// The whole moves. Zero only with `half`.
    pub moves: u16,
    /// Whether the other side makes a move first, as in `h#2.5`.
    pub half: bool,
}

impl Formula {
    /// The most moves, with those of the introduction.
    pub const MAX_MOVES: u16 = 999;

    /// The play, the goal and the whole moves, with nothing added.
    pub fn new(play: Play, goal: Goal, moves: u16) -> Self {
        Self { introduction: 0, exact: false, play, goal, own_goal: None, moves, half: false }
    }

    /// The same without its first half-move, if it is help play of whole moves.
    pub(crate) fn shortened(self) -> Option<Self> {
        let is_long_enough = self.moves > u16::from(self.play.is_reciprocal());
        (self.play.is_help()
            && !self.goal.is_position()
            && !self.half
            && self.introduction == 0
            && is_long_enough)
            .then(|| Self { moves: self.moves - 1, half: true, ..self })
    }

    /// The side to move, and what is asked.
    pub(crate) fn plan(self) -> (Side, Plan) {
        let (starter, plan) = (self.play.starter(), self.main_play());
        let plan = if self.half { Plan::Pass(plan.into()) } else { plan };
        if self.introduction == 0 {
            return (starter, plan);
        }
        let turns = [ends_in(plan), Turn::default()];
        let plies = 2 * self.introduction - 1;
        (!starter, Branch { stance: Stance::Help, reply: Reply::Never, plies, least: 0, turns }.into())
    }

    fn main_play(self) -> Plan {
        use {Reply::*, Stance::*};
        let branch = |stance, reply, plies, turns| -> Plan {
            Branch { stance, reply, plies, least: if self.exact { plies } else { 0 }, turns }.into()
        };
        // Help play is counted from its end: these turns are the last mover's and the other's.
        let help = |plies: u16, [last, other]: [Turn; 2]| {
            branch(Help, Always, plies, if plies % 2 == 1 { [last, other] } else { [other, last] })
        };
        let (goal, free) = (self.goal, Turn::default);
        let even = 2 * self.moves + u16::from(self.half);
        let odd = even.saturating_sub(1);

        let cannot_avoid = || fixed(Defence, 1, [free(), reaches(goal)]);
        let direct = || [reaches(goal), free()];
        let selfish = || [must_end_in(cannot_avoid()), free()];
        let helped = || [ends_in(in_one(goal)), free()];
        let help_self = || [ends_in(fixed(Help, 1, selfish())), free()];
        let reflex = || {
            let unable = Plan::Not(in_one(goal).into());
            [must_end_in(in_one(goal)), Turn { demand: Some(unable), ..free() }]
        };
        let reciprocal = || {
            let own = fixed(Help, 1, [reaches(self.own_goal.unwrap_or(goal)), free()]);
            Plan::Both([fixed(Help, 2, [free(), reaches(goal)]), own].into())
        };
        match self.play {
            Play::Direct => branch(Attack, Always, odd, direct()),
            Play::Selfish => branch(Attack, Always, even, [free(), reaches(goal)]),
            Play::Reflex => branch(Attack, Always, odd, reflex()),
            Play::SemiReflex => branch(Attack, Always, odd, [must_end_in(in_one(goal)), free()]),
            Play::Help => help(even, direct()),
            Play::HelpSelf => help(odd, selfish()),
            Play::HelpReflex => help(odd, reflex()),
            Play::Reciprocal | Play::SeriesReciprocal if even <= 2 => reciprocal(),
            Play::Reciprocal => help(even - 2, [ends_in(reciprocal()), free()]),
            Play::Series => branch(Help, Never, odd, direct()),
            Play::SeriesHelp => branch(Help, Never, odd, helped()),
            Play::SeriesSelf => branch(Help, Never, odd, selfish()),
            Play::SeriesReflex => branch(Help, Never, odd, reflex()),
            Play::SeriesHelpSelf => branch(Help, Never, odd, help_self()),
            Play::SeriesReciprocal => {
                branch(Help, Never, odd - 2, [ends_in(Plan::Pass(reciprocal().into())), free()])
            }
            Play::Parry => branch(Attack, InCheck, odd, direct()),
            Play::ParrySelf => branch(Attack, InCheck, odd, [ends_in(cannot_avoid()), reaches(goal)]),
            Play::ParryReflex => branch(Attack, InCheck, odd, reflex()),
            Play::ParryHelp => branch(Help, InCheck, odd, helped()),
            Play::ParryHelpSelf => branch(Help, InCheck, odd, help_self()),
            Play::HelpedParry => branch(Help, InCheck, odd, direct()),
            Play::HelpedParrySelf => branch(Help, InCheck, odd, selfish()),
            Play::HelpedParryReflex => branch(Help, InCheck, odd, reflex()),
        }
    }
}

fn reaches(goal: Goal) -> Turn {
    Turn { aim: Some(Aim::Goal(goal)), ..Turn::default() }
}

fn ends_in(plan: Plan) -> Turn {
    Turn { end: Some(plan), ..Turn::default() }
}

fn must_end_in(plan: Plan) -> Turn {
    Turn { forced: Some(plan), ..Turn::default() }
}

fn fixed(stance: Stance, plies: u16, turns: [Turn; 2]) -> Plan {
    Branch { stance, reply: Reply::Always, plies, least: plies, turns }.into()
}

pub(crate) fn in_one(goal: Goal) -> Plan {
    fixed(Stance::Attack, 1, [reaches(goal), Turn::default()])
}

impl fmt::Display for Formula {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        if self.introduction > 0 {
            write!(f, "{}->", self.introduction)?;
        }
        let play = if self.goal.is_position() && self.play == Play::Help { "" } else { self.play.prefix() };
        write!(f, "{}{play}", if self.exact { "exact-" } else { "" })?;
        if let Some(goal) = self.own_goal {
            write!(f, "({goal})")?;
        }
        // Without the space, a rank of two digits would run into the length.
        let gap = if self.goal.square().is_some_and(|square| square.rank > 8) { " " } else { "" };
        write!(f, "{}{gap}{}{}", self.goal, self.moves, if self.half { ".5" } else { "" })
    }
}
