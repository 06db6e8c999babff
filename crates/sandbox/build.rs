//! Sets `cfg(confinable)` on the targets that the tables of system calls are written for.

use std::env;

fn main() {
    let target = |part: &str| env::var(format!("CARGO_CFG_TARGET_{part}")).unwrap_or_default();
    println!("cargo::rerun-if-changed=build.rs");
    println!("cargo::rustc-check-cfg=cfg(confinable)");
    let has_tables = matches!(target("ARCH").as_str(), "x86_64" | "aarch64" | "riscv64");
    if target("OS") == "linux" && has_tables && target("POINTER_WIDTH") == "64" {
        println!("cargo::rustc-cfg=confinable");
    }
}
