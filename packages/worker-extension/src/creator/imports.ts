import { createHash } from 'node:crypto';
import { readFileSync, statSync } from 'node:fs';
import { type Asset, isDocumentUrl, libraryPath } from '@cocos-mcp/project-model/kinds';

/** File times and `Date.now` come from different clocks. */
const CLOCK_TICK = 2;
/** Deleted assets stay on record. One that is forgotten only counts as stale, and is imported again. */
const MAX_KNOWN = 100_000;

/** A restore can bring back an old time of modification, but not an old time of change. */
export function changeTimeOf(path: string | undefined): number {
  return statSync(path ?? '', { throwIfNoEntry: false })?.ctimeMs ?? Number.POSITIVE_INFINITY;
}

export function changedSince(path: string | undefined, time: number): boolean {
  return changeTimeOf(path) > time + CLOCK_TICK;
}

/** Of a scene or prefab, without what Creator rewrites just after it has imported one. */
function digestOf(path: string | undefined, copy = path): string | undefined {
  if (!copy || !isDocumentUrl(path ?? '')) return undefined;
  try {
    const [head, root, ...rest] = JSON.parse(readFileSync(copy, 'utf8'));
    const text = JSON.stringify([{ ...head, _name: '' }, { ...root, _name: '', _id: '' }, rest]);
    return createHash('sha256').update(text).digest('hex');
  } catch {
    // A file that cannot be read is like no other.
    return undefined;
  }
}

/** Creator opens and compiles what it last imported, whatever the file holds now. */
export class Imports {
  private readonly known = new Map<string, { time: number; digest?: string }>();
  private startUpEndedAt = Number.POSITIVE_INFINITY;

  constructor(
    private readonly root: string,
    private readonly editorStartedAt: number,
  ) {}

  startUpEnded(): void {
    this.startUpEndedAt = Date.now();
  }

  /** It imports everything as it starts. */
  timeOf(uuid: string): number {
    return this.known.get(uuid)?.time ?? this.editorStartedAt;
  }

  note(uuid: string, time: number, path?: string): void {
    if (time < this.timeOf(uuid)) return;
    const digest = digestOf(path);
    this.known.set(uuid, { time, digest: changedSince(path, time) ? undefined : digest });
    if (this.known.size > MAX_KNOWN) this.known.delete(this.known.keys().next().value as string);
  }

  isStale({ uuid, path, origin }: Asset): boolean {
    if (origin !== 'project' || !changedSince(path, this.timeOf(uuid))) return false;
    const digest = this.known.get(uuid)?.digest ?? this.digestFromStartUp(uuid, path);
    return digest === undefined || digest !== digestOf(path);
  }

  /** The imports of start-up migrate and rename documents unannounced. The library holds what they took in. */
  private digestFromStartUp(uuid: string, path: string | undefined): string | undefined {
    if (changedSince(path, this.startUpEndedAt)) return undefined;
    return digestOf(path, libraryPath(this.root, uuid, '.json'));
  }
}
