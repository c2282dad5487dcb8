import { engineClass } from '@cocos-mcp/project-model/classes';
import type { CocosDocument } from '@cocos-mcp/project-model/documents';
import type { Primitive } from '../ports/host';
import type { Effect } from '../ports/write-step';

/** Strings that the rules follow. */
const NAMING = /^(name|default(Skin|Animation)|skin|animation)$/;

/** No rule reads the engine's numbers, texts, vectors and colours, and most edits set nothing else. */
function isPlain(primitive: Primitive): boolean {
  if (primitive.op !== 'set' || NAMING.test(primitive.property)) return false;
  const { type, array } = primitive.type;
  // Of a script's number, vector or colour the rules read only the type, which is the declared one.
  if (!engineClass(primitive.target.type))
    return !array && (type === 'number' || type === 'integer' || engineClass(type)?.kind === 'value');
  // A switch or a mode can leave another value without effect.
  if (type === 'boolean' || type === 'enum') return primitive.property === 'active';
  return type !== 'any' && (engineClass(type)?.kind ?? 'value') === 'value';
}

/** Nothing goes by the name of a node that is new. */
function movesNode(primitives: readonly Primitive[]): boolean {
  const isNew = new Set<unknown>(
    primitives.map((each) => (each.op === 'create' || each.op === 'duplicate') && each.node),
  );
  return primitives.some((each) =>
    each.op === 'set'
      ? each.property === 'name' && !isNew.has(each.target)
      : each.op === 'removeComponent' ||
        each.op === 'remove' ||
        (each.op === 'move' && !isNew.has(each.node)),
  );
}

/** `primitives` are absent for a whole new version of the file. */
export function editEffect(
  before: CocosDocument,
  after: CocosDocument,
  primitives?: readonly Primitive[],
): Effect | undefined {
  if (primitives?.every(isPlain)) return undefined;
  const movesNodes = primitives && movesNode(primitives);
  return {
    documents: [[before, after]],
    movesNodes,
    urls: movesNodes && after.kind === 'prefab' ? [after.url] : [],
    // The manifest has these, as what was orphaned.
    tells: ({ kind, url }) => url !== after.url && (kind === 'stale_override' || kind === 'broken_handler'),
  };
}
