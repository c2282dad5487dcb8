import { existsSync, mkdirSync, renameSync, unlinkSync, writeFileSync } from 'node:fs';
import { dirname } from 'node:path';
import { type EditorFacts, probeFile } from './exchange';
import type { ProbedEditor } from './prober';
import { runProbes } from './probes';

declare const Editor: ProbedEditor & { App: { version: string } };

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
    publish('replies', await runProbes(Editor));
  }, 100);
}

export function unload(): void {
  clearInterval(watch);
}
