//! The runtime speaks version 2.
import "lib/plant" as plant;
caught_by("boot", "the protocol's version");

plant::in_result("runtime.describe", || this.protocol_version = 2);
