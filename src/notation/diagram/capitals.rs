//! Capitals among small letters, with which some people mark the finishing hole.

use super::marks::{Mark, distinct, fills_corners};

/// Lowers such capitals, and returns their cells. A capital that may be a sign of its own is left alone.
pub fn take(marks: &mut [Mark], symbols: &[char]) -> Vec<(i32, i32)> {
    let letter = |mark: &Mark| mark.sign.parse().ok().filter(char::is_ascii_alphabetic);
    let capitals = marks.iter().filter_map(letter).filter(char::is_ascii_uppercase).count();
    if capitals == 0 {
        return Vec::new();
    }
    let signs: Vec<_> = distinct(marks).into_iter().filter(|mark| mark.sign != "_").collect();
    let small: Vec<_> = signs.iter().filter_map(letter).filter(char::is_ascii_lowercase).collect();
    let is_frame = |mark: &Mark| fills_corners(marks, mark.sign);
    let has_spare_sign = |c: char| {
        let others = signs.iter().filter(|mark| letter(mark) != Some(c) && is_frame(mark));
        signs.len() - others.count() > 2
    };
    let marks_a_hole = |&capital: &char| {
        let twin = capital.to_ascii_lowercase();
        match (symbols.contains(&capital), symbols.contains(&twin)) {
            _ if twin == capital => false,
            _ if symbols.is_empty() => {
                capitals == 1 && small.contains(&twin) && has_spare_sign(twin)
            }
            (true, true) => false,
            (_, is_named) => {
                small.contains(&twin) || is_named && capitals == 1 && !small.is_empty()
            }
        }
    };
    let marking: Vec<_> = signs.iter().filter_map(letter).filter(marks_a_hole).collect();
    let fold = |mark: &mut Mark| {
        let at = (letter(mark).filter(|c| marking.contains(c))? as u8 - b'A') as usize;
        mark.sign = &"abcdefghijklmnopqrstuvwxyz"[at..=at];
        Some(mark.cell)
    };
    marks.iter_mut().filter_map(fold).collect()
}
