//! The runtime gains `ssh.open`, for which there is no real case yet.
import "lib/plant" as plant;
caught_by("ssh_loop", "case is owed");

plant::in_result("runtime.describe", || this.capabilities.push("ssh.open"));
