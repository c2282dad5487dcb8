import { builtinAsset } from '../assets/builtin';
import { listOf } from '../documents/document';
import { parseJsonText } from '../documents/json-text';
import { attempt, ModelError } from '../errors';
import { isJsonObject, type Json, type JsonObject, jsonAt } from '../json';
import { builtinEffect, headerOf } from '../kinds/effect-info';
import type { Asset } from '../kinds/kind';
import { reference } from '../kinds/library';
import { importModelPart } from '../project/import-model-part';
import type { Project } from '../project/project';

/** One drawing of a mesh. */
export interface Pass {
  /** `default` draws it, and others its shadow or a further light. */
  phase: string;
  defines: JsonObject;
  /** With the defaults of a project's effect. */
  properties: JsonObject;
  blend?: 'alpha' | 'add';
  cull: (typeof CULL_MODES)[number];
}

/** What a material draws with. */
export interface Material {
  /** Absent where the renderer has none. */
  asset?: Asset;
  /** It could not be read, so it is taken for a plain one. */
  isUnknown: boolean;
  effect?: Asset;
  passes: Pass[];
  /** The one that draws the surface, and not an outline. */
  main?: Pass;
}

const CULL_MODES = ['none', 'front', 'back'] as const;
const BLEND_ONE = 1;
const LIT_PHASES = ['forward-add', 'shadow-caster', 'planar-shadow'];
/** The engine draws a mesh with no material in magenta. */
const MISSING: JsonObject = { _props: [{ mainColor: { r: 255, g: 0, b: 255 } }] };

/** As the engine loads it. */
export function materialData(project: Project, asset: Asset): JsonObject | undefined {
  const { parent, path, url } = asset;
  if (path === undefined) {
    const isSprite = url.includes('sprite');
    const effect = builtinAsset(
      `db://internal/effects/${isSprite ? 'for2d/builtin-sprite' : 'builtin-standard'}.effect`,
    );
    return {
      _effectAsset: reference(effect?.uuid),
      _techIdx: Number(url.includes('transparent')),
      _props: isSprite ? [] : [{ metallic: 0.6 }],
    };
  }
  const data = attempt(() =>
    parent
      ? (project.models.creatorsImport(asset) ?? importModelPart(project, asset)?.data)
      : parseJsonText(project.files.text(path, url) ?? '', url),
  );
  const [first] = data instanceof ModelError ? [] : [data].flat();
  return isJsonObject(first) ? first : undefined;
}

/** All that matters here of the passes of a built-in effect's technique. */
function builtinPasses(url: string, index: number): Json[] {
  const name = builtinEffect(url)?.techniques[index]?.name ?? (index > 0 ? 'transparent' : 'opaque');
  const isFlat = /particle|sprite|spine/.test(url);
  const blend = isFlat || /transparent|add|blend/.test(name);
  const own = {
    blendState: { targets: [{ blend, blendDst: name.includes('add') ? 'one' : '' }] },
    rasterizerState: { cullMode: isFlat ? 'none' : 'back' },
  };
  const outline = url.includes('toon')
    ? [{ switch: 'USE_OUTLINE_PASS', rasterizerState: { cullMode: 'front' } }]
    : [];
  const phases = isFlat || url.includes('unlit') ? (blend ? [] : ['planar-shadow']) : LIT_PHASES;
  return [...outline, own, ...phases.map((phase) => ({ phase, propertyIndex: outline.length }))];
}

/** A technique's passes, as an effect declares them. */
function declaredPasses({ files }: Project, effect: Asset | undefined, index: number): Json[] | undefined {
  const { path, url = '' } = effect ?? {};
  if (path === undefined) return builtinPasses(url, index);
  const header = attempt(() => headerOf(files.text(path, url) ?? '', url));
  const technique = header instanceof ModelError ? undefined : listOf(jsonAt(header, 'techniques'))[index];
  return technique === undefined ? undefined : listOf(jsonAt(technique, 'passes'));
}

/** The first has the last word. */
function merged(objects: (Json | undefined)[]): JsonObject {
  return Object.assign({}, ...objects.filter(isJsonObject).reverse());
}

export function readMaterial(project: Project, uuid: string | undefined): Material {
  const { assets } = project;
  const asset = assets.byUuid(uuid ?? '');
  const data = asset ? materialData(project, asset) : MISSING;
  const effect = asset
    ? assets.byUuid(String(jsonAt(data, '_effectAsset', '__uuid__')))
    : assets.byUrl('db://internal/effects/builtin-unlit.effect');
  const declared = declaredPasses(project, effect, Number(data?._techIdx ?? 0));
  const saved = (list: string, place: Json | undefined): Json | undefined =>
    listOf(data?.[list])[Number(place)];
  const passes = (declared ?? [{}]).flatMap((pass, place) => {
    const defines = merged([saved('_defines', jsonAt(pass, 'propertyIndex')), saved('_defines', place)]);
    const needed = jsonAt(pass, 'switch');
    if (jsonAt(pass, 'pass') || (needed && !defines[String(needed)])) return [];
    const states = [saved('_states', place), pass];
    const target = merged(states.map((state) => listOf(jsonAt(state, 'blendState', 'targets'))[0]));
    const { cullMode } = merged(states.map((state) => jsonAt(state, 'rasterizerState')));
    const defaults = Object.entries(merged([jsonAt(pass, 'properties')])).map(([name, each]) => [
      name,
      jsonAt(each, 'value'),
    ]);
    const blend = target.blendDst === BLEND_ONE || target.blendDst === 'one' ? 'add' : 'alpha';
    return {
      phase: String(jsonAt(pass, 'phase') ?? 'default'),
      defines,
      properties: merged([saved('_props', place), Object.fromEntries(defaults)]),
      blend: target.blend ? blend : undefined,
      cull: CULL_MODES.find((mode, number) => cullMode === mode || cullMode === number) ?? 'back',
    } satisfies Pass;
  });
  const own = passes.filter(({ phase }) => phase === 'default');
  return {
    asset,
    isUnknown: !data || !declared,
    effect,
    passes,
    main: own.find(({ cull }) => cull !== 'front') ?? own[0],
  };
}
