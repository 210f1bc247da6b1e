//! Asking for the focus has no effect.
import "lib/plant" as plant;
caught_by("split", "focus after window.focus");

plant::ignore("window.focus");
