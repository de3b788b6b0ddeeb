// Beside main.ts, because in the exe `import.meta.url` is the entry's location. .ci/compile.ts lists each worker too.
export const READ_WORKER = new URL("./ingest/read-worker.ts", import.meta.url);
