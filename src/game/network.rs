//! Holes that have names and no lattice: a graph, or a list of lines.
//!
//! Holes are numbered in the order of their names, and links are sorted. So a board is the same, and has the same
//! certificates, in whatever order it was stated.

use std::sync::OnceLock;

use super::embedding::{self, Point};
use super::position::{Hole, Jump, Position, check_hole_count};
use crate::error::{Result, bail};

/// The most lines that a board may have. The complete graph on 21 vertices has 3,990, and no lattice gives 1,024.
pub const MAX_LINES: usize = 4096;
/// The most characters in the name of a hole.
const LONGEST_NAME: usize = 24;

/// What joins the holes.
#[derive(Clone, Debug, PartialEq)]
pub enum Links {
    /// The edges of a graph. Every path of two edges is a line.
    Edges(Vec<[Hole; 2]>),
    /// Lines of three holes, the middle one second.
    Lines(Vec<[Hole; 3]>),
}

#[derive(Clone, Debug)]
pub struct Network {
    pub names: Vec<String>,
    pub links: Links,
    /// The name of the board, if it is one of a family.
    pub family: Option<String>,
    /// The points that were stated for the holes, with `y` pointing up.
    pub stated_points: Option<Vec<Point>>,
    points: OnceLock<Vec<Point>>,
    steps: OnceLock<Vec<Vec<u8>>>,
}

impl PartialEq for Network {
    fn eq(&self, other: &Self) -> bool {
        self.names == other.names && self.links == other.links
    }
}

impl Network {
    /// The graph with these `edges`, whose vertices are named from 0. No edge may be a loop.
    pub fn numbered(vertices: usize, edges: Vec<[Hole; 2]>) -> Self {
        Self::new((0..vertices).map(|vertex| vertex.to_string()).collect(), Links::Edges(edges))
    }

    /// The holes that the edges or lines `named` name, and the `lone` holes besides.
    pub fn of_named<const N: usize>(
        lone: &[&str],
        named: &[[&str; N]],
        kind: fn(Vec<[Hole; N]>) -> Links,
    ) -> Result<Self> {
        let mut names = hashbrown::HashSet::<&str>::new();
        for &name in named.as_flattened().iter().chain(lone) {
            if names.insert(name) {
                check_name(name)?;
            }
        }
        check_hole_count(names.len())?;
        named.iter().try_for_each(|link| check_link(link))?;
        let mut names = Vec::from_iter(names);
        names.sort_by_cached_key(|name| (natural_key(name), *name));
        let holes: hashbrown::HashMap<_, _> = names.iter().copied().zip(0..).collect();
        let links = named.iter().map(|link| link.map(|name| Hole::new(holes[name]))).collect();
        Ok(Self::new(names.into_iter().map(String::from).collect(), kind(links)))
    }

    fn new(names: Vec<String>, mut links: Links) -> Self {
        match &mut links {
            Links::Edges(edges) => normalise(edges),
            Links::Lines(lines) => normalise(lines),
        }
        let (family, stated_points, points, steps) = Default::default();
        Self { names, links, family, stated_points, points, steps }
    }

    pub fn with_points(&self, points: &[Point]) -> Result<Self> {
        let (holes, given) = (self.names.len(), points.len());
        if holes != given {
            bail!("the board has {holes} holes, but the points are for {given}");
        }
        let scaled = embedding::scaled(points, &self.names)?;
        Ok(Self { stated_points: Some(points.into()), points: scaled.into(), ..self.clone() })
    }

    /// Both jumps of each line. Fails if there are too many lines.
    pub fn jumps(&self) -> Result<Vec<Jump>> {
        let check = |lines: usize| match lines {
            ..=MAX_LINES => Ok(lines),
            _ => bail!(
                kind = TooLarge,
                "the board has {lines} lines of three holes; the limit is {MAX_LINES}"
            ),
        };
        if let Links::Lines(lines) = &self.links {
            check(lines.len())?;
            return Ok(lines.iter().flat_map(|&line| Jump::both_ways(line)).collect());
        }
        let neighbours = neighbours(self.names.len(), self.pairs().into_iter());
        let paths = neighbours.iter().map(|near| near.len() * near.len().saturating_sub(1) / 2);
        let (mut jumps, mut ends) = (Vec::with_capacity(2 * check(paths.sum())?), Vec::new());
        for (middle, near) in neighbours.iter().enumerate() {
            ends.clear();
            for last in near.iter() {
                for &first in &ends {
                    jumps.extend(Jump::both_ways([first, Hole::new(middle), last]));
                }
                ends.push(last);
            }
        }
        Ok(jumps)
    }

    /// Each pair of holes that are joined by an edge, or are next to each other in a line.
    pub fn pairs(&self) -> Vec<[Hole; 2]> {
        match &self.links {
            Links::Edges(edges) => edges.clone(),
            Links::Lines(lines) => {
                let mut pairs =
                    Vec::from_iter(lines.iter().flat_map(|&[a, b, c]| [[a, b], [b, c]]));
                normalise(&mut pairs);
                pairs
            }
        }
    }

    /// The key that states the board, `edges` or `lines`, and its value, as in `a-b b-c`. A hole that has no
    /// neighbour is written alone in brackets.
    pub fn written(&self) -> (&'static str, String) {
        let (key, links): (_, Vec<&[Hole]>) = match &self.links {
            Links::Edges(edges) => ("edges", edges.iter().map(|edge| &edge[..]).collect()),
            Links::Lines(lines) => ("lines", lines.iter().map(|line| &line[..]).collect()),
        };
        let linked: Position = links.iter().copied().flatten().copied().collect();
        let name = |hole: &Hole| self.names[hole.index()].as_str();
        let links = links.iter().map(|link| Vec::from_iter(link.iter().map(name)).join("-"));
        let lone = (0..self.names.len()).map(Hole::new).filter(|&hole| !linked.contains(hole));
        let lone = lone.map(|hole| format!("[{}]", name(&hole)));
        (key, Vec::from_iter(links.chain(lone)).join(" "))
    }

