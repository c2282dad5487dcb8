// Builds the file that `install_runtime` puts into a project. It is TypeScript because Creator imports that
// with no settings and no extension, and because the typings can then live in the same file.
import { readFileSync, writeFileSync } from 'node:fs';
import { build } from 'esbuild';
import { minify } from 'terser';

const { version } = JSON.parse(readFileSync('package.json', 'utf8'));
const { outputFiles, metafile } = await build({
  stdin: {
    contents:
      "import { connect, defineTool } from './src/cocos'; Object.assign(runtime, { connect, defineTool });",
    resolveDir: '.',
  },
  bundle: true,
  format: 'esm',
  target: 'es2020',
  // Plain assignments need no helper, and the file has a size limit.
  tsconfigRaw: { compilerOptions: { useDefineForClassFields: false } },
  external: ['cc', 'cc/env'],
  write: false,
  outfile: 'dist/project-script.js',
  metafile: true,
});
const { code } = await minify(outputFiles[0].text, {
  module: true,
  ecma: 2020,
  compress: { passes: 2 },
  format: { wrap_func_args: false },
});

const script = `// Cocos MCP game runtime ${version}, MIT licence. install_runtime replaces this file, so do not edit it.
// @ts-nocheck
/* eslint-disable */
${readFileSync('src/api.ts', 'utf8')}
const runtime = {};
${code}
/** Connects to Cocos MCP on this machine. It does nothing in a release build, unless \`enabled\` is true. */
export const connect: (options?: ConnectOptions) => Connection = runtime.connect;
export const defineTool: DefineTool = runtime.defineTool;
`;
writeFileSync('dist/project-script.js', `export const PROJECT_SCRIPT = ${JSON.stringify(script)};\n`);
// For the release's SBOM.
writeFileSync('dist/metafile-project-script.js.json', JSON.stringify(metafile));
