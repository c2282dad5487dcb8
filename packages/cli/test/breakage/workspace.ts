import { existsSync, mkdirSync, readdirSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { dirname, join, sep } from 'node:path';

/** The files under a game's `assets/`, with changes that can be taken back. */
export class Workspace {
  readonly touched = new Map<string, Buffer | undefined>();
  private readonly names: string[];

  constructor(readonly root: string) {
    const all = readdirSync(join(root, 'assets'), { recursive: true, encoding: 'utf8' });
    this.names = all.map((name) => name.replaceAll(sep, '/')).sort();
  }

  files(pattern: RegExp): string[] {
    return this.names.filter((name) => pattern.test(name) && this.names.includes(`${name}.meta`));
  }

  bytes(name: string): Buffer {
    return readFileSync(this.pathOf(name));
  }

  text(name: string): string {
    return this.bytes(name).toString();
  }

  /** With no content, the file goes. */
  write(name: string, content?: string | Buffer): void {
    if (!this.touched.has(name))
      this.touched.set(name, existsSync(this.pathOf(name)) ? this.bytes(name) : undefined);
    this.put(name, content);
  }

  /** With its meta, as Creator would. */
  move(from: string, to: string): void {
    for (const end of ['', '.meta']) {
      this.write(to + end, this.bytes(from + end));
      this.write(from + end);
    }
  }

  restore(): void {
    for (const [name, content] of this.touched) this.put(name, content);
    this.touched.clear();
  }

  private pathOf(name: string): string {
    return join(this.root, 'assets', name);
  }

  private put(name: string, content?: string | Buffer): void {
    mkdirSync(dirname(this.pathOf(name)), { recursive: true });
    if (content === undefined) rmSync(this.pathOf(name), { force: true });
    else writeFileSync(this.pathOf(name), content);
  }
}
