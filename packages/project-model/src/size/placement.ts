// Which bundle gets which asset. The rules are those of the builder in cocos/cocos-cli.
import { posix } from 'node:path';
import { bundlesIn } from '../assets/bundles';
import { withSubAssets } from '../assets/metas';
import { isUnder } from '../assets/paths';
import { jsonAt } from '../json';
import { isScene } from '../kinds/document';
import { isFolder } from '../kinds/folder';
import { spriteFrame } from '../kinds/image';
import type { Asset } from '../kinds/kind';
import { isModel } from '../kinds/model';
import { isCode, isScript, kindOf } from '../kinds/registry';
import { memoized } from '../maps';
import type { Project } from '../project/project';
import { type BuildOptions, type BundlePlace, configuredPlace } from './build-options';
import { builtForm } from './needs';

export interface PlannedBundle {
  name: string;
  folder?: Asset;
  priority: number;
  place: BundlePlace;
  scripts: Asset[];
  /** Each asset that it holds, with the one that brought it in. Nothing for a scene, or for what is in its folder. */
  assets: Map<Asset, Asset | undefined>;
  /** What it needs of bundles of a higher priority, and what needs that. */
  borrowed: Map<Asset, { from: PlannedBundle; by?: Asset }>;
}

const PRIORITIES: Record<string, number> = { main: 7, resources: 8, 'start-scene': 20 };

export class Placement {
  /** The highest priority first. `internal` is not among them, as it holds only the engine's own assets. */
  readonly bundles: PlannedBundle[];
  /** By auto atlas: the frames on its pages. */
  readonly packed = new Map<Asset, Asset[]>();
  readonly built = memoized((asset: Asset) => builtForm(this.project, asset));

  constructor(
    private readonly project: Project,
    private readonly options: BuildOptions,
  ) {
    const own = options.splitsStart ? ['main', 'start-scene'] : ['main'];
    this.bundles = [
      ...[...bundlesIn(project.assets)].map(([name, folder]) => this.newBundle(name, folder)),
      ...own.map((name) => this.newBundle(name)),
    ].sort((a, b) => b.priority - a.priority);
    const files = [...project.assets.all(), ...project.assets.linked()].filter((asset) => !isFolder(asset));
    for (const file of files) this.addRoot(file);
    for (const bundle of this.bundles) this.follow(bundle);
    // An atlas in a folder of another's comes first, and keeps its images.
    const atlases = files.filter((file) => kindOf(file).packs);
    const depthOf = ({ url }: Asset): number => url.split('/').length;
    for (const atlas of atlases.sort((a, b) => depthOf(b) - depthOf(a))) this.pack(atlas);
  }

  private newBundle(name: string, folder?: Asset): PlannedBundle {
    const { platform, place } = this.options;
    const id = String(folder?.userData.bundleConfigID || 'default');
    const config = jsonAt(this.project.settings.stored('builder'), 'bundleConfig', 'custom', id);
    return {
      name,
      folder,
      priority: Number(folder?.userData.priority ?? PRIORITIES[name] ?? 1),
      place: folder ? configuredPlace(config, platform) : name === 'main' ? place : 'local',
      scripts: [],
      assets: new Map(),
      borrowed: new Map(),
    };
  }

  private addRoot(file: Asset): void {
    const { scenes, startScene } = this.options;
    const named = (name: string): PlannedBundle | undefined =>
      this.bundles.find((each) => each.name === name);
    const home = this.bundles.find(({ folder }) => folder && isUnder(file.url, folder.url));
    const first = named('start-scene') ?? named('main');
    if (isScript(file.url)) (home ?? first)?.scripts.push(file);
    else if (isScene(file)) {
      const isBuilt = home || !scenes || scenes.has(file.uuid);
      (file.uuid === startScene ? first : isBuilt ? (home ?? named('main')) : undefined)?.assets.set(
        file,
        undefined,
      );
    } else if (!isCode(file.url)) {
      // A model is only its parts, and a chunk only a part of effects.
      const isLoaded = (asset: Asset): boolean => !isModel(asset) && asset.importer !== 'effect-header';
      for (const asset of withSubAssets(file).filter(isLoaded)) home?.assets.set(asset, undefined);
    }
  }

  /** An asset goes to the bundle of the highest priority that needs it, and to each of them if they are equal. */
  private follow(bundle: PlannedBundle): void {
    const higher = this.bundles.filter(({ priority }) => priority > bundle.priority);
    const { assets, borrowed } = bundle;
    for (const [asset, by] of assets) {
      const from = higher.find((other) => other.assets.has(asset));
      if (from) borrowed.set(asset, { from, by });
      else for (const needed of this.built(asset).needs) if (!assets.has(needed)) assets.set(needed, asset);
    }
    for (const asset of borrowed.keys()) assets.delete(asset);
  }

  /** A bundle with one frame of an atlas gets them all, and loses the images that nothing else needs. */
  private pack(atlas: Asset): void {
    const { filterUnused = true, maxWidth = 1024, maxHeight = 1024, ...settings } = atlas.userData;
    const taken = new Set([...this.packed.values()].flat());
    const isHeld = (asset: Asset): boolean => this.bundles.some(({ assets }) => assets.has(asset));
    const fits = ({ userData: { width, height } }: Asset): boolean =>
      Number(width) <= Number(maxWidth) && Number(height) <= Number(maxHeight);
    const frames = this.project.references
      .packedIn(atlas)
      .flatMap(({ subAssets }) => subAssets.filter(({ type }) => type === spriteFrame.type))
      .filter((frame) => !taken.has(frame) && frame.userData.packable !== false && fits(frame))
      .filter((frame) => !filterUnused || isHeld(frame));
    this.packed.set(atlas, frames);
    // Whatever in the project refers to one counts, shipped or not.
    const isUsed = (asset: Asset): boolean => this.project.references.usersOf(asset).length > 0;
    for (const { assets, borrowed, folder } of this.bundles) {
      if (frames.length === 0 || ![atlas, ...frames].some((asset) => assets.has(asset))) continue;
      const isInside = folder !== undefined && isUnder(posix.dirname(atlas.url), folder.url);
      const drop = (asset: Asset, setting: string): void => {
        if (!isInside || settings[setting] !== false) assets.delete(asset);
      };
      for (const frame of frames.filter((each) => !borrowed.has(each))) {
        const [texture] = this.built(frame).needs;
        if (!assets.has(frame)) assets.set(frame, atlas);
        if (!texture || isUsed(texture)) continue;
        drop(texture, 'removeTextureInBundle');
        // A preset of its own keeps an image in the build.
        const image = frame.parent as Asset;
        if (!jsonAt(image.userData, 'compressSettings', 'useCompressTexture'))
          drop(image, 'removeImageInBundle');
      }
      if (!isUsed(atlas)) drop(atlas, 'removeSpriteAtlasInBundle');
    }
  }
}
