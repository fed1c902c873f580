//! What a problem states: its objects, its facts at the start, and its goal.

use std::collections::BTreeMap;

use itertools::Itertools;
use puzzle_parse::{Error, Result, Text, printable};

use super::expressions::Expression;
use crate::{board::Piece, direction::Direction, pddl};

/// A problem in the domain's own terms. Locations refer to each other by index.
#[derive(Default)]
pub(super) struct Problem {
    pub(super) locations: Vec<Location>,
    pub(super) things: Vec<Thing>,
    objects: BTreeMap<String, Object>,
}

#[derive(Default)]
pub(super) struct Location {
    pub(super) name: String,
    pub(super) is_clear: bool,
    pub(super) is_goal: bool,
    pub(super) is_nongoal: bool,
    pub(super) occupant: Option<Piece>,
    /// Where `MOVE-DIR` leads in each direction.
    pub(super) links: [Option<usize>; Direction::ALL.len()],
}

impl Location {
    /// Whether anything can ever be here. If not, it is a wall.
    pub(super) fn is_open(&self) -> bool {
        self.is_clear || self.occupant.is_some()
    }
}

/// A player or a stone.
pub(super) struct Thing {
    pub(super) name: String,
    pub(super) piece: Piece,
    pub(super) location: Option<usize>,
    pub(super) starts_at_goal: bool,
    pub(super) must_end_at_goal: bool,
}

#[derive(Clone, Copy)]
enum Object {
    Location(usize),
    Thing(usize),
    Direction(Direction),
}

impl Problem {
    /// Reads the `sections` that follow `(define (problem NAME)`.
    pub(super) fn read<'a>(text: Text<'a>, sections: &[Expression<'a>]) -> Result<Self> {
        let mut problem = Self::default();
        for section in sections {
            match section.head().as_deref() {
                Some(":objects") => problem.declare_all(text, &section.items[1..])?,
                Some(":init") => {
                    for fact in &section.items[1..] {
                        problem.add_fact(fact).map_err(|why| text.error(fact.source, why))?;
                    }
                }
                Some(":goal") => problem.add_goals(text, &section.items[1..])?,
                Some(":domain" | ":requirements" | ":metric") => {}
                _ => {
                    return Err(
                        text.error(section.source, "expected `:objects`, `:init` or `:goal`")
                    );
                }
            }
        }
        Ok(problem)
    }

    /// Reads a typed list, such as `a b - stone c - player`.
    fn declare_all<'a>(&mut self, text: Text<'a>, mut list: &[Expression<'a>]) -> Result<()> {
        while let Some(first) = list.first() {
            let dash = list.iter().position(|item| item.source == "-").unwrap_or(list.len());
            let (names, [_, kind, rest @ ..]) = list.split_at(dash) else {
                return Err(text.error(first.source, "this object has no type"));
            };
            let kind = kind.word().unwrap_or_default();
            for name in names {
                self.declare(name, &kind).map_err(|why| text.error(name.source, why))?;
            }
            list = rest;
        }
        Ok(())
    }

