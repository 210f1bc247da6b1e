//! The second cell of a wide character is read as a space.
import "lib/plant" as plant;
caught_by("cjk_roundtrip", "what the shell printed");

plant::on_screen("终", "终 ");
