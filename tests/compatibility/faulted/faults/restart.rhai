caught_by("probe", "the mark");
on_restart(|| tamper(app().config_dir + "/mark.json", |mark| mark + 1));
