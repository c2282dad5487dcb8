import { isUtf8 } from 'node:buffer';
import { readFileSync } from 'node:fs';
import { basename } from 'node:path';
import {
  didYouMean,
  isRecord,
  PlaySchema,
  type ProjectFolder,
  quote,
  validateCall,
} from '@cocos-mcp/contract';
import { parseJsonText } from '@cocos-mcp/project-model/documents';
import { projectAround } from '../support/folders';

export interface Playtest {
  file: string;
  name: string;
  projectId?: string;
  /** The project that holds the file, or else the current folder. Its uuid means no other folder. */
  folder?: ProjectFolder;
  /** The arguments of `game_control.play`. */
  play: Record<string, unknown>;
  warnings: string[];
}

const FORMAT_VERSION = 1;
const PLAY_FIELDS = Object.keys(PlaySchema.properties);
/** The last two let the arguments of a `play` call be saved as they are. */
const OWN_FIELDS = ['formatVersion', 'name', 'description', 'projectId', 'action', 'gameId'];

async function parse(path: string): Promise<Playtest> {
  const bytes = readFileSync(path);
  if (bytes.includes(0) || !isUtf8(bytes)) throw new Error('It is not UTF-8 text. Save it as UTF-8.');
  const file: unknown = parseJsonText(bytes.toString(), 'It');
  if (!isRecord(file)) throw new Error('It holds no JSON object.');
  const { formatVersion = FORMAT_VERSION, name, projectId } = file;
  if (formatVersion !== FORMAT_VERSION) {
    throw new Error(
      `Its formatVersion is ${quote(formatVersion)}, and this release reads ${FORMAT_VERSION}.`,
    );
  }
  const known = [...PLAY_FIELDS, ...OWN_FIELDS];
  const warnings = Object.keys(file)
    .filter((field) => !known.includes(field))
    .map((field) => `The field ${quote(field)} is ignored.${didYouMean(field, known)}`);
  const fields = Object.fromEntries(Object.entries(file).filter(([field]) => PLAY_FIELDS.includes(field)));
  const { input } = validateCall('game_control', { action: 'play', projectId: '', restart: true, ...fields });
  if (!Array.isArray(input.expect) || input.expect.length === 0) {
    throw new Error(['It has nothing in "expect", so it could not fail.', ...warnings].join(' '));
  }
  return {
    file: path,
    name: typeof name === 'string' ? name : basename(path),
    projectId: typeof projectId === 'string' ? projectId : undefined,
    folder: projectAround(path) ?? projectAround('.'),
    play: input,
    warnings: warnings.map((warning) => `${path}: ${warning}`),
  };
}

export async function readPlaytest(path: string): Promise<Playtest> {
  try {
    return await parse(path);
  } catch (error) {
    throw new Error(`Cannot use the playtest ${path}. ${(error as Error).message}`);
  }
}
