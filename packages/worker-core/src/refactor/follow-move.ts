import { posix } from 'node:path';
import { append, attempt, ModelError, type Project } from '@cocos-mcp/project-model';
import { ASSETS_URL, bundleNameOf, bundlePlaceOf, isUnder, urlFrom } from '@cocos-mcp/project-model/assets';
import {
  type Asset,
  holdsSavedData,
  isCode,
  isFolder,
  isModel,
  isScene,
  kindNamed,
  kindOfFile,
} from '@cocos-mcp/project-model/kinds';
import { fileAssetOf, type ScriptLoad, scriptLoads } from '@cocos-mcp/project-model/references';
import type { ScriptString } from '@cocos-mcp/project-model/scripts';
import { causesOf } from '../assets/blind-spots';
import { dataFilesWith, scenesNamed, stringsOf, unreadWithContent } from './mentions';
import type { Move } from './move-step';
import type { ScriptEdits } from './script-edits';

/** What becomes of a name by which an asset is loaded. With no `text`, no other name would do the same. */
interface Outcome {
  what: 'scene' | 'bundle' | 'path' | 'class';
  says: string;
  text?: string;
}

/** A text that is passed to one of these is surely such a name. */
const TAKES = { scene: /scene/i, bundle: /bundle/i, path: /load/i, class: /./ };

/**
 * Follows a move in the things that go by path and not by uuid. Scripts are rewritten if there are `edits` to add to.
 * The answer names all that is not.
 */
export function followMove(project: Project, move: Move, edits?: ScriptEdits): string[] {
  const follower = new Follower(project, move, edits);
  // A move keeps uuids, so another file that cannot be opened is no reason to refuse it.
  const failure = attempt(() => follower.follow());
  const unread =
    failure instanceof ModelError
      ? [failure.message]
      : causesOf(unreadWithContent(project).filter(({ url }) => !holdsSavedData({ url })));
  return [...follower.warnings, ...unread.map((cause) => `References by path were not checked. ${cause}`)];
}

class Follower {
  readonly warnings = new Set<string>();

  constructor(
    private readonly project: Project,
    private readonly move: Move,
    private readonly edits: ScriptEdits | undefined,
  ) {}

  follow(): void {
    const { project, move } = this;
    if (move.assets.some(({ url }) => isCode(url) || url.endsWith('.json')))
      for (const script of project.scripts.urls()) this.followImports(script);
    this.followLoads();
    for (const asset of move.assets) this.nameOtherFiles(asset);
    this.nameOwnName();
  }

  private rewrites(script: string, string: ScriptString, text: string): boolean {
    if (!this.edits?.canReplace(script, string)) return false;
    this.edits.replace(script, string, text);
    return true;
  }

  private followImports(script: string): void {
    const { scripts, assets } = this.project;
    const { placeOf } = this.move;
    const literals = attempt(() => scripts.literals(script));
    for (const string of literals instanceof ModelError ? [] : literals.specifiers) {
      const { text, line } = string;
      const isUrl = text.startsWith('db://');
      if (!isUrl && !text.startsWith('.')) {
        const isMoved = ({ url }: Asset): boolean =>
          isCode(url) && text.endsWith(`/${posix.parse(url).name}`);
        if (this.move.assets.some(isMoved))
          this.warnings.add(
            `${placeOf(script)}:${line} imports ${JSON.stringify(text)}, which may be an alias for what moves.`,
          );
        continue;
      }
      const namedFrom = (url: string): string => (isUrl ? text : urlFrom(url, text)).replace(/\/$/, '');
      const named = namedFrom(script);
      const foundFrom = (url: string): string | undefined =>
        scripts.resolve(text, url) ?? assets.byUrl(`${namedFrom(url)}.d.ts`)?.url;
      const found = foundFrom(script);
      // A move that was stopped has rewritten it already.
      if (!found && foundFrom(placeOf(script))) continue;
      const target = found ?? named;
      const now = spelledLike(named, target, placeOf(target));
      if (now === namedFrom(placeOf(script))) continue;
      const path = isUrl ? now : pathBetween(placeOf(script), now);
      if (!this.rewrites(script, string, path)) this.warnOfPath(script, 'imports', target, path);
    }
  }

  private followLoads(): void {
    const { project, move } = this;
    const loads = scriptLoads(project, move.assets).filter((load) => this.outcomeOf(load));
    // One text can stand for several assets, of which some may stay.
    const byString = new Map<string, ScriptLoad[]>();
    const keyOf = ({ script, line, range, text }: ScriptLoad): string => `${script} ${line} ${range} ${text}`;
    for (const load of loads.length > 0 ? scriptLoads(project, project.assets.all()) : [])
      append(byString, keyOf(load), load);
    for (const load of loads) {
      const { script, line, text, open, callee = '' } = load;
      const outcome = this.outcomeOf(load) as Outcome;
      const isSure =
        TAKES[outcome.what].test(callee) ||
        (outcome.what === 'path' && text.includes('/') && !/find|child/i.test(callee));
      const agrees = (other: ScriptLoad): boolean =>
        this.outcomeOf(other)?.text === outcome.text || (outcome.what === 'scene' && !isScene(other.asset));
      const isRewritten =
        isSure &&
        outcome.text &&
        byString.get(keyOf(load))?.every(agrees) &&
        this.rewrites(script, load, outcome.text);
      if (!isRewritten)
        this.warnings.add(
          `${move.placeOf(script)}:${line} loads ${JSON.stringify(text)}${open ? '+…' : ''}: ${outcome.says}.`,
        );
    }
  }

