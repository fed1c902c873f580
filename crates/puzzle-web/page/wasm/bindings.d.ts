// What we use of the script that wasm-bindgen writes here in the built site.

export function initSync(options: { module: WebAssembly.Module }): void;
export function perform(task: string, file: Uint8Array): string;
