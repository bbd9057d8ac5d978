// A server and a headless Chromium for all the tests. MAB and CHROMIUM name other programs.

/** @import { BrowserContextOptions, Page } from "playwright-core" */
import assert from "node:assert/strict";
import { spawn } from "node:child_process";
import { once } from "node:events";
import { existsSync, mkdtempSync, readFileSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { delimiter, join } from "node:path";
import { after } from "node:test";
import { fileURLToPath } from "node:url";
import { chromium } from "playwright-core";

const MAB = process.env.MAB ?? fileURLToPath(new URL("../../../../target/debug/mab", import.meta.url));
/** Only a test that fails waits this long. */
const PATIENCE = Number(process.env.PATIENCE ?? 90_000);
const cache = mkdtempSync(join(tmpdir(), "mab-workbench-"));

export const ENDLESS = "InitialGameArray\nstipulation #12\n";

/** @param {number | string} [port] @param {string[]} flags */
export async function serve(port = 0, ...flags) {
  const child = spawn(MAB, ["serve", `--port=${port}`, "--threads=1", ...flags], {
    stdio: ["ignore", "pipe", "ignore"],
    env: { ...process.env, XDG_CACHE_HOME: cache },
  });
  process.once("exit", () => child.kill());
  const address = String((await once(child.stdout, "data"))[0]).trim();
  return { address, stop: async () => child.kill() && once(child, "exit") };
}

function findChromium() {
  const folders = process.env.PATH?.split(delimiter) ?? [];
  const paths = ["chromium", "chromium-browser", "google-chrome"].flatMap((name) =>
    folders.map((it) => join(it, name)),
  );
  return process.env.CHROMIUM ?? paths.find(existsSync) ?? assert.fail("install Chromium, or set CHROMIUM");
}

export const server = await serve();
const browser = await chromium.launch({ executablePath: findChromium(), args: ["--disable-gpu"] });
after(async () => {
  await Promise.all([browser.close(), server.stop()]);
  rmSync(cache, { recursive: true });
});

/**
 * Opens the page in a profile of its own. An error in the page, or a request to another site, fails the test.
 * @param {import("node:test").TestContext} test @param {string} address or the part after the server's @param {BrowserContextOptions} [options]
 */
export async function visit(test, address, options) {
  const profile = await browser.newContext({ viewport: { width: 1360, height: 860 }, ...options });
  profile.setDefaultTimeout(PATIENCE);
  /** @type {string[]} */
  const faults = [];
  const page = await profile.newPage();
  page.on("pageerror", (error) => faults.push(error.stack ?? error.message));
  page.on("console", (message) => message.text().includes("Content Security") && faults.push(message.text()));
  page.on(
    "request",
    (request) => /^(blob:)?http:\/\/127\.0\.0\.1:/.test(request.url()) || faults.push(request.url()),
  );
  test.after(async () => {
    await profile.close();
    assert.deepEqual(faults, []);
  });
  await page.goto(new URL(address, server.address).href);
  return new User(page);
}

/** @param {string} name */
export function fixture(name) {
  return readFileSync(new URL(`fixtures/${name}`, import.meta.url), "utf8");
}

/** What a person does at the page. */
export class User {
  /** @param {Page} page */
  constructor(page) {
    this.page = page;
  }

  /** @param {string | RegExp} name */
  button(name) {
    return this.page.getByRole("button", { name, exact: true }).last();
  }

  /** @param {string} label */
  field(label) {
    return this.page.locator(`:is(input, textarea, select)[aria-label="${label}"]`).last();
  }

  /** @param {(string | RegExp)[]} names */
  async press(...names) {
    for (const name of names) await this.button(name).click();
  }

  /** @param {string} label @param {string} text */
  async enter(label, text) {
    await this.field(label).fill(text);
    await this.page.keyboard.press("Enter");
  }

  /** @param {string} text */
  async write(text) {
    await this.field("Problem in Popeye's language").fill(text);
  }

  /** Waits until the problem's text matches. @param {RegExp} pattern */
  async reads(pattern) {
    const matches = (/** @type {string} */ source) =>
      new RegExp(source).test(document.querySelector("textarea")?.value ?? "");
    await this.page.waitForFunction(matches, pattern.source);
  }

  /** @param {string} name */
  square(name) {
    return this.page.locator(`.stage [data-square="${name}"]`);
  }

  /** Clicks squares, once the board is ready. @param {string[]} squares */
  async click(...squares) {
    await this.page.locator(".stage > .board:not([aria-busy])").waitFor();
    for (const name of squares) await this.square(name).click();
  }

  /** @param {string | RegExp} text @param {string} [within] */
  async sees(text, within = "body") {
    await this.page.locator(within).getByText(text).first().waitFor();
  }

  /** Waits for squares with these labels, such as `e4, white pawn`. @param {string[]} labels */
  async finds(...labels) {
    for (const label of labels) await this.page.locator(`.stage [aria-label="${label}"]`).waitFor();
  }

  /** @param {string} kind @param {string} squares */
  async seesPath(kind, squares) {
    await this.page.locator(`.stage .path.${kind}[data-path="${squares}"]`).waitFor({ state: "attached" });
  }

  /** The text or the bytes of the file that a button saves. @param {string} name */
  async saves(name) {
    const [download] = await Promise.all([this.page.waitForEvent("download"), this.press(name)]);
    return readFileSync(await download.path());
  }

  /** @param {string} variant @param {{ level?: number, fen?: string }} [game] */
  async begin(variant, { level = 0, fen = "" } = {}) {
    await this.press("New game…");
    await this.field("Variant").selectOption(variant);
    await this.field("Start, as a FEN").fill(fen);
    await this.field("Black").selectOption(String(level));
    await this.start();
  }

  async start() {
    await this.press("Start");
    await this.page.locator("dialog").waitFor({ state: "detached" });
  }
}
