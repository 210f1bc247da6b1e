//! The second agent of a name has the generation of the first.
import "../../faults/lib/plant" as plant;
caught_by("identity", "the next generation");

let first_generation = ();
plant::in_result("agent.start", || {
    first_generation = first_generation ?? this.action.agent.generation;
    this.action.agent.generation = first_generation;
});