  /** Nothing when the name stays. `text` is the name, its start, or with a sub-asset's name after it. */
  private outcomeOf({ asset, text }: Pick<ScriptLoad, 'asset' | 'text'>): Outcome | undefined {
    const { project, move } = this;
    const url = move.placeOf(asset.url);
    if (url === asset.url) return undefined;
    const becomes = (what: Outcome['what'], before: string, after: string): Outcome | undefined => {
      const rest = before.slice(text.length);
      const head = after.endsWith(rest) ? after.slice(0, after.length - rest.length) : undefined;
      const says = `the ${what} becomes ${JSON.stringify(after)}`;
      return before === after ? undefined : { what, says, text: head && head + text.slice(before.length) };
    };
    const [was, name] = [posix.parse(asset.url).name, posix.parse(url).name];
    if (isCode(url)) {
      // With no name in `@ccclass`, a component has that of its file.
      const isStated = project.scripts
        .literals(asset.url)
        .strings.some((each) => each.callee === 'ccclass' && each.text === text);
      return text === was && !isStated ? becomes('class', was, name) : undefined;
    }
    if (isScene(asset) && was.startsWith(text)) {
      return was !== name && scenesNamed(project, name).length > 0
        ? { what: 'scene', says: `the scene becomes ${JSON.stringify(name)}, as another is named` }
        : becomes('scene', was, name);
    }
    if (isFolder(asset)) {
      const bundle = bundleNameOf({ ...asset, url });
      return bundle
        ? becomes('bundle', text, bundle)
        : { what: 'bundle', says: 'the folder is no bundle there' };
    }
    const before = bundlePlaceOf(project.assets, asset.url);
    // A bundle that moves as a whole keeps its paths, but `resources` works only in its own place.
    if (!before || (!bundlePlaceOf(project.assets, move.from, true)?.path && before.bundle !== 'resources'))
      return undefined;
    const after = bundlePlaceOf(project.assets, url);
    if (!after)
      return {
        what: 'path',
        says: `${posix.basename(url)} leaves the bundle ${before.bundle}, so no path loads it`,
      };
    if (after.bundle !== before.bundle)
      return {
        what: 'path',
        says: `the path becomes ${JSON.stringify(after.path)} in the bundle ${after.bundle}`,
      };
    const outcome = becomes('path', before.path, after.path);
    // The next import may name a model's parts after its file.
    return outcome && isModel(asset) && was !== name ? { ...outcome, text: undefined } : outcome;
  }

  /** Atlases, fonts and maps that name a file by its path, and tables that hold a load path. */
  private nameOtherFiles(asset: Asset): void {
    const { project, move } = this;
    const links = [
      ...project.references.usersOf(asset).map(({ url }) => [url, asset.url] as const),
      ...project.references
        .dependencies(asset)
        .assets.map((used) => [asset.url, fileAssetOf(used).url] as const),
    ];
    for (const [user, used] of links) {
      // Only its meta tells a skeleton's JSON from any other.
      const importer = project.assets.byUrl(user)?.importer ?? '';
      if (!(kindOfFile(user).refersByPath ?? kindNamed(importer)?.refersByPath)) continue;
      const path = pathBetween(move.placeOf(user), move.placeOf(used));
      if (path !== pathBetween(user, used)) this.warnOfPath(user, 'names', used, path);
    }
    const text = isScene(asset)
      ? posix.parse(asset.url).name
      : bundlePlaceOf(project.assets, asset.url)?.path;
    const outcome = text && !isFolder(asset) && !isCode(asset.url) && this.outcomeOf({ asset, text });
    if (!outcome) return;
    for (const url of dataFilesWith(project, text))
      this.warnings.add(`${move.placeOf(url)} has ${JSON.stringify(text)}: ${outcome.says}.`);
  }

  /** A prefab's root and a clip take the name of their file, and scripts find them by it. */
  private nameOwnName(): void {
    const { from, to } = this.move;
    const [was, name] = [posix.parse(from).name, posix.parse(to).name];
    if (was === name || !kindOfFile(from).nameData) return;
    for (const { url, line, callee = '' } of stringsOf(this.project, was)) {
      if (!/load|Component|ccclass/i.test(callee))
        this.warnings.add(
          `${url}:${line} has ${JSON.stringify(was)}: the name becomes ${JSON.stringify(name)}.`,
        );
    }
  }

  private warnOfPath(user: string, verb: string, used: string, path: string): void {
    this.warnings.add(
      `${this.move.placeOf(user)} ${verb} ${posix.basename(used)} by path, which becomes ${JSON.stringify(path)}.`,
    );
  }
}

/** A module's new url, without the extension or the `index.ts` that the import left out. */
function spelledLike(named: string, target: string, moved: string): string {
  if (!target.startsWith(named)) return moved.replace(/\.ts$/, '.js');
  const omitted = target.slice(named.length);
  return moved.endsWith(omitted) ? moved.slice(0, moved.length - omitted.length) : moved.replace(/\.ts$/, '');
}

function pathBetween(user: string, used: string): string {
  const folder = posix.dirname(user.slice(4));
  if (!isUnder(used, ASSETS_URL) && isUnder(user, ASSETS_URL))
    return folder.replace(/\/[^/]+/g, '../') + used.slice(5);
  const path = posix.relative(folder, used.slice(4));
  return /^\.\.(\/|$)/.test(path) ? path : `./${path}`;
}
