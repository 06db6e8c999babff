//! The engine's answer to a request: what a server would send, and what the page must store.

use std::collections::BTreeMap;
use std::fmt::Display;

use gridfront_play::Refusal;
use serde::Serialize;

use crate::json;

#[derive(Default, Serialize)]
pub(crate) struct Reply {
    pub(crate) status: u16,
    pub(crate) body: String,
    /// The name of the file, if the body is one to download.
    pub(crate) file: Option<String>,
    /// The games that have changed, by token. The body holds only once they are stored.
    pub(crate) store: BTreeMap<String, String>,
    /// The path to get in place of this one.
    pub(crate) redirect: Option<String>,
}

/// A request that was not carried out.
pub(crate) struct Failure {
    status: u16,
    code: &'static str,
    message: String,
}

impl Reply {
    pub(crate) fn of(answer: &impl Serialize) -> Self {
        Self { status: 200, body: json(answer), ..Self::default() }
    }
}

impl Failure {
    pub(crate) fn new(status: u16, code: &'static str, message: impl Display) -> Self {
        Self { status, code, message: message.to_string() }
    }

    pub(crate) fn bad_request(message: impl Display) -> Self {
        Refusal::Malformed(message.to_string()).into()
    }

    pub(crate) fn not_found(message: &str) -> Self {
        Self::new(404, "not_found", message)
    }
}

impl From<Refusal> for Failure {
    fn from(refusal: Refusal) -> Self {
        let (status, code) = refusal.status();
        Self::new(status, code, refusal)
    }
}

impl From<Failure> for Reply {
    fn from(Failure { status, code, message }: Failure) -> Self {
        Self { status, ..Self::of(&BTreeMap::from([("error", code), ("message", &message)])) }
    }
}
