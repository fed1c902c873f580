//! The screens of `play`, and how every screen fits its window.

use super::*;

#[test]
fn play_from_the_start_screen_to_a_win() {
    let (mut game, _folder) = campaign(BUILT_IN_LEVELS);
    assert_snapshot!(["", "\n→", "ddd", "\x1b"].map(|keys| after(&mut game, keys)).join("\n"));
}

#[test]
fn a_win_is_shown_and_then_nothing_moves() {
    let (mut game, _folder) = campaign(TWO_LEVELS);
    let won = after(&mut game, "\n→→");
    assert!(won.contains("Solved!") && won.contains("2 moves, 1 push"));
    assert_eq!(after(&mut game, "←↑↓→awsdr"), won);
    assert!(after(&mut game, "u").contains("1 move, 0 pushes"));
    assert!(after(&mut game, "r").contains("Solved!"));
    assert!(after(&mut game, "\n").contains("Level 2"));
}

#[test]
fn a_level_that_starts_solved_is_won() {
    assert!(after(&mut campaign("4#|#@*#|4#").0, "\n").contains("Solved!"));
}

#[test]
fn a_skipped_level_is_unsolved_and_has_no_score() {
    let (mut game, _folder) = campaign(TWO_LEVELS);
    let summary = after(&mut game, "\nn→\n");
    assert!(
        summary.contains("1 of 2 levels this time, in 1 move, 1 push")
            && summary.contains("unsolved")
    );
    assert_snapshot!(summary);
}

#[test]
fn undo_redo_and_reset_retrace_the_moves() {
    let (mut game, _folder) = campaign("8#|#@$3-.#|#6-#|8#");
    let start = after(&mut game, "\n");
    let later = after(&mut game, "→→↓");
    assert_eq!(
        [after(&mut game, "uuuuu"), after(&mut game, "rrrrr")],
        [start.clone(), later.clone()]
    );
    assert_eq!([after(&mut game, "x"), after(&mut game, "rrr")], [start, later]);
    assert!(after(&mut game, "x↓rr").contains("1 move, 0 pushes"));
}

#[test]
fn pushers_take_turns_and_block_each_other() {
    let (mut game, _folder) = campaign("7#|#@@$-.#|7#");
    assert!(after(&mut game, "\n→").contains("0 moves"));
    assert!(
        after(&mut game, "\t").ends_with("marked: 2@")
            && after_thinking(&mut game, "h").contains("several pushers")
    );
    assert!(after(&mut game, "→1→2→").contains("Solved!"));
}

#[test]
fn a_hint_marks_a_box_and_a_lost_position_is_pointed_out() {
    let (mut game, _folder) = campaign("8#|#-@$-.-#|#6-#|8#");
    let hint = after_thinking(&mut game, "\nh");
    assert!(hint.contains("push the marked box right") && hint.ends_with("marked: {}"), "{hint}");
    assert!(after_thinking(&mut game, "↓→→↑←←").contains("This position is lost"));
    assert!(after_thinking(&mut game, "h").contains("This position is lost"));
    assert!(!after_thinking(&mut game, "u").contains("lost"));
}

#[test]
fn a_small_window_scrolls_or_says_so() {
    let (mut game, _folder) = campaign("40#|#.$36-#|20(#38-#|)#37-@#|40#");
    press(&mut game, "\n");
    assert_snapshot!(format!("{}\n{}", view_in(&mut game, 40, 12), view_in(&mut game, 18, 5)));
}

#[test]
fn a_window_of_any_size_shows_the_pusher_or_asks_for_room() {
    let (mut game, _folder) = campaign("40#|#.$36-#|20(#38-#|)#37-@#|40#");
    let mut replay = visualizer();
    press(&mut game, "\n");
    press(&mut replay, "\n");
    let mut boards_shown = [0, 0];
    for (columns, rows) in (1..=40).cartesian_product(1..=20) {
        let views = [view_in(&mut game, columns, rows), view_in(&mut replay, columns, rows)];
        for (view, shown) in views.iter().zip(&mut boards_shown) {
            let (screen, _) = view.split_once("marked:").unwrap();
            let letters: String = screen.chars().filter(char::is_ascii_alphabetic).collect();
            let request = "ThewindowistoosmallEnlargeitorquitwithCtrlC";
            let asks_for_room = !letters.is_empty() && request.starts_with(&letters);
            assert!(asks_for_room != screen.contains('@'), "{columns} × {rows}:\n{view}");
            *shown += usize::from(!asks_for_room);
        }
    }
    assert!(boards_shown.iter().all(|&shown| shown > 0));
}

