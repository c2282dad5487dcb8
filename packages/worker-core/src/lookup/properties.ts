import { didYouMean, Refusal } from '@cocos-mcp/contract';
import type { Properties, Property } from '@cocos-mcp/project-model/components';

/** `otherNames` are suggested too. */
export function findProperty(properties: Properties, name: string, otherNames: string[] = []): Property {
  const property = properties.find(name);
  if (property) return property;
  const { className, unsaved, all } = properties;
  const saved = properties.find(`_${name}`) ? ` Its saved field is _${name}.` : '';
  const known = new Set([...all.map((other) => other.name), ...otherNames]);
  const problem = unsaved.includes(name)
    ? `${className}.${name} is read-only or not saved, so it cannot be set.${saved}`
    : `${className} has no property ${JSON.stringify(name)}.${didYouMean(name, known)}`;
  throw new Refusal('UNKNOWN_PROPERTY', problem, `scene_query describe_class ${className}`);
}
