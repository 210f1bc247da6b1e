//! Reads a corpus of real programs' output, and cuts it into inputs.

use std::iter;
use std::path::Path;

use serde_json::Value;

use super::error::ScreenHuntError;
use super::input::ScreenInput;
use super::piece::{Csi, InputPiece};
use crate::data::screens::GridSize;
use crate::support::files::{self, MIB};
use crate::{Deadline, FileError};

/// The size for a recording that does not say at which it was made.
const USUAL_SIZE: GridSize = GridSize { columns: 80, rows: 24 };
const MAX_CORPUS_BYTES: usize = 16 * MIB;
/// Short parts let the hunt get past a sequence that goes wrong, and see what comes after it.
const PIECES_IN_A_PART: usize = 50;
/// The start of a recording is also replayed at growing lengths, up to this, for what needs a long history.
const MAX_PIECES_IN_A_START: usize = 6400;

/// Every input that the recordings in `folder` give. With `size`, they are all of that size.
pub(super) fn read_corpus(
    folder: &Path,
    size: Option<GridSize>,
    deadline: &Deadline,
) -> Result<Vec<ScreenInput>, ScreenHuntError> {
    let bad = |path: &Path, cause: String| ScreenHuntError::BadCorpus { path: path.into(), cause };
    let (mut inputs, mut total_bytes) = (Vec::new(), 0);
    for entry in files::walk(folder) {
        deadline.check()?;
        let entry = entry.map_err(FileError::on("list", folder))?;
        let path = entry.path();
        if !path.is_file() {
            continue;
        }
        let bytes = files::read_bytes(path)?;
        total_bytes += bytes.len();
        if total_bytes > MAX_CORPUS_BYTES {
            return Err(bad(
                folder,
                format!("it is over the limit of {} MiB", MAX_CORPUS_BYTES / MIB),
            ));
        }
        let (own_size, output) = match files::has_extension(path, "cast") {
            true => read_cast(&files::read_text(path)?).map_err(|cause| bad(path, cause))?,
            false => (USUAL_SIZE, bytes.utf8_chunks().map(|chunk| chunk.valid()).collect()),
        };
        let pieces = Vec::from_iter(InputPiece::split(&output).flatten().filter(only_draws));
        inputs.extend(
            parts(&pieces).map(|part| ScreenInput::new(size.unwrap_or(own_size), part.into())),
        );
    }
    if inputs.is_empty() { Err(bad(folder, "it has no output in it".into())) } else { Ok(inputs) }
}

fn parts(pieces: &[InputPiece]) -> impl Iterator<Item = &[InputPiece]> {
    let is_worth_doubling = |length: &usize| *length < pieces.len().min(MAX_PIECES_IN_A_START);
    let doubled = |length: &usize| is_worth_doubling(length).then_some(2 * length);
    let lengths = Vec::from_iter(iter::successors(Some(PIECES_IN_A_PART), doubled).skip(1));
    let starts = lengths.into_iter().map(|length| &pieces[..length.min(pieces.len())]);
    pieces.chunks(PIECES_IN_A_PART).chain(starts)
}

/// The size and the output of an asciinema recording.
fn read_cast(text: &str) -> Result<(GridSize, String), String> {
    let mut lines =
        text.lines().zip(1..).filter(|(line, _)| !line.trim().is_empty() && !line.starts_with('#'));
    let header = lines.next().and_then(|(line, _)| serde_json::from_str::<Value>(line).ok());
    let header = header.filter(|header| header["version"] == 2 || header["version"] == 3);
    let header = header.ok_or("its first line is not the header of a recording")?;
    let length = |old: &str, new: &str| {
        usize::try_from(header[old].as_u64().or(header["term"][new].as_u64())?).ok()
    };
    let size = length("width", "cols").zip(length("height", "rows"));
    let size = size.map(|(columns, rows)| GridSize { columns, rows });
    let mut output = String::new();
    for (line, number) in lines {
        let (_, kind, data): (f64, String, Value) = serde_json::from_str(line)
            .map_err(|_| format!("line {number} is not an event of a recording"))?;
        output += data.as_str().filter(|_| kind == "o").unwrap_or_default();
    }
    Ok((size.filter(|size| size.is_supported()).unwrap_or(USUAL_SIZE), output))
}

/// A recording may also ask questions, ring the bell, set the clipboard, print, resize the window or
/// hold back drawing. None of that is replayed.
fn only_draws(piece: &InputPiece) -> bool {
    match piece {
        InputPiece::Text(_) => true,
        InputPiece::Control(control) => match control.strip_prefix('\x1b') {
            Some(escape) => !escape.starts_with([']', 'P', 'X', '^', '_', 'Z']),
            None => ('\x08'..='\x0f').any(|format| control.starts_with(format)),
        },
        InputPiece::Csi(Csi { private, parameters, end }) => match (private.as_str(), end.as_str())
        {
            ("?", "h" | "l") => {
                !parameters.iter().any(|mode| matches!(mode.digits(), "3" | "2026"))
            }
            ("?", end) => matches!(end, "J" | "K"),
            ("", end) => !matches!(end, "c" | "i" | "n" | "t" | "x" | "$p" | "$w" | "*y"),
            _ => false,
        },
    }
}
