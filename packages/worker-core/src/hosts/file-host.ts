import type { Asset, CocosDocument, Project } from '@cocos-mcp/project-model';
import type { AssetPort, DocumentWrite, Host, WriteReceipt } from '../host';
import { requireWritable } from './disk';
import { FileAssets } from './file-assets';
import { Seen } from './seen';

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
