caught_by("probe", "the event");
on_event(|event| event + #{ event: "other" });
