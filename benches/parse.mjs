// The baseline for `diff`: it parses every file in the given folders, and compares nothing.

import { readdirSync, readFileSync } from "node:fs";
import { join } from "node:path";

for (const folder of process.argv.slice(2)) {
  for (const file of readdirSync(folder)) JSON.parse(readFileSync(join(folder, file), "utf8"));
}
