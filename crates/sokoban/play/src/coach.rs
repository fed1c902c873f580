//! Decides when to search during play, and what to tell the player.
//!
//! The coach runs nothing itself. A front end keeps its [`Request`] running, on a thread or in a web
//! worker, and brings back the [`Finding`].

use std::fmt;

use puzzle_parse::count;
use sokoban_solver::{Limit, explain::Push};

use crate::{Finding, Round, Search};

/// Looks briefly after each push for a lost position, and thoroughly when a hint is asked for.
///
/// ```
/// use std::ops::ControlFlow;
/// use sokoban_play::{Coach, Round};
///
/// let mut round = Round::new(&"######\n#@ $.#\n######".parse()?);
/// let mut coach = Coach::default();
/// coach.ask(&round);
/// while let Some(request) = coach.request() {
///     let finding = request.search.run(round.game(), &|_| ControlFlow::Continue(()));
///     coach.hear(&mut round, request.number, &finding);
/// }
/// assert_eq!(coach.advice(&round).unwrap().to_string(), "Hint: push the marked box right.");
/// # Ok::<(), sokoban_rules::Error>(())
/// ```
#[derive(Debug, Default)]
pub struct Coach {
    /// The number of pushes and the boxes' cells, when they were last looked at.
    seen: Option<(usize, Vec<usize>)>,
    /// What the player has asked for since then: a hint, or to go back.
    wanted: Option<Search>,
    request: Option<Request>,
    requests_made: u32,
    /// How the search that the player asked for ended, unless with a hint.
    news: Option<Advice>,
}

/// A search that should be running, from the position that the round had when it was first asked for.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub struct Request {
    /// It differs from that of every earlier request, whose search may then be ended.
    pub number: u32,
    /// How hard to look.
    pub search: Search,
}

/// What the coach has to say. It is displayed as a sentence for the player.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Advice {
    /// The level was lost before the first push.
    Unsolvable,
    /// The position is lost.
    Lost,
    /// The hint that was asked for.
    Push(Push),
    /// The search that the player asked for is running.
    Thinking,
    /// That search met a limit.
    NoHint(Limit),
    /// The player asked to go back, and need not.
    StillWinnable,
    /// The pushes that lost the game have been undone.
    WentBack {
        /// How many.
        pushes: usize,
        /// Whether it is proved that no later position can be won.
        is_certain: bool,
    },
    /// The search for a position that can be won met a limit.
    NoWayBack,
}

impl Coach {
    /// The player wants a hint.
    pub fn ask(&mut self, round: &Round) {
        self.want(Search::Thorough, round);
    }

    /// The player wants to go back to the last position that can be won.
    pub fn go_back(&mut self, round: &Round) {
        self.want(Search::Back, round);
    }

    fn want(&mut self, search: Search, round: &Round) {
        self.follow(round);
        self.wanted = Some(search);
        if self.request.is_none_or(|request| request.search != search) {
            self.start(search, round);
        }
    }

    /// The player no longer wants what was asked for, so any search for it can end.
    pub fn dismiss(&mut self) {
        self.wanted = None;
        self.news = None;
        self.request.take_if(|request| request.search != Search::Quick);
    }

    /// Must be told after anything that may have moved a box. Walking leaves a search running.
    pub fn follow(&mut self, round: &Round) {
        let now = Some((round.game().pushes(), round.game().box_cells().to_vec()));
        if self.seen != now {
            self.seen = now;
            self.wanted = None;
            self.start(Search::Quick, round);
        }
    }

    /// The search that the front end should have running, if any.
    pub fn request(&self) -> Option<Request> {
        self.request
    }

    /// Takes the `finding` of the request with this `number`, which may undo some moves.
    ///
    /// One that comes late is still true, but moves nothing.
    pub fn hear(&mut self, round: &mut Round, number: u32, finding: &Finding) {
        round.learn(finding);
        let Some(request) = self.request.take_if(|request| request.number == number) else {
            return;
        };
        self.news = match (request.search, finding) {
            (Search::Thorough, &Finding::Unknown(limit)) => Some(Advice::NoHint(limit)),
            (Search::Back, Finding::Unknown(_)) => Some(Advice::NoWayBack),
            (_, &Finding::LastWinnable { moves, is_certain }) => {
                match round.game().history().iter().skip(moves).filter(|step| step.is_push).count()
                {
                    0 => Some(Advice::StillWinnable),
                    pushes => {
                        round.go_back_to(moves);
                        self.follow(round);
                        Some(Advice::WentBack { pushes, is_certain })
                    }
                }
            }
            _ => self.news,
        };
    }

