let abc = "ba7816bf8f01cfea414140de5dae2223b00361a396177a9cb410ff61f20015ad";
write_file("made/abc.txt", "abc");
expect([sha256("abc"), sha256_file("made/abc.txt")]).to_equal([abc, abc]);
expect(sha256_tree("made", "**/*.txt")).to_equal(#{ "abc.txt": abc });

write_file("made/value.json", "\ufeff[1, null]\r\n");
expect([read_json("made/value.json"), read_file("made/value.json")]).to_equal([[1, ()], "[1, null]\n"]);
expect([to_json([(), "é"]), parse_json("1.5"), #{ a: 1 }.to_json()]).to_equal([`[null,"é"]`, 1.5, `{"a":1}`]);
expect([path_exists("made"), path_exists("absent")]).to_equal([true, false]);
expect(real_path("made/../made")).to_equal(real_path("made"));

expect([captures("a=1", "(.)=(x)?"), captures("", "x")]).to_equal([["a=", "a", ()], []]);
expect(find_all("1 22", "[0-9]+")).to_equal(["1", "22"]);
expect([env("SHELL"), env("NO SUCH")]).to_equal(["/bin/bash", ()]);
expect(unique()).to_match("^[a-zA-Z]{8}$");
save_artifact("note.txt", "kept");

let words = ["bb", "c"];
expect(words.order(|a, b| a.len - b.len)).to_equal(["c", "bb"]);
words.sort(|a, b| a.len <= b.len);
expect(words).to_equal(["c", "bb"]);
