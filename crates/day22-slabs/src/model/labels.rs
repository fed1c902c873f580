//! The labels that follow `<-`, kept in one string because there may be millions.

/// Labels of some bricks, in the order of the bricks.
#[derive(Debug, Clone, Default, PartialEq, Eq)]
pub(crate) struct Labels {
    bricks: Vec<usize>,
    /// Where each of their labels ends in `text`.
    ends: Vec<usize>,
    text: String,
}

impl Labels {
    /// Labels a brick that comes after all those labelled so far.
    pub(crate) fn push(&mut self, brick: usize, label: &str) {
        self.text.push_str(label);
        self.bricks.push(brick);
        self.ends.push(self.text.len());
    }

    pub(crate) fn get(&self, brick: usize) -> Option<&str> {
        self.bricks.binary_search(&brick).ok().map(|index| self.nth(index))
    }

    /// The bricks that have this `label`.
    #[cfg(feature = "tools")]
    pub(crate) fn find(&self, label: &str) -> impl Iterator<Item = usize> {
        let matches = (0..self.bricks.len()).filter(move |&index| self.nth(index) == label);
        matches.map(|index| self.bricks[index])
    }

    fn nth(&self, index: usize) -> &str {
        let start = if index == 0 { 0 } else { self.ends[index - 1] };
        &self.text[start..self.ends[index]]
    }
}
