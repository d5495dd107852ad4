//! The symmetries that a puzzle maker can ask for.

use crate::error::{Result, bail};
use crate::game::{Board, Hole, Position, Symmetry};

/// A symmetry of a start, as it is seen on the drawn board.
#[derive(Clone, Copy, Debug, PartialEq, Eq, serde::Deserialize)]
#[serde(rename_all = "kebab-case")]
#[cfg_attr(feature = "typescript", derive(tsify::Tsify))]
#[non_exhaustive]
pub enum StartSymmetry {
    /// The left mirrors the right.
    Mirror,
    /// The top mirrors the bottom.
    Flip,
    /// One half mirrors the other across a diagonal.
    Diagonal,
    /// The start looks the same upside down.
    HalfTurn,
    /// The start looks the same under every rotation that the board has.
    Rotation,
    /// Every symmetry that the board has.
    Full,
}

impl StartSymmetry {
    /// Every symmetry with its name.
    pub const ALL: &[(&str, Self)] = &[
        ("mirror", Self::Mirror),
        ("flip", Self::Flip),
        ("diagonal", Self::Diagonal),
        ("half-turn", Self::HalfTurn),
        ("rotation", Self::Rotation),
        ("full", Self::Full),
    ];

    /// The symmetries of `board` that must fix the start, the identity first.
    pub(super) fn group(self, board: &Board) -> Result<Vec<Symmetry>> {
        board.require_lattice("a symmetric start")?;
        let chosen = |kind: Self| {
            let others = board.symmetries()[1..].iter().filter(move |s| kind.includes(board, s));
            // Take only one diagonal mirror, since two together would imply a rotation.
            others.take(if kind == Self::Diagonal { 1 } else { usize::MAX })
        };
        if chosen(self).next().is_some() {
            return Ok(board.symmetries()[..1].iter().chain(chosen(self)).cloned().collect());
        }
        let present = Self::ALL.iter().filter(|(_, kind)| chosen(*kind).next().is_some());
        let names: Vec<_> = present.map(|(name, _)| *name).collect();
        let has = if names.is_empty() { "none".into() } else { names.join(", ") };
        bail!("the board does not have that symmetry; it has {has}")
    }

    fn includes(self, board: &Board, symmetry: &Symmetry) -> bool {
        // Points are measured from the first hole or from its image, so that only a rotation or flip remains.
        let offset = |hole: Hole, origin: Hole| {
            let (to, from) = (board.point(hole), board.point(origin));
            (to.0 - from.0, to.1 - from.1)
        };
        let first = Hole::new(0);
        // Whether the symmetry is a turn by `twelfths` of a circle, after a flip if `flipped`.
        let is = |twelfths: u8, flipped: bool| {
            let (sin, cos) = (f64::from(twelfths) * std::f64::consts::TAU / 12.0).sin_cos();
            board.holes().all(|hole| {
                let (x, y) = offset(hole, first);
                let y = if flipped { -y } else { y };
                let image = offset(symmetry.hole(hole), symmetry.hole(first));
                (x * cos - y * sin - image.0).hypot(x * sin + y * cos - image.1) < 0.1
            })
        };
        match self {
            Self::Mirror => is(6, true),
            Self::Flip => is(0, true),
            Self::Diagonal => (1..12).any(|twelfths| twelfths != 6 && is(twelfths, true)),
            Self::HalfTurn => is(6, false),
            Self::Rotation => (1..12).any(|twelfths| is(twelfths, false)),
            Self::Full => true,
        }
    }
}

/// The sets of holes that `group` maps onto each other.
pub(super) fn orbits(board: &Board, group: &[Symmetry]) -> Vec<Position> {
    let orbit = |hole| group.iter().map(|symmetry| symmetry.hole(hole)).collect::<Position>();
    let is_first = |&(hole, orbit): &(Hole, Position)| orbit.iter().next() == Some(hole);
    board.holes().map(|hole| (hole, orbit(hole))).filter(is_first).map(|(_, orbit)| orbit).collect()
}

/// For each number of pegs, about how many positions with that number `group` fixes.
pub(super) fn pattern_counts(board: &Board, group: &[Symmetry]) -> Vec<f64> {
    let mut counts = vec![0.0; board.hole_count() + 1];
    counts[0] = 1.0;
    for orbit in orbits(board, group) {
        for pegs in (orbit.len()..counts.len()).rev() {
            counts[pegs] += counts[pegs - orbit.len()];
        }
    }
    counts
}
