import { cpSync, existsSync, mkdirSync, renameSync, rmSync } from 'node:fs';
import { dirname, posix } from 'node:path';
import type { Meta } from '@cocos-mcp/project-model/kinds';
import { type Asset, ROOT, writeMeta } from '../assets/database';
import { internalText } from '../assets/internal';
import type { Handlers } from '../editor/bus';
import { DELAY, later } from '../editor/clock';
import { raiseDialog } from '../editor/dialogs';
import { log } from '../editor/logger';
import { assetInfo, availableUrl } from './asset-query-messages';
import type { Stage } from './stage';

interface OperationOptions {
  overwrite?: boolean;
  rename?: boolean;
}

/** Urls whose file was rewritten, moved or deleted while the editor held them. Real Creator's reaction is unknown. */
export const heldFileWrites: string[] = [];

/** What becomes of content on its way to the file. A Buffer has arrived as an object. */
function asStored(content: unknown): string {
  if (typeof content !== 'string') return JSON.stringify(content, null, 2);
  return content.replaceAll('\r\n', '\n');
}

/** A new script is taken for a template. */
function asCreated(url: string, content: unknown): string | null {
  if (content === null || content === undefined) return null;
  const { name, ext } = posix.parse(url);
  if (ext !== '.ts') return asStored(content);
  return asStored(content)
    .replace(/\/\/.*COMMENTS_GENERATE_IGNORE.*/g, '')
    .replace(/<%(Name|FileBasenameNoExtension|\w+CaseClassName)%>/g, name);
}

/** Create, copy, move and delete answer null, whether or not they worked. */
export function assetWriteMessages(stage: Stage): Handlers {
  const { assets } = stage;

  const writable = (id: string): Asset | undefined => {
    const asset = assets.find(id);
    if (asset?.url.startsWith(ROOT)) return asset;
    log('error', `[Assets] ${id} does not exist or is read-only`);
    return undefined;
  };

  const noteIfHeld = (url: string): void => {
    const held = assets
      .under(url)
      .filter((asset) => stage.documents.some(({ uuid }) => uuid === asset.meta.uuid));
    heldFileWrites.push(...held.map((asset) => asset.url));
  };

  /** Runs `place` on the url that the new asset gets. An existing target raises a dialog, `overwrite` or not. */
  const atTarget = async (
    url: string,
    options: OperationOptions | undefined,
    place: (url: string, file: string) => void,
  ): Promise<null> => {
    const target = options?.rename ? availableUrl(assets, url) : url;
    const file = assets.fileOf(target);
    if (!file || target === ROOT) {
      log('error', `[Assets] ${url} is not a place for an asset`);
      return null;
    }
    if (existsSync(file) && (await raiseDialog('asset-exists', url, ['Overwrite', 'Cancel'])) === 'Cancel')
      return null;
    noteIfHeld(target);
    mkdirSync(dirname(file), { recursive: true });
    place(target, file);
    return null;
  };

  const copyIn = (source: string, url: string, file: string): void => {
    cpSync(source, file, { recursive: true });
    if (existsSync(`${source}.meta`)) cpSync(`${source}.meta`, `${file}.meta`);
    assets.rescan(url);
  };

  const move = (from: string, to: string, options?: OperationOptions): Promise<null> | null => {
    const source = writable(from);
    if (!source) return null;
    return atTarget(to, options, (url, file) => {
      const { url: oldUrl, file: oldFile } = source;
      renameSync(oldFile, file);
      renameSync(`${oldFile}.meta`, `${file}.meta`);
      for (const asset of assets.under(oldUrl)) assets.relocate(asset, url + asset.url.slice(oldUrl.length));
    });
  };

  const refresh = (id: string): void => {
    const url = (assets.find(id)?.url ?? assets.urlOf(id) ?? id).replace(/\/$/, '');
    // Between this reply and the scan, nothing looks busy.
    later(DELAY.treeUpdate, () => {
      assets.rescan(url);
      stage.reload();
    });
  };

  const operations: Handlers = {
    'create-asset': (url: string, content: unknown, options?: OperationOptions) =>
      atTarget(url, options, (target) => assets.write(target, asCreated(target, content))),
    'import-asset': async (source: string, url: string, options?: OperationOptions) => {
      if (existsSync(source)) await atTarget(url, options, (target, file) => copyIn(source, target, file));
      const asset = assets.find(url);
      return asset ? assetInfo(asset) : null;
    },
    'copy-asset': (from: string, to: string, options?: OperationOptions) => {
      const template = internalText(from);
      if (template) return atTarget(to, options, (url) => assets.write(url, template));
      const source = writable(from);
      return source ? atTarget(to, options, (url, file) => copyIn(source.file, url, file)) : null;
    },
    'move-asset': move,
    'delete-asset': (id: string): null => {
      const asset = writable(id);
      if (!asset) return null;
      noteIfHeld(asset.url);
      rmSync(asset.file, { recursive: true, force: true });
      for (const gone of assets.under(asset.url)) assets.forget(gone);
      return null;
    },
    'save-asset': (id: string, content: unknown) => {
      const asset = writable(id);
      if (!asset) return null;
      noteIfHeld(asset.url);
      return assetInfo(assets.write(asset.url, asStored(content)));
    },
    'save-asset-meta': (id: string, json: string) => {
      const asset = writable(id);
      if (!asset) return null;
      writeMeta(asset.file, { ...(JSON.parse(json) as Meta), uuid: asset.meta.uuid });
      return assetInfo(assets.queue(asset.url));
    },
    'reimport-asset': (id: string): void => {
      const asset = writable(id);
      if (asset) assets.queue(asset.url);
    },
    'refresh-asset': refresh,
    refresh: () => refresh(ROOT),
  };
  const queued = Object.entries(operations).map(([name, operation]) => [
    name,
    (...args: never[]) => assets.resumed.then(() => operation(...args)),
  ]);

  return {
    ...Object.fromEntries(queued),
    'open-asset': async (id: string): Promise<void> => {
      const meta = assets.find(id)?.meta;
      if (!meta) log('error', `[Assets] Can not find asset ${id}`);
      else if (['scene', 'prefab'].includes(meta.importer)) await stage.open(meta.uuid);
    },
  };
}
