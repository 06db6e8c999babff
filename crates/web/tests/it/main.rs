//! The server, through real connections on loopback.

mod battle;
mod films;
mod guards;
mod hive;
mod secrets;
mod storage;
mod support;
