import { fieldOf, recordLabel } from '../prefabs/records';
import type { Problem } from '../problem';
import type { Instance } from '../tree/objects';
import type { DocumentInput } from './rule';

const MAX_NAMED = 8;

/** Overrides and references that address something which their prefab has lost. */
export function staleOverrides({ tree, records }: DocumentInput): Problem<'stale_override'>[] {
  const stale = records.filter(({ state }) => state === 'stale');
  const labels = new Map<Instance | undefined, Set<string>>();
  for (const record of stale) {
    const { subject, instance } = record;
    if (!subject) labels.set(instance, (labels.get(instance) ?? new Set()).add(recordLabel(tree, record)));
  }
  return stale.map((record) => {
    const { subject, instance, into } = record;
    if (subject) {
      const message =
        record.kind === 'property'
          ? "It overrides an item that the prefab's list no longer has."
          : `It refers to something that ${into ? `${into.root.path} no longer has` : 'is gone'}.`;
      return { kind: 'stale_override', warning: true, object: subject, field: fieldOf(record), message };
    }
    const names = [...(labels.get(instance) ?? [])];
    const listed = names.slice(0, MAX_NAMED).join(', ') + (names.length > MAX_NAMED ? ', …' : '');
    const message = `The prefab no longer has what these overrides change: ${listed}.`;
    return {
      kind: 'stale_override',
      warning: true,
      object: instance?.root,
      uuid: instance?.prefabUuid,
      message,
    };
  });
}
