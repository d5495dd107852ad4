//! The cell of each sign: by its field in a table, or by its column in a drawing.

use super::marks::Mark;
use super::rows::Row;
use super::signs::whole_number;
use crate::error::{Error, Result, bail};
use crate::game::Lattice;

/// The signs of `rows` in reading order, and whether every other row is half a cell out of step.
/// Such rows lie on the triangular lattice, and get the cells of its flush-left form.
pub fn place<'a>(
    rows: &'a [Row],
    symbols: &[char],
    lattice: Option<Lattice>,
) -> Result<(Vec<Mark<'a>>, bool)> {
    let separates = |&c: &char| {
        let inner = |row: &Row| row.text.trim_matches([' ', '\t', '|', '│', c]).contains(c);
        !symbols.contains(&c) && rows.iter().any(inner)
    };
    if let Some(separator) = [';', ',', '|', '│', '\t'].into_iter().find(separates) {
        return Ok((fields(rows, separator), false));
    }
    let is_decimals = |row: &Row| {
        let mut cells = row.text.split_whitespace();
        cells.clone().count() > 1 && cells.all(|cell| whole_number(cell).is_some())
    };
    if rows.iter().all(is_decimals)
        || !symbols.contains(&'-') && rows.iter().any(|row| row.text.contains("-1 "))
    {
        return Ok((words(rows)?, false));
    }
    let tabs = |row: &'a Row| &row.text[..row.text.trim_end().rfind('\t').map_or(0, |at| at + 1)];
    let indent = tabs(&rows[0]);
    let Some(tabbed) = rows.iter().find(|row| tabs(row) != indent) else {
        return drawing(columns(rows, symbols, 1), lattice);
    };
    // The width of a tab is not written down: take the one that makes the board symmetric.
    let mut readings = [4, 8, 2].into_iter().map(|tab| columns(rows, symbols, tab));
    let marks = readings.find(|marks| is_mirrored(marks)).ok_or_else(|| {
        Error::new(format!(
            "line {}: the width of a tab is not known; indent with spaces",
            tabbed.line
        ))
    })?;
    drawing(marks, lattice)
}

/// The fields of a table. An empty one is no hole.
fn fields(rows: &[Row], separator: char) -> Vec<Mark<'_>> {
    let mut marks = Vec::new();
    for (row, y) in rows.iter().zip(0..) {
        let mut column = row.offset + 1;
        for (field, x) in row.text.split(separator).zip(0..) {
            let sign = field.trim_matches([' ', '\t', '"', '\'']);
            if !sign.is_empty() {
                marks.push(Mark {
                    sign: whole_number(sign).unwrap_or(sign),
                    line: row.line,
                    column,
                    cell: (x, y),
                });
            }
            column += field.chars().count() + 1;
        }
    }
    marks
}

/// Numbers between spaces. Their widths differ, so columns say nothing, and each row must be full.
fn words(rows: &[Row]) -> Result<Vec<Mark<'_>>> {
    let mut marks = fields(rows, ' ');
    let width = marks.iter().take_while(|mark| mark.cell.1 == 0).count();
    for row in marks.chunk_by_mut(|a, b| a.cell.1 == b.cell.1) {
        if row.len() != width {
            let (line, found) = (row[0].line, row.len());
            bail!("line {line} has {found} cells, but the first row has {width}");
        }
        row.iter_mut().zip(0..).for_each(|(mark, x)| mark.cell.0 = x);
    }
    Ok(marks)
}

