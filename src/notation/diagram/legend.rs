//! What the signs of one diagram mean.

use super::marks::{Context, Mark, Role, before_blank, distinct, fills_corners, is_outside};
use super::signs::{Agreement, Use, agreement, choice, is_known, usual};
use crate::error::{Choice, Error, Result, Term, message};
use crate::game::{Board, Lattice, Position};
use crate::notation::boards;
use crate::notation::text::quoted;

/// The signs for a peg, an empty hole and no hole. Each is `""` if the diagram has none.
#[derive(Clone, Copy, Debug, Default)]
pub struct Legend<'a> {
    pub peg: &'a str,
    pub empty: &'a str,
    frame: &'a str,
}

impl<'a> Legend<'a> {
    /// The meanings of the signs with which pegsolve writes and draws, if `marks` have no others.
    pub fn own(marks: &[Mark]) -> Option<Self> {
        let legends = [("o", "."), ("●", "·")].map(|(peg, empty)| Self { peg, empty, frame: "_" });
        legends.into_iter().find(|own| marks.iter().all(|it| own.is_hole(it) || it.sign == "_"))
    }

    /// The meanings that the user's `symbols` give. Case matters only if they have both cases. If they
    /// name no frame, one more sign may be the frame.
    pub fn stated(marks: &[Mark<'a>], symbols: &[char]) -> Result<Self> {
        let mut signs = ["", "", ""];
        for Mark { sign, line, column, .. } in distinct(marks) {
            let find = |same: fn(&char, &char) -> bool| {
                let sign = sign.parse().ok()?;
                symbols.iter().position(|symbol| same(symbol, &sign))
            };
            let is_frame = fills_corners(marks, sign) || usual(sign) == Some(Use::Frame);
            match find(char::eq).or(find(char::eq_ignore_ascii_case)) {
                Some(at) => signs[at] = sign,
                None if usual(sign) == Some(Use::Nothing) => {}
                None if is_frame && symbols.len() == 2 && signs[2].is_empty() => signs[2] = sign,
                None => {
                    let cause = " is not one of the signs of ";
                    let cause = message![quoted(sign), cause, Term::Key("symbols")];
                    return Err(Error::from(cause).at_column(line, column));
                }
            }
        }
        let [peg, empty, frame] = signs;
        Ok(Self { peg, empty, frame })
    }

    /// The meanings of the signs, if custom leaves only one way to read them. Otherwise the error asks.
    pub fn infer(marks: &[Mark<'a>], role: Role) -> Result<Self> {
        let mut firsts = distinct(marks);
        firsts.retain(|mark| usual(mark.sign) != Some(Use::Nothing));
        firsts.sort_by_cached_key(|first| {
            marks.iter().filter(|m| m.sign != first.sign).count() as u64
        });
        let signs: Vec<_> = firsts.iter().map(|mark| mark.sign).collect();
        let legends = Vec::from_iter(
            frames(marks, &signs, role).into_iter().map(|frame| Self::around(frame, &signs)),
        );
        match legends[..] {
            [only] if signs.iter().all(|it| is_known(it)) && only.is_customary(marks, role) => {
                Ok(only)
            }
            _ => {
                let choices = legends.iter().flat_map(|legend| legend.choices(marks, role));
                Err(unclear(&firsts, &legends).with_choices(choices.collect()))
            }
        }
    }

    /// The likeliest meanings of `signs`, commonest first, given that `frame` is no hole.
    fn around(frame: &'a str, signs: &[&'a str]) -> Self {
        let (peg, empty) = match Vec::from_iter(signs.iter().filter(|&&sign| sign != frame))[..] {
            [&sign] if matches!(usual(sign), Some(Use::Ring | Use::Dot | Use::Dash)) => ("", sign),
            [&sign] => (sign, ""),
            [&common, &rare] if agreement(rare, common) > Some(Agreement::Most) => (common, rare),
            [&common, &rare] if agreement(rare, common).is_some() => (rare, common),
            [&common, &rare] => (common, rare),
            _ => ("", ""),
        };
        Self { peg, empty, frame }
    }

    /// Whether nobody would take the signs for anything else.
    fn is_customary(self, marks: &[Mark], role: Role) -> bool {
        let Self { peg, empty, frame } = self;
        let is_frame_clear = frame.is_empty()
            || usual(frame) == Some(Use::Frame)
            || (fills_corners(marks, frame) || leaves_known_board(marks, frame))
                && !self.has_peg_as_frame();
        let vacancies = marks.iter().filter(|mark| mark.sign == empty).count();
        let are_clear = match (peg, empty, role) {
            ("", ..) | (.., Role::Board) => true,
            (_, "", Role::Start) => false,
            (_, "", _) => usual(peg) < Some(Use::Digit) && before_blank(marks).is_none(),
            _ => match agreement(peg, empty) {
                _ if frame.is_empty() && usual(empty) >= Some(Use::Digit) => false,
                // With a single vacancy, the other way round would be a game that is over.
                Some(Agreement::Few) => vacancies == 1,
                agreement => agreement.is_some(),
            },
        };
        are_clear && is_frame_clear
    }

    /// The choices that keep this frame: the other two signs either way round or, if there is only one,
    /// each thing that may be the empty hole.
    fn choices(self, marks: &[Mark], role: Role) -> Vec<Choice> {
        let Self { peg, empty, frame } = self;
        if !peg.is_empty() && !empty.is_empty() {
            return choice(peg, empty, frame)
                .into_iter()
                .chain(choice(empty, peg, frame))
                .collect();
        }
        let sign = [peg, empty].concat();
        let has_underscore = role == Role::Start && marks.iter().any(|mark| mark.sign == "_");
        let unseen = [before_blank(marks).map(|_| " "), has_underscore.then_some("_")];
        let spare = [".", "o", "-"].into_iter().find(|spare| ![peg, empty, frame].contains(spare));
        let full = spare.and_then(|spare| choice(&sign, spare, frame));
        let full =
            full.map(|it| Choice { meaning: format!("every hole has a peg, `{sign}`"), ..it });
        unseen.into_iter().filter_map(|empty| choice(&sign, empty?, frame)).chain(full).collect()
    }

    /// Whether the frame has a sign that is always a peg, as `o` is beside `.`.
    fn has_peg_as_frame(self) -> bool {
        usual(self.frame) == Some(Use::Peg)
            || self.frame == "o" && [self.peg, self.empty].contains(&".")
    }

    pub fn is_hole(self, mark: &Mark) -> bool {
        mark.sign == self.peg || mark.sign == self.empty
    }

    /// Asks which sign is the peg if `pegs` make no sense for their `role`: a target has more than its
    /// start, or a start has no jump but would have one the other way round. Lost games do end without
    /// a jump, so where all agree on the signs, a start must also be nine tenths empty. In a file of
    /// keys, `o` and `.` mean what the format says, since a program may well send the end of its game.
    pub fn check_way_round(self, board: &Board, pegs: Position, context: Context) -> Result<()> {
        let Self { peg, empty, frame } = self;
        let is_stuck = |pegs| board.legal_jumps(pegs).next().is_none();
        let is_as_defined = context.is_in_file && (peg, empty) == ("o", ".");
        let is_odd = board.hole_count() >= 10 * pegs.len() && board.size().1 > 1 && !is_as_defined
            || agreement(peg, empty) > Some(Agreement::All);
        let doubt = match context.role {
            Role::Target(most) if pegs.len() > most => "the goal has more pegs than the start",
            Role::Start | Role::StartOrBoard
                if is_odd && is_stuck(pegs) && !is_stuck(board.full() ^ pegs) =>
            {
                "there is no jump"
            }
            _ => return Ok(()),
        };
        match choice(empty, peg, frame).zip(choice(peg, empty, frame)) {
            // pegsolve draws with these two signs.
            Some(choices) if (peg, empty) != ("●", "·") => {
                let doubt = format!("the signs look swapped: with `{peg}` as the peg {doubt}");
                Err(Error::question(doubt, <[_; 2]>::from(choices)))
            }
            _ => Ok(()),
        }
    }
}

/// Whether the marks other than `frame` have the outline of a well-known board of 10 holes or more.
fn leaves_known_board(marks: &[Mark], frame: &str) -> bool {
    let holes = marks.iter().filter(|mark| mark.sign != frame && mark.sign != "_");
    let Ok(left) = Board::new(holes.map(|mark| mark.cell), Lattice::Square) else { return false };
    let has_outline = |board: Board| {
        let is_left = |layout: &Vec<_>| layout.iter().all(|&(x, y)| left.hole_at(x, y).is_some());
        board.hole_count() == left.hole_count() && boards::layouts(&board).iter().any(is_left)
    };
    left.hole_count() >= 10
        && (boards::is_classic(&left) || boards::well_known(left.size().1).any(has_outline))
}

/// Those of `signs` that may stand for no hole, the likeliest first. `""` says that none does.
fn frames<'a>(marks: &[Mark], signs: &[&'a str], role: Role) -> Vec<&'a str> {
    let in_corners = |sign| fills_corners(marks, sign);
    let surrounds = |sign| in_corners(sign) && is_outside(marks, sign);
    let is_wall = |sign| usual(sign) >= Some(Use::Digit);
    let leaves_custom = |sign| {
        let Legend { peg, empty, .. } = Legend::around(sign, signs);
        agreement(peg, empty).or(agreement(empty, peg)).is_some()
    };
    let those = |test: &dyn Fn(&'a str) -> bool| {
        Some(Vec::from_iter(signs.iter().rev().copied().filter(|it| test(it))))
            .filter(|frames| !frames.is_empty())
    };
    let needs_no_vacancy = matches!(role, Role::Board | Role::StartOrBoard);
    match signs.len() {
        0 | 1 => vec![""],
        // With a frame, only one sign is left: the holes are all full, or the empty ones are blank.
        2 => those(&|sign| needs_no_vacancy && in_corners(sign) && usual(sign) == Some(Use::Frame))
            .unwrap_or_else(|| {
                let has_unseen =
                    before_blank(marks).is_some() || marks.iter().any(|it| it.sign == "_");
                let is_likely = |sign| match leaves_custom("") {
                    true => {
                        role != Role::Board
                            && has_unseen
                            && surrounds(sign)
                            && usual(sign) > Some(Use::Letter)
                    }
                    false => surrounds(sign) || needs_no_vacancy && is_wall(sign),
                };
                [those(&is_likely).unwrap_or_default(), vec![""]].concat()
            }),
        3 => those(&|sign| leaves_known_board(marks, sign))
            .or_else(|| {
                those(&|sign| match Legend::around(sign, signs) {
                    legend if legend.has_peg_as_frame() => false,
                    _ => {
                        surrounds(sign)
                            || (in_corners(sign) || is_wall(sign)) && leaves_custom(sign)
                    }
                })
            })
            .or_else(|| those(&|sign| in_corners(sign) || leaves_custom(sign)))
            .unwrap_or(signs.to_vec()),
        _ => Vec::new(),
    }
}

