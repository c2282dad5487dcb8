import { join } from 'node:path';
import { isUnder } from '../assets/paths';
import { parseJsonText } from '../documents/json-text';
import { attempt, ModelError } from '../errors';
import type { FileSource } from '../files/source';
import { isJsonObject, type Json, jsonAt } from '../json';
import type { Problem } from '../problem';
import { nodeOf } from '../tree/objects';

export const SETTINGS_FILE = 'settings/cocos-mcp.json';
const KEYS = ['kind', 'asset', 'node', 'message', 'reason'];

/** A problem is silenced when it fits every part that is given. */
interface Entry {
  kind: string;
  /** A file or folder. */
  asset?: string;
  /** A path, with all below it. */
  node?: string;
  /** A part of it. */
  message?: string;
}

/** The problems that a project has chosen not to hear of. It serves one call, as it counts them. */
export class Silence {
  count = 0;
  private entries: Entry[] | undefined;

  constructor(private readonly files: FileSource) {}

  /** `url` is the document of problems that name none. A list that cannot be understood silences nothing. */
  filter<Found extends Problem>(problems: Found[], url?: string): Found[] {
    if (problems.length === 0) return problems;
    this.entries ??= silenceFault(this.files) ? [] : readEntries(this.files);
    const kept = problems.filter((problem) => !this.entries?.some((entry) => fits(entry, problem, url)));
    this.count += problems.length - kept.length;
    return kept;
  }
}

function fits({ kind, asset, node, message }: Entry, problem: Problem, url: string = ''): boolean {
  return (
    kind === problem.kind &&
    (asset === undefined || isUnder(problem.url ?? url, asset.replace(/\/$/, ''))) &&
    (node === undefined || (problem.object !== undefined && isUnder(nodeOf(problem.object).path, node))) &&
    (message === undefined || problem.message.includes(message))
  );
}

/** Why the list cannot be understood. */
export function silenceFault(files: FileSource): string | undefined {
  const entries = attempt(() => readEntries(files));
  return entries instanceof ModelError ? entries.message : undefined;
}

function readEntries(files: FileSource): Entry[] {
  const text = files.text(join(files.root, SETTINGS_FILE), SETTINGS_FILE);
  const list = (text !== undefined && jsonAt(parseJsonText(text, SETTINGS_FILE), 'silence')) || [];
  if (!Array.isArray(list)) throw invalid(list);
  return list.map((item) => {
    if (typeof item === 'string') return { kind: item };
    // A misspelt key would silence more than was meant.
    const isKnown = ([key, value]: [string, Json | undefined]): boolean =>
      KEYS.includes(key) && typeof value === 'string';
    if (!isJsonObject(item) || !item.kind || !Object.entries(item).every(isKnown)) throw invalid(item);
    return item as unknown as Entry;
  });
}

function invalid(value: Json): ModelError {
  return new ModelError(
    'UNREADABLE_FILE',
    `silence in ${SETTINGS_FILE} must be a list of kinds, or of objects with a kind and any of ${KEYS.slice(1).join(', ')}. It has ${JSON.stringify(value).slice(0, 200)}.`,
  );
}
