import { win32 } from 'node:path';
import { listOf } from '../documents/document';
import { isJsonObject, type Json, jsonAt } from '../json';
import type { Kind, Mentions } from './kind';
import { mentionsOfFiles } from './mentions';
import { childrenOf, elementsNamed, parseXml, textIn, type XmlNode, xmlText } from './xml';

/** Not every plist is an atlas or a particle system: iOS keeps service keys in them. */
export function hasKeys(xml: Json | undefined, ...keys: string[]): boolean {
  return keys.every((key) => listOf(jsonAt(xml, 'plist', 'dict', 'key')).includes(key));
}

/** The value of each key, in any of its dictionaries. */
export function plistEntries(nodes: XmlNode[]): Map<string, XmlNode> {
  const entries = elementsNamed(nodes, 'dict')
    .map(childrenOf)
    .flatMap((items) =>
      items.flatMap((item, place) => ('key' in item ? [[textIn(item), items[place + 1]]] : [])),
    );
  return new Map(entries as [string, XmlNode][]);
}

function plistValue(node: XmlNode | undefined): Json {
  const items = childrenOf(node);
  if (!node?.dict) return node?.true ? true : node?.false ? false : (textIn(node) ?? '');
  return Object.fromEntries(
    items.flatMap((item, place) => (item.key ? [[textIn(item), plistValue(items[place + 1])]] : [])),
  );
}

/** Its dictionaries and booleans, and all else as text. */
export function parsePlist(text: string, url: string): Json {
  return plistValue(childrenOf(parseXml(text, url).find((node) => node.plist))[0]);
}

function plistNode(value: Json | undefined): XmlNode {
  const holding = (name: string, text: unknown): XmlNode => ({
    [name]: [{ '#text': String(text) } as XmlNode],
  });
  if (typeof value === 'boolean') return { [String(value)]: [] };
  if (!isJsonObject(value)) return holding(typeof value === 'number' ? 'integer' : 'string', value);
  return { dict: Object.entries(value).flatMap(([key, member]) => [holding('key', key), plistNode(member)]) };
}

export function plistText(value: Json): string {
  const plist = { plist: [plistNode(value)], ':@': { version: '1.0' } } as unknown as XmlNode;
  return `<?xml version="1.0" encoding="UTF-8"?>\n${xmlText([plist], true).trim()}\n`;
}

function mentionsInPlist(text: string, url: string): Mentions {
  if (!/extureFileName</.test(text)) return mentionsOfFiles(text, url);
  // The keys of a sheet are its frames' names, which look like those of files.
  const { files = [], doubt } = mentionsOfFiles(text.replace(/<key>[^<]*<\/key>/g, '<key/>'), url);
  // Creator looks beside the file, whatever folder is named.
  return { files: [...new Set([...files, ...files.map((file) => win32.basename(file))])], doubt };
}

export const PLIST: Partial<Kind> = {
  extensions: '.plist',
  xml: 'always',
  mentions: mentionsInPlist,
  refersByPath: true,
};
