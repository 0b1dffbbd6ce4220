use crate::rig::*;
use kelapa_gui_registry::Value;
use kelapa_screens::*;

#[test]
fn a_waiting_screen_asks_for_all_its_pictures_and_keeps_those_that_arrive() {
    let (mut screens, mut world) = start();
    world.stage.files.late = vec!["a.png", "c.png"];
    screens.open("gallery", Value::NONE, &mut world).unwrap();
    screens.update(0.1, &mut world).unwrap();
    world.stage.files.late.clear();
    assert_eq!(screens.open_names().count(), 0);
    screens.update(0.1, &mut world).unwrap();
    assert_eq!(screens.open_names().count(), 1);
    assert_eq!(
        world.stage.files.asked.join(" "),
        "gallery.json a.png b.png c.png a.png c.png a.png c.png"
    );
    assert_eq!(world.stage.list.textures.changes().len(), 3);
}

#[test]
fn a_screen_that_is_closed_while_it_waits_keeps_nothing() {
    let (mut screens, mut world) = start();
    world.stage.files.late = vec!["c.png"];
    screens.open("gallery", Value::NONE, &mut world).unwrap();
    assert_eq!(world.stage.store.texture_count(), 2);
    screens.close("gallery", &mut world).unwrap();
    assert_eq!(world.stage.store.texture_count(), 0);
}

#[test]
fn releasing_a_texture_lays_no_text_out_again() {
    let (mut screens, mut world) = start();
    let mut solved = Vec::new();
    screens.open("menu", Value::NONE, &mut world).unwrap();
    for _ in 0..2 {
        screens.draw(&mut world);
        assert_eq!(world.stage.list.quads().len(), "Menu".len());
        world.stage.list.clear();
        let sizes = kelapa_widgets::Host::revision(&mut world.host()).sizes;
        solved.push((ui(&mut screens, "menu").unwrap().nodes_solved(), sizes));
        screens.open("gallery", Value::NONE, &mut world).unwrap();
        screens.close("gallery", &mut world).unwrap();
        assert_eq!(world.stage.list.textures.releases().count(), 3);
    }
    assert_eq!(solved[0], solved[1]);
}

#[test]
fn an_open_screen_follows_a_picture_that_is_reloaded() {
    let (mut screens, mut world) = start();
    screens.open("gallery", Value::NONE, &mut world).unwrap();
    screens.update(0.1, &mut world).unwrap();
    world.stage.files.files.insert("a.png", b".......");
    world.host().loading.reload("a.png").unwrap();
    screens.update(0.1, &mut world).unwrap();
    let tree = &ui(&mut screens, "gallery").unwrap().tree;
    assert_eq!(tree.size(tree.require("a").unwrap()).x, 7.0);
}

#[test]
fn labels_follow_a_string_table_that_is_put_back() {
    let (mut screens, mut world) = start();
    screens.open("menu", Value::NONE, &mut world).unwrap();
    let menu = ui(&mut screens, "menu").unwrap();
    menu.set_text_key(menu.tree.require("title").unwrap(), "title");
    let tables =
        ["Menü", "Valikko"].map(|text| Strings::new([("title".into(), text.into())].into()));
    for (table, letters) in [(0, 4), (1, 7), (0, 4)] {
        world.stage.strings = tables[table].clone();
        screens.draw(&mut world);
        assert_eq!(world.stage.list.quads().len(), letters);
        world.stage.list.clear();
    }
}
