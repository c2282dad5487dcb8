import { listOf } from '../documents/document';
import { type JsonObject, jsonAt } from '../json';

/** The version of the `engine` settings in Creator 3.8.8. */
const VERSION = '1.0.12';
/** Their lists lack `2d`, `3d` and more, which could not be switched off yet. */
const FIRST_VERSIONS = /^1\.0\.[0-4]$/;
/** Earlier versions of Creator have these in `2d`. */
const SPLIT_FROM_2D = ['mask', 'graphics', 'rich-text'];
/** What a module brings along. */
const BRINGS: [RegExp, string][] = [
  [/^physics-(?!2d)/, 'physics'],
  [/^physics-2d/, 'physics-2d'],
  [/^spine/, 'spine'],
  [/^skeletal-animation$/, 'animation'],
  [/^mask$/, 'graphics'],
  [/^(ui|mask|graphics|rich-text|particle-2d|tiled-map|spine.*|dragon-bones)$/, '2d'],
];

/** Newer projects keep several named configurations, and older ones a single list. */
export function modulesPlace(stored: JsonObject): string[] {
  const key = jsonAt(stored, 'modules', 'globalConfigKey');
  if (typeof key === 'string') return ['modules', 'configs', key];
  const older = stored.modules !== undefined || (stored.__version__ ?? VERSION) !== VERSION;
  const hasDefault = jsonAt(stored, 'modules', 'configs', 'defaultConfig') !== undefined;
  return older && !hasDefault ? ['modules'] : ['modules', 'configs', 'defaultConfig'];
}

/** From the `engine` settings. Undefined when the project leaves them at Creator's defaults. */
export function storedModules(stored: JsonObject): string[] | undefined {
  const list = jsonAt(stored, ...modulesPlace(stored), 'includeModules');
  return list === undefined ? undefined : listOf(list).map(String);
}

/** Those, with what they bring along, and with the group of each, such as `physics`. */
export function builtModules(stored: JsonObject): Set<string> | undefined {
  const listed = storedModules(stored);
  if (!listed || FIRST_VERSIONS.test(String(stored.__version__))) return undefined;
  const built = new Set(listed);
  for (const [pattern, brought] of BRINGS) if (listed.some((name) => pattern.test(name))) built.add(brought);
  const knowsThem = jsonAt(stored, ...modulesPlace(stored), 'cache', 'mask') !== undefined;
  if (built.has('2d') && !knowsThem) for (const name of SPLIT_FROM_2D) built.add(name);
  return built;
}
