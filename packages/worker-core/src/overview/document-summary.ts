import { append, memoized } from '@cocos-mcp/project-model';
import { engineClass } from '@cocos-mcp/project-model/classes';
import { fieldOf, recordsOf } from '@cocos-mcp/project-model/prefabs';
import { fileAssetOf } from '@cocos-mcp/project-model/references';
import { type Listener, readWiring, routinesFrom } from '@cocos-mcp/project-model/scripts';
import {
  forEachEvent,
  forEachReference,
  nodeOf,
  type SceneComponent,
  SceneNode,
  SceneObject,
  type SceneTree,
} from '@cocos-mcp/project-model/tree';
import { distinct, listText, tally } from '../lists';
import { shortClassName } from '../lookup/names';
import type { Flow } from './flow';

type Lists = Record<'scripts' | 'holds' | 'instances' | 'buttons', string[]>;

/** Says what a document adds to the game, in lines. What an instance has from its prefab is left to that prefab. */
export class DocumentSummary {
  private overridden = new Set<string>();
  private readonly wiringOf = memoized((url: string) =>
    readWiring(this.flow.project.scripts.text(url) ?? '', url),
  );

  constructor(
    private readonly flow: Flow,
    /** How many names a line may have. */
    private readonly most: number,
  ) {}

  lists(tree: SceneTree): Lists {
    const { project } = this.flow;
    this.overridden = new Set(recordsOf(tree).map((record) => `${record.subject?.key} ${fieldOf(record)}`));
    const components = tree.root.subtree().flatMap((node) => node.components);
    const scripts = components.filter(({ type }) => !engineClass(type));
    const places = new Map<string, string[]>();
    for (const each of scripts)
      if (each.element !== undefined) append(places, this.classOf(each), each.node.path);
    const prefabs = tree.nodes().flatMap((node) => (node.owner?.root === node ? node.owner.prefabUuid : []));
    return {
      scripts: [...places].map(([name, paths]) => `${name} on ${listText(paths, this.most)}`),
      holds: distinct(
        scripts.flatMap((each) =>
          [...this.prefabsOf(each)]
            .filter(([field]) => this.isOwn(each, field))
            .map(([field, names]) => `${this.classOf(each)}.${field}: ${listText(names, this.most + 2)}`),
        ),
      ),
      instances: tally(prefabs).map(([uuid, count]) => {
        const prefab = project.assets.byUuid(uuid);
        return `${prefab ? this.flow.nameOf(fileAssetOf(prefab).url) : uuid}${count > 1 ? ` ×${count}` : ''}`;
      }),
      buttons: this.buttons(components, scripts),
    };
  }

  private classOf({ type }: SceneComponent): string {
    return shortClassName(this.flow.project.classes, type);
  }

  /** Whether the document itself gives the value, in place or as an override. */
  private isOwn(component: SceneComponent, field: string): boolean {
    return component.element !== undefined || this.overridden.has(`${component.key} ${field}`);
  }

  /** By field: the prefabs in it. */
  private prefabsOf({ fields }: SceneComponent): Map<string, string[]> {
    const held = new Map<string, string[]>();
    forEachReference(fields, (target, [field = '']) => {
      const asset = typeof target === 'string' ? this.flow.project.assets.byUuid(target) : undefined;
      if (asset?.type === 'cc.Prefab') append(held, field, this.flow.nameOf(fileAssetOf(asset).url));
    });
    return held;
  }

  /** The scripts of a component's class and of those that it extends. */
  private scriptsOf({ type }: SceneComponent): string[] {
    const { classes } = this.flow.project;
    return distinct(classes.lineage(type).flatMap((each) => classes.byId(each)?.script?.url ?? []));
  }

  /** What a handler and the methods that it calls load, and the prefabs that they name. */
  private effects(component: SceneComponent, urls: string[], handler: Listener['handler']): string {
    const held = this.prefabsOf(component);
    const effects = urls.flatMap((url) =>
      routinesFrom(this.wiringOf(url), handler).flatMap(({ lines: [first, last], members }) => [
        ...this.flow.loads
          .filter(({ script, line }) => script === url && line >= first && line <= last)
          .map(({ asset, certain }) => `loads ${this.flow.nameOf(asset.url)}${certain ? '' : '?'}`),
        ...[...members].flatMap((field) => held.get(field) ?? []).map((name) => `uses ${name}`),
      ]),
    );
    return effects.length > 0 ? `, ${listText(distinct(effects), this.most + 2)}` : '';
  }

  private buttons(components: SceneComponent[], scripts: SceneComponent[]): string[] {
    const { classes } = this.flow.project;
    const calls = new Map<SceneNode, string[]>();
    const buttons = components.filter(({ type }) => classes.isA(type, 'cc.Button'));
    for (const button of buttons) {
      forEachEvent(
        button.fields,
        ({ target, handler, customEventData, _componentId, component }, [field = '']) => {
          if (!handler || !this.isOwn(button, field)) return;
          const name = _componentId ? shortClassName(classes, String(_componentId)) : String(component);
          const receiver =
            target instanceof SceneNode
              ? target.components.find((each) => this.classOf(each) === name)
              : undefined;
          const data = customEventData ? JSON.stringify(customEventData) : '';
          const isScene = data && receiver && this.flow.scripts.loadsSceneIn(receiver.type, String(handler));
          const effects = receiver ? this.effects(receiver, this.scriptsOf(receiver), String(handler)) : '';
          append(
            calls,
            button.node,
            `${name}.${handler}(${data})${isScene ? ', loads that scene' : ''}${effects}`,
          );
        },
      );
    }
    for (const script of scripts) {
      for (const url of this.scriptsOf(script)) {
        for (const { field, line, handler } of this.wiringOf(url).listeners) {
          const target = field === 'node' ? script.node : script.fields[field ?? ''];
          if (!(target instanceof SceneObject) || !this.isOwn(script, field ?? '')) continue;
          const called =
            typeof handler === 'string'
              ? `${this.classOf(script)}.${handler}()`
              : `${this.flow.nameOf(url)}:${line}`;
          append(calls, nodeOf(target), called + this.effects(script, [url], handler));
        }
      }
    }
    const fields = new Map<SceneNode, string>();
    for (const script of scripts) {
      forEachReference(script.fields, (target, [field]) => {
        if (target instanceof SceneObject)
          fields.set(nodeOf(target), `, held by ${this.classOf(script)}.${field}`);
      });
    }
    for (const { node, element } of buttons)
      if (element !== undefined && !calls.has(node))
        calls.set(node, [`no handler found${fields.get(node) ?? ''}`]);
    const paths = new Map<string, string[]>();
    for (const [{ path }, called] of calls) append(paths, distinct(called).join('; '), path);
    return [...paths].map(([called, own]) => `${listText(own, this.most + 1)}: ${called}`);
  }
}
