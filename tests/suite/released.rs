//! What each release printed for fixed seeds, which every later one must print too.
//!
//! A transcript in `tests/released` is lines of `$ PROGRAM ARGUMENTS`, each followed by its output. To fill
//! one in, run this test with `RECORD` set to the folder of that release's binary and its `examples`.

use std::{collections::HashMap, fs, io::Cursor, path::Path};

use flate2::Crc;
use serde_json::value::RawValue;

use crate::child::{NEIGHBOURS, timed};

const TESTS: &str = concat!(env!("CARGO_MANIFEST_DIR"), "/tests");

/// Longer output is recorded as its start and a checksum.
const LONGEST: usize = 6000;

fn checksum(bytes: &[u8]) -> String {
    let mut sum = Crc::new();
    sum.update(bytes);
    format!("{} bytes with CRC-32 {:08x}\n", bytes.len(), sum.sum())
}

/// Pictures count by their pixels, and charts not at all, so that encoders and the look of charts may change.
fn summary(output: &[u8]) -> String {
    if output.starts_with(b"\x89PNG") {
        let picture = image::load_from_memory(output).unwrap().to_rgb8();
        return format!("{}x{} pixels, {}", picture.width(), picture.height(), checksum(&picture));
    }
    if output.starts_with(b"GIF") {
        let mut options = gif::DecodeOptions::new();
        options.set_color_output(gif::ColorOutput::RGBA);
        let frames = options.read_info(Cursor::new(output)).unwrap().into_iter().map(Result::unwrap);
        return frames.map(|frame| format!("{} cs, {}", frame.delay, checksum(&frame.buffer))).collect();
    }
    let text = String::from_utf8(output.into()).unwrap();
    let text = if text.contains("</html>") {
        let tables = text.split("<table").skip(1).map(|table| table.split("</table>").next().unwrap());
        let words = |table: &str| {
            let pieces = table.split('<').filter_map(|piece| Some(piece.split_once('>')?.1.trim()));
            pieces.filter(|piece| !piece.is_empty()).collect::<Vec<_>>().join(" | ") + "\n"
        };
        tables.map(words).collect()
    } else if text.contains("\"nbformat\"") {
        let notebook: serde_json::Value = serde_json::from_str(&text).unwrap();
        let cells = notebook["cells"].as_array().unwrap().iter();
        let outputs = cells.filter_map(|cell| cell["outputs"].as_array()).flatten();
        outputs.filter_map(|output| Some(format!("{}\n", output.get("text")?))).collect()
    } else if let Some((position, rest)) = text.split_once(" Gen=") {
        // Release 1 left the generation out of RLE.
        format!("{position}{}", rest.trim_start_matches(|digit: char| digit.is_ascii_digit()))
    } else {
        text
    };
    if text.len() <= LONGEST {
        return text;
    }
    text.split_inclusive('\n').take(4).map(String::from).chain([checksum(text.as_bytes())]).collect()
}

/// A saved world as release 1 wrote it. Residents had no ids then, and the checksum covers those.
fn without_ids(file: &str) -> String {
    let lines = file.split_inclusive('\n').filter(|line| !line.trim_start().starts_with("\"ids\":"));
    let file: String = lines.collect();
    let parts: HashMap<&str, &RawValue> = serde_json::from_str(&file).unwrap();
    let mut sum = Crc::new();
    sum.update(parts["world"].get().split_whitespace().collect::<String>().as_bytes());
    file.replace(parts["checksum"].get(), &format!("\"{:08x}\"", sum.sum()))
}

/// What `line` prints, and then the world that it saves to `SAVED`.
fn output_of(line: &str, programs: &Path) -> String {
    let (program, arguments) = line.split_once(' ').unwrap();
    let program = if program == "neighbours" { program.into() } else { format!("examples/{program}") };
    let folder = tempfile::tempdir().unwrap();
    let saved = folder.path().join("world");
    let arguments =
        arguments.split(' ').map(|word| if word == "SAVED" { saved.as_os_str() } else { word.as_ref() });
    let run = timed(programs.join(program)).args(arguments).current_dir(TESTS).assert().success();
    summary(&run.get_output().stdout)
        + &fs::read_to_string(&saved).map_or(String::new(), |world| checksum(without_ids(&world).as_bytes()))
}

#[test]
fn every_command_prints_what_release_1_printed() {
    compare_with_release_1(|line| line.starts_with("neighbours "));
}

#[test]
#[ignore = "needs the examples built, as a plain `cargo test` leaves them"]
fn every_example_prints_what_it_did_with_release_1() {
    compare_with_release_1(|line| !line.starts_with("neighbours "));
}

fn compare_with_release_1(is_wanted: fn(&str) -> bool) {
    let path = format!("{TESTS}/released/1.txt");
    let transcript = format!("\n{}", fs::read_to_string(&path).unwrap());
    let entries = transcript.split("\n$ ").skip(1).map(|entry| entry.split_once('\n').unwrap_or((entry, "")));
    if let Some(programs) = std::env::var_os("RECORD") {
        let entry = |(line, _)| format!("$ {line}\n{}\n", output_of(line, programs.as_ref()));
        return fs::write(&path, entries.map(entry).collect::<String>()).unwrap();
    }

    let (programs, mut differences) = (Path::new(NEIGHBOURS).parent().unwrap(), String::new());
    for (line, then) in entries.filter(|&(line, _)| is_wanted(line)) {
        let now = output_of(line, programs);
        if now.trim_end() != then.trim_end() {
            differences += &format!("$ {line}\n--- printed\n{then}\n--- and now prints\n{now}\n");
        }
    }
    assert!(differences.is_empty(), "{differences}");
}
