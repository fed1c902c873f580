//! Snapshots of what lies behind the answers, got through the libraries' public interface.

use std::{fmt::Write, fs};

use itertools::Itertools;

/// Snapshots `describe` of each of a puzzle's fixtures. The `saved-` ones repeat another.
fn snapshot(puzzle: &str, describe: impl Fn(Vec<u8>) -> String) {
    insta::with_settings!({
        snapshot_path => format!("../snapshots/{puzzle}"),
        prepend_module_to_snapshot => false,
        omit_expression => true,
    }, {
        insta::glob!(format!("../../fixtures/{puzzle}"), "*.txt", |path| {
            if !path.file_name().unwrap().to_string_lossy().starts_with("saved-") {
                insta::assert_snapshot!("state", describe(fs::read(path).unwrap()));
            }
        });
    });
}

#[test]
fn final_warehouse() {
    snapshot("day15-warehouse", |input| {
        let plan = day15_warehouse::parse(input).unwrap();
        let finish = |mut warehouse: day15_warehouse::Warehouse| {
            plan.moves().iter().for_each(|&step| drop(warehouse.step(step)));
            warehouse
        };
        [plan.warehouse().clone(), plan.warehouse().widened()]
            .into_iter()
            .dedup()
            .map(finish)
            .join("\n")
    });
}

#[test]
fn safest_path() {
    snapshot("day15-chiton", |input| {
        let cave = day15_chiton::parse(input).unwrap();
        let mut rows = vec![vec![".".to_owned(); cave.width()]; cave.height()];
        for (row, column) in cave.safest_path(1).unwrap() {
            rows[row][column] = cave.risk(row, column).to_string();
        }
        rows.iter().map(|row| row.concat()).join("\n")
    });
}

#[test]
fn assembled_image() {
    snapshot("day20-jigsaw", |input| {
        let jigsaw = day20_jigsaw::parse(input).unwrap();
        let tiles =
            jigsaw.placements().map(|(id, orientation)| format!("{id} {orientation}")).join("\n");
        format!("{} × {}\n{tiles}\n\n{}", jigsaw.rows(), jigsaw.columns(), jigsaw.image())
    });
}

#[test]
fn support_graph() {
    snapshot("day22-slabs", |input| {
        let tower = day22_slabs::parse(input).unwrap().tower();
        tower.bricks().iter().enumerate().fold(String::new(), |mut graph, (index, brick)| {
            let (below, above) = (tower.rests_on(index), tower.carries(index));
            writeln!(graph, "{index} at {brick} rests on {below:?} and carries {above:?}").unwrap();
            graph
        })
    });
}
