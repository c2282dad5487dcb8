// An answer about a file holds only for that file. This digests what the engine is shown, less what is random in it.
import { createHash } from 'node:crypto';
import { readdirSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import type { Untyped } from '../engine';

const SERIALIZED = /\.(scene|prefab|mtl|pmtl|anim)$/;
const RANDOM_IDS = ['_id', 'fileId', 'localID'];
const UUID = /^[\da-f]{8}(-[\da-f]{4}){3}-[\da-f]{12}/;

const readJson = (file: string): Untyped => JSON.parse(readFileSync(file, 'utf8'));

/** Covers an asset and all that it refers to. The order of keys and of a file's elements makes no difference. */
export function digestOf(projectDir: string, url: string): string {
  const assets = join(projectDir, 'assets');
  const files = new Map(
    readdirSync(assets, { recursive: true, encoding: 'utf8' })
      .filter((name) => name.endsWith('.meta'))
      .map((name) => [readJson(join(assets, name)).uuid, join(assets, name.slice(0, -'.meta'.length))]),
  );
  const start = join(projectDir, url.slice('db://'.length).replace(/(\.png)\/.*/, '$1'));
  const reached = [start];
  const ids: string[] = [];
  const placeIn = <Item>(list: Item[], item: Item): number =>
    list.includes(item) ? list.indexOf(item) : list.push(item) - 1;

  const contents: unknown[] = [];
  for (const file of reached) {
    const order = [0];
    const settle = (value: Untyped, key: string = ''): unknown => {
      if (Array.isArray(value)) return value.map((item) => settle(item, key));
      if (value && typeof value === 'object')
        return Object.keys(value)
          .sort()
          .map((name) => [name, settle(value[name], name)]);
      if (key === '__id__') return placeIn(order, value);
      if (typeof value !== 'string' || value === '') return value;
      const used = files.get(UUID.exec(value)?.[0]);
      if (used) return value.replace(UUID, `file ${placeIn(reached, used)}`);
      return RANDOM_IDS.includes(key) ? placeIn(ids, value) : value;
    };
    if (SERIALIZED.test(file)) {
      const elements = [readJson(file)].flat();
      for (const index of order) contents.push(settle(elements[index]));
    } else {
      const { userData, subMetas = {} } = readJson(`${file}.meta`);
      contents.push(settle([userData, Object.values<Untyped>(subMetas).map((part) => part.userData)]));
    }
  }
  return createHash('sha256').update(JSON.stringify(contents)).digest('base64').slice(0, 12);
}
