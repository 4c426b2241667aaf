//! The source keeps to the layers of `docs/architecture.md`, and no files use each other in a loop.

mod graph;

use std::{collections::BTreeSet, fs, path::Path};

use graph::Graph;

/// Each may use only those before it. Nothing before `life/` may name a model.
const LAYERS: &[&str] = &[
    "words.rs",
    "platform/",
    "grid/",
    "text/",
    "language/",
    "picture/",
    "behaviour/",
    "model/",
    "lab/",
    "cli/",
    "window/kit/",
    "window/session/",
    "window/board/",
    "window/shell/",
    "window/",
    "life/",
    "city/",
    "census/",
    "exhibit/",
    "program/",
    "formats.rs",
    "lib.rs",
];

/// What only `platform/` may use.
const OF_THE_SYSTEM: &[&str] = &[
    "std::fs",
    "std::thread",
    "ctrlc",
    "dirs",
    "libc",
    "libloading",
    "rfd",
    "same_file",
    "signal_hook",
    "windows_sys",
    "js_sys",
    "wasm_bindgen",
];

fn source() -> Graph {
    graph::of_crate(&Path::new(env!("CARGO_MANIFEST_DIR")).join("src"))
}

/// Some files that use each other in a circle, if there are any.
fn find_loop(graph: &Graph) -> Option<Vec<&str>> {
    fn search<'a>(
        graph: &'a Graph,
        file: &'a str,
        path: &mut Vec<&'a str>,
        done: &mut BTreeSet<&'a str>,
    ) -> Option<Vec<&'a str>> {
        if let Some(start) = path.iter().position(|&earlier| earlier == file) {
            return Some(path[start..].to_vec());
        }
        if !done.insert(file) {
            return None;
        }
        path.push(file);
        let found = graph[file].files.keys().find_map(|next| search(graph, next, path, done));
        path.pop();
        found
    }
    let mut done = BTreeSet::new();
    graph.keys().find_map(|file| search(graph, file, &mut Vec::new(), &mut done))
}

#[test]
fn no_files_use_each_other_in_a_loop() {
    assert_eq!(find_loop(&source()), None);
}

#[test]
fn each_folder_uses_only_the_layers_beneath_it() {
    let layer = |file: &str| {
        LAYERS
            .iter()
            .position(|layer| file.starts_with(layer))
            .unwrap_or_else(|| panic!("{file} is in no layer"))
    };

    for (file, uses) in &source() {
        for (other, name) in &uses.files {
            assert!(layer(other) <= layer(file), "{file} uses `{name}` from {other}, which is above it");
        }
    }
}

#[test]
fn files_threads_and_signals_are_reached_only_through_platform() {
    for (file, uses) in source().iter().filter(|(file, _)| !file.starts_with("platform/")) {
        let is_within = |path: &String, part: &str| format!("{path}::").starts_with(&format!("{part}::"));
        let found = uses.paths.iter().find(|path| OF_THE_SYSTEM.iter().any(|part| is_within(path, part)));
        assert_eq!(found, None, "in {file}");
    }
}

#[test]
fn each_file_opens_by_saying_what_it_is_for() {
    let root = Path::new(env!("CARGO_MANIFEST_DIR")).join("src");
    for file in source().keys().filter(|&file| file != "lib.rs") {
        assert!(fs::read_to_string(root.join(file)).unwrap().starts_with("//! "), "{file}");
    }
}

#[test]
fn a_loop_is_found_through_re_exports_globs_and_macros_but_not_through_tests() {
    let loop_with = |second: &str| {
        let root = tempfile::tempdir().unwrap();
        fs::create_dir(root.path().join("inner")).unwrap();
        for (file, text) in [
            ("lib.rs", "mod inner; mod second; pub mod prelude { pub use crate::inner::one; }"),
            ("inner/mod.rs", "mod first; pub use first::one;"),
            ("inner/first.rs", "use crate::second::Two; pub fn one(_: Two) {}"),
            ("second.rs", &format!("pub struct Two; {second}")),
        ] {
            fs::write(root.path().join(file), text).unwrap();
        }
        find_loop(&graph::of_crate(root.path())).map(|files| files.join(" "))
    };
    for second in [
        "use crate::inner::one;",
        "use crate::prelude::*; fn two() { one(Two) }",
        "fn two() { assert_eq!(super::inner::one(Two), ()) }",
    ] {
        assert_eq!(loop_with(second).as_deref(), Some("inner/first.rs second.rs"), "{second}");
    }
    for second in ["", "#[cfg(test)] mod tests { use crate::inner::one; }"] {
        assert_eq!(loop_with(second), None, "{second}");
    }
}
