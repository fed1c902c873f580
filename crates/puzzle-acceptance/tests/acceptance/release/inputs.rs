//! Inputs that are small enough to work out by hand.

use crate::scratch::Scratch;

pub(super) const CAVE: &str = "191\n111\n991\n";
pub(super) const WAREHOUSE: &str = "#####\n#@O.#\n#####\n\n>>\n";
pub(super) const TILES: &str =
    "Tile 2:\n#...\n.##.\n#..#\n....\n\nTile 5:\n.###\n.#..\n#..#\n.##.\n";
pub(super) const BRICKS: &str = "0,0,1~2,0,1 <- A\n1,0,5~1,2,5\n1,2,9~1,2,10\n";
pub(super) const BOARD: &str = "######\n#@ $.#\n######\n";

/// Two levels, each with a title and a stored solution.
pub(super) const COLLECTION: &str = "\
######\n#@ $.#\n######\nTitle: Near\nSolution: rR\n\n\
#######\n#@ $ .#\n#######\nTitle: Far\nSolution: rRR\n";

/// A folder with a file for each input. A grid puzzle's is named after its program.
pub(super) fn folder() -> Scratch {
    Scratch::with(&[
        ("day15-chiton.txt", CAVE),
        ("day15-warehouse.txt", WAREHOUSE),
        ("day20-jigsaw.txt", TILES),
        ("day22-slabs.txt", BRICKS),
        ("wide.txt", "########\n##@[].##\n########\n\n>\n"),
        ("dot.txt", "#\n"),
        ("bad.txt", "?\n"),
        ("board.xsb", BOARD),
        ("two.sok", COLLECTION),
        ("stuck.xsb", "#####\n#$@.#\n#####\n"),
        ("pushers.xsb", "######\n#2@$.1@#\n######\n"),
        ("solves.txt", "rR\n"),
        ("short.txt", "r\n"),
        ("illegal.txt", "rRR\n"),
        ("two-right.txt", "2r\n"),
    ])
}
