//! Each rule finds a planted violation, however the path is spelled, and passes the code that it should.

use std::fs;

use crate::modules::Crate;
use crate::rules;

/// The first file is the crate's root.
fn crate_of(files: &[(&str, &str)]) -> Crate {
    let folder = tempfile::tempdir().unwrap();
    for (name, text) in files {
        let file = folder.path().join(name);
        fs::create_dir_all(file.parent().unwrap()).unwrap();
        fs::write(file, text).unwrap();
    }
    Crate::read(&folder.path().join(files[0].0))
}

/// A small engine that keeps every rule, with `code` added to one file.
fn engine_with(file: &str, code: &str) -> Vec<String> {
    let files = [
        (
            "lib.rs",
            "mod state; mod step; mod rules; mod observers; mod engine; pub use {engine::Engine, state::Queue};",
        ),
        ("state.rs", "pub struct Queue;"),
        ("step.rs", "use crate::state::Queue; pub struct Step(Queue);"),
        ("rules/mod.rs", "mod put; pub use put::put; pub struct Limit;"),
        ("rules/put.rs", "use super::Limit; pub fn put(_: crate::step::Step) {}"),
        ("observers.rs", "mod audit; mod triggers; pub use triggers::Triggers; pub trait Observer {}"),
        ("observers/audit.rs", "use super::Observer;"),
        ("observers/triggers.rs", "pub struct Triggers; fn fire() { crate::rules::put(todo!()) }"),
        ("engine.rs", "pub struct Engine(crate::observers::Triggers); impl Engine {}"),
    ];
    let texts = files.map(|(name, text)| (name, format!("{text} {}", if name == file { code } else { "" })));
    rules::engine_layers(&crate_of(&texts.each_ref().map(|(name, text)| (*name, text.as_str()))))
}

#[track_caller]
fn expect(violations: &[String], words: &str, code: &str) {
    assert!(!violations.is_empty() && violations.iter().all(|it| it.contains(words)), "{code}: {violations:?}");
}

#[test]
fn a_path_that_breaks_the_engines_layers_is_found() {
    let (upward, sideways, root) = ("is above `state`", "may not use the observer `triggers`", "crate's root is above");
    for (file, code, words) in [
        ("state.rs", "use crate::step::Step;", upward),
        ("state.rs", "use super::step;", upward),
        ("state.rs", "use crate::{state::Queue as Own, rules::{self as higher}};", upward),
        ("state.rs", "use crate::rules::*;", upward),
        ("state.rs", "fn f(_: Vec<crate::step::Step>) {}", upward),
        ("state.rs", "fn f() { use crate::{rules::put}; }", upward),
        ("state.rs", "fn f() { assert!(super::rules::put()); }", upward),
        ("state.rs", "macro_rules! m { () => { $crate::rules::put() } }", upward),
        ("state.rs", "mod inner { impl super::Queue { fn f(_: super::super::step::Step) {} } }", upward),
        ("state.rs", "#[cfg(not(test))] use crate::step::Step;", upward),
        ("rules/put.rs", "use crate::Engine;", "`engine` is above `rules`"),
        ("observers/audit.rs", "impl crate::engine::Engine {}", "`engine` is above `observers`"),
        ("observers/audit.rs", "use super::triggers::Triggers;", sideways),
        ("observers/audit.rs", "use super::Triggers;", sideways),
        ("observers/audit.rs", "use super::*; fn f(_: Triggers) {}", sideways),
        ("rules/put.rs", "use crate::Queue;", root),
        ("rules/put.rs", "use crate::*;", root),
        ("lib.rs", "mod helpers {}", "`helpers` is not a layer"),
    ] {
        expect(&engine_with(file, code), words, code);
    }
}

#[test]
fn downward_paths_and_tests_are_allowed() {
    for (file, code) in [
        ("state.rs", ""),
        ("state.rs", "#[cfg(test)] mod tests { use crate::Engine; }"),
        ("state.rs", "impl Queue { #[cfg(test)] fn f(_: crate::Engine) {} }"),
        ("state.rs", "/// See [`crate::Engine`].\n pub(crate) fn f(step: u8) -> &'static str { \"crate::step\" }"),
        ("engine.rs", "use crate::{Queue, rules::put};"),
        ("lib.rs", "#[cfg(test)] mod tests;"),
    ] {
        assert_eq!(engine_with(file, code), [""; 0], "{code}");
    }
}

#[test]
fn impl_engine_may_be_in_three_files_and_not_in_four() {
    let with_last = |last| {
        let (root, block) = ("pub struct Engine; mod a; mod b; mod c; impl Engine {}", "impl super::Engine {}");
        let files = [("lib.rs", "mod engine;"), ("engine.rs", root), ("engine/a.rs", block), ("engine/b.rs", block)];
        rules::engine_layers(&crate_of(&[&files[..], &[("engine/c.rs", last)]].concat()))
    };
    assert_eq!(with_last(""), [""; 0]);
    expect(&with_last("impl super::Engine {}"), "more than 3 files", "a fourth file");
}

#[test]
fn a_circle_of_siblings_is_found() {
    let circles = |code| rules::sibling_circles(&crate_of(&[("lib.rs", code)]));
    for (code, words) in [
        ("mod a { use crate::b::B; } mod b { use super::a::A; }", "a -> b -> a"),
        ("mod a { use crate::b; } mod b { use crate::c; } mod c { fn f() { crate::a::f() } }", "a -> b -> c -> a"),
        ("mod a { mod deep { use crate::b::B; } } mod b { use crate::a::A; }", "a -> b -> a"),
        ("mod p { mod a { use super::b::B; } mod b { use super::a::A; } }", "p::a -> p::b -> p::a"),
        ("pub use a::*; mod a { pub struct A(crate::b::B); } mod b { use crate::A; }", "a -> b -> a"),
    ] {
        expect(&circles(code), words, code);
    }
    for code in [
        "pub struct Root(a::A); mod a { use crate::{Root, b::B}; } mod b { use super::Root; }",
        "mod a { use crate::b::B; } mod b { #[cfg(test)] use crate::a::A; }",
    ] {
        assert_eq!(circles(code), [""; 0], "{code}");
    }
}

#[test]
fn a_dependency_on_a_higher_package_is_found() {
    assert_eq!(rules::package_order("openmqi-engine", &["bytes", "openmqi-model"]), [""; 0]);
    expect(&rules::package_order("openmqi-journal", &["openmqi-engine"]), "which is above it", "upward");
    expect(&rules::package_order("openmqi-new", &[]), "has no place", "a new package");
}
