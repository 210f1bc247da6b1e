caught_by("probe", "the raw reply");
on_raw_reply(|reply| reply + #{ ok: true });
