//! Merson regions: sets of holes that, once full, stay full until a move starts inside them.
//!
//! A set is a region when every jump over one of its holes also starts or ends in it. A corner, which
//! nothing can jump over, is a region of one hole.

use std::cmp::Reverse;

use crate::game::{Board, Hole, Position, Problem, Symmetry};
use crate::runtime::random_below;
use crate::shortest::tuning::{MAX_REGION_HOLES, PACKING_TRIES};

/// Disjoint regions, and a group of symmetries that only permutes them.
pub struct Packing {
    pub regions: Vec<Position>,
    pub group: Vec<Symmetry>,
}

impl Packing {
    /// Packs as many regions as it can that are full at the start of `problem` and not full in all of
    /// `goals`. It keeps only some of the problem's symmetries if that makes room for enough more regions.
    pub fn of(problem: &Problem, goals: &[Position]) -> Self {
        let (board, start, group) = (problem.board(), problem.start(), &problem.symmetries(goals));
        let is_full = |region: Position, pegs: Position| region & pegs == region;
        let mut candidates = minimal_regions(board, start);
        candidates
            .retain(|&region| !goals.iter().all(|&goal| is_full(region, goal | problem.spare())));
        let mut random = fastrand::Rng::with_seed(0);
        let packings = subgroups(group)
            .map(|group| Self { regions: pack(&candidates, &group, &mut random), group });
        // One more region saves about as much search as a group of twice the order.
        let worth = |p: &Self| (p.regions.len() as f64 + (p.group.len() as f64).log2()) * 8.0;
        let best = packings.min_by_key(|p| Reverse((worth(p) as usize, p.regions.len())));
        let best = best.expect("the whole group is among its subgroups");
        debug_assert!(
            best.is_sound(board),
            "the bound needs disjoint regions that the group permutes"
        );
        best
    }

    fn is_sound(&self, board: &Board) -> bool {
        self.regions.iter().all(|&region| {
            let mut over = board.jumps().iter().filter(|jump| region.contains(jump.over));
            over.all(|jump| region.contains(jump.from) || region.contains(jump.to))
                && self.regions.iter().filter(|&&other| !(other & region).is_empty()).count() == 1
                && self.group.iter().all(|s| self.regions.contains(&s.position(region)))
        })
    }
}

/// The corners, and the regions that `start` fills and that contain no smaller region.
pub fn minimal_regions(board: &Board, start: Position) -> Vec<Position> {
    let mut ends = vec![Vec::new(); board.hole_count()];
    for line in board.lines() {
        ends[line.over.index()].push([line.from, line.to]);
    }
    let is_corner = |hole: &Hole| ends[hole.index()].is_empty();
    let mut found: Vec<Position> = board.holes().filter(is_corner).map(Position::from).collect();
    // Each region is grown from its first hole only.
    let mut free: Position = start.iter().filter(|hole| !is_corner(hole)).collect();
    for seed in free.iter() {
        let mut open = vec![Position::from(seed)];
        while let Some(set) = open.pop() {
            let mut lines = set.iter().flat_map(|hole| &ends[hole.index()]);
            match lines.find(|ends| !ends.iter().any(|&end| set.contains(end))) {
                None => found.push(set),
                Some(ends) if set.len() < MAX_REGION_HOLES => {
                    let usable = ends.iter().filter(|&&end| free.contains(end));
                    open.extend(usable.map(|&end| set | end.into()));
                }
                Some(_) => {}
            }
        }
        free = free ^ seed.into();
    }
    found.sort_unstable_by_key(|&region| (region.len(), region));
    let mut least = Vec::<Position>::new();
    for region in found {
        if !least.iter().any(|&smaller| smaller & region == smaller) {
            least.push(region);
        }
    }
    least
}

/// `group` itself, then the subgroup that each of its members generates.
fn subgroups(group: &[Symmetry]) -> impl Iterator<Item = Vec<Symmetry>> {
    let powers = |generator: &Symmetry| {
        let times = |power: &Symmetry| Some(power.then(generator)).filter(|next| *next != group[0]);
        std::iter::successors(Some(group[0].clone()), times).collect::<Vec<_>>()
    };
    let proper = group.iter().map(powers).filter(|subgroup| subgroup.len() < group.len());
    [group.to_vec()].into_iter().chain(proper.collect::<Vec<_>>())
}

/// Greedily picks many disjoint `candidates`, each together with all its images under `group`.
fn pack(candidates: &[Position], group: &[Symmetry], random: &mut fastrand::Rng) -> Vec<Position> {
    let mut orbits = Vec::new();
    for &region in candidates {
        let mut orbit: Vec<_> = group.iter().map(|symmetry| symmetry.position(region)).collect();
        orbit.sort_unstable();
        orbit.dedup();
        let holes = orbit.iter().fold(Position::default(), |all, &image| all | image);
        if orbit[0] == region && holes.len() == orbit.len() * region.len() {
            orbits.push((holes, orbit));
        }
    }
    let mut best = Vec::new();
    for _ in 0..PACKING_TRIES {
        let (mut used, mut regions) = (Position::default(), Vec::new());
        for (holes, orbit) in &orbits {
            if (used & *holes).is_empty() {
                used = used | *holes;
                regions.extend(orbit);
            }
        }
        if regions.len() > best.len() {
            best = regions;
        }
        // The first try goes in reading order, which tiles a large board well.
        for index in 1..orbits.len() {
            orbits.swap(index, random_below(random, index + 1));
        }
        orbits.sort_by_cached_key(|(_, orbit)| orbit[0].len() as u64);
    }
    best
}
