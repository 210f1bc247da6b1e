//! Newline-delimited frames, as Nebula and the tokenizer adapters send them.

use std::io;

use tokio::io::{AsyncBufRead, AsyncBufReadExt, AsyncReadExt};

use super::files::MIB;

/// The longest reply, as in Nebula's own harness.
pub(crate) const MAX_FRAME_BYTES: usize = 32 * MIB;

/// Reads on into `frame` until it holds a whole line, and takes that line without its newline.
///
/// The end of input stands in for the newline, and gives `None` between frames. A read that is
/// dropped half-way loses nothing, provided that the next one gets the same `frame`.
pub(crate) async fn read_frame(
    reader: &mut (impl AsyncBufRead + Unpin),
    frame: &mut Vec<u8>,
) -> io::Result<Option<Vec<u8>>> {
    let room = (MAX_FRAME_BYTES + 1).saturating_sub(frame.len());
    reader.take(room as u64).read_until(b'\n', frame).await?;
    let mut line = std::mem::take(frame);
    let ended = line.pop_if(|last| *last == b'\n').is_some();
    if line.len() > MAX_FRAME_BYTES {
        let message = "the line is over the limit of 32 MiB for a reply";
        return Err(io::Error::new(io::ErrorKind::InvalidData, message));
    }
    Ok((ended || !line.is_empty()).then_some(line))
}

#[cfg(test)]
mod tests {
    use std::time::Duration;

    use proptest::prelude::*;
    use proptest::test_runner::RngSeed;
    use tokio::io::BufReader;

    use super::*;
    use crate::Deadline;

    fn read_all(mut reader: impl AsyncBufRead + Unpin) -> io::Result<Vec<Vec<u8>>> {
        let read = Deadline::after(Duration::MAX).block_on(async {
            let mut lines = Vec::new();
            while let Some(line) = read_frame(&mut reader, &mut Vec::new()).await? {
                lines.push(line);
            }
            Ok(lines)
        });
        read.unwrap()
    }

    proptest! {
        #![proptest_config(ProptestConfig { rng_seed: RngSeed::Fixed(1), ..ProptestConfig::default() })]

        #[test]
        fn frames_survive_any_segment_size(
            lines in prop::collection::vec("[^\n]{1,40}", 1..8),
            segment in 1..32usize,
            final_newline: bool,
        ) {
            let wire = lines.join("\n") + if final_newline { "\n" } else { "" };
            let read = read_all(BufReader::with_capacity(segment, wire.as_bytes())).unwrap();
            prop_assert_eq!(read, lines.into_iter().map(String::into_bytes).collect::<Vec<_>>());
        }
    }

    #[test]
    fn an_endless_line_is_refused_at_the_limit() {
        let error = read_all(BufReader::new(tokio::io::repeat(b'x'))).unwrap_err();
        assert!(error.to_string().contains("32 MiB"), "{error}");
    }
}
