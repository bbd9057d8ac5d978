//! The fingerprint of the search.

use crate::run::mab;

/// A refactoring keeps this. A change to the search states the new count in its commit.
const NODES: &str = "1099821";

#[test]
fn the_node_count_is_unchanged() {
    assert_eq!(mab(&["bench"]).ok().stdout.lines().last(), Some(NODES));
}
