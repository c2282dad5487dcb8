// Values of a field whose type is not known, because its script cannot be read or does not say.

import { isRecord } from '@cocos-mcp/contract';
import type { Project } from '@cocos-mcp/project-model';
import type { ValueType } from '@cocos-mcp/project-model/classes';
import { isFields, SceneComponent, SceneNode, type Value } from '@cocos-mcp/project-model/tree';
import { wrongValue } from './parse-scalars';

export function typeOfStored({ classes, assets }: Project, value: Value): ValueType | undefined {
  if (value === undefined || value === null) return undefined;
  if (Array.isArray(value)) return { type: 'any', array: true };
  if (value instanceof SceneNode) return { type: 'cc.Node' };
  if (value instanceof SceneComponent) return { type: classes.byId(value.type)?.id ?? 'cc.Component' };
  if (!isFields(value)) return { type: typeof value };
  if (typeof value.__uuid__ === 'string') {
    const type = String(value.__expectedType__ ?? assets.byUuid(value.__uuid__)?.type);
    return { type: classes.byId(type) ? type : 'cc.Asset' };
  }
  return typeof value.__type__ === 'string' ? { type: value.__type__ } : undefined;
}

/** For `{node}`, `{node, component}` and `{asset}`. */
export function typeOfInput(input: unknown): string | undefined {
  if (!isRecord(input)) return undefined;
  const keys = Object.keys(input).sort().join();
  if (keys === 'asset') return typeof input.asset === 'string' ? 'cc.Asset' : undefined;
  if (typeof input.node !== 'string') return undefined;
  return keys === 'node' ? 'cc.Node' : keys === 'component,node' ? 'cc.Component' : undefined;
}

/** Refuses what looks like a reference, which stored as data would do nothing in the game. */
export function requirePlain(input: unknown, current: Value, label: string): void {
  const subject = `${label} has no known type, so it`;
  if (typeof input === 'string' && (current === null || input.startsWith('db://')))
    throw wrongValue(subject, '{"node"}, {"node", "component"} or {"asset"}', input);
  if (!isRecord(input)) return;
  const reserved = Object.keys(input).find((key) => key.startsWith('__') && key !== '__type__');
  if (reserved) throw wrongValue(label, 'plain data', reserved);
  if ('target' in input && 'handler' in input && !('__type__' in input))
    throw wrongValue(subject, 'a handler with "__type__": "cc.ClickEvent"', input);
}
