//! The rules on imports. Each gives its violations in words.

use std::collections::{BTreeMap, BTreeSet, VecDeque};

use crate::modules::{Crate, Reference};

/// The workspace's packages, lowest first. Each may depend only on those before it.
const PACKAGES: &[&str] = &[
    "openmqi-codegen",
    "openmqi-sorted",
    "openmqi-abi",
    "openmqi-system",
    "openmqi-model",
    "openmqi-admin",
    "openmqi-protocol",
    "openmqi-journal",
    "openmqi-engine",
    "openmqi-runtime",
    "openmqi-client",
    "openmqi",
    "openmqi-server",
    "openmqi-cli",
    "openmqi-fuzz",
];

/// The engine's top-level modules, lowest first.
const ENGINE_LAYERS: &[&str] = &["state", "step", "rules", "features", "observers", "engine"];
const MOST_FILES_WITH_IMPL_ENGINE: usize = 3;

fn rank(order: &[&str], name: &str) -> Option<usize> {
    order.iter().position(|it| *it == name)
}

fn describe(reference: &Reference) -> String {
    format!("{} uses `{}`", reference.file.display(), reference.written)
}

pub fn package_order(package: &str, dependencies: &[&str]) -> Vec<String> {
    let Some(own) = rank(PACKAGES, package) else {
        return vec![format!("{package} has no place in the order of packages")];
    };
    let higher = dependencies.iter().filter(|it| rank(PACKAGES, it) > Some(own));
    higher.map(|it| format!("{package} depends on {it}, which is above it")).collect()
}

pub fn engine_layers(engine: &Crate) -> Vec<String> {
    let unplaced = engine.modules.keys().filter(|path| path.len() == 1 && rank(ENGINE_LAYERS, &path[0]).is_none());
    let mut violations: Vec<_> = unplaced.map(|path| format!("the module `{}` is not a layer", path[0])).collect();
    for reference in engine.references() {
        violations.extend(layer_violation(&reference).map(|why| format!("{}: {why}", describe(&reference))));
    }
    let implementing = engine.modules.values().filter(|module| module.implemented.contains("Engine"));
    let files: BTreeSet<_> = implementing.map(|module| &module.file).collect();
    if files.len() > MOST_FILES_WITH_IMPL_ENGINE {
        violations.push(format!("`impl Engine` is in more than {MOST_FILES_WITH_IMPL_ENGINE} files: {files:?}"));
    }
    violations
}

fn layer_violation(reference: &Reference) -> Option<String> {
    let layer = reference.from.first()?;
    let own = rank(ENGINE_LAYERS, layer)?;
    match (&reference.from[..], &reference.to[..]) {
        (_, [other, ..]) if rank(ENGINE_LAYERS, other) > Some(own) => Some(format!("`{other}` is above `{layer}`")),
        ([_, observer, ..], [to_layer, other, ..])
            if layer == "observers" && to_layer == layer && other != observer =>
        {
            Some(format!("the observer `{observer}` may not use the observer `{other}`"))
        }
        _ if reference.is_through_root && own + 1 < ENGINE_LAYERS.len() => {
            Some(format!("the crate's root is above `{layer}`; name the module that defines the item"))
        }
        _ => None,
    }
}

/// For each module, the siblings that it uses, with one of its references to each. What a module's descendants use
/// counts as its own.
type Graph = BTreeMap<String, BTreeMap<String, String>>;

/// Gives the shortest circle through each module that is in one. A module may use its parent and its children freely.
pub fn sibling_circles(source: &Crate) -> Vec<String> {
    let mut graph = Graph::new();
    for reference in source.references() {
        if let Some(depth) = reference.from.iter().zip(&reference.to).position(|(from, to)| from != to) {
            let (from, to) = (reference.from[..=depth].join("::"), reference.to[..=depth].join("::"));
            graph.entry(from).or_default().entry(to).or_insert_with(|| describe(&reference));
        }
    }
    let mut reported = BTreeSet::new();
    let circles = graph.keys().filter_map(|module| shortest_circle(&graph, module));
    let distinct = circles.filter(|circle| reported.insert(BTreeSet::from_iter(circle.clone())));
    let describe_circle = |circle: Vec<&str>| {
        let steps: Vec<&str> = circle.windows(2).map(|pair| graph[pair[0]][pair[1]].as_str()).collect();
        format!("a circle, {}:\n    {}", circle.join(" -> "), steps.join("\n    "))
    };
    distinct.map(describe_circle).collect()
}

/// The circle begins and ends with `start`.
fn shortest_circle<'a>(graph: &'a Graph, start: &'a str) -> Option<Vec<&'a str>> {
    let (mut routes, mut seen) = (VecDeque::from([vec![start]]), BTreeSet::new());
    while let Some(route) = routes.pop_front() {
        for next in graph.get(route[route.len() - 1]).into_iter().flat_map(BTreeMap::keys) {
            let longer = [&route[..], &[next.as_str()]].concat();
            if next == start {
                return Some(longer);
            } else if seen.insert(next) {
                routes.push_back(longer);
            }
        }
    }
    None
}
