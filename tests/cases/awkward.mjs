// An app for `--app`: a proxy in front of `rhaiform builtin runtime` that behaves as awkwardly as
// the Runtime API allows (quirks.mjs), or breaks one promise (defects.mjs). It needs Linux.
//
//   AWKWARD=wide-ids,pieces node awkward.mjs path/to/rhaiform [the app's flags]
//
// AWKWARD names the behaviours, and `quirks` stands for all of QUIRKS.

import { spawn } from "node:child_process";
import { once } from "node:events";
import fs from "node:fs";
import net from "node:net";
import path from "node:path";
import { createInterface } from "node:readline";
import { setTimeout as sleep } from "node:timers/promises";

import { DEFECTS } from "./defects.mjs";
import { LIMITATIONS, QUIRKS } from "./quirks.mjs";
import { Refusal } from "./runtime.mjs";

/** @import { Behaviour, Json, Send } from "./runtime.mjs" */

const [binary, ...flags] = process.argv.slice(2);
const outerDir = String(process.env.PEBREL_CONFIG_DIR);
const innerDir = path.join(outerDir, "inner");

/** @type {Behaviour[]} Outermost first. */
const behaviours = (process.env.AWKWARD ?? "")
  .split(",")
  .filter(Boolean)
  .flatMap((name) => (name === "quirks" ? Object.keys(QUIRKS) : [name]))
  .map((name) => {
    const make = QUIRKS[name] ?? LIMITATIONS[name] ?? DEFECTS[name];
    if (!make) throw new Error(`there is no behaviour called ${name}`);
    return make({ isRestoring: !flags.includes("--working-directory") });
  });

/** @type {<K extends keyof Behaviour>(key: K) => NonNullable<Behaviour[K]>[]} */
const all = (key) => behaviours.flatMap((behaviour) => behaviour[key] ?? []);

/** @type {(folder: string, name: string) => string} */
function read(folder, name) {
  const file = path.join(folder, name);
  return fs.existsSync(file) ? fs.readFileSync(file, "utf8") : "";
}

/** @type {(name: string, text: string) => void} */
function publish(name, text) {
  fs.writeFileSync(path.join(outerDir, "next"), text);
  fs.renameSync(path.join(outerDir, "next"), path.join(outerDir, name));
}

/** @type {(server: net.Server) => Promise<number>} */
async function listen(server) {
  await once(server.listen(0, "127.0.0.1"), "listening");
  return /** @type {net.AddressInfo} */ (server.address()).port;
}

/** A program named as the shell is, so that the runtime gives it that shell's arguments and hooks. */
function wrapShell() {
  const shell = String(process.env.SHELL);
  const wrapper = path.join(innerDir, path.basename(shell));
  const rc = path.join(innerDir, "rc");
  fs.writeFileSync(rc, all("bashrc").join("\n"));
  const start = path.basename(shell) === "bash" ? `${shell} --rcfile "${rc}"` : `${shell} "$@"`;
  const script = [...all("beforeShell"), `exec ${start}`].join("; ");
  fs.writeFileSync(wrapper, `#!/bin/sh\nexec sh -c '${script}' sh "$@"\n`, { mode: 0o755 });
  return wrapper;
}

let saved = read(outerDir, "session.json");
fs.rmSync(innerDir, { recursive: true, force: true });
fs.mkdirSync(innerDir);
if (saved) fs.writeFileSync(path.join(innerDir, "session.json"), saved);
const settings = [read(outerDir, "pebrel_settings.txt"), ...all("setting")].join("\n");
fs.writeFileSync(path.join(innerDir, "pebrel_settings.txt"), settings);

if (all("hasStalePort").length > 0) {
  const stranger = net.createServer((socket) => socket.destroy());
  publish("runtime.port", `${await listen(stranger)} ${"0".repeat(32)} 1\n`);
  await sleep(50);
}

const env = { ...process.env, PEBREL_CONFIG_DIR: innerDir, SHELL: wrapShell() };
const runtime = spawn(binary, ["builtin", "runtime", ...flags], { env, stdio: "inherit" });
// The pause lets the reply to `window.close` out.
runtime.on("exit", (code) => setTimeout(() => process.exit(all("exitCode")[0] ?? code ?? 1), 20));

setInterval(() => {
  const latest = read(innerDir, "session.json");
  if (latest === saved) return;
  saved = latest;
  const session = JSON.parse(latest);
  for (const change of all("session")) change(session);
  publish("session.json", JSON.stringify(session));
}, 25);

while (!read(innerDir, "runtime.port")) await sleep(5);
const [innerPort, token] = read(innerDir, "runtime.port").split(" ");

/** The lines with which the runtime answers a line. @param {string} line */
function exchange(line) {
  const socket = net.connect(Number(innerPort), "127.0.0.1");
  socket.on("error", () => socket.destroy()).write(`${line}\n`);
  const lines = createInterface({ input: socket }).on("error", () => lines.close());
  return lines;
}

/** @type {Send} */
async function direct(method, params) {
  const request = { protocol: "nebula.runtime", version: 1, id: "inner", token, method, params };
  for await (const line of exchange(JSON.stringify(request))) {
    const { ok, result, error } = JSON.parse(line);
    if (ok) return result;
    throw new Refusal(error.code, error.details);
  }
  return undefined;
}

const send = all("request").reduceRight(
  (/** @type {Send} */ next, handle) => (method, params) => handle(method, params, next),
  direct,
);

/** The request, if it is one with a sound envelope and a single reply. @param {string} line */
function ordinary(line) {
  try {
    const request = JSON.parse(line);
    const isSound = Object.keys(request).length === 6 && request.version === 1 && request.token === token;
    return isSound && request.method !== "events.subscribe" ? request : undefined;
  } catch {
    return undefined;
  }
}

/** @type {(client: net.Socket, frame: Json) => Promise<void>} */
async function answer(client, frame) {
  const text = JSON.stringify(frame, (key, value) => all("field").reduce((now, change) => change(key, now), value));
  const bytes = Buffer.from(`${text}\n`);
  const size = Math.ceil(bytes.length / (all("pieces")[0] ?? 1));
  for (let at = 0; at < bytes.length; at += size) {
    if (at > 0) await sleep(1);
    client.write(bytes.subarray(at, at + size));
  }
}

/** @type {(client: net.Socket, line: string) => Promise<void>} */
async function serve(client, line) {
  const request = ordinary(line);
  if (!request) {
    for await (const reply of exchange(line)) await answer(client, JSON.parse(reply));
    return;
  }
  const envelope = { protocol: "nebula.runtime", version: 1, id: request.id };
  try {
    const result = await send(request.method, request.params);
    if (result) await answer(client, { ...envelope, ok: true, result });
  } catch (error) {
    if (!(error instanceof Refusal)) throw error;
    const { message, details } = error;
    await answer(client, { ...envelope, ok: false, error: { code: message, message, details } });
  }
}

const server = net.createServer({ noDelay: true }, (client) => {
  createInterface({ input: client })
    .on("error", () => client.destroy())
    .once("line", (line) => serve(client, line).then(() => client.end()));
});
publish("runtime.port", `${await listen(server)} ${token} 1\n`);
