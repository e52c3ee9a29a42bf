//! The import rules of docs/development.md, checked on the source.

use std::{
    collections::{BTreeMap, BTreeSet},
    fs,
    path::Path,
};

use syn::{UseTree, visit::Visit};

/// The modules of the domain crate. Each imports only from its own layer and earlier ones.
const DOMAIN_LAYERS: &[&[&str]] = &[
    &["kernel"],
    &["prelude"],
    &["billing", "care", "identity", "passes", "schedule"],
    &["booking"],
    &["appointments", "recurrence", "rentals"],
    &["notifications", "queries", "teaching", "workflows"],
    &["platform"],
];
const CRATES: [&str; 8] = ["api", "config", "db", "domain", "entity", "migration", "templates", "worker"];

type ModulePath = Vec<String>;

/// For each file's module, the paths within its crate that it names outside test code.
#[derive(Default)]
struct ImportGraph(BTreeMap<ModulePath, BTreeSet<ModulePath>>);

impl ImportGraph {
    fn from_crate(name: &str) -> Self {
        let mut graph = Self::default();
        graph.add_directory(&Path::new(env!("CARGO_MANIFEST_DIR")).join("..").join(name).join("src"), &[]);
        assert!(graph.0.len() > 3, "crate `{name}` has {} modules", graph.0.len());
        graph
    }

    fn add_directory(&mut self, directory: &Path, parent: &[String]) {
        for path in fs::read_dir(directory).unwrap().map(|entry| entry.unwrap().path()) {
            let name = path.file_stem().unwrap().to_str().unwrap();
            let module = [parent, &[name.to_owned()]].concat();
            if path.is_dir() {
                self.add_directory(&path, &module);
            } else if path.extension().is_some_and(|extension| extension == "rs")
                && !["main", "test_rows"].contains(&name)
            {
                let module = if ["lib", "mod"].contains(&name) { parent } else { &module };
                self.add_source(module, &fs::read_to_string(&path).unwrap());
            }
        }
    }

    fn add_source(&mut self, module: &[String], source: &str) {
        let mut collector = PathCollector { module: module.to_vec(), paths: BTreeSet::new() };
        collector.visit_file(&syn::parse_file(source).unwrap());
        self.0.insert(module.to_vec(), collector.paths);
    }

    /// Returns each import as an edge between two children of one directory. A directory's own file is the child `mod`.
    fn list_sibling_edges(&self) -> BTreeSet<(String, String)> {
        let mut edges = BTreeSet::new();
        for (module, path) in self.0.iter().flat_map(|(module, paths)| paths.iter().map(move |path| (module, path))) {
            let target =
                (0..=path.len()).rev().map(|length| &path[..length]).find(|prefix| self.0.contains_key(*prefix));
            let target = target.unwrap_or_default();
            let depth = module.iter().zip(target).take_while(|(a, b)| a == b).count();
            let name_child = |path: &[String]| {
                [&path[..depth], &[path.get(depth).map_or("mod", String::as_str).to_owned()]].concat().join("::")
            };
            if module != target {
                edges.insert((name_child(module), name_child(target)));
            }
        }
        edges
    }

    /// Returns the edges that are on or between cycles.
    fn find_cycles(&self) -> BTreeSet<(String, String)> {
        let mut edges = self.list_sibling_edges();
        loop {
            let (sources, targets): (BTreeSet<_>, BTreeSet<_>) = edges.iter().cloned().unzip();
            let edge_count = edges.len();
            edges.retain(|(source, target)| targets.contains(source) && sources.contains(target));
            if edges.len() == edge_count {
                return edges;
            }
        }
    }

    fn find_upward_imports(&self) -> Vec<(String, String)> {
        let get_layer = |module: &str| {
            let layer = DOMAIN_LAYERS.iter().position(|layer| layer.contains(&module));
            layer.unwrap_or_else(|| panic!("module `{module}` is not in DOMAIN_LAYERS"))
        };
        let top_level =
            self.list_sibling_edges().into_iter().filter(|(source, _)| !source.contains("::") && source != "mod");
        top_level.filter(|(source, target)| get_layer(source) < get_layer(target)).collect()
    }
}

struct PathCollector {
    module: ModulePath,
    paths: BTreeSet<ModulePath>,
}

impl PathCollector {
    /// A path with another first segment names a child of this module, or nothing in this crate.
    fn add_path(&mut self, segments: &[String]) {
        let mut path = self.module.clone();
        for segment in segments {
            match segment.as_str() {
                "crate" => path.clear(),
                "super" => drop(path.pop()),
                "self" => {}
                _ => path.push(segment.clone()),
            }
        }
        self.paths.insert(path);
    }

    fn add_use_tree(&mut self, prefix: &[String], tree: &UseTree) {
        let append = |name: &syn::Ident| [prefix, &[name.to_string()]].concat();
        match tree {
            UseTree::Path(path) => self.add_use_tree(&append(&path.ident), &path.tree),
            UseTree::Name(name) => self.add_path(&append(&name.ident)),
            UseTree::Rename(rename) => self.add_path(&append(&rename.ident)),
            UseTree::Glob(_) => self.add_path(prefix),
            UseTree::Group(group) => group.items.iter().for_each(|tree| self.add_use_tree(prefix, tree)),
        }
    }
}

impl Visit<'_> for PathCollector {
    fn visit_item_use(&mut self, item: &syn::ItemUse) {
        self.add_use_tree(&[], &item.tree);
    }

    fn visit_path(&mut self, path: &syn::Path) {
        if path.segments.len() > 1 {
            self.add_path(&path.segments.iter().map(|segment| segment.ident.to_string()).collect::<Vec<_>>());
        }
        syn::visit::visit_path(self, path);
    }

    fn visit_item_mod(&mut self, item: &syn::ItemMod) {
        if item.ident != "tests" {
            self.module.push(item.ident.to_string());
            syn::visit::visit_item_mod(self, item);
            self.module.pop();
        }
    }
}

fn build_graph(sources: &[(&str, &str)]) -> ImportGraph {
    let mut graph = ImportGraph::default();
    for (module, source) in sources {
        graph.add_source(&module.split("::").map(String::from).collect::<Vec<_>>(), source);
    }
    graph
}

#[test]
fn domain_modules_import_only_from_their_layer_and_earlier_ones() {
    assert_eq!(ImportGraph::from_crate("domain").find_upward_imports(), []);
}

#[test]
fn no_modules_or_files_form_a_cycle() {
    let cycles: BTreeMap<_, _> =
        CRATES.iter().map(|name| (name, ImportGraph::from_crate(name).find_cycles())).collect();
    assert!(cycles.values().all(BTreeSet::is_empty), "{cycles:#?}");
}

#[test]
fn feature_in_the_prelude_is_an_upward_import() {
    let graph =
        build_graph(&[("prelude", "pub use crate::{booking::Seat, kernel::Error};"), ("booking", ""), ("kernel", "")]);
    assert_eq!(graph.find_upward_imports(), [("prelude".into(), "booking".into())]);
}

#[test]
fn cycle_through_an_inline_path_or_a_re_export_is_found() {
    let find_cycles =
        |parent, first, second| build_graph(&[("a", parent), ("a::b", first), ("a::c", second)]).find_cycles();
    assert_eq!(find_cycles("pub use b::B;", "use super::c::C;", "").len(), 0);
    assert_eq!(find_cycles("", "use super::c::C;", "fn run() { crate::a::b::run() }").len(), 2);
    assert_eq!(find_cycles("pub use b::B;", "use super::C;", "").len(), 2);
}