    /// Where to draw each hole: at the stated points, or else in a layout that is computed.
    pub fn points(&self) -> &[Point] {
        self.points.get_or_init(|| embedding::computed(self.steps()))
    }

    /// The number of steps between any two holes. Holes that no path joins are one step further apart than any
    /// that are joined.
    pub fn steps(&self) -> &[Vec<u8>] {
        self.steps.get_or_init(|| {
            let neighbours = neighbours(self.names.len(), self.pairs().into_iter());
            let from = |hole| steps_from(&neighbours, Hole::new(hole).into());
            let mut steps = Vec::from_iter((0..self.names.len()).map(from));
            let joined = steps.iter().flatten().filter(|&&steps| steps < u8::MAX);
            let apart = joined.max().map_or(0, |most| most + 1).max(2);
            steps.iter_mut().flatten().for_each(|steps| *steps = apart.min(*steps));
            steps
        })
    }

    /// For each hole, its mean squared distance from `pegs`, less the least of those means. In the plane, that
    /// would be about its squared distance from their centre of gravity.
    pub fn squared_distances(&self, pegs: impl Iterator<Item = Hole>) -> Vec<f32> {
        let (mut sums, mut count) = (vec![0.0f32; self.names.len()], 0.0f32);
        for peg in pegs {
            for (sum, &steps) in sums.iter_mut().zip(&self.steps()[peg.index()]) {
                *sum += f32::from(steps).powi(2);
            }
            count += 1.0;
        }
        let least = sums.iter().copied().fold(f32::MAX, f32::min);
        sums.iter().map(|sum| (sum - least) / count.max(1.0)).collect()
    }
}

/// Whether `c` may be part of the name of a hole. Any other character can then separate holes in a list or a move.
pub fn is_name_character(c: char) -> bool {
    // A full-width digit would look like an ordinary one, and name another hole.
    c.is_alphanumeric() && !('０'..='９').contains(&c) || "_:".contains(c)
}

/// Fails unless `name` may be the name of a hole.
pub fn check_name(name: &str) -> Result<()> {
    let shown = || String::from_iter(name.chars().take(LONGEST_NAME).flat_map(char::escape_debug));
    if name.is_empty() {
        bail!("a hole has no name");
    } else if !name.chars().all(is_name_character) || name.ends_with(':') {
        bail!(
            "`{}` cannot name a hole; use letters, digits and `_`, and `:` between them",
            shown()
        );
    } else if name.chars().count() > LONGEST_NAME {
        bail!(kind = TooLarge, "the name `{}...` has more than {LONGEST_NAME} characters", shown());
    } else if name == "any" || name.eq_ignore_ascii_case("and") {
        bail!("no hole can be called `{name}`, since that word has a meaning in a list of holes");
    }
    Ok(())
}

/// Fails if an edge or a line, given by valid names, has a hole twice.
pub fn check_link(link: &[&str]) -> Result<()> {
    match (1..link.len()).find(|&at| link[..at].contains(&link[at])) {
        Some(_) if link.len() == 2 => {
            bail!("the edge `{}` is a loop, and no peg can jump along one", link.join("-"))
        }
        Some(at) => bail!("the line `{}` has the hole `{}` twice", link.join("-"), link[at]),
        None => Ok(()),
    }
}

/// For each of so many `holes`, the holes with which it makes one of the `pairs`.
pub fn neighbours(holes: usize, pairs: impl Iterator<Item = [Hole; 2]>) -> Vec<Position> {
    let mut neighbours = vec![Position::default(); holes];
    for [a, b] in pairs {
        neighbours[a.index()] = neighbours[a.index()] | b.into();
        neighbours[b.index()] = neighbours[b.index()] | a.into();
    }
    neighbours
}

/// For each hole, how many steps between `neighbours` it is from the nearest of `holes`, or 255 if it cannot
/// be reached.
pub fn steps_from(neighbours: &[Position], holes: Position) -> Vec<u8> {
    let mut steps = vec![u8::MAX; neighbours.len()];
    let (mut ring, mut seen, mut distance) = (holes, holes, 0);
    while !ring.is_empty() && distance < u8::MAX {
        let mut next = Position::default();
        for hole in ring.iter() {
            steps[hole.index()] = distance;
            next = next | neighbours[hole.index()];
        }
        (ring, seen, distance) = (next.without(seen), seen | next, distance + 1);
    }
    steps
}

/// Turns each link so that it begins with its lesser end, sorts them, and drops repeats.
fn normalise<const N: usize>(links: &mut Vec<[Hole; N]>) {
    links.iter_mut().filter(|link| link[0] > link[N - 1]).for_each(|link| link.reverse());
    links.sort_unstable();
    links.dedup();
}

/// A key by which names sort as people count: `2` before `10`, and `a2` before `a10`.
fn natural_key(name: &str) -> Vec<(usize, &[u8])> {
    let runs = name.as_bytes().chunk_by(|a, b| a.is_ascii_digit() == b.is_ascii_digit());
    runs.map(|run| (if run[0].is_ascii_digit() { run.len() } else { usize::MAX }, run)).collect()
}
