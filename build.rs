//! Lists the files in `lessons/`, so that adding a lesson takes no Rust, turns the style sheet's colours into the
//! pictures' palette, and decides whether the page is split.

use std::error::Error;
use std::fmt::Write;
use std::path::Path;
use std::{env, fs};

fn main() -> Result<(), Box<dyn Error>> {
    println!("cargo::rerun-if-changed=build.rs");
    println!("cargo::rustc-check-cfg=cfg(split)");
    // These are the builds that the hook in Trunk.toml goes on to split.
    if env::var("CARGO_CFG_TARGET_ARCH")? == "wasm32"
        && env::var("PROFILE")? == "release"
        && cfg!(feature = "page")
        && !cfg!(windows)
    {
        println!("cargo::rustc-cfg=split");
        // The splitter follows relocations to see which part of the page uses what.
        println!("cargo::rustc-link-arg-bins=--emit-relocs");
    }
    if cfg!(feature = "presentation") {
        list_lessons()?;
        write_palettes()?;
    }
    Ok(())
}

fn list_lessons() -> Result<(), Box<dyn Error>> {
    println!("cargo::rerun-if-changed=lessons");
    let mut paths = Vec::new();
    for entry in fs::read_dir(Path::new(&env::var("CARGO_MANIFEST_DIR")?).join("lessons"))? {
        let path = entry?.path();
        if path.extension().is_some_and(|extension| extension == "txt") {
            paths.push(path);
        }
    }
    paths.sort();
    let mut list = String::new();
    for path in paths {
        writeln!(list, "({:?}, include_str!({path:?})),", path.file_stem().unwrap_or_default())?;
    }
    Ok(fs::write(Path::new(&env::var("OUT_DIR")?).join("lessons.rs"), format!("&[{list}]"))?)
}

/// Writes a `Palette` expression for each theme of `style/colours.css`.
fn write_palettes() -> Result<(), Box<dyn Error>> {
    println!("cargo::rerun-if-changed=style/colours.css");
    let css = fs::read_to_string("style/colours.css")?;
    let (light, dark) = css.split_once("prefers-color-scheme: dark").ok_or("style/colours.css has no dark theme")?;
    for (file, theme) in [("light.rs", light), ("dark.rs", dark)] {
        let (mut fields, mut nodes, mut on_nodes) = (String::new(), String::new(), String::new());
        for line in theme.lines() {
            let declaration = line.trim().strip_prefix("--").and_then(|line| line.strip_suffix(';'));
            // A colour with an alpha, such as the shadow, is for the page alone.
            let Some((name, hex)) = declaration.and_then(|line| line.split_once(": #")).filter(|it| it.1.len() == 6)
            else {
                continue;
            };
            match name.rsplit_once('-') {
                Some(("node", _)) => write!(nodes, "0x{hex},")?,
                Some(("on-node", _)) => write!(on_nodes, "0x{hex},")?,
                _ => write!(fields, "{name}: rgb(0x{hex}),")?,
            }
        }
        let palette = format!("Palette {{ {fields} nodes: [{nodes}], on_nodes: [{on_nodes}] }}");
        fs::write(Path::new(&env::var("OUT_DIR")?).join(file), palette)?;
    }
    Ok(())
}
