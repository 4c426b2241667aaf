//! Every catalogue has all that the window shows and nothing else, in letters that the fonts have.

use std::{
    collections::{BTreeMap, BTreeSet},
    fs,
    path::Path,
};

use bevy::prelude::*;
use clap::ValueEnum;
use skrifa::{FontRef, MetadataProvider};
use syn::buffer::{Cursor, TokenBuffer};

use super::{scenes::SCENES, tabs};
use crate::{
    census,
    city::{Land, like::Like},
    grid::{Colour, Neighbourhood},
    lab,
    language::{Language, placeholders},
    life::{formats::library, rule_names::NAMED_RULES},
    picture::{Palette, fonts},
    text::ReportFormat,
    window::{
        kit::{notice::Notice, shortcuts::SHORTCUTS},
        session::{self, tabs::Tabs},
    },
    words::name_as_title,
};

const ROOT: &str = env!("CARGO_MANIFEST_DIR");

/// The string literals that a call's arguments begin with.
fn literals(mut arguments: Cursor) -> Vec<String> {
    let mut texts = Vec::new();
    while let Some((literal, rest)) = arguments.literal()
        && let syn::Lit::Str(text) = syn::Lit::new(literal)
    {
        texts.push(text.value());
        arguments = rest.punct().map_or(rest, |(_, rest)| rest);
    }
    texts
}

/// It reads tokens and not syntax, so as to see inside macros. Every name in a `trf!` must be given a figure.
fn scan(mut cursor: Cursor, is_behaviour: bool, found: &mut BTreeSet<String>) {
    while let Some((_, next)) = cursor.token_tree() {
        if let Some((inside, ..)) = cursor.any_group() {
            scan(inside, is_behaviour, found);
        } else if let Some((name, rest)) = cursor.ident()
            && let Some((arguments, ..)) =
                rest.punct().filter(|(mark, _)| mark.as_char() == '!').map_or(rest, |it| it.1).any_group()
        {
            match (&name.to_string()[..], &literals(arguments)[..]) {
                ("tr" | "tr_noop", [text]) => _ = found.insert(text.clone()),
                ("trf", [text]) => {
                    let given = arguments.token_stream().to_string();
                    for name in placeholders(text) {
                        assert!(given.contains(&format!(", {} =", name.unwrap())), "{name:?} in {text:?}");
                    }
                    found.insert(text.clone());
                }
                ("tr_in", [context, text]) => _ = found.insert(format!("{text} [{context}]")),
                ("condition", [complaint]) if is_behaviour => _ = found.insert(complaint.clone()),
                ("term" | "marks", [name]) if is_behaviour => _ = found.insert(name_as_title(name)),
                _ => (),
            }
        }
        cursor = next;
    }
}

fn scan_folder(folder: &Path, found: &mut BTreeSet<String>) {
    for path in fs::read_dir(folder).unwrap().map(|entry| entry.unwrap().path()) {
        if path.is_dir() {
            scan_folder(&path, found);
        } else if path.extension().is_some_and(|extension| extension == "rs") {
            let source = fs::read_to_string(&path).unwrap().replace('\r', "");
            let code = source.split("\n#[cfg(test)]\nmod tests {").next().unwrap();
            let is_behaviour = folder.starts_with(Path::new(ROOT).join("src/city/behaviours"));
            scan(TokenBuffer::new2(code.parse().unwrap()).begin(), is_behaviour, found);
        }
    }
}

/// What the tabs and their models say of themselves.
fn of_tabs() -> Vec<String> {
    let mut app = App::new();
    app.init_resource::<Notice>().add_plugins((session::plugin, tabs::plugin(default(), 0, default())));
    let (mut texts, mut made) = (Vec::new(), Vec::new());
    for tab in app.world().resource::<Tabs>().iter() {
        texts.extend([tab.title, tab.about.0, tab.about.1]);
        texts.extend(tab.gestures.iter().flat_map(|&(gesture, meaning)| [gesture, meaning]));
        let Some(model) = tab.driver().map(|driver| driver.model()) else { continue };
        let catalogue = model.catalogue(app.world());
        texts.extend(model.data_tables().iter().map(|table| table.title));
        texts.extend(catalogue.settings.iter().map(|setting| setting.label));
        for behaviour in &catalogue.behaviours {
            texts.extend([&behaviour.title, behaviour.description]);
            texts.extend(behaviour.parameters.iter().map(|parameter| parameter.label));
            let options = behaviour.parameters.iter().flat_map(|parameter| &parameter.options);
            made.extend(options.map(|option| format!("{} [option]", name_as_title(&option.to_string()))));
        }
        let columns = model.columns().0.iter().map(|column| (column.name, column.description));
        for (name, description) in
            columns.chain(catalogue.measures.iter().map(|it| (it.name, it.description)))
        {
            made.push(name_as_title(name));
            texts.push(description);
        }
    }
    texts.into_iter().map(String::from).chain(made).collect()
}

