let score = matrix(["host", "old", "sound", "toy"], ["plain"])
    .known_held("./subject", #{ old: "nobody uses it" })
    .compare(subject());
expect(score.newly_held).to_be_empty();
