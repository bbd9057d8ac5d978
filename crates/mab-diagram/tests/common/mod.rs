//! Variants and positions to draw.
#![allow(dead_code)]

use fastrand::Rng;
use mab_board::{Hop, Leg, Route, Step, Walk};
use mab_diagram::{Diagram, Header};
use mab_model::{Axis, Geometry, Kind, Piece, Setup, Side, Square, Unit, Variant};

pub fn piece(letter: char, name: &str, betza: &str, walk: Walk) -> Piece {
    Piece { letter, name: name.into(), betza: betza.into(), walk, royal: false, pawn: false }
}

fn bent(first: Step, ride: Step) -> Walk {
    let mut routes = Vec::new();
    for step in first.symmetries() {
        for on in ride.symmetries().into_iter().filter(|on| on.file * step.file + on.rank * step.rank > 0) {
            routes.push(Route { lead: vec![Leg { step, stops: true }], ..Route::ride(on) });
        }
    }
    Walk { routes }
}

/// The orthodox pieces, with S for the knight, and twenty fairy ones.
pub fn fairy(files: usize, ranks: usize, levels: usize) -> Variant {
    let knighted = |rides: &[(i8, i8)]| Walk {
        routes: [Walk::rider(rides).routes, Walk::leaper(&[(1, 2)]).routes].concat(),
    };
    let mut grasshopper = Walk::rider(&[(0, 1), (1, 1)]);
    grasshopper.routes.iter_mut().for_each(|route| route.hop = Hop::JustBeyond);
    let mut berolina = Walk::pawn();
    berolina.routes.iter_mut().for_each(|route| std::mem::swap(&mut route.moves, &mut route.captures));

    let mut variant = Variant::chess();
    variant.geometry = Geometry::new(files, ranks, levels).unwrap();
    variant.pieces[1].letter = 'S';
    variant.pieces.extend([
        piece('G', "gryphon", "FtR", bent(Step::flat(1, 1), Step::flat(0, 1))),
        piece('A', "aanca", "WtB", bent(Step::flat(0, 1), Step::flat(1, 1))),
        piece('N', "nightrider", "NN", Walk::rider(&[(1, 2)])),
        piece('Z', "amazon", "QN", knighted(&[(0, 1), (1, 1)])),
        piece('C', "commoner", "K", Walk::leaper(&[(0, 1), (1, 1)])),
        piece('E', "chancellor", "RN", knighted(&[(0, 1)])),
        piece('I', "archbishop", "BN", knighted(&[(1, 1)])),
        piece('H', "grasshopper", "gQ", grasshopper),
        Piece { pawn: true, ..piece('O', "berolina pawn", "mfFcfW", berolina) },
        piece('W', "wazir", "W", Walk::leaper(&[(0, 1)])),
        piece('F', "fers", "F", Walk::leaper(&[(1, 1)])),
    ]);
    for (letter, far) in "DJLMTUVXY".chars().zip(3..) {
        variant.pieces.push(piece(letter, &format!("(1,{far})-leaper"), "", Walk::leaper(&[(1, far)])));
    }
    variant
}

pub fn torus(files: usize, ranks: usize, levels: usize) -> Variant {
    let mut variant = fairy(files, ranks, levels);
    [Axis::Files, Axis::Ranks, Axis::Levels].into_iter().for_each(|axis| variant.geometry.wrap(axis));
    variant.geometry.peace_bump = true;
    variant
}

/// `Ke1 ke8`, with small letters for Black.
pub fn setup(variant: &Variant, units: &str) -> Setup {
    let mut setup = Setup::default();
    for word in units.split_whitespace() {
        let letter = word.chars().next().unwrap();
        let side = if letter.is_uppercase() { Side::White } else { Side::Black };
        let unit = Unit::new(side, variant.kind_of(letter).unwrap());
        setup.units.insert(variant.geometry.parse(&word[1..]).unwrap(), unit);
    }
    setup
}

/// One unit of each of the first `kinds` for each side.
pub fn parade(kinds: usize) -> Setup {
    let unit = |n: usize| Unit::new(Side::BOTH[n / kinds], Kind((n % kinds) as u8));
    Setup { units: (0..2 * kinds).map(|n| (Square::new(n), unit(n))).collect(), ..Setup::default() }
}

pub fn path(variant: &Variant, names: &str) -> Vec<Square> {
    names.split('-').map(|name| variant.geometry.parse(name).unwrap()).collect()
}

fn random_variant(random: &mut Rng) -> Variant {
    let (files, ranks) = (random.usize(3..=16), random.usize(3..=16));
    let levels = if random.bool() { 1 } else { random.usize(1..=(512 / (files * ranks)).min(16)) };
    let mut variant = fairy(files, ranks, levels);
    let board = &mut variant.geometry;
    [Axis::Files, Axis::Ranks, Axis::Levels]
        .into_iter()
        .filter(|_| random.bool())
        .for_each(|axis| board.wrap(axis));
    board.peace_bump = random.bool();
    board.add_hole(Square::new(random.usize(..board.cells())));
    variant
}

/// Seeded diagrams on any board, with shifts, paths, and text of any ASCII.
pub fn random_diagrams(count: u64, mut check: impl FnMut(&Diagram)) {
    for seed in 0..count {
        let random = &mut Rng::with_seed(seed);
        let variant = random_variant(random);
        let board = &variant.geometry;
        let mut cells: Vec<_> = board.squares().filter(|&square| !board.is_hole(square)).collect();
        random.shuffle(&mut cells);
        let unit = |&square| (square, Unit::new(Side::BOTH[random.usize(..2)], Kind(random.u8(..26))));
        let position = Setup { units: cells[..7].iter().map(unit).collect(), ..Setup::default() };
        let mut roll = |axis| if board.wraps(axis) && random.bool() { random.i32(..) } else { 0 };
        let shift = (roll(Axis::Files), roll(Axis::Ranks));
        let mut text = || (0..random.usize(..40)).map(|_| random.char('\0'..='\x7f')).collect::<String>();
        let [authors, origins, awards, titles, conditions, twins] = [(); 6].map(|()| vec![text(), text()]);
        check(&Diagram {
            header: Header { authors, origins, awards, titles },
            stipulation: text(),
            conditions,
            twins,
            solution: Some(text()),
            paths: vec![cells[..4].to_vec(), cells[6..8].to_vec()],
            shift,
            ..Diagram::new(&variant, &position)
        });
    }
}
