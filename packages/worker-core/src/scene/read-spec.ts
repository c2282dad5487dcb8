import { didYouMean, isRecord, type NodeSpec } from '@cocos-mcp/contract';
import type { ClassRegistry } from '@cocos-mcp/project-model/classes';
import { namesComponent } from '../lookup/nodes';
import { unquoted, wrongValue } from '../values/parse-scalars';
import { componentValues } from './requests';
import { NODE_TEMPLATES } from './templates';

/** What `get` adds to a spec; ignored, so that its reply can be applied again. */
const DESCRIPTIVE_KEYS = ['id', 'path', 'contentUnknown'];

export interface CheckedSpec {
  name?: string;
  template?: NodeSpec;
  prefab?: string;
  components: Record<string, unknown>;
  children?: unknown[];
  values: Record<string, unknown>;
}

function findTemplate(name: unknown): NodeSpec | undefined {
  const wanted = String(name)
    .replace(/^cc\.|\s/g, '')
    .toLowerCase();
  return Object.entries(NODE_TEMPLATES).find(([other]) => other.toLowerCase() === wanted)?.[1];
}

function templateNamed(name: unknown): NodeSpec {
  const names = Object.keys(NODE_TEMPLATES);
  const template = findTemplate(name);
  if (template) return template;
  const hint = didYouMean(String(name), names) || ' For an empty node, leave it out.';
  throw wrongValue('template', `one of ${names.join(', ')}`, name, hint);
}

/** Also as a list: `["Sprite", {"type": "Label", "string": "Hi"}, {"Button": {}}]`. */
function componentsOf(input: unknown): Record<string, unknown> {
  const given = unquoted(input);
  if (isRecord(given)) return { ...given };
  const bad = (): Error => wrongValue('components', 'an object such as {"Label":{"string":"Hi"}}', input);
  if (!Array.isArray(given)) throw bad();
  const counts = new Map<string, number>();
  const entries = given.flatMap((item): [string, unknown][] => {
    if (typeof item === 'string') return [[item, {}]];
    if (!isRecord(item)) throw bad();
    const key = ['__type__', 'component', 'type'].find((name) => typeof item[name] === 'string');
    if (key === undefined) return Object.entries(item);
    const { [key]: type, ...rest } = item;
    return [[String(type), withoutWrapper(rest)]];
  });
  return Object.fromEntries(
    entries.map(([name, values]) => {
      const place = counts.get(name) ?? 0;
      counts.set(name, place + 1);
      return [place === 0 ? name : `${name}#${place}`, values];
    }),
  );
}

function withoutWrapper({
  props = {},
  properties = {},
  ...values
}: Record<string, unknown>): Record<string, unknown> {
  return { ...componentValues('props', props), ...componentValues('properties', properties), ...values };
}

/** Checks the shape of one node of a spec, and takes the other spellings that can mean only one thing. */
export function readSpec(classes: ClassRegistry, input: unknown): CheckedSpec {
  const spec = unquoted(input);
  if (!isRecord(spec)) throw wrongValue('A spec', 'an object', input);
  const given = Object.entries(withoutWrapper(spec)).filter(
    ([key, value]) => value !== null || !['template', 'prefab', 'components', 'children'].includes(key),
  );
  const { name, template, prefab, components = {}, children, type, ...values } = Object.fromEntries(given);
  if (name !== undefined && typeof name !== 'string') throw wrongValue('name', 'a string', name);
  if (prefab !== undefined && typeof prefab !== 'string')
    throw wrongValue('prefab', 'a db:// url or uuid', prefab);
  const typed = type === undefined || /^(cc\.)?(node|empty)$/i.test(String(type)) ? undefined : type;
  const source = template ?? typed;
  if (typed !== undefined && (template !== undefined || !findTemplate(typed)))
    throw wrongValue('A spec', 'template, prefab or components', { type });
  if (prefab !== undefined && source !== undefined) throw wrongValue('A spec', 'template or prefab', 'both');
  const list = unquoted(children);
  if (list !== undefined && !Array.isArray(list)) throw wrongValue('children', 'a list of specs', children);
  for (const key of DESCRIPTIVE_KEYS) delete values[key];
  const parts = componentsOf(components);
  for (const key of Object.keys(values).filter((other) => namesComponent(classes, other))) {
    parts[key] = { ...componentValues(key, parts[key] ?? {}), ...componentValues(key, values[key]) };
    delete values[key];
  }
  return {
    name,
    template: source === undefined ? undefined : templateNamed(source),
    prefab,
    components: parts,
    children: list,
    values,
  };
}
