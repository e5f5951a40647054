//! `independencia-server`: the dedicated server and its tools.

mod commands;

use std::process::ExitCode;

fn main() -> ExitCode {
    #[cfg(all(target_os = "linux", target_env = "gnu"))]
    return_large_blocks_at_once();
    match independencia_usage::parse::<commands::CommandLine>().run() {
        Ok(()) => ExitCode::SUCCESS,
        Err(error) => {
            eprintln!("error: {error:#}");
            ExitCode::FAILURE
        }
    }
}

/// Left to itself, glibc raises this threshold after the first snapshot, and each arena then keeps what later ones free.
#[cfg(all(target_os = "linux", target_env = "gnu"))]
#[expect(unsafe_code, reason = "the allocator has no safe setting")]
fn return_large_blocks_at_once() {
    const GLIBC_FIRST_THRESHOLD_BYTES: i32 = 128 << 10;
    // SAFETY: it takes two integers, and no other thread has started.
    unsafe { libc::mallopt(libc::M_MMAP_THRESHOLD, GLIBC_FIRST_THRESHOLD_BYTES) };
}
