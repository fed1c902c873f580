//! Feature-space search, after Shoham and Schaeffer (2020).
//!
//! Positions are sorted into *niches* by a few features, such as how many boxes are packed, and the
//! niches take turns. So progress of any kind gets attention at once, and a dead end can only waste
//! its own share. Within a niche the lightest haul goes first. A haul weighs as much as its position
//! if it is the best at improving some feature, and more otherwise. Every haul is made in the end,
//! so a search that runs dry has proved that there is no way.

use std::{
    cmp::Reverse,
    collections::{BTreeMap, BinaryHeap},
    ops::Bound,
};

use itertools::Itertools;
use rustc_hash::FxHashSet;

use super::{
    budget::{bytes_of, hash_table_bytes, queue_bytes},
    maze::{Cell, Maze, WALL},
    positions::{Haul, Id, Position, Positions},
};

/// Features from the most important down. Less is better, and the first three make a niche.
pub(super) type Rating = [i16; 7];
type Niche = [i16; 3];

/// What is added to the weight of a likely haul, and of any other.
const LIKELY: u16 = 1;
const UNLIKELY: u16 = 3;
/// Hauls that an advisor names, in case its first choices turn out to be lost.
const ADVICE: usize = 3;
/// Tries that a niche gets in one turn to find a position that is new and not lost.
const PATIENCE: usize = 16;

#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub(super) struct Choice {
    pub(super) rating: Rating,
    pub(super) shifts: u16,
    pub(super) haul: Haul,
}

/// What a search knows about its game.
pub(super) trait Guide {
    /// Gives `position` the form that it is stored in.
    fn enter(&mut self, position: &mut Position);

    /// Rates the position last entered, unless it is lost, and lists its hauls box by box.
    fn rate(
        &mut self,
        position: &Position,
        moved: Cell,
        choices: &mut Vec<Choice>,
    ) -> Option<Rating>;

    /// Whether an advisor may give up a more important feature to improve its own.
    fn is_bold(&self) -> bool;

    /// Facts about the position last rated. One that is new to its niche makes it lighter.
    fn facts(&self, position: &Position, moved: Cell) -> impl Iterator<Item = (Cell, Cell)>;
}

#[derive(PartialEq, Eq, PartialOrd, Ord)]
struct Pending {
    weight: u16,
    rating: Rating,
    shifts: u16,
    parent: Id,
    work: Work,
}

#[derive(PartialEq, Eq, PartialOrd, Ord)]
enum Work {
    /// Make the first of these that does not lose. A haul from [`WALL`] is none.
    Try([Haul; ADVICE]),
    /// Queue more of the parent's hauls. Most are never reached, so they are not all kept.
    More { done: u32, parent_weight: u16 },
}

pub(super) struct Fess {
    pub(super) positions: Positions,
    niches: BTreeMap<Niche, BinaryHeap<Reverse<Pending>>>,
    turn: Niche,
    waiting: usize,
    known: FxHashSet<(Niche, (Cell, Cell))>,
    choices: Vec<Choice>,
    /// The best position so far.
    pub(super) best: Option<(Rating, Id)>,
}

impl Fess {
    pub(super) fn new(guide: &mut impl Guide, starts: Vec<Position>) -> Self {
        let mut search = Self {
            positions: Positions::new(starts[0].boxes.len()),
            niches: BTreeMap::new(),
            turn: [i16::MAX; 3],
            waiting: 0,
            known: FxHashSet::default(),
            choices: Vec::new(),
            best: None,
        };
        for mut start in starts {
            guide.enter(&mut start);
            let id = search.positions.add(&start, None);
            search.expand(guide, id, &start, WALL, 0);
        }
        search
    }

    pub(super) fn is_exhausted(&self) -> bool {
        self.waiting == 0
    }

    /// Gives the next niche its turn. Returns a position if that found a new one.
    pub(super) fn advance(&mut self, guide: &mut impl Guide) -> Option<Position> {
        let later = self.niches.range((Bound::Excluded(self.turn), Bound::Unbounded)).next();
        self.turn = *later.or(self.niches.first_key_value())?.0;
        for _ in 0..PATIENCE {
            let Some(Reverse(Pending { weight, parent, work, .. })) =
                self.niches.get_mut(&self.turn)?.pop()
            else {
                self.niches.remove(&self.turn);
                break;
            };
            self.waiting -= 1;
            let mut position = self.positions.get(parent);
            match work {
                Work::More { done, parent_weight } => {
                    guide.enter(&mut position);
                    self.choices.clear();
                    guide.rate(&position, WALL, &mut self.choices);
                    self.queue_more(self.turn, parent, parent_weight, done as usize);
                }
                Work::Try(hauls) => {
                    for haul in hauls.into_iter().take_while(|haul| haul.from != WALL) {
                        let mut next = position.after(haul);
                        guide.enter(&mut next);
                        if self.positions.find(&next).is_some() {
                            break;
                        }
                        let id = self.positions.add(&next, Some(parent));
                        if self.expand(guide, id, &next, haul.to, weight) {
                            return Some(next);
                        }
                    }
                }
            }
        }
        None
    }

