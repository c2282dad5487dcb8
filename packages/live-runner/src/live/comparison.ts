import { existsSync, readFileSync, writeFileSync } from 'node:fs';
import { cp, rm } from 'node:fs/promises';
import { dirname, join } from 'node:path';
import { isRecord } from '@cocos-mcp/contract';
import { type Fixture, prepareFixture } from '../fixture/fixtures';
import { type Patience, waitFor } from '../fixture/waiting';
import { type EditorFacts, type ProbeReplies, probeFile } from '../probe/exchange';
import { SIMULATOR_COMMAND, withEditor } from './editor-process';

export interface Difference {
  probe: string;
  /** Where in the reply, as a dotted path. */
  at: string;
  creator: string;
  simulator: string;
}

const MOST_PER_PROBE = 40;

async function probeOutput<Content>(
  fixture: Fixture,
  name: 'editor' | 'replies',
  patience: Patience,
): Promise<Content> {
  const file = probeFile(fixture.path, name);
  await waitFor(`the probe extension to write ${file}`, () => existsSync(file), patience);
  return JSON.parse(readFileSync(file, 'utf8'));
}

/** What the editor that has the fixture open says of itself. */
export function editorOf(fixture: Fixture, patience: Patience): Promise<EditorFacts> {
  return probeOutput(fixture, 'editor', patience);
}

async function askProbe(fixture: Fixture, patience: Patience): Promise<ProbeReplies> {
  await editorOf(fixture, patience);
  writeFileSync(probeFile(fixture.path, 'request'), '');
  return probeOutput(fixture, 'replies', patience);
}

function show(value: unknown): string {
  const text = JSON.stringify(value) ?? 'absent';
  return text.length > 120 ? `${text.slice(0, 117)}...` : text;
}

function compare(creator: unknown, simulator: unknown, path: string[]): Omit<Difference, 'probe'>[] {
  const isTree = (value: unknown): value is Record<string, unknown> =>
    isRecord(value) || Array.isArray(value);
  if (isTree(creator) && isTree(simulator) && Array.isArray(creator) === Array.isArray(simulator)) {
    return Object.keys({ ...creator, ...simulator }).flatMap((key) =>
      compare(creator[key], simulator[key], [...path, key]),
    );
  }
  const close =
    typeof creator === 'number' && typeof simulator === 'number' && Math.abs(creator - simulator) < 1e-6;
  return creator === simulator || close
    ? []
    : [{ at: path.join('.'), creator: show(creator), simulator: show(simulator) }];
}

export function differences(creator: ProbeReplies, simulator: ProbeReplies): Difference[] {
  return Object.keys({ ...simulator, ...creator }).flatMap((probe) => {
    const found = compare(creator[probe], simulator[probe], []).sort(
      (a, b) => a.at.split('.').length - b.at.split('.').length,
    );
    const rest = found.length - MOST_PER_PROBE;
    const more =
      rest > 0 ? [{ at: `${rest} deeper places`, creator: 'not listed', simulator: 'not listed' }] : [];
    return [...found.slice(0, MOST_PER_PROBE), ...more].map((difference) => ({ probe, ...difference }));
  });
}

/** Has the open editor and a fresh simulator answer the same messages. */
export async function probeBoth(fixture: Fixture, patience: Patience): Promise<[ProbeReplies, ProbeReplies]> {
  const real = await askProbe(fixture, patience);
  const twin = prepareFixture(dirname(fixture.path), 'simulated', []);
  // The cases change settings, which show in the replies.
  await cp(join(fixture.path, 'settings'), join(twin.path, 'settings'), { recursive: true });
  try {
    const work = (signal: AbortSignal): Promise<ProbeReplies> => askProbe(twin, { ...patience, signal });
    return [real, await withEditor(SIMULATOR_COMMAND, twin, patience.signal, work)];
  } finally {
    for (const path of [twin.path, `${twin.path}.log`]) await rm(path, { recursive: true, force: true });
  }
}
