//! Where a game was lost.

use crate::game::Jump;
use crate::notation::{Labels, counted};
use crate::runtime::Limit;

/// Where a lost game was lost. Jumps are counted from 1.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Loss {
    /// It could not be won from its start.
    FromTheStart,
    /// It could be won until this jump.
    #[non_exhaustive]
    At {
        /// The jump that lost it.
        number: usize,
        /// One that would have won instead; none if the target was already met.
        better: Option<Jump>,
    },
    /// A limit came before the place was found.
    #[non_exhaustive]
    Between {
        /// It could still be won after this many jumps, if that is known of any number.
        winnable_after: Option<usize>,
        /// It was lost after this many.
        lost_after: usize,
        /// The limit.
        limit: Limit,
    },
}

impl Loss {
    /// Where the game of `played` was lost, as a sentence.
    ///
    /// # Panics
    /// If `played` is too short to be the game that was judged.
    pub fn in_words(self, played: &[Jump], labels: &Labels) -> String {
        match self {
            Self::FromTheStart => "This puzzle could not be won from the start.".into(),
            Self::At { number, better: None } => {
                let jump = labels.jump(played[number - 1]);
                format!("Jump {number}, {jump}, was one too many: the game was already won.")
            }
            Self::At { number, better: Some(better) } => {
                let [jump, better] = [played[number - 1], better].map(|jump| labels.jump(jump));
                format!("Jump {number}, {jump}, lost the game; {better} would have won.")
            }
            Self::Between { winnable_after, lost_after, limit } => {
                let before = winnable_after.map_or(String::new(), |jumps| {
                    format!("could be won after {} and ", counted(jumps, "jump"))
                });
                let lost = counted(lost_after, "jump");
                format!("The game {before}was lost after {lost}; the rest is unknown ({limit}).")
            }
        }
    }
}
