//! Users' text as LaTeX that prints it, whatever it holds.

use mab_model::Fault;

/// `line` as one group, which also hides `; ` and `, ` from the package's lists.
pub fn escape(line: &str) -> Result<String, Fault> {
    let mut latex = String::from("{");
    let mut previous = ' ';
    for c in line.chars() {
        match c {
            '#' | '$' | '%' | '&' | '_' | '{' | '}' => latex.extend(['\\', c]),
            '\\' => latex += r"\textbackslash{}",
            '^' => latex += r"\textasciicircum{}",
            '~' => latex += r"\textasciitilde{}",
            '`' => latex += r"\textasciigrave{}",
            '"' => latex += r"\textquotedbl{}",
            '\u{2212}' => latex += r"\textminus{}",
            '\u{2194}' => latex += r"$\leftrightarrow$",
            ' ' if previous == ' ' => latex.push('~'),
            // Doubled, these would merge into a dash or a quotation mark.
            '-' | '<' | '>' | ',' | '\'' if previous == c => latex += &format!(r"\kern0pt{c}"),
            _ if is_settable(c) => latex.push(c),
            _ => {
                return Err(Fault::unsupported(format!(
                    "pdflatex cannot set \"{c}\" (U+{:04X})",
                    u32::from(c)
                ))
                .help("write it in Latin letters, or ask for SVG"));
            }
        }
        previous = c;
    }
    Ok(latex + "}")
}

/// Whether LaTeX knows the character in the T1 encoding.
fn is_settable(c: char) -> bool {
    matches!(c, ' '..='~' | '\u{a0}'..='\u{17e}' | 'Ș'..='ț') && !"ĦħĸĿŀŉŦŧ".contains(c)
        || "–—‘’‚“”„†‡•…‹›€←↑→↓№".contains(c)
}
