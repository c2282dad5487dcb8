import { ASSETS_URL, isUnder } from '../assets/paths';
import { attempt } from '../errors';
import { isFolder } from '../kinds/folder';
import type { Asset } from '../kinds/kind';
import { holdsSavedData, isScript, isTypeScript } from '../kinds/registry';
import type { Project } from '../project/project';
import { type Counted, counted, FileCheck, type Located, standIn } from './check-files';
import { PROJECT_RULES, runRules } from './registry';
import { Silence } from './silence';

/** Finds what is broken under `assets/`. Extensions' assets count as present, and are not checked. */
export class ProjectCheck extends FileCheck {
  /** The scenes, prefabs and other saved assets to read. */
  readonly files: Asset[];
  /** Symbolic links, whose content counts as present and is not checked. */
  readonly links: string[];
  readonly silence: Silence;
  private readonly others: Asset[];

  /** Only the files at or `under` a url. */
  constructor(
    project: Project,
    private readonly under: string = ASSETS_URL,
  ) {
    super(project);
    const { assets } = project;
    this.silence = new Silence(project.files);
    this.links = assets
      .problems('symlink')
      .filter(this.inScope)
      .map(({ url }) => url);
    const unimported = assets
      .withoutUsableMeta()
      .filter((file) => this.inScope(file) && assets.fileAt(file.url));
    const isRead = (asset: Asset): boolean => !isFolder(asset) && holdsSavedData(asset);
    const all = assets.all().filter(this.inScope);
    this.files = [...all, ...unimported.map(standIn)].filter(isRead);
    this.others = [
      ...all.filter((asset) => !isRead(asset)),
      ...unimported.map(standIn).filter(({ url }) => isScript(url)),
    ];
  }

  /** Each holds on to its file's whole tree, so keep only what is made of it. */
  *problems(): Generator<Counted> {
    const { project, under } = this;
    // Rules follow imports, and a script's first parse serves them all only if it is for its code.
    for (const { url } of this.others) if (isTypeScript(url)) attempt(() => project.scripts.code(url));
    const ofProject = runRules(PROJECT_RULES, this);
    yield* this.shown(
      ofProject.filter((problem) =>
        problem.url.startsWith('db:') ? this.inScope(problem) : under === ASSETS_URL,
      ),
    );
    for (const asset of this.others) yield* this.shown(this.problemsIn(asset));
    const held: Located[] = [];
    for (const asset of this.files) {
      const found = this.problemsIn(asset);
      held.push(...found.filter(({ unlessInstanced }) => unlessInstanced));
      yield* this.shown(found.filter(({ unlessInstanced }) => !unlessInstanced));
    }
    yield* this.shown(held.filter(({ url }) => !this.users.has(url)));
  }

  private shown(problems: Located[]): Counted[] {
    return problems.length === 0
      ? []
      : counted(this.silence.filter(problems.filter(({ mayBeMeant }) => !mayBeMeant)));
  }

  private readonly inScope = ({ url }: { url: string }): boolean =>
    isUnder(url, ASSETS_URL) && isUnder(url, this.under);
}
