//! A subscriber gets the current snapshot and then every change, with no revision left out.
import "../lib/shell" as shell;

requires("events.subscribe");
let pane = shell::own_pane();
let current_revision = app().snapshot().revision;

let events = app().subscribe();
let event = events.next();
expect(event.revision, "the first event's revision").to_be_at_least(current_revision);

for label in [unique(), unique()] {
    pane.tab().rename(label);
    let revision_before_rename = event.revision;
    // Read on until an event shows the label. The shell may cause other events in between, and the
    // runtime may send the same revision twice.
    while label !in to_json(event.data) {
        let previous_revision = event.revision;
        event = events.next();
        expect(event.event, "the event's name").to_equal("runtime.snapshot");
        expect(event.revision - previous_revision, "the step between revisions").to_be_one_of([0, 1]);
        expect(event.data.revision, "the revision in the event's data").to_equal(event.revision);
    }
    expect(event.revision, "the revision after a change").to_be_above(revision_before_rename);
}

record(#{ starts_with_current: true, revisions_consecutive: true });
