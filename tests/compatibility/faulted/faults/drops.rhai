caught_by("probe");
intercept("runtime.describe", |params| drop_reply());
