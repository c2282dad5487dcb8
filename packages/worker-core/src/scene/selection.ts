import type { Project } from '@cocos-mcp/project-model';
import type { ClassRegistry } from '@cocos-mcp/project-model/classes';
import { propertiesOfClass } from '@cocos-mcp/project-model/components';
import type { SceneNode } from '@cocos-mcp/project-model/tree';
import { findClass, namesComponent, namesProperty } from '../lookup/nodes';
import { findProperty } from '../lookup/properties';
import { shortValue } from '../pipeline/write-reply';
import { propertyOf, readProperty, requireKnownProperty } from './read-property';
import { TRANSFORM_SHORTHANDS } from './requests';

type Values = Record<string, unknown>;

/** Such as `Label.string` or `sp.Skeleton.loop`. */
const WITH_CLASS = /^((?:[a-z]\w*\.)*[A-Z]\w*)\.(.+)$/s;

/** A script's class may have any name, such as `enemy` or `玩家`, so it is known by having the property. */
function splitClass(classes: ClassRegistry, text: string): [className: string | undefined, path: string] {
  const [head = '', name = ''] = text.split('.');
  const isScript = classes
    .find(head)
    .some((info) => info.script && info.kind === 'component' && propertiesOfClass(classes, info).find(name));
  const afterHead = text.slice(head.length + 1);
  if (isScript) return [head, afterHead];
  const [, className, path = text] = WITH_CLASS.exec(text) ?? [];
  if (className === undefined)
    return name && namesComponent(classes, head) ? [head, afterHead] : [undefined, text];
  // A script's property may start with a capital too.
  return !namesComponent(classes, className) && namesProperty(classes, head)
    ? [undefined, text]
    : [className, path];
}

/** Reads the values that `find` was asked for. A node that has no such property lacks its key. */
export function selector(
  project: Project,
  select: string[],
  component?: string,
): (node: SceneNode) => Values {
  const { classes } = project;
  const searched = component ? classes.find(component)[0] : undefined;
  const readers = select.map((text) => {
    const [className, path] = splitClass(classes, text);
    const [name = ''] = path.split('.');
    const named = className === undefined ? undefined : findClass(classes, className);
    if (named && !named.abstract && !TRANSFORM_SHORTHANDS.has(name))
      findProperty(propertiesOfClass(classes, named), name);
    else requireKnownProperty(project, name);
    const preferred = named ?? searched;
    return (node: SceneNode): [string, unknown][] => {
      const objects = [node, ...node.components];
      const ofClass = objects.filter(({ type }) => preferred && classes.isA(type, preferred.id));
      const holder = (named ? ofClass : [...ofClass, ...objects]).find((each) =>
        propertyOf(project, each, name),
      );
      return holder ? [[text, shortValue(readProperty(project, holder, path, null))]] : [];
    };
  });
  return (node) => Object.fromEntries(readers.flatMap((read) => read(node)));
}
