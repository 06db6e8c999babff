//! The commands that build and run each kind of hand-in.

use std::fs;
use std::io;
use std::path::{Path, PathBuf};

use gridfront_text::excerpt;

use super::files::{Files, is_binary, is_script, is_utf16};
use super::jdk::{JVM_OPTIONS, Jdk};
use super::recipe::Recipe;
use super::spelling::{spellings, without_python_version};
use super::tools::{Tool, installed, on_path};
use super::{Language, java};
use crate::process::Launch;

/// What a compiled bot is called among its files.
const PROGRAM: &str = if cfg!(windows) { "gridfront-bot.exe" } else { "gridfront-bot" };
const JAVA_SOURCES: &str = ".java";
const JAVA_CLASSES: &str = "gridfront-classes";
const CARGO_HOME: &str = ".cargo-home";

/// The commands for one hand-in. Both start in a folder with its files.
pub(super) struct Plan {
    pub(super) build: Option<Launch>,
    /// A relative program is among the built files.
    pub(super) run: Launch,
    /// The versions of the tools on which the built files depend.
    pub(super) tools: String,
}

impl Plan {
    pub(super) fn new(recipe: &Recipe, files: &Files, confined: bool) -> Result<Self, String> {
        let unbuilt = |run| Self { build: None, run, tools: String::new() };
        Ok(match recipe {
            Recipe::Python(main) => unbuilt(Tool::Python.find()?.launch.clone().with([here(main)])),
            Recipe::JavaScript(main) => {
                unbuilt(Tool::Node.find()?.launch.clone().with([here(main)]))
            }
            Recipe::Executable(main) => unbuilt(own_program(main, files)),
            Recipe::Java { main, sources } => Self::java(main, sources, files)?,
            Recipe::C(sources) => {
                let cc = Tool::Cc.find()?;
                let build = cc.launch.clone().with(["-O2", "-o", PROGRAM]);
                let build = build.with(sources.iter().map(|name| here(name))).with(["-lm"]);
                Self { build: Some(build), run: Launch::new(PROGRAM), tools: cc.version.clone() }
            }
            Recipe::Cargo => Self::cargo(confined)?,
            Recipe::Custom { build, run } => Self {
                build: build.as_deref().map(shell),
                run: custom(run, files, build.is_some())?,
                tools: format!("confined: {confined}"),
            },
        })
    }

    fn java(main: &Path, sources: &[PathBuf], files: &Files) -> Result<Self, String> {
        let jdk = Jdk::find()?;
        let build = jdk.compiler().with(["-d", JAVA_CLASSES, "-sourcepath", JAVA_SOURCES]);
        // The compiler finds a public class by its name if it is used, so old tries and tests
        // do no harm. Other classes must be handed to it.
        let is_nameless = |name: &&PathBuf| {
            let source = files.text(name);
            let outline = java::outline(&source);
            outline.public.or(outline.main).is_none() && !source.contains("org.junit")
        };
        let needed = sources.iter().filter(|name| *name == main || is_nameless(name));
        let build = build.with(needed.map(|name| declared_path(name, files)));
        // A source that declares no class makes one that is named after its file.
        let class = java::outline(&files.text(main)).main.filter(|name| !name.is_empty());
        let run = jdk.runtime().with(["-cp", JAVA_CLASSES]);
        let run = run.with([class.unwrap_or_else(|| stem(main))]);
        Ok(Self { build: Some(build), run, tools: jdk.version().into() })
    }

    fn cargo(confined: bool) -> Result<Self, String> {
        let cargo = Tool::Cargo.find()?;
        let mut build = cargo.launch.clone().with(["build", "--release", "--quiet", "--jobs", "2"]);
        build = build.with(["--target-dir", "target"]);
        if let Ok(linker) = Tool::Cc.find() {
            allow_tool(&mut build, &linker.launch);
        }
        if confined {
            build = build.with(["--offline"]);
            build.environment.push(("CARGO_HOME", CARGO_HOME.into()));
            build.installs.extend(downloaded_crates());
        }
        Ok(Self { build: Some(build), run: Launch::new(PROGRAM), tools: cargo.version.clone() })
    }
}

/// Readies a copy of the hand-in for its build.
pub(super) fn prepare(recipe: &Recipe, copy: &Files, confined: bool) -> io::Result<()> {
    for name in copy.names.iter().filter(|name| Language::of(name) != Language::Other) {
        if is_utf16(&copy.root.join(name)) {
            fs::write(copy.root.join(name), copy.text(name))?;
        }
    }
    match recipe {
        Recipe::Java { main, sources } => {
            fs::create_dir_all(copy.root.join(JAVA_CLASSES))?;
            // Of two files that declare one class, the main file's stands.
            for name in sources.iter().chain([main]) {
                let declared = copy.root.join(declared_path(name, copy));
                fs::create_dir_all(declared.parent().unwrap_or(&copy.root))?;
                fs::write(declared, copy.text(name))?;
            }
        }
        Recipe::Cargo if confined => {
            fs::create_dir(copy.root.join(CARGO_HOME))?;
            #[cfg(unix)]
            if let Some(registry) = downloaded_crates() {
                std::os::unix::fs::symlink(registry, copy.root.join(CARGO_HOME).join("registry"))?;
            }
        }
        _ => {}
    }
    Ok(())
}

/// Copies to `target` what the bot needs of a finished build.
pub(super) fn collect(recipe: &Recipe, built: &Path, target: &Path) -> io::Result<()> {
    let is_cargo = matches!(recipe, Recipe::Cargo);
    if is_cargo {
        fs::rename(cargo_program(built)?, built.join(PROGRAM))?;
    }
    let unwanted = |name: &str| name.starts_with('.') || is_cargo && name == "target";
    Files::under(built, |name| !unwanted(name))?.copy_to(target)
}

