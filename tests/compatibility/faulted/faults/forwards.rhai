caught_by("probe", "the version");
intercept("runtime.describe", |params| forward(params) + #{ protocol_version: 2 });
