//! What a library makes of the files on its shelf.

use mab_endgame::Halt;
use mab_model::{Axis, Variant, Verdict};
use sha2::{Digest, Sha256};

use crate::study::{Study, small};
use crate::support::conditions;

/// Where the palette of the first block begins.
const PALETTE: usize = 8 + 4 + 32 + 2;

fn built(variant: &Variant) -> Study {
    let study = Study::new(variant, "KRvK");
    study.library().census(&study.material).unwrap();
    study
}

fn name(study: &Study) -> String {
    study.shelf.files.lock().unwrap().keys().find(|name| name.starts_with("KRvK-")).unwrap().clone()
}

/// Changes the file, and gives it the checksum that goes with that.
fn forge(study: &Study, change: impl Fn(&mut Vec<u8>)) {
    let name = name(study);
    let mut files = study.shelf.files.lock().unwrap();
    let bytes = files.get_mut(&name).unwrap();
    bytes.truncate(bytes.len() - 32);
    change(bytes);
    bytes.extend(Sha256::digest(&bytes));
}

#[test]
fn verifying_finds_a_wrong_value() {
    let study = built(&small(4, 4, 1));
    assert_eq!(study.library().verify(&study.material).unwrap(), 2);
    // The first value is that of no position, and the second a win, which now takes a move more.
    forge(&study, |bytes| bytes[PALETTE + 2] += 4);
    let Err(Halt::Refused(fault)) = study.library().verify(&study.material) else { panic!("it passed") };
    assert!(fault.to_string().contains("the table KRvK is wrong for"), "{fault}");
}

#[test]
fn a_good_checksum_does_not_save_a_malformed_file() {
    let changes: [fn(&mut Vec<u8>); 4] = [
        |bytes| bytes.push(0),
        |bytes| bytes.truncate(bytes.len() - 1),
        |bytes| bytes[PALETTE - 2] -= 1,
        |bytes| bytes[PALETTE + 1] = 0xff,
    ];
    for change in changes {
        let study = built(&small(4, 4, 1));
        let sound = study.shelf.files.lock().unwrap().clone();
        forge(&study, change);
        study.library().census(&study.material).unwrap();
        assert_eq!(*study.shelf.rejected.lock().unwrap(), [name(&study)]);
        assert_eq!(*study.shelf.files.lock().unwrap(), sound);
    }
}

#[test]
fn a_missing_smaller_table_is_announced() {
    let study = built(&small(4, 4, 1));
    assert_eq!(study.library().needs(&study.material).unwrap().0, 0);
    study.shelf.files.lock().unwrap().retain(|name, _| name.starts_with("KRvK-"));
    assert_eq!(study.library().needs(&study.material).unwrap().0, 1);
}

#[test]
fn files_are_shared_only_by_rules_that_mean_the_same() {
    let name_after = |change: fn(&mut Variant)| {
        let mut variant = small(4, 5, 1);
        variant.geometry.wrap(Axis::Ranks);
        change(&mut variant);
        name(&built(&variant))
    };
    let changes: [fn(&mut Variant); 8] = [
        |_| {},
        |variant| variant.geometry.wrap(Axis::Files),
        |variant| variant.geometry.peace_bump = true,
        |variant| variant.geometry.null_moves = true,
        |variant| variant.ending.stalemate = Verdict::Loss,
        |variant| variant.pieces[3].walk = variant.pieces[2].walk.clone(),
        |variant| variant.conditions = conditions("Pandemic"),
        |variant| variant.conditions = conditions("Pandemic OrthodoxChecks"),
    ];
    let names = changes.map(name_after);
    assert_eq!(names.iter().collect::<std::collections::HashSet<_>>().len(), names.len(), "{names:?}");
    assert_eq!(name_after(|variant| variant.name = "another".into()), names[0]);
    assert_eq!(name_after(|variant| variant.pieces[1].walk = variant.pieces[2].walk.clone()), names[0]);
}
