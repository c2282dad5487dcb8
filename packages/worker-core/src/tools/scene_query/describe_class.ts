import type { Project } from '@cocos-mcp/project-model';
import { sameValue } from '@cocos-mcp/project-model/compare';
import { type Property, propertiesOfClass } from '@cocos-mcp/project-model/components';
import { CLICK_EVENT } from '@cocos-mcp/project-model/tree';
import { shortClassName } from '../../lookup/names';
import { findClass } from '../../lookup/nodes';
import type { Handler } from '../../ports/context';
import { NODE_TEMPLATES } from '../../scene/templates';
import { ValuePrinter } from '../../values/show-value';

/** Such as `number 0..1 = 0.5`, `LEFT|CENTER|RIGHT = "CENTER"` or `SpriteFrame[]`. */
function signature(project: Project, { type, min, max, initial }: Property): string {
  const members = type.enum && Object.keys(project.classes.enumOf(type.enum) ?? {}).join('|');
  const named =
    type.type === CLICK_EVENT
      ? '{target,component,handler,customEventData?}'
      : shortClassName(project.classes, type.type);
  const single = members ? (type.type === 'bitmask' ? `any of ${members}` : members) : named;
  const range = min === undefined && max === undefined ? '' : ` ${min ?? ''}..${max ?? ''}`;
  const shown = JSON.stringify(new ValuePrinter(project).value(initial, type));
  const isEmpty = sameValue(initial, null) || shown === '[]' || shown === '{}';
  return `${type.array ? `${members ? `(${single})` : single}[]` : single}${range}${isEmpty ? '' : ` = ${shown}`}`;
}

function whyIncomplete(project: Project, script: string): string {
  const error = project.scripts.module(script)?.error;
  return error
    ? `The script has a syntax error, so its properties are unknown: ${error}`
    : 'A base class could not be read, so it may have more properties.';
}

export const describeClass: Handler<'scene_query.describe_class'> = async (input, { project }) => {
  const { classes } = project;
  if (input.class === undefined) {
    const names = (scripts: boolean): string[] =>
      classes
        .components()
        .filter((info) => Boolean(info.script) === scripts)
        .map(({ id }) => shortClassName(classes, id));
    return {
      scripts: names(true),
      components: names(false),
      templates: Object.keys(NODE_TEMPLATES),
    };
  }
  const info = findClass(classes, input.class);
  const shown = propertiesOfClass(classes, info).all.filter((property) => property.shown);
  return {
    class: info.name,
    extends: info.extends && shortClassName(classes, info.extends),
    requires: info.requires?.length ? info.requires.map((id) => shortClassName(classes, id)) : undefined,
    script: info.script?.url,
    incomplete: info.script?.complete === false ? whyIncomplete(project, info.script.url) : undefined,
    properties: Object.fromEntries(shown.map((property) => [property.name, signature(project, property)])),
    methods: info.script?.methods,
  };
};
