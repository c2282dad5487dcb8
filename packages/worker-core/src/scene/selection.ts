import type { Project } from '@cocos-mcp/project-model';
import { propertiesOfClass } from '@cocos-mcp/project-model/components';
import type { SceneNode } from '@cocos-mcp/project-model/tree';
import { findClass, namesComponent } from '../lookup/nodes';
import { findProperty } from '../lookup/properties';
import { shortValue } from '../pipeline/write-reply';
import { propertyOf, readProperty, requireKnownProperty } from './read-property';
import { TRANSFORM_SHORTHANDS } from './requests';

type Values = Record<string, unknown>;

/** `Label.string`, `sp.Skeleton.loop`, or a property with no class in front. */
const SELECTED = /^(?:((?:[a-z]\w*\.)*[A-Z]\w*)\.)?((\w+).*)$/s;

/** Reads the values that `find` was asked for. A node that has no such property lacks its key. */
export function selector(
  project: Project,
  select: string[],
  component?: string,
): (node: SceneNode) => Values {
  const { classes } = project;
  const searched = component && namesComponent(classes, component) ? classes.find(component)[0] : undefined;
  const readers = select.map((text) => {
    const [, className, path = text, name = text] = SELECTED.exec(text) ?? [];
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
