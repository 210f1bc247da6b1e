//! A hunt always compares the samples, so even a short one finds the wrong colour and the held rule.
matrix(["old", "toy"], ["plain"])
    .known_held("./subject", #{ old: "nobody uses it" })
    .hunt(subject(), #{ seconds: 0.1, seed: 1 });
