//! A read gives 40 lines unless told otherwise.
import "../../faults/lib/plant" as plant;
caught_by("read", "the default number of lines");

plant::in_params("agent.read", || if "lines" !in this { this.lines = 40; });
