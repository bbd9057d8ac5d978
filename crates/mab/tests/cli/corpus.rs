//! Problems whose answers an independent exhaustive search found.

use crate::run::{feed, objects};

/// Each key or line, sorted, with its moves cut down to their squares and promotions.
fn answers(solution: &str) -> Vec<Vec<&str>> {
    let lines = solution.lines().filter(|line| line.trim_start().starts_with("1."));
    let mut answers: Vec<Vec<_>> = lines
        .map(|line| {
            let words = line.split_whitespace().filter(|word| word.contains(['-', '*']));
            words.map(|word| word.split('[').next().unwrap()).collect()
        })
        .collect();
    answers.sort();
    answers
}

fn check(corpus: &str) {
    for case in objects(corpus) {
        let expected = answers(case["expected"].as_str().unwrap());
        let run = feed(&["solve"], case["input"].as_str().unwrap()).ok().prints("solution finished.");
        assert!(!expected.is_empty());
        assert_eq!(answers(run.solution()), expected, "{}", case["id"]);
    }
}

#[test]
fn pandemic_problems() {
    check(include_str!("../data/pandemic.jsonl"));
}

#[test]
fn problems_on_betzas_boards() {
    check(include_str!("../data/boards.jsonl"));
}
