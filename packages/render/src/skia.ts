import { existsSync } from 'node:fs';
import { createRequire } from 'node:module';
import { fileURLToPath } from 'node:url';
import type { CanvasKit } from 'canvaskit-wasm';

let loading: Promise<CanvasKit> | undefined;

/** A self-contained bundle has the WebAssembly file beside it; an installed package finds it in its dependency. */
function wasmPath(): string {
  const bundled = fileURLToPath(new URL('canvaskit.wasm', import.meta.url));
  return existsSync(bundled)
    ? bundled
    : createRequire(import.meta.url).resolve('canvaskit-wasm/bin/canvaskit.wasm');
}

/** Skia as WebAssembly, loaded by the first picture. */
export function loadSkia(): Promise<CanvasKit> {
  loading ??= import('canvaskit-wasm').then(({ default: start }) => start({ locateFile: wasmPath }));
  return loading;
}
