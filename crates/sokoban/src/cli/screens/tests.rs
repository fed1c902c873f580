//! The screens, driven by keys on a terminal that is only memory.

use std::{fs, thread, time::Duration};

use insta::assert_snapshot;
use itertools::Itertools;
use ratatui::{Terminal, backend::TestBackend, crossterm::event::KeyCode, style::Modifier};

use super::{campaign::Campaign, level_set::LevelSet, terminal::Screen, visualizer::Visualizer};
use crate::{
    cli::{examples::Examples, saved::Saved},
    tools::BUILT_IN_LEVELS,
};

const TWO_LEVELS: &str = "6#|#@-$.#|6#\n\n7#|#-@$.-#|#5-#|7#";

/// Presses each of `keys`, where arrows stand for themselves and `⌫` for backspace.
fn press(screen: &mut impl Screen, keys: &str) {
    for key in keys.chars() {
        let key = match key {
            '\n' => KeyCode::Enter,
            '\t' => KeyCode::Tab,
            '\x1b' => KeyCode::Esc,
            '←' => KeyCode::Left,
            '→' => KeyCode::Right,
            '↑' => KeyCode::Up,
            '↓' => KeyCode::Down,
            '⌫' => KeyCode::Backspace,
            letter => KeyCode::Char(letter),
        };
        assert!(screen.press(key).is_continue());
        screen.tick(Duration::ZERO);
    }
}

/// The screen in a frame, and then whatever is picked out on it.
fn view_in(screen: &mut impl Screen, columns: u16, rows: u16) -> String {
    let mut terminal = Terminal::new(TestBackend::new(columns, rows)).unwrap();
    terminal.draw(|frame| screen.draw(frame)).unwrap();
    let cells = terminal.backend().buffer().content();
    let marked = cells.iter().filter(|cell| cell.modifier.contains(Modifier::REVERSED));
    format!("{}marked: {}", terminal.backend(), marked.map(|cell| cell.symbol()).join("").trim())
}

fn after(screen: &mut impl Screen, keys: &str) -> String {
    press(screen, keys);
    view_in(screen, 80, 20)
}

fn campaign(levels: &str) -> (Campaign, tempfile::TempDir) {
    let folder = tempfile::tempdir().unwrap();
    let levels = (1..).zip(crate::parse(levels).unwrap().into_iter().map(Result::unwrap)).collect();
    let set = LevelSet::new(None, Vec::new(), levels);
    (Campaign::new(set, Saved::in_folder(Some(folder.path())), None), folder)
}

/// The screen after `keys`, and after the search that they start.
fn after_thinking(game: &mut Campaign, keys: &str) -> String {
    press(game, keys);
    while game.is_searching() {
        thread::yield_now();
        game.tick(Duration::ZERO);
    }
    after(game, "")
}

fn visualizer() -> Visualizer {
    Visualizer::new(Examples::find(None).unwrap(), None, None)
}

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
    assert!(hint.contains("push the marked box right") && hint.ends_with("marked: []"), "{hint}");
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
fn replay_from_the_menu_with_the_current_step_marked() {
    let mut replay = visualizer();
    assert_snapshot!(["", "↓↓\n→→→"].map(|keys| after(&mut replay, keys)).join("\n"));
}

#[test]
fn replay_steps_both_ways_and_runs_at_its_speed() {
    let mut replay = visualizer();
    let second = after(&mut replay, "\n→→");
    assert!(second.ends_with("marked: D") && after(&mut replay, "→→←←") == second);
    press(&mut replay, "x- ");
    replay.tick(Duration::from_millis(1600));
    assert!(after(&mut replay, "").contains("Move 3 of 6"));
    replay.tick(Duration::from_secs(9));
    assert!(after(&mut replay, "").contains("Solved!"));
}

#[test]
fn reset_keeps_the_solution_and_clear_empties_it() {
    let mut replay = visualizer();
    let start = after(&mut replay, "\n");
    assert!(start.contains("rDurrD") && after(&mut replay, "→→x") == start);
    assert!(!after(&mut replay, "→→c").contains("rDurrD"));
}

#[test]
fn an_edited_solution_stops_at_a_push_with_no_box() {
    let mut replay = visualizer();
    let stopped = after(&mut replay, "\nceRq⌫←r\x1b→→→");
    assert!(stopped.contains("no box to push") && stopped.ends_with("marked: R"), "{stopped}");
    assert!(after(&mut replay, "e?\x1b").contains("expected a step"));
}

#[test]
fn replay_opens_files_and_a_folder_of_examples() {
    let folder = tempfile::tempdir().unwrap();
    let path = |name| folder.path().join(name).display().to_string();
    for (name, text) in [("mine.txt", "6#|#@-$.#|6#"), ("mine-sol.txt", "rR"), ("other", "rlrR")] {
        fs::write(path(name), text).unwrap();
    }
    let mut replay = Visualizer::new(Examples::find(Some(folder.path())).unwrap(), None, None);
    assert!(after(&mut replay, "\n").contains("Move 0 of 2"));
    assert!(after(&mut replay, &format!("s{}\n", path("other"))).contains("Move 0 of 4"));
    assert!(after(&mut replay, &format!("p{}\n", path("other"))).contains("no Sokoban board"));
    assert!(after(&mut replay, &format!("p{}\n", path("mine.txt"))).contains("Move 0 of 0"));
}

/// The screen after a file with this `text` is opened from inside `replay`.
fn opened(replay: &mut Visualizer, text: &str) -> String {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("level.sok");
    fs::write(&path, text).unwrap();
    after(replay, &format!("p{}\n", path.display()))
}

#[test]
fn an_opened_file_gives_its_solution_or_else_its_saved_game() {
    let saved = "6#|#@-$.#|6#\nSaveGame: rlr\n";
    assert!(opened(&mut visualizer(), saved).contains("Move 0 of 3"));
    assert!(opened(&mut visualizer(), &format!("{saved}Solution: rR")).contains("Move 0 of 2"));
}

#[test]
fn an_opened_file_shows_its_warnings_until_the_next_key() {
    let with_strays = |strays| format!("6#|#@-$.#|6#\n{}", "\nRow: #@$.#\n".repeat(strays));
    let mut replay = visualizer();
    assert!(!opened(&mut replay, &with_strays(0)).contains("Warning"));
    let screen = opened(&mut replay, &with_strays(1));
    assert!(screen.contains("Warning: line 3: this looks like part of a board"), "{screen}");
    assert!(!after(&mut replay, "→").contains("Warning"));
    let screen = opened(&mut replay, &with_strays(5));
    assert!(screen.contains("2 more") && screen.contains('@'), "{screen}");
}

#[test]
fn a_position_is_saved_soon_after_a_move_but_not_after_a_look() {
    let (mut game, folder) = campaign(TWO_LEVELS);
    let level = crate::parse(TWO_LEVELS).unwrap().remove(0).unwrap();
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
    let level = crate::parse(TWO_LEVELS).unwrap().remove(0).unwrap();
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
        let row = screen.lines().find(|line| line.contains(['@', '['])).unwrap();
        ["@", "[]"].map(|piece| row.find(piece))
    };
    let [Some(start), None] = column_after("\n") else { panic!("only the pusher is in view") };
    assert_eq!(column_after("→→→"), [Some(start + 6), None]);
    assert!(matches!(column_after("h"), [None, Some(_)]));
    assert!(matches!(column_after("→"), [Some(_), _]));
}
