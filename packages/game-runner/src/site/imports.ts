import {
  attempt,
  importAsset,
  importModelPart,
  type JsonObject,
  jsonAt,
  ModelError,
  memoized,
  type Project,
  SAME_MOMENT_MILLISECONDS,
} from '@cocos-mcp/project-model';
import { mainUuid, withSubAssets } from '@cocos-mcp/project-model/assets';
import { parseJsonText } from '@cocos-mcp/project-model/documents';
import { isLfsPointer, whyNoContent } from '@cocos-mcp/project-model/files';
import {
  type Asset,
  clip,
  compiledFrame,
  isImage,
  isModel,
  kindOf,
  modelClip,
  modelPrefab,
  spriteFrame,
} from '@cocos-mcp/project-model/kinds';
import { fileAssetOf } from '@cocos-mcp/project-model/references';
import { newestWebBuild } from '../engine/find';
import type { ImportedAsset, WebBuild } from '../engine/web-build';
import type { Unavailable } from './site';
import { standIn } from './stand-ins';

const IN_CREATOR = 'Open the project in Creator once, or make a new web build.';
const FROM_MODEL_FILE =
  'It runs from its own file, so its materials are simplified, and morph targets and compressed meshes are missing.';

function frameOfLibrary(text: string, url: string): string {
  const { texture, ...content } = jsonAt(parseJsonText(text, url), 'content') as JsonObject;
  return JSON.stringify(compiledFrame(content, String(texture)));
}

/** Finds each asset's imported form: made from today's files, or else Creator's own from `library/` or a build. */
export class Imports {
  readonly unavailable: Unavailable[] = [];
  private readonly chosen = new Map<string, ImportedAsset | undefined>();
  private readonly modelPart = memoized((asset: Asset) => importModelPart(this.project, asset));
  private readonly builds: WebBuild[];

  constructor(
    private readonly project: Project,
    private readonly engine: WebBuild,
  ) {
    this.builds = [newestWebBuild(project) ?? [], engine].flat();
  }

  get(uuid: string): ImportedAsset | undefined {
    if (!this.chosen.has(uuid)) this.chosen.set(uuid, this.choose(uuid));
    return this.chosen.get(uuid);
  }

  /** The engine has to know beforehand which clips are binary. Asking for that reports nothing. */
  binaryUuids(): string[] {
    const { assets } = this.project;
    return [...assets.all(), ...assets.linked()]
      .flatMap(withSubAssets)
      .filter((asset) => asset.type === clip.type && !kindOf(asset).import)
      .filter((asset) => this.creatorsCopy(asset.uuid, asset)?.copy.extension === '.cconb')
      .map(({ uuid }) => uuid);
  }

  private choose(uuid: string): ImportedAsset | undefined {
    const asset = this.project.assets.byUuid(uuid);
    const own = asset && attempt(() => this.fromSource(asset));
    if (own instanceof ModelError) return this.report(asset, uuid, own.message);
    if (own) return own;
    const found = this.creatorsCopy(uuid, asset);
    if (found?.isOld)
      this.report(
        asset,
        uuid,
        `It has changed since Creator imported it, and ${isModel(asset?.parent) ? 'its meshes and materials run as they were' : 'runs as it was'} then. ${IN_CREATOR}`,
      );
    if (found) return found.copy;
    if (!asset)
      return this.report(asset, uuid, 'No asset has this uuid. project_query check names what refers to it.');
    const part = this.modelPart(asset);
    const isPlain =
      part?.isSimplified ||
      (!part && isModel(asset.parent) && typeof this.project.models.read(asset) !== 'string');
    if (isPlain) this.report(asset, uuid, `${FROM_MODEL_FILE} ${IN_CREATOR}`);
    if (part)
      return {
        extension: '.json',
        data: () => JSON.stringify(part.data),
        native: () => part.native,
        madeAt: Date.now(),
      };
    const [substitute, name] = standIn(asset, this.engine) ?? [];
    const cause =
      asset.origin === 'builtin'
        ? "This engine's build did not use this built-in asset."
        : 'Only Creator can import it, and neither library/ nor a build has it.';
    this.report(asset, uuid, `${cause}${name ? ` ${name} stands in.` : ''} ${IN_CREATOR}`);
    return substitute;
  }

