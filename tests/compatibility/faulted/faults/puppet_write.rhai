caught_by("probe", "the answer");
on_puppet_write(|output| "");
