import { posix } from 'node:path';
import { bundlePlaceOf } from '../assets/bundles';
import { scene, sceneNamesOf } from '../kinds/document';
import { kindOfFile } from '../kinds/registry';
import type { Problem } from '../problem';
import { CLICK_EVENT, forEachEvent } from '../tree/events';
import { type Fields, SceneNode } from '../tree/objects';
import { mayHoldEvents } from './broken-handlers';
import { textOf } from './load-names';
import { type DocumentInput, oncePerCheck, type ProjectInput, type ScriptInput } from './rule';

type Found = Problem<'broken_name'>;

const MAX_NAMED = 8;

const scenesOf = oncePerCheck(({ project }) => [
  ...project.assets.files((name) => kindOfFile(name) === scene).keys(),
]);

const loadsBundles = oncePerCheck(({ project: { scripts } }) =>
  scripts.urls().some((url) => scripts.text(url)?.includes('loadBundle') ?? true),
);

/** The engine loads only `main` and `resources` by itself. A package may still load the bundle. */
function unloadedScene(input: ProjectInput, name: string, urls: string[]): Found | undefined {
  const bundles = urls.map((url) => bundlePlaceOf(input.project.assets, url)?.bundle ?? 'resources');
  if (bundles.includes('resources') || loadsBundles(input)) return undefined;
  return {
    kind: 'broken_name',
    warning: true,
    message: `The scene ${JSON.stringify(name)} is in the bundle ${bundles[0]}, which no script loads.`,
    cure: `Call assetManager.loadBundle(${JSON.stringify(bundles[0])}) first.`,
  };
}

function missingScene(input: ProjectInput, name: string): Found | undefined {
  const scenes = scenesOf(input);
  const found = scenes.filter((url) => sceneNamesOf(url).includes(name));
  if (found.length > 0) return unloadedScene(input, name, found);
  const names = scenes.length > MAX_NAMED ? [] : scenes.map((url) => posix.parse(url).name);
  const cure = names.length > 0 ? `Name one of ${names.join(', ')}.` : undefined;
  return { kind: 'broken_name', message: `No scene is named ${JSON.stringify(name)}.`, cure };
}

export function scenesInScripts(script: ScriptInput): Found[] {
  return script.code.calls.flatMap((call) => {
    const name = call.asks === 'scene' ? textOf(script, call) : undefined;
    const problem = name && !name.open && missingScene(script, name.text);
    return problem ? { ...problem, line: call.line } : [];
  });
}

/** For a handler that passes its `customEventData` to `loadScene`. */
export function scenesInHandlers(document: DocumentInput): Found[] {
  const { tree, records, elements, byType } = document;
  const hasData = byType.get(CLICK_EVENT)?.some((element) => elements[element]?.customEventData);
  const overridden = records
    .filter(({ path }) => path.at(-1) === 'customEventData')
    .map(({ subject }) => subject);
  if (!hasData && overridden.length === 0) return [];
  const touched = new Set(records.map(({ subject }) => subject));
  const problems: Found[] = [];
  for (const object of tree.root.subtree().flatMap(({ components }) => components)) {
    if ((object.owner && !touched.has(object)) || !mayHoldEvents(object.type)) continue;
    forEachEvent(object.fields, (event, [field]) => {
      const problem = loadsScene(document, event) && missingScene(document, String(event.customEventData));
      if (problem) problems.push({ ...problem, object, field });
    });
  }
  return problems;
}

function loadsScene({ scripts }: ProjectInput, event: Fields): boolean {
  const { target, handler, customEventData, _componentId: id, component } = event;
  if (!customEventData || !(target instanceof SceneNode)) return false;
  const receiver = target.components.find(({ type }) =>
    id ? type === id : scripts.nameOf(type) === component,
  );
  return receiver !== undefined && scripts.loadsSceneIn(receiver.type, String(handler));
}
