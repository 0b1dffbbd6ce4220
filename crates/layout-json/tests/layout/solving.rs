//! What the solver makes of each rule.

use crate::support::{Sizes, assert_boxes, load, screen, screen_text};
use kelapa_core::{Color, Insets, Vec2};
use kelapa_layout_json::{Screen, Unmeasured};

#[test]
fn free_children_go_by_anchors_edges_and_percentages() {
    let mut tree = screen(
        r#""children": [
            {"name": "anchored", "x": "50%", "y": 40, "anchor": [0.5, 1], "size": [100, 20]},
            {"name": "pinned", "right": 10, "bottom": "10%", "size": 30},
            {"name": "stretched", "left": 10, "right": 20, "y": "center", "height": "50% - 10", "max_width": 500},
            {"name": "natural", "picture": "30x20.png", "x": {"after": "later", "gap": 5}, "y": {"before": "pinned"}},
            {"name": "later", "x": 7, "size": 10, "children": [{"name": "cover", "size": "screen"}]}
        ]"#,
    );
    assert_boxes(
        &tree,
        &[
            ("anchored", [150, 20, 100, 20]),
            ("pinned", [360, 240, 30, 30]),
        ],
    );
    assert_boxes(
        &tree,
        &[
            ("stretched", [10, 80, 370, 140]),
            ("natural", [22, 220, 30, 20]),
        ],
    );
    tree.set_screen(Vec2::new(800.0, 100.0));
    tree.solve(&mut Sizes::default());
    assert_boxes(
        &tree,
        &[
            ("anchored", [350, 20, 100, 20]),
            ("pinned", [760, 60, 30, 30]),
        ],
    );
    assert_boxes(
        &tree,
        &[
            ("stretched", [10, 30, 500, 40]),
            ("cover", [7, 0, 800, 100]),
        ],
    );
}

#[test]
fn rows_and_columns_hug_align_and_skip_hidden_children() {
    let tree = screen(
        r#""children": [{"type": "column", "name": "column", "gap": 5, "padding": [10, 2], "align": "center",
            "children": [
            {"name": "a", "size": [100, 10]},
            {"name": "hidden", "size": 500, "visible": false},
            {"name": "b", "size": [20, 10], "margin": [0, 3]},
            {"name": "c", "size": 10, "align_self": "end"},
            {"name": "d", "height": 10, "align_self": "stretch"},
            {"name": "badge", "floating": true, "right": 0, "size": 4}
        ]}]"#,
    );
    assert_boxes(
        &tree,
        &[
            ("column", [0, 0, 120, 65]),
            ("a", [10, 2, 100, 10]),
            ("b", [50, 20, 20, 10]),
        ],
    );
    assert_boxes(
        &tree,
        &[
            ("c", [100, 38, 10, 10]),
            ("d", [10, 53, 100, 10]),
            ("badge", [106, 2, 4, 4]),
        ],
    );
}

#[test]
fn left_over_room_is_justified() {
    let starts = [
        ("start", 0, 50),
        ("center", 150, 200),
        ("end", 300, 350),
        ("between", 0, 350),
        ("evenly", 100, 250),
    ];
    for (justify, a, b) in starts {
        let children = r#"[{"name": "a", "size": 40}, {"name": "b", "size": 50}]"#;
        let tree = screen(&format!(
            r#""flow": "row", "gap": 10, "justify": "{justify}", "children": {children}"#
        ));
        assert_boxes(&tree, &[("a", [a, 0, 40, 40]), ("b", [b, 0, 50, 50])]);
    }
}

#[test]
fn growers_share_room_within_their_limits_and_give_it_up() {
    let mut tree = screen(
        r#""flow": "row", "children": [
            {"name": "fixed", "size": 40},
            {"name": "capped", "size": 40, "grow": 2, "max_width": 60, "min_width": 35},
            {"name": "one", "size": 40, "grow": 1},
            {"name": "three", "size": 40, "grow": 3}
        ]"#,
    );
    assert_boxes(
        &tree,
        &[
            ("capped", [40, 0, 60, 40]),
            ("one", [100, 0, 95, 40]),
            ("three", [195, 0, 205, 40]),
        ],
    );
    tree.set_screen(Vec2::new(115.0, 300.0));
    tree.solve(&mut Unmeasured);
    assert_boxes(
        &tree,
        &[
            ("capped", [40, 0, 35, 40]),
            ("one", [75, 0, 30, 40]),
            ("three", [105, 0, 10, 40]),
        ],
    );
}

#[test]
fn a_grid_sizes_its_columns_and_rows() {
    let tree = screen(
        r#""children": [
            {"type": "grid", "name": "form", "columns": 2, "gap": [4, 2], "align": ["end", "center"], "children": [
                {"name": "a", "size": [30, 10]}, {"name": "b", "size": [50, 20]}, {"name": "c", "size": 10}]},
            {"type": "grid", "columns": 4, "y": 100, "width": "100%", "align": "stretch", "children": [
                {"grow": 1, "height": 10}, {"name": "slot", "grow": 1}]}
        ]"#,
    );
    assert_boxes(
        &tree,
        &[
            ("form", [0, 0, 84, 32]),
            ("a", [0, 5, 30, 10]),
            ("b", [34, 0, 50, 20]),
        ],
    );
    assert_boxes(
        &tree,
        &[("c", [20, 22, 10, 10]), ("slot", [100, 100, 100, 10])],
    );
}

