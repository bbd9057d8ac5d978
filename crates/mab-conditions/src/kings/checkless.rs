use crate::prelude::*;

const KEYWORD: Keyword = Keyword::new("ChecklessChess", "No move may give check, unless it mates.");

pub const DEFINITION: Definition = Definition::new(KEYWORD, |_| Box::new(Checkless)).example(EXAMPLE);

const EXAMPLE: &str = "pieces white Ka3 Ra5 black Ka1 Pb2 stipulation h#1 condition ChecklessChess";

#[derive(Clone)]
struct Checkless;

condition!(Checkless: vetoes; Guarantees::OF_A_REFEREE);

impl<I: Instance> Veto<I> for Checkless {
    fn forbids(&self, judge: Judge<I>, after: &Position<I>) -> bool {
        is_mere_check(judge, after, &mut Vec::new()).unwrap_or_else(|| {
            judge.rules.doubt("whether some check mates depends on an endless series of cross-checks; it was counted as illegal");
            true
        })
    }

    fn reason(&self) -> &'static str {
        "it gives check without mating"
    }
}

/// A parry that checks must mate in its turn. `chain` holds the checks that wait for this answer:
/// where cross-checks return to one of them, there is none.
fn is_mere_check<I: Instance>(
    judge: Judge<I>,
    position: &Position<I>,
    chain: &mut Vec<mab_rules::Key>,
) -> Option<bool> {
    let rules = judge.rules;
    if !rules.in_check(position, position.turn()) {
        return Some(false);
    }
    let mut replies = Vec::new();
    rules.candidates(position, &mut replies);
    let mut cross_checks = Vec::new();
    for after in
        replies.into_iter().map(|reply| rules.play(position, reply)).filter(|after| judge.allows(after))
    {
        if !rules.in_check(&after, after.turn()) {
            return Some(true);
        }
        cross_checks.push(after);
    }
    let key = rules.key(position, 0);
    if chain.contains(&key) || (chain.len() == LONGEST_CHAIN && !cross_checks.is_empty()) {
        return None;
    }
    chain.push(key);
    let mut verdict = Some(false);
    for after in &cross_checks {
        match is_mere_check(judge, after, chain) {
            Some(true) => {}
            None => verdict = None,
            Some(false) => {
                verdict = Some(true);
                break;
            }
        }
    }
    chain.pop();
    verdict
}

const LONGEST_CHAIN: usize = 16;
