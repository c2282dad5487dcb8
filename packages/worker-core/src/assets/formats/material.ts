import { posix } from 'node:path';
import { isDeepStrictEqual } from 'node:util';
import { Refusal } from '@cocos-mcp/contract';
import { isJsonObject, type Json, type JsonObject, jsonAt, type Project } from '@cocos-mcp/project-model';
import { builtinAsset, builtinAssets } from '@cocos-mcp/project-model/assets';
import { listOf } from '@cocos-mcp/project-model/documents';
import {
  type Asset,
  builtinEffect,
  definesIn,
  type EffectInfo,
  type EffectProperty,
  readEffect,
} from '@cocos-mcp/project-model/kinds';
import { findAsset } from '../../lookup/assets';
import { parseString, wrongValue } from '../../values/parse-scalars';
import { assetHead, requireKnown, savedValue, shownValue, storedObject, type ValueFormat } from './format';
import { shownStates, withStates } from './material-states';

const TYPE = 'cc.Material';
/** Declared in the engine's shader chunks, so that an effect has them without naming them. */
const COMMON_DEFINES = [
  'USE_INSTANCING',
  'USE_BATCHING',
  'USE_VERTEX_COLOR',
  'USE_TWOSIDE',
  'USE_EMBEDDED_ALPHA',
];

function effectNamed(project: Project, input: Json | undefined): Asset {
  const reference = parseString(input, 'effect');
  const builtins = builtinAssets().filter(({ url }) => builtinEffect(url) && !url.includes('/legacy/'));
  const shortName = ({ url }: Asset): string => posix.parse(url).name.replace(/^builtin-/, '');
  const isName = /^[a-z-]+$/.test(reference);
  const asset = isName
    ? builtins.find((effect) => shortName(effect) === reference.replace(/^builtin-/, ''))
    : findAsset(project, reference);
  if (asset?.type === 'cc.EffectAsset') return asset;
  throw wrongValue('effect', `an effect's url, or one of ${builtins.map(shortName).join(', ')}`, input);
}

function effectOf(project: Project, material: JsonObject): Asset | undefined {
  return project.assets.byUuid(String(jsonAt(material, '_effectAsset', '__uuid__')));
}

function describeEffect(project: Project, effect: Asset | undefined): EffectInfo {
  if (effect?.path === undefined) {
    const builtin = effect && builtinEffect(effect.url);
    if (builtin) return builtin;
    throw new Refusal(
      'INVALID_VALUE',
      `The material's effect ${effect ? `${effect.url} is for the engine's own use` : 'is missing'}.`,
      'Give another effect.',
    );
  }
  const info = readEffect(project.files.text(effect.path, effect.url) ?? '', effect.url);
  const chunks = [...project.assets.files((name) => name.endsWith('.chunk')).values()];
  return {
    ...info,
    defines: [...info.defines, ...chunks.flatMap((path) => definesIn(project.files.text(path) ?? ''))],
  };
}

function techniqueIndex(effect: EffectInfo, wanted: Json | undefined): number {
  const index = effect.techniques.findIndex(({ name }, place) => wanted === name || wanted === place);
  if (index < 0)
    throw wrongValue('technique', `one of ${effect.techniques.map(({ name }) => name).join(', ')}`, wanted);
  return index;
}

/** Files hold one object for each pass. */
function merged(passes: Json | undefined): JsonObject {
  return Object.assign({}, ...listOf(passes).filter(isJsonObject).reverse());
}

function withInPasses(
  stored: Json | undefined,
  passes: number[],
  name: string,
  value: Json | undefined,
): Json[] {
  const before = listOf(stored);
  return Array.from({ length: Math.max(before.length, ...passes.map((pass) => pass + 1)) }, (_, pass) => {
    const own = isJsonObject(before[pass]) ? before[pass] : {};
    return passes.includes(pass) || name in own ? { ...own, [name]: value } : own;
  });
}

