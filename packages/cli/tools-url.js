// Stands for `import.meta.url` in the command's bundles. They then find CanvasKit, the type checker and the other large
// files in the extension that the command carries, and it ships each of them once.
import { join } from 'node:path';
import { pathToFileURL } from 'node:url';

export const toolsUrl = pathToFileURL(join(__dirname, 'cocos-mcp-server/dist/worker.cjs')).href;
