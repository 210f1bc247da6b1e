// The baseline for `highlight`: a plain loop sends requests to one adapter and waits for each reply.
// Usage: node highlight.mjs REQUEST_COUNT ADAPTER [ARGUMENT]...

import { spawn } from "node:child_process";
import { createInterface } from "node:readline";

const [count, program, ...args] = process.argv.slice(2);
const adapter = spawn(program, args, { stdio: ["pipe", "pipe", "inherit"] });
const replies = createInterface({ input: adapter.stdout })[Symbol.asyncIterator]();
for (let id = 1; id <= Number(count); id += 1) {
  const request = { id, grammar: "go", themes: ["nord"], source: `var x${id} = "a" + f(${id})` };
  adapter.stdin.write(`${JSON.stringify(request)}\n`);
  const { error } = JSON.parse((await replies.next()).value);
  if (error) throw new Error(error);
}
adapter.stdin.end();
