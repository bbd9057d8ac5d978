import assert from "node:assert/strict";
import { test } from "node:test";
import { ofSort, stipulations } from "../page/compose/language.js";
import { ENDLESS, serve, server, User, visit } from "./harness.js";

const NO_2 = {
  "White king": "f7",
  "White queen": "h1",
  "White rook": "c2 c4",
  "White bishop": "c1 d1",
  "White knight": "f1 c6",
  "White pawn": "c7",
  "Black king": "f5",
  "Black bishop": "b1",
  "Black knight": "a8",
};

test("No. 2 is set up with the mouse, solved and exported", async (t) => {
  const user = await visit(t, "#compose");
  for (const [piece, squares] of Object.entries(NO_2)) {
    const [first, ...others] = squares.split(" ");
    await user.button(piece).dragTo(user.square(first));
    if (others.length) await user.press(piece).then(() => user.click(...others));
  }
  await user.press("Choose a stipulation");
  await user.field("Search").fill("help mate");
  await user.sees("Black begins, and helps White to reach mate.");
  await user.press("Close");
  await user.enter("Stipulation", "#1");
  await user.press("Solve");
  await user.sees("Cooked: 12 keys, 1 intended");
  assert.equal(await user.page.locator('[data-flaw="cook"]').count(), 11);

  await user.press("Add condition");
  await user.field("Search").fill("leroux");
  await user.press(/^Pandemic After a black move/, "Add");
  await user.sees("The problem has changed since this was solved.");
  await user.reads(/White Kf7 Qh1 Rc2c4 Bc1d1 Sc6f1 Pc7\s+Black Kf5 Bb1 Sa8\n[\s\S]*Pandemic/);
  await user.finds("e4, barred to white");
  await user.press("Solve");
  await user.sees(/^1 key$/);
  await user.press("Export…");
  await user.page.getByLabel("With the solution below it").check();
  assert.match(String(await user.saves("SVG")), /^<svg[\s\S]*Qh1-h7/);
  await user.press("Export…");
  assert.equal(String((await user.saves("PNG")).subarray(1, 4)), "PNG");
  await user.press("Export…");
  assert.match(String(await user.saves("Text")), /#1 +9 \+ 3/);
  await user.press("1.Qh1-h7 # !");
  await user.finds("h7, white queen");
  await user.seesPath("check", "h7-g6-f5");
});

test("No. 1 opens from the gallery, and is stepped through to the infection", async (t) => {
  const user = await visit(t, "#gallery");
  await user.press(/^No\. 1 /, "1.d2-d3");
  await user.finds("d3, white pawn", "d2");
  for (let ply = 2; ply <= 13; ply++) await user.page.keyboard.press("ArrowRight");
  await user.finds("d4, white pawn", "c3, white bishop", "b6, black rook, barred to white");
  await user.press("Next move");
  await user.finds("c3, black bishop, barred to white", "e1, white king, in check");
  await user.sees("turns the white bishop on c3 black");
  assert.match(await user.page.locator(".solutions [aria-current]").innerText(), /^Rb6-b4\[c3=b\]/);
});

test("threats, duals, twins, series and rebirths show on the board", async (t) => {
  const user = await visit(t, "#compose");
  await user.write("pieces white Kc6 Qh2 Ra1 black Kc8\nstipulation #2\noption variations");
  await user.press("Solve");
  await user.sees(/\d+ duals?$/);
  await user.page.locator('.continuation[data-flaw="dual"]').first().waitFor();
  await user.page.locator(".threat .move").first().click();
  await user.sees("Mate.", ".caption");

  await user.write("pieces white Kh1 Sb3 black Kh8 Ra4\nstipulation ser-x2\ncondition Circe");
  await user.press("Add twin", /^move /);
  await user.enter("Written like a1 b2", "b3 d3");
  await user.press("Solve");
  await user.sees("b) wSb3-->d3");
  await user.press(/^2\.Sb2\*a4\[\+bRa8\]/);
  await user.finds("a4, white knight", "a8, black rook", "d3");
});

test("the text and the board stay in step, in any language and on any board", async (t) => {
  const user = await visit(t, "#compose");
  await user.write("k4/5/5/5/5/1Q2K w");
  await user.finds("a6, black king", "b1, white queen");
  await user.square("b1").dragTo(user.square("c2"));
  await user.reads(/k4\/5\/5\/5\/2Q2\/4K w/);
  await user.press("Fairy piece…");
  await user.enter("Search", "grasshopper");
  await user.page.locator("dialog").waitFor({ state: "detached" });
  await user.click("d4");
  await user.reads(/White Gd4/);
  await user.press("Undo");
  await user.finds("d4");

  await user.write("AnfangProblem\nSteine weiss Ke1 Dd1 schwarz Ke8\nForderung #2\nEndeProblem");
  await user.finds("d1, white queen");
  await user.page.getByRole("grid").focus();
  for (const key of ["ArrowRight", "ArrowUp", "t"]) await user.page.keyboard.press(key);
  await user.reads(/Schwarz Ke8 T[a-h]\d\nForderung/);

  await user.write("pieces white Ke1 black Ke8\nstipulation #2\ncondition Pandemik");
  await user.sees('did you mean "Pandemic"?');
  assert.equal(await user.page.locator("mark").textContent(), "Pandemik");
});

test("a long solve stops, by its button or when its page closes", async (t) => {
  // The server takes four jobs at once, so each fifth needs the place of one that has ended.
  const user = await visit(t, "#compose");
  await user.write(ENDLESS);
  for (let round = 0; round < 5; round++) {
    await user.press("Solve");
    await user.sees("No solution so far");
    await user.press("Stop");
    await user.sees("Incomplete. What is shown is proved");
  }
  for (let round = 0; round < 5; round++) {
    const page = await user.page.context().newPage();
    await page.goto(`${server.address}#compose`);
    await page.getByRole("button", { name: "Solve", exact: true }).click();
    await page.locator('.verdicts[aria-busy="true"] .verdict').waitFor();
    await page.close();
  }
});

test("a hundred thousand solutions are shown a page at a time", async (t) => {
  const user = await visit(t, "#compose");
  await user.write("InitialGameArray\nstipulation hx3\noption MaxSolutions 100000");
  await user.press("Solve");
  await user.sees(/100,000 solutions/);
  await user.button("Solve").waitFor();
  assert.equal(await user.page.getByRole("listitem").count(), 100);
  await user.press("Last page");
  await user.sees("Rows 99,901 to 100,000 of 100,000");
  await user.page.reload();
  await user.sees("Only the first rows outlast a reload");
  await user.sees("Rows 1 to 100 of 1,998");
});

test("markup in a problem stays text", async (t) => {
  const [user, name] = [await visit(t, "#compose"), `<img src=x onerror="alert(1)"><b>A & B</b>`];
  await user.write("pieces white Kg6 Ra1 black Kh8\nstipulation #1");
  await user.finds("a1, white rook");
  await user.enter("Author", name);
  await user.sees(name, ".credit");
  await user.press("Export…");
  assert.match(String(await user.saves("SVG")), /&lt;img/);
  await user.write(`stipulation #1\n${name}`);
  await user.sees("<img", ".remarks:has(.fault)");
  assert.equal(await user.page.locator("img").count(), 0);
});

test("work outlasts a reload and a restart of the server", async (t) => {
  const first = await serve();
  t.after(first.stop);
  const user = await visit(t, first.address);
  await user.write("pieces white Kg6 Ra1 black Kh8\nstipulation #1");
  await user.press("Solve");
  await user.sees(/^1 key$/);
  await user.button("Solve").waitFor();
  await first.stop();
  await user.press("1.Ra1-a8 # !");
  await user.sees("The server does not answer");
  t.after((await serve(new URL(first.address).port)).stop);
  await user.page.reload();
  await user.finds("a1, white rook");
  await user.press("1.Ra1-a8 # !");
  await user.finds("a8, white rook");
});

test("a piece is dragged onto a level of Incubus, and a board is resized", async (t) => {
  const user = await visit(t, "#compose");
  await user.field("Variant").selectOption("incubus");
  await user.button("White amazon").dragTo(user.square("3d4"));
  await user.reads(/\|8\/8\/8\/8\/3Z4\/8\/8\/8\|/);
  await user.press("New");
  await user.button("Black queen").dragTo(user.square("b2"));
  await user.enter("Files", "12");
  await user.finds("l8", "b2, black queen");
});

test("each tab keeps its own problem", async (t) => {
  const first = await visit(t, "#compose");
  await first.write("pieces white Ka1 black Kh8");
  await first.finds("a1, white king");
  const second = new User(await first.page.context().newPage());
  await second.page.goto(`${server.address}#compose`);
  await second.finds("a1, white king");
  await second.write("pieces white Kb1 black Kh8");
  await second.finds("b1, white king");
  await first.page.reload();
  await first.finds("a1, white king");
});

test("the engine reads every stipulation, option and twin that the lists offer", async () => {
  const words = (/** @type {{ name: string, example?: string }} */ { name, example = "" }) =>
    `${name} ${example}`;
  const post = { method: "POST", headers: { "Content-Type": "application/json" } };
  const listed = await (await fetch(`${server.address}api/list`, { ...post, body: "{}" })).text();
  const terms = listed.split("\n").flatMap((line) => (line ? [JSON.parse(line)] : []));
  assert.ok(ofSort(terms, "goal").length > 0);
  const lines = [
    ...stipulations(terms, "#2").map(({ name }) => `stipulation ${name}\npieces white Ke1 black Ke8`),
    ...ofSort(terms, "option").map((option) => `option ${words(option)}`),
    ...ofSort(terms, "change").map((twin) => `twin ${words(twin)}`),
  ];
  const refused = [];
  for (const line of lines) {
    const position =
      line.includes("pieces") && !line.includes("=>") ? "" : "pieces white Kd2 Ra1 Bb2 black Ke6 Pg5";
    const body = JSON.stringify({ problem: { text: `stipulation h#2\n${position}\n${line}` } });
    const { error } = await (await fetch(`${server.address}api/problem`, { ...post, body })).json();
    if (error) refused.push(`${line}: ${error.message}`);
  }
  assert.deepEqual(refused, []);
});

test("a constructed game becomes a proof game", async (t) => {
  const user = await visit(t, "#construct");
  await user.press("Construct");
  await user.sees("8 games. No game is shorter.");
  await user.finds("h4, black queen");
  await user.page.reload();
  await user.sees("8 games. No game is shorter.");
  await user.press("Qh4#");
  await user.finds("h4, black queen");
  await user.press("Open as a proof game");
  await user.reads(/dia2\.0/);
  await user.press("Solve");
  await user.sees("Cooked: 2 solutions");
});
