import { type Json, type JsonObject, jsonAt, nonEmptyText, type Project } from '@cocos-mcp/project-model';
import { listOf } from '@cocos-mcp/project-model/documents';
import { designResolutionOf, gravityOf } from '@cocos-mcp/project-model/settings';
import { revisionOfContent } from '../pipeline/revisions';
import { builderView } from './builder';
import { activeModules } from './modules';
import { type Bits, collisionsOf } from './named-bits';

/** The key of their revision. */
export const SETTINGS = 'settings';

/** The packages of settings that can be changed, as stored, and the url of the start scene. */
export type Stored = Record<'project' | 'engine' | 'builder', JsonObject> & { startScene?: string };

export function storedOf({ settings, assets }: Project): Stored {
  const startScene = assets.byUuid(nonEmptyText(settings.startScene()) ?? '')?.url;
  return {
    project: settings.stored('project'),
    engine: settings.stored('engine'),
    builder: settings.readable('builder'),
    startScene,
  };
}

function bitsOf(list: Json | undefined, bitOf: (item: Json) => number): Bits {
  return Object.fromEntries(
    listOf(list).flatMap((item) => (jsonAt(item, 'name') ? [[jsonAt(item, 'name'), bitOf(item)]] : [])),
  );
}

export function viewOf({ project, engine, builder, startScene }: Stored): ReturnType<typeof builderView> & {
  designResolution: JsonObject;
  layers: Bits;
  physicsGroups: Bits;
  collisions: Record<string, string[]>;
  gravity: Json[];
  startScene?: string;
  modules: string[];
} {
  const physicsGroups = bitsOf(jsonAt(project, 'physics', 'collisionGroups'), (group) =>
    Number(jsonAt(group, 'index')),
  );
  return {
    designResolution: { ...designResolutionOf(project) },
    layers: bitsOf(project.layer, (layer) => Math.log2(Number(jsonAt(layer, 'value')))),
    physicsGroups,
    collisions: collisionsOf(jsonAt(project, 'physics', 'collisionMatrix'), { DEFAULT: 0, ...physicsGroups }),
    gravity: Object.values(gravityOf(project)) as Json[],
    startScene,
    modules: activeModules(engine),
    ...builderView(builder),
  };
}

export function revisionsOf(stored: Stored): Record<string, string> {
  return { [SETTINGS]: revisionOfContent(JSON.stringify(viewOf(stored))) };
}

/** One value for each thing that a change can name. */
export function flatViewOf(stored: Stored): JsonObject {
  const { modules, gravity, startScene, ...sections } = viewOf(stored);
  const switches = Object.fromEntries(modules.map((name) => [name, true]));
  const named = Object.fromEntries(
    Object.entries({ ...sections, modules: switches }).flatMap(([section, members]) =>
      Object.entries(members ?? {}).map(([name, value]) => [`${section}.${name}`, value]),
    ),
  );
  return { ...named, gravity, startScene };
}
