//! Paths are as a user would type them, and a file is replaced although another program has it open.
expect(real_path(".")).to_match("^[A-Z]:\\\\.*my 项目$");

write_file("held.txt", "old");
let hold = `const fs = require("fs"), file = fs.openSync("held.txt");
    console.log("open");
    setTimeout(() => fs.closeSync(file), 300);`;
launch(["node", "-e", hold]).wait_for_line("open");
write_file("held.txt", "new");
expect(read_file("held.txt")).to_equal("new");

// A program is found as the shell would find it: this one is npm.cmd.
expect(exec(["npm", "--version"]).stdout).to_match("^\\d+\\.");
