import { posix } from 'node:path';
import type { AssetIndex } from '../assets/asset-index';
import { foldName, isUnder } from '../assets/paths';
import { attempt, ModelError } from '../errors';
import type { FileSource, Parser } from '../files/source';
import { isImage } from '../kinds/image';
import type { Asset } from '../kinds/kind';
import { kindOfFile } from '../kinds/registry';

type Model = Pick<Asset, 'url' | 'path'>;

const NAMES: Parser<Set<string>> = {
  budget: 16 * 1024 * 1024,
  // A slice of a string keeps all of it in memory.
  parse: ({ text }, name) => structuredClone(new Set(kindOfFile(name).imageNames?.(text).map(foldName))),
  weigh: (names) => 64 * (1 + names.size),
};

/** The images that models name. Models are large, so one is read only when an image near it is asked about. */
export class ModelImages {
  constructor(
    private readonly files: FileSource,
    private readonly assets: AssetIndex,
  ) {}

  /** Creator looks up to two folders above the model, and takes any format. A model that cannot be read uses them all. */
  uses({ url, path }: Model, image: Asset): boolean {
    if (path === undefined || !kindOfFile(url).imageNames) return false;
    if (!isUnder(image.url, url.split('/').slice(0, -3).join('/'))) return false;
    const names = attempt(() => this.files.parsed(path, NAMES, url));
    return names instanceof ModelError || Boolean(names?.has(foldName(posix.parse(image.url).name)));
  }

  usedBy(model: Model): Asset[] {
    return kindOfFile(model.url).imageNames
      ? this.assets.all().filter((image) => isImage(image) && this.uses(model, image))
      : [];
  }
}
