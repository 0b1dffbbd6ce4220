//! The files of a multipack, when they come a round after they are asked for.

use kelapa_atlas::Sheet;
use kelapa_source::{Diagnostic, Files};
use std::collections::BTreeSet;

/// `all.json` names 20 files, each of which names one more.
#[derive(Default)]
struct Multipack {
    arrived: BTreeSet<String>,
    asked: BTreeSet<String>,
}

impl Files for Multipack {
    fn bytes(&mut self, path: &str) -> Result<Vec<u8>, Diagnostic> {
        if !self.arrived.contains(path) {
            self.asked.insert(path.into());
            return Err(Diagnostic::pending(path));
        }
        let related: Vec<String> = match path {
            "all.json" => (0..20).map(|number| format!("{number}.json")).collect(),
            _ if path.starts_with("more") => vec!["all.json".into()],
            _ => vec![format!("more{path}")],
        };
        let frames = format!(r#"{{"{path}":{{"frame":{{"x":0,"y":0,"w":1,"h":1}}}}}}"#);
        Ok(format!(r#"{{"frames":{frames},"meta":{{"related_multi_packs":{related:?}}}}}"#).into())
    }
}

#[test]
fn each_level_of_a_multipack_takes_one_round() {
    let mut files = Multipack::default();
    for expected in [1, 20, 20] {
        assert!(
            Sheet::load("all.json", &mut files)
                .unwrap_err()
                .is_pending()
        );
        assert_eq!(files.asked.len(), expected);
        files.arrived.append(&mut files.asked);
    }
    assert_eq!(
        Sheet::load("all.json", &mut files).unwrap().frames.len(),
        41
    );
}
