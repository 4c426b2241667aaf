//! Writes the JavaScript that joins a WebAssembly program to the page.
//!
//! It is the only part of wasm-bindgen's own tool that the page needs, and builds in a fraction of the time.

use anyhow::bail;
use wasm_bindgen_cli_support::Bindgen;

fn main() -> anyhow::Result<()> {
    let [_, wasm, folder] = &std::env::args_os().collect::<Vec<_>>()[..] else {
        bail!("usage: bindgen PROGRAM.wasm FOLDER")
    };
    Bindgen::new()
        .input_path(wasm)
        .out_name("program")
        .web(true)?
        .remove_name_section(true)
        .remove_producers_section(true)
        .generate(folder)
}