#[test]
fn a_position_is_saved_soon_after_a_move_but_not_after_a_look() {
    let (mut game, folder) = campaign(TWO_LEVELS);
    let level = sokoban_rules::parse(TWO_LEVELS).unwrap().remove(0).unwrap();
    let open = || Saved::in_folder(Some(folder.path()));
    press(&mut game, "\n→");
    assert_eq!(open().progress().moves_made(&level), 0);
    game.tick(Duration::from_secs(2));
    assert_eq!(open().progress().moves_made(&level), 1);

    press(&mut game, "\x1b\n");
    let mut other = open();
    let mut round = other.progress().resume(&level);
    round.paste("lr").unwrap();
    other.keep(&round);
    other.save();
    press(&mut game, "\x1b");
    assert_eq!(open().progress().moves_made(&level), 3);
}

#[test]
fn a_save_that_met_a_lock_is_tried_again() {
    let (mut game, folder) = campaign(TWO_LEVELS);
    let level = sokoban_rules::parse(TWO_LEVELS).unwrap().remove(0).unwrap();
    let moves_saved = || Saved::in_folder(Some(folder.path())).progress().moves_made(&level);
    let lock = fs::File::create(folder.path().join("sokoban.lock")).unwrap();
    lock.lock().unwrap();
    press(&mut game, "\n→");
    game.tick(Duration::from_secs(2));
    assert_eq!(moves_saved(), 0);
    lock.unlock().unwrap();
    game.tick(Duration::from_secs(2));
    assert_eq!(moves_saved(), 1);
}

#[test]
fn every_list_of_keys_fits_the_usual_window() {
    let (mut game, _folder) = campaign(TWO_LEVELS);
    let mut replay = visualizer();
    press(&mut replay, "?");
    let mut pages = vec![view_in(&mut replay, 80, 24)];
    for keys in ["?", "x\n?", "x→→\x1bv?"] {
        press(&mut game, keys);
        pages.push(view_in(&mut game, 80, 24));
    }
    assert!(pages.iter().all(|page| page.contains("Keys") && page.contains("q  quit")));
    assert_snapshot!(pages.join("\n"));
}

#[test]
fn a_board_scrolls_only_to_keep_the_pusher_or_a_hint_in_view() {
    let (mut game, _folder) = campaign("99#|#40-@50-$.4-#|99#");
    let mut column_after = |keys: &str| {
        let screen = after_thinking(&mut game, keys);
        let row = screen.lines().find(|line| line.contains(['@', '{'])).unwrap();
        ["@", "{}"].map(|piece| row.find(piece))
    };
    let [Some(start), None] = column_after("\n") else { panic!("only the pusher is in view") };
    assert_eq!(column_after("→→→"), [Some(start + 6), None]);
    assert!(matches!(column_after("h"), [None, Some(_)]));
    assert!(matches!(column_after("→"), [Some(_), _]));
}

#[test]
fn a_narrow_window_wraps_the_keys() {
    let (mut game, _folder) = campaign(TWO_LEVELS);
    press(&mut game, &format!("\n?{}", "↓".repeat(20)));
    let page = view_in(&mut game, 30, 10);
    assert!(page.contains("q  quit; the position is kept"), "{page}");
}

#[test]
fn the_list_shows_both_a_wide_title_and_its_score() {
    let (mut game, _folder) = campaign(&format!("5#|#@$.#|5#\nTitle: {}", "倉".repeat(50)));
    assert!(after(&mut game, "\n→\x1b").contains("1 move, 1 push"));
    assert!(view_in(&mut game, 20, 20).contains(">   1"));
}

#[test]
fn a_solution_pasted_into_a_level_half_played_says_to_reset() {
    let (mut game, _folder) = campaign(TWO_LEVELS);
    press(&mut game, "\n");
    game.paste("ru");
    assert!(!after(&mut game, "").contains("first."));
    game.paste("rR");
    assert!(after(&mut game, "").contains("first."));
    press(&mut game, "x");
    game.paste("rR");
    assert!(after(&mut game, "").contains("Solved!"));
}

#[test]
fn a_lost_position_marks_its_stuck_box_and_b_goes_back() {
    let (mut game, _folder) = campaign("8#|#6-#|#@$4-#|#4-.-#|8#");
    let lost = after_thinking(&mut game, "\n→→→→↓←");
    assert!(lost.contains("!!") && lost.contains("Press b"), "{lost}");
    let back = after_thinking(&mut game, "b");
    assert!(!back.contains("!!") && back.contains("Went back"), "{back}");
    assert!(after(&mut game, "\x1b").contains("left at move 3"));
}

#[test]
fn a_new_level_joins_the_list_and_is_found_again_where_it_was_left() {
    let (mut game, folder) = campaign(TWO_LEVELS);
    assert_snapshot!([after(&mut game, "g"), after(&mut game, "↓\n")].join("\n"));
    assert!(after(&mut game, "←↑→↓g\n").contains("Medium 2"));
    assert!(after(&mut game, "\x1b").contains("left at move"));

    let (mut later, _) = campaign(TWO_LEVELS);
    later.saved = Saved::in_folder(Some(folder.path()));
    assert!(after(&mut later, "g↓\n").contains("This is where you left off"));
}
