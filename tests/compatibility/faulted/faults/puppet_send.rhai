caught_by("probe", "the hook's reply");
on_puppet_send(|text| "garbled");
