//! Makes a correct terminal treat input as a broken one would.
import "../../../faults/lib/plant" as plant;

/// Wherever the terminal sends the program `old`, the program gets `replacement` instead.
fn replace_input(old, replacement) {
    on_puppet_input(|input| {
        input.replace(old, replacement);
        input
    });
}

/// Wherever the program writes `old`, the terminal gets `replacement` instead.
fn replace_output(old, replacement) {
    on_puppet_write(|output| {
        output.replace(old, replacement);
        output
    });
}

/// The terminal takes no notice of this sequence.
fn ignore_output(sequence) {
    replace_output(sequence, "");
}

/// Pressing the key `old` presses `replacement` instead.
fn replace_key(old, replacement) {
    plant::in_params("pane.send_key", || if this.key == old { this.key = replacement; });
}

/// The terminal takes no notice of the modifiers that are held with this key.
fn drop_modifiers(key) {
    plant::in_params("pane.send_key", || if this.key == key { this.modifiers = #{}; });
}
