//! A method that the suite uses is not advertised.
import "lib/plant" as plant;
caught_by("boot", "the methods not advertised");

plant::in_result("runtime.describe", || this.capabilities.retain(|method| method != "pane.paste"));
