//! How much memory the machine, or the container, has to spare.

use std::fs;
use std::path::Path;
use std::sync::OnceLock;

use sysinfo::{MemoryRefreshKind, System};

/// Half of the memory that was available when first asked, in bytes.
pub fn default_memory() -> usize {
    static BYTES: OnceLock<usize> = OnceLock::new();
    *BYTES.get_or_init(|| {
        let mut system = System::new();
        system.refresh_memory_specifics(MemoryRefreshKind::nothing().with_ram());
        // Zero is a system that does not say. Only its refusal of an allocation is a limit there.
        let available = Some(system.available_memory()).filter(|&bytes| bytes > 0);
        let bytes = within_cgroups(available.unwrap_or(u64::MAX), Path::new("/")) / 2;
        bytes.min(isize::MAX as u64) as usize
    })
}

/// The least of `least` and the limits of this process's control groups.
fn within_cgroups(mut least: u64, root: &Path) -> u64 {
    let read = |path: &Path| fs::read_to_string(path).unwrap_or_default();
    for line in read(&root.join("proc/self/cgroup")).lines() {
        let (mount, file, group) = match line.splitn(3, ':').collect::<Vec<_>>()[..] {
            [_, "", group] => ("sys/fs/cgroup", "memory.max", group),
            [_, controllers, group] if controllers.split(',').any(|name| name == "memory") => {
                ("sys/fs/cgroup/memory", "memory.limit_in_bytes", group)
            }
            _ => continue,
        };
        // A limit on any enclosing group binds too. "max" does not parse, and means no limit.
        for group in Path::new(group.trim_start_matches('/')).ancestors() {
            let limit = read(&root.join(mount).join(group).join(file));
            least = least.min(limit.trim().parse().unwrap_or(u64::MAX));
        }
    }
    least
}

#[cfg(test)]
mod tests {
    use super::*;

    fn available_with(files: &[(&str, &str)]) -> u64 {
        let root = tempfile::tempdir().unwrap();
        for (path, text) in files {
            let path = root.path().join(path);
            fs::create_dir_all(path.parent().unwrap()).unwrap();
            fs::write(path, text).unwrap();
        }
        within_cgroups(8_192_000, root.path())
    }

    #[test]
    fn a_container_limit_lowers_what_is_available() {
        assert_eq!(available_with(&[]), 8_192_000);
        let version_2 = [
            ("proc/self/cgroup", "0::/a/b\n"),
            ("sys/fs/cgroup/a/b/memory.max", "max\n"),
            ("sys/fs/cgroup/a/memory.max", "5000\n"),
        ];
        assert_eq!(available_with(&version_2), 5000);
        let version_1 = [
            ("proc/self/cgroup", "4:memory:/elsewhere\n"),
            ("sys/fs/cgroup/memory/memory.limit_in_bytes", "7000\n"),
        ];
        assert_eq!(available_with(&version_1), 7000);
    }
}
