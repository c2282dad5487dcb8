import type { Bag } from '../bag';
import type { Handlers } from '../editor/bus';
import { runSceneScript } from '../editor/extensions';
import { classes } from '../scene/classes';
import { componentType } from '../scene/dump';
import {
  DONT_SAVE,
  HIDE_IN_HIERARCHY,
  isComponent,
  isNode,
  isPart,
  type LiveNode,
  type Part,
  vec3,
} from '../scene/objects';
import { getProperty, setProperty } from '../scene/properties';
import { componentOn } from '../scene/ui-geometry';
import type { Stage } from './stage';

const parts = new WeakMap<object, Part>();
const proxies = new WeakMap<Part, object>();
let runningScripts = 0;

function nodeMembers(node: LiveNode): Bag {
  return {
    parent: node._parent,
    components: node._components,
    getComponent: (name: string) => expose(componentOn(node, classes.named(name)?.id ?? name) ?? null),
    getChildByName: (name: string) => expose(node._children.find((child) => child._name === name) ?? null),
    setPosition: (x: number, y: number, z = node._lpos.z) => setProperty(node, 'position', vec3(x, y, z)),
  };
}

/** The live object as a script sees it. A write goes straight in: no undo, no dirty flag, no override. */
function expose(value: unknown): unknown {
  if (Array.isArray(value)) return value.map(expose);
  if (!isPart(value)) return value;
  const proxy =
    proxies.get(value) ??
    new Proxy(value, {
      get(part, key: string): unknown {
        const members: Bag = {
          uuid: part._id,
          objFlags: part._objFlags,
          ...(isNode(part) && nodeMembers(part)),
        };
        return expose(Object.hasOwn(members, key) ? members[key] : getProperty(part, key));
      },
      set(part, key: string, given: unknown): boolean {
        setProperty(part, key, parts.get(given as object) ?? given);
        return true;
      },
    });
  proxies.set(value, proxy);
  parts.set(proxy, value);
  return proxy;
}

/** What `require('cc')` gives: a small part of the engine, and only while a scene script runs. */
export function engineModule(stage: Stage): object {
  if (runningScripts === 0) throw new Error("Cannot find module 'cc'");
  return {
    director: { getScene: () => expose(stage.current.scene) },
    CCObject: { Flags: { HideInHierarchy: HIDE_IN_HIERARCHY, DontSave: DONT_SAVE } },
    js: {
      getClassName(object: object): string {
        const part = parts.get(object);
        return isComponent(part) ? componentType(part) : (part?.__type__ ?? '');
      },
    },
  };
}

export const sceneScriptMessages: Handlers = {
  'execute-scene-script': async (call: {
    name: string;
    method: string;
    args?: unknown[];
  }): Promise<unknown> => {
    runningScripts++;
    try {
      return await runSceneScript(call.name, call.method, call.args ?? []);
    } finally {
      runningScripts--;
    }
  },
};
