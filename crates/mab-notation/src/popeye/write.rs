//! Solutions in Popeye's layout and long notation.

use std::fmt::Write;
use std::time::Duration;

use mab_model::{Effect, Finding, Goal, Language, Line, Mark, Played, Role, TreeMove, Variant};

/// Writes the moves of one twin.
#[derive(Clone, Copy)]
pub struct Notation<'a> {
    /// Its board.
    pub variant: &'a Variant,
    /// How each kind is written.
    pub symbols: &'a [String],
    /// The language of its words.
    pub language: Language,
}

pub(super) fn translate(language: Language, words: [&'static str; 3]) -> &'static str {
    words[language as usize]
}

impl Notation<'_> {
    /// `Ra6-c4[c3=b] #`, with `goal` if the move reaches it.
    pub fn long_move(&self, played: &Played, goal: Option<Goal>) -> String {
        let mut text = self.bare_move(played);
        if played.check && !goal.is_some_and(|goal| goal.ends_game() || goal == Goal::Check) {
            text += " +";
        }
        match goal {
            // The move itself shows these.
            None | Some(Goal::AnyMove | Goal::Castling | Goal::EnPassant) => text,
            // Popeye has no sign for these.
            Some(goal) if goal.follows_units() => text,
            Some(goal) => text + " " + goal.sign(),
        }
    }

    fn line(&self, line: &Line, text: &mut String) -> std::fmt::Result {
        if line.skips_first_move {
            text.push_str("  1...  ...");
        }
        for (index, (played, number)) in line.moves.iter().zip(&line.numbers).enumerate() {
            if index > 0 {
                text.push(' ');
            }
            match number {
                Some(number) => write!(text, "{number:3}.")?,
                None if index == 0 => text.push_str("  1..."),
                None => {}
            }
            text.push_str(&self.long_move(played, line.goal.filter(|_| index + 1 == line.moves.len())));
        }
        writeln!(text)
    }

    fn mark(&self, mark: Mark, meanwhile: &[Effect]) -> String {
        let word = match mark {
            Mark::Threat => translate(self.language, [" threat:", " Drohung:", " menace:"]),
            Mark::Check => " +",
            Mark::Zugzwang => translate(self.language, [" zugzwang.", " Zugzwang.", " blocus."]),
        };
        format!("{word}{}", self.bare_effects(meanwhile))
    }

    fn tree_move(&self, node: &TreeMove, text: &mut String) -> std::fmt::Result {
        let ply = usize::from(node.ply);
        let (number, width) = (ply.div_ceil(2), (4 * ply - 1).max(4));
        let dots = if ply % 2 == 0 { "..." } else { "." };
        let verdict = match node.role {
            Role::Key | Role::Refutation => " !",
            Role::Try => " ?",
            Role::Obligation => " ?!?",
            Role::Threat | Role::Defence | Role::Continuation | Role::Unanswered => "",
        };
        let mark = node.mark.map(|mark| self.mark(mark, &node.meanwhile)).unwrap_or_default();
        writeln!(text, "{number:width$}{dots}{}{verdict}{mark}", self.long_move(&node.played, node.goal))?;
        if node.role == Role::Unanswered {
            let refutes = translate(self.language, ["refutes.", "widerlegt.", "refute."]);
            writeln!(text, "{:1$}{refutes}", "", 4 * ply)?;
        }
        Ok(())
    }
}

/// Lays out the findings of one twin as they come. Each part opens with a blank line.
pub struct SolutionWriter<'a> {
    notation: Notation<'a>,
    phase_is_new: bool,
    refuting: bool,
}

impl<'a> SolutionWriter<'a> {
    /// A writer for one twin.
    pub fn new(notation: Notation<'a>) -> Self {
        Self { notation, phase_is_new: true, refuting: false }
    }

    /// The whole lines that show `finding`, if any do.
    pub fn write(&mut self, finding: &Finding) -> String {
        let mut text = String::new();
        let opens_part = matches!(finding, Finding::Move(TreeMove { role: Role::Key | Role::Try, .. }));
        if let Finding::Phase(_) = finding {
            self.phase_is_new = true;
        } else if std::mem::take(&mut self.phase_is_new) || opens_part {
            self.refuting = false;
            text.push('\n');
        }
        let language = self.notation.language;
        // Writing to a string cannot fail.
        let _ = match finding {
            Finding::Phase(_) => Ok(()),
            Finding::KingEnPrise => {
                let notice = [
                    "no play: the side that would begin is giving check",
                    "kein Spiel: die beginnende Partei bietet schon Schach",
                    "pas de jeu : le camp qui commence donne deja echec",
                ];
                writeln!(text, "{}", translate(language, notice))
            }
            Finding::Mark(mark, meanwhile) => writeln!(text, "{}", self.notation.mark(*mark, meanwhile)),
            Finding::Count { games, listed, is_exact } => {
                let [least, total, shown] = [
                    ["at least ", "mindestens ", "au moins "],
                    ["solutions in all", "Loesungen insgesamt", "solutions en tout"],
                    ["listed", "aufgelistet", "affichees"],
                ]
                .map(|words| translate(language, words));
                writeln!(text, "\n{}{games} {total}, {listed} {shown}", if *is_exact { "" } else { least })
            }
            Finding::Line(line) => self.notation.line(line, &mut text),
            Finding::Move(node) => {
                if node.role == Role::Refutation && !std::mem::replace(&mut self.refuting, true) {
                    text += translate(language, ["    but\n", "    Aber\n", "    mais\n"]);
                }
                self.notation.tree_move(node, &mut text)
            }
        };
        text
    }
}

/// The word that stands before the twins of a diagram that is not itself to be solved.
pub fn zero_position(language: Language) -> &'static str {
    translate(language, ["zeroposition", "NullStellung", "zeroposition"])
}

/// The last line of a problem's solution.
pub fn closing_line(language: Language, complete: bool, time: Duration) -> String {
    let verdict = match complete {
        true => ["solution finished.", "Loesung beendet.", "solution terminee."],
        false => ["Partial solution", "Partielle Loesung", "Solution partielle"],
    };
    let label = translate(language, ["Time", "Zeit", "Temps"]);
    format!("{} {label} = {:.3} s", translate(language, verdict), time.as_secs_f64())
}
