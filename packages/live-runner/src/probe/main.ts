import { existsSync, mkdirSync, renameSync, unlinkSync, writeFileSync } from 'node:fs';
import { dirname } from 'node:path';
import { type EditorFacts, probeFile } from './exchange';
import { type Request, runProbes } from './probes';

declare const Editor: {
  App: { version: string };
  Project: { path: string };
  Message: { request: Request };
};

let watch: NodeJS.Timeout | undefined;

function publish(name: 'editor' | 'replies', content: unknown): void {
  const file = probeFile(Editor.Project.path, name);
  mkdirSync(dirname(file), { recursive: true });
  writeFileSync(`${file}.part`, JSON.stringify(content));
  renameSync(`${file}.part`, file);
}

export function load(): void {
  const real = process.versions.electron && !process.versions.creatorSimulator;
  const facts: EditorFacts = { kind: real ? 'creator' : 'simulator', version: Editor.App.version };
  publish('editor', facts);
  const request = probeFile(Editor.Project.path, 'request');
  clearInterval(watch);
  watch = setInterval(async () => {
    if (!existsSync(request)) return;
    unlinkSync(request);
    publish('replies', await runProbes((...args) => Editor.Message.request(...args), Editor.Project.path));
  }, 100);
}

export function unload(): void {
  clearInterval(watch);
}
