#!/usr/bin/env node
import { existsSync } from 'node:fs';
import { join, resolve } from 'node:path';
import { parseArgs } from 'node:util';
import { serveControl } from './control';
import { Creator } from './creator';

function fail(message: string, code: number): never {
  console.error(message);
  process.exit(code);
}

// With this inherited, Creator's binary is a plain Node that knows none of Creator's options.
if (process.env.ELECTRON_RUN_AS_NODE) fail('bad option: --project', 9);

const { values } = parseArgs({
  options: {
    project: { type: 'string' },
    nologin: { type: 'boolean', default: false },
    scene: { type: 'string' },
    'multi-tab': { type: 'boolean', default: false },
    'startup-ms': { type: 'string', default: '30' },
    'creator-version': { type: 'string', default: '3.8.8' },
    language: { type: 'string', default: 'en' },
    'exec-path': { type: 'string' },
    'node-version': { type: 'string' },
  },
});
if (!values.project || !existsSync(join(values.project, 'package.json'))) {
  fail(`--project must name a Creator project, not ${values.project}`, 32);
}
if (values['exec-path']) process.execPath = values['exec-path'];
if (values['node-version'])
  Object.defineProperty(process.versions, 'node', { value: values['node-version'] });

const creator = new Creator({
  project: resolve(values.project),
  version: values['creator-version'],
  language: values.language,
  skipLogin: values.nologin,
  multiTab: values['multi-tab'],
  scene: values.scene,
  startupMs: Number(values['startup-ms']),
});

// Creator shows an extension's uncaught errors in its console, and carries on.
process.on('uncaughtException', (error) => console.error(error));
for (const stream of [process.stdout, process.stderr]) stream.on('error', () => undefined);
for (const signal of ['SIGTERM', 'SIGINT']) process.once(signal, () => void creator.quit());

const started = creator.start().catch((error: Error) => fail(`${error.stack}`, 1));
serveControl(creator, started);
