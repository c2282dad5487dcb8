import { createHash, randomUUID } from 'node:crypto';

/** Keeps `kept` hex digits and writes the rest in base64, as Cocos does. */
function compress(uuid: string, kept: number): string {
  const hex = uuid.replaceAll('-', '');
  const rest = hex.slice(kept);
  const encoded = Buffer.from(rest.length % 2 ? `${rest}0` : rest, 'hex').toString('base64');
  return hex.slice(0, kept) + encoded.slice(0, (rest.length / 3) * 2);
}

/** The `__type__` of the component in the script with this uuid. */
export function classIdOfUuid(uuid: string): string {
  return compress(uuid, 5);
}

/** The uuid of the script that a `__type__` names, if it has the form of a class id. */
export function uuidOfClassId(classId: string): string | undefined {
  if (!/^[0-9a-f]{5}[A-Za-z0-9+/]{18}$/.test(classId)) return undefined;
  const hex = classId.slice(0, 5) + Buffer.from(`${classId.slice(5)}AA`, 'base64').toString('hex');
  return dashed(hex);
}

/** A uuid that a build has compressed to 22 characters, with any sub-asset id after it. Anything else stays. */
export function expandedUuid(id: string): string {
  return id.replace(/^([\da-f]{2})([A-Za-z\d+/]{20})(?=@|$)/, (_, head, rest) =>
    dashed(head + Buffer.from(rest, 'base64').toString('hex')),
  );
}

function dashed(hex: string): string {
  return hex.replace(/^(.{8})(.{4})(.{4})(.{4})(.{12}).*/, '$1-$2-$3-$4-$5');
}

/** A new `_id` or `fileId`. */
export function newObjectId(): string {
  return objectIdOfUuid(randomUUID());
}

/** The `fileId` that stands for a uuid. */
export function objectIdOfUuid(uuid: string): string {
  return compress(uuid, 2);
}

/** The id that Creator gives a sub-asset of this name, unless another has it. */
export function subAssetId(name: string): string {
  const hash = createHash('md5').update(name).digest('hex');
  return [0, 6, 16, 25, 31].map((place) => hash[place]).join('');
}
