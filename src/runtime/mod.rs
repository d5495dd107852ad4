//! What a run may use, and all that differs between systems: the clock, threads, memory, files and
//! instruction sets. Of the rest of the library, only `host/` calls the system.

mod audit;
mod budget;
mod cpu;
mod limits;
mod memory;
mod monitor;
mod pages;
mod parallel;
mod random;
mod record_file;
mod shard;
mod stopwatch;
mod work_dir;

#[cfg(test)]
pub use audit::Audit;
pub use budget::{Budget, Reservation};
pub(crate) use cpu::with_isa;
pub use cpu::{Isa, instruction_set, prefetch};
pub use limits::{Limit, Limits, RunError, RunResult};
pub use monitor::{Monitor, Status};
pub use pages::{Buffer, Pages};
pub use parallel::{OnDrop, give_way, into_inner, lock};
pub use random::random_below;
pub use record_file::{Reader, Writer};
pub use shard::Shard;
pub use stopwatch::Stopwatch;
pub use work_dir::WorkDir;
