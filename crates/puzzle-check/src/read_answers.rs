//! Finds the answers in a program's ordinary output.

use std::sync::LazyLock;

use anstream::adapter::strip_bytes;
use itertools::Itertools;
use puzzle_core::{Part, Parts};
use regex_lite::Regex;

/// The lines at the end that are searched for bare numbers, and the longest line with an answer.
const LAST_LINES: usize = 200;
const LONGEST_LINE: usize = 2000;

macro_rules! pattern {
    ($name:ident = $pattern:literal) => {
        static $name: LazyLock<Regex> =
            LazyLock::new(|| Regex::new($pattern).expect("the pattern is fixed"));
    };
}

pattern!(
    LABEL = r"(?:^|[^a-z0-9])(?:(?:part|pt|star|task)[\s_#.-]*(1|2|one|two|ii?|a|b)|p(1|2))\b"
);
pattern!(BRACKETS = r"\([^)]*\)|\[[^\]]*\]");
// Days, timings and sizes, which are never the answer.
pattern!(
    ASIDE = r"(?x)
    \b(?:day|year|aoc|code)[\s_\#-]*\d+
  | \b(?:time|runtime|elapsed|took|duration)\b[^\d]*[\d.:]+(?:e-?\d+)?
  | \d+:\d\d:[\d.]+
  | \d[\d.]*(?:e-?\d+)?\s*(?:(?:[nuµμm]?s|(?:nano|micro|milli)?sec(?:ond)?s?|[kmg]i?b)\b|%)"
);
pattern!(WORD = r"-?\b\d{1,3}(?:,\d{3})+\b|-?\w+(?:\.\w+)*");
pattern!(INTEGER = r"^(-?)0*(\d[\d,]*)(?:\.0+|n|l)?$");

/// A program's answer to each part, in decimal. It may be of any sign and size.
pub(crate) type Theirs = [Option<String>; 2];

/// An answer to each of `parts`, or nothing.
///
/// Our own answer to `part2` tells whether a program that was asked for part 1 printed both.
pub fn answers(output: &[u8], parts: Parts, part2: &str) -> Option<Theirs> {
    let lines = telling_lines(output);
    let theirs = labelled(&lines).unwrap_or_else(|| bare(&lines, parts, part2));
    parts.iter().all(|part| theirs[part as usize].is_some()).then_some(theirs)
}

/// In lower case and without asides: the last lines with digits, and any that may hold a label.
fn telling_lines(output: &[u8]) -> Vec<String> {
    let has =
        |line: &[u8], word: &[u8]| line.windows(word.len()).any(|w| w.eq_ignore_ascii_case(word));
    let (mut lines, mut labels) = (Vec::new(), 0);
    for line in output.rsplit(|&byte| byte == b'\n').filter(|line| line.len() <= LONGEST_LINE) {
        let is_recent = lines.len() < LAST_LINES && line.iter().any(u8::is_ascii_digit);
        let is_label = labels < LAST_LINES && (has(line, b"part") || has(line, b"p1"));
        if is_recent || is_label {
            let line = String::from_utf8_lossy(&strip_bytes(line).into_vec()).to_lowercase();
            lines.push(ASIDE.replace_all(&line, " ").into_owned());
            labels += usize::from(is_label);
        }
    }
    lines.reverse();
    lines
}

/// Nothing, unless some label has an answer.
fn labelled(lines: &[String]) -> Option<Theirs> {
    let (mut beside, mut below, mut current) = (Theirs::default(), Theirs::default(), None);
    for line in lines {
        let labels = LABEL.captures_iter(line).collect_vec();
        if let (Some(part), true) = (current, labels.is_empty()) {
            below[part as usize] = numbers(line).pop().or(below[part as usize].take());
        }
        for (index, label) in labels.iter().enumerate() {
            let name = label.get(1).or(label.get(2))?.as_str();
            let part = if ["1", "one", "i", "a"].contains(&name) { Part::One } else { Part::Two };
            let end = labels
                .get(index + 1)
                .map_or(Some(line.len()), |next| Some(next.get(0)?.start()))?;
            let answer = after_label(&line[label.get(0)?.end()..end]);
            beside[part as usize] = answer.or(beside[part as usize].take());
            current = Some(part);
        }
    }
    let theirs = [0, 1].map(|part| beside[part].take().or(below[part].take()));
    theirs.iter().any(Option::is_some).then_some(theirs)
}

/// The first number after a `:` or `=`, or else the first at all. Brackets are a last resort.
fn after_label(rest: &str) -> Option<String> {
    let plain = BRACKETS.replace_all(rest, " ");
    let starts_with_number = |piece: &&str| {
        piece
            .trim_start_matches([' ', '\t', '"', '\'', '-'])
            .starts_with(|c: char| c.is_ascii_digit())
    };
    let marked = plain.split([':', '=']).skip(1).filter(starts_with_number);
    marked.chain([&*plain, rest]).find_map(|piece| numbers(piece).into_iter().next())
}

fn bare(lines: &[String], parts: Parts, part2: &str) -> Theirs {
    let text = lines.iter().map(|line| LABEL.replace_all(line, " ")).join("\n");
    let mut found = numbers(&text);
    if found.len() == 1 && parts == Parts::BOTH && text.matches(',').count() == 1 {
        // `40,315` is two answers when two are needed.
        found = numbers(&text.replace(',', " "));
    }
    let (last, previous) = (found.pop(), found.pop());
    match parts.0 {
        None => [previous, last],
        Some(Part::One) if previous.is_some() && last.as_deref() == Some(part2) => [previous, last],
        Some(Part::One) => [last, None],
        Some(Part::Two) => [None, last],
    }
}

/// The integers that stand as words of their own.
fn numbers(text: &str) -> Vec<String> {
    let integers = WORD.find_iter(text).filter_map(|word| INTEGER.captures(word.as_str()));
    integers.map(|integer| format!("{}{}", &integer[1], integer[2].replace(',', ""))).collect()
}

#[cfg(test)]
mod tests {
    use super::*;

    fn read(output: &str, part: Option<Part>) -> Option<String> {
        let theirs = answers(output.as_bytes(), Parts(part), "1315")?;
        Some(Parts(part).iter().filter_map(|part| theirs[part as usize].clone()).join(" "))
    }

    #[test]
    fn ordinary_output_is_read() {
        for output in [
            "40\n1315\n",
            "40 1315",
            "(40, 1315)\r\n",
            "40,1315",
            "40.0\n1315n\n",
            "grid is 10 by 10\n40\n1315\nElapsed: 12\n",
            "40\n1315\ndone in 3 ms, 0.25 s in all, at 0:00:01.5, using 12 MB\n",
            "Day 15\nPart 1: 40\nPart 2: 1,315\n",
            "Part one = 40 (3 ms)\nPart two = 1315 (1.5s)",
            "part 1 (try 7): 40, nodes: 9\npart 2 [12µs]: 1315\nPart 2 took 3ms\n9 9",
            "Part 2: 1315\nPart 1: 40",
            "Part 1: the risk of a 100x100 cave is 40\nPart 2: after 5 tiles, risk = 1315",
            "--- Part One ---\nstep 1\n40\n--- Part Two ---\n1315\n",
            r#"{"puzzle":"day15-chiton","part1":"40","part2":"1315"}"#,
            "p1=40 p2=1315",
            "\x1b[1mPart I\x1b[0m: \x1b[32m40\x1b[0m\nPart II: Some(1315)",
        ] {
            assert_eq!(read(output, None).as_deref(), Some("40 1315"), "{output:?}");
        }
    }

    #[test]
    fn a_label_is_found_far_above_the_end() {
        let output = format!("Part 1: -40\n{}Part 2: 7", "step 1\n".repeat(10 * LAST_LINES));
        assert_eq!(read(&output, None).unwrap(), "-40 7");
    }

    #[test]
    fn one_part_needs_one_answer() {
        for (output, part, expected) in [
            ("debug 7\n40", Part::One, "40"),
            ("40\n1315", Part::One, "40"),
            ("1315", Part::One, "1315"),
            ("40\n9", Part::Two, "9"),
            ("Part 1: 40\nPart 2: 9", Part::One, "40"),
        ] {
            assert_eq!(read(output, Some(part)).unwrap(), expected, "{output:?}");
        }
    }

    #[test]
    fn a_missing_answer_is_not_guessed() {
        for output in [
            "",
            "40",
            "7\nPart 1: 40",
            "Part 1: None\nPart 2: 9",
            "Part 1: ?\nPart 2: ?",
            "1.5 2.5",
        ] {
            assert_eq!(read(output, None), None, "{output:?}");
        }
    }
}
