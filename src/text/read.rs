//! From bytes on disk to clean text, the same way for every format.

use std::{
    borrow::Cow,
    io::{self, Read},
    path::{Path, PathBuf},
};

use encoding_rs::UTF_8;
use flate2::read::MultiGzDecoder;

use crate::platform::files;

/// The most bytes that a file may hold, before and after unzipping.
const MOST_BYTES: u64 = 256 << 20;
/// The same for a saved world, which may be the largest that a model allows.
pub(crate) const MOST_WORLD_BYTES: u64 = 2 << 30;

/// A file that could not be read as text.
#[derive(Debug, thiserror::Error)]
#[error("cannot read {}: {cause}", path.display())]
pub struct ReadError {
    path: PathBuf,
    cause: io::Error,
}

/// Reads a text file, or standard input for `-`, however an editor saved it.
///
/// It may be gzipped, and UTF-8 or UTF-16 with a byte order mark. Bytes that are neither become
/// U+FFFD, which is harmless in a comment and refused by a parser anywhere else.
pub fn read_text(path: &Path) -> Result<String, ReadError> {
    let bytes = if path == Path::new("-") {
        read_limited(io::stdin().lock())
    } else {
        files::open(path).and_then(read_limited)
    };
    bytes.and_then(decode).map_err(|cause| ReadError { path: path.into(), cause })
}

fn read_limited(mut reader: impl Read) -> io::Result<Vec<u8>> {
    let mut bytes = Vec::new();
    reader.by_ref().take(64).read_to_end(&mut bytes)?;
    let limit = limit_for(&bytes);
    reader.take(limit + 1 - bytes.len() as u64).read_to_end(&mut bytes)?;
    if bytes.len() as u64 > limit {
        return Err(io::Error::other(format!("it holds more than the limit of {} MiB", limit >> 20)));
    }
    Ok(bytes)
}

/// The most bytes that a file may hold, given how it starts.
fn limit_for(start: &[u8]) -> u64 {
    if looks_like_world(&UTF_8.decode(start).0) { MOST_WORLD_BYTES } else { MOST_BYTES }
}

pub(crate) fn decode(mut bytes: Vec<u8>) -> io::Result<String> {
    if bytes.starts_with(&[0x1f, 0x8b]) {
        bytes = read_limited(MultiGzDecoder::new(&bytes[..]))
            .map_err(|error| io::Error::other(format!("while unzipping, {error}")))?;
    }
    match UTF_8.decode(&bytes).0 {
        // The bytes are the text already, and a saved world is too large to copy for nothing.
        Cow::Borrowed(text) if text.len() == bytes.len() => {
            String::from_utf8(bytes).map_err(io::Error::other)
        }
        text => Ok(text.into_owned()),
    }
}

/// For text that a caller of the library decoded, which may still begin with its byte order mark.
pub(crate) fn without_byte_order_mark(text: &str) -> &str {
    text.trim_start_matches('\u{feff}')
}

/// The lines of `text`, numbered from 1, whether they end in LF, CRLF or CR.
/// A byte order mark is dropped; trailing blanks are kept.
pub(crate) fn numbered_lines(text: &str) -> impl Iterator<Item = (usize, &str)> + Clone {
    let text = without_byte_order_mark(text);
    let lines =
        text.split_terminator('\n').flat_map(|line| line.strip_suffix('\r').unwrap_or(line).split('\r'));
    (1..).zip(lines)
}

/// A character as an error message shows it, so that an invisible one can be found.
pub(crate) fn quoted(character: char) -> String {
    match character {
        '\t' => "a tab".into(),
        char::REPLACEMENT_CHARACTER => "a byte that is not UTF-8".into(),
        _ if character.is_ascii_graphic() => format!("'{character}'"),
        _ => format!("the character U+{:04X}", u32::from(character)),
    }
}

/// No other format begins with a brace.
pub(crate) fn looks_like_world(text: &str) -> bool {
    without_byte_order_mark(text).trim_start().starts_with('{')
}

#[cfg(test)]
mod tests {
    use std::io::Write;

    use flate2::write::GzEncoder;

    use super::*;

    fn lines(bytes: Vec<u8>) -> Vec<String> {
        numbered_lines(&decode(bytes).unwrap()).map(|(_, line)| line.to_owned()).collect()
    }

    fn gzip(bytes: &[u8]) -> Vec<u8> {
        let mut encoder = GzEncoder::new(Vec::new(), flate2::Compression::fast());
        encoder.write_all(bytes).unwrap();
        encoder.finish().unwrap()
    }

    #[test]
    fn every_encoding_and_line_end_reads_alike() {
        for text in ["a\n\nb\n", "a\r\n\r\nb\r\n", "a\r\rb", "\u{feff}a\n\nb"] {
            let marked = || "\u{feff}".encode_utf16().chain(text.encode_utf16());
            let little_endian = marked().flat_map(u16::to_le_bytes).collect();
            let big_endian = marked().flat_map(u16::to_be_bytes).collect();
            for bytes in [text.into(), gzip(text.as_bytes()), little_endian, big_endian] {
                assert_eq!(lines(bytes), ["a", "", "b"], "{text:?}");
            }
        }
    }

    #[test]
    fn a_cut_off_file_is_refused() {
        let zipped = gzip(b"RGRG\nGRGR\n");
        assert!(decode(zipped[..zipped.len() - 6].to_vec()).unwrap_err().to_string().contains("unzipping"));
        let half_a_letter = decode(vec![0xff, 0xfe, b'R', 0, b'G']).unwrap();
        let refusal = crate::formats::read_city(&half_a_letter, None).unwrap_err().to_string();
        assert!(refusal.starts_with("line 1: a byte that is not UTF-8 in column 2"), "{refusal}");
    }

    #[test]
    fn a_saved_world_has_its_own_limit_in_any_encoding() {
        for start in [&b"{\"format"[..], b"\xef\xbb\xbf {", b"\xff\xfe{\0\"", b"\xfe\xff\0{"] {
            assert_eq!(limit_for(start), MOST_WORLD_BYTES);
        }
        assert_eq!(limit_for(b"\xff\xfeR\0"), MOST_BYTES);
    }
}
