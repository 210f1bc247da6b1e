//! A character is replaced on its way to the PTY.
import "lib/plant" as plant;
caught_by("cjk_roundtrip", "what the shell printed");

plant::in_params("pane.prompt", || this.text.replace("한", "X"));