    /// The push to mark on the board. None is given unasked.
    pub fn hint(&self, round: &Round) -> Option<Push> {
        round.hint().filter(|_| self.wanted == Some(Search::Thorough))
    }

    /// What to tell the player now, if anything.
    pub fn advice(&self, round: &Round) -> Option<Advice> {
        let thinking = self.request.filter(|_| self.wanted.is_some()).map(|_| Advice::Thinking);
        let lost = round.is_lost().then_some(Advice::Lost);
        if round.is_unsolvable() {
            return Some(Advice::Unsolvable);
        }
        self.hint(round).map(Advice::Push).or(thinking).or(self.news).or(lost)
    }

    /// Replaces any request by another, unless its answer is known.
    fn start(&mut self, search: Search, round: &Round) {
        self.news = None;
        self.requests_made += 1;
        let is_settled = round.is_lost() || round.hint().is_some();
        let is_known = round.game().is_solved()
            || round.is_unsolvable()
            || (is_settled && search != Search::Back);
        self.request = (!is_known).then_some(Request { number: self.requests_made, search });
    }
}

impl fmt::Display for Advice {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.write_str(match self {
            Self::Unsolvable => "This level cannot be solved.",
            Self::Lost => "This position is lost.",
            Self::Push(hint) => {
                return write!(f, "Hint: push the marked box {}.", hint.direction.name());
            }
            Self::StillWinnable => "This position can still be won.",
            Self::WentBack { pushes, is_certain } => {
                let place = if *is_certain {
                    "the last position that can be won"
                } else {
                    "a position that can be won. A later one might be too"
                };
                return write!(f, "Went back {}, to {place}.", count(*pushes, "push"));
            }
            Self::NoWayBack => "The search found no position that is sure to be winnable.",
            Self::Thinking => "Thinking...",
            Self::NoHint(Limit::Pushers) => "There are no hints for several pushers.",
            Self::NoHint(Limit::Time) => "No hint was found in the time allowed.",
            Self::NoHint(Limit::Memory) => "No hint was found in the memory allowed.",
            Self::NoHint(_) => "This level is too large for hints.",
        })
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn dismissing_a_hint_ends_its_search_but_not_the_look_for_a_lost_position() {
        let round = Round::new(&"6#|#@-$.#|6#".parse().unwrap());
        let mut coach = Coach::default();
        coach.follow(&round);
        coach.dismiss();
        assert_eq!(coach.request().unwrap().search, Search::Quick);
        coach.ask(&round);
        coach.dismiss();
        assert_eq!((coach.request(), coach.advice(&round)), (None, None));
    }

    fn settle(coach: &mut Coach, round: &mut Round) -> Option<Advice> {
        coach.follow(round);
        while let Some(Request { number, search }) = coach.request() {
            let finding = search.run(round.game(), &|_| std::ops::ControlFlow::Continue(()));
            coach.hear(round, number, &finding);
        }
        coach.advice(round)
    }

    #[test]
    fn a_lost_position_marks_its_boxes_and_going_back_stops_within_a_click() {
        let mut round = Round::new(&"9#|#@$-.3-#|#-$.4-#|9#".parse().unwrap());
        let mut coach = Coach::default();
        round.click(1, 2).unwrap();
        round.click(1, 7).unwrap();
        assert_eq!(settle(&mut coach, &mut round), Some(Advice::Lost));
        assert_eq!(round.stuck_boxes(), [(1, 7)]);

        coach.go_back(&round);
        assert_eq!(
            settle(&mut coach, &mut round),
            Some(Advice::WentBack { pushes: 1, is_certain: true })
        );
        assert_eq!((round.history().made.as_str(), round.stuck_boxes()), ("RRRR", vec![]));
        coach.go_back(&round);
        assert_eq!(settle(&mut coach, &mut round), Some(Advice::StillWinnable));
        assert!(round.redo() && round.is_lost());
    }

    #[test]
    fn going_back_in_a_level_that_cannot_be_solved_says_so_and_moves_nothing() {
        let mut round = Round::new(&"7#|#.@$2-#|7#".parse().unwrap());
        let mut coach = Coach::default();
        round.paste("R").unwrap();
        assert_eq!(settle(&mut coach, &mut round), Some(Advice::Lost));
        coach.go_back(&round);
        assert_eq!(settle(&mut coach, &mut round), Some(Advice::Unsolvable));
        assert_eq!(round.game().moves(), 1);
    }
}
