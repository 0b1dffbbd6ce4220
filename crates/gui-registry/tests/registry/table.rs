use kelapa_gui_registry::*;

const CSV: &str = "name,file,layer,modal,keep,adapt,seconds\nhud,hud.json,0,no,yes,safe-area,\nshop,../shop.json,10,yes,no,center,1.5\n";

fn error(text: &str) -> String {
    Table::parse("t", text).unwrap_err().to_string()
}

#[test]
fn every_way_of_saving_gives_the_same_table() {
    let hud = Entry {
        keep: true,
        adapt: Adapt::SafeArea,
        ..Entry::new("hud", "ui/hud.json")
    };
    let shop = Entry {
        layer: 10,
        modal: true,
        adapt: Adapt::Center,
        seconds: Some(1.5),
        ..Entry::new("shop", "shop.json")
    };
    let json = r#"{"version": 1, "screens": [{"name": "hud", "file": "hud.json", "keep": true, "adapt": "safe-area"},
        {"name": "shop", "file": "../shop.json", "layer": 10, "modal": true, "adapt": "center", "seconds": 1.5}]}"#;
    for text in [
        CSV.to_owned(),
        json.to_owned(),
        format!("// Screens\n{}", json.replacen('1', "1.0", 1)),
        json.replacen('1', "\"1\"", 1),
        format!("```csv\n{CSV}```\n"),
        CSV.replace(',', " | ")
            .replacen('\n', "\n--- | :-: | ---\n", 1),
        format!("\u{feff}{}", CSV.replace('\n', "\r\n\r\n")),
        CSV.replace('\n', "\r").replace(',', "\t"),
        format!(
            "sep=;\nScreens, by name\n;;\n{};;;\n# Later: credits",
            CSV.replace(',', ";")
                .replace("1.5", "1,5")
                .replace("10", "10,0")
        ),
        CSV.replace("yes", "TRUE")
            .replace("name,file", " Name ,\"Layout file\"")
            .replace("safe-area", "Safe Area")
            .replace("../", "..\\"),
    ] {
        assert_eq!(
            Table::parse("ui/screens", &text).unwrap().entries(),
            [hud.clone(), shop.clone()],
            "{text}"
        );
    }
}

