/** @import { User } from "./harness.js" */
import assert from "node:assert/strict";
import { test } from "node:test";
import { fixture, visit } from "./harness.js";

/** @param {User} user */
async function linkOf(user) {
  await user.press("Send…");
  const link = await user.field("Link").inputValue();
  await user.press("Close");
  return link;
}

test("Betza's Punch game shows the path of its discovered check", async (t) => {
  const user = await visit(t, "#play");
  await user.begin("torus-punch");
  await user.click("g1");
  await user.square("a5").hover();
  await user.seesPath("hint", "g1-h3-a5");
  await user.click("a5");
  await user.finds("a5, white nightrider");
  await user.square("f7").dragTo(user.square("f6"));
  await user.finds("f6, black pawn");
  await user.enter("Type a move", "c3");
  await user.finds("e8, black king, in check");
  await user.seesPath("check", "d1-c2-b3-a4-h5-g6-f7-e8");
  await user.click("a7", "a6");
  await user.sees("a7-a6 is illegal:");
  await user.sees("it leaves a check to the black king on e8");

  const left = async (/** @type {string} */ name) => (await user.square(name).boundingBox())?.x ?? NaN;
  await user.square("b4").dragTo(user.square("e4"));
  assert.ok((await left("h1")) < (await left("a1")), "the board is rolled");
  assert.equal(await user.page.locator(".stage path.bump").count(), 2);
  await user.press("Roll the board back");

  for (const move of "g7-g6 b1-h5 g6-h5 d1-h5 f8-f7 a5-c4 e8-f8 c4-a8 h8-g6 h5-b4 f7-b4".split(" ")) {
    const [from, to] = move.split("-");
    await user.click(from, to);
    await user.finds(from);
  }
  await user.finds("b4, black aanca");
  await user.press("Take back");
  await user.finds("b4, white amazon");
  await user.press("PGN…");
  const pgn = await user.field("The game").inputValue();
  assert.match(pgn, /\[Variant "torus-punch"\][\s\S]*1\. Na5 f6 2\. c3\+ [\s\S]*7\.\sZb4\+\s\*/);
});

test("Pandemic shades the barred squares, and previews an infection", async (t) => {
  const user = await visit(t, "#play");
  await user.begin("pandemic");
  await user.finds("e6, barred to white");
  await user.click("e2", "e4");
  await user.finds("e4, white pawn");
  await user.click("d7");
  await user.square("d5").hover();
  await user.sees("turns the white pawn on e4 black");
  assert.equal(
    await user.page.locator('.previews [data-unit="e4"] use').getAttribute("href"),
    "#black-pawn-upright",
  );
  await user.page.locator("#black-pawn-upright path").first().waitFor({ state: "attached" });
});

test("a game is played with the keys alone", async (t) => {
  const user = await visit(t, "#play");
  await user.finds("a2, white pawn");
  const { keyboard } = user.page;
  for (let stop = 0; stop < 8; stop++) await keyboard.press("Tab");
  for (const key of ["ArrowUp", "Enter"]) await keyboard.press(key);
  await user.sees("White pawn on a2: 2 legal moves.");
  for (const key of ["ArrowUp", "ArrowUp", "Enter"]) await keyboard.press(key);
  await user.sees("1.a4", ".score");
  const cursor = await user.page.getByRole("grid").getAttribute("aria-activedescendant");
  assert.match((await user.page.locator(`#${cursor}`).getAttribute("aria-label")) ?? "", /^a4, white pawn/);
});

