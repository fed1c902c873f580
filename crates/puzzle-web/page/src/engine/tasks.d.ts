// Each task of `perform` in the crate's `lib.rs`: what it takes, and what it gives.

/** Lines and columns count from 1. Columns and lengths are in characters. */
export type Place = { line: number; column: number; length: number };
export type Problem = { message: string; hint: string | null; places: Place[] };

/** How far a task has come. */
export type Progress = { fraction?: number; detail?: string };

export type Puzzle = { name: string; title: string; year: number; day: number; sample: string };
export type Input = { puzzle: string; text: string; part: number | null };
export type Answers = { parts: string[]; notes: string[]; warnings: string[] };
export type Judgement = { isRight: boolean; sentences: string[]; note: string | null };

export type Tasks = {
  decode: { takes: { file: Uint8Array }; gives: string };
  puzzles: { takes: {}; gives: Puzzle[] };
  recognise: { takes: { text: string }; gives: string };
  answers: { takes: Input; gives: Answers };
  working: { takes: Input; gives: string };
  picture: { takes: Input; gives: string };
  judge: { takes: { input: Input; answer: string }; gives: Judgement };
};

/** To a worker. */
export type Request = { module: WebAssembly.Module; task: string; takes: { file?: Uint8Array } };

/** From a worker: any number of `progress`, and then one of the others. */
export type Message =
  | { progress: Progress }
  | { value: unknown }
  | { problem: Problem }
  | { crash: string };
