//! Help with misspelt words.

/// The candidate that `word` most likely meant, in any letter case, if any is close.
pub fn nearest<'a>(word: &str, candidates: impl IntoIterator<Item = &'a str>) -> Option<&'a str> {
    const LONGEST_WORD: usize = 64;
    if word.chars().nth(LONGEST_WORD).is_some() {
        return None;
    }
    let word = word.to_lowercase();
    let length = word.chars().count();
    let scored = candidates.into_iter().map(|candidate| {
        let lower = candidate.to_lowercase();
        let whole = strsim::damerau_levenshtein(&word, &lower);
        // The word may be a misspelt abbreviation.
        let start = strsim::damerau_levenshtein(&word, &lower.chars().take(length).collect::<String>());
        (whole.min(start), whole, candidate)
    });
    let (distance, _, candidate) = scored.min()?;
    (distance <= (length / 3).max(1) && distance < length).then_some(candidate)
}

#[cfg(test)]
mod tests {
    use super::nearest;

    #[test]
    fn suggests_only_what_is_close() {
        let words = ["Circe", "Pandemic", "Stipulation"];
        assert_eq!(nearest("circee", words), Some("Circe"));
        assert_eq!(nearest("stpi", words), Some("Stipulation"));
        assert_eq!(nearest("banana", words), None);
    }
}
