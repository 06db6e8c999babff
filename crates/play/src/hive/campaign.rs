//! The built-in levels, and stars.

use std::sync::LazyLock;

use gridfront_rules::hive::{Level, Score};
use gridfront_text::{excerpt, suggestion};
use include_dir::{Dir, File, include_dir};

/// They come in the order of their names.
static FILES: Dir<'_> = include_dir!("$CARGO_MANIFEST_DIR/src/hive/levels");

/// The number of the second campaign's first level.
pub const SECOND_CAMPAIGN: usize = 25;

/// Both campaigns in order: level `n` is at index `n - 1`. Each has a tip and a proven par.
pub fn campaign() -> &'static [Level] {
    static LEVELS: LazyLock<Vec<Level>> = LazyLock::new(|| {
        let level = |file: &File<'_>| Level::read(file.contents_utf8()?).ok();
        FILES.files().map(|file| level(file).expect("built-in levels are well formed")).collect()
    });
    &LEVELS
}

/// A level's name as one word for a command line or a file: `first-sting`.
pub(super) fn slug(name: &str) -> String {
    let name = name.to_lowercase().replace('\'', "");
    let words = name.split(|c: char| !c.is_alphanumeric()).filter(|word| !word.is_empty());
    words.collect::<Vec<_>>().join("-")
}

/// The campaign's level with this number or name, or why there is none.
pub fn find_level(name: &str) -> Result<&'static Level, String> {
    let slugs: Vec<String> = campaign().iter().map(|level| slug(level.name())).collect();
    let by_number = name.parse().ok().filter(|number| (1..=slugs.len()).contains(number));
    let by_name = || slugs.iter().position(|known| *known == slug(name)).map(|index| index + 1);
    by_number.or_else(by_name).map(|number| &campaign()[number - 1]).ok_or_else(|| {
        let mut advice = suggestion(&slug(name), &slugs);
        if advice.is_empty() {
            advice = format!("; the campaign's levels are 1 to {}", slugs.len());
        }
        format!("there is no level `{}`{advice}", excerpt(name))
    })
}

/// The most food that a win may spend for two stars.
pub(super) fn near_par(par: Score) -> u32 {
    par.food.saturating_add((par.food / 4).max(2))
}

/// Three stars for a win at par, in food and turn; two for one near the par's food; else one.
pub fn stars(score: Score, par: Score) -> u8 {
    if score <= par {
        3
    } else if score.food <= near_par(par) {
        2
    } else {
        1
    }
}
