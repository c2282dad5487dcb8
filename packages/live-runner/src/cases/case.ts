import assert from 'node:assert/strict';
import type { ActionName, LiveEvidence } from '@cocos-mcp/contract';
import { imageSize } from 'image-size';
import type { Answer, FixtureAgent } from '../fixture/fixture-agent';

export interface CaseContext {
  agent: FixtureAgent;
  /** On the second fixture, which only a Dashboard run has. */
  other: FixtureAgent | undefined;
  /** A `db://assets` folder that belongs to this case alone. It does not exist yet. */
  scratch: string;
  /** Whether opening the preview leads to a running game. */
  hasBrowser: boolean;
}

/** Cases do not depend on each other, and leave the fixture's own documents as they are. */
export interface LiveCase {
  /** Never changed and never reused. */
  id: string;
  title: string;
  /** It fails unless it really calls each of these. */
  actions: ActionName[];
  /** `read` cases run in every mode. The others never run in Attach, and `pair` only in Dashboard. */
  kind: 'read' | 'write' | 'pair';
  run(context: CaseContext): Promise<void>;
}

/** Thrown by a case that cannot run here. It is reported as skipped, never as passed. */
export class NotRun extends Error {}

export function runsIn(mode: LiveEvidence['mode'], { kind }: LiveCase): boolean {
  return kind === 'read' || mode === 'dashboard' || (kind === 'write' && mode === 'direct');
}

export const MENU = 'db://assets/scenes/Menu.scene';
export const LEVEL = 'db://assets/scenes/Level.scene';
export const COIN = 'db://assets/prefabs/Coin.prefab';
export const GEM = 'db://assets/textures/gem.png';

/** Fails unless the reply has a PNG with something in it. */
export function assertPicture({ image }: Answer): void {
  assert.ok(image, 'The reply has no image.');
  const { type, width, height } = imageSize(image);
  assert.ok(type === 'png' && width >= 100 && height >= 100, `The image is a ${width} by ${height} ${type}.`);
}
