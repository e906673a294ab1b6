//! Derives the COBOL copybooks and tables from `crates/abi/src`, and sets how the library is linked.

use std::path::PathBuf;
use std::{env, fs};

use openmqi_codegen::{copybooks, integers, layout, source};

fn main() -> openmqi_codegen::Result<()> {
    println!("cargo::rerun-if-changed=crates/abi/src");
    println!("cargo::rustc-cdylib-link-arg=-Wl,-soname,libmqm.so");
    // Thread destructors and fork handlers point into the library, so dlclose must not unmap it.
    println!("cargo::rustc-cdylib-link-arg=-Wl,-z,nodelete");

    let out = PathBuf::from(env::var("OUT_DIR")?);
    let sources = source::read_headers()?;
    let abi = layout::Abi::new(&sources)?;
    let cobol = out.join("cobol");
    // A copybook that is no longer generated must not be installed.
    let _ = fs::remove_dir_all(&cobol);
    fs::create_dir_all(cobol.join("cobcpy64"))?;
    for (name, text) in copybooks::all(&abi)? {
        fs::write(cobol.join("cobcpy64").join(name), text)?;
    }
    fs::write(cobol.join("layouts.h"), integers::tables(&abi)?)?;
    // The Makefile finds the folder by this name among Cargo's messages.
    println!("cargo::rustc-env=OPENMQI_COBOL={}", cobol.display());
    Ok(())
}
