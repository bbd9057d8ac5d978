// Prints the times that docs/workbench.md gives. No time makes it fail, and CI does not run it.

import { test } from "node:test";
import { server, visit } from "./harness.js";

const ROUNDS = 5;

/** @param {number[]} times */
function spread(times) {
  const sorted = times.map(Math.round).sort((a, b) => a - b);
  return `median ${sorted[sorted.length >> 1]} ms, worst ${sorted.at(-1)} ms`;
}

test("from the request for the page until the board has its pieces", async (t) => {
  const times = [];
  for (let round = 0; round < ROUNDS; round++) {
    // A new profile has an empty cache. The browser's own work in making it is not the page's.
    const { page } = await visit(t, "about:blank");
    await page.removeAllListeners("request", { behavior: "wait" });
    await page.waitForTimeout(2000);
    // The page times itself: to ask it meanwhile would slow it down.
    await page.addInitScript(() => {
      new MutationObserver((_, observer) => {
        if (!document.querySelector("#black-pawn-upright")) return;
        observer.disconnect();
        requestAnimationFrame(() => setTimeout(() => console.info(performance.now())));
      }).observe(document, { childList: true, subtree: true });
    });
    const [said] = await Promise.all([page.waitForEvent("console"), page.goto(server.address)]);
    times.push(Number(said.text()));
    await page.close();
  }
  t.diagnostic(spread(times));
});

test("frames while 100,000 solutions come in", async (t) => {
  const user = await visit(t, "#compose");
  await user.write("InitialGameArray\nstipulation hx3\noption MaxSolutions 100000");
  await user.finds("e1, white king");
  const gaps = await user.page.evaluate(async () => {
    const frame = () => new Promise((resolve) => requestAnimationFrame(() => resolve(performance.now())));
    const solver = document.querySelector(".solver");
    /** @type {number[]} */
    const gaps = [];
    let last = await frame();
    solver?.querySelector("button")?.click();
    while (!solver?.querySelector('[aria-busy="false"]')?.textContent?.includes("100,000 solutions")) {
      const now = await frame();
      gaps.push(now - last);
      last = now;
    }
    return gaps;
  });
  t.diagnostic(`${Math.round(gaps.reduce((a, b) => a + b))} ms in all; between frames: ${spread(gaps)}`);
});
