//! Settles where in its output a program prints each answer, from a few of its own runs.
//!
//! For each part, the first of these rules that applies decides:
//!
//! 1. A number that is our answer too often for chance is the program's answer. If the part has a
//!    label, the number must be under it, so that a right number in a debugging line cannot excuse
//!    a wrong answer.
//! 2. The number that goes with the part's label is its answer, right or wrong.
//! 3. For a part with no label, a last number that changes from run to run is its answer, if it is
//!    near enough to ours and is not just the input's size.
//!
//! A part to which no rule applies is not printed, and is not judged.

use itertools::{Itertools, iproduct};
use puzzle_core::{Answers, Part, Parts};
use puzzle_parse::printable;

use super::printed::{Number, Printed};

/// Numbers at each end of the output that may be answers.
const CANDIDATES: usize = 24;
/// No program prints an answer this large by chance, so one sighting settles where it is.
const UNMISTAKABLE: u128 = 200;
/// How many times too large or too small a number may be, and still be taken for a wrong answer:
/// in general, if it is printed just as the other answer is, and if it is worded otherwise.
const NEAR: f64 = 4.0;
const NEAR_IF_ALIKE: f64 = 20.0;
const NEAR_IF_UNLIKE: f64 = 1.5;

/// One run, and our answers to its input.
pub(crate) struct Sample<'a> {
    pub(crate) printed: &'a Printed,
    pub(crate) ours: &'a Answers,
    /// The input's dimensions, which programs often print as they go.
    pub(crate) sizes: Vec<u64>,
}

/// A way to find one number in each run's output. Positions count from 0.
#[derive(Debug, Clone, PartialEq, Eq, Hash)]
enum Place {
    Labelled(Part),
    Worded { wording: String, from_end: usize },
    FromEnd(usize),
    FromStart(usize),
    BetweenCommas(usize),
}

/// Where each part's answer is.
#[derive(Debug, Clone, Default)]
pub(crate) struct Layout {
    /// A part that is not judged has no place.
    places: [Option<Place>; 2],
    /// Other places that held the same number in every sample. When a run prints a line more or
    /// less, a place that is counted from one end shifts, and one of these still finds the answer.
    spares: [Vec<Place>; 2],
    /// A number that follows the input but was taken for no answer, while a part went unjudged.
    leftover: Option<Place>,
    /// Neither a right answer nor a label shows which part a number is meant for.
    pub(crate) is_guessed: bool,
}

impl Layout {
    pub(crate) fn settle(samples: &[Sample], asked: Parts) -> Self {
        let mut places = [Part::One, Part::Two].map(|part| proven(samples, part));
        if let [Some(first), Some(second)] = &places
            && first.is_same(second, samples)
        {
            // One number cannot be both answers. It was the other part's by coincidence.
            let is_first = first.hits(samples, Part::One) >= second.hits(samples, Part::Two);
            places[usize::from(is_first)] = None;
        }
        for part in Parts::BOTH.iter() {
            let label = Place::Labelled(part);
            // People copy part 1's program to make part 2's, and forget to change its label.
            let is_taken = places.iter().flatten().any(|place| place.is_same(&label, samples));
            if places[part as usize].is_none() && label.is_printed(samples) && !is_taken {
                places[part as usize] = Some(label);
            }
        }
        let is_guessed = places == [None, None];
        guess_from_order(&mut places, samples, asked);
        let leftover = match places {
            [Some(_), Some(_)] => None,
            _ => unexplained(&places, samples).first().cloned(),
        };
        for part in Parts::BOTH.iter().filter(|&part| !asked.has(part)) {
            places[part as usize] = None;
        }
        let spares = [Part::One, Part::Two].map(|part| match &places[part as usize] {
            None | Some(Place::Labelled(_)) => Vec::new(),
            Some(place) => {
                let others = candidates(samples, part).into_iter();
                others.filter(|other| other.is_same(place, samples)).collect()
            }
        });
        Self { places, spares, leftover, is_guessed }
    }

    /// The parts that are judged.
    pub(crate) fn parts(&self) -> impl Iterator<Item = Part> {
        Parts::BOTH.iter().filter(|&part| self.places[part as usize].is_some())
    }

