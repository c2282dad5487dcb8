// What a move makes of the names by which a running game asks for assets.
import { posix } from 'node:path';
import type { Project } from '@cocos-mcp/project-model';
import { bundleNameOf, bundlePlaceOf } from '@cocos-mcp/project-model/assets';
import { isCode, isFolder, isModel, isScene, sceneNamesOf } from '@cocos-mcp/project-model/kinds';
import type { ScriptLoad } from '@cocos-mcp/project-model/references';
import { scenesNamed } from './mentions';
import type { Move } from './move-step';

/** With no `text`, no other name would do the same. */
export interface Outcome {
  what: 'scene' | 'bundle' | 'path' | 'class';
  says: string;
  text?: string;
}

/** A text that is passed to one of these is surely such a name. */
const TAKES = { scene: /scene/i, bundle: /bundle/i, path: /load/i, class: /./ };
/** A game's own loaders. A path may as well be a node's, a storage key or part of a web address. */
const TAKES_WHOLE_PATH =
  /^(?!find).*(load|open|show|play(?!er)|spawn|create|register|asset|prefab|sprite|panel|view|sound|audio|music)/i;
const PRINTS = /^(log|warn|error)$/;

/** Whether a text that is spelt like the name is that name, wherever it goes. */
export function isSure(load: ScriptLoad, { what }: Outcome): boolean {
  if (load.isTail) return false;
  if (TAKES[what].test(load.callee ?? '')) return true;
  return (
    what === 'path' &&
    load.text.includes('/') &&
    [load, ...load.uses].every(
      ({ callee, isTail }) =>
        callee === undefined || PRINTS.test(callee) || (!isTail && TAKES_WHOLE_PATH.test(callee)),
    )
  );
}

/** Nothing when the name stays. `text` is the name, its start, or with a sub-asset's name after it. */
export function outcomeOf(
  project: Project,
  move: Move,
  { asset, text }: Pick<ScriptLoad, 'asset' | 'text'>,
): Outcome | undefined {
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
  const [before, after] = [asset.url, url].map((each) => bundlePlaceOf(project.assets, each));
  // A bundle that moves as a whole keeps its paths, but `resources` works only in its own place.
  const movesWithBundle =
    before && before.bundle !== 'resources' && !bundlePlaceOf(project.assets, move.from, true)?.path;
  const spelling = isScene(asset) ? sceneNamesOf(asset.url).indexOf(text) : -1;
  if (spelling >= 0 || (isScene(asset) && was.startsWith(text))) {
    const names = sceneNamesOf(url);
    if (!movesWithBundle && after?.bundle !== before?.bundle)
      return {
        what: 'scene',
        says: `the scene ${JSON.stringify(name)} is then in the bundle ${after?.bundle ?? 'main'}`,
      };
    if (names.includes(text)) return undefined;
    const [old, now] =
      spelling < 0 ? [was, name] : [text, text.startsWith('db:') ? url : (names[spelling] ?? url)];
    return old !== now && scenesNamed(project, now).length > 0
      ? { what: 'scene', says: `the scene becomes ${JSON.stringify(now)}, as another is named` }
      : becomes('scene', old, now);
  }
  if (isFolder(asset)) {
    const bundle = bundleNameOf({ ...asset, url });
    return bundle
      ? becomes('bundle', text, bundle)
      : { what: 'bundle', says: 'the folder is no bundle there' };
  }
  if (!before || movesWithBundle) return undefined;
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
