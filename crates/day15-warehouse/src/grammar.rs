//! The definition of the format, and the source of every error.

use puzzle_parse::{Grid, Result, Text, within_limit};

use crate::model::{Move, Plan, Warehouse, warehouse::MAX_CELLS};

pub(crate) fn plan(text: Text) -> Result<Plan> {
    let (map, moves) = text.first_section();
    let warehouse = warehouse(map)?;
    let Some(moves) = moves else {
        let error = text.error(text.end(), "expected a blank line and then moves, found no moves");
        return Err(text.maybe_cut_short(text.end(), error));
    };
    let mut steps = Vec::with_capacity(moves.as_str().len());
    for line in moves.sections().flat_map(Text::lines) {
        let symbols = moves.row(line, "a move: `<`, `>`, `^` or `v`", Move::from_symbol)?;
        steps.extend(symbols.iter().filter_map(|&symbol| Move::from_symbol(symbol)));
    }
    Ok(Plan { warehouse, moves: steps })
}

fn warehouse(text: Text) -> Result<Warehouse> {
    let is_moves = |line: &&str| line.bytes().all(|symbol| Move::from_symbol(symbol).is_some());
    if let Some(moves) = text.lines().skip(1).find(is_moves) {
        return Err(text.error(moves, "expected a blank line between the map and the moves"));
    }
    let symbol = |symbol| if b"#.O@[]".contains(&symbol) { Some(symbol) } else { None };
    let map = text.grid("a map cell: `#`, `.`, `O`, `@` or `[]`", symbol)?;
    within_limit("cells in the map", map.cells.len() as u128, MAX_CELLS)?;
    check_robot(text, &map)?;
    check_boxes(text, &map)?;
    Ok(Warehouse::from_symbols(&map))
}

fn check_robot(text: Text, map: &Grid<u8>) -> Result<()> {
    let mut robots = memchr::memchr_iter(b'@', &map.cells).map(|index| cell(text, map, index));
    match (robots.next(), robots.next()) {
        (Some(_), None) => Ok(()),
        (None, _) => Err(text.error(text.first_line(), "this map has no robot `@`")),
        (Some(first), Some(second)) => Err(text
            .error(second, "this is a second robot, and a map has one")
            .at(text.place(first))),
    }
}

fn check_boxes(text: Text, map: &Grid<u8>) -> Result<()> {
    let wide = memchr::memchr2(b'[', b']', &map.cells).is_some();
    for (index, symbol) in map.cells.iter().enumerate() {
        let column = index % map.width;
        let message = match symbol {
            b'[' if column + 1 == map.width || map.cells[index + 1] != b']' => {
                "half a box: this `[` has no `]` after it"
            }
            b']' if column == 0 || map.cells[index - 1] != b'[' => {
                "half a box: this `]` has no `[` before it"
            }
            b'O' if wide => "this box is narrow, but the map also has wide boxes `[]`",
            _ => continue,
        };
        return Err(text.error(cell(text, map, index), message));
    }
    Ok(())
}

fn cell<'a>(text: Text<'a>, map: &Grid<u8>, index: usize) -> &'a str {
    text.cell(index / map.width, index % map.width)
}
