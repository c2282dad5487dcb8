import { Refusal } from '@cocos-mcp/contract';
import type { Json, JsonObject, Project } from '@cocos-mcp/project-model';
import { listOf } from '@cocos-mcp/project-model/documents';
import { parseString, unquoted, wrongValue } from '../../values/parse-scalars';
import { COLOR_MEMBERS } from '../../values/value-types';
import { TEMPLATES } from './effect-templates';
import { named, requireKnown, savedValue, shownValue, type ValueFormat } from './format';

/** The largest come first, as Creator refuses a block that needs padding. */
const UNIFORM_TYPES = ['vec4', 'vec2', 'float'];
const TAKEN =
  /^(cc|gl|[av])_|^(uv|color|texture|frag|vert|Constants|in|out|float|int|bool|[bi]?vec\d|mat\d)$/;
const PROPERTY = /^ {8}(\w+): \{ value: (white|[-\d.e+]+|\[.*?\])(, editor: \{ type: color \})? \}$/gm;
const FRAGMENT = /^ {4}vec4 color = .*\n([\s\S]*?)^ {4}return .*;\n {2}\}\n\}%\n$(?![\s\S])/m;

/** Its type in GLSL, and its line in the effect's header. */
interface Property {
  type: string;
  line: string;
}

function parseProperty(project: Project, name: string, input: Json | undefined): Property {
  const label = `properties.${name}`;
  if (!/^[a-z]\w*$/i.test(name) || TAKEN.test(name))
    throw wrongValue('properties', 'names that are free in the shader', name);
  const value = unquoted(input);
  const declared = (type: string, text: string): Property => ({
    type,
    line: `\n        ${name}: { value: ${text} }`,
  });
  if (value === 'texture') return declared('sampler2D', 'white');
  if (typeof value === 'number') return declared('float', String(value));
  if (typeof value === 'string' && !value.includes('/')) {
    const color = savedValue(project, value, { type: 'cc.Color' }, label) as JsonObject;
    const channels = COLOR_MEMBERS.map((member) => Number((Number(color[member]) / 255).toFixed(4)));
    return declared('vec4', `[${channels.join(', ')}], editor: { type: color }`);
  }
  if (Array.isArray(value) && [2, 4].includes(value.length) && value.every(Number.isFinite))
    return declared(`vec${value.length}`, `[${value.join(', ')}]`);
  throw wrongValue(label, 'a number, "#rrggbb", [x,y], [x,y,z,w] or "texture"', input);
}

function effectText(project: Project, values: JsonObject): string {
  const template = TEMPLATES.get(String(values.template));
  if (!template) throw wrongValue('template', `one of ${[...TEMPLATES.keys()].join(', ')}`, values.template);
  const properties = Object.entries({ ...template.own, ...(values.properties as JsonObject) }).map(
    ([name, input]) => ({
      name,
      ...parseProperty(project, name, input),
    }),
  );
  const lines = (type: string, start: string): string[] =>
    properties.filter((property) => property.type === type).map(({ name }) => `${start}${type} ${name};\n`);
  const constants = UNIFORM_TYPES.flatMap((type) => lines(type, '    ')).join('');
  const fragment = parseString(values.fragment ?? '', 'fragment')
    .replaceAll('\r\n', '\n')
    .trimEnd();
  if (/%\{|\}%|%\}/.test(fragment)) throw wrongValue('fragment', 'GLSL statements', fragment);
  return `CCEffect %{
  techniques:
${template.techniques(properties.map(({ line }) => line).join('') || ' {}')}
}%

${template.programs}CCProgram fs %{
  precision highp float;
  #include <builtin/uniforms/cc-global>
${template.inputs}

${lines('sampler2D', '  uniform ').join('')}${constants && `  uniform Constants {\n${constants}  };\n`}
  vec4 frag () {
    vec2 uv = v_uv;
    ${template.start}
${fragment && `${fragment.replace(/^(?=.)/gm, '    ')}\n`}    return ${template.result};
  }
}%
`;
}

/** Without the white space that editors add or strip at the ends of lines. */
function tidied(text: string): string {
  return `${text.replace(/[ \t]+$/gm, '').trim()}\n`;
}

function shownDefault(project: Project, text: string, isColor: boolean): Json {
  const value = text === 'white' ? 'texture' : (unquoted(text) as Json);
  if (!isColor) return value;
  const channels = COLOR_MEMBERS.map((member, place) => [
    member,
    Math.round(Number(listOf(value)[place]) * 255),
  ]);
  return shownValue(project, { __type__: 'cc.Color', ...Object.fromEntries(channels) });
}

export const effect: ValueFormat = {
  isText: true,
  blank: () => '',

  /** Nothing once the text is more than its values say. */
  show(project, stored) {
    const text = tidied(String(stored));
    const declared = [...text.matchAll(PROPERTY)].map(([, name, value = '', color]) => [
      name,
      shownDefault(project, value, Boolean(color)),
    ]);
    const fragment = FRAGMENT.exec(text.slice(text.indexOf('CCProgram fs')))?.[1]
      ?.replace(/^ {4}/gm, '')
      .trimEnd();
    const candidates = [...TEMPLATES].map(([template, { own }]): JsonObject => {
      const properties = declared.filter(([name, value]) => own[String(name)] !== value);
      return {
        template,
        properties: properties.length > 0 ? Object.fromEntries(properties) : undefined,
        fragment: fragment || undefined,
      };
    });
    return candidates.find((values) => writes(project, values, text)) ?? {};
  },

  apply(project, stored, given, url) {
    requireKnown(given, ['template', 'properties', 'fragment'], 'An effect');
    const before = effect.show(project, stored, url);
    if (stored !== '' && !before.template)
      throw new Refusal(
        'INVALID_VALUE',
        `${url} is not as a template wrote it.`,
        'Change its text with asset_edit write.',
      );
    const all = new Map([
      ...Object.entries(before.properties ?? {}),
      ...named(given.properties ?? {}, 'properties'),
    ]);
    const properties = Object.fromEntries([...all].filter(([, value]) => value !== null));
    return effectText(project, { ...before, ...given, properties });
  },
};

function writes(project: Project, values: JsonObject, text: string): boolean {
  try {
    const lines = (source: string): string => tidied(source).replace(/\n+/g, '\n');
    return lines(effectText(project, values)) === lines(text);
  } catch {
    return false;
  }
}
