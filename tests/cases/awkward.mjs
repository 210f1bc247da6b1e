// A proxy in front of `rhaiform builtin runtime`, for use as `--app`. It adds unusual behaviours that the Runtime API
// allows (quirks.mjs), or bugs that the cases must catch (defects.mjs). It needs Linux.
//
//   AWKWARD=wide-ids,pieces node awkward.mjs path/to/rhaiform [the app's flags]
//
// AWKWARD lists the behaviours to turn on. The name `quirks` stands for every entry of QUIRKS.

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
// rhaiform sees only the proxy's config folder. The runtime gets its own, inside that one.
const proxyDir = String(process.env.PEBREL_CONFIG_DIR);
const runtimeDir = path.join(proxyDir, "inner");

/** @type {Behaviour[]} Earlier entries see a request first. */
const behaviours = (process.env.AWKWARD ?? "")
  .split(",")
  .filter(Boolean)
  .flatMap((name) => (name === "quirks" ? Object.keys(QUIRKS) : [name]))
  .map((name) => {
    const make = QUIRKS[name] ?? LIMITATIONS[name] ?? DEFECTS[name];
    if (!make) throw new Error(`there is no behaviour called ${name}`);
    return make({ isRestoring: !flags.includes("--working-directory") });
  });

/**
 * Lists the values that the behaviours give for one property.
 * @type {<K extends keyof Behaviour>(key: K) => NonNullable<Behaviour[K]>[]}
 */
const collect = (key) => behaviours.flatMap((behaviour) => behaviour[key] ?? []);

/** @type {(folder: string, name: string) => string} */
function readOrEmpty(folder, name) {
  const file = path.join(folder, name);
  return fs.existsSync(file) ? fs.readFileSync(file, "utf8") : "";
}

/** @type {(name: string, text: string) => void} */
function writeAtomically(name, text) {
  fs.writeFileSync(path.join(proxyDir, "next"), text);
  fs.renameSync(path.join(proxyDir, "next"), path.join(proxyDir, name));
}

/** @type {(server: net.Server) => Promise<number>} */
async function listen(server) {
  await once(server.listen(0, "127.0.0.1"), "listening");
  return /** @type {net.AddressInfo} */ (server.address()).port;
}

/** The wrapper script has the shell's file name, because the runtime chooses arguments and hooks by that name. */
function wrapShell() {
  const shell = String(process.env.SHELL);
  const wrapper = path.join(runtimeDir, path.basename(shell));
  const rc = path.join(runtimeDir, "rc");
  fs.writeFileSync(rc, collect("bashrc").join("\n"));
  const start = path.basename(shell) === "bash" ? `${shell} --rcfile "${rc}"` : `${shell} "$@"`;
  const script = [...collect("beforeShell"), `exec ${start}`].join("; ");
  fs.writeFileSync(wrapper, `#!/bin/sh\nexec sh -c '${script}' sh "$@"\n`, { mode: 0o755 });
  return wrapper;
}

let savedSession = readOrEmpty(proxyDir, "session.json");
fs.rmSync(runtimeDir, { recursive: true, force: true });
fs.mkdirSync(runtimeDir);
if (savedSession) fs.writeFileSync(path.join(runtimeDir, "session.json"), savedSession);
const settings = [readOrEmpty(proxyDir, "pebrel_settings.txt"), ...collect("setting")].join("\n");
fs.writeFileSync(path.join(runtimeDir, "pebrel_settings.txt"), settings);

if (collect("hasStalePort").length > 0) {
  const unrelatedServer = net.createServer((socket) => socket.destroy());
  writeAtomically("runtime.port", `${await listen(unrelatedServer)} ${"0".repeat(32)} 1\n`);
  await sleep(50);
}

const env = { ...process.env, PEBREL_CONFIG_DIR: runtimeDir, SHELL: wrapShell() };
const runtime = spawn(binary, ["builtin", "runtime", ...flags], { env, stdio: "inherit" });
// Wait a moment before exiting, so that the reply to `window.close` is sent.
runtime.on("exit", (code) => setTimeout(() => process.exit(collect("exitCode")[0] ?? code ?? 1), 20));

// Copy each autosaved session to the proxy's folder, with the behaviours' changes.
setInterval(() => {
  const latest = readOrEmpty(runtimeDir, "session.json");
  if (latest === savedSession) return;
  savedSession = latest;
  const session = JSON.parse(latest);
  for (const change of collect("session")) change(session);
  writeAtomically("session.json", JSON.stringify(session));
}, 25);

while (!readOrEmpty(runtimeDir, "runtime.port")) await sleep(5);
const [runtimePort, token] = readOrEmpty(runtimeDir, "runtime.port").split(" ");

/**
 * Sends one line to the runtime, and returns the lines of its reply.
 * @param {string} line
 */
function forwardLine(line) {
  const socket = net.connect(Number(runtimePort), "127.0.0.1");
  socket.on("error", () => socket.destroy()).write(`${line}\n`);
  const lines = createInterface({ input: socket }).on("error", () => lines.close());
  return lines;
}

/** @type {Send} */
async function sendToRuntime(method, params) {
  const request = { protocol: "nebula.runtime", version: 1, id: "inner", token, method, params };
  for await (const line of forwardLine(JSON.stringify(request))) {
    const { ok, result, error } = JSON.parse(line);
    if (ok) return result;
    throw new Refusal(error.code, error.details);
  }
  return undefined;
}

const send = collect("request").reduceRight(
  (/** @type {Send} */ next, handle) => (method, params) => handle(method, params, next),
  sendToRuntime,
);

/**
 * Returns `undefined` for a malformed request or a subscription. Those are forwarded as they are.
 * @param {string} line
 */
function parseInterceptable(line) {
  try {
    const request = JSON.parse(line);
    const isWellFormed = Object.keys(request).length === 6 && request.version === 1 && request.token === token;
    return isWellFormed && request.method !== "events.subscribe" ? request : undefined;
  } catch {
    return undefined;
  }
}

/** @type {(client: net.Socket, message: Json) => Promise<void>} */
async function writeMessage(client, message) {
  const text = JSON.stringify(message, (key, value) => {
    return collect("field").reduce((current, change) => change(key, current), value);
  });
  const bytes = Buffer.from(`${text}\n`);
  const size = Math.ceil(bytes.length / (collect("writesPerReply")[0] ?? 1));
  for (let at = 0; at < bytes.length; at += size) {
    if (at > 0) await sleep(1);
    client.write(bytes.subarray(at, at + size));
  }
}

/** @type {(client: net.Socket, line: string) => Promise<void>} */
async function serve(client, line) {
  const request = parseInterceptable(line);
  if (!request) {
    for await (const reply of forwardLine(line)) await writeMessage(client, JSON.parse(reply));
    return;
  }
  const envelope = { protocol: "nebula.runtime", version: 1, id: request.id };
  try {
    const result = await send(request.method, request.params);
    if (result) await writeMessage(client, { ...envelope, ok: true, result });
  } catch (error) {
    if (!(error instanceof Refusal)) throw error;
    const { message, details } = error;
    await writeMessage(client, { ...envelope, ok: false, error: { code: message, message, details } });
  }
}

const server = net.createServer({ noDelay: true }, (client) => {
  createInterface({ input: client })
    .on("error", () => client.destroy())
    .once("line", (line) => serve(client, line).then(() => client.end()));
});
writeAtomically("runtime.port", `${await listen(server)} ${token} 1\n`);
