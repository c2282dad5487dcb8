import { Refusal } from '@cocos-mcp/contract';
import { memoized, type Project } from '@cocos-mcp/project-model';
import { unlinkedPath } from '@cocos-mcp/project-model/assets';
import {
  type Choice,
  type Conflict,
  firstTypedLine,
  type Merged,
  mergeFile,
  type Three,
} from '@cocos-mcp/project-model/compare';
import { CocosDocument, hasMergeMarkers, parseJsonText } from '@cocos-mcp/project-model/documents';
import { checkedOut, type UnmergedFile } from '@cocos-mcp/project-model/files';
import { isDocumentUrl } from '@cocos-mcp/project-model/kinds';

/** By conflict id. */
export type Choices = Readonly<Record<string, Choice>>;

/** How a reply names a file of the project. */
export function urlOfFile(name: string): string {
  return name.startsWith('assets/') ? `db://${name}` : name;
}

/** One unmerged file: its three versions from Git, and what the project's folder has now. */
export class FileMerge {
  readonly url: string;
  readonly path: string;
  readonly versions: Three<Buffer>;
  readonly current: Buffer;
  readonly hasMarkers: boolean;
  private readonly merges = memoized((choices: string): Merged => {
    const sides = new Map<string, Choice>(JSON.parse(choices));
    return mergeFile(this.file.fullName, this.versions, (id) => sides.get(id));
  });

  /** Refuses a file that only a person can settle. */
  constructor(
    project: Project,
    readonly file: UnmergedFile,
  ) {
    const { root, files, assets } = project;
    const [base, ours, theirs] = file.hashes;
    this.url = urlOfFile(file.name);
    if (!ours || !theirs) {
      const [keeper, other] = ours ? ['ours', 'theirs'] : ['theirs', 'ours'];
      throw new Refusal(
        'NOT_SUPPORTED',
        `${other} deleted or moved it, and ${keeper} did not. Keep it with git add, and take its meta from ${keeper}; or git rm it.`,
      );
    }
    this.path = this.url.startsWith('db://') ? assets.pathOf(this.url) : unlinkedPath(files, file.name);
    const read = (hash?: string): Buffer => (hash ? checkedOut(root, file, hash) : Buffer.alloc(0));
    this.versions = { base: read(base), ours: read(ours), theirs: read(theirs) };
    this.current = files.requireBytes(this.path, this.url);
    this.hasMarkers = hasMergeMarkers(this.current.toString());
    if (this.hasMarkers) this.requireOnlyGitsLines();
    else if (!this.isUnmerged) this.requireReadable(this.current, this.url);
  }

  /** Nothing has merged it yet, so it holds no work that its versions lack. */
  get isUnmerged(): boolean {
    return this.hasMarkers || this.current.equals(this.versions.ours);
  }

  conflicts(choices: Choices): Conflict[] {
    return this.merged(choices).conflicts;
  }

  /** The file with `fresh` choices made after the `earlier` ones. Edits that came after the merge stay. */
  content(earlier: Choices, fresh: Choices): Buffer {
    const choices = { ...earlier, ...fresh };
    const wanted = this.merged(choices);
    const [first] = wanted.conflicts;
    if (first?.kind === 'file') return this.whole(choices[first.id], wanted.content);
    if (this.isUnmerged || this.current.equals(this.merged(earlier).content)) return wanted.content;
    let content = this.current;
    for (const [side, other] of [
      ['theirs', 'ours'],
      ['ours', 'theirs'],
    ] as const) {
      const ids = Object.keys(fresh).filter((id) => fresh[id] === side);
      if (ids.length === 0) continue;
      // What these choices change is itself merged into the file.
      const base = this.merged({ ...choices, ...Object.fromEntries(ids.map((id) => [id, other])) }).content;
      const applied = mergeFile(this.url, { base, ours: content, theirs: wanted.content });
      if (side === 'theirs' && applied.conflicts.length > 0) throw this.editedSince();
      content = applied.content;
    }
    return content;
  }

  private merged(choices: Choices): Merged {
    return this.merges(
      JSON.stringify(
        Object.entries(choices)
          .filter(([, side]) => side === 'theirs')
          .sort(),
      ),
    );
  }

  /** For a file that could not be merged at all. */
  private whole(choice: Choice | undefined, content: Buffer): Buffer {
    if (choice === undefined || (choice === 'ours' && !this.isUnmerged)) return this.current;
    if (!this.isUnmerged && !content.equals(this.current)) throw this.editedSince();
    this.requireReadable(content, `${this.url} in ${choice}`);
    return content;
  }

  private requireReadable(content: Buffer, name: string): void {
    if (isDocumentUrl(this.url)) new CocosDocument(name, content.toString());
    else parseJsonText(content.toString(), name);
  }

  private editedSince(): Refusal {
    return new Refusal(
      'REVISION_CONFLICT',
      `${this.url} was edited at that conflict after the merge, and "theirs" would undo the edit.`,
      'Resolve it as "ours", which keeps the edit; then set what you want.',
    );
  }

  /** The markers are replaced along with the whole file, which would lose what a person typed between them. */
  private requireOnlyGitsLines(): void {
    const typed = firstTypedLine(this.current, this.versions);
    if (typed === undefined) return;
    throw new Refusal(
      'DISK_CHANGED',
      `Line ${typed} was edited between its markers. Finish it by hand, or drop that edit with git checkout --merge.`,
    );
  }
}
