import { fileURLToPath } from 'node:url';

/** The path of a file or folder beside the command's bundle. For `import.meta.url`, see `tools-url.js`. */
export function bundledPath(name: string): string {
  return fileURLToPath(new URL(`../../${name}`, import.meta.url));
}
