import { posix } from 'node:path';
import { append, attempt, ModelError, type Project } from '@cocos-mcp/project-model';
import { ASSETS_URL, isUnder, urlFrom } from '@cocos-mcp/project-model/assets';
import {
  type Asset,
  holdsSavedData,
  isCode,
  isScene,
  kindNamed,
  kindOfFile,
} from '@cocos-mcp/project-model/kinds';
import { fileAssetOf, type ScriptLoad, savedLoads, scriptLoads } from '@cocos-mcp/project-model/references';
import type { ScriptString } from '@cocos-mcp/project-model/scripts';
import { causesOf } from '../assets/blind-spots';
import { stringsOf, unreadWithContent } from './mentions';
import type { Move } from './move-step';
import { isSure, type Outcome, outcomeOf } from './moved-names';
import type { ScriptEdits } from './script-edits';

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
    this.nameSavedValues();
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
        const aliased = scripts.resolve(text, script);
        const isMoved = ({ url }: Asset): boolean =>
          aliased ? url === aliased : isCode(url) && text.endsWith(`/${posix.parse(url).name}`);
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
    const loads = scriptLoads(project, move.assets).filter((load) => outcomeOf(project, move, load));
    // One text can stand for several assets, of which some may stay.
    const byString = new Map<string, ScriptLoad[]>();
    const keyOf = ({ script, line, range, text }: ScriptLoad): string => `${script} ${line} ${range} ${text}`;
    for (const load of loads.length > 0 ? scriptLoads(project, project.assets.all()) : [])
      append(byString, keyOf(load), load);
    for (const load of loads) {
      const { script, line, text, open } = load;
      const outcome = outcomeOf(project, move, load) as Outcome;
      const agrees = (other: ScriptLoad): boolean => outcomeOf(project, move, other)?.text === outcome.text;
      const isRewritten =
        isSure(load, outcome) &&
        outcome.text &&
        byString.get(keyOf(load))?.every(agrees) &&
        this.rewrites(script, load, outcome.text);
      if (!isRewritten)
        this.warnings.add(
          `${move.placeOf(script)}:${line} loads ${JSON.stringify(text)}${open ? '+…' : ''}: ${outcome.says}.`,
        );
    }
  }

  /** Atlases, fonts and maps name a file by a path from themselves, and the settings by its url. */
  private nameOtherFiles(asset: Asset): void {
    const { project, move } = this;
    const users = project.references.usersOf(asset);
    for (const user of users) {
      // A script's imports and scenes are followed already.
      const urls = isCode(user.url)
        ? project.scripts.literals(user.url).strings.flatMap(({ text }) => (isScene(asset) ? [] : text))
        : project.references.dependencies(user).urls;
      if (urls.some((url) => isUnder(url, asset.url)))
        this.warnOfPath(user.url, 'names', asset.url, move.placeOf(asset.url));
    }
    const links = [
      ...users.map(({ url }) => [url, asset.url] as const),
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
  }

  private nameSavedValues(): void {
    const { project, move } = this;
    for (const load of savedLoads(project, move.assets)) {
      const outcome = outcomeOf(project, move, load);
      if (outcome)
        this.warnings.add(`${move.placeOf(load.file)} has ${JSON.stringify(load.text)}: ${outcome.says}.`);
    }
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
