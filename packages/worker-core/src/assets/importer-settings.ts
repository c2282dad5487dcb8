import { didYouMean, Refusal } from '@cocos-mcp/contract';
import { isJsonObject, type Json, type JsonObject, jsonAt, withJsonAt } from '@cocos-mcp/project-model';
import {
  type Asset,
  isImage,
  kindNamed,
  kindOf,
  type Meta,
  type Setting,
  spriteFrame,
} from '@cocos-mcp/project-model/kinds';

/** Written by importers, not chosen by people. */
const DERIVED = /^_|uuid|^(redirect|syncNodeName|name|moduleId)$/i;

function settingsOf(importer: string, userData: JsonObject): Map<string, Setting> {
  const { settings: listed, innerSettings = {} } = kindNamed(importer) ?? {};
  if (listed) return new Map(Object.entries({ ...listed, ...innerSettings }));
  const stored = Object.entries(userData).filter(
    ([name, value]) => typeof value !== 'object' && !DERIVED.test(name),
  );
  return new Map([
    ...stored.map(([name, value]): [string, Setting] => [name, [value as Setting[0]]]),
    ...Object.entries(innerSettings),
  ]);
}

/** An asset, and the sub-assets whose settings it stands for. */
function partsOf(asset: Asset): Asset[] {
  const parts = kindOf(asset).parts ? asset.subAssets.filter((part) => kindOf(part).settings) : [];
  return [asset, ...parts];
}

/** Current values by name. With `all`, also those that are at their default. */
export function importerValues(asset: Asset, all: boolean = false): JsonObject {
  const values: JsonObject = {};
  const elsewhere = kindOf(asset).settingsElsewhere?.read(asset) ?? {};
  for (const part of partsOf(asset)) {
    for (const [name, [fallback]] of settingsOf(part.importer, part.userData)) {
      const value = elsewhere[name] ?? jsonAt(part.userData, ...name.split('.')) ?? fallback;
      const isAlwaysShown = name === 'type' || name in elsewhere || !kindOf(part).settings;
      if (all || value !== fallback || isAlwaysShown) values[name] = value;
    }
  }
  return values;
}

function lasts(asset: Asset, name: string): boolean {
  const kind = kindOf(asset);
  return kind.keeps?.(name, asset) ?? kind.settings !== undefined;
}

/** Those that a person can set. */
export function lastingValues(asset: Asset): JsonObject {
  return Object.fromEntries(
    Object.entries(importerValues(asset, true)).filter(([name]) => lasts(asset, name)),
  );
}

export function checkImporterValues(asset: Asset, values: JsonObject): void {
  const kind = kindOf(asset);
  const importers = [asset.importer, ...Object.values(kind.parts?.({ ...asset.userData, ...values }) ?? {})];
  const known = new Map(importers.flatMap((importer) => [...settingsOf(importer, asset.userData)]));
  const lasting = [...known.keys()].filter((name) => lasts(asset, name));
  const takes = `It takes: ${lasting.join(', ') || 'nothing'}.`;
  for (const [name, value] of Object.entries(values)) {
    const setting = known.get(name);
    if (!setting) {
      const needsFrame = isImage(asset) && name in (spriteFrame.settings ?? {});
      throw new Refusal(
        'UNKNOWN_PROPERTY',
        `${asset.url} has no setting ${JSON.stringify(name)}.${needsFrame ? '' : didYouMean(name, lasting)}`,
        needsFrame ? 'Set type to "sprite-frame" as well.' : takes,
      );
    }
    if (!lasting.includes(name)) {
      throw new Refusal(
        'UNKNOWN_PROPERTY',
        `${name} of ${asset.url} is the importer's own value, and the next import would replace it.`,
        `${takes} For the rest, change the file that it is imported from.`,
      );
    }
    const expected = expectation(setting, value);
    if (expected)
      throw new Refusal('INVALID_VALUE', `${name} takes ${expected}, not ${JSON.stringify(value)}.`);
  }
}

function expectation([fallback, allowed]: Setting, value: Json | undefined): string | undefined {
  if (allowed && 'min' in allowed) {
    const fits = typeof value === 'number' && value >= allowed.min && value <= allowed.max;
    return fits ? undefined : `a number from ${allowed.min} to ${allowed.max}`;
  }
  if (allowed) return allowed.includes(value as string) ? undefined : `one of ${allowed.join(', ')}`;
  return typeof value === typeof fallback ? undefined : `a ${typeof fallback}`;
}

/** The meta of an asset's file, with each value in the part that it belongs to, if that part exists yet. */
export function withImporterValues(meta: Meta, asset: Asset, values: JsonObject): Meta {
  let changed: Json = kindOf(asset).settingsElsewhere?.write(meta, asset, values) ?? meta;
  for (const part of partsOf(asset)) {
    const place = part.uuid
      .split('@')
      .slice(1)
      .flatMap((id) => ['subMetas', id]);
    for (const name of settingsOf(part.importer, part.userData).keys()) {
      const value = values[name];
      if (value !== undefined)
        changed = withJsonAt(changed, [...place, 'userData', ...name.split('.')], value);
    }
  }
  return isJsonObject(changed) ? (changed as Meta) : meta;
}
