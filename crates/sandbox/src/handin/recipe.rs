//! Telling from a hand-in's files how it is built and run.

use std::fmt;
use std::path::{Path, PathBuf};

use gridfront_files::{self as files, TYPED_LIMIT};
use gridfront_text::{TextError, list, parse_toml, printable};
use serde::Deserialize;
use toml::Spanned;

use super::files::{Files, extension, is_binary, is_script};
use super::java;
use super::spelling::command_words;

const MANIFEST: &str = "bot.toml";
const MANIFEST_VERSION: u32 = 1;
const BACKSLASH: &str = "in TOML's double quotes a backslash starts an escape; write paths with /";

/// What a main file is called, likeliest first.
const MAIN_NAMES: &[&str] = &["main", "__main__", "bot", "mybot", "my_bot", "index"];

/// What only a main file says, if no name tells.
const MAIN_MARKS: &[&str] = &["__main__", "endput"];

/// What a bot is written in.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Language {
    /// A `.py` file.
    Python,
    /// A `.java` file.
    Java,
    /// A `.js` file.
    JavaScript,
    /// A `.c` file.
    C,
    /// A Cargo project.
    Rust,
    /// An executable, or whatever a `bot.toml` runs.
    Other,
}

impl Language {
    /// The language of a source file, or of a program that is named in a command.
    pub(crate) fn of(path: &Path) -> Self {
        let program = path.file_stem().unwrap_or_default().to_string_lossy();
        match (extension(path).as_str(), program.as_ref()) {
            ("py", _) | ("" | "exe", "python" | "py") | (_, "python3") => Self::Python,
            ("java", _) | ("" | "exe", "java") => Self::Java,
            ("js" | "mjs" | "cjs", _) | ("" | "exe", "node") => Self::JavaScript,
            ("c", _) => Self::C,
            _ => Self::Other,
        }
    }
}

impl fmt::Display for Language {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Other => f.write_str("other"),
            named => fmt::Debug::fmt(named, f),
        }
    }
}

/// How a hand-in is built and run. Paths are relative to its files.
#[derive(Clone, Debug)]
pub(super) enum Recipe {
    Python(PathBuf),
    JavaScript(PathBuf),
    Java { main: PathBuf, sources: Vec<PathBuf> },
    C(Vec<PathBuf>),
    Cargo,
    Executable(PathBuf),
    Custom { build: Option<String>, run: Vec<String> },
}

impl Recipe {
    pub(super) fn language(&self) -> Language {
        match self {
            Self::Python(_) => Language::Python,
            Self::JavaScript(_) => Language::JavaScript,
            Self::Java { .. } => Language::Java,
            Self::C(_) => Language::C,
            Self::Cargo => Language::Rust,
            Self::Executable(_) => Language::Other,
            Self::Custom { run, .. } => {
                run.first().map_or(Language::Other, |program| Language::of(Path::new(program)))
            }
        }
    }
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
struct ManifestFile {
    #[serde(rename = "version")]
    _version: Option<u32>,
    name: Option<String>,
    build: Option<Spanned<String>>,
    run: Option<Spanned<String>>,
}

/// What a `bot.toml` settles.
#[derive(Default)]
pub(super) struct Manifest {
    pub(super) name: Option<String>,
    pub(super) recipe: Option<Recipe>,
}

impl Manifest {
    pub(super) fn load(files: &Files) -> Result<Self, String> {
        if !files.has(MANIFEST) {
            return Ok(Self::default());
        }
        let text = files::read(&files.root.join(MANIFEST), TYPED_LIMIT);
        Self::parse(&text.map_err(|error| error.to_string())?)
            .map_err(|error| format!("{MANIFEST}: {error}"))
    }

