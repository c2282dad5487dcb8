import type { Project } from '@cocos-mcp/project-model';
import type { CocosDocument } from '@cocos-mcp/project-model/documents';
import type { Asset } from '@cocos-mcp/project-model/kinds';
import { requireWritable } from '../disk/operations';
import { Seen } from '../disk/seen';
import type { AssetPort, DocumentWrite, Host, WriteReceipt } from '../ports/host';
import { FileAssets } from './file-assets';

/** A project folder with no editor: the files are all there is. */
export class FileHost implements Host {
  readonly mode = 'headless';
  readonly assets: AssetPort;

  constructor(private readonly project: Project) {
    this.assets = new FileAssets(project);
  }

  async show(asset: Asset): Promise<CocosDocument> {
    return this.project.documents.read(asset);
  }

  async preflight({ asset }: DocumentWrite): Promise<void> {
    requireWritable(this.project.assets.pathOf(asset.url), asset.url);
  }

  async write({ asset, before, after }: DocumentWrite): Promise<WriteReceipt> {
    const { root, assets } = this.project;
    const seen = new Seen(root).read(assets.pathOf(asset.url), Buffer.from(before.document.text));
    await this.assets.save(asset.url, after.text, seen);
    return { saved: true };
  }
}
