//! The weights that follow from the rules alone. Tuning starts from them and is drawn back to them.

use mab_model::{Kind, Side, Variant};

use super::chart::Chart;
use super::terms::{self, Term};
use super::weights::Values;

/// A term's weights in the middlegame and in the endgame.
type Row<'a> = (Term, &'a [f32], &'a [f32]);

const SHARED: &[Row] = &[
    (terms::TEMPO, &[18.], &[12.]),
    (terms::PASSED, &[70., 35., 10., -6., -6., -2.], &[110., 70., 40., 20., 10., 8.]),
    (terms::PASSED_FREE, &[40., 20., 6., 0., 0., 0.], &[110., 55., 22., 8., 0., 0.]),
    (terms::PASSED_OWN_KING, &[0.], &[-2.]),
    (terms::PASSED_ENEMY_KING, &[0.], &[4.]),
    (terms::UNSTOPPABLE, &[0.], &[350.]),
    (terms::ISOLATED, &[-7.], &[-10.]),
    (terms::DOUBLED, &[-7.], &[-20.]),
    (terms::BACKWARD, &[-6.], &[-8.]),
    (terms::CHAINED, &[60., 28., 13., 11., 12., 0.], &[50., 30., 13., 7., 9., 0.]),
    (terms::ABREAST, &[70., 45., 18., 9., 5., 2.], &[100., 70., 24., 8., 2., 0.]),
    (terms::SHELTER, &[12., 16., 8., -2., -14.], &[0.; 5]),
    (terms::STORM, &[0., 0., -16., -4., 0.], &[0.; 5]),
    (terms::FLIGHTS, &[-10., -4., 0., 0.], &[-16., -6., 0., 0.]),
    (terms::WEAK_SQUARE, &[-7.], &[0.]),
    (terms::ASSAULT, &[1.], &[0.15]),
    (terms::RACE, &[900., 640., 440., 290., 170., 75., 0.], &[900., 640., 440., 290., 170., 75., 0.]),
    (terms::RACE_OPEN, &[300., 150., 80., 40., 20., 10., 0.], &[300., 200., 140., 100., 60., 40., 20.]),
    (
        terms::RACE_STUCK,
        &[-120., -90., -60., -40., -25., -15., -10.],
        &[-150., -120., -90., -60., -40., -30., -20.],
    ),
    (terms::RACE_RUN, &[10.], &[15.]),
    (terms::RACE_AHEAD, &[200., 120., 70., 40., 20., 10., 0.], &[300., 240., 180., 120., 80., 60., 40.]),
    (terms::OUTBREAK, &[-6., -20., -40.], &[-6., -20., -40.]),
    (terms::SHIELDED_KING, &[40.], &[60.]),
    (terms::SHIELDED, &[6.], &[10.]),
];

const PAWN: &[Row] = &[
    (terms::RANK, &[-6., -4., -4., 0., 6., 16., 40., 0.], &[0., 0., -4., -2., 6., 24., 50., 0.]),
    (terms::FILE, &[-8., 0., 2., 2.], &[0.; 4]),
    (terms::POST, &[2.], &[-0.5]),
    (terms::LOOSE, &[-4., -10.], &[-12., -28.]),
];

const KING: &[Row] = &[
    (
        terms::RANK,
        &[10., -8., -36., -60., -70., -70., -70., -70.],
        &[-32., -8., 2., 14., 26., 30., 16., -16.],
    ),
    (terms::FILE, &[16., 32., 0., -16.], &[-26., 0., 10., 12.]),
];

const OFFICER: &[Row] = &[
    (terms::OWN_KING, &[-1.5], &[0.]),
    (terms::ENEMY_KING, &[-1.], &[-1.]),
    (terms::SIEGE, &[3.], &[0.]),
    (terms::CHECK, &[18.], &[8.]),
    (terms::HARRIED, &[-32., -60.], &[-26., -60.]),
    (terms::LOOSE, &[-14., -30.], &[-12., -30.]),
];

/// Knights and bishops: pieces that want to come out early.
const MINOR: &[Row] = &[
    (terms::RANK, &[-14., -2., 2., 6., 8., 8., -6., -30.], &[-4., -2., 0., 4., 4., 0., -2., -4.]),
    (terms::POST, &[1.], &[1.2]),
    (terms::MOBILITY, &[2.8], &[3.4]),
    (terms::OUTPOST, &[24.], &[14.]),
];

const MAJOR: &[Row] = &[
    (terms::RANK, &[2., -2., -4., -4., 0., 4., 8., 6.], &[-8., -8., -4., 2., 6., 8., 12., 8.]),
    (terms::FILE, &[-4., -2., 2., 4.], &[0.; 4]),
    (terms::POST, &[0.], &[1.]),
    (terms::MOBILITY, &[2.], &[4.]),
];

const COLOURBOUND: &[Row] = &[(terms::PAIR, &[24.], &[52.]), (terms::HEMMED, &[-3.], &[-5.])];
const FILE_RIDER: &[Row] = &[(terms::OPEN_FILE, &[12., 30.], &[6., 6.])];

/// From this worth on a piece is a major one, and from the next it is too dear to hold a file.
const MAJOR_WORTH: i32 = 430;
const QUEENLY_WORTH: i32 = 750;

pub(super) fn derive(variant: &Variant, chart: &Chart) -> Values {
    let mut values = vec![[0.0; 2]; terms::count(variant.pieces.len())];
    let mut write = |rows: &[Row], kind: Option<Kind>| {
        for &(term, middle, end) in rows {
            for (step, (&middle, &end)) in middle.iter().zip(end).enumerate() {
                values[kind.map_or(term.at(step), |kind| term.of(kind, step))] = [middle, end];
            }
        }
    };
    write(SHARED, None);
    for kind in variant.kinds() {
        let (piece, sketch) = (variant.piece(kind), chart.sketch(kind));
        let (worth, is_officer) = (sketch.mean_worth, !piece.pawn && !piece.royal);
        let groups = [
            (piece.pawn, PAWN),
            (piece.royal && !chart.is_race, KING),
            (is_officer, OFFICER),
            (is_officer && worth < MAJOR_WORTH, MINOR),
            (is_officer && worth >= MAJOR_WORTH, MAJOR),
            (is_officer && sketch.is_colourbound, COLOURBOUND),
            (is_officer && sketch.rides_files && worth < QUEENLY_WORTH, FILE_RIDER),
        ];
        groups.iter().filter(|group| group.0).for_each(|group| write(group.1, Some(kind)));
        // An infection takes a unit from one side and gives it to the other.
        let exposed = [-0.1, -0.3].map(|share| share * worth as f32);
        write(
            &[
                (terms::MATERIAL, &sketch.worth[..1], &sketch.worth[1..]),
                (terms::EXPOSED, &exposed, &exposed),
            ],
            Some(kind),
        );
    }
    Side::BOTH.map(|_| values.clone())
}
