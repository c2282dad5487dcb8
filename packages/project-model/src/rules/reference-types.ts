import { engineClass, oncePerClass } from '../classes/engine';
import type { ValueType } from '../classes/types';
import { indexOf, isComponentElement, isNodeElement } from '../documents/document';
import { isJsonObject, type Json, type JsonObject } from '../json';
import { fieldOf } from '../prefabs/records';
import type { Problem } from '../problem';
import type { DocumentInput, FileInput } from './rule';

// Values that cannot go into a field that takes an asset, node or component.

type Found = Problem<'bad_reference'>;

export const UUID_TEXT = /^[0-9a-f]{8}(-[0-9a-f]{4}){3}-[0-9a-f]{12}(@[0-9a-f]+)*$|^db:\/\//;
const REFERRED_KINDS = new Set(['asset', 'node', 'component']);
/** The links of the tree itself are checked by building it. */
const TREE_CLASS = /^cc\.(Node|Scene|Prefab\w*|Target\w+|Mounted\w+)$/;

const referenceFields = oncePerClass(({ id, fields }) =>
  Object.keys(TREE_CLASS.test(id) ? {} : fields).filter(
    (name) => name !== 'node' && REFERRED_KINDS.has(engineClass(fields[name]?.type ?? '')?.kind ?? ''),
  ),
);

export function referenceTypes(file: FileInput): Found[] {
  const problems: Found[] = [];
  for (const [type, positions] of file.byType) {
    const known = referenceFields(type);
    if (known ? known.length === 0 : type.startsWith('cc.') || file.scripts.absence(type)) continue;
    for (const element of positions) {
      const saved = file.elements[element] as JsonObject;
      const fields =
        known ?? Object.keys(saved).filter((key) => key !== '_id' && looksLikeBareReference(saved[key]));
      for (const field of fields) {
        const problem = mismatch(file, saved[field], file.scripts.classOf(type)?.fields[field]);
        if (problem) problems.push({ ...problem, element, field });
      }
    }
  }
  return problems;
}

export function overrideTypes(document: DocumentInput): Found[] {
  return document.records.flatMap((record) => {
    const { kind, subject: object, element, path } = record;
    const value = document.elements[element]?.value;
    if (kind !== 'property' || !object || path.length > 2) return [];
    const isAsset = engineClass(object.type) && isJsonObject(value) && '__uuid__' in value;
    if (!isAsset && !looksLikeBareReference(value)) return [];
    const field = fieldOf(record);
    const problem = mismatch(document, value, document.scripts.classOf(object.type)?.fields[field]);
    return problem ? { ...problem, object, field } : [];
  });
}

function mismatch(
  file: FileInput,
  value: Json | undefined,
  declared: ValueType | undefined,
): Found | undefined {
  if (!declared || value === null || value === undefined || value === '') return undefined;
  if (Array.isArray(value)) return value.map((item) => mismatch(file, item, declared)).find(Boolean);
  const { classes } = file.project;
  const wanted = classes.byId(declared.type);
  if (!wanted || !REFERRED_KINDS.has(wanted.kind)) return undefined;
  const holds = (what: string, uuid?: string): Found => ({
    kind: 'bad_reference',
    uuid,
    message: `It holds ${what} where a reference to a ${wanted.name} belongs.`,
  });
  if (!isJsonObject(value))
    return holds(
      `the bare value ${JSON.stringify(value).slice(0, 80)}`,
      UUID_TEXT.test(String(value)) ? String(value) : undefined,
    );
  if (typeof value.__uuid__ === 'string') {
    const asset = file.assetOf(value.__uuid__);
    const known = asset && asset.type !== 'cc.Asset' && engineClass(asset.type);
    return !known || classes.isA(asset.type, wanted.id)
      ? undefined
      : holds(`${asset.url}, a ${asset.type},`, asset.uuid);
  }
  const index = indexOf(value);
  if (index === undefined)
    return value.__type__ === undefined || 'uuid' in value ? holds('a plain object') : undefined;
  const target = file.elements[index];
  // A link to the wrong node or component has a rule of its own.
  return target && wanted.kind === 'asset' && (isNodeElement(target) || isComponentElement(target))
    ? holds(isNodeElement(target) ? 'a node' : `a ${target.__type__}`)
    : undefined;
}

/** Worth the cost of reading a script to learn whether the field takes a reference. */
function looksLikeBareReference(value: Json | undefined): boolean {
  if (typeof value === 'string') return UUID_TEXT.test(value);
  return Array.isArray(value) ? value.some(looksLikeBareReference) : isJsonObject(value) && 'uuid' in value;
}
