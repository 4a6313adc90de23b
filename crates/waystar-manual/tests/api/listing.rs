//! Lists a crate's public API from its source, a sorted line for each thing that users can name.
//!
//! Rustdoc's JSON would be more exact, but it is unstable, and changes with the compiler. This is
//! enough because the library's lints allow `pub` only on what users can reach. Lines name the
//! public module and not the file, so moving code changes none.

use std::fs;
use std::path::{Path, PathBuf};

use syn::parse::ParseStream;
use syn::spanned::Spanned;
use syn::{Attribute, Fields, ImplItem, Item, ItemEnum, ItemImpl, TraitItem, UseTree, Visibility};

/// The items of one file.
struct Module {
    /// The public module that holds it, as a prefix such as `grid::`.
    home: String,
    /// The `cfg` attributes on the way to it.
    gates: String,
    items: Vec<Item>,
}

pub fn of(source: &Path) -> Vec<String> {
    let mut modules = Vec::new();
    read(&source.join("lib.rs"), "", "", &mut modules);
    let mut lines = Vec::new();
    for module in &modules {
        for item in &module.items {
            let list = |line: String| format!("{}{line}{}", module.home, module.gates);
            lines.extend(describe(item, module, &modules).into_iter().map(list));
        }
    }
    lines.sort();
    lines.dedup();
    lines
}

fn read(file: &Path, home: &str, gates: &str, modules: &mut Vec<Module>) {
    let items = syn::parse_file(&fs::read_to_string(file).unwrap()).unwrap().items;
    let folder = match file.file_stem().unwrap().to_str().unwrap() {
        "lib" | "mod" => file.parent().unwrap().to_owned(),
        _ => file.with_extension(""),
    };
    for item in &items {
        let Item::Mod(inner @ syn::ItemMod { content: None, .. }) = item else { continue };
        let name = inner.ident.to_string();
        let files = [format!("{name}.rs"), format!("{name}/mod.rs")].map(|it| folder.join(it));
        let file: PathBuf = files.into_iter().find(|file| file.is_file()).unwrap();
        let home = if is_public(&inner.vis) { format!("{home}{name}::") } else { home.into() };
        read(&file, &home, &format!("{gates}{}", marks(&inner.attrs)), modules);
    }
    modules.push(Module { home: home.into(), gates: gates.into(), items });
}

fn describe(item: &Item, module: &Module, modules: &[Module]) -> Vec<String> {
    match item {
        Item::Use(it) if is_public(&it.vis) => {
            let line = |name| format!("{name} is exported{}", marks(&it.attrs));
            exported(&it.tree).iter().map(line).collect()
        }
        Item::Fn(it) if is_public(&it.vis) => {
            vec![format!("{}: {}{}", it.sig.ident, text(&it.sig), marks(&it.attrs))]
        }
        Item::Const(it) if is_public(&it.vis) => vec![format!("{}: {}", it.ident, text(&it.ty))],
        Item::Static(it) if is_public(&it.vis) => vec![format!("{}: {}", it.ident, text(&it.ty))],
        Item::Type(it) if is_public(&it.vis) => {
            vec![format!("{}: type{} = {}", it.ident, text(&it.generics), text(&it.ty))]
        }
        Item::Struct(it) if is_public(&it.vis) => {
            let (name, generics) = (&it.ident, text(&it.generics));
            vec![format!("{name}: struct{generics}{}{}", fields(&it.fields), marks(&it.attrs))]
        }
        Item::Enum(it) if is_public(&it.vis) => variants(it),
        Item::Trait(it) if is_public(&it.vis) && !marks(&it.attrs).contains("hidden") => {
            let head =
                format!("{}: trait{} {}", it.ident, text(&it.generics), text(&it.supertraits));
            let members = it.items.iter().map(|member| match member {
                TraitItem::Fn(f) if f.default.is_some() => format!("{} {{ … }}", text(&f.sig)),
                TraitItem::Fn(f) => text(&f.sig),
                other => text(other),
            });
            members.map(|member| format!("{}: {member}", it.ident)).chain([head]).collect()
        }
        Item::Impl(it) => implementation(it, module, modules),
        Item::Macro(it) => match (choices(item), it.mac.path.get_ident()) {
            (Some(choices), _) if is_public(&choices.vis) => {
                let mut lines = variants(&choices);
                lines.push(format!("{}: enum{}", choices.ident, marks_of_choices(modules)));
                lines
            }
            // The lists of types that can be ids and costs.
            (None, Some(name)) if it.ident.is_none() => {
                vec![format!("{name}!({})", text(&it.mac.tokens))]
            }
            _ => Vec::new(),
        },
        _ => Vec::new(),
    }
}