    /// The program's answer to `part` in a run on an input whose right answers are `ours`.
    pub(crate) fn answer<'a>(
        &self,
        printed: &'a Printed,
        ours: &Answers,
        part: Part,
    ) -> Option<&'a str> {
        let place = self.places[part as usize].as_ref()?;
        let is_ours = |value: &str, part| value == ours.text(part);
        let mut spares = self.spares[part as usize].iter().filter_map(|spare| spare.value(printed));
        if let Some(right) = spares.find(|value| is_ours(value, part)) {
            return Some(right);
        }
        // If this answer's line is missing, the other answer may have shifted into its place.
        let has_shifted = |value: &str| {
            let is_large = ours.get(part.other()).is_some_and(|other| other >= UNMISTAKABLE);
            let is_only_one = printed.values().filter(|other| *other == value).count() == 1;
            let is_labelled = matches!(place, Place::Labelled(_));
            is_large && is_only_one && !is_labelled && is_ours(value, part.other())
        };
        place.value(printed).filter(|value| !has_shifted(value))
    }

    pub(crate) fn describe_leftover(&self) -> Option<String> {
        self.leftover.as_ref().map(Place::describe)
    }

    /// Where the answers are, as in `part 1 is the last number`.
    pub(crate) fn describe(&self) -> String {
        if self.places == [Part::One, Part::Two].map(|part| Some(Place::Labelled(part))) {
            return "each answer goes with its part's label".to_owned();
        }
        let places = self.parts().zip(self.places.iter().flatten());
        places.map(|(part, place)| format!("part {part} is {}", place.describe())).join(", and ")
    }
}

/// Rule 1: the place that holds our answer most often, if that is too often for chance.
fn proven(samples: &[Sample], part: Part) -> Option<Place> {
    let places = candidates(samples, part).into_iter();
    let proven = places.filter(|place| place.is_proven(samples, part));
    // Of equally good places the first is the easiest to describe, and `min_by_key` keeps it.
    proven.min_by_key(|place| samples.len() - place.hits(samples, part))
}

/// Every place that may hold the answer to `part`.
fn candidates(samples: &[Sample], part: Part) -> Vec<Place> {
    // A label whose number never changes belongs to a sample that the program solves too.
    let is_labelled = Place::Labelled(part).changes(samples);
    let mut places = vec![Place::Labelled(part)];
    for Sample { printed, .. } in samples {
        let numbers = &printed.numbers;
        let may_be = |number: &Number| !is_labelled || number.is_under_label[part as usize];
        for (from_end, number) in numbers.iter().rev().enumerate().take(CANDIDATES) {
            if may_be(number) {
                let later = &numbers[numbers.len() - from_end..];
                let alike = later.iter().filter(|other| other.wording == number.wording).count();
                places.push(Place::Worded { wording: number.wording.clone(), from_end: alike });
                places.push(Place::FromEnd(from_end));
            }
        }
        places.extend(numbers.iter().take(CANDIDATES).positions(may_be).map(Place::FromStart));
    }
    if !is_labelled {
        places.extend([0, 1].map(Place::BetweenCommas));
    }
    places.into_iter().unique().collect()
}

/// The numbers that follow the input, and are neither an answer nor the input's size. Last first.
fn unexplained(places: &[Option<Place>; 2], samples: &[Sample]) -> Vec<Place> {
    let is_taken = |place: &Place| places.iter().flatten().any(|own| own.is_same(place, samples));
    let last = (0..CANDIDATES).map(Place::FromEnd);
    last.filter(|place| place.changes(samples) && !is_taken(place) && !place.is_a_size(samples))
        .collect()
}

/// Rule 3.
fn guess_from_order(places: &mut [Option<Place>; 2], samples: &[Sample], asked: Parts) {
    let unexplained = unexplained(places, samples);
    let Some(last) = unexplained.first().cloned() else { return };
    let is_near = |place: &Place, part| place.distance(samples, part) <= NEAR;
    let (missing, known) = match &*places {
        [Some(_), Some(_)] => return,
        [Some(known), None] => (Part::Two, known),
        [None, Some(known)] => (Part::One, known),
        [None, None] => {
            match (unexplained.get(1), asked.0) {
                (Some(previous), _)
                    if is_near(previous, Part::One) && is_near(&last, Part::Two) =>
                {
                    *places = [Some(previous.clone()), Some(last)];
                }
                (_, Some(part)) => places[part as usize] = Some(last),
                (_, None) => {
                    let is_second =
                        last.distance(samples, Part::Two) < last.distance(samples, Part::One);
                    places[usize::from(is_second)] = Some(last);
                }
            }
            return;
        }
    };
    // A label with no number says that its part is not written yet.
    if samples.iter().any(|sample| sample.printed.has_label[missing as usize]) {
        return;
    }
    let Some(sample) = samples.iter().find(|sample| last.value(sample.printed).is_some()) else {
        return;
    };
    let (Some(found), Some(other)) = (last.find(sample.printed), known.find(sample.printed)) else {
        return;
    };
    let is_in_order = (found > other) == (missing == Part::Two);
    let numbers = &sample.printed.numbers;
    let is_alike = unexplained.len() == 1 && numbers[found].wording == numbers[other].wording;
    let limit = if is_alike { NEAR_IF_ALIKE } else { NEAR_IF_UNLIKE };
    if asked.0 == Some(missing) || (is_in_order && last.distance(samples, missing) <= limit) {
        places[missing as usize] = Some(last);
    }
}

