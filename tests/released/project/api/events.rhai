let events = app().subscribe();
expect(events.next()).to_include(#{ event: "runtime.snapshot", revision: events.current_revision });
events.close();

let later = app().subscribe(#{ since_revision: app().snapshot().revision });
app().pane().tab().rename("watched");
eventually(|| expect(to_json(later.poll(0.1))).to_contain("watched"));
eventually(|| later.poll(0) == ());
