import { type Bag, isBag } from '../bag';
import { classes, type Member } from './classes';
import { copyData, isComponent, isLive, isNode, type LiveObject, type Vec3 } from './objects';
import { followWithWidget, SETTERS, type Setter } from './setters';
import { setEuler } from './transform';

const CHANNELS = Object.entries({ r: 'x', g: 'y', b: 'z', a: 'w' });

export function memberOf(owner: unknown, key: string): Member | undefined {
  const shape = isLive(owner) ? classes.get(owner.__type__) : undefined;
  return shape?.props[key] ?? shape?.fields[key];
}

function setterOf(owner: LiveObject, key: string): Setter | undefined {
  return classes
    .lineage(owner.__type__)
    .map((id) => SETTERS[id]?.[key])
    .find(Boolean);
}

function backingField(member: Member): string | undefined {
  return member.field ?? member.reads ?? (member.writes?.length === 1 ? member.writes[0] : undefined);
}

/** How a property relates to its field when it is not stored as given, worked out from the table's samples. */
interface Conversion {
  store(value: unknown, held: unknown): unknown;
  read(held: unknown): unknown;
}

function conversionOf(member: Member, key: string, field: string): Conversion | undefined {
  const { bit } = member;
  if (bit) {
    return {
      store: (value, held) => (value ? Number(held) | bit : Number(held) & ~bit),
      read: (held) => (Number(held) & bit) !== 0,
    };
  }
  const samples = member.field
    ? []
    : (member.samples ?? []).map(([given, result]) => ({ given, held: result[field] }));
  const [first] = samples;
  if (!first) return undefined;
  if (typeof first.given === 'boolean' && !isBag(first.held)) {
    return {
      store: (value) => samples.find((sample) => sample.given === Boolean(value))?.held,
      read: (held) => samples.find((sample) => sample.held === held)?.given ?? true,
    };
  }
  if (typeof first.given === 'number' && typeof first.held === 'number') {
    const ratio = first.held / first.given;
    return { store: (value) => Number(value) * ratio, read: (held) => Number(held) / ratio };
  }
  if (member.type === 'cc.Color') {
    return {
      store: (value) => ({
        __type__: 'cc.Vec4',
        ...Object.fromEntries(
          CHANNELS.map(([channel, axis]) => [axis, Number((value as Bag)[channel]) / 255]),
        ),
      }),
      read: (held) => ({
        __type__: 'cc.Color',
        ...Object.fromEntries(
          CHANNELS.map(([channel, axis]) => [channel, Math.round(Number((held as Bag)[axis]) * 255)]),
        ),
      }),
    };
  }
  const inner = isBag(first.held)
    ? Object.keys(first.held).filter((name) => (first.held as Bag)[name] === first.given)
    : [];
  const written = inner.includes(`_${key}`) ? [`_${key}`] : inner;
  return {
    store: (value, held) =>
      isBag(held) ? { ...held, ...Object.fromEntries(written.map((name) => [name, value])) } : held,
    read: (held) => (isBag(held) ? held[written[0] ?? key] : undefined),
  };
}

export function getProperty(owner: Bag, key: string): unknown {
  if (!isLive(owner)) return owner[key];
  const read = setterOf(owner, key)?.get;
  if (read && isComponent(owner)) return read(owner);
  const member = classes.get(owner.__type__)?.props[key];
  const field = member && backingField(member);
  if (!field) return owner[key];
  const conversion = conversionOf(member, key, field);
  return conversion ? conversion.read(owner[field]) : owner[field];
}

/** Assigns as the engine would: through the setter for a property, directly for a field, not at all otherwise. */
export function setProperty(owner: Bag, key: string, value: unknown): void {
  const shape = isLive(owner) ? classes.get(owner.__type__) : undefined;
  const member = shape?.props[key];
  if (!isLive(owner) || !shape || !member) {
    if (Array.isArray(owner) || key in owner || shape?.fields[key]) owner[key] = value;
    return;
  }
  if (isNode(owner) && key === 'eulerAngles') {
    setEuler(owner, value as Vec3);
    return;
  }
  const field = backingField(member);
  const store = (): void => {
    if (!field || (member.readonly && field !== key)) return;
    const conversion = conversionOf(member, key, field);
    owner[field] = conversion ? conversion.store(value, owner[field]) : value;
  };
  const setter = setterOf(owner, key);
  if (setter && isComponent(owner)) setter.set(owner, value, store);
  else store();
  if (isNode(owner) && key === 'position') followWithWidget(owner);
}

/** The class default. An accessor has none of its own, so this is its field's. */
export function defaultOf(owner: Bag, key: string): unknown {
  return isLive(owner) && classes.get(owner.__type__)
    ? (getProperty(classes.create(owner.__type__), key) ?? null)
    : null;
}

/** What a new slot of an array holds. */
export function blankElement(member: Member | undefined): unknown {
  const type = member?.type ?? 'any';
  const primitives: Bag = { number: 0, integer: 0, enum: 0, bitmask: 0, string: '', boolean: false };
  const kind = classes.get(type)?.kind;
  return kind === 'value' || kind === 'object' ? classes.create(type) : copyData(primitives[type] ?? null);
}
