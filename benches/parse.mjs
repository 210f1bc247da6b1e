// The baseline of `diff`: only parses every file in the folders given.

import { readdirSync, readFileSync } from "node:fs";
import { join } from "node:path";

for (const folder of process.argv.slice(2)) {
  for (const file of readdirSync(folder)) JSON.parse(readFileSync(join(folder, file), "utf8"));
}
