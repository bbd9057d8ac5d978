// Damages a game's link and file for a number of seconds: node tests/fuzz.js SECONDS [SEED].
// Each must be refused in the page's own words, or give a game that survives another link.

import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { deflateSync } from "node:zlib";

// The page's modules make their elements as they load.
const element = { setAttribute() {}, replaceChildren() {} };
Object.assign(globalThis, { document: { createElement: () => ({ ...element }) }, location: { origin: "" } });
const { fromLink, toFile, toLink, LINK } = await import("../page/play/postal.js");

const [seconds = 10, seed = 1] = process.argv.slice(2).map(Number);
const fixture = (/** @type {string} */ name) =>
  readFileSync(new URL(`fixtures/${name}`, import.meta.url), "utf8").trim();
const [link, file] = [fixture("link-1.txt"), fixture("game-1.mab.json")];
const SIGNS = [...'{}[]",:\\-_=+/#%> \n\u0000é09aZ\ud800'];
const VALUES = ["null", "true", "-1", "2", "1e999", '""', '"2"', '"\\ud800"', "[]", "[[]]", "{}"];
const KEYS = ["__proto__", "toString", "valueOf", "length", "format", "id", "rules", "moves", "result"];

let state = seed;
/** Lehmer's generator. @param {number} count */
function below(count) {
  state = (state * 48271) % 2147483647;
  return state % Math.max(count, 1);
}

/** @template T @param {T[]} choices */
const pick = (choices) => /** @type {T} */ (choices[below(choices.length)]);

/** @returns {string} */
const value = () => (below(3) ? pick(VALUES) : `{"${pick(KEYS)}":${value()},"${pick(KEYS)}":${value()}}`);

/** @param {string} text */
function damage(text) {
  const [at, length] = [below(text.length), below(12)];
  const [before, after] = [text.slice(0, at), text.slice(at)];
  return pick([
    () => before + after.slice(length),
    () => before + pick(SIGNS) + after.slice(below(2)),
    () => before + after.slice(0, length).repeat(1 << below(below(20))) + after,
    () => before + after.replace(/:("[^"]*"|\d+|\[[^\]]*\]|\{[^}]*\})/, `:${value()}`),
    () => text.replace(/\}$/, `,"${pick(KEYS)}":${value()}}`),
  ])();
}

/** @param {string} text */
async function check(text) {
  const game = await fromLink(text).catch((error) => assert.match(String(error), /^Error: .*; (ask|use)/));
  if (game) assert.equal(toFile(await fromLink(await toLink(game))), toFile(game));
  return game;
}

let [runs, games] = [0, 0];
const faults = new Set();
for (const end = Date.now() + seconds * 1000; Date.now() < end; runs++) {
  const isPacked = below(4) === 0;
  let text = isPacked ? link : file;
  for (let times = below(3); times >= 0; times--) text = damage(text);
  try {
    if (await check(isPacked ? text : LINK + deflateSync(text).toString("base64url"))) games++;
  } catch (error) {
    const fault = String(error).slice(0, 200);
    if (!faults.has(fault)) console.error(`${fault}\nfrom ${text.slice(0, 1000)}`);
    faults.add(fault);
  }
}
const { user, system } = process.cpuUsage();
console.log(`link: ${runs} runs, ${games} games, ${Math.round((user + system) / 1e6)} s of CPU`);
process.exitCode = faults.size ? 1 : 0;
