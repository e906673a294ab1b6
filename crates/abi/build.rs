//! Derives the tables of names from the constants, into `OUT_DIR`.

use std::path::PathBuf;
use std::{env, fs};

use openmqi_codegen::{names, source};

fn main() -> openmqi_codegen::Result<()> {
    println!("cargo::rerun-if-changed=src");
    let out = PathBuf::from(env::var("OUT_DIR")?);
    let sources = source::read_headers()?;
    fs::write(out.join("families.rs"), names::rust_tables(&names::families(&sources)))?;
    fs::write(out.join("reasons.rs"), names::rust_reasons(&sources))?;
    Ok(())
}
