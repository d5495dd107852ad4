//! The one setting of the system's allocator.
#![allow(unsafe_code)]

/// glibc sets 64 MB of addresses aside for each thread, and `ulimit -v` counts them as used. Under
/// such a limit, this has all threads share one arena. Call it before any thread starts.
pub fn fit_address_limit() {
    #[cfg(all(target_os = "linux", target_env = "gnu"))]
    if rustix::process::getrlimit(rustix::process::Resource::As).current.is_some() {
        // SAFETY: the call has no preconditions.
        unsafe { libc::mallopt(libc::M_ARENA_MAX, 1) };
    }
}
