//! The directions in which pegs jump.

/// Which holes are neighbours.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Lattice {
    /// Along rows and columns.
    #[default]
    Square,
    /// Six directions. With rows written flush left: along rows, columns and the `\` diagonal.
    Triangular,
    /// Along rows, columns and both diagonals.
    Diagonal,
    /// No lattice: the board is a graph, or a list of lines.
    None,
}

impl Lattice {
    /// One step along each axis, as (columns to the right, rows down).
    pub(crate) fn axes(self) -> &'static [(i32, i32)] {
        match self {
            Self::Square => &[(1, 0), (0, 1)],
            Self::Triangular => &[(1, 0), (0, 1), (1, 1)],
            Self::Diagonal => &[(1, 0), (0, 1), (1, 1), (-1, 1)],
            Self::None => &[],
        }
    }

    /// `square`, `triangular`, `diagonal` or `none`.
    pub fn name(self) -> &'static str {
        match self {
            Self::Square => "square",
            Self::Triangular => "triangular",
            Self::Diagonal => "diagonal",
            Self::None => "none",
        }
    }
}
