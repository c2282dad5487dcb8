import { listOf } from '../documents/document';
import { type Json, jsonAt } from '../json';
import type { Kind } from './kind';
import { mentionsOfFiles } from './mentions';
import { childrenOf, elementsNamed, textIn, type XmlNode } from './xml';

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

export const PLIST: Partial<Kind> = {
  extensions: '.plist',
  xml: 'always',
  needsCreator: true,
  mentions: mentionsOfFiles,
  refersByPath: true,
};
