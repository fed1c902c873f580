// Playing Sokoban by keys, mouse and touch.

import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { join } from "node:path";
import { test } from "node:test";

import {
  PHONE,
  newProfile,
  open,
  openFile,
  press,
  replaceWorkers,
  sees,
  takeLink,
  type,
} from "./browser.js";
import { ROOM, centreOf, playLink } from "./levels.js";
import { ROOT, run } from "./programs.js";

/** @import { Page } from "playwright-core" */

/** @type {(page: Page, row: number, column: number) => Promise<void>} */
async function clickCell(page, row, column) {
  const { x, y } = await centreOf(page, ROOM, row, column);
  await page.mouse.click(x, y);
}

test("keys win the first level, and nothing moves until the next", async () => {
  const page = await open("#play");
  await sees(page, "#level-title", "First push");
  await sees(page, "#game-status", "Walk into a box");
  await type(page, "ArrowRight", "d", "ArrowRight", "ArrowRight", "ArrowLeft");
  await sees(page, "#game-status", "Solved in 4 moves, 2 pushes");
  await sees(page, "#solved-count", "1 of 15 solved");
  assert.equal(await page.innerText("#score"), "4 moves, 2 pushes");
  await press(page, "Go on");
  await sees(page, "#level-number", "2 of 15");
  await page.getByRole("button", { name: "Level 1, First push, solved" }).click();
  await sees(page, "#bests", "4 moves, 2 pushes");
});

test("undo, redo and reset outlast a reload", async () => {
  const page = await open(playLink(ROOM));
  await type(page, "ArrowDown", "ArrowRight", "ArrowUp", "u");
  await page.waitForSelector("#redo[aria-disabled=false]");
  await page.reload();
  await sees(page, "#score", "2 moves, 1 push");
  await press(page, "Redo");
  await sees(page, "#score", "3 moves");
  await press(page, "Reset");
  await sees(page, "#score", "0 moves");
});

test("a click walks, two push a box round a corner, and one undo takes that back", async () => {
  const page = await open(playLink(ROOM));
  await sees(page, "#score", "0 moves");
  await clickCell(page, 1, 4);
  await sees(page, "#score", "3 moves, 0 pushes");
  await clickCell(page, 2, 2);
  await sees(page, "#game-status", "Choose a dot");
  await clickCell(page, 3, 4);
  await sees(page, "#game-status", /Solved in \d+ moves, 3 pushes/);
  await press(page, "Undo");
  await sees(page, "#score", "3 moves, 0 pushes");
});

test("a finger swipes, taps a cell and presses the arrows", async () => {
  const page = await open(playLink(ROOM), await newProfile(PHONE));
  await sees(page, "#score", "0 moves");
  const { x, y } = await centreOf(page, ROOM, 3, 2);
  const screen = await page.context().newCDPSession(page);
  await screen.send("Input.dispatchTouchEvent", { type: "touchStart", touchPoints: [{ x, y }] });
  const moved = [{ x: x + 40, y }];
  await screen.send("Input.dispatchTouchEvent", { type: "touchMove", touchPoints: moved });
  await screen.send("Input.dispatchTouchEvent", { type: "touchEnd", touchPoints: [] });
  await page.waitForSelector("#game[aria-label*='row 1, column 2']");
  await page.touchscreen.tap(x, y);
  await page.waitForSelector("#game[aria-label*='row 3, column 2']");
  await page.getByRole("button", { name: "Left" }).tap();
  await page.waitForSelector("#game[aria-label*='row 3, column 1']");
});

test("a lost position is pointed out, until it is undone", async () => {
  const page = await open(playLink(ROOM));
  await type(page, "s", "s", "d", "w");
  await sees(page, "#game-status", "This position is lost");
  assert.ok(await page.isVisible("#go-back"));
  await type(page, "u");
  await page.waitForSelector("#game-panel[data-state=open]");
});

test("a level that was lost from the start offers no way back", async () => {
  const page = await open(playLink("######\n#$ @.#\n######"));
  await type(page, "a");
  await sees(page, "#score", "1 move");
  await sees(page, "#game-status", "This level cannot be solved");
  assert.ok(await page.isHidden("#go-back"));
});

test("a lost position marks its stuck box, and one key goes back to where it could be won", async () => {
  const page = await open(playLink(ROOM));
  await type(page, ..."ssdwaw");
  await page.waitForSelector("#game[aria-label*='The box at row 1, column 2 is stuck']");
  await type(page, "d", "b");
  await sees(page, "#game-status", "Went back 2 pushes, to the last position that can be won.");
  await page.reload();
  await sees(page, "#score", "3 moves, 0 pushes");
});

test("each new level of a grade is another, and is kept", async () => {
  const page = await open("#play");
  for (const [grade, title] of [
    ["Easy", "Easy 1"],
    ["Easy", "Easy 2"],
    ["Hard", "Hard 1"],
  ]) {
    await press(page, grade);
    await sees(page, "#level-title", title);
  }
  await page.reload();
  await sees(page, "#level-title", "Hard 1");
  // WebAssembly has 32-bit pointers, and a seed must still give the command line's level.
  const link = new URLSearchParams((await takeLink(page, "#share-level")).split("?")[1]);
  const flags = "generate --json --min-pushes 26 --max-pushes 40".split(" ");
  const line = JSON.parse(run("sokoban", flags).stdout);
  const answer = JSON.stringify({ board: link.get("puzzle"), solution: line.solution });
  assert.equal(run("sokoban", ["verify", "-"], answer).status, 0);
  await type(page, "h");
  await sees(page, "#game-status", "Hint: push the marked box");
});

