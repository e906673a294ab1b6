//! How much memory this process may use: the machine's, or less where a control group says so.

use std::fs;
use std::path::Path;

pub(super) fn usable_memory() -> Option<usize> {
    usable_memory_under(Path::new("/"))
}

fn usable_memory_under(root: &Path) -> Option<usize> {
    let read = |path: &Path| fs::read_to_string(root.join(path)).unwrap_or_default();
    let installed = read(Path::new("proc/meminfo")).lines().find_map(|line| {
        line.strip_prefix("MemTotal:")?.trim().strip_suffix(" kB")?.parse::<usize>().ok()?.checked_mul(1024)
    });
    let mut limits = Vec::from_iter(installed);
    for line in read(Path::new("proc/self/cgroup")).lines() {
        let (mount, file, group) = match line.splitn(3, ':').collect::<Vec<_>>()[..] {
            [_, "", group] => ("sys/fs/cgroup", "memory.max", group),
            [_, controllers, group] if controllers.split(',').any(|it| it == "memory") => {
                ("sys/fs/cgroup/memory", "memory.limit_in_bytes", group)
            }
            _ => continue,
        };
        // Every group above it limits it too, and a container may see its own as the root.
        let groups = Path::new(group.trim_start_matches('/')).ancestors();
        limits.extend(groups.filter_map(|it| read(&Path::new(mount).join(it).join(file)).trim().parse::<usize>().ok()));
    }
    limits.into_iter().min()
}

#[test]
fn the_least_of_the_machine_and_its_control_groups_counts() {
    let machine = ("proc/meminfo", "MemTotal:        8000 kB\nMemFree: 1 kB\n");
    let (unified, separate) = (("proc/self/cgroup", "0::/a/b\n"), ("proc/self/cgroup", "5:cpu:/x\n4:memory:/a\n"));
    let cases: [(&[(&str, &str)], _); 6] = [
        (&[], None),
        (&[machine], Some(8_192_000)),
        (&[machine, unified, ("sys/fs/cgroup/a/b/memory.max", "max\n")], Some(8_192_000)),
        (
            &[machine, unified, ("sys/fs/cgroup/a/b/memory.max", "900\n"), ("sys/fs/cgroup/a/memory.max", "7\n")],
            Some(7),
        ),
        (&[machine, separate, ("sys/fs/cgroup/memory/memory.limit_in_bytes", "500\n")], Some(500)),
        (&[machine, separate, ("sys/fs/cgroup/memory/a/memory.limit_in_bytes", "9999999999\n")], Some(8_192_000)),
    ];
    for (files, expected) in cases {
        let root = tempfile::tempdir().unwrap();
        for (path, text) in files {
            fs::create_dir_all(root.path().join(path).parent().unwrap()).unwrap();
            fs::write(root.path().join(path), text).unwrap();
        }
        assert_eq!(usable_memory_under(root.path()), expected, "{files:?}");
    }
}
