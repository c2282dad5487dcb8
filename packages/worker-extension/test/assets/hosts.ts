import { readdirSync, readFileSync, statSync } from 'node:fs';
import { join } from 'node:path';
import type { Agent } from '@test/agent';
import { startCreator } from '@test/creator';
import { serve } from '@test/serve';

export type Session = Agent & { root: string };

export const HOSTS: [string, () => Promise<Session>][] = [
  ['headless', () => serve()],
  ['creator', () => startCreator({ scene: 'db://assets/scenes/Menu.scene' })],
];

export const url = (name: string) => `db://assets/${name}`;
export const pathIn = ({ root }: Session, name: string) => join(root, 'assets', name);
export const textIn = (session: Session, name: string) => readFileSync(pathIn(session, name), 'utf8');

/** A write with the revisions of its own dry run. */
export async function change(session: Session, action: string, args: Record<string, unknown>) {
  const { revisions } = await session.ok(action, { ...args, dryRun: true });
  return session.ok(action, { ...args, expectedRevisions: revisions });
}

export async function errorOf(session: Session, action: string, args: Record<string, unknown>) {
  return (await session.call(action, args)).body.error;
}

/** The content of every file that a write could touch. */
export function snapshotOf({ root }: Session) {
  const files = ['assets', 'settings'].flatMap((top) =>
    readdirSync(join(root, top), { recursive: true, encoding: 'utf8' }).map((name) => join(root, top, name)),
  );
  return Object.fromEntries(
    files.map((path) => [path, statSync(path).isFile() && readFileSync(path, 'base64')]),
  );
}
