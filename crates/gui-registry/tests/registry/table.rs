use kelapa_gui_registry::*;

const CSV: &str = "name,file,layer,modal,keep,adapt,seconds\nhud,hud.json,0,no,yes,safe-area,\nshop,../shop.json,10,yes,no,center,1.5\n";

fn error(text: &str) -> String {
    Table::parse("t", text).unwrap_err().to_string()
}

#[test]
fn every_way_of_saving_gives_the_same_table() {
    let hud = Entry { keep: true, adapt: Adapt::SafeArea, ..Entry::new("hud", "ui/hud.json") };
    let shop =
        Entry { layer: 10, modal: true, adapt: Adapt::Center, seconds: Some(1.5), ..Entry::new("shop", "shop.json") };
    let json = r#"{"version": 1, "screens": [{"name": "hud", "file": "hud.json", "keep": true, "adapt": "safe-area"},
        {"name": "shop", "file": "../shop.json", "layer": 10, "modal": true, "adapt": "center", "seconds": 1.5}]}"#;
    for text in [
        CSV.to_owned(),
        json.to_owned(),
        format!("// Screens\n{}", json.replacen('1', "1.0", 1)),
        format!("```csv\n{CSV}```\n"),
        CSV.replace(',', " | ").replacen('\n', "\n--- | :-: | ---\n", 1),
        format!("\u{feff}{}", CSV.replace('\n', "\r\n\r\n")),
        CSV.replace('\n', "\r").replace(',', "\t"),
        format!(
            "sep=;\nScreens, by name\n;;\n{};;;\n# Later: credits",
            CSV.replace(',', ";").replace("1.5", "1,5").replace("10", "10,0")
        ),
        CSV.replace("yes", "TRUE")
            .replace("name,file", " Name ,\"Layout file\"")
            .replace("safe-area", "Safe Area")
            .replace("../", "..\\"),
    ] {
        assert_eq!(Table::parse("ui/screens", &text).unwrap().entries(), [hud.clone(), shop.clone()], "{text}");
    }
}

#[test]
fn a_repeated_name_gives_both_rows() {
    assert_eq!(error("name\r\na\r\n\r\nb\r\na"), "t:5:1: `a` is the name of both row 2 and row 5");
    assert_eq!(
        error(r#"{"screens": [{"name": "a"}, {"name": "a"}]}"#),
        "t: `a` is the name of both screen 1 and screen 2"
    );
}

#[test]
fn what_is_ambiguous_is_named() {
    assert_eq!(error("name,modl\na,yes"), "t:1:1: unknown column `modl`; did you mean `modal`?");
    assert_eq!(error("name,modal\na,maybe"), "t:2:1: `modal` is `maybe`; expected yes or no");
    assert!(error("name,layer\na,1.000").contains("whole number"));
    assert_eq!(error("name,file\na,\"a.json\nb,b.json\n"), "t:2:1: a quote that opens in this row is never closed");
    assert_eq!(error("name,file\na,b,c.json"), "t:2:1: `c.json` stands past the header's last column");
    assert_eq!(error("name,file\n,a.json"), "t:2:1: row 2 has no name");
    assert!(error("a,b").contains("header"));
    assert!(error(r#"{"version": 2, "screens": []}"#).contains("version 2"));
    assert!(error(r#"{"screens": [{"name": "a", "kep": true}]}"#).contains("did you mean `keep`?"));
}

#[test]
fn a_column_of_notes_is_a_warning() {
    let table = Table::parse("t", "name,remarks\na,\"two\nlines\"").unwrap();
    assert_eq!(table.warnings().kept()[0].to_string(), "t:1:1: the column `remarks` is not read");
}

#[test]
fn a_footer_is_a_warning_and_other_json_is_no_table() {
    let table = Table::parse("t", "name,file\na,a.json\nEnd of list").unwrap();
    assert!(table.warnings().kept()[0].to_string().starts_with("t:3:1: `End of list` is read as a screen"));
    assert!(!Table::parse("t", "name,file,layer\na,a.json,2\nTotal,,2").unwrap().warnings().is_empty());
    assert!(Table::recognises(r#"{"verison": 1, "screens": []}"#));
    assert!(!Table::recognises(r#"{"device": "tv", "ports": 2, "screens": []}"#));
}
