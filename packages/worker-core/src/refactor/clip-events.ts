import { isDeepStrictEqual } from 'node:util';
import type { Change } from '@cocos-mcp/contract';
import { attempt, type Json, type JsonObject, ModelError, type Project } from '@cocos-mcp/project-model';
import { parseMeta, withSubAssets } from '@cocos-mcp/project-model/assets';
import { rewriteJsonText } from '@cocos-mcp/project-model/documents';
import { type Asset, isModel } from '@cocos-mcp/project-model/kinds';
import { type ClassTest, mapObjects } from '@cocos-mcp/project-model/repair';
import { assetUuidOf, type SceneNode } from '@cocos-mcp/project-model/tree';
import { ownEntry, permissionsFor, revisionOfEntry, revisionsAt } from '../assets/entries';
import { lookAtMetas } from '../assets/look';
import type { ActionContext } from '../ports/context';
import type { WriteStep } from '../ports/write-step';

/**
 * A clip's event names no class: the engine calls the method on each component of the node that plays the clip.
 * So the saved nodes that play it decide whether it follows a rename.
 */
export class ClipEvents {
  /** The clips that may call the method, and that stay as they are. */
  readonly doubts = new Set<string>();
  private nodes: SceneNode[] | undefined;

  constructor(
    private readonly project: Project,
    private readonly has: ClassTest,
    private readonly from: string,
    private readonly to: string,
  ) {}

  /** A clip's file, or its part of a model's meta. */
  renamedIn(clip: Asset | undefined, saved: Json): Json {
    const rename = (object: JsonObject): JsonObject => {
      // The states and transitions of an animation graph call methods too.
      if (clip && object.methodName === this.from) this.doubts.add(clip.url);
      const calls = object.func === this.from && 'frame' in object;
      return calls && clip && this.follows(clip) ? { ...object, func: this.to } : object;
    };
    return mapObjects(saved, rename);
  }

  /** A model keeps the events of its clips in its meta. */
  async modelSteps(context: ActionContext): Promise<WriteStep[]> {
    const { project, host } = context;
    const steps: WriteStep[] = [];
    const mayCall = (asset: Asset): boolean =>
      withSubAssets(asset).some(({ userData }) =>
        JSON.stringify(userData.events ?? '').includes(`"${this.from}"`),
      );
    for (const { url, path } of project.assets.all().filter((asset) => isModel(asset) && mayCall(asset))) {
      const entry = ownEntry(project, url);
      const seen = lookAtMetas(project, [entry])(entry);
      const stored = (): string => project.files.requireUtf8(`${path}.meta`, `${url}.meta`);
      const text = stored();
      const meta = parseMeta(text, url);
      const renamed = (parts: Json | undefined): Json =>
        mapObjects(parts ?? {}, (part) =>
          part.userData
            ? (this.renamedIn(project.assets.byUuid(String(part.uuid)), part) as JsonObject)
            : part,
        );
      const subMetas = renamed(meta.subMetas) as JsonObject;
      if (isDeepStrictEqual(subMetas, meta.subMetas)) continue;
      const change: Change[] = [{ kind: 'set', property: 'events', before: this.from, after: this.to }];
      steps.push({
        url,
        seen,
        revision: await revisionOfEntry(context, entry),
        permissions: permissionsFor([url]),
        planned: () => change,
        execute: () => host.assets.saveMeta(url, rewriteJsonText(text, meta, { ...meta, subMetas }), seen),
        observe: async () => {
          const count = (whole: string): number => whole.split(`"${this.to}"`).length;
          const landed = count(stored()) === count(JSON.stringify({ ...meta, subMetas }));
          const notApplied = landed
            ? []
            : change.map((each) => ({ ...each, reason: 'the value did not land' }));
          return { changes: landed ? change : [], notApplied, revisions: await revisionsAt(context, url) };
        },
      });
    }
    return steps;
  }

  private follows(clip: Asset): boolean {
    const { classes, documents } = this.project;
    this.nodes ??= documents.assets().flatMap((asset) => {
      const tree = attempt(() => documents.saved(asset));
      return tree instanceof ModelError ? [] : tree.nodes();
    });
    const plays = ({ components }: SceneNode): boolean =>
      components.some(({ fields }) =>
        [fields._clips, fields._defaultClip].flat().some((each) => assetUuidOf(each) === clip.uuid),
      );
    const receivers = this.nodes
      .filter(plays)
      .flatMap(({ components }) => components.map(({ type }) => type))
      .filter((type) => classes.byId(type)?.script?.methods.includes(this.from));
    const ours = receivers.filter(this.has).length;
    if (ours > 0 && ours === receivers.length) return true;
    if (ours > 0 || receivers.length === 0) this.doubts.add(clip.url);
    return false;
  }
}
