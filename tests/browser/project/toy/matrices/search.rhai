//! A hunt always compares the samples, so it finds the wrong colour and the held rule in any time.
matrix(["old", "toy"], ["plain"])
    .known_held("./subject", #{ old: "nobody uses it" })
    .hunt(subject(), #{ seconds: 0.1, seed: 1 });
