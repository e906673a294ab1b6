//! Reads a crate's source into its modules, and finds the module that each path in them leads to.
//!
//! Code under `#[cfg(test)]` is left out. Paths are found among the tokens, so those in a macro's arguments count.

use std::collections::{BTreeMap, BTreeSet};
use std::fs;
use std::path::{Path, PathBuf};

use proc_macro2::{Delimiter, Spacing, TokenStream, TokenTree};
use quote::ToTokens;
use syn::{Attribute, Expr, ImplItem, Item, ItemMod, ItemUse, Lit, Type, UseTree};

/// The segments of a path. The path of a module starts at the crate's root, which has none.
pub type Segments = Vec<String>;

#[derive(Default)]
pub struct Module {
    pub file: PathBuf,
    /// The types that have an inherent `impl` block here.
    pub implemented: BTreeSet<String>,
    defined: BTreeSet<String>,
    /// The path that each imported name stands for.
    imports: BTreeMap<String, Segments>,
    globs: Vec<Segments>,
    /// Every path that is written here, in a `use` or elsewhere.
    paths: BTreeSet<Segments>,
}

/// A path that is written in one module and leads to an item of the same crate.
pub struct Reference<'a> {
    pub file: &'a Path,
    pub written: String,
    pub from: &'a Segments,
    /// The module that defines the item, after following every re-export.
    pub to: Segments,
    /// Whether the path names something in the crate's root other than a module.
    pub is_through_root: bool,
}

struct Target {
    module: Segments,
    /// Whether the path names `module` itself, and not an item in it.
    is_module: bool,
    is_through_root: bool,
}

/// The lookups in progress, so that imports which refer to each other end.
type Lookups = Vec<(Segments, String)>;

pub struct Crate {
    pub modules: BTreeMap<Segments, Module>,
}

impl Crate {
    pub fn read(root_file: &Path) -> Self {
        let mut read = Self { modules: BTreeMap::new() };
        read.add_file(Vec::new(), root_file, root_file.parent().unwrap());
        read
    }

