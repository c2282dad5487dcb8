// Load paths and scene names that are data: in a table, or in a saved property of a script.
import { engineClass } from '../classes/engine';
import { parseJsonText } from '../documents/json-text';
import { attempt } from '../errors';
import type { Parser } from '../files/source';
import { isJsonObject, type Json, jsonAt } from '../json';
import { isScene } from '../kinds/document';
import type { Asset } from '../kinds/kind';
import { spellingsOf } from '../kinds/mentions';
import { isDocumentUrl } from '../kinds/registry';
import { append } from '../maps';
import { namesOf } from './load-names';
import type { ProjectParts, ReferenceGraph } from './reference-graph';

export interface SavedLoad {
  file: string;
  text: string;
  asset: Asset;
}

/** With no quotes or separators around them. */
function valuesIn(text: string): string[] {
  return text
    .split(/["',;\t\r\n<>]/)
    .flatMap((value) => (value.includes('\\') ? spellingsOf(value) : value.trim()));
}

function textsIn(value: Json | undefined): string[] {
  if (typeof value === 'string') return [value];
  if (Array.isArray(value)) return value.flatMap(textsIn);
  return isJsonObject(value)
    ? Object.entries(value).flatMap(([key, own]) => (/^(__|_name$|_id$)/.test(key) ? [] : textsIn(own)))
    : [];
}

/** The engine loads nothing by a node's name or a Label's text. */
function scriptTexts(element: Json): string[] {
  const type = String(jsonAt(element, '__type__'));
  if (type !== 'CCPropertyOverrideInfo')
    return type.startsWith('cc.') || engineClass(type) ? [] : textsIn(element);
  const isEngines = /^_(name|string)$|customEventData$/.test(String(jsonAt(element, 'propertyPath')));
  return isEngines ? [] : textsIn(jsonAt(element, 'value'));
}

const TEXTS: Parser<string[]> = {
  budget: 64 * 1024 * 1024,
  parse({ text }, url) {
    const elements = isDocumentUrl(url) && attempt(() => parseJsonText(text, url));
    const texts = Array.isArray(elements) ? elements.flatMap(scriptTexts) : valuesIn(text);
    // A slice of a string keeps all of it in memory.
    return structuredClone([...new Set(texts)]);
  },
  weigh: (texts) => 64 * (4 + texts.length),
};

function isTable({ type, url }: Asset): boolean {
  return (type === 'cc.JsonAsset' || type === 'cc.TextAsset') && !url.endsWith('.md');
}

/** A file that cannot be read is one of the reference graph's blind spots. */
function savedTexts({ files }: ProjectParts, { path = '', url }: Asset): string[] {
  const texts = attempt(() => files.parsed(path, TEXTS, url));
  return Array.isArray(texts) ? texts : [];
}

/** The JSON and text assets that have this value. Only the game knows what it means. */
export function tablesWith(project: ProjectParts, text: string): Asset[] {
  return project.assets.all().filter((file) => isTable(file) && savedTexts(project, file).includes(text));
}

/** The values that name one of these assets. A click that names a scene is in the reference graph. */
export function savedLoads(
  project: ProjectParts & { references: ReferenceGraph },
  assets: readonly Asset[],
): SavedLoad[] {
  const named = new Map<string, Asset[]>();
  for (const asset of assets)
    for (const [text, counts] of namesOf(project, asset)) if (counts({ text })) append(named, text, asset);
  if (named.size === 0) return [];
  return [...project.assets.all(), ...project.assets.linked()].flatMap((file) => {
    if (!isTable(file) && !isDocumentUrl(file.url)) return [];
    const loadsBy = (text: string): SavedLoad[] =>
      named.get(text)?.flatMap((asset) => (asset.url === file.url ? [] : { file: file.url, text, asset })) ??
      [];
    const { clickData } = project.references.dependencies(file);
    return [
      ...savedTexts(project, file).flatMap(loadsBy),
      ...clickData.flatMap(loadsBy).filter(({ asset }) => !isScene(asset)),
    ];
  });
}
