//! `bindgen WASM FOLDER` writes the JavaScript bindings and their types. It stands in for the
//! `wasm-bindgen` command, which would have to be installed in just the version of `Cargo.lock`.

use std::cmp::Reverse;
use std::error::Error;
use std::path::Path;

fn main() -> Result<(), Box<dyn Error>> {
    let [_, wasm, folder] = &Vec::from_iter(std::env::args())[..] else {
        return Err("usage: bindgen WASM FOLDER".into());
    };
    let mut bindgen = wasm_bindgen_cli_support::Bindgen::new();
    bindgen.input_path(wasm).out_name("solver").web(true)?.typescript(true);
    bindgen.generate(folder)?;
    compact(&Path::new(folder).join("solver_bg.wasm"))
}

/// Writes the functions of `wasm` again in the order of their names, and drops those names. The instances
/// of each generic function then lie side by side, where gzip finds what they share.
fn compact(wasm: &Path) -> Result<(), Box<dyn Error>> {
    let mut config = walrus::ModuleConfig::new();
    config.generate_name_section(false).generate_producers_section(false);
    config.function_order(|module, functions| {
        // The most called functions get the indices that take one byte.
        functions.sort_by_key(|function| Reverse(function.uses()));
        let short = 128_usize.saturating_sub(module.imports.iter().count()).min(functions.len());
        functions[short..].sort_by_key(|function| {
            // A name ends with a hash, which says nothing of the code.
            let name = module.funcs.get(function.id()).name.as_deref().unwrap_or_default();
            (name.rsplit_once("::h").map_or(name, |(path, _)| path), function.size())
        });
    });
    Ok(config.parse_file(wasm)?.emit_wasm_file(wasm)?)
}
