//! The process tree keeps a program that has ended.
import "../../faults/lib/plant" as plant;
caught_by("fake_program", "the programs left");

plant::in_result("pane.procs", || this.processes.push(#{ display_name: "fake-agent" }));
