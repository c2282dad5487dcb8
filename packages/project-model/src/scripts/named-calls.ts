// The calls by which a script asks the engine for a scene, an asset, a bundle or a node, by name.
import type { CallExpression, Node } from '@babel/types';
import { closest, isFunction, lineOf, type Place, wrapped } from './places';
import { calleeOf, nameOf, unwrapped } from './syntax';

export interface NamedCall {
  /** A `path` is in `resources`, and a `bundlePath` in a bundle that is not known. */
  asks: 'scene' | 'bundle' | 'path' | 'bundlePath' | 'node';
  /** The argument, to be folded. */
  name: Node;
  line: number;
  isFolder?: boolean;
  /** The argument that may be the asset's class. */
  type?: Node;
  /** The method whose second parameter this is. A click handler gets its `customEventData` there. */
  handler?: string;
}

const LOAD = /^(pre)?load(Dir)?$/;

function asksOf(call: CallExpression): NamedCall['asks'] | undefined {
  const { callee } = call;
  const method = calleeOf(call) ?? '';
  const owner = 'object' in callee ? (calleeOf(unwrapped(callee.object)) ?? '') : undefined;
  if (method === 'find') return (owner ?? 'cc') === 'cc' && call.arguments.length === 1 ? 'node' : undefined;
  if (method === 'loadScene' || method === 'preloadScene') return owner === 'director' ? 'scene' : undefined;
  if (method === 'loadBundle') return owner === 'assetManager' ? 'bundle' : undefined;
  if (!LOAD.test(method)) return undefined;
  return owner === 'resources' ? 'path' : /bundle$/i.test(owner ?? '') ? 'bundlePath' : undefined;
}

function handlerOf(place: Place, argument: Node): string | undefined {
  const name = nameOf(unwrapped(argument));
  const takes = ({ node }: Place): boolean =>
    isFunction(node) && 'params' in node && node.params.some((each) => nameOf(each) === name);
  const method = name === undefined ? undefined : closest(place, takes)?.node;
  const isSecond = method?.type === 'ClassMethod' && method.params[1] && nameOf(method.params[1]) === name;
  return isSecond ? nameOf(method.key, method.computed) : undefined;
}

export function namedCalls(place: Place & { node: CallExpression }): NamedCall[] {
  const asks = asksOf(place.node);
  const [first, type] = place.node.arguments;
  // `find(a) || find(b)` expects to miss.
  const hasFallback = asks === 'node' && wrapped(place).parent?.node.type === 'LogicalExpression';
  if (!asks || !first || hasFallback) return [];
  const names = first.type === 'ArrayExpression' ? first.elements.flatMap((item) => item ?? []) : [first];
  return names.map((name) => ({
    asks,
    name,
    line: lineOf(name),
    isFolder: calleeOf(place.node)?.endsWith('Dir'),
    type: type && !isFunction(type) ? type : undefined,
    handler: asks === 'scene' ? handlerOf(place, name) : undefined,
  }));
}
