//! Sokoban: push every box onto a goal, one box at a time, and never pull.
//!
//! This library [reads](parse) and [writes](write()) levels in every common format,
//! [plays](Game) them, and [verifies](Level::verify), [finds](Solver) and [shortens](Optimizer)
//! solutions.
//!
//! ```
//! let level: sokoban::Level = "######\n#@ $.#\n######".parse()?;
//!
//! // Push box 1 to the right. The verifier finds the walk to it.
//! let replay = level.verify("b 1 R")?;
//! assert!(replay.is_solved());
//! assert_eq!((replay.lurd().as_str(), replay.moves(), replay.pushes()), ("rR", 2, 1));
//!
//! let verdict = sokoban::Solver::new().optimal(true).solve(&level);
//! assert!(matches!(verdict, sokoban::Verdict::Solved(found) if found.pushes() == 1));
//! # Ok::<(), sokoban::Error>(())
//! ```
//!
//! # The idea
//!
//! Solving is a graph search whose edges are pushes. Walking changes nothing that matters, so a
//! position is the cells of the boxes and the region that the player, or *pusher*, can reach. Here
//! `@` is the pusher, `$` a box and `.` a goal:
//!
//! ```text
//! #######     #######        #######
//! #@    #     #    @#        #$    #     A deadlock: no push takes a
//! # $ . #  =  # $ . #        #@  . #     box out of a corner, so nothing
//! #     #     #     #        #     #     beyond it need be searched.
//! #######     #######        #######
//!    one position
//! ```
//!
//! That graph is still huge: Sokoban is PSPACE-complete (Culberson, 1997). So the solver
//!
//! 1. prunes *deadlocks*, positions that provably cannot be won;
//! 2. visits no position twice, by keeping a *transposition table*;
//! 3. searches in both directions, pushing from the start and pulling from the goals;
//! 4. tries the most promising position first. For the fewest pushes, its guide is a lower bound:
//!    the *minimum-cost matching* of boxes to goals. For any solution, it also uses feature space
//!    search (FESS; Shoham and Schaeffer, 2020).
//!
//! The rules are written once, in [`Game`]. A player's keys, a solution from a file and the
//! solver's own answer are all played through it.
//!
//! # Where things are
//!
//! This crate is the binary, and gathers its libraries under one name.
//!
//! | Folder | Crate | Holds |
//! |---|---|---|
//! | `rules/` | [`sokoban_rules`] | Boards, steps, the game, the verifier and the file formats |
//! | `solver/` | [`sokoban_solver`] | The searches, deadlocks, explanations and the optimizer |
//! | `generator/` | `sokoban_generator` | New levels, each with its fewest pushes |
//! | `play/` | `sokoban_play` | A round, hints, collections, progress and the visualizer's state |
//! | `src/cli/` | this one | The commands and the terminal screens |

#[cfg(feature = "tools")]
pub use sokoban_play as tools;
pub use sokoban_rules::{
    Direction, Error, ErrorKind, Format, Game, Level, Replay, Square, parse, write,
};
pub use sokoban_solver::{Limit, Metric, Optimized, Optimizer, OptimizerProgress, Solver, Verdict};
