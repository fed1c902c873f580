//! FESS, feature space search (Shoham and Schaeffer, 2020).
//!
//! A few features, such as how many boxes are packed, sort positions into *feature cells*, and
//! those take turns. So progress of any kind gets attention at once, and a dead end can only waste
//! its own share.
//!
//! Within a feature cell, the macro move of least *weight* goes first. Each feature has an
//! *advisor*, which picks the move that best improves it. An advised move weighs as much as the
//! move that led to its position, and any other weighs more. So the search follows advice as far as
//! it can. Every move is made in the end, so a search that runs out proves that there is no way.
//!
//! A position also weighs less if it is [novel](super::novelty) in its feature cell.

use std::{
    cmp::Reverse,
    collections::{BTreeMap, BinaryHeap},
    ops::Bound,
};

use super::{
    guide::{ADVICE, Advisors, Choice, FeatureCell, FeatureVector, Guide},
    novelty::Memory,
    transposition_table::{Id, TranspositionTable},
};
use crate::{
    budget::{bytes_of, queue_bytes},
    maze::{Cell, Maze, NO_CELL},
    position::{MacroMove, Position},
};

/// What is added to the weight of a move that no advisor picked, if it is a single push or the
/// best move of its box.
const LIKELY: u16 = 1;
/// What is added to the weight of any other move.
const UNLIKELY: u16 = 3;
/// The tries that a feature cell gets in one turn to find a new position that is no deadlock.
const TRIES_PER_TURN: usize = 16;
/// How many of a position's moves are queued at first.
const FIRST_BATCH: usize = 16;
/// Each later batch multiplies the number that have been queued by this.
const BATCH_GROWTH: usize = 4;

/// How a search shares out its effort.
#[derive(Debug, Clone, Copy)]
pub(crate) struct Policy {
    pub(crate) advisors: Advisors,
    /// Whether the best feature cell gets every other turn, and not just one in each round.
    pub(crate) is_greedy: bool,
}

/// An entry in the queue of a feature cell. The least goes first.
#[derive(PartialEq, Eq, PartialOrd, Ord)]
struct Pending<R> {
    weight: u16,
    rating: R,
    shifts: u16,
    parent: Id,
    work: Work,
}

#[derive(PartialEq, Eq, PartialOrd, Ord)]
enum Work {
    /// Make the first of these that is no deadlock. Unused places hold a move from [`NO_CELL`].
    Try([MacroMove; ADVICE]),
    /// Queue more of the parent's moves. Most are never reached, so they are not all kept.
    More { done: u32, parent_weight: u16 },
}

pub(crate) struct Fess<R> {
    pub(crate) table: TranspositionTable,
    queues: BTreeMap<FeatureCell, BinaryHeap<Reverse<Pending<R>>>>,
    policy: Policy,
    /// The feature cell whose turn it is.
    turn: FeatureCell,
    /// How far the round of feature cells has got.
    round: FeatureCell,
    /// Whether this turn is an extra one for the best feature cell.
    is_extra_turn: bool,
    /// How many entries all the queues hold.
    waiting: usize,
    /// What each feature cell has seen.
    memory: Memory,
    /// The moves of the position last rated.
    choices: Vec<Choice<R>>,
    /// The best position so far.
    pub(crate) best: Option<(R, Id)>,
}

impl<R: FeatureVector> Fess<R> {
    pub(crate) fn new(
        guide: &mut impl Guide<Rating = R>,
        policy: Policy,
        starts: Vec<Position>,
    ) -> Self {
        let mut search = Self {
            table: TranspositionTable::new(starts[0].boxes.len()),
            queues: BTreeMap::new(),
            policy,
            turn: FeatureCell::WORST,
            round: FeatureCell::WORST,
            is_extra_turn: false,
            waiting: 0,
            memory: Memory::new(guide.maze().next.0.len()),
            choices: Vec::new(),
            best: None,
        };
        for mut start in starts {
            guide.normalise(&mut start);
            let id = search.table.add(&start, None);
            search.expand(guide, id, &start, NO_CELL, 0);
        }
        search
    }

    pub(crate) fn is_exhausted(&self) -> bool {
        self.waiting == 0
    }

