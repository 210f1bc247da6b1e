caught_by("probe", "the answer");
on_puppet_input(|input| input + "x");
