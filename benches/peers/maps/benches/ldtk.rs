//! Loading the corpus's LDtk projects from memory, against `ldtk2`.
//!
//! Both sides read the project and every level, the external ones included. `ldtk2` stops at the
//! file's own structure, and Kelapa goes on to maps that can be drawn. The projects that `ldtk2`
//! refuses, which are from before LDtk 1.5, are left out.

use criterion::BenchmarkId;
use kelapa_benches::is_selected;
use kelapa_ldtk::{Level, Project};
use kelapa_source::{MemoryFiles, path};
use std::{error::Error, fs};

const GROUP: &str = "map-load-ldtk";

fn ours(file: &str, text: &str, files: &mut MemoryFiles) -> Vec<Level> {
    let project = Project::read(file, text).expect("a valid project");
    let load = |id| project.load(id, files).expect("a valid level");
    project.level_ids().map(load).collect()
}

type Theirs = (ldtk2::Ldtk, Vec<ldtk2::Level>);

fn theirs(text: &str, level_texts: &[String]) -> ldtk2::serde_json::Result<Theirs> {
    let levels = level_texts
        .iter()
        .map(|text| ldtk2::serde_json::from_str(text));
    Ok((
        ldtk2::Ldtk::from_str(text)?,
        levels.collect::<Result<_, _>>()?,
    ))
}

fn assert_same(ours: &[Level], (project, external): &Theirs) {
    let in_worlds = project.worlds.iter().flat_map(|world| &world.levels);
    let levels = project.levels.iter().chain(in_worlds).chain(external);
    let mut expected = [0; 3];
    for layer in levels.flat_map(|level| level.layer_instances.iter().flatten()) {
        expected[0] += layer.grid_tiles.len() + layer.auto_layer_tiles.len();
        expected[1] += layer
            .int_grid_csv
            .iter()
            .filter(|&&value| value != 0)
            .count();
        expected[2] += layer.entity_instances.len();
    }
    let mut found = [0; 3];
    for counts in ours.iter().map(Level::counts) {
        found[0] += counts.tiles;
        found[1] += counts.int_cells;
        found[2] += counts.entities;
    }
    assert_eq!(found, expected);
}

fn main() -> Result<(), Box<dyn Error>> {
    if !is_selected(GROUP) {
        return Ok(());
    }
    let Ok(corpus) = std::env::var("KELAPA_CORPUS") else {
        println!("{GROUP} needs KELAPA_CORPUS");
        return Ok(());
    };
    let mut criterion = kelapa_benches::criterion();
    let mut group = criterion.benchmark_group(GROUP);
    let table = fs::read_to_string(format!("{corpus}/ldtk/EXPECTED.tsv"))?;
    for (number, line) in table.lines().enumerate().skip(1) {
        let relative = line.split('\t').next().unwrap_or_default();
        let file = format!("{corpus}/ldtk/{relative}");
        let text = fs::read_to_string(&file)?;
        let mut files = MemoryFiles::new();
        let mut level_texts = Vec::new();
        let project = Project::read(&file, &text)?;
        for path in project
            .levels()
            .iter()
            .filter_map(|level| level.path.as_ref())
        {
            files.insert(path, fs::read(path)?);
            level_texts.push(fs::read_to_string(path)?);
        }
        let Ok(rival) = theirs(&text, &level_texts) else {
            println!("ldtk2 refuses {relative}, of version {}", project.version);
            continue;
        };
        assert_same(&ours(&file, &text, &mut files), &rival);
        let case = format!(
            "{number}-{}",
            path::without_extension(path::file_name(relative))
        );
        group.bench_function(BenchmarkId::new("kelapa", &case), |bencher| {
            bencher.iter(|| ours(&file, &text, &mut files))
        });
        group.bench_function(BenchmarkId::new("ldtk2", &case), |bencher| {
            bencher.iter(|| theirs(&text, &level_texts))
        });
    }
    group.finish();
    criterion.final_summary();
    Ok(())
}
