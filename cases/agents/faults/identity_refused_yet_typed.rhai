//! A prompt for the old generation is refused, and typed all the same.
import "lib/broken" as broken;
caught_by("identity", "the new agent's first prompt");

intercept("agent.prompt", |params| {
    if params.text == "For the old one" { broken::type_to("helper", params.text); }
    forward(params)
});
