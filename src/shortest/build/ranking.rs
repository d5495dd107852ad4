//! Which states a beam keeps. Nothing here bears on what is proved.

use crate::game::{Direction, Jump};
use crate::shortest::cells::{Shard, keep};
use crate::shortest::model::{Model, State};
use crate::shortest::schedule::BeamPlan;
use crate::word::Word;

/// The ranking of a beam at one depth.
pub struct Ranking<W> {
    width: usize,
    /// The images of the position that the beam stays near, if any.
    guides: Vec<W>,
}

impl<W: Word> Ranking<W> {
    /// The ranking of `beam` at `depth`; a guided one stays near the line `best`.
    pub fn new(model: &Model<W>, beam: BeamPlan, best: &[Jump], depth: usize) -> Self {
        if !beam.guided {
            return Self { width: beam.width, guides: Vec::new() };
        }
        let played = if beam.side == Direction::Forward { depth } else { model.jumps - depth };
        let play = |pegs, jump: &Jump| pegs ^ model.layout.pack(jump.holes());
        Self::toward(model, beam, best.iter().take(played).fold(model.start, play))
    }

    /// The ranking for positions that differ little from `guide`.
    pub fn toward(model: &Model<W>, beam: BeamPlan, guide: W) -> Self {
        Self { width: beam.width, guides: model.images(guide) }
    }

    /// Moves the best of `states`, which lie in `shard`, and that of position `spared` to the front,
    /// in their order. Returns their number.
    #[inline(always)]
    pub fn truncate(
        &self,
        model: &Model<W>,
        shard: Shard,
        states: &mut [State<W>],
        spared: W,
    ) -> usize {
        let width = self.width.div_ceil(1 << shard.bits);
        if states.len() <= width {
            return states.len();
        }
        let mut scores = Vec::with_capacity(states.len());
        for &[pegs, _] in &*states {
            // Ties are broken by a part of the hash that the shards do not use.
            scores.push(self.score(model, pegs) << 16 | u32::from((pegs.spread() >> 16) as u16));
        }
        let cutoff = *scores.clone().select_nth_unstable(width).1;
        let mut scores = scores.into_iter();
        keep(states, |[pegs, _]| (scores.next() < Some(cutoff)) | (pegs == spared))
    }

    /// Lower is better.
    #[inline(always)]
    fn score(&self, model: &Model<W>, pegs: W) -> u32 {
        if self.guides.is_empty() {
            return model.generator.edges(pegs);
        }
        let mut distance = u32::MAX;
        for &guide in &self.guides {
            distance = distance.min(model.layout.pegs(guide ^ pegs).count());
        }
        distance
    }
}
