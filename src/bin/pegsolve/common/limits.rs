//! The options that limit a run.

use std::time::Duration;

use pegsolve::host::units::{MAX_THREADS, bytes, seconds};
use pegsolve::{Limits, Monitor};

#[derive(Clone, Debug, clap::Args)]
#[command(next_help_heading = "Limits")]
pub struct LimitArgs {
    /// How many threads to use [default: all cores]
    #[arg(long, value_name = "N", value_parser = clap::value_parser!(u16).range(1..=MAX_THREADS))]
    threads: Option<u16>,
    /// Give up after this long: 0.5, 90, 10m, 2h
    #[arg(long, value_name = "SECONDS", value_parser = seconds)]
    time_limit: Option<Duration>,
    /// At most 512M, 8G, ... [default: half of what is available]
    #[arg(long, value_name = "SIZE", value_parser = bytes)]
    memory_limit: Option<usize>,
}

impl LimitArgs {
    /// The limits, with a fresh monitor that Ctrl-C and SIGTERM stop. After the first call those
    /// signals no longer end the process at once, so read standard input before calling this.
    pub fn limits(&self) -> Limits {
        let mut limits = Limits::default();
        limits.threads = self.threads.map(usize::from);
        limits.time = self.time_limit;
        limits.memory = self.memory_limit;
        limits.monitor = Monitor::stopped_by(super::signals::stop_flag());
        limits
    }
}
