//! Signs as magazines and web pages print them, and the ASCII that they stand for.

/// White space, or a sign that prints nothing: a byte order mark, or the end-of-file mark of DOS.
pub fn is_space(sign: char) -> bool {
    sign.is_whitespace() || matches!(sign, '\u{feff}' | '\u{200b}' | '\u{1a}')
}

/// The ASCII sign that a typesetter's sign stands for.
pub fn plain(sign: char) -> char {
    match sign {
        '\u{2010}'..='\u{2015}' | '\u{2212}' => '-',
        '×' => 'x',
        '‡' | '≠' | '♯' => '#',
        '†' => '+',
        _ if is_space(sign) => ' ',
        _ => sign,
    }
}

/// `text` as Popeye's keywords are spelt: in small letters, with `ae` for `ä` and `e` for `é`.
pub fn spell_out(text: &str) -> impl Iterator<Item = char> + '_ {
    text.chars().flat_map(char::to_lowercase).flat_map(|sign| {
        let spelling = match sign {
            'ä' => "ae",
            'ö' => "oe",
            'ü' => "ue",
            'ß' => "ss",
            'à' | 'â' => "a",
            'ç' => "c",
            'é' | 'è' | 'ê' | 'ë' => "e",
            'î' | 'ï' => "i",
            'ô' => "o",
            'û' | 'ù' => "u",
            '→' => "->",
            '⇒' => "=>",
            '↔' => "<-->",
            _ => "",
        };
        spelling.chars().chain(spelling.is_empty().then(|| plain(sign)))
    })
}

/// The letter, as in FEN, of the figurine that is all of `text`. Its colour says nothing, as
/// print often has one set for both sides.
pub fn figurine(text: &str) -> Option<char> {
    let mut signs = text.trim_end_matches(is_style).chars();
    let index = u32::from(signs.next()?).checked_sub('♔'.into()).filter(|_| signs.next().is_none())?;
    "KQRBNPKQRBNP".chars().nth(index as usize)
}

/// Whether `sign` only asks for the one before it to be shown as text, or as a picture.
pub fn is_style(sign: char) -> bool {
    matches!(sign, '\u{fe0e}' | '\u{fe0f}')
}
