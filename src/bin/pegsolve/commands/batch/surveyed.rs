//! What the table of a batch shows of a survey. It is read from the result's line, which may be an earlier run's.

use serde::Deserialize;

/// The starts of a survey of finishes, or of pegs.
#[derive(Default, Deserialize)]
pub struct Starts {
    starts: Vec<Start>,
}

#[derive(Deserialize)]
struct Start {
    finishes: Option<Vec<serde::de::IgnoredAny>>,
    fewest_pegs: Option<usize>,
    most_pegs: Option<usize>,
}

impl Starts {
    pub fn read(line: &str) -> Self {
        serde_json::from_str(line).unwrap_or_default()
    }

    pub fn len(&self) -> usize {
        self.starts.len()
    }

    /// The number of starts that are known to get down to one peg.
    pub fn solvable(&self) -> usize {
        let can_finish =
            |start: &Start| start.finishes.as_ref().is_some_and(|holes| !holes.is_empty());
        self.starts.iter().filter(|start| start.fewest_pegs == Some(1) || can_finish(start)).count()
    }

    /// The fewest pegs that are known to be left from any start.
    pub fn fewest_pegs(&self) -> Option<usize> {
        self.starts.iter().filter_map(|start| start.fewest_pegs).min()
    }

    /// The most pegs that are known to be left from any start.
    pub fn most_pegs(&self) -> Option<usize> {
        self.starts.iter().filter_map(|start| start.most_pegs).max()
    }
}
