import { test } from "node:test";
import { visit } from "./harness.js";

test("Mab replies in Incubus, whose moves are marked across the levels", async (t) => {
  const user = await visit(t, "#gallery");
  await user.press(/^Incubus/);
  await user.finds("4e1, white king", "8e8, black commoner");
  await user.click("4b1");
  await user.finds("3c3, legal move", "4c3, legal move", "5c3, legal move");
  await user.click("5c3");
  await user.page.locator(".score .move").nth(1).waitFor();
  await user.sees("White to move", ".verdict");
  await user.press("Take back");
  await user.finds("4b1, white nightrider", "5c3");
});

test("the analysis gives lines, and the verdict of an endgame table", async (t) => {
  const user = await visit(t, "#play");
  await user.begin("chess", { fen: "k7/8/2K5/8/8/8/8/7R w" });
  await user.page.getByLabel("Analyse the position").check();
  await user.sees("Endgame table KRvK: White wins in 2");
  await user.page.locator('[role="meter"][aria-valuenow="100"]').waitFor();
  await user.sees("#2", ".lines");
});
