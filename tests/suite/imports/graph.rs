//! Works out which source files use which others.
//!
//! A name is followed through re-exports to the file that defines it. Test code is left out.

use std::{
    collections::{BTreeMap, BTreeSet},
    fs,
    path::Path,
};

use syn::{
    Attribute, Expr, Item, Token, UseTree, Visibility,
    punctuated::Punctuated,
    visit::{self, Visit},
};

pub type Graph = BTreeMap<String, Uses>;

/// What one file uses.
#[derive(Default)]
pub struct Uses {
    /// Other files, each with one name that it takes from there.
    pub files: BTreeMap<String, String>,
    /// Every path as it is written, other crates' included.
    pub paths: Vec<String>,
}

/// The segments of a path, such as `crate::grid::Size`.
type Segments = Vec<String>;

#[derive(Default)]
struct Module {
    file: String,
    defined: BTreeSet<String>,
    imported: Vec<(String, Segments)>,
    globs: Vec<Segments>,
    /// Every path in its code, and every import that is not a re-export.
    used: BTreeSet<Segments>,
}

/// What a path leads to.
enum Target {
    Module(Segments),
    Item { file: String, name: String },
}

/// The graph of the crate whose `lib.rs` is in `root`.
pub fn of_crate(root: &Path) -> Graph {
    let mut modules = Modules::default();
    modules.read_file(root, Vec::new(), "lib.rs".into());

    let mut graph = Graph::new();
    for (at, module) in &modules.0 {
        let uses = graph.entry(module.file.clone()).or_default();
        uses.paths.extend(module.used.iter().filter(|path| path.len() > 1).map(|path| path.join("::")));
        for target in module.used.iter().flat_map(|path| modules.resolve(at, path, 0)) {
            if let Target::Item { file, name } = target
                && file != module.file
            {
                uses.files.entry(file).or_insert(name);
            }
        }
    }
    graph
}

#[derive(Default)]
struct Modules(BTreeMap<Segments, Module>);

impl Modules {
    fn read_file(&mut self, root: &Path, at: Segments, file: String) {
        let syntax = syn::parse_file(&fs::read_to_string(root.join(&file)).unwrap()).unwrap();
        self.read_items(root, at, file, &syntax.items);
    }

    fn read_items(&mut self, root: &Path, at: Segments, file: String, items: &[Item]) {
        let mut module = Module { file: file.clone(), ..Module::default() };
        for item in items {
            let Item::Mod(child) = item else {
                module.visit_item(item);
                continue;
            };
            let inner = [at.clone(), vec![child.ident.to_string()]].concat();
            let plain = format!("{}.rs", inner.join("/"));
            match &child.content {
                _ if is_for_tests(&child.attrs) => (),
                Some((_, items)) => self.read_items(root, inner, file.clone(), items),
                None if root.join(&plain).exists() => self.read_file(root, inner, plain),
                None => self.read_file(root, inner, plain.replace(".rs", "/mod.rs")),
            }
        }
        self.0.insert(at, module);
    }

    /// One path may lead to both a module and a function. Other crates' paths lead nowhere.
    fn resolve(&self, from: &Segments, path: &[String], depth: u32) -> Vec<Target> {
        path.iter().fold(vec![Target::Module(from.clone())], |targets, name| {
            match targets
                .iter()
                .find_map(|target| if let Target::Module(at) = target { Some(at) } else { None })
            {
                Some(at) => self.look_up(at, name, depth),
                // The rest of the path is a variant or a method.
                None => targets,
            }
        })
    }

    fn look_up(&self, at: &Segments, name: &str, depth: u32) -> Vec<Target> {
        let (module, child) = (&self.0[at], [at.clone(), vec![name.into()]].concat());
        match name {
            // Globs can lead back to where they began.
            _ if depth > 6 => return Vec::new(),
            "crate" => return vec![Target::Module(Vec::new())],
            "super" => return vec![Target::Module(at[..at.len() - 1].to_vec())],
            "self" => return vec![Target::Module(at.clone())],
            _ => (),
        }
        let mut found = Vec::from_iter(self.0.contains_key(&child).then_some(Target::Module(child)));
        if module.defined.contains(name) {
            found.push(Target::Item { file: module.file.clone(), name: name.into() });
        }
        for (_, path) in module.imported.iter().filter(|(alias, path)| alias == name && path[0] != name) {
            found.extend(self.resolve(at, path, depth + 1));
        }
        let is_imported = module.imported.iter().any(|(alias, _)| alias == name);
        if found.is_empty() && !is_imported {
            for glob in module.globs.iter().filter(|glob| glob[0] != name) {
                found.extend(self.resolve(at, &[glob.clone(), vec![name.into()]].concat(), depth + 1));
            }
        }
        found
    }
}

fn is_for_tests(attributes: &[Attribute]) -> bool {
    let conditions = attributes.iter().filter(|it| it.path().is_ident("cfg"));
    conditions.filter_map(|it| it.meta.require_list().ok()).any(|list| {
        let condition = list.tokens.to_string();
        condition == "test" || condition.starts_with("any (test") || condition.starts_with("all (test")
    })
}

impl Module {
    fn import(&mut self, before: Segments, tree: &UseTree, is_private: bool) {
        let then = |name: &syn::Ident| [before.clone(), vec![name.to_string()]].concat();
        let (alias, path) = match tree {
            UseTree::Path(step) => return self.import(then(&step.ident), &step.tree, is_private),
            UseTree::Group(group) => {
                return group.items.iter().for_each(|tree| self.import(before.clone(), tree, is_private));
            }
            UseTree::Glob(_) => return self.globs.push(before),
            UseTree::Name(it) if it.ident == "self" => (before.last().unwrap().clone(), before),
            UseTree::Name(it) => (it.ident.to_string(), then(&it.ident)),
            UseTree::Rename(it) => (it.rename.to_string(), then(&it.ident)),
        };
        self.used.extend(is_private.then(|| path.clone()));
        self.imported.push((alias, path));
    }
}

impl<'ast> Visit<'ast> for Module {
    fn visit_item(&mut self, item: &'ast Item) {
        let (attributes, name) = match item {
            Item::Const(it) => (&it.attrs, Some(&it.ident)),
            Item::Enum(it) => (&it.attrs, Some(&it.ident)),
            Item::Fn(it) => (&it.attrs, Some(&it.sig.ident)),
            Item::Impl(it) => (&it.attrs, None),
            Item::Static(it) => (&it.attrs, Some(&it.ident)),
            Item::Struct(it) => (&it.attrs, Some(&it.ident)),
            Item::Trait(it) => (&it.attrs, Some(&it.ident)),
            Item::Type(it) => (&it.attrs, Some(&it.ident)),
            Item::Use(it) => (&it.attrs, None),
            _ => return,
        };
        if !is_for_tests(attributes) {
            self.defined.extend(name.map(ToString::to_string));
            visit::visit_item(self, item);
        }
    }

    fn visit_item_use(&mut self, item: &'ast syn::ItemUse) {
        self.import(Vec::new(), &item.tree, matches!(item.vis, Visibility::Inherited));
    }

    fn visit_path(&mut self, path: &'ast syn::Path) {
        self.used.insert(path.segments.iter().map(|segment| segment.ident.to_string()).collect());
        visit::visit_path(self, path);
    }

    fn visit_macro(&mut self, call: &'ast syn::Macro) {
        let arguments = call.parse_body_with(Punctuated::<Expr, Token![,]>::parse_terminated);
        arguments.iter().flatten().for_each(|argument| self.visit_expr(argument));
    }
}
