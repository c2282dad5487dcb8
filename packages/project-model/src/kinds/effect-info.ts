import { parse } from 'yaml';
import table from '../../data/builtin-effects.json';
import { listOf } from '../documents/document';
import { ModelError } from '../errors';
import { isJsonObject, type Json, jsonAt } from '../json';

export interface EffectProperty {
  /** `number`, or a class such as `cc.Color` or `cc.Texture2D`. */
  type: string;
  /** The indexes of the passes that have it. */
  passes: number[];
  /** The defines without which the shader does not read it. */
  needs?: string[];
}

/** What a material can set on an effect. */
export interface EffectInfo {
  techniques: { name: string; properties: Record<string, EffectProperty> }[];
  defines: string[];
}

const GLSL_TYPES: Record<string, string> = {
  sampler2D: 'cc.Texture2D',
  samplerCube: 'cc.TextureCube',
  vec2: 'cc.Vec2',
  vec3: 'cc.Vec3',
  vec4: 'cc.Vec4',
};
const DEFINE_NAME = /\b(?!CC_|GL_|__)[A-Z][A-Z0-9_]+\b/g;

/** By url below `db://internal/effects/`, for the effects that materials are made from. */
export function builtinEffect(url: string): EffectInfo | undefined {
  const stored = (table as unknown as Record<string, EffectInfo>)[url.replace('db://internal/effects/', '')];
  // The table leaves out the properties of a technique that has those of the first.
  return (
    stored && { ...stored, techniques: stored.techniques.map((own) => ({ ...stored.techniques[0], ...own })) }
  );
}

/** The defines that shader source tests or declares. */
export function definesIn(source: string): string[] {
  const lines = source.match(/^[ \t]*#\s*(if|elif|ifdef|ifndef|pragma define-meta)\b.*/gm) ?? [];
  return [...new Set(lines.flatMap((line) => line.match(DEFINE_NAME) ?? []))];
}

export function readEffect(source: string, url: string): EffectInfo {
  const techniques = listOf(jsonAt(headerOf(source, url), 'techniques')).map((technique, index) => {
    const properties: Record<string, EffectProperty> = {};
    for (const [pass, passInfo] of listOf(jsonAt(technique, 'passes')).entries()) {
      const declared = jsonAt(passInfo, 'properties');
      if (!isJsonObject(declared) || jsonAt(passInfo, 'propertyIndex') !== undefined) continue;
      for (const [name, property] of Object.entries(declared)) {
        if (name.startsWith('__')) continue;
        const described = properties[name] ?? describe(name, property, source);
        properties[name] = { ...described, passes: [...described.passes, pass] };
      }
    }
    return { name: String(jsonAt(technique, 'name') ?? index), properties };
  });
  return { techniques, defines: definesIn(source) };
}

export function headerOf(source: string, url: string): Json {
  try {
    const header = /CCEffect\s*%\{([\s\S]*?)(\}%|%\})/.exec(source)?.[1];
    if (header === undefined) throw new Error('it has no CCEffect block');
    const yaml = header.replaceAll('\t', '  ').trimEnd();
    return parse(yaml, { merge: true, maxAliasCount: 10_000, uniqueKeys: false, logLevel: 'error' });
  } catch (error) {
    throw new ModelError(
      'UNREADABLE_FILE',
      `${url} cannot be read: ${(error as Error).message.split('\n')[0]}`,
    );
  }
}

function describe(name: string, property: Json | undefined, source: string): EffectProperty {
  const [uniform = name, swizzle] = String(jsonAt(property, 'target') ?? name).split('.');
  const word = uniform.replace(/\W/g, '');
  const declaration = new RegExp(
    `\\b(sampler2D|samplerCube|vec[234]|float|int|bool)\\s+${word}\\s*[;[]`,
  ).exec(source);
  const value = jsonAt(property, 'value');
  const byValue = typeof value === 'string' ? 'sampler2D' : `vec${listOf(value).length}`;
  const glsl = swizzle ? `vec${swizzle.length}` : (declaration?.[1] ?? byValue);
  const isColor = jsonAt(property, 'editor', 'type') === 'color';
  const parent = jsonAt(property, 'editor', 'parent');
  // A texture is declared under the define that switches it on.
  const guard =
    glsl.startsWith('sampler') && declaration ? guardBefore(source.slice(0, declaration.index)) : '';
  const conditions = [guard, ...(Array.isArray(parent) ? parent : [parent ?? ''])].map(String);
  const needs = [
    ...new Set(conditions.flatMap((text) => (/[!|=<>]/.test(text) ? [] : (text.match(DEFINE_NAME) ?? [])))),
  ];
  return {
    type: isColor ? 'cc.Color' : (GLSL_TYPES[glsl] ?? 'number'),
    passes: [],
    ...(needs.length > 0 && { needs }),
  };
}

function guardBefore(source: string): string {
  const last = source.match(/^[ \t]*#\s*(if|elif|else|endif)\b.*/gm)?.at(-1) ?? '';
  return /^\s*#\s*if\s/.test(last) ? last : '';
}
