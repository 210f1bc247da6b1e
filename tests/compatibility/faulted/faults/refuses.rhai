caught_by("probe");
intercept("runtime.describe", |params| { delay(0.01); refuse("internal_error") });