test("a hint names the next push, and goes once a box has moved", async () => {
  const page = await open("#play");
  await sees(page, "#level-title", "First push");
  await type(page, "n", "h");
  await sees(page, "#game-status", "Hint: push the marked box left.");
  await type(page, ..."wdddddsa");
  await sees(page, "#score", "8 moves, 1 push");
  await sees(page, "#game-status", "You cannot pull");
});

test("several pushers take turns, and get no hint", async () => {
  const page = await open(playLink("######\n#@$. #\n# .$@#\n######"));
  await type(page, "h");
  await sees(page, "#game-status", "no hints for several pushers");
  await type(page, "ArrowRight", "2", "ArrowLeft");
  await sees(page, "#game-status", "Solved in 2 moves, 2 pushes");
});

test("a search for a hint that fails says so, and can be asked for again", async () => {
  const profile = await newProfile();
  const page = await open(playLink("######\n#@$. #\n# .$@#\n######"), profile);
  await sees(page, "#score", "0 moves");
  const restore = await replaceWorkers(profile, "throw new Error('broken')");
  await type(page, "h");
  await sees(page, "#game-status", "There is no hint: the worker failed");
  await restore();
  await type(page, "h");
  await sees(page, "#game-status", "no hints for several pushers");
});

test("a level whose boxes each have their own goal is refused", async () => {
  const problem = readFileSync(
    join(ROOT, "crates/sokoban/tests/all/answers/g-robot-own-goals.pddl"),
  );
  const page = await open("#play");
  await openFile(page, "#open-levels", problem);
  await sees(page, "#level-problem", "each box has its own goal, which the game cannot honour");
  assert.ok(await page.isHidden("#game-panel"));
});

test("bad bytes get a warning with their line, and no flag is suggested", async () => {
  const file = Buffer.from("#####\n#@$.#\n#####\nTitle: Caf\xe9\n", "latin1");
  for (const [view, button, ready] of [
    ["#play", "#open-levels", "#level-title"],
    ["#visualizer", "#open-puzzle", "#caption"],
  ]) {
    const page = await open(view);
    await sees(page, ready, /./);
    await openFile(page, button, file);
    await sees(page, `${view}-view`, /line 4: .*not valid UTF-8/i);
    assert.doesNotMatch(await page.innerText(`${view}-view`), /--encoding/);
  }
});

test("a large collection is paged, its bad level hides no other, and it outlasts a reload", async () => {
  const corridor = (/** @type {number} */ length) =>
    `${"#".repeat(length + 5)}\n#@$${" ".repeat(length)}.#\n${"#".repeat(length + 5)}\n`;
  const levels = Array.from({ length: 25 }, (_, index) => `${corridor(index)}Title: <b>${index}`);
  levels[1] = "#####\n#@$$#\n#####";
  const page = await open("#play");
  await openFile(page, "#open-levels", levels.join("\n\n"), "<b>mine.sok");
  await sees(page, "#level-title", "<b>0");
  await type(page, "n");
  await sees(page, "#level-problem", "goal");
  await press(page, "Later");
  await page.getByRole("button", { name: "Level 25," }).click();
  await sees(page, "#level-number", "25 of 25");
  await page.reload();
  await sees(page, "#level-title", "<b>24");
  assert.equal(await page.locator("b").count(), 0);

  await openFile(page, "#open-levels", "Hello");
  await sees(page, "#collection-problem", "no Sokoban board");
  await page.getByLabel("Collection").selectOption("Built-in levels");
  await sees(page, "#level-title", "First push");
});

test("a level can be sent as a link, or taken to the visualizer with its moves", async () => {
  const page = await open("#play");
  await type(page, "d", "d", "d");
  await sees(page, "#score", "3 moves");
  const visitor = await open(await takeLink(page, "#share-level"));
  await type(visitor, "d", "d", "d", "d");
  await sees(visitor, "#game-status", "Solved");
  await press(page, "Open in the visualizer");
  await sees(page, "#replay-verdict", "Not solved, after 3 moves");
  assert.equal(await page.inputValue("#solution"), "rrR");
});

test("a link to a level that is not there says so, and the others can be played", async () => {
  const page = await open(`${playLink(ROOM)}&level=99`);
  await sees(page, "#level-problem", "no level 99: the last is 1");
  await page.getByRole("button", { name: "Level 1," }).click();
  await sees(page, "#level-number", "1 of 1");
});

test("after its worker fails, the game goes on from the last move", async () => {
  const profile = await newProfile();
  const page = await open("#play", profile);
  await type(page, "d", "d");
  await sees(page, "#score", "2 moves");
  const restore = await replaceWorkers(profile, "throw new Error('broken')");
  await page.reload();
  await sees(page, "#level-problem", "The worker failed");
  await restore();
  await page.locator("#level-problem").getByText("Try again").click();
  await sees(page, "#score", "2 moves");
});

test("a title that is only a number is called a level", async () => {
  const page = await open(playLink(`${ROOM}\nTitle: 7`));
  await sees(page, "#level-title", "Level 7");
});
