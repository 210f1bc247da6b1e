// Makes an adapter slow: each request waits 20 ms, and each request for one grammar waits 3 s.
//
//     node slow.mjs GRAMMAR COMMAND...

import { spawn } from "node:child_process";
import { setTimeout } from "node:timers/promises";

const [slowGrammar, program, ...parameters] = process.argv.slice(2);
const adapter = spawn(program, parameters, { stdio: ["pipe", "inherit", "inherit"] });

let partial = "";
for await (const chunk of process.stdin.setEncoding("utf8")) {
  const lines = (partial + chunk).split("\n");
  partial = lines.pop() ?? "";
  for (const line of lines) {
    await setTimeout(JSON.parse(line).grammar === slowGrammar ? 3000 : 20);
    adapter.stdin.write(`${line}\n`);
  }
}
adapter.stdin.end();
