//! Revisions rise in twos, as if every other event were lost.
caught_by("events", "the step between revisions");

on_event(|event| event + #{ revision: event.revision * 2 });