fn cargo_program(built: &Path) -> io::Result<PathBuf> {
    // A build script could have put a link here, to make the referee fetch another file.
    let release = fs::canonicalize(built.join("target/release"))?;
    let inside = release.starts_with(fs::canonicalize(built)?);
    let found = fs::read_dir(release)?.flatten();
    let files = found.filter(|entry| inside && entry.file_type().is_ok_and(|kind| kind.is_file()));
    let programs: Vec<PathBuf> =
        files.map(|file| file.path()).filter(|path| is_binary(path)).collect();
    <[PathBuf; 1]>::try_from(programs).map(|[only]| only).map_err(|programs| {
        let count = programs.len();
        io::Error::other(format!("it makes {count} programs; say in a bot.toml what to run"))
    })
}

/// The user's store of crates, from which a build with no network takes its dependencies.
fn downloaded_crates() -> Option<PathBuf> {
    let home = std::env::var_os("CARGO_HOME").map(PathBuf::from);
    let home = home.or_else(|| Some(std::env::home_dir()?.join(".cargo")))?;
    fs::canonicalize(home.join("registry")).ok()
}

/// A file's name in a form that no program takes for an option.
fn here(name: &Path) -> PathBuf {
    Path::new(".").join(name)
}

/// Where a Java source is put so that its path is that of its package and its public class.
fn declared_path(name: &Path, files: &Files) -> PathBuf {
    let outline = java::outline(&files.text(name));
    let class = outline.public.unwrap_or_else(|| stem(name));
    Path::new(JAVA_SOURCES).join(outline.package.replace('.', "/")).join(format!("{class}.java"))
}

fn stem(name: &Path) -> String {
    name.file_stem().unwrap_or_default().to_string_lossy().into_owned()
}

/// One of the bot's own files as the program. A script gets the tools that it mentions.
fn own_program(name: &Path, files: &Files) -> Launch {
    let mut launch = Launch::new(name);
    if is_script(&files.root.join(name)) {
        let script = files.text(name);
        let interpreter = script.trim_start_matches("#!").split_whitespace().next();
        launch.requested.extend(interpreter.into_iter().flat_map(|path| needs_of(Path::new(path))));
        allow_tools_in(&mut launch, &script);
    }
    launch
}

/// What a program that a bot names by its full path must read: itself, and its installation only
/// if it is an interpreter.
fn needs_of(program: &Path) -> Vec<PathBuf> {
    if !program.is_absolute() || !program.is_file() || !(is_binary(program) || is_script(program)) {
        return Vec::new();
    }
    let is_interpreter = program.file_name().and_then(|name| Tool::named(name.to_str()?)).is_some();
    match installed(program) {
        Some(launch) if is_interpreter => launch.installs,
        _ => vec![program.into()],
    }
}

fn shell(command: &str) -> Launch {
    let mut launch = if cfg!(windows) {
        // `cmd` reads one line, and takes the outer quotes off it.
        let lines: Vec<&str> = command.lines().filter(|line| !line.trim().is_empty()).collect();
        let line = format!("\"{}\"", lines.join(" && "));
        Launch { unquoted: true, ..Launch::new("cmd").with(["/D", "/S", "/C", &line]) }
    } else {
        Launch::new("/bin/sh").with(["-c", command])
    };
    allow_tools_in(&mut launch, command);
    launch
}

fn custom(words: &[String], files: &Files, is_built: bool) -> Result<Launch, String> {
    let (program, mut arguments) = words.split_first().ok_or("`run` is empty")?;
    if Tool::named(program) == Some(Tool::Python) {
        arguments = without_python_version(arguments);
    }
    let is_own = spellings(Path::new(program)).iter().any(|name| files.names.contains(name));
    let missing = || format!("it needs `{}`, which is not on the PATH", excerpt(program));
    let mut launch = match Tool::named(program) {
        Some(tool) => tool.find()?.launch.clone(),
        None if program.contains(['/', '\\']) || is_own => {
            let name = Path::new(program.trim_start_matches("./"));
            if files.names.iter().any(|own| own == name) {
                own_program(name, files)
            } else {
                Launch { requested: needs_of(name), ..Launch::new(name) }
            }
        }
        // A name that is not on the `PATH` may be what the build makes.
        None => (on_path(program).find_map(|found| installed(&found)))
            .or(is_built.then(|| Launch::new(program)))
            .ok_or_else(missing)?,
    };
    // A shell's script, or a wrapper's arguments, may call for more tools.
    for argument in
        arguments.iter().filter(|argument| argument.ends_with(".sh") && files.has(argument))
    {
        allow_tools_in(&mut launch, &files.text(Path::new(argument)));
    }
    allow_tools_in(&mut launch, &words.join(" "));
    Ok(launch.with(arguments))
}

/// Makes the tools that `script` mentions usable.
fn allow_tools_in(launch: &mut Launch, script: &str) {
    let mut tools: Vec<Tool> =
        script.split(|c: char| !c.is_alphanumeric() && c != '.').filter_map(Tool::named).collect();
    tools.sort_by_key(|&tool| tool as usize);
    tools.dedup();
    for tool in tools {
        if let Ok(install) = tool.find() {
            allow_tool(launch, &install.launch);
        }
        if tool == Tool::Java {
            launch.environment.push(("JAVA_TOOL_OPTIONS", JVM_OPTIONS.join(" ").into()));
        }
    }
}

fn allow_tool(launch: &mut Launch, tool: &Launch) {
    launch.search.extend(tool.search.iter().cloned());
    launch.installs.extend(tool.installs.iter().cloned());
    launch.environment.extend(tool.environment.iter().cloned());
}
