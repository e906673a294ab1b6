//! Writes the C tables that tell the COBOL libraries where each versioned structure keeps its integers.

use super::Result;
use super::layout::{Abi, CType};

pub fn tables(abi: &Abi) -> Result<String> {
    let mut text = String::from("/* Where each structure keeps its integers. Generated from crates/abi/src. */\n");
    for structure in abi.structures()? {
        let name = structure.name.clone();
        let lengths: Vec<_> =
            (1..).map(|version| format!("{name}_LENGTH_{version}")).take_while(|it| abi.has_constant(it)).collect();
        let Some(version) = structure.fields.iter().find(|it| it.name == "Version" && !lengths.is_empty()) else {
            continue;
        };
        let id = Some(format!("{name}_STRUC_ID")).filter(|id| abi.has_constant(id)).unwrap_or("NULL".to_owned());
        text += &format!(
            "static const struct layout {name}_LAYOUT = {{\n  {id}, {}, {}, (const size_t[]){{{}}},\n  \
             (const struct integer[]){{{}{{0, 0}}}}}};\n",
            version.offset,
            lengths.len(),
            lengths.join(", "),
            integers(&CType::Structure(structure.clone()), 0),
        );
    }
    Ok(text)
}

fn integers(kind: &CType, offset: usize) -> String {
    match kind {
        CType::Integer { width } => format!("{{{offset}, {width}}}, "),
        CType::Array(element, count) => (0..*count).map(|at| integers(element, offset + at * element.size())).collect(),
        CType::Structure(it) => it.fields.iter().map(|field| integers(&field.kind, offset + field.offset)).collect(),
        CType::Pointer | CType::Character | CType::Byte => String::new(),
    }
}
