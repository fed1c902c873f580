//! Tests from outside, of the library and the binary. They are one program, since each costs a link.

mod agents;
mod command_line;
mod encodings;
mod explain;
mod generate;
mod grading;
mod labelled_moves;
mod level_files;
mod library;
mod limits;
mod optimize;
mod pddl;
mod reading;
mod selection;
mod solutions;
mod terminal;
mod verdicts;
