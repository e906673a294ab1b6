//! Imports point one way: down the order of the crates, down the engine's layers, and never round a circle of
//! sibling modules. `make lint` runs this.

mod modules;
mod planted;
mod rules;

use std::path::Path;
use std::process::Command;

use serde_json::Value;

use modules::Crate;

const ENGINE: &str = "openmqi-engine";

fn packages() -> Vec<Value> {
    let mut cargo = Command::new(env!("CARGO"));
    cargo.args(["metadata", "--no-deps", "--offline", "--format-version", "1"]).current_dir(env!("CARGO_MANIFEST_DIR"));
    let output = cargo.output().unwrap();
    assert!(output.status.success(), "{}", String::from_utf8_lossy(&output.stderr));
    list(&serde_json::from_slice::<Value>(&output.stdout).unwrap()["packages"]).to_vec()
}

fn list(value: &Value) -> &[Value] {
    value.as_array().unwrap()
}

/// The package's library and executables.
fn crates_of(package: &Value) -> impl Iterator<Item = Crate> {
    let is_product = |target: &&Value| matches!(target["kind"][0].as_str(), Some("lib" | "cdylib" | "bin"));
    let targets = list(&package["targets"]).iter().filter(is_product);
    targets.map(|target| Crate::read(Path::new(target["src_path"].as_str().unwrap())))
}

#[track_caller]
fn expect_none(violations: Vec<String>) {
    let text = violations.join("\n").replace(concat!(env!("CARGO_MANIFEST_DIR"), "/"), "");
    assert!(violations.is_empty(), "\n{text}\n");
}

#[test]
fn each_package_depends_only_on_those_below_it() {
    let violations = |package: &Value| {
        let outside_tests = list(&package["dependencies"]).iter().filter(|it| it["kind"] != "dev");
        let names: Vec<_> = outside_tests.map(|it| it["name"].as_str().unwrap()).collect();
        rules::package_order(package["name"].as_str().unwrap(), &names)
    };
    expect_none(packages().iter().flat_map(violations).collect());
}

#[test]
fn each_layer_of_the_engine_uses_only_those_below_it() {
    let package = packages().into_iter().find(|package| package["name"] == ENGINE).unwrap();
    expect_none(rules::engine_layers(&crates_of(&package).next().unwrap()));
}

#[test]
fn sibling_modules_outside_the_engine_form_no_circle() {
    let packages = packages();
    let crates = packages.iter().filter(|package| package["name"] != ENGINE).flat_map(crates_of);
    expect_none(crates.flat_map(|source| rules::sibling_circles(&source)).collect());
}
