//! One row of the history is not what was printed.
import "lib/plant" as plant;
caught_by("scrollback", "the burst's lines");

plant::on_screen("-300", "-3OO");
