import { createHash } from 'node:crypto';
import { readFileSync, readlinkSync } from 'node:fs';
import { relative } from 'node:path';
import { Refusal } from '@cocos-mcp/contract';
import { MAX_FILE_BYTES } from '@cocos-mcp/project-model/files';
import { codeOf, stampOf, statOf, walk } from './operations';

/** The fingerprint of nothing. */
export const ABSENT = '';

function digestOf(content: string | Uint8Array): string {
  return createHash('sha256').update(content).digest('base64');
}

function contentDigest(path: string): string {
  const stats = statOf(path);
  if (stats?.isDirectory()) return 'folder';
  if (stats?.isSymbolicLink()) return readlinkSync(path);
  try {
    if (stats?.isFile() && stats.size <= MAX_FILE_BYTES) return digestOf(readFileSync(path));
  } catch {
    // What cannot be read is known by its stamp.
  }
  return stampOf(path);
}

/** Stands for the bytes of a file, or for the names and bytes of all in a folder, wherever it lies. */
export function fingerprintOf(path: string, except?: ReadonlySet<string>): string {
  try {
    const paths = walk(path).filter((inner) => !except?.has(inner));
    if (paths.length <= 1) return paths.length === 0 ? ABSENT : contentDigest(path);
    const lines = paths.sort().map((inner) => `${inner.slice(path.length)}\0${contentDigest(inner)}`);
    return digestOf(lines.join('\0'));
  } catch (error) {
    // Another program took a part away while it was being listed.
    if (codeOf(error) === 'ENOENT' || codeOf(error) === 'ENOTDIR')
      return `changing ${process.hrtime.bigint()}`;
    throw error;
  }
}

/**
 * What a step's plan saw on the disk. Each change that the step makes is compared with this at the last moment,
 * and is then noted here for the step's next change.
 */
export class Seen {
  /** The bytes, or a fingerprint. */
  private readonly states = new Map<string, Buffer | string>();
  private readonly planned = new Set<string>();
  private hasWritten = false;

  constructor(private readonly root: string) {}

  /** Notes what is at these paths now, so call it before the plan reads them. The first look at a path counts. */
  look(...paths: string[]): this {
    for (const path of paths) if (!this.states.has(path)) this.states.set(path, fingerprintOf(path));
    return this;
  }

  /** For a plan that was made from these bytes. The first look at a path counts. */
  read(path: string, bytes: Buffer): this {
    if (!this.states.has(path)) this.states.set(path, bytes);
    return this;
  }

  absent(path: string): this {
    this.states.set(path, ABSENT);
    return this;
  }

  /** Files that are absent now, and that an earlier step of the same write makes. */
  allow(paths: string[]): this {
    for (const path of paths) this.planned.add(path);
    return this;
  }

  /** The step has changed the path: to these bytes or this fingerprint, or to something that it has to look at again. */
  wrote(path: string, state?: Buffer | string): void {
    this.hasWritten = true;
    if (state) this.states.set(path, state);
    else this.states.delete(path);
  }

  fingerprint(path: string): string {
    const state = this.look(path).states.get(path) ?? ABSENT;
    return typeof state === 'string' ? state : digestOf(state);
  }

  is(path: string, bytes: Buffer): boolean {
    return this.fingerprint(path) === digestOf(bytes);
  }

  /** Whether what was seen at `path` is there, or at the place that it has been taken to. */
  holds(path: string, place: string = path): boolean {
    const state = this.look(path).states.get(path);
    if (!Buffer.isBuffer(state)) return fingerprintOf(place, this.planned) === state;
    try {
      return readFileSync(place).equals(state);
    } catch (error) {
      if (codeOf(error) === 'ENOENT') return false;
      throw error;
    }
  }

  requireUnchanged(): void {
    for (const path of this.states.keys()) {
      const withPlanned = this.planned.size > 0 ? fingerprintOf(path) : undefined;
      if (!this.holds(path)) throw this.conflict(path);
      if (withPlanned !== undefined) this.states.set(path, withPlanned);
    }
    this.planned.clear();
  }

  /** `REVISION_CONFLICT` says that the step changed nothing. */
  conflict(path: string): Refusal {
    const name = relative(this.root, path)
      .replaceAll('\\', '/')
      .replace(/^assets\//, 'db://$&');
    return new Refusal(
      this.hasWritten ? 'WRITE_FAILED' : 'REVISION_CONFLICT',
      `${name} changed during the call.`,
      'Read it again.',
    );
  }
}