/** As in the Inspector, another effect starts afresh, but properties that it has too stay. */
function withEffect(project: Project, material: JsonObject, effect: Asset): JsonObject {
  if (effect.uuid === jsonAt(material, '_effectAsset', '__uuid__')) return material;
  const { techniques, defines } = describeEffect(project, effect);
  const only = (stored: JsonObject, keeps: (name: string) => boolean): Json[] => [
    Object.fromEntries(Object.entries(stored).filter(([name]) => keeps(name))),
  ];
  const fresh: JsonObject = {
    ...material,
    _effectAsset: { __uuid__: effect.uuid, __expectedType__: 'cc.EffectAsset' },
    _techIdx: 0,
    _defines: only(
      merged(material._defines),
      (name) => defines.includes(name) || COMMON_DEFINES.includes(name),
    ),
    _states: [{}],
    _props: [{}],
  };
  for (const [name, value] of Object.entries(merged(material._props))) {
    const property = techniques[0]?.properties[name];
    if (property) setProperty(fresh, name, value, property);
  }
  return fresh;
}

function setProperty(
  material: JsonObject,
  name: string,
  value: Json | undefined,
  { passes, needs = [] }: EffectProperty,
): void {
  material._props = withInPasses(material._props, passes, name, value ?? undefined);
  // Without its define the shader never reads the value.
  for (const define of value === null ? [] : needs)
    material._defines = withInPasses(material._defines, passes, define, true);
}

export const material: ValueFormat = {
  blank: () => ({
    ...assetHead(TYPE, ''),
    _effectAsset: {
      __uuid__: builtinAsset('db://internal/effects/builtin-standard.effect')?.uuid,
      __expectedType__: 'cc.EffectAsset',
    },
    _techIdx: 0,
    _defines: [{}],
    _states: [{}],
    _props: [{}],
  }),

  show(project, stored) {
    const content = storedObject(stored, TYPE);
    const effect = effectOf(project, content);
    const index = Number(content._techIdx ?? 0);
    const defines = merged(content._defines);
    return {
      effect: effect?.url ?? jsonAt(content, '_effectAsset', '__uuid__'),
      technique:
        index === 0 ? undefined : (builtinEffect(effect?.url ?? '')?.techniques[index]?.name ?? index),
      defines: Object.keys(defines).length > 0 ? defines : undefined,
      states: shownStates(content._states),
      ...Object.fromEntries(
        Object.entries(merged(content._props)).map(([name, value]) => [name, shownValue(project, value)]),
      ),
    };
  },

  apply(project, stored, { effect: effectName, technique, defines = {}, states, ...given }) {
    const before = storedObject(stored, TYPE);
    const content = {
      ...(effectName === undefined ? before : withEffect(project, before, effectNamed(project, effectName))),
    };
    const asset = effectOf(project, content);
    const effect = describeEffect(project, asset);
    content._techIdx = techniqueIndex(effect, technique ?? Number(content._techIdx ?? 0));
    const known = effect.techniques[content._techIdx]?.properties ?? {};
    // Real materials keep properties that their effect has lost, and giving one back as it is changes nothing.
    const held = merged(content._props);
    const isNew = ([name, input]: [string, unknown]): boolean =>
      !(name in held) || !isDeepStrictEqual(input, shownValue(project, held[name]));
    const properties = Object.fromEntries(Object.entries(given).filter(isNew));
    requireKnown(
      properties,
      ['effect', 'technique', 'defines', 'states', ...Object.keys(known)],
      `A material of ${asset?.url}`,
    );
    for (const [name, input] of Object.entries(properties)) {
      const property = known[name] as EffectProperty;
      const current = merged(content._props)[name];
      setProperty(
        content,
        name,
        input === null
          ? null
          : savedValue(project, input, textureOr(project, property.type, input), name, current),
        property,
      );
    }
    if (!isJsonObject(defines))
      throw wrongValue('defines', 'an object such as {"USE_TEXTURE":true}', defines);
    requireKnown(
      defines,
      [...new Set([...effect.defines, ...COMMON_DEFINES, ...Object.keys(merged(content._defines))])],
      `${asset?.url}`,
    );
    const passes = [...new Set([0, ...Object.values(known).flatMap((property) => property.passes)])];
    for (const [name, value] of Object.entries(defines)) {
      if (typeof value === 'object') throw wrongValue(name, 'a boolean, a number or a word', value);
      content._defines = withInPasses(content._defines, passes, name, value);
    }
    if (states !== undefined) content._states = withStates(content._states, states);
    return content;
  },
};

/** A sampler takes a render texture as well. */
function textureOr(project: Project, type: string, input: Json | undefined): { type: string } {
  const given =
    type === 'cc.Texture2D' && typeof input === 'string' ? project.assets.find(input)?.type : undefined;
  return { type: given === 'cc.RenderTexture' ? given : type };
}
