//! Which plural form a whole number takes in a language, by the rules of the Unicode CLDR.

/// The names of the forms, as templates write them.
pub(super) const FORMS: [&str; 6] = [ZERO, ONE, TWO, FEW, MANY, OTHER];
const ZERO: &str = "zero";
const ONE: &str = "one";
const TWO: &str = "two";
const FEW: &str = "few";
const MANY: &str = "many";
pub(super) const OTHER: &str = "other";

/// `language` is a tag such as `pt-BR`. One that is not listed has the two forms of English.
pub(super) fn form(language: &str, number: u64) -> &'static str {
    let tag = language.to_ascii_lowercase();
    let base = tag.split(['-', '_']).next().unwrap_or_default();
    let units = number % 10;
    let last_two = number % 100;
    let ends_in_one = units == 1 && last_two != 11;
    let ends_in_few = matches!(units, 2..=4) && !matches!(last_two, 12..=14);
    let is_millions = number != 0 && number.is_multiple_of(1_000_000);
    let is_of_portugal = tag.ends_with("-pt") || tag.ends_with("_pt");

    // Each language lists its forms, and the first whose condition holds is taken.
    let forms: &[(bool, &str)] = match base {
        "bo" | "id" | "ig" | "ja" | "jv" | "km" | "ko" | "lo" | "ms" | "my" | "su" | "th"
        | "to" | "wo" | "yo" | "yue" | "zh" => &[],
        "ak" | "am" | "as" | "bn" | "fa" | "gu" | "hi" | "hy" | "kn" | "pa" | "si" | "ti"
        | "vi" | "zu" => &[(number <= 1, ONE)],
        "fr" | "pt" if !is_of_portugal => &[(number <= 1, ONE), (is_millions, MANY)],
        "ca" | "es" | "gl" | "it" | "pt" => &[(number == 1, ONE), (is_millions, MANY)],
        "is" | "mk" => &[(ends_in_one, ONE)],
        "ceb" | "fil" | "tl" => &[(!matches!(units, 4 | 6 | 9), ONE)],
        "be" | "ru" | "uk" => &[(ends_in_one, ONE), (ends_in_few, FEW), (true, MANY)],
        "pl" => &[(number == 1, ONE), (ends_in_few, FEW), (true, MANY)],
        "bs" | "hr" | "sr" => &[(ends_in_one, ONE), (ends_in_few, FEW)],
        "cs" | "sk" => &[(number == 1, ONE), (matches!(number, 2..=4), FEW)],
        "sl" => &[
            (last_two == 1, ONE),
            (last_two == 2, TWO),
            (matches!(last_two, 3 | 4), FEW),
        ],
        "lt" => &[
            (ends_in_one, ONE),
            (units >= 2 && !matches!(last_two, 11..=19), FEW),
        ],
        "lv" => &[
            (units == 0 || matches!(last_two, 11..=19), ZERO),
            (ends_in_one, ONE),
        ],
        "ro" => &[
            (number == 1, ONE),
            (number == 0 || matches!(last_two, 1..=19), FEW),
        ],
        "he" => &[(number == 1, ONE), (number == 2, TWO)],
        "ar" => &[
            (number == 0, ZERO),
            (number == 1, ONE),
            (number == 2, TWO),
            (matches!(last_two, 3..=10), FEW),
            (last_two >= 11, MANY),
        ],
        "mt" => &[
            (number == 1, ONE),
            (number == 2, TWO),
            (number == 0 || matches!(last_two, 3..=10), FEW),
            (matches!(last_two, 11..=19), MANY),
        ],
        "cy" => &[
            (number == 0, ZERO),
            (number == 1, ONE),
            (number == 2, TWO),
            (number == 3, FEW),
            (number == 6, MANY),
        ],
        "ga" => &[
            (number == 1, ONE),
            (number == 2, TWO),
            (matches!(number, 3..=6), FEW),
            (matches!(number, 7..=10), MANY),
        ],
        "gd" => &[
            (matches!(number, 1 | 11), ONE),
            (matches!(number, 2 | 12), TWO),
            (matches!(number, 3..=19), FEW),
        ],
        _ => &[(number == 1, ONE)],
    };
    let taken = forms.iter().find(|(holds, _)| *holds);
    taken.map_or(OTHER, |(_, form)| form)
}
