import type { Change } from '@cocos-mcp/contract';

/** A new node has another id than the plan gave it. One that was there can have another path. */
function subjectOf({ kind, id, node, component, property }: Change): string {
  return JSON.stringify([kind, kind === 'created' ? node : id, component, property]);
}

/** Parts the changes of a document that somebody else edited during a write: ours are those that it planned. */
export function ownChanges(
  found: Change[],
  planned: Change[],
  notApplied: Change[],
): { changes: Change[]; others: Change[] } {
  const ours = new Set(planned.map(subjectOf));
  for (const change of notApplied) ours.delete(subjectOf(change));
  return {
    changes: found.filter((change) => ours.has(subjectOf(change))),
    others: found.filter((change) => !ours.has(subjectOf(change))),
  };
}
