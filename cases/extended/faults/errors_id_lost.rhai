//! A refusal does not echo the request's id.
caught_by("errors", "a missing key");

on_raw_reply(|reply| reply + #{ id: "unknown" });
