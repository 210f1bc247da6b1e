//! Makes a sound terminal draw as a broken one would.
import "../../../faults/lib/plant" as plant;

/// The terminal takes these bytes for those, wherever a case draws them.
fn mistakes(these, those) {
    plant::in_params("pane.prompt", || {
        let folder = app().pane(this.pane_id).note("folder");
        let bytes = read_file(folder + "/bytes");
        bytes.replace(these, those);
        write_file(folder + "/mistaken", bytes);
        this.text.replace("bytes", "mistaken");
    });
}

/// Lets `change` alter the rows of cells in each screen that is read, which it sees as `this`.
fn in_rows(change) {
    intercept("pane.read", |params| {
        let read = forward(params);
        if "screen" in read {
            let rows = read.screen.rows;
            rows.call(change);
            read.screen.rows = rows;
        }
        read
    });
}
