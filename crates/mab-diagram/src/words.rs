//! Users' text, made safe to show.

/// `text` on one line, with whatever would steer a terminal or break XML spelt out.
pub fn visible(text: &str) -> String {
    let mut shown = String::new();
    let mut column = 0;
    for c in text.chars() {
        let before = shown.len();
        match c {
            '\t' => shown.push_str(&" ".repeat(8 - column % 8)),
            _ if is_hidden(c) => shown.extend(c.escape_unicode()),
            _ => shown.push(c),
        }
        column += shown[before..].chars().count();
    }
    shown
}

fn is_hidden(c: char) -> bool {
    let steers_layout = matches!(c, '\u{2028}'..='\u{202e}' | '\u{2066}'..='\u{2069}');
    c.is_control() || steers_layout || matches!(c, '\u{fffe}' | '\u{ffff}')
}

/// The [`visible`] lines of all these texts.
pub fn lines<'a>(texts: impl IntoIterator<Item = &'a String>) -> Vec<String> {
    texts.into_iter().flat_map(|text| text.lines()).map(|line| visible(line.trim_end())).collect()
}

/// Breaks `line` to fit `room`, at a space or else after a hyphen, where one is near the end.
pub fn wrap(line: &str, room: f32, width: impl Fn(char) -> f32) -> Vec<&str> {
    let mut parts = Vec::new();
    let mut rest = line;
    loop {
        let mut used = 0.0;
        let overflow = rest.char_indices().find(|&(index, c)| {
            used += width(c);
            used > room && index > 0
        });
        let Some((end, c)) = overflow else { break };
        let is_late = |&at: &usize| at > end / 3 && !rest[..at].trim().is_empty();
        let space = rest[..end + c.len_utf8()].rfind(' ').filter(is_late);
        let hyphen = rest[..end].rfind('-').map(|at| at + 1).filter(is_late);
        let (part, tail) = rest.split_at(space.or(hyphen).unwrap_or(end));
        parts.push(part.trim_end());
        rest = tail.trim_start();
    }
    if !rest.is_empty() || parts.is_empty() {
        parts.push(rest);
    }
    parts
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn lines_break_at_spaces_then_hyphens_then_anywhere() {
        let wrap = |line, room| wrap(line, room, |_| 1.0);
        assert_eq!(wrap("one two three", 7.0), ["one two", "three"]);
        assert_eq!(wrap("  äbcdéfg", 5.0), ["  äbc", "défg"]);
        assert_eq!(wrap("= a1-b2-c3", 9.0), ["= a1-b2-", "c3"]);
        assert_eq!(wrap("ab", 0.0), ["a", "b"]);
        assert_eq!(wrap("", 5.0), [""]);
    }

    #[test]
    fn tabs_keep_their_columns() {
        assert_eq!(visible("é\tb\u{1b}"), "é       b\\u{1b}");
    }
}
