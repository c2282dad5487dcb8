import { type Change, jsonReply, LIMITS, type Reply, type WriteResult } from '@cocos-mcp/contract';
import { shortList } from '../lists';

const MAX_VALUE_CHARACTERS = 2000;
const MAX_WARNINGS = 20;

function shortened(value: unknown): unknown {
  const text = typeof value === 'object' || typeof value === 'string' ? JSON.stringify(value) : '';
  return text.length > MAX_VALUE_CHARACTERS ? `${text.slice(0, 200)}… (${text.length} characters)` : value;
}

/** As many as fit; the first entry of each asset comes before the second of any, so that every file is named. */
function fitted(changes: Change[], budget: number): Change[] {
  const seen = new Set<string | undefined>();
  const firsts = changes.filter(({ asset }) => !seen.has(asset) && seen.add(asset));
  const kept = new Map<Change, Change>();
  let left = budget;
  for (const change of new Set([...firsts, ...changes])) {
    const short = { ...change, before: shortened(change.before), after: shortened(change.after) };
    left -= JSON.stringify(short).length + 1;
    if (left < 0) break;
    kept.set(change, short);
  }
  return changes.flatMap((change) => kept.get(change) ?? []);
}

/** Clients cut long replies in the middle, so the reply is cut here and says by how much. */
export function writeReply(result: WriteResult): Reply {
  const { manifest, warnings = [] } = result;
  const failed = result.status === 'partial' || result.status === 'unknown';
  const body: WriteResult = {
    ...result,
    manifest: { changes: [], notApplied: [] },
    warnings: shortList(warnings, MAX_WARNINGS),
  };
  const budget = Math.max(LIMITS.replyCharacters - JSON.stringify(body).length - 100, 2000);
  const notApplied = fitted(manifest.notApplied, budget / 2);
  const changes = fitted(manifest.changes, budget - JSON.stringify(notApplied).length);
  const omitted = {
    changes: manifest.changes.length - changes.length,
    notApplied: manifest.notApplied.length - notApplied.length,
  };
  body.manifest = { changes, notApplied, ...(omitted.changes + omitted.notApplied > 0 && { omitted }) };
  return { ...jsonReply(body), ...(failed && { isError: true as const }) };
}
