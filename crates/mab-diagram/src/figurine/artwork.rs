//! The drawings of the figurines, in a square of 100 with y downwards.
//!
//! They are written in SVG's absolute `M`, `L`, `Q`, `C` and `Z`, with `O x y radius` for a circle.

use tiny_skia::{Path, PathBuilder};

pub struct Artwork {
    /// Outlined areas in the side's colour, from back to front.
    pub parts: &'static [&'static str],
    /// Where parts meet. Black needs them drawn in white.
    pub seams: &'static str,
    /// Lines in the other colour.
    pub lines: &'static str,
    /// Areas in the other colour.
    pub spots: &'static str,
}

const PLINTH: &str = "M 21 88 L 21 84 Q 21 78 28 78 L 72 78 Q 79 78 79 84 L 79 88 Z";
const CIRCLET: &str = "M 27 67 Q 50 60 73 67 L 72 75 L 76 84 Q 50 93 24 84 L 28 75 Z";

pub const PAWN: Artwork = Artwork {
    parts: &[
        "M 43 50 C 43 63 39 71 32 79 L 68 79 C 61 71 57 63 57 50 Z",
        "M 26 88 L 26 85 Q 26 78 33 78 L 67 78 Q 74 78 74 85 L 74 88 Z",
        "M 35 52 Q 35 44 44 43 L 56 43 Q 65 44 65 52 Z",
        "O 50 32 12",
    ],
    seams: "",
    lines: "",
    spots: "",
};

pub const KNIGHT: Artwork = Artwork {
    parts: &[
        "M 32 79 C 32 65 47 61 49 47 C 44 52 38 52 34 55 C 30 58 29 63 24 63 C 19 63 13 59 13 53 \
         C 13 48 21 40 24 32 C 26 27 29 24 33 22 L 32 11 L 42 19 L 48 10 L 52 20 \
         C 73 23 82 46 80 79 Z",
        "M 26 88 L 26 84 Q 26 78 33 78 L 78 78 Q 85 78 85 84 L 85 88 Z",
    ],
    seams: "M 36 78 L 76 78",
    lines: "M 55 28 C 68 34 73 50 73 70 M 49 47 Q 51 43 50 39 M 22 60 L 26 55",
    spots: "O 34 34 2.9 O 19.5 52 1.8",
};

pub const BISHOP: Artwork = Artwork {
    parts: &[
        "M 44 72 C 42 81 30 79 22 79 Q 16 79 13 82 L 17 89 C 26 84 43 92 50 82 \
         C 57 92 74 84 83 89 L 87 82 Q 84 79 78 79 C 70 79 58 81 56 72 Z",
        "M 37 60 L 63 60 L 67 71 Q 50 78 33 71 Z",
        "M 50 20 C 61 28 70 36 70 47 Q 70 57 63 62 Q 50 59 37 62 Q 30 57 30 47 C 30 36 39 28 50 20 Z",
        "O 50 15 5",
    ],
    seams: "M 39 62 Q 50 59 61 62 M 38 70 Q 50 73 62 70",
    lines: "M 50 35 L 50 52 M 43 42 L 57 42",
    spots: "",
};

pub const ROOK: Artwork = Artwork {
    parts: &[
        "M 34 38 L 32 70 L 68 70 L 66 38 Z",
        "M 32 69 L 68 69 L 73 78 L 27 78 Z",
        PLINTH,
        "M 25 14 L 36 14 L 36 22 L 44.5 22 L 44.5 14 L 55.5 14 L 55.5 22 L 64 22 L 64 14 L 75 14 \
         L 75 31 L 66 39 L 34 39 L 25 31 Z",
    ],
    seams: "M 37 39 L 63 39 M 35 69 L 65 69 M 30 78 L 70 78",
    lines: "M 29 31 L 71 31",
    spots: "",
};

pub const QUEEN: Artwork = Artwork {
    parts: &[
        "M 27 68 L 14 30 L 32 54 L 31 21 L 44 51 L 50 17 L 56 51 L 69 21 L 68 54 L 86 30 L 73 68 Z",
        CIRCLET,
        "O 13 27 4.6 O 30.5 18 4.6 O 50 14 4.6 O 69.5 18 4.6 O 87 27 4.6",
    ],
    seams: "M 30 66.5 Q 50 60.5 70 66.5",
    lines: "M 31 75 Q 50 69 69 75 M 30 82 Q 50 77 70 82",
    spots: "",
};

