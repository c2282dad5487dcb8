import { type Change, isRecord } from '@cocos-mcp/contract';
import { placeText } from '@cocos-mcp/project-model/compare';

const json = (value: unknown): string => JSON.stringify(value ?? null);

function valuesText(values: unknown): string {
  const entries = Object.entries(isRecord(values) ? values : {});
  return entries.map(([name, value]) => `${name} ${json(value)}`).join(', ');
}

/** A new node: its values, then its components, overrides and children, each level further in. */
function contentLines(spec: unknown, margin: string): string[] {
  if (!isRecord(spec)) return [];
  const { name: _, components, overrides, children, ...values } = spec;
  const entries = (record: unknown): [string, unknown][] => Object.entries(isRecord(record) ? record : {});
  const own = [
    valuesText(values),
    ...entries(components).map(([name, held]) => [name, valuesText(held)].filter(Boolean).join(': ')),
    ...entries(overrides).map(([place, value]) => `${place}: ${json(value)}`),
  ];
  return [
    ...own.filter(Boolean).map((line) => margin + line),
    ...(Array.isArray(children) ? children : []).flatMap((child) => [
      `${margin}+ ${child.name}`,
      ...contentLines(child, `${margin}  `),
    ]),
  ];
}

function moveText({ before, after }: Change): string {
  if (!isRecord(before) || !isRecord(after)) return `moved from ${before}`;
  return before.parent === after.parent
    ? `moved from index ${before.index} to ${after.index}`
    : `moved from ${before.parent}, to index ${after.index}`;
}

/** A change as a person reads it. The first line starts with `+`, `-`, `~` or `>`. */
export function changeLines(change: Change): string[] {
  const { kind, before, after, nodes } = change;
  const place = placeText(change) || 'the file';
  const size = nodes !== undefined && nodes > 1 ? ` (${nodes} nodes)` : '';
  switch (kind) {
    case 'created':
      return [`+ ${place}${size}`, ...contentLines(after, '    ')];
    case 'deleted':
    case 'component_removed':
      return [`- ${place}${size}`];
    case 'component_added':
      return [[`+ ${place}`, valuesText(after)].filter(Boolean).join(': ')];
    case 'moved':
      return [`> ${place}: ${moveText(change)}`];
    case 'set':
      return [`~ ${place}: ${json(before)} → ${json(after)}`];
    default:
      return [`~ ${after}`];
  }
}
