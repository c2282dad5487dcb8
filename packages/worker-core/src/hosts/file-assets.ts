import { existsSync, mkdirSync } from 'node:fs';
import { posix } from 'node:path';
import { newMeta, type Project } from '@cocos-mcp/project-model';
import type { AssetPort } from '../host';
import { writeProjectFile } from './write-file';

/** Does to plain files what Creator's asset database would. */
export class FileAssets implements AssetPort {
  constructor(private readonly project: Project) {}

  async create(url: string, content: string | Uint8Array | null, uuid?: string): Promise<void> {
    const { root, assets } = this.project;
    const folder = url.slice(0, url.lastIndexOf('/'));
    if (!existsSync(assets.pathOf(folder))) await this.create(folder, null);
    const path = assets.pathOf(url);
    const { name, ext } = posix.parse(url);
    if (content === null) mkdirSync(path);
    else writeProjectFile(root, path, content);
    const meta = newMeta(content === null ? 'directory' : ext.slice(1), name, uuid);
    writeProjectFile(root, `${path}.meta`, `${JSON.stringify(meta, null, 2)}\n`);
  }

  async save(url: string, content: string | Uint8Array): Promise<void> {
    writeProjectFile(this.project.root, this.project.assets.pathOf(url), content);
  }
}
