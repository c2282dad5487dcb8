import { didYouMean, Refusal } from '@cocos-mcp/contract';
import { isJsonObject, type Json, type JsonObject, jsonAt } from '@cocos-mcp/project-model';
import { modulesPlace, storedModules } from '@cocos-mcp/project-model/settings';

/** Modules of which a project has at most one each. The first is taken when only the group is named. */
const CHOICES = new Map([
  ['physics', ['physics-ammo', 'physics-cannon', 'physics-physx', 'physics-builtin']],
  ['physics-2d', ['physics-2d-box2d', 'physics-2d-box2d-wasm', 'physics-2d-builtin']],
  ['spine', ['spine-3.8', 'spine-4.2']],
  ['render-pipeline', ['custom-pipeline', 'legacy-pipeline']],
]);
const NEED_2D =
  'ui graphics mask rich-text particle-2d tiled-map spine-3.8 spine-4.2 dragon-bones ui-skew sorting-2d'.split(
    ' ',
  );
/** What a project that stores no list starts from. */
const DEFAULT_MODULES = (
  '2d 3d affine-transform animation audio base custom-pipeline dragon-bones gfx-webgl gfx-webgl2 graphics ' +
  'intersection-2d light-probe marionette mask particle particle-2d physics-2d-box2d physics-ammo primitive ' +
  'profiler rich-text skeletal-animation spine-3.8 terrain tiled-map tween ui video websocket webview'
).split(' ');
const OTHER_MODULES = (
  'custom-pipeline-post-process debug-renderer geometry-renderer gfx-webgpu meshopt occlusion-query ' +
  'procedural-animation websocket-server xr'
).split(' ');

export function activeModules(stored: JsonObject): string[] {
  return storedModules(stored) ?? DEFAULT_MODULES;
}

/** The values to store in the `engine` settings; none when the modules are as asked already. */
export function moduleValues(stored: JsonObject, switches: Record<string, boolean>): Record<string, Json> {
  const place = modulesPlace(stored);
  const before = activeModules(stored);
  const active = switched(before, switches);
  const changed = [...new Set([...before, ...active])].filter(
    (name) => before.includes(name) !== active.has(name),
  );
  if (changed.length === 0) return {};
  const known = jsonAt(stored, ...place, 'cache');
  const cache: JsonObject = { ...(isJsonObject(known) ? known : {}) };
  const note = (name: string, entry: JsonObject): void => {
    cache[name] = { ...(isJsonObject(cache[name]) ? cache[name] : {}), ...entry };
  };
  // The Feature Cropping panel shows `cache`, and rewrites the list from it.
  for (const name of known === undefined ? [...active, ...changed] : changed) {
    note(name, { _value: active.has(name) });
    const [group, options = []] = [...CHOICES].find(([, members]) => members.includes(name)) ?? [];
    const option = options.find((member) => active.has(member));
    if (group) note(group, { _value: option !== undefined, ...(option && { _option: option }) });
  }
  const key = place.join('.');
  const isNew = place.length > 1 && stored.modules === undefined;
  return {
    [`${key}.cache`]: cache,
    [`${key}.includeModules`]: [...active].sort(),
    ...(isNew && { [`${key}.name`]: 'DefaultConfig', 'modules.globalConfigKey': 'defaultConfig' }),
  };
}

function switched(before: string[], switches: Record<string, boolean>): Set<string> {
  const active = new Set(before);
  const known = [...before, ...DEFAULT_MODULES, ...OTHER_MODULES, ...NEED_2D, ...[...CHOICES].flat(2)];
  for (const [name, on] of Object.entries(switches)) {
    if (!known.includes(name)) {
      throw new Refusal(
        'INVALID_VALUE',
        `The engine has no module ${JSON.stringify(name)}.${didYouMean(name, known)}`,
      );
    }
    const members = CHOICES.get(name);
    const rivals = members ?? [...CHOICES.values()].find((options) => options.includes(name)) ?? [];
    const chosen = [name, ...(members ?? [])].find((member) => active.has(member)) ?? members?.[0] ?? name;
    if (on || members) for (const rival of rivals) active.delete(rival);
    if (on) active.add(chosen);
    else active.delete(name);
  }
  const dependent = NEED_2D.find((name) => active.has(name));
  if (dependent && switches['2d'] === false)
    throw new Refusal('INVALID_VALUE', `The module ${dependent} needs 2d.`, 'Switch it off too.');
  if (NEED_2D.some((name) => active.has(name) && !before.includes(name))) active.add('2d');
  const hasPipeline = (modules: string[]): boolean => modules.some((name) => name.endsWith('-pipeline'));
  if (switches.base === false || (hasPipeline(before) && !hasPipeline([...active]))) {
    throw new Refusal('INVALID_VALUE', 'The engine cannot run without base and a render pipeline.');
  }
  return active;
}
