//! Real projects. The command's tests compare their pictures with the editor's.

use kelapa_ldtk::kelapa_source::{Diagnostic, Files, path};
use kelapa_ldtk::{Area, EntityRef, Level, Project, StackedTile, Value};
use serde_json::Value as Json;
use std::fs;

struct Disk;

impl Files for Disk {
    fn bytes(&mut self, path: &str) -> Result<Vec<u8>, Diagnostic> {
        fs::read(path).map_err(|_| Diagnostic::not_found(path))
    }
}

/// Each project, with its levels and the four counts of `EXPECTED.tsv`.
fn projects() -> Vec<(Project, Vec<Level>, Vec<usize>)> {
    let folder = std::env::var("KELAPA_CORPUS").unwrap() + "/ldtk";
    let table = fs::read_to_string(format!("{folder}/EXPECTED.tsv")).unwrap();
    let load = |line: &str| {
        let mut fields = line.split('\t');
        let file = path::join(&folder, fields.next().unwrap());
        let project = Project::read(&file, &Disk.text(&file).unwrap()).unwrap();
        let levels = project
            .level_ids()
            .map(|id| project.load(id, &mut Disk).unwrap());
        let levels = levels.collect();
        (
            project,
            levels,
            fields.map(|count| count.parse().unwrap()).collect(),
        )
    };
    let projects: Vec<_> = table.lines().skip(1).map(load).collect();
    assert_eq!(projects.len(), 32);
    projects
}

#[test]
#[ignore = "needs the corpus"]
fn every_project_has_its_counts_and_no_warnings() {
    for (project, levels, expected) in projects() {
        let mut found = [levels.len(), 0, 0, 0];
        for level in &levels {
            let counts = level.counts();
            found[1] += counts.tiles;
            found[2] += counts.int_cells;
            found[3] += counts.entities;
            assert_eq!(level.map.warnings.kept(), []);
        }
        assert_eq!(found[..], expected, "{}", project.file());
        assert_eq!(project.warnings.kept(), []);
    }
}

#[test]
#[ignore = "needs the corpus"]
fn every_reference_leads_to_an_entity() {
    let mut followed = 0;
    for (project, levels, _) in projects() {
        let objects = levels.iter().flat_map(|level| level.map.objects());
        for (_, value) in objects.flat_map(|object| object.properties.iter()) {
            let items = match value {
                Value::List(items) => items.as_slice(),
                one => std::slice::from_ref(one),
            };
            for reference in items.iter().filter_map(EntityRef::from_value) {
                let level = &levels[project.find(&reference.level_iid).unwrap().0];
                let object = level.object(&reference.entity_iid).unwrap();
                assert_eq!(level.entity_of(object).unwrap().iid, reference.entity_iid);
                followed += 1;
            }
        }
    }
    assert!(followed > 50, "{followed}");
}

#[derive(Clone, Copy, PartialEq)]
enum Randomness {
    None,
    /// A chance, a choice of tiles or a random offset.
    Dice,
    Noise,
}

/// The randomness of a layer's rules, by the order of their tiles.
fn randomness(definition: &Json) -> Vec<Randomness> {
    let groups = definition["autoRuleGroups"].as_array().unwrap();
    let rules = groups
        .iter()
        .flat_map(|group| group["rules"].as_array().unwrap());
    let of_rule = |rule: &Json| {
        let choices = match rule["tileIds"].as_array() {
            Some(ids) if rule["tileMode"] == "Single" => ids.len(),
            Some(_) => 1,
            None => rule["tileRectsIds"].as_array().unwrap().len(),
        };
        let varies =
            |axis| rule[format!("tileRandom{axis}Min")] != rule[format!("tileRandom{axis}Max")];
        if rule["perlinActive"] == true {
            Randomness::Noise
        } else if choices > 1 || rule["chance"] != 1 || varies("X") || varies("Y") {
            Randomness::Dice
        } else {
            Randomness::None
        }
    };
    rules.map(of_rule).chain([Randomness::None]).rev().collect()
}

#[test]
#[ignore = "needs the corpus"]
fn the_rules_give_the_tiles_that_the_editor_saved() {
    // For each kind of randomness: the saved tiles, and how many of them the rules give.
    let mut tallies = [[0; 2]; 3];
    for (project, levels, _) in projects() {
        let json: Json = serde_json::from_str(&Disk.text(project.file()).unwrap()).unwrap();
        let definitions = json["defs"]["layers"].as_array().unwrap();
        for (id, mut saved) in project.level_ids().zip(levels) {
            // The editor keeps a level's tiles until it is edited, and this one's are an older
            // editor's. They are exactly what the rules of that version give.
            if project.levels()[id.0].name == "Offset_tests" {
                let mut older = json.clone();
                older["jsonVersion"] = "1.1.0".into();
                let older = Project::read(project.file(), &older.to_string()).unwrap();
                saved = older.load(id, &mut Disk).unwrap();
            }
            let mut rerun = saved.clone();
            rerun.apply_rules(Area::ALL);
            let layers = saved.map.layers.iter().zip(&rerun.map.layers);
            for (layer, ours) in layers.filter(|(layer, _)| layer.class == "AutoLayer") {
                let definition = definitions.iter().find(|known| known["uid"] == layer.id);
                let kinds = randomness(definition.unwrap());
                let kind = |tile: &StackedTile| kinds[usize::from(tile.order)];
                for cell in layer.tiles().unwrap().extent().cells() {
                    let stacks = [layer, ours].map(|layer| layer.tiles().unwrap().stack(cell));
                    // A patch of noise decides what is seen of the rules under it too.
                    let is_in_noise = stacks
                        .concat()
                        .iter()
                        .any(|tile| kind(tile) == Randomness::Noise);
                    for tile in stacks[0] {
                        let kind = if is_in_noise {
                            Randomness::Noise
                        } else {
                            kind(tile)
                        };
                        tallies[kind as usize][0] += 1;
                        tallies[kind as usize][1] += usize::from(stacks[1].contains(tile));
                    }
                    let [expected, found] = stacks.map(|stack| {
                        Vec::from_iter(stack.iter().filter(|tile| kind(tile) == Randomness::None))
                    });
                    let place = (project.file(), &layer.name, cell);
                    assert!(is_in_noise || expected == found, "{place:?}: {stacks:?}");
                }
            }
        }
    }
    println!("saved and matched, with no randomness, with dice and with noise: {tallies:?}");
    let [plain, dice, noise] = tallies;
    assert_eq!(plain[0] + dice[0] + noise[0], 53_625);
    assert!(dice[1] * 1000 >= dice[0] * 997, "{dice:?}");
}
