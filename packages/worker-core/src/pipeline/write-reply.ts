import {
  type Change,
  type ChangeManifest,
  jsonReply,
  LIMITS,
  type Reply,
  shortened,
  type WriteResult,
} from '@cocos-mcp/contract';
import { LRUCache } from 'lru-cache';
import { fitting } from '../lists';
import { groupedChanges, groupedWarnings, withChangedPart } from './like-entries';
import { foldedRevisions, revisionOfContent } from './revisions';

const MAX_VALUE_CHARACTERS = 2000;
const MAX_LIST_ITEMS = 20;
/** Characters for each part of a reply. Together they leave the manifest its least. */
const ROOM = { warnings: 12_000, editorErrors: 5000, scriptErrors: 11_000, untyped: 1000, manifest: 2000 };

/** Of the latest writes whose replies left something out, by what their cursors end with. */
export const wholeLists = new LRUCache<string, ChangeManifest & { warnings: string[] }>({ max: 8 });

export function shortValue(value: unknown): unknown {
  const text = typeof value === 'object' || typeof value === 'string' ? JSON.stringify(value) : '';
  return text.length > MAX_VALUE_CHARACTERS ? `${text.slice(0, 200)}… (${text.length} characters)` : value;
}

export function shortChange(change: Change): Change {
  const node = change.node && shortened(change.node, MAX_VALUE_CHARACTERS);
  return { ...change, node, before: shortValue(change.before), after: shortValue(change.after) };
}

/** As many as fit; the first entry of each asset comes before the second of any, so that every file is named. */
function fitted(changes: Change[], budget: number): Change[] {
  const seen = new Set<string | undefined>();
  const firsts = changes.filter(({ asset }) => !seen.has(asset) && seen.add(asset));
  const kept = new Map<Change, Change>();
  let left = budget;
  for (const change of new Set([...firsts, ...changes])) {
    const short = shortChange(withChangedPart(change));
    left -= JSON.stringify(short).length + 1;
    if (left < 0) break;
    kept.set(change, short);
  }
  return changes.flatMap((change) => kept.get(change) ?? []);
}

function firstItems<Item>(items: Item[], room: number): Item[] {
  return fitting(items.slice(0, MAX_LIST_ITEMS), room);
}

/** The first texts, and a count of the rest. */
function fittedTexts(texts: string[] = [], room: number): string[] | undefined {
  const kept = firstItems(
    texts.map((text) => shortened(text, room / 3)),
    room,
  );
  if (kept.length < texts.length) return [...kept, `and ${texts.length - kept.length} more`];
  return kept.length > 0 ? kept : undefined;
}

/** Clients cut long replies in the middle, so the reply is cut here and says by how much. */
export function writeReply(result: WriteResult): Reply {
  const { manifest, diagnostics, error, warnings = [] } = result;
  const failed = result.status === 'partial' || result.status === 'unknown';
  const body: WriteResult = {
    ...result,
    manifest: { changes: [], notApplied: [] },
    warnings: fittedTexts(groupedWarnings(warnings), ROOM.warnings),
    editorErrors: fittedTexts(result.editorErrors, ROOM.editorErrors),
    diagnostics: diagnostics && {
      ...diagnostics,
      reason: diagnostics.reason && shortened(diagnostics.reason, MAX_VALUE_CHARACTERS),
      errors: diagnostics.errors && firstItems(diagnostics.errors, ROOM.scriptErrors),
      untyped: fittedTexts(diagnostics.untyped, ROOM.untyped),
    },
    error: error && {
      code: error.code,
      message: shortened(error.message, MAX_VALUE_CHARACTERS),
      next: error.next && shortened(error.next, MAX_VALUE_CHARACTERS),
    },
  };
  const room = (): number => LIMITS.replyCharacters - JSON.stringify(body).length - 130;
  if (room() < ROOM.manifest) body.revisions = foldedRevisions(result.revisions);
  const budget = room();
  const notApplied = fitted(manifest.notApplied, budget / 2);
  // After a failure, which file changed matters more than the length.
  const entries = failed ? manifest.changes : groupedChanges(manifest.changes);
  const changes = fitted(entries, budget - JSON.stringify(notApplied).length);
  const omitted = {
    changes: changes.reduce((left, { count = 1 }) => left - count, manifest.changes.length),
    notApplied: manifest.notApplied.length - notApplied.length,
  };
  body.manifest = { changes, notApplied, ...(omitted.changes + omitted.notApplied > 0 && { omitted }) };
  const isShort =
    changes.length < manifest.changes.length ||
    omitted.notApplied > 0 ||
    entries.some((change) => withChangedPart(change) !== change);
  if (isShort || (body.warnings ?? []).join() !== warnings.join()) {
    const id = revisionOfContent(JSON.stringify([manifest, warnings]));
    wholeLists.set(id, { ...manifest, warnings });
    body.manifest.cursor = `0:${id}`;
  }
  return { ...jsonReply(body), ...(failed && { isError: true as const }) };
}