    fn declare(&mut self, name: &Expression, kind: &str) -> Result<(), &'static str> {
        let name = name.word().ok_or("expected an object's name")?;
        let object = match kind {
            "location" => {
                self.locations.push(Location { name: name.clone(), ..Location::default() });
                Object::Location(self.locations.len() - 1)
            }
            "player" | "stone" => {
                self.things.push(Thing {
                    name: name.clone(),
                    piece: if kind == "player" { Piece::Pusher } else { Piece::Box },
                    location: None,
                    starts_at_goal: false,
                    must_end_at_goal: false,
                });
                Object::Thing(self.things.len() - 1)
            }
            "direction" => Object::Direction(pddl::direction(&name).ok_or(
                "this direction is not left, up, right or down: only square cells are supported",
            )?),
            _ => {
                return Err("this is no `player`, `stone`, `location` or `direction`, \
                            so the problem is not of the competitions' Sokoban domain");
            }
        };
        match self.objects.insert(name, object) {
            Some(_) => Err("this object is declared twice"),
            None => Ok(()),
        }
    }

    fn add_fact(&mut self, fact: &Expression) -> Result<(), String> {
        let predicate = fact.head().unwrap_or_default();
        // The only function is the cost so far.
        if predicate == "=" {
            return Ok(());
        }
        match (predicate.as_str(), &self.arguments(fact)?[..]) {
            ("clear", &[Object::Location(at)]) => self.locations[at].is_clear = true,
            ("is-goal", &[Object::Location(at)]) => self.locations[at].is_goal = true,
            ("is-nongoal", &[Object::Location(at)]) => self.locations[at].is_nongoal = true,
            ("at-goal", &[Object::Thing(thing)]) => self.things[thing].starts_at_goal = true,
            ("at", &[Object::Thing(thing), Object::Location(at)]) => self.place(thing, at)?,
            (
                "move-dir",
                &[Object::Location(from), Object::Location(to), Object::Direction(way)],
            ) => {
                let earlier = self.locations[from].links[way as usize].replace(to);
                if earlier.is_some_and(|earlier| earlier != to) {
                    return Err("this location already leads elsewhere in this direction".into());
                }
            }
            _ => return Err("this is not a fact of the competitions' Sokoban domain".into()),
        }
        Ok(())
    }

    fn place(&mut self, thing: usize, at: usize) -> Result<(), &'static str> {
        let thing = &mut self.things[thing];
        match thing.location.replace(at) {
            Some(earlier) if earlier == at => Ok(()),
            Some(_) => Err("this is already at another location"),
            None => match self.locations[at].occupant.replace(thing.piece) {
                Some(_) => Err("something else is already at this location"),
                None => Ok(()),
            },
        }
    }

    fn add_goals<'a>(&mut self, text: Text<'a>, goals: &[Expression<'a>]) -> Result<()> {
        for goal in goals {
            let predicate = goal.head().unwrap_or_default();
            if predicate == "and" {
                self.add_goals(text, &goal.items[1..])?;
                continue;
            }
            match (predicate.as_str(), self.arguments(goal).as_deref()) {
                ("at-goal", Ok(&[Object::Thing(thing)]))
                    if self.things[thing].piece == Piece::Box =>
                {
                    self.things[thing].must_end_at_goal = true;
                }
                _ => return Err(text.error(goal.source, "expected `at-goal` and a declared stone")),
            }
        }
        Ok(())
    }

    fn arguments(&self, fact: &Expression) -> Result<Vec<Object>, String> {
        let object = |argument: &Expression| {
            let name = argument.word().ok_or("expected an object's name, found a list")?;
            let object = self.objects.get(&name).copied();
            object.ok_or_else(|| format!("`{}` is not a declared object", printable(&name)))
        };
        fact.items.iter().skip(1).map(object).try_collect()
    }

    /// Refuses facts that would make a planner play by other rules than Sokoban's.
    pub(super) fn check(&self) -> Result<()> {
        for thing in &self.things {
            let Some(at) = thing.location else {
                return Err(fault(&thing.name, "is at no location"));
            };
            let location = &self.locations[at];
            let is_stone = thing.piece == Piece::Box;
            if location.is_clear {
                return Err(fault(&location.name, "is `clear`, but something is at it"));
            } else if is_stone && thing.starts_at_goal != location.is_goal {
                return Err(fault(&thing.name, "must be `at-goal` just if its location is a goal"));
            } else if is_stone && !thing.must_end_at_goal {
                return Err(fault(&thing.name, "is missing from the goal"));
            }
        }
        let is_unclear = |at: &&Location| at.is_open() && at.is_goal == at.is_nongoal;
        match self.locations.iter().find(is_unclear) {
            Some(location) => {
                Err(fault(&location.name, "must be either `IS-GOAL` or `IS-NONGOAL`"))
            }
            None => Ok(()),
        }
    }
}

/// An error about the object with this `name`.
pub(super) fn fault(name: &str, what_is_wrong: &str) -> Error {
    Error::new(format!("`{}` {what_is_wrong}", printable(name)))
}