test("a broken variant file is mended, and its game goes by post", async (t) => {
  const sender = await visit(t, "#design");
  const file = 'name = "leapers"\ninherits = "chess"\n[pieces]\nN = { name = "camel", betza = "C" }\n';
  await sender.field("Variant file").fill(file.replace("betza", "betsa"));
  await sender.sees('did you mean "betza"?');
  assert.equal(await sender.page.locator("mark").textContent(), "betsa");
  assert.ok(await sender.button("Play it").isDisabled());
  await sender.field("Variant file").fill(file);
  await sender.page
    .getByRole("grid", { name: "Moves of the camel" })
    .getByLabel("e7, moves or captures")
    .waitFor();
  await sender.press("Play it");
  await sender.field("Black").selectOption("0");
  await sender.start();
  await sender.click("b1", "c4");
  await sender.finds("c4, white camel");
  const first = await linkOf(sender);

  const receiver = await visit(t, first);
  await receiver.finds("c4, white camel");
  await receiver.click("g8", "f5");
  await receiver.finds("f5, black camel");
  await sender.page.goto(await linkOf(receiver));
  await sender.finds("c4, white camel", "f5, black camel");
  assert.equal(await sender.field("Your games").locator("option").count(), 1);

  await receiver.press("Send…");
  assert.equal(JSON.parse(String(await receiver.saves("Save the file"))).rules.design, file);
  await receiver.press("Close");

  await sender.page.goto(first);
  await sender.sees("That is an earlier state of this game.");
  await sender.press("Take back");
  await sender.finds("f5");
  await sender.click("e7", "e5");
  await sender.finds("e5, black pawn");
  await receiver.page.goto(await linkOf(sender));
  await receiver.sees("This does not continue your copy");
  await receiver.page.goto(first.slice(0, -9));
  await receiver.sees("The link is cut off or damaged");
});

test("links, files and stored work of format 1 stay readable", async (t) => {
  const user = await visit(t, fixture("link-1.txt").trim());
  await user.finds("c4, white camel", "f5, black camel");
  await user.sees("Ann – Bob", ".credit");
  await user.press("Open…");
  const box = user.field("A link, a game file, PGN or bare moves");
  await box.fill(fixture("game-1.mab.json").replace('"format":1', '"format":2'));
  await user.press("Open");
  await user.sees("use a newer Mab");
  await box.fill(fixture("game-1.mab.json").replace('"format":1', '"format":{"toString":1}'));
  await user.press("Open");
  await user.sees("or it is damaged");
  await box.fill(fixture("game-1.mab.json"));
  await user.press("Open");
  await user.sees("1-0", ".verdict");
  await user.finds("d7, black pawn", "d5, white pawn");

  const stored = JSON.parse(fixture("storage-1.json"));
  await user.page.evaluate((items) => Object.assign(localStorage, items), stored);
  await user.page.evaluate(() => sessionStorage.clear());
  await user.page.reload();
  await user.finds("a5, white nightrider");
  await user.page.getByRole("link", { name: "Compose" }).click();
  await user.finds("b1, white gnu");
  await user.sees(/^1 key$/);
  await user.page.getByRole("link", { name: "Construct" }).click();
  await user.press("Qh4#");
  await user.finds("h4, black queen");
  assert.equal(await user.field("Goal").inputValue(), "mate,f3=P");
  await user.page.getByRole("link", { name: "Design" }).click();
  await user.finds("g1, white gnu");
});

test("PGN is read, a promotion is chosen, and a side line leaves the game alone", async (t) => {
  const user = await visit(t, "#play");
  await user.press("Open…");
  await user
    .field("A link, a game file, PGN or bare moves")
    .fill('[White "<i>Ann</i>"]\n[FEN "7k/P7/8/8/8/8/8/K7 w - -"]\n1. Kb1 Kh7');
  await user.press("Open");
  await user.sees("<i>Ann</i> – Black", ".credit");
  await user.click("a7", "a8");
  await user.press("knight");
  await user.finds("a8, white knight");
  await user.press("1.Kb1");
  await user.finds("h8, black king");
  await user.click("h8", "g8");
  await user.sees("This is a side line.");
  await user.press("Back to the game");
  await user.finds("a8, white knight", "h7, black king");
});

test("every exhibit of the gallery has its position, and no view is wider than a phone", async (t) => {
  const user = await visit(t, "#gallery", { viewport: { width: 360, height: 4000 } });
  await user.page.locator(".thumbnail").last().scrollIntoViewIfNeeded();
  await user.page.waitForFunction(() => !document.querySelector(".thumbnail:empty"));
  for (const name of ["Compose", "Construct", "Play", "Design", "Gallery"]) {
    await user.page.getByRole("link", { name }).click();
    await user.page.locator(".board .light").first().waitFor();
    assert.equal(await user.page.evaluate(() => document.documentElement.scrollWidth), 360, name);
  }
});
