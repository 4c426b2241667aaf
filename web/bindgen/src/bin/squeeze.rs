//! Gzips standard input, a few percent smaller than `gzip -9` does.

use std::{
    io::{self, Read},
    num::NonZero,
};

use zopfli::{Format, Options};

fn main() -> io::Result<()> {
    let mut bytes = Vec::new();
    io::stdin().read_to_end(&mut bytes)?;
    let options = Options { iteration_count: NonZero::<u64>::MIN.saturating_add(2), ..Options::default() };
    zopfli::compress(options, Format::Gzip, &bytes[..], io::BufWriter::new(io::stdout()))
}