    pub fn references(&self) -> impl Iterator<Item = Reference<'_>> {
        self.modules.iter().flat_map(move |(from, module)| {
            module.paths.iter().filter_map(move |path| {
                let Target { module: to, is_through_root, .. } = self.resolve(from, path, false, &mut Vec::new())?;
                Some(Reference { file: &module.file, written: path.join("::"), from, to, is_through_root })
            })
        })
    }

    /// `folder` is where the files of the module's children are.
    fn add_file(&mut self, path: Segments, file: &Path, folder: &Path) {
        let text = fs::read_to_string(file).unwrap_or_else(|error| panic!("{}: {error}", file.display()));
        let parsed = syn::parse_file(&text).unwrap_or_else(|error| panic!("{}: {error}", file.display()));
        if !is_for_tests(&parsed.attrs) {
            self.add_items(path, file, folder, parsed.items);
        }
    }

    fn add_items(&mut self, path: Segments, file: &Path, folder: &Path, items: Vec<Item>) {
        let mut module = Module { file: file.to_owned(), ..Module::default() };
        for item in items.into_iter().filter(|item| !is_for_tests(&attributes_of(item))) {
            match item {
                Item::Mod(child) => self.add_child(&path, file, folder, child),
                Item::Use(import) => module.add_import(Vec::new(), &import.tree, true),
                Item::Impl(mut block) => {
                    block.items.retain(|item: &ImplItem| !is_for_tests(&attributes_of(item)));
                    if let (None, Type::Path(name)) = (&block.trait_, &*block.self_ty) {
                        module.implemented.extend(name.path.segments.last().map(|last| last.ident.to_string()));
                    }
                    module.add_paths(block.into_token_stream());
                }
                item => {
                    module.defined.extend(name_of(&item));
                    module.add_paths(item.into_token_stream());
                }
            }
        }
        self.modules.insert(path, module);
    }

    fn add_child(&mut self, parent: &Segments, file: &Path, folder: &Path, child: ItemMod) {
        let name = child.ident.to_string();
        let (path, own_folder) = (joined(parent, &name), folder.join(&name));
        if let Some((_, items)) = child.content {
            self.add_items(path, file, &own_folder, items);
        } else if let Some(elsewhere) = path_attribute(&child.attrs) {
            let elsewhere = file.with_file_name(elsewhere);
            self.add_file(path, &elsewhere, elsewhere.parent().unwrap());
        } else {
            let beside = own_folder.with_extension("rs");
            self.add_file(path, &if beside.exists() { beside } else { own_folder.join("mod.rs") }, &own_folder);
        }
    }

    /// Gives `None` for a path that leads out of the crate, or names a local variable.
    fn resolve(&self, from: &Segments, path: &[String], wants_module: bool, active: &mut Lookups) -> Option<Target> {
        let mut at = Target { module: from.clone(), is_module: true, is_through_root: false };
        for (index, name) in path.iter().enumerate() {
            match name.as_str() {
                // What follows a type is a variant or an associated item.
                _ if !at.is_module => break,
                "crate" => at.module.clear(),
                "super" => drop(at.module.pop()),
                "self" => {}
                "*" => at.is_through_root |= at.module.is_empty(),
                _ => {
                    let wants_module = wants_module || index + 1 < path.len();
                    let found = self.look_up(&at.module, name, wants_module, active);
                    let names_root_item = at.module.is_empty() && !self.modules.contains_key(&vec![name.clone()]);
                    let was_through_root = at.is_through_root || names_root_item;
                    at = match found {
                        Some(found) => found,
                        None if index == 0 => return None,
                        // A macro defines it there, or it is imported there from another crate.
                        None => Target { is_module: false, ..at },
                    };
                    at.is_through_root |= was_through_root;
                }
            }
        }
        Some(at)
    }

    /// A function may have the name of a module, so the caller says which it expects.
    fn look_up(&self, scope: &Segments, name: &str, wants_module: bool, active: &mut Lookups) -> Option<Target> {
        let (module, child) = (self.modules.get(scope)?, joined(scope, name));
        let has_item = module.defined.contains(name) || module.imports.contains_key(name);
        if self.modules.contains_key(&child) && (wants_module || !has_item) {
            return Some(Target { module: child, is_module: true, is_through_root: false });
        }
        if module.defined.contains(name) {
            return Some(Target { module: scope.clone(), is_module: false, is_through_root: false });
        }
        let lookup = (scope.clone(), name.to_owned());
        if active.contains(&lookup) {
            return None;
        }
        active.push(lookup);
        let found = match module.imports.get(name) {
            Some(path) => self.resolve(scope, path, wants_module, active),
            None => module.globs.iter().find_map(|glob| {
                let source = self.resolve(scope, glob, true, active).filter(|source| source.is_module)?;
                self.look_up(&source.module, name, wants_module, active)
            }),
        };
        active.pop();
        found
    }
}

impl Module {
    /// A `use` inside a function is a reference, but does not add a name to the module.
    fn add_import(&mut self, prefix: Segments, tree: &UseTree, is_module_level: bool) {
        let (name, rename) = match tree {
            UseTree::Path(next) => {
                return self.add_import(joined(&prefix, &next.ident.to_string()), &next.tree, is_module_level);
            }
            UseTree::Group(group) => {
                return group.items.iter().for_each(|tree| self.add_import(prefix.clone(), tree, is_module_level));
            }
            UseTree::Glob(_) => {
                self.paths.insert(joined(&prefix, "*"));
                return self.globs.push(prefix);
            }
            UseTree::Name(it) => (it.ident.to_string(), None),
            UseTree::Rename(it) => (it.ident.to_string(), Some(it.rename.to_string())),
        };
        let path = if name == "self" { prefix } else { joined(&prefix, &name) };
        if is_module_level {
            self.imports.insert(rename.unwrap_or_else(|| path[path.len() - 1].clone()), path.clone());
        }
        self.paths.insert(path);
    }

