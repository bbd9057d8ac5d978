//! The conditions: a file each, and a line in [`REGISTRY`].

mod andernach;
mod annan;
mod anti_andernach;
mod attributes;
mod bare_king;
mod bgl;
mod breton;
mod castling_across_edge;
mod chameleon;
mod checkless;
mod circe;
mod definition;
mod einstein;
mod exclusive;
mod ghost;
mod grid;
mod haaner;
mod half_neutral;
mod hole;
mod imitator;
mod influencer;
mod isardam;
mod king_race;
mod koeko;
mod lese_majeste;
mod madrasi;
mod magic_squares;
mod make_and_take;
mod masand;
mod maximummer;
mod midline_pawns;
mod monochrome;
mod no_capture;
mod no_checks;
mod non_royal_kings;
mod null_moves;
mod orphan;
mod pandemic;
mod patrol;
mod peace_bump;
mod prelude;
mod resolve;
mod rex_multiplex;
mod royal_dynasty;
mod sat;
mod sentinelles;
mod series_capture;
mod siamese_kings;
mod slot_list;
mod swapping_kings;
mod take_and_make;
mod transmuted_kings;
mod uncapturable;
mod volage;
mod wormholes;
mod wraps;

use definition::Definition;
pub use resolve::{entries, rulebook};

/// Conditions set up, and their hooks run, in this order. It is part of their meaning.
const REGISTRY: &[Definition] = &[
    wraps::VERTICAL_CYLINDER,
    wraps::HORIZONTAL_CYLINDER,
    wraps::TORUS,
    peace_bump::DEFINITION,
    null_moves::DEFINITION,
    castling_across_edge::DEFINITION,
    midline_pawns::DEFINITION,
    hole::DEFINITION,
    attributes::NEUTRAL,
    attributes::ROYAL,
    // Powers.
    transmuted_kings::DEFINITION,
    make_and_take::DEFINITION,
    annan::DEFINITION,
    circe::MARS_CIRCE,
    orphan::DEFINITION,
    // Limits.
    no_capture::DEFINITION,
    uncapturable::DEFINITION,
    grid::DEFINITION,
    monochrome::DEFINITION,
    madrasi::DEFINITION,
    patrol::PATROL,
    patrol::LORTAP,
    lese_majeste::DEFINITION,
    // Effects.
    take_and_make::DEFINITION,
    haaner::DEFINITION,
    chameleon::DEFINITION,
    breton::DEFINITION,
    ghost::DEFINITION,
    wormholes::DEFINITION,
    einstein::DEFINITION,
    half_neutral::DEFINITION,
    circe::ANTI_CIRCE,
    andernach::DEFINITION,
    anti_andernach::DEFINITION,
    volage::DEFINITION,
    magic_squares::DEFINITION,
    swapping_kings::DEFINITION,
    swapping_kings::WHITE,
    swapping_kings::BLACK,
    circe::CIRCE,
    circe::LAST_CAPTURE,
    sentinelles::DEFINITION,
    masand::DEFINITION,
    influencer::DEFINITION,
    royal_dynasty::DEFINITION,
    pandemic::DEFINITION,
    series_capture::DEFINITION,
    bgl::DEFINITION,
    koeko::KOEKO,
    koeko::ANTI_KOEKO,
    imitator::DEFINITION,
    isardam::DEFINITION,
    // Check and legality.
    sat::DEFINITION,
    no_checks::DEFINITION,
    checkless::DEFINITION,
    exclusive::DEFINITION,
    maximummer::DEFENDER,
    maximummer::BLACK,
    maximummer::WHITE,
    // Kings and endings.
    non_royal_kings::DEFINITION,
    siamese_kings::DEFINITION,
    rex_multiplex::DEFINITION,
    bare_king::DEFINITION,
    king_race::DEFINITION,
];

/// The pairs that have no meaning together, and why.
const CLASHES: &[(Definition, Definition, &str)] = &[
    (ghost::DEFINITION, circe::CIRCE, "each brings the victim back in its own way"),
    (pandemic::DEFINITION, attributes::NEUTRAL, "a neutral unit would have to keep its distance from itself"),
    (swapping_kings::DEFINITION, siamese_kings::DEFINITION, SEVERAL_KINGS),
    (swapping_kings::DEFINITION, rex_multiplex::DEFINITION, SEVERAL_KINGS),
    (swapping_kings::WHITE, siamese_kings::DEFINITION, SEVERAL_KINGS),
    (swapping_kings::WHITE, rex_multiplex::DEFINITION, SEVERAL_KINGS),
    (swapping_kings::BLACK, siamese_kings::DEFINITION, SEVERAL_KINGS),
    (swapping_kings::BLACK, rex_multiplex::DEFINITION, SEVERAL_KINGS),
    (swapping_kings::DEFINITION, swapping_kings::WHITE, SWAP_TWICE),
    (swapping_kings::DEFINITION, swapping_kings::BLACK, SWAP_TWICE),
    (royal_dynasty::DEFINITION, attributes::ROYAL, "each says who is royal"),
    (circe::MARS_CIRCE, orphan::DEFINITION, "nothing says on which square an orphan is lent its walk"),
    (circe::MARS_CIRCE, imitator::DEFINITION, WHICH_WAY),
    (make_and_take::DEFINITION, imitator::DEFINITION, WHICH_WAY),
    (take_and_make::DEFINITION, imitator::DEFINITION, WHICH_WAY),
    (circe::MARS_CIRCE, annan::DEFINITION, WHERE_LENT),
    (make_and_take::DEFINITION, annan::DEFINITION, WHERE_LENT),
    (series_capture::DEFINITION, imitator::DEFINITION, WHICH_WAY),
    (make_and_take::DEFINITION, circe::MARS_CIRCE, "each says where a capture begins"),
    (circe::PARRAIN_CIRCE, series_capture::DEFINITION, "nothing says which move is the next"),
    (bgl::DEFINITION, series_capture::DEFINITION, "nothing says how long a series of captures is"),
    (koeko::KOEKO, koeko::ANTI_KOEKO, "no move can satisfy both"),
    (make_and_take::DEFINITION, orphan::DEFINITION, "an orphan's walk would depend on itself"),
    (royal_dynasty::DEFINITION, attributes::NEUTRAL, "a neutral king would be of both dynasties"),
];

const SEVERAL_KINGS: &str = "nothing says which of several kings change places";
const SWAP_TWICE: &str = "nothing says whether the kings change places once or twice";
const WHERE_LENT: &str = "nothing says on which square a unit is lent its walk";
const WHICH_WAY: &str = "nothing says which part of a capture an imitator copies";
