//! Any text as markup.
#![no_main]

use kelapa_text::RichText;

libfuzzer_sys::fuzz_target!(|text: &str| {
    match RichText::from_markup(text) {
        Ok(rich) => {
            assert!(rich.spans().iter().all(|span| {
                rich.text()
                    .get(span.range.clone())
                    .is_some_and(|part| !part.is_empty())
            }));
            assert!(
                rich.spans()
                    .is_sorted_by(|one, next| one.range.end <= next.range.start)
            );
        }
        Err(error) => assert!(text[error.offset..].starts_with('[')),
    }
    assert_eq!(
        RichText::from_markup(&text.replace('[', "[["))
            .unwrap()
            .text(),
        text
    );
});