    fn add_paths(&mut self, tokens: TokenStream) {
        let tokens = Vec::from_iter(tokens);
        let mut rest = &tokens[..];
        let mut previous = None;
        while let [first, after @ ..] = rest {
            rest = after;
            match first {
                // `pub(in path)` and `pub(crate)` refer to no item.
                TokenTree::Group(group) if is_word(previous, "pub") && group.delimiter() == Delimiter::Parenthesis => {}
                TokenTree::Group(group) => self.add_paths(group.stream()),
                TokenTree::Ident(word) if word == "use" => {
                    let end = rest.iter().position(|token| is_mark(Some(token), ';')).map_or(0, |at| at + 1);
                    let statement = [first].into_iter().chain(&rest[..end]).cloned().collect();
                    if let Ok(import) = syn::parse2::<ItemUse>(statement) {
                        self.add_import(Vec::new(), &import.tree, false);
                        rest = &rest[end..];
                    }
                }
                TokenTree::Ident(word) => {
                    let mut path = vec![word.to_string()];
                    while let [TokenTree::Punct(colon), second, TokenTree::Ident(next), after @ ..] = rest
                        && (colon.as_char(), colon.spacing()) == (':', Spacing::Joint)
                        && is_mark(Some(second), ':')
                    {
                        path.push(next.to_string());
                        rest = after;
                    }
                    // A single lower-case word is a variable, a field or a method, unless it is a plain call.
                    let is_call = matches!(rest, [TokenTree::Group(it), ..] if it.delimiter() == Delimiter::Parenthesis)
                        && !is_mark(previous, '.')
                        && !is_word(previous, "fn");
                    if path.len() > 1 || is_call || path[0].starts_with(char::is_uppercase) {
                        self.paths.insert(path);
                    }
                }
                _ => {}
            }
            previous = Some(first);
        }
    }
}

fn joined(prefix: &[String], name: &str) -> Segments {
    [prefix, &[name.to_owned()]].concat()
}

fn is_mark(token: Option<&TokenTree>, mark: char) -> bool {
    matches!(token, Some(TokenTree::Punct(it)) if it.as_char() == mark)
}

fn is_word(token: Option<&TokenTree>, word: &str) -> bool {
    matches!(token, Some(TokenTree::Ident(it)) if it == word)
}

/// `syn` has no accessor for the attributes of an arbitrary item, so they are parsed from its tokens.
fn attributes_of(item: &impl ToTokens) -> Vec<Attribute> {
    let leading = |input: syn::parse::ParseStream| {
        let attributes = input.call(Attribute::parse_outer)?;
        input.parse::<TokenStream>().map(|_| attributes)
    };
    syn::parse::Parser::parse2(leading, item.to_token_stream()).unwrap()
}

fn is_for_tests(attributes: &[Attribute]) -> bool {
    let is_cfg_test = |it: &Attribute| it.parse_args::<syn::Ident>().is_ok_and(|condition| condition == "test");
    attributes.iter().any(|it| it.path().is_ident("test") || (it.path().is_ident("cfg") && is_cfg_test(it)))
}

fn path_attribute(attributes: &[Attribute]) -> Option<String> {
    let attribute = attributes.iter().find(|it| it.path().is_ident("path"))?;
    match &attribute.meta.require_name_value().ok()?.value {
        Expr::Lit(syn::ExprLit { lit: Lit::Str(text), .. }) => Some(text.value()),
        _ => None,
    }
}

fn name_of(item: &Item) -> Option<String> {
    let name = match item {
        Item::Const(it) => &it.ident,
        Item::Enum(it) => &it.ident,
        Item::Fn(it) => &it.sig.ident,
        Item::Macro(it) => it.ident.as_ref()?,
        Item::Static(it) => &it.ident,
        Item::Struct(it) => &it.ident,
        Item::Trait(it) => &it.ident,
        Item::Type(it) => &it.ident,
        Item::Union(it) => &it.ident,
        _ => return None,
    };
    Some(name.to_string())
}
