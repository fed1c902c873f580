// Playing Sokoban: which collection and level are open, and the files that come and go.

import { clamp } from "../../player/src/page.js";
import { OpenItem } from "../library/open-item.js";
import { byId, onClick, setShown, setText } from "../shell/dom.js";
import { MEBIBYTE, acceptDrops, chooseFile, readFile, saveFile } from "../shell/files.js";
import { levelNumber, linkTo, nameIn, share } from "../shell/links.js";
import { showRemarks } from "../shell/messages.js";
import { Job } from "../widgets/job.js";
import { ProblemBox } from "../widgets/problem-box.js";
import { connectControls } from "./controls.js";
import { Game } from "./game.js";
import { LevelList } from "./level-list.js";
import { SavedProgress } from "./saved-progress.js";

/** @import { Library } from "../library/library.js" */
/** @import { Command } from "./controls.js" */

/** The library's own limit on a level file. */
const LARGEST_FILE = 32 * MEBIBYTE;

export class PlayView {
  #progress = new SavedProgress();
  #problem = new ProblemBox("collection-problem");
  #importProblem = new ProblemBox("import-problem");
  #game = new Game(this.#progress);
  #list = new LevelList(this.#progress, this.#problem);
  #files = new Job();
  #menu = byId("collection", HTMLSelectElement);
  #library;
  /** While no collection is open, its text is empty, which means the built-in levels. */
  #open;

  /** @param {Library} library */
  constructor(library) {
    const view = byId("play-view", HTMLElement);
    this.#library = library;
    this.#open = new OpenItem(library, "collection");
    this.#open.onOutsideChange = () => view.hidden || this.#showItem();
    library.addEventListener("change", () => view.hidden || this.#fillMenu());
    connectControls((command, isRepeat) => this.#obey(command, isRepeat));
    this.#game.onMilestone = () => this.#list.refresh();
    this.#progress.onChange = () => view.hidden || document.hidden || this.#list.refresh();
    document.addEventListener("visibilitychange", this.#progress.onChange);
    this.#list.onChoose = (number) => {
      this.#goTo(number);
      byId("level-card", HTMLElement).scrollIntoView({ block: "nearest" });
    };
    this.#menu.onchange = () => {
      this.#open.open(this.#menu.value);
      this.#showItem();
      // The arrow keys would otherwise go on changing the collection.
      this.#menu.blur();
      byId("game", HTMLElement).focus({ preventScroll: true });
    };
    acceptDrops(view, (file) => this.#openFile(file));
    onClick("open-levels", () => chooseFile((file) => this.#openFile(file)));
    for (const button of byId("grades", HTMLElement).querySelectorAll("button")) {
      button.onclick = () => this.#generate(button.value);
    }
    onClick("import-progress", () => chooseFile((file) => this.#import(file)));
    onClick("export-progress", () => this.#export());
    onClick("share-level", () => {
      if (this.#game.level) share("play", { puzzle: this.#game.level.excerpt });
    });
    onClick("visualize", () => {
      if (!this.#game.level) return;
      const { title, excerpt, position } = this.#game.level;
      const solution = position.lurd || position.bestLurd;
      location.hash = linkTo("visualizer", { name: title ?? "A level", puzzle: excerpt, solution });
    });
  }

  /** @param {URLSearchParams} link */
  enter(link) {
    const text = link.get("puzzle");
    if (link.has("item")) this.#open.open(link.get("item") ?? "");
    const level = levelNumber(link.get("level"));
    if (text) this.#open.add({ name: nameIn(link), text }, { level });
    this.#showItem();
    // A small screen has room for the board and its buttons, but not for the header too.
    byId("game-buttons", HTMLElement).scrollIntoView({ block: "nearest" });
  }

  leave() {
    this.#game.leave();
  }

  /**
   * @param {Command} command
   * @param {boolean} isRepeat A key that is held must not run ahead of a slow worker.
   */
  #obey(command, isRepeat) {
    if (isRepeat && this.#game.isBusy) return;
    if (command === "nextLevel") this.#goTo(this.#open.place.level + 1);
    else if (command === "previousLevel") this.#goTo(this.#open.place.level - 1);
    else this.#game.act(command);
  }

  #showItem() {
    this.#fillMenu();
    this.#problem.clear();
    showRemarks("collection-remarks", []);
    this.#play(this.#open.place.level);
  }

  #fillMenu() {
    const offered = this.#library.items.filter(
      (item) => item.kind === "collection" && !item.isDeleted,
    );
    const options = offered.map(({ name, key }) => new Option(name, key));
    this.#menu.replaceChildren(new Option("Built-in levels", ""), ...options);
    this.#menu.value = this.#open.item.key;
  }

  /** @param {number} number */
  #goTo(number) {
    const nearest = clamp(number, 1, this.#list.total);
    if (nearest !== this.#open.place.level) this.#play(nearest);
  }

  /** @param {number} number */
  #play(number) {
    const { text } = this.#open.item;
    this.#open.moveTo({ level: number });
    this.#game.open(text, number);
    this.#list.show(text, number);
  }

  /** @param {File} file */
  #openFile(file) {
    this.#files.start(
      async (run) => {
        const bytes = await readFile(file, LARGEST_FILE);
        const { text, warnings } = await run("Opening", "openLevels", { file: bytes });
        this.#open.add({ name: file.name, text });
        this.#showItem();
        showRemarks("collection-remarks", warnings);
      },
      (error) => this.#problem.reportFile(file, error),
    );
  }

  /** @param {string} grade */
  #generate(grade) {
    this.#files.start(
      async (run) => {
        const progress = await this.#progress.read(run);
        const titles = this.#library.items.map((item) => item.name);
        this.#open.add(await run("Making a level", "newLevel", { grade, progress, titles }));
        this.#showItem();
        byId("game", HTMLElement).focus();
      },
      (error) => this.#problem.report(error),
    );
  }

  /** @param {File} file */
  #import(file) {
    setShown("import-note", false);
    this.#importProblem.clear();
    this.#files.start(
      async (run) => {
        const bytes = await readFile(file, LARGEST_FILE);
        this.#progress.add(await run("Importing", "importProgress", { file: bytes }));
        this.#showItem();
        setText("import-note", `“${file.name}” is now merged with your progress.`);
        setShown("import-note", true);
      },
      (error) => this.#importProblem.reportFile(file, error),
    );
  }

  #export() {
    this.#files.start(
      async (run) => saveFile("sokoban-2.json", await this.#progress.read(run)),
      (error) => this.#importProblem.report(error),
    );
  }
}
