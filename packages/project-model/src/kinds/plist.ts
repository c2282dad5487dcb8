import { listOf } from '../documents/document';
import { type Json, jsonAt } from '../json';
import type { Kind } from './kind';
import { mentionsOfFiles } from './mentions';

/** Not every plist is an atlas or a particle system: iOS keeps service keys in them. */
export function hasKeys(xml: Json | undefined, ...keys: string[]): boolean {
  return keys.every((key) => listOf(jsonAt(xml, 'plist', 'dict', 'key')).includes(key));
}

export const PLIST: Partial<Kind> = {
  extensions: '.plist',
  xml: 'always',
  needsCreator: true,
  mentions: mentionsOfFiles,
  refersByPath: true,
};