/// Says what is unclear about the signs whose first marks are `firsts`, commonest first.
fn unclear(firsts: &[Mark], legends: &[Legend]) -> Error {
    let unknown = firsts.iter().filter(|mark| !is_known(mark.sign));
    if let Some(mark) = unknown.min_by_key(|mark| (mark.line, mark.column)) {
        let cause = quoted(mark.sign) + " is not a known sign, and may be a typing error";
        return Error::new(cause).at_column(mark.line, mark.column);
    }
    match legends {
        [Legend { empty: "", .. }] => {
            Error::new("there is no empty hole, since a blank is no hole; write `.` for each one")
        }
        [Legend { peg, empty, .. }]
            if usual(empty) >= Some(Use::Digit) || agreement(peg, empty).is_none() =>
        {
            Error::new(format!("either of `{peg}` and `{empty}` may be the peg"))
        }
        _ => {
            let all = Vec::from_iter(firsts.iter().map(|mark| quoted(mark.sign))).join(", ");
            let Mark { line, column, sign, .. } = firsts[firsts.len() - 1];
            let blank = if firsts.len() == 2 { " and a blank" } else { "" };
            let rarest = format!("the rarest, `{sign}`, is at line {line}, column {column}");
            Error::new(format!("cannot tell what {all}{blank} mean ({rarest})"))
                .with_column(line, column)
        }
    }
}