    fn parse(text: &str) -> Result<Self, TextError> {
        let is_escape = |why: &str| why.contains("escaped value") || why.contains("unicode value");
        let ManifestFile { name, build, run, .. } =
            parse_toml(text, MANIFEST_VERSION).map_err(|error| match error.line() {
                Some(line) if is_escape(error.message()) => TextError::on_line(line, BACKSLASH),
                _ => error,
            })?;
        let blame =
            |value: &Spanned<String>, why| TextError::at_offset(text, value.span().start, why);
        let recipe = match (build, run) {
            (None, None) => None,
            (Some(build), None) => {
                return Err(blame(&build, "`build` needs a `run` to go with it"));
            }
            (build, Some(run)) => match command_words(run.get_ref()) {
                _ if run.get_ref().contains(['\x08', '\x0c', '\x1b']) => {
                    return Err(blame(&run, BACKSLASH));
                }
                None => return Err(blame(&run, "`run` has a quote that is never closed")),
                Some(words) if words.is_empty() => return Err(blame(&run, "`run` is empty")),
                Some(run) => Some(Recipe::Custom { build: build.map(Spanned::into_inner), run }),
            },
        };
        let name = name.map(|name| name.trim().to_owned()).filter(|name| !name.is_empty());
        Ok(Self { name, recipe })
    }
}

/// The files of the project, where that lies in a folder of its own with no source outside it.
pub(super) fn unwrapped(files: Files) -> Files {
    let manifests =
        files.names.iter().filter(|name| name.ends_with(MANIFEST) || name.ends_with("Cargo.toml"));
    let Some(project) =
        manifests.min_by_key(|name| name.iter().count()).and_then(|name| name.parent())
    else {
        return files;
    };
    if files
        .names
        .iter()
        .any(|name| !name.starts_with(project) && Language::of(name) != Language::Other)
    {
        return files;
    }
    let inside = files.names.iter().filter_map(|name| name.strip_prefix(project).ok());
    Files { root: files.root.join(project), names: inside.map(Into::into).collect() }
}

/// The recipe that the files suggest; `None` if they hold no program at all.
pub(super) fn infer(files: &Files, bot_name: &str) -> Option<Result<Recipe, String>> {
    if files.has("Cargo.toml") {
        return Some(Ok(Recipe::Cargo));
    }
    let own = files.names.iter().filter(|name| !name.iter().any(|part| part == "node_modules"));
    let (sources, others): (Vec<&PathBuf>, Vec<&PathBuf>) =
        own.partition(|name| name.extension().is_some() && Language::of(name) != Language::Other);
    let mut candidates: Vec<&PathBuf> =
        sources.iter().copied().filter(|name| can_start(files, name)).collect();
    if candidates.is_empty() {
        candidates = others;
        candidates.retain(|name| is_executable(&files.root.join(name)));
    }
    if candidates.is_empty() {
        // The compiler says best what is missing.
        candidates.extend(sources.first());
    }
    let depth = candidates.iter().map(|name| name.iter().count()).min()?;
    candidates.retain(|name| name.iter().count() == depth);
    Some(obvious_main(files, &candidates, bot_name).map(|main| {
        let language = if sources.contains(&main) { Language::of(main) } else { Language::Other };
        let together =
            sources.iter().map(|&name| name.clone()).filter(|name| Language::of(name) == language);
        match language {
            Language::Python => Recipe::Python(main.clone()),
            Language::JavaScript => Recipe::JavaScript(main.clone()),
            Language::Java => {
                let sources = together.filter(|name| !name.ends_with("module-info.java")).collect();
                Recipe::Java { main: main.clone(), sources }
            }
            // Another file with a `main` is an older try or a test, and would clash.
            Language::C => {
                Recipe::C(together.filter(|name| name == main || !can_start(files, name)).collect())
            }
            Language::Rust | Language::Other => Recipe::Executable(main.clone()),
        }
    }))
}

fn is_executable(path: &Path) -> bool {
    is_binary(path) || is_script(path)
}

fn can_start(files: &Files, name: &Path) -> bool {
    match Language::of(name) {
        Language::Java => java::outline(&files.text(name)).main.is_some(),
        Language::C => java::tokens(&files.text(name)).windows(2).any(|pair| pair == ["main", "("]),
        _ => true,
    }
}

fn obvious_main<'a>(
    files: &Files,
    candidates: &[&'a PathBuf],
    bot_name: &str,
) -> Result<&'a PathBuf, String> {
    if let [only] = candidates {
        return Ok(only);
    }
    let only = |test: &dyn Fn(&Path) -> bool| {
        let mut matching = candidates.iter().copied().filter(|name| test(name));
        matching.next().filter(|_| matching.next().is_none())
    };
    let by_name = MAIN_NAMES.iter().chain([&bot_name]).find_map(|wanted| {
        only(&|name| name.file_stem().is_some_and(|stem| stem.eq_ignore_ascii_case(wanted)))
    });
    let by_text =
        || MAIN_MARKS.iter().find_map(|mark| only(&|name| files.text(name).contains(mark)));
    by_name.or_else(by_text).ok_or_else(|| {
        let names = candidates.iter().take(5).map(|name| printable(&name.to_string_lossy()));
        format!(
            "it is not clear which file to run, {}; name it `main` or add a {MANIFEST}",
            list(names, "or")
        )
    })
}
