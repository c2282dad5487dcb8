import { didYouMean, Refusal } from '@cocos-mcp/contract';
import type { Project } from '@cocos-mcp/project-model';
import { type Property, propertiesOf, propertiesOfClass } from '@cocos-mcp/project-model/components';
import { isFields, type SceneObject } from '@cocos-mcp/project-model/tree';
import { findClass } from '../lookup/nodes';
import { ValuePrinter } from '../values/show-value';
import { VECTOR_MEMBERS } from '../values/value-types';
import { TRANSFORM_SHORTHANDS } from './requests';

/** `size` and `anchor` are a UITransform's too. */
export function propertyOf({ classes }: Project, holder: SceneObject, name: string): Property | undefined {
  const shorthand = holder.type === 'cc.UITransform' && TRANSFORM_SHORTHANDS.get(name);
  return propertiesOf(classes, holder).find(shorthand || name);
}

/**
 * A dotted property, such as `position.x`, as replies show it. Nothing if the holder has no such property.
 * A path that leads nowhere, as past the end of a list, gives `fallback`, and is refused without one.
 */
export function readProperty(project: Project, holder: SceneObject, path: string, fallback?: null): unknown {
  const [name = '', ...members] = path.split('.');
  const property = propertyOf(project, holder, name);
  if (!property) return undefined;
  const value = property.read(holder.fields);
  const axes = (isFields(value) && VECTOR_MEMBERS.get(value.__type__)) || [];
  return members.reduce(
    (part, member) => {
      const known = typeof part === 'object' && part !== null ? Object.keys(part) : [];
      const key = axes.includes(member) ? String(axes.indexOf(member)) : member;
      if (known.includes(key)) return (part as Record<string, unknown>)[key];
      if (fallback === null && axes.length === 0) return fallback;
      const hint = didYouMean(member, [...axes, ...known]);
      throw new Refusal('UNKNOWN_PROPERTY', `${path} leads nowhere at "${member}".${hint}`);
    },
    new ValuePrinter(project, true).value(value, property.type),
  );
}

/** A misspelt property would otherwise look like one that no node has. */
export function requireKnownProperty({ classes }: Project, name: string): void {
  if (TRANSFORM_SHORTHANDS.has(name)) return;
  const infos = [...classes.components(), findClass(classes, 'cc.Node')];
  const known = new Set(
    infos.flatMap((info) => propertiesOfClass(classes, info).all.map((property) => property.name)),
  );
  if (!known.has(name))
    throw new Refusal('UNKNOWN_PROPERTY', `No class has a property "${name}".${didYouMean(name, known)}`);
}
