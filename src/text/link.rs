//! The text of a link: names and values after `?` or `#`. The format is in `docs/links.md`.

use std::{
    fmt::Display,
    io::{self, Read, Write},
    str::FromStr,
};

use base64::{Engine, prelude::BASE64_URL_SAFE_NO_PAD};
use flate2::{Compression, read::ZlibDecoder, write::ZlibEncoder};

use crate::words::count;

const VERSION: u64 = 1;
/// It fits a Windows command line.
const MOST_CHARACTERS: usize = 30_000;
const WORLD: &str = "world";
const LESSON: &str = "lesson";

/// Reading one takes its values out, so what is left over is what nothing understood.
#[derive(Clone, Debug, Default, PartialEq)]
pub(crate) struct Link(Vec<(String, String)>);

impl Link {
    pub(crate) fn with(mut self, name: impl ToString, value: impl ToString) -> Self {
        self.0.push((name.to_string(), value.to_string()));
        self
    }

    pub(crate) fn with_each(self, name: &str, values: impl IntoIterator<Item: ToString>) -> Self {
        values.into_iter().fold(self, |link, value| link.with(name, value))
    }

    /// A link that holds the saved world that `write` writes, or `None` if that does not fit.
    pub(crate) fn of_world(write: impl FnOnce(&mut dyn Write) -> io::Result<()>) -> Option<Self> {
        Self::default().with_packed(WORLD, write)
    }

    /// Adds the `text` of a lesson, if that fits.
    pub(crate) fn with_lesson(self, text: &str) -> Option<Self> {
        self.with_packed(LESSON, |out| out.write_all(text.as_bytes()))
    }

    fn with_packed(self, name: &str, write: impl FnOnce(&mut dyn Write) -> io::Result<()>) -> Option<Self> {
        // This leaves room for the address of the page.
        let mut room = vec![0; (MOST_CHARACTERS - 1000) / 4 * 3];
        let mut zipped = ZlibEncoder::new(io::Cursor::new(&mut room[..]), Compression::best());
        write(&mut zipped).ok()?;
        let length = zipped.finish().ok()?.position() as usize;
        Some(self.with(name, BASE64_URL_SAFE_NO_PAD.encode(&room[..length])))
    }

    /// The whole link, to the page at `site`. A world or a lesson goes after `#`, which is not sent to the host.
    pub(crate) fn address(&self, site: &str) -> String {
        let mark = if self.has(WORLD) || self.has(LESSON) { '#' } else { '?' };
        let mut values = form_urlencoded::Serializer::new(String::new());
        values.append_pair("v", &VERSION.to_string()).extend_pairs(&self.0);
        format!("{}{mark}{}", site.split(['?', '#']).next().unwrap_or_default(), values.finish())
    }

    /// Whether it is well within the limit, as it may not be if a setting holds a file.
    pub(crate) fn is_short(&self) -> bool {
        self.address("").len() <= 2000
    }

    pub(crate) fn is_address(text: &str) -> bool {
        let start = text.trim_start().get(..8).unwrap_or_default().to_ascii_lowercase();
        start.starts_with("http://") || start == "https://"
    }

    pub(crate) fn read(address: &str) -> Result<Self, String> {
        if address.len() > MOST_CHARACTERS {
            return Err(format!(
                "it is longer than the limit of {} characters",
                count(MOST_CHARACTERS as u64)
            ));
        }
        // Mail programs break long lines.
        let address: String = address.trim().lines().map(str::trim).collect();
        let parts = address.split(['?', '#']).skip(1);
        let mut link =
            Self(parts.flat_map(|part| form_urlencoded::parse(part.as_bytes()).into_owned()).collect());
        match link.take("v")? {
            None | Some(VERSION) => Ok(link),
            Some(version) => Err(format!(
                "it is of version {version}, and this program reads only version {VERSION}: use a newer Neighbours"
            )),
        }
    }

    /// The message for a link that is of no use.
    pub(crate) fn refusal(cause: String) -> String {
        format!("the link cannot be opened: {cause}")
    }

    pub(crate) fn has(&self, name: &str) -> bool {
        self.names().any(|known| known == name)
    }

    pub(crate) fn names(&self) -> impl Iterator<Item = &str> {
        self.0.iter().map(|(name, _)| &name[..])
    }

    pub(crate) fn take<T: FromStr<Err: Display>>(&mut self, name: &str) -> Result<Option<T>, String> {
        let mut values = self.take_each(name)?;
        if values.len() > 1 { Err(format!("{name} is given twice")) } else { Ok(values.pop()) }
    }

    pub(crate) fn take_each<T: FromStr<Err: Display>>(&mut self, name: &str) -> Result<Vec<T>, String> {
        let texts: Vec<_> = self.0.extract_if(.., |(known, _)| known == name).collect();
        texts.iter().map(|(_, text)| text.parse().map_err(|error| format!("{name}: {error}"))).collect()
    }

    /// The text of its saved world. Unzipped, the longest link comes to about 20 MB.
    pub(crate) fn take_world(&mut self) -> Result<Option<String>, String> {
        self.take_packed(WORLD)
    }

    pub(crate) fn take_lesson(&mut self) -> Result<Option<String>, String> {
        self.take_packed(LESSON)
    }

    fn take_packed(&mut self, name: &str) -> Result<Option<String>, String> {
        let unzip = |packed: String| {
            let (zipped, mut text) = (BASE64_URL_SAFE_NO_PAD.decode(packed).ok()?, String::new());
            ZlibDecoder::new(&zipped[..]).read_to_string(&mut text).ok().map(|_| text)
        };
        let damaged = "it is damaged or cut short, so ask for the whole of it again";
        Ok(self.take(name)?.map(|packed| unzip(packed).ok_or(damaged)).transpose()?)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    const SITE: &str = "https://example.org/n/";

    #[test]
    fn any_text_comes_back_as_it_was() {
        let text = "<b>\"é\" & #?=+ %41\n";
        let address = Link::default().with("with", text).address(&format!("{SITE}?old=1#older"));
        assert!(address.starts_with(&format!("{SITE}?v=1&with=")) && !address.contains(['<', '"', '#', ' ']));
        assert_eq!(Link::read(&address).unwrap().take("with"), Ok(Some(text.to_owned())));
    }

    #[test]
    fn a_world_survives_a_mail_program_and_one_that_is_cut_short_is_refused() {
        let text: String = (0..500).map(|number| format!("{number},")).collect();
        let address = Link::of_world(|out| out.write_all(text.as_bytes())).unwrap().address(SITE);
        let (head, tail) = address.split_at(72);
        let as_mailed = format!(" {}\r\n  {tail}\n", head.replace('#', "?from=mail#"));
        assert_eq!(Link::read(&as_mailed).unwrap().take_world(), Ok(Some(text)));
        for lost in 1..200 {
            let refusal = Link::read(&address[..address.len() - lost]).unwrap().take_world().unwrap_err();
            assert!(refusal.contains("cut short"), "{refusal}");
        }
    }

    #[test]
    fn what_is_too_long_newer_or_doubled_is_refused() {
        let noise: Vec<_> = (0..30_000).map(|number| crate::grid::scramble(number) as u8).collect();
        assert_eq!(Link::of_world(|out| out.write_all(&noise)), None);
        assert!(Link::read(&"?".repeat(30_001)).unwrap_err().contains("30,000"));
        assert!(Link::read("?v=2").unwrap_err().contains("newer"));
        assert!(Link::read("?seed=1#seed=2").unwrap().take::<u64>("seed").unwrap_err().contains("twice"));
    }
}
