import { type Bag, isBag } from '../bag';
import { classes, type Member } from './classes';
import { isComponent, isLive, isNode, type LiveNode, type Part } from './objects';
import { blankElement, defaultOf, getProperty, memberOf, setProperty } from './properties';

/** How a patch finds what a reference names. */
export interface Resolver {
  part(uuid: unknown): Part | undefined;
  hasAsset(uuid: string): boolean;
}

/** One place in a live object, and the declaration that governs it. */
interface Slot {
  owner: Bag;
  key: string;
  member: Member | undefined;
}

const PROTECTED = ['uuid', 'node', '__scriptAsset', '__editorExtras__'];
const NODE_KEYS: Record<string, string> = { rotation: 'eulerAngles', __comps__: '_components' };

function slotIn(owner: unknown, name: string, outer: Slot | undefined): Slot | undefined {
  if (typeof owner !== 'object' || owner === null) return undefined;
  const key = (isNode(owner) && NODE_KEYS[name]) || name;
  return { owner: owner as Bag, key, member: Array.isArray(owner) ? outer?.member : memberOf(owner, key) };
}

/** The slots along a dotted path, or none when the path leads nowhere. */
function slotsAlong(node: LiveNode, path: string): Slot[] {
  const slots: Slot[] = [];
  for (const name of path.split('.')) {
    const outer = slots.at(-1);
    const owner = outer ? getProperty(outer.owner, outer.key) : node;
    // A value type is handed out as a copy, so that writing it back runs the setter.
    const slot = slotIn(
      isLive(owner) && classes.get(owner.__type__)?.inline ? { ...owner } : owner,
      name,
      outer,
    );
    if (!slot) return [];
    slots.push(slot);
  }
  return slots;
}

function decodeReference(
  slot: Slot,
  kind: string,
  type: string,
  value: unknown,
  resolver: Resolver,
): unknown {
  const uuid = isBag(value) ? value.uuid : undefined;
  if (kind === 'asset') {
    if (typeof uuid !== 'string' || !resolver.hasAsset(uuid)) return null;
    const declared = slot.member?.type;
    return { __uuid__: uuid, __expectedType__: declared && classes.get(declared) ? declared : type };
  }
  const part = resolver.part(uuid);
  return (kind === 'node' ? isNode(part) : isComponent(part)) ? part : null;
}

function decodeMembers(target: Bag, members: Bag, slot: Slot, resolver: Resolver): void {
  for (const [name, dump] of Object.entries(members)) {
    const inner = slotIn(target, name, slot);
    if (inner && dump !== undefined) decode(inner, dump, resolver, true);
  }
}

function decode(slot: Slot, dump: unknown, resolver: Resolver, nested: boolean): void {
  const { owner, key } = slot;
  if (isComponent(owner) && PROTECTED.includes(key)) return;
  if (typeof dump !== 'object' || dump === null) {
    throw new TypeError(`Cannot use 'in' operator to search for 'value' in ${dump}`);
  }
  const { type, isArray, value } = dump as Bag;
  const assign = (result: unknown): void => setProperty(owner, key, result);
  const shape = classes.named(String(type));
  const current = getProperty(owner, key);
  // An accessor that the engine does not declare as a property is given the dump's value undecoded.
  if (key === 'material' && isComponent(owner) && classes.isA(owner.__type__, 'cc.Collider')) assign(value);
  else if (!('value' in dump) || type === 'Unknown') assign(defaultOf(owner, key));
  else if (isArray) {
    const items = Array.isArray(value) ? value : [];
    const array = items.map(() => blankElement(slot.member));
    items.forEach((item, index) => {
      decode(
        { owner: array as unknown as Bag, key: `${index}`, member: slot.member },
        item,
        resolver,
        nested,
      );
    });
    assign(array);
  } else if (shape && ['node', 'component', 'asset'].includes(shape.kind)) {
    // Seen on real Creator: a reference inside a nested object's dump does not land.
    assign(nested ? null : decodeReference(slot, shape.kind, shape.id, value, resolver));
  } else if (shape?.kind === 'value') {
    const blank = classes.create(shape.id);
    for (const name of Object.keys(shape.fields)) blank[name] = (value as Bag)[name] ?? blank[name];
    assign(blank);
  } else if (Array.isArray(owner) && key === 'length') {
    const kept = owner.length;
    owner.length = Number(value);
    for (let index = kept; index < owner.length; index++) owner[index] = blankElement(slot.member);
  } else if (typeof value !== 'object' || value === null) assign(value);
  else if (!['cc.Gradient', 'cc.RealCurve'].includes(String(type))) {
    const target = current ?? (shape && classes.create(shape.id));
    if (typeof target !== 'object' || target === null) return;
    const editable = isLive(target) && classes.get(target.__type__)?.inline ? { ...target } : (target as Bag);
    decodeMembers(editable, value as Bag, slot, resolver);
    assign(editable);
  }
}

function writeBack(slots: Slot[]): void {
  const [outer, inner] = slots.slice(-2);
  if (outer && inner && isLive(inner.owner) && classes.get(inner.owner.__type__)?.inline) {
    setProperty(outer.owner, outer.key, inner.owner);
  }
}

/** `set-property`: checks neither the path nor the value, and says nothing when it stores nothing. */
export function applyPatch(node: LiveNode, path: string, dump: unknown, resolver: Resolver): void {
  const slots = slotsAlong(node, path);
  const slot = slots.at(-1);
  if (!slot) return;
  decode(slot, dump, resolver, false);
  writeBack(slots);
}

export function arrayAt(node: LiveNode, path: string): unknown[] | undefined {
  const slot = slotsAlong(node, path).at(-1);
  const value = slot && getProperty(slot.owner, slot.key);
  return Array.isArray(value) ? value : undefined;
}