#[test]
fn text_wraps_to_the_width_that_it_is_given() {
    let mut tree = screen(
        r#""flow": "column", "align": "stretch", "children": [
            {"name": "long", "text": "123456789012345678901234567890"},
            {"type": "button", "name": "ok", "text": "OK", "padding": [8, 4], "align_self": "start"}
        ]"#,
    );
    assert_boxes(&tree, &[("long", [0, 0, 400, 20]), ("ok", [0, 20, 36, 28])]);
    tree.set_screen(Vec2::new(100.0, 300.0));
    tree.solve(&mut Sizes::default());
    assert_boxes(&tree, &[("long", [0, 0, 100, 60]), ("ok", [0, 60, 36, 28])]);
}

#[test]
fn what_cannot_be_measured_takes_its_fallback() {
    let text = screen_text(
        r#""children": [{"name": "a", "picture": "30x20.png", "fallback_size": [7, 8]}]"#,
    );
    let mut tree = load(&[("a.json", &text)]).unwrap().tree;
    tree.solve(&mut Unmeasured);
    assert_boxes(&tree, &[("a", [0, 0, 7, 8])]);
    tree.invalidate();
    tree.solve(&mut Sizes::default());
    assert_boxes(&tree, &[("a", [0, 0, 30, 20])]);
}

#[test]
fn the_safe_area_moves_only_the_nodes_that_ask() {
    let mut tree = screen(
        r#""children": [{"name": "art", "size": "100%"}, {"name": "hud", "size": "100%", "safe_area": true},
            {"name": "close", "right": 5, "top": 5, "size": 10, "safe_area": true}]"#,
    );
    let safe_area = Insets {
        left: 30.0,
        top: 10.0,
        right: 20.0,
        bottom: 0.0,
    };
    tree.set_screen(Screen {
        size: Vec2::new(400.0, 300.0),
        safe_area,
    });
    tree.solve(&mut Unmeasured);
    assert_boxes(
        &tree,
        &[
            ("art", [0, 0, 400, 300]),
            ("hud", [30, 10, 350, 290]),
            ("close", [365, 15, 10, 10]),
        ],
    );
}

#[test]
fn scrollers_know_their_range_and_scroll_without_solving() {
    let mut tree = screen(
        r#""children": [
            {"type": "list", "name": "list", "size": 100, "gap": 10, "padding": 5, "children": [
                {"size": 80, "grow": 1}, {"name": "second", "size": 80}]},
            {"type": "pages", "name": "pages", "size": 100, "children": [{}, {}, {"name": "third"}]},
            {"type": "scroll", "name": "map", "size": 100, "scroll": {"axes": "both", "content": [500, 50]},
             "children": [{"name": "corner", "right": 0, "bottom": 0, "size": 10}]}
        ]"#,
    );
    let ranges =
        ["list", "pages", "map"].map(|name| tree.scroll_range(tree.find(name).unwrap()).to_array());
    assert_eq!(ranges, [[0.0, 80.0], [200.0, 0.0], [400.0, 0.0]]);
    tree.set_scroll_offset(tree.find("list").unwrap(), Vec2::new(0.0, 80.0));
    assert_boxes(
        &tree,
        &[
            ("second", [5, 15, 80, 80]),
            ("third", [200, 0, 100, 100]),
            ("corner", [490, 90, 10, 10]),
        ],
    );
    assert_eq!(tree.solve(&mut Unmeasured), 0);
}

#[test]
fn transforms_turn_clockwise_about_the_anchor() {
    let tree = screen(
        r#""children": [{"name": "turned", "x": 100, "y": 100, "size": [40, 10], "rotation": 90, "scale": 2,
            "children": [
            {"name": "mirrored", "x": 10, "size": [5, 10], "mirror": "x", "offset": [1, 0]}]}]"#,
    );
    assert_boxes(
        &tree,
        &[
            ("turned", [80, 100, 20, 80]),
            ("mirrored", [80, 112, 20, 10]),
        ],
    );
}

#[test]
fn draw_order_follows_z_and_colours_cascade() {
    let tree = screen(
        r##""name": "r", "tint": "#f80", "children": [
            {"name": "c", "z": 1}, {"name": "a", "z": -1}, {"visible": false, "children": [{"name": "x"}]},
            {"name": "b", "opacity": 0.5, "cascade": false, "children": [{"name": "d"}]}]"##,
    );
    assert_eq!(
        tree.draw_order()
            .map(|id| &*tree.node(id).unwrap().name)
            .collect::<String>(),
        "arbdc"
    );
    let colors = ["b", "d"].map(|name| tree.color(tree.find(name).unwrap()));
    assert_eq!(
        colors,
        [Color::rgba(255, 136, 0, 128), Color::rgb(255, 136, 0)]
    );
}

#[test]
fn a_button_is_as_tall_as_its_wrapped_title() {
    let tree = screen(
        r#""children": [{"name": "titled", "type": "button", "text": "abcdefgh", "width": 50, "padding": 5},
            {"name": "pictured", "type": "button", "text": "abcdefgh", "width": 20, "picture": "30x9.png"}]"#,
    );
    assert_boxes(
        &tree,
        &[("titled", [0, 0, 50, 50]), ("pictured", [0, 0, 20, 9])],
    );
}