/// Each character that is not blank or a border, with its column on the screen for now.
fn columns<'a>(rows: &'a [Row], symbols: &[char], tab: i32) -> Vec<Mark<'a>> {
    let mut marks = Vec::with_capacity(rows.iter().map(|row| row.text.len()).sum());
    for (row, y) in rows.iter().zip(0..) {
        let mut x = 0;
        let text = row.text.trim_end_matches(|c| ",;".contains(c) && !symbols.contains(&c));
        for (sign, column) in text.split_inclusive(|_| true).zip(row.offset + 1..) {
            if !sign.starts_with(|c| " \t|│║\"".contains(c) && !symbols.contains(&c)) {
                marks.push(Mark { sign, line: row.line, column, cell: (x, y) });
            }
            x += match sign {
                "\t" => tab - x % tab,
                "\"" if !symbols.contains(&'"') => 0,
                _ if sign.is_ascii() => 1,
                _ => console::measure_text_width(sign).max(1) as i32,
            };
        }
    }
    marks
}

/// Turns columns on the screen into cells.
fn drawing(mut marks: Vec<Mark>, lattice: Option<Lattice>) -> Result<(Vec<Mark>, bool)> {
    let gap = |row: &[Mark]| row.windows(2).map(|pair| pair[1].cell.0 - pair[0].cell.0).min();
    let pitch = by_row(&marks).filter_map(gap).min().unwrap_or(2);
    if pitch == 1 {
        let spaced = by_row(&marks).filter(|row| row.len() > 2 && gap(row) == Some(2)).count();
        let tight: Vec<_> = by_row(&marks).filter(|row| gap(row) == Some(1)).collect();
        return match tight[..] {
            [row] if spaced > 2 => {
                bail!("line {} has signs that touch, but the other rows are spaced", row[0].line)
            }
            _ => Ok((marks, false)),
        };
    }
    // The rows that miss the commonest columns, were each row shifted by `shear` from the last.
    let strays = |shear: i32| {
        let phase = |mark: &Mark| ((mark.cell.0 + shear * mark.cell.1) % pitch) as usize;
        let mut tally = vec![0; pitch as usize];
        marks.iter().for_each(|mark| tally[phase(mark)] += 1);
        let usual = (0..tally.len()).max_by_key(|&phase| tally[phase]);
        let stray = |row: &[Mark]| row.iter().any(|mark| Some(phase(mark)) != usual);
        by_row(&marks).filter(|row| stray(row)).map(|row| &row[0]).collect::<Vec<_>>()
    };
    let (square, slanted) = (strays(0), strays(pitch / 2));
    let may_slant = pitch % 2 == 0 && lattice.is_none_or(|lattice| lattice == Lattice::Triangular);
    let staggered = may_slant && slanted.len() < square.len();
    // One row out of step in a small square board looks staggered too, but lopsided.
    let lopsided = staggered && lattice.is_none() && !is_mirrored(&marks);
    let stray = if staggered {
        slanted.first().or(square.first().filter(|_| lopsided))
    } else {
        square.first()
    };
    if let Some(Mark { line, cell: (_, y), .. }) = stray {
        let one_line = marks.iter().all(|mark| mark.line == *line);
        let row = if one_line { format!("row {}", y + 1) } else { format!("line {line}") };
        let hint =
            if slanted.is_empty() { "; for staggered rows, give --lattice triangular" } else { "" };
        return Err(Error::new(match staggered && !slanted.is_empty() {
            true => format!("{row} is out of step with the other staggered rows"),
            false => format!("{row} sits between the columns of the others{hint}"),
        }));
    }
    let shear = if staggered { pitch / 2 } else { 0 };
    marks.iter_mut().for_each(|mark| mark.cell.0 = (mark.cell.0 + shear * mark.cell.1) / pitch);
    Ok((marks, staggered))
}

fn by_row<'a, 'b>(marks: &'a [Mark<'b>]) -> impl Iterator<Item = &'a [Mark<'b>]> {
    marks.chunk_by(|a, b| a.cell.1 == b.cell.1)
}

/// Whether all rows have their middle in one column.
fn is_mirrored(marks: &[Mark]) -> bool {
    let mut middles = by_row(marks).map(|row| row[0].cell.0 + row[row.len() - 1].cell.0);
    middles.next().is_none_or(|first| middles.all(|middle| middle == first))
}
