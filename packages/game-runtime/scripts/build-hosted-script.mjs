// Builds the script that game-runner puts into a page before the game's own.
import { writeFileSync } from 'node:fs';
import { build } from 'esbuild';

const SHIMS = { cc: 'module.exports = globalThis.cocosMcpEngine', 'cc/env': 'exports.DEBUG = true' };

const { outputFiles, metafile } = await build({
  entryPoints: ['src/hosted/main.ts'],
  bundle: true,
  format: 'iife',
  target: 'es2022',
  minify: true,
  external: ['util', 'timers', 'timers/promises'],
  // The game gets a virtual clock, and the runtime's own time-outs must not follow it.
  banner: { js: '{const{setTimeout,clearTimeout,setInterval,Date,performance}=globalThis;' },
  footer: { js: '}' },
  plugins: [
    {
      name: 'engine',
      setup(builder) {
        builder.onResolve({ filter: /^cc(\/env)?$/ }, ({ path }) => ({ path, namespace: 'engine' }));
        builder.onLoad({ filter: /./, namespace: 'engine' }, ({ path }) => ({ contents: SHIMS[path] }));
      },
    },
  ],
  write: false,
  outfile: 'dist/hosted-script.js',
  metafile: true,
});
writeFileSync(
  'dist/hosted-script.js',
  `export const HOSTED_SCRIPT = ${JSON.stringify(outputFiles[0].text)};\n`,
);
// For the release's SBOM.
writeFileSync('dist/metafile-hosted-script.js.json', JSON.stringify(metafile));
