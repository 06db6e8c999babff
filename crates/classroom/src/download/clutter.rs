//! Telling a student's work from what their tools left around it.

use std::collections::HashSet;

const TOOL_FOLDERS: &[&str] =
    &["__pycache__", "node_modules", "target", "venv", "site-packages", "CMakeFiles"];

/// A folder that holds one of these is a virtual environment, whatever it is called.
const ENVIRONMENT_MARKS: &[&str] = &["pyvenv.cfg", "conda-meta"];

const SOURCE: &[&str] = &["py", "java", "js", "mjs", "cjs", "c", "rs"];
const COMPILED: &[&str] = &["class", "pyc", "o", "obj", "exe", "out", "pdb", "iml"];
const DOCUMENTS: &[&str] =
    &["pdf", "doc", "docx", "odt", "rtf", "md", "html", "png", "jpg", "jpeg"];

/// A name's extension in lower case.
pub(crate) fn extension(name: &str) -> String {
    name.rsplit_once('.').map(|(_, extension)| extension.to_lowercase()).unwrap_or_default()
}

/// What systems and editors add unseen.
pub(crate) fn is_hidden(name: &str) -> bool {
    name.starts_with('.') && name != ".."
        || ["__MACOSX", "Thumbs.db", "desktop.ini"]
            .iter()
            .any(|known| known.eq_ignore_ascii_case(name))
}

pub(crate) fn is_tool_folder(name: &str) -> bool {
    TOOL_FOLDERS.contains(&name)
}

pub(crate) fn is_source(name: &str) -> bool {
    SOURCE.contains(&extension(name).as_str())
}

pub(crate) fn is_compiled(name: &str) -> bool {
    COMPILED.contains(&extension(name).as_str())
}

/// A report or a read-me, which no bot opens.
pub(crate) fn is_document(name: &str) -> bool {
    DOCUMENTS.contains(&extension(name).as_str()) || name.to_lowercase().starts_with("readme")
}

/// The clutter among some items.
pub(crate) struct Clutter {
    environments: HashSet<Vec<String>>,
}

impl Clutter {
    pub(crate) fn among<'a>(paths: impl Iterator<Item = &'a [String]>) -> Self {
        let environment = |path: &[String]| {
            let mark = path.iter().position(|part| ENVIRONMENT_MARKS.contains(&part.as_str()))?;
            Some(path[..mark].to_vec())
        };
        Self { environments: paths.filter_map(environment).collect() }
    }

    /// The name of the outermost clutter that `path` is or lies in.
    pub(crate) fn around<'a>(&self, path: &'a [String]) -> Option<&'a str> {
        let is_clutter = |&(depth, part): &(usize, &String)| {
            // `python -m venv .` makes the project's own folder the environment.
            let is_in_environment =
                self.environments.contains(&path[..depth]) && is_environment_part(part);
            is_hidden(part) || is_tool_folder(part) || is_in_environment
        };
        path.iter().enumerate().find(is_clutter).map(|(depth, part)| {
            let in_environment = depth > 0 && self.environments.contains(&path[..depth]);
            if in_environment { path[depth - 1].as_str() } else { part.as_str() }
        })
    }
}

fn is_environment_part(name: &str) -> bool {
    let parts = ["bin", "scripts", "lib", "lib64", "include", "share", "etc", "dlls", "library"];
    ENVIRONMENT_MARKS.contains(&name) || parts.contains(&name.to_lowercase().as_str())
}
