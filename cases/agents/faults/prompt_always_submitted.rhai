//! Enter is pressed though the request said not to.
caught_by("prompt", "a prompt typed in two parts");

intercept("agent.prompt", |params| {
    params.submit = true;
    // The Enter of the first part may still be held back.
    wait_for(|| forward(params))
});
