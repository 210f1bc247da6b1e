//! The runtime speaks a protocol of another name.
import "lib/plant" as plant;
caught_by("boot", "the protocol's name");

plant::in_result("runtime.describe", || this.protocol = "other.runtime");
