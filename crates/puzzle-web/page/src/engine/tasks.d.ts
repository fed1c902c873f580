// Each task of `perform` in the crate's `lib.rs`: what it takes, and what it gives.

/** Lines and columns count from 1. Columns and lengths are in characters. */
export type Place = { line: number; column: number; length: number };
export type Problem = { message: string; hint: string | null; places: Place[] };

/** How far a task has come. */
/** `best` is a result that is worth keeping if the task never ends. */
export type Progress = { fraction?: number; detail?: string; best?: string };

export type Puzzle = { name: string; title: string; year: number; day: number; sample: string };
export type Input = { puzzle: string; text: string; part: number | null };
export type Answers = { parts: string[]; notes: string[]; warnings: string[] };
export type Judgement = { isRight: boolean; sentences: string[]; note: string | null };

export type Cell = [row: number, column: number];
export type Pieces = { pushers: Cell[]; boxes: Cell[] };
/** Rows of `#` for a wall, `.` for a goal, `-` for floor and a space for what is outside. */
export type Squares = string[];
export type Thumbnail = { squares: Squares; pieces: Pieces };
export type LevelSummary = {
  title: string | null;
  status: "new" | "started" | "solved" | "faulty";
  thumbnail: Thumbnail | null;
};

/** What a search proved. Its moves are from the start of the level. */
export type Finding = { winnable: string } | { lost: string };
export type Action =
  | ("left" | "up" | "right" | "down" | "undo" | "redo" | "reset" | "deselect")
  | { click: Cell }
  | { pusher: number }
  | Finding;
export type Position = {
  /** The way from the last position to this one, which is the last frame. */
  frames: Pieces[];
  pusher: number;
  selected: Cell | null;
  destinations: Cell[];
  lurd: string;
  pushes: number;
  score: string;
  bests: string[];
  bestLurd: string | null;
  canRedo: boolean;
  isSolved: boolean;
  isLost: boolean;
  hint: { box: Cell; direction: string } | null;
};
export type OpenLevel = {
  title: string | null;
  comment: string | null;
  total: number;
  board: string;
  squares: Squares;
  position: Position;
};
/** `record` is the progress of this level alone, if it has changed. */
export type Turn = {
  position: Position;
  refusal: string | null;
  record: string | null;
  isBest: boolean;
};

export type Example = { name: string; puzzle: string; solution: string };
export type SokobanPuzzle = { text: string; number: number };
export type Survey = {
  total: number;
  number: number;
  stored: string | null;
  warnings: string[];
  fault: Problem | null;
};
export type Replay = {
  recording: string;
  marks: [step: number, span: { start: number; end: number }][];
  moves: number;
  isSolved: boolean;
  score: string;
  fault: Problem | null;
};
export type Order = { puzzle: SokobanPuzzle; solution: string; aim: string; seconds: number };
export type Found = { lurd: string | null; outcome: string };

export type Tasks = {
  decode: { takes: { file: Uint8Array }; gives: string };
  puzzles: { takes: {}; gives: Puzzle[] };
  recognise: { takes: { text: string }; gives: string };
  answers: { takes: Input; gives: Answers };
  working: { takes: Input; gives: string };
  picture: { takes: Input; gives: string };
  judge: { takes: { input: Input; answer: string }; gives: Judgement };

  // Playing. A collection's `text` is empty for the built-in levels.
  openLevels: { takes: { file: Uint8Array }; gives: { text: string; warnings: string[] } };
  listLevels: {
    takes: { text: string; progress: string; skip: number; count: number };
    gives: { total: number; solved: number; levels: LevelSummary[] };
  };
  startLevel: { takes: { text: string; number: number; progress: string }; gives: OpenLevel };
  takeTurn: { takes: { action: Action; now: number }; gives: Turn };
  advise: {
    takes: { board: string; lurd: string; isThorough: boolean };
    gives: Finding | { unknown: string };
  };
  merge: {
    takes: { progress: string[] };
    gives: { merged: string; unreadable: { index: number; why: string }[] };
  };
  importProgress: { takes: { file: Uint8Array }; gives: string };

  // The visualizer.
  examples: { takes: {}; gives: Example[] };
  decodeLevels: { takes: { file: Uint8Array }; gives: string };
  survey: { takes: SokobanPuzzle; gives: Survey };
  replay: { takes: { puzzle: SokobanPuzzle; solution: string }; gives: Replay };
  solve: { takes: Order; gives: Found };
  optimize: { takes: Order; gives: Found };
};

/** To a worker. */
export type Request = { module: WebAssembly.Module; task: string; takes: { file?: Uint8Array } };

/** From a worker: any number of `progress`, and then one of the others. */
export type Message =
  { progress: Progress } | { value: unknown } | { problem: Problem } | { crash: string };
