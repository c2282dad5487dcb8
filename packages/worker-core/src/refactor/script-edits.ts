import { append, type Project } from '@cocos-mcp/project-model';
import { ASSETS_URL, isUnder } from '@cocos-mcp/project-model/assets';
import { lineAt } from '@cocos-mcp/project-model/files';
import type { ScriptString } from '@cocos-mcp/project-model/scripts';
import { replaceStep } from '../assets/content-steps';
import { ownEntry } from '../assets/entries';
import type { ActionContext } from '../ports/context';
import type { WriteStep } from '../ports/write-step';

interface Edit {
  start: number;
  end: number;
  text: string;
}

/** Replacements in scripts, by their offsets in the files as they are. Every other byte stays. */
export class ScriptEdits {
  /** By url: the text that the offsets count in. */
  private readonly originals = new Map<string, string>();
  private readonly edits = new Map<string, Edit[]>();

  constructor(private readonly project: Project) {}

  /** Refuses a script that is not ours to change, or that would lose bytes. */
  add(url: string, edit: Edit): void {
    const { project } = this;
    if (!this.originals.has(url))
      this.originals.set(url, project.files.requireUtf8(ownEntry(project, url).path, url));
    if (!this.has(url, edit.start)) append(this.edits, url, edit);
  }

  has(url: string, start: number): boolean {
    return this.edits.get(url)?.some((edit) => edit.start === start) ?? false;
  }

  /** Whether `replace` would take it. */
  canReplace(url: string, { range }: ScriptString): boolean {
    const { scripts, files, assets } = this.project;
    if (!range || !isUnder(url, ASSETS_URL) || scripts.isLinked(url)) return false;
    return Buffer.from(scripts.text(url) ?? '').equals(files.requireBytes(assets.pathOf(url), url));
  }

  replace(url: string, { range: [start, end] = [0, 0] }: ScriptString, text: string): void {
    const quote = this.project.scripts.text(url)?.[start - 1];
    const special = quote === '`' ? /`|\$(?=\{)/g : quote === '"' ? /"/g : /'/g;
    this.add(url, { start, end, text: text.replace(special, '\\$&') });
  }

  texts(): Map<string, string> {
    const edited = (url: string, original: string): string =>
      (this.edits.get(url) ?? [])
        .toSorted((a, b) => b.start - a.start)
        .reduce((whole, { start, end, text }) => whole.slice(0, start) + text + whole.slice(end), original);
    return new Map([...this.originals].map(([url, original]) => [url, edited(url, original)]));
  }

  async steps(context: ActionContext): Promise<WriteStep[]> {
    const steps: WriteStep[] = [];
    for (const [url, text] of this.texts()) {
      const entry = ownEntry(this.project, url);
      const step = await replaceStep(context, entry, Buffer.from(text));
      if (!step.seen?.is(entry.path, Buffer.from(this.originals.get(url) ?? '')))
        throw step.seen?.conflict(entry.path);
      steps.push(step);
    }
    return steps;
  }
}

export function lineOf({ scripts }: Project, url: string, offset: number): number {
  return lineAt(scripts.text(url) ?? '', offset);
}