fn implementation(block: &ItemImpl, module: &Module, modules: &[Module]) -> Vec<String> {
    let (owner, generics) = (text(&block.self_ty), text(&block.generics));
    let bounds = block.generics.where_clause.as_ref().map(|it| format!(" {}", text(it)));
    let (bounds, gates) = (bounds.unwrap_or_default(), marks(&block.attrs));
    let Some((name, _)) = &block.trait_ else {
        let given = if generics.is_empty() { generics } else { format!(" in impl{generics}") };
        let members = block.items.iter().filter_map(|member| match member {
            ImplItem::Fn(it) if is_public(&it.vis) => Some(text(&it.sig) + &marks(&it.attrs)),
            ImplItem::Const(it) if is_public(&it.vis) => {
                Some(format!("const {}: {}", it.ident, text(&it.ty)))
            }
            _ => None,
        });
        return members.map(|member| format!("{owner}: {member}{given}{bounds}{gates}")).collect();
    };
    let line = format!("{owner}: impl{generics} {}{bounds}{gates}", text(name));
    let words = format!("{owner} {}", text(name));
    let words = words.split(|letter: char| !letter.is_alphanumeric());
    let found: Vec<bool> = words.filter_map(|word| visibility(word, module, modules)).collect();
    let is_listed = !found.is_empty() && found.iter().all(|&is_public| is_public);
    is_listed.then_some(line).into_iter().collect()
}

/// Whether the crate's type or trait of this name is public, going by the nearest definition.
fn visibility(name: &str, from: &Module, modules: &[Module]) -> Option<bool> {
    let defines = |module: &Module| {
        module.items.iter().find_map(|item| match item {
            Item::Struct(it) if it.ident == name => Some(is_public(&it.vis)),
            Item::Enum(it) if it.ident == name => Some(is_public(&it.vis)),
            Item::Trait(it) if it.ident == name => {
                Some(is_public(&it.vis) && !marks(&it.attrs).contains("hidden"))
            }
            _ => choices(item).filter(|it| it.ident == name).map(|it| is_public(&it.vis)),
        })
    };
    let within = |home: &str| modules.iter().filter(|it| it.home == home).filter_map(defines).max();
    defines(from).or_else(|| within(&from.home)).or_else(|| within(""))
}

/// The enum that a call of `named_choices!` declares, with the names as its discriminants.
fn choices(item: &Item) -> Option<ItemEnum> {
    let Item::Macro(call) = item else { return None };
    let without_noun = |input: ParseStream| {
        let attributes = input.call(Attribute::parse_outer)?;
        let (vis, _, name) =
            (input.parse()?, input.parse::<syn::Token![enum]>()?, input.parse::<syn::Ident>()?);
        input.parse::<syn::Token![as]>()?;
        input.parse::<syn::LitStr>()?;
        let body: proc_macro2::Group = input.parse()?;
        Ok(ItemEnum { attrs: attributes, vis, ..syn::parse_quote!(enum #name #body) })
    };
    let is_choices = call.mac.path.is_ident("named_choices");
    is_choices.then(|| call.mac.parse_body_with(without_noun).unwrap())
}

/// The attributes that the definition of `named_choices!` puts on every enum.
fn marks_of_choices(modules: &[Module]) -> String {
    let definition = modules.iter().flat_map(|module| &module.items).find_map(|item| match item {
        Item::Macro(it) if it.ident.as_ref()? == "named_choices" => Some(text(&it.mac.tokens)),
        _ => None,
    });
    let definition = definition.unwrap();
    let (_, expansion) = definition.split_once("$(#[$attribute])*").unwrap();
    expansion.split_once(" pub enum").unwrap().0.to_owned()
}

fn variants(item: &ItemEnum) -> Vec<String> {
    let lines = item.variants.iter().map(|it| {
        let name = it.discriminant.as_ref().map(|(_, name)| format!(" = {}", text(name)));
        let (fields, name) = (text(&it.fields), name.unwrap_or_default());
        format!("{}::{}{fields}{name}{}", item.ident, it.ident, marks(&it.attrs))
    });
    lines.chain([format!("{}: enum{}", item.ident, marks(&item.attrs))]).collect()
}

fn fields(fields: &Fields) -> String {
    let mut shown: Vec<_> = fields.iter().filter(|it| is_public(&it.vis)).map(text).collect();
    shown.extend((shown.len() < fields.len()).then(|| "..".to_owned()));
    format!(" {{ {} }}", shown.join(", "))
}

fn exported(tree: &UseTree) -> Vec<String> {
    match tree {
        UseTree::Path(path) => exported(&path.tree),
        UseTree::Group(group) => group.items.iter().flat_map(exported).collect(),
        other => vec![text(other)],
    }
}

/// The attributes that bear on users' code.
fn marks(attributes: &[Attribute]) -> String {
    let matters =
        ["#[cfg(", "#[derive(", "#[non_exhaustive", "#[repr(", "#[default", "#[doc(hidden"];
    let texts = attributes.iter().map(text);
    let kept = texts.filter(|text| matters.iter().any(|start| text.starts_with(start)));
    kept.map(|text| format!(" {text}")).collect()
}

fn is_public(visibility: &Visibility) -> bool {
    matches!(visibility, Visibility::Public(_))
}

/// The source of `node` on one line, the same however it was wrapped.
fn text(node: &impl Spanned) -> String {
    let source = node.span().source_text().unwrap_or_default();
    let code = source.lines().filter(|line| !line.trim_start().starts_with("//"));
    let line = code.flat_map(str::split_whitespace).collect::<Vec<_>>().join(" ");
    let wraps = [("( ", "("), (", )", ")"), ("< ", "<"), (", >", ">")];
    let patterns = [("(mut ", "("), (", mut ", ", ")];
    let line = wraps.iter().chain(&patterns).fold(line, |line, (old, new)| line.replace(old, new));
    line.trim_end_matches([',', ';']).to_owned()
}
