import { listOf } from '../documents/document';
import { type Json, type JsonObject, jsonAt } from '../json';
import type { ProjectSettings } from '../settings/project-settings';

/** Where a build puts a bundle. Only a `local` one is in a mini game's main package. */
export type BundlePlace = 'local' | 'subpackage' | 'remote';

/** By Creator's names: the platforms that are not mini games, in the groups by which it keeps their settings. */
const GROUPS: [RegExp, string][] = [
  [/^(web-|fb-instant)/, 'web'],
  [/^(android|ios|mac|windows|linux|ohos|harmonyos|google-play|huawei-agc)/, 'native'],
];

export function groupOf(platform: string): string {
  return GROUPS.find(([pattern]) => pattern.test(platform))?.[1] ?? 'miniGame';
}

function placeOf(compression: Json | undefined, isRemote: Json | undefined): BundlePlace {
  if (compression === 'subpackage') return 'subpackage';
  return compression === 'zip' || isRemote === true ? 'remote' : 'local';
}

/** What an entry of `bundleConfig.custom` in the `builder` settings means on a platform. */
export function configuredPlace(config: Json | undefined, platform: string): BundlePlace {
  const group = groupOf(platform);
  const stored = jsonAt(config, 'configs', group);
  const mode = jsonAt(stored, 'configMode') ?? (group === 'miniGame' ? 'fallback' : 'auto');
  const options =
    (mode === 'fallback' && jsonAt(stored, 'fallbackOptions')) ||
    jsonAt(stored, 'overwriteSettings', platform) ||
    (mode === 'overwrite' ? undefined : jsonAt(stored, 'preferredOptions'));
  return placeOf(jsonAt(options, 'compressionType'), jsonAt(options, 'isRemote'));
}

export interface BuildOptions {
  platform: string;
  /** Of `main`. */
  place: BundlePlace;
  startScene?: Json;
  /** The start scene has a bundle of its own. */
  splitsStart: boolean;
  /** The uuids of the scenes that are ticked. Absent for all. */
  scenes?: Set<Json | undefined>;
}

/** As the newest entry of Creator's Build panel has them, for a platform or for any. Git usually ignores those. */
export function buildOptions(settings: ProjectSettings, platform?: string): BuildOptions {
  const entries = settings.buildEntries();
  const options: JsonObject = entries.findLast((each) => each.platform === (platform ?? each.platform)) ?? {};
  const scenes = listOf(options.scenes).map((scene) => jsonAt(scene, 'uuid'));
  return {
    platform: String(platform ?? options.platform ?? 'web-mobile'),
    place: placeOf(options.mainBundleCompressionType, options.mainBundleIsRemote),
    startScene: options.startScene ?? settings.startScene(),
    splitsStart: options.startSceneAssetBundle === true,
    scenes: scenes.length > 0 ? new Set(scenes) : undefined,
  };
}