    /// Gives the next feature cell its turn. Returns a position's number, if that found a new one.
    pub(crate) fn advance(&mut self, guide: &mut impl Guide<Rating = R>) -> Option<Id> {
        self.turn = self.next_turn()?;
        for _ in 0..TRIES_PER_TURN {
            let Some(Reverse(Pending { weight, parent, work, .. })) =
                self.queues.get_mut(&self.turn)?.pop()
            else {
                self.queues.remove(&self.turn);
                break;
            };
            self.waiting -= 1;
            let mut position = self.table.get(parent);
            match work {
                Work::More { done, parent_weight } => {
                    guide.normalise(&mut position);
                    self.choices.clear();
                    guide.rate(&position, NO_CELL, &mut self.choices);
                    self.queue_more(self.turn, parent, parent_weight, done as usize);
                }
                Work::Try(macro_moves) => {
                    for macro_move in
                        macro_moves.into_iter().take_while(|macro_move| macro_move.from != NO_CELL)
                    {
                        let mut next = position.after(macro_move);
                        guide.normalise(&mut next);
                        if self.table.find(&next).is_some() {
                            break;
                        }
                        let id = self.table.add(&next, Some(parent));
                        if self.expand(guide, id, &next, macro_move.to, weight) {
                            return Some(id);
                        }
                    }
                }
            }
        }
        None
    }

    fn next_turn(&mut self) -> Option<FeatureCell> {
        let best = *self.queues.first_key_value()?.0;
        self.is_extra_turn = self.policy.is_greedy && !self.is_extra_turn;
        if self.is_extra_turn {
            return Some(best);
        }
        let mut later = self.queues.range((Bound::Excluded(self.round), Bound::Unbounded));
        self.round = later.next().map_or(best, |(&feature_cell, _)| feature_cell);
        Some(self.round)
    }

    /// Queues the moves of a new position. Returns false if it is a deadlock.
    fn expand(
        &mut self,
        guide: &mut impl Guide<Rating = R>,
        id: Id,
        position: &Position,
        moved: Cell,
        weight: u16,
    ) -> bool {
        self.choices.clear();
        let Some(own) = guide.rate(position, moved, &mut self.choices) else { return false };
        if self.best.is_none_or(|best| (own, id) < best) {
            self.best = Some((own, id));
        }
        // A worse position stays in the feature cell that it came from, so that only progress earns
        // a turn of its own.
        let feature_cell = self.turn.min(own.feature_cell());
        let novelty = guide
            .reached()
            .map(|reached| self.memory.learn(feature_cell, position, reached, moved));
        let weight = weight.saturating_sub(novelty.unwrap_or(0));
        for advice in self.policy.advisors.advise(own, &self.choices) {
            self.queue(feature_cell, weight, id, advice[0], Work::of(&advice));
        }
        self.queue_more(feature_cell, id, weight, 0);
        true
    }

    /// Queues the next batch of choices after the best `done`, and one entry for all the rest.
    fn queue_more(
        &mut self,
        feature_cell: FeatureCell,
        parent: Id,
        parent_weight: u16,
        done: usize,
    ) {
        // A box has many places to go, but its best move or a single push is usually enough.
        let mut weighed = Vec::with_capacity(self.choices.len());
        for of_box in self.choices.chunk_by(|a, b| a.macro_move.from == b.macro_move.from) {
            let best = of_box.iter().min();
            let extra = |choice: &Choice<R>| {
                if Some(choice) == best || choice.shifts == 1 { LIKELY } else { UNLIKELY }
            };
            weighed.extend(
                of_box.iter().map(|choice| (parent_weight.saturating_add(extra(choice)), *choice)),
            );
        }
        let end = (BATCH_GROWTH * done).max(FIRST_BATCH).min(weighed.len());
        if end < weighed.len() {
            let (weight, next) = *weighed.select_nth_unstable(end).1;
            self.queue(
                feature_cell,
                weight,
                parent,
                next,
                Work::More { done: end as u32, parent_weight },
            );
        }
        weighed[..end].sort_unstable();
        for &(weight, choice) in &weighed[done..end] {
            self.queue(feature_cell, weight, parent, choice, Work::of(&[choice]));
        }
    }

    fn queue(
        &mut self,
        feature_cell: FeatureCell,
        weight: u16,
        parent: Id,
        Choice { rating, shifts, .. }: Choice<R>,
        work: Work,
    ) {
        self.queues.entry(feature_cell).or_default().push(Reverse(Pending {
            weight,
            rating,
            shifts,
            parent,
            work,
        }));
        self.waiting += 1;
    }

    pub(crate) fn bytes(&self) -> usize {
        self.table.bytes()
            + queue_bytes::<Pending<R>>(self.waiting)
            + self.memory.bytes()
            + bytes_of(&self.choices)
    }

    /// What a new search takes at once: a choice for each box on each cell.
    pub(crate) fn starting_bytes(maze: &Maze) -> usize {
        maze.boxes.len() * maze.table_bytes::<Choice<R>>()
    }

    /// What a search needs for a moment, to weigh those choices.
    pub(crate) fn weighing_bytes(maze: &Maze) -> usize {
        maze.boxes.len() * maze.table_bytes::<(u16, Choice<R>)>()
    }
}

impl Work {
    fn of<R>(choices: &[Choice<R>]) -> Self {
        Self::Try(std::array::from_fn(|index| {
            choices.get(index).map(|choice| choice.macro_move).unwrap_or_default()
        }))
    }
}
