//! `show`: a level as a picture, and its solution as an animation.

use puzzle_cli::{Failure, Picture, Status, console};
use puzzle_draw::{Art, Scene, Tile, colour};
use puzzle_parse::grouped;

use super::source::{LevelSource, SolutionSource, heading, score};
use crate::{
    Replay,
    board::{Piece, Square, symbol},
    game::Game,
};

/// With more pieces than this, their numbers could not be read anyway.
const MAX_NUMBERED: usize = 1000;

#[derive(clap::Args)]
pub(super) struct Show {
    #[command(flatten)]
    levels: LevelSource,
    #[command(flatten)]
    solutions: SolutionSource,
    #[command(flatten)]
    picture: Picture,
}

impl Show {
    pub(super) fn run(self) -> Result<Status, Failure> {
        let levels = self.levels.open()?;
        let (number, level) = &levels.good[0];
        let solution = self.solutions.open(&levels, level)?.into_iter().next();
        if levels.good.len() > 1 {
            console::note(format_args!("this is level {number}; --level N picks another"));
        }
        let mut status = levels.status;
        self.picture.draw(|medium, _| {
            // A still of a stored solution would show only its end, and hide the puzzle.
            let replay = match solution.filter(|_| medium.has_steps || self.solutions.is_given()) {
                Some(solution) => {
                    let replay = solution.replay(level, self.solutions.prefix)?;
                    status = status.max(solution.report_illegal(&replay));
                    replay
                }
                None => level.verify("")?,
            };
            Ok(scene(&format!("Sokoban: {}", heading(*number, level)), replay))
        })?;
        Ok(status)
    }
}

// After these come two tiles for each numbered piece: off a goal, and on one.
const OUTSIDE: usize = 0;
const FLOOR: usize = 1;
const WALL: usize = 2;
const GOAL: usize = 3;
const PIECES: usize = 4;

fn scene(title: &str, replay: Replay) -> Scene<'static> {
    let mut game = Game::new(&replay.game.board);
    let board = &replay.game.board;
    let is_numbered =
        replay.uses_numbers() && board.pushers.len() + board.boxes.len() <= MAX_NUMBERED;
    let mut tiles = vec![
        Tile::flat(colour::NIGHT, ' '),
        Tile::flat(colour::FLOOR, ' '),
        Tile::drawn(Art::BRICKS, colour::STONE, '#').meaning("wall"),
        Tile::drawn(Art::TARGET, colour::YELLOW, '.').meaning("goal"),
    ];
    tiles
        .extend([Piece::Pusher, Piece::Box].into_iter().flat_map(|piece| piece_tiles(piece, None)));
    if is_numbered {
        tiles.extend(
            (1..=board.pushers.len() as u32)
                .flat_map(|number| piece_tiles(Piece::Pusher, Some(number))),
        );
        tiles.extend(
            board.box_numbers.iter().flat_map(|&number| piece_tiles(Piece::Box, Some(number))),
        );
    }

    let size = (board.squares.height(), board.squares.width);
    Scene::new(title, size, tiles, replay.moves(), move |step, canvas| {
        replay.game.moves[game.moves.len()..step].iter().for_each(|&step| game.make(step));
        canvas.paint(|row, column| tile(&game, row * size.1 + column, is_numbered));
        caption(&game, &replay)
    })
}

fn piece_tiles(piece: Piece, number: Option<u32>) -> [Tile; 2] {
    let looks = match piece {
        Piece::Pusher => [
            (Art::FIGURE, colour::WHITE, "pusher"),
            (Art::FIGURE, colour::YELLOW, "pusher on a goal"),
        ],
        Piece::Box => {
            [(Art::CRATE, colour::ORANGE, "box"), (Art::CRATE, colour::SKY, "box on a goal")]
        }
    };
    [0, 1].map(|index| {
        let ((art, colour, meaning), symbol) =
            (looks[index], symbol([Square::Floor, Square::Goal][index], Some(piece)));
        match number {
            Some(number) => Tile::drawn(art, colour, format!("{number}{symbol}")).labelled(number),
            None => Tile::drawn(art, colour, symbol).meaning(meaning),
        }
    })
}

fn tile(game: &Game, cell: usize, is_numbered: bool) -> usize {
    let pair = match (game.occupant(cell), game.board.squares.cells[cell]) {
        (None, Square::Wall) => return WALL,
        (None, Square::Goal) => return GOAL,
        (None, Square::Floor) => return if game.board.inside[cell] { FLOOR } else { OUTSIDE },
        (Some((piece, _)), _) if !is_numbered => piece as usize,
        (Some((Piece::Pusher, index)), _) => 2 + index as usize,
        (Some((Piece::Box, index)), _) => 2 + game.pushers.len() + index as usize,
    };
    PIECES + 2 * pair + usize::from(game.board.is_goal(cell))
}

fn caption(game: &Game, replay: &Replay) -> String {
    let (moves, is_last) = (game.moves.len(), game.moves.len() == replay.moves());
    match game.moves.last() {
        _ if is_last && replay.is_solved() => format!("Solved in {}", score(moves, game.pushes)),
        _ if is_last && replay.illegal_step().is_some() => {
            format!("The next step is illegal, after {}", score(moves, game.pushes))
        }
        None => "The start".to_owned(),
        Some(_) if is_last => format!("Not solved after {}", score(moves, game.pushes)),
        Some(step) => {
            let verb = if step.is_push { "pushes" } else { "walks" };
            let who = if game.pushers.len() > 1 {
                format!("pusher {}", step.pusher + 1)
            } else {
                "the pusher".into()
            };
            format!("Move {}: {who} {verb} {}", grouped(moves as u128), step.direction.name())
        }
    }
}
