//! Writes out the files that the manual shows. A file is a code block under a line such as ``
//! `src/main.rs`: ``. When a page shows one again, the earlier text is kept as `src/main.rs.1`.

use std::path::PathBuf;
use std::{env, error::Error, fs};

fn main() -> Result<(), Box<dyn Error>> {
    // `cargo package` builds a copy that has no docs beside it, and no tests.
    if !fs::exists("../../docs")? {
        return Ok(());
    }
    for page in ["formats", "tutorial", "tutorial-platformer"] {
        let source = format!("../../docs/{page}.md");
        let folder = PathBuf::from(env::var("OUT_DIR")?).join(page);
        println!("cargo::rerun-if-changed={source}");
        _ = fs::remove_dir_all(&folder);
        let text = fs::read_to_string(source)?.replace("\r\n", "\n");
        for [prose, block] in text.split("```").collect::<Vec<_>>().as_chunks().0 {
            let caption = prose.trim_end().lines().last().unwrap_or_default();
            let Some(name) = caption
                .strip_prefix('`')
                .and_then(|rest| rest.strip_suffix("`:"))
            else {
                continue;
            };
            let path = folder.join(name);
            let (_language, content) = block.split_once('\n').unwrap_or_default();
            fs::create_dir_all(path.with_file_name(""))?;
            if path.exists() {
                fs::rename(&path, path.with_added_extension("1"))?;
            }
            fs::write(path, content)?;
        }
    }
    write_collision_page()
}

/// Makes a doctest of each Rust block of the page on collision. The first is whole. The others are
/// fragments, which take the place of `FRAGMENT` in a program that declares the names they use.
fn write_collision_page() -> Result<(), Box<dyn Error>> {
    let source = "../../docs/collision.md";
    println!("cargo::rerun-if-changed={source}");
    let text = fs::read_to_string(source)?.replace("\r\n", "\n");
    let blocks = text.split("```").skip(1).step_by(2);
    let mut examples = blocks.filter_map(|block| block.strip_prefix("rust\n"));
    let opening = examples.next();
    let opening = opening.ok_or_else(|| format!("{source} has no Rust example"))?;

    let mut page = format!("```\n{opening}```\n");
    for fragment in examples {
        let program = include_str!("src/collision_setting.rs").replace("FRAGMENT;", fragment);
        page += &format!("```no_run\n{program}```\n");
    }
    let path = PathBuf::from(env::var("OUT_DIR")?).join("collision.md");
    Ok(fs::write(path, page)?)
}