  private fromSource(asset: Asset): ImportedAsset | undefined {
    const { files } = this.project;
    const data = importAsset(this.project, asset);
    if (data === undefined) return undefined;
    const { path = '', url } = fileAssetOf(asset);
    const hasNative = isImage(asset) || Boolean(jsonAt(data, '_native'));
    if (hasNative && Number(files.info(path)?.size) < 1024) {
      const text = files.text(path, url) ?? '';
      if (text === '' || isLfsPointer(text))
        throw new ModelError('UNREADABLE_FILE', `${url} ${whyNoContent(text)}.`);
    }
    return {
      extension: '.json',
      data: () => JSON.stringify(data),
      native() {
        const bytes = hasNative ? files.bytes(path, url) : undefined;
        const { nativeText } = kindOf(asset);
        return bytes && nativeText ? Buffer.from(nativeText(new TextDecoder().decode(bytes))) : bytes;
      },
      madeAt: Date.now(),
    };
  }

  /** An asset that the project has lost comes from no old copy: that would hide the loss. */
  private creatorsCopy(
    uuid: string,
    asset: Asset | undefined,
  ): { copy: ImportedAsset; isOld: boolean } | undefined {
    const inBuilds = this.builds.flatMap((build) => build.asset(uuid) ?? []);
    // A build makes some assets of its own, such as packed atlases. Their ids are no uuids.
    if (!asset)
      return mainUuid(uuid).length < 36 && inBuilds[0] ? { copy: inBuilds[0], isOld: false } : undefined;
    const inLibrary = this.fromLibrary(asset) ?? [];
    // The engine's own assets are best in the version that it was built with.
    const copies = (
      asset.origin === 'builtin' ? [inBuilds.toReversed(), inLibrary] : [inLibrary, inBuilds]
    ).flat();
    const { path } = asset;
    const changes =
      path === undefined
        ? []
        : [path, `${path}.meta`].map((file) => this.project.files.info(file)?.changedAt ?? 0);
    const fresh = copies.find(({ madeAt }) => madeAt + SAME_MOMENT_MILLISECONDS >= Math.max(0, ...changes));
    const copy = fresh ?? copies.toSorted((a, b) => b.madeAt - a.madeAt)[0];
    // These follow the splits in the meta, and ours are as good as Creator's.
    const followsMeta = [modelClip, modelPrefab].some(({ importer }) => importer === asset.importer);
    if (copy && !fresh && followsMeta && this.modelPart(asset)) return undefined;
    return copy && { copy, isOld: !fresh };
  }

  private fromLibrary(asset: Asset): ImportedAsset | undefined {
    const { type, url } = asset;
    const { files, models } = this.project;
    // From 3.8.7 a binary clip ends in `.bin`, like a mesh's data beside its `.json`.
    const path = ['.json', '.cconb', '.bin'].map((ending) => models.libraryFile(asset, ending)).find(Boolean);
    if (path === undefined) return undefined;
    return {
      extension: path.endsWith('.json') ? '.json' : '.cconb',
      data: () =>
        type === spriteFrame.type ? frameOfLibrary(files.text(path) ?? '', url) : files.requireBytes(path),
      native(ending) {
        const native = models.libraryFile(asset, ending);
        return native === undefined ? undefined : files.bytes(native);
      },
      madeAt: files.info(path)?.changedAt ?? 0,
    };
  }

  private report(asset: Asset | undefined, uuid: string, reason: string): undefined {
    const name = asset ? fileAssetOf(asset).url : uuid;
    if (!this.unavailable.some((known) => known.asset === name))
      this.unavailable.push({ asset: name, reason });
  }
}