/// The tables whose words are translated as they are shown.
fn of_tables() -> Vec<String> {
    let mut texts = Vec::from_iter(SCENES.iter().map(|scene| scene.title));
    texts.extend(SHORTCUTS.iter().map(|shortcut| shortcut.meaning));
    texts.extend(Neighbourhood::ALL.iter().map(|neighbourhood| neighbourhood.title()));
    for palette in [Palette::RedAndGreen, Palette::BlueAndAmber, Palette::Neutral] {
        texts.extend(Colour::ALL.map(|colour| palette.name_of(colour)));
    }
    texts.extend(
        Like::value_variants().iter().flat_map(|like| like.caveat().into_iter().chain([like.title()])),
    );
    texts.extend(NAMED_RULES.iter().map(|&(name, _)| name));
    texts.extend(library().iter().flat_map(|it| [it.title, it.shelf, &it.description, it.credit]));
    texts.extend(census::report::Format::ALL.iter().map(|format| format.2));
    texts.extend(lab::report::Format::ALL.iter().map(|format| format.2));
    // The groups of the map that is built in.
    texts.extend(["black", "white", "asian", "hispanic", "other"]);
    // A credit that is only a name and a year is the same in every language.
    let is_name = |text: &str| {
        library().iter().any(|it| it.credit == text) && text.split(' ').count() <= 3 && text.contains(", ")
    };
    let texts = texts.into_iter().filter(|text| !is_name(text)).map(String::from);
    texts.chain(Land::UNBUILT.map(|land| land.to_string())).collect()
}

/// Read here by itself, and more strictly than the program reads it.
fn catalogue(language: Language) -> BTreeMap<String, String> {
    let code = language.code();
    let text = fs::read_to_string(format!("{ROOT}/assets/languages/{code}/window.txt")).unwrap();
    assert!(text.lines().next().unwrap().contains("Model-translated"), "{code}");
    let mut lines = (1..).zip(text.lines()).filter(|(_, line)| !line.is_empty() && !line.starts_with('#'));
    let mut entries = BTreeMap::new();
    while let Some(first) = lines.next() {
        let text_of = |(number, line): (u32, &str), start: &str| {
            let text = line.strip_prefix(start).and_then(|rest| rest.strip_prefix(": "));
            text.unwrap_or_else(|| panic!("{code}, line {number}: it must start with \"{start}: \""))
                .replace("\\n", "\n")
        };
        let entry = (text_of(first, "en"), text_of(lines.next().unwrap_or((first.0 + 1, "")), code));
        assert!(entries.insert(entry.0, entry.1).is_none(), "{code}, line {}: it is there twice", first.0);
    }
    entries
}

fn catalogues() -> impl Iterator<Item = (Language, BTreeMap<String, String>)> {
    Language::ALL.into_iter().filter(|&it| it != Language::English).map(|it| (it, catalogue(it)))
}

#[test]
fn each_catalogue_has_every_text_and_no_other() {
    let mut shown = BTreeSet::from_iter(of_tabs().into_iter().chain(of_tables()));
    scan_folder(&Path::new(ROOT).join("src"), &mut shown);
    shown.remove("");
    for (language, catalogue) in catalogues() {
        let listed = |texts: Vec<&String>| {
            String::from_iter(texts.iter().map(|it| format!("en: {}\n", it.replace('\n', "\\n"))))
        };
        let missing = listed(shown.iter().filter(|&text| !catalogue.contains_key(text)).collect());
        let stale = listed(catalogue.keys().filter(|&text| !shown.contains(text)).collect());
        assert!(
            missing.is_empty() && stale.is_empty(),
            "{language:?} lacks:\n{missing}\nand has no use for:\n{stale}"
        );
    }
}

#[test]
fn each_translation_is_the_one_shown_and_keeps_its_figures_and_emphasis() {
    let names = |text: &str| BTreeSet::from_iter(placeholders(text).map(|name| name.unwrap().to_owned()));
    for (language, catalogue) in catalogues() {
        for (english, translation) in catalogue {
            assert_eq!(language.translate(&english), translation);
            assert_eq!(names(&translation), names(&english), "{translation}");
            assert_eq!(translation.matches('*').count(), english.matches('*').count(), "{translation}");
        }
    }
}

#[test]
fn the_fonts_have_every_letter() {
    for font in [fonts::REGULAR, fonts::BOLD] {
        let letters = FontRef::new(font).unwrap().charmap();
        for (language, catalogue) in catalogues() {
            let used = catalogue.values().flat_map(|text| text.chars()).chain(language.name().chars());
            // Headings are in capitals.
            let used = used.flat_map(|letter| letter.to_uppercase().chain([letter]));
            let lacking = BTreeSet::from_iter(used.filter(|&it| it != '\n' && letters.map(it).is_none()));
            assert!(lacking.is_empty(), "{language:?}: {lacking:?}");
        }
    }
}
