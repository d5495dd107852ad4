//! Positions and their labels as arrays, and those as a NumPy file. `docs/positions.md` has the layout.

use std::fs::File;
use std::io::{self, Read, Seek, Write};
use std::path::Path;

use bytemuck::cast_slice;
use tempfile::tempfile_in;
use zip::write::{SimpleFileOptions, StreamWriter};
use zip::{ZipArchive, ZipWriter};

use crate::count::Prospects;
use crate::game::{Board, Jump, Position};
use crate::notation::json;
use crate::request::{PositionBatch, PositionsAnswer};
use crate::runtime::{Limit, Limits, RunError};

/// The comment of the archive, by which a file of ours is known.
const COMMENT: &str = "pegsolve: positions, format 1";
/// The rows of an array that are laid out in memory at a time.
const ROWS_AT_ONCE: usize = 4096;
/// The bytes that are copied between two checks for Ctrl-C.
const BYTES_AT_ONCE: u64 = 16 << 20;

/// A row for each of `positions`, with a flag for each hole of `board` that says whether it holds a peg.
pub fn peg_rows(board: &Board, positions: &[Position]) -> Vec<bool> {
    let mut rows = vec![false; positions.len() * board.hole_count()];
    for (row, pegs) in rows.chunks_exact_mut(board.hole_count()).zip(positions) {
        pegs.iter().for_each(|hole| row[hole.index()] = true);
    }
    rows
}

/// The position of a `row` that has a byte for each hole of its board, which is zero if the hole is empty.
pub fn position_of_row(row: &[u8]) -> Position {
    let limb = |bytes: &[u8]| bytes.iter().rfold(0, |bits, &byte| bits << 1 | u64::from(byte != 0));
    Position::from_limbs(|at| row.chunks(64).nth(at).map_or(0, limb))
}

/// A row for each of `labels`, with a flag for each of [`Board::jumps`] that says whether it wins.
pub fn winning_jump_rows<'a>(
    board: &Board,
    labels: impl ExactSizeIterator<Item = &'a Prospects>,
) -> Vec<bool> {
    let (holes, jumps) = (board.hole_count(), board.jumps().len());
    let ends = |jump: &Jump| jump.from.index() * holes + jump.to.index();
    let mut columns = vec![0; holes * holes];
    board.jumps().iter().enumerate().for_each(|(column, jump)| columns[ends(jump)] = column);
    let mut rows = vec![false; labels.len() * jumps];
    for (row, label) in labels.enumerate() {
        label.winning_jumps.iter().for_each(|jump| rows[row * jumps + columns[ends(jump)]] = true);
    }
    rows
}

/// Writes `answer` as a `.npz` file. The arrays of such a file follow one another, so the labels wait in
/// temporary files in `folder` until all pegs are written. That way a list of any length needs only the memory
/// of one batch. If the positions cannot be worked out, the error holds a [`RunError`].
pub fn write_npz(
    answer: &PositionsAnswer,
    out: &mut dyn Write,
    folder: &Path,
    limits: &Limits,
) -> io::Result<()> {
    let (problem, count) = (answer.problem(), answer.len());
    let (board, mut npz) = (problem.board(), Npz(ZipWriter::new_stream(out)));
    let (holes, jumps) = (board.hole_count() as u64, board.jumps().len() as u64);
    for (key, text) in json::write(problem).as_object().into_iter().flatten() {
        npz.texts(key, &[], &[text.as_str().unwrap_or_default().into()])?;
    }
    npz.texts("holes", &[holes], &Vec::from_iter(board.holes().map(|it| answer.names().hole(it))))?;
    let cells = board.holes().flat_map(|hole| <[i32; 2]>::from(board.cell(hole)));
    npz.numbers("cells", &[holes, 2], cells)?;
    let ends = board.jumps().iter().flat_map(|jump| [jump.from, jump.over, jump.to]);
    npz.numbers("jumps", &[jumps, 3], ends.map(|hole| hole.index() as i32))?;

    let arrays = [
        ("winning", "|b1", &[count][..]),
        ("winning_jumps", "|b1", &[count, jumps]),
        ("chance", "<f8", &[count]),
    ];
    let waiting = arrays.iter().filter(|_| answer.has_labels()).map(|_| tempfile_in(folder));
    let mut waiting = waiting.collect::<io::Result<Vec<_>>>()?;
    npz.begin("pegs", "|b1", &[count, holes])?;
    for batch in answer.batches(limits) {
        let PositionBatch { positions, labels } = batch.map_err(io::Error::other)?;
        for positions in positions.chunks(ROWS_AT_ONCE) {
            npz.0.write_all(cast_slice(&peg_rows(board, positions)))?;
        }
        let [winning, winning_jumps, chance] = &mut waiting[..] else { continue };
        for labels in labels.chunks(ROWS_AT_ONCE) {
            winning.write_all(&Vec::from_iter(labels.iter().map(|it| u8::from(it.winning))))?;
            winning_jumps.write_all(cast_slice(&winning_jump_rows(board, labels.iter())))?;
            chance
                .write_all(&Vec::from_iter(labels.iter().flat_map(|it| it.chance.to_le_bytes())))?;
        }
    }
    for ((name, kind, shape), mut file) in arrays.into_iter().zip(waiting) {
        npz.begin(name, kind, shape)?;
        file.rewind()?;
        while io::copy(&mut (&file).take(BYTES_AT_ONCE), &mut npz.0)? > 0 {
            if limits.monitor.is_stopped() {
                return Err(io::Error::other(RunError::from(Limit::Interrupted)));
            }
        }
    }
    npz.0.set_comment(COMMENT)?;
    npz.0.finish()?;
    Ok(())
}

/// Whether [`write_npz`] made `file`.
pub fn is_own_npz(file: File) -> bool {
    ZipArchive::new(file).is_ok_and(|archive| archive.comment() == COMMENT.as_bytes())
}

/// A `.npz` file that is being written: a ZIP archive with one `.npy` file for each array.
struct Npz<'a>(ZipWriter<StreamWriter<&'a mut dyn Write>>);

impl Npz<'_> {
    /// Begins the array `name`, whose items are of the `kind` that NumPy calls a type string.
    fn begin(&mut self, name: &str, kind: &str, shape: &[u64]) -> io::Result<()> {
        self.0.start_file(format!("{name}.npy"), SimpleFileOptions::default().large_file(true))?;
        let shape: String = shape.iter().map(|length| format!("{length},")).collect();
        let header = format!("{{'descr':'{kind}','fortran_order':False,'shape':({shape})}}");
        // The header has 118 bytes, so that the items begin at byte 128.
        self.0.write_all(b"\x93NUMPY\x01\x00\x76\x00")?;
        self.0.write_all(format!("{header:<117}\n").as_bytes())
    }

    fn numbers(
        &mut self,
        name: &str,
        shape: &[u64],
        numbers: impl Iterator<Item = i32>,
    ) -> io::Result<()> {
        self.begin(name, "<i4", shape)?;
        self.0.write_all(&Vec::from_iter(numbers.flat_map(i32::to_le_bytes)))
    }

    /// NumPy stores a text in UTF-32, filled up with zeros to the length of the longest.
    fn texts(&mut self, name: &str, shape: &[u64], texts: &[String]) -> io::Result<()> {
        let width = texts.iter().map(|text| text.chars().count()).max().unwrap_or(0);
        self.begin(name, &format!("<U{width}"), shape)?;
        let filled: String = texts.iter().map(|text| format!("{text:\0<width$}")).collect();
        self.0.write_all(&Vec::from_iter(filled.chars().flat_map(|it| u32::from(it).to_le_bytes())))
    }
}
