//! Uses every library where there is no terminal, process, thread or clock.
//!
//! `.ci/platforms wasm` runs this in WebAssembly. A failed assertion is a trap there, and so is any
//! call to the operating system.

use puzzle_core::{Cases, Part, Parts, Progress};
use puzzle_draw::{Medium, Request, Show};
use sokoban::{Metric, Optimizer, Solver, Verdict};

fn main() {
    use_puzzle::<day15_chiton::Chiton>();
    use_puzzle::<day15_warehouse::WarehouseWoes>();
    use_puzzle::<day20_jigsaw::JurassicJigsaw>();
    use_puzzle::<day22_slabs::Slabs>();

    // An input this large is read by two threads, where there are any.
    let bricks = puzzle_core::generate::<day22_slabs::Slabs>(1, Some(60_000)).unwrap();
    assert_eq!(day22_slabs::parse(bricks).unwrap().bricks().len(), 60_000);

    let levels = sokoban::parse(sokoban::tools::BUILT_IN_LEVELS).unwrap();
    for optimal in [false, true] {
        let level = levels[5].as_ref().unwrap();
        let Verdict::Solved(replay) = Solver::new().optimal(optimal).solve(level) else {
            panic!("the level has a solution");
        };
        let optimized = Optimizer::new().optimize(&replay).unwrap();
        let fewest = Solver::new().optimal(true).minimize(Metric::Moves).solve(level);
        let moves = optimized.solution.moves();
        assert!(matches!(fewest, Verdict::Solved(best) if best.moves() == moves));

        let mut page = Vec::new();
        puzzle_draw::html(&mut sokoban::tools::scene("Level", replay), &mut page).unwrap();
        assert!(page.starts_with(b"<!"));
    }
}

fn use_puzzle<P: Cases + Show>() {
    let full_size = puzzle_core::generate::<P>(1, None).unwrap();
    let answers = puzzle_core::solve::<P>(full_size.as_bytes()).unwrap();
    assert_eq!(answers, P::reference(&P::parse(full_size.as_bytes()).unwrap()));

    let sample = P::parse(P::SAMPLE.as_bytes()).unwrap();
    let rules = P::Rules::default();
    let progress = Progress::default();
    let working = P::explain(&sample, &rules, Parts::BOTH, &P::Focus::default(), &progress);
    assert!(working.unwrap().to_string().contains("Part 2"));

    let medium = Medium { is_text: false, has_steps: true };
    let request = Request { parts: Parts::BOTH, view: P::View::default(), medium };
    let mut picture = Vec::new();
    let mut scene = P::scene(&sample, &rules, request, &progress).unwrap();
    puzzle_draw::png(&mut scene, 0, &mut picture).unwrap();
    assert!(picture.starts_with(b"\x89PNG"));

    for mistake in P::mistakes() {
        assert!(!mistake.answers(&sample, Part::Two).is_empty());
    }
}
