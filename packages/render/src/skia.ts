import { existsSync } from 'node:fs';
import { createRequire } from 'node:module';
import { fileURLToPath } from 'node:url';
import type { CanvasKit } from 'canvaskit-wasm';

/** Skia starts with this much. */
const MAX_IDLE_HEAP_BYTES = 128 * 1024 * 1024;

let idle: CanvasKit | undefined;
let turn: Promise<unknown> = Promise.resolve();

/** A self-contained bundle has the WebAssembly file beside it; an installed package finds it in its dependency. */
function wasmPath(): string {
  const bundled = fileURLToPath(new URL('canvaskit.wasm', import.meta.url));
  return existsSync(bundled)
    ? bundled
    : createRequire(import.meta.url).resolve('canvaskit-wasm/bin/canvaskit.wasm');
}

/** A new instance of Skia as WebAssembly. */
export async function loadSkia(): Promise<CanvasKit> {
  const { default: start } = await import('canvaskit-wasm');
  return start({ locateFile: wasmPath });
}

/**
 * Pictures take turns, so that their memory does not add up. WebAssembly memory never shrinks, so an instance that
 * has grown is left to the garbage collector, as is one that an error may have left in a bad state.
 */
export function withSkia<Result>(draw: (skia: CanvasKit) => Promise<Result>): Promise<Result> {
  const result = turn.then(async () => {
    const skia = idle ?? (await loadSkia());
    idle = undefined;
    const drawn = await draw(skia);
    if ((skia as CanvasKit & { HEAPU8: Uint8Array }).HEAPU8.length <= MAX_IDLE_HEAP_BYTES) idle = skia;
    return drawn;
  });
  turn = result.then(
    () => {},
    () => {},
  );
  return result;
}
