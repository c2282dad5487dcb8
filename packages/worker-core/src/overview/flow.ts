import { posix } from 'node:path';
import { append, type Project } from '@cocos-mcp/project-model';
import { type Asset, isDocumentAsset, isScene } from '@cocos-mcp/project-model/kinds';
import { fileAssetOf, type ScriptLoad, scriptLoads } from '@cocos-mcp/project-model/references';
import { textOf } from '@cocos-mcp/project-model/rules';
import { ScriptFacts } from '@cocos-mcp/project-model/scripts';
import { distinct, tally } from '../lists';

/** `certain` when the engine is asked for that very name. Other strings only look like it, or start it. */
export type Load = ScriptLoad & { certain: boolean };

const LIKE_LOAD = /load|open|show|play|res|get|spawn|create|scene/i;

/** How a game gets from one scene, prefab or script to the next. */
export class Flow {
  readonly loads: Load[];
  readonly scripts: ScriptFacts;
  private readonly repeatedNames: Set<string>;

  constructor(readonly project: Project) {
    const scripts = new ScriptFacts(project);
    this.scripts = scripts;
    const asked = project.scripts.urls().flatMap((url) => {
      const code =
        /load(Scene|Dir)?\s*[(<]/.test(project.scripts.text(url) ?? '') && project.scripts.code(url);
      if (!code) return [];
      return code.calls.flatMap((call) => {
        const name = call.asks !== 'node' && textOf({ project, scripts, url, code }, call);
        return name
          ? { ...name, script: url, line: call.line, callee: call.isFolder ? 'loadDir' : 'load' }
          : [];
      });
    });
    const documents = project.documents.assets();
    const direct = scriptLoads(project, documents, asked).map((load) => ({ ...load, certain: !load.open }));
    const known = new Set(direct.flatMap(({ asset, certain }) => (certain ? asset : [])));
    // A wrapper's argument is all there is to go by for the rest.
    const named = scriptLoads(project, documents).filter(({ asset, text, callee }) =>
      known.has(asset) ? /load/i.test(callee ?? '') : !callee || text.includes('/') || LIKE_LOAD.test(callee),
    );
    const keyed = [...named.map((load) => ({ ...load, certain: false })), ...direct].map(
      (load) => [`${load.script}:${load.line}:${load.asset.url}`, load] as const,
    );
    this.loads = [...new Map(keyed).values()].filter(({ script }) => project.scripts.mayBeShown(script));
    const names = tally(project.assets.all().map(({ url }) => posix.basename(url)));
    this.repeatedNames = new Set(names.flatMap(([name, count]) => (count > 1 ? name : [])));
  }

  /** A file's name, or its url where another file has that name. */
  nameOf(url: string): string {
    const name = posix.basename(url);
    return this.repeatedNames.has(name) ? url : name;
  }

  loadersOf(asset: Asset): string[] {
    const inScripts = this.loads
      .filter((load) => load.asset === asset)
      .sort((a, b) => Number(b.certain) - Number(a.certain))
      .map(({ script, line, certain }) => `${this.nameOf(script)}:${line}${certain ? '' : '?'}`);
    const users = isScene(asset)
      ? this.project.references.usersOf(asset).filter(({ url }) => url.startsWith('db:'))
      : [];
    return distinct([...inScripts, ...users.map(({ url }) => `${this.nameOf(url)}?`)]);
  }

  /** Scenes before prefabs, each in the order in which the game can reach them. What nothing leads to comes last. */
  documents(start: Asset | undefined): Asset[] {
    const { assets, documents, references } = this.project;
    const loaded = new Map<string, Asset[]>();
    for (const { script, asset } of this.loads) append(loaded, script, asset);
    const all = documents.assets();
    const reached = new Set(start ? [start] : []);
    const spread = (): void => {
      for (const asset of reached) {
        const next = [...references.dependencies(asset).assets, ...(loaded.get(asset.url) ?? [])];
        for (const each of next) reached.add(assets.byUrl(fileAssetOf(each).url) ?? each);
      }
    };
    spread();
    for (const scene of all.filter(isScene)) reached.add(scene);
    spread();
    const own = new Set(all);
    const ordered = [...new Set([...reached, ...all])].filter(
      (asset) => isDocumentAsset(asset) && own.has(asset),
    );
    return ordered.sort((a, b) => Number(isScene(b)) - Number(isScene(a)));
  }
}
