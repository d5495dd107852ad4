//! The rules of `docs/architecture.md` on what each module may use.

use std::collections::{BTreeMap, BTreeSet};
use std::fs;
use std::path::{Path, PathBuf};

const ROOT: &str = env!("CARGO_MANIFEST_DIR");

/// The modules of the page's first table, in order.
fn layers() -> Vec<String> {
    let page = fs::read_to_string(Path::new(ROOT).join("docs/architecture.md")).unwrap();
    let rows = page.lines().skip_while(|line| !line.starts_with("| `"));
    let names = rows.map_while(|row| row.split('`').nth(1));
    names.map(|name| name.trim_end_matches('/').into()).collect()
}

fn files(path: PathBuf) -> Vec<PathBuf> {
    match fs::read_dir(&path) {
        Ok(entries) => entries.flat_map(|entry| files(entry.unwrap().path())).collect(),
        Err(_) => vec![path],
    }
}

/// Each file of the library, with its module and its code, less comments and tests.
fn library() -> Vec<(PathBuf, String, String)> {
    let source = Path::new(ROOT).join("src");
    let read = |path: PathBuf| {
        let top = path.strip_prefix(&source).unwrap().iter().next().unwrap();
        let module = top.to_str().unwrap().trim_end_matches(".rs").to_owned();
        let text = fs::read_to_string(&path).unwrap();
        let lines = text.lines().take_while(|&line| line != "mod tests {");
        let code = lines.filter(|line| !line.trim_start().starts_with("//")).collect();
        (path, module, code)
    };
    let all = files(source.clone())
        .into_iter()
        .filter(|path| !path.to_string_lossy().ends_with("tests.rs"));
    all.map(read).filter(|(_, module, _)| module != "bin" && module != "lib").collect()
}

#[test]
fn no_module_imports_from_one_below_it() {
    let layers = layers();
    for (path, module, code) in library() {
        let own = layers.iter().position(|layer| *layer == module).expect(&module);
        for path_in_crate in code.split("crate::").skip(1) {
            let used = path_in_crate.split(|c: char| !c.is_alphanumeric()).next().unwrap();
            assert!(layers[..=own].iter().any(|layer| layer == used), "{path:?} uses {used}");
        }
    }
}

#[test]
fn only_the_runtime_and_the_host_call_the_system() {
    let calls = ["Instant", "std::env", "std::fs", "std::thread", "memmap2", "rayon", "sysinfo"];
    for (path, _, code) in library().into_iter().filter(|it| it.1 != "runtime" && it.1 != "host") {
        assert_eq!(calls.iter().find(|call| code.contains(**call)), None, "{path:?}");
    }
}

#[test]
fn the_library_names_no_option_and_no_command() {
    let commands = files(Path::new(ROOT).join("src/bin/pegsolve/commands"));
    let commands = commands.iter().filter_map(|path| {
        let mut parts = path.iter().skip_while(|&part| part != "commands");
        Some(format!("pegsolve {}", parts.nth(1)?.to_str()?.trim_end_matches(".rs")))
    });
    let commands: Vec<_> = commands.collect();
    for (path, _, code) in library().into_iter().filter(|file| file.0.extension().unwrap() == "rs")
    {
        // Variables of a style sheet are spelled as options are.
        let code = code.replace("style=\\\"--", "");
        let is_option =
            |after: &&str| after.starts_with(|c: char| c.is_ascii_lowercase() || c == '{');
        assert_eq!(code.split("--").skip(1).find(is_option), None, "{path:?}");
        assert_eq!(commands.iter().find(|command| code.contains(*command)), None, "{path:?}");
    }
}

#[test]
fn the_files_of_notation_import_each_other_in_no_cycle() {
    let folder = Path::new(ROOT).join("src/notation");
    // For each file or folder of `notation/`, all the words in the paths that lead to its siblings.
    let mut imports = BTreeMap::<String, BTreeSet<String>>::new();
    for (path, _, code) in library() {
        let Ok(path) = path.strip_prefix(&folder) else { continue };
        let name = path.iter().next().unwrap().to_str().unwrap().trim_end_matches(".rs");
        let is_nested = path.iter().count() > 1 && !path.ends_with("mod.rs");
        let code = if is_nested { code } else { code.replace("super::", "crate::notation::") };
        let is_word = |c: char| c.is_alphanumeric() || c == '_';
        let used = code.split("crate::notation::").skip(1).flat_map(|rest| {
            let names = match rest.strip_prefix('{') {
                Some(list) => list.split('}').next(),
                None => rest.split(|c| !is_word(c)).next(),
            };
            names.unwrap().split(',').map(|name| name.trim().to_owned())
        });
        imports.entry(name.into()).or_default().extend(used.filter(|used| used != name));
    }
    // Takes away the files that import none of the others, until none or only cycles are left.
    while let Some(leaf) =
        imports.iter().find(|(_, used)| used.iter().all(|it| !imports.contains_key(it)))
    {
        imports.remove(&leaf.0.clone());
    }
    assert!(imports.is_empty(), "{imports:#?}");
}
