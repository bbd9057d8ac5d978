// The server's guards and limits, asked without a browser.

import assert from "node:assert/strict";
import { once } from "node:events";
import { request } from "node:http";
import { text } from "node:stream/consumers";
import { test } from "node:test";
import { fileURLToPath } from "node:url";
import { ENDLESS, serve, server } from "./harness.js";

/**
 * The response, as soon as its head has come.
 * @param {string} path @param {object | string} [body] @param {Record<string, string>} [headers]
 * @returns {Promise<import("node:http").IncomingMessage>}
 */
async function send(path, body, headers, address = server.address) {
  const method = body ? "POST" : "GET";
  const call = request(address, {
    path,
    method,
    headers: { "Content-Type": "application/json", ...headers },
  });
  call.on("error", () => {}).end(typeof body === "object" ? JSON.stringify(body) : body);
  return (await once(call, "response"))[0];
}

/** The status and the text. @param {Parameters<typeof send>} call */
async function ask(...call) {
  const response = await send(...call);
  return `${response.statusCode} ${await text(response)}`;
}

test("only its own host and its own page are served", async () => {
  const { port } = new URL(server.address);
  assert.match(server.address, /^http:\/\/127\.0\.0\.1:\d+\/$/);
  assert.match(await ask("/", undefined, { Host: `localhost:${port}` }), /^200 <!doctype/);
  assert.match(await ask("/", undefined, { Host: `other.test:${port}` }), /^403/);
  assert.match(await ask("/api/position", {}, { Origin: `http://127.0.0.1:${port}` }), /^200/);
  for (const Origin of ["http://other.test", "http://127.0.0.1:1", "null"])
    assert.match(await ask("/api/position", {}, { Origin }), /^403/);
  assert.match(await ask("/api/position", {}, { "Content-Type": "text/plain" }), /^415/);
});

test("no request opens a file", async () => {
  const file = fileURLToPath(new URL("../../../../examples/camel-cylinder.toml", import.meta.url));
  for (const [route, body] of /** @type {[string, object][]} */ ([
    ["position", { game: { variant: file } }],
    ["position", { game: { design: `name = "heir"\ninherits = ${JSON.stringify(file)}` } }],
    ["problem", { problem: { text: `variant ${file}\nstipulation #1` } }],
    ["solve", { problem: { text: `variant ${file}\nstipulation #1` } }],
    ["construct", { game: { variant: file }, goal: "mate" }],
    ["replay", { text: `[Variant ${JSON.stringify(file)}]\n1. e4` }],
  ]))
    assert.match(await ask(`/api/${route}`, body), /opens no files|never opens a file/, route);
  for (const path of ["/../Cargo.toml", "/examples/../Cargo.toml", file])
    assert.match(await ask(path), /^404/);
});

test("a request that is too large or malformed is refused in words", async () => {
  assert.match(await ask("/api/replay", { text: " ".repeat(1 << 20) }), /^413 .*over 1 MiB/);
  assert.match(await ask("/api/position", "{"), /^422 .*not understood/);
  assert.match(await ask("/api/position", { moves: ["e2e5"] }), /^422 .*ply 1/);
  assert.match(await ask("/api/position", { variant: "punch" }), /^422 .*unknown field `variant`/);
  assert.match(await ask("/api/explain", { varient: "punch", move: "e4" }), /^422 .*unknown field `varient`/);
  assert.match(await ask("/api/think", { seconds: -1 }), /no number of seconds/);
  assert.match(await ask("/api/think", { seconds: 1, level: 11 }), /give 1 to 10/);
});

test("a fifth job is refused until one of four has ended", async (t) => {
  const own = await serve();
  t.after(own.stop);
  const start = () => send("/api/solve", { problem: { text: ENDLESS } }, {}, own.address);
  const jobs = await Promise.all([start(), start(), start(), start()]);
  assert.equal((await start()).statusCode, 429);
  assert.match(await ask("/api/position", {}, {}, own.address), /^200/);
  jobs[0].destroy();
  jobs[0] = await start();
  // On a busy machine, a job may need longer to end than another waits for its place.
  for (let tries = 0; tries < 20 && jobs[0].statusCode === 429; tries++) jobs[0] = await start();
  assert.deepEqual(
    jobs.map((job) => job.statusCode),
    [200, 200, 200, 200],
  );
  for (const job of jobs) job.destroy();
});

test("a job ends at the server's time limit, and says so", async (t) => {
  const own = await serve(0, "--time=0.2");
  t.after(own.stop);
  const lines = await ask("/api/solve", { problem: { text: ENDLESS } }, {}, own.address);
  assert.match(lines, /"complete":false[\s\S]*incomplete: out of time/);
  assert.match(await ask("/api/think", { seconds: 1e9 }, {}, own.address), /"final":true/);
});
