// The page as a whole: its size, its server, and who can use it.

import assert from "node:assert/strict";
import { spawn } from "node:child_process";
import { readFileSync, readdirSync } from "node:fs";
import { join } from "node:path";
import { createInterface } from "node:readline";
import { test } from "node:test";
import { gzipSync } from "node:zlib";

import { BUILT, PHONE, newProfile, open, sees, type } from "./browser.js";
import { ROOT } from "./programs.js";

/** Each view with something in it, and what then shows that it is ready. */
const VIEWS = [
  [`#puzzles?${new URLSearchParams({ input: "0,0,1~2,0,1" })}`, "#caption"],
  ["#play", "#solved-count"],
  ["#visualizer", "#caption"],
];

test("all its files together are under 1 MB, compressed", (context) => {
  const entries = readdirSync(BUILT, { recursive: true, withFileTypes: true });
  const files = entries.filter((entry) => entry.isFile());
  const sizes = files.map(
    (file) => gzipSync(readFileSync(join(file.parentPath, file.name))).length,
  );
  const total = sizes.reduce((sum, size) => sum + size);
  context.diagnostic(`${total} bytes in ${files.length} files`);
  assert.ok(files.some(({ name }) => name.endsWith(".wasm")));
  assert.ok(total < 1_000_000, `${total} bytes`);
});

test("`cargo xtask web` serves it on loopback", async (context) => {
  // It leads a process group, so that cargo and the server can be ended together.
  const command = spawn("cargo", ["xtask", "web", "--port", "0"], {
    cwd: ROOT,
    detached: true,
    stdio: ["ignore", "pipe", "inherit"],
  });
  context.after(() => command.pid && command.exitCode === null && process.kill(-command.pid));
  let site;
  for await (const line of createInterface(command.stdout)) {
    site = line.match(/http:\/\/127\.0\.0\.1:\d+\//)?.[0];
    if (site) break;
  }
  assert.ok(site);
  const page = await (await newProfile({}, site)).newPage();
  await page.goto(site);
  await page.fill("#input", "12\n34");
  await sees(page, "#caption", "6");
  assert.equal((await fetch(`${site}Cargo.toml`)).status, 404);
});

test("on a phone nothing overflows, and every control is named and large enough", async () => {
  const profile = await newProfile(PHONE);
  for (const [fragment, ready] of VIEWS) {
    const page = await open(fragment, profile);
    await sees(page, ready, /./);
    const width = await page.evaluate(() => document.documentElement.scrollWidth);
    assert.equal(width, PHONE.viewport.width, fragment);

    const outline = await page.locator("body").ariaSnapshot();
    assert.match(outline, /- button "/);
    assert.doesNotMatch(outline, /- (button|textbox|combobox|checkbox|slider|link|img)(:|$| \[)/m);
    const controls = page.locator("button, select, nav a").filter({ visible: true });
    const small = await controls.evaluateAll((/** @type {HTMLElement[]} */ all) =>
      all
        .filter((control) => Math.min(control.offsetWidth, control.offsetHeight) < 44)
        .filter((control) => control.checkVisibility())
        .map((control) => control.innerText),
    );
    assert.deepEqual(small, []);
  }
});

test("a sample can be reached, solved and stepped by keys alone", async () => {
  const page = await open();
  await page.waitForSelector("#gallery button");
  /** @param {string} selector */
  const tabTo = async (selector) => {
    const MOST_TABS = 30;
    for (let tabs = 0; (await page.locator(`${selector}:focus`).count()) === 0; tabs++) {
      assert.ok(tabs < MOST_TABS, `Tab does not reach ${selector}`);
      await type(page, "Tab");
    }
  };
  await tabTo("#gallery button:nth-child(2)");
  await type(page, "Enter");
  await sees(page, "#caption", "Part 1");
  await tabTo("#board");
  await type(page, "Home");
  await sees(page, "#caption", "The start");
});

test("the colours follow the system, unless the user chooses", async () => {
  const page = await open("", await newProfile({ colorScheme: "dark" }));
  const isDark = async () => {
    const colour = await page.evaluate(() => getComputedStyle(document.body).backgroundColor);
    return Number(colour.match(/\d+/)) < 128;
  };
  assert.ok(await isDark());
  await page.getByLabel("Colours").selectOption("light");
  await page.reload();
  assert.ok(!(await isDark()));
});
