//! A pasted CRLF becomes two line ends.
import "../../faults/lib/plant" as plant;
caught_by("bracketed_paste", "pasted lines");

plant::in_params("pane.paste", || this.text.replace("\r\n", "\n\n"));
