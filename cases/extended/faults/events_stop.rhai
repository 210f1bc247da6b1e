//! No event follows the first.
caught_by("events", "no event came");

let count = 0;
on_event(|event| {
    count += 1;
    if count == 1 { event } else { () }
});
