// Drives real pages in headless Chromium, which is found in $CHROMIUM or on the PATH.

import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { existsSync, mkdtempSync, readFileSync, rmSync, statSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { delimiter, join } from "node:path";
import { after, test } from "node:test";
import { pathToFileURL } from "node:url";

import { chromium } from "playwright-core";

/** @typedef {import("playwright-core").Page} Page */

const scratch = mkdtempSync(join(tmpdir(), "player-"));
const program = process.platform === "win32" ? "chromium.exe" : "chromium";
const onPath = (process.env.PATH ?? "").split(delimiter).map((folder) => join(folder, program));
const browser = await chromium.launch({
  executablePath: process.env.CHROMIUM ?? onPath.find(existsSync),
});

after(async () => {
  await browser.close();
  rmSync(scratch, { recursive: true });
});

/**
 * @param {string} puzzle
 * @param {string[]} words
 * @returns {Buffer} What the puzzle's command printed.
 */
function run(puzzle, ...words) {
  return execFileSync("cargo", ["run", "--quiet", "--package", puzzle, "--", ...words]);
}

/**
 * Opens what `show` makes. Any script error or request for something else fails the test.
 * @param {string} puzzle
 * @param {string[]} words
 * @returns {Promise<Page>}
 */
async function open(puzzle, ...words) {
  const file = join(scratch, "page.html");
  run(puzzle, "show", ...words, "--out", file, "--force");
  const page = await browser.newPage({ offline: true });
  page.on("pageerror", (error) => assert.fail(error));
  page.on("request", (request) => assert.equal(request.url(), pathToFileURL(file).href));
  await page.goto(pathToFileURL(file).href);
  await page.waitForSelector("#caption:not(:empty)");
  return page;
}

/** @type {(page: Page) => Promise<number>} */
const step = async (page) => Number(await page.inputValue("#jump"));

/** @type {(page: Page) => Promise<string>} */
const board = (page) =>
  page.locator("#board").evaluate((/** @type {HTMLCanvasElement} */ canvas) => canvas.toDataURL());

/**
 * @param {Page} page
 * @param {Buffer} png
 * @returns {Promise<boolean>} Whether the board's pixels stand, exactly, somewhere in the picture.
 */
function isDrawnIn(page, png) {
  return page.locator("#board").evaluate(async (/** @type {HTMLCanvasElement} */ canvas, data) => {
    const picture = Object.assign(new Image(), { src: `data:image/png;base64,${data}` });
    await picture.decode();
    const poster = new OffscreenCanvas(picture.width, picture.height).getContext("2d");
    poster?.drawImage(picture, 0, 0);
    const { width, height } = canvas;
    const shown = canvas.getContext("2d")?.getImageData(0, 0, width, height).data;
    return Array.from({ length: picture.height - height }).some((_, top) => {
      const drawn = poster?.getImageData((picture.width - width) >> 1, top, width, height).data;
      return shown?.every((byte, index) => byte === drawn?.[index]);
    });
  }, png.toString("base64"));
}

for (const puzzle of ["day15-chiton", "day15-warehouse", "day20-jigsaw", "day22-slabs"]) {
  test(`${puzzle} plays forward and back to the frame that the PNG shows`, async () => {
    const [page, png] = [await open(puzzle, "--sample"), join(scratch, "frame.png")];
    const first = await board(page);
    run(puzzle, "show", "--sample", "--step", "3", "--out", png, "--force");
    await page.click("#last");
    assert.equal(await isDrawnIn(page, readFileSync(png)), false);
    await page.fill("#jump", "3");
    await page.keyboard.press("Enter");
    assert.equal(await isDrawnIn(page, readFileSync(png)), true);
    await page.click("#first");
    assert.equal(await board(page), first);
    assert.ok((await page.locator("#legend li").count()) > 1);
  });
}

test("keys and buttons step, play, pause and change speed", async () => {
  const page = await open("day15-warehouse", "--sample");
  for (const key of ["ArrowLeft", "ArrowRight", "ArrowRight", "ArrowLeft"]) {
    await page.keyboard.press(key);
  }
  assert.match(await page.innerText("#caption"), /^Move 1 /);
  await page.click("#forward");
  await page.click("#forward");
  await page.click("#back");
  assert.equal(await step(page), 2);

  await page.keyboard.press("ArrowDown");
  assert.equal(await page.inputValue("#speed"), "5");
  await page.keyboard.press(" ");
  await page.waitForSelector("#caption:text-matches('^Move ([4-9]|..) ')");
  await page.click("#play");
  const paused = await step(page);
  await page.waitForTimeout(500);
  assert.equal(await step(page), paused);

  await page.selectOption("#speed", "1000");
  await page.click("#play");
  await page.waitForSelector("#play:text('Play')");
  assert.equal(await step(page), Number(await page.innerText("#total")));
});

test("a full-size warehouse keeps every move, in under 2 MB", async () => {
  const input = join(scratch, "full.txt");
  writeFileSync(input, run("day15-warehouse", "generate"));
  const page = await open("day15-warehouse", input, "--part", "2");
  assert.ok(statSync(join(scratch, "page.html")).size < 2e6);
  await page.fill("#scrubber", "12345");
  assert.match(await page.innerText("#caption"), /^Move 12,345 /);
  await page.keyboard.press("End");
  const answer = run("day15-warehouse", input, "--part", "2").toString().trim();
  assert.match(await page.innerText("#caption"), new RegExp(`^Move 20,000 .* ${answer}$`));
});

test("names and labels stay text", async () => {
  const [name, label] = ["<img src=x>&amp;.txt", "</script><b>"];
  writeFileSync(join(scratch, name), `0,0,1~0,0,1 <- ${label}\n0,0,5~0,0,5\n`);
  const page = await open("day22-slabs", join(scratch, name), "--brick", "1");
  await page.keyboard.press("End");
  assert.ok((await page.innerText("#title")).includes(name));
  assert.ok((await page.innerText("body")).includes(label));
  assert.equal(await page.locator("img, b").count(), 0);
});