    /// Queues the hauls of a new position, or says that it is lost.
    fn expand(
        &mut self,
        guide: &mut impl Guide,
        id: Id,
        position: &Position,
        moved: Cell,
        weight: u16,
    ) -> bool {
        self.choices.clear();
        let Some(own) = guide.rate(position, moved, &mut self.choices) else { return false };
        self.best = Some(self.best.map_or((own, id), |best| best.min((own, id))));
        // A step back stays in the niche that it came from, or it would earn a turn of its own.
        let niche = self.turn.min([own[0], own[1], own[2]]);
        let news =
            guide.facts(position, moved).filter(|&fact| self.known.insert((niche, fact))).count();
        let weight = weight.saturating_sub((news > 0).into());

        let advice = |feature: usize| {
            let is_better = |choice: &&Choice| {
                choice.rating[feature] < own[feature]
                    && (guide.is_bold() || choice.rating[..feature] <= own[..feature])
            };
            self.choices.iter().filter(is_better).copied().k_smallest(ADVICE).collect_vec()
        };
        for advice in
            (0..own.len()).map(advice).filter(|advice| !advice.is_empty()).sorted().dedup()
        {
            self.queue(niche, weight, id, advice[0], Work::of(&advice));
        }
        self.queue_more(niche, id, weight, 0);
        true
    }

    /// Queues the best of the choices after the first `done`, and a reminder of the rest.
    fn queue_more(&mut self, niche: Niche, parent: Id, parent_weight: u16, done: usize) {
        // Most places to leave a box are as good as its best, or as the next cell along.
        let mut weighed = Vec::with_capacity(self.choices.len());
        for of_box in self.choices.chunk_by(|a, b| a.haul.from == b.haul.from) {
            let best = of_box.iter().min();
            let extra = |choice: &Choice| {
                if Some(choice) == best || choice.shifts == 1 { LIKELY } else { UNLIKELY }
            };
            weighed.extend(
                of_box.iter().map(|choice| (parent_weight.saturating_add(extra(choice)), *choice)),
            );
        }
        let end = (4 * done).max(4).min(weighed.len());
        if end < weighed.len() {
            let (weight, next) = *weighed.select_nth_unstable(end).1;
            self.queue(niche, weight, parent, next, Work::More { done: end as u32, parent_weight });
        }
        weighed[..end].sort_unstable();
        for &(weight, choice) in &weighed[done..end] {
            self.queue(niche, weight, parent, choice, Work::of(&[choice]));
        }
    }

    fn queue(
        &mut self,
        niche: Niche,
        weight: u16,
        parent: Id,
        Choice { rating, shifts, .. }: Choice,
        work: Work,
    ) {
        self.niches.entry(niche).or_default().push(Reverse(Pending {
            weight,
            rating,
            shifts,
            parent,
            work,
        }));
        self.waiting += 1;
    }

    pub(super) fn bytes(&self) -> usize {
        self.positions.bytes()
            + queue_bytes::<Pending>(self.waiting)
            + hash_table_bytes::<(Niche, (Cell, Cell))>(self.known.capacity())
            + bytes_of(&self.choices)
    }

    /// What a new search takes at once: a choice for each box on each cell.
    pub(super) fn starting_bytes(maze: &Maze) -> usize {
        maze.boxes.len() * maze.table_bytes::<Choice>()
    }

    /// What one search at a time needs for a moment, to weigh those choices.
    pub(super) fn weighing_bytes(maze: &Maze) -> usize {
        maze.boxes.len() * maze.table_bytes::<(u16, Choice)>()
    }
}

impl Work {
    fn of(choices: &[Choice]) -> Self {
        Self::Try(std::array::from_fn(|index| {
            choices.get(index).map(|choice| choice.haul).unwrap_or_default()
        }))
    }
}