#[test]
fn a_repeated_name_gives_both_rows() {
    assert_eq!(
        error("name\r\na\r\n\r\nb\r\na"),
        "t:5:1: `a` is the name of both row 2 and row 5"
    );
    assert_eq!(
        error(r#"{"screens": [{"name": "a"}, {"name": "a"}]}"#),
        "t:1:29: `a` is the name of both screen 1 and screen 2"
    );
}

#[test]
fn what_is_ambiguous_is_named() {
    assert_eq!(
        error("name,modl\na,yes"),
        "t:1:1: unknown column `modl`; did you mean `modal`?"
    );
    assert_eq!(
        error("name,modal\na,maybe"),
        "t:2:1: `modal` is `maybe`; expected yes or no"
    );
    assert!(error("name,layer\na,1.000").contains("whole number"));
    assert_eq!(
        error("name,file\na,\"a.json\nb,b.json\n"),
        "t:2:1: a quote that opens in this row is never closed"
    );
    assert_eq!(
        error("name,file\na,b,c.json"),
        "t:2:1: `c.json` stands past the header's last column"
    );
    assert_eq!(error("name,file\n,a.json"), "t:2:1: row 2 has no name");
    assert!(error("a,b").contains("header"));
    assert!(error(r#"{"version": 2, "screens": []}"#).contains("version 2"));
    assert!(error(r#"{"screens": [{"name": "a", "kep": true}]}"#).contains("did you mean `keep`?"));
}

#[test]
fn a_column_of_notes_is_a_warning() {
    let table = Table::parse("t", "name,remarks\na,\"two\nlines\"").unwrap();
    assert_eq!(
        table.warnings().kept()[0].to_string(),
        "t:1:1: the column `remarks` is not read"
    );
}

/// The names of the screens, and the lines that have warnings.
fn names_and_warned_lines(text: &str) -> (String, Vec<usize>) {
    let table = Table::parse("t", text).unwrap();
    let names: Vec<_> = table
        .entries()
        .iter()
        .map(|entry| entry.name.as_str())
        .collect();
    let line = |warning: &Diagnostic| {
        warning
            .to_string()
            .split(':')
            .nth(1)
            .unwrap()
            .parse()
            .unwrap()
    };
    (
        names.join("+"),
        table.warnings().kept().iter().map(line).collect(),
    )
}

#[test]
fn a_row_that_cannot_be_a_screen_is_skipped_with_a_warning() {
    let header = CSV.lines().next().unwrap();
    for row in [
        "Total: 12",
        "合计: 12",
        "TOTAL,2,10",
        ",,Total,1",
        "Sum,,10,2",
        "Exported on Jan 2, 2027",
        "Menus:,,",
        header,
    ] {
        assert_eq!(
            names_and_warned_lines(&format!("{CSV}{row}")),
            ("hud+shop".into(), vec![4]),
            "{row}"
        );
    }
    assert_eq!(
        names_and_warned_lines(&format!("Screens\n# A note\n\n{CSV}")),
        ("hud+shop".into(), vec![1])
    );
    assert_eq!(
        names_and_warned_lines("name,remarks\na\n,to do\nb"),
        ("a+b".into(), vec![1, 3])
    );
}

#[test]
fn a_wrong_cell_in_a_screens_row_is_an_error() {
    for rows in ["map,map.json,1.5", "map,,1,maybe", "map,,1.5\nbag,bag.json"] {
        assert!(
            error(&format!("{CSV}{rows}")).starts_with("t:4:1: `"),
            "{rows}"
        );
    }
    assert!(error("name,file\n# Say,\"hi\nhud,hud.json\n").contains("never closed"));
}

#[test]
fn a_row_that_could_be_a_screen_is_one() {
    for (text, names, lines) in [
        (
            "name,layer,modal\nhud,1,no\nTotals,5,yes",
            "hud+Totals",
            vec![],
        ),
        (
            "name,layer\nTotal,2\nChapter 1: Intro,3",
            "Total+Chapter 1: Intro",
            vec![],
        ),
        (
            "id,name,file\n#1,hud,h.json\n# Later, perhaps\n#2\n# 3,map,m.json",
            "hud+map",
            vec![1],
        ),
        ("#,name,file\n1,hud,h.json", "hud", vec![1]),
        (
            "#old,name,file,layer\nname,file\n#shop,s.json\nhud,h.json",
            "hud",
            vec![],
        ),
        (
            "name,file\nhud,h.json\nMain world",
            "hud+Main world",
            vec![3],
        ),
    ] {
        assert_eq!(
            names_and_warned_lines(text),
            (names.into(), lines),
            "{text}"
        );
    }
}

#[test]
fn a_table_whose_name_column_is_misspelt_is_still_recognised() {
    assert!(
        Table::recognises("nmae,file,layer\nhud,h.json,1")
            && !Table::recognises("name,price\nsword,5")
    );
}

#[test]
fn a_screen_with_no_file_or_the_name_of_a_footer_is_a_screen() {
    for text in [
        "name,file\nworld\nhud,hud.json",
        "name,file,layer\nhud,hud.json\nMain world,,0",
        "name,file\nTotal,total.json\nTotal score,score.json",
        "name,modal\ntotal,yes\nworld",
        "name,layer\nTotal score,1\nGenerated map,2",
        "name\nMain menu\nEnd game",
    ] {
        let table = Table::parse("t", text).unwrap();
        assert!(
            table.entries().len() == 2 && table.warnings().is_empty(),
            "{text}"
        );
    }
}

#[test]
fn a_fault_in_json_gives_its_line() {
    let json = |screen: &str| {
        format!("\u{feff}// 表\n{{\"screens\": [{{\"name\": \"店\"}},\n {screen}]}}")
    };
    assert_eq!(
        error(&json("{\"name\": \"a\",\n\"modal\": 7}")),
        "t:4:10: `modal` is `7`; expected yes or no"
    );
    assert_eq!(error(&json("{}")), "t:3:2: screen 2 has no name");
    assert!(error(&json("[]")).starts_with("t:3:2: expected a screen"));
    assert!(error(&json(r#"{"name": "a", "name": "b"}"#)).starts_with("t:3:24: `name` says again"));
    let table = Table::parse("t", &json(r#"{"name": "a"}"#)).unwrap();
    assert_eq!(
        ["店", "a"].map(|name| table.fault(name, "no").to_string()),
        ["t:2:14: no", "t:3:2: no"]
    );
}

#[test]
fn other_json_is_no_table() {
    assert!(Table::recognises(r#"{"verison": 1, "screens": []}"#));
    assert!(!Table::recognises(
        r#"{"device": "tv", "ports": 2, "screens": []}"#
    ));
}
