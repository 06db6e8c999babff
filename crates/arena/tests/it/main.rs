//! Hand-ins, confinement and the league's file. The commands are tested in the `gridfront` crate.

#[cfg(target_os = "linux")]
mod confinement;
mod hand_ins;
mod projects;
mod store;
mod support;
#[cfg(target_os = "linux")]
mod time;