impl Place {
    fn value<'a>(&self, printed: &'a Printed) -> Option<&'a str> {
        let mut numbers = printed.numbers.iter();
        let number = match self {
            Self::Labelled(part) => return printed.labelled[*part as usize].as_deref(),
            Self::BetweenCommas(index) => {
                let [first, second] = &printed.between_commas[..] else { return None };
                return Some([first, second][*index]);
            }
            Self::Worded { wording, from_end } => {
                numbers.filter(|number| number.wording == *wording).nth_back(*from_end)
            }
            Self::FromEnd(index) => numbers.nth_back(*index),
            Self::FromStart(index) => numbers.nth(*index),
        };
        number.map(|number| number.value.as_str())
    }

    /// The index of its number among those `printed`.
    fn find(&self, printed: &Printed) -> Option<usize> {
        let value = self.value(printed)?;
        match self {
            Self::FromEnd(index) => Some(printed.numbers.len() - 1 - index),
            _ => printed.numbers.iter().position(|number| number.value == value),
        }
    }

    /// Whether it is always the same multiple of one of the input's dimensions, or of its square.
    fn is_a_size(&self, samples: &[Sample]) -> bool {
        let ratio = |sample: &Sample, dimension: usize, power: i32| {
            let value: f64 = self.value(sample.printed)?.parse().ok()?;
            Some(value / (*sample.sizes.get(dimension)? as f64).powi(power))
        };
        let dimensions = samples.first().map_or(0, |sample| sample.sizes.len());
        iproduct!(0..dimensions, [1, 2]).any(|(dimension, power)| {
            let mut ratios = samples.iter().map(|sample| ratio(sample, dimension, power));
            samples.len() > 1 && ratios.all_equal_value().is_ok_and(|ratio| ratio.is_some())
        })
    }

    fn values<'a>(&self, samples: &[Sample<'a>]) -> impl Iterator<Item = Option<&'a str>> {
        samples.iter().map(|sample| self.value(sample.printed))
    }

    fn is_printed(&self, samples: &[Sample]) -> bool {
        self.values(samples).any(|value| value.is_some())
    }

    /// Whether it follows the input. With only one run, it is given the benefit of the doubt.
    fn changes(&self, samples: &[Sample]) -> bool {
        self.is_printed(samples) && (samples.len() == 1 || !self.values(samples).all_equal())
    }

    fn is_same(&self, other: &Self, samples: &[Sample]) -> bool {
        self.values(samples).eq(other.values(samples))
    }

    /// Our answers to `part` that were found in this place.
    fn right_answers(&self, samples: &[Sample], part: Part) -> Vec<u128> {
        let is_right =
            |sample: &&Sample| self.value(sample.printed) == Some(&sample.ours.text(part));
        samples.iter().filter(is_right).filter_map(|sample| sample.ours.get(part)).collect()
    }

    fn hits(&self, samples: &[Sample], part: Part) -> usize {
        self.right_answers(samples, part).len()
    }

    fn is_proven(&self, samples: &[Sample], part: Part) -> bool {
        let right = self.right_answers(samples, part);
        let is_usual = 2 * right.len() >= samples.len() && !right.iter().all_equal();
        is_usual || right.iter().any(|&answer| answer >= UNMISTAKABLE)
    }

    /// How many times larger or smaller than our answer it is, as a median.
    fn distance(&self, samples: &[Sample], part: Part) -> f64 {
        let ratio = |sample: &Sample| {
            let theirs: f64 = self.value(sample.printed)?.parse().ok()?;
            // Adding 1 keeps an answer of 0 from being infinitely far from everything.
            let ratio = (theirs.abs() + 1.0) / (sample.ours.get(part)? as f64 + 1.0);
            Some(ratio.max(ratio.recip()))
        };
        let ratios = samples.iter().filter_map(ratio).sorted_by(f64::total_cmp).collect_vec();
        ratios.get(ratios.len() / 2).copied().unwrap_or(f64::INFINITY)
    }

    fn describe(&self) -> String {
        let last = |from_end: usize, thing: &str| match from_end {
            0 => format!("the last {thing}"),
            1 => format!("the second-last {thing}"),
            _ => format!("the {thing} that has {from_end} more after it"),
        };
        match self {
            Self::Labelled(part) => format!("the number labelled as part {part}"),
            Self::Worded { wording, from_end } if wording == "N" => {
                last(*from_end, "number on a line of its own")
            }
            Self::Worded { wording, from_end } => {
                format!("N in {}", last(*from_end, &format!("`{}`", printable(wording))))
            }
            Self::FromEnd(index) => last(*index, "number"),
            Self::FromStart(index) => format!("number {} from the start", index + 1),
            Self::BetweenCommas(0) => "before the comma".to_owned(),
            Self::BetweenCommas(_) => "after the comma".to_owned(),
        }
    }
}
