import { mkdirSync, writeFileSync } from 'node:fs';
import { basename, dirname, join } from 'node:path';
import { scratchFolder } from '@test/projects';
import { importedMeta, metaText } from '../src/assets';
import { Project } from '../src/index';

/** Writes files under `assets/`, each with a new meta unless `bare`. */
export function addFiles(project: Project, files: Record<string, string>, bare = false) {
  for (const [name, text] of Object.entries(files)) {
    const path = join(project.root, 'assets', name);
    mkdirSync(dirname(path), { recursive: true });
    writeFileSync(path, text);
    if (!bare) writeFileSync(`${path}.meta`, metaText(importedMeta(basename(name), Buffer.from(text))));
  }
  project.refresh();
}

export function scratchProject(files: Record<string, string>) {
  const project = new Project(scratchFolder());
  addFiles(project, files);
  return project;
}
