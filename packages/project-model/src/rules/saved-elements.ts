import { parseJsonText } from '../documents/json-text';
import { ModelError } from '../errors';
import type { Parser } from '../files/source';
import { isJsonObject, type JsonObject } from '../json';
import type { Asset } from '../kinds/kind';
import type { Project } from '../project/project';

const ELEMENTS: Parser<JsonObject[]> = {
  budget: 32 * 1024 * 1024,
  parse: ({ text }, name) =>
    [parseJsonText(text, name)].flat().map((item) => (isJsonObject(item) ? item : {})),
};

/** The objects in a material, a clip or another saved asset. */
export function elementsOf({ files }: Project, { path = '', url }: Asset): JsonObject[] {
  const elements = files.parsed(path, ELEMENTS, url);
  if (!elements) throw new ModelError('ASSET_NOT_FOUND', `${url} is gone.`);
  return elements;
}
