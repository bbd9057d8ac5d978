//! The parts of a diagram, for a program that draws its own board.

use mab_board::Step;
use mab_model::{Fault, Square};

use crate::figurine::casting::{self, Stock};
use crate::figurine::{Figurine, SIZE, Shape, Turn};
use crate::picture::font::Fonts;
use crate::picture::svg;
use crate::view::{Livery, View};
use crate::{Diagram, trail};

const SHAPES: [(&str, Shape); 12] = [
    ("pawn", Shape::Pawn),
    ("knight", Shape::Knight),
    ("bishop", Shape::Bishop),
    ("rook", Shape::Rook),
    ("queen", Shape::Queen),
    ("king", Shape::King),
    ("commoner", Shape::Commoner),
    ("amazon", Shape::Amazon),
    ("chancellor", Shape::Chancellor),
    ("archbishop", Shape::Archbishop),
    ("gryphon", Shape::Gryphon),
    ("aanca", Shape::Aanca),
];
const TURNS: [(&str, Turn); 4] =
    [("upright", Turn::Upright), ("left", Turn::Left), ("right", Turn::Right), ("over", Turn::Over)];
const LIVERIES: [(&str, Livery); 3] =
    [("white", Livery::White), ("black", Livery::Black), ("neutral", Livery::Neutral)];
const LONGEST_BADGE: usize = 6;

impl Diagram<'_> {
    /// The name of each kind's [`figurine`], in the variant's order: `knight-over`.
    pub fn figurines(&self) -> Vec<String> {
        let kinds: Vec<_> = self.variant.kinds().collect();
        let name = |Figurine { shape, turn, badge }| {
            let badge: Option<String> = badge.map(|it| it.replace(|c: char| !c.is_ascii_alphanumeric(), "X"));
            let words = [name_in(&SHAPES, shape), name_in(&TURNS, turn), badge.as_deref()];
            words.into_iter().flatten().collect::<Vec<_>>().join("-")
        };
        casting::cast(self, &kinds, Stock::Full).into_values().map(name).collect()
    }

    /// The steps of `path`. Two cells of a wrapped board do not tell which way round a step went.
    ///
    /// # Errors
    ///
    /// If the path has no step, or the position does not fit the board.
    pub fn steps(&self, path: &[Square]) -> Result<Vec<Step>, Fault> {
        trail::steps(&View::new(self)?, path)
    }
}

/// One figurine as SVG, by its colour and its name: `white-knight-over`. The colour may be `neutral`.
pub fn figurine(name: &str) -> Option<String> {
    let mut words = name.splitn(4, '-');
    let livery = named(&LIVERIES, words.next()?)?;
    let (shape, turn) = (named(&SHAPES, words.next()?)?, named(&TURNS, words.next()?)?);
    let badge = words.next().map(String::from);
    let is_badge = |it: &String| {
        (1..=LONGEST_BADGE).contains(&it.len()) && it.bytes().all(|byte| byte.is_ascii_alphanumeric())
    };
    if !badge.iter().all(is_badge) {
        return None;
    }
    let drawing = Figurine { shape, turn, badge }.draw(livery, &Fonts::new());
    let [whole, right] =
        [drawing.whole, drawing.right_half].map(|inks| inks.iter().map(svg::ink).collect::<String>());
    // An inner viewport clips without an id, which would clash in a page.
    let half = SIZE / 2.0;
    Some(format!(
        "<svg xmlns=\"http://www.w3.org/2000/svg\" viewBox=\"0 0 {SIZE} {SIZE}\">\n\
         <g stroke-linecap=\"round\" stroke-linejoin=\"round\">\n{whole}\
         <svg x=\"{half}\" width=\"{half}\" height=\"{SIZE}\" viewBox=\"{half} 0 {half} {SIZE}\">\n{right}</svg>\n\
         </g>\n</svg>\n"
    ))
}

fn named<T: Copy>(table: &[(&str, T)], word: &str) -> Option<T> {
    table.iter().find(|(name, _)| *name == word).map(|&(_, value)| value)
}

fn name_in<T: PartialEq>(table: &[(&'static str, T)], value: T) -> Option<&'static str> {
    table.iter().find(|(_, it)| *it == value).map(|&(name, _)| name)
}

#[cfg(test)]
mod tests {
    use mab_model::{Piece, Variant};

    use super::*;

    #[test]
    fn every_name_has_its_own_drawing() {
        let mut variant = Variant::chess();
        let twin = variant.pieces[1].clone();
        variant.pieces.extend(('C'..='H').map(|letter| Piece { letter, ..twin.clone() }));
        let names = Diagram::new(&variant, &variant.start).figurines();
        assert_eq!((names[1].as_str(), names[11].as_str()), ("knight-upright", "knight-left-H"));
        let drawings = names.iter().map(|name| figurine(&format!("neutral-{name}")).unwrap());
        assert_eq!(drawings.collect::<std::collections::BTreeSet<_>>().len(), 12);
        assert_eq!(figurine("white-knight-left-<b>"), None);
    }
}