pub const KING: Artwork = Artwork {
    parts: &[
        "M 47.5 8 L 52.5 8 L 52.5 13 L 58 13 L 58 18 L 52.5 18 L 52.5 28 L 47.5 28 L 47.5 18 L 42 18 \
         L 42 13 L 47.5 13 Z",
        "M 50 58 C 43 46 37 27 50 27 C 63 27 57 46 50 58 Z",
        "M 50 66 L 50 55 C 44 38 31 33 22 36 C 8 41 11 57 27 68 Z",
        "M 50 66 L 50 55 C 56 38 69 33 78 36 C 92 41 89 57 73 68 Z",
        CIRCLET,
    ],
    seams: "M 30 66.5 Q 50 60.5 70 66.5 M 45 58 C 41 43 31 38 24 41 C 15 45 18 54 29 61 \
            M 55 58 C 59 43 69 38 76 41 C 85 45 82 54 71 61",
    lines: "M 31 75 Q 50 69 69 75 M 30 82 Q 50 77 70 82",
    spots: "",
};

/// The king's circlet under a plain cap.
pub const COMMONER: Artwork = Artwork {
    parts: &["M 27 68 C 14 50 28 30 50 30 C 72 30 86 50 73 68 Z", "O 50 24 6", CIRCLET],
    seams: "M 30 66.5 Q 50 60.5 70 66.5",
    lines: "M 31 75 Q 50 69 69 75 M 30 82 Q 50 77 70 82 M 45 36 Q 36 46 39 58 M 55 36 Q 64 46 61 58",
    spots: "",
};

/// An eagle's head with a lion's ear, in profile.
pub const GRYPHON: Artwork = Artwork {
    parts: &[
        "M 36 66 L 31 79 L 72 79 L 70 64 Z",
        "M 24 88 L 24 84 Q 24 78 31 78 L 73 78 Q 80 78 80 84 L 80 88 Z",
        "M 33 24 C 39 17 49 16 57 18 Q 66 11 78 10 Q 76 19 70 26 Q 76 33 85 35 L 75 41 Q 78 49 86 54 \
         L 75 56 Q 76 64 81 71 L 67 66 L 61 73 L 53 65 L 44 73 L 39 65 L 28 70 C 29 60 38 55 37 45 Z",
        "M 33 24 C 17 23 8 35 14 52 Q 17 44 23 43 Q 29 48 38 47 L 43 41 Q 34 35 33 24 Z",
    ],
    seams: "M 35 78 L 69 78 M 33 27 Q 35 36 42 41 L 37 45 M 39 66 L 44 73 L 53 65 L 61 73 L 67 66",
    lines: "M 23 40 Q 30 38 38 41 M 40 25 L 54 28 M 62 39 Q 62 46 66 51 M 52 47 Q 51 52 53 57",
    spots: "O 46.5 30.5 3.2",
};

/// The giant bird, with its wings raised.
pub const AANCA: Artwork = Artwork {
    parts: &[
        "M 44 46 C 33 44 22 32 14 15 Q 8 27 15 37 L 9 37 Q 10 48 20 52 L 15 55 Q 20 63 29 62 \
         L 27 67 Q 36 70 44 63 Z",
        "M 56 46 C 67 44 78 32 86 15 Q 92 27 85 37 L 91 37 Q 90 48 80 52 L 85 55 Q 80 63 71 62 \
         L 73 67 Q 64 70 56 63 Z",
        "M 45 68 L 31 85 L 42 84 L 50 90 L 58 84 L 69 85 L 55 68 Z",
        "M 50 75 C 37 66 38 50 44 40 Q 47 34 43 30 L 32 30 Q 34 22 41 20 C 45 12 58 14 58 26 \
         C 58 32 55 35 57 41 C 62 51 63 66 50 75 Z",
    ],
    seams: "M 41 49 Q 37 65 50 75 Q 63 65 59.5 49",
    lines: "M 19 39 Q 26 47 34 51 M 24 53 Q 29 56 34 57 M 81 39 Q 74 47 66 51 M 76 53 Q 71 56 66 57",
    spots: "O 48.5 23 2.4",
};

/// The path that `data` describes, unless it is empty.
pub fn trace(data: &str) -> Option<Path> {
    let mut path = PathBuilder::new();
    let mut words = data.split_whitespace();
    while let Some(command) = words.next() {
        let mut n = || words.next().and_then(|word| word.parse().ok()).expect("artwork has its numbers");
        match command {
            "M" => path.move_to(n(), n()),
            "L" => path.line_to(n(), n()),
            "Q" => path.quad_to(n(), n(), n(), n()),
            "C" => path.cubic_to(n(), n(), n(), n(), n(), n()),
            "O" => path.push_circle(n(), n(), n()),
            "Z" => path.close(),
            _ => unreachable!("artwork has no command {command}"),
        }
    }
    path.finish()
}
